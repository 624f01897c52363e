//! Runs each fuzz target on its corpus, and on random recipes.

use std::cell::RefCell;
use std::collections::HashSet;
use std::panic::catch_unwind;

use base64::prelude::*;
use ethereum_support::fuzzed;
use proptest::prelude::*;

use crate::support::check;

/// Each of the target's `cases` must reach as many different `verdicts`.
fn replay(corpus: &str, target: fn(&[u8]) -> Option<bool>, cases: u8, verdicts: usize) {
    let seen = RefCell::new(HashSet::new());
    let run = |recipe: Vec<u8>| {
        let verdict = catch_unwind(|| target(&recipe));
        let verdict = verdict.unwrap_or_else(|_| panic!("{}", BASE64_STANDARD.encode(&recipe)));
        let case = recipe.first().unwrap_or(&0) % cases;
        seen.borrow_mut().insert((case, verdict));
    };
    for line in corpus.lines() {
        run(BASE64_STANDARD.decode(line).unwrap());
    }
    check(400, prop::collection::vec(any::<u8>(), 0..300), run);
    assert_eq!(seen.borrow().len(), usize::from(cases) * verdicts);
}

#[test]
fn precompiles() {
    replay(
        include_str!("../../../../fuzz/corpus/precompiles.txt"),
        fuzzed::precompiles::run,
        10,
        2,
    );
}

#[test]
fn verifiers() {
    replay(
        include_str!("../../../../fuzz/corpus/verifiers.txt"),
        fuzzed::verifiers::run,
        4,
        3,
    );
}
