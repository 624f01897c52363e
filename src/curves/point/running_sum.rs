//! A sum of public affine points that come one at a time.

use ff::Field as _;

use super::{Affine, Projective};
use crate::curves::Model;
use crate::field::backend::{Elements, Raw, Ring, linear};

/// The point (X/Z², Y/Z³) as X, Y, Z² and Z³, or the identity if Z is zero.
///
/// A chord then takes 8 products and 2 squares, where the complete law takes 11 products and far
/// more sums.
#[derive(Clone, Copy)]
pub struct RunningSum<M: Model> {
    coordinates: [M::Field; 4],
    is_undefined: bool,
}

impl<M: Model> RunningSum<M> {
    pub const IDENTITY: Self = Self {
        coordinates: [M::Field::ZERO; 4],
        is_undefined: false,
    };

    /// Adds any point of the curve, in a time that shows whether it or the sum is the identity, and
    /// whether they have one abscissa.
    #[inline(never)]
    pub fn add_vartime(&mut self, point: &Affine<M>) {
        if point.is_identity().into() {
            return;
        }
        self.is_undefined |= point.is_undefined_vartime();
        let [x, y, zz, zzz] = self.coordinates.raw();
        let (u, s) = (
            &point.x.raw().mul_reduced(zz),
            &point.y.raw().mul_reduced(zzz),
        );
        // The slope is rise/(run·Z), and the new Z is run·Z. The identity has no run.
        let [run, rise]: &[Raw<M::Field>; 2] = &linear!(|u, s, x, y| [u - x, s - y]);
        if M::Field::of_raw(*run).is_zero().into() {
            return self.add_completely(point);
        }
        let (run2, rise2) = (&run.square_reduced(), &rise.square_reduced());
        let (run3, v) = (&run2.mul_reduced(run), &run2.mul_reduced(x));
        let x: &Raw<M::Field> = &linear!(|rise2, run3, v| [rise2 - run3 - v - v]);
        let (y0, y1) = (&rise.mul_wide(&linear!(|v, x| [v - x])), &run3.mul_wide(y));
        let y = Raw::<M::Field>::reduce(&mut linear!(|y0, y1| [y0 - y1]));
        *self.coordinates.raw_mut() = [*x, y, zz.mul_reduced(run2), zzz.mul_reduced(run3)];
    }

    #[cold]
    fn add_completely(&mut self, point: &Affine<M>) {
        let Projective { x, y, z } = self.total().add_any_vartime(point);
        let zz = z.square();
        self.coordinates = [x * z, y * zz, zz, zz * z];
    }

    pub fn total(&self) -> Projective<M> {
        if self.is_undefined {
            return Projective::UNDEFINED;
        }
        let [x, y, zz, zzz] = self.coordinates;
        if zz.is_zero().into() {
            return Projective::identity();
        }
        Projective::from_homogeneous([x * zzz, y * zz, zz * zzz])
    }
}
