//! The largest sums that the engine forms on residues.
//!
//! Control flow never depends on data. So one run of the real engine, over a carrier that holds
//! polynomials in place of values, covers every input.

use super::ate::pairing_on;
use super::miller::prepared::{miller_loop_prepared_on, prepare_on};
use super::variants::beta_weil::beta_weil_on;
use super::{Curve, G1Affine, G2Affine};
use crate::curves::mul::{Element, FpOf, Point};
use crate::curves::{Model, OnCurve, OnTwist, Projective};
use crate::field::backend::audit::{Audit, Sums, report};
use crate::field::backend::{AnyCpu, Values};
use crate::tower::{Target, TargetOver};

/// Each operation on a point. It gives reduced values, so that covers every chain.
fn points<M: Model>() {
    let point = Point::<M, Audit<FpOf<M>, true>>::enter(AnyCpu, &Projective::generator());
    point.double().add(&point.endomorphism(1));
}

/// Runs every formula that residues run on `C`. A formula that is not reached from here is unproven.
pub fn largest_sums<C: Curve>() -> Sums {
    type K<C> = Audit<<C as crate::tower::Tower>::Fp, true>;
    let (p, q) = (G1Affine::<C>::generator(), G2Affine::<C>::generator());
    let everything = || {
        let f = pairing_on::<C, K<C>>(AnyCpu, &p, &q);
        // A short seed may take no compressed squaring, and a sparse one no other.
        let f = TargetOver::<C, K<C>>::enter(AnyCpu, &f.0).cyclotomic_square();
        let mut square = f.compress();
        TargetOver::<C, K<C>>::square_compressed(&mut square);
        TargetOver::<C, K<C>>::decompress(&[square; 2], &mut |_, _| {});
        miller_loop_prepared_on::<C, K<C>>(AnyCpu, &[(&p, &prepare_on::<C, K<C>>(AnyCpu, q))]);
        beta_weil_on::<C, K<C>>(AnyCpu, &p, &q);
        points::<OnCurve<C>>();
        points::<OnTwist<C>>();
    };
    report(everything).sums
}
