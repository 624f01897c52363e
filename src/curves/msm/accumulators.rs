//! Running sums of public points, one in each vector lane. They are right for any points of the curve, including
//! equal points, opposite points and points of order 2.
//!
//! A *round* here adds one point Q to every running sum P, with one shared inversion. A *group* is the lanes of one
//! register. The slope of the line through P and Q is rise/run, as in `affine.rs`.
//!
//! Exceptional cases are rare, so a round first assumes that every line is a chord. If x_P = x_Q in some lane, that
//! run is zero, and so is the product of the runs. Only then are the lanes searched for the exceptions, which are
//! recorded as [`Corner`]s, and the round is begun again.

use alloc::vec;
use alloc::vec::Vec;
use core::array::from_fn;
use core::ops::Range;

use super::affine::{AffineLanes, Line};
use super::points::{Points, Sign, Term};
use crate::field::backend::{
    Bundle, Bundled, CpuOf, LaneMask, MOST_LANES, Secrecy, Values, prefetch, words_of,
};

/// A list of running sums. In each method, `points` holds the words of stored points, and a term names one of them
/// or its opposite. No term may name the identity.
pub trait Accumulators {
    /// Starts a new list of sums, in which sum i is the point of `terms[i]`.
    fn start(&mut self, points: &[u64], terms: &[Term]);
    /// Adds `terms[i]` to sum i. Any sums beyond `terms.len()` are lost, so they must have been stored before.
    /// `next` holds the terms of the next round, whose points are prefetched meanwhile.
    fn add(&mut self, points: &[u64], terms: &[Term], next: &[Term]);
    /// Doubles each of the first `count` sums. The others are lost.
    fn double(&mut self, count: usize);
    /// Writes each sum i of the range to point `slots[i]` of `out`.
    fn store(&mut self, sums: Range<usize>, slots: &[u32], out: &mut Points);
}

const NO_LANES: LaneMask = [0; MOST_LANES];

/// The exceptional lanes of a group: those in which a round cannot use the chord through P and Q.
#[derive(Clone, Copy, Default)]
struct Corner {
    /// Q = P, so the line is the tangent.
    tangent: LaneMask,
    /// P or the result is the identity, so the lane computes nothing of use. Its run is set to 1, to keep the shared
    /// denominator from being zero.
    idle: LaneMask,
}

/// Stored points, and the terms that a round takes from them.
#[derive(Clone, Copy, Default)]
struct Addends<'a> {
    points: &'a [u64],
    terms: &'a [Term],
}

/// Accumulators for coordinates of type `V`.
pub struct InLanes<V: Bundled> {
    sums: AffineLanes<V>,
    state: State<V>,
}

/// The data, besides the coordinates, that decides which line each lane uses in a round.
struct State<V> {
    /// For each lane, whether its sum is the point that it holds, the opposite of that point, or the identity.
    signs: Vec<Sign>,
    /// Whether some sum may be the identity.
    has_identities: bool,
    /// The exceptional lanes of each group. The list is empty if the round has only chords.
    corners: Vec<Corner>,
    /// Three temporary values.
    scratch: Vec<V>,
}

impl<V: Bundled> State<V> {
    const WIDTH: usize = V::Base::WIDTH;
    /// The number of words in a stored point.
    const LEN: usize = 2 * V::DEGREE * V::WORDS;

    /// The term for each lane of group `index`. Lanes beyond the end of the list repeat the last term.
    #[inline(always)]
    fn terms_of(terms: &[Term], index: usize) -> [Term; MOST_LANES] {
        match terms
            .get(index * Self::WIDTH..)
            .and_then(<[_]>::first_chunk)
        {
            Some(&whole) => whole,
            None => from_fn(|lane| terms[(index * Self::WIDTH + lane).min(terms.len() - 1)]),
        }
    }

    /// Prefetches the points of these terms into the cache.
    #[inline(always)]
    fn fetch(points: &[u64], terms: &[Term]) {
        for term in terms {
            prefetch(points, term.index() * Self::LEN, Self::LEN);
        }
    }

