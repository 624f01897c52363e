//! Affine points that stay in lanes while they are added to or doubled, round after round.
//!
//! A *round* here is one addition or doubling in every lane, and a *group* is the lanes of one register. All the
//! groups share one inversion, by Montgomery's trick, so an addition takes six products.
//!
//! Let P be a point and Q its addend. The line through them has the slope λ = rise/run, and P + Q = (x, y). A round
//! goes up through the groups to form `chain`, the product of the runs so far. It inverts that, and comes down
//! through the groups in reverse order:
//!
//! ```text
//! going up:     slope = chain·rise     chain = chain·run
//! at the top:                          chain = 1/chain
//! going down:   λ = chain·slope        chain = chain·run
//!               x = λ² − x_P − x_Q     y = λ·(x_P − x) − y_P
//! ```
//!
//! Over `Fp[i]` on lanes, the chain is the product of the runs' norms, which lie in Fp. With λ = rise·conj(run)/norm,
//! a slope then takes one product in `Fp[i]` and seven in Fp, in place of four in `Fp[i]`:
//!
//! ```text
//! going up:     slope = rise·conj(run)     before = chain     chain = chain·norm
//! going down:   λ = (chain·before)·slope   chain = chain·norm
//! ```
//!
//! No run may be zero. The caller must either rule that out, or check the product of the runs before going down. The
//! formulas never use the curve's constant. No branch or address depends on the points, except in the inversion when
//! the caller declares them public.

use alloc::vec;
use alloc::vec::Vec;

use crate::field::backend::{Bundle, Bundled, CpuOf, LaneMask, Secrecy, Values};

/// The points in the lanes of one register, and the values that a round keeps from its way up for its way down.
#[derive(Clone, Copy)]
struct Group<V> {
    /// Two slots: one holds x_P, and the other x_P + x_Q, which is overwritten by the x of the result. To save a
    /// copy, the slots exchange roles in each round.
    x: [V; 2],
    y: V,
    /// The run. Over `Fp[i]`, the way up replaces its two coefficients with `norm` and `before`.
    run: V,
    slope: V,
}

impl<V: Bundled> Group<V> {
    /// Whether the chain is a product of norms.
    const USES_NORMS: bool = V::IS_LAZY_COMPLEX;

    /// The way up over `Fp[i]`, which writes the new chain to `next`. The rise is overwritten.
    #[inline(always)]
    fn ascend_by_norm(&mut self, rise: &mut V, chain: &V::Base, next: &mut V::Base) {
        self.run.settle();
        self.slope.set_product_by_conjugate(rise, &self.run);
        let ([real, imaginary], [a, b]) = (self.run.parts_mut(), rise.parts_mut());
        Bundle::two_squares::<false>([a, b], [real, imaginary]);
        let [norm, before] = [real, imaginary];
        norm.loose_sum::<false>(a, b);
        *before = *chain;
        next.multiply(Some(norm), chain);
    }

    /// The way down, which writes λ to `out` and the new chain to `next`. Over `Fp[i]`, the imaginary part of `next`
    /// is scratch space.
    #[inline(always)]
    fn descend(&self, out: &mut V, chain: &V, next: &mut V) {
        if const { !Self::USES_NORMS } {
            return V::set_products::<false>([next, out], [&self.run, &self.slope], [chain; 2]);
        }
        let (chain, [next, over_norm]) = (chain.parts()[0], next.parts_mut());
        Bundle::two_products::<false>([next, over_norm], self.run.parts(), [chain; 2]);
        Bundle::two_products::<false>(out.parts_mut(), self.slope.parts(), [over_norm; 2]);
    }
}

/// Returns the slot that holds x_P in round number `round`, and then the other slot.
#[inline(always)]
fn abscissas<V>([even, odd]: &mut [V; 2], round: usize) -> (&mut V, &mut V) {
    if round.is_multiple_of(2) {
        (even, odd)
    } else {
        (odd, even)
    }
}

/// The points P of a group, and the slots for the line that a round draws through each. All three slots may hold
/// lazy sums, which are not fully reduced.
pub struct Line<'a, V> {
    pub point: [&'a V; 2],
    pub rise: &'a mut V,
    pub run: &'a mut V,
    /// x_P + x_Q.
    pub x_sum: &'a mut V,
}

