//! The jobs on slices as plain loops, for short lists and for processors without vectors.

use alloc::vec::Vec;

use ff::Field as _;
use subtle::ConditionallySelectable;
use zeroize::Zeroize;

use crate::curves::{CurveParams, Scalar};
use crate::field::backend::Slices;
use crate::field::invert_or_zero;

pub struct OnWords;

impl<C: CurveParams> Slices<Scalar<C>> for OnWords {
    fn mul(&self, a: &mut [Scalar<C>], b: &[Scalar<C>]) {
        a.iter_mut().zip(b).for_each(|(a, b)| *a *= b);
    }

    fn scale(&self, a: &mut [Scalar<C>], factor: &C::ScalarField) {
        let factor = &Scalar(*factor);
        a.iter_mut().for_each(|a| *a *= factor);
    }

    fn scale_by_powers(&self, a: &mut [Scalar<C>], first: &C::ScalarField, ratio: &C::ScalarField) {
        let (mut power, ratio) = (Scalar(*first), &Scalar(*ratio));
        for (i, a) in a.iter_mut().enumerate() {
            if i > 0 {
                power *= ratio;
            }
            *a *= &power;
        }
    }

    fn add_scaled(&self, a: &mut [Scalar<C>], b: &[Scalar<C>], factor: &C::ScalarField) {
        let factor = &Scalar(*factor);
        a.iter_mut().zip(b).for_each(|(a, b)| *a += &(b * factor));
    }

    fn inner_product(&self, a: &[Scalar<C>], b: &[Scalar<C>]) -> C::ScalarField {
        let mut sum = Scalar::ZERO;
        a.iter().zip(b).for_each(|(a, b)| sum += &(a * b));
        sum.0
    }

    fn evaluate(&self, a: &[Scalar<C>], x: &C::ScalarField) -> C::ScalarField {
        let Some((top, rest)) = a.split_last() else {
            return C::ScalarField::ZERO;
        };
        let terms = rest.iter().rev();
        terms.fold(top.0, |value, coefficient| value * x + coefficient.0)
    }

    /// Inverts every entry with one inversion, by Montgomery's trick. A zero counts as 1 in the running product, and
    /// its own result is made zero.
    fn invert(&self, a: &mut [Scalar<C>]) {
        if a.is_empty() {
            return;
        }
        let (mut running, mut before) = (Scalar::<C>::ONE, Vec::with_capacity(a.len()));
        for a in a.iter_mut() {
            let is_zero = a.0.is_zero();
            before.push(Scalar::conditional_select(&running, &Scalar::ZERO, is_zero));
            a.conditional_assign(&Scalar::ONE, is_zero);
            running *= &*a;
        }
        running = Scalar(invert_or_zero(&running.0));
        for (a, before) in a.iter_mut().zip(&mut before).rev() {
            *before *= &running;
            running *= &*a;
            *a = *before;
            before.zeroize();
        }
    }
}
