//! The parts of secret sharing that take quadratic time, vectorised with one abscissa in each lane of the
//! fastest [`Bundle`]. An abscissa is the public point at which a share is evaluated.
//!
//! A bundle stores an element multiplied by a constant, 2^SHIFT. Only the abscissas are converted to that form.
//! Each result is linear in its other inputs, so these are loaded unconverted, and the result comes out
//! unconverted too.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use zeroize::Zeroizing;

use crate::curves::{CurveParams, Scalar};
use crate::field::backend::{Bundle, Bundled, Values, on_bundle, power_of_two, words_of};
use crate::slices;

/// A list of secret scalars, wiped when dropped. It must never grow, since reallocating would leave a copy
/// behind.
pub type Secrets<C> = Zeroizing<Vec<Scalar<C>>>;

/// Computations that take one multiplication for each pair of an abscissa xᵢ and an index j.
pub trait Quadratic<C: CurveParams> {
    /// Σⱼ fⱼ·xᵢʲ for each i, in a time that does not depend on the coefficients fⱼ.
    fn evaluate(&self, f: &[Scalar<C>], xs: &[Scalar<C>]) -> Secrets<C>;
    /// ∏ⱼ (yⱼ − xᵢ) for each i. If yᵢ = xᵢ, that factor is left out.
    fn differences(&self, ys: &[Scalar<C>], xs: &[Scalar<C>]) -> Vec<Scalar<C>>;
    /// Σᵢ wᵢ·xᵢʲ for each j below `len`, with a weight wᵢ for each abscissa.
    fn power_sums(&self, weights: &[Scalar<C>], xs: &[Scalar<C>], len: usize) -> Vec<Scalar<C>>;
}

/// The implementation of `Quadratic` on the fastest back end.
pub fn quadratic<C: CurveParams>() -> Box<dyn Quadratic<C>> {
    fn on<C: CurveParams, K: Bundle<Native = C::ScalarField>>(
        cpu: K::Cpu,
    ) -> Box<dyn Quadratic<C>> {
        Box::new(OnBundles::<K>(cpu))
    }
    on_bundle!(C: CurveParams, C::ScalarField, on -> Box<dyn Quadratic<C>>)
}

/// How many bundles are processed side by side. Their multiplications are independent, so the processor can
/// overlap them, and this many stay in the cache.
const BLOCK: usize = 16;

struct OnBundles<K: Bundle>(K::Cpu);

/// Multiplies the values by 2^SHIFT, so that their words are what `K` stores for them.
fn stored<C: CurveParams, K: Bundle>(values: &[Scalar<C>]) -> Vec<Scalar<C>> {
    let mut values = values.to_vec();
    slices::scale(&mut values, Scalar(power_of_two(K::SHIFT)));
    values
}

impl<K: Bundle> OnBundles<K> {
    /// Passes over `values`, which has one value for each abscissa in `xs`, and lets `work` update them a block
    /// at a time. `work` receives the index of the block's first value, and the block as pairs of bundles
    /// \[value, x\]. Unused lanes hold zero.
    fn sweep<C: CurveParams<ScalarField = K::Native>>(
        &self,
        values: &mut [Scalar<C>],
        xs: &[Scalar<C>],
        work: &mut dyn FnMut(usize, &mut [[K; 2]]),
    ) {
        let (xs, zero) = (stored::<C, K>(xs), Scalar::ZERO);
        let mut pairs = vec![[K::zero(self.0); 2]; BLOCK.min(xs.len().div_ceil(K::WIDTH))];
        for (block, values) in values.chunks_mut(BLOCK * K::WIDTH).enumerate() {
            let first = block * BLOCK * K::WIDTH;
            let pairs = &mut pairs[..values.len().div_ceil(K::WIDTH)];
            for (pair, start) in pairs.iter_mut().zip((0..).step_by(K::WIDTH)) {
                for (bundle, list) in pair.iter_mut().zip([&*values, &xs[first..]]) {
                    bundle.gather(|lane| words_of(&list.get(start + lane).unwrap_or(&zero).0));
                }
            }
            work(first, pairs);
            for ([bundle, _], run) in pairs.iter().zip(values.chunks_mut(K::WIDTH)) {
                bundle.scatter(|lane, stored| {
                    if let Some(value) = run.get_mut(lane) {
                        value.0 = *stored;
                    }
                });
            }
        }
        // Wipe the bundles of abscissas as well as those of values: their unused registers were copied from the
        // stack, which may have held secrets.
        pairs.as_flattened_mut().iter_mut().for_each(Values::wipe);
    }
}

impl<C: CurveParams, K: Bundle<Native = C::ScalarField>> Quadratic<C> for OnBundles<K> {
    fn evaluate(&self, f: &[Scalar<C>], xs: &[Scalar<C>]) -> Secrets<C> {
        // If there are too few abscissas to fill the lanes, vectorise over the coefficients instead.
        if xs.len() < K::WIDTH {
            return Zeroizing::new(xs.iter().map(|&x| slices::evaluate(f, x)).collect());
        }
        let mut values = Zeroizing::new(vec![Scalar::ZERO; xs.len()]);
        let term = &mut K::zero(self.0);
        self.sweep(&mut values, xs, &mut |_, pairs| {
            for coefficient in f.iter().rev() {
                term.broadcast(words_of(&coefficient.0));
                pairs.iter_mut().for_each(|[value, x]| value.times(x));
                (pairs.iter_mut()).for_each(|[value, _]| value.add_term::<false>(term));
            }
        });
        values
    }

    fn differences(&self, ys: &[Scalar<C>], xs: &[Scalar<C>]) -> Vec<Scalar<C>> {
        let mut products = vec![Scalar::ONE; xs.len()];
        if ys.is_empty() {
            return products;
        }
        let (stored_ys, one) = (stored::<C, K>(ys), power_of_two::<K::Native>(K::SHIFT));
        let [common, own, difference] = &mut [K::zero(self.0); 3];
        self.sweep(&mut products, xs, &mut |first, pairs| {
            for (j, Scalar(y)) in stored_ys.iter().enumerate() {
                common.broadcast(words_of(y));
                for ([product, x], bundle) in pairs.iter_mut().zip(first / K::WIDTH..) {
                    if bundle == j / K::WIDTH && xs.get(j) == Some(&ys[j]) {
                        // To leave out the factor yⱼ − xⱼ = 0, the lane of xⱼ gets yⱼ + 1, which makes that
                        // factor 1.
                        let next = &(*y + one);
                        own.gather(|lane| words_of(if lane == j % K::WIDTH { next } else { y }));
                        difference.set_sum::<true>(own, x);
                    } else {
                        difference.set_sum::<true>(common, x);
                    }
                    product.times(difference);
                }
            }
        });
        products
    }

    fn power_sums(&self, weights: &[Scalar<C>], xs: &[Scalar<C>], len: usize) -> Vec<Scalar<C>> {
        let mut sums = vec![Scalar::ZERO; len];
        let [zero, total] = &mut [K::zero(self.0); 2];
        self.sweep(&mut weights.to_vec(), xs, &mut |_, pairs| {
            for sum in &mut sums {
                *total = *zero;
                for [term, x] in pairs.iter_mut() {
                    total.add_term::<false>(term);
                    term.times(x);
                }
                total.scatter(|_, part| sum.0 += part);
            }
        });
        sums
    }
}
