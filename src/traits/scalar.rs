//! The traits of `ff`, for scalars.

use ff::{FromUniformBytes, WithSmallOrderMulGroup};
use rand_core::TryRng;
use subtle::{Choice, CtOption};

#[cfg(feature = "bits")]
use crate::curves::ByteArray;
use crate::curves::{CurveParams, Scalar};
use crate::field::backend::choice;
use crate::field::uniform::require_uniform_length;
use crate::field::{PrimeField, integer, sqrt_ratio};

impl<C: CurveParams> ff::Field for Scalar<C> {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;

    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        C::ScalarField::try_random(rng).map(Self)
    }

    fn square(&self) -> Self {
        Self(self.0.square())
    }

    fn double(&self) -> Self {
        Self(self.0.double())
    }

    fn invert(&self) -> CtOption<Self> {
        self.0.invert().map(Self)
    }

    fn sqrt(&self) -> CtOption<Self> {
        self.0.sqrt().map(Self)
    }

    fn sqrt_ratio(num: &Self, div: &Self) -> (Choice, Self) {
        let non_square = <Self as ff::PrimeField>::ROOT_OF_UNITY;
        let (is_square, root) = sqrt_ratio(&num.0, &div.0, &non_square.0);
        (is_square, Self(root))
    }

    fn pow<S: AsRef<[u64]>>(&self, exponent: S) -> Self {
        Self(self.0.pow(exponent.as_ref()))
    }

    fn pow_vartime<S: AsRef<[u64]>>(&self, exponent: S) -> Self {
        Self(self.0.pow_vartime(exponent.as_ref()))
    }
}

impl<C: CurveParams> ff::PrimeField for Scalar<C> {
    type Repr = C::ScalarBytes;

    const MODULUS: &'static str = C::CONSTANTS.scalar_modulus;
    const NUM_BITS: u32 = C::ScalarField::BITS;
    const CAPACITY: u32 = C::ScalarField::BITS - 1;
    const S: u32 = integer::two_adicity(C::ScalarField::MODULUS_WORDS);
    const TWO_INV: Self = Self(C::SCALARS[0]);
    const MULTIPLICATIVE_GENERATOR: Self = Self(C::SCALARS[1]);
    const ROOT_OF_UNITY: Self = Self(C::SCALARS[2]);
    const ROOT_OF_UNITY_INV: Self = Self(C::SCALARS[3]);
    const DELTA: Self = Self(C::SCALARS[4]);

    #[inline]
    fn from_repr(repr: Self::Repr) -> CtOption<Self> {
        Self::from_le_digits(&repr)
    }

    fn to_repr(&self) -> Self::Repr {
        self.to_le_bytes()
    }

    fn is_odd(&self) -> Choice {
        choice(self.0.to_words().as_ref()[0] & 1 == 1)
    }

    fn from_u128(value: u128) -> Self {
        Self::from_be_bytes_reduced(&value.to_be_bytes())
    }
}

impl<C: CurveParams> WithSmallOrderMulGroup<3> for Scalar<C> {
    const ZETA: Self = Self(C::SCALARS[5]);
}

#[cfg(feature = "bits")]
impl<C: CurveParams> ff::PrimeFieldBits for Scalar<C> {
    type ReprBits = <C::ScalarBytes as ByteArray>::Array;

    fn to_le_bits(&self) -> ff::FieldBits<Self::ReprBits> {
        ff::FieldBits::new(self.to_le_bytes().into_array())
    }

    fn char_le_bits() -> ff::FieldBits<Self::ReprBits> {
        ff::FieldBits::new(Self::le_bytes(C::ScalarField::MODULUS_WORDS).into_array())
    }
}

/// Reduces a little-endian integer modulo the group order r. So that the result is close to uniform, a call
/// compiles only if `N` bytes have at least 128 bits more than r. Thus 64 bytes suffice for an r of up to 384
/// bits, and 96 bytes for every built-in curve. The compile error names the least length that would do.
///
/// ```compile_fail,E0080
/// use sextic::{Bls24_509, Scalar, prelude::*};
/// Scalar::<Bls24_509>::from_uniform_bytes(&[7; 64]);
/// ```
impl<C: CurveParams, const N: usize> FromUniformBytes<N> for Scalar<C> {
    fn from_uniform_bytes(bytes: &[u8; N]) -> Self {
        const { require_uniform_length(C::CONSTANTS.name, C::ScalarField::BITS, N) };
        Self(PrimeField::from_le_bytes_reduced(bytes))
    }
}
