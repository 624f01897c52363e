//! The lane carrier: four elements side by side, one limb of each per 256-bit register.
//!
//! Additions carry nothing and reduce nothing. An *atom* is what `load`, a reduction and `settle`
//! return; the audit carrier proves that sums of atoms stay within what the kernels accept.
//!
//! There are two sets of kernels, each with its own limbs: [`avx2`], and [`ifma`], whose fewer limbs
//! fill only the front of a value. A process keeps to one set, so the passes are compiled once.

use core::arch::x86_64::*;
use core::marker::PhantomData;
use core::mem::{MaybeUninit, transmute};

use subtle::ConditionallySelectable;

use super::{Carrier, Limbs, Mask, Ring, Vector, mask};
use crate::field::{Field, Fp, Modulus, PrimeField, words};

mod avx2;
mod ifma;
mod limb;

use limb::{Avx2, Columns, Limb, uses_ifma};

#[inline(always)]
const fn splat(value: i64) -> __m256i {
    // SAFETY: both types are 32 bytes with no invalid values.
    unsafe { transmute([value; 4]) }
}

/// `settle` estimates a value in units of 2^(bits − ESTIMATE_BITS).
const ESTIMATE_BITS: i32 = 16;

/// 2^32 over p in those units.
const fn reciprocal(p: &[u64], bits: u32) -> __m256i {
    splat((1 << (64 - ESTIMATE_BITS)) / words::window(p, bits as i32 - 32) as i64)
}

/// The product of the low 32 bits, signed. The compiler may widen the intrinsic to three products.
#[target_feature(enable = "avx2")]
#[inline]
fn multiply(a: __m256i, b: __m256i) -> __m256i {
    let product;
    // SAFETY: one AVX2 instruction on registers.
    unsafe {
        core::arch::asm!("vpmuldq {}, {}, {}", lateout(ymm_reg) product, in(ymm_reg) a, in(ymm_reg) b, options(pure, nomem, nostack, preserves_flags));
    }
    product
}

/// The nearest quotient by p of an estimated value. Both are signed numbers in the low 32 bits.
#[target_feature(enable = "avx2")]
#[inline]
fn quotient(estimate: __m256i, reciprocal: __m256i) -> __m256i {
    _mm256_srli_epi64::<32>(_mm256_add_epi64(
        multiply(estimate, reciprocal),
        splat(1 << 31),
    ))
}

/// Four elements of `F` in Montgomery form.
///
/// On AVX2 they have `L` limbs of `W` bits, and `KARATSUBA` splits each product of limbs once. On
/// IFMA they have `I` limbs of 52 bits; `I` is 0 where those kernels do not apply.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Lanes<F, const L: usize, const W: u32, const KARATSUBA: bool, const I: usize>(
    Columns<L, I, 1>,
    PhantomData<F>,
);

/// The value that a kernel writes.
macro_rules! written {
    (|$out:ident| $call:expr) => {{
        let mut slot = MaybeUninit::<_>::uninit();
        let $out = &mut slot;
        $call;
        // SAFETY: a kernel writes all the limbs in use.
        unsafe { slot.assume_init() }
    }};
}

/// The first limb of a value.
#[inline(always)]
fn start<T>(value: &T) -> *const __m256i {
    core::ptr::from_ref(value).cast()
}

/// Indices into the constants of either table.
const ONE: usize = 0;
const FROM_SCALAR: usize = 1;
const TO_SCALAR: usize = 2;

impl<M: Modulus<N>, const N: usize, const L: usize, const W: u32, const K: bool, const I: usize>
    Lanes<Fp<M, N>, L, W, K, I>
{
    const BITS: u32 = Fp::<M, N>::BITS;
    const AVX2: &'static avx2::Table<L> = &avx2::Table::new(&M::P, Self::BITS, W);
    const IFMA: &'static ifma::Table<I> = &ifma::Table::new(&M::P, Self::BITS);

    /// One of the tables' constants, or else zero.
    #[inline(never)]
    fn table_constant(_: Avx2, index: Option<usize>) -> Self {
        let mut limbs = [MaybeUninit::new(splat(0)); L];
        if let Some(index) = index {
            let constant = if uses_ifma::<I>() {
                &Self::IFMA.constants[index][..]
            } else {
                &Self::AVX2.constants[index]
            };
            limbs
                .iter_mut()
                .zip(constant)
                .for_each(|(slot, limb)| _ = slot.write(*limb));
        }
        Self(Columns([limbs]), PhantomData)
    }

    #[inline(never)]
    fn mul_wide_into(out: &mut MaybeUninit<Columns<L, I, 2>>, a: &Self, b: &Self) {
        let out = out.as_mut_ptr().cast();
        // SAFETY: a value proves that its kernels can run, and the sizes are theirs.
        unsafe {
            if uses_ifma::<I>() {
                ifma::product(out, start(a), start(b), Self::IFMA);
            } else if K {
                avx2::karatsuba::<L>(out, start(a), start(b));
            } else {
                avx2::product::<L, false>(out, start(a), start(b));
            }
        }
    }
}

