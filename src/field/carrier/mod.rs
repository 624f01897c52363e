//! What a formula may ask of the *carrier*, the thing that holds its Fp values. All the `unsafe`
//! of the engine is in this module.
//!
//! A formula alternates products and reductions with *passes* (`pass!`), which apply a whole
//! linear formula limb by limb. Results are returned and not changed afterwards, so that a kernel
//! writes straight into its caller's slot.

use core::mem::MaybeUninit;
use core::ops::{BitAnd, BitOr, Not};

use subtle::Choice;

use super::{Field, PrimeField};

#[cfg(all(feature = "asm", target_arch = "x86_64"))]
mod adx;
#[cfg(feature = "std")]
pub mod audit;
pub mod cpu;
mod extension;
mod formula;
#[cfg(all(feature = "simd", target_arch = "x86_64"))]
mod lanes;
mod linear;
mod passes;
mod portable;
mod scalar;

pub use extension::Extension;
pub use formula::*;
#[cfg(all(feature = "simd", target_arch = "x86_64"))]
pub use lanes::Lanes;
pub use linear::*;
pub use passes::*;

/// Without vector kernels the scalar carrier stands in, and reports a single lane.
#[cfg(not(all(feature = "simd", target_arch = "x86_64")))]
pub type Lanes<
    F,
    const LIMBS: usize,
    const WIDTH: u32,
    const KARATSUBA: bool,
    const IFMA_LIMBS: usize,
> = F;

