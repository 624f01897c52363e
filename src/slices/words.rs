//! The jobs on slices as plain loops, for short lists and for processors without vectors.

use alloc::vec::Vec;

use ff::Field as _;
use subtle::ConditionallySelectable;
use zeroize::Zeroize;

use crate::curves::{CurveParams, Scalar};
use crate::field::backend::{Bundled, Elements, Slices, TimingMode};
use crate::field::invert_or_zero;

pub struct OnWords;

impl<C: CurveParams> Slices<Scalar<C>> for OnWords {
    #[inline]
    fn mul(&self, a: &mut [Scalar<C>], b: &[Scalar<C>]) {
        a.iter_mut().zip(b).for_each(|(a, b)| *a *= b);
    }

    #[inline]
    fn scale(&self, a: &mut [Scalar<C>], factor: &C::ScalarField) {
        a.iter_mut().for_each(|a| a.0 *= factor);
    }

    fn scale_by_powers(&self, a: &mut [Scalar<C>], first: &C::ScalarField, ratio: &C::ScalarField) {
        let Some((last, others)) = a.split_last_mut() else {
            return;
        };
        // Each power waits for the one before, so it is begun first, and the entry's product fills the wait.
        let (mut power, mut next) = (&mut { *first }, &mut { *first });
        for a in others {
            next.raw_mut().set_product(power.raw(), ratio.raw());
            a.0 *= &*power;
            (power, next) = (next, power);
        }
        last.0 *= &*power;
    }

    #[inline]
    fn add_scaled(&self, a: &mut [Scalar<C>], b: &[Scalar<C>], factor: &C::ScalarField) {
        let mut term = Scalar::<C>::ZERO;
        for (a, b) in a.iter_mut().zip(b) {
            term.0.raw_mut().set_product(factor.raw(), b.0.raw());
            *a += &term;
        }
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
        let (terms, x) = (rest.iter(), Scalar(*x));
        terms
            .rfold(*top, |value, coefficient| value * x + coefficient)
            .0
    }

    /// Inverts every entry with one inversion, by Montgomery's trick. A zero counts as 1 in the running product, and
    /// its own result is made zero.
    fn invert(&self, a: &mut [Scalar<C>]) {
        if a.is_empty() {
            return;
        }
        let _mode = TimingMode::enter();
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
