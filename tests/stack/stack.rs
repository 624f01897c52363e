//! The stack that each call takes, against the limits of `docs/guide/builds.md`. `.ci/builds` runs this under
//! each mixture of profiles, and `--nocapture` prints the figures.
//!
//! A thread fills its stack with a pattern, makes the call, and reads back how much of it is left.
#![cfg(target_os = "linux")]

use std::fs::File;
use std::hint::black_box;
use std::os::unix::fs::FileExt;
use std::panic::resume_unwind;

use sextic::bls::{Basic, PublicKey, SecretKey, Signature, Variant};
use sextic::*;

#[cfg(feature = "lists")]
mod calls;

const PAINTED: usize = 4 << 20;
const PAINT: u8 = 0xa5;

/// The KiB that are left for the thread itself: its first frames, and its thread-local values.
const RESERVE: usize = 6;

/// Paints the stack below the caller, and returns the lowest address.
#[inline(never)]
fn paint() -> usize {
    black_box(&mut [PAINT; PAINTED]).as_ptr().addr()
}

/// The KiB of stack that `call` takes on this thread.
fn depth(call: &dyn Fn()) -> usize {
    let (memory, mut bytes) = (File::open("/proc/self/mem").unwrap(), vec![0; PAINTED]);
    let lowest = paint();
    black_box(call)();
    memory.read_exact_at(&mut bytes, lowest as u64).unwrap();
    let unused = bytes.chunks(1024).take_while(|&kib| kib == [PAINT; 1024]);
    PAINTED / 1024 - unused.count()
}

/// Calls that must fit a thread.
struct Thread {
    /// The curve, and its back end.
    name: String,
    kib: usize,
    too_deep: Vec<String>,
}

impl Thread {
    /// Runs `calls`, and fails if any would overflow a stack of `kib`.
    fn of<C: Curve>(kib: usize, calls: fn(&mut Self)) {
        let run = move || {
            let (name, too_deep) = (format!("{} on {}", C::NAME, Backend::of::<C>()), Vec::new());
            let thread = &mut Self {
                name,
                kib,
                too_deep,
            };
            calls(thread);
            assert_eq!(thread.too_deep, [""; 0], "{} in {kib} KiB", thread.name);
        };
        let builder = std::thread::Builder::new().stack_size(4 * PAINTED);
        builder
            .spawn(run)
            .unwrap()
            .join()
            .unwrap_or_else(|panic| resume_unwind(panic));
    }

    fn fits<T>(&mut self, label: &str, call: impl Fn() -> T) {
        let depth = depth(&|| _ = black_box(&call()));
        println!("{:<22} {depth:>5} KiB  {label}", self.name);
        if depth + RESERVE > self.kib {
            self.too_deep.push(format!("{label}: {depth} KiB"));
        }
    }
}

#[test]
#[should_panic = "a large array: 6"]
fn a_deep_call_is_noticed() {
    Thread::of::<Bn254>(64, |thread| {
        thread.fits("a large array", || _ = black_box(&mut [1u8; 60 << 10]));
    });
}

/// From bytes to the verdict.
fn verification<C: Curve, V: Variant>(thread: &mut Thread, label: &str) {
    let (scheme, secret) = (
        Basic::<C, V>::new(),
        SecretKey::key_gen(&[7; 32], b"").unwrap(),
    );
    let key = scheme.public_key(&secret).to_bytes();
    let signature = scheme.sign(&secret, b"message").to_bytes();
    thread.fits(label, || {
        let key = PublicKey::from_bytes(key.as_ref()).unwrap();
        let signature = Signature::from_bytes(signature.as_ref()).unwrap();
        scheme.verify(&key, b"message", &signature).unwrap();
    });
}

/// Runs `work` under each limit that changes the back end. The limit is the whole process's.
#[cfg(feature = "release")]
fn on_each_backend(work: fn()) {
    for &limit in sextic::Backend::ALL.iter().rev() {
        limit.set_as_limit();
        if limit == Backend::Adx || Backend::of::<Bls12_381>() == limit {
            work();
        }
    }
}

#[test]
#[cfg(all(feature = "release", not(feature = "lists")))]
fn firmware_verifies_a_signature() {
    on_each_backend(|| {
        Thread::of::<Bls12_381>(32, |thread| {
            verification::<Bls12_381, bls::MinPk>(thread, "verify, keys in G1");
            verification::<Bls12_381, bls::MinSig>(thread, "verify, keys in G2");
        })
    });
}

/// No built-in curve has a wider field or a higher degree than BLS48-581.
#[test]
#[cfg(all(feature = "release", feature = "lists"))]
fn release_builds_fit_small_threads() {
    on_each_backend(|| {
        Thread::of::<Bn254>(128, calls::all::<Bn254>);
        Thread::of::<Bls12_381>(128, calls::all::<Bls12_381>);
        Thread::of::<Bls48_581>(1024, calls::all::<Bls48_581>);
    });
}

#[test]
#[cfg(all(not(feature = "release"), feature = "lists"))]
fn the_largest_curve_fits_an_ordinary_thread() {
    Thread::of::<Bls48_581>(2048, calls::all::<Bls48_581>);
}

/// Only code that sextic has compiled is optimised, so only that may run on vectors.
#[test]
#[cfg(all(feature = "mixed", target_arch = "x86_64"))]
fn a_prebuilt_curve_alone_runs_on_vectors() {
    let on_words = |backend| matches!(backend, Backend::Portable | Backend::Adx);
    assert!(on_words(Backend::of::<Bls48_581>()));
    assert_eq!(
        on_words(Backend::of::<Bn254>()),
        !is_x86_feature_detected!("avx2")
    );

    // Unoptimised, a pairing is far deeper than this.
    Thread::of::<Bn254>(128, |thread| {
        let (p, q) = (&G1Affine::<Bn254>::generator(), &G2Affine::generator());
        thread.fits("pairing", || pairing(p, q));
    });
}
