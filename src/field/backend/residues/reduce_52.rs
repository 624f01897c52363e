//! Montgomery reduction on the 52-bit multiplier, in the three steps that [`sextic_bounds`] derives.
//!
//! Step 1 turns the t residues of base A into digits. Step 2 multiplies the digits by a matrix, which gives the
//! result in base B. Step 3 multiplies base B by another matrix and corrects by a quotient k, which gives the
//! result in base A.
//!
//! The kernel takes a *group* of four elements w, x, y and z, and transposes them so that a register holds the
//! same pair of residues of each:
//!
//! ```text
//! as stored, a register of w     w0 w1 | w2 w3 | w4 w5 | w6 w7
//! transposed, pair 0             w0 w1 | x0 x1 | y0 y1 | z0 z1
//! transposed, pair 1             w2 w3 | x2 x3 | y2 y3 | z2 z3
//! ```
//!
//! So an element leaves at most one lane idle in each base, whatever t is. The multiplier needs unsigned
//! inputs, so inside the kernel every residue is too large by [`Row::Centre`], and the constants make up for
//! that.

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
            // The pointers to the elements of group g. If fewer than four are left, the last one is repeated.
            let group = inlined!(|g: usize| {
                unrolled_array(inlined!(
                    |e: usize| values.wrapping_add((4 * g + e).min(count - 1))
                ))
            });
            // Hide the table's address: if the optimiser knew the constants, it would copy them all to the
            // stack.
            let kernel = inlined!(|| {
                let table = core::hint::black_box(Residues::<S, I>::SYSTEM.repeated.as_ptr());
                Kernel::<S, I>(isa, table, PhantomData)
            });
            let (groups, mut extended) = (count.div_ceil(4), MaybeUninit::uninit());
            // SAFETY: the kernel holds the system's repeated rows. Our caller guarantees `count` elements,
            // which is not zero here, and `group` clamps every index to `count - 1`. `previous` is read only if
            // g > 0, and then turn g − 1 has written `extended`.
            unsafe {
                // The loop is a pipeline. Turn g runs step 1 on group g + 1, step 2 on group g and step 3 on
                // group g − 1, so that no step waits for the one before it.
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

/// The steps of the reduction. The fields are the processor token, and a pointer to the system's
/// [`repeated`](sextic_bounds::System::repeated) rows, which are laid out like transposed registers.
struct Kernel<S, I>(I, *const i64, PhantomData<S>);

impl<S: ResidueSystems, I: Isa> Kernel<S, I> {
    const PRIMES: usize = Residues::<S, I>::SYSTEM.primes;
    /// How many transposed registers a base takes.
    const PAIRS: usize = Self::PRIMES.div_ceil(2);
    const REGISTERS: usize = Residues::<S, I>::REGISTERS;

    /// The constants for one transposed register of a base. `pair` must be below `PAIRS`.
    #[inline(always)]
    unsafe fn primes(&self, base: Base, pair: usize) -> Primes<I> {
        let (stride, width) = const {
            let system = Residues::<S, I>::SYSTEM;
            assert!(I::WIDTH == 8);
            assert!(system.repeated.len() == 4 * system.start(Row::Entry(0), Base::A));
            (4 * system.stride(), system.width)
        };
        let lane = 8 * (base as usize * Self::PAIRS + pair);
        // SAFETY: our caller guarantees that `pair` is below `PAIRS`, so the eight lanes lie inside the first
        // row. The assertion above shows that the static table has every row before `Entry` at this stride.
        unsafe { Primes::new(self.0, self.1.add(lane), stride, width) }
    }

    /// Step 1 on a group. It returns the digits, and the parked sums of base B, both transposed. The four
    /// pointers must be to valid elements, and may be equal.
    #[inline(always)]
    unsafe fn digits(&self, elements: [*mut Residues<S, I>; 4]) -> [Pairs<I>; 2] {
        let zero = Register::splat(self.0, 0);
        let (mut z, mut digits, mut b) = ([zero; 32], [zero; 16], [zero; 16]);
        // SAFETY: our caller guarantees four valid elements. Each has `REGISTERS` registers of eight lanes, and
        // `r` is below that. `j` is below `PAIRS`, as `primes` requires.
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

    /// Step 3 on a group: computes base A from `b`, which is base B of the results. It then transposes both
    /// bases back, and stores them. The four pointers must be to writable elements, and may be equal.
    #[inline(always)]
    unsafe fn finish(&self, elements: [*mut Residues<S, I>; 4], b: &Pairs<I>) {
        let zero = Register::splat(self.0, 0);
        let (mut z, mut a) = ([zero; 32], [zero; 16]);
        // SAFETY: our caller guarantees four writable elements. Each has `REGISTERS` registers of eight lanes,
        // and `r` is below that. Pair 0 exists in any system that runs.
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

    /// Extends from one base to the other: step 2, or step 3 if `LAST`. It adds `digits` times a matrix to the
    /// parked sums in `out`, applies Montgomery's step, and shortens the results.
    ///
    /// Winograd's inner product halves the number of products. For two digits x and y, whose entries in one
    /// column of the matrix are T and U, it uses xT + yU = (x + U)(y + T) − xy − TU. The sum of the terms xy is
    /// computed once for all columns. The sum of the terms TU is a constant, and is part of [`Row::Start`].
    #[inline(always)]
    unsafe fn extend<const LAST: bool>(&self, digits: &Pairs<I>, out: &mut Pairs<I>) {
        let (to, zero) = (
            if LAST { Base::A } else { Base::B },
            Register::splat(self.0, 0),
        );
        // `shared` collects the terms xy, and is subtracted from every sum. It starts with 2^63 in its high
        // half, which makes the signed parked sums unsigned.
        let mut shared = SumOfHalves::new(zero, zero.constant(i64::MIN));
        let mut sums = [shared; 16];
        // SAFETY: `i` and `j` are below `PAIRS`, as `primes` requires. The table has t rows of the matrix,
        // rounded up to an even number, so rows 2i and 2i + 1 exist.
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
                // In step 3, k counts as one more digit. If t is odd, it is paired with the last digit.
                // Otherwise `finish` below adds its product.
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

    /// The quotient k of step 3, from base B, plus a constant that makes it unsigned. Both lanes of each
    /// element receive it.
    #[inline(always)]
    unsafe fn quotient(&self, b: &Pairs<I>) -> Register<I> {
        let rounding = b[0].constant(const { Residues::<S, I>::SYSTEM.rounding });
        let mut sum = SumOfHalves::new(rounding, rounding.constant(0));
        // SAFETY: `j` is below `PAIRS`, as `primes` requires.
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
