//! Each kernel on words, in assembly where the processor allows and otherwise in plain Rust.

use core::mem::MaybeUninit;

use super::AnyCpu;
use super::portable::{self, Wide};
use crate::field::modulus::Montgomery;
use crate::field::{Fp, Modulus, words};

/// The value that a kernel writes.
macro_rules! written {
    (|$out:ident| $call:expr) => {{
        let mut slot = core::mem::MaybeUninit::<_>::uninit();
        let $out = slot.as_mut_ptr();
        // SAFETY: the slot is new, and a kernel writes all of it.
        #[allow(unused_unsafe)]
        unsafe {
            $call;
            slot.assume_init()
        }
    }};
}
pub(super) use written;

/// Stores a value word by word. The optimiser would otherwise spend longer on trying to vectorise the
/// carry chains behind it than on all the rest of a kernel.
///
/// # Safety
///
/// `T` must consist of words, and `out` be writable.
#[inline(always)]
unsafe fn store_words<T>(out: *mut T, value: &T) {
    let (out, value) = (out.cast::<u64>(), core::ptr::from_ref(value).cast::<u64>());
    for i in 0..size_of::<T>() / 8 {
        // SAFETY: word `i` lies inside both.
        unsafe { out.add(i).write_volatile(*value.add(i)) }
    }
}

/// Defines a kernel that runs its namesake in `adx`, or else stores the portable expression.
///
/// Each is one call that is never inlined, which keeps the tower's code within the cache. The
/// portable twin takes the constants by pointer: it is compiled once for each size, and the
/// optimiser breaks carry chains that have constant operands.
macro_rules! kernels {
    ($(
        fn $name:ident<$($m:ident as $constants:ident)?>(out: $out:ty $(, $arg:ident: $type:ty)*) $portable:block
    )*) => {$(
        /// # Safety
        ///
        /// `out` must be writable, and a pointer argument readable. `out` may be that argument,
        /// and no other.
        #[inline(never)]
        pub unsafe fn $name<$($m: Modulus<N>,)? const N: usize>(out: *mut $out $(, $arg: $type)*) {
            #[inline(never)]
            unsafe fn twin<const N: usize>(out: *mut $out $(, $arg: $type)* $(, $constants: &Montgomery<N>)?) {
                // SAFETY: the caller's promises.
                unsafe { store_words(out, &$portable) }
            }
            // SAFETY: the caller's promises carry over.
            unsafe {
                #[cfg(all(feature = "asm", target_arch = "x86_64"))]
                if let Some(adx) = super::adx::Adx::detect() {
                    return adx.$name::<$($m,)? N>(out $(, $arg)*);
                }
                twin(out $(, $arg)* $(, core::hint::black_box(Fp::<$m, N>::CONSTANTS))?)
            }
        }
    )*};
}

kernels! {
    fn add_mod<M as constants>(out: [u64; N], a: *const [u64; N], b: &[u64; N]) {
        portable::add_mod(*a, b, &constants.p)
    }
    fn sub_mod<M as constants>(out: [u64; N], a: *const [u64; N], b: &[u64; N]) {
        portable::sub_mod(*a, b, &constants.p)
    }
    fn add_wide<>(out: Wide<N>, a: *const Wide<N>, b: &Wide<N>) {
        portable::add_wide(*a, b)
    }
    fn sub_wide<>(out: Wide<N>, a: *const Wide<N>, b: &Wide<N>) {
        portable::sub_wide(*a, b)
    }
    fn add_multiple_wide<>(out: Wide<N>, a: *const Wide<N>, b: &Wide<N>, factor: i32) {
        portable::add_multiple_wide(*a, b, factor)
    }
    fn mul_wide<>(out: Wide<N>, a: &[u64; N], b: &[u64; N]) {
        portable::mul_wide(AnyCpu, a, b)
    }
    fn square_wide<>(out: Wide<N>, a: &[u64; N]) {
        portable::square_wide(a)
    }
    fn reduce<M as constants>(out: [u64; N], wide: &Wide<N>) {
        portable::reduce(AnyCpu, wide, constants)
    }
    fn reduce_cyclotomic<M as constants>(out: [u64; N], wide: &mut Wide<N>, addend: &[u64; N], minus: bool) {
        portable::reduce(AnyCpu, &portable::cyclotomic_sum(wide, addend, minus), constants)
    }
    fn reduce_product<M as constants>(out: [u64; N], wide: &Wide<N>) {
        portable::reduce_product(AnyCpu, wide, constants)
    }
    fn mul<M as constants>(out: [u64; N], a: &[u64; N], b: &[u64; N]) {
        portable::reduce_product(AnyCpu, &written!(|out| mul_wide(out, a, b)), constants)
    }
}