    /// Returns the terms of group `index` and the words of their points. It also prefetches the points of a later
    /// group.
    #[inline(always)]
    fn locate(
        Addends { points, terms }: Addends<'_>,
        index: usize,
    ) -> ([Term; MOST_LANES], [&[u64]; MOST_LANES]) {
        let later = index * Self::WIDTH + 3 * MOST_LANES;
        Self::fetch(
            points,
            terms.get(later..later + Self::WIDTH).unwrap_or_default(),
        );
        let (terms, mut located) = (Self::terms_of(terms, index), [points; MOST_LANES]);
        for (point, term) in located.iter_mut().zip(terms).take(Self::WIDTH) {
            *point = &points[term.index() * Self::LEN..][..Self::LEN];
        }
        (terms, located)
    }

    /// Loads the coordinates x and y of one stored point into each lane of `out`.
    #[inline(always)]
    fn gather(out: [&mut V; 2], points: &[&[u64]; MOST_LANES]) {
        for (coordinate, out) in out.into_iter().enumerate() {
            for (i, out) in out.flat_mut().iter_mut().enumerate() {
                out.gather(|lane| &points[lane][(coordinate * V::DEGREE + i) * V::WORDS..]);
            }
        }
    }

    /// Computes the lines of group `index`: the chords through its sums and `addends`, or the tangents at its sums
    /// if there are no addends. Lanes that are recorded as exceptional are then corrected.
    #[inline(never)]
    fn draw(&mut self, index: usize, line: &mut Line<V>, addends: Option<Addends>) {
        let [qx, qy, third] = &mut self.scratch[..] else {
            return;
        };
        if let Some(addends) = addends {
            let (terms, points) = &Self::locate(addends, index);
            // A lane may hold −P for its sum P. It then adds −Q, since −P − Q = −(P + Q), and keeps its sign.
            let is_plus = &mut { NO_LANES };
            for (lane, &sign) in self.signs[index * Self::WIDTH..][..Self::WIDTH]
                .iter()
                .enumerate()
            {
                is_plus[lane] =
                    u64::from(terms[lane].is_negative() == (sign == Sign::Minus)).wrapping_neg();
            }
            V::Base::fused(
                qx.cpu(),
                #[inline(always)]
                || {
                    Self::gather([qx, qy], points);
                    line.chord([qx, qy], is_plus);
                },
            );
        } else {
            line.tangent();
        }
        let Some(corner) = self.corners.get(index) else {
            return;
        };
        if corner.tangent != NO_LANES {
            let mut other = Line {
                point: line.point,
                rise: qx,
                run: qy,
                x_sum: third,
            };
            other.tangent();
            line.rise.set_where(other.rise, &corner.tangent);
            line.run.set_where(other.run, &corner.tangent);
        }
        if corner.idle != NO_LANES {
            line.run.set_where(&V::one(qx.cpu()), &corner.idle);
        }
    }

    /// The lanes of a group that hold the identity.
    fn identities(&self, index: usize) -> LaneMask {
        let signs = &self.signs[index * Self::WIDTH..][..Self::WIDTH];
        from_fn(|lane| u64::from(signs.get(lane) == Some(&Sign::Zero)).wrapping_neg())
    }
}

impl<V: Bundled> InLanes<V> {
    const WIDTH: usize = V::Base::WIDTH;

    pub fn new(cpu: CpuOf<V>) -> Self {
        let state = State {
            signs: Vec::new(),
            has_identities: false,
            corners: Vec::new(),
            scratch: vec![V::one(cpu); 3],
        };
        Self {
            sums: AffineLanes::new(cpu),
            state,
        }
    }

    /// Restarts the sums of group `index` at their addends: in every lane, or only in the lanes of `mask`.
    #[inline(never)]
    fn restart(&mut self, index: usize, addends: Addends, mask: Option<&LaneMask>) {
        let ([x, y], (terms, points)) =
            (self.sums.point(index), State::<V>::locate(addends, index));
        let [qx, qy, _] = &mut self.state.scratch[..] else {
            return;
        };
        State::gather(if mask.is_some() { [qx, qy] } else { [x, y] }, &points);
        if let Some(mask) = mask {
            x.set_where(qx, mask);
            y.set_where(qy, mask);
        }
        for (lane, sign) in self.state.signs[index * Self::WIDTH..][..Self::WIDTH]
            .iter_mut()
            .enumerate()
        {
            if mask.is_none_or(|mask| mask[lane] != 0) {
                *sign = Sign::of(terms[lane].is_negative());
            }
        }
    }

