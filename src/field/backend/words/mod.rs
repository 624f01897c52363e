//! The word carrier: [`Fp`] itself, in 64-bit words. It runs on any processor, and is its own [`Ring`], so a
//! round on words is a plain call of its formula.
//!
//! An element x is held in N words as x·R mod p, where R = 2^(64N) is the Montgomery radix. An unreduced product
//! is *wide*: it has 2N + 1 words, of which the last holds the sign. A *lazy sum* is a sum of wide values with no
//! correction modulo p. The modulus has a *spare bit* if 2p fits N words.
//!
//! | File | Has |
//! |---|---|
//! | `kernels` | Each operation on words, which chooses between assembly and plain Rust |
//! | `portable` | The operations in plain Rust |
//! | `assembly`, `adx` | The generated assembly, and one x86-64 row for the cases that it does not cover |
//! | `product` | The type of lazy sums |
//! | `assign` | Sums over lists and chains of products, in place |
//! | `divstep` | The inner step of an inversion |

#[cfg(all(assembly, target_arch = "x86_64"))]
mod adx;
#[cfg(assembly)]
#[macro_use]
mod assembly;
mod assign;
mod divstep;
pub mod kernels;
mod portable;
mod product;

use core::mem::{MaybeUninit, transmute_copy};

pub use assign::word_by_word;
pub use divstep::divstep;
use ff::Field as _;
use kernels::{add_mod, add_multiple_mod, plain_sum, sub_mod, written};
use portable::{Rows, Wide};
use product::Product;

use super::ring::{ComplexProduct, ComplexReduced, ComplexSquare};
use super::{
    BaseRing, Carrier, Factor, Linear, Ring, RingLayout, Secrecy, Value, ValueLayout, Values,
    in_place, inlined, unrolled,
};
use crate::field::{Field, Fp, Modulus};

/// The token of the word carrier. Any processor can run words, so it proves nothing, and anyone may make one.
#[derive(Clone, Copy)]
pub struct AnyCpu;

/// The measured thresholds and prices by which algorithms are chosen on words.
///
/// One figure is not measured. On a `narrow` target an MSM by tables runs on limbs, and one by buckets on words,
/// and the threshold between the two comes from a count of products.
#[cfg(feature = "alloc")]
pub const TUNING: super::isa::Tuning = super::isa::Tuning {
    bucket_threshold: if cfg!(narrow) { [96, 48] } else { [12, 4] },
    sum_threshold: [160, 64],
    // These two matter only for a field that has lanes and no residues.
    affine_threshold: [48, 24],
    register_threshold: [4, 4],
    product_price: 1.4,
    conversion_price: 0.0,
    speed: 1.0,
};

/// The Montgomery reduction of Σ coefficientᵢ·rowᵢ, where each row is N words of `rows`. See
/// [`Sealed::reduce_combination`](super::Sealed::reduce_combination) for the bounds.
pub fn reduce_combination<M: Modulus<N>, const N: usize>(
    coefficients: &[u64],
    rows: &[u64],
) -> Fp<M, N> {
    let mut sum = Wide::<N>::ZERO;
    let [low, high] = &mut sum.halves;
    for (row, &coefficient) in rows.as_chunks().0.iter().zip(coefficients) {
        high[0] = high[0].wrapping_add(AnyCpu.add_row(low, row, coefficient));
    }
    written!(|out| kernels::reduce_product::<M, N>(<*mut Fp<M, N>>::cast(out), &sum))
}

/// The Montgomery words of all the coefficients of an element.
#[inline(always)]
pub fn words_of<F: Field>(element: &F) -> &[u64] {
    // SAFETY: `Field` is sealed, and each implementation is laid out as an array of `Fp`, which is a transparent
    // wrapper of its words. So `F` is `size_of::<F>() / 8` aligned words with no padding.
    unsafe { core::slice::from_raw_parts(core::ptr::from_ref(element).cast(), size_of::<F>() / 8) }
}

