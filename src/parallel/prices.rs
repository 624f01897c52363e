//! Estimates the costs of the operations of a pairing, for planning its division among threads. The `Audit`
//! carrier counts the field operations, and the unit of cost is one modular reduction.
//!
//! In each array of two, the first cost is for a doubling step and the second for an addition step.

use super::cuts::Costs;
use crate::curves::mul::{Element, Point};
use crate::curves::{Model, OnCurve, OnTwist};
use crate::field::backend::audit::{Audit, report};
use crate::field::backend::{AnyCpu, Carrier, Secrecy, Value};
use crate::field::{Field, PrimeField};
use crate::pairing::miller::projective::TwistLine;
use crate::pairing::miller::walk::{Walk, evaluate};
use crate::pairing::miller::{MillerChain, Step};
use crate::pairing::variants::functions::line_image;
use crate::pairing::variants::segment::Functions;
use crate::pairing::{Backend, Curve};
use crate::tower::lines::Terms;
use crate::tower::{Frobenius, Line, Target, TargetOver};

/// The cost, on one back end, of each kind of operation that the audit counts.
struct Rates {
    product: f64,
    conversion: f64,
    inversion: f64,
    /// Waking a thread, which takes about ten microseconds.
    waking: f64,
}

impl Rates {
    /// The rates for a prime p of `bits` bits. The constants were fitted on AMD Zen 5.
    ///
    /// The unit, a reduction, takes time quadratic in the size of p, and so does a product on words. A product
    /// on residues and an inversion are nearly linear, so their relative cost falls as p grows.
    fn new(backend: Backend, bits: u32) -> Self {
        let size = f64::from(bits) / 384.0;
        let (tuning, is_residues) = (backend.tuning(), backend.multiplier().is_some());
        let speed = tuning.speed;
        Self {
            product: tuning.product_price / if is_residues { size } else { 1.0 },
            conversion: tuning.conversion_price,
            inversion: 85.0 * speed / size.powf(0.75),
            waking: 650.0 * speed / (size * size),
        }
    }

    fn price(&self, work: &dyn Fn()) -> f64 {
        let counts = report(work);
        counts.reductions as f64
            + counts.products as f64 * self.product
            + counts.conversions as f64 * self.conversion
            + counts.inversions as f64 * self.inversion
    }

    /// The costs of a doubling and of an addition of a running point on `M`.
    fn walk<M: Model, K: Carrier<Cpu = AnyCpu>>(&self, chain: MillerChain) -> [f64; 2] {
        let point = &[M::Over::<K>::one(AnyCpu); 2];
        [
            Step::Double,
            Step::Add {
                power: 0,
                negative: false,
            },
        ]
        .map(|step| self.price(&|| Walk::<M, K>::new(point, chain).step(step, point, &mut |_| {})))
    }
}

pub struct Prices {
    /// e, the degree of Fq.
    pub degree: usize,
    /// How many further multiples of P the closing steps of a β-Weil numerator need, beyond its own.
    reach: usize,
    twist_walk: [f64; 2],
    curve_walk: [f64; 2],
    evaluation: f64,
    /// Deriving a line of the twist for another factor of the β-Weil pairing from the line of the first.
    image: f64,
    times_p: f64,
    inversion: f64,
    pub waking: f64,
    /// The remaining costs are in F_{p^k}: a product with a line, a squaring, a cyclotomic squaring, a
    /// compressed squaring, a full product, and a decompression.
    line: f64,
    square: f64,
    cyclotomic: f64,
    compressed: f64,
    pub product: f64,
    decompression: f64,
}

impl Prices {
    pub fn of<C: Curve>(backend: Backend) -> Self {
        let rates = &Rates::new(backend, C::Fp::BITS);
        match backend.multiplier() {
            None => Self::counted::<C, Audit<C::Fp, false>>(rates),
            Some(_) => Self::counted::<C, Audit<C::Fp, true>>(rates),
        }
    }

    fn counted<C: Curve, K: Carrier<Cpu = AnyCpu, Native = C::Fp>>(rates: &Rates) -> Self {
        let (chain, digits) = (MillerChain::optimal::<C>(), C::CONSTANTS.times_p_digits);
        let (f, x) = (
            &TargetOver::<C, K>::one(AnyCpu),
            &C::FqOver::<K>::one(AnyCpu),
        );
        let point = &Point::<OnCurve<C>, K>::enter(AnyCpu, &Default::default());
        let additions = digits.iter().filter(|&&digit| digit != 0).count();
        Self {
            degree: C::Fq::EXTENSION_DEGREE,
            reach: chain.highest_power(),
            twist_walk: rates.walk::<OnTwist<C>, K>(chain),
            curve_walk: rates.walk::<OnCurve<C>, K>(chain),
            evaluation: rates.price(&|| _ = evaluate([x, x], &[K::one(AnyCpu); 2])),
            image: rates.price(&|| _ = line_image([x; 3], Frobenius::new::<C>(1), &[*x; 3])),
            times_p: digits.len() as f64 * rates.price(&|| _ = point.double())
                + additions as f64 * rates.price(&|| _ = point.add(point))
                + rates.inversion,
            inversion: rates.inversion,
            waking: rates.waking,
            line: rates.price(&|| Terms::<TwistLine<C>, _, _>::new(x, x, x).mul_into(&mut { *f })),
            square: rates.price(&|| { *f }.square_in_place()),
            cyclotomic: rates.price(&|| _ = f.cyclotomic_square()),
            compressed: rates.price(&|| TargetOver::<C, K>::square_compressed(&mut f.compress())),
            product: rates.price(&|| _ = f.mul(f)),
            decompression: rates.price(&|| {
                TargetOver::<C, K>::decompress(&[f.compress()], Secrecy::Secret, &mut |_, _| {})
            }),
        }
    }

    /// The costs of a segment of `functions`.
    pub fn costs(&self, functions: &Functions) -> Costs {
        // The cost of the first `count` multiples of P.
        let multiples = |count: usize| (count.min(self.degree) - 1) as f64 * self.times_p;
        let twist_step = self.twist_walk.map(|price| price + self.evaluation);
        let (count, setup, closing, skip, walk) = match functions {
            Functions::Ate => (1.0, 0.0, 0.0, self.twist_walk, twist_step),
            Functions::Numerators(factors) => {
                let (count, setup) = (factors.len() as f64, multiples(factors.end));
                let closing = multiples(factors.end + self.reach) - setup;
                let skip = self.curve_walk.map(|price| count * price);
                let walk = skip.map(|price| price + count * self.evaluation);
                (count, setup, closing, skip, walk)
            }
            Functions::Denominators(factors) => {
                let others = (factors.len() - 1) as f64;
                let setup = multiples(factors.end) + others.min(1.0) * self.inversion;
                let walk = twist_step.map(|price| price + others * self.image);
                (others + 1.0, setup, 0.0, self.twist_walk, walk)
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
            square: self.cyclotomic,
            compressed: self.compressed,
            decompression: self.decompression,
        }
    }
}
