//! Points and elements of GT in the bytes of other libraries.

use ff::Field as _;

use super::flags::Flags;
use super::target::{read_all, write_all};
use super::{DecodeError, exact, require, write};
use crate::curves::{Affine, ByteArray, Family, Model};
use crate::field::backend::{Logic, TimingMode};
use crate::field::{Field, PrimeField};
use crate::pairing::{Curve, Gt};
use crate::tower::CoefficientOrder::{Direct, QuadraticOverCubic};
use crate::tower::{Fk, SexticExtension};

/// Another library's bytes for points and for GT. They have the lengths of our own.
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
    /// Whether the points of `M` have our own bytes. If not, they have arkworks' general form.
    fn has_our_points<M: Model>(self) -> bool {
        match self {
            Self::Arkworks => <M::Field as Field>::Prime::MODULUS_WORDS == BLS12_381,
            Self::Gnark => true,
        }
    }

    /// Turns the big-endian coefficients of an element of GT, lowest first, into this format. It
    /// also turns them back.
    fn reorder<C: Curve>(self, bytes: &mut [u8]) {
        if self == Self::Gnark {
            if C::Family::EMBEDDING_DEGREE != 12 {
                return;
            }
            // The highest coefficient is first.
            bytes.reverse();
        }
        bytes.chunks_mut(C::Fp::BYTES).for_each(<[u8]>::reverse);
    }
}

/// The bytes of other libraries.
impl<M: Model> Affine<M> {
    /// [`to_compressed`](Self::to_compressed), as another library writes it.
    pub fn to_compressed_in(&self, format: Format) -> M::Compressed {
        match format.has_our_points::<M>() {
            true => self.to_compressed(),
            false => self.write_arkworks(&[self.x]),
        }
    }

    /// [`to_uncompressed`](Self::to_uncompressed), as another library writes it.
    pub fn to_uncompressed_in(&self, format: Format) -> M::Uncompressed {
        match format.has_our_points::<M>() {
            true => self.to_uncompressed(),
            false => self.write_arkworks(&[self.x, self.y]),
        }
    }

    /// Reads what [`to_compressed_in`](Self::to_compressed_in) writes, and nothing else. The identity
    /// is accepted.
    pub fn from_compressed_in(format: Format, bytes: &[u8]) -> Result<Self, DecodeError> {
        match format.has_our_points::<M>() {
            true => Self::from_compressed(bytes),
            false => Self::read_arkworks(&mut exact::<M::Compressed>(bytes)?)?.in_subgroup(),
        }
    }

    /// Reads what [`to_uncompressed_in`](Self::to_uncompressed_in) writes, and nothing else. The
    /// identity is accepted.
    pub fn from_uncompressed_in(format: Format, bytes: &[u8]) -> Result<Self, DecodeError> {
        match format.has_our_points::<M>() {
            true => Self::from_uncompressed(bytes),
            false => Self::read_arkworks(&mut exact::<M::Uncompressed>(bytes)?)?.in_subgroup(),
        }
    }

    /// Read backwards, arkworks' bytes are its flags, then y if it is there, then x, each coordinate
    /// as we write it.
    #[inline(never)]
    fn write_arkworks<B: ByteArray>(&self, coordinates: &[M::Field]) -> B {
        let _mode = TimingMode::enter();
        let mut bytes = B::default();
        let coefficients = coordinates.iter().flat_map(Field::coefficients);
        for (index, c) in coefficients.rev().enumerate() {
            write(&mut bytes[Self::LAYOUT.offset()..], index, c);
        }
        // arkworks overlooks the x of an identity, so an undefined value gets both flags, which it refuses.
        bytes[0] |= self.flags().arkworks() | self.is_undefined().unwrap_u8() << 7;
        bytes.reverse();
        bytes
    }

    /// Reads what [`write_arkworks`](Self::write_arkworks) wrote, but for the subgroup test.
    #[inline(never)]
    fn read_arkworks(bytes: &mut [u8]) -> Result<Self, DecodeError> {
        let _mode = TimingMode::enter();
        bytes.reverse();
        let flags = Flags::take_arkworks(bytes, Self::LAYOUT)?;
        if bytes.len() == M::Compressed::LEN {
            return Self::decompress(Self::coordinate(bytes, 0)?, flags);
        }
        let (y, x) = (Self::coordinate(bytes, 0)?, Self::coordinate(bytes, 1)?);
        let point = Self::with_flags(x, y, flags)?;
        let agree = point.flags().larger.xor(flags.larger).negated();
        require(agree, DecodeError::InvalidFlags)?;
        Ok(point)
    }
}

/// The bytes of other libraries, whose towers end in a quadratic extension of `Fq[w²]`.
impl<C: Curve> Gt<C> {
    /// [`to_bytes`](Self::to_bytes), as another library writes it.
    pub fn to_bytes_in(&self, format: Format) -> C::GtBytes {
        let coefficients = Direct.convert(QuadraticOverCubic, self.0.to_powers());
        let mut bytes: C::GtBytes = write_all(&coefficients);
        format.reorder::<C>(&mut bytes);
        bytes
    }

    /// Reads what [`to_bytes_in`](Self::to_bytes_in) writes, and nothing else.
    pub fn from_bytes_in(format: Format, bytes: &[u8]) -> Result<Self, DecodeError> {
        let (mut bytes, mut coefficients) = (exact::<C::GtBytes>(bytes)?, [C::Fq::ZERO; 6]);
        format.reorder::<C>(&mut bytes);
        read_all(&bytes, &mut coefficients)?;
        let powers = QuadraticOverCubic.convert(Direct, coefficients);
        Self::from_field(Fk::<C>::from_powers(powers))
    }
}
