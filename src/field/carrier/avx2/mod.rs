//! The lane carrier: four elements side by side, one signed limb of each per AVX2 register.
//!
//! Additions carry nothing and reduce nothing. An *atom*, which is what `load`, a reduction and
//! `settle` return, has limbs of at most 2^(w−1) and a value of at most p in size. The audit
//! carrier proves that sums of atoms stay within what the kernels accept.

use core::arch::x86_64::__m256i;
use core::marker::PhantomData;
use core::mem::{MaybeUninit, transmute};

use subtle::ConditionallySelectable;

use super::{Carrier, Limbs, Mask, Ring, Vector, mask};
use crate::field::{Field, Fp, Modulus, PrimeField, words};

mod kernels;
mod limb;
mod table;

use limb::{Avx2, Columns, Limb};
use table::Table;

#[inline(always)]
const fn splat(value: i64) -> __m256i {
    // SAFETY: both types are 32 bytes with no invalid values.
    unsafe { transmute([value; 4]) }
}

/// Four elements of `F` in `L` limbs of `W` bits, in Montgomery form with R = 2^(L·W).
/// `KARATSUBA` splits each product of limbs once, at the price of one bit of headroom.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Lanes<F, const L: usize, const W: u32, const KARATSUBA: bool>(
    Columns<L, 1>,
    PhantomData<F>,
);

/// What the kernels need to know of a modulus.
pub trait Layout<const L: usize> {
    const BITS: u32;
    const TABLE: &'static Table<L>;
}

impl<M: Modulus<N>, const N: usize, const L: usize, const W: u32, const K: bool> Layout<L>
    for Lanes<Fp<M, N>, L, W, K>
{
    const BITS: u32 = Fp::<M, N>::BITS;
    const TABLE: &'static Table<L> = &Table::new(&M::P, Self::BITS, W);
}

/// The value that a kernel writes.
macro_rules! written {
    (|$out:ident| $call:expr) => {{
        let mut slot = MaybeUninit::uninit();
        let $out = &mut slot;
        // SAFETY: the caller holds a lane value or an `Avx2`, and a kernel writes all its output.
        #[allow(unused_unsafe)]
        unsafe {
            $call;
            slot.assume_init()
        }
    }};
}

impl<F, const L: usize, const W: u32, const K: bool> Lanes<F, L, W, K> {
    fn from_limbs(_: Avx2, limbs: &[__m256i; L]) -> Self {
        Self(Columns([*limbs]), PhantomData)
    }

    #[inline(always)]
    fn columns(slot: &mut MaybeUninit<Self>) -> &mut MaybeUninit<Columns<L, 1>> {
        // SAFETY: `Lanes` is a transparent wrapper.
        unsafe { &mut *slot.as_mut_ptr().cast() }
    }
}

// SAFETY: a transparent wrapper.
unsafe impl<F: Copy, const L: usize, const W: u32, const K: bool> Limbs for Lanes<F, L, W, K> {
    type Cpu = Avx2;
    type Limb = Limb;
    const COUNT: usize = Columns::<L, 1>::COUNT;

    #[inline(always)]
    fn cpu(&self) -> Avx2 {
        self.0.cpu()
    }

    #[inline(always)]
    fn limb(&self, index: usize) -> Limb {
        self.0.limb(index)
    }

    #[inline(always)]
    unsafe fn write(this: *mut Self, index: usize, limb: Limb) {
        // SAFETY: the caller's promises carry over.
        unsafe { Columns::<L, 1>::write(this.cast(), index, limb) }
    }
}

// SAFETY: a vector of one.
unsafe impl<M: Modulus<N>, const N: usize, const L: usize, const W: u32, const K: bool> Vector
    for Lanes<Fp<M, N>, L, W, K>
{
    type Base = Self;
    type Wide = Columns<L, 2>;
    const DEGREE: usize = 1;
}

