//! Conversions from words to residues and back. Each is a product with a precomputed matrix.
//!
//! The notation is that of `sextic_bounds`: M and N are the products of the primes in bases A and B, and S is
//! the Montgomery radix of words.

use core::mem::MaybeUninit;

use sextic_bounds::{Base, Row};

use super::multiplier::Multiply;
use super::{ResidueSystems, Residues};
use crate::field::PrimeField;
use crate::field::backend::isa::{Isa, Register};
use crate::field::backend::{AnyCpu, Sealed, words_of};
use crate::field::integer::window;

/// The length of the scratch arrays. It is enough for the digits of an element of any field that has a residue
/// system, and for t + 2 coefficients, where t is the number of primes in a base.
const MOST: usize = 64;

/// Converts `values` from words to residues.
///
/// The words of an element x hold x·S mod p. They are cut into digits, and digit i is multiplied by row i of
/// [`Row::Entry`]. The sum is congruent to x·M² modulo p, so one reduction leaves x·M, which stands for x.
#[inline(never)]
pub fn enter<S: ResidueSystems, I: Isa>(
    isa: I,
    out: &mut [MaybeUninit<Residues<S, I>>],
    values: &[S::Native],
) {
    assert!(out.len() == values.len());
    let system = Residues::<S, I>::SYSTEM;
    let width = system.multiplier.digit_bits();
    let digits = &mut [0; MOST][..system.digits(S::Native::BITS)];
    isa.run(
        #[inline(always)]
        || {
            for (out, value) in out.iter_mut().zip(values) {
                for (i, digit) in (0..).zip(digits.iter_mut()) {
                    *digit =
                        (window(words_of(value), i * width as i32) & ((1 << width) - 1)) as i64;
                }
                for register in 0..Residues::<S, I>::REGISTERS {
                    // SAFETY: the table is the system's, and `register` is below `REGISTERS`, so it lies inside
                    // the element `out`. `SYSTEM` asserts that the table has a row of `Entry` for every digit.
                    unsafe {
                        let primes = Residues::<S, I>::primes(isa, system.table.as_ptr(), register);
                        let first = const { Row::Entry(0).index(Residues::<S, I>::SYSTEM.primes) };
                        let mut sum = I::Multiplier::zero(isa);
                        for (i, &digit) in digits.iter().enumerate() {
                            let (digit, row) = (Register::splat(isa, digit), primes.row(first + i));
                            sum = I::Multiplier::mul_add(sum, digit, row);
                        }
                        let at = out.as_mut_ptr().cast::<i64>().add(register * I::WIDTH);
                        I::Multiplier::park(sum, primes).store(at);
                    }
                }
            }
            // SAFETY: the pointer is to `out.len()` elements, and the loop has written every register of each,
            // since `values` has that length too.
            unsafe { I::Multiplier::reduce::<S>(isa, out.as_mut_ptr().cast(), out.len()) }
        },
    );
}

/// Converts an element from residues to words.
///
/// The Chinese remainder theorem recovers the element's integer from base B, as in step 3 of a reduction: it is
/// Σ bⱼ·cⱼ·N/nⱼ − kN. Here bⱼ is the lane for the prime nⱼ, cⱼ is a constant of the system, and k is the
/// nearest integer to Σ bⱼ·cⱼ/nⱼ. This function evaluates that sum modulo p, from the rows of `system.exit`.
/// The coefficients bⱼ and k are signed, so 2^52 is added to each, and a last row takes the excess away.
#[inline(never)]
pub fn leave<S: ResidueSystems, I: Isa>(value: &Residues<S, I>) -> S::Native {
    let system = Residues::<S, I>::SYSTEM;
    let (t, radix) = (system.primes, system.multiplier.radix_bits());
    let lanes = value.lanes();
    let (mut coefficients, mut fraction) = ([1; MOST], 1i128 << (radix - 1));
    let unsigned = |coefficient: i64| coefficient.wrapping_add(1 << 52) as u64;
    for (j, &weight) in system.row(Row::Quotient, Base::B).iter().enumerate() {
        let lane = lanes[Residues::<S, I>::lane_of(Base::B, j)];
        let b = system.multiplier.residue(lane);
        fraction = fraction.wrapping_add(i128::from(b).wrapping_mul(weight.into()));
        coefficients[j] = unsigned(b);
    }
    coefficients[t] = unsigned((fraction >> radix) as i64);
    <S::Native>::reduce_combination(AnyCpu, &coefficients[..t + 2], system.exit)
}
