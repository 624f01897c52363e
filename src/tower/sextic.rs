//! The sextic extension.

use super::{
    CubicExtension, Fk, NonResidue, Quadratic, QuadraticExtension, Sextic, Target, frobenius,
};
use crate::field::backend::residues::ResidueSystems;
use crate::field::backend::{Carrier, Elements, Value, map_array};
use crate::field::{Field, PrimeField};

/// Marks the curves that the generator has derived and checked. No other code may implement it.
#[doc(hidden)]
pub trait Generated: 'static {}

/// The fields of a pairing with embedding degree k: Fp, its extension Fq of degree e = k/6, and
/// F_{p^k} = `Fq[w]/(w⁶ − ξ)`. Only the code generator implements this trait, from the curve's card.
///
/// ```
/// use sextic::tower::{Fk, Tower};
/// use sextic::{Bn254, prelude::*};
///
/// assert_eq!(<Bn254 as Tower>::Fq::EXTENSION_DEGREE, 2);
///
/// // In a field of degree 12, the sixth power of the Frobenius map is conjugation.
/// let f = Fk::<Bn254>::random(&mut rand::rng());
/// assert_eq!(Bn254::frobenius(&f, 6), f.conjugate());
/// ```
pub trait Tower: Generated {
    /// The prime field.
    type Fp: PrimeField;
    /// The field over which the twist, and so G2, is defined.
    type Fq: Field<Prime = Self::Fp>;
    /// ξ, which is neither a square nor a cube in Fq.
    type Xi: NonResidue;

    /// Fq with its coefficients held on the carrier `K`.
    #[doc(hidden)]
    type FqOver<K: Carrier>: Value<Base = K>;
    /// The residue number systems of Fp.
    #[doc(hidden)]
    type Residues: ResidueSystems<Native = Self::Fp>;
    /// The constants of the Frobenius maps a ↦ a^(p^i), for i from 1 to e. Each map has k − 1 elements of Fp,
    /// stored as words: e − 1 for its action on Fq, then e for each of w¹ to w⁵.
    #[doc(hidden)]
    const FROBENIUS: &'static [u64];

    /// f^(p^power), as [`Field::frobenius_map`] gives it.
    fn frobenius(f: &Fk<Self>, power: usize) -> Fk<Self>
    where
        Self: Sized,
    {
        f.frobenius_map(power)
    }
}

/// A field `Fq[w]/(w⁶ − ξ)`, of degree 6 over Fq.
///
/// Such a field is also a [`CubicExtension`] of `Fq[w³]`. The methods of the two traits have different names, so
/// that both can be in scope.
///
/// ```
/// use sextic::curves::fields::{Fk, Fq};
/// use sextic::{Bn254, prelude::*};
///
/// type F = Fk<Bn254>;
/// let (zero, one) = (Fq::<Bn254>::ZERO, Fq::<Bn254>::ONE);
/// let w = F::from_powers([zero, one, zero, zero, zero, zero]);
/// assert_eq!(w.pow_vartime([6]), F::from_fq(F::xi()));
/// assert_eq!(w.conjugate(), -w);
/// ```
pub trait SexticExtension: Field {
    /// The subfield Fq.
    type Subfield: Field;

    /// ξ, which is w⁶.
    fn xi() -> Self::Subfield;

    /// Embeds an element of Fq.
    fn from_fq(value: Self::Subfield) -> Self {
        let mut coefficients = [ff::Field::ZERO; 6];
        coefficients[0] = value;
        Self::from_powers(coefficients)
    }

    /// The element with these coefficients of w⁰ to w⁵.
    fn from_powers(coefficients: [Self::Subfield; 6]) -> Self;

    /// The coefficients of w⁰ to w⁵.
    fn to_powers(&self) -> [Self::Subfield; 6];

    /// The image under w ↦ −w.
    #[must_use]
    fn conjugate(&self) -> Self;

    /// The five conjugates of `self` over Fq: its powers q, q², …, q⁵, where q is the order of Fq. It costs
    /// about one [`frobenius_map`](Field::frobenius_map).
    fn conjugates_over_fq(&self) -> [Self; 5] {
        frobenius::conjugates::<_, Self::Subfield, 5>(self)
    }

    /// The product of `self` and its five conjugates.
    fn norm_over_fq(&self) -> Self::Subfield;
}

impl<F: Field, X: NonResidue> SexticExtension for Sextic<F, X> {
    type Subfield = F;

    fn xi() -> F {
        Quadratic::<F, X>::non_residue()
    }

    fn from_powers(coefficients: [F; 6]) -> Self {
        from_fn(|j| coefficients[j])
    }

    fn to_powers(&self) -> [F; 6] {
        map_array(powers(self), |c| *c)
    }

    fn conjugate(&self) -> Self {
        Self::of_raw(Target::conjugate(self.raw()))
    }

    fn norm_over_fq(&self) -> F {
        self.norm().norm()
    }
}

/// The coefficients of w⁰ to w⁵.
#[inline(always)]
pub(super) fn powers<F, X>(f: &Sextic<F, X>) -> [&F; 6] {
    let [a, b, c] = &f.0;
    [&a.0[0], &b.0[0], &c.0[0], &a.0[1], &b.0[1], &c.0[1]]
}

/// Σ coefficient(j)·w^j.
pub(super) fn from_fn<F: Copy, X: Copy>(coefficient: impl Fn(usize) -> F) -> Sextic<F, X> {
    Sextic::new(map_array([0, 1, 2], |j| {
        Quadratic::new([coefficient(j), coefficient(j + 3)])
    }))
}
