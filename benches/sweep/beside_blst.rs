//! The basic operations of BLS12-381 against blst's, which take constant time. Most are reached through blstrs.

use std::hint::black_box as opaque;
use std::iter::zip;

use bench_support::{pairs, points, scalar, scalars};
use blst::MultiPoint;
use blstrs_ff::{Field as _, PrimeField as _};
use blstrs_group::{Curve as _, Group as _};
use blstrs_pairing::{MillerLoopResult as _, MultiMillerLoop as _};
use sextic::bls::Signature;
use sextic::curves::{OnCurve, OnTwist};
use sextic::prelude::*;
use sextic::{
    Bls12_381 as C, G1, G1Affine, G2, G2Affine, G2Prepared, Scalar, miller_loop_prepared, pairing,
};

use crate::table::{Sweep, each};

/// Rows whose expression reads the same in both libraries. Each name stands for a pair: our value, and blst's.
macro_rules! alike {
    ($sweep:expr, $prefix:expr, $names:tt: $($name:literal => $job:expr),* $(,)?) => {$(
        let both = [alike!(0, $names, $job), alike!(1, $names, $job)];
        $sweep.row(&format!("{} {}", $prefix, $name), "blst", $crate::table::LIMIT, both);
    )*};
    ($side:tt, ($($value:ident),*), $job:expr) => {
        bench_support::work(|| {
            #[allow(unused_variables, reason = "not every row takes every value")]
            let ($($value,)*) = ($(opaque(&$value.$side),)*);
            $job
        })
    };
}

fn their_scalar(s: &Scalar<C>) -> blstrs::Scalar {
    blstrs::Scalar::from_bytes_le(&s.to_le_bytes().0).unwrap()
}

pub fn rows(sweep: &mut Sweep) {
    let (p, q) = pairs::<C>(1)[0];
    let p = (
        p,
        blstrs::G1Affine::from_compressed(&p.to_compressed().0).unwrap(),
    );
    let q = (
        q,
        blstrs::G2Affine::from_compressed(&q.to_compressed().0).unwrap(),
    );
    let g = (pairing(&p.0, &q.0), blstrs::pairing(&p.1, &q.1));
    macro_rules! field {
        ($name:literal, $x:expr $(, $root:literal)?) => {
            let x = ($x.0.square(), $x.1.square());
            let y = (x.0.square(), x.1.square());
            alike!(sweep, $name, (x, y): "+" => *x + y, "-" => *x - y, "negation" => -*x, "*" => *x * y,
                "square" => x.square(), "invert" => x.invert() $(, $root => x.sqrt())?);
        };
    }
    let s = (scalar::<C>(1), their_scalar(&scalar(1)));
    let f = (g.0.to_field(), blstrs::Fp12::from(g.1));
    field!("Scalar", s, "sqrt");
    field!("Fp", (p.0.x(), p.1.x()), "sqrt");
    field!("Fp2", (q.0.x(), q.1.x()), "sqrt");
    field!("Fp12", f);
    row!(sweep, "Fp12 frobenius_map" => opaque(&f.0).frobenius_map(1), "blst" => {
        let mut image = *opaque(&f.1);
        image.frobenius_map(1);
        image
    });
    let (x, their_x) = (&p.0.x(), &blst::blst_fp::from(p.1.x()));
    row!(sweep, "Fp is_square" => opaque(x).is_square(), "blst" => is_square(their_x));
    scalar_rows(sweep);
    g1(sweep);
    g2(sweep);

    alike!(sweep, "GT", (g, s): "+" => g + g, "double" => g.double());
    row!(sweep, "pairing" => pairing(&p.0, &q.0), "blst" => blstrs::pairing(&p.1, &q.1));
    row!(sweep, "G2Prepared::from" => G2Prepared::<C>::from(q.0), "blst" => blstrs::G2Prepared::from(q.1));
    let lines = (G2Prepared::<C>::from(q.0), blstrs::G2Prepared::from(q.1));
    let (ours, theirs) = ([(&p.0, &lines.0)], [(&p.1, &lines.1)]);
    row!(sweep, "miller_loop_prepared" => miller_loop_prepared(&ours), "blst" => blstrs::Bls12::multi_miller_loop(&theirs));
    let value = (
        miller_loop_prepared(&ours),
        blstrs::Bls12::multi_miller_loop(&theirs),
    );
    alike!(sweep, "MillerValue", (value): "final_exponentiation" => value.final_exponentiation());

    let ours = each(points::<OnTwist<C>>(16), Signature::<C>::from_point);
    let theirs = each(&ours, |s| {
        blst::min_pk::Signature::uncompress(&s.to_bytes()).unwrap()
    });
    for n in [1, 2, 3, 16] {
        let theirs = &each(&theirs[..n], |signature| signature);
        row!(sweep, "Signature::aggregate, {n}" => Signature::aggregate(&ours[..n]),
            "blst" => blst::min_pk::AggregateSignature::aggregate(theirs, false).map(|sum| sum.to_signature()));
    }
}

