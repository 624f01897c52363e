//! Square roots in the prime field: Tonelli–Shanks with a fixed sequence of operations.

use subtle::{ConditionallySelectable, ConstantTimeEq};

use super::power::pow_each;
use super::words::{shift_right, window};
use super::{Field, Fp, Modulus, PrimeField};

impl<M: Modulus<N>, const N: usize> Fp<M, N> {
    /// s, where p − 1 = 2^s·t with t odd.
    const TWO_ADICITY: i32 = {
        let mut s = 1;
        while window(&M::P, s) & 1 == 0 {
            s += 1;
        }
        s
    };

    /// A root of unity of order 2^s. If the modulus is not prime, the result means nothing.
    fn root_of_unity() -> Self {
        M::ROOT_OF_UNITY.map_or_else(
            || {
                // Modulo a square no Jacobi symbol is −1. So a long search also applies Euler's
                // criterion, x^((p − 1)/2) = 1, which some x fails whatever the modulus.
                let fails_euler = |x: Self| x.pow_vartime(&shift_right::<N>(&M::P, 1)) != Self::ONE;
                let mut non_residue = Self::from_u64(2);
                for tries in 0u64.. {
                    if (!non_residue.is_square()).into() || tries > 32 && fails_euler(non_residue) {
                        break;
                    }
                    non_residue += Self::ONE;
                }
                non_residue.pow_vartime(&shift_right::<N>(&M::P, Self::TWO_ADICITY))
            },
            Self::from_raw,
        )
    }

    /// See [`Field::inverse_roots`]. Where p ≡ 3 mod 4, a non-square x gives 1/√−x.
    #[inline(never)]
    pub(super) fn tonelli_shanks<const MOST: usize>(values: &mut [Self]) {
        let mut bases = [Self::ZERO; MOST];
        bases[..values.len()].copy_from_slice(values);
        pow_each::<M, N, MOST>(
            values,
            &const { shift_right::<N>(&M::P, Self::TWO_ADICITY + 1) },
        );
        if const { Self::TWO_ADICITY > 1 } {
            for (root, base) in values.iter_mut().zip(&bases) {
                *root = base.corrected(*root);
            }
        }
    }

    /// 1/√`self`, from an estimate that is off by a root of unity of order dividing 2^s.
    #[inline(never)]
    fn corrected(&self, mut root: Self) -> Self {
        /// How many bits of the error's logarithm share one long run of squarings.
        const BLOCK: usize = 6;
        let squared = |x: Self, times: i32| (0..times).fold(x, |x, _| x.square());

        // Throughout root²·self = error, where error^(2^order) = 1 and unit has order 2^(order+1).
        let mut error = root.square() * *self;
        let mut unit = Self::root_of_unity();
        let top_unit = squared(unit, (Self::TWO_ADICITY - 1 - BLOCK as i32).max(0));
        for top in (1..Self::TWO_ADICITY).rev().step_by(BLOCK) {
            // Within a block, the same steps on error^(2^skip) and unit^(2^skip) decide each bit.
            let skip = (top - BLOCK as i32).max(0);
            let mut small_error = squared(error, skip);
            let mut small_unit = if skip == 0 { unit } else { top_unit };
            for order in (1..=top - skip).rev() {
                let wrong = !squared(small_error, order - 1).ct_eq(&Self::ONE);
                root.conditional_assign(&(root * unit), wrong);
                (unit, small_unit) = (unit.square(), small_unit.square());
                error.conditional_assign(&(error * unit), wrong);
                small_error.conditional_assign(&(small_error * small_unit), wrong);
            }
        }
        root
    }
}
