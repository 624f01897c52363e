//! Products with the sparse values of lines.

use super::quadratic::karatsuba;
use super::sextic::powers;
use super::{Cubic, NonResidue, Quadratic, Sextic};
use crate::field::carrier::{Generator, Ring, Vector, in_place, pass};

/// The three terms of a line: the one in y, the one in x, and the constant.
pub type Line<F> = [F; 3];

/// Where the terms (y, x, c) of a line sit among the powers of w.
pub trait LineShape: 'static {
    /// y + x·w + c·w³ if true, else c + x·w² + y·w³.
    const LOW: bool;
    /// Whether y is 1.
    const MONIC: bool = false;
}

/// y + x·w + c·w³.
pub struct Low;
/// c + x·w² + y·w³.
pub struct High;
/// `S` with y = 1.
pub struct Monic<S>(S);

impl LineShape for Low {
    const LOW: bool = true;
}

impl LineShape for High {
    const LOW: bool = false;
}

impl<S: LineShape> LineShape for Monic<S> {
    const LOW: bool = S::LOW;
    const MONIC: bool = true;
}

/// 2·f·line in 11 Fq products, where Karatsuba takes 13.
///
/// Over Fq[s], s = w³, the line (or w times it) has degree 1 in w and f has degree 2. So their
/// product is interpolated from w = 0, 1, −1 and ∞, and at one end the line has a single term.
/// Interpolation would halve; the final exponentiation removes the factor 2 instead.
#[inline(never)]
pub fn times_line<F: Ring, X: NonResidue, S: LineShape>(
    f: &Sextic<F, X>,
    [y, x, c]: &Line<F>,
) -> Sextic<F, X> {
    let [f0, f1, f2] = &f.0;
    let [f_plus, f_minus]: &[Quadratic<F, X>; 2] =
        &pass!(|f0, f1, f2| [f0 + f2 + f1, f0 + f2 - f1]);
    let [y_plus, y_minus]: &[F; 2] = &pass!(|y, x| [y + x, y - x]);
    let dense = |f: &Quadratic<F, X>, y| {
        karatsuba::<F, X>([&f.0[0], &f.0[1]], if S::LOW { [y, c] } else { [c, y] })
    };
    let [dense_end, sparse_end] = if S::LOW { [f0, f2] } else { [f2, f0] };
    let (plus, minus, end) = (
        &dense(f_plus, y_plus),
        &dense(f_minus, y_minus),
        &dense(dense_end, y),
    );
    let sparse = &Quadratic::new(in_place(|| {
        [sparse_end.0[0].mul_wide(x), sparse_end.0[1].mul_wide(x)]
    }));
    Sextic::reduce(&mut if S::LOW {
        pass!(|plus, minus, end, sparse| [
            (end + sparse.times::<Generator>()).by(2),
            plus - minus - sparse.by(2),
            plus + minus - end.by(2),
        ])
    } else {
        pass!(|plus, minus, end, sparse| [
            plus + minus - end.by(2),
            plus - minus - sparse.multiple(0, 2),
            (end + sparse).by(2),
        ])
    })
}

/// 2(a0 + a1·t + a2·t²)(l0 + l1·t) modulo t³ − ξ, interpolated from t = 0, ±1 and ∞.
#[inline(never)]
fn times_linear<F: Ring, X: NonResidue>(
    [a0, a1, a2]: [&F; 3],
    [l0, l1, l_plus, l_minus]: [&F; 4],
) -> Cubic<F, X> {
    let [a_plus, a_minus]: &[F; 2] = &pass!(|a0, a1, a2| [a0 + a2 + a1, a0 + a2 - a1]);
    let (low, high) = (&a0.mul_wide(l0), &a2.mul_wide(l1));
    let (plus, minus) = (&a_plus.mul_wide(l_plus), &a_minus.mul_wide(l_minus));
    Cubic::reduce(&mut pass!(|low, high, plus, minus| [
        (low + high.times::<X>()).by(2),
        plus - minus - high.by(2),
        plus + minus - low.by(2),
    ]))
}

/// 2·f·line in 8 Fq products, where y = 1.
///
/// With t = w² the line is 1 + w(x + c·t) or w³ + (c + x·t), and the factor in brackets multiplies
/// the even and the odd powers of f apart.
#[inline(never)]
pub fn times_monic_line<F: Ring, X: NonResidue, S: LineShape>(
    f: &Sextic<F, X>,
    [_, x, c]: &Line<F>,
) -> Sextic<F, X> {
    let [f0, f1, f2, f3, f4, f5] = powers(f);
    let (l0, l1) = if S::LOW { (x, c) } else { (c, x) };
    let [plus, minus]: &[F; 2] = &pass!(|l0, l1| [l0 + l1, l0 - l1]);
    let [g0, g2, g4] = &times_linear::<F, X>([f0, f2, f4], [l0, l1, plus, minus]).0;
    let [g1, g3, g5] = &times_linear::<F, X>([f1, f3, f5], [l0, l1, plus, minus]).0;
    Sextic::settle(if S::LOW {
        pass!(|f0, f1, f2, f3, f4, f5, g0, g1, g2, g3, g4, g5| [
            f0.by(2) + g5.times::<X>(),
            f3.by(2) + g2,
            f1.by(2) + g0,
            f4.by(2) + g3,
            f2.by(2) + g1,
            f5.by(2) + g4,
        ])
    } else {
        pass!(|f0, f1, f2, f3, f4, f5, g0, g1, g2, g3, g4, g5| [
            g0 + f3.multiple(2 * X::A, 2 * X::B),
            g3 + f0.by(2),
            g1 + f4.multiple(2 * X::A, 2 * X::B),
            g4 + f1.by(2),
            g2 + f5.multiple(2 * X::A, 2 * X::B),
            g5 + f2.by(2),
        ])
    })
}

/// The product of two lines, in 6 Fq products.
#[inline(never)]
#[allow(clippy::eq_op, reason = "one coefficient is zero")]
pub fn line_by_line<F: Ring, X: NonResidue, S: LineShape>(
    [y, x, c]: &Line<F>,
    [y2, x2, c2]: &Line<F>,
) -> Sextic<F, X> {
    let (yy, xx, cc) = (&y.mul_wide(y2), &x.mul_wide(x2), &c.mul_wide(c2));
    let (yx, yc, xc) = (
        &F::mul_sums([y, x], [y2, x2]),
        &F::mul_sums([y, c], [y2, c2]),
        &F::mul_sums([x, c], [x2, c2]),
    );
    Sextic::reduce(&mut if S::LOW {
        pass!(|yy, xx, cc, yx, yc, xc| [
            yy + cc.times::<X>(),
            yc - yy - cc,
            yx - yy - xx,
            xc - xx - cc,
            xx,
            xx - xx
        ])
    } else {
        pass!(|yy, xx, cc, yx, yc, xc| [
            cc + yy.times::<X>(),
            yc - yy - cc,
            xx - xx,
            xx,
            xc - xx - cc,
            yx - yy - xx
        ])
    })
}
