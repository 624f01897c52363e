//! Malformed input is refused before the work that it asks for, and before the memory.

use allocation_counter::measure;
use ethereum_support::peers::{R, bn254, g1, g2};
use ethereum_support::trapdoor::{Scalar, times_g};
use sextic_ethereum::precompile::{bls12_g1_msm, bls12_g2_msm, bls12_pairing, bn254_pairing};
use sextic_ethereum::{Error, bls};

use crate::support::*;

const NOT_REDUCED: &str = "an integer is not below its modulus";
const BAD_FLAGS: &str = "the flag bits are not valid in this format";
const SIGNATURE: [u8; 96] = compressed(0xc0, 0);

/// Checks the error, and that this thread allocates at most so many bytes in all on its way there.
#[track_caller]
fn refuses_within<T>(bytes: u64, call: impl FnOnce() -> Result<T, Error>, message: &str) {
    let mut outcome = Ok(());
    let total = measure(|| outcome = call().map(drop)).bytes_total;
    refuses(outcome, message);
    assert!(total <= bytes, "{total} bytes");
}

/// Entries without bytes take no memory, so a list may have more of them than any memory holds.
#[test]
fn endless_lists() {
    let (endless, small, o) = (&[[0u8; 0]; usize::MAX / 2], &*SMALL, &[INFINITY]);
    let short = |name, len| format!("{name}[0]: expected {len} bytes, found 0");
    let long = |name| format!("{name}: expected 1 entries, found {}", endless.len());
    let keys = &short("pubkeys", 48);
    refuses_within(0, || bls::aggregate(endless), &short("signatures", 96));
    refuses_within(0, || bls::eth_aggregate_pubkeys(endless), keys);
    refuses_within(
        0,
        || bls::fast_aggregate_verify(endless, b"", &SIGNATURE),
        keys,
    );
    refuses_within(
        0,
        || bls::aggregate_verify(endless, endless, &SIGNATURE),
        keys,
    );
    refuses_within(
        0,
        || bls::aggregate_verify(o, endless, &SIGNATURE),
        &long("messages"),
    );
    let blobs = || small.verify_blob_kzg_proof_batch(endless, endless, endless);
    refuses_within(0, blobs, &short("blobs", 8192));
    let cells = || small.verify_cell_kzg_proof_batch(o, &[0], endless, o);
    refuses_within(0, cells, &long("cells"));
    let recovery = || small.recover_cells_and_kzg_proofs(&[0], endless);
    refuses_within(0, recovery, &long("cells"));
}

/// The bound leaves room for lists of slices and indices, but not for two decoded points of 96 bytes each.
#[test]
fn a_bad_blob_or_cell_anywhere_ends_a_batch_before_the_points() {
    let (small, points, indices) = (&*SMALL, &[times_g(1.into()); 640], &[0; 640]);
    let (good, high) = ([0; 8192], hex::decode(R).unwrap().repeat(256));
    for index in [0, 639] {
        for (name, len) in [("blobs", 8192), ("cells", 2048)] {
            for (bad, cause) in [
                (&[][..], format!(": expected {len} bytes, found 0")),
                (&high[..len], format!(", element 0: {NOT_REDUCED}")),
            ] {
                let mut list = vec![&good[..len]; 640];
                list[index] = bad;
                let verify = || match name {
                    "blobs" => small.verify_blob_kzg_proof_batch(&list, points, points),
                    _ => small.verify_cell_kzg_proof_batch(points, indices, &list, points),
                };
                refuses_within(640 * 160, verify, &format!("{name}[{index}]{cause}"));
            }
        }
    }
}

#[test]
fn a_blob_is_not_evaluated_for_a_bad_point() {
    let (small, blob) = (&*SMALL, &[0; 8192]);
    let verify = || small.verify_blob_kzg_proof(blob, &INFINITY, &[0; 48]);
    refuses_within(0, verify, &format!("proof: {BAD_FLAGS}"));
}

#[test]
fn no_key_is_decoded_while_a_cheaper_fault_remains() {
    let mut keys = vec![times_g(1.into()); 1000];
    let (slices, message) = (16 * 1000, &format!("signature: {BAD_FLAGS}"));
    refuses_within(
        slices,
        || bls::fast_aggregate_verify(&keys, b"", &[0; 96]),
        message,
    );
    refuses_within(
        slices,
        || bls::aggregate_verify(&keys, &keys, &[0; 96]),
        message,
    );
    keys[999] = INFINITY;
    let message = "pubkeys[999]: the point is at infinity";
    refuses_within(slices, || bls::eth_aggregate_pubkeys(&keys), message);
}

#[test]
fn a_long_list_of_points_is_decoded_in_runs() {
    let zeros = vec![[0; 48]; 1_000_000];
    let message = &format!("pubkeys[0]: {BAD_FLAGS}");
    refuses_within(24_000_000, || bls::eth_aggregate_pubkeys(&zeros), message);

    let mut keys = vec![times_g(1.into()); 16_400];
    assert_eq!(
        bls::eth_aggregate_pubkeys(&keys),
        Ok(times_g(Scalar::from(16_400)))
    );
    keys[16_390] = [0; 48];
    refuses(
        bls::eth_aggregate_pubkeys(&keys),
        &format!("pubkeys[16390]: {BAD_FLAGS}"),
    );
}

/// The first entry would fail its subgroup test, and the second has a coordinate that is too large.
#[test]
fn a_precompile_reads_every_point_before_it_tests_one() {
    let input = |a: &[u8], b: &[u8]| [a, b, &vec![0xff; a.len() + b.len()]].concat();
    let message = |name| format!("{name}[1]: {NOT_REDUCED}");
    let terms = input(&g1::samples().outside[0], &[0; 32]);
    refuses_within(1000, || bls12_g1_msm(&terms), &message("points"));
    let terms = input(&g2::samples().outside[0], &[0; 32]);
    refuses_within(1000, || bls12_g2_msm(&terms), &message("points"));
    let pairs = input(&[0; 128], &g2::samples().outside[0]);
    refuses_within(0, || bls12_pairing(&pairs), &message("g1_points"));
    let pairs = input(&[0; 64], &bn254::g2_samples().outside[0]);
    refuses_within(0, || bn254_pairing(&pairs), &message("g1_points"));
}

#[test]
fn refusals_fit_caps_on_memory_and_time() {
    caps::assert_pass(&[
        "early::endless_lists",
        "early::a_bad_blob_or_cell_anywhere_ends_a_batch_before_the_points",
        "early::a_blob_is_not_evaluated_for_a_bad_point",
        "early::no_key_is_decoded_while_a_cheaper_fault_remains",
        "early::a_long_list_of_points_is_decoded_in_runs",
        "early::a_precompile_reads_every_point_before_it_tests_one",
        "setup::the_sizes_are_checked",
        "setup::all_the_text_is_read_before_any_point_is_decoded",
    ]);
}
