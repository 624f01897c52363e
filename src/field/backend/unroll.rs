//! Forced inlining and unrolling, which keep vector values in registers whatever the optimiser would choose.

/// A closure that is always inlined, and so is compiled for its caller's instruction set.
///
/// Do not use this for an `FnOnce` argument: the call would go through a shim that is not inlined. Put
/// `#[inline(always)]` directly on such a closure.
macro_rules! inlined {
    ($($closure:tt)*) => { core::convert::identity(#[inline(always)] $($closure)*) };
}
pub(crate) use inlined;

/// Runs `$body` for each `$k` below the constant `$n`, in straight-line code. `up to` gives the number of
/// copies that the macro writes out, and the build fails if `$n` exceeds it.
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

/// Builds `[f(0), f(1), …]`, of at most four entries, in straight-line code. Even `[x; N]` compiles to a loop,
/// which forces whatever its entries refer to into memory.
#[inline(always)]
pub fn unrolled_array<T, const N: usize>(f: impl Fn(usize) -> T) -> [T; N] {
    let mut out = core::mem::MaybeUninit::<[T; N]>::uninit();
    // SAFETY: `k` takes every value below `N` and no other, so each write is inside the array and all of it is
    // initialised.
    unsafe {
        unrolled!(k < N, up to 4 => out.as_mut_ptr().cast::<T>().add(k).write(f(k)));
        out.assume_init()
    }
}