/// Reads element `index` of a list of Montgomery words, in the form that [`words_of`] gives. Each coefficient
/// must be below p.
#[inline(always)]
pub fn element<F: Field>(list: &[u64], index: usize) -> F {
    let len = size_of::<F>() / 8;
    // SAFETY: a `Field` is laid out as `len` words, with their alignment, and any words are a valid one for the
    // compiler. The slicing checks that the list has `len` words there.
    unsafe { list[index * len..][..len].as_ptr().cast::<F>().read() }
}

// SAFETY: every arm of both methods writes all N words of `*out`, by a kernel or by an assignment.
unsafe impl<M: Modulus<N>, const N: usize> Linear for Fp<M, N> {
    #[inline(always)]
    unsafe fn sum_into<const MINUS: bool>(out: *mut Self, base: *const Self, term: &Self) {
        // SAFETY: `Fp` is a transparent wrapper of its words. By the contract of `Linear`, `out` is writable and
        // apart from `term`, and `base` is readable. The kernels let `out` be `base`, their pointer argument.
        unsafe {
            if MINUS {
                sub_mod::<M, N>(out.cast(), base.cast(), &term.0)
            } else {
                add_mod::<M, N>(out.cast(), base.cast(), &term.0)
            }
        }
    }

    #[cfg_attr(optimised, inline(always))]
    unsafe fn integer_multiple_into<F: Factor, const ADD: bool>(
        out: *mut Self,
        base: *const Self,
        term: &Self,
    ) {
        // SAFETY: `Fp` is a transparent wrapper of its words. By the contract of `Linear`, `out` is writable and
        // apart from `term`, and `base` is readable if `ADD`. No arm reads `base` otherwise, and `out` is read
        // only after it has been written.
        unsafe {
            if const { F::A == -1 } {
                Self::sum_into::<true>(out, if ADD { base } else { &Self::ZERO }, term)
            } else if const { F::A == 1 && !ADD } {
                *out = *term
            } else if const { F::A == 1 } {
                Self::sum_into::<false>(out, base, term)
            } else if const { F::A == 2 } {
                Self::sum_into::<false>(out, if ADD { base } else { term }, term);
                if ADD {
                    Self::sum_into::<false>(out, out, term);
                }
            } else {
                let base = if ADD { base.cast() } else { core::ptr::null() };
                add_multiple_mod::<M, N>(out.cast(), base, &term.0, F::A)
            }
        }
    }
}

// SAFETY: there is one coefficient, and `Leaf` is `Self`. So each of the three types is an array of one of
// itself.
unsafe impl<M: Modulus<N>, const N: usize> RingLayout for Fp<M, N> {
    type Leaf = Self;
    type Wide = Product<M, N>;
    type Reduced = Self;
}

impl<M: Modulus<N>, const N: usize> Ring for Fp<M, N> {
    const COMPLEX_PRODUCT: Option<ComplexProduct<Self>> = if Self::CONSTANTS.has_spare_bit() {
        Some(|[a0, a1], [b0, b1]| {
            written!(|out| kernels::complex_product(
                &mut *<*mut [Self::Wide; 2]>::cast(out),
                &a0.0,
                &a1.0,
                &b0.0,
                &b1.0
            ))
        })
    } else {
        None
    };
    const COMPLEX_SQUARE: Option<ComplexSquare<Self>> = if Self::CONSTANTS.has_spare_bit() {
        Some(|[a0, a1]| {
            written!(|out| kernels::complex_square(
                &mut *<*mut [Self::Wide; 2]>::cast(out),
                &a0.0,
                &a1.0,
                kernels::hidden(&Self::CONSTANTS.p)
            ))
        })
    } else {
        None
    };
    const COMPLEX_REDUCED: Option<ComplexReduced<Self>> = if Self::CONSTANTS.has_spare_bit() {
        Some(ComplexReduced {
            mul: |a, b| {
                written!(|out| kernels::complex_mul_reduced(
                    &mut *<*mut [Self; 2]>::cast(out),
                    a,
                    b
                ))
            },
            square: |a| {
                written!(|out| kernels::complex_square_reduced(
                    &mut *<*mut [Self; 2]>::cast(out),
                    a
                ))
            },
        })
    } else {
        None
    };

