//! A small setup with edits, in each format. It must load just if its lists are still those of the setup.

use std::sync::LazyLock;

use sextic_ethereum::Error;
use sextic_ethereum::kzg::{Settings, Verifier};

use super::Recipe;
use crate::setups;
use crate::trapdoor::{Trapdoor, bytes, noise};

static TRAPDOOR: LazyLock<Trapdoor> = LazyLock::new(|| Trapdoor::new(noise(0, 1)[0], 64));

/// The powers in G1, the Lagrange points and the powers in G2, in hex.
static LISTS: LazyLock<[Vec<String>; 3]> = LazyLock::new(|| {
    let lines = TRAPDOOR.lines();
    [131..195, 2..66, 66..131].map(|range| lines[range].to_vec())
});

/// The lists, with or without the powers in G1, and now and then with a point moved, lost or repeated.
fn lists(recipe: &mut Recipe) -> [Vec<String>; 3] {
    let mut lists = LISTS.clone();
    let list = &mut lists[recipe.below(3)];
    let (i, j) = (recipe.below(64), recipe.below(64));
    match recipe.below(8) {
        1 => list.swap(i, j),
        2 => _ = list.remove(i),
        3 => list.insert(i, list[j].clone()),
        4 => list[i] = list[j].clone(),
        5 => list.truncate(i),
        _ => {}
    }
    if recipe.below(4) == 3 {
        lists[0].clear();
    }
    lists
}

/// Checks the outcome, given the bytes of the three lists as an independent reader found them.
fn judge(outcome: Result<Settings, Error>, found: Option<[Vec<u8>; 3]>) -> Option<bool> {
    let expected = LISTS.each_ref().map(|list| setups::bytes(list));
    let is_setup = found.is_some_and(|found| {
        found[1..] == expected[1..] && (found[0].is_empty() || found[0] == expected[0])
    });
    assert_eq!(outcome.is_ok(), is_setup, "{outcome:?}");
    // The proof of a cell is at infinity, and its check uses every power in G1.
    let (settings, blob) = (outcome.ok()?, noise(1, 64));
    let commitment = settings.blob_to_kzg_commitment(&bytes(&blob)).unwrap();
    assert_eq!(commitment, TRAPDOOR.commitment(&blob));
    let proof = TRAPDOOR.cell_proof(&commitment, 0, &blob);
    let outcome =
        settings.verify_cell_kzg_proof_batch(&[commitment], &[0], &[bytes(&blob)], &[proof]);
    assert_eq!(outcome, Ok(()));
    Some(true)
}

/// The bytes of words that are each the hex of `len` bytes.
fn unhex<'a>(words: impl IntoIterator<Item = &'a str>, len: usize) -> Option<Vec<u8>> {
    let word = |word: &str| {
        let word = word
            .trim_start_matches('\u{feff}')
            .trim()
            .to_ascii_lowercase();
        let bytes = hex::decode(word.strip_prefix("0x").unwrap_or(&word));
        bytes.ok().filter(|bytes| bytes.len() == len)
    };
    Some(
        words
            .into_iter()
            .map(word)
            .collect::<Option<Vec<_>>>()?
            .concat(),
    )
}

/// The file with some line ending, perhaps after a byte-order mark, and edited.
fn saved(recipe: &mut Recipe, file: String) -> String {
    let ending = *recipe.pick(&["\n", "\r\n", "\r\n\r\n", " \t"]);
    let file = file.replace('\n', ending);
    let file = [*recipe.pick(&["", "\u{feff}"]), &file].concat();
    String::from_utf8_lossy(&recipe.edited(file.as_bytes())).into_owned()
}

fn from_bytes(recipe: &mut Recipe) -> Option<bool> {
    let lists = lists(recipe).map(|list| recipe.edited(&setups::bytes(&list)));
    judge(
        Settings::from_bytes(&lists[0], &lists[1], &lists[2]),
        Some(lists),
    )
}

fn from_text(recipe: &mut Recipe) -> Option<bool> {
    let file = setups::text(64, lists(recipe).each_ref().map(Vec::as_slice));
    let file = saved(recipe, file);
    let read = || {
        let words = Vec::from_iter(file.trim_start_matches('\u{feff}').split_whitespace());
        let (lagrange, g2) = (words.get(2..66)?, words.get(66..131)?);
        (words[0].parse() == Ok(64) && words[1].parse() == Ok(65)).then_some(())?;
        let list = |words: &[&str], len| unhex(words.iter().copied(), len);
        Some([list(&words[131..], 48)?, list(lagrange, 48)?, list(g2, 96)?])
    };
    judge(Settings::from_text(&file), read())
}

fn from_json(recipe: &mut Recipe) -> Option<bool> {
    let file = setups::json(lists(recipe).each_ref().map(Vec::as_slice));
    let file = saved(recipe, file);
    let outcome = Settings::from_json(&file);
    let read = || {
        let object: serde_json::Value = file.trim_start_matches('\u{feff}').parse().ok()?;
        let list = |name, len| {
            let entries = object
                .get(name)
                .map_or(Some(&[][..]), |list| Some(list.as_array()?))?;
            let words: Option<Vec<_>> = entries.iter().map(|entry| entry.as_str()).collect();
            unhex(words?, len)
        };
        Some([
            list("g1_monomial", 48)?,
            list("g1_lagrange", 48)?,
            list("g2_monomial", 96)?,
        ])
    };
    judge(outcome, read())
}

/// blst decodes a point of G2 as a signature.
fn verifier(recipe: &mut Recipe) -> Option<bool> {
    let point = hex::decode(recipe.pick(&LISTS[2])).unwrap();
    let bytes = recipe.edited(&point);
    let theirs = blst::min_pk::Signature::uncompress(&bytes).and_then(|point| point.validate(true));
    assert_eq!(Verifier::new(&bytes).is_ok(), theirs.is_ok());
    theirs.ok().map(|()| true)
}

pub fn run(bytes: &[u8]) -> Option<bool> {
    let recipe = &mut Recipe(bytes);
    recipe.pick(&[from_bytes, from_text, from_json, verifier])(recipe)
}
