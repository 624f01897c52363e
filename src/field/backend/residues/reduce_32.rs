//! Montgomery reduction on the 32-bit multiplier, in the three steps that [`sextic_bounds`] derives.
//!
//! Step 1 turns the t residues of base A into digits. Step 2 multiplies the digits by the matrix T₁, which
//! gives the result in base B. Step 3 multiplies base B by the matrix T₂ and corrects by a quotient k, which
//! gives the result in base A.
//!
//! A register holds residues of one element, and a step adds a digit times a row of its matrix to each
//! register of a base. The last register of a base, its *tail*, is seldom full, and two things use that room:
//!
//! - If the tail is at most half full, both bases have theirs in one register, and one product serves it for
//!   two rows of the matrix.
//! - If it still has a lane to spare, that lane sums k as one more column of T₂.
//!
//! This kernel does not use Winograd's inner product, as the 52-bit one does. Here it would replace a product
//! and a sum by a shuffle and a sum, which on Zen 5 take the same time.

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
            // Hide the table's address: if the optimiser knew the constants, it would build some of them lane
            // by lane.
            let table = core::hint::black_box(Residues::<S, I>::SYSTEM.table.as_ptr());
            let kernel = Kernel {
                isa,
                table,
                systems: PhantomData,
            };
            // SAFETY: our caller guarantees that `values` points to `count` elements, which is all that the
            // steps touch, and `table` is the system's own.
            unsafe {
                kernel.digits(values, count);
                kernel.in_groups::<false>(values, count);
                kernel.in_groups::<true>(values, count);
            }
        },
    );
}

/// Returns Montgomery's step ρ(z) = z/2^32 modulo each lane's prime, with a signed digit. If `fold`, z is
/// folded first. It is a closure so that the constants are loaded once for all calls.
#[inline(always)]
fn rho<I: Isa>(primes: Primes<I>, fold: bool) -> impl Fn(Register<I>) -> Register<I> {
    let (prime, inverse, multiple) = (primes.prime(), primes.inverse(), primes.fold());
    inlined!(move |z| {
        let z = if fold {
            Signed32::fold_by(z, multiple)
        } else {
            z
        };
        (z - z.mul_32(inverse).mul_32(prime)).shift_right(32)
    })
}

/// The constants of a register that the two bases share.
#[repr(C, align(64))]
struct SharedRows {
    /// The matrix entries for the shared register, for each base and each pair of rows.
    ///
    /// A base needs only half of that register, so one multiplication serves two rows of its matrix T. For
    /// base A on four lanes, with the leftover columns a and b, and the rows i and j = i + 1:
    ///
    /// ```text
    /// digits    dᵢ        dⱼ        dᵢ        dⱼ
    /// entries   T[i][a]   T[j][b]   T[i][b]   T[j][a]
    /// ```
    ///
    /// Adding the product to its own reverse leaves the sum of column a in lane 0, and that of column b in
    /// lane 1. Base B has its columns in the opposite order, so that it finds a and b in lanes 2 and 3.
    pairs: [[[i64; 8]; 24]; 2],
    /// The fractions cⱼ/nⱼ from which k is computed, in the half that belongs to base B. The other half is
    /// zero, so that the residues of A add nothing.
    fractions: [i64; 8],
}

/// The steps of the reduction. `table` points to the system's table. Every step must be given a pointer to as
/// many valid elements as it works on.
struct Kernel<S, I> {
    isa: I,
    table: *const i64,
    systems: PhantomData<S>,
}

impl<S: ResidueSystems, I: Isa> Kernel<S, I> {
    const PRIMES: usize = Residues::<S, I>::SYSTEM.primes;
    /// How many registers a base has residues in.
    const REGISTERS: usize = Self::PRIMES.div_ceil(I::WIDTH);
    const FOLDS: [bool; 2] = Residues::<S, I>::SYSTEM.folds;

    /// The index of the tail among the registers of a base.
    const TAIL: usize = Self::PRIMES / I::WIDTH;
    /// How many primes the tail has. It is 0 if the base fills whole registers, and so has no tail.
    const LEFT_OVER: usize = Self::PRIMES % I::WIDTH;
    const SHARES_TAIL: bool = Residues::<S, I>::SHARES_REGISTER;
    /// Whether the tail of A has a lane for k.
    const HAS_SPARE_LANE: bool = Self::LEFT_OVER > 0 && 2 * Self::LEFT_OVER != I::WIDTH;