// SAFETY: a transparent wrapper.
unsafe impl<F: Copy, const L: usize, const W: u32, const K: bool, const I: usize> Limbs
    for Lanes<F, L, W, K, I>
{
    type Cpu = Avx2;
    type Limb = Limb;
    const WHOLE: bool = false;

    #[inline(always)]
    fn count() -> usize {
        Columns::<L, I, 1>::count()
    }

    #[inline(always)]
    fn cpu(&self) -> Avx2 {
        self.0.cpu()
    }

    #[inline(always)]
    unsafe fn limb(&self, index: usize) -> Limb {
        // SAFETY: the caller's promise carries over.
        unsafe { self.0.limb(index) }
    }

    #[inline(always)]
    unsafe fn write(this: *mut Self, index: usize, limb: Limb) {
        // SAFETY: the caller's promises carry over.
        unsafe { Columns::<L, I, 1>::write(this.cast(), index, limb) }
    }
}

// SAFETY: a vector of one.
unsafe impl<
    M: Modulus<N>,
    const N: usize,
    const L: usize,
    const W: u32,
    const K: bool,
    const I: usize,
> Vector for Lanes<Fp<M, N>, L, W, K, I>
{
    type Base = Self;
    type Wide = Columns<L, I, 2>;
    const DEGREE: usize = 1;
}

impl<M: Modulus<N>, const N: usize, const L: usize, const W: u32, const K: bool, const I: usize>
    Ring for Lanes<Fp<M, N>, L, W, K, I>
{
    #[inline(always)]
    fn mul_wide(&self, other: &Self) -> Self::Wide {
        written!(|out| Self::mul_wide_into(out, self, other))
    }

    #[inline(always)]
    fn square_wide(&self) -> Self::Wide {
        self.mul_wide(self)
    }

    /// One scalar inversion serves the four lanes, by Montgomery's trick.
    fn inverse(&self) -> Self {
        let values: [Fp<M, N>; 4] = self.store();
        let [a, b, c, d] = values.map(|x| Fp::conditional_select(&x, &Fp::ONE, x.is_zero()));
        let (ab, cd) = (a * b, c * d);
        let all = (ab * cd).inverse();
        let (ab, cd) = (all * cd, all * ab);
        let mut inverses = [ab * b, ab * a, cd * d, cd * c];
        for (inverse, value) in inverses.iter_mut().zip(&values) {
            inverse.conditional_assign(value, value.is_zero());
        }
        Self::load(self.cpu(), inverses.each_ref().map(super::words))
    }

    fn frobenius(&self, _: usize, _: &[u64]) -> Self {
        *self
    }
}

/// One lane of a value below p in size, in [0, p).
fn join<const N: usize>(limbs: &[[i64; 4]], lane: usize, width: usize, p: &[u64; N]) -> [u64; N] {
    let (mut out, mut pending, mut next) = ([0; N], 0i128, 0);
    for i in 0..=N {
        while next < limbs.len() && next * width < 64 * (i + 1) {
            pending =
                pending.wrapping_add(i128::from(limbs[next][lane]) << (next * width - 64 * i));
            next += 1;
        }
        if let Some(word) = out.get_mut(i) {
            (*word, pending) = (pending as u64, pending >> 64);
        }
    }
    // The rest of the value is 0 or −1, and its low bit tells which.
    words::add_masked(&mut out, p, mask(pending & 1 == 1), false);
    out
}

/// Cuts four integers into `count` unsigned limbs of `W` bits.
///
/// # Safety
///
/// `out` must have room for them.
#[target_feature(enable = "avx2")]
#[inline(never)]
unsafe fn split<const N: usize, const W: u32, const COUNT: usize>(
    out: *mut __m256i,
    [a, b, c, d]: [&[u64]; 4],
) {
    let ([a, b, c, d], mut words) = ([&a[..N], &b[..N], &c[..N], &d[..N]], [splat(0); N]);
    for i in 0..N {
        words[i] = _mm256_set_epi64x(d[i] as i64, c[i] as i64, b[i] as i64, a[i] as i64);
    }
    let word = |i: usize| if i < N { words[i] } else { splat(0) };
    for i in 0..COUNT {
        let (index, offset) = (i * W as usize / 64, (i * W as usize % 64) as i64);
        let (low, high) = (
            _mm256_srlv_epi64(word(index), splat(offset)),
            _mm256_sllv_epi64(word(index + 1), splat(64 - offset)),
        );
        // SAFETY: the caller's promise.
        unsafe {
            out.add(i).write(_mm256_and_si256(
                _mm256_or_si256(low, high),
                splat((1 << W) - 1),
            ))
        };
    }
}

// SAFETY: the kernels write all the limbs in use.
unsafe impl<
    M: Modulus<N>,
    const N: usize,
    const L: usize,
    const W: u32,
    const K: bool,
    const I: usize,
