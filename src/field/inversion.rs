//! Inversion modulo p by [`divsteps`](super::divsteps), in constant time and in variable time.
//!
//! The steps take (f, g) from (p, x) to (±1, 0), where x stands for an element's stored words. The same
//! matrices act modulo p on two *cofactors* (d, e), so that d·x ≡ f·S and e·x ≡ g·S throughout. The scale S
//! is the weight of the top limb: the first batches then divide exactly, and touch few limbs.

use subtle::ConditionallySelectable;

use super::backend::{Ring, choice, mask};
use super::divsteps::{BATCH, Matrix, Signed, apply, batch, batch_vartime, batches, limbs};
use super::{Field, Fp, Modulus, PrimeField, integer};

impl<M: Modulus<N>, const N: usize> Fp<M, N> {
    const LIMBS: usize = limbs(Self::BITS);
    const P_IN_LIMBS: &'static Signed<N> = &Signed::new(&M::P);

    /// The inverse in constant time, or zero for zero.
    #[inline(never)]
    pub(super) fn inverse_of_secret(&self) -> Self {
        let (mut numbers, mut cofactors) = self.start_inversion();
        let (count, mut zeta) = (batches(Self::BITS), -1);
        for index in 0..count {
            let matrix = &batch(&mut zeta, [numbers[0][0], numbers[1][0]], &mut ());
            // Each later batch reads one limb, and the sign of f = ±1 shows in one more.
            apply(
                matrix,
                &mut numbers,
                0..Self::LIMBS.min(count - index + 1),
                None,
            );
            Self::update_cofactors(matrix, &mut cofactors, index);
        }
        Self::finish_inversion(numbers[0][0], &mut cofactors)
    }

    /// The inverse, unless this is zero, in a time that depends on it. For a secret there is
    /// [`invert`](ff::Field::invert).
    #[inline(never)]
    pub fn invert_vartime(&self) -> Option<Self> {
        let () = Self::IS_FIELD;
        let (mut numbers, mut cofactors) = self.start_inversion();
        let (mut len, mut index, mut delta) = (Self::LIMBS, 0, 0);
        while numbers[1][..len].iter().any(|&limb| limb != 0) {
            let matrix = &batch_vartime(&mut delta, [numbers[0][0], numbers[1][0]]);
            apply(matrix, &mut numbers, 0..len, None);
            Self::update_cofactors(matrix, &mut cofactors, index);
            index += 1;
            if len > 1 && numbers.iter().all(|x| matches!(x[len - 1], -1 | 0)) {
                len -= 1;
                numbers
                    .iter_mut()
                    .for_each(|x| x[len - 1] |= x[len] << BATCH);
            }
        }
        (index > 0).then(|| Self::finish_inversion(numbers[0][0], &mut cofactors))
    }

    /// (f, g) and (d, e).
    #[inline(always)]
    fn start_inversion(&self) -> ([Signed<N>; 2], [Signed<N>; 2]) {
        let mut cofactors = [Signed::ZERO; 2];
        cofactors[1][Self::LIMBS - 1] = 1;
        ([*Self::P_IN_LIMBS, Signed::new(&self.0)], cofactors)
    }

    /// Applies the batch with this index to (d, e). They start below 2p in size, and the longest inversion
    /// has 148 batches, so they stay below 2^7·p, which the top limb holds.
    #[inline(never)]
    fn update_cofactors(matrix: &Matrix, cofactors: &mut [Signed<N>; 2], index: usize) {
        if let Some(lowest) = Self::LIMBS.checked_sub(index + 2) {
            apply(matrix, cofactors, lowest..Self::LIMBS, None);
        } else {
            let modulus = (Self::P_IN_LIMBS, Self::CONSTANTS.neg_inverse);
            apply(matrix, cofactors, 0..Self::LIMBS, Some(modulus));
        }
    }

    /// The element with the words ±d·R²/S, from the lowest limb of f = ±1. R is the Montgomery radix.
    #[inline(never)]
    fn finish_inversion(f: i64, cofactors: &mut [Signed<N>; 2]) -> Self {
        let top = Self::LIMBS - 1;
        let is_negative = cofactors[0][top] < 0;
        let sign = mask(is_negative) as i64 | 1;
        apply(
            &[[sign << BATCH, 0], [0; 2]],
            cofactors,
            0..Self::LIMBS,
            None,
        );

        // |d| is low + high·S. A Montgomery product takes any words as its second factor.
        let (low, mut high) = (cofactors[0].to_words(top), [0; N]);
        high[0] = cofactors[0][top] as u64;
        let [for_low, for_high] = &const {
            let (r_squared, radix_bits) = (Self::CONSTANTS.r_squared, 64 * N as i32);
            let scale_bits = (Self::LIMBS - 1) as i32 * BATCH as i32;
            let for_low = integer::times_power_of_two(r_squared, radix_bits - scale_bits, &M::P);
            let for_high = integer::times_power_of_two(for_low, scale_bits, &M::P);
            [Self::from_raw(for_low), Self::from_raw(for_high)]
        };
        let size =
            for_low.mul_reduced(&Self::from_raw(low)) + for_high.mul_reduced(&Self::from_raw(high));
        Self::conditional_select(&size, &-size, choice(is_negative ^ (f & 2 != 0)))
    }
}
