//! Which of sextic's curves and groups are which of arkworks'. Their towers and generators agree.

use ark_ec::CurveConfig;
use ark_ec::pairing::Pairing;
use ark_ec::short_weierstrass::{Affine, Projective, SWCurveConfig};
use ark_ff::Field;
use sextic::Curve;
use sextic::curves::{Model, OnCurve, OnTwist};

use crate::Engine;

mod sealed {
    pub trait Sealed {}
}

/// The configuration of G1 or G2 on a [`Supported`] curve. Only this crate implements it.
pub trait Group: SWCurveConfig + sealed::Sealed {
    /// The same group in sextic.
    type Model: Model;

    /// The words of the Montgomery form in which arkworks holds a coefficient of a coordinate.
    #[doc(hidden)]
    fn montgomery_words(coefficient: &<Self::BaseField as Field>::BasePrimeField) -> &[u64];
}

/// One of arkworks' pairings whose curve sextic has, or its [`Engine`]. Only this crate implements it.
pub trait Supported:
    Pairing<
        G1Affine = Affine<Self::G1Config>,
        G1 = Projective<Self::G1Config>,
        G2Affine = Affine<Self::G2Config>,
        G2 = Projective<Self::G2Config>,
        G2Prepared: PartialEq,
    > + sealed::Sealed
{
    /// The same curve in sextic.
    type Curve: Curve;
    /// The configuration of G1.
    type G1Config: Group<
            Model = OnCurve<Self::Curve>,
            ScalarField = Self::ScalarField,
            BaseField = Self::BaseField,
        >;
    /// The configuration of G2.
    type G2Config: Group<
            Model = OnTwist<Self::Curve>,
            ScalarField = Self::ScalarField,
            BaseField: Field<BasePrimeField = Self::BaseField>,
        >;

    /// The point in a prepared point of G1.
    #[doc(hidden)]
    fn point(prepared: &Self::G1Prepared) -> Self::G1Affine;

    /// The coefficients of the first line of a prepared point of G2, if it has any.
    #[doc(hidden)]
    fn first_line(prepared: &Self::G2Prepared) -> Option<[Fq<Self>; 3]>;
}

/// The field of the twist.
pub(crate) type Fq<E> = <<E as Supported>::G2Config as CurveConfig>::BaseField;

impl<E: Supported> sealed::Sealed for Engine<E> {}

impl<E: Supported> Supported for Engine<E> {
    type Curve = E::Curve;
    type G1Config = E::G1Config;
    type G2Config = E::G2Config;

    fn point(prepared: &Self::G1Prepared) -> Self::G1Affine {
        E::point(prepared)
    }

    fn first_line(prepared: &Self::G2Prepared) -> Option<[Fq<Self>; 3]> {
        E::first_line(&prepared.to_arkworks())
    }
}

macro_rules! supported {
    ($($library:ident::$name:ident),*) => {$(
        impl sealed::Sealed for $library::$name {}
        impl sealed::Sealed for $library::g1::Config {}
        impl sealed::Sealed for $library::g2::Config {}

        impl Group for $library::g1::Config {
            type Model = OnCurve<sextic::$name>;

            #[inline]
            fn montgomery_words(coefficient: &$library::Fq) -> &[u64] {
                coefficient.0.as_ref()
            }
        }

        impl Group for $library::g2::Config {
            type Model = OnTwist<sextic::$name>;

            #[inline]
            fn montgomery_words(coefficient: &$library::Fq) -> &[u64] {
                coefficient.0.as_ref()
            }
        }

        impl Supported for $library::$name {
            type Curve = sextic::$name;
            type G1Config = $library::g1::Config;
            type G2Config = $library::g2::Config;

            fn point(prepared: &Self::G1Prepared) -> Self::G1Affine {
                prepared.0
            }

            fn first_line(prepared: &Self::G2Prepared) -> Option<[$library::Fq2; 3]> {
                prepared.ell_coeffs.first().map(|&line| line.into())
            }
        }
    )*};
}

supported!(
    ark_bn254::Bn254,
    ark_bls12_381::Bls12_381,
    ark_bls12_377::Bls12_377
);
