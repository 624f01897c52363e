//! Lists of compressed points, against the decoder of one.

use serde_json::Value;
use sextic::__internals::lists::are_torsion_free;
use sextic::DecodeError;
use sextic::DecodeError::{Length, NotInSubgroup};
use sextic::curves::{Affine, ByteArray, Model, OnCurve, OnTwist, Projective};

use crate::fixtures::{Tested, point};
use crate::support::integer;

type Verdict<M> = Result<Vec<Affine<M>>, (usize, DecodeError)>;

pub fn encode<M: Model>(points: &[Affine<M>]) -> Vec<u8> {
    let mut bytes = Vec::new();
    points
        .iter()
        .for_each(|point| bytes.extend_from_slice(&point.to_compressed()));
    bytes
}

pub fn decode<M: Model>(bytes: &[u8]) -> Verdict<M> {
    Affine::from_compressed_batch_vartime(bytes).map_err(|error| (error.index, error.cause))
}

pub fn one_by_one<M: Model>(bytes: &[u8]) -> Verdict<M> {
    let decode = |(index, bytes)| Affine::from_compressed(bytes).map_err(|cause| (index, cause));
    bytes
        .chunks(M::Compressed::LEN)
        .enumerate()
        .map(decode)
        .collect()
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
    let (good, len) = (points::<M>(9), M::Compressed::LEN);
    let mut bytes = encode(&good);
    assert_eq!(decode::<M>(&[]), Ok(vec![]));
    assert_eq!(decode(&bytes).as_ref(), Ok(&good));
    let short = Length {
        expected: len,
        found: len - 1,
    };
    assert_eq!(decode::<M>(&bytes[..2 * len - 1]), Err((1, short)));
    bytes[len..2 * len].fill(0xff);
    assert_eq!(decode::<M>(&bytes), one_by_one(&bytes));

    // Stray points that cancel: in their plain sum, and wherever their coefficients agree.
    for (t, _) in small_orders::<M>(outside).into_iter().take(1) {
        let mut list = good.clone();
        (list[4], list[7]) = (
            (Projective::from(t) + good[4]).into(),
            (Projective::from(-t) + good[5]).into(),
        );
        assert_eq!(decode::<M>(&encode(&list[..5])), Err((4, NotInSubgroup)));
        assert!(!are_torsion_free(&list, &weights(9)));
    }
}

pub fn lists_decode_as_their_points_do<C: Tested>() {
    let vectors = C::vectors();
    decodes::<OnCurve<C>>(&vectors["g1_outside_subgroup"]);
    decodes::<OnTwist<C>>(&vectors["g2_outside_subgroup"]);
    assert!(are_torsion_free(&points::<OnCurve<C>>(9), &weights(9)));
}
