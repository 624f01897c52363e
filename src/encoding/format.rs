//! Encodes points and elements of GT in the byte formats of other libraries.

use ff::Field as _;

use super::flags::Convention;
use super::form::Form;
use super::target::{read_all, write_all};
use super::{DecodeError, exact, from_montgomery, to_montgomery};
use crate::curves::{Affine, Family, Model};
use crate::field::backend::TimingMode;
use crate::field::{Field, PrimeField};
use crate::pairing::{Curve, Gt};
use crate::tower::CoefficientOrder::{self, Direct, QuadraticOverCubic};
use crate::tower::{Fk, SexticExtension};

/// A library's byte format for points and for elements of GT. In every format the encodings have the same
/// lengths as this crate's own.
///
/// The decoders make all of this crate's checks, and accept only what the named library writes. The bytes do not
/// identify their format, and decoding with the wrong format may give a different valid point. On a curve that
/// the library lacks, the format follows that library's general rules.
///
/// ```
/// use sextic::{Bn254, Format, G1Affine};
///
/// let point = G1Affine::<Bn254>::generator(); // (1, 2)
/// let bytes = point.to_compressed_in(Format::Arkworks);
/// assert_eq!(bytes[..2], [1, 0]);
/// assert_eq!(G1Affine::from_compressed_in(Format::Arkworks, &bytes), Ok(point));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `CanonicalSerialize` of arkworks 0.6, which has BN254, BLS12-377 and BLS12-381.
    ///
    /// Integers are little-endian, the lowest coefficient is first, and a point's flags are last.
    /// The points of BLS12-381 are the exception: they have Zcash's bytes, as ours do.
    Arkworks,
    /// `Bytes` and `RawBytes` of gnark-crypto 0.22, which has BN254, BLS12-377, BLS12-381, BLS24-315 and
    /// BLS24-317.
    ///
    /// Points are encoded as in the native format, but the coefficients of an element of GT are in another
    /// order. drand's timelock encryption hashes elements of GT in this format.
    Gnark,
    /// This crate's own format, which `to_compressed`, `to_uncompressed` and [`Gt::to_bytes`] write.
    Native,
    /// ffjavascript 0.3, the arithmetic library of snarkjs, which has BN254 and BLS12-381.
    ///
    /// An uncompressed point is written as by `toRprLEM`, as in .zkey and .ptau files: its coefficients are
    /// little-endian and in Montgomery form, and the identity is all zeros. The coefficients of an element of GT
    /// are written likewise. A compressed point is written as by `toRprCompressed`, which is big-endian.
    Snarkjs,
    /// The big-endian points of solana-bn254 3.2, which has BN254.
    ///
    /// Uncompressed points follow EIP-196 and EIP-197. Compressed points are written as by
    /// `alt_bn128_g1_compress_be` and `alt_bn128_g2_compress_be`. Solana defines no encoding of GT, so for GT
    /// this is the arkworks format.
    Solana,
}

/// p of BLS12-381.
const BLS12_381: &[u64] = &[
    0xb9fe_ffff_ffff_aaab,
    0x1eab_fffe_b153_ffff,
    0x6730_d2a0_f6b0_f624,
    0x6477_4b84_f385_12bf,
    0x4b1b_a7b6_434b_acd7,
    0x1a01_11ea_397f_e69a,
];

impl Format {
    /// The form in which this format writes compressed or uncompressed points of `M`.
    pub(super) fn form<M: Model>(self, is_compressed: bool) -> Form {
        let is_bls12_381 = <M::Field as Field>::Prime::MODULUS_WORDS == BLS12_381;
        let mut form = Form::native(is_compressed);
        match self {
            Self::Native | Self::Gnark => {}
            Self::Arkworks if is_bls12_381 => {}
            Self::Arkworks => (form.flags, form.is_little_endian) = (Convention::Arkworks, true),
            Self::Snarkjs if is_compressed => form.flags = Convention::Arkworks,
            Self::Snarkjs => {
                form.flags = Convention::Solana;
                (form.is_little_endian, form.is_montgomery) = (true, true);
            }
            Self::Solana => form.flags = Convention::Solana,
        }
        form
    }

