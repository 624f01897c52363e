//! Hashing to G1, G2 and the scalars, after RFC 9380.
//!
//! [`G1::hash`](Projective::hash) and its twin on G2 are all that most protocols need. This module
//! has the parts that they are made of. Running times depend on the lengths of the inputs alone.
//!
//! ```
//! use sextic::hash::expand_message_xmd;
//! use sextic::{Bls12_381, G1};
//!
//! type Point = G1<Bls12_381>;
//! assert_eq!(Point::HASH_SUITE, "BLS12381G1_XMD:SHA-256_SSWU_RO_");
//!
//! let dst = b"MY-APP-V01-CS01-with-BLS12381G1_XMD:SHA-256_SSWU_RO_";
//! let by_parts = Point::hash_with(|out| expand_message_xmd::<sha2::Sha256>(b"hello", dst, out))?;
//! assert_eq!(Point::hash(b"hello", dst), by_parts);
//! # Ok::<(), sextic::hash::ExpandError>(())
//! ```

mod expand;
mod sswu;
mod svdw;

use core::convert::Infallible;

pub(crate) use expand::xmd;
pub use expand::{ExpandError, expand_message_xmd, expand_message_xof};
use ff::Field as _;
use subtle::Choice;
use zeroize::Zeroize;

use crate::curves::{CurveParams, Model, Projective, Scalar};
use crate::field::backend::{Logic, TimingMode, choice};
use crate::field::{Field, PrimeField};

/// The most uniform bytes that one hash needs: two elements of an extension of degree 8, over a prime field of 2048
/// bits, at the security parameter k = 256.
const MAX_UNIFORM_BYTES: usize = 2 * 8 * (2048 + 256) / 8;

/// Fills `out` with uniform field elements: `hash_to_field` of section 5.2, with k =
/// `security_bits`. `expand` fills the slice that it is given, as [`expand_message_xmd`] does.
///
/// # Errors
///
/// Any error that `expand` returns, or [`ExpandError::OutputTooLong`] if the elements take over 65,535 bytes.
#[cfg(feature = "alloc")]
pub fn hash_to_field<F: Field>(
    security_bits: u32,
    expand: impl FnOnce(&mut [u8]) -> Result<(), ExpandError>,
    out: &mut [F],
) -> Result<(), ExpandError> {
    let len = uniform_len::<F>(security_bits);
    let total = len.saturating_mul(out.len());
    ExpandError::check_length(total, usize::MAX)?;
    let mut bytes = zeroize::Zeroizing::new(alloc::vec![0; total]);
    expand(&mut bytes)?;
    for (element, bytes) in out.iter_mut().zip(bytes.chunks(len)) {
        *element = from_uniform(bytes);
    }
    Ok(())
}

/// The number of uniform bytes for one element of `F`. In the RFC's terms it is m·L, where m is the extension degree
/// and L = ⌈(⌈log₂ p⌉ + k)/8⌉ for the security parameter k.
const fn uniform_len<F: Field>(security_bits: u32) -> usize {
    let bytes = (F::Prime::BITS as u64 + security_bits as u64).div_ceil(8);
    (bytes as usize).saturating_mul(F::EXTENSION_DEGREE)
}

#[inline(never)]
fn from_uniform<F: Field>(bytes: &[u8]) -> F {
    let _mode = TimingMode::enter();
    let len = bytes.len() / F::EXTENSION_DEGREE;
    F::from_coefficients(|i| F::Prime::from_be_bytes_reduced(&bytes[i * len..][..len]))
}

/// Has `expand` fill a buffer of `len` bytes, passes it to `read`, and wipes it. The function is never inlined, so
/// that the large buffer is off the stack before the map to the curve begins.
#[inline(never)]
fn with_uniform_bytes<T, E>(
    len: usize,
    expand: impl FnOnce(&mut [u8]) -> Result<(), E>,
    read: fn(&[u8]) -> T,
) -> Result<T, E> {
    let bytes = &mut [0; MAX_UNIFORM_BYTES][..len];
    let result = expand(bytes).map(|()| read(bytes));
    bytes.zeroize();
    result
}

/// Calls [`with_uniform_bytes`] with the default expander for the security parameter k, on the concatenation of the
/// parts of `message`.
fn with_default_bytes<T>(
    (k, len): (u32, usize),
    message: &[&[u8]],
    dst: &[u8],
    read: fn(&[u8]) -> T,
) -> T {
    let expand = |out: &mut [u8]| {
        expand::by_level(k, message, dst, out);
        Ok::<(), Infallible>(())
    };
    let Ok(value) = with_uniform_bytes(len, expand, read);
    value
}

