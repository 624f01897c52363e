//! A point on some carrier, as the addition chains take it.

use super::Element;
use crate::curves::point::formulas;
use crate::curves::{Lattice, Model, Projective};
#[cfg(feature = "alloc")]
use crate::field::backend::{Bundle, Elements, words_of};
use crate::field::backend::{Carrier, Value, ValueLayout, Values, map_array};
use crate::tower::Tower;

/// The prime field of a model.
pub type FpOf<M> = <<M as Model>::Curve as Tower>::Fp;

/// (X : Y : Z) over the carrier `K`.
#[derive(Clone, Copy)]
pub struct Point<M: Model, K: Carrier>([M::Over<K>; 3]);

impl<M: Model, K: Carrier<Native = FpOf<M>>> Point<M, K> {
    pub fn enter(cpu: K::Cpu, point: &Projective<M>) -> Self {
        Self(Values::enter(cpu, &[point.x, point.y, point.z]))
    }

    pub fn leave(&self) -> Projective<M> {
        Projective::from_homogeneous(self.0.leave())
    }
}

#[cfg(feature = "alloc")]
impl<M: Model, K: Bundle<Native = FpOf<M>>> Point<M, K> {
    /// Gives each of the first points a lane. Spare lanes repeat the last point.
    ///
    /// The words are loaded as they are, with no conversion to the bundle's stored form. That multiplies all three
    /// homogeneous coordinates by one constant, and so does not change the point.
    pub fn gather(cpu: K::Cpu, points: &[Projective<M>]) -> Self {
        let (mut coordinates, degree) = ([M::Over::<K>::zero(cpu); 3], M::Over::<K>::DEGREE);
        for (i, coefficient) in coordinates.flat_mut().iter_mut().enumerate() {
            coefficient.gather(|lane| {
                let Projective { x, y, z } = &points[lane.min(points.len() - 1)];
                words_of(&[x, y, z][i / degree].primes()[i % degree])
            });
        }
        Self(coordinates)
    }

    /// Writes the first lanes to these points.
    pub fn scatter(&self, points: &mut [Projective<M>]) {
        let degree = M::Over::<K>::DEGREE;
        for (i, coefficient) in self.0.flat().iter().enumerate() {
            coefficient.scatter(|lane, stored| {
                if let Some(Projective { x, y, z }) = points.get_mut(lane) {
                    [x, y, z][i / degree].primes_mut()[i % degree] = *stored;
                }
            });
        }
    }
}

impl<M: Model, K: Carrier> Point<M, K> {
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub fn from_coordinates(coordinates: [M::Over<K>; 3]) -> Self {
        Self(coordinates)
    }

    #[inline(always)]
    fn homogeneous(&self) -> [&M::Over<K>; 3] {
        let [x, y, z] = &self.0;
        [x, y, z]
    }
}

impl<M: Model, K: Carrier> Element for Point<M, K> {
    const LATTICE: &'static Lattice = &M::GROUP.lattice;

    type Coordinates = [M::Over<K>; 3];

    #[inline(always)]
    fn coordinates(&self) -> &Self::Coordinates {
        &self.0
    }

    fn coordinates_mut(&mut self) -> &mut Self::Coordinates {
        &mut self.0
    }

    #[inline(always)]
    fn is_signed(coefficient: usize) -> bool {
        coefficient / M::Over::<K>::DEGREE == 1
    }

    fn identity(&self) -> Self {
        let (zero, one) = (M::Over::zero(self.0.cpu()), M::Over::one(self.0.cpu()));
        Self([zero, one, zero])
    }

    #[inline(never)]
    fn double(&self) -> Self {
        Self(formulas::double::<M, _>(self.homogeneous()))
    }

    #[inline(never)]
    fn add(&self, other: &Self) -> Self {
        Self(formulas::add::<M, _>(
            self.homogeneous(),
            other.homogeneous(),
        ))
    }

    #[inline(always)]
    fn neg(&self) -> Self {
        Self(self.0.negate_where(Self::is_signed))
    }

    #[inline(never)]
    fn endomorphism(&self, power: usize) -> Self {
        Self(map_array([0, 1, 2], |i| {
            M::map_coordinate::<K>(&self.0[i], i, power)
        }))
    }
}
