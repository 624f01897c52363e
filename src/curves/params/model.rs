//! The two curves that points live on: E over Fp, and its twist over Fq.

use core::fmt::Debug;
use core::marker::PhantomData;

use super::constants::{HashSuite, SubgroupData};
use super::sealed::Sealed;
use super::{CurveParams, SexticTwist};
use crate::curves::ByteArray;
use crate::field::Field;
use crate::field::backend::limbs::ForPoints;
use crate::field::backend::residues::ResidueSystems;
use crate::field::backend::{Carrier, Value, element};
use crate::tower::{Frobenius, NonResidue, Small, Tower};

/// The curve on which a group's points lie: [`OnCurve`] for G1, which is y² = x³ + b, or [`OnTwist`] for G2, which
/// is y² = x³ + b·ξ^(±1) for the non-residue ξ that defines the twist. Only this crate implements it.
///
/// ```
/// use sextic::curves::{Affine, Model};
/// use sextic::{Bn254, G1Affine, G2Affine, prelude::*};
///
/// /// One function serves both G1 and G2.
/// fn satisfies_the_equation<M: Model>(point: Affine<M>) -> bool {
///     point.y().square() == point.x().cube() + M::b()
/// }
/// assert!(satisfies_the_equation(G1Affine::<Bn254>::generator()));
/// assert!(satisfies_the_equation(G2Affine::<Bn254>::generator()));
/// ```
pub trait Model: Sealed + Copy + Debug + Default + Eq + Send + Sync + 'static {
    /// The pairing-friendly curve.
    type Curve: CurveParams;
    /// The field of the coordinates.
    type Field: Field<Prime = <Self::Curve as Tower>::Fp>;
    /// The bytes of a compressed point.
    type Compressed: ByteArray;
    /// The bytes of an uncompressed point.
    type Uncompressed: ByteArray;

    /// The field of the coordinates, with its coefficients held in the carrier `K`.
    #[doc(hidden)]
    type Over<K: Carrier>: Value<Base = K>;
    /// The residue systems and the limbs that its points run on.
    #[doc(hidden)]
    type Systems: ResidueSystems<Native = <Self::Curve as Tower>::Fp>;
    /// The non-residue ξ in the constant term. It is 1 for G1.
    #[doc(hidden)]
    type Xi: NonResidue;
    /// The integer that multiplies ξ^(±1) in the constant term.
    #[doc(hidden)]
    const INTEGER_B: i32;
    /// Whether the exponent of ξ is −1.
    #[doc(hidden)]
    const DIVIDES: bool;
    #[doc(hidden)]
    const GENERATOR: &'static [u64];
    #[doc(hidden)]
    const GROUP: &'static SubgroupData;
    #[doc(hidden)]
    const HASH: &'static HashSuite;

    /// Applies the group's endomorphism to one coordinate of a point, affine or homogeneous. `index` is 0 for x, 1
    /// for y and 2 for z. On the curve the map is φ(x, y) = (ωx, y), and `power` must be 1. On the twist it is
    /// ψ^power, for a power from 1 to k/6.
    #[doc(hidden)]
    fn map_coordinate<K: Carrier>(
        coordinate: &Self::Over<K>,
        index: usize,
        power: usize,
    ) -> Self::Over<K>;

    /// The constant term of the equation.
    fn b() -> Self::Field;
}

/// The [`Model`] of G1: the curve itself, over Fp.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OnCurve<C>(PhantomData<C>);

/// The [`Model`] of G2: the sextic twist, over Fq.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OnTwist<C>(PhantomData<C>);

impl<C> Sealed for OnCurve<C> {}
impl<C> Sealed for OnTwist<C> {}

impl<C: CurveParams> Model for OnCurve<C> {
    type Curve = C;
    type Field = C::Fp;
    type Compressed = C::G1Compressed;
    type Uncompressed = C::G1Uncompressed;
    type Over<K: Carrier> = K;
    type Systems = ForPoints<C::Residues>;
    type Xi = Small<1, 0>;
    const INTEGER_B: i32 = C::B;
    const DIVIDES: bool = false;
    const GENERATOR: &'static [u64] = C::CONSTANTS.g1;
    const GROUP: &'static SubgroupData = &C::CONSTANTS.on_curve;
    const HASH: &'static HashSuite = &C::CONSTANTS.hash[0];

    fn map_coordinate<K: Carrier>(coordinate: &K, index: usize, power: usize) -> K {
        debug_assert_eq!(power, 1);
        match index {
            0 => coordinate.mul_constant(C::CONSTANTS.omega),
            _ => *coordinate,
        }
    }

    fn b() -> C::Fp {
        element(C::CONSTANTS.b, 0)
    }
}

impl<C: CurveParams> Model for OnTwist<C> {
    type Curve = C;
    type Field = C::Fq;
    type Compressed = C::G2Compressed;
    type Uncompressed = C::G2Uncompressed;
    type Over<K: Carrier> = C::FqOver<K>;
    type Systems = C::Residues;
    type Xi = C::Xi;
    const INTEGER_B: i32 = C::CONSTANTS.scaled_b;
    const DIVIDES: bool = C::Twist::DIVIDES;
    const GENERATOR: &'static [u64] = C::CONSTANTS.g2;
    const GROUP: &'static SubgroupData = &C::CONSTANTS.on_twist;
    const HASH: &'static HashSuite = &C::CONSTANTS.hash[1];

    /// ψ is untwist, Frobenius, twist. It acts on G2 as multiplication by p.
    #[inline(never)]
    fn map_coordinate<K: Carrier>(
        coordinate: &C::FqOver<K>,
        index: usize,
        power: usize,
    ) -> C::FqOver<K> {
        let image = coordinate.frobenius_with(power, Frobenius::new::<C>(power).below);
        let len = size_of::<C::Fq>() / 8;
        match index {
            0 | 1 => {
                image.mul_constant(&C::CONSTANTS.psi[(2 * (power - 1) + index) * len..][..len])
            }
            _ => image,
        }
    }

    fn b() -> C::Fq {
        element(C::CONSTANTS.b_twist, 0)
    }
}