/// The RFC's `sgn0`: the parity of the lowest non-zero coefficient of `x`, or 0 if `x` is zero.
#[inline(never)]
fn sign<F: Field>(x: &F) -> Choice {
    let mut sign = Choice::from(0);
    for c in x.coefficients().iter().rev() {
        let parity = choice(c.to_words().as_ref()[0] & 1 == 1);
        sign = parity.or(c.is_zero().and(sign));
    }
    sign
}

/// Whichever of ±y has the sign of u.
fn with_sign_of<F: Field>(u: &F, y: F) -> F {
    F::conditional_select(&y, &-y, sign(u).xor(sign(&y)))
}

/// A point in homogeneous coordinates (X : Y : Z).
type Point<F> = [F; 3];

/// Maps each input to the curve, by the map of the group's default suite. There are at most `MOST` inputs, and their
/// square roots are computed together. Entries of the result beyond the inputs mean nothing.
fn map<M: Model, const MOST: usize>(inputs: &[M::Field]) -> [Point<M::Field>; MOST] {
    if const { M::HASH.kernel_degree == 0 } {
        svdw::map(M::HASH, &M::b(), inputs)
    } else {
        sswu::map(M::HASH, inputs)
    }
}

/// Maps a field element to the curve: `map_to_curve` of RFC 9380, section 6, in the group's suite. It returns the
/// affine coordinates (x, y) of a point that is on the curve but, as a rule, outside the subgroup. The identity is
/// returned as (0, 0).
///
/// [`Projective::map_to_group`] also clears the cofactor.
pub fn map_to_curve<M: Model>(u: &M::Field) -> (M::Field, M::Field) {
    let _mode = TimingMode::enter();
    let [x, y, z] = map::<M, 2>(&[*u])[0];
    let inverse = z.invert().unwrap_or(M::Field::ZERO);
    (x * inverse, y * inverse)
}

impl<M: Model> Projective<M> {
    /// The name of the RFC 9380 suite that [`hash`](Self::hash) uses. A protocol should include it in its domain
    /// separation tags.
    pub const HASH_SUITE: &'static str = M::HASH.id;

    /// The security parameter k of the group's hash suite, in bits.
    pub const HASH_SECURITY_BITS: u32 = M::HASH.security_bits;

    const UNIFORM_LEN: usize = uniform_len::<M::Field>(M::HASH.security_bits);

    /// Hashes a message to the group, as a random oracle: `hash_to_curve` of RFC 9380, in the suite
    /// [`HASH_SUITE`](Self::HASH_SUITE).
    ///
    /// `dst` separates one use of the hash from all others. Any length works, but the RFC asks for
    /// a tag that is not empty, and recommends 16 bytes or more.
    pub fn hash(msg: &[u8], dst: &[u8]) -> Self {
        Self::hash_parts(&[msg], dst)
    }

    /// Hashes a message to the group as [`hash`](Self::hash) does, but in the suite with the simplified SWU map.
    /// That suite's name has `SSWU` in place of `SVDW`.
    ///
    /// | Curve | Groups | It equals |
    /// |---|---|---|
    /// | BLS12-381 | G1, G2 | `hash` |
    /// | BLS12-377 | G1, G2 | gnark-crypto's `HashToG1` and `HashToG2` |
    /// | BLS24-315, BLS24-317 | G1 | gnark-crypto's `HashToG1` |
    ///
    /// On any other group a call does not compile:
    ///
    /// ```compile_fail,E0080
    /// sextic::G1::<sextic::Bn254>::hash_sswu(b"a message", b"a tag");
    /// ```
    pub fn hash_sswu(msg: &[u8], dst: &[u8]) -> Self {
        let _mode = TimingMode::enter();
        let suite = const {
            match M::HASH.sswu {
                Some(suite) => suite,
                None if M::HASH.kernel_degree > 0 => M::HASH,
                None => panic!("this group has no SSWU suite: use `hash`"),
            }
        };
        Self::sum_of_mapped(&sswu::map::<_, 2>(suite, &Self::elements(2, &[msg], dst)))
            .clear_cofactor()
    }

    /// Applies [`hash`](Self::hash) to the concatenation of the parts of `message`.
    pub(crate) fn hash_parts(message: &[&[u8]], dst: &[u8]) -> Self {
        Self::from_elements(&Self::elements(2, message, dst))
    }

    /// Applies [`hash`](Self::hash) to each message. On a vector back end this is faster than hashing them one by
    /// one, since the square roots and the clearing of the cofactor are computed for several messages at a time.
    ///
    /// ```
    /// use sextic::{Bls12_381, G1};
    ///
    /// let hashes = G1::<Bls12_381>::hash_each(&["one", "two"], b"a tag");
    /// assert_eq!(hashes, [G1::hash(b"one", b"a tag"), G1::hash(b"two", b"a tag")]);
    /// ```
    #[cfg(feature = "alloc")]
    pub fn hash_each(messages: &[impl AsRef<[u8]>], dst: &[u8]) -> alloc::vec::Vec<Self> {
        Self::hash_each_parts(messages.len(), &|i| [&[], messages[i].as_ref()], dst)
    }

