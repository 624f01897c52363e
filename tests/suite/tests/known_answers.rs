//! The pairing's value on every built-in curve: against PARI/GP's answers, and the naive Tate pairing.

macro_rules! curves {
    ($($name:ident: $curve:ident,)*) => {$(
        sextic_suite::tests! { $name, sextic::$curve:
            pairings::known_answers,
            pairings::equals_a_power_of_the_naive_tate_pairing,
        }
    )*};
}

curves! {
    kss18_508: Kss18_508,
    bn638: Bn638,
    bls12_638: Bls12_638,
    bls24_477: Bls24_477,
    bls24_509: Bls24_509,
    kss18_638: Kss18_638,
    bls12_381: Bls12_381,
    bn254: Bn254,
    bls12_377: Bls12_377,
    bn462: Bn462,
    bls24_315: Bls24_315,
    bls24_317: Bls24_317,
    bls48_581: Bls48_581,
}
