//! The pairing engine. All families share the Miller loop and the easy part of the final exponentiation, and
//! each has its own hard part.

#[allow(missing_docs)]
pub(crate) mod ate;
#[cfg(feature = "__internals")]
#[allow(missing_docs)]
pub(crate) mod audit;
#[cfg(feature = "std")]
mod count;
mod families;
#[allow(missing_docs)]
pub(crate) mod final_exp;
#[allow(missing_docs)]
pub(crate) mod gt;
#[allow(missing_docs)]
pub(crate) mod miller;
#[allow(missing_docs)]
pub(crate) mod variants;

#[cfg(feature = "alloc")]
pub use ate::pairing_batch;
pub use ate::{
    miller_loop, multi_pairing, pairing, pairing_check, pairing_check_vartime, pairing_exact,
};
#[cfg(feature = "std")]
pub use count::OperationCount;
pub use gt::Gt;
pub(crate) use gt::power::is_member;
pub use miller::prepared::{G2Prepared, miller_loop_prepared};
pub use miller::value::MillerValue;
pub use variants::beta_weil::beta_weil;
pub use variants::classical;

use crate::curves::{Affine, CurveParams, OnCurve, OnTwist, Projective, Scalar};
pub use crate::field::backend::Backend;

impl Backend {
    /// The back end that pairings on the curve `C` currently use.
    pub fn of<C: Curve>() -> Self {
        Self::select::<C::Residues>()
    }
}

mod sealed {
    use super::{CurveParams, families::PairingFamily};

    /// A curve of a family for which the engine has a pairing.
    #[doc(hidden)]
    pub trait Sealed: CurveParams<Family: PairingFamily> {}

    impl<C: CurveParams<Family: PairingFamily>> Sealed for C {}
}

/// A pairing-friendly curve, as a bound for code that serves any curve. The built-in ones are at the crate root.
///
/// It is also an engine of the `pairing` crate, over [`Scalar<C>`], [`G1<C>`] and so on.
///
/// ```
/// use sextic::{Bls12_381, Curve, G1Affine, G2Affine, pairing_check};
///
/// /// Whether one scalar takes p[0] to p[1] and q[0] to q[1].
/// fn same_ratio<C: Curve>(p: [G1Affine<C>; 2], q: [G2Affine<C>; 2]) -> bool {
///     pairing_check(&[(p[0], q[1]), (-p[1], q[0])]).into()
/// }
///
/// let (p, q) = (G1Affine::<Bls12_381>::generator(), G2Affine::generator());
/// assert!(same_ratio([p, -p], [q, -q]));
/// assert!(!same_ratio([p, -p], [q, q]));
/// ```
pub trait Curve:
    CurveParams
    + sealed::Sealed
    + ::pairing::MultiMillerLoop<
        Fr = Scalar<Self>,
        G1 = G1<Self>,
        G1Affine = G1Affine<Self>,
        G2 = G2<Self>,
        G2Affine = G2Affine<Self>,
        Gt = Gt<Self>,
        G2Prepared = G2Prepared<Self>,
        Result = MillerValue<Self>,
    >
{
    /// The cache for this curve's generator of GT.
    #[doc(hidden)]
    fn gt_generator() -> &'static gt::generator::GeneratorCell<Self>;
}

/// A point of G1, the subgroup of order r of the curve over Fp.
///
/// It is in projective coordinates, which suit arithmetic. [`Projective`] lists its methods.
///
/// ```
/// use sextic::{Bls12_381 as C, G1, Scalar};
///
/// let g = G1::<C>::generator();
/// assert_eq!(g * Scalar::from(3), g.double() + g);
/// assert_eq!(g - g, G1::identity());
/// ```
pub type G1<C> = Projective<OnCurve<C>>;
/// A point of G2, the subgroup of order r of the twist over Fq.
///
/// It is in projective coordinates, which suit arithmetic. [`Projective`] lists its methods.
///
/// ```
/// use sextic::{Bls12_381 as C, G2, Scalar, prelude::*};
///
/// // A Diffie–Hellman exchange.
/// let [a, b] = [(); 2].map(|_| Scalar::<C>::random(&mut rand::rng()));
/// let g = G2::<C>::generator();
/// assert_eq!((g * a) * b, (g * b) * a);
/// assert_ne!(g * a, g * b);
/// ```
pub type G2<C> = Projective<OnTwist<C>>;
/// A point of [`G1`] in affine coordinates, as a pairing takes it.
///
/// [`Affine`] lists its methods.
///
/// ```
/// use sextic::{Bn254, G1, G1Affine};
///
/// let point = G1Affine::from(G1::<Bn254>::generator());
/// assert_eq!((point.x(), point.y()), (1.into(), 2.into()));
/// assert_eq!(G1Affine::from_coordinates(point.x(), -point.y()), Ok(-point));
/// ```
pub type G1Affine<C> = Affine<OnCurve<C>>;
/// A point of [`G2`] in affine coordinates, as a pairing takes it.
///
/// [`Affine`] lists its methods.
///
/// ```
/// use sextic::{Bls12_381 as C, G2Affine};
///
/// let point = G2Affine::<C>::generator();
/// let bytes = point.to_compressed();
/// assert_eq!(bytes.len(), 96);
/// assert_eq!(G2Affine::from_compressed(&bytes), Ok(point));
/// ```
pub type G2Affine<C> = Affine<OnTwist<C>>;

/// The arguments of one pairing.
pub type Pair<C> = (G1Affine<C>, G2Affine<C>);
