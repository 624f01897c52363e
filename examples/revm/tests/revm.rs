//! revm's precompiles, run on our back end and on revm's own.

use std::cell::Cell;
use std::collections::HashSet;
use std::sync::Once;

use ethereum_support::fuzzed::precompiles::{all_of, call, corners};
use ethereum_support::mainnet;
use ethereum_support::peers::PRECOMPILES;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use revm_example::Sextic;
use revm_precompile::bls12_381::{G1Point, G1PointScalar, G2Point, G2PointScalar};
use revm_precompile::{
    Crypto, DefaultCrypto, PrecompileHalt as Halt, PrecompileOutput, Precompiles, install_crypto,
    u64_to_address,
};
use sextic_ethereum::kzg::kzg_to_versioned_hash;

thread_local!(static IS_OURS: Cell<bool> = const { Cell::new(false) });

/// A process installs one back end for good, so this one passes each call to ours or to revm's.
#[derive(Debug, Default)]
struct Either(Sextic);

macro_rules! pass_on {
    ($($method:ident($($argument:ident: $type:ty),*) -> $output:ty;)*) => {
        impl Crypto for Either {$(
            fn $method(&self, $($argument: $type),*) -> Result<$output, Halt> {
                let backend: &dyn Crypto = if IS_OURS.get() { &self.0 } else { &DefaultCrypto };
                backend.$method($($argument),*)
            }
        )*}
    };
}

pass_on! {
    bn254_g1_add(p: &[u8], q: &[u8]) -> [u8; 64];
    bn254_g1_mul(point: &[u8], scalar: &[u8]) -> [u8; 64];
    bn254_pairing_check(pairs: &[(&[u8], &[u8])]) -> bool;
    verify_kzg_proof(z: &[u8; 32], y: &[u8; 32], commitment: &[u8; 48], proof: &[u8; 48]) -> ();
    bls12_381_g1_add(p: G1Point, q: G1Point) -> [u8; 96];
    bls12_381_g2_add(p: G2Point, q: G2Point) -> [u8; 192];
    bls12_381_g1_msm(terms: &mut dyn Iterator<Item = Result<G1PointScalar, Halt>>) -> [u8; 96];
    bls12_381_g2_msm(terms: &mut dyn Iterator<Item = Result<G2PointScalar, Halt>>) -> [u8; 192];
    bls12_381_pairing_check(pairs: &[(G1Point, G2Point)]) -> bool;
    bls12_381_fp_to_g1(element: &[u8; 48]) -> [u8; 96];
    bls12_381_fp2_to_g2(element: ([u8; 48], [u8; 48])) -> [u8; 192];
}

/// The outcome of a call on our back end, and on revm's.
fn execute(address: u64, input: &[u8]) -> [PrecompileOutput; 2] {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| assert!(install_crypto(Either::default())));
    let precompile = Precompiles::prague().get(&u64_to_address(address)).unwrap();
    [true, false].map(|is_ours| {
        IS_OURS.set(is_ours);
        precompile.execute(input, u64::MAX, 0).unwrap()
    })
}

/// Checks that both back ends give the same outcome, and returns the reason if that is a halt.
fn same(address: u64, input: &[u8]) -> Option<Halt> {
    let [ours, theirs] = execute(address, input);
    assert_eq!(ours, theirs, "{address:#x} of {}", hex::encode(input));
    ours.halt_reason().cloned()
}

/// Infinity, equal and opposite points, points outside the subgroup, and integers around each modulus.
#[test]
fn every_pair_of_corners() {
    for precompile in &PRECOMPILES {
        same(precompile.address, &[]);
        for input in corners(precompile) {
            same(precompile.address, &input);
            same(precompile.address, &input.repeat(2));
        }
    }
}

#[test]
fn a_single_fault_halts_for_the_same_reason() {
    let mut reasons = HashSet::new();
    for precompile in &PRECOMPILES {
        let good = Vec::from_iter(precompile.entry.iter().map(|&part| all_of(part)[0].clone()));
        for (index, &part) in precompile.entry.iter().enumerate() {
            let mut faults = all_of(part);
            // The padding, the top of a coefficient, and its last byte.
            for at in [0, 16, good[index].len() - 1] {
                faults.push(good[index].clone());
                faults.last_mut().unwrap()[at] ^= 0xf0;
            }
            for fault in faults {
                let mut parts = good.clone();
                parts[index] = fault;
                reasons.extend(same(precompile.address, &parts.concat()));
            }
        }
    }
    let expected = [
        Halt::Bn254FieldPointNotAMember,
        Halt::Bn254AffineGFailedToCreate,
        Halt::NonCanonicalFp,
        Halt::Bls12381FpPaddingInvalid,
        Halt::Bls12381G1NotOnCurve,
        Halt::Bls12381G1NotInSubgroup,
        Halt::Bls12381G2NotOnCurve,
        Halt::Bls12381G2NotInSubgroup,
    ];
    assert_eq!(reasons, HashSet::from(expected));
}

#[test]
fn point_evaluation() {
    let good = mainnet::point_evaluation();
    assert_eq!(same(0x0a, &good), None);
    assert_eq!(same(0x0a, &[]), Some(Halt::BlobInvalidInputLength));
    // The first and the last byte of z, y, the commitment and the proof.
    for at in [32, 63, 64, 95, 96, 143, 144, 191] {
        for bit in [0x01, 0x20, 0x80] {
            let mut input = good.clone();
            input[at] ^= bit;
            let hash = kzg_to_versioned_hash(&input[96..144]).unwrap();
            input[..32].copy_from_slice(&hash);
            assert_eq!(same(0x0a, &input), Some(Halt::BlobVerifyKzgProofFailed));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(2537),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// These inputs may have several faults, so a halt may have either's reason.
    #[test]
    fn edited_inputs(recipe in prop::collection::vec(any::<u8>(), 0..300)) {
        let (precompile, input) = call(&recipe);
        let outcomes = execute(precompile.address, &input);
        let [ours, theirs] = outcomes.map(|outcome| outcome.is_success().then_some(outcome));
        prop_assert_eq!(ours, theirs);
    }
}