impl<V: Bundled> Line<'_, V> {
    /// The line through P and Q in the lanes of `is_plus`, and through P and −Q in the others.
    #[inline(always)]
    pub fn chord(&mut self, [qx, qy]: [&V; 2], is_plus: &LaneMask) {
        let [x, y] = self.point;
        self.rise.set_lazy_signed_sum(y, qy, is_plus);
        self.run.set_lazy_sum::<true>(x, qx);
        self.x_sum.set_lazy_sum::<false>(x, qx);
    }

    /// The tangent at P, whose rise is 3x²/2 and whose run is y.
    #[inline(never)]
    pub fn tangent(&mut self) {
        let ([x, y], square) = (self.point, &mut *self.x_sum);
        square.set_square(x);
        self.rise.set_three_halves(square);
        *self.run = *y;
        self.x_sum.set_lazy_sum::<false>(x, x);
    }
}

/// Groups of points with coordinates of type `V`.
pub struct AffineLanes<V: Bundled> {
    /// The number of groups in use is even, since the way down takes two at a time.
    groups: Vec<Group<V>>,
    round: usize,
    /// Two slots for the chain, and two for rises or slopes. They are on the heap, since on wide lanes they would
    /// fill a small stack.
    scratch: Vec<V>,
    /// The slopes of the first chords in [`descend_twice`](Self::descend_twice), which its second chords need.
    first_slopes: Vec<[V; 2]>,
}

impl<V: Bundled> AffineLanes<V> {
    pub fn new(cpu: CpuOf<V>) -> Self {
        Self {
            groups: Vec::new(),
            round: 0,
            scratch: vec![V::one(cpu); 4],
            first_slopes: Vec::new(),
        }
    }

    /// The number of groups that hold `points` points, rounded up to an even number.
    pub fn groups_for(points: usize) -> usize {
        points.div_ceil(V::Base::WIDTH).next_multiple_of(2)
    }

    /// Makes sure that there are `count` groups. New ones hold nothing of use.
    pub fn reserve(&mut self, count: usize) {
        if self.groups.len() < count {
            let value = self.scratch[0];
            self.groups.reserve_exact(count - self.groups.len());
            self.groups.resize(
                count,
                Group {
                    x: [value; 2],
                    y: value,
                    run: value,
                    slope: value,
                },
            );
        }
    }

    /// The coordinates of a group.
    #[inline(always)]
    pub fn point(&mut self, index: usize) -> [&mut V; 2] {
        let Group { x, y, .. } = &mut self.groups[index];
        [abscissas(x, self.round).0, y]
    }

    pub fn set_point(&mut self, index: usize, [x, y]: &[V; 2]) {
        let out = self.point(index);
        (*out[0], *out[1]) = (*x, *y);
    }

