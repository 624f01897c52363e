//! Curves of one line each, under the curve suite. Their known answers come from PARI/GP.
#![forbid(unsafe_code)]

use sextic_suite::bounds::primes;
use sextic_suite::{curve_suite, tested, tests};

sextic::include_curve!("OwnBn254");
sextic::include_curve!("OwnBls12_381");
sextic::include_curve!("OwnKss18_638");
sextic::include_curve!("OwnBls24_477");
sextic::include_curve!("OwnBls24_639");
sextic::include_curve!("OwnBls24_640");
sextic::include_curve!("OwnBls24_1089");

tested! {
    own_bn_254: OwnBn254,
    own_kss18_638: OwnKss18_638,
    own_bls24_640: OwnBls24_640,
    own_bls12_381: OwnBls12_381,
    own_bls24_477: OwnBls24_477,
    own_bls24_639: OwnBls24_639,
    own_bls24_1089: OwnBls24_1089,
}

// The whole suite, where the generator chose a heavier tower or p fills its top word.
curve_suite!(own_bn_254, crate::OwnBn254);
curve_suite!(own_kss18_638, crate::OwnKss18_638);
curve_suite!(own_bls24_640, crate::OwnBls24_640);

/// What depends on the generator's choices: the bounds, the pairing's value, and the frozen bytes.
macro_rules! choices {
    ($($name:ident: $curve:ident),*) => {$(
        tests! { $name, crate::$curve:
            bounds::residues_cannot_overflow,
            encodings::gt_has_one_encoding_each,
            encodings::points_have_one_encoding_each,
            encodings::scalars_have_one_encoding_each,
            hashes::hashes_never_change,
            pairings::known_answers,
            points::parameters_match,
        }
    )*};
}
choices! {
    own_bls12_381: OwnBls12_381,
    own_bls24_477: OwnBls24_477,
    own_bls24_639: OwnBls24_639,
    own_bls24_1089: OwnBls24_1089
}

/// A derived curve runs the kernels that its built-in twin does.
#[test]
fn the_derived_systems_have_the_size_of_the_built_in_ones() {
    assert_eq!(primes::<OwnBls24_477>(), primes::<sextic::Bls24_477>());
    assert_eq!(primes::<OwnBls12_381>(), primes::<sextic::Bls12_381>());
}

#[test]
fn heavier_towers_and_the_largest_field_keep_both_systems() {
    for counts in [
        primes::<OwnBn254>(),
        primes::<OwnKss18_638>(),
        primes::<OwnBls24_1089>(),
    ] {
        assert!(!counts.contains(&0), "{counts:?}");
    }
}
