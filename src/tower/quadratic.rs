//! The quadratic extension.

use super::chains::{chains_up_to, wrap};
use super::{
    Extension, NonResidue, Quadratic, extension_operators, frobenius, require_field, step_above,
    times,
};
use crate::field::backend::{
    BaseRing, Elements, Factor, One, OnePlus, Ring, Scaled, Secrecy, Value, Values, in_place,
    linear, map_array, round, subroutine,
};
use crate::field::{Field, TowerStep};

const fn is_minus_one<R: NonResidue>() -> bool {
    R::A == -1 && R::B == 0
}

/// Whether schoolbook multiplication is at least as fast as Karatsuba's: its fourth product in `T` costs no more
/// than Karatsuba's extra additions.
pub const fn prefers_products<T: Ring>() -> bool {
    (T::Leaf::CHEAP_PRODUCTS && T::COEFFICIENTS <= 2) || chains_up_to::<T>(4)
}

/// `sum + R·F·a·b`, for the term of a product that wraps around x² = R. `F` is a small constant. If R is −1 the
/// sign joins that constant, so the chain of multiply-adds continues with no separate sum.
#[inline(always)]
fn wrapped<T: Ring, R: NonResidue, F: Factor>(a: &T, b: &T, sum: &T::Wide) -> T::Wide {
    if const { is_minus_one::<R>() } {
        a.chain::<Scaled<F, R>>(b, sum)
    } else if const { chains_up_to::<T>(1) && R::B == 0 } {
        a.mul_add_times::<R>(&linear!(|b| [b.times::<F>()]), sum)
    } else {
        wrap::<T, R>(&a.chain::<F>(b, &a.empty_sum()), sum)
    }
}

/// [`Ring::chain`] on coefficients: s + F·a·b, unreduced, where a = a0 + a1·x, and b and s likewise.
#[inline(always)]
fn chain<T: Ring, R: NonResidue, F: Factor>(
    [a0, a1]: [&T; 2],
    [b0, b1]: [&T; 2],
    [s0, s1]: [&T::Wide; 2],
) -> Quadratic<T::Wide, R> {
    // The two chains alternate, so that each runs while the other waits for its last product.
    let (low, high) = (&wrapped::<T, R, F>(a1, b1, s0), &a0.chain::<F>(b1, s1));
    Quadratic::new([a0.chain::<F>(b0, low), a1.chain::<F>(b0, high)])
}

/// The unreduced product (a0 + a1·x)(b0 + b1·x).
#[inline(always)]
pub(super) fn product<T: Ring, R: NonResidue>(a: [&T; 2], b: [&T; 2]) -> Quadratic<T::Wide, R> {
    if const { is_minus_one::<R>() && T::COMPLEX_PRODUCT.is_some() }
        && let Some(kernel) = T::COMPLEX_PRODUCT
    {
        return Quadratic::new(kernel(a, b));
    }
    if const { prefers_products::<T>() } {
        let zero = &a[0].empty_sum();
        return chain::<T, R, One>(a, b, [zero, zero]);
    }
    let v0 = &a[0].mul_wide(b[0]);
    let v1 = &a[1].mul_wide(b[1]);
    let v01 = &T::mul_sums(a, b);
    linear!(|v0, v1, v01| [v0 + v1.times::<R>(), v01 - v0 - v1])
}

