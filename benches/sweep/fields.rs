//! The special operations of each field, against the general ones that would give the same value.

use std::hint::black_box as opaque;

use bench_support::{pairs, scalar};
use sextic::field::Field;
use sextic::prelude::*;
use sextic::{Scalar, pairing};

use crate::table::Sweep;

pub fn rows<C: Curve>(sweep: &mut Sweep) {
    let (p, q) = &pairs::<C>(1)[0];
    let f = &pairing(p, q).to_field();
    field(sweep, "Fr", &scalar::<C>(1).to_field());
    field(sweep, "Fp", &p.x());
    field(sweep, "Fq", &q.x());
    field(sweep, "Fk", f);
    let x = &q.x().square();
    row!(sweep, "Fq is_square" => opaque(x).is_square(), "sqrt" => opaque(x).sqrt());
    against_words!(sweep, "Fq sqrt" => opaque(x).sqrt());

    let (s, wide) = (&scalar::<C>(1), &[0xa7; 96]);
    let exponent = &s.to_field().to_words();
    row!(sweep, "Scalar pow_vartime" => opaque(s).pow_vartime(exponent), "pow" => opaque(s).pow(exponent));
    row!(sweep, "Scalar from_uniform_bytes" => Scalar::<C>::from_uniform_bytes(opaque(wide)),
        "from_be_bytes_reduced" => Scalar::<C>::from_be_bytes_reduced(opaque(wide)));
}

fn field<F: Field>(sweep: &mut Sweep, field: &str, x: &F) {
    row!(sweep, "{field} square" => opaque(x).square(), "a product" => *opaque(x) * opaque(x));
    row!(sweep, "{field} double" => opaque(x).double(), "a sum" => *opaque(x) + opaque(x));
    row!(sweep, "{field} invert_vartime" => opaque(x).invert_vartime(), "invert" => opaque(x).invert());
}
