//! The sextic twists, and the maps between them and the curve.

use subtle::CtOption;

use super::sealed::Sealed;
use crate::field::backend::all_equal;
use crate::field::{PrimeField, integer, invert_or_zero};
use crate::tower::{LineShape, SexticExtension, Sparse013, Sparse023};

/// Which of the two sextic twists over Fq holds G2. Only this crate implements it.
///
/// Over `F = Fq[w]/(w⁶ − ξ)`, the twist y² = x³ + b′ is isomorphic to the curve y² = x³ + b. The
/// functions here serve any such field. They take affine coordinates `[x, y]`, check no equation, and
/// keep (0, 0), which stands for the identity, as it is.
///
/// ```
/// use sextic::curves::{CurveParams, fields::Fk};
/// use sextic::{Bn254, G2Affine, prelude::*};
///
/// type Twist = <Bn254 as CurveParams>::Twist;
/// type F = Fk<Bn254>;
///
/// // A point of G2, once untwisted, lies on y² = x³ + 3.
/// let q = G2Affine::<Bn254>::generator();
/// let [x, y] = Twist::untwist::<F>([q.x(), q.y()]);
/// assert_eq!(y.square(), x.cube() + F::from_prime(3.into()));
/// assert_eq!(Twist::twist([x, y]).into_option(), Some([q.x(), q.y()]));
/// ```
pub trait SexticTwist: Sealed + 'static {
    /// Whether b′ is b/ξ, and not b·ξ.
    const DIVIDES: bool;

    /// The shape of a line on the twist, evaluated on the curve.
    #[doc(hidden)]
    type TwistLine: LineShape;
    /// The shape of a line on the curve, evaluated on the twist.
    #[doc(hidden)]
    type CurveLine: LineShape;

    /// The constant b′ of the twist of y² = x³ + b.
    fn constant<F: SexticExtension>(b: F::Subfield) -> F::Subfield {
        if Self::DIVIDES {
            b * invert_or_zero(&F::xi())
        } else {
            b * F::xi()
        }
    }

    /// Maps a point of the twist over Fq to the curve over `F`.
    fn untwist<F: SexticExtension>(point: [F::Subfield; 2]) -> [F; 2] {
        let scale = if Self::DIVIDES {
            ff::Field::ONE
        } else {
            invert_or_zero(&F::xi())
        };
        [0, 1].map(|i| {
            let mut coefficients = [ff::Field::ZERO; 6];
            coefficients[powers_of_w::<Self>()[i]] = point[i] * scale;
            F::from_powers(coefficients)
        })
    }

    /// The inverse of [`untwist`](Self::untwist), if the point is one of its images.
    fn twist<F: SexticExtension>(point: [F; 2]) -> CtOption<[F::Subfield; 2]> {
        let preimage = project::<Self, F>(point);
        CtOption::new(preimage, all_equal(&Self::untwist::<F>(preimage), &point))
    }

    /// ψ: untwist, raise the coordinates to the power p, and twist. It acts on G2 as multiplication
    /// by p. A curve's own points have a faster [`psi`](crate::curves::Affine::psi).
    ///
    /// A call does not compile unless p ≡ 1 mod 3, without which the image is not over Fq.
    fn psi<F: SexticExtension>(point: [F::Subfield; 2]) -> [F::Subfield; 2] {
        const {
            let mut p: [u64; 32] = integer::shift_right(F::Prime::MODULUS_WORDS, 0);
            assert!(integer::divide(&mut p, 3) == 1, "ψ needs p ≡ 1 mod 3");
        }
        let step = F::frobenius_step();
        project::<Self, F>(Self::untwist(point).map(|coordinate| step(&coordinate)))
    }
}

/// Each coordinate of an untwisted point is a multiple of a single power of w. This returns the exponents for x and
/// for y. On an M twist they are 4 and 3, since 1/w² = w⁴/ξ and 1/w³ = w³/ξ.
const fn powers_of_w<T: SexticTwist + ?Sized>() -> [usize; 2] {
    if T::DIVIDES { [2, 3] } else { [4, 3] }
}

/// Twists a point, and drops the terms that an untwisted one cannot have.
fn project<T: SexticTwist + ?Sized, F: SexticExtension>(point: [F; 2]) -> [F::Subfield; 2] {
    let scale = if T::DIVIDES { ff::Field::ONE } else { F::xi() };
    [0, 1].map(|i| point[i].to_powers()[powers_of_w::<T>()[i]] * scale)
}

/// The D-type twist y² = x³ + b/ξ. The map (x, y) ↦ (x·w², y·w³) takes it to the curve, where w⁶ = ξ.
#[derive(Clone, Copy, Debug)]
pub struct DTwist;

/// The M-type twist y² = x³ + b·ξ. The map (x, y) ↦ (x/w², y/w³) takes it to the curve, where w⁶ = ξ.
#[derive(Clone, Copy, Debug)]
pub struct MTwist;

impl Sealed for DTwist {}
impl Sealed for MTwist {}

impl SexticTwist for DTwist {
    const DIVIDES: bool = true;
    type TwistLine = Sparse013;
    type CurveLine = Sparse023;
}

impl SexticTwist for MTwist {
    const DIVIDES: bool = false;
    type TwistLine = Sparse023;
    type CurveLine = Sparse013;
}
