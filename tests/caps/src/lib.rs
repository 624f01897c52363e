//! Runs tests of hostile input again, in a child process whose memory and time the kernel limits.
//!
//! A test that counts allocations sees only its own thread, and only after the call has returned. Under
//! these caps a refusal that comes late ends the process instead, on whichever thread it happens.

use std::process::{Command, Output};

/// The cap on writable memory. It holds the longest list that is within a stated limit.
const MEBIBYTES: u32 = 384;
/// The cap on the processor's time, for all the tests of one call.
const SECONDS: u32 = 30;

/// Runs the named tests of this executable in turn, under the caps, and panics unless they all pass. It does
/// nothing outside Linux, as other systems do not count mapped memory.
#[track_caller]
pub fn assert_pass(tests: &[&str]) {
    if cfg!(target_os = "linux") {
        let output = run(tests, SECONDS);
        let summary = format!("test result: ok. {} passed", tests.len());
        let text = String::from_utf8_lossy(&output.stdout);
        assert!(text.contains(&summary), "{output:?}");
    }
}

fn run(tests: &[&str], seconds: u32) -> Output {
    let kibibytes = 1024 * MEBIBYTES;
    let script =
        format!("ulimit -c 0 && ulimit -d {kibibytes} && ulimit -t {seconds} && exec \"$@\"");
    Command::new("sh")
        .args(["-c", &script, "sh"])
        .arg(std::env::current_exe().expect("a test has an executable"))
        .args(["--exact", "--include-ignored", "--test-threads=1"])
        .args(tests)
        // The stacks of a large pool would count as memory.
        .env("RAYON_NUM_THREADS", "2")
        .env("UNDER_CAPS", "1")
        .output()
        .expect("there is a shell")
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::hint::black_box;
    use std::os::unix::process::ExitStatusExt;

    use super::*;

    fn is_capped() -> bool {
        std::env::var_os("UNDER_CAPS").is_some()
    }

    #[test]
    #[ignore = "a control, which `each_cap_ends_a_process` runs"]
    fn takes_too_much_memory() {
        black_box(vec![0u8; (MEBIBYTES as usize) << 20]);
    }

    #[test]
    #[ignore = "a control, which `each_cap_ends_a_process` runs"]
    fn never_ends() {
        while black_box(is_capped()) {}
    }

    #[test]
    fn each_cap_ends_a_process() {
        for test in ["tests::takes_too_much_memory", "tests::never_ends"] {
            assert!(run(&[test], 1).status.signal().is_some(), "{test}");
        }
    }

    #[test]
    #[should_panic = "0 passed"]
    fn a_name_that_matches_no_test_fails() {
        assert_pass(&["tests::no_such_test"]);
    }
}
