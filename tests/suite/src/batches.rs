//! Lists of points, against the decoder of one.

use serde_json::Value;
use sextic::__internals::lists::are_torsion_free;
use sextic::DecodeError;
use sextic::DecodeError::{Length, NotInSubgroup};
use sextic::Format::{self, Arkworks, Gnark, Native, Snarkjs, Solana};
use sextic::curves::{Affine, ByteArray, Model, OnCurve, OnTwist, Projective};

use crate::fixtures::{Tested, point};
use crate::support::integer;

type Verdict<M> = Result<Vec<Affine<M>>, (usize, DecodeError)>;

/// A format, and whether its points are compressed.
#[derive(Clone, Copy, Debug)]
pub struct Form(pub Format, pub bool);

impl Form {
    /// Every format, at both lengths.
    pub fn all() -> Vec<Self> {
        let both = |format| [Self(format, true), Self(format, false)];
        [Native, Arkworks, Gnark, Snarkjs, Solana]
            .map(both)
            .concat()
    }

    /// The length of one encoding.
    pub fn point_len<M: Model>(self) -> usize {
        if self.1 {
            M::Compressed::LEN
        } else {
            M::Uncompressed::LEN
        }
    }

    pub fn encode<M: Model>(self, points: &[Affine<M>]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for point in points {
            match self.1 {
                true => bytes.extend_from_slice(&point.to_compressed_in(self.0)),
                false => bytes.extend_from_slice(&point.to_uncompressed_in(self.0)),
            }
        }
        bytes
    }

    /// The verdict of the batch decoder.
    pub fn decode<M: Model>(self, bytes: &[u8]) -> Verdict<M> {
        let decoded = match self.1 {
            true => Affine::from_compressed_batch_in_vartime(self.0, bytes),
            false => Affine::from_uncompressed_batch_in_vartime(self.0, bytes),
        };
        decoded.map_err(|error| (error.index, error.cause))
    }

    /// The verdict of the decoder of single points.
    pub fn one_by_one<M: Model>(self, bytes: &[u8]) -> Verdict<M> {
        let mut points = Vec::new();
        for (index, bytes) in bytes.chunks(self.point_len::<M>()).enumerate() {
            let decoded = match self.1 {
                true => Affine::from_compressed_in(self.0, bytes),
                false => Affine::from_uncompressed_in(self.0, bytes),
            };
            points.push(decoded.map_err(|cause| (index, cause))?);
        }
        Ok(points)
    }
}

/// The points in our own compressed form.
pub fn encode<M: Model>(points: &[Affine<M>]) -> Vec<u8> {
    Form(Native, true).encode(points)
}

/// The verdict of the batch decoder on our own compressed form.
pub fn decode<M: Model>(bytes: &[u8]) -> Verdict<M> {
    Affine::from_compressed_batch_vartime(bytes).map_err(|error| (error.index, error.cause))
}

/// The index of the first point outside the subgroup, by the batch test.
pub fn first_outside<M: Model>(points: &[Affine<M>]) -> Option<usize> {
    let error = Affine::check_subgroup_batch_vartime(points).err()?;
    assert_eq!(error.cause, NotInSubgroup);
    Some(error.index)
}

/// The multiples from −3 to 3 of the generator, over and over.
pub fn points<M: Model>(count: usize) -> Vec<Affine<M>> {
    let g = Projective::<M>::generator();
    let multiples = std::iter::successors(Some(-g - g - g), |p| Some(p + g));
    let multiples = Vec::from_iter(multiples.take(7).map(Affine::from));
    multiples.into_iter().cycle().take(count).collect()
}

/// Weights with no pattern.
pub fn weights(count: usize) -> Vec<[u64; 3]> {
    let mix = |i: u64| {
        (i + 1)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .wrapping_pow(3)
            .rotate_left(29)
    };
    (0..count as u64)
        .map(|i| [0, 1, 2].map(|j| mix(3 * i + j)))
        .collect()
}

/// The points of small order among the known answers, with their orders.
pub fn small_orders<M: Model>(outside: &Value) -> Vec<(Affine<M>, usize)> {
    let cases = outside.as_array().into_iter().flatten();
    let small = cases.filter(|case| case["kind"] == "small_order");
    let order = |case: &Value| integer(&case["order"]).try_into().unwrap_or(usize::MAX);
    small
        .map(|case| (point(&case["point"]), order(case)))
        .collect()
}

fn decodes<M: Model>(outside: &Value) {
    let good = points::<M>(11);
    assert_eq!(
        (first_outside::<M>(&[]), first_outside(&good)),
        (None, None)
    );
    for form in Form::all() {
        let (mut bytes, len) = (form.encode(&good), form.point_len::<M>());
        assert_eq!(form.decode::<M>(&[]), Ok(vec![]));
        assert_eq!(form.decode(&bytes).as_ref(), Ok(&good), "{form:?}");
        let short = Length {
            expected: len,
            found: len - 1,
        };
        assert_eq!(form.decode::<M>(&bytes[..2 * len - 1]), Err((1, short)));
        bytes[len..2 * len].fill(0xff);
        assert_eq!(form.decode::<M>(&bytes), form.one_by_one(&bytes));
    }

    // Stray points that cancel: in their plain sum, and wherever their coefficients agree.
    for (t, _) in small_orders::<M>(outside).into_iter().take(1) {
        let mut list = good.clone();
        (list[4], list[7]) = (
            (Projective::from(t) + good[4]).into(),
            (Projective::from(-t) + good[5]).into(),
        );
        assert_eq!(decode::<M>(&encode(&list[..5])), Err((4, NotInSubgroup)));
        assert_eq!(first_outside(&list), Some(4));
        assert!(!are_torsion_free(&list, &weights(list.len())));
    }
}

pub fn lists_decode_as_their_points_do<C: Tested>() {
    let vectors = C::vectors();
    decodes::<OnCurve<C>>(&vectors["g1_outside_subgroup"]);
    decodes::<OnTwist<C>>(&vectors["g2_outside_subgroup"]);
    assert!(are_torsion_free(&points::<OnCurve<C>>(9), &weights(9)));
}
