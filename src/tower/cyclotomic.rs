//! Fast squaring in the cyclotomic subgroup of F_{p^k}, which has order q² − q + 1 for q = p^(k/6).
//!
//! Let s = w³, and write f = A + B·w + C·w² with A, B and C in `Fq[s]`. A bar denotes the conjugation s ↦ −s.
//! Granger and Scott (ePrint 2009/565) show that
//!
//! ```text
//! f² = (3A² − 2Ā) + (3s·C² + 2B̄)·w + (3B² − 2C̄)·w².
//! ```
//!
//! The new B and C do not depend on A. So Karabina's *compressed* squaring (ePrint 2010/542) drops A, and
//! decompression recovers it with one division.

use super::chains::chains_up_to;
use super::quadratic::{conjugate_times, norm_wide};
use super::{NonResidue, Quadratic, Sextic};
use crate::field::backend::{
    Carrier, Generator, Integer, Place, Ring, Scaled, Secrecy, Value, Values, in_place, linear,
    round, update,
};
use crate::field::invert_all_as;

/// A compressed element: the coefficients B and C. The type serves only as a pair of elements of Fq\[s\], and is
/// never multiplied as an extension field.
pub type Compressed<F, X> = Quadratic<Quadratic<F, X>, Generator>;

/// The most elements that are decompressed together.
pub const MAX_DECOMPRESSIONS: usize = 4;

/// The cost of decompressing `count` elements of `T`, which share one inversion in Fp.
///
/// The unit is the time that one compressed squaring saves over an ordinary cyclotomic one. That saving grows
/// about as the square of the degree of `T`, so the inversion's price, given for degree 12, is scaled by it.
pub const fn decompression_cost<T: Value>(count: usize) -> usize {
    T::Base::INVERSION_PRICE * 12 * 12 / (T::DEGREE * T::DEGREE) + 5 * count
}

/// Ends a chain of multiply-adds: adds N·ȳ to the unreduced `sum`, and reduces it.
#[inline(always)]
fn reduce_with_conjugate<R: Ring, X: NonResidue, const N: i32>(
    place: Place<R>,
    sum: &mut Quadratic<R::Wide, X>,
    y: &Quadratic<R, X>,
) -> Quadratic<R::Reduced, X> {
    let [s0, s1] = &mut sum.0;
    y.0[0].add_multiple_to::<Integer<N>>(place, s0);
    y.0[1].add_multiple_to::<Scaled<Integer<N>, Integer<-1>>>(place, s1);
    Quadratic::new([R::reduce(s0), R::reduce(s1)])
}

/// 3x² − 2ȳ, which gives the coefficients of 1 and of w² in a cyclotomic square.
#[inline(always)]
fn step<R: Ring, X: NonResidue>(
    place: Place<R>,
    x: &Quadratic<R, X>,
    y: &Quadratic<R, X>,
) -> Quadratic<R::Reduced, X> {
    if const { chains_up_to::<R>(4) } {
        let square = &mut x.chain_square::<Integer<3>>(&x.empty_sum());
        return reduce_with_conjugate::<R, X, -2>(place, square, y);
    }
    let ([x0, x1], [y0, y1]) = (&mut x.square_wide().0, &y.0);
    Quadratic::new(in_place!(
        R,
        [
            R::reduce_cyclotomic::<true>(place, x0, y0),
            R::reduce_cyclotomic::<false>(place, x1, y1),
        ]
    ))
}

