//! `machines BACKEND [spoilt | limit]` checks the known answers, and that BACKEND computed them: by
//! itself, or as the limit. `run.mjs` does the same with the WebAssembly build, and `.ci/machines` runs
//! them all. `.ci/narrow` runs the builds for microcontrollers.
#![cfg_attr(not(feature = "std"), no_std)]
#![cfg_attr(any(target_arch = "wasm32", target_os = "none"), no_main)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod answers;
#[cfg(target_os = "none")]
mod bare;
mod checks;
#[cfg(target_os = "none")]
mod secrets;
#[cfg(target_arch = "wasm32")]
mod wasm;

#[cfg(target_os = "none")]
use bare as host;
#[cfg(target_arch = "wasm32")]
use wasm as host;

#[cfg(unix)]
mod host {
    pub fn print(line: std::fmt::Arguments) {
        println!("{line}");
    }
}

#[cfg(unix)]
fn main() {
    match &std::env::args().collect::<Vec<_>>()[1..] {
        [backend] => checks::run(backend),
        [backend, spoilt] if spoilt == "spoilt" => checks::run_spoilt(backend),
        [backend, limit] if limit == "limit" => {
            checks::named(backend).set_as_limit();
            checks::run(backend);
        }
        _ => panic!("usage: machines BACKEND [spoilt | limit]"),
    }
}