    /// Classifies every lane whose run is zero. If a chord's rise is zero too, then Q = P, and the lane switches to
    /// the tangent. Otherwise the result is the identity, and the lane becomes idle: either Q = −P, or the tangent
    /// is at a point of order 2.
    #[cold]
    fn find_corners(&mut self, count: usize, addends: Option<Addends>) {
        self.state.corners.resize(count, Corner::default());
        for index in 0..count {
            let is_vertical = self.sums.vertical_lanes(index);
            if is_vertical == NO_LANES {
                continue;
            }
            let line = &mut self.sums.line(index);
            self.state.draw(index, line, addends);
            line.rise.settle();
            let (is_flat, corner) = (line.rise.zero_lanes(), &mut self.state.corners[index]);
            for lane in (0..Self::WIDTH).filter(|&lane| is_vertical[lane] != 0) {
                let is_tangent =
                    addends.is_some() && corner.tangent[lane] == 0 && is_flat[lane] != 0;
                let mask = if is_tangent {
                    &mut corner.tangent
                } else {
                    &mut corner.idle
                };
                mask[lane] = !0;
            }
        }
    }

    /// Runs one round on the first `sums` sums: adds `addends` to them, or doubles them if there are no addends. It
    /// prefetches the points of `next`.
    #[inline(never)]
    fn run_round(&mut self, sums: usize, addends: Option<Addends>, next: Addends) {
        let (count, state) = (AffineLanes::<V>::groups_for(sums), &mut self.state);
        state.corners.clear();
        for index in 0..if state.has_identities { count } else { 0 } {
            let idle = state.identities(index);
            state.corners.push(Corner {
                idle,
                tangent: NO_LANES,
            });
        }
        // A lane only ever changes from chord to tangent or idle, or from tangent to idle, and an idle lane's run
        // is 1. So this loop runs at most three times.
        loop {
            let runs = self
                .sums
                .ascend(count, |index, line| self.state.draw(index, line, addends));
            if runs.zero_lanes() == NO_LANES {
                break;
            }
            self.find_corners(count, addends);
        }
        // The way down reads no stored points, so it is the time to prefetch those of the next round.
        let mut later = next.terms.chunks(Self::WIDTH).rev();
        let fetch = &mut || State::<V>::fetch(next.points, later.next().unwrap_or_default());
        self.sums.descend(count, Secrecy::Public, fetch);

        // Idle lanes now stand for the identity. But where the identity was given an addend, that is the new sum.
        self.state.has_identities = false;
        for index in 0..self.state.corners.len() {
            let (was_identity, state) = (self.state.identities(index), &mut self.state);
            for lane in (0..Self::WIDTH).filter(|&lane| state.corners[index].idle[lane] != 0) {
                (
                    state.signs[index * Self::WIDTH + lane],
                    state.has_identities,
                ) = (Sign::Zero, true);
            }
            if let Some(addends) = addends
                && was_identity != NO_LANES
            {
                self.restart(index, addends, Some(&was_identity));
            }
        }
    }
}

impl<V: Bundled> Accumulators for InLanes<V> {
    fn start(&mut self, points: &[u64], terms: &[Term]) {
        let count = AffineLanes::<V>::groups_for(terms.len());
        self.sums.reserve(count);
        self.state.signs.resize(count * Self::WIDTH, Sign::Zero);
        self.state.has_identities = false;
        (0..count).for_each(|index| self.restart(index, Addends { points, terms }, None));
    }

    fn add(&mut self, points: &[u64], terms: &[Term], next: &[Term]) {
        self.run_round(
            terms.len(),
            Some(Addends { points, terms }),
            Addends {
                points,
                terms: next,
            },
        );
    }

    fn double(&mut self, count: usize) {
        self.run_round(count, None, Addends::default());
    }

    fn store(&mut self, sums: Range<usize>, slots: &[u32], out: &mut Points) {
        let words = &mut *out.words;
        for index in sums.start / Self::WIDTH..sums.end.div_ceil(Self::WIDTH) {
            let ([x, y], first) = (self.sums.point(index), index * Self::WIDTH);
            for (i, coefficient) in x.flat().iter().chain(y.flat()).enumerate() {
                coefficient.scatter(|lane, stored| {
                    if sums.contains(&(first + lane)) {
                        let start = slots[first + lane] as usize * State::<V>::LEN + i * V::WORDS;
                        words[start..][..V::WORDS].copy_from_slice(words_of(stored));
                    }
                });
            }
        }
        for i in sums {
            out.signs[slots[i] as usize] = self.state.signs[i];
        }
    }
}