/// 3s·x² + 2ȳ, which gives the coefficient of w in a cyclotomic square.
#[inline(always)]
fn twisted_step<R: Ring, X: NonResidue>(
    place: Place<R>,
    x: &Quadratic<R, X>,
    y: &Quadratic<R, X>,
) -> Quadratic<R::Reduced, X> {
    if const { chains_up_to::<R>(4) } {
        let square = &x.chain_square::<Integer<3>>(&x.empty_sum());
        let shifted = &mut linear!(|square| [square.times::<Generator>()]);
        return reduce_with_conjugate::<R, X, 2>(place, shifted, y);
    }
    let ([x0, x1], [y0, y1]) = (&mut x.square_wide().0, &y.0);
    let x1 = &*x1;
    let shifted = &mut linear!(|x1| [x1.times::<X>()]);
    Quadratic::new(in_place!(
        R,
        [
            R::reduce_cyclotomic::<false>(place, shifted, y0),
            R::reduce_cyclotomic::<true>(place, x0, y1),
        ]
    ))
}

#[inline(never)]
pub fn square<F: Value, X: NonResidue>(f: &mut Sextic<F, X>) {
    update!(place, f, || {
        let [a, b, c] = &f.0;
        Sextic::new(in_place!(
            F::InRound,
            [
                step(place, a, a),
                twisted_step(place, c, b),
                step(place, b, c)
            ]
        ))
    });
}

#[inline(never)]
pub fn square_compressed<F: Value, X: NonResidue>(f: &mut Compressed<F, X>) {
    update!(place, f, || {
        let [b, c] = &f.0;
        Compressed::new(in_place!(
            F::InRound,
            [twisted_step(place, c, b), step(place, b, c)]
        ))
    });
}

/// What decompression needs for its division by B: the two coefficients of the numerator s·C² + B̄ − B, and then
/// the norm B·B̄.
#[inline(never)]
fn numerator_and_norm<F: Value, X: NonResidue>(f: &Compressed<F, X>) -> [F; 3] {
    let [b, c] = &f.0;
    round!(place, |b, c| {
        let ([c0, c1], b1) = (&c.square_wide().0, &b.0[1].widen(place));
        let [low, high]: &mut [_; 2] =
            &mut linear!(|c0, c1, b1| [c1.times::<X>(), c0 - b1.by::<2>()]);
        [
            F::InRound::reduce(low),
            F::InRound::reduce(high),
            F::InRound::reduce(&mut norm_wide(b)),
        ]
    })
}

/// Decompresses 1 to [`MAX_DECOMPRESSIONS`] elements with one shared inversion, and calls `each` with the index
/// and the value of every one. Either all of them must be 1, or none. That holds for the repeated squares of one
/// element, since the subgroup has odd order.
///
/// Equating the coefficient of w in the ordinary square of f with Granger and Scott's gives AB = s·C² + B̄. So
/// A = 1 + (s·C² + B̄ − B)/B. If B = 0 then C = 0, so f lies in Fq\[s\], which meets the subgroup only in the
/// identity. Inverting 0 gives 0 here, so the formula yields A = 1 without a special case.
#[inline(never)]
pub fn decompress<F: Value, X: NonResidue>(
    compressed: &[Compressed<F, X>],
    secrecy: Secrecy,
    each: &mut dyn FnMut(usize, &Sextic<F, X>),
) {
    let one = &F::one(compressed[0].cpu());
    let fractions = &mut [([*one; 3], *one); MAX_DECOMPRESSIONS][..compressed.len()];
    for (fraction, element) in fractions.iter_mut().zip(compressed) {
        fraction.0 = numerator_and_norm(element);
    }
    invert_all_as(secrecy, fractions, |([.., norm], inverse)| (norm, inverse));
    for (index, (([low, high, _], inverse), element)) in
        fractions.iter().zip(compressed).enumerate()
    {
        let [b, c] = &element.0;
        let over_b = &conjugate_times(b, inverse);
        let a = round!(place, |low, high, over_b, one| {
            let [a0, a1] =
                &mut super::quadratic::product::<_, X>([low, high], [&over_b.0[0], &over_b.0[1]]).0;
            let (a0, one) = (&*a0, &one.widen(place));
            Quadratic::new([
                F::InRound::reduce(&mut linear!(|a0, one| [a0 + one])),
                F::InRound::reduce(a1),
            ])
        });
        each(index, &Sextic::new([a, *b, *c]));
    }
}