/// The unreduced square (a0 + a1·x)².
#[inline(always)]
fn square<T: Ring, R: NonResidue>(a: &[T; 2]) -> Quadratic<T::Wide, R> {
    let [a0, a1] = a;
    if const { T::Leaf::CHEAP_PRODUCTS } {
        // The schoolbook method multiplies no sums, so its operands stay as small as the inputs.
        let (s0, s1, m) = (&a0.square_wide(), &a1.square_wide(), &a0.mul_wide(a1));
        linear!(|s0, s1, m| [s0 + s1.times::<R>(), m.by::<2>()])
    } else if const { is_minus_one::<R>() } {
        if let Some(kernel) = T::COMPLEX_SQUARE {
            return Extension::new(kernel(a));
        }
        let [sum, difference, double]: &[T; 3] =
            &linear!(|a0, a1| [a0 + a1, a0 - a1, a0.by::<2>()]);
        Extension::new(in_place!(
            T,
            [sum.mul_wide(difference), double.mul_wide(a1)]
        ))
    } else if const {
        let is_dear = R::B != 0 && R::A.unsigned_abs().saturating_add(R::B.unsigned_abs()) > 2;
        is_dear && T::COEFFICIENTS.is_multiple_of(2)
    } {
        // If `T` has even degree, three squarings in it cost as much as two products. This formula also
        // multiplies by R only once, where the next one does so twice.
        let sum: &T = &linear!(|a0, a1| [a0 + a1]);
        let (s0, s1, s01) = (&a0.square_wide(), &a1.square_wide(), &sum.square_wide());
        linear!(|s0, s1, s01| [s0 + s1.times::<R>(), s01 - s0 - s1])
    } else {
        // a0² + R·a1² = (a0 + a1)(a0 + R·a1) − (1 + R)·a0·a1.
        let [x, y]: &[T; 2] = &linear!(|a0, a1| [a0 + a1, a0 + a1.times::<R>()]);
        let (t, m) = (&x.mul_wide(y), &a0.mul_wide(a1));
        linear!(|t, m| [t - m.times::<OnePlus<R>>(), m.by::<2>()])
    }
}

impl<T: Ring, R: NonResidue> Ring for Quadratic<T, R> {
    #[inline(always)]
    fn mul_wide(&self, other: &Self) -> Self::Wide {
        subroutine!(wide self, product([&self.0[0], &self.0[1]], [&other.0[0], &other.0[1]]))
    }

    #[inline(always)]
    fn square_wide(&self) -> Self::Wide {
        if const { chains_up_to::<Self>(8) } {
            return subroutine!(self, self.chain_square::<One>(&self.empty_sum()));
        }
        subroutine!(wide self, square(&self.0))
    }

    #[inline(always)]
    fn chain<F: Factor>(&self, other: &Self, sum: &Self::Wide) -> Self::Wide {
        let ([a0, a1], [b0, b1], [s0, s1]) = (&self.0, &other.0, &sum.0);
        subroutine!(chain self, chain::<T, R, F>([a0, a1], [b0, b1], [s0, s1]))
    }

    #[inline(always)]
    fn chain_square<F: Factor>(&self, sum: &Self::Wide) -> Self::Wide {
        subroutine!(chain self, {
            let ([a0, a1], [s0, s1]) = (&self.0, &sum.0);
            let low = &if const { T::COEFFICIENTS == 1 } {
                wrapped::<T, R, F>(a1, a1, s0)
            } else {
                wrap::<T, R>(&a1.chain_square::<F>(&a1.empty_sum()), s0)
            };
            let double: &T = &linear!(|a0| [a0 + a0]);
            Quadratic::new([a0.chain_square::<F>(low), double.chain::<F>(a1, s1)])
        })
    }

    #[inline(always)]
    fn mul_reduced(&self, other: &Self) -> Self::Reduced {
        if const { is_minus_one::<R>() && T::COMPLEX_REDUCED.is_some() } {
            Extension::new((T::COMPLEX_REDUCED.unwrap().mul)(&self.0, &other.0))
        } else {
            subroutine!(self, Self::reduce(&mut self.mul_wide(other)))
        }
    }

    #[inline(always)]
    fn square_reduced(&self) -> Self::Reduced {
        if const { is_minus_one::<R>() && T::COMPLEX_REDUCED.is_some() } {
            Extension::new((T::COMPLEX_REDUCED.unwrap().square)(&self.0))
        } else {
            subroutine!(self, Self::reduce(&mut self.square_wide()))
        }
    }
}

