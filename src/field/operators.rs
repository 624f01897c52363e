//! Operators by value and by reference, from one definition each.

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
        $crate::field::operators::binary!(@forward [$($g)*] $op $method, $left, $right, $out: $left, $right);
        $crate::field::operators::binary!(@forward [$($g)*] $op $method, $left, $right, $out: &$left, $right);
        $crate::field::operators::binary!(@forward [$($g)*] $op $method, $left, $right, $out: $left, &$right);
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
            #[inline]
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

/// Implements an assigning operator for values and references, from statements in two references.
macro_rules! in_place {
    ([$($g:tt)*] $op:ident $method:ident, |$a:ident: $type:ty, $b:ident| $body:block) => {
        impl<$($g)*> core::ops::$op<&$type> for $type {
            #[inline]
            fn $method(&mut self, $b: &$type) {
                let $a = self;
                $body
            }
        }
        impl<$($g)*> core::ops::$op for $type {
            #[inline]
            fn $method(&mut self, other: $type) {
                core::ops::$op::$method(self, &other);
            }
        }
    };
}
pub(crate) use {assign, binary, in_place, negation};
