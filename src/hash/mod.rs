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

/// Two elements of degree 8 over the largest prime field, at k = 256.
const MAX_UNIFORM_BYTES: usize = 2 * 8 * (2048 + 256) / 8;

/// Fills `out` with uniform field elements: `hash_to_field` of section 5.2, with k =
/// `security_bits`. `expand` fills the slice that it is given, as [`expand_message_xmd`] does.
///
/// # Errors
///
/// Those of `expand`. [`ExpandError::OutputTooLong`] if the elements take over 65,535 bytes.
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

/// The bytes that make one element: m·L.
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

/// Lets `expand` fill `len` bytes, lets `read` see them, and wipes them. Out of line, their large
/// buffer leaves the stack before the map begins.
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

/// [`with_uniform_bytes`] from the default expander of security level k, on a message in parts.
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

/// `sgn0`: the parity of the lowest coefficient that is not zero.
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

/// Homogeneous coordinates.
type Point<F> = [F; 3];

/// The suite's map of at most `MOST` inputs, whose square roots are taken together.
fn map<M: Model, const MOST: usize>(inputs: &[M::Field]) -> [Point<M::Field>; MOST] {
    if const { M::HASH.kernel_degree == 0 } {
        svdw::map(M::HASH, &M::b(), inputs)
    } else {
        sswu::map(M::HASH, inputs)
    }
}

/// The bare map of the group's suite, `map_to_curve` of section 6: the coordinates (x, y) of a point
/// that is on the curve and, as a rule, outside the subgroup. The identity is (0, 0).
///
/// [`Projective::map_to_group`] also clears the cofactor.
pub fn map_to_curve<M: Model>(u: &M::Field) -> (M::Field, M::Field) {
    let _mode = TimingMode::enter();
    let [x, y, z] = map::<M, 2>(&[*u])[0];
    let inverse = z.invert().unwrap_or(M::Field::ZERO);
    (x * inverse, y * inverse)
}

impl<M: Model> Projective<M> {
    /// The name of the suite behind [`hash`](Self::hash). It belongs in every domain tag.
    pub const HASH_SUITE: &'static str = M::HASH.id;

    /// That suite's security parameter k.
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

    /// [`hash`](Self::hash) in the group's suite with the simplified SWU map, whose name has `SSWU` in
    /// place of `SVDW`.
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

    /// [`hash`](Self::hash) of a concatenation.
    pub(crate) fn hash_parts(message: &[&[u8]], dst: &[u8]) -> Self {
        Self::from_elements(&Self::elements(2, message, dst))
    }

    /// [`hash`](Self::hash) of each message. On a vector back end that is faster than one by one, since
    /// the square roots and the clearing of the cofactor take several messages at a time.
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

    /// [`hash_parts`](Self::hash_parts) of the prefix and the message that `parts` gives for each index.
    #[cfg(feature = "alloc")]
    pub(crate) fn hash_each_parts<'a>(
        count: usize,
        parts: &dyn Fn(usize) -> [&'a [u8]; 2],
        dst: &[u8],
    ) -> alloc::vec::Vec<Self> {
        /// Two registers of the widest set.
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

    /// [`hash`](Self::hash) with another expander, such as [`expand_message_xof`]. `expand` fills
    /// the slice that it is given.
    ///
    /// # Errors
    ///
    /// Those of `expand`.
    pub fn hash_with<E>(expand: impl FnOnce(&mut [u8]) -> Result<(), E>) -> Result<Self, E> {
        let inputs = with_uniform_bytes(2 * Self::UNIFORM_LEN, expand, Self::read_elements)?;
        Ok(Self::from_elements(&inputs))
    }

    /// `encode_to_curve` of RFC 9380, in the suite whose name ends in `NU_` in place of `RO_`. It
    /// saves one map, but reaches only some of the points: it is not a random oracle.
    pub fn hash_nonuniform(msg: &[u8], dst: &[u8]) -> Self {
        Self::map_to_group(&Self::elements(1, &[msg], dst)[0])
    }

    /// [`map_to_curve`], then the clearing of the cofactor. On BLS12-381 these are the two map
    /// operations of EIP-2537.
    pub fn map_to_group(u: &M::Field) -> Self {
        Self::from_elements(&[*u])
    }

    #[inline(never)]
    fn from_elements(inputs: &[M::Field]) -> Self {
        let _mode = TimingMode::enter();
        Self::sum_of_mapped(&map::<M, 2>(inputs)[..inputs.len()]).clear_cofactor()
    }

    /// The sum of one point of the curve or two.
    #[inline(never)]
    fn sum_of_mapped(points: &[Point<M::Field>]) -> Self {
        let [x, y, z] = points[0];
        let mut sum = Self { x, y, z };
        if let Some(&[x, y, z]) = points.get(1) {
            sum = sum.add_any(&Self { x, y, z });
        }
        sum
    }

    /// The suite's `hash_to_field` for one element or two. A missing one is zero.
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
