//! Jobs on lists on BLS12-381, beside blst's or beside a plainer job of our own.

use bench_support::table::{Figure, Row};
use bench_support::{Work, work};
use blst::MultiPoint;
use blst::min_pk::{AggregatePublicKey, PublicKey};
use sextic::curves::{Affine, Model, Projective};
use sextic::{Bls12_381, G1, G1Affine, MsmTable, Scalar, fft::Domain, slices};

use crate::BUDGET;

type C = Bls12_381;

pub fn msm<'a, M: Model>(points: &'a [Affine<M>], scalars: &'a [Scalar<M::Curve>]) -> Work<'a> {
    work(move || Projective::msm_vartime(points, scalars).expect("equal lengths"))
}

/// Each transform against the plain one, and the jobs on slices against a loop.
pub fn on_scalars(scalars: &[Scalar<C>]) -> Vec<Row> {
    type Transform<'a> = &'a dyn Fn(&mut [Scalar<C>]) -> Result<(), sextic::fft::Error>;
    let domain = &Domain::new(1 << 16).expect("a size that the curve has");
    let transform = |job: &str, ours: Transform| {
        let [a, b] = &mut [(); 2].map(|()| scalars[..1 << 16].to_vec());
        Figure::of(BUDGET / 4, work(|| ours(a)), work(|| domain.fft(b))).row(job, "`fft`")
    };
    let mut rows = vec![
        transform("`ifft` of 2^16 scalars", &|a| domain.ifft(a)),
        transform("`fft_bit_reversed` of the same", &|a| {
            domain.fft_bit_reversed(a)
        }),
    ];
    if let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(2).build() {
        let ours = |a: &mut [_]| pool.install(|| sextic::parallel::fft(domain, a));
        rows.push(transform("`fft` of the same on two threads", &ours));
    }

    let (b, x) = (&scalars[..1 << 12], scalars[1 << 12]);
    let [a, other] = &mut [(); 2].map(|()| scalars[1 << 12..2 << 12].to_vec());
    let mut row = |job: &str, against, units, ours: Work, theirs: Work| {
        let figure = Figure::of(BUDGET / 4, ours, theirs).over(units);
        rows.push(figure.row(format!("`slices::{job}` of 2^12"), against));
    };
    let plain = work(|| other.iter_mut().for_each(|a| *a *= x));
    row("scale", "a loop", 1.0, work(|| slices::scale(a, x)), plain);
    let plain = work(|| b.iter().rfold(Scalar::ZERO, |sum, c| sum * x + c));
    row(
        "evaluate",
        "a loop",
        1.0,
        work(|| slices::evaluate(b, x)),
        plain,
    );
    let plain = work(|| other.iter_mut().for_each(|a| *a *= x));
    row(
        "invert",
        "three products each",
        3.0,
        work(|| slices::invert(a)),
        plain,
    );
    rows
}

