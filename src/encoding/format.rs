//! Points and elements of GT in the bytes of other libraries.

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

/// A library's bytes for points and for GT. Every format has the lengths of our own.
///
/// The decoders make all of our checks, and accept only what that library writes. Nothing in the
/// bytes tells their format, and the wrong one may give another valid point. On a curve that the
/// library lacks, its general rules apply.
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
    /// `Bytes` and `RawBytes` of gnark-crypto 0.22, which has those curves, BLS24-315 and BLS24-317.
    ///
    /// Points have our own bytes, and GT has another order. drand's timelock encryption hashes GT
    /// in this format.
    Gnark,
    /// Our own bytes: those of `to_compressed`, `to_uncompressed` and [`Gt::to_bytes`].
    Native,
    /// ffjavascript 0.3, the arithmetic of snarkjs, which has BN254 and BLS12-381.
    ///
    /// An uncompressed point is that of `toRprLEM`, as in .zkey and .ptau files: little-endian Montgomery
    /// forms, with zeros for the identity. GT has the same integers. A compressed point is that of
    /// `toRprCompressed`, which is big-endian.
    Snarkjs,
    /// The big-endian points of solana-bn254 3.2, which has BN254.
    ///
    /// Uncompressed points are those of EIP-196 and EIP-197, and compressed ones those of
    /// `alt_bn128_g1_compress_be` and `alt_bn128_g2_compress_be`. Solana has no bytes for GT, so there
    /// this means arkworks'.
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
    /// How this format writes the points of `M` at one length.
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

    /// Turns the big-endian integers of an element of GT, lowest first, into this format. It also turns
    /// them back.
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

/// The bytes of other libraries.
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

/// The bytes of other libraries.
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
