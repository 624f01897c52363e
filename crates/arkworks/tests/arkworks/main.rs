//! This crate and `sextic::Format::Arkworks`, against arkworks' own crates. There is one test program,
//! so that each curve's engine is compiled once.

mod circuits;
mod engine;
mod formats;
mod groth16;
mod protocols;

use ark_ec::short_weierstrass::{Affine, SWCurveConfig};
use ark_serialize::{CanonicalSerialize, Compress};
use ark_std::UniformRand;
use ark_std::rand::rngs::StdRng;
use ark_std::rand::{Rng, SeedableRng};
use proptest::prelude::any;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Runs `test` on `cases` sources of randomness, the same ones every time.
fn check(cases: u32, test: &dyn Fn(&mut StdRng)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&any::<u64>(), |seed| {
        test(&mut StdRng::seed_from_u64(seed));
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

fn bytes(value: &impl CanonicalSerialize, compress: Compress) -> Vec<u8> {
    let mut bytes = Vec::new();
    value.serialize_with_mode(&mut bytes, compress).unwrap();
    assert_eq!(bytes.len(), value.serialized_size(compress));
    bytes
}

/// A point of the group, which is often the identity.
fn member<G: SWCurveConfig>(rng: &mut StdRng) -> Affine<G> {
    match rng.gen_range(0..6) {
        0 => Affine::identity(),
        _ => Affine::rand(rng),
    }
}

/// A point of the curve, which is outside the group unless the cofactor is 1.
fn outsider<G: SWCurveConfig>(rng: &mut StdRng) -> Affine<G> {
    let point = |_| Affine::get_point_from_x_unchecked(UniformRand::rand(rng), rng.r#gen());
    (0..).find_map(point).unwrap()
}

/// (4x, 8y), which lies on an isomorphic curve and has order r there.
fn off_the_curve<G: SWCurveConfig>(rng: &mut StdRng) -> Affine<G> {
    let (point, two) = (Affine::<G>::rand(rng), G::BaseField::from(2u8));
    Affine::new_unchecked(point.x * two * two, point.y * two * two * two)
}

macro_rules! on_each_curve {
    ($($module:ident::$test:ident),* $(,)?) => {
        on_each_curve!(bn254, ark_bn254::Bn254: $($module::$test)*);
        on_each_curve!(bls12_381, ark_bls12_381::Bls12_381: $($module::$test)*);
        on_each_curve!(bls12_377, ark_bls12_377::Bls12_377: $($module::$test)*);
    };
    ($name:ident, $curve:ty: $($module:ident::$test:ident)*) => {
        mod $name {$(
            #[test]
            fn $test() {
                crate::$module::$test::<$curve>();
            }
        )*}
    };
}

on_each_curve!(
    engine::a_point_off_the_curve_gets_arkworks_value,
    engine::conversions_keep_values_and_refuse_outsiders,
    engine::lists_convert_as_their_points_do,
    engine::prepared_points_have_arkworks_bytes,
    engine::products_equal_arkworks,
    formats::gt_has_arkworks_bytes,
    formats::points_have_arkworks_bytes,
    groth16::keys_and_proofs_equal_arkworks,
);
