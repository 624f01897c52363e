//! The scalar carrier: one element in 64-bit words, on whichever kernels the processor allows.

use core::mem::MaybeUninit;

use super::portable::{self, Wide};
use super::{
    Carrier, ComplexProduct, ComplexSquare, CyclotomicReduction, Linear, Mask, Portable, Ring,
    Vector, mask, single_limb,
};
use crate::field::modulus::Montgomery;
use crate::field::{Field, Fp, Modulus, PrimeField, inversion, words};

/// The value that a kernel writes.
macro_rules! written {
    (|$out:ident| $call:expr) => {{
        let mut slot = MaybeUninit::<_>::uninit();
        let $out = slot.as_mut_ptr();
        // SAFETY: the slot is new, and a kernel writes all of it.
        #[allow(unused_unsafe)]
        unsafe {
            $call;
            slot.assume_init()
        }
    }};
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
        unsafe fn $name<$($m: Modulus<N>,)? const N: usize>(out: *mut $out $(, $arg: $type)*) {
            #[inline(never)]
            unsafe fn twin<const N: usize>(out: *mut $out $(, $arg: $type)* $(, $constants: &Montgomery<N>)?) {
                // SAFETY: the caller's promises.
                unsafe { out.write($portable) }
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
        portable::mul_wide(Portable, a, b)
    }
    fn square_wide<>(out: Wide<N>, a: &[u64; N]) {
        portable::square_wide(a)
    }
    fn reduce<M as constants>(out: [u64; N], wide: &Wide<N>) {
        portable::reduce(Portable, wide, constants)
    }
    fn reduce_cyclotomic<M as constants>(out: [u64; N], wide: &mut Wide<N>, addend: &[u64; N], minus: bool) {
        portable::reduce(Portable, &portable::cyclotomic_sum(wide, addend, minus), constants)
    }
    fn reduce_product<M as constants>(out: [u64; N], wide: &Wide<N>) {
        portable::reduce_product(Portable, wide, constants)
    }
    fn product<M as constants>(out: [u64; N], a: &[u64; N], b: &[u64; N]) {
        portable::reduce_product(Portable, &written!(|out| mul_wide(out, a, b)), constants)
    }
}

/// a + b, which must fit. With a spare bit it does, and a wide product takes any words.
#[inline(always)]
fn plain_sum<const N: usize>(mut a: [u64; N], b: &[u64; N]) -> [u64; N] {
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
fn complex_product<const N: usize>(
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
fn complex_square<const N: usize>(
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

single_limb!([M: Modulus<N>, const N: usize] Fp<M, N>);
single_limb!([const N: usize] Wide<N>);

/// The lane moves of a carrier that has lane 0 alone.
macro_rules! one_lane {
    () => {
        #[inline(always)]
        fn permute<const ORDER: i32>(self) -> Self {
            self
        }

        #[inline(always)]
        fn blend<const MASK: i32>(self, other: Self) -> Self {
            if MASK & 1 == 1 { other } else { self }
        }
    };
}

/// `*out = *base + factor·term` by doubling and adding, where a null base stands for zero.
///
/// # Safety
///
/// As for the methods of [`Linear`].
#[inline(never)]
unsafe fn add_multiple_mod<M: Modulus<N>, const N: usize>(
    out: *mut [u64; N],
    base: *const [u64; N],
    term: &[u64; N],
    factor: i32,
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

// SAFETY: every arm writes `*out`.
unsafe impl<M: Modulus<N>, const N: usize> Linear for Fp<M, N> {
    #[inline(always)]
    unsafe fn sum<const MINUS: bool>(out: *mut Self, base: *const Self, term: &Self) {
        // SAFETY: `Fp` is a transparent wrapper of its words, and the caller's promises carry over.
        unsafe {
            if MINUS {
                sub_mod::<M, N>(out.cast(), base.cast(), &term.0)
            } else {
                add_mod::<M, N>(out.cast(), base.cast(), &term.0)
            }
        }
    }

    #[cfg_attr(optimised, inline(always))]
    unsafe fn scaled<const ADD: bool>(out: *mut Self, base: *const Self, term: &Self, factor: i32) {
        // SAFETY: `Fp` is a transparent wrapper of its words, and the caller's promises carry over.
        unsafe {
            match factor {
                -1 => Self::sum::<true>(out, if ADD { base } else { &Self::ZERO }, term),
                1 if ADD => Self::sum::<false>(out, base, term),
                1 => *out = *term,
                2 if ADD => {
                    Self::sum::<false>(out, base, term);
                    Self::sum::<false>(out, out, term);
                }
                2 => Self::sum::<false>(out, term, term),
                _ => add_multiple_mod::<M, N>(
                    out.cast(),
                    if ADD { base.cast() } else { core::ptr::null() },
                    &term.0,
                    factor,
                ),
            }
        }
    }

    one_lane!();
}

// SAFETY: every arm writes `*out`.
unsafe impl<const N: usize> Linear for Wide<N> {
    #[inline(always)]
    unsafe fn sum<const MINUS: bool>(out: *mut Self, base: *const Self, term: &Self) {
        // SAFETY: the caller's promises carry over.
        unsafe {
            if MINUS {
                sub_wide(out, base, term)
            } else {
                add_wide(out, base, term)
            }
        }
    }

    #[cfg_attr(optimised, inline(always))]
    unsafe fn scaled<const ADD: bool>(out: *mut Self, base: *const Self, term: &Self, factor: i32) {
        let base = if ADD { base } else { &Self::ZERO };
        // SAFETY: the caller's promises carry over.
        unsafe {
            match factor {
                -1 => sub_wide(out, base, term),
                // An addition, unlike a copy by vectors, can read words that were only just stored.
                1 => add_wide(out, base, term),
                2 if !ADD => add_wide(out, term, term),
                _ => add_multiple_wide(out, base, term, factor),
            }
        }
    }

    one_lane!();
}

// SAFETY: a vector of one.
unsafe impl<M: Modulus<N>, const N: usize> Vector for Fp<M, N> {
    type Base = Self;
    type Wide = Wide<N>;
    const DEGREE: usize = 1;
}

impl<M: Modulus<N>, const N: usize> Ring for Fp<M, N> {
    const COMPLEX_PRODUCT: Option<ComplexProduct<Self>> = if Self::CONSTANTS.has_spare_bit() {
        Some(|[a0, a1], [b0, b1]| {
            written!(|out| complex_product(
                &mut *<*mut [Wide<N>; 2]>::cast(out),
                [&a0.0, &a1.0],
                [&b0.0, &b1.0]
            ))
        })
    } else {
        None
    };
    const COMPLEX_SQUARE: Option<ComplexSquare<Self>> = if Self::CONSTANTS.has_spare_bit() {
        Some(|[a0, a1]| {
            written!(|out| complex_square(
                &mut *<*mut [Wide<N>; 2]>::cast(out),
                [&a0.0, &a1.0],
                core::hint::black_box(&Self::CONSTANTS.p)
            ))
        })
    } else {
        None
    };

    #[inline(always)]
    fn mul_wide(&self, other: &Self) -> Wide<N> {
        written!(|out| mul_wide(out, &self.0, &other.0))
    }

    #[inline(always)]
    fn square_wide(&self) -> Wide<N> {
        written!(|out| square_wide(out, &self.0))
    }

    #[inline(always)]
    fn mul_sums([a0, a1]: [&Self; 2], [b0, b1]: [&Self; 2]) -> Wide<N> {
        if const { !Self::CONSTANTS.has_spare_bit() } {
            return (*a0 + *a1).mul_wide(&(*b0 + *b1));
        }
        let (a, b) = (plain_sum(a0.0, &a1.0), plain_sum(b0.0, &b1.0));
        written!(|out| mul_wide(out, &a, &b))
    }

    #[inline(always)]
    fn product(&self, other: &Self) -> Self {
        written!(|out| product::<M, N>(<*mut Self>::cast(out), &self.0, &other.0))
    }

    #[inline(always)]
    fn squared(&self) -> Self {
        let wide = self.square_wide();
        written!(|out| reduce_product::<M, N>(<*mut Self>::cast(out), &wide))
    }

    fn inverse(&self) -> Self {
        Self::from_raw(inversion::invert(&self.0, Self::CONSTANTS))
    }

    fn frobenius(&self, _: usize, _: &[u64]) -> Self {
        *self
    }
}

// SAFETY: the kernels and `write` initialise `out`.
unsafe impl<M: Modulus<N>, const N: usize> Carrier for Fp<M, N> {
    const LANES: usize = 1;
    const LAZY: bool = false;
    // SAFETY: `out` is an unshared slot for N words.
    const CYCLOTOMIC_REDUCTION: Option<CyclotomicReduction<Self>> =
        Some(|out, wide, addend, minus| unsafe {
            reduce_cyclotomic::<M, N>(out.as_mut_ptr().cast(), wide, &addend.0, minus)
        });

    fn small(_: Portable, one: bool) -> Self {
        if one { Self::ONE } else { Self::ZERO }
    }

    #[inline]
    fn load(_: Portable, lanes: [&[u64]; 4]) -> Self {
        let mut words = [0; N];
        words.copy_from_slice(lanes[0]);
        Self::from_raw(words)
    }

    #[inline]
    fn load_scaled(cpu: Portable, out: &mut MaybeUninit<Self>, lanes: [&[u64]; 4]) {
        out.write(Self::load(cpu, lanes));
    }

    fn store<F: PrimeField>(&self) -> [F; 4] {
        [F::load(Portable, [&self.0; 4]); 4]
    }

    #[inline(always)]
    fn product_into(out: &mut MaybeUninit<Self>, a: &Self, b: &Self) {
        // SAFETY: `out` is an unshared slot for N words.
        unsafe { product::<M, N>(out.as_mut_ptr().cast(), &a.0, &b.0) }
    }

    #[inline(always)]
    fn reduce_into(out: &mut MaybeUninit<Self>, wide: &mut Wide<N>) {
        // SAFETY: `out` is an unshared slot for N words.
        unsafe { reduce::<M, N>(out.as_mut_ptr().cast(), wide) }
    }

    #[inline(always)]
    fn settle_into(out: &mut MaybeUninit<Self>, value: &Self) {
        out.write(*value);
    }

    #[inline(always)]
    fn select_into(out: &mut MaybeUninit<Self>, a: &Self, b: &Self, lanes: Mask) {
        let mask = mask(lanes.0 & 1 == 1);
        out.write(Self::from_raw(core::array::from_fn(|i| {
            a.0[i] ^ (mask & (a.0[i] ^ b.0[i]))
        })));
    }

    fn zero_lanes(&self) -> Mask {
        self.is_zero().into()
    }
}
