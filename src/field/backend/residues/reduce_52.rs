//! Montgomery reduction by M on the 52-bit multiplier: the three steps of [`sextic_bounds`].
//!
//! The kernel takes four elements at once and transposes them, so that a register holds the same two
//! residues of each. At most one lane in a base then idles, whatever t is. Residues are unsigned here:
//! each stands for itself less [`Row::Centre`], and the constants make up for that.

use super::multiplier::{Multiply, Primes, SumOfHalves, Unsigned52};
use super::{ResidueIsa, ResidueSystems, Residues};
use crate::field::backend::isa::{Isa52, Register};
use crate::field::backend::{inlined, linear, unrolled};
use sextic_bounds::{Base, Row};

/// Room for the transposed registers of one base.
type Pairs<I> = [Register<I>; 16];

/// Reduces `count` parked sums in place.
///
/// # Safety
///
/// `values` must point to that many elements.
#[inline(always)]
pub unsafe fn reduce<S: ResidueSystems, I: ResidueIsa + Isa52>(
    isa: I,
    values: *mut Residues<S, I>,
    count: usize,
) {
    isa.run(
        #[inline(always)]
        move || {
            let mut first = 0;
            while first < count {
                // If it knew the constants, the optimiser would copy them all to the stack.
                let table = core::hint::black_box(Residues::<S, I>::SYSTEM.repeated.as_ptr());
                let kernel = Kernel::<S, I>(isa, table, core::marker::PhantomData);
                // A short group repeats its last element.
                let element = inlined!(|e: usize| values.wrapping_add((first + e).min(count - 1)));
                // SAFETY: the table is that of the system, and the caller promises the elements.
                unsafe { kernel.group([element(0), element(1), element(2), element(3)]) };
                first += 4;
            }
        },
    );
}

/// The token, and the system's [`repeated`](sextic_bounds::System::repeated) rows.
struct Kernel<S, I>(I, *const i64, core::marker::PhantomData<S>);

impl<S: ResidueSystems, I: ResidueIsa + Isa52> Kernel<S, I> {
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

    /// Reduces four elements, which must exist and need not differ.
    #[inline(always)]
    unsafe fn group(&self, elements: [*mut Residues<S, I>; 4]) {
        let zero = Register::splat(self.0, 0);
        // Base A, and then base B.
        let mut z = [zero; 32];
        // SAFETY: each element, register and pair exists.
        unsafe {
            let at = inlined!(|e: usize, r: usize| elements[e].cast::<i64>().add(8 * r));
            unrolled!(r < Self::REGISTERS, up to 8 => {
                let load = inlined!(|e| Register::load(self.0, at(e, r)));
                let pairs = transpose([load(0), load(1), load(2), load(3)]);
                unrolled!(j < 4, up to 4 => z[4 * r + j] = pairs[j]);
            });

            let (mut digits, mut b, mut a) = ([zero; 16], [zero; 16], [zero; 16]);
            unrolled!(j < Self::PAIRS, up to 16 => {
                let primes = self.primes(Base::A, j);
                digits[j] = Unsigned52::shorten(z[j] + primes.offset(), primes);
                b[j] = z[Self::PAIRS + j];
            });
            self.extend::<false>(&digits, &mut b);
            self.extend::<true>(&b, &mut a);

            let centre = self.primes(Base::A, 0).centre();
            unrolled!(j < Self::PAIRS, up to 16 => {
                (z[j], z[Self::PAIRS + j]) = (a[j] - centre, b[j] - centre);
            });
            unrolled!(r < Self::REGISTERS, up to 8 => {
                let registers = transpose([z[4 * r], z[4 * r + 1], z[4 * r + 2], z[4 * r + 3]]);
                unrolled!(e < 4, up to 4 => registers[e].store(at(e, r)));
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
                // k is one more digit. It takes the idle lane, if there is one.
                let (x, y) = match LAST && 2 * i + 1 == Self::PRIMES {
                    true => (digits[i].interleave(k), k.interleave(digits[i])),
                    false => (digits[i], digits[i].swap()),
                };
                shared = Unsigned52::mul_add(shared, x, y);
                let row = const { Row::Matrix(0).index(0) } + 2 * i;
                unrolled!(j < Self::PAIRS, up to 16 => {
                    let primes = self.primes(to, j);
                    sums[j] = Unsigned52::mul_add(sums[j], x + primes.row(row), y + primes.row(row + 1));
                });
            });
            unrolled!(i < Self::PAIRS, up to 16 => add_rows(i));
            let mut finish = inlined!(|j: usize| {
                let (primes, mut sum) = (self.primes(to, j), sums[j]);
                if const { LAST && Self::PRIMES % 2 == 0 } {
                    sum = Unsigned52::mul_add(sum, k, primes.quotient());
                }
                let (sum, shared) = (&sum, &shared);
                let parked = Unsigned52::divide(linear!(|sum, shared| [sum - shared]), primes);
                out[j] = Unsigned52::shorten(parked, primes);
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
fn transpose<I: Isa52>(rows: [Register<I>; 4]) -> [Register<I>; 4] {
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
