//! The quadratic extension.

use super::{
    Extension, NonResidue, Quadratic, extension_operators, frobenius_coefficient, is_heavy,
};
use crate::field::Field;
use crate::field::carrier::{Carrier, Each, Ring, Vector, in_place, pass};
use crate::field::power::Power;

const fn is_minus_one<R: NonResidue>() -> bool {
    R::A == -1 && R::B == 0
}

/// (a0 + a1·x)(b0 + b1·x) in three products, by Karatsuba.
#[inline(always)]
pub(super) fn karatsuba<T: Ring, R: NonResidue>(a: [&T; 2], b: [&T; 2]) -> Quadratic<T::Wide, R> {
    if let Some(kernel) = const {
        if is_minus_one::<R>() {
            T::COMPLEX_PRODUCT
        } else {
            None
        }
    } {
        return Quadratic::new(kernel(a, b));
    }
    let v0 = &a[0].mul_wide(b[0]);
    let v1 = &a[1].mul_wide(b[1]);
    let v01 = &T::mul_sums(a, b);
    pass!(|v0, v1, v01| [v0 + v1.times::<R>(), v01 - v0 - v1])
}

/// a0² − R·a1².
fn norm<T: Ring, R: NonResidue>(a: &Quadratic<T, R>) -> T {
    let [a0, a1] = &a.0;
    let (s0, s1) = (&a0.square_wide(), &a1.square_wide());
    T::reduce(&mut pass!(|s0, s1| [s0 - s1.times::<R>()]))
}

impl<T: Ring, R: NonResidue> Ring for Quadratic<T, R> {
    #[inline(never)]
    fn mul_wide(&self, other: &Self) -> Self::Wide {
        karatsuba([&self.0[0], &self.0[1]], [&other.0[0], &other.0[1]])
    }

    #[inline(never)]
    fn square_wide(&self) -> Self::Wide {
        let [a0, a1] = &self.0;
        if const { is_minus_one::<R>() } {
            if let Some(kernel) = T::COMPLEX_SQUARE {
                return Extension::new(kernel(&self.0));
            }
            let [sum, difference, double]: &[T; 3] = &pass!(|a0, a1| [a0 + a1, a0 - a1, a0.by(2)]);
            Extension::new(in_place(|| [sum.mul_wide(difference), double.mul_wide(a1)]))
        } else if const { is_heavy::<R>() && (T::Base::LAZY || T::DEGREE.is_multiple_of(2)) } {
            // Over an even degree three squares cost as much as two products.
            let sum: &T = &pass!(|a0, a1| [a0 + a1]);
            let (s0, s1, s01) = (&a0.square_wide(), &a1.square_wide(), &sum.square_wide());
            pass!(|s0, s1, s01| [s0 + s1.times::<R>(), s01 - s0 - s1])
        } else {
            // a0² + R·a1² = (a0 + a1)(a0 + R·a1) − (1 + R)·a0·a1.
            let [x, y]: &[T; 2] = &pass!(|a0, a1| [a0 + a1, a0 + a1.times::<R>()]);
            let (t, m) = (&x.mul_wide(y), &a0.mul_wide(a1));
            pass!(|t, m| [t - m.multiple(1 + R::A, R::B), m.by(2)])
        }
    }

    #[inline(never)]
    fn inverse(&self) -> Self {
        let scale = &norm(self).inverse();
        let (c0, c1) = (&self.0[0].product(scale), &self.0[1].product(scale));
        pass!(|c0, c1| [c0, -c1])
    }

    #[inline(never)]
    fn frobenius(&self, power: usize, table: &[u64]) -> Self {
        if const { T::DEGREE > 1 } {
            return Self::new([0, 1].each(|j| frobenius_coefficient(&self.0, j, power, table)));
        }
        let [a0, a1] = &self.0;
        if power.is_multiple_of(2) {
            *self
        } else {
            pass!(|a0, a1| [a0, -a1])
        }
    }
}

impl<T: Field, R: NonResidue> Field for Quadratic<T, R> {
    type Prime = T::Prime;

    const ZERO: Self = Self::new([T::ZERO; 2]);
    const ONE: Self = Self::new([T::ONE, T::ZERO]);

    fn inverse_roots(values: &mut [Self], power: Power<T::Prime>) {
        super::sqrt::quadratic(values, power);
    }

    fn is_square(&self) -> Choice {
        self.norm().is_square()
    }
}

extension_operators!(2);

/// A field of degree 2 over another.
pub trait QuadraticExtension: Field {
    /// The field below.
    type Subfield: Field;

    /// The coefficients of 1 and x.
    fn parts(&self) -> &[Self::Subfield; 2];

    /// The image under x ↦ −x.
    #[must_use]
    fn conjugate(&self) -> Self;

    /// The product of `self` and its conjugate.
    fn norm(&self) -> Self::Subfield;
}

impl<T: Field, R: NonResidue> QuadraticExtension for Quadratic<T, R> {
    type Subfield = T;

    fn parts(&self) -> &[T; 2] {
        &self.0
    }

    fn conjugate(&self) -> Self {
        Self::new([self.0[0], -self.0[1]])
    }

    fn norm(&self) -> T {
        norm(self)
    }
}
