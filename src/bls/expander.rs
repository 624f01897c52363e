//! The choice of the hash function that a scheme uses to hash messages to the curve.

use core::convert::Infallible;

use digest::Digest;
use digest::block_api::BlockSizeUser;

use super::Error;
use crate::curves::{Model, Projective};
use crate::hash::xmd;

/// The `expand_message` function of RFC 9380, which turns a message, given in parts, and a domain separation tag
/// into uniform bytes.
#[derive(Clone, Copy)]
pub(super) enum Expander {
    /// The function that the group's standard hash suite specifies.
    Standard,
    Other(fn(&[&[u8]], &[u8], &mut [u8])),
}

impl Expander {
    /// `expand_message_xmd` over the hash function `H`, if its digest has a suitable size. For k bits of
    /// security RFC 9380 asks for a digest of at least 2k bits. The function can output 255 digests, which is
    /// then more than any group needs.
    pub(super) fn xmd<M: Model, H: Digest + BlockSizeUser>() -> Result<Self, Error> {
        let least = Projective::<M>::HASH_SECURITY_BITS as usize / 4;
        let found = <H as Digest>::output_size();
        if !(least..=255).contains(&found) {
            return Err(Error::DigestSize { least, found });
        }
        Ok(Self::Other(xmd::<H>))
    }

    /// Hashes the concatenation of the parts of `message` to the group.
    pub(super) fn hash<M: Model>(self, message: &[&[u8]], dst: &[u8]) -> Projective<M> {
        let Self::Other(expand) = self else {
            return Projective::hash_parts(message, dst);
        };
        let Ok(point) = Projective::hash_with(|out| {
            expand(message, dst, out);
            Ok::<(), Infallible>(())
        });
        point
    }

    /// Applies [`hash`](Self::hash) to each item of `messages`, which is a prefix followed by a message.
    #[cfg(feature = "alloc")]
    pub(super) fn hash_each<M: Model>(
        self,
        messages: &[[&[u8]; 2]],
        dst: &[u8],
    ) -> alloc::vec::Vec<Projective<M>> {
        match self {
            Self::Standard => Projective::hash_each_parts(messages.len(), &|i| messages[i], dst),
            Self::Other(_) => messages.iter().map(|parts| self.hash(parts, dst)).collect(),
        }
    }
}

/// Replaces the name of the hash function in a suite's name, such as `SHA-256` in
/// `BN254G1_XMD:SHA-256_SVDW_RO_`, with `hash`. Returns the new name in three parts. `hash` must be printable
/// ASCII without spaces or `_`, since `_` ends a field of the name.
pub(super) fn renamed<'a>(suite: &'a str, hash: &'a str) -> Result<[&'a [u8]; 3], Error> {
    if hash.is_empty() || !hash.bytes().all(|c| c.is_ascii_graphic() && c != b'_') {
        return Err(Error::HashName);
    }
    let (head, rest) = suite.split_at(suite.find(':').map_or(0, |colon| colon + 1));
    let tail = rest.trim_start_matches(|c| c != '_');
    Ok([head, hash, tail].map(str::as_bytes))
}
