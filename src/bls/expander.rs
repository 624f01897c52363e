//! The hash function under a scheme's hash to the curve.

use core::convert::Infallible;

use digest::Digest;
use digest::block_api::BlockSizeUser;

use super::Error;
use crate::curves::{Model, Projective};
use crate::hash::xmd;

/// What turns a message in parts and a tag into uniform bytes.
#[derive(Clone, Copy)]
pub(super) enum Expander {
    /// That of the group's suite.
    Standard,
    Other(fn(&[&[u8]], &[u8], &mut [u8])),
}

impl Expander {
    /// `expand_message_xmd` over `H`. For k bits of security RFC 9380 asks for a digest of 2k bits,
    /// and 255 of those are more than any group needs.
    pub(super) fn xmd<M: Model, H: Digest + BlockSizeUser>() -> Result<Self, Error> {
        let least = Projective::<M>::HASH_SECURITY_BITS as usize / 4;
        let found = <H as Digest>::output_size();
        if !(least..=255).contains(&found) {
            return Err(Error::DigestSize { least, found });
        }
        Ok(Self::Other(xmd::<H>))
    }

    /// Hashes a concatenation to the group.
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

    /// [`hash`](Self::hash) of each prefix and message.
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

/// The parts of a suite's name, such as `BN254G1_XMD:SHA-256_SVDW_RO_`, with `hash` in place of
/// its own. A field of the name is printable ASCII, and `_` ends it.
pub(super) fn renamed<'a>(suite: &'a str, hash: &'a str) -> Result<[&'a [u8]; 3], Error> {
    if hash.is_empty() || !hash.bytes().all(|c| c.is_ascii_graphic() && c != b'_') {
        return Err(Error::HashName);
    }
    let (head, rest) = suite.split_at(suite.find(':').map_or(0, |colon| colon + 1));
    let tail = rest.trim_start_matches(|c| c != '_');
    Ok([head, hash, tail].map(str::as_bytes))
}
