//! Runs each fuzz target on its corpus, and on random recipes.

use std::cell::RefCell;
use std::collections::HashSet;
use std::panic::catch_unwind;

use base64::prelude::*;
use ethereum_support::fuzzed;
use proptest::prelude::*;

use crate::support::check;

/// Runs the corpus and so many `random` recipes. The target has a case for each entry of `verdicts`, which
/// must reach that many different verdicts.
fn replay(corpus: &str, target: fn(&[u8]) -> Option<bool>, random: u32, verdicts: &[usize]) {
    let seen = RefCell::new(vec![HashSet::new(); verdicts.len()]);
    let run = |recipe: Vec<u8>| {
        let verdict = catch_unwind(|| target(&recipe));
        let verdict = verdict.unwrap_or_else(|_| panic!("{}", BASE64_STANDARD.encode(&recipe)));
        let case = usize::from(*recipe.first().unwrap_or(&0)) % verdicts.len();
        seen.borrow_mut()[case].insert(verdict);
    };
    for line in corpus.lines() {
        run(BASE64_STANDARD.decode(line).unwrap());
    }
    check(random, prop::collection::vec(any::<u8>(), 0..300), run);
    assert_eq!(
        Vec::from_iter(seen.borrow().iter().map(HashSet::len)),
        verdicts
    );
}

#[test]
fn client() {
    let corpus = include_str!("../../../../fuzz/corpus/client.txt");
    replay(corpus, fuzzed::client::run, 600, &[2, 3, 3, 3, 3, 3]);
}

#[test]
fn precompiles() {
    let corpus = include_str!("../../../../fuzz/corpus/precompiles.txt");
    replay(corpus, fuzzed::precompiles::run, 400, &[2; 10]);
}

#[test]
fn setups() {
    let corpus = include_str!("../../../../fuzz/corpus/setups.txt");
    replay(corpus, fuzzed::setups::run, 60, &[2; 4]);
}

#[test]
fn verifiers() {
    let corpus = include_str!("../../../../fuzz/corpus/verifiers.txt");
    replay(corpus, fuzzed::verifiers::run, 400, &[3; 4]);
}
