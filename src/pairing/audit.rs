//! The largest sums that the engine forms on residues and on limbs.
//!
//! Control flow never depends on data. So one run of the real engine, over a carrier that holds
//! polynomials in place of values, covers every input.

use super::ate::pairing_on;
use super::miller::prepared::{miller_loop_prepared_on, prepare_on};
use super::variants::beta_weil::{denominators, numerators};
use super::{Curve, G1Affine, G2Affine};
use crate::curves::mul::{Element, FpOf, Point};
use crate::curves::{Model, OnCurve, OnTwist, Projective};
use crate::field::backend::audit::{Audit, Sums, report};
use crate::field::backend::{AnyCpu, Carrier, Secrecy, Values};
use crate::tower::{Target, TargetOver};

/// Each operation on a point. It gives reduced values, so that covers every chain.
fn points<M: Model, K: Carrier<Cpu = AnyCpu, Native = FpOf<M>>>() {
    let point = Point::<M, K>::enter(AnyCpu, &Projective::generator());
    point.double().add(&point.endomorphism(1));
}

/// Runs every formula that a lazy carrier runs on `C`. One that is not reached from here is unproven.
fn audit<C: Curve, K: Carrier<Cpu = AnyCpu, Native = C::Fp>>() -> Sums {
    let (p, q) = (G1Affine::<C>::generator(), G2Affine::<C>::generator());
    let everything = || {
        let f = pairing_on::<C, K>(AnyCpu, &p, &q);
        // A short seed may take no compressed squaring, and a sparse one no other.
        let f = TargetOver::<C, K>::enter(AnyCpu, &f.0).cyclotomic_square();
        let mut square = f.compress();
        TargetOver::<C, K>::square_compressed(&mut square);
        TargetOver::<C, K>::decompress(&[square; 2], Secrecy::Secret, &mut |_, _| {});
        miller_loop_prepared_on::<C, K>(AnyCpu, &[(&p, &prepare_on::<C, K>(AnyCpu, q))]);
        // Any points will do for the multiples of P, which would compile the back ends of G1.
        // Further factors than two take the formulas of the second.
        numerators::<C, K>(AnyCpu, &[p; _], &q, 0..2, 0..usize::MAX);
        denominators::<C, K>(AnyCpu, &[p; _], &q, 0..2, 0..usize::MAX);
        points::<OnCurve<C>, K>();
        points::<OnTwist<C>, K>();
    };
    report(everything).sums
}

/// The largest sums on residues, under the formulas of each multiplier in its order.
pub fn largest_sums<C: Curve>() -> [Sums; 2] {
    [
        audit::<C, Audit<C::Fp, true>>(),
        audit::<C, Audit<C::Fp, true, true, true>>(),
    ]
}

/// The largest sums on limbs: in all formulas, and in those of G1.
pub fn largest_sums_on_limbs<C: Curve>() -> [Sums; 2] {
    type K<F> = Audit<F, false, true>;
    let in_g1 = report(points::<OnCurve<C>, K<C::Fp>>).sums;
    [audit::<C, K<C::Fp>>(), in_g1]
}
