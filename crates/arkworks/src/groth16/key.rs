//! Keys as they arrive, in arkworks' types or in its bytes, and the checks that turn them into points.
//!
//! A key is first divided into its parts, so a cut key is refused before any point is decoded.

use std::slice;

use ark_ec::short_weierstrass::Affine;
use ark_groth16::{ProvingKey, VerifyingKey};
use ark_serialize::Compress;
use sextic::curves::{self, ByteArray, Model};

use super::Error;
use crate::{Convert, Group, Supported, threads};

/// A point or a list of points that has not been checked.
pub(super) struct Part<'a, G: Group> {
    /// That of arkworks' field.
    pub name: &'static str,
    pub len: usize,
    contents: Contents<'a, G>,
}

enum Contents<'a, G: Group> {
    Points(&'a [Affine<G>]),
    Bytes(&'a [u8], Compress),
}

impl<'a, G: Group> Part<'a, G> {
    fn of_list(name: &'static str, points: &'a [Affine<G>]) -> Self {
        let (len, contents) = (points.len(), Contents::Points(points));
        Self {
            name,
            len,
            contents,
        }
    }

    fn of_point(name: &'static str, point: &'a Affine<G>) -> Self {
        Self::of_list(name, slice::from_ref(point))
    }

    /// The points, if all are in the group.
    pub fn list(&self) -> Result<Vec<curves::Affine<G::Model>>, Error> {
        let points = match self.contents {
            Contents::Points(points) => Convert::to_sextic_batch(points),
            Contents::Bytes(bytes, compress) => threads::decode(bytes, compress),
        };
        points.map_err(|error| Error::Point {
            part: self.name,
            index: error.index,
            cause: error.cause,
        })
    }

    /// The only point, if it is in the group and is not the identity.
    pub fn point(&self) -> Result<curves::Affine<G::Model>, Error> {
        let point = self.list()?.pop();
        let point = point.filter(|&point| point != curves::Affine::identity());
        point.ok_or(Error::Identity { part: self.name })
    }
}

/// The bytes of a key that are still to be divided.
struct Reader<'a> {
    rest: &'a [u8],
    compress: Compress,
}

impl<'a> Reader<'a> {
    /// What `read` makes of `bytes`, if it takes them all.
    fn whole<T>(
        bytes: &'a [u8],
        compress: Compress,
        read: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut reader = Self {
            rest: bytes,
            compress,
        };
        let key = read(&mut reader)?;
        match reader.rest.len() {
            0 => Ok(key),
            count => Err(Error::TrailingBytes { count }),
        }
    }

    fn points<G: Group>(&mut self, name: &'static str, len: usize) -> Result<Part<'a, G>, Error> {
        let point_len = match self.compress {
            Compress::Yes => <G::Model as Model>::Compressed::LEN,
            Compress::No => <G::Model as Model>::Uncompressed::LEN,
        };
        let bytes = self.rest.split_off(..len.saturating_mul(point_len));
        let contents = Contents::Bytes(bytes.ok_or(Error::Cut { part: name })?, self.compress);
        Ok(Part {
            name,
            len,
            contents,
        })
    }

    fn point<G: Group>(&mut self, name: &'static str) -> Result<Part<'a, G>, Error> {
        self.points(name, 1)
    }

    /// A list begins with its length, in 8 little-endian bytes.
    fn list<G: Group>(&mut self, name: &'static str) -> Result<Part<'a, G>, Error> {
        let (len, rest) = self
            .rest
            .split_first_chunk()
            .ok_or(Error::Cut { part: name })?;
        self.rest = rest;
        self.points(
            name,
            u64::from_le_bytes(*len).try_into().unwrap_or(usize::MAX),
        )
    }
}

/// The parts of a [`VerifyingKey`].
pub(super) struct VerifyingParts<'a, E: Supported> {
    pub alpha_g1: Part<'a, E::G1Config>,
    pub beta_g2: Part<'a, E::G2Config>,
    pub gamma_g2: Part<'a, E::G2Config>,
    pub delta_g2: Part<'a, E::G2Config>,
    pub gamma_abc_g1: Part<'a, E::G1Config>,
}

impl<'a, E: Supported> VerifyingParts<'a, E> {
    pub fn new(key: &'a VerifyingKey<E>) -> Self {
        Self {
            alpha_g1: Part::of_point("alpha_g1", &key.alpha_g1),
            beta_g2: Part::of_point("beta_g2", &key.beta_g2),
            gamma_g2: Part::of_point("gamma_g2", &key.gamma_g2),
            delta_g2: Part::of_point("delta_g2", &key.delta_g2),
            gamma_abc_g1: Part::of_list("gamma_abc_g1", &key.gamma_abc_g1),
        }
    }

    pub fn from_bytes(bytes: &'a [u8], compress: Compress) -> Result<Self, Error> {
        Reader::whole(bytes, compress, Self::read)
    }

    fn read(reader: &mut Reader<'a>) -> Result<Self, Error> {
        Ok(Self {
            alpha_g1: reader.point("alpha_g1")?,
            beta_g2: reader.point("beta_g2")?,
            gamma_g2: reader.point("gamma_g2")?,
            delta_g2: reader.point("delta_g2")?,
            gamma_abc_g1: reader.list("gamma_abc_g1")?,
        })
    }
}

/// The parts of a [`ProvingKey`].
pub(super) struct ProvingParts<'a, E: Supported> {
    pub vk: VerifyingParts<'a, E>,
    pub beta_g1: Part<'a, E::G1Config>,
    pub delta_g1: Part<'a, E::G1Config>,
    pub a_query: Part<'a, E::G1Config>,
    pub b_g1_query: Part<'a, E::G1Config>,
    pub b_g2_query: Part<'a, E::G2Config>,
    pub h_query: Part<'a, E::G1Config>,
    pub l_query: Part<'a, E::G1Config>,
}

impl<'a, E: Supported> ProvingParts<'a, E> {
    pub fn new(key: &'a ProvingKey<E>) -> Self {
        Self {
            vk: VerifyingParts::new(&key.vk),
            beta_g1: Part::of_point("beta_g1", &key.beta_g1),
            delta_g1: Part::of_point("delta_g1", &key.delta_g1),
            a_query: Part::of_list("a_query", &key.a_query),
            b_g1_query: Part::of_list("b_g1_query", &key.b_g1_query),
            b_g2_query: Part::of_list("b_g2_query", &key.b_g2_query),
            h_query: Part::of_list("h_query", &key.h_query),
            l_query: Part::of_list("l_query", &key.l_query),
        }
    }

    pub fn from_bytes(bytes: &'a [u8], compress: Compress) -> Result<Self, Error> {
        Reader::whole(bytes, compress, |reader| {
            Ok(Self {
                vk: VerifyingParts::read(reader)?,
                beta_g1: reader.point("beta_g1")?,
                delta_g1: reader.point("delta_g1")?,
                a_query: reader.list("a_query")?,
                b_g1_query: reader.list("b_g1_query")?,
                b_g2_query: reader.list("b_g2_query")?,
                h_query: reader.list("h_query")?,
                l_query: reader.list("l_query")?,
            })
        })
    }
}
