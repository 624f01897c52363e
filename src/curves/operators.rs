//! The operators of the groups, by value and by reference.

use core::borrow::Borrow;

use super::{Affine, Model, Projective, Scalar};

/// Implements a binary operator for values and references, from an expression in two references.
macro_rules! binary {
    ([$($g:tt)*] $op:ident $method:ident, |$a:ident: $left:ty, $b:ident: $right:ty| -> $out:ty $body:block) => {
        impl<$($g)*> core::ops::$op<&$right> for &$left {
            type Output = $out;
            #[inline]
            #[allow(clippy::suspicious_arithmetic_impl)]
            fn $method(self, $b: &$right) -> $out {
                let $a = self;
                $body
            }
        }
        $crate::curves::operators::binary!(@forward [$($g)*] $op $method, $left, $right, $out: $left, $right);
        $crate::curves::operators::binary!(@forward [$($g)*] $op $method, $left, $right, $out: &$left, $right);
        $crate::curves::operators::binary!(@forward [$($g)*] $op $method, $left, $right, $out: $left, &$right);
    };
    (@forward [$($g:tt)*] $op:ident $method:ident, $left:ty, $right:ty, $out:ty: $this:ty, $other:ty) => {
        impl<$($g)*> core::ops::$op<$other> for $this {
            type Output = $out;
            #[inline]
            fn $method(self, other: $other) -> $out {
                <&$left as core::ops::$op<&$right>>::$method(&self, &other)
            }
        }
    };
}

/// Implements an assigning operator from the [`binary`] one.
macro_rules! assign {
    ([$($g:tt)*] $op:ident $method:ident, $left:ty, $symbol:tt, $right:ty) => {
        impl<$($g)*> core::ops::$op<&$right> for $left {
            #[inline]
            fn $method(&mut self, other: &$right) {
                *self = &*self $symbol other;
            }
        }
        impl<$($g)*> core::ops::$op<$right> for $left {
            #[inline]
            fn $method(&mut self, other: $right) {
                *self = &*self $symbol &other;
            }
        }
    };
}

/// Implements negation for values and references.
macro_rules! negation {
    ([$($g:tt)*] |$a:ident: $type:ty| $body:expr) => {
        impl<$($g)*> core::ops::Neg for &$type {
            type Output = $type;
            fn neg(self) -> $type {
                let $a = self;
                $body
            }
        }
        impl<$($g)*> core::ops::Neg for $type {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                -&self
            }
        }
    };
}
pub(crate) use {assign, binary, negation};

negation!([M: Model] |p: Projective<M>| Projective { y: -p.y, ..*p });
negation!([M: Model] |p: Affine<M>| Affine { y: -p.y, ..*p });

binary!([M: Model] Add add, |p: Projective<M>, q: Projective<M>| -> Projective<M> { p.add_projective(q) });
binary!([M: Model] Add add, |p: Projective<M>, q: Affine<M>| -> Projective<M> { p.add_affine(q) });
binary!([M: Model] Add add, |p: Affine<M>, q: Projective<M>| -> Projective<M> { q.add_affine(p) });
binary!([M: Model] Sub sub, |p: Projective<M>, q: Projective<M>| -> Projective<M> { p.add_projective(&-q) });
binary!([M: Model] Sub sub, |p: Projective<M>, q: Affine<M>| -> Projective<M> { p.add_affine(&-q) });
binary!([M: Model] Sub sub, |p: Affine<M>, q: Projective<M>| -> Projective<M> { (-q).add_affine(p) });
binary!([M: Model] Mul mul, |p: Projective<M>, s: Scalar<M::Curve>| -> Projective<M> { p.multiple(s) });
binary!([M: Model] Mul mul, |p: Affine<M>, s: Scalar<M::Curve>| -> Projective<M> { Projective::from(p).multiple(s) });
binary!([M: Model] Mul mul, |s: Scalar<M::Curve>, p: Projective<M>| -> Projective<M> { p * s });
binary!([M: Model] Mul mul, |s: Scalar<M::Curve>, p: Affine<M>| -> Projective<M> { p * s });

assign!([M: Model] AddAssign add_assign, Projective<M>, +, Projective<M>);
assign!([M: Model] AddAssign add_assign, Projective<M>, +, Affine<M>);
assign!([M: Model] SubAssign sub_assign, Projective<M>, -, Projective<M>);
assign!([M: Model] SubAssign sub_assign, Projective<M>, -, Affine<M>);
assign!([M: Model] MulAssign mul_assign, Projective<M>, *, Scalar<M::Curve>);

impl<M: Model, T: Borrow<Self>> core::iter::Sum<T> for Projective<M> {
    fn sum<I: Iterator<Item = T>>(points: I) -> Self {
        points.fold(Self::identity(), |sum, point| sum + point.borrow())
    }
}