#[allow(
    unsafe_code,
    reason = "neither blst nor blstrs has a safe function for this"
)]
fn is_square(x: &blst::blst_fp) -> bool {
    // SAFETY: the function reads one element, and a reference points to one.
    unsafe { blst::blst_fp_is_square(x) }
}

fn scalar_rows(sweep: &mut Sweep) {
    let list = (scalars::<C>(1024), each(&scalars(1024), their_scalar));
    let (s, (mut a, mut b)) = ((list.0[0], list.1[0]), list.clone());
    row!(sweep, "Scalar += over 1024" => zip(&mut a, &list.0).for_each(|(a, s)| *a += s),
        "blst" => zip(&mut b, &list.1).for_each(|(b, s)| *b += s));
    alike!(sweep, "Scalar,", (list, s): "1024 steps of Horner's rule" => list.iter().fold(*s, |sum, c| sum * s + c));
    alike!(sweep, "Scalar", (s): "to_repr" => s.to_repr());
    let (ours, theirs) = (s.0.to_repr(), s.1.to_repr());
    row!(sweep, "Scalar from_repr" => Scalar::<C>::from_repr(opaque(ours)), "blst" => blstrs::Scalar::from_repr(opaque(theirs)));
    let (low, high) = (&s.0.to_le_bytes().0, &s.0.to_be_bytes().0);
    row!(sweep, "Scalar from_le_bytes" => Scalar::<C>::from_le_bytes(opaque(low)), "blst" => blstrs::Scalar::from_bytes_le(low));
    row!(sweep, "Scalar from_be_bytes" => Scalar::<C>::from_be_bytes(opaque(high)), "blst" => blstrs::Scalar::from_bytes_be(high));
    row!(sweep, "Scalar from a word" => Scalar::<C>::from(opaque(7)), "blst" => blstrs::Scalar::from(opaque(7)));
}

macro_rules! group {
    ($function:ident, $model:ident, $ours:ident, $affine:ident, $theirs:ident, $raw:ident) => {
        fn $function(sweep: &mut Sweep) {
            let (points, scalars) = (points::<$model<C>>(1024), scalars::<C>(1024));
            let theirs = each(&points, |p| blstrs::$affine::from_uncompressed_unchecked(&p.to_uncompressed().0).unwrap());
            let (s, a) = ((scalars[0], their_scalar(&scalars[0])), (points[0], theirs[0]));
            let [p, q] = [1, 2].map(|i| (points[i] * s.0, theirs[i] * s.1));
            let (group, short, long) = (stringify!($ours), &a.1.to_compressed(), &a.1.to_uncompressed());
            alike!(sweep, group, (p, q, a, s): "+" => p + q, "+ an affine point" => p + a, "double" => p.double(),
                "negation" => -p, "==" => p == q, "*" => p * s, "to_affine" => p.to_affine(),
                "is_on_curve" => a.is_on_curve(), "is_torsion_free" => a.is_torsion_free(),
                "to_compressed" => a.to_compressed(), "to_uncompressed" => a.to_uncompressed());
            row!(sweep, "{group} hash" => $ours::<C>::hash(b"message", b"tag"),
                "blst" => blstrs::$theirs::hash_to_curve(b"message", b"tag", &[]));
            row!(sweep, "{group} from_compressed" => $affine::<C>::from_compressed(short),
                "blst" => blstrs::$affine::from_compressed(short));
            row!(sweep, "{group} from_compressed_unchecked" => $affine::<C>::from_compressed_unchecked(short),
                "blst" => blstrs::$affine::from_compressed_unchecked(short));
            row!(sweep, "{group} from_uncompressed" => $affine::<C>::from_uncompressed(long),
                "blst" => blstrs::$affine::from_uncompressed(long));
            row!(sweep, "{group} from_uncompressed_unchecked" => $affine::<C>::from_uncompressed_unchecked(long),
                "blst" => blstrs::$affine::from_uncompressed_unchecked(long));

            let theirs = each(&theirs, |point| *AsRef::<blst::$raw>::as_ref(point));
            let bytes = each(&scalars, |s| s.to_le_bytes().0).concat();
            for n in [1, 2, 4, 16, 32, 64, 128, 1024] {
                let (points, theirs) = (&points[..n], &theirs[..n]);
                row!(sweep, "{group} sum_vartime, {n}" => $ours::<C>::sum_vartime(points), "blst" => theirs.add());
                row!(sweep, "{group} msm_vartime, {n}" => $ours::<C>::msm_vartime(points, &scalars[..n]),
                    "blst" => theirs.mult(&bytes[..32 * n], 255));
            }
        }
    };
}

group!(g1, OnCurve, G1, G1Affine, G1Projective, blst_p1_affine);
group!(g2, OnTwist, G2, G2Affine, G2Projective, blst_p2_affine);
