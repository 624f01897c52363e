//! What keeps vector code in registers whatever the optimiser thinks.

/// A closure that is always inlined, and so is compiled for its caller's instruction set.
///
/// Not for an `FnOnce` argument, which would reach it through a shim that is not inlined. Put the
/// attribute on such a closure directly.
macro_rules! inlined {
    ($($closure:tt)*) => { core::convert::identity(#[inline(always)] $($closure)*) };
}
pub(crate) use inlined;

/// Runs `$body` for each `$k` below the constant `$n`, in straight-line code.
macro_rules! unrolled {
    ($k:ident < $n:expr, up to 4 => $body:expr) => {
        $crate::field::backend::unrolled!(@ $k, $n, $body, 4: 0 1 2 3)
    };
    ($k:ident < $n:expr, up to 8 => $body:expr) => {
        $crate::field::backend::unrolled!(@ $k, $n, $body, 8: 0 1 2 3 4 5 6 7)
    };
    ($k:ident < $n:expr, up to 12 => $body:expr) => {
        $crate::field::backend::unrolled!(@ $k, $n, $body, 12: 0 1 2 3 4 5 6 7 8 9 10 11)
    };
    ($k:ident < $n:expr, up to 16 => $body:expr) => {
        $crate::field::backend::unrolled!(@ $k, $n, $body, 16: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    (@ $k:ident, $n:expr, $body:expr, $most:literal: $($index:literal)+) => {{
        const { assert!($n <= $most) };
        $(if const { $index < $n } {
            let $k: usize = const { if $index < $n { $index } else { 0 } };
            $body;
        })+
    }};
}
pub(crate) use unrolled;
