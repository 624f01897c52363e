//! Affine additions, many of which share one inversion.
//!
//! An addition is then five products and a square. In words, make a [`Slope`] for each, invert all
//! their denominators by [`invert_all`](crate::field::invert_all) on [`Slope::parts`], and finish each.

use crate::field::Field;
use crate::field::backend::{Elements, Raw};

/// The slope of a chord or a tangent, as a fraction.
#[derive(Clone, Copy)]
pub struct Slope<F> {
    rise: F,
    run: F,
    over_run: F,
}

impl<F: Field> Slope<F> {
    #[inline(always)]
    fn new([rise, run]: [F; 2]) -> Self {
        Self {
            rise,
            run,
            over_run: F::ZERO,
        }
    }

    /// Through P and Q, whose abscissas differ.
    #[inline(always)]
    pub fn chord([px, py]: [&F; 2], [qx, qy]: [&F; 2]) -> Self {
        Self::new([*qy - py, *qx - px])
    }

    /// At P, which does not have order 2.
    #[inline(always)]
    pub fn tangent([x, y]: [&F; 2]) -> Self {
        let square = x.square();
        Self::new([square.double() + square, y.double()])
    }

    /// The denominator, and the slot for its inverse.
    #[inline(always)]
    pub fn parts(&mut self) -> (&Raw<F>, &mut Raw<F>) {
        (self.run.raw(), self.over_run.raw_mut())
    }

    /// Once the inverse is there: the slope λ, and P + Q. For a tangent Q is P.
    #[inline(always)]
    pub fn finish(&self, [px, py]: [&F; 2], qx: &F) -> (F, [F; 2]) {
        let slope = self.rise * self.over_run;
        let x = slope.square() - px - qx;
        (slope, [x, slope * (*px - x) - py])
    }
}