    /// Hashes `count` messages, as [`hash_parts`](Self::hash_parts) would. Message i is the concatenation of the two
    /// slices that `parts(i)` returns.
    #[cfg(feature = "alloc")]
    pub(crate) fn hash_each_parts<'a>(
        count: usize,
        parts: &dyn Fn(usize) -> [&'a [u8]; 2],
        dst: &[u8],
    ) -> alloc::vec::Vec<Self> {
        /// How many square roots are computed together: two registers of the widest instruction set. Each message
        /// needs two roots.
        const ROOTS: usize = 16;
        let (_mode, mut hashes) = (TimingMode::enter(), alloc::vec::Vec::with_capacity(count));
        for first in (0..count).step_by(ROOTS / 2) {
            let inputs = &mut [[M::Field::ZERO; 2]; ROOTS / 2][..(count - first).min(ROOTS / 2)];
            for (pair, index) in inputs.iter_mut().zip(first..) {
                *pair = Self::elements(2, &parts(index), dst);
            }
            let points = map::<M, ROOTS>(inputs.as_flattened());
            hashes.extend(
                points[..2 * inputs.len()]
                    .chunks(2)
                    .map(Self::sum_of_mapped),
            );
        }
        crate::curves::msm::polynomials::clear_cofactors(&mut hashes);
        hashes
    }

    /// Hashes to the group as [`hash`](Self::hash) does, but with another expander, such as [`expand_message_xof`].
    /// `expand` must fill the slice that it is given with uniform bytes.
    ///
    /// # Errors
    ///
    /// Any error that `expand` returns.
    pub fn hash_with<E>(expand: impl FnOnce(&mut [u8]) -> Result<(), E>) -> Result<Self, E> {
        let inputs = with_uniform_bytes(2 * Self::UNIFORM_LEN, expand, Self::read_elements)?;
        Ok(Self::from_elements(&inputs))
    }

    /// Encodes a message as a point of the group: `encode_to_curve` of RFC 9380, in the suite whose name ends in
    /// `NU_` in place of `RO_`. It maps to the curve once where `hash` does so twice, but it reaches only some of
    /// the points, so it is not a random oracle.
    pub fn hash_nonuniform(msg: &[u8], dst: &[u8]) -> Self {
        Self::map_to_group(&Self::elements(1, &[msg], dst)[0])
    }

    /// Maps a field element to the group: applies [`map_to_curve`], and then clears the cofactor. On BLS12-381 this
    /// is the map operation of EIP-2537, for G1 and for G2.
    pub fn map_to_group(u: &M::Field) -> Self {
        Self::from_elements(&[*u])
    }

    #[inline(never)]
    fn from_elements(inputs: &[M::Field]) -> Self {
        let _mode = TimingMode::enter();
        Self::sum_of_mapped(&map::<M, 2>(inputs)[..inputs.len()]).clear_cofactor()
    }

    /// Adds up one or two outputs of the map. They may be outside the subgroup, so this uses the addition that is
    /// right on the whole curve.
    #[inline(never)]
    fn sum_of_mapped(points: &[Point<M::Field>]) -> Self {
        let [x, y, z] = points[0];
        let mut sum = Self { x, y, z };
        if let Some(&[x, y, z]) = points.get(1) {
            sum = sum.add_any(&Self { x, y, z });
        }
        sum
    }

    /// The suite's `hash_to_field` for `count` elements, which is 1 or 2. If it is 1, the second element is zero.
    fn elements(count: usize, message: &[&[u8]], dst: &[u8]) -> [M::Field; 2] {
        let size = (Self::HASH_SECURITY_BITS, count * Self::UNIFORM_LEN);
        with_default_bytes(size, message, dst, Self::read_elements)
    }

    fn read_elements(bytes: &[u8]) -> [M::Field; 2] {
        let mut elements = [M::Field::ZERO; 2];
        for (element, bytes) in elements.iter_mut().zip(bytes.chunks(Self::UNIFORM_LEN)) {
            *element = from_uniform(bytes);
        }
        elements
    }
}

impl<C: CurveParams> Scalar<C> {
    /// Hashes a message to a uniform scalar: `hash_to_field` of RFC 9380 for one element, with the
    /// expander and the k of the curve's suites.
    pub fn hash(msg: &[u8], dst: &[u8]) -> Self {
        let k = C::CONSTANTS.hash[0].security_bits;
        let size = (k, uniform_len::<C::ScalarField>(k));
        Self(with_default_bytes(size, &[msg], dst, from_uniform))
    }
}
