//! A job in a child process.
#![allow(unsafe_code, reason = "the standard library has no `fork`")]

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Forks, and tells whether `job` returns in the child within so many seconds. The other threads of the
/// process must be idle, since the child would wait in vain for a lock that one of them holds.
#[must_use]
pub fn succeeds(seconds: u32, job: impl FnOnce()) -> bool {
    let mut status = 0;
    // SAFETY: the child runs safe code on its own copy of the memory, and exits without returning.
    // `status` outlives the call that writes it.
    unsafe {
        let child = libc::fork();
        if child == 0 {
            libc::alarm(seconds);
            libc::_exit(catch_unwind(AssertUnwindSafe(job)).is_err().into());
        }
        child > 0 && libc::waitpid(child, &mut status, 0) == child && status == 0
    }
}
