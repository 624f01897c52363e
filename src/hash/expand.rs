//! From a message to uniform bytes (RFC 9380, section 5.3).

use core::fmt;

use digest::block_api::BlockSizeUser;
use digest::{Digest, ExtendableOutput, Output};
use sha2::{Sha256, Sha384, Sha512};
use zeroize::Zeroize;

use crate::field::backend::TimingMode;

/// The longest domain separation tag, in bytes, that is used as it stands. A longer one is hashed first.
const MAX_TAG: usize = 255;
const OVERSIZE: &[u8] = b"H2C-OVERSIZE-DST-";

/// Why a message could not be expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExpandError {
    /// More bytes were asked for than the expander can give.
    OutputTooLong {
        /// The bytes asked for.
        requested: usize,
        /// The most that it gives.
        limit: usize,
    },
    /// The security parameter of [`expand_message_xof`] is not from 1 to 1020.
    SecurityLevel(u32),
    /// The hash function of [`expand_message_xmd`] gives no bytes, or more than 255.
    DigestSize(usize),
}

impl ExpandError {
    /// Checks an output length. It must fit in the two bytes that the RFC encodes it in, and be within the
    /// expander's own `limit`.
    pub(super) fn check_length(requested: usize, limit: usize) -> Result<(), Self> {
        let limit = limit.min(u16::MAX.into());
        if requested > limit {
            return Err(Self::OutputTooLong { requested, limit });
        }
        Ok(())
    }
}

impl fmt::Display for ExpandError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutputTooLong { requested, limit } => write!(
                f,
                "cannot expand a message to {requested} bytes: the limit is {limit}"
            ),
            Self::SecurityLevel(bits) => {
                write!(f, "a security level of {bits} bits is not from 1 to 1020")
            }
            Self::DigestSize(bytes) => {
                write!(
                    f,
                    "a digest of {bytes} bytes is not from 1 to 255 bytes long"
                )
            }
        }
    }
}

impl core::error::Error for ExpandError {}

/// Fills `out` with uniform bytes derived from `msg` and the domain separation tag `dst`. This is
/// `expand_message_xmd` of RFC 9380, for a hash function with a fixed output size, such as SHA-2.
///
/// For k bits of security, the digest must have at least 2k bits. A tag of over 255 bytes is hashed first.
///
/// # Errors
///
/// If `out` is longer than 255 digests, or a digest is longer than 255 bytes.
pub fn expand_message_xmd<H: Digest + BlockSizeUser>(
    msg: &[u8],
    dst: &[u8],
    out: &mut [u8],
) -> Result<(), ExpandError> {
    let size = <H as Digest>::output_size();
    if !(1..=MAX_TAG).contains(&size) {
        return Err(ExpandError::DigestSize(size));
    }
    ExpandError::check_length(out.len(), 255 * size)?;
    xmd::<H>(&[msg], dst, out);
    Ok(())
}

/// `expand_message_xmd` with the SHA-2 function of 2k bits, for at most 8160 bytes.
pub(super) fn by_level(k: u32, message: &[&[u8]], dst: &[u8], out: &mut [u8]) {
    match k {
        128 => xmd::<Sha256>(message, dst, out),
        192 => xmd::<Sha384>(message, dst, out),
        _ => xmd::<Sha512>(message, dst, out),
    }
}

/// Runs [`expand_message_xmd`] on the concatenation of the parts of `message`. It checks no sizes: the caller must
/// know that they are within the limits.
pub fn xmd<H: Digest + BlockSizeUser>(message: &[&[u8]], dst: &[u8], out: &mut [u8]) {
    let _mode = TimingMode::enter();
    let short;
    let dst = if dst.len() > MAX_TAG {
        short = H::new_with_prefix(OVERSIZE).chain_update(dst).finalize();
        &short
    } else {
        dst
    };
    let finish = |hash: H, counter: u8| {
        let hash = hash.chain_update([counter]).chain_update(dst);
        hash.chain_update([dst.len() as u8]).finalize()
    };

    let mut hash = H::new_with_prefix(digest::block_api::Block::<H>::default());
    for part in message {
        Digest::update(&mut hash, part);
    }
    let mut first = finish(hash.chain_update((out.len() as u16).to_be_bytes()), 0);
    let mut block = Output::<H>::default();
    for (chunk, counter) in out.chunks_mut(first.len()).zip(1..=u8::MAX) {
        block.iter_mut().zip(&first).for_each(|(a, b)| *a ^= b);
        block = finish(H::new_with_prefix(&block), counter);
        chunk.copy_from_slice(&block[..chunk.len()]);
    }
    first[..].zeroize();
    block[..].zeroize();
}

/// Fills `out` with uniform bytes derived from `msg` and the domain separation tag `dst`. This is
/// `expand_message_xof` of RFC 9380, for an extendable-output function, such as SHAKE.
///
/// A tag of over 255 bytes is first hashed to 2k bits, where k is `security_bits`.
///
/// # Errors
///
/// If `out` is longer than 65,535 bytes, or k is not from 1 to 1020.
pub fn expand_message_xof<H: ExtendableOutput + Default>(
    msg: &[u8],
    dst: &[u8],
    security_bits: u32,
    out: &mut [u8],
) -> Result<(), ExpandError> {
    let _mode = TimingMode::enter();
    if !(1..=4 * MAX_TAG as u32).contains(&security_bits) {
        return Err(ExpandError::SecurityLevel(security_bits));
    }
    ExpandError::check_length(out.len(), usize::MAX)?;
    let short = &mut [0; MAX_TAG][..security_bits.div_ceil(4) as usize];
    let dst = if dst.len() > MAX_TAG {
        let hash = H::default().chain(OVERSIZE).chain(dst);
        hash.finalize_xof_into(short);
        short
    } else {
        dst
    };
    let length = (out.len() as u16).to_be_bytes();
    let hash = H::default().chain(msg).chain(length).chain(dst);
    hash.chain([dst.len() as u8]).finalize_xof_into(out);
    Ok(())
}
