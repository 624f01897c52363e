//! The calls of `sextic::parallel` on two threads, against the serial ones. They need two idle cores.

use bench_support::{pairs, points, scalars};
use rayon::{ThreadPool, ThreadPoolBuilder};
use sextic::bls::ProofOfPossession;
use sextic::curves::OnCurve;
use sextic::fft::Domain;
use sextic::*;

use crate::signatures::{batch, signed};
use crate::table::{Sweep, each};

pub fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .expect("the system has threads")
}

pub fn one_pairing<C: Curve>(sweep: &mut Sweep) {
    let (p, q) = &pairs::<C>(1)[0];
    pool(2)
        .install(|| row!(sweep, "pairing" => parallel::pairing(p, q), "serial" => pairing(p, q)));
}

pub fn rows<C: Curve>(sweep: &mut Sweep) {
    one_pairing::<C>(sweep);
    pool(2).install(|| {
        pairings::<C>(sweep);
        lists::<C>(sweep);
    });
}

fn pairings<C: Curve>(sweep: &mut Sweep) {
    let (pairs, signed, scheme) = (
        pairs::<C>(16),
        signed::<C>(16, 16),
        &ProofOfPossession::<C>::new(),
    );
    let (p, q) = &pairs[0];
    row!(sweep, "beta_weil" => parallel::beta_weil(p, q), "serial" => beta_weil(p, q));
    for n in [1, 2, 4, 16] {
        let (pairs, signed) = (&pairs[..n], &signed[..n]);
        row!(sweep, "miller_loop, {n}" => parallel::miller_loop(pairs), "serial" => miller_loop(pairs));
        row!(sweep, "multi_pairing, {n}" => parallel::multi_pairing(pairs), "serial" => multi_pairing(pairs));
        row!(sweep, "pairing_check, {n}" => parallel::pairing_check(pairs), "serial" => pairing_check(pairs));
        row!(sweep, "pairing_batch, {n}" => parallel::pairing_batch(pairs), "serial" => pairing_batch(pairs));
        row!(sweep, "verify_batch, {n}" => parallel::verify_batch(scheme, batch(signed), &mut rand::rng()).unwrap(),
            "serial" => scheme.verify_batch(batch(signed), &mut rand::rng()).unwrap());
    }
}

fn lists<C: Curve>(sweep: &mut Sweep) {
    let (points, scalars) = (points::<OnCurve<C>>(4096), scalars::<C>(4096));
    for n in [1, 2, 4, 16, 64, 256, 1024, 4096] {
        let (points, scalars) = (&points[..n], &scalars[..n]);
        let bytes = &each(points, |point| point.to_compressed().to_vec()).concat();
        row!(sweep, "msm_vartime, {n}" => parallel::msm_vartime(points, scalars), "serial" => G1::<C>::msm_vartime(points, scalars));
        row!(sweep, "compressed batch, {n}" => parallel::from_compressed_batch_vartime::<OnCurve<C>>(bytes),
            "serial" => G1Affine::<C>::from_compressed_batch_vartime(bytes));
        row!(sweep, "check_subgroup_batch_vartime, {n}" => parallel::check_subgroup_batch_vartime(points),
            "serial" => G1Affine::<C>::check_subgroup_batch_vartime(points));
        if let Ok(domain) = &Domain::<C>::new(n) {
            let (a, b) = (&mut scalars.to_vec(), &mut scalars.to_vec());
            row!(sweep, "fft, {n}" => parallel::fft(domain, a), "serial" => domain.fft(b));
            row!(sweep, "ifft, {n}" => parallel::ifft(domain, a), "serial" => domain.ifft(b));
        }
    }
}
