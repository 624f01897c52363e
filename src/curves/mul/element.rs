//! What the addition chains ask of G1, G2 and GT.

use crate::curves::Lattice;
use crate::field::backend::{Carrier, Picks, Values, inlined};

/// How many elements a table of the comb, or one of odd multiples, holds at most.
pub const TABLE: usize = 8;

/// An element of a group with an endomorphism σ, in a form to compute with.
#[doc(hidden)]
pub trait Element: Copy {
    /// The lattice of σ on the subgroup of order r.
    const LATTICE: &'static Lattice;

    type Coordinates: Values;

    fn coordinates(&self) -> &Self::Coordinates;
    fn coordinates_mut(&mut self) -> &mut Self::Coordinates;
    /// Whether [`neg`](Self::neg) negates the coefficient with this index, counting the Fp coefficients of all the
    /// coordinates in turn. Negation leaves the other coefficients unchanged.
    fn is_signed(coefficient: usize) -> bool;

    /// The identity, on the same back end.
    fn identity(&self) -> Self;
    fn double(&self) -> Self;
    /// Doubles `count` times, four at a time so that few results have to be copied.
    #[inline(never)]
    fn double_in_place(&mut self, count: usize) {
        for _ in 0..count / 4 {
            *self = self.double().double().double().double();
        }
        for _ in 0..count % 4 {
            *self = self.double();
        }
    }
    fn add(&self, other: &Self) -> Self;
    /// `self ← 2^doublings·self + term`, which is one step of an addition chain.
    #[inline(never)]
    fn double_and_add(&mut self, doublings: usize, term: &Self) {
        // Each intermediate result below takes its own room on the stack, which a large element cannot afford.
        if const { size_of::<Self>() > 2048 } {
            self.double_in_place(doublings);
            return *self = self.add(term);
        }
        *self = match doublings {
            0 => self.add(term),
            1 => self.double().add(term),
            _ => {
                self.double_in_place(doublings - 2);
                self.double().double().add(term)
            }
        };
    }
    fn neg(&self) -> Self;
    /// The image under σ^power. The power must be at most half the lattice's dimension.
    fn endomorphism(&self, power: usize) -> Self;

    /// Writes the entry of `table`, or its opposite, that each of `digits` stands for: see
    /// [`Picks::new`]. The digits are secret, so every entry is read. If `is_packed`, each element of `table`
    /// holds two entries, as [`Carrier::pack`] leaves them.
    #[inline(always)]
    fn look_up<const N: usize>(
        out: &mut [Self; N],
        table: &[Self],
        is_packed: bool,
        digits: [u64; N],
    ) {
        let picks = &mut Picks::new(digits, table.len() << u32::from(is_packed));
        picks.is_packed = is_packed;
        <Self::Coordinates as Values>::Base::scan(
            out.each_mut().map(Self::coordinates_mut),
            inlined!(move |i: usize| table[i].coordinates()),
            picks,
            inlined!(|i| Self::is_signed(i)),
        );
    }

    /// Overwrites a secret in a way that the optimiser keeps.
    #[cfg(feature = "alloc")]
    fn wipe(&mut self) {
        self.coordinates_mut().wipe();
    }
}
