//! From words to residues and back. Both ways are products with a matrix.

use core::mem::MaybeUninit;

use sextic_bounds::{Base, Multiplier, Row};

use super::multiplier::Multiply;
use super::{ResidueSystems, Residues};
use crate::field::PrimeField;
use crate::field::backend::isa::{Isa, Register};
use crate::field::backend::{AnyCpu, Sealed, words_of};
use crate::field::integer::window;

/// Enough for the digits of any element that has a system, and for its primes and two more.
const MOST: usize = 64;

/// The digits of x·S times their rows [`Row::Entry`] sum to x·M² mod p, whose reduction stands for x.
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
                    // SAFETY: the register exists, in the table and in `out`.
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
            // SAFETY: every element is parked.
            unsafe { I::Multiplier::reduce::<S>(isa, out.as_mut_ptr().cast(), out.len()) }
        },
    );
}

/// The integer is Σ bⱼ·cⱼ·N/nⱼ − kN, as in step 3, and this takes that sum modulo p. Adding 2^52 makes
/// its coefficients unsigned.
#[inline(never)]
pub fn leave<S: ResidueSystems, I: Isa>(value: &Residues<S, I>) -> S::Native {
    let system = Residues::<S, I>::SYSTEM;
    let (t, radix) = (system.primes, system.multiplier.radix_bits());
    let lanes = value.lanes();
    let (mut coefficients, mut fraction) = ([1; MOST], 1i128 << (radix - 1));
    let unsigned = |coefficient: i64| coefficient.wrapping_add(1 << 52) as u64;
    for (j, &weight) in system.row(Row::Quotient, Base::B).iter().enumerate() {
        let lane = lanes[Residues::<S, I>::lane_of(Base::B, j)];
        let b = match system.multiplier {
            Multiplier::Signed32 => (lane as i32).into(),
            Multiplier::Unsigned52 => lane,
        };
        fraction = fraction.wrapping_add(i128::from(b).wrapping_mul(weight.into()));
        coefficients[j] = unsigned(b);
    }
    coefficients[t] = unsigned((fraction >> radix) as i64);
    <S::Native>::reduce_combination(AnyCpu, &coefficients[..t + 2], system.exit)
}
