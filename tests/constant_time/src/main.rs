//! The constant-time check, which `.ci/constant-time` builds and runs under valgrind.
//!
//! Its argument is a back end (`portable`, `adx` or `avx2`), a twin (`avx2-twin`, `avx512-twin`
//! or `ifma-twin`), or `leaky` for the controls.

mod keys;
mod operations;
mod secret;

use std::process::ExitCode;

use secret::Tally;
use sextic::__internals::isa;
use sextic::__internals::isa::Isa;
use sextic::__internals::isa::twin::{Avx2Twin, Avx512Twin, IfmaTwin};
use sextic::field::{Fp, Modulus};
use sextic::tower::Tower;
use sextic::{Backend, Bls12_377, Bls12_381, Bls24_509, Bls48_581, Bn254, Curve, Kss18_508};

/// It fills its top word, so no reduction is lazy.
struct Secp256k1;
impl Modulus<4> for Secp256k1 {
    const P: [u64; 4] = [0xffff_fffe_ffff_fc2f, u64::MAX, u64::MAX, u64::MAX];
}

/// It is too long for the kernels that keep a product in registers.
struct Mersenne1279;
impl Modulus<20> for Mersenne1279 {
    const P: [u64; 20] = {
        let mut words = [u64::MAX; 20];
        words[19] >>= 1;
        words
    };
}

fn curve<C: Curve>(tally: &mut Tally, backend: Backend) {
    assert_eq!(Backend::of::<C>(), backend, "the wrong back end would run");
    operations::curve::<C>(tally);
}

fn everything(tally: &mut Tally, backend: Backend) {
    backend.set_as_limit();
    curve::<Bn254>(tally, backend);
    curve::<Bls12_381>(tally, backend);
    curve::<Kss18_508>(tally, backend);
    curve::<Bls24_509>(tally, backend);
    curve::<Bls48_581>(tally, backend);
    operations::extras::<Bls12_381>(tally);
    operations::lists_of_points(tally);
    keys::derived_and_split(tally);
    tally.subject = "other moduli".into();
    operations::prime_field::<<Bls12_377 as Tower>::Fp>(tally);
    operations::prime_field::<Fp<Secp256k1, 4>>(tally);
    operations::prime_field::<Fp<Mersenne1279, 20>>(tally);
}

/// Twins are slow, so they run on two small curves: one with each kind of twist.
fn twin<I: Isa>(tally: &mut Tally, isa: I) {
    operations::twin::<Bn254, I>(tally, isa);
    operations::twin::<Bls12_381, I>(tally, isa);
    operations::lanes(tally, isa);
}

fn main() -> ExitCode {
    if vgzzq::running_on_valgrind() == 0 {
        eprintln!("this shows nothing outside valgrind: run .ci/constant-time");
        return ExitCode::FAILURE;
    }
    let (mode, mut tally) = (
        std::env::args().nth(1).unwrap_or_default(),
        Tally::default(),
    );
    match mode.as_str() {
        "portable" => everything(&mut tally, Backend::Portable),
        "adx" => everything(&mut tally, Backend::Adx),
        "avx2" => {
            everything(&mut tally, Backend::Avx2);
            let isa = isa::Avx2::new().expect("it has just run");
            operations::lanes(&mut tally, isa);
            operations::multiples_on_lanes(&mut tally, isa);
        }
        "avx2-twin" => twin(&mut tally, Avx2Twin),
        "avx512-twin" => twin(&mut tally, Avx512Twin),
        "ifma-twin" => {
            twin(&mut tally, IfmaTwin);
            operations::multiples_on_lanes(&mut tally, IfmaTwin);
        }
        "leaky" => operations::leaky(&mut tally),
        _ => {
            eprintln!("{mode:?} is neither a back end, a twin nor `leaky`");
            return ExitCode::FAILURE;
        }
    }
    let Tally {
        operations,
        leaks,
        idle,
        ..
    } = tally;
    println!("{mode}: {} of {operations} operations leak", leaks.len());
    leaks.iter().for_each(|name| println!("  leaks: {name}"));
    idle.iter()
        .for_each(|name| println!("  no secret reached: {name}"));
    let expected = if mode == "leaky" { operations } else { 0 };
    ExitCode::from(u8::from(leaks.len() != expected || !idle.is_empty()))
}