    #[inline(always)]
    fn mul_wide(&self, other: &Self) -> Self::Wide {
        written!(|out| kernels::mul_wide(<*mut Self::Wide>::cast(out), &self.0, &other.0))
    }

    #[inline(always)]
    fn square_wide(&self) -> Self::Wide {
        written!(|out| kernels::square_wide(<*mut Self::Wide>::cast(out), &self.0))
    }

    #[inline(always)]
    fn mul_sums([a0, a1]: [&Self; 2], [b0, b1]: [&Self; 2]) -> Self::Wide {
        if const { !Self::CONSTANTS.has_spare_bit() } {
            return (*a0 + *a1).mul_wide(&(*b0 + *b1));
        }
        let (a, b) = (plain_sum(a0.0, &a1.0), plain_sum(b0.0, &b1.0));
        written!(|out| kernels::mul_wide(<*mut Self::Wide>::cast(out), &a, &b))
    }

    #[inline(always)]
    fn mul_reduced(&self, other: &Self) -> Self {
        written!(|out| kernels::mul::<M, N>(<*mut Self>::cast(out), &self.0, &other.0))
    }

    #[inline(always)]
    fn square_reduced(&self) -> Self {
        written!(|out| kernels::square::<M, N>(<*mut Self>::cast(out), &self.0))
    }

    #[inline(always)]
    fn reduce(wide: &mut Self::Wide) -> Self {
        wide.reduced()
    }
}

// SAFETY: each method that takes `out` initialises it, by `MaybeUninit::write` or by a kernel, which writes all
// of its output.
unsafe impl<M: Modulus<N>, const N: usize> BaseRing for Fp<M, N> {
    type Place = ();
    const CHEAP_PRODUCTS: bool = false;

    #[inline(always)]
    fn call<T>(&self, f: impl FnOnce() -> T) -> T {
        in_place::out_of_line(f)
    }

    #[inline(always)]
    fn reduce_into(out: &mut MaybeUninit<Self>, wide: &mut Self::Wide) {
        // SAFETY: `out` is a unique reference, so it is writable and apart from `wide`. `Fp` is a transparent
        // wrapper of the N words that the kernel writes.
        unsafe { kernels::reduce::<M, N>(out.as_mut_ptr().cast(), &wide.0) }
    }

    #[inline(always)]
    fn widen_into((): (), out: &mut MaybeUninit<Self::Wide>, value: &Self) {
        out.write(Product::of(value));
    }

    fn fold((): (), _: &mut Self::Wide) {}

    fn reduce_early(wide: &mut Self::Wide) {
        *wide = Product::of(&wide.reduced());
    }

    #[inline(always)]
    fn mul_wide_into(out: &mut MaybeUninit<Self::Wide>, a: &Self, b: &Self) {
        // SAFETY: `out` is a unique reference, so it is writable and apart from the factors. `Product` is a
        // transparent wrapper of the `Wide` that the kernel writes.
        unsafe { kernels::mul_wide(out.as_mut_ptr().cast(), &a.0, &b.0) }
    }

    #[inline(always)]
    fn mul_into(out: &mut MaybeUninit<Self>, a: &Self, b: &Self) {
        // SAFETY: `out` is a unique reference, so it is writable and apart from the factors, which are
        // references. `Fp` is a transparent wrapper of the N words that the kernel writes.
        unsafe { kernels::mul::<M, N>(out.as_mut_ptr().cast(), &a.0, &b.0) }
    }