/// The norm a0² − R·a1² of a = a0 + a1·x, unreduced.
#[inline(always)]
pub(super) fn norm_wide<T: Ring, R: NonResidue>(a: &Quadratic<T, R>) -> T::Wide {
    let (s0, s1) = (&a.0[0].square_wide(), &a.0[1].square_wide());
    linear!(|s0, s1| [s0 - s1.times::<R>()])
}

#[inline(never)]
fn norm<T: Value, R: NonResidue>(a: &Quadratic<T, R>) -> T {
    round!(|a| T::InRound::reduce(&mut norm_wide(a)))
}

/// The conjugate of a = a0 + a1·x, times an element of the subfield: (a0 − a1·x)·factor.
#[inline(never)]
pub(super) fn conjugate_times<T: Value, R: NonResidue>(
    a: &Quadratic<T, R>,
    factor: &T,
) -> Quadratic<T, R> {
    round!(|a, factor| {
        let [a0, a1] = &a.0;
        let a1: &T::InRound = &linear!(|a1| [-a1]);
        Quadratic::new(in_place!(
            T::InRound,
            [a0.mul_reduced(factor), a1.mul_reduced(factor)]
        ))
    })
}

impl<T: Value, R: NonResidue> Value for Quadratic<T, R> {
    #[inline(never)]
    fn invert_as(&self, secrecy: Secrecy) -> Self {
        conjugate_times(self, &norm(self).invert_as(secrecy))
    }

    #[inline(never)]
    fn frobenius_with(&self, power: usize, table: &[u64]) -> Self {
        if const { T::DEGREE == 1 } {
            self.negate_where(|j| j * power % 2 == 1)
        } else {
            Self::new(map_array([0, 1], |j| {
                frobenius::coefficient(&self.0, j, power, table)
            }))
        }
    }
}

impl<T: Field, R: NonResidue> Field for Quadratic<T, R> {
    type Prime = T::Prime;

    const LAST_STEP: Option<&'static TowerStep> = Some(&step_above::<T, 2, R>());
    const IS_FIELD: () = require_field::<T, Self>();

    fn inverse_roots<const MOST: usize>(values: &mut [Self]) {
        super::sqrt::quadratic::<T, R, MOST>(values);
    }

    fn is_square(&self) -> Choice {
        let () = Self::IS_FIELD;
        self.norm().is_square()
    }

    fn frobenius_step() -> impl Fn(&Self) -> Self {
        let () = Self::IS_FIELD;
        frobenius::step()
    }
}

extension_operators!(2);

/// A field `Subfield[x]/(x² − R)`, of degree 2 over its subfield.
///
/// ```
/// use sextic::{Bn254, curves::fields::Fq, prelude::*};
///
/// // On BN254, Fq is Fp[u]/(u² + 1), so the norm of 3 + 4u is 3² + 4².
/// let a = Fq::<Bn254>::from_parts([3.into(), 4.into()]);
/// assert_eq!(a.norm(), 25.into());
/// assert_eq!(a * a.conjugate(), Fq::<Bn254>::from_subfield(a.norm()));
/// ```
pub trait QuadraticExtension: Field {
    /// The field that this one extends.
    type Subfield: Field;

    /// The non-residue R, which equals x².
    fn non_residue() -> Self::Subfield;

    /// The element with these [`parts`](Self::parts).
    fn from_parts(parts: [Self::Subfield; 2]) -> Self;

    /// Embeds an element of the subfield.
    fn from_subfield(value: Self::Subfield) -> Self {
        Self::from_parts([value, ff::Field::ZERO])
    }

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

    fn non_residue() -> T {
        times::<T, R>(&T::ONE)
    }

    fn from_parts(parts: [T; 2]) -> Self {
        Self::new(parts)
    }

    fn parts(&self) -> &[T; 2] {
        &self.0
    }

    fn conjugate(&self) -> Self {
        Self::new([self.0[0], -self.0[1]])
    }

    fn norm(&self) -> T {
        T::of_raw(norm(self.raw()))
    }
}
