//! Small constants A + B·g as types, so that multiplying by such a constant compiles to just its additions. A
//! and B are integers, and g is the element that the top step of the tower adjoins.

use core::marker::PhantomData;

/// A small constant A + B·g of a field, which serves as the non-residue that defines an extension of it.
///
/// A and B are integers, and g is the element that was adjoined last in building the field: i, if the field is
/// `Fp[i]`. In the prime field g is 1.
///
/// ```
/// use sextic::Bn254;
/// use sextic::tower::{NonResidue, Tower};
///
/// // On BN254, ξ is 9 + u.
/// type Xi = <Bn254 as Tower>::Xi;
/// assert_eq!((Xi::A, Xi::B), (9, 1));
/// ```
pub trait NonResidue: Copy + Send + Sync + 'static {
    /// The constant term.
    const A: i32;
    /// The coefficient of g.
    const B: i32;
}

/// The [`NonResidue`] A + B·g.
#[derive(Clone, Copy, Debug)]
pub struct Small<const A: i32, const B: i32>;

impl<const A: i32, const B: i32> NonResidue for Small<A, B> {
    const A: i32 = A;
    const B: i32 = B;
}

/// The constant g, the element that was adjoined last.
pub type Generator = Small<0, 1>;
/// The integer `N`.
pub type Integer<const N: i32> = Small<N, 0>;
pub type One = Integer<1>;

/// A constant A + B·g by which a formula multiplies. Every [`NonResidue`] is one, but here A and B have 64
/// bits, so that a non-residue times an integer also fits.
pub trait Factor {
    const A: i64;
    const B: i64;
    /// Whether multiplying an unreduced product by this factor could overflow on words. Each coefficient is
    /// then reduced first, and multiplied modulo p.
    const REDUCES: bool = false;
    const IS_ONE: bool = Self::A == 1 && Self::B == 0;
}

impl<R: NonResidue> Factor for R {
    const A: i64 = <R as NonResidue>::A as i64;
    const B: i64 = <R as NonResidue>::B as i64;
}

macro_rules! factors {
    ($($(#[$doc:meta])* $name:ident<$($f:ident),+> = $a:expr, $b:expr;)*) => {$(
        $(#[$doc])*
        pub struct $name<$($f),+>($(PhantomData<$f>),+);

        impl<$($f: Factor),+> Factor for $name<$($f),+> {
            const A: i64 = $a;
            const B: i64 = $b;
            const REDUCES: bool = $($f::REDUCES)||+;
        }
    )*};
}

factors! {
    /// F times the integer N.
    Scaled<F, N> = F::A * N::A, F::B * N::A;
    /// 1 + F.
    OnePlus<F> = 1 + F::A, F::B;
    /// The constant term A of F = A + B·g, as an integer factor.
    ConstantTerm<F> = F::A, 0;
    /// The integer A + B, which is the value of F = A + B·g in the prime field, where g is 1.
    OverFp<F> = F::A + F::B, 0;
    /// The absolute value of the integer F.
    Magnitude<F> = F::A.abs(), 0;
    /// The sign of the integer F: −1, 0 or 1.
    Sign<F> = F::A.signum(), 0;
    /// The coefficient B of F = A + B·g, as an integer factor.
    LinearTerm<F> = F::B, 0;
}
