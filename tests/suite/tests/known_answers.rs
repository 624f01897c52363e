//! The pairing's value on every built-in curve: against PARI/GP's answers, and the naive Tate pairing.

macro_rules! curves {
    ($($name:ident: $curve:ty,)*) => {$(
        sextic_suite::tests! { $name, $curve:
            pairings::known_answers,
            pairings::equals_a_power_of_the_naive_tate_pairing,
        }
    )*};
}

curves! {
    kss18_508: sextic::Kss18_508,
    bn638: sextic::Bn638,
    bls12_638: sextic::Bls12_638,
    bls24_477: sextic::Bls24_477,
    bls24_509: sextic::Bls24_509,
    kss18_638: sextic::Kss18_638,
    bls12_381: sextic::Bls12_381,
    bn254: sextic::Bn254,
    bls12_377: sextic::Bls12_377,
    bn462: sextic::Bn462,
    bls24_315: sextic::Bls24_315,
    bls24_317: sextic::Bls24_317,
    toy_bls48_164_neg_d: sextic_suite::toys::ToyBls48_164NegD,
}

// One naive pairing takes many seconds on this curve. The toy above stands for its family, and the
// package `every-curve` runs it here too.
sextic_suite::tests! { bls48_581, sextic::Bls48_581:
    pairings::known_answers,
}
