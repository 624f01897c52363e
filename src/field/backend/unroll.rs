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

/// `[f(0), f(1), …]` in straight-line code. Even `[x; N]` is a loop, which keeps whatever its entries
/// refer to out of registers.
#[inline(always)]
pub fn unrolled_array<T, const N: usize>(f: impl Fn(usize) -> T) -> [T; N] {
    let mut out = core::mem::MaybeUninit::<[T; N]>::uninit();
    // SAFETY: each entry lies inside the array, and is written.
    unsafe {
        unrolled!(k < N, up to 4 => out.as_mut_ptr().cast::<T>().add(k).write(f(k)));
        out.assume_init()
    }
}
