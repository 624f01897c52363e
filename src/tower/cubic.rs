//! The cubic extension.

use super::chains::{chains_up_to, wrap};
use super::{
    Cubic, Extension, NonResidue, extension_operators, frobenius, require_field, step_above, times,
};
use crate::field::backend::{
    BaseRing, Elements, Factor, One, Ring, Secrecy, Value, inlined, linear, map_array, round,
    subroutine,
};
use crate::field::{Field, TowerStep};

/// Whether schoolbook multiplication is at least as fast as Karatsuba's: its three extra products in `T` cost no
/// more than Karatsuba's extra additions.
const fn prefers_products<T: Ring>() -> bool {
    T::Leaf::CHEAP_PRODUCTS && T::COEFFICIENTS == 1
}

/// The unreduced product of two elements by Karatsuba's method, in six products in `T`.
#[inline(always)]
fn product<T: Ring, R: NonResidue>(
    [a0, a1, a2]: &[T; 3],
    [b0, b1, b2]: &[T; 3],
) -> Cubic<T::Wide, R> {
    // Chains are inlined here, since a subroutine would pass all their factors and sums through memory.
    let times = inlined!(|a: &T, b: &T| if const { chains_up_to::<T>(8) } {
        a.chain::<One>(b, &a.empty_sum())
    } else {
        a.mul_wide(b)
    });
    let middle = inlined!(|[a0, a1]: [&T; 2], [b0, b1]: [&T; 2]| {
        if const { !chains_up_to::<T>(8) } {
            return T::mul_sums([a0, a1], [b0, b1]);
        }
        let [a, b]: &[T; 2] = &linear!(|a0, a1, b0, b1| [a0 + a1, b0 + b1]);
        times(a, b)
    });
    let (v0, v1, v2) = (&times(a0, b0), &times(a1, b1), &times(a2, b2));
    let v01 = &middle([a0, a1], [b0, b1]);
    let v02 = &middle([a0, a2], [b0, b2]);
    let v12 = &middle([a1, a2], [b1, b2]);
    linear!(|v0, v1, v2, v01, v02, v12| [
        v0 + (v12 - v1 - v2).times::<R>(),
        v01 - v0 - v1 + v2.times::<R>(),
        v02 - v0 - v2 + v1,
    ])
}

/// The unreduced square of an element. It uses Chung and Hasan's SQR2, in three squarings and two products in
/// `T`. Where products are cheap it uses the schoolbook method, in three of each.
#[inline(always)]
fn square<T: Ring, R: NonResidue>([a0, a1, a2]: &[T; 3]) -> Cubic<T::Wide, R> {
    let (s0, s4) = (&a0.square_wide(), &a2.square_wide());
    if const { prefers_products::<T>() } {
        let (s1, s3) = (&a0.mul_wide(a1), &a2.mul_wide(a1));
        let (square, ends) = (&a1.square_wide(), &a0.mul_wide(a2));
        return linear!(|s0, s1, s3, s4, square, ends| [
            s0 + s3.times::<R>().by::<2>(),
            s1.by::<2>() + s4.times::<R>(),
            square + ends.by::<2>(),
        ]);
    }
    let [double, alternating]: &[T; 2] = &linear!(|a0, a1, a2| [a1.by::<2>(), a0 - a1 + a2]);
    let s1 = &a0.mul_wide(double);
    let s2 = &alternating.square_wide();
    let s3 = &a2.mul_wide(double);
    linear!(|s0, s1, s2, s3, s4| [
        s0 + s3.times::<R>(),
        s1 + s4.times::<R>(),
        s1 + s2 + s3 - s0 - s4
    ])
}

impl<T: Ring, R: NonResidue> Ring for Cubic<T, R> {
    #[inline(always)]
    fn mul_wide(&self, other: &Self) -> Self::Wide {
        if const { prefers_products::<T>() || chains_up_to::<Self>(12) } {
            return subroutine!(wide self, self.chain::<One>(other, &self.empty_sum()));
        }
        subroutine!(wide self, product(&self.0, &other.0))
    }

    #[inline(always)]
    fn square_wide(&self) -> Self::Wide {
        if const { chains_up_to::<Self>(24) } {
            return self.chain_square::<One>(&self.empty_sum());
        }
        subroutine!(wide self, square(&self.0))
    }

    #[inline(always)]
    fn chain<F: Factor>(&self, other: &Self, sum: &Self::Wide) -> Self::Wide {
        subroutine!(chain self, {
            let ([a0, a1, a2], [b0, b1, b2], [s0, s1, s2]) = (&self.0, &other.0, &sum.0);
            let zero = &a0.empty_sum();
            let c0 = &wrap::<T, R>(&a1.chain::<F>(b2, &a2.chain::<F>(b1, zero)), s0);
            let c0 = a0.chain::<F>(b0, c0);
            let c1 = &wrap::<T, R>(&a2.chain::<F>(b2, zero), s1);
            let c1 = a0.chain::<F>(b1, &a1.chain::<F>(b0, c1));
            let c2 = &a1.chain::<F>(b1, &a2.chain::<F>(b0, s2));
            Cubic::new([c0, c1, a0.chain::<F>(b2, c2)])
        })
    }

