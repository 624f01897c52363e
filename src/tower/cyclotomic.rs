//! Squaring in the cyclotomic subgroup, of order q² − q + 1.
//!
//! Write f = A + B·w + C·w² over Fq[s], s = w³. Granger and Scott (ePrint 2009/565) show that
//! f² = (3A² − 2Ā) + (3s·C² + 2B̄)·w + (3B² − 2C̄)·w². Karabina (ePrint 2010/542) drops A, which
//! the other two never need, and recovers it with one division.

use super::{MAX_STOPS, NonResidue, Quadratic, Sextic};
use crate::field::carrier::{Ring, Vector, in_place, pass};

/// B and C.
pub type Compressed<F, X> = [Quadratic<F, X>; 2];

/// 3x² − 2ȳ.
#[inline(never)]
fn step<F: Ring, X: NonResidue>(x: &Quadratic<F, X>, y: &Quadratic<F, X>) -> Quadratic<F, X> {
    let ([x0, x1], [y0, y1]) = (&mut x.square_wide().0, &y.0);
    Quadratic::new(in_place(|| {
        [
            F::reduce_cyclotomic(x0, y0, true),
            F::reduce_cyclotomic(x1, y1, false),
        ]
    }))
}

/// 3s·x² + 2ȳ.
#[inline(never)]
fn twisted_step<F: Ring, X: NonResidue>(
    x: &Quadratic<F, X>,
    y: &Quadratic<F, X>,
) -> Quadratic<F, X> {
    let ([x0, x1], [y0, y1]) = (&mut x.square_wide().0, &y.0);
    let x1 = &*x1;
    let shifted = &mut pass!(|x1| [x1.times::<X>()]);
    Quadratic::new(in_place(|| {
        [
            F::reduce_cyclotomic(shifted, y0, false),
            F::reduce_cyclotomic(x0, y1, true),
        ]
    }))
}

#[inline(never)]
pub fn square<F: Ring, X: NonResidue>(f: &Sextic<F, X>) -> Sextic<F, X> {
    let [a, b, c] = &f.0;
    Sextic::new(in_place(|| [step(a, a), twisted_step(c, b), step(b, c)]))
}

#[inline(never)]
pub fn square_compressed<F: Ring, X: NonResidue>([b, c]: &Compressed<F, X>) -> Compressed<F, X> {
    [twisted_step(c, b), step(b, c)]
}

/// The coefficient f3 of w³, as a numerator and a non-zero denominator.
///
/// It is (ξ·f5² + 3·f2² − 2·f4)/(4·f1), or 2·f2·f5/f4 where f1 = 0. Where f4 = 0 too, f is 1.
#[inline(never)]
fn fraction<F: Ring, X: NonResidue>([b, c]: &Compressed<F, X>) -> [F; 2] {
    let ([f1, f4], [f2, f5]) = (&b.0, &c.0);
    let (s2, s5, m) = (&f2.square_wide(), &f5.square_wide(), &f2.mul_wide(f5));
    let both = Quadratic::<F, X>::reduce(&mut pass!(|s2, s5, m| [
        s5.times::<X>() + s2.by(3),
        m.by(2)
    ]));
    let [sum, special] = &both.0;
    let usual: Quadratic<F, X> = pass!(|sum, f1, f4| [sum - f4.by(2), f1.by(4)]);
    let [numerator, denominator] = Quadratic::select(
        &usual.settle(),
        &Quadratic::new([*special, *f4]),
        f1.vanishes(),
    )
    .0;
    [
        numerator,
        F::select(&denominator, &F::one(f1.cpu()), denominator.vanishes()),
    ]
}

/// The whole element, given f3: f0 = ξ·(2·f3² + f1·f5 − 3·f4·f2) + 1.
#[inline(never)]
fn complete<F: Ring, X: NonResidue>([b, c]: &Compressed<F, X>, f3: F) -> Sextic<F, X> {
    let ([f1, f4], [f2, f5]) = (&b.0, &c.0);
    let (s3, m15, m24) = (&f3.square_wide(), &f1.mul_wide(f5), &f2.mul_wide(f4));
    let sum = &F::reduce(&mut pass!(|s3, m15, m24| [
        (m15 + s3.by(2) - m24.by(3)).times::<X>()
    ]));
    let one = &F::one(sum.cpu());
    Sextic::new([
        Quadratic::new([F::settle(pass!(|sum, one| [sum + one])), f3]),
        *b,
        *c,
    ])
}

/// Decompresses with one inversion, by Montgomery's trick, and passes the results last to first.
pub fn decompress<F: Ring, X: NonResidue>(
    compressed: &[Compressed<F, X>],
    mut each: impl FnMut(usize, &Sextic<F, X>),
) {
    // Each numerator is multiplied by the denominators before it.
    let mut fractions = [fraction(&compressed[0]); MAX_STOPS];
    let mut product = fractions[0][1];
    for (slot, element) in fractions.iter_mut().zip(compressed).skip(1) {
        let [numerator, denominator] = fraction(element);
        *slot = [numerator.product(&product), denominator];
        product = product.product(&denominator);
    }
    let mut inverse = product.inverse();
    for (index, ([numerator, denominator], element)) in
        fractions.iter().zip(compressed).enumerate().rev()
    {
        each(index, &complete(element, numerator.product(&inverse)));
        if index > 0 {
            inverse = inverse.product(denominator);
        }
    }
}
