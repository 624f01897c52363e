//! The data that the generator derives from a card.

use crate::field::Field;
use crate::field::carrier::Portable;

/// Field elements are their Fp coefficients in turn, each as the words of its Montgomery form.
/// Digits are in {−1, 0, 1}, lowest first, and the last is not zero.
#[doc(hidden)]
#[allow(missing_docs)]
pub struct Constants {
    pub name: &'static str,
    /// The digits of z.
    pub seed: &'static [i8],
    /// The digits of the optimal ate pairing's loop scalar.
    pub miller_digits: &'static [i8],
    pub b_twist: &'static [u64],
    /// x, then y.
    pub g1: &'static [u64],
    /// x, then y.
    pub g2: &'static [u64],
    pub frobenius: &'static [u64],
    /// ψ(x, y) = (γx·x^p, γy·y^p) on the twist: γx, then γy.
    pub psi: &'static [u64],
    /// The cube root of unity of the endomorphism (x, y) ↦ (ωx, y) of G1.
    pub omega: &'static [u64],
    /// 1/m mod r as plain words, m being the power that the family's hard part introduces.
    pub chain_inverse: &'static [u64],
    /// A generator of the multiplicative group of the scalars.
    pub scalar_generator: u64,
}

/// How the lanes cut an element of Fp into signed limbs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaneLayout {
    /// How many limbs there are.
    pub limbs: u32,
    /// The bits in each.
    pub width: u32,
    /// Whether a product of limbs takes one level of Karatsuba, which costs a bit of headroom.
    pub karatsuba: bool,
}

/// Element `index` of a list in [`Constants`].
pub fn element<F: Field>(list: &[u64], index: usize) -> F {
    let len = size_of::<F>() / 8;
    F::constant(Portable, &list[index * len..][..len])
}
