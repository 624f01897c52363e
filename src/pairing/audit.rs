//! Measures the largest unreduced sums that the engine forms on residues and on limbs, so that tests can prove
//! that none overflows.
//!
//! The engine runs over `Audit`, a carrier that holds polynomials in the inputs of a round instead of numbers.
//! Control flow never depends on data, so one such run covers every input.

use super::ate::pairing_on;
use super::miller::prepared::{miller_loop_prepared_on, prepare_on};
use super::miller::projective;
use super::variants::beta_weil::{denominators, numerators};
use super::{Curve, G1Affine, G2Affine};
use crate::curves::mul::{Element, FpOf, Point};
use crate::curves::{Model, OnCurve, OnTwist, Projective};
use crate::field::backend::audit::{Audit, Sums, report};
use crate::field::backend::{AnyCpu, Carrier, Secrecy, Values};
use crate::tower::{Target, TargetOver};

/// Runs each operation on a point once. Every operation returns reduced coordinates, so this covers any sequence
/// of them, and hence every scalar multiplication.
fn points<M: Model, K: Carrier<Cpu = AnyCpu, Native = FpOf<M>>>() {
    let point = Point::<M, K>::enter(AnyCpu, &Projective::generator());
    point.double().add(&point.endomorphism(1));
}

/// Runs every formula that residues or limbs run on the curve `C`, and returns the largest sums. A formula that
/// is not reached from here has no proof against overflow.
fn audit<C: Curve, K: Carrier<Cpu = AnyCpu, Native = C::Fp>>() -> Sums {
    let (p, q) = (G1Affine::<C>::generator(), G2Affine::<C>::generator());
    let everything = || {
        let f = pairing_on::<C, K>(AnyCpu, &p, &q);
        // The pairing may have skipped one kind of squaring: a short seed may need no compressed squaring, and a
        // sparse seed no uncompressed one. So run both kinds here.
        let f = TargetOver::<C, K>::enter(AnyCpu, &f.0).cyclotomic_square();
        let mut square = f.compress();
        TargetOver::<C, K>::square_compressed(&mut square);
        TargetOver::<C, K>::decompress(&[square; 2], Secrecy::Secret, &mut |_, _| {});
        // Two pairs of a product may share their rounds.
        projective::product::<C, K>(AnyCpu, &mut [(&p, &q); 2].into_iter());
        miller_loop_prepared_on::<C, K>(AnyCpu, &[(&p, &prepare_on::<C, K>(AnyCpu, q))]);
        // The β-Weil pairing. Copies of P stand in for its multiples, since the values do not matter and
        // computing them would compile the back ends of G1. Two factors suffice, because any further factor uses
        // the same formulas as the second.
        numerators::<C, K>(AnyCpu, &[p; _], &q, 0..2, 0..usize::MAX);
        denominators::<C, K>(AnyCpu, &[p; _], &q, 0..2, 0..usize::MAX);
        points::<OnCurve<C>, K>();
        points::<OnTwist<C>, K>();
    };
    report(everything).sums
}

/// The largest sums on residues: first with the formulas for the 32-bit multiplier, then with those for the
/// 52-bit multiplier.
pub fn largest_sums<C: Curve>() -> [Sums; 2] {
    [
        audit::<C, Audit<C::Fp, true>>(),
        audit::<C, Audit<C::Fp, true, true, true>>(),
    ]
}

/// The largest sums on limbs: first over all formulas, then over the formulas of G1 alone.
pub fn largest_sums_on_limbs<C: Curve>() -> [Sums; 2] {
    type K<F> = Audit<F, false, true>;
    let in_g1 = report(points::<OnCurve<C>, K<C::Fp>>).sums;
    [audit::<C, K<C::Fp>>(), in_g1]
}
