//! Montgomery reduction by M on the 52-bit multiplier: the three steps of [`sextic_bounds`].
//!
//! The kernel takes four elements at once and transposes them, so that a register holds the same two
//! residues of each. At most one lane in a base then idles, whatever t is. Residues are unsigned here:
//! each stands for itself less [`Row::Centre`], and the constants make up for that.

use core::marker::PhantomData;
use core::mem::MaybeUninit;

use sextic_bounds::{Base, Row};

use super::multiplier::{Multiply, Primes, SumOfHalves, Unsigned52};
use super::{ResidueSystems, Residues};
use crate::field::backend::isa::{Isa, Register, align_frame};
use crate::field::backend::{inlined, linear, unrolled, unrolled_array};

/// Room for the transposed registers of one base.
type Pairs<I> = [Register<I>; 16];

/// Reduces `count` parked sums in place.
///
/// # Safety
///
/// `values` must point to that many elements.
#[inline(always)]
pub unsafe fn reduce<S: ResidueSystems, I: Isa>(isa: I, values: *mut Residues<S, I>, count: usize) {
    isa.run(
        #[inline(always)]
        move || {
            align_frame(isa);
            if count == 0 {
                return;
            }
            // A short group repeats its last element.
            let group = inlined!(|g: usize| {
                unrolled_array(inlined!(
                    |e: usize| values.wrapping_add((4 * g + e).min(count - 1))
                ))
            });
            // If it knew the constants, the optimiser would copy them all to the stack.
            let kernel = inlined!(|| {
                let table = core::hint::black_box(Residues::<S, I>::SYSTEM.repeated.as_ptr());
                Kernel::<S, I>(isa, table, PhantomData)
            });
            let (groups, mut extended) = (count.div_ceil(4), MaybeUninit::uninit());
            // SAFETY: the table is that of the system, and the caller promises the elements. Each turn but
            // the first finds `extended` written.
            unsafe {
                // The three steps of a turn take three groups, so that none waits for the one before it.
                let mut loaded = kernel().digits(group(0));
                for g in 0..groups + 1 {
                    let (kernel, [digits, mut b], previous) = (kernel(), loaded, extended);
                    if g + 1 < groups {
                        loaded = kernel.digits(group(g + 1));
                    }
                    if g < groups {
                        kernel.extend::<false>(&digits, &mut b);
                        extended = MaybeUninit::new(b);
                    }
                    if g > 0 {
                        kernel.finish(group(g - 1), previous.assume_init_ref());
                    }
                }
            }
        },
    );
}

/// The token, and the system's [`repeated`](sextic_bounds::System::repeated) rows.
struct Kernel<S, I>(I, *const i64, PhantomData<S>);

impl<S: ResidueSystems, I: Isa> Kernel<S, I> {
    const PRIMES: usize = Residues::<S, I>::SYSTEM.primes;
    /// How many transposed registers a base takes.
    const PAIRS: usize = Self::PRIMES.div_ceil(2);
    const REGISTERS: usize = Residues::<S, I>::REGISTERS;

    /// The primes of a transposed register, which must exist.
    #[inline(always)]
    unsafe fn primes(&self, base: Base, pair: usize) -> Primes<I> {
        let (stride, width) = const {
            let system = Residues::<S, I>::SYSTEM;
            assert!(I::WIDTH == 8);
            assert!(system.repeated.len() == 4 * system.start(Row::Entry(0), Base::A));
            (4 * system.stride(), system.width)
        };
        let lane = 8 * (base as usize * Self::PAIRS + pair);
        // SAFETY: the caller's promise, and the length asserted above.
        unsafe { Primes::new(self.0, self.1.add(lane), stride, width) }
    }

    /// Step 1 on four elements, which must exist and need not differ. It returns their digits and base B.
    #[inline(always)]
    unsafe fn digits(&self, elements: [*mut Residues<S, I>; 4]) -> [Pairs<I>; 2] {
        let zero = Register::splat(self.0, 0);
        let (mut z, mut digits, mut b) = ([zero; 32], [zero; 16], [zero; 16]);
        // SAFETY: each element, register and pair exists.
        unsafe {
            unrolled!(r < Self::REGISTERS, up to 8 => {
                let load = inlined!(|e: usize| Register::load(self.0, elements[e].cast::<i64>().add(8 * r)));
                let pairs = transpose(unrolled_array(load));
                unrolled!(j < 4, up to 4 => z[4 * r + j] = pairs[j]);
            });
            unrolled!(j < Self::PAIRS, up to 16 => {
                let primes = self.primes(Base::A, j);
                digits[j] = Unsigned52::shorten(z[j] + primes.offset(), primes);
                b[j] = z[Self::PAIRS + j];
            });
        }
        [digits, b]
    }

