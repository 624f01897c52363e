//! The two curves that points live on: E over Fp, and its twist over Fq.

use core::fmt::Debug;
use core::marker::PhantomData;

use super::constants::{Group, HashSuite};
use super::{ByteArray, CurveParams, SexticTwist, element};
use crate::field::carrier::{Carrier, Each, Ring, pass};
use crate::field::{Field, PrimeField};
use crate::tower::{Frobenius, NonResidue, Small, Tower};

/// The curve y² = x³ + b·ξ^(±1) of a group: [`OnCurve`] for G1, with ξ = 1, or [`OnTwist`] for G2.
pub trait Model: Copy + Debug + Default + Eq + Send + Sync + 'static {
    /// The pairing-friendly curve.
    type Curve: CurveParams;
    /// The field of the coordinates.
    type Field: Field<Prime = <Self::Curve as Tower>::Fp>;
    /// The [`Bytes`](super::Bytes) of a compressed point.
    type Compressed: ByteArray;
    /// The [`Bytes`](super::Bytes) of an uncompressed point.
    type Uncompressed: ByteArray;

    /// That field over another carrier.
    #[doc(hidden)]
    type Over<K: Carrier>: Ring<Base = K, Cpu = K::Cpu>;
    #[doc(hidden)]
    type Xi: NonResidue;
    /// Whether the exponent of ξ is −1.
    #[doc(hidden)]
    const DIVIDES: bool;
    #[doc(hidden)]
    const GENERATOR: &'static [u64];
    #[doc(hidden)]
    const GROUP: &'static Group;
    #[doc(hidden)]
    const HASH: &'static HashSuite;

    /// φ on the curve, or ψ^power on the twist for a power of at most k/6.
    #[doc(hidden)]
    fn endomorphism(power: usize) -> Endomorphism;

    /// The constant term of the equation.
    fn b() -> Self::Field;

    /// 3·[`b`](Self::b)·x.
    #[doc(hidden)]
    fn times_3b(x: &Self::Field) -> Self::Field {
        if Self::DIVIDES {
            let product = &x.product(&Self::b());
            return pass!(|product| [product.by(3)]);
        }
        pass!(|x| [x.times::<Self::Xi>().by(3 * Self::Curve::B)])
    }
}

/// A map that raises homogeneous coordinates to a power of p, then scales some of them.
pub struct Endomorphism {
    pub(super) power: usize,
    /// The Frobenius constants of the field.
    pub(super) table: &'static [u64],
    pub(super) factors: [Option<&'static [u64]>; 3],
}

/// The [`Model`] of G1: the curve itself, over Fp.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OnCurve<C>(PhantomData<C>);

/// The [`Model`] of G2: the sextic twist, over Fq.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OnTwist<C>(PhantomData<C>);

impl<C: CurveParams> Model for OnCurve<C> {
    type Curve = C;
    type Field = C::Fp;
    type Compressed = C::G1Compressed;
    type Uncompressed = C::G1Uncompressed;
    type Over<K: Carrier> = K;
    type Xi = Small<1, 0>;
    const DIVIDES: bool = false;
    const GENERATOR: &'static [u64] = C::CONSTANTS.g1;
    const GROUP: &'static Group = &C::CONSTANTS.on_curve;
    const HASH: &'static HashSuite = &C::CONSTANTS.hash[0];

    fn endomorphism(power: usize) -> Endomorphism {
        debug_assert_eq!(power, 1);
        Endomorphism {
            power: 0,
            table: &[],
            factors: [Some(C::CONSTANTS.omega), None, None],
        }
    }

    fn b() -> C::Fp {
        let size = C::Fp::from_u64(C::B.unsigned_abs().into());
        if C::B < 0 { -size } else { size }
    }
}

impl<C: CurveParams> Model for OnTwist<C> {
    type Curve = C;
    type Field = C::Fq;
    type Compressed = C::G2Compressed;
    type Uncompressed = C::G2Uncompressed;
    type Over<K: Carrier> = C::FqOver<K>;
    type Xi = C::Xi;
    const DIVIDES: bool = C::Twist::DIVIDES;
    const GENERATOR: &'static [u64] = C::CONSTANTS.g2;
    const GROUP: &'static Group = &C::CONSTANTS.on_twist;
    const HASH: &'static HashSuite = &C::CONSTANTS.hash[1];

    /// With γ = w^(p^power − 1), x and y pick up γ² and γ³ on a D twist, and their inverses on an
    /// M twist.
    fn endomorphism(power: usize) -> Endomorphism {
        let map = Frobenius::new::<C>(power);
        Endomorphism {
            power,
            table: map.below,
            factors: if Self::DIVIDES {
                [Some(map.gamma(2)), Some(map.gamma(3)), None]
            } else {
                [Some(map.gamma(1)), None, Some(map.gamma(3))]
            },
        }
    }

    fn b() -> C::Fq {
        element(C::CONSTANTS.b_twist, 0)
    }
}

/// ψ^power, on affine coordinates.
#[inline(never)]
pub fn psi_power<C: CurveParams>(point: [C::Fq; 2], power: usize) -> [C::Fq; 2] {
    (0..power).fold(point, |image, _| psi::<C>(&image))
}

/// ψ: untwist, Frobenius, twist. It acts on G2 as multiplication by p.
pub fn psi<C: CurveParams>(point: &[C::Fq; 2]) -> [C::Fq; 2] {
    let map = Frobenius::new::<C>(1);
    [0, 1].each(|i| point[i].frobenius(1, map.below) * element(C::CONSTANTS.psi, i))
}
