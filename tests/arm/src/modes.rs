//! DIT: calls that take secrets set it on each of their threads, and restore it.

use std::arch::asm;
use std::hint::black_box;
use std::panic::{catch_unwind, resume_unwind};
use std::sync::Barrier;

use rayon::ThreadPoolBuilder;
use sextic::__internals::TimingMode;
use sextic::bls::{Augmented, ProofOfPossession, SecretKey};
use sextic::fft::Domain;
use sextic::{prelude::*, *};

use crate::text::Sheet;
use crate::trace::exposed;

type C = Bls12_381;

/// Stands in for the C library's function. qemu 7.2 emulates DIT but leaves it out of `AT_HWCAP`, so this
/// adds it from the identification register, as Linux does. The variable `NO_SB` hides the barrier `sb`.
#[unsafe(no_mangle)]
extern "C" fn getauxval(kind: libc::c_ulong) -> libc::c_ulong {
    unsafe extern "C" {
        safe fn __getauxval(kind: libc::c_ulong) -> libc::c_ulong;
    }
    if kind != libc::AT_HWCAP {
        return __getauxval(kind);
    }
    let features: u64;
    // SAFETY: qemu, like Linux, lets a program read this register.
    unsafe { asm!("mrs {}, id_aa64pfr0_el1", out(reg) features) };
    let dit = libc::HWCAP_DIT * u64::from(features >> 48 & 0xf != 0);
    let hidden = libc::HWCAP_SB * u64::from(std::env::var_os("NO_SB").is_some());
    (__getauxval(kind) | dit) & !hidden
}

fn dit() -> bool {
    let register: u64;
    // SAFETY: this only reads the register, and faults if there is none.
    unsafe { asm!("mrs {}, s3_3_c4_c2_5", out(reg) register) };
    register != 0
}

fn multiple() -> G1<C> {
    G1::generator() * black_box(Scalar::from(2))
}

/// Reads the processor's own register.
fn register() {
    let pool = ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let barrier = Barrier::new(2);
    let on_both_threads = || parallel::map(2, |_| (barrier.wait(), dit()).1);
    pool.install(|| {
        let mode = TimingMode::enter();
        multiple();
        assert_eq!(on_both_threads(), [true; 2], "inside a call");
        drop(mode);
        multiple();
        assert_eq!(on_both_threads(), [false; 2], "after a call");
    });

    let unwound = catch_unwind(|| {
        let _mode = TimingMode::enter();
        resume_unwind(Box::new(()))
    });
    assert!(unwound.is_err() && !dit(), "after unwinding");

    // This starts the global pool.
    parallel::fft(&Domain::<C>::new(2).unwrap(), &mut [Scalar::ONE; 2]).unwrap();
    assert!(!rayon::broadcast(|_| dit()).contains(&true), "new threads");
}

/// Has the plugin count the arithmetic that each call does while DIT is clear.
fn exposure() {
    let (k, rng) = (Scalar::<C>::hash(b"k", b"tag"), &mut rand::rng());
    let (p, q, f) = (multiple(), G2::generator() * k, Gt::generator() * k);
    let (a, b) = (G1Affine::from(p), G2Affine::from(q));
    let (prepared, miller) = (G2Prepared::from(b), miller_loop(&[(a, b)]));
    let (table, domain) = (FixedBase::new(&p), Domain::<C>::new(4).unwrap());
    let (key, scheme) = (SecretKey::random(rng), Augmented::<C>::new());
    let (commitments, shares) = scheme.split(&key, 2, 1..=3, rng).unwrap();
    let (public, arkworks) = (commitments.public_key(), Format::Arkworks);
    let bn254 = G1Affine::<Bn254>::generator();

    assert!(
        exposed(&mut || _ = black_box(black_box(k) * k)) > 0,
        "the control"
    );
    let mut found = Vec::new();
    // Each call may do what the expression before its arrow does, which is public or one field operation.
    macro_rules! check {
        ($exempt:expr => $($call:expr),+ $(,)?) => {$(
            let count = exposed(&mut || _ = black_box($call));
            if count > exposed(&mut || _ = black_box($exempt)) || dit() {
                found.push((stringify!($call), count));
            }
        )+};
    }
    let (k, p, q, f, a, b, miller, bn254) = black_box((k, p, q, f, a, b, miller, bn254));
    check!(() =>
        p + p, p - a, p.double(), p == black_box(p), q.psi(), b.psi(), a.is_on_curve(), G1Affine::from(p),
        p * k, q * k, p.mul_vartime(&k), q.is_torsion_free(), p.clear_cofactor(),
        G1::batch_normalize(&[p; 2], &mut [a; 2]), FixedBase::new(&p), &table * k, G1::msm(&[a; 2], &[k; 2]),
        G1::mul_each(&[a; 2], &[k; 2]),
        k.pow([5]), Sheet::formatted(format_args!("{k}")).text().parse::<Scalar<C>>(),
        f + f, f.double(), f * k, f.is_torsion_free(), miller * miller, miller + miller, miller.final_exponentiation(),
        pairing(&a, &b), pairing_exact(&a, &b), pairing_check(&[(a, b); 2]), G2Prepared::from(b),
        miller_loop_prepared(&[(&a, &prepared)]), beta_weil(&a, &b), classical::tate(&a, &b),
        domain.fft(&mut [k; 4]), domain.ifft(&mut [k; 4]), domain.fft(&mut [p; 4]),
        slices::add(&mut [k; 2], &[k; 2]), slices::mul(&mut [k; 2], &[k; 2]), slices::invert(&mut [k; 2]),
        G1::<C>::hash(b"m", b"tag"), G1::<C>::hash_sswu(b"m", b"tag"), G1::<C>::hash_nonuniform(b"m", b"tag"),
        Scalar::<C>::hash(b"m", b"tag"), hash::map_to_curve::<curves::OnCurve<C>>(&a.x()),
        G1::<C>::from_compressed(&p.to_compressed()), G2::<C>::from_uncompressed(&q.to_uncompressed()),
        G1Affine::<Bn254>::from_compressed_in(arkworks, &bn254.to_compressed_in(arkworks)),
        Gt::<C>::from_bytes(&f.to_bytes()), Gt::<C>::from_compressed(&f.to_compressed()),
        SecretKey::<C>::key_gen(&[7; 32], b""), SecretKey::<C>::random(rng), key.derive_child(1),
        scheme.sign(&key, b"m"), scheme.sign_share(&shares[0], &public, b"m"),
        ProofOfPossession::<C>::new().prove_possession(&key),
    );
    check!(commitments.share_key(1) => commitments.verify_share(&shares[0]));
    // The weights are public.
    check!([[1; 16]; 13].map(|bytes| Scalar::<C>::from_be_bytes_reduced(&black_box(bytes))) =>
        commitments.verify_share_batch(shares.iter().cycle().take(12), rng),
    );
    // Each index takes three conversions, and the sizes of lists take less than one.
    check!([1; 10].map(|index| Scalar::<C>::from(black_box(index))) => scheme.split(&key, 3, 1..=3, rng));
    assert_eq!(
        found,
        [],
        "these computed while DIT was clear, or left it set"
    );
}

pub fn run(check: &str) {
    match check {
        "register" => register(),
        "exposure" => exposure(),
        _ => {
            let _mode = TimingMode::enter();
            assert!(!TimingMode::is_entered());
            assert_eq!(multiple(), G1::generator().double());
        }
    }
    println!("{check}: passed");
}
