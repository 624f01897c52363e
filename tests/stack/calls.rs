//! The public calls that do more than a few operations in a field. Each list is long enough for the
//! last of its algorithms, and none of those recurses.

use sextic::bls::{Basic, MinPk, MinSig, SecretKey, Variant};
use sextic::curves::{Affine, CurveParams, Model, OnCurve, OnTwist, Projective};
use sextic::*;

use crate::{Thread, verification};

pub fn all<C: Curve>(thread: &mut Thread) {
    pairings::<C>(thread);
    target_group::<C>(thread);
    group::<OnCurve<C>>(thread, "G1");
    group::<OnTwist<C>>(thread, "G2");
    transforms::<C, _>(thread, "fft of scalars", Scalar::<C>::from(3), 1 << 12);
    signatures::<C, MinPk>(thread, "keys in G1");
    signatures::<C, MinSig>(thread, "keys in G2");
}

/// Runs a call of `parallel` on a pool of two. The caller takes the same kinds of task as a worker.
fn on_two_threads(thread: &mut Thread, label: &str, call: &(dyn Fn() + Sync)) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2);
    let pool = pool.stack_size(4 * crate::PAINTED).build().unwrap();
    pool.install(|| thread.fits(label, call));
}

fn pairings<C: Curve>(thread: &mut Thread) {
    let (p, q) = (&G1Affine::<C>::generator(), &G2Affine::<C>::generator());
    let (pairs, prepared) = (&vec![(*p, *q); 33], &G2Prepared::from(*q));
    thread.fits("pairing", || pairing(p, q));
    thread.fits("pairing_exact", || pairing_exact(p, q));
    thread.fits("pairing_batch", || pairing_batch(&pairs[..4]));
    for len in [2, 5, 33] {
        thread.fits(&format!("pairing_check of {len}"), || {
            pairing_check(&pairs[..len])
        });
    }
    thread.fits("G2Prepared::from", || G2Prepared::from(*q));
    thread.fits("miller_loop_prepared", || {
        miller_loop_prepared(&[(p, prepared); 17])
    });
    thread.fits("beta_weil", || beta_weil(p, q));
    thread.fits("classical::weil", || classical::weil(p, q));
    thread.fits("classical::tate", || classical::tate(p, q));
    on_two_threads(thread, "parallel::pairing", &|| _ = parallel::pairing(p, q));
    on_two_threads(thread, "parallel::beta_weil", &|| {
        _ = parallel::beta_weil(p, q)
    });
    on_two_threads(thread, "parallel::multi_pairing", &|| {
        _ = parallel::multi_pairing(pairs)
    });
    on_two_threads(thread, "parallel::pairing_batch", &|| {
        _ = parallel::pairing_batch(&pairs[..4])
    });
}

fn target_group<C: Curve>(thread: &mut Thread) {
    let f = &pairing::<C>(&G1Affine::generator(), &G2Affine::generator());
    let (scalar, table) = (&-Scalar::<C>::from(3), &FixedBase::new(f));
    let (bytes, compressed) = (f.to_bytes(), f.to_compressed());
    thread.fits("GT: multiple", || f * scalar);
    thread.fits("GT: mul_vartime", || f.mul_vartime(scalar));
    thread.fits("GT: FixedBase::new", || FixedBase::new(f));
    thread.fits("GT: multiple by a table", || table * scalar);
    thread.fits("GT: to_compressed", || f.to_compressed());
    thread.fits("GT: from_bytes", || {
        Gt::<C>::from_bytes(bytes.as_ref()).unwrap()
    });
    thread.fits("GT: from_compressed", || {
        Gt::<C>::from_compressed(compressed.as_ref()).unwrap()
    });
}

fn group<M: Model>(thread: &mut Thread, name: &str) {
    let (g, scalar) = (&Projective::<M>::generator(), &-Scalar::from(3));
    let (table, bytes) = (&FixedBase::new(g), g.to_compressed());
    let label = |call: &str| format!("{name}: {call}");
    thread.fits(&label("multiple"), || g * scalar);
    thread.fits(&label("mul_vartime"), || g.mul_vartime(scalar));
    thread.fits(&label("FixedBase::new"), || FixedBase::new(g));
    thread.fits(&label("multiple by a table"), || table * scalar);
    thread.fits(&label("hash"), || Projective::<M>::hash(b"message", b"tag"));
    thread.fits(&label("from_compressed"), || {
        Affine::<M>::from_compressed(bytes.as_ref()).unwrap()
    });

    lists::<M>(thread, &label);
}