    #[inline(always)]
    fn reduce_cyclotomic_into<const MINUS: bool>(
        (): (),
        out: &mut MaybeUninit<Self>,
        wide: &mut Self::Wide,
        addend: &Self,
    ) {
        let out = out.as_mut_ptr().cast();
        // SAFETY: `out` comes from a unique reference, so it is writable and apart from `wide` and `addend`. `Fp`
        // is a transparent wrapper of the N words that the kernel writes.
        unsafe { kernels::reduce_cyclotomic::<M, N>(out, &mut wide.0, &addend.0, MINUS) }
    }
}

// SAFETY: `Base` and `InRound` are both `Self`, which is one coefficient.
unsafe impl<M: Modulus<N>, const N: usize> ValueLayout for Fp<M, N> {
    type Base = Self;
    type InRound = Self;
}

impl<M: Modulus<N>, const N: usize> Value for Fp<M, N> {
    fn invert_as(&self, secrecy: Secrecy) -> Self {
        match secrecy {
            Secrecy::Secret => self.inverse_of_secret(),
            Secrecy::Public => self.invert_vartime().unwrap_or(Self::ZERO),
        }
    }

    fn frobenius_with(&self, _: usize, _: &[u64]) -> Self {
        *self
    }
}

// SAFETY: each method that takes `out` initialises it: `negate_into` by a kernel that writes all N words, and the
// others by `MaybeUninit::write` on every slot.
unsafe impl<M: Modulus<N>, const N: usize> Carrier for Fp<M, N> {
    type Cpu = AnyCpu;
    type Native = Self;
    const IS_OWN_RING: bool = true;

    #[inline(always)]
    fn token(&self) -> AnyCpu {
        AnyCpu
    }

    #[inline(always)]
    fn zero_into(_: AnyCpu, out: &mut MaybeUninit<Self>) {
        out.write(Self::ZERO);
    }

    #[inline(always)]
    fn one_into(_: AnyCpu, out: &mut MaybeUninit<Self>) {
        out.write(Self::ONE);
    }

    #[inline(always)]
    fn enter_into(_: AnyCpu, out: &mut [MaybeUninit<Self>], values: &[Self]) {
        for (i, out) in out.iter_mut().enumerate() {
            out.write(values[i]);
        }
    }

    #[inline(always)]
    fn to_native(&self) -> Self {
        *self
    }

    #[inline(always)]
    fn negate_into(out: &mut MaybeUninit<Self>, value: &Self) {
        // SAFETY: `out` is a unique reference to N words, so it is writable and apart from both terms, which are
        // references.
        unsafe { sub_mod::<M, N>(out.as_mut_ptr().cast(), &const { [0; N] }, &value.0) }
    }

    #[inline(always)]
    fn pick_among<V: Values<Base = Self>, const K: usize>(entries: [&V; K], masks: [u64; K]) -> V {
        let pick = inlined!(move |i: usize| {
            let mut picked = [0; N];
            unrolled!(k < K, up to 8 => for (picked, word) in picked.iter_mut().zip(&entries[k].flat()[i].0) {
                *picked |= word & masks[k];
            });
            Self::from_raw(picked)
        });
        // A choice between two short elements costs less than a call.
        if const { cfg!(assembly) && V::LEN == 1 && K == 2 && N <= 6 } {
            let mut picked = *entries[0];
            picked.flat_mut()[0] = pick(0);
            return picked;
        }
        V::from_flat(pick)
    }

    #[inline(always)]
    fn part_at(&self, (): ()) -> Self {
        *self
    }

    #[inline(always)]
    fn run_round<V: Values<Base = Self>>(_: AnyCpu, formula: impl Fn(()) -> V::Pending) -> V {
        // SAFETY: `Values` promises that `V` is an array of `LEN` carriers, and `V::Pending` one of `LEN` reduced
        // outputs. On words both of those types are `Self`.
        unsafe { transmute_copy(&MaybeUninit::new(formula(()))) }
    }
}
