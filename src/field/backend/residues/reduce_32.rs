//! Montgomery reduction by M on the 32-bit multiplier: the three steps of [`sextic_bounds`].
//!
//! A register holds residues of one element, and a step adds a digit times a row of its matrix to each
//! register of a base. The last register of a base, its *tail*, is seldom full, and two things use that room:
//!
//! - If the tail is at most half full, both bases have theirs in one register, and one product serves it for
//!   two rows of the matrix.
//! - If it still has a lane to spare, that lane sums k as one more column of T₂.
//!
//! Winograd's inner product, which the 52-bit kernel takes, would here trade a product and a sum for a
//! shuffle and a sum. On Zen 5 that took the same time.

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
                kernel.digits(values, count);
                kernel.in_groups::<false>(values, count);
                kernel.in_groups::<true>(values, count);
            }
        },
    );
}

/// ρ modulo these primes, of a sum that is first folded if `fold`. This is Montgomery's step, with a signed
/// digit. The constants are loaded once for all calls.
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
    /// cⱼ/nⱼ in the half of base B, and zeros in the other.
    fractions: [i64; 8],
}

/// The steps. In all of them, the pointer must be to as many elements as the step takes.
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

    /// The index of the tail among those registers, and how many primes it has. That may be none.
    const TAIL: usize = Self::PRIMES / I::WIDTH;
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

    #[inline(always)]
    const fn is_shared(register: usize) -> bool {
        Self::SHARES_TAIL && register == Self::TAIL
    }

    /// The place of a base's register among those of an element.
    #[inline(always)]
    fn index(base: Base, register: usize) -> usize {
        Residues::<S, I>::lane_of(base, register * I::WIDTH) / I::WIDTH
    }

    /// The primes of a register, which must exist.
    #[inline(always)]
    unsafe fn primes(&self, base: Base, register: usize) -> Primes<I> {
        // SAFETY: the table is that of the system, and the caller's promise.
        unsafe { Residues::<S, I>::primes(self.isa, self.table, Self::index(base, register)) }
    }

    /// Where a register of an element lies.
    #[inline(always)]
    fn address(value: *mut Residues<S, I>, base: Base, register: usize) -> *mut i64 {
        value
            .cast::<i64>()
            .wrapping_add(Self::index(base, register) * I::WIDTH)
    }

    /// Writes a register of base A, which must exist, and keeps any residues of B that share it.
    #[inline(always)]
    unsafe fn store_in_a(
        &self,
        value: *mut Residues<S, I>,
        register: usize,
        residues: Register<I>,
    ) {
        let at = Self::address(value, Base::A, register);
        // SAFETY: the caller's promise.
        unsafe {
            match Self::is_shared(register) {
                true => residues.halves(Register::load(self.isa, at)).store(at),
                false => residues.store(at),
            }
        }
    }

    /// Step 1: base A becomes the digits σ.
    #[inline(always)]
    unsafe fn digits(&self, values: *mut Residues<S, I>, count: usize) {
        // SAFETY: each element and register exists.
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
        let (isa, zero) = (self.isa, Register::splat(self.isa, 0));
        let (mut sums, mut paired) = ([[MaybeUninit::<Register<I>>::uninit(); 12]; N], [zero; N]);
        // If it knew that both point to the same digits, the optimiser would shuffle where a load is free.
        let same_values = values.wrapping_add(opaque(0) as usize);
        // SAFETY: each element, register and row exists, and each sum is written before it is read. A pair
        // of digits lies within one register. If t is odd, the last pair ends in a lane that counts zero times.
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

    /// k from base B, where no spare lane gives it.
    #[inline(always)]
    unsafe fn quotient(&self, value: *mut Residues<S, I>) -> Register<I> {
        let mut sum = Signed32::zero(self.isa);
        // SAFETY: each register exists.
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