> Carrier for Lanes<Fp<M, N>, L, W, K, I>
{
    const LANES: usize = 4;
    const LAZY: bool = true;

    fn small(cpu: Avx2, one: bool) -> Self {
        Self::table_constant(cpu, one.then_some(ONE))
    }

    #[inline(never)]
    fn load(cpu: Avx2, lanes: [&[u64]; 4]) -> Self {
        Self::pack_scaled(cpu, lanes).product(&Self::table_constant(cpu, Some(FROM_SCALAR)))
    }

    #[inline(always)]
    fn load_scaled(_: Avx2, out: &mut MaybeUninit<Self>, lanes: [&[u64]; 4]) {
        let out = out.as_mut_ptr().cast();
        // SAFETY: the first argument proves AVX2, and `out` has room for either set of limbs.
        unsafe {
            if uses_ifma::<I>() {
                split::<N, { ifma::WIDTH }, I>(out, lanes);
            } else {
                split::<N, W, L>(out, lanes);
                avx2::balance::<L, W>(out, Self::AVX2);
            }
        }
    }

    #[inline(never)]
    fn store<F: PrimeField>(&self) -> [F; 4] {
        let value = self
            .product(&Self::table_constant(self.cpu(), Some(TO_SCALAR)))
            .settle();
        // SAFETY: these limbs are in use, and both types are 32 bytes with no invalid values.
        let limbs = unsafe { core::slice::from_raw_parts(start(&value).cast(), Self::count()) };
        let width = if uses_ifma::<I>() { ifma::WIDTH } else { W };
        core::array::from_fn(|lane| {
            F::load(
                super::Portable,
                [&join(limbs, lane, width as usize, &M::P); 4],
            )
        })
    }

    #[inline(always)]
    fn product_into(out: &mut MaybeUninit<Self>, a: &Self, b: &Self) {
        Self::reduce_into(out, &mut a.mul_wide(b));
    }

    #[inline(always)]
    fn reduce_into(out: &mut MaybeUninit<Self>, wide: &mut Self::Wide) {
        let (out, wide) = (out.as_mut_ptr().cast(), core::ptr::from_mut(wide).cast());
        // SAFETY: a value proves that its kernels can run, and the sizes are theirs.
        unsafe {
            if uses_ifma::<I>() {
                ifma::reduce(out, wide, Self::IFMA)
            } else {
                avx2::reduce::<L, W>(out, wide, Self::AVX2)
            }
        }
    }

    #[inline(always)]
    fn settle_into(out: &mut MaybeUninit<Self>, value: &Self) {
        let (out, value) = (out.as_mut_ptr().cast(), start(value));
        // SAFETY: a value proves that its kernels can run, and the sizes are theirs.
        unsafe {
            if uses_ifma::<I>() {
                ifma::settle(out, value, Self::IFMA, Self::BITS);
            } else {
                avx2::settle::<L, W>(out, value, Self::AVX2, Self::BITS);
            }
        }
    }

    #[inline(always)]
    fn select_into(out: &mut MaybeUninit<Self>, a: &Self, b: &Self, mask: Mask) {
        #[target_feature(enable = "avx2")]
        #[inline(never)]
        unsafe fn select(
            out: *mut __m256i,
            a: *const __m256i,
            b: *const __m256i,
            count: usize,
            lanes: u8,
        ) {
            let bits = _mm256_set_epi64x(8, 4, 2, 1);
            let mut mask = _mm256_cmpeq_epi64(
                _mm256_and_si256(_mm256_set1_epi64x(lanes.into()), bits),
                bits,
            );
            // SAFETY: the pointers hold `count` limbs. The empty block keeps the compiler from
            // using masked loads.
            unsafe {
                core::arch::asm!("/* {} */", inout(ymm_reg) mask, options(pure, nomem, nostack, preserves_flags));
                for i in 0..count {
                    out.add(i).write(_mm256_xor_si256(
                        *a.add(i),
                        _mm256_and_si256(mask, _mm256_xor_si256(*a.add(i), *b.add(i))),
                    ));
                }
            }
        }
        // SAFETY: `a` proves AVX2, and these limbs are in use.
        unsafe {
            select(
                out.as_mut_ptr().cast(),
                start(a),
                start(b),
                Self::count(),
                mask.0,
            )
        }
    }

    /// A settled value is below p in size and its limbs are unique, so zero has no other form.
    fn zero_lanes(&self) -> Mask {
        #[target_feature(enable = "avx2")]
        fn zero_lanes(limbs: &[__m256i]) -> u8 {
            let mut any = splat(0);
            for &limb in limbs {
                any = _mm256_or_si256(any, limb);
            }
            _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(any, splat(0)))) as u8
        }
        // SAFETY: `self` proves AVX2, and these limbs are in use.
        Mask(unsafe {
            zero_lanes(core::slice::from_raw_parts(
                start(&self.settle()),
                Self::count(),
            ))
        })
    }
}
