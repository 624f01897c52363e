//! The operations that a pairing needs in F_{p^k} besides field arithmetic: conjugation, Frobenius maps and
//! cyclotomic squaring.

use super::sextic::{from_fn, powers};
use super::{NonResidue, Sextic, Tower, cyclotomic};
use crate::field::backend::{Secrecy, Value, Values};
use crate::field::{Field, PrimeField};

/// F_{p^k} of the tower `T`, over the carrier `K`.
pub type TargetOver<T, K> = Sextic<<T as Tower>::FqOver<K>, <T as Tower>::Xi>;

/// The constants of the Frobenius map x ↦ x^(p^power) of F_{p^k}.
#[derive(Clone, Copy)]
pub struct Frobenius {
    pub power: usize,
    /// The constants of the same map on the subfield Fq.
    pub below: &'static [u64],
    /// ξ^(j(p^power − 1)/6) for j from 1 to 5.
    gammas: &'static [u64],
}

impl Frobenius {
    /// The map for a power from 1 to k/6.
    pub fn new<T: Tower>(power: usize) -> Self {
        let (words, e) = (T::Fp::MODULUS_WORDS.len(), T::Fq::EXTENSION_DEGREE);
        let len = (6 * e - 1) * words;
        let (below, gammas) = T::FROBENIUS[(power - 1) * len..][..len].split_at((e - 1) * words);
        Self {
            power,
            below,
            gammas,
        }
    }

    /// The words of γ_j, for j from 1 to 5. The map sends w^j to γ_j·w^j.
    pub fn gamma(&self, j: usize) -> &'static [u64] {
        let len = self.gammas.len() / 5;
        &self.gammas[(j - 1) * len..][..len]
    }
}

/// The field F_{p^k} = `Fq[w]/(w⁶ − ξ)` that contains GT, over any carrier.
#[doc(hidden)]
pub trait Target: Value {
    /// An element of the cyclotomic subgroup in Karabina's compressed form, which keeps four of its six
    /// coefficients.
    type Compressed: Copy;

    /// x^(p^(k/2)), which is the inverse in the cyclotomic subgroup.
    fn conjugate(&self) -> Self;
    fn frobenius(&self, map: Frobenius) -> Self;

    /// Squares an element of the cyclotomic subgroup, of order q² − q + 1, `count` times in place.
    fn square_repeatedly(&mut self, count: usize);
    fn compress(&self) -> Self::Compressed;
    fn square_compressed(compressed: &mut Self::Compressed);
    /// See [`cyclotomic::decompress`].
    fn decompress(
        compressed: &[Self::Compressed],
        secrecy: Secrecy,
        each: &mut dyn FnMut(usize, &Self),
    );

    /// The square of an element of the cyclotomic subgroup.
    fn cyclotomic_square(&self) -> Self {
        self.updated(|f| f.square_repeatedly(1))
    }
}

/// Whether the coefficient at index `place` of a [`Sextic`] belongs to an odd power of w. The powers are stored
/// in the order 0, 3, 1, 4, 2, 5.
#[inline(always)]
pub const fn is_odd_power(place: usize) -> bool {
    matches!(place, 1 | 2 | 5)
}

impl<F: Value, X: NonResidue> Target for Sextic<F, X> {
    type Compressed = cyclotomic::Compressed<F, X>;

    #[inline(always)]
    fn conjugate(&self) -> Self {
        self.negate_where(|i| is_odd_power(i / F::DEGREE))
    }

    #[inline(never)]
    fn frobenius(&self, map: Frobenius) -> Self {
        from_fn(|j| {
            // The highest map, x ↦ x^q, fixes Fq.
            let image = match map.power < F::DEGREE {
                true => &powers(self)[j].frobenius_with(map.power, map.below),
                false => powers(self)[j],
            };
            if j == 0 {
                *image
            } else {
                image.mul_constant(map.gamma(j))
            }
        })
    }

    #[inline(always)]
    fn square_repeatedly(&mut self, count: usize) {
        (0..count).for_each(|_| cyclotomic::square(self));
    }

    fn compress(&self) -> Self::Compressed {
        cyclotomic::Compressed::new([self.0[1], self.0[2]])
    }

    #[inline(always)]
    fn square_compressed(compressed: &mut Self::Compressed) {
        cyclotomic::square_compressed(compressed);
    }

    fn decompress(
        compressed: &[Self::Compressed],
        secrecy: Secrecy,
        each: &mut dyn FnMut(usize, &Self),
    ) {
        cyclotomic::decompress(compressed, secrecy, each);
    }
}
