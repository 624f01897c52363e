//! The guest's side of `plugin.rs`.

use std::io::{Read, pipe};
use std::os::fd::AsRawFd;

const REPORT: libc::c_long = 0x5e71c;

/// What ran: how many instructions, and hashes of their addresses and of those that they accessed.
#[derive(Clone, Copy, PartialEq)]
pub struct Trace {
    pub instructions: u64,
    pub path: u64,
    pub addresses: u64,
}

/// The plugin's `N` tallies for `work`, which the system call `number` asks for.
#[inline(never)]
fn tallies<const N: usize>(number: libc::c_long, work: &mut dyn FnMut()) -> [u64; N] {
    let (mut reader, writer) = pipe().unwrap();
    // SAFETY: Linux has no such call, and the plugin only writes to the pipe.
    let report = || unsafe { libc::syscall(number, writer.as_raw_fd()) };
    report();
    work();
    report();
    drop(writer);
    let [_, tallies] = [[(); N]; 2].map(|report| {
        report.map(|()| {
            let mut bytes = [0; 8];
            let received = reader.read_exact(&mut bytes);
            received.expect("this needs qemu with the plugin: run .ci/arm");
            u64::from_le_bytes(bytes)
        })
    });
    tallies
}

pub fn trace(work: &mut dyn FnMut()) -> Trace {
    let [instructions, path, addresses] = tallies(REPORT, work);
    Trace {
        instructions,
        path,
        addresses,
    }
}

/// How many `umulh` and `sha256h` ran while DIT was clear.
#[cfg(target_arch = "aarch64")]
pub fn exposed(work: &mut dyn FnMut()) -> u64 {
    tallies::<1>(REPORT + 1, work)[0]
}
