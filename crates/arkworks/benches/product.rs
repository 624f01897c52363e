//! Times sextic's engine beside arkworks' own, on arkworks' types and with every conversion.

use std::hint::black_box;
use std::time::Duration;

use ark_ec::pairing::Pairing;
use ark_std::UniformRand;
use bench_support::table::{self, Figure, Row, VECTORS};
use bench_support::work;
use sextic::Backend;
use sextic::curves::CurveParams;
use sextic_arkworks::{Engine, Supported};

fn product<E: Supported>() -> Row {
    let rng = &mut ark_std::test_rng();
    let a = [(); 4].map(|()| E::G1Affine::rand(rng));
    let b = [(); 4].map(|()| E::G2Affine::rand(rng));
    let theirs = || E::multi_pairing(black_box(a), black_box(b)).0;
    let ours = || Engine::<E>::multi_pairing(black_box(a), black_box(b)).0;
    assert_eq!(ours(), theirs());
    let figure = Figure::of(Duration::from_millis(500), work(ours), work(theirs));
    figure.row(
        format!("{}, product of 4 pairings", E::Curve::NAME),
        "arkworks",
    )
}

fn main() {
    table::jobs(&[&[Backend::Adx], &VECTORS[..]].concat(), || {
        vec![
            product::<ark_bn254::Bn254>(),
            product::<ark_bls12_381::Bls12_381>(),
            product::<ark_bls12_377::Bls12_377>(),
        ]
    });
}
