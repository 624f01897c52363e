//! Inversion modulo p by [`divsteps`](super::divsteps), in constant time and in variable time.
//!
//! Let x be the integer in an element's stored words. The steps take (f, g) from (p, x) to (±1, 0). The same
//! matrices act modulo p on two *cofactors* (d, e), which keeps d·x ≡ f·S and e·x ≡ g·S throughout. So at the
//! end d is ±S/x.
//!
//! The scale S is the weight of the top limb, and (d, e) starts as (0, S). With that start the first batches
//! divide the cofactors exactly, without a multiple of p, and touch only a few limbs.

use subtle::ConditionallySelectable;

use super::backend::{Ring, choice, opaque};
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
            // Near the end only the low limbs matter: one for each batch that remains, and one more in which the
            // sign of the final f = ±1 shows.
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

    /// The inverse, or `None` for zero. The running time depends on the value, so use
    /// [`invert`](ff::Field::invert) for a secret.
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

    /// The initial numbers (f, g) = (p, x) and cofactors (d, e) = (0, S).
    #[inline(always)]
    fn start_inversion(&self) -> ([Signed<N>; 2], [Signed<N>; 2]) {
        let mut cofactors = [Signed::ZERO; 2];
        cofactors[1][Self::LIMBS - 1] = 1;
        ([*Self::P_IN_LIMBS, Signed::new(&self.0)], cofactors)
    }

    /// Applies the matrix of batch number `index` to the cofactors (d, e).
    ///
    /// They cannot overflow. They start below 2p in absolute value, each batch adds at most p/2, and the longest
    /// inversion has 148 batches. So they stay below 2^7·p, for which the top limb has room.
    #[inline(never)]
    fn update_cofactors(matrix: &Matrix, cofactors: &mut [Signed<N>; 2], index: usize) {
        if let Some(lowest) = Self::LIMBS.checked_sub(index + 2) {
            apply(matrix, cofactors, lowest..Self::LIMBS, None);
        } else {
            // As a known constant, −1/p of BLS12-377 gives a wrong product on 32-bit RISC-V with Rust 1.94.
            let modulus = (Self::P_IN_LIMBS, opaque(Self::CONSTANTS.neg_inverse));
            apply(matrix, cofactors, 0..Self::LIMBS, Some(modulus));
        }
    }

    /// Turns the final cofactor d into the inverse in Montgomery form, whose words are ±d·R²/S for the
    /// Montgomery radix R. The sign is that of the final f = ±1, whose lowest limb is the argument `f`.
    #[inline(never)]
    fn finish_inversion(f: i64, cofactors: &mut [Signed<N>; 2]) -> Self {
        let top = Self::LIMBS - 1;
        // The signs stay masks, since Thumb-1 would branch on a comparison.
        let is_negative = opaque((cofactors[0][top] >> 63) as u64);
        let sign = is_negative as i64 | 1;
        apply(
            &[[sign << BATCH, 0], [0; 2]],
            cofactors,
            0..Self::LIMBS,
            None,
        );

        // Split |d| as low + high·S. Neither part needs to be below p, since a Montgomery product takes any
        // words as its second factor.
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
        Self::conditional_select(
            &size,
            &-size,
            choice((is_negative ^ f as u64 >> 1) & 1 == 1),
        )
    }
}
