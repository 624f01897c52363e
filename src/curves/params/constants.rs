//! The data that the generator derives from a card.

use super::lattice::Lattice;

/// The constants of one curve. Here z is the family's seed, p the field's prime, r the group order, t the trace of
/// Frobenius, k the embedding degree, and q = p^(k/6).
///
/// A field element is stored as its coefficients over Fp in turn, each as the words of its Montgomery form. *Plain
/// words* are a little-endian integer that is not in Montgomery form. *Digits* are signed binary digits in {−1, 0,
/// 1}, lowest first, and the last is not zero.
#[doc(hidden)]
#[allow(missing_docs)]
pub struct Constants {
    pub name: &'static str,
    /// The digits of z.
    pub seed: &'static [i8],
    /// |z|, as plain words.
    pub seed_size: &'static [u64],
    /// The cofactors of G1 and G2, as plain words.
    pub cofactors: [&'static [u64]; 2],
    /// The digits of the optimal ate pairing's loop scalar.
    pub miller_digits: &'static [i8],
    /// The digits of the long factor in the family's cheap form of \[p\]P.
    pub times_p_digits: &'static [i8],
    /// The digits of r.
    pub order_digits: &'static [i8],
    /// The digits of t − 1.
    pub ate_digits: &'static [i8],
    /// The digits of the residue of q modulo r that is least in size.
    pub twisted_digits: &'static [i8],
    /// The digits of c₀ and of the shorter c₁, where c₀ + c₁·q ≡ 0 mod r.
    pub twisted_vector: [&'static [i8]; 2],
    /// The inverse of the easy part's exponent modulo r, as plain words.
    pub easy_inverse: &'static [u64],
    /// The constant of the curve, in Montgomery form.
    pub b: &'static [u64],
    /// b·c⁶, the constant of the curve of which G2's curve is a twist. As a rule c is 1: see `scaling.rs`.
    pub scaled_b: i32,
    /// c², c³, 1/c² and 1/c³; or nothing, if c is 1.
    pub scaling: &'static [u64],
    /// The constant of the twist.
    pub b_twist: &'static [u64],
    /// The generator of G1: x, then y.
    pub g1: &'static [u64],
    /// The generator of G2: x, then y.
    pub g2: &'static [u64],
    pub frobenius: &'static [u64],
    /// For n from 1 to k/6, ψⁿ(x, y) = (γx·x^(pⁿ), γy·y^(pⁿ)) on the twist: γx, then γy.
    pub psi: &'static [u64],
    /// The cube root of unity of the endomorphism (x, y) ↦ (ωx, y) of G1.
    pub omega: &'static [u64],
    pub on_curve: SubgroupData,
    pub on_twist: SubgroupData,
    /// A polynomial in z and p whose kernel in the cyclotomic subgroup is GT: see
    /// [`Polynomial::rows`].
    pub gt_kernel: &'static [&'static [i8]],
    /// The default hash suites of G1 and G2.
    pub hash: [HashSuite; 2],
    /// 1/m mod r as plain words, m being the power that the family's hard part introduces.
    pub hard_power_inverse: &'static [u64],
    /// Constants of the scalar field, where r − 1 = 2^s·m with m odd, and g generates the multiplicative group: 1/2,
    /// g, g^m, g^−m, g^(2^s) and g^((r − 1)/3).
    pub scalars: &'static [u64],
    /// r in hex.
    pub scalar_modulus: &'static str,
}

/// Describes the subgroup of order r in terms of an endomorphism σ: φ(x, y) = (ωx, y) on the curve, or ψ on the
/// twist.
#[doc(hidden)]
pub struct SubgroupData {
    /// The lattice of polynomials in σ that map the subgroup to the identity. It splits scalars into short parts.
    pub lattice: Lattice,
    /// The subgroup test: this polynomial maps a point to the identity just if the point is in the subgroup.
    pub kernel: Polynomial,
    /// The clearing of the cofactor: this polynomial maps the whole curve onto the subgroup.
    pub clearing: Polynomial,
    /// The least prime of the cofactor, or 2^12 if it has none below that.
    pub least_prime: u32,
}

/// A polynomial with small coefficients in an integer x and an endomorphism σ.
#[doc(hidden)]
pub struct Polynomial {
    /// x in binary digits that are odd or zero, lowest first.
    pub x: &'static [i8],
    /// For each power of x from the highest down, the coefficients of 1, σ, σ², …
    pub rows: &'static [&'static [i8]],
}

/// A suite of RFC 9380.
#[doc(hidden)]
#[allow(missing_docs)]
pub struct HashSuite {
    pub id: &'static str,
    pub security_bits: u32,
    /// For the simplified SWU map, the degree of the isogeny's kernel polynomial. It is 0 for the map of Shallue and
    /// van de Woestijne.
    pub kernel_degree: usize,
    /// The field elements of the map.
    pub constants: &'static [u64],
    /// The group's suite with the simplified SWU map, if it has one besides this.
    pub sswu: Option<&'static HashSuite>,
}
