//! Operations on one element of G1, G2 or GT.

use std::hint::black_box as opaque;

use bench_support::{limited, pairs, scalar, work};
use sextic::curves::{Affine, Model, Projective, Tabulated};
use sextic::prelude::*;
use sextic::{Backend, FixedBase, Gt, Scalar, pairing};

use crate::table::{LIMIT, Sweep};

/// The most that a multiplication by a table may take of a plain one.
const WITH_TABLE: f64 = 0.6;
/// The most multiplications that building the table may take. The manual says "a few".
const TABLE_COST: f64 = 10.0;

pub fn points<M: Model<Curve: Curve>>(sweep: &mut Sweep) {
    let (s, small) = (&scalar::<M::Curve>(1), &Scalar::from(201));
    let [p, q] = &[2, 3].map(|seed| Projective::<M>::generator() * scalar(seed));
    let affine = &Affine::from(q);
    row!(sweep, "double" => opaque(p).double(), "a sum" => opaque(p) + opaque(q));
    row!(sweep, "+ an affine point" => opaque(p) + opaque(affine), "a projective one" => opaque(p) + opaque(q));
    row!(sweep, "mul_vartime" => p.mul_vartime(opaque(s)), "*" => p * opaque(s));
    row!(sweep, "is_torsion_free" => opaque(p).is_torsion_free(), "*" => p * opaque(s));
    row!(sweep, "hash_nonuniform" => Projective::<M>::hash_nonuniform(opaque(b"message"), b"tag"),
        "hash" => Projective::<M>::hash(opaque(b"message"), b"tag"));
    against_words!(sweep, "*" => p * opaque(s));
    against_words!(sweep, "mul_vartime" => p.mul_vartime(opaque(s)));
    against_words!(sweep, "mul_vartime by one byte" => p.mul_vartime(opaque(small)));
    against_words!(sweep, "is_torsion_free" => opaque(p).is_torsion_free());
    against_words!(sweep, "clear_cofactor" => opaque(p).clear_cofactor());
    against_words!(sweep, "hash" => Projective::<M>::hash(opaque(b"message"), b"tag"));
    against_words!(sweep, "map_to_group" => Projective::<M>::map_to_group(opaque(&affine.x())));
    fixed_base(sweep, p, s, &|| p * opaque(s));
}

pub fn target<C: Curve>(sweep: &mut Sweep) {
    let ((p, q), s) = (&pairs::<C>(1)[0], &scalar::<C>(1));
    let g = &pairing(p, q);
    row!(sweep, "double" => opaque(g).double(), "a sum" => opaque(g) + opaque(g));
    // A constant costs less than any operation on it.
    row!(sweep, "generator" => <Gt<C> as Group>::generator(), "a sum" => opaque(g) + opaque(g));
    row!(sweep, "mul_vartime" => g.mul_vartime(opaque(s)), "*" => g * opaque(s));
    row!(sweep, "is_torsion_free" => opaque(g).is_torsion_free(), "*" => g * opaque(s));
    against_words!(sweep, "*" => g * opaque(s));
    against_words!(sweep, "mul_vartime" => g.mul_vartime(opaque(s)));
    against_words!(sweep, "is_torsion_free" => opaque(g).is_torsion_free());
    fixed_base(sweep, g, s, &|| g * opaque(s));
}

/// `plain` multiplies `base` by `s` with no table.
fn fixed_base<G: Tabulated>(
    sweep: &mut Sweep,
    base: &G,
    s: &Scalar<G::Curve>,
    plain: &dyn Fn() -> G,
) {
    let table = &FixedBase::new(base);
    row!(sweep, "FixedBase" => table * opaque(s), "*" => plain(), WITH_TABLE);
    row!(sweep, "FixedBase::new" => FixedBase::new(opaque(base)), "*" => plain(), TABLE_COST);
    // A table stays on the back end on which it was built.
    let mut on_words = None;
    limited(Backend::Adx, || on_words = Some(FixedBase::new(base)))();
    let on_words = &on_words.expect("it was just built");
    sweep.row(
        "FixedBase",
        "words",
        LIMIT,
        [table, on_words].map(|table| work(move || table * opaque(s))),
    );
}