/// a + b, which must fit. With a spare bit it does, and a wide product takes any words.
#[inline(always)]
pub fn plain_sum<const N: usize>(mut a: [u64; N], b: &[u64; N]) -> [u64; N] {
    words::add(&mut a, b, false);
    a
}

/// Runs `$steps` with `$mul` and `$sub` for the wide product and difference. It asks for ADX once,
/// and inlines the kernels that are too short to be worth a call.
macro_rules! with_wide_kernels {
    (|$mul:ident, $sub:ident| $steps:block) => {{
        #[cfg(all(feature = "asm", target_arch = "x86_64"))]
        if let Some(adx) = super::adx::Adx::detect() {
            use core::convert::identity;
            let $mul = identity(
                #[inline(always)]
                |out, a, b| {
                    if N <= 5 {
                        adx.mul_wide::<N>(out, a, b)
                    } else {
                        mul_wide(out, a, b)
                    }
                },
            );
            let $sub = identity(
                #[inline(always)]
                |out, a, b| adx.sub_wide::<N>(out, a, b),
            );
            return $steps;
        }
        let ($mul, $sub) = (mul_wide::<N>, sub_wide::<N>);
        $steps
    }};
}

/// Karatsuba for i² = −1, over a modulus with a spare bit.
#[inline(never)]
pub fn complex_product<const N: usize>(
    out: &mut MaybeUninit<[Wide<N>; 2]>,
    [a0, a1]: [&[u64; N]; 2],
    [b0, b1]: [&[u64; N]; 2],
) {
    let (a, b, mut scratch) = (
        &plain_sum(*a0, a1),
        &plain_sum(*b0, b1),
        MaybeUninit::<Wide<N>>::uninit(),
    );
    let (real, v1) = (out.as_mut_ptr().cast::<Wide<N>>(), scratch.as_mut_ptr());
    // SAFETY: `out` has two parts, and each slot is written before it is read.
    unsafe {
        let imaginary = real.add(1);
        with_wide_kernels!(|mul, sub| {
            mul(v1, a1, b1);
            mul(real, a0, b0);
            mul(imaginary, a, b);
            sub(imaginary, imaginary, &*real);
            sub(real, real, &*v1);
            sub(imaginary, imaginary, &*v1);
        });
    }
}

/// (a0 + a1)(a0 + p − a1) and 2·a0·a1, over a modulus with a spare bit.
#[inline(never)]
pub fn complex_square<const N: usize>(
    out: &mut MaybeUninit<[Wide<N>; 2]>,
    [a0, a1]: [&[u64; N]; 2],
    p: &[u64; N],
) {
    let difference = &mut plain_sum(*a0, p);
    words::subtract(difference, a1, false);
    let (sum, double, real) = (
        &plain_sum(*a0, a1),
        &plain_sum(*a0, a0),
        out.as_mut_ptr().cast::<Wide<N>>(),
    );
    // SAFETY: `out` has two parts.
    unsafe {
        with_wide_kernels!(|mul, _sub| {
            mul(real, sum, &*difference);
            mul(real.add(1), double, a1);
        });
    }
}

/// `*out = *base + factor·term` by doubling and adding, where a null base stands for zero.
///
/// # Safety
///
/// As for the methods of [`Linear`](crate::field::backend::Linear).
#[inline(never)]
pub unsafe fn add_multiple_mod<M: Modulus<N>, const N: usize>(
    out: *mut [u64; N],
    base: *const [u64; N],
    term: &[u64; N],
    factor: i64,
) {
    let (size, zero) = (factor.unsigned_abs(), &const { [0; N] });
    let mut slots = MaybeUninit::<[[u64; N]; 2]>::uninit();
    let mut next = slots.as_mut_ptr().cast::<[u64; N]>();
    let (mut spare, mut sum) = (
        next.wrapping_add(1),
        core::ptr::from_ref(if size == 0 { zero } else { term }),
    );
    let direct = base.is_null() && factor > 1;
    // SAFETY: the caller's promises; `sum` is always initialised, and is never `next`.
    unsafe {
        let mut bit = (size | 1).ilog2();
        while bit > 0 {
            bit -= 1;
            if bit == 0 && direct {
                next = out;
            }
            add_mod::<M, N>(next, sum, &*sum);
            if size >> bit & 1 == 1 {
                add_mod::<M, N>(next, next, term);
            }
            (sum, next, spare) = (next, spare, next);
        }
        let base = if base.is_null() { zero } else { base };
        if factor < 0 {
            sub_mod::<M, N>(out, base, &*sum);
        } else if !direct {
            add_mod::<M, N>(out, base, &*sum);
        }
    }
}
