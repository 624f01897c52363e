//! arkworks' values as sextic's, and back.

use ark_ec::pairing::PairingOutput;
use ark_ec::short_weierstrass::{Affine, Projective};
use ark_ec::{AffineRepr, CurveGroup};
use sextic::curves::{self, CurveParams};
use sextic::field::{Field, PrimeField};
use sextic::prelude::*;
use sextic::tower::CoefficientOrder::{Direct, QuadraticOverCubic};
use sextic::tower::{Fk, SexticExtension};
use sextic::{BatchError, Curve, DecodeError, Gt, MillerValue, Scalar};

use crate::{Group, Supported, threads};

/// A scalar, a point or a [`PairingOutput`] of arkworks, and its counterpart in sextic.
///
/// ```
/// use ark_ec::AffineRepr;
/// use sextic_arkworks::Convert;
///
/// let point = ark_bn254::G1Affine::generator();
/// assert_eq!(point.to_sextic()?, sextic::G1Affine::<sextic::Bn254>::generator());
/// assert_eq!(ark_bn254::G1Affine::from_sextic(&point.to_sextic()?), point);
/// # Ok::<(), sextic::DecodeError>(())
/// ```
pub trait Convert: Sized {
    /// The counterpart.
    type Sextic;

    /// This value in sextic.
    ///
    /// # Errors
    ///
    /// If it is outside its group, which arkworks' types allow. A scalar never is.
    fn to_sextic(&self) -> Result<Self::Sextic, DecodeError>;

    /// That value in arkworks.
    fn from_sextic(value: &Self::Sextic) -> Self;

    /// [`to_sextic`](Self::to_sextic) on a whole list. A long list of points takes one subgroup test for all,
    /// and projective points share one inversion.
    ///
    /// # Errors
    ///
    /// The index of the first value that is outside its group, with the cause.
    fn to_sextic_batch(values: &[Self]) -> Result<Vec<Self::Sextic>, BatchError> {
        let convert = |(index, value): (usize, &Self)| {
            value
                .to_sextic()
                .map_err(|cause| BatchError::new(index, cause))
        };
        values.iter().enumerate().map(convert).collect()
    }

    /// [`from_sextic`](Self::from_sextic) on a whole list. Projective points share one inversion.
    fn from_sextic_batch(values: &[Self::Sextic]) -> Vec<Self> {
        values.iter().map(Self::from_sextic).collect()
    }
}

impl<G: Group> Convert for Affine<G> {
    type Sextic = curves::Affine<G::Model>;

    #[inline]
    fn to_sextic(&self) -> Result<Self::Sextic, DecodeError> {
        let (x, y) = coordinates(self);
        curves::Affine::from_coordinates(x, y)
    }

    fn from_sextic(point: &Self::Sextic) -> Self {
        if point.is_identity().into() {
            return Self::identity();
        }
        Self::new_unchecked(export(&[point.x()]), export(&[point.y()]))
    }

    fn to_sextic_batch(points: &[Self]) -> Result<Vec<Self::Sextic>, BatchError> {
        if points.len() <= 2 {
            let mut imported = Vec::with_capacity(points.len());
            for (index, point) in points.iter().enumerate() {
                imported.push((point.to_sextic()).map_err(|cause| BatchError::new(index, cause))?);
            }
            return Ok(imported);
        }
        match import_points(points) {
            Ok(imported) => threads::check_subgroup(&imported).map(|()| imported),
            // An earlier point may be outside the subgroup.
            Err(error) => Self::to_sextic_batch(&points[..error.index]).and(Err(error)),
        }
    }
}

/// Each direction costs an inversion.
impl<G: Group> Convert for Projective<G> {
    type Sextic = curves::Projective<G::Model>;

    fn to_sextic(&self) -> Result<Self::Sextic, DecodeError> {
        self.into_affine().to_sextic().map(Into::into)
    }

    fn from_sextic(point: &Self::Sextic) -> Self {
        Affine::from_sextic(&point.into()).into()
    }

    fn to_sextic_batch(points: &[Self]) -> Result<Vec<Self::Sextic>, BatchError> {
        let affine = Affine::to_sextic_batch(&Self::normalize_batch(points))?;
        Ok(affine.into_iter().map(Into::into).collect())
    }

    fn from_sextic_batch(points: &[Self::Sextic]) -> Vec<Self> {
        let mut affine = vec![curves::Affine::identity(); points.len()];
        Self::Sextic::batch_normalize(points, &mut affine);
        affine
            .iter()
            .map(|point| Affine::from_sextic(point).into())
            .collect()
    }
}

impl<E: Supported> Convert for PairingOutput<E> {
    type Sextic = Gt<E::Curve>;

    fn to_sextic(&self) -> Result<Self::Sextic, DecodeError> {
        Gt::from_field(import_target::<E::Curve>(&self.0))
    }

    fn from_sextic(value: &Self::Sextic) -> Self {
        Self(export_target(value.to_field().to_powers()))
    }
}

