//! What the addition chains ask of G1, G2 and GT.

use subtle::Choice;

use crate::curves::Lattice;
use crate::field::backend::{Values, map_array};

/// How many elements a table of the comb, or one of odd multiples, holds at most.
pub const TABLE: usize = 8;

/// An element of a group with an endomorphism σ, in a form to compute with.
#[doc(hidden)]
pub trait Element: Copy {
    /// The lattice of σ on the subgroup of order r.
    const LATTICE: &'static Lattice;

    type Coordinates: Values;

    fn coordinates(&self) -> &Self::Coordinates;
    fn from_coordinates(coordinates: Self::Coordinates) -> Self;

    /// The identity, on the same back end.
    fn identity(&self) -> Self;
    fn double(&self) -> Self;
    fn add(&self, other: &Self) -> Self;
    fn neg(&self) -> Self;
    /// σ^power, for a power of at most half the lattice's dimension.
    fn endomorphism(&self, power: usize) -> Self;

    /// `b` if `choice` holds, and otherwise `a`.
    #[inline(always)]
    fn select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self::from_coordinates(Values::select(a.coordinates(), b.coordinates(), choice))
    }

    /// The entry at a secret index. Every entry is read.
    #[inline(always)]
    fn look_up(table: [&Self; TABLE], index: u64) -> Self {
        Self::from_coordinates(Values::look_up(map_array(table, Self::coordinates), index))
    }
}
