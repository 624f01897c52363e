//! The comb's tables for a list of points, with a point in each lane, and look-ups by secret digits.

use alloc::vec::Vec;
use core::cell::RefCell;

use zeroize::Zeroizing;

use super::affine::AffineLanes;
use crate::curves::Model;
use crate::curves::mul::{Element, FpOf, Point, TABLE, comb};
use crate::field::backend::{Bundle, Bundled, LaneMask, MOST_LANES, Secrecy, Values, mask};
use crate::field::invert_all;

/// One affine point for each lane, stored group by group, where a group is the lanes of one register. The points may
/// be secret, so the list is wiped when dropped, and never grows, which would leave a copy behind.
#[derive(Clone)]
pub struct Column<V: Bundled>(pub Vec<[V; 2]>);

impl<V: Bundled> Drop for Column<V> {
    fn drop(&mut self) {
        self.0.iter_mut().for_each(Values::wipe);
    }
}

/// Converts the points to affine coordinates with one inversion, and wipes the originals. A Z of zero spoils its
/// lane in every group, and `witness` then becomes zero in that lane.
pub fn normalised<M: Model, K: Bundle>(
    mut points: Vec<Point<M, K>>,
    witness: &mut M::Over<K>,
) -> Column<M::Over<K>> {
    let mut column = Column(Vec::from_iter(
        points.iter().map(|point| [point.coordinates()[2]; 2]),
    ));
    invert_all(&mut column.0, |[z, inverse]| (z, inverse));
    witness.times(&column.0[0][1]);
    for ([x, y], point) in column.0.iter_mut().zip(&mut points) {
        x.set_product(&point.coordinates()[0], y);
        y.times(&point.coordinates()[1]);
        point.wipe();
    }
    column
}

/// Builds the comb's table for every base by affine steps, with `sums` as working space. Column i of the result
/// holds entry i of every table. `witness` is multiplied by every denominator, so it becomes zero in any lane where
/// a step failed.
pub fn affine_tables<M: Model, K: Bundle<Native = FpOf<M>>>(
    bases: &Column<M::Over<K>>,
    sums: &mut AffineLanes<M::Over<K>>,
    witness: &mut M::Over<K>,
    secrecy: Secrecy,
) -> [Column<M::Over<K>>; TABLE] {
    let (count, state) = (bases.0.len(), RefCell::new((sums, witness)));
    // One round: doubles each point, or, given addends, adds or subtracts one from each.
    let round = |points: &Column<_>, addends: Option<(&Column<_>, bool)>| {
        let (sums, witness) = &mut *state.borrow_mut();
        points
            .0
            .iter()
            .enumerate()
            .for_each(|(group, point)| sums.set_point(group, point));
        witness.times(sums.ascend(count, |group, line| match addends {
            Some((addends, is_minus)) => {
                line.chord(addends.0[group].each_ref(), &[mask(!is_minus); MOST_LANES])
            }
            None => line.tangent(),
        }));
        sums.descend(count, secrecy, &mut || {});
        Column(Vec::from_iter(
            (0..count).map(|group| sums.point(group).map(|coordinate| *coordinate)),
        ))
    };
    let endomorphism = |points: &Column<_>| {
        let image = |point: &[_; 2]| [0, 1].map(|i| M::map_coordinate::<K>(&point[i], i, 1));
        Column(points.0.iter().map(image).collect())
    };
    let mut table = core::array::from_fn(|_| Column(Vec::new()));
    comb::first_table(
        (bases, comb::step_bits(&M::GROUP.lattice)),
        &mut table,
        endomorphism,
        |points| round(points, None),
        |points, addends, is_minus| round(points, Some((addends, is_minus))),
    );
    table
}

/// A table for each group of lanes, and the digits that pick from them.
pub struct Tables<V: Bundled> {
    pub entries: [Column<V>; TABLE],
    /// For each point in turn, one byte for each step, lowest step first. Bit j is set if tooth j is added.
    pub digits: Zeroizing<Vec<u8>>,
    pub steps: usize,
}

impl<V: Bundled> Tables<V> {
    /// Writes the entry that each lane of a group adds or subtracts at a step, and returns the lanes that add.
    #[inline(never)]
    pub fn look_up(&self, group: usize, step: usize, [x, y]: &mut [V; 2]) -> LaneMask {
        let (mut is_added, last) = ([[0; MOST_LANES]; 4], self.digits.len() / self.steps - 1);
        for lane in 0..V::Base::WIDTH {
            let point = (group * V::Base::WIDTH + lane).min(last);
            let signs = self.digits[point * self.steps + step];
            for (tooth, is_added) in is_added.iter_mut().enumerate() {
                is_added[lane] = mask(signs >> tooth & 1 == 1);
            }
        }
        // The table has the entries whose last tooth is added. The others are their opposites.
        let (is_plus, mut picks) = (is_added[3], [[!0; MOST_LANES]; TABLE]);
        for j in 0..3 {
            for i in 0..1 << j {
                for lane in 0..V::Base::WIDTH {
                    let differs = is_added[j][lane] ^ is_plus[lane];
                    picks[(1 << j) + i][lane] = picks[i][lane] & !differs;
                    picks[i][lane] &= differs;
                }
            }
        }
        for (coordinate, out) in [x, y].into_iter().enumerate() {
            for (i, out) in out.flat_mut().iter_mut().enumerate() {
                out.pick_lanes(
                    core::array::from_fn(|k| &self.entries[k].0[group][coordinate].flat()[i]),
                    &picks,
                );
            }
        }
        is_plus
    }

    /// Prefetches the whole table of a group.
    pub fn prefetch(&self, group: usize) {
        for column in &self.entries {
            column.0[group].flat().iter().for_each(Bundle::prefetch);
        }
    }

    /// Writes the point that each lane of a group adds at a step: its table entry, negated where the lane subtracts.
    pub fn look_up_signed(&self, group: usize, step: usize, out: &mut [V; 2]) {
        let is_minus = self.look_up(group, step, out).map(|is_plus| !is_plus);
        out[1].set_where(&out[1].neg(), &is_minus);
    }
}
