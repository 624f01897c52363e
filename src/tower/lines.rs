//! Multiplies the accumulator of a Miller loop by the value of a line.
//!
//! That value is sparse: in `Fq[w]/(w⁶ − ξ)` only three of its six coefficients are not zero.

use core::marker::PhantomData;

use super::chains::{chains_up_to, wrap};
use super::quadratic::product;
use super::sextic::{from_fn, powers};
use super::{Cubic, NonResidue, Quadratic, Sextic};
use crate::field::backend::{
    Generator, Integer, One, Ring, Scaled, Value, Values, in_place, inlined, linear, update,
};

/// The powers of w at which the three terms of a line's value sit. The terms y and x come from those coordinates
/// of the point at which the line is evaluated, and c is the constant term.
pub trait LineShape: 'static {
    /// The powers of w of y, x and c.
    const POWERS: [usize; 3];
    /// Whether y is the coefficient of w⁰. Otherwise c is.
    const Y_IS_FIRST: bool = Self::POWERS[0] == 0;
}

/// The shape y + x·w + c·w³.
pub struct Sparse013;
/// The shape c + x·w² + y·w³.
pub struct Sparse023;

impl LineShape for Sparse013 {
    const POWERS: [usize; 3] = [0, 1, 3];
}

impl LineShape for Sparse023 {
    const POWERS: [usize; 3] = [3, 2, 0];
}

/// The value of a line, as a factor of elements of `T`.
pub trait Line<T> {
    /// Multiplies `f` by *twice* the line. Interpolation yields the doubled product, and there is no need to
    /// halve it, since the final exponentiation removes the factor 2.
    fn mul_into(&self, f: &mut T);
    /// The line as an ordinary element of `T`, not doubled.
    fn to_dense(&self) -> T;
}

/// The three terms of a line of the shape `S`. The type `Y` of the term y selects the multiplication formula:
/// `&F` for any element of Fq, [`InFp`] for an element of Fp, or [`Monic`] for 1.
pub struct Terms<'a, S, F, Y> {
    y: Y,
    x: &'a F,
    c: &'a F,
    shape: PhantomData<S>,
}

/// A term y in Fp.
pub struct InFp<'a, K>(pub &'a K);
/// The term y = 1.
pub struct Monic;

impl<'a, S: LineShape, F: Value, Y> Terms<'a, S, F, Y> {
    #[inline(always)]
    pub fn new(y: Y, x: &'a F, c: &'a F) -> Self {
        Self {
            y,
            x,
            c,
            shape: PhantomData,
        }
    }

    #[inline(never)]
    fn dense<X: NonResidue>(&self, y: &F) -> Sextic<F, X> {
        let (terms, zero) = ([y, self.x, self.c], F::zero(y.cpu()));
        from_fn(|j| {
            S::POWERS
                .iter()
                .position(|&power| power == j)
                .map_or(zero, |i| *terms[i])
        })
    }
}

/// Multiplication by a general line, in 11 products in Fq where Karatsuba's method takes 13.
///
/// As polynomials in w over Fq\[s\], with s = w³, f has degree 2 and the line has degree 1. (A line of the shape
/// `Sparse023` is first multiplied by w.) Their product has degree 3, and is interpolated from its values at
/// w = 0, 1, −1 and ∞. Three of those cost 3 products each. At either 0 or ∞ the line has only the term x, which
/// costs 2.
impl<S: LineShape, F: Value, X: NonResidue> Line<Sextic<F, X>> for Terms<'_, S, F, &F> {
    #[inline(never)]
    fn mul_into(&self, f: &mut Sextic<F, X>) {
        let Self { y, x, c, .. } = *self;
        update!(_place, f, |y, x, c| {
            if const { chains_up_to::<F::InRound>(2) } {
                return by_chains::<S, _, X>(f, y, x, c);
            }
            let [f0, f1, f2] = &f.0;
            let [f_plus, f_minus]: &[Quadratic<F::InRound, X>; 2] =
                &linear!(|f0, f1, f2| [f0 + f2 + f1, f0 + f2 - f1]);
            let [y_plus, y_minus]: &[F::InRound; 2] = &linear!(|y, x| [y + x, y - x]);
            let [dense_end, sparse_end] = if S::Y_IS_FIRST { [f0, f2] } else { [f2, f0] };
            let plus = &times_pair::<S, _, X>(f_plus, y_plus, c);
            let minus = &times_pair::<S, _, X>(f_minus, y_minus, c);
            let end = &times_pair::<S, _, X>(dense_end, y, c);
            let [low, high] = &sparse_end.0;
            let sparse =
                &Quadratic::new(in_place!(F::InRound, [low.mul_wide(x), high.mul_wide(x)]));
            Sextic::<F::InRound, X>::reduce(&mut if const { S::Y_IS_FIRST } {
                linear!(|plus, minus, end, sparse| [
                    (end + sparse.times::<Generator>()).by::<2>(),
                    plus - minus - sparse.by::<2>(),
                    plus + minus - end.by::<2>(),
                ])
            } else {
                linear!(|plus, minus, end, sparse| [
                    plus + minus - end.by::<2>(),
                    plus - minus - sparse.times::<Twice<Generator>>(),
                    (end + sparse).by::<2>(),
                ])
            })
        })
    }

    fn to_dense(&self) -> Sextic<F, X> {
        self.dense(self.y)
    }
}

