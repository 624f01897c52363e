//! The two curves that points live on: E over Fp, and its twist over Fq.

use core::fmt::Debug;
use core::marker::PhantomData;

use super::{CurveParams, SexticTwist, element};
use crate::field::carrier::{Carrier, Ring, pass};
use crate::field::{Field, PrimeField};
use crate::tower::{Frobenius, NonResidue, Small, Tower};

/// The curve y² = x³ + b·ξ^(±1) of a group: [`OnCurve`] for G1, with ξ = 1, or [`OnTwist`] for G2.
pub trait Model: Copy + Debug + Default + Eq + Send + Sync + 'static {
    /// The pairing-friendly curve.
    type Curve: CurveParams;
    /// The field of the coordinates.
    type Field: Field<Prime = <Self::Curve as Tower>::Fp>;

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

/// The [`Model`] of G1: the curve itself, over Fp.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OnCurve<C>(PhantomData<C>);

/// The [`Model`] of G2: the sextic twist, over Fq.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OnTwist<C>(PhantomData<C>);

impl<C: CurveParams> Model for OnCurve<C> {
    type Curve = C;
    type Field = C::Fp;
    type Over<K: Carrier> = K;
    type Xi = Small<1, 0>;
    const DIVIDES: bool = false;
    const GENERATOR: &'static [u64] = C::CONSTANTS.g1;

    fn b() -> C::Fp {
        let size = C::Fp::from_u64(C::B.unsigned_abs().into());
        if C::B < 0 { -size } else { size }
    }
}

impl<C: CurveParams> Model for OnTwist<C> {
    type Curve = C;
    type Field = C::Fq;
    type Over<K: Carrier> = C::FqOver<K>;
    type Xi = C::Xi;
    const DIVIDES: bool = C::Twist::DIVIDES;
    const GENERATOR: &'static [u64] = C::CONSTANTS.g2;

    fn b() -> C::Fq {
        element(C::CONSTANTS.b_twist, 0)
    }
}

/// ψ: untwist, Frobenius, twist. It acts on G2 as multiplication by p.
pub fn psi<C: CurveParams>(point: &[C::Fq; 2]) -> [C::Fq; 2] {
    let map = Frobenius::new::<C>(1);
    [0, 1].map(|i| point[i].frobenius(1, map.below) * element(C::CONSTANTS.psi, i))
}
