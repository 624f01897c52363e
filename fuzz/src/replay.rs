//! Runs each target on its corpus.

use std::panic::catch_unwind;

use base64::prelude::*;

fn replay(corpus: &str, target: fn(&[u8])) {
    assert!(!corpus.is_empty(), "the corpus is empty");
    for (line, text) in (1..).zip(corpus.lines()) {
        let bytes = BASE64_STANDARD.decode(text).unwrap();
        let outcome = catch_unwind(|| target(&bytes));
        assert!(outcome.is_ok(), "line {line} of the corpus: {text}");
    }
}

#[test]
fn backends() {
    replay(include_str!("../corpus/backends.txt"), crate::backends::run);
}

#[test]
fn cards() {
    replay(include_str!("../corpus/cards.txt"), crate::cards::run);
}

#[test]
fn decoders() {
    replay(include_str!("../corpus/decoders.txt"), crate::decoders::run);
}