    #[inline(always)]
    pub fn line(&mut self, index: usize) -> Line<'_, V> {
        let Group { x, y, run, .. } = &mut self.groups[index];
        let (x, x_sum) = abscissas(x, self.round);
        Line {
            point: [x, y],
            rise: &mut self.scratch[2],
            run,
            x_sum,
        }
    }

    /// Begins a round: goes up through the first `count` groups, calling `draw` to fill in the line of each. `count`
    /// must be even. It returns the chain, which is zero in each lane where a run is. The points are not changed, so
    /// the caller may repeat this with other lines.
    #[inline(always)]
    pub fn ascend(&mut self, count: usize, mut draw: impl FnMut(usize, &mut Line<V>)) -> &V {
        self.scratch[0] = V::one(self.scratch[0].cpu());
        for index in 0..count {
            draw(index, &mut self.line(index));
            let (group, [even, odd, rise, _]) = (&mut self.groups[index], &mut self.scratch[..])
            else {
                break;
            };
            let (chain, next) = if index.is_multiple_of(2) {
                (even, odd)
            } else {
                (odd, even)
            };
            if const { Group::<V>::USES_NORMS } {
                group.ascend_by_norm(rise, &chain.flat()[0], &mut next.flat_mut()[0]);
            } else {
                V::set_products::<false>(
                    [next, &mut group.slope],
                    [&group.run, rise],
                    [chain, chain],
                );
            }
        }
        &self.scratch[0]
    }

    /// After [`ascend`](Self::ascend), the lanes of a group whose run is zero.
    pub fn vertical_lanes(&mut self, index: usize) -> LaneMask {
        let run = &mut self.groups[index].run;
        run.settle();
        match Group::<V>::USES_NORMS {
            true => run.flat()[0].zero_lanes(),
            false => run.zero_lanes(),
        }
    }

    /// Inverts the chain, and goes down through the groups. It calls `finish` on each pair of groups, with the pair's
    /// index and its slopes λ. Those are left in `kept`, unless that list is empty.
    #[inline(always)]
    fn slopes(
        &mut self,
        count: usize,
        secrecy: Secrecy,
        kept: &mut [[V; 2]],
        mut finish: impl FnMut(usize, &mut [Group<V>; 2], &mut [V; 2]),
    ) {
        let ([[chain, next], slopes], _) = self.scratch.as_chunks_mut() else {
            return;
        };
        *chain = chain.invert_as(secrecy);
        for (index, pair) in self.groups[..count]
            .as_chunks_mut()
            .0
            .iter_mut()
            .enumerate()
            .rev()
        {
            let [low, high]: &[Group<V>; 2] = pair;
            let slopes = kept.get_mut(index).unwrap_or(slopes);
            high.descend(&mut slopes[1], chain, next);
            low.descend(&mut slopes[0], next, chain);
            finish(index, pair, slopes);
        }
    }

    /// Ends a round: the points of the first `count` groups become P + Q, and those of the other groups are lost.
    /// `meanwhile` is called once for each group, so that the caller can spread its prefetches over the round.
    #[inline(never)]
    pub fn descend(&mut self, count: usize, secrecy: Secrecy, meanwhile: &mut dyn FnMut()) {
        let round = self.round;
        self.slopes(count, secrecy, &mut [], |_, pair, slopes| {
            meanwhile();
            write_abscissas(pair, slopes, round);
            meanwhile();
            write_ordinates(pair, slopes, round);
        });
        self.round += 1;
    }

    /// Ends a round of chords with 2P + Q in place of P + Q. That takes nine products, where a doubling and an
    /// addition take thirteen.
    ///
    /// The result is computed as R + P, where R = P + Q. The y of R is not needed, since the chord through P and R
    /// has the slope 2y_P/(x_P − x_R) − λ (Eisenträger, Lauter and Montgomery, CT-RSA 2003). The function returns
    /// the chain of these second runs x_P − x_R. In a lane where that is zero, the results are wrong.
    #[inline(never)]
    pub fn descend_twice(&mut self, count: usize, secrecy: Secrecy) -> V {
        let (round, mut first) = (self.round, core::mem::take(&mut self.first_slopes));
        if first.len() < count / 2 {
            first.resize(self.groups.len() / 2, [self.scratch[0]; 2]);
        }
        self.slopes(count, secrecy, &mut first, |_, pair, slopes| {
            write_abscissas(pair, slopes, round);
        });
        let runs = *self.ascend(
            count,
            |_,
             Line {
                 point: [x, y],
                 rise,
                 run,
                 x_sum,
             }| {
                // `x_sum` holds x_R so far.
                run.set_lazy_sum::<true>(x, x_sum);
                rise.set_lazy_sum::<false>(y, y);
                x_sum.add_term::<false>(x);
            },
        );
        self.slopes(count, secrecy, &mut [], |index, pair, slopes| {
            (0..2).for_each(|i| slopes[i].add_term::<true>(&first[index][i]));
            write_abscissas(pair, slopes, round);
            write_ordinates(pair, slopes, round);
        });
        (self.round, self.first_slopes) = (round + 1, first);
        runs
    }

    /// Overwrites every value, for points that were secret.
    pub fn wipe(&mut self) {
        for Group { x, y, run, slope } in &mut self.groups {
            x.iter_mut().chain([y, run, slope]).for_each(Values::wipe);
        }
        self.scratch.iter_mut().for_each(Values::wipe);
        self.first_slopes.iter_mut().for_each(Values::wipe);
    }
}

/// Computes x = λ² − x_P − x_Q for two groups, and writes it over x_P + x_Q.
#[inline(always)]
fn write_abscissas<V: Bundled>([low, high]: &mut [Group<V>; 2], slopes: &[V; 2], round: usize) {
    let sums = [
        abscissas(&mut low.x, round).1,
        abscissas(&mut high.x, round).1,
    ];
    V::set_squares::<true>(sums, [&slopes[0], &slopes[1]]);
}

/// Computes y = λ·(x_P − x) − y_P for two groups, and writes it over y_P.
#[inline(always)]
fn write_ordinates<V: Bundled>(pair: &mut [Group<V>; 2], slopes: &[V; 2], round: usize) {
    for Group { x, run, .. } in &mut *pair {
        let (old, new) = abscissas(x, round);
        run.set_lazy_sum::<true>(old, new);
    }
    let [low, high] = pair;
    V::set_products::<true>(
        [&mut low.y, &mut high.y],
        [&low.run, &high.run],
        [&slopes[0], &slopes[1]],
    );
}