    #[inline(always)]
    fn chain_square<F: Factor>(&self, sum: &Self::Wide) -> Self::Wide {
        subroutine!(chain self, {
            let ([a0, a1, a2], [s0, s1, s2], zero) = (&self.0, &sum.0, &self.0[0].empty_sum());
            let [d0, d1]: &[T; 2] = &linear!(|a0, a1| [a0 + a0, a1 + a1]);
            Cubic::new([
                a0.chain_square::<F>(&wrap::<T, R>(&d1.chain::<F>(a2, zero), s0)),
                d0.chain::<F>(a1, &wrap::<T, R>(&a2.chain_square::<F>(zero), s1)),
                d0.chain::<F>(a2, &a1.chain_square::<F>(s2)),
            ])
        })
    }
}

/// The adjugate of `a`, which is the product of its two conjugates, and the norm of `a`. The inverse of `a` is
/// the adjugate divided by the norm.
#[inline(never)]
fn adjugate_and_norm<T: Value, R: NonResidue>(a: &Cubic<T, R>) -> (Cubic<T, R>, T) {
    let adjugate: &Cubic<T, R> = &round!(|a| {
        let [a0, a1, a2] = &a.0;
        let (s0, s1, s2) = (&a0.square_wide(), &a1.square_wide(), &a2.square_wide());
        let (m01, m02, m12) = (&a0.mul_wide(a1), &a0.mul_wide(a2), &a1.mul_wide(a2));
        Cubic::<T::InRound, R>::reduce(&mut linear!(|s0, s1, s2, m01, m02, m12| [
            s0 - m12.times::<R>(),
            s2.times::<R>() - m01,
            s1 - m02,
        ]))
    });
    let norm = round!(|a, adjugate| {
        let ([a0, a1, a2], [c0, c1, c2]) = (&a.0, &adjugate.0);
        let (n0, n1, n2) = (&a0.mul_wide(c0), &a2.mul_wide(c1), &a1.mul_wide(c2));
        T::InRound::reduce(&mut linear!(|n0, n1, n2| [n0 + (n1 + n2).times::<R>()]))
    });
    (*adjugate, norm)
}

impl<T: Value, R: NonResidue> Value for Cubic<T, R> {
    #[inline(never)]
    fn invert_as(&self, secrecy: Secrecy) -> Self {
        let (adjugate, norm) = adjugate_and_norm(self);
        let scale = norm.invert_as(secrecy);
        Self::new(map_array(adjugate.0.each_ref(), |c| Value::mul(c, &scale)))
    }

    #[inline(never)]
    fn frobenius_with(&self, power: usize, table: &[u64]) -> Self {
        Self::new(map_array([0, 1, 2], |j| {
            frobenius::coefficient(&self.0, j, power, table)
        }))
    }
}

impl<T: Field, R: NonResidue> Field for Cubic<T, R> {
    type Prime = T::Prime;

    const LAST_STEP: Option<&'static TowerStep> = Some(&step_above::<T, 3, R>());
    const IS_FIELD: () = require_field::<T, Self>();

    fn inverse_roots<const MOST: usize>(values: &mut [Self]) {
        super::sqrt::cubic::<T, R, MOST>(values);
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

extension_operators!(3);

/// A field `Subfield[x]/(x³ − R)`, of degree 3 over its subfield.
///
/// ```
/// use sextic::tower::{Cubic, Small};
/// use sextic::{Bn254, curves::fields::Fq, prelude::*};
///
/// type Fp2 = Fq<Bn254>;
/// type Fp6 = Cubic<Fp2, Small<9, 1>>; // x³ = 9 + u
/// let x = Fp6::from_parts([Fp2::ZERO, Fp2::ONE, Fp2::ZERO]);
/// assert_eq!(x * x * x, Fp6::from_subfield(Fp2::from_parts([9.into(), 1.into()])));
/// ```
pub trait CubicExtension: Field {
    /// The field that this one extends.
    type Subfield: Field;

    /// The non-residue R, which equals x³.
    fn non_residue() -> Self::Subfield;

    /// The element with these [`parts`](Self::parts).
    fn from_parts(parts: [Self::Subfield; 3]) -> Self;

    /// Embeds an element of the subfield.
    fn from_subfield(value: Self::Subfield) -> Self {
        Self::from_parts([value, ff::Field::ZERO, ff::Field::ZERO])
    }

    /// The coefficients of 1, x and x².
    fn parts(&self) -> &[Self::Subfield; 3];

    /// The two conjugates of `self`: its powers q and q², where q is the order of the subfield. It costs about
    /// one [`frobenius_map`](Field::frobenius_map).
    fn conjugates(&self) -> [Self; 2] {
        frobenius::conjugates::<_, Self::Subfield, 2>(self)
    }

    /// The product of `self` and its two conjugates.
    fn norm(&self) -> Self::Subfield;
}

impl<T: Field, R: NonResidue> CubicExtension for Cubic<T, R> {
    type Subfield = T;

    fn non_residue() -> T {
        times::<T, R>(&T::ONE)
    }

    fn from_parts(parts: [T; 3]) -> Self {
        Self::new(parts)
    }

    fn parts(&self) -> &[T; 3] {
        &self.0
    }

    fn norm(&self) -> T {
        T::of_raw(adjugate_and_norm(self.raw()).1)
    }
}
