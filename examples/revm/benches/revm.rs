//! Each method of revm's trait `Crypto`, on our back end and on revm's own: arkworks for BN254, and blst for
//! BLS12-381.
//!
//! `cargo bench -p revm-example [-- avx512|avx2|adx]`. One column has our back end limited to AVX2. The other has
//! the fastest, or the one that the word names.

use std::hint::black_box;
use std::time::Duration;

use bench_support::table::{self, Figure, Row};
use bench_support::work;
use ethereum_support::peers::{PRECOMPILES, Precompile};
use ethereum_support::unpadded::{coefficients, entries, g1, g2, scalar};
use ethereum_support::{limit_backend, mainnet};
use revm_example::Sextic;
use revm_precompile::{Crypto, DefaultCrypto, PrecompileHalt};
use sextic::Backend;

fn row<T>(name: &str, call: impl Fn(&dyn Crypto) -> Result<T, PrecompileHalt>) -> Row {
    let (backends, call): ([&dyn Crypto; 2], _) = ([&Sextic::default(), &DefaultCrypto], &call);
    let [ours, theirs] = backends.map(|backend| work(move || call(black_box(backend)).unwrap()));
    Figure::of(Duration::from_millis(200), ours, theirs).row(name, "revm")
}

/// Cuts up the input as revm would, outside the time.
fn precompile(precompile: &Precompile, name: &str, input: &[u8]) -> Row {
    let (left, right) = input.split_at(input.len() / 2);
    match precompile.name {
        "bn254_add" => row(name, |c| c.bn254_g1_add(left, right)),
        "bn254_mul" => row(name, |c| c.bn254_g1_mul(&input[..64], &input[64..])),
        "bn254_pairing" => {
            let pairs = Vec::from_iter(input.chunks(192).map(|pair| pair.split_at(64)));
            row(name, |c| c.bn254_pairing_check(&pairs))
        }
        "bls12_g1_add" => {
            let [p, q] = [left, right].map(|point| g1(point).unwrap());
            row(name, |c| c.bls12_381_g1_add(p, q))
        }
        "bls12_g2_add" => {
            let [p, q] = [left, right].map(|point| g2(point).unwrap());
            row(name, |c| c.bls12_381_g2_add(p, q))
        }
        "bls12_g1_msm" => {
            let terms = entries(input, (128, g1), (32, scalar)).unwrap();
            row(name, |c| {
                c.bls12_381_g1_msm(&mut terms.iter().copied().map(Ok))
            })
        }
        "bls12_g2_msm" => {
            let terms = entries(input, (256, g2), (32, scalar)).unwrap();
            row(name, |c| {
                c.bls12_381_g2_msm(&mut terms.iter().copied().map(Ok))
            })
        }
        "bls12_pairing" => {
            let pairs = entries(input, (128, g1), (256, g2)).unwrap();
            row(name, |c| c.bls12_381_pairing_check(&pairs))
        }
        "bls12_map_fp_to_g1" => {
            let [element] = coefficients(input).unwrap();
            row(name, |c| c.bls12_381_fp_to_g1(&element))
        }
        "bls12_map_fp2_to_g2" => {
            let element = coefficients::<2>(input).unwrap().into();
            row(name, |c| c.bls12_381_fp2_to_g2(element))
        }
        other => panic!("there is no precompile {other}"),
    }
}

fn rows() -> Vec<Row> {
    let mut rows = Vec::new();
    for entry in &PRECOMPILES {
        for (name, input) in entry.timed_inputs() {
            rows.push(precompile(entry, &name, &input));
        }
    }
    let input = mainnet::point_evaluation();
    let [z, y] = [32, 64].map(|at| input[at..].first_chunk().unwrap());
    let [commitment, proof] = [96, 144].map(|at| input[at..].first_chunk().unwrap());
    rows.push(row("`point_evaluation`", |c| {
        c.verify_kzg_proof(z, y, commitment, proof)
    }));
    rows
}

fn main() {
    table::jobs(&[Backend::Avx2, limit_backend()], rows);
}