/// Hides a value from the optimiser, which might otherwise turn a mask into a branch.
#[inline(always)]
pub fn opaque(value: u64) -> u64 {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    {
        let mut value = value;
        // SAFETY: the block holds no instruction.
        unsafe {
            core::arch::asm!("/* {} */", inout(reg) value, options(pure, nomem, nostack, preserves_flags))
        };
        value
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    core::hint::black_box(value)
}

/// All ones if `condition` holds, else zero.
#[inline(always)]
pub fn mask(condition: bool) -> u64 {
    opaque(u64::from(condition).wrapping_neg())
}

/// A secret condition for each lane, in bits 0 to 3.
#[derive(Clone, Copy)]
pub struct Mask(u8);

impl Mask {
    pub const NONE: Self = Self(0);
}

impl From<Choice> for Mask {
    #[inline(always)]
    fn from(choice: Choice) -> Self {
        Self(choice.unwrap_u8().wrapping_neg())
    }
}

impl BitAnd for Mask {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Mask {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Mask {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// Proof that the processor can run a carrier's code.
pub trait Cpu: Copy + Send + Sync + 'static {
    /// Asks the processor.
    fn detect() -> Option<Self>;

    /// Calls `work(out)` once, compiled for this processor. Mark the closure `#[inline(always)]`.
    ///
    /// As a direct argument of a call that is not inlined, `out` becomes the caller's return slot,
    /// and nothing is copied.
    fn run<T>(self, out: &mut MaybeUninit<T>, work: impl Fn(&mut MaybeUninit<T>));
}

/// Any processor.
#[derive(Clone, Copy)]
pub struct Portable;

impl Cpu for Portable {
    fn detect() -> Option<Self> {
        Some(Self)
    }

    #[inline(never)]
    fn run<T>(self, out: &mut MaybeUninit<T>, work: impl Fn(&mut MaybeUninit<T>)) {
        work(out);
    }
}

/// One Fp value in each lane. Data enters and leaves as the words of the scalar Montgomery form.
///
/// # Safety
///
/// The methods that take `out` must initialise it.
#[doc(hidden)]
pub unsafe trait Carrier: Ring<Base = Self> {
    /// 1 or 4. A carrier with one lane reads and writes lane 0 alone.
    const LANES: usize;
    /// Whether sums grow until they are settled.
    const LAZY: bool;
    /// A kernel for one coefficient of `reduce_cyclotomic`. It must initialise its output.
    const CYCLOTOMIC_REDUCTION: Option<CyclotomicReduction<Self>> = None;

    /// 0 or 1 in every lane.
    fn small(cpu: Self::Cpu, one: bool) -> Self;
    /// Converts from scalars.
    fn load(cpu: Self::Cpu, lanes: [&[u64]; 4]) -> Self;
    /// A cheaper [`load`](Self::load) that also multiplies by some fixed non-zero constant.
    fn load_scaled(cpu: Self::Cpu, out: &mut MaybeUninit<Self>, lanes: [&[u64]; 4]);
    /// Converts to scalars of the field that this carrier holds.
    fn store<F: PrimeField>(&self) -> [F; 4];

    /// A reduced product.
    fn product_into(out: &mut MaybeUninit<Self>, a: &Self, b: &Self);
    /// `wide` serves as scratch.
    fn reduce_into(out: &mut MaybeUninit<Self>, wide: &mut Self::Wide);
    /// Makes a sum as small as the output of a reduction.
    fn settle_into(out: &mut MaybeUninit<Self>, value: &Self);
    /// `b` in the lanes of `mask`, and `a` in the others.
    fn select_into(out: &mut MaybeUninit<Self>, a: &Self, b: &Self, mask: Mask);
    /// The lanes that hold zero.
    fn zero_lanes(&self) -> Mask;
}

/// A carrier or an extension of one, seen as a vector over the carrier.
///
/// There is no `ZERO` and no `Default`: holding a value proves that the processor supports it.
///
/// # Safety
///
/// `Self` must be laid out as `[Base; DEGREE]`, and `Wide` as `[Base::Wide; DEGREE]`.
#[doc(hidden)]
pub unsafe trait Vector: Limbs + Send + Sync + 'static {
    type Base: Carrier<Cpu = Self::Cpu>;
    /// An unreduced product, or a sum of such.
    type Wide: Limbs<Cpu = Self::Cpu>;
    /// The degree over the prime field.
    const DEGREE: usize;

    #[inline(always)]
    fn flat(&self) -> &[Self::Base] {
        // SAFETY: the layout that this trait promises.
        unsafe { core::slice::from_raw_parts(core::ptr::from_ref(self).cast(), Self::DEGREE) }
    }

    #[inline(always)]
    fn flat_mut(&mut self) -> &mut [Self::Base] {
        // SAFETY: the layout that this trait promises.
        unsafe { core::slice::from_raw_parts_mut(core::ptr::from_mut(self).cast(), Self::DEGREE) }
    }

    #[inline(always)]
    fn from_flat(mut f: impl FnMut(usize) -> Self::Base) -> Self {
        // SAFETY: each slot is written.
        unsafe { build(|i, out| _ = out.write(f(i))) }
    }

    fn zero(cpu: Self::Cpu) -> Self {
        Self::from_flat(|_| Self::Base::small(cpu, false))
    }

    fn one(cpu: Self::Cpu) -> Self {
        Self::from_flat(|i| Self::Base::small(cpu, i == 0))
    }

    /// Converts four elements from [`words`].
    fn pack(cpu: Self::Cpu, lanes: [&[u64]; 4]) -> Self {
        Self::from_flat(|i| Self::Base::load(cpu, coefficient::<Self>(lanes, i)))
    }

    /// [`pack`](Self::pack), times a constant of Fp that depends on the carrier alone.
    fn pack_scaled(cpu: Self::Cpu, lanes: [&[u64]; 4]) -> Self {
        // SAFETY: a carrier initialises its output.
        unsafe { build(|i, out| Self::Base::load_scaled(cpu, out, coefficient::<Self>(lanes, i))) }
    }

    /// The same element in every lane.
    fn constant(cpu: Self::Cpu, words: &[u64]) -> Self {
        Self::pack(cpu, [words; 4])
    }

    /// Converts to four elements of the field that this vector holds.
    fn unpack<F: Field>(&self) -> [F; 4] {
        let mut out = [F::ZERO; 4];
        for (i, coefficient) in self.flat().iter().enumerate() {
            for (out, value) in out.iter_mut().zip(coefficient.store()) {
                out.flat_mut()[i] = value;
            }
        }
        out
    }

    /// Montgomery reduction. `wide` serves as scratch.
    #[inline(always)]
    fn reduce(wide: &mut Self::Wide) -> Self {
        let wide = core::ptr::from_mut(wide).cast::<<Self::Base as Vector>::Wide>();
        // SAFETY: `wide` has DEGREE coefficients, and a carrier initialises its output.
        unsafe { build(|i, out| Self::Base::reduce_into(out, &mut *wide.add(i))) }
    }

    /// 3t + 2·addend or 3t − 2·addend, settled, where t is the reduction of `wide`.
    #[inline(always)]
    fn reduce_cyclotomic(wide: &mut Self::Wide, addend: &Self, minus: bool) -> Self {
        if const { Self::Base::CYCLOTOMIC_REDUCTION.is_some() } {
            let wide = core::ptr::from_mut(wide).cast::<<Self::Base as Vector>::Wide>();
            // SAFETY: `wide` has DEGREE coefficients, and the kernel exists and initialises its output.
            return unsafe {
                build(|i, out| {
                    Self::Base::CYCLOTOMIC_REDUCTION.unwrap_unchecked()(
                        out,
                        &mut *wide.add(i),
                        &addend.flat()[i],
                        minus,
                    )
                })
            };
        }
        let t = &Self::reduce(wide);
        Self::settle(if minus {
            pass!(|t, addend| [t + (t - addend).by(2)])
        } else {
            pass!(|t, addend| [t + (t + addend).by(2)])
        })
    }

    /// [`reduce`](Self::reduce) into an existing value.
    #[inline(always)]
    fn set_reduced(&mut self, wide: &mut Self::Wide) {
        let wide = core::ptr::from_mut(wide).cast::<<Self::Base as Vector>::Wide>();
        for (i, out) in self.flat_mut().iter_mut().enumerate() {
            // SAFETY: `wide` has DEGREE coefficients, and a carrier leaves its output initialised.
            unsafe {
                Self::Base::reduce_into(&mut *core::ptr::from_mut(out).cast(), &mut *wide.add(i))
            }
        }
    }

    /// Multiplies by an element of the carrier.
    #[inline(always)]
    fn scale(&self, factor: &Self::Base) -> Self {
        // SAFETY: a carrier initialises its output.
        unsafe { build(|i, out| Self::Base::product_into(out, &self.flat()[i], factor)) }
    }

    /// Makes a sum as small as the output of a reduction, in its limbs and in its value.
    #[inline(always)]
    fn settle(self) -> Self {
        if !Self::Base::LAZY {
            return self;
        }
        // SAFETY: a carrier initialises its output.
        unsafe { build(|i, out| Self::Base::settle_into(out, &self.flat()[i])) }
    }

    /// `b` in the lanes of `mask`, and `a` in the others.
    #[inline(always)]
    fn select(a: &Self, b: &Self, mask: Mask) -> Self {
        // SAFETY: a carrier initialises its output.
        unsafe { build(|i, out| Self::Base::select_into(out, &a.flat()[i], &b.flat()[i], mask)) }
    }

    /// The lanes that hold zero.
    fn vanishes(&self) -> Mask {
        self.flat()
            .iter()
            .fold(Mask(u8::MAX), |mask, c| mask & c.zero_lanes())
    }
}

/// Builds a vector in place, coefficient by coefficient.
///
/// # Safety
///
/// `fill` must initialise the slot that it is given.
#[inline(always)]
unsafe fn build<V: Vector>(fill: impl FnMut(usize, &mut MaybeUninit<V::Base>)) -> V {
    // Not inlined, for the reason given at `Cpu::run`.
    #[inline(never)]
    fn run<V: Vector>(
        out: &mut MaybeUninit<V>,
        mut fill: impl FnMut(usize, &mut MaybeUninit<V::Base>),
    ) {
        let mut i = 0;
        while i < V::DEGREE {
            // SAFETY: coefficient `i` lies inside `*out`.
            fill(i, unsafe {
                &mut *out
                    .as_mut_ptr()
                    .cast::<MaybeUninit<V::Base>>()
                    .wrapping_add(i)
            });
            i += 1;
        }
    }
    let mut out = MaybeUninit::uninit();
    run(&mut out, fill);
    // SAFETY: the caller promises that every coefficient was written.
    unsafe { out.assume_init() }
}

/// `map` for arrays, at a tenth of the standard one's compile time.
pub trait Each<T, const K: usize> {
    fn each<U: Copy>(self, f: impl FnMut(T) -> U) -> [U; K];
}

impl<T: Copy, const K: usize> Each<T, K> for [T; K] {
    #[inline]
    fn each<U: Copy>(self, mut f: impl FnMut(T) -> U) -> [U; K] {
        let (mut out, mut i) = (MaybeUninit::<[U; K]>::uninit(), 0);
        // SAFETY: every index is below K, and every element is written.
        unsafe {
            while i < K {
                *out.as_mut_ptr().cast::<U>().wrapping_add(i) = f(self[i]);
                i = i.wrapping_add(1);
            }
            out.assume_init()
        }
    }
}

/// Calls `f` out of line. An array of results is then built where its caller wants it.
#[inline(never)]
pub fn in_place<T>(f: impl FnOnce() -> T) -> T {
    f()
}

/// Coefficient `i` of each lane.
#[inline(always)]
fn coefficient<V: Vector>(lanes: [&[u64]; 4], i: usize) -> [&[u64]; 4] {
    let len = lanes[0].len() / V::DEGREE;
    let ([a, b, c, d], range) = (lanes, || i * len..(i + 1) * len);
    [&a[range()], &b[range()], &c[range()], &d[range()]]
}

/// The Montgomery words of all the coefficients of a scalar element.
#[inline(always)]
pub fn words<F: Field>(element: &F) -> &[u64] {
    // SAFETY: a `Field` is an array of `Fp`, its only possible `Base`, which is an array of words.
    unsafe { core::slice::from_raw_parts(core::ptr::from_ref(element).cast(), size_of::<F>() / 8) }
}

/// Takes the output, then the arguments of [`Vector::reduce_cyclotomic`].
pub type CyclotomicReduction<K> = fn(&mut MaybeUninit<K>, &mut <K as Vector>::Wide, &K, bool);

/// The real and imaginary parts of a product, from those of its factors.
pub type ComplexProduct<T> = fn([&T; 2], [&T; 2]) -> [<T as Vector>::Wide; 2];
pub type ComplexSquare<T> = fn(&[T; 2]) -> [<T as Vector>::Wide; 2];

/// The arithmetic of a carrier or of an extension of one.
#[doc(hidden)]
pub trait Ring: Vector {
    /// A kernel that does the work of Karatsuba's formula for i² = −1 in one call.
    const COMPLEX_PRODUCT: Option<ComplexProduct<Self>> = None;
    /// The same for a square.
    const COMPLEX_SQUARE: Option<ComplexSquare<Self>> = None;
    fn mul_wide(&self, other: &Self) -> Self::Wide;
    fn square_wide(&self) -> Self::Wide;

    /// The inverse, or zero in a lane that holds zero.
    fn inverse(&self) -> Self;

    /// x ↦ x^(p^power). For each step x^D = n of the tower, from the bottom up, `table` holds the
    /// words of n^(j(p^power − 1)/D) for 0 < j < D.
    fn frobenius(&self, power: usize, table: &[u64]) -> Self;

    /// (a0 + a1)(b0 + b1), Karatsuba's middle product.
    #[inline(always)]
    fn mul_sums([a0, a1]: [&Self; 2], [b0, b1]: [&Self; 2]) -> Self::Wide {
        let [a, b]: &[Self; 2] = &pass!(|a0, a1, b0, b1| [a0 + a1, b0 + b1]);
        a.mul_wide(b)
    }

    #[inline(never)]
    fn product(&self, other: &Self) -> Self {
        Self::reduce(&mut self.mul_wide(other))
    }

    #[inline(never)]
    fn squared(&self) -> Self {
        Self::reduce(&mut self.square_wide())
    }
}
