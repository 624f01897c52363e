//! Ways to build a large result where its caller wants it, so that nothing is copied.
//!
//! The compiler builds a result directly in the caller's memory only if a single call, which is not inlined,
//! writes all of it. These helpers give it that call.

use core::mem::MaybeUninit;

use super::Linear;

/// Returns the `T` that `fill` writes into an uninitialised slot.
///
/// # Safety
///
/// `fill` must initialise its argument.
#[inline(always)]
pub unsafe fn filled<T>(fill: impl FnOnce(&mut MaybeUninit<T>)) -> T {
    #[inline(never)]
    fn run<T>(out: &mut MaybeUninit<T>, fill: impl FnOnce(&mut MaybeUninit<T>)) {
        fill(out);
    }
    let mut out = MaybeUninit::uninit();
    run(&mut out, fill);
    // SAFETY: `run` has passed `out` to `fill`, which our caller guarantees to initialise it.
    unsafe { out.assume_init() }
}

/// Builds a `T` that is laid out as an array of `B`, one element at a time.
///
/// # Safety
///
/// `T` must have that layout, and `fill` must initialise the slot that it is given.
#[inline(always)]
pub unsafe fn build<T, B>(mut fill: impl FnMut(usize, &mut MaybeUninit<B>)) -> T {
    // SAFETY: our caller guarantees that `T` is an array of `B`, so every index of the loop is in bounds. It
    // also guarantees that `fill` initialises each element, so the loop initialises all of `out`, as `filled`
    // requires.
    unsafe {
        filled(
            #[inline(always)]
            move |out: &mut MaybeUninit<T>| {
                let mut i = 0;
                while i < size_of::<T>() / size_of::<B>() {
                    fill(i, &mut *out.as_mut_ptr().cast::<MaybeUninit<B>>().add(i));
                    i += 1;
                }
            },
        )
    }
}

/// Calls `f` out of line.
#[inline(never)]
pub fn out_of_line<T>(f: impl FnOnce() -> T) -> T {
    f()
}

/// Calls `f`, which builds an array of results of type `L`. Results in memory are built out of line, so that
/// they are not copied. Results in vector registers are built inline, so that they stay there.
#[inline(always)]
pub fn gather<L: Linear, T>(f: impl FnOnce() -> T) -> T {
    if const { L::IN_REGISTERS } {
        f()
    } else {
        out_of_line(f)
    }
}

/// `in_place!(R, [a, b])` evaluates the array `[a, b]` through `gather`, so that its entries are not copied.
/// They are results of operations in the ring `R`.
macro_rules! in_place {
    ($ring:ty, $array:expr) => {
        $crate::field::backend::gather::<$ring, _>(
            #[inline(always)]
            || $array,
        )
    };
}
pub(crate) use in_place;

/// Computes `array.map(f)`, but takes a tenth of the time to compile.
#[inline(always)]
pub fn map_array<T: Copy, U, const K: usize>(array: [T; K], mut f: impl FnMut(T) -> U) -> [U; K] {
    // SAFETY: the result is an array of `U`, and the closure writes the slot that it is given.
    unsafe { build(|i, out| _ = out.write(f(array[i]))) }
}

/// Returns an array of `None`. Copying a constant would write every byte; this writes only the tags.
#[inline(always)]
pub fn empty_slots<T, const N: usize>() -> [Option<T>; N] {
    map_array([(); N], |()| None)
}
