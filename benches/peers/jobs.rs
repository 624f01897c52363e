//! The jobs of `jobs.csv` on BLS12-381 and BN254, each timed in turn with a blst pairing. The benchmark of
//! `sextic-ethereum` times that table's KZG jobs.

use std::hint::black_box;

use bench_support::peers::{self, Job, yardstick};
use bench_support::table::{Figure, Row};
use bench_support::{Work, key, pairs, points, scalars, work};
use sextic::{Bls12_381, Bn254, Curve, G1, G1Affine, G2, G2Affine, G2Prepared, Scalar};
use sextic::{fft::Domain, miller_loop, miller_loop_prepared, pairing, slices};

use crate::BUDGET;
use crate::lists::msm;

/// The length of the list of `mul_each`.
const EACH: usize = 256;

struct Inputs<C: Curve> {
    g1: Vec<G1Affine<C>>,
    g2: Vec<G2Affine<C>>,
    scalars: Vec<Scalar<C>>,
}

impl<C: Curve> Inputs<C> {
    fn new() -> Self {
        Self {
            g1: points(1 << 16),
            g2: points(1 << 12),
            scalars: scalars(1 << 16),
        }
    }

    /// Times our side of a job, if it is one of this curve's.
    fn row(&self, job: &Job) -> Option<Row> {
        if job.curve != key(C::NAME) {
            return None;
        }
        // A job on a list ends in its length, as in `fft_2^16`.
        let (kind, log) = job.name.split_once("_2^").unwrap_or((job.name, "0"));
        let len = 1 << log.parse::<u32>().expect("an exponent");
        let (p, q, s) = (self.g1[0], self.g2[0], self.scalars[0]);
        let (list, mut copy) = (&self.scalars[..len], self.scalars[..len].to_vec());
        let (name, ours): (_, Work) = match kind {
            "pairing" => ("pairing", work(|| pairing(black_box(&p), &q))),
            "miller_loop" => ("Miller loop", work(|| miller_loop(black_box(&[(p, q)])))),
            "final_exponentiation" => {
                let value = miller_loop(&[(p, q)]);
                (
                    "final exponentiation",
                    work(move || black_box(&value).final_exponentiation()),
                )
            }
            "check2_fixed" => ("check of 2 prepared pairs", check::<C>(2)),
            "check4_fixed" => ("check of 4 prepared pairs", check::<C>(4)),
            "g1_mul" => (
                "scalar multiplication in G1",
                work(|| G1::from(p) * black_box(s)),
            ),
            "g2_mul" => (
                "scalar multiplication in G2",
                work(|| G2::from(q) * black_box(s)),
            ),
            "g1_mul_each" => (
                "`mul_each` in G1, per point",
                work(|| G1::mul_each(&self.g1[..EACH], &self.scalars[..EACH])),
            ),
            "g1_msm" => ("MSM in G1", msm(&self.g1[..len], list)),
            "g2_msm" => ("MSM in G2", msm(&self.g2[..len], list)),
            "fft" => {
                let domain = Domain::new(len).expect("a size that both curves have");
                ("FFT", work(move || domain.fft(&mut copy)))
            }
            "scalar_products" => ("`slices::mul`", work(|| slices::mul(&mut copy, list))),
            "scalar_inner_product" => (
                "`slices::inner_product`",
                work(|| slices::inner_product(&copy, list)),
            ),
            _ => return None,
        };
        let count = if kind == "g1_mul_each" { EACH } else { 1 };
        let figure = Figure::of(BUDGET, ours, yardstick()).each(count);
        let size = if len > 1 {
            format!(", 2^{log}")
        } else {
            String::new()
        };
        Some(figure.row_against(format!("{}, {name}{size}", C::NAME), job))
    }
}

/// Checks that a product of `count` pairings with prepared G2 is 1.
fn check<C: Curve>(count: usize) -> Work<'static> {
    let pairs = pairs::<C>(count / 2).into_iter();
    let both_signs = pairs.flat_map(|(p, q)| [p, -p].map(|p| (p, G2Prepared::from(q))));
    let prepared = Vec::from_iter(both_signs);
    work(move || {
        let value = miller_loop_prepared(&Vec::from_iter(prepared.iter().map(|(p, q)| (p, q))));
        assert!(bool::from(value.final_exponentiation().is_identity()));
    })
}

/// Makes the inputs once, and returns what times the jobs that the peers did on `processor`.
pub fn timed_on(processor: &str) -> impl Fn() -> Vec<Row> {
    let (bls12_381, bn254) = (Inputs::<Bls12_381>::new(), Inputs::<Bn254>::new());
    move || {
        let row = |job| bls12_381.row(&job).or_else(|| bn254.row(&job));
        peers::jobs(processor).filter_map(row).collect()
    }
}
