//! Montgomery reduction by M: the three steps of [`residue_system`](crate::residue_system).

use core::mem::MaybeUninit;

use super::multiplier::Multiply;
use super::slice::Sum;
use super::{ResidueIsa, ResidueSystems, Residues};
use crate::field::backend::isa::Register;
use crate::field::backend::{inlined, unrolled};
use crate::residue_system::{Base, Row};

/// Reduces `count` parked sums in place. Each step runs over all of them, which hides its latency.
///
/// # Safety
///
/// `values` must point to that many elements.
#[inline(always)]
pub unsafe fn reduce<S: ResidueSystems, I: ResidueIsa>(
    isa: I,
    values: *mut Residues<S, I>,
    count: usize,
) {
    // SAFETY: every index is below `count`.
    isa.run(
        #[inline(always)]
        move || unsafe {
            for i in 0..count {
                Residues::digits(isa, values.add(i));
            }
            in_groups::<S, I, false>(isa, values, count);
            in_groups::<S, I, true>(isa, values, count);
        },
    );
}

/// Step 2, or else step 3, on as many elements at once as have room for their sums in registers.
#[inline(always)]
unsafe fn in_groups<S: ResidueSystems, I: ResidueIsa, const LAST: bool>(
    isa: I,
    mut values: *mut Residues<S, I>,
    mut count: usize,
) {
    macro_rules! groups_of {
        ($($size:literal),*) => {$(
            if const { Residues::<S, I>::has_room_for($size) } {
                while count >= $size {
                    // SAFETY: that many elements are left.
                    unsafe {
                        Residues::extend::<$size, LAST>(isa, values);
                        (values, count) = (values.add($size), count - $size);
                    }
                }
            }
        )*};
    }
    groups_of!(4, 2, 1);
}

/// In all of these, `values` must point to `N` elements, and `value` to one.
impl<S: ResidueSystems, I: ResidueIsa> Residues<S, I> {
    /// A group needs its sums, a digit for each element, an entry of the matrix and a product.
    const fn has_room_for(group: usize) -> bool {
        let sum = size_of::<Sum<I>>() / size_of::<Register<I>>();
        group == 1 || group * (sum * Self::REGISTERS + 1) + 2 <= I::REGISTERS
    }

    /// Step 1: base A becomes the digits σ, as factors.
    #[inline(always)]
    unsafe fn digits(isa: I, value: *mut Self) {
        // SAFETY: each register exists.
        unsafe {
            unrolled!(r < Self::REGISTERS, up to 12 => {
                let (primes, at) = (Self::primes(isa, Base::A, r), Self::address(value, Base::A, r));
                let folds = const { Self::SYSTEM.folds[0] };
                let digits = I::Multiplier::finish(Register::load(isa, at), primes, folds);
                I::Multiplier::biased(digits, I::Multiplier::bias(primes)).store(at);
            });
        }
    }

    /// Step 2, after which base B is that of the result, as factors; or if `LAST` step 3, which
    /// completes the result. Each adds to one base the lanes of the other times a matrix, whose loads
    /// the elements share.
    #[inline(always)]
    unsafe fn extend<const N: usize, const LAST: bool>(isa: I, values: *mut Self) {
        let (from, to) = if LAST {
            (Base::B, Base::A)
        } else {
            (Base::A, Base::B)
        };
        let (zero, mut sums) = (
            Register::splat(isa, 0),
            [[MaybeUninit::<Sum<I>>::uninit(); 12]; N],
        );
        // SAFETY: each element, register and row exists, and each sum is written before it is read.
        unsafe {
            let at = inlined!(|e, r| Self::address(values.add(e), to, r));
            unrolled!(r < Self::REGISTERS, up to 12 => unrolled!(e < N, up to 8 => {
                let parked = if LAST { zero } else { Register::load(isa, at(e, r)) };
                sums[e][r].write(I::Multiplier::resume(parked, Self::primes(isa, to, r)));
            }));
            let mut add_row = inlined!(|i: usize| {
                let mut digits = [zero; N];
                unrolled!(e < N, up to 8 => {
                    digits[e] = Register::splat(isa, *Self::address(values.add(e), from, 0).add(i));
                });
                unrolled!(r < Self::REGISTERS, up to 12 => {
                    let entries = Self::primes(isa, to, r).row(Row::Matrix(i));
                    unrolled!(e < N, up to 8 => {
                        let sum = sums[e][r].assume_init_mut();
                        *sum = I::Multiplier::mul_add(*sum, digits[e], entries);
                    });
                });
            });
            // Two rows at a time, or the loop's own instructions would hold up the products.
            for pair in 0..const { Self::SYSTEM.primes / 2 } {
                add_row(2 * pair);
                add_row(2 * pair + 1);
            }
            if const { Self::SYSTEM.primes % 2 == 1 } {
                add_row(Self::SYSTEM.primes - 1);
            }
            unrolled!(e < N, up to 8 => {
                let k = if LAST { Self::quotient(isa, values.add(e)) } else { zero };
                unrolled!(r < Self::REGISTERS, up to 12 => {
                    let (primes, mut sum) = (Self::primes(isa, to, r), sums[e][r].assume_init());
                    if LAST {
                        sum = I::Multiplier::mul_add(sum, k, primes.row(Row::Quotient));
                    }
                    let folds = const { !LAST && Self::SYSTEM.folds[1] };
                    let mut result = I::Multiplier::finish(I::Multiplier::park(sum, primes), primes, folds);
                    if !LAST {
                        result = I::Multiplier::biased(result, I::Multiplier::bias(primes));
                    }
                    result.store(at(e, r));
                });
            });
        }
    }

    /// k, from base B as factors, which this leaves as plain residues.
    #[inline(always)]
    unsafe fn quotient(isa: I, value: *mut Self) -> Register<I> {
        let mut sum = I::Multiplier::zero(isa);
        // SAFETY: each register exists.
        unsafe {
            unrolled!(r < Self::REGISTERS, up to 12 => {
                let (primes, at) = (Self::primes(isa, Base::B, r), Self::address(value, Base::B, r));
                let b = Register::load(isa, at);
                sum = I::Multiplier::mul_add(sum, b, primes.row(Row::Quotient));
                I::Multiplier::unbiased(b, I::Multiplier::bias(primes)).store(at);
            });
        }
        I::Multiplier::quotient(sum, const { Self::SYSTEM.rounding })
    }
}
