//! Evaluates a secret polynomial at public indices, in a time that does not depend on its coefficients.
//!
//! Horner's rule takes one multiplication for each coefficient and each index. If the indices lie in a *run* of
//! n consecutive integers, FFTs bring the total down to O(n log² n).
//!
//! The FFT method doubles a length h repeatedly. Write f = g + xʰ·k, where g and k have h coefficients each.
//! Their values on the first h points of the run determine their values on the next h points, by extrapolation.
//! Combining those gives the values of f on 2h points.

use alloc::vec;
use alloc::vec::Vec;
use core::iter::{once, zip};

use ff::Field as _;
use zeroize::Zeroizing;

use super::lanes::{Secrets, quadratic};
use super::runs::{Run, count_from, differences, inverses};
use crate::curves::Scalar;
use crate::fft::{self, Domain};
use crate::field::backend::TimingMode;
use crate::pairing::Curve;
use crate::slices;

/// Up to this many coefficients, and as many indices, FFTs gain nothing on BLS12-381 with IFMA.
const FEW: usize = 512;
/// The length h at which the doubling begins. Pieces of this many coefficients are evaluated by Horner's rule.
const LEAF: usize = 128;

/// Evaluates the polynomial `f` at each of `indices`, which must be distinct. The coefficients are given from
/// the constant term up, and `xs` holds the indices as scalars.
pub fn evaluate<C: Curve>(f: &[Scalar<C>], indices: &[u64], xs: &[Scalar<C>]) -> Secrets<C> {
    let _mode = TimingMode::enter();
    if f.len() > FEW
        && let Some(run) = Run::around(indices)
        && let Ok(values) = on_run(f, run)
    {
        return Zeroizing::new(indices.iter().map(|&i| values[run.position(i)]).collect());
    }
    quadratic().evaluate(f, xs)
}

/// Evaluates `f` at every point of `run`, which must have at least as many points as `f` has coefficients. The
/// result may continue with values beyond the end of the run.
///
/// # Errors
///
/// If the curve has no FFT as long as the run.
fn on_run<C: Curve>(f: &[Scalar<C>], run: Run) -> Result<Secrets<C>, fft::Error> {
    let whole = Domain::new(run.len.next_power_of_two())?;
    let xs = Vec::from_iter(count_from(run.first).take(f.len().next_power_of_two()));
    let (horner, mut h) = (quadratic(), LEAF);
    let mut parts = Vec::from_iter(f.chunks(h).map(|part| horner.evaluate(part, &xs[..h])));
    let mut powers = Vec::from_iter(xs.iter().map(|x| x.pow_vartime([h as u64])));
    while parts.len() > 1 {
        let extrapolation = Extrapolation::new(h, Domain::new(2 * h)?)?;
        let join = |pair: &[Secrets<C>]| {
            let mut low = extrapolation.apply(&pair[0])?;
            if let Some(high) = pair.get(1) {
                for (low, (high, power)) in
                    zip(&mut *low, zip(&*extrapolation.apply(high)?, &powers))
                {
                    *low += high * power;
                }
            }
            Ok(low)
        };
        parts = parts.chunks(2).map(join).collect::<Result<_, _>>()?;
        powers.iter_mut().for_each(|power| *power = power.square());
        h *= 2;
    }
    if h < run.len {
        return Extrapolation::new(h, whole)?.apply(&parts[0]);
    }
    Ok(parts.swap_remove(0))
}

/// Extrapolates a polynomial of degree below h. From its values v₀, …, vₕ₋₁ at h consecutive integers it
/// computes the values at the following integers, until there are as many as an FFT domain has points. By
/// Lagrange's formula, with i and j from 0 to h − 1, the value at position m ≥ h is
///
/// ```text
/// vₘ = ∏ⱼ (j − m) · Σᵢ [vᵢ / ∏_{j≠i} (j − i)] · 1/(i − m).
/// ```
///
/// The sum is a convolution, which FFTs compute. The size of a domain divides r − 1, so it is less than r, and
/// no denominator is zero.
struct Extrapolation<C: Curve> {
    domain: Domain<C>,
    /// 1/∏_{j≠i} (j − i) for each i.
    before: Vec<Scalar<C>>,
    /// The transform of 0, 1, 1/2, 1/3, …, in bit-reversed order.
    kernel: Vec<Scalar<C>>,
    /// −∏ⱼ (j − m) for each m.
    after: Vec<Scalar<C>>,
}

impl<C: Curve> Extrapolation<C> {
    fn new(h: usize, domain: Domain<C>) -> Result<Self, fft::Error> {
        let reciprocals = inverses(count_from(1).take(domain.size() - 1));
        let mut kernel = Vec::from_iter(once(Scalar::ZERO).chain(reciprocals));
        let mut after = vec![-count_from(1).take(h).map(|x| -x).product::<Scalar<C>>()];
        for (d, m) in zip(1..domain.size() - h, count_from(h as u64 + 1)) {
            after.push(after[d - 1] * m * kernel[d]);
        }
        domain.fft_bit_reversed(&mut kernel)?;
        Ok(Self {
            domain,
            before: inverses(differences(h)),
            kernel,
            after,
        })
    }

    /// Returns the h `known` values, followed by the extrapolated ones.
    fn apply(&self, known: &[Scalar<C>]) -> Result<Secrets<C>, fft::Error> {
        let times = |values: &mut [Scalar<C>], factors: &[Scalar<C>]| {
            slices::mul(values, factors).expect("each value has a factor");
        };
        let h = known.len();
        let mut values = Zeroizing::new(vec![Scalar::ZERO; self.domain.size()]);
        values[..h].copy_from_slice(known);
        times(&mut values[..h], &self.before);
        self.domain.fft_bit_reversed(&mut values)?;
        times(&mut values, &self.kernel);
        self.domain.ifft_bit_reversed(&mut values)?;
        times(&mut values[h..], &self.after);
        values[..h].copy_from_slice(known);
        Ok(values)
    }
}
