//! Each curve's own prime fields, and zeros in a batch inversion.

use ff::{BatchInvert, Field as _};
use group::Curve as _;
use sextic::Scalar;
use sextic::curves::{Affine, Model, OnCurve, OnTwist, Projective};

use crate::fixtures::{Fr, Tested};
use crate::support::edges::Edges;

pub fn prime_fields_are_right_at_their_edges<C: Tested>() {
    Edges::check::<C::Fp>();
    Edges::check::<Fr<C>>();
}

fn normalises<M: Model>() {
    let g = Projective::<M>::generator();
    let (twice, identity) = (g.double(), g + -g);
    for points in &[
        [g, identity, twice],
        [identity, twice, identity],
        [identity; 3],
    ] {
        let mut affine = [Affine::generator(); 3];
        Projective::batch_normalize(points, &mut affine);
        for i in 0..3 {
            assert!(affine[i] == points[i].into(), "point {i}");
        }
    }
}

pub fn a_zero_spoils_no_batch<C: Tested>() {
    let [two, three] = [2, 3].map(Scalar::<C>::from);
    let mut list = [two, Scalar::ZERO, three];
    list.iter_mut().batch_invert();
    assert!(list == [two.invert().unwrap(), Scalar::ZERO, three.invert().unwrap()]);
    normalises::<OnCurve<C>>();
    normalises::<OnTwist<C>>();
}