impl<M: Modulus<N>, const N: usize, const L: usize, const W: u32, const K: bool> Ring
    for Lanes<Fp<M, N>, L, W, K>
{
    #[inline(always)]
    fn mul_wide(&self, other: &Self) -> Columns<L, 2> {
        if K {
            written!(|out| kernels::karatsuba(out, &self.0, &other.0))
        } else {
            written!(|out| kernels::product(out, &self.0, &other.0))
        }
    }

    #[inline(always)]
    fn square_wide(&self) -> Columns<L, 2> {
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

// SAFETY: the kernels initialise `out`.
unsafe impl<M: Modulus<N>, const N: usize, const L: usize, const W: u32, const K: bool> Carrier
    for Lanes<Fp<M, N>, L, W, K>
{
    const LANES: usize = 4;
    const LAZY: bool = true;

    fn small(cpu: Avx2, one: bool) -> Self {
        Self::from_limbs(
            cpu,
            if one {
                &Self::TABLE.one
            } else {
                &const { [splat(0); L] }
            },
        )
    }

    fn load(cpu: Avx2, lanes: [&[u64]; 4]) -> Self {
        Self::pack_scaled(cpu, lanes).product(&Self::from_limbs(cpu, &Self::TABLE.from_scalar))
    }

    #[inline(always)]
    fn load_scaled(_: Avx2, out: &mut MaybeUninit<Self>, lanes: [&[u64]; 4]) {
        // SAFETY: the first argument proves AVX2.
        unsafe { kernels::split::<N, L, W>(Self::columns(out), lanes, Self::TABLE) }
    }

    fn store<F: PrimeField>(&self) -> [F; 4] {
        // Below p in size, and in the scalar Montgomery form.
        let value = self.product(&Self::from_limbs(self.cpu(), &Self::TABLE.to_scalar));
        // SAFETY: both types are 32 bytes with no invalid values.
        let limbs = value.0.0[0].map(|limb| unsafe { transmute::<__m256i, [i64; 4]>(limb) });
        core::array::from_fn(|lane| {
            let (mut out, mut pending, mut next) = ([0; N], 0i128, 0);
            for (i, word) in out.iter_mut().enumerate() {
                while next < L && next * (W as usize) < 64 * (i + 1) {
                    pending = pending.wrapping_add(
                        i128::from(limbs[next][lane]) << (next * W as usize - 64 * i),
                    );
                    next += 1;
                }
                (*word, pending) = (pending as u64, pending >> 64);
            }
            // What is left is 0 or −1, so its low bit tells them apart.
            if next < L {
                pending = pending
                    .wrapping_add(i128::from(limbs[next][lane]) << (next * W as usize - 64 * N));
            }
            words::add_masked(&mut out, &M::P, mask(pending & 1 == 1), false);
            F::load(super::Portable, [&out; 4])
        })
    }

    #[inline(always)]
    fn product_into(out: &mut MaybeUninit<Self>, a: &Self, b: &Self) {
        Self::reduce_into(out, &mut a.mul_wide(b));
    }

    #[inline(always)]
    fn reduce_into(out: &mut MaybeUninit<Self>, wide: &mut Columns<L, 2>) {
        // SAFETY: `wide` proves AVX2.
        unsafe { kernels::reduce::<L, W>(Self::columns(out), wide, Self::TABLE) }
    }

    #[inline(always)]
    fn settle_into(out: &mut MaybeUninit<Self>, value: &Self) {
        // SAFETY: `value` proves AVX2.
        unsafe { kernels::settle::<Self, L, W>(Self::columns(out), &value.0) }
    }

    #[inline(always)]
    fn select_into(out: &mut MaybeUninit<Self>, a: &Self, b: &Self, mask: Mask) {
        // SAFETY: `a` proves AVX2.
        unsafe { kernels::select(Self::columns(out), &a.0, &b.0, mask.0) }
    }

    /// A settled value is below p in size and its limbs are unique, so zero has no other form.
    fn zero_lanes(&self) -> Mask {
        // SAFETY: `self` proves AVX2.
        Mask(unsafe { kernels::zero_lanes(&self.settle().0) })
    }
}
