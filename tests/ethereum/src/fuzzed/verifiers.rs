//! True claims, mixed and edited. The oracle of KZG is the setup's secret, and that of signatures is blst.

use std::sync::LazyLock;

use blst::min_pk::{PublicKey, Signature};
use sextic_ethereum::kzg::Settings;
use sextic_ethereum::{bls, precompile};
use sha2::{Digest, Sha256};

use super::Recipe;
use crate::lighthouse;
use crate::trapdoor::{Scalar, Trapdoor, bytes, noise};

const N: usize = 128;
const CELLS: usize = 2 * N / 64;

static TRAPDOOR: LazyLock<Trapdoor> = LazyLock::new(|| Trapdoor::new(noise(0, 1)[0], N));
static SETTINGS: LazyLock<Settings> = LazyLock::new(|| TRAPDOOR.settings());

struct Blob {
    values: Vec<Scalar>,
    commitment: [u8; 48],
    proof: [u8; 48],
    cells: [(Vec<u8>, [u8; 48]); CELLS],
}

static BLOBS: LazyLock<[Blob; 4]> = LazyLock::new(|| {
    let lists = [
        noise(1, N),
        noise(2, N),
        vec![Scalar::ZERO; N],
        vec![Scalar::ONE; N],
    ];
    lists.map(|values| {
        let commitment = TRAPDOOR.commitment(&values);
        Blob {
            commitment,
            proof: TRAPDOOR.blob_proof(&commitment, &values),
            cells: std::array::from_fn(|index| {
                let cell = TRAPDOOR.cell(&values, index);
                (bytes(&cell), TRAPDOOR.cell_proof(&commitment, index, &cell))
            }),
            values,
        }
    })
});

/// Keys, messages and signatures. The first two cancel.
type Signed = ([u8; 48], [u8; 1], [u8; 96]);
static SIGNED: LazyLock<[Signed; 4]> = LazyLock::new(|| {
    let [a, b] = [5, 7].map(Scalar::from);
    [(a, [0]), (-a, [0]), (b, [0]), (b, [1])].map(|(secret, message)| {
        let secret = secret.to_be_bytes();
        (
            bls::sk_to_pk(&secret).unwrap(),
            message,
            bls::sign(&secret, &message).unwrap(),
        )
    })
});

fn scalars(bytes: &[u8], count: usize) -> Option<Vec<Scalar>> {
    (bytes.len() == 32 * count).then_some(())?;
    bytes
        .chunks(32)
        .map(|s| Scalar::from_be_bytes(s).ok())
        .collect()
}

/// The bytes, if blst takes them for a point of G1.
fn point(bytes: &[u8]) -> Option<&[u8]> {
    let verdict = PublicKey::uncompress(bytes).ok()?.validate();
    matches!(verdict, Ok(()) | Err(blst::BLST_ERROR::BLST_PK_IS_INFINITY)).then_some(bytes)
}

/// An error if any is one, and else whether all hold.
fn all(verdicts: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    verdicts.reduce(|a, b| Some(a? & b?)).unwrap_or(Some(true))
}