fn lists<M: Model>(thread: &mut Thread, label: &dyn Fn(&str) -> String) {
    let g = &Projective::<M>::generator();
    let scalars = &Vec::from_iter((1..=1100).map(Scalar::from));
    let points = &g.multiples_vartime(scalars);
    thread.fits(&label("multiples_vartime"), || g.multiples_vartime(scalars));
    thread.fits(&label("sum_vartime"), || Projective::sum_vartime(points));
    for len in [2, 9, 1100] {
        let sum = || Projective::msm_vartime(&points[..len], &scalars[..len]).unwrap();
        thread.fits(&label(&format!("msm_vartime of {len}")), sum);
    }
    let sum = || _ = parallel::msm_vartime(points, scalars).unwrap();
    on_two_threads(thread, &label("parallel::msm_vartime"), &sum);

    for len in [8, 160] {
        let each = || Projective::mul_each(&points[..len], &scalars[..len]).unwrap();
        thread.fits(&label(&format!("mul_each of {len}")), each);
    }
    thread.fits(&label("hash_each"), || {
        Projective::<M>::hash_each(&[b"m"; 8], b"tag")
    });

    let len = long::<M::Curve>();
    let (points, scalars) = (&points[..len], &scalars[..len]);
    let table = &MsmTable::new(points);
    thread.fits(&label("msm"), || Projective::msm(points, scalars).unwrap());
    thread.fits(&label("MsmTable::new"), || MsmTable::new(points));
    thread.fits(&label("msm by a table"), || {
        table.msm_vartime(scalars).unwrap()
    });
    let bytes = &Vec::from_iter(
        points
            .iter()
            .flat_map(|point| point.to_compressed().as_ref().to_vec()),
    );
    let decode = || Affine::<M>::from_compressed_batch_vartime(bytes).unwrap();
    thread.fits(&label("from_compressed_batch_vartime"), decode);
    transforms::<M::Curve, _>(thread, &label("fft"), *g, len / 4);
}

fn transforms<C: CurveParams, T: fft::Element<C> + Copy + Sync>(
    thread: &mut Thread,
    label: &str,
    value: T,
    most: usize,
) {
    let mut sizes = (0..=most.ilog2()).rev().map(|log| 1 << log);
    let domain = &sizes
        .find_map(|size| fft::Domain::<C>::new(size).ok())
        .unwrap();
    let values = || vec![value; domain.size()];
    thread.fits(label, || domain.ifft(&mut values()).unwrap());
}

/// The length of a list of slow items. The curves of a high degree take the paths of the others.
fn long<C: CurveParams>() -> usize {
    if size_of::<C::Fq>() < 128 { 300 } else { 9 }
}

fn signatures<C: Curve, V: Variant>(thread: &mut Thread, name: &str) {
    let label = |call: &str| format!("{call}, {name}");
    verification::<C, V>(thread, &label("verify"));
    let (scheme, secret) = (
        Basic::<C, V>::new(),
        SecretKey::key_gen(&[7; 32], b"").unwrap(),
    );
    thread.fits(&label("sign"), || scheme.sign(&secret, b"message"));

    let count = long::<C>().min(40) as u8;
    let (key, messages) = (
        &scheme.public_key(&secret),
        Vec::from_iter((0..count).map(|i| [i])),
    );
    let signatures = Vec::from_iter(messages.iter().map(|message| scheme.sign(&secret, message)));
    let aggregate = &bls::Signature::aggregate(&signatures).unwrap();
    thread.fits(&label("aggregate_verify"), || {
        scheme
            .aggregate_verify(messages.iter().map(|message| (key, message)), aggregate)
            .unwrap()
    });
    thread.fits(&label("verify_batch"), || {
        let batch = messages.iter().zip(&signatures).map(|(m, s)| (key, m, s));
        scheme.verify_batch(batch, &mut rand::rng()).unwrap()
    });
}
