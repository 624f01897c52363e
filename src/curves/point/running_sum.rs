//! A sum of public affine points that come one at a time.

use ff::Field as _;

use super::{Affine, Projective};
use crate::curves::Model;
use crate::field::Field as _;
use crate::field::backend::{Elements, Raw, Ring, linear};

/// A running sum in XYZZ coordinates: it stores X, Y, Z² and Z³ for the affine point (X/Z², Y/Z³), and Z is zero for
/// the identity.
///
/// Adding an affine point with a different x then takes 8 products and 2 squares, where the complete formulas take
/// 11 products and far more field additions.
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

    /// Adds any point of the curve. The running time reveals whether the point or the sum is the identity, and
    /// whether they have the same x.
    #[inline(never)]
    pub fn add_vartime(&mut self, point: &Affine<M>) {
        if point.is_identity().into() {
            return;
        }
        self.is_undefined |= point.is_undefined_vartime();
        if self.is_identity() {
            self.coordinates = [point.x, point.y, M::Field::ONE, M::Field::ONE];
            return;
        }
        let [_, _, zz, zzz] = self.coordinates.raw();
        let (u, s) = (
            &point.x.raw().mul_reduced(zz),
            &point.y.raw().mul_reduced(zzz),
        );
        if !self.add_by_chord(u, s) {
            self.add_completely(&point.into());
        }
    }

    /// Adds another running sum. The running time reveals whether either is the identity, and whether they have the
    /// same x.
    #[inline(never)]
    pub fn merge_vartime(&mut self, other: &Self) {
        self.is_undefined |= other.is_undefined;
        if other.is_identity() {
            return;
        }
        if self.is_identity() {
            self.coordinates = other.coordinates;
            return;
        }
        // Bring both points to a common Z, the product of their own.
        let ([x, y, zz, zzz], [u, s, ww, www]) = (&self.coordinates, &other.coordinates);
        let (u, s) = (*u * zz, *s * zzz);
        self.coordinates = [*x * ww, *y * www, *zz * ww, *zzz * www];
        if !self.add_by_chord(u.raw(), s.raw()) {
            self.add_completely(&other.total());
        }
    }

    /// Adds the point (u/Z², s/Z³), where Z is that of the sum. If the point has the same x as the sum, there is no
    /// chord: the function then adds nothing and returns false.
    #[inline(never)]
    fn add_by_chord(&mut self, u: &Raw<M::Field>, s: &Raw<M::Field>) -> bool {
        let [x, y, zz, zzz] = self.coordinates.raw();
        // The slope is rise/(run·Z), and the new Z is run·Z.
        let [run, rise]: &[Raw<M::Field>; 2] = &linear!(|u, s, x, y| [u - x, s - y]);
        if M::Field::of_raw(*run).is_zero().into() {
            return false;
        }
        let (run2, rise2) = (&run.square_reduced(), &rise.square_reduced());
        let (run3, v) = (&run2.mul_reduced(run), &run2.mul_reduced(x));
        let x: &Raw<M::Field> = &linear!(|rise2, run3, v| [rise2 - run3 - v - v]);
        let (y0, y1) = (&rise.mul_wide(&linear!(|v, x| [v - x])), &run3.mul_wide(y));
        let y = Raw::<M::Field>::reduce(&mut linear!(|y0, y1| [y0 - y1]));
        *self.coordinates.raw_mut() = [*x, y, zz.mul_reduced(run2), zzz.mul_reduced(run3)];
        true
    }

    /// Adds a point by the formulas that have no exception, for the rare case that it equals the sum or its
    /// opposite.
    #[cold]
    fn add_completely(&mut self, point: &Projective<M>) {
        let Projective { x, y, z } = self.total().add_any(point);
        let zz = z.square();
        self.coordinates = [x * z, y * zz, zz, zz * z];
    }

    fn is_identity(&self) -> bool {
        self.coordinates[2].is_zero().into()
    }

    /// Whether both are the same point. An undefined sum equals nothing.
    pub fn equals_vartime(&self, other: &Self) -> bool {
        let ([x, y, zz, zzz], [u, s, ww, www]) = (&self.coordinates, &other.coordinates);
        !(self.is_undefined || other.is_undefined)
            && self.is_identity() == other.is_identity()
            && *x * ww == *u * zz
            && *y * www == *s * zzz
    }

    /// The sum in affine coordinates. A sum of just one point needs no inversion.
    pub fn to_affine_vartime(self) -> Affine<M> {
        let [x, y, zz, zzz] = self.coordinates;
        if self.is_undefined {
            return Projective::UNDEFINED.into();
        }
        if [zz, zzz] == [M::Field::ONE; 2] {
            return Affine { x, y };
        }
        zzz.invert_vartime()
            .map_or(Affine::identity(), |over_zzz| Affine {
                x: x * (zz * over_zzz).square(),
                y: y * over_zzz,
            })
    }

    /// The sum in projective coordinates.
    pub fn total(&self) -> Projective<M> {
        if self.is_undefined {
            return Projective::UNDEFINED;
        }
        let [x, y, zz, zzz] = self.coordinates;
        if self.is_identity() {
            return Projective::identity();
        }
        Projective::from_homogeneous([x * zzz, y * zz, zz * zzz])
    }
}