    /// The order of the six coefficients over Fq of an element of GT. The other libraries' towers end in a
    /// quadratic extension of `Fq[w²]`.
    fn order(self) -> CoefficientOrder {
        match self {
            Self::Native => Direct,
            _ => QuadraticOverCubic,
        }
    }

    /// Converts the bytes of an element of GT, in place, from big-endian coefficients with the lowest first to
    /// this format's byte order. The conversion is its own inverse, so the decoder uses it too.
    fn reorder<C: Curve>(self, bytes: &mut [u8]) {
        match self {
            Self::Native => return,
            Self::Gnark if C::Family::EMBEDDING_DEGREE != 12 => return,
            // The integers stay big-endian, and the highest is first.
            Self::Gnark => bytes.reverse(),
            Self::Arkworks | Self::Snarkjs | Self::Solana => {}
        }
        bytes.chunks_mut(C::Fp::BYTES).for_each(<[u8]>::reverse);
    }
}

/// Encodings in the formats of other libraries.
impl<M: Model> Affine<M> {
    /// [`to_compressed`](Self::to_compressed), as another library writes it.
    pub fn to_compressed_in(&self, format: Format) -> M::Compressed {
        let mut bytes = M::Compressed::default();
        self.write(format.form::<M>(true), &mut bytes);
        bytes
    }

    /// [`to_uncompressed`](Self::to_uncompressed), as another library writes it.
    pub fn to_uncompressed_in(&self, format: Format) -> M::Uncompressed {
        let mut bytes = M::Uncompressed::default();
        self.write(format.form::<M>(false), &mut bytes);
        bytes
    }

    /// Reads what [`to_compressed_in`](Self::to_compressed_in) writes, and nothing else. The identity
    /// is accepted.
    pub fn from_compressed_in(format: Format, bytes: &[u8]) -> Result<Self, DecodeError> {
        Self::read_compressed(format.form::<M>(true), bytes)?.in_subgroup()
    }

    /// Reads what [`to_uncompressed_in`](Self::to_uncompressed_in) writes, and nothing else. The
    /// identity is accepted.
    pub fn from_uncompressed_in(format: Format, bytes: &[u8]) -> Result<Self, DecodeError> {
        Self::read_uncompressed(format.form::<M>(false), bytes)?.in_subgroup()
    }
}

/// Encodings in the formats of other libraries.
impl<C: Curve> Gt<C> {
    /// [`to_bytes`](Self::to_bytes), as another library writes it.
    pub fn to_bytes_in(&self, format: Format) -> C::GtBytes {
        let mut coefficients = Direct.convert(format.order(), self.0.to_powers());
        if format == Format::Snarkjs {
            map_integers(&mut coefficients, to_montgomery);
        }
        let mut bytes: C::GtBytes = write_all(&coefficients);
        format.reorder::<C>(&mut bytes);
        bytes
    }

    /// Reads what [`to_bytes_in`](Self::to_bytes_in) writes, and nothing else.
    pub fn from_bytes_in(format: Format, bytes: &[u8]) -> Result<Self, DecodeError> {
        let (mut bytes, mut coefficients) = (exact::<C::GtBytes>(bytes)?, [C::Fq::ZERO; 6]);
        format.reorder::<C>(&mut bytes);
        read_all(&bytes, &mut coefficients)?;
        if format == Format::Snarkjs {
            map_integers(&mut coefficients, from_montgomery);
        }
        let powers = format.order().convert(Direct, coefficients);
        Self::from_field(Fk::<C>::from_powers(powers))
    }
}

/// Applies `map` to every coefficient over Fp.
fn map_integers<F: Field>(elements: &mut [F], map: fn(&F::Prime) -> F::Prime) {
    let _mode = TimingMode::enter();
    for element in elements {
        *element = F::from_coefficients(|i| map(&element.coefficients()[i]));
    }
}
