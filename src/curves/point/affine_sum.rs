//! Affine additions, many of which share one inversion.
//!
//! An addition then costs five products and a square. This version works on words, in three steps: make a [`Slope`]
//! for each addition, invert all their denominators by calling [`invert_all`](crate::field::invert_all) with
//! [`Slope::parts`], and call `finish` on each.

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

    /// The slope of the chord through P and Q, whose x-coordinates must differ.
    #[inline(always)]
    pub fn chord([px, py]: [&F; 2], [qx, qy]: [&F; 2]) -> Self {
        Self::new([*qy - py, *qx - px])
    }

    /// The slope of the tangent at P, which must not have order 2.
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

    /// Returns the slope λ and the point P + Q, once the denominator has been inverted. For a tangent, Q is P.
    #[inline(always)]
    pub fn finish(&self, [px, py]: [&F; 2], qx: &F) -> (F, [F; 2]) {
        let slope = self.rise * self.over_run;
        let x = slope.square() - px - qx;
        (slope, [x, slope * (*px - x) - py])
    }
}
