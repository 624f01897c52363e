//! Running sums of public points, in lanes, under the complete group law of the whole curve.
//!
//! A round first takes every addition for a chord. If some x_P equals its x_Q, the product of the runs is
//! zero. Only then are the lanes searched for the [`Corner`]s, and the round begun again.

use alloc::vec;
use alloc::vec::Vec;
use core::array::from_fn;
use core::ops::Range;

use super::affine::{AffineLanes, Line};
use super::points::{Points, Sign, Term};
use crate::field::backend::{
    Bundle, Bundled, CpuOf, LaneMask, MOST_LANES, Secrecy, Values, prefetch, words_of,
};

/// A list of running sums. Terms name stored points other than the identity.
pub trait Accumulators {
    /// Begins one sum with each term.
    fn start(&mut self, points: &[u64], terms: &[Term]);
    /// Adds a term to each of the first sums. The others are lost. The points of `next`, the terms of the next
    /// round, are fetched meanwhile.
    fn add(&mut self, points: &[u64], terms: &[Term], next: &[Term]);
    /// Doubles each of the first `count` sums. The others are lost.
    fn double(&mut self, count: usize);
    /// Writes each sum i of the range to point `slots[i]` of `out`.
    fn store(&mut self, sums: Range<usize>, slots: &[u32], out: &mut Points);
}

const NO_LANES: LaneMask = [0; MOST_LANES];

/// The lanes of a group in which a round takes no chord.
#[derive(Clone, Copy, Default)]
struct Corner {
    /// Q = P, so the line is the tangent.
    tangent: LaneMask,
    /// P or the result is the identity, so the lane computes nothing of use. Its run is 1.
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

/// What decides the line of each lane.
struct State<V> {
    /// What the point in each lane stands for.
    signs: Vec<Sign>,
    /// Whether any sign may be zero.
    has_identities: bool,
    /// One for each group, or none at all if the round has only chords.
    corners: Vec<Corner>,
    /// Three temporary values.
    scratch: Vec<V>,
}

impl<V: Bundled> State<V> {
    const WIDTH: usize = V::Base::WIDTH;
    /// The words of a point.
    const LEN: usize = 2 * V::DEGREE * V::WORDS;

    /// The term of each lane of a group. Spare lanes repeat the last term.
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

    #[inline(always)]
    fn fetch(points: &[u64], terms: &[Term]) {
        for term in terms {
            prefetch(points, term.index() * Self::LEN, Self::LEN);
        }
    }

    /// The terms of a group and the words of their points. It also asks for the points of a later group.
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

    #[inline(always)]
    fn gather(out: [&mut V; 2], points: &[&[u64]; MOST_LANES]) {
        for (coordinate, out) in out.into_iter().enumerate() {
            for (i, out) in out.flat_mut().iter_mut().enumerate() {
                out.gather(|lane| &points[lane][(coordinate * V::DEGREE + i) * V::WORDS..]);
            }
        }
    }

    /// Draws a group's line: through its addends if there are any, and otherwise the tangent.
    #[inline(never)]
    fn draw(&mut self, index: usize, line: &mut Line<V>, addends: Option<Addends>) {
        let [qx, qy, third] = &mut self.scratch[..] else {
            return;
        };
        if let Some(addends) = addends {
            let (terms, points) = &Self::locate(addends, index);
            // A lane that holds the opposite of its sum takes the opposite of its term.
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

    /// Makes a group's sums their addends: all of them, or those in the lanes of `mask`.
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

    /// Settles every lane whose run is zero. A chord becomes a tangent if its rise is zero too. Otherwise
    /// the sum is the identity: Q is −P, or the tangent is at a point of order 2.
    #[cold]
    fn find_corners(&mut self, count: usize, addends: Option<Addends>) {
        self.state.corners.resize(count, Corner::default());
        for index in 0..count {
            let line = &mut self.sums.line(index);
            line.run.settle();
            let is_vertical = line.run.zero_lanes();
            if is_vertical == NO_LANES {
                continue;
            }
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

    /// Adds to the first `sums`, or without addends doubles them. It fetches the points of `next`.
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
        // A lane goes from chord to tangent to idle, so the third way up ends this at the latest.
        loop {
            let runs = self
                .sums
                .ascend(count, |index, line| self.state.draw(index, line, addends));
            if runs.zero_lanes() == NO_LANES {
                break;
            }
            self.find_corners(count, addends);
        }
        // The way down reads no points, so it has time to wait for memory.
        let mut later = next.terms.chunks(Self::WIDTH).rev();
        let fetch = &mut || State::<V>::fetch(next.points, later.next().unwrap_or_default());
        self.sums.descend(count, Secrecy::Public, fetch);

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