    /// Step 3, after which both bases go back into the elements.
    #[inline(always)]
    unsafe fn finish(&self, elements: [*mut Residues<S, I>; 4], b: &Pairs<I>) {
        let zero = Register::splat(self.0, 0);
        let (mut z, mut a) = ([zero; 32], [zero; 16]);
        // SAFETY: each element, register and pair exists.
        unsafe {
            self.extend::<true>(b, &mut a);
            let centre = self.primes(Base::A, 0).centre();
            unrolled!(j < Self::PAIRS, up to 16 => {
                (z[j], z[Self::PAIRS + j]) = (a[j] - centre, b[j] - centre);
            });
            unrolled!(r < Self::REGISTERS, up to 8 => {
                let registers = transpose(unrolled_array(inlined!(|j: usize| z[4 * r + j])));
                unrolled!(e < 4, up to 4 => registers[e].store(elements[e].cast::<i64>().add(8 * r)));
            });
        }
    }

    /// Step 2, or if `LAST` step 3: adds `digits` times a matrix to the parked sums in `out`, and
    /// shortens them.
    ///
    /// Winograd's inner product takes one product for two digits x and y, whose entries in the matrix
    /// are T and U: xT + yU = (x + U)(y + T) − xy − TU. All outputs share the sum of the terms xy, and
    /// that of the terms TU is part of [`Row::Start`].
    #[inline(always)]
    unsafe fn extend<const LAST: bool>(&self, digits: &Pairs<I>, out: &mut Pairs<I>) {
        let (to, zero) = (
            if LAST { Base::A } else { Base::B },
            Register::splat(self.0, 0),
        );
        // Taking 2^63 from each parked sum makes it unsigned.
        let mut shared = SumOfHalves::new(zero, zero.constant(i64::MIN));
        let mut sums = [shared; 16];
        // SAFETY: each pair and row exists.
        unsafe {
            let k = if LAST { self.quotient(digits) } else { zero };
            unrolled!(j < Self::PAIRS, up to 16 => {
                sums[j] = SumOfHalves::new(self.primes(to, j).start(), out[j]);
            });
            let mut add_rows = inlined!(|i: usize| {
                let (x, is_alone) = (digits[i], 2 * i + 1 == Self::PRIMES);
                let row = const { Row::Matrix(0).index(0) } + 2 * i;
                if is_alone && !LAST {
                    let x = x.interleave(x);
                    return unrolled!(j < Self::PAIRS, up to 16 => {
                        sums[j] = Unsigned52::mul_add(sums[j], x, self.primes(to, j).row(row));
                    });
                }
                // k is one more digit. It takes the idle lane, if there is one.
                let (x, y) = match is_alone {
                    true => (x.interleave(k), k.interleave(x)),
                    false => (x, x.swap()),
                };
                shared = Unsigned52::mul_add(shared, x, y);
                unrolled!(j < Self::PAIRS, up to 16 => {
                    let primes = self.primes(to, j);
                    sums[j] = Unsigned52::mul_add(sums[j], x + primes.row(row), y + primes.row(row + 1));
                });
            });
            unrolled!(i < Self::PAIRS, up to 16 => add_rows(i));
            let mut finish = inlined!(|j: usize| {
                let (primes, sum, shared) = (self.primes(to, j), &sums[j], &shared);
                let mut sum = linear!(|sum, shared| [sum - shared]);
                if const { LAST && Self::PRIMES % 2 == 0 } {
                    sum = Unsigned52::mul_add(sum, k, primes.quotient());
                }
                out[j] = Unsigned52::shorten(Unsigned52::divide(sum, primes), primes);
            });
            unrolled!(j < Self::PAIRS, up to 16 => finish(j));
        }
    }

    /// k plus a constant that makes it unsigned, in both lanes of each element.
    #[inline(always)]
    unsafe fn quotient(&self, b: &Pairs<I>) -> Register<I> {
        let rounding = b[0].constant(const { Residues::<S, I>::SYSTEM.rounding });
        let mut sum = SumOfHalves::new(rounding, rounding.constant(0));
        // SAFETY: each pair exists.
        unsafe {
            unrolled!(j < Self::PAIRS, up to 16 => {
                sum = Unsigned52::mul_add(sum, b[j], self.primes(Base::B, j).quotient());
            });
        }
        let [low, high] = sum.halves();
        high + high.swap() + (low + low.swap()).shift_right(52)
    }
}

/// The transpose of a 4 × 4 matrix whose entries are pairs of lanes.
#[inline(always)]
fn transpose<I: Isa>(rows: [Register<I>; 4]) -> [Register<I>; 4] {
    let deal = inlined!(|[a, b, c, d]: [Register<I>; 4]| {
        [
            a.even_pairs(b),
            c.even_pairs(d),
            a.odd_pairs(b),
            c.odd_pairs(d),
        ]
    });
    deal(deal(rows))
}
