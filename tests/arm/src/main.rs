//! The checks of the aarch64 kernels, which `.ci/arm` builds and runs under qemu.

mod arena;
mod count;
#[cfg(target_arch = "aarch64")]
mod modes;
mod secrets;
mod text;
mod trace;
mod twins;

use sextic::Backend;

/// Runs `work` with `backend` as the limit, and checks that it is the one in use.
fn on<T>(backend: Backend, work: impl FnOnce() -> T) -> T {
    backend.set_as_limit();
    assert_eq!(Backend::of::<sextic::Bls12_381>(), backend);
    work()
}

/// On x86-64, `twins` checks that processor's kernels.
const ASSEMBLY: Backend = if cfg!(target_arch = "aarch64") {
    Backend::Aarch64
} else {
    Backend::Adx
};

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("twins") => twins::run(),
        Some("count") => count::run(),
        Some("secrets") => secrets::run(),
        #[cfg(target_arch = "aarch64")]
        Some(check @ ("register" | "no-register" | "exposure")) => modes::run(check),
        _ => panic!("usage: arm twins|count|secrets|register|no-register|exposure"),
    }
}