macro_rules! scalars {
    ($($library:ident: $curve:ident),*) => {$(
        impl Convert for $library::Fr {
            type Sextic = Scalar<sextic::$curve>;

            fn to_sextic(&self) -> Result<Self::Sextic, DecodeError> {
                Ok(import_scalar(self))
            }

            fn from_sextic(scalar: &Self::Sextic) -> Self {
                export(&[scalar.to_field()])
            }
        }
    )*};
}

scalars!(ark_bn254: Bn254, ark_bls12_381: Bls12_381, ark_bls12_377: Bls12_377);

/// The same scalar. Bits, of which many witnesses consist, take no arithmetic.
#[inline]
pub(crate) fn import_scalar<C: CurveParams>(scalar: &impl ark_ff::PrimeField) -> Scalar<C> {
    if scalar.is_zero() {
        Scalar::ZERO
    } else if scalar.is_one() {
        Scalar::ONE
    } else {
        Scalar::from_field(PrimeField::from_words_reduced(
            scalar.into_bigint().as_ref(),
        ))
    }
}

/// Points of the curve, with no subgroup test.
pub(crate) fn import_points<G: Group>(
    points: &[Affine<G>],
) -> Result<Vec<curves::Affine<G::Model>>, BatchError> {
    let mut imported = vec![curves::Affine::identity(); points.len()];
    threads::try_each(imported.chunks_mut(threads::CHUNK), |chunk, slots| {
        for (index, slot) in (chunk * threads::CHUNK..).zip(slots.iter_mut()) {
            *slot = import_point(&points[index]).map_err(|cause| BatchError::new(index, cause))?;
        }
        Ok(())
    })?;
    Ok(imported)
}

/// A point of the curve, with no subgroup test.
pub(crate) fn import_point<G: Group>(
    point: &Affine<G>,
) -> Result<curves::Affine<G::Model>, DecodeError> {
    let (x, y) = coordinates(point);
    curves::Affine::from_coordinates_unchecked(x, y)
}

/// (0, 0) stands for the identity.
#[inline]
fn coordinates<G: Group, F: Field>(point: &Affine<G>) -> (F, F) {
    match point.xy() {
        Some((x, y)) => (coordinate::<G, F>(&x), coordinate::<G, F>(&y)),
        None => (F::ZERO, F::ZERO),
    }
}

/// Both libraries hold the same Montgomery form, so a coordinate takes no arithmetic.
#[inline]
fn coordinate<G: Group, F: Field>(value: &G::BaseField) -> F {
    let mut coefficients = ark_ff::Field::to_base_prime_field_elements(value);
    F::from_coefficients(|_| {
        let c = coefficients.next().expect("the degrees agree");
        F::Prime::from_montgomery_vartime(G::montgomery_words(&c)).expect("the fields agree")
    })
}

/// The `N` elements that have the coefficients of `value` in turn.
fn import<F: Field, const N: usize>(value: &impl ark_ff::Field) -> [F; N] {
    let mut coefficients = value.to_base_prime_field_elements();
    std::array::from_fn(|_| {
        F::from_coefficients(|_| {
            let c = coefficients.next().expect("the degrees agree");
            F::Prime::from_words_reduced(ark_ff::PrimeField::into_bigint(c).as_ref())
        })
    })
}

/// The inverse of [`import`].
fn export<F: Field, A: ark_ff::Field>(elements: &[F]) -> A {
    let coefficients = elements.iter().flat_map(Field::coefficients).map(|c| {
        let mut integer = <A::BasePrimeField as ark_ff::PrimeField>::BigInt::default();
        integer.as_mut().copy_from_slice(c.to_words().as_ref());
        ark_ff::PrimeField::from_bigint(integer).expect("the moduli agree")
    });
    A::from_base_prime_field_elems(coefficients).expect("the degrees agree")
}

fn import_target<C: Curve>(value: &impl ark_ff::Field) -> Fk<C> {
    Fk::<C>::from_powers(QuadraticOverCubic.convert(Direct, import(value)))
}

/// The element with these coefficients of w⁰ to w⁵.
fn export_target<F: Field, A: ark_ff::Field>(powers: [F; 6]) -> A {
    export(&Direct.convert(QuadraticOverCubic, powers))
}

/// sextic shows a Miller value only as bytes. Zero is none.
pub(crate) fn import_miller<C: Curve>(value: &impl ark_ff::Field) -> Option<MillerValue<C>> {
    let powers = import_target::<C>(value).to_powers();
    let coefficients = powers.iter().flat_map(Field::coefficients);
    let bytes = Vec::from_iter(coefficients.flat_map(PrimeField::to_be_bytes));
    MillerValue::from_bytes(&bytes).ok()
}

pub(crate) fn export_miller<C: Curve, A: ark_ff::Field>(value: &MillerValue<C>) -> A {
    let bytes = value.to_bytes();
    let mut coefficients = bytes.chunks(C::Fp::BYTES).map(C::Fp::from_be_bytes_reduced);
    let mut next = |_| coefficients.next().expect("there are k coefficients");
    export_target(std::array::from_fn(|_| C::Fq::from_coefficients(&mut next)))
}