/// Computes 2·f·line by the schoolbook method, as chains of 18 products in Fq in all. The line is written as
/// l0 + l·wⁿ + l3·w³, where n is 1 or 2.
#[inline(always)]
fn by_chains<S: LineShape, R: Ring, X: NonResidue>(
    f: &Sextic<R, X>,
    y: &R,
    x: &R,
    c: &R,
) -> Sextic<R::Reduced, X> {
    let (f, n) = (powers(f), S::POWERS[1]);
    let (l0, l3) = if S::Y_IS_FIRST { (y, c) } else { (c, y) };
    let [l0, l, l3]: &[R; 3] = &linear!(|l0, x, l3| [l0 + l0, x + x, l3 + l3]);
    let zero = &x.empty_sum();
    let coefficient = inlined!(|j: usize| {
        let mut sum = f[(j + 3) % 6].chain::<One>(l3, zero);
        if j < n {
            sum = f[j + 6 - n].chain::<One>(l, &sum);
        }
        if j < 3 {
            sum = wrap::<R, X>(&sum, zero);
        }
        if j >= n {
            sum = f[j - n].chain::<One>(l, &sum);
        }
        R::reduce(&mut f[j].chain::<One>(l0, &sum))
    });
    let pair = inlined!(|j| Quadratic::new([coefficient(j), coefficient(j + 3)]));
    Sextic::new([pair(0), pair(1), pair(2)])
}

type Twice<F> = Scaled<F, Integer<2>>;

/// The unreduced product a·(y + c·s) if y comes first in the shape `S`, and otherwise a·(c + y·s).
#[inline(always)]
fn times_pair<S: LineShape, R: Ring, X: NonResidue>(
    a: &Quadratic<R, X>,
    y: &R,
    c: &R,
) -> Quadratic<R::Wide, X> {
    product(
        [&a.0[0], &a.0[1]],
        if S::Y_IS_FIRST { [y, c] } else { [c, y] },
    )
}

impl<S: LineShape, F: Value, X: NonResidue> Line<Sextic<F, X>>
    for Terms<'_, S, F, InFp<'_, F::Base>>
{
    #[inline(never)]
    fn mul_into(&self, f: &mut Sextic<F, X>) {
        let (y, x, c) = (self.y.0, self.x, self.c);
        update!(_place, f, |y, x, c| with_simple_y::<S, _, X>(
            f,
            &f.scale_wide(y),
            x,
            c
        ))
    }

    fn to_dense(&self) -> Sextic<F, X> {
        self.dense(&F::from_base(self.y.0))
    }
}

impl<S: LineShape, F: Value, X: NonResidue> Line<Sextic<F, X>> for Terms<'_, S, F, Monic> {
    #[inline(never)]
    fn mul_into(&self, f: &mut Sextic<F, X>) {
        let (x, c) = (self.x, self.c);
        update!(place, f, |x, c| with_simple_y::<S, _, X>(
            f,
            &f.widen(place),
            x,
            c
        ))
    }

    fn to_dense(&self) -> Sextic<F, X> {
        self.dense(&F::one(self.x.cpu()))
    }
}

/// Computes 2·f·line in 8 products in Fq, for a line whose term y is 1 or lies in Fp. The caller supplies y·f,
/// which is cheap for such a y.
///
/// With t = w² the line is y + w(x + c·t) or y·w³ + (c + x·t). The factor in brackets is linear in t, so it
/// multiplies the even and the odd powers of w in f separately, in 4 products each.
#[inline(always)]
fn with_simple_y<S: LineShape, R: Ring, X: NonResidue>(
    f: &Sextic<R, X>,
    y_times_f: &Sextic<R::Wide, X>,
    x: &R,
    c: &R,
) -> Sextic<R::Reduced, X> {
    let ([f0, f1, f2, f3, f4, f5], [y0, y1, y2, y3, y4, y5]) = (powers(f), powers(y_times_f));
    let (l0, l1) = if S::Y_IS_FIRST { (x, c) } else { (c, x) };
    let [plus, minus]: &[R; 2] = &linear!(|l0, l1| [l0 + l1, l0 - l1]);
    let [g0, g2, g4] = &times_linear::<R, X>([f0, f2, f4], [l0, l1, plus, minus]).0;
    let [g1, g3, g5] = &times_linear::<R, X>([f1, f3, f5], [l0, l1, plus, minus]).0;
    Sextic::<R, X>::reduce(&mut if const { S::Y_IS_FIRST } {
        linear!(|y0, y1, y2, y3, y4, y5, g0, g1, g2, g3, g4, g5| [
            y0 + y0 + g5.times::<X>(),
            y3 + y3 + g2,
            y1 + y1 + g0,
            y4 + y4 + g3,
            y2 + y2 + g1,
            y5 + y5 + g4,
        ])
    } else {
        linear!(|y0, y1, y2, y3, y4, y5, g0, g1, g2, g3, g4, g5| [
            g0 + y3.times::<Twice<X>>(),
            g3 + y0 + y0,
            g1 + y4.times::<Twice<X>>(),
            g4 + y1 + y1,
            g2 + y5.times::<Twice<X>>(),
            g5 + y2 + y2,
        ])
    })
}

/// 2(a0 + a1·t + a2·t²)(l0 + l1·t) modulo t³ − ξ, interpolated from t = 0, ±1 and ∞.
#[inline(always)]
fn times_linear<R: Ring, X: NonResidue>(
    [a0, a1, a2]: [&R; 3],
    [l0, l1, l_plus, l_minus]: [&R; 4],
) -> Cubic<R::Wide, X> {
    let [a_plus, a_minus]: &[R; 2] = &linear!(|a0, a1, a2| [a0 + a2 + a1, a0 + a2 - a1]);
    let (low, high) = (&a0.mul_wide(l0), &a2.mul_wide(l1));
    let (plus, minus) = (&a_plus.mul_wide(l_plus), &a_minus.mul_wide(l_minus));
    linear!(|low, high, plus, minus| [
        (low + high.times::<X>()).by::<2>(),
        plus - minus - high.by::<2>(),
        plus + minus - low.by::<2>(),
    ])
}