/// As a rule the same blob, and now and then another.
fn mixed(recipe: &mut Recipe, blob: &'static Blob) -> &'static Blob {
    BLOBS.get(usize::from(!recipe.byte()) / 4).unwrap_or(blob)
}

fn value(recipe: &mut Recipe) -> Option<bool> {
    let (blob, z) = (recipe.pick(&*BLOBS), *recipe.pick(&TRAPDOOR.points));
    let y = TRAPDOOR.value(&blob.values, z);
    let (commitment, proof) = (
        mixed(recipe, blob).commitment,
        TRAPDOOR.proof(&blob.commitment, z, y),
    );
    let [z, y, commitment, proof] = [&z.to_be_bytes()[..], &y.to_be_bytes(), &commitment, &proof]
        .map(|part| recipe.edited(part));
    let oracle = |z: &[u8], y: &[u8], commitment: &[u8], proof: &[u8]| {
        let (z, y) = (scalars(z, 1)?[0], scalars(y, 1)?[0]);
        Some(TRAPDOOR.proof(point(commitment)?, z, y) == point(proof)?)
    };
    let verdict = crate::verdict(SETTINGS.verify_kzg_proof(&commitment, &z, &y, &proof));
    assert_eq!(verdict, oracle(&z, &y, &commitment, &proof));

    let hash = |commitment: &[u8]| [&[1], &Sha256::digest(commitment)[1..]].concat();
    let input = &[recipe.edited(&hash(&commitment)), z, y, commitment, proof].concat();
    let succeeds = input.len() == 192
        && input[..32] == hash(&input[96..144])
        && oracle(
            &input[32..64],
            &input[64..96],
            &input[96..144],
            &input[144..],
        ) == Some(true);
    assert_eq!(
        precompile::point_evaluation(&SETTINGS, input).is_ok(),
        succeeds
    );
    verdict
}

fn blobs(recipe: &mut Recipe) -> Option<bool> {
    let (mut blobs, mut commitments, mut proofs) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..recipe.below(4) {
        let blob = recipe.pick(&*BLOBS);
        let (commitment, proof) = (mixed(recipe, blob).commitment, mixed(recipe, blob).proof);
        blobs.push(recipe.edited(&bytes(&blob.values)));
        commitments.push(recipe.edited(&commitment));
        proofs.push(recipe.edited(&proof));
    }
    let expected = all((0..blobs.len()).map(|i| {
        let (blob, commitment, proof) = (&blobs[i], &commitments[i], &proofs[i]);
        let oracle =
            || Some(TRAPDOOR.blob_proof(point(commitment)?, &scalars(blob, N)?) == point(proof)?);
        let verdict = crate::verdict(SETTINGS.verify_blob_kzg_proof(blob, commitment, proof));
        assert_eq!(verdict, oracle());
        verdict
    }));
    let is_cut = recipe.byte() == 255 && proofs.pop().is_some();
    let verdict =
        crate::verdict(SETTINGS.verify_blob_kzg_proof_batch(&blobs, &commitments, &proofs));
    assert_eq!(verdict, expected.filter(|_| !is_cut));
    verdict
}

fn cells(recipe: &mut Recipe) -> Option<bool> {
    let (mut commitments, mut indices) = (Vec::new(), Vec::new());
    let (mut cells, mut proofs) = (Vec::new(), Vec::new());
    for _ in 0..recipe.below(7) {
        let (blob, index) = (recipe.pick(&*BLOBS), recipe.below(CELLS));
        let (commitment, proof) = (
            mixed(recipe, blob).commitment,
            mixed(recipe, blob).cells[index].1,
        );
        let mut digits = recipe.edited(&(index as u64).to_le_bytes());
        digits.resize(8, 0);
        indices.push(u64::from_le_bytes(digits.try_into().unwrap()));
        commitments.push(recipe.edited(&commitment));
        cells.push(recipe.edited(&blob.cells[index].0));
        proofs.push(recipe.edited(&proof));
    }
    let expected = all((0..cells.len()).map(|i| {
        let index = (indices[i] < CELLS as u64).then_some(indices[i] as usize)?;
        let proof = TRAPDOOR.cell_proof(point(&commitments[i])?, index, &scalars(&cells[i], 64)?);
        Some(proof == point(&proofs[i])?)
    }));
    let outcome = SETTINGS.verify_cell_kzg_proof_batch(&commitments, &indices, &cells, &proofs);
    let verdict = crate::verdict(outcome);
    assert_eq!(verdict, expected);

    // Recovery returns the cells that it was given.
    let with_proofs = SETTINGS.recover_cells_and_kzg_proofs(&indices, &cells);
    let recovered = SETTINGS.recover_cells(&indices, &cells);
    assert!(recovered == with_proofs.map(|(all, _)| all));
    if let Ok(all) = recovered {
        assert!((indices.iter().zip(&cells)).all(|(&index, cell)| all[index as usize] == **cell));
        assert!(SETTINGS.compute_cells(all[..CELLS / 2].as_flattened()) == Ok(all));
    }
    verdict
}

fn signatures(recipe: &mut Recipe) -> Option<bool> {
    let (mut keys, mut messages, mut parts) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..1 + recipe.below(4) {
        let (key, message, signature) = recipe.pick(&*SIGNED);
        keys.push(recipe.edited(key));
        messages.push(recipe.edited(message));
        parts.push(signature);
    }
    let signature = recipe.edited(&bls::aggregate(&parts).unwrap());
    let (is_fast, messages) = (
        recipe.below(2) == 1,
        Vec::from_iter(messages.iter().map(Vec::as_slice)),
    );
    let oracle = || {
        let keys: Vec<_> = keys
            .iter()
            .map(|key| lighthouse::key(key))
            .collect::<Option<_>>()?;
        let (keys, signature) = (
            Vec::from_iter(&keys),
            Signature::uncompress(&signature).ok()?,
        );
        signature.validate(false).ok()?;
        Some(match is_fast {
            true => lighthouse::fast_aggregate_verify(&signature, &keys, messages[0]),
            false => lighthouse::aggregate_verify(&signature, &keys, &messages),
        })
    };
    let verdict = crate::verdict(match is_fast {
        true => bls::eth_fast_aggregate_verify(&keys, messages[0], &signature),
        false => bls::aggregate_verify(&keys, &messages, &signature),
    });
    assert_eq!(verdict, oracle());
    verdict
}

pub fn run(bytes: &[u8]) -> Option<bool> {
    let recipe = &mut Recipe(bytes);
    recipe.pick(&[value, blobs, cells, signatures])(recipe)
}
