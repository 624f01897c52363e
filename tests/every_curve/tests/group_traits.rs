//! The tests that the `group` crate has for its implementors, over a field of each degree.

use group::tests::{curve_tests, random_uncompressed_encoding_tests, random_wnaf_tests};
use sextic::curves::{Model, OnCurve, OnTwist, Projective};
use sextic::{Bls12_381, Bls24_315, Bls48_581, Bn254, Kss18_508};

fn all<M: Model>() {
    curve_tests::<Projective<M>>();
    random_wnaf_tests::<Projective<M>>();
    random_uncompressed_encoding_tests::<Projective<M>>();
}

macro_rules! groups {
    ($($name:ident: $test:expr,)*) => {$(
        #[test]
        fn $name() {
            $test();
        }
    )*};
}

groups! {
    bn254_g1: all::<OnCurve<Bn254>>,
    bn254_g2: all::<OnTwist<Bn254>>,
    bls12_381_g1: all::<OnCurve<Bls12_381>>,
    bls12_381_g2: all::<OnTwist<Bls12_381>>,
    bls24_315_g1: all::<OnCurve<Bls24_315>>,
    // The others would take far longer than all of the above, and run the same generic code.
    kss18_508_g2: random_uncompressed_encoding_tests::<Projective<OnTwist<Kss18_508>>>,
    bls24_315_g2: random_uncompressed_encoding_tests::<Projective<OnTwist<Bls24_315>>>,
    bls48_581_g2: random_uncompressed_encoding_tests::<Projective<OnTwist<Bls48_581>>>,
}
