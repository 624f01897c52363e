//! The cubic extension.

use super::{Cubic, Extension, NonResidue, extension_operators, frobenius_coefficient};
use crate::field::Field;
use crate::field::carrier::{Each, Ring, Vector, pass};
use crate::field::power::Power;

/// The product of the two conjugates of `a`, and the norm of `a`.
fn adjugate_and_norm<T: Ring, R: NonResidue>(a: &Cubic<T, R>) -> (Cubic<T, R>, T) {
    let [a0, a1, a2] = &a.0;
    let cofactor = |x: &T, y: &T, z: &T, [left, right]: [bool; 2]| {
        let (square, product) = (&x.square_wide(), &y.mul_wide(z));
        T::reduce(&mut match [left, right] {
            [true, _] => pass!(|square, product| [square.times::<R>() - product]),
            [_, true] => pass!(|square, product| [square - product.times::<R>()]),
            _ => pass!(|square, product| [square - product]),
        })
    };
    let c = [
        cofactor(a0, a1, a2, [false, true]),
        cofactor(a2, a0, a1, [true, false]),
        cofactor(a1, a0, a2, [false; 2]),
    ];
    let (n0, n1, n2) = (
        &a0.mul_wide(&c[0]),
        &a2.mul_wide(&c[1]),
        &a1.mul_wide(&c[2]),
    );
    (
        Cubic::new(c),
        T::reduce(&mut pass!(|n0, n1, n2| [n0 + (n1 + n2).times::<R>()])),
    )
}

impl<T: Ring, R: NonResidue> Ring for Cubic<T, R> {
    /// Karatsuba: six products.
    #[inline(never)]
    fn mul_wide(&self, other: &Self) -> Self::Wide {
        let ([a0, a1, a2], [b0, b1, b2]) = (&self.0, &other.0);
        let v0 = &a0.mul_wide(b0);
        let v1 = &a1.mul_wide(b1);
        let v2 = &a2.mul_wide(b2);
        let v01 = &T::mul_sums([a0, a1], [b0, b1]);
        let v02 = &T::mul_sums([a0, a2], [b0, b2]);
        let v12 = &T::mul_sums([a1, a2], [b1, b2]);
        pass!(|v0, v1, v2, v01, v02, v12| [
            v0 + (v12 - v1 - v2).times::<R>(),
            v01 - v0 - v1 + v2.times::<R>(),
            v02 - v0 - v2 + v1,
        ])
    }

    /// Chung and Hasan's SQR2: three squares and two products.
    #[inline(never)]
    fn square_wide(&self) -> Self::Wide {
        let [a0, a1, a2] = &self.0;
        let [double, alternating]: &[T; 2] = &pass!(|a0, a1, a2| [a1.by(2), a0 - a1 + a2]);
        let s0 = &a0.square_wide();
        let s1 = &a0.mul_wide(double);
        let s2 = &alternating.square_wide();
        let s3 = &a2.mul_wide(double);
        let s4 = &a2.square_wide();
        pass!(|s0, s1, s2, s3, s4| [
            s0 + s3.times::<R>(),
            s1 + s4.times::<R>(),
            s1 + s2 + s3 - s0 - s4
        ])
    }

    #[inline(never)]
    fn inverse(&self) -> Self {
        let (adjugate, norm) = adjugate_and_norm(self);
        let scale = norm.inverse();
        Self::new(adjugate.0.each_ref().each(|c| c.product(&scale)))
    }

    #[inline(never)]
    fn frobenius(&self, power: usize, table: &[u64]) -> Self {
        Self::new([0, 1, 2].each(|j| frobenius_coefficient(&self.0, j, power, table)))
    }
}

impl<T: Field, R: NonResidue> Field for Cubic<T, R> {
    type Prime = T::Prime;

    const ZERO: Self = Self::new([T::ZERO; 3]);
    const ONE: Self = Self::new([T::ONE, T::ZERO, T::ZERO]);

    fn inverse_roots(values: &mut [Self], power: Power<T::Prime>) {
        super::sqrt::cubic(values, power);
    }

    fn is_square(&self) -> Choice {
        self.norm().is_square()
    }
}

extension_operators!(3);

/// A field of degree 3 over another.
pub trait CubicExtension: Field {
    /// The field below.
    type Subfield: Field;

    /// The coefficients of 1, x and x².
    fn parts(&self) -> &[Self::Subfield; 3];

    /// The product of `self` and its two conjugates.
    fn norm(&self) -> Self::Subfield;
}

impl<T: Field, R: NonResidue> CubicExtension for Cubic<T, R> {
    type Subfield = T;

    fn parts(&self) -> &[T; 3] {
        &self.0
    }

    fn norm(&self) -> T {
        adjugate_and_norm(self).1
    }
}