    const SHARED_ROWS: &'static SharedRows = &{
        let (system, half, first) = (
            Residues::<S, I>::SYSTEM,
            I::WIDTH / 2,
            Self::TAIL * I::WIDTH,
        );
        let mut rows = SharedRows {
            pairs: [[[0; 8]; 24]; 2],
            fractions: [0; 8],
        };
        let mut i = 0;
        while Self::SHARES_TAIL && i < Self::PRIMES.div_ceil(2) * I::WIDTH {
            let (pair, lane) = (i / I::WIDTH, i % I::WIDTH);
            let row = Row::Matrix(2 * pair + lane % 2);
            let in_a = if lane < half {
                lane
            } else {
                I::WIDTH - 1 - lane
            };
            let in_b = half - 1 - in_a;
            rows.pairs[0][pair][lane] = system.table[system.start(row, Base::A) + first + in_a];
            rows.pairs[1][pair][lane] = system.table[system.start(row, Base::B) + first + in_b];
            rows.fractions[half + in_b] =
                system.table[system.start(Row::Quotient, Base::B) + first + in_b];
            i += 1;
        }
        rows
    };

    /// Whether steps 2 and 3 should work on `group` elements at once. Two elements need registers for their
    /// sums, two digits, an entry of the matrix and a product. Three are taken only where two have too few sums
    /// to keep the multipliers busy.
    const fn has_groups_of(group: usize) -> bool {
        let sums = Self::REGISTERS;
        match group {
            1 => true,
            2 => 2 * sums + 4 <= I::REGISTERS,
            _ => sums * I::WIDTH <= 16 && sums <= 3,
        }
    }

    #[inline(always)]
    const fn is_shared(register: usize) -> bool {
        Self::SHARES_TAIL && register == Self::TAIL
    }

    /// Converts the index of a register within a base to its index within an element.
    #[inline(always)]
    fn index(base: Base, register: usize) -> usize {
        Residues::<S, I>::lane_of(base, register * I::WIDTH) / I::WIDTH
    }

    /// The constants for one register of a base. `register` must be below `REGISTERS`.
    #[inline(always)]
    unsafe fn primes(&self, base: Base, register: usize) -> Primes<I> {
        // SAFETY: `self.table` is the system's table. Our caller guarantees that the base has this register, so
        // `index` gives one of an element's registers.
        unsafe { Residues::<S, I>::primes(self.isa, self.table, Self::index(base, register)) }
    }

    /// The address of one register of a base, in the element at `value`.
    #[inline(always)]
    fn address(value: *mut Residues<S, I>, base: Base, register: usize) -> *mut i64 {
        value
            .cast::<i64>()
            .wrapping_add(Self::index(base, register) * I::WIDTH)
    }

    /// Writes a register of base A, and keeps any residues of B that share it. `value` must point to an
    /// element, and `register` must be below `REGISTERS`.
    #[inline(always)]
    unsafe fn store_in_a(
        &self,
        value: *mut Residues<S, I>,
        register: usize,
        residues: Register<I>,
    ) {
        let at = Self::address(value, Base::A, register);
        // SAFETY: our caller guarantees a valid element and a register that it has, so `at` points to `WIDTH`
        // lanes that we may read and write.
        unsafe {
            match Self::is_shared(register) {
                true => residues.halves(Register::load(self.isa, at)).store(at),
                false => residues.store(at),
            }
        }
    }

    /// Step 1: replaces the parked sums in base A of each element by the digits σ.
    #[inline(always)]
    unsafe fn digits(&self, values: *mut Residues<S, I>, count: usize) {
        // SAFETY: our caller guarantees `count` elements at `values`, and `e` is below that. `r` is below
        // `REGISTERS`, the number of registers in a base.
        unsafe {
            unrolled!(r < Self::REGISTERS, up to 12 => {
                let rho = rho(self.primes(Base::A, r), Self::FOLDS[0]);
                for e in 0..count {
                    let sum = Register::load(self.isa, Self::address(values.add(e), Base::A, r));
                    self.store_in_a(values.add(e), r, rho(sum));
                }
            });
        }
    }

    /// Runs [`extend`](Self::extend) over `count` elements, on as many at once as have room for their sums in
    /// registers.
    #[inline(always)]
    unsafe fn in_groups<const LAST: bool>(
        &self,
        mut values: *mut Residues<S, I>,
        mut count: usize,
    ) {
        macro_rules! groups_of {
            ($($size:literal),*) => {$(
                if const { Self::has_groups_of($size) } {
                    // A single element is slow, so four remaining elements go as two and two, and not as three
                    // and one.
                    while count >= $size && ($size < 3 || count != $size + 1) {
                        // SAFETY: `values` points to `count` remaining elements, and the loop's condition shows
                        // that there are at least `$size` of them.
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

    /// Extends `N` elements from one base to the other, by multiplying the lanes of that base by a matrix. Step
    /// 2 computes base B of the result from the digits in A. Step 3, if `LAST`, computes base A from B. Each
    /// entry of the matrix is loaded once for all `N` elements.
    #[inline(always)]
    unsafe fn extend<const N: usize, const LAST: bool>(&self, values: *mut Residues<S, I>) {
        let (from, to) = if LAST {
            (Base::B, Base::A)
        } else {
            (Base::A, Base::B)
        };
        let (isa, zero) = (self.isa, Register::splat(self.isa, 0));
        let (mut sums, mut paired) = ([[MaybeUninit::<Register<I>>::uninit(); 12]; N], [zero; N]);
        // A second pointer to the elements, which the optimiser cannot relate to the first. Otherwise it would
        // build each pair of digits by shuffles, although loading the pair again is free.
        let same_values = values.wrapping_add(opaque(0) as usize);
        // SAFETY: our caller guarantees `N` elements, `r` is below `REGISTERS`, and the table has a row of the
        // matrix for each of the t digits. The first loop writes `sums[e][r]` for all those `e` and `r`, before
        // any is read. A pair of digits starts at an even lane, so it lies within one register. If t is odd,
        // the last pair ends in a padding lane of that register, which is multiplied by zero.
        unsafe {
            unrolled!(e < N, up to 4 => {
                let k = if const { LAST && !Self::HAS_SPARE_LANE } { self.quotient(values.add(e)) } else { zero };
                unrolled!(r < Self::REGISTERS, up to 12 => {
                    sums[e][r].write(if const { !LAST } {
                        Register::load(isa, Self::address(values.add(e), to, r))
                    } else if const { Self::HAS_SPARE_LANE } {
                        self.primes(to, r).start()
                    } else {
                        k.mul_32(self.primes(to, r).quotient())
                    });
                });
            });

            // Adds row `i` to the sums that have a register of their own.
            let mut add_row = inlined!(|i: usize, lane: usize| {
                let mut digits = [zero; N];
                unrolled!(e < N, up to 4 => digits[e] = Register::splat(isa, *values.add(e).cast::<i64>().add(lane)));
                unrolled!(r < Self::REGISTERS, up to 12 => if !Self::is_shared(r) {
                    let entries = self.primes(to, r).row(const { Row::Matrix(0).index(0) } + i);
                    unrolled!(e < N, up to 4 => {
                        let sum = sums[e][r].assume_init_mut();
                        *sum = Signed32::mul_add(*sum, digits[e], entries);
                    });
                });
            });
            // Two rows at a time, or the loop's own instructions would hold up the products.
            let mut add_pair = inlined!(|pair: usize, is_whole: bool| {
                let lane = Residues::<S, I>::lane_of(from, 2 * pair);
                add_row(2 * pair, lane);
                if is_whole {
                    add_row(2 * pair + 1, lane + 1);
                }
                if const { Self::SHARES_TAIL } {
                    let entries =
                        Register::load(isa, Self::SHARED_ROWS.pairs[to as usize][pair].as_ptr());
                    unrolled!(e < N, up to 4 => {
                        let digits = same_values.add(e).cast::<i64>().add(lane).cast::<[i64; 2]>();
                        paired[e] = Signed32::mul_add(paired[e], Register::splat_pair(isa, *digits), entries);
                    });
                }
            });
            for pair in 0..Self::PRIMES / 2 {
                add_pair(pair, true);
            }
            if const { Self::PRIMES % 2 == 1 } {
                add_pair(Self::PRIMES / 2, false);
            }

            unrolled!(e < N, up to 4 => {
                if const { Self::SHARES_TAIL } {
                    let tail = sums[e][Self::TAIL].assume_init_mut();
                    *tail = *tail + paired[e] + paired[e].reverse();
                }
                if const { LAST && Self::HAS_SPARE_LANE } {
                    let k = sums[e][Self::TAIL].assume_init().splat_high(Self::LEFT_OVER as u32);
                    unrolled!(r < Self::REGISTERS, up to 12 => {
                        let sum = sums[e][r].assume_init_mut();
                        *sum = Signed32::mul_add(*sum, k, self.primes(to, r).quotient());
                    });
                }
            });
            unrolled!(r < Self::REGISTERS, up to 12 => {
                let rho = rho(self.primes(to, r), !LAST && Self::FOLDS[1]);
                unrolled!(e < N, up to 4 => {
                    let residues = rho(sums[e][r].assume_init());
                    if LAST {
                        self.store_in_a(values.add(e), r, residues);
                    } else {
                        residues.store(Self::address(values.add(e), to, r));
                    }
                });
            });
        }
    }

    /// Computes the quotient k of step 3 from base B, in every lane. It serves systems whose tail has no spare
    /// lane in which to sum k.
    #[inline(always)]
    unsafe fn quotient(&self, value: *mut Residues<S, I>) -> Register<I> {
        let mut sum = Signed32::zero(self.isa);
        // SAFETY: our caller guarantees that `value` points to an element, and `r` is below `REGISTERS`.
        // `fractions` has eight entries, which is the greatest `WIDTH`.
        unsafe {
            unrolled!(r < Self::REGISTERS, up to 12 => {
                let b = Register::load(self.isa, Self::address(value, Base::B, r));
                let fractions = match Self::is_shared(r) {
                    true => Register::load(self.isa, Self::SHARED_ROWS.fractions.as_ptr()),
                    false => self.primes(Base::B, r).quotient(),
                };
                sum = Signed32::mul_add(sum, b, fractions);
            });
        }
        let rounding = sum.constant(const { Residues::<S, I>::SYSTEM.rounding });
        (sum.total() + rounding).shift_right(32)
    }
}
