//! Small constants A + B·g as types, so that a product by one compiles to just its additions.

use core::marker::PhantomData;

/// The element A + B·g, where g is the element adjoined last. Over the prime field g is 1.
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

/// g.
pub type Generator = Small<0, 1>;
pub type Integer<const N: i32> = Small<N, 0>;
pub type One = Integer<1>;

/// A + B·g, with room for products of two non-residues.
pub trait Factor {
    const A: i64;
    const B: i64;
    /// Whether each coefficient is to be reduced before and after it is multiplied.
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
    /// The integer A.
    ConstantTerm<F> = F::A, 0;
    /// The integer A + B, which is F over the prime field.
    OverFp<F> = F::A + F::B, 0;
    /// The size of the integer F.
    Magnitude<F> = F::A.abs(), 0;
    /// Its sign.
    Sign<F> = F::A.signum(), 0;
    /// The integer B.
    LinearTerm<F> = F::B, 0;
}
