//! Lists of points, against the decoder of one.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use proptest::prelude::*;
use serde_json::Value;
use sextic::__internals::lists::{are_torsion_free, suspects};
use sextic::DecodeError::NotInSubgroup;
use sextic::curves::{Affine, Model, OnCurve, OnTwist, Projective};
use sextic::{Bls12_381, Format, Scalar};
use sextic_suite::batches::*;
use sextic_suite::fixtures::Tested;
use sextic_suite::support::check;
use sha2::{Digest, Sha256};

/// Lists on both sides of the length from which one test serves all, with stray points anywhere.
fn long_lists<M: Model>(outside: &Value, least_prime: usize, repeats: usize) {
    let strays = small_orders::<M>(outside);
    let (t, order) = *strays.iter().find(|stray| stray.1 == least_prime).unwrap();
    let threshold = repeats * 5 / 4 + 8;
    for len in [threshold, threshold + 1] {
        let good = points::<M>(len);
        assert_eq!(decode(&encode(&good)).as_ref(), Ok(&good));
    }
    let good = points::<M>(threshold + 30);
    assert!(are_torsion_free(&good, &weights(good.len())));
    // The point itself, with its opposite; and as many of it as sum to the identity.
    for (first, strays) in [
        (0, vec![t]),
        (good.len() - 2, vec![t, -t]),
        (5, vec![t; order]),
    ] {
        let mut list = good.clone();
        list[first..][..strays.len()].copy_from_slice(&strays);
        let mut bytes = encode(&list);
        assert_eq!(first_outside(&list), Some(first));
        // A later error does not hide it.
        bytes.resize(bytes.len() + first % 2, 0);
        assert_eq!(decode::<M>(&bytes), Err((first, NotInSubgroup)));
    }
    // The bits of a weight up to the 128th take part in some sum, and nothing else finds the point.
    let list = [good[0], t];
    assert!(are_torsion_free(&list, &[[u64::MAX; 3], [0; 3]]));
    for bit in [0, 64, 127] {
        let weight = [0, 1, 2].map(|word| u64::from(bit / 64 == word) << (bit % 64));
        assert!(!are_torsion_free(&list, &[[0; 3], weight]), "bit {bit}");
    }
}

#[test]
fn one_test_finds_any_stray_point() {
    type Even = sextic::Bls12_377;
    let _turn = sextic_suite::support::default_backend();
    let vectors = Bls12_381::vectors();
    long_lists::<OnCurve<Bls12_381>>(&vectors["g1_outside_subgroup"], 3, 128);
    long_lists::<OnTwist<Bls12_381>>(&vectors["g2_outside_subgroup"], 13, 43);
    let vectors = sextic_suite::support::data("curves/bls12_377");
    long_lists::<OnCurve<Even>>(&vectors["g1_outside_subgroup"], 2, 128);
}

/// The search for the first stray point sums under twice the list in all, and leaves few points to test
/// one by one. The list is long enough for the decoder to make more room twice.
#[test]
fn a_stray_point_is_found_by_halving() {
    type C = sextic_suite::toys::ToyBls12_128NegM;
    const LEN: usize = 8201;
    let _turn = sextic_suite::support::default_backend();
    let (good, weights) = (points::<OnCurve<C>>(LEN), weights(LEN));
    let t = small_orders(&C::vectors()["g1_outside_subgroup"])[0].0;
    let search = |list: &[_]| {
        let summed = AtomicUsize::new(0);
        let left = suspects(list, &|i| (summed.fetch_add(1, Relaxed), weights[i]).1);
        (summed.into_inner(), left)
    };
    assert_eq!(search(&good), (LEN, LEN..LEN));
    assert_eq!(decode(&encode(&good)).as_ref(), Ok(&good));
    for strays in [&[0][..], &[LEN - 1], &[4099, 4100], &[4100, 4101, 8000]] {
        let mut list = good.clone();
        strays.iter().for_each(|&index| list[index] = t);
        let (summed, left) = search(&list);
        assert!(
            summed < 2 * LEN && left.len() <= 2 * 176 + 1,
            "{summed}, {left:?}"
        );
        let verdict = decode::<OnCurve<C>>(&encode(&list));
        assert_eq!(verdict, Err((strays[0], NotInSubgroup)));
        #[cfg(feature = "parallel")]
        assert_eq!(
            sextic::parallel::check_subgroup_batch_vartime(&list)
                .unwrap_err()
                .index,
            strays[0]
        );
    }
}

/// The multiples of k·G in the uncompressed form, with the digest and the point outside G1 from py_ecc 8.0.0.
#[test]
fn a_long_uncompressed_list_is_checked() {
    type M = OnCurve<Bls12_381>;
    let k: Scalar<Bls12_381> = "56edd814bc6c4db057fc5881cbe78c9e08687da6709301c82fbd70459f1c4c4c"
        .parse()
        .unwrap();
    let scalars = Vec::from_iter((1..=4096).map(|i| Scalar::from(i) * k));
    let points = Projective::<M>::generator().multiples_vartime(&scalars);
    let form = Form(Format::Native, false);
    let mut bytes = form.encode(&points);
    let digest = "6a04e0bd7cb3f25f919371374b7e3b34c2359c08de8de3f8baa3dca4d97dddc5";
    assert_eq!(hex::encode(Sha256::digest(&bytes)), digest);
    assert_eq!(form.decode(&bytes), Ok(points));

    let outside = concat!(
        "0fd0754326bfec8e5817036d46e2b9248a8a6532d83d3221758a8cae5cd287e99b7b5e82d785e5371c208ab5e9937c3b",
        "0e2ea747fd6e3acd134a8bf6cd05c2ec1bd349c8e42b6b7bbf330b802142243b087c095d86b7cbc0d876e9eb3d6cd16e"
    );
    hex::decode_to_slice(outside, &mut bytes[2701 * 96..][..96]).unwrap();
    assert_eq!(form.decode::<M>(&bytes), Err((2701, NotInSubgroup)));
}

/// Any bytes changed, in a list of any length and any form.
#[test]
fn the_first_error_is_that_of_the_single_decoder() {
    type Toy = OnTwist<sextic_suite::toys::ToyBn64PosD>;
    let changes = prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 0..4);
    check(
        64,
        (
            1..1200usize,
            changes,
            0..2usize,
            prop::sample::select(Form::all()),
        ),
        |(count, changes, cut, form)| {
            let mut bytes = form.encode(&points::<Toy>(
                count % if cut == 0 { 1200 } else { 200 } + 1,
            ));
            for (index, byte) in changes {
                *index.get_mut(&mut bytes) = byte;
            }
            let bytes = &bytes[..bytes.len() - cut];
            let verdict = form.decode::<Toy>(bytes);
            assert_eq!(verdict, form.one_by_one(bytes));
            #[cfg(feature = "parallel")]
            {
                use sextic::parallel::*;
                let shared = match form {
                    Form(Format::Native, true) => from_compressed_batch_vartime(bytes),
                    Form(format, true) => from_compressed_batch_in_vartime(format, bytes),
                    Form(format, false) => from_uncompressed_batch_in_vartime(format, bytes),
                };
                assert_eq!(shared.map_err(|e| (e.index, e.cause)), verdict);
            }
        },
    );
}

#[test]
fn the_error_says_where_and_why() {
    let error = Affine::<OnCurve<Bls12_381>>::from_compressed_batch_vartime(&[0xc0]).unwrap_err();
    assert_eq!(error.to_string(), "at index 0: expected 48 bytes, found 1");
}
