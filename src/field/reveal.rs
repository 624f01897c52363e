//! The one place where a value that was computed from secrets becomes a branch.

use core::hint::black_box;

use subtle::Choice;

/// Converts a `Choice` that was computed from secret data into a public `bool`. The constant-time check exempts
/// the branch in this function and no other, so it must remain a branch, and must not be inlined.
#[inline(never)]
pub(crate) fn reveal(verdict: Choice) -> bool {
    let mut public = false;
    if verdict.into() {
        *black_box(&mut public) = true;
    }
    *black_box(&mut public)
}
