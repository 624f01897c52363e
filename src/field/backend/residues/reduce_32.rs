//! Montgomery reduction by M on the 32-bit multiplier: the three steps of [`sextic_bounds`].

use core::marker::PhantomData;
use core::mem::MaybeUninit;

use sextic_bounds::{Base, Row};

use super::multiplier::{Multiply, Primes, Signed32};
use super::{ResidueSystems, Residues};
use crate::field::backend::isa::{Isa, Register};
use crate::field::backend::{inlined, opaque, unrolled};

/// Reduces `count` parked sums in place. Each step runs over all of them, which hides its latency.
///
/// # Safety
///
/// `values` must point to that many elements.
#[inline(always)]
pub unsafe fn reduce<S: ResidueSystems, I: Isa>(isa: I, values: *mut Residues<S, I>, count: usize) {
    isa.run(
        #[inline(always)]
        move || {
            // If it knew the constants, the optimiser would build some of them lane by lane.
            let table = core::hint::black_box(Residues::<S, I>::SYSTEM.table.as_ptr());
            let kernel = Kernel {
                isa,
                table,
                systems: PhantomData,
            };
            // SAFETY: the caller's promise.
            unsafe {
                for i in 0..count {
                    kernel.digits(values.add(i));
                }
                kernel.in_groups::<false>(values, count);
                kernel.in_groups::<true>(values, count);
            }
        },
    );
}

/// ρ of a sum, which is first folded if `fold`. This is Montgomery's step, with a signed digit.
#[inline(always)]
fn finish<I: Isa>(z: Register<I>, primes: Primes<I>, fold: bool) -> Register<I> {
    let z = if fold { Signed32::fold(z, primes) } else { z };
    let digit = z.mul_32(primes.inverse());
    (z - digit.mul_32(primes.prime())).shift_right(32)
}

/// See [`Kernel::PAIRED_ROWS`].
#[repr(align(64))]
struct PairedRows([[[i64; 8]; 24]; 2]);

/// The steps. In all of them, the pointer must be to as many elements as the step takes.
struct Kernel<S, I> {
    isa: I,
    table: *const i64,
    systems: PhantomData<S>,
}

impl<S: ResidueSystems, I: Isa> Kernel<S, I> {
    const PRIMES: usize = Residues::<S, I>::SYSTEM.primes;
    /// How many registers a base takes.
    const REGISTERS: usize = Residues::<S, I>::REGISTERS / 2;
    const FOLDS: [bool; 2] = Residues::<S, I>::SYSTEM.folds;

    /// How many primes of a base fill no whole register.
    const LEFT_OVER: usize = Self::PRIMES % I::WIDTH;
    /// Whether their register is at most half full, so that one product can serve it for two rows.
    const PAIRS_ROWS: bool = Self::LEFT_OVER > 0 && 2 * Self::LEFT_OVER <= I::WIDTH;

