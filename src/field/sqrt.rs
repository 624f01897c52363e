//! Square roots in the prime field: Tonelli–Shanks with a fixed sequence of operations.

use subtle::{ConditionallySelectable, ConstantTimeEq};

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

    /// A root of unity of order 2^s.
    fn root_of_unity() -> Self {
        M::ROOT_OF_UNITY.map_or_else(
            || {
                let mut non_residue = Self::from_u64(2);
                while non_residue.is_square().into() {
                    non_residue += Self::ONE;
                }
                non_residue.pow_vartime(&shift_right::<N>(&M::P, Self::TWO_ADICITY))
            },
            Self::from_raw,
        )
    }

    /// A square root of `self`, if it has one.
    pub(super) fn root_candidate(&self) -> Self {
        let power = self.pow_vartime(&const { shift_right::<N>(&M::P, Self::TWO_ADICITY + 1) });
        let mut root = power * *self;
        if Self::TWO_ADICITY == 1 {
            return root;
        }
        // Throughout root² = self·error, where error^(2^order) = 1 and unit has order 2^(order+1).
        let mut error = power * root;
        let mut unit = Self::root_of_unity();
        for order in (1..Self::TWO_ADICITY).rev() {
            let wrong = !(1..order).fold(error, |x, _| x.square()).ct_eq(&Self::ONE);
            root.conditional_assign(&(root * unit), wrong);
            unit = unit.square();
            error.conditional_assign(&(error * unit), wrong);
        }
        root
    }
}
