//! Sanitisers and fuzzers must reach the back end that ships. `.ci/builds` runs this under
//! AddressSanitizer.

use sextic::{Backend, Bn254};

#[test]
fn optimised_code_runs_on_vectors() {
    let backend = Backend::of::<Bn254>();
    let on_words = matches!(backend, Backend::Portable | Backend::Adx);
    assert!(!on_words, "it runs on words");
}