pub fn beside_blst(points: &[G1Affine<C>], scalars: &[Scalar<C>]) -> [Row; 3] {
    let convert = |point: &G1Affine<C>| -> blst::blst_p1_affine {
        let key = PublicKey::deserialize(&point.to_uncompressed());
        key.expect("blst reads our points").into()
    };
    let agree = |ours: G1<C>, theirs: blst::blst_p1| {
        let theirs = AggregatePublicKey::from(theirs).to_public_key();
        assert_eq!(convert(&ours.into()), theirs.into());
    };
    let theirs = Vec::from_iter(points.iter().map(convert));
    let bytes = Vec::from_iter(scalars.iter().flat_map(|s| s.to_le_bytes().to_vec()));

    // Each power of two, and the sizes on both sides of our change of method.
    let sizes = [3, 11, 12, 13, 14, 15]
        .into_iter()
        .chain((1..=16).map(|log| 1 << log));
    let figures = sizes.map(|n| {
        let (points, scalars) = (&points[..n], &scalars[..n]);
        let other = || theirs[..n].mult(&bytes[..32 * n], 255);
        agree(
            G1::msm_vartime(points, scalars).expect("equal lengths"),
            other(),
        );
        Figure::of(BUDGET / 10, msm(points, scalars), work(other))
    });
    let worst = figures.fold(Figure::default(), Figure::worse);

    let (ours, other) = (|| G1::sum_vartime(&points[..512]), || theirs[..512].add());
    agree(ours(), other());
    let sum = Figure::of(BUDGET / 2, work(ours), work(other));

    let list = &Vec::from_iter(
        points[..4096]
            .iter()
            .flat_map(|p| p.to_compressed().to_vec()),
    );
    let ours = work(|| G1Affine::<C>::from_compressed_batch_vartime(list).expect("valid points"));
    let other = work(|| {
        list.chunks(48)
            .for_each(|key| assert!(PublicKey::key_validate(key).is_ok()))
    });
    [
        worst.row("G1 MSM, the worst size from 2 to 2^16", "blst"),
        sum.row("sum of 512 G1 points", "blst"),
        Figure::of(BUDGET, ours, other).row("decode and check 4096 G1 points", "blst, one by one"),
    ]
}

/// Scalars of 1, 16 and 64 bits, against the same with mixed signs, and with a full one in a thousand.
fn narrow(points: &[G1Affine<C>], full: &[Scalar<C>]) -> [Row; 2] {
    let word =
        |s: &Scalar<C>| u64::from_le_bytes(*s.to_le_bytes().first_chunk().expect("32 bytes"));
    let mut worst = [Figure::default(); 2];
    for bits in [1, 16, 64] {
        let positive = Vec::from_iter(full.iter().map(|s| Scalar::from(word(s) >> (64 - bits))));
        let (mut signed, mut wide) = (positive.clone(), positive.clone());
        signed.iter_mut().step_by(2).for_each(|s| *s = -*s);
        (0..full.len())
            .step_by(1000)
            .for_each(|i| wide[i] = full[i]);
        for (worst, scalars) in worst.iter_mut().zip([signed, wide]) {
            *worst = worst.worse(Figure::of(
                BUDGET / 4,
                msm(points, &scalars),
                msm(points, &positive),
            ));
        }
    }
    [
        worst[0].row("G1 MSM of 2^16 short scalars, mixed signs", "positive ones"),
        worst[1].row("the same, one full in a thousand", "positive ones"),
    ]
}

pub fn beside_ourselves(points: &[G1Affine<C>], scalars: &[Scalar<C>]) -> Vec<Row> {
    let (long, long_scalars) = (&points[..1 << 16], &scalars[..1 << 16]);
    let mut rows = Vec::from(narrow(long, long_scalars));
    let (few, few_scalars) = (&points[..64], &scalars[..64]);
    let table = MsmTable::new(few);
    let ours = work(|| table.msm_vartime(few_scalars));
    rows.push(
        Figure::of(BUDGET / 2, ours, msm(few, few_scalars))
            .row("`MsmTable` of 64", "`msm_vartime`"),
    );
    let ours = work(|| G1::msm(few, few_scalars));
    let other = work(|| {
        few.iter()
            .zip(few_scalars)
            .map(|(p, s)| p * s)
            .sum::<G1<C>>()
    });
    rows.push(
        Figure::of(BUDGET / 2, ours, other).row("`msm` of 64, in constant time", "`*` and `+`"),
    );
    let figure = Figure::of(BUDGET, msm(points, scalars), msm(long, long_scalars));
    rows.push(figure.row("G1 MSM of 2^20", "one of 2^16"));
    if let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(2).build() {
        let ours = work(|| pool.install(|| sextic::parallel::msm_vartime(long, long_scalars)));
        let figure = Figure::of(3 * BUDGET, ours, msm(long, long_scalars));
        rows.push(figure.row("G1 MSM of 2^16 on two threads", "one thread"));
    }
    rows
}
