//! Ways to build a large result where its caller wants it, so that nothing is copied.
//!
//! The compiler makes a slot the caller's own only if one call that is not inlined fills it.

use core::mem::MaybeUninit;

use super::Linear;

/// The `T` that `fill` writes.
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
    // SAFETY: the caller's promise.
    unsafe { out.assume_init() }
}

/// Builds a `T` that is laid out as an array of `B`, one element at a time.
///
/// # Safety
///
/// `T` must have that layout, and `fill` must initialise the slot that it is given.
#[inline(always)]
pub unsafe fn build<T, B>(mut fill: impl FnMut(usize, &mut MaybeUninit<B>)) -> T {
    // SAFETY: each element lies inside the output, and the caller promises that it is written.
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

/// Calls `f`, which builds an array of results in `L`: out of line, unless those are registers.
#[inline(always)]
pub fn gather<L: Linear, T>(f: impl FnOnce() -> T) -> T {
    if const { L::IN_REGISTERS } {
        f()
    } else {
        out_of_line(f)
    }
}

/// `in_place!(R, [a, b])` is the array of these results of the ring `R`.
macro_rules! in_place {
    ($ring:ty, $array:expr) => {
        $crate::field::backend::gather::<$ring, _>(
            #[inline(always)]
            || $array,
        )
    };
}
pub(crate) use in_place;

/// `array.map(f)`, at a tenth of its compile time.
#[inline(always)]
pub fn map_array<T: Copy, U, const K: usize>(array: [T; K], mut f: impl FnMut(T) -> U) -> [U; K] {
    // SAFETY: the result is an array of `U`, and the closure writes the slot that it is given.
    unsafe { build(|i, out| _ = out.write(f(array[i]))) }
}

/// An array of `None`. Unlike a constant, it writes their tags alone.
#[inline(always)]
pub fn empty_slots<T, const N: usize>() -> [Option<T>; N] {
    map_array([(); N], |()| None)
}
