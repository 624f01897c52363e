//! The pairing's value: against PARI/GP's answers on every built-in curve, and against the naive Tate
//! pairing on one curve of each family. That is slow, so the package `every-curve` has it on the others.

macro_rules! curves {
    ($($name:ident: $curve:ty $(: $further:ident)?,)*) => {$(
        sextic_suite::tests! { $name, $curve:
            pairings::known_answers,
            $(pairings::$further,)?
        }
    )*};
}

curves! {
    bn254: sextic::Bn254: equals_a_power_of_the_naive_tate_pairing,
    bn462: sextic::Bn462,
    bn638: sextic::Bn638,
    bls12_377: sextic::Bls12_377,
    bls12_381: sextic::Bls12_381: equals_a_power_of_the_naive_tate_pairing,
    bls12_638: sextic::Bls12_638,
    kss18_508: sextic::Kss18_508: equals_a_power_of_the_naive_tate_pairing,
    kss18_638: sextic::Kss18_638,
    bls24_315: sextic::Bls24_315,
    bls24_317: sextic::Bls24_317,
    bls24_477: sextic::Bls24_477,
    bls24_509: sextic::Bls24_509: equals_a_power_of_the_naive_tate_pairing,
    bls48_581: sextic::Bls48_581,
    toy_bls48_164_neg_d: sextic_suite::toys::ToyBls48_164NegD: equals_a_power_of_the_naive_tate_pairing,
}