    /// For each base and each pair of rows, the register that multiplies their two digits in turn. A
    /// lane and its mirror image hold one column, in the two rows. Their sum is right for the first,
    /// and the lanes beyond the primes mean nothing.
    const PAIRED_ROWS: &'static PairedRows = &{
        let (system, mut rows) = (Residues::<S, I>::SYSTEM, [[[0; 8]; 24]; 2]);
        let mut i = 0;
        while Self::PAIRS_ROWS && i < Self::PRIMES / 2 * 2 * I::WIDTH {
            let (pair, base, lane) = (i / I::WIDTH / 2, i / I::WIDTH % 2, i % I::WIDTH);
            let column = if 2 * lane < I::WIDTH {
                lane
            } else {
                I::WIDTH - 1 - lane
            };
            let start = system.start(Row::Matrix(2 * pair + lane % 2), [Base::A, Base::B][base]);
            rows[base][pair][lane] = system.table[start + Self::PRIMES - Self::LEFT_OVER + column];
            i += 1;
        }
        PairedRows(rows)
    };

    /// Two elements need registers for their sums, two digits, an entry of the matrix and a product.
    /// Three are taken only where two have too few sums to keep the multipliers busy.
    const fn has_groups_of(group: usize) -> bool {
        let sums = Self::REGISTERS;
        match group {
            1 => true,
            2 => 2 * sums + 4 <= I::REGISTERS,
            _ => sums * I::WIDTH <= 16 && sums <= 3,
        }
    }

    /// The primes of a register, which must exist.
    #[inline(always)]
    unsafe fn primes(&self, base: Base, register: usize) -> Primes<I> {
        let index = base as usize * Self::REGISTERS + register;
        // SAFETY: the table is that of the system, and the caller's promise.
        unsafe { Residues::<S, I>::primes(self.isa, self.table, index) }
    }

    /// Where a register of an element lies.
    #[inline(always)]
    fn address(value: *mut Residues<S, I>, base: Base, register: usize) -> *mut i64 {
        let index = base as usize * Self::REGISTERS + register;
        value.cast::<i64>().wrapping_add(index * I::WIDTH)
    }

    /// Step 1: base A becomes the digits σ.
    #[inline(always)]
    unsafe fn digits(&self, value: *mut Residues<S, I>) {
        // SAFETY: each register exists.
        unsafe {
            unrolled!(r < Self::REGISTERS, up to 12 => {
                let (primes, at) = (self.primes(Base::A, r), Self::address(value, Base::A, r));
                finish(Register::load(self.isa, at), primes, Self::FOLDS[0]).store(at);
            });
        }
    }

    /// [`extend`](Self::extend), on as many elements at once as have room for their sums in registers.
    #[inline(always)]
    unsafe fn in_groups<const LAST: bool>(
        &self,
        mut values: *mut Residues<S, I>,
        mut count: usize,
    ) {
        macro_rules! groups_of {
            ($($size:literal),*) => {$(
                if const { Self::has_groups_of($size) } {
                    // A lone element is slow, so a large group leaves none.
                    while count >= $size && ($size < 3 || count != $size + 1) {
                        // SAFETY: that many elements are left.
                        unsafe {
                            self.extend::<$size, LAST>(values);
                            (values, count) = (values.add($size), count - $size);
                        }
                    }
                }
            )*};
        }
        groups_of!(3, 2, 1);
    }

    /// Step 2, after which base B is that of the result; or if `LAST` step 3, which
    /// completes the result. Each adds to one base the lanes of the other times a matrix, whose loads
    /// the `N` elements share.
    #[inline(always)]
    unsafe fn extend<const N: usize, const LAST: bool>(&self, values: *mut Residues<S, I>) {
        let (from, to) = if LAST {
            (Base::B, Base::A)
        } else {
            (Base::A, Base::B)
        };
        let (isa, mut sums) = (self.isa, [[MaybeUninit::<Register<I>>::uninit(); 12]; N]);
        let zero = Register::splat(isa, 0);
        // SAFETY: each element, register and row exists, and each sum is written before it is read.
        unsafe {
            let at = inlined!(|e, base, r| Self::address(values.add(e), base, r));
            unrolled!(e < N, up to 4 => {
                let k = if LAST { self.quotient(values.add(e)) } else { zero };
                unrolled!(r < Self::REGISTERS, up to 12 => {
                    sums[e][r].write(if LAST {
                        k.mul_32(self.primes(to, r).quotient())
                    } else {
                        Register::load(isa, at(e, to, r))
                    });
                });
            });

            // Adds row `i` to the first `registers` sums of each element.
            let mut add_row = inlined!(|i: usize, registers: usize| {
                let mut digits = [zero; N];
                unrolled!(e < N, up to 4 => digits[e] = Register::splat(isa, *at(e, from, 0).add(i)));
                unrolled!(r < Self::REGISTERS, up to 12 => if r < registers {
                    let entries = self.primes(to, r).row(const { Row::Matrix(0).index(0) } + i);
                    unrolled!(e < N, up to 4 => {
                        let sum = sums[e][r].assume_init_mut();
                        *sum = Signed32::mul_add(*sum, digits[e], entries);
                    });
                });
            });
            // Two rows at a time, or the loop's own instructions would hold up the products.
            for pair in 0..Self::PRIMES / 2 {
                add_row(2 * pair, Self::REGISTERS - usize::from(Self::PAIRS_ROWS));
                add_row(
                    2 * pair + 1,
                    Self::REGISTERS - usize::from(Self::PAIRS_ROWS),
                );
            }
            if const { Self::PRIMES % 2 == 1 } {
                add_row(Self::PRIMES - 1, Self::REGISTERS);
            }
            if const { Self::PAIRS_ROWS } {
                let paired = self.paired_products::<N>(values, from, to);
                unrolled!(e < N, up to 4 => {
                    let last = sums[e][Self::PRIMES / I::WIDTH].assume_init_mut();
                    *last = *last + paired[e] + paired[e].reverse();
                });
            }

            unrolled!(r < Self::REGISTERS, up to 12 => unrolled!(e < N, up to 4 => {
                let (sum, primes) = (sums[e][r].assume_init(), self.primes(to, r));
                finish(sum, primes, !LAST && Self::FOLDS[1]).store(at(e, to, r));
            }));
        }
    }

    /// For each element, its digits times the [`PAIRED_ROWS`](Self::PAIRED_ROWS).
    #[inline(always)]
    unsafe fn paired_products<const N: usize>(
        &self,
        values: *mut Residues<S, I>,
        from: Base,
        to: Base,
    ) -> [Register<I>; N] {
        // If it knew these for the same digits, the optimiser would shuffle them where a load is free.
        let values = values.wrapping_add(opaque(0) as usize);
        let mut sums = [Signed32::zero(self.isa); N];
        for (pair, entries) in Self::PAIRED_ROWS.0[to as usize][..Self::PRIMES / 2]
            .iter()
            .enumerate()
        {
            // SAFETY: the entries fill a register, and each element has both digits.
            unsafe {
                let entries = Register::load(self.isa, entries.as_ptr());
                unrolled!(e < N, up to 4 => {
                    let digits = Self::address(values.add(e), from, 0).cast::<[i64; 2]>().add(pair);
                    sums[e] = Signed32::mul_add(sums[e], Register::splat_pair(self.isa, *digits), entries);
                });
            }
        }
        sums
    }

    /// k, from base B.
    #[inline(always)]
    unsafe fn quotient(&self, value: *mut Residues<S, I>) -> Register<I> {
        let mut sum = Signed32::zero(self.isa);
        // SAFETY: each register exists.
        unsafe {
            unrolled!(r < Self::REGISTERS, up to 12 => {
                let b = Register::load(self.isa, Self::address(value, Base::B, r));
                sum = Signed32::mul_add(sum, b, self.primes(Base::B, r).quotient());
            });
        }
        let rounding = sum.constant(const { Residues::<S, I>::SYSTEM.rounding });
        (sum.total() + rounding).shift_right(32)
    }
}
