//! What the engine's operations cost, in double-width products of its carrier.
//!
//! A reduction counts as one such product. Pairs are for a doubling step and for an addition step.

use super::model::Costs;
use crate::engine::schedule::optimal_loop;
use crate::engine::segment::Functions;
use crate::engine::{Backend, Curve};
use crate::field::carrier::Vector;

/// An inversion in Fp, in whole scalar products.
const INVERSION: f64 = 60.0;

pub struct Prices {
    /// e, the degree of Fq.
    pub degree: usize,
    /// How far beyond its own multiple of P the closing steps of a numerator reach.
    reach: usize,
    /// A step on the twist with its line, and without.
    walk: [f64; 2],
    skip: [f64; 2],
    /// A step on the curve, which serves `lanes` walks, and the evaluation of one of its lines.
    curve_walk: [f64; 2],
    lanes: usize,
    evaluation: f64,
    /// The same line of the twist, for another factor of the β-Weil pairing.
    image: f64,
    times_p: f64,
    inversion: f64,
    /// Waking a thread, which takes some tens of microseconds.
    waking: f64,
    /// A product with a line, a square, a compressed square and a product.
    line: f64,
    square: f64,
    compressed: f64,
    pub product: f64,
    decompression: f64,
}

impl Prices {
    /// The prices on the back end in use.
    pub fn of<C: Curve>() -> Self {
        Self::new(
            C::Fq::DEGREE,
            Backend::of::<C>(),
            optimal_loop::<C>().highest_power(),
            C::CONSTANTS.times_p_digits,
        )
    }

    fn new(degree: usize, backend: Backend, reach: usize, times_p: &[i8]) -> Self {
        // Whether there are lanes, and what a reduced product on scalars costs.
        let (lanes, fp) = match backend {
            Backend::Portable | Backend::Adx => (false, 2.0),
            Backend::Avx2 => (true, 1.0),
            Backend::Ifma => (true, 1.3),
        };
        // Karatsuba's products for one in Fq.
        let m = f64::from(if degree == 3 {
            6
        } else {
            3u32.pow(degree.ilog2())
        });
        let e = degree as f64;
        // From the products and reductions in Fq: rounds of four with lanes, else single ones.
        let fq = |[rounds, single]: [(f64, f64); 2]| {
            let (products, reductions) = if lanes { rounds } else { single };
            products * m + reductions * e
        };
        let walk = [fq([(3.0, 3.0), (7.0, 9.0)]), fq([(5.0, 5.0), (12.5, 13.0)])];
        let additions = times_p.iter().filter(|&&digit| digit != 0).count();
        Self {
            degree,
            reach,
            walk,
            skip: [fq([(2.0, 2.2), (7.0, 9.0)]), walk[1]],
            curve_walk: [18.0, 26.0],
            lanes: if lanes { 4 } else { 1 },
            evaluation: 2.0 * e * if lanes { 1.0 } else { 3.0 },
            image: fq([(1.0, 1.0), (3.0, 3.0)]) * if degree == 2 { 1.0 } else { 1.7 },
            times_p: ((8 * times_p.len() + 12 * additions) as f64 + INVERSION) * fp,
            inversion: INVERSION * fp,
            waking: 3.5 * INVERSION * fp,
            line: fq([(3.0, 2.0), (11.0, 6.0)]),
            square: fq([(3.0, 2.0), (12.0, 6.0)]),
            compressed: fq([(1.1, 1.7), (4.0, 4.0)]),
            product: fq([(5.0, 2.0), (18.0, 6.0)]),
            decompression: fq([(9.0, 9.0), (9.0, 7.0)]) + INVERSION * fp,
        }
    }

    /// The costs of a segment of `functions`.
    pub fn costs(&self, functions: &Functions) -> Costs {
        // The cost of the first `count` multiples of P.
        let multiples = |count: usize| (count.min(self.degree) - 1) as f64 * self.times_p;
        let (count, setup, closing, skip, walk) = match functions {
            Functions::Ate => (1.0, 0.0, 0.0, self.skip, self.walk),
            Functions::Numerators(factors) => {
                let (count, setup) = (factors.len() as f64, multiples(factors.end));
                let closing = multiples(factors.end + self.reach) - setup;
                let walks = factors.len().div_ceil(self.lanes) as f64;
                let skip = self.curve_walk.map(|price| walks * price);
                let walk = skip.map(|price| price + count * self.evaluation);
                (count, setup, closing, skip, walk)
            }
            Functions::Denominators(factors) => {
                let others = (factors.len() - 1) as f64;
                let setup = multiples(factors.end) + others.min(1.0) * self.inversion;
                let walk = self.walk.map(|price| price + others * self.image);
                (others + 1.0, setup, 0.0, self.skip, walk)
            }
        };
        let lines = count * self.line;
        Costs {
            setup,
            // The caller takes the first segment of the optimal ate pairing, and is awake.
            waking: if *functions == Functions::Ate {
                self.waking
            } else {
                0.0
            },
            closing,
            skip,
            step: [walk[0] + lines + self.square, walk[1] + lines],
            square: self.compressed,
            decompression: self.decompression,
        }
    }
}
