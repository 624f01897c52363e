//! The terms n·P of a long MSM, laid out for Pippenger's method. Each n is a positive integer, and P a point.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::adder::Adder;
use super::digits::Window;
use super::points::{Aligned, Term, write_point};
use crate::curves::threads::Threads;
use crate::curves::{Affine, Model};
use crate::field::integer::bit_length;

/// How many of the caller's points make one [`Chunk`].
pub const CHUNK: usize = 1024;

/// The terms of a chunk, in the order in which they are made. No n may be zero, and no P the identity.
pub struct Unsorted {
    points: Vec<u64>,
    /// The integers n, one after another. All have the same number of words.
    integers: Vec<u64>,
    /// The length of each n in bits.
    bits: Vec<u16>,
}

impl Unsorted {
    #[inline(always)]
    pub fn push<M: Model>(&mut self, point: &Affine<M>, integer: &[u64]) {
        let start = self.points.len();
        self.points.resize(start + size_of::<Affine<M>>() / 8, 0);
        write_point(&mut self.points[start..], point);
        self.integers.extend_from_slice(integer);
        self.bits.push(bit_length(integer) as u16);
    }
}

/// The terms of one chunk, sorted from the longest n down. The terms that are long enough to have a digit in a
/// window then come first, and the window reads no others.
#[derive(Default)]
pub struct Chunk {
    /// The index of this chunk's first point among all the stored points.
    first: usize,
    /// Word 0 of every n, then word 1 of every n, and so on. A window reads two of these rows at most.
    integers: Vec<u64>,
    /// Entry i is the number of the n that have at least i bits.
    reaching: Vec<u16>,
}

impl Chunk {
    /// Fills the chunk with `terms`, by a counting sort on their lengths, and writes their points to `points` in the
    /// stored form.
    #[inline(never)]
    fn fill(&mut self, adder: &dyn Adder, terms: &Unsorted, points: &mut [u64]) {
        let Some(&longest) = terms.bits.iter().max() else {
            return;
        };
        let (count, len, longest) = (terms.bits.len(), adder.point_len(), usize::from(longest));
        let mut next = vec![0; longest + 2];
        terms
            .bits
            .iter()
            .for_each(|&bits| next[usize::from(bits)] += 1);
        (0..=longest)
            .rev()
            .for_each(|bits| next[bits] += next[bits + 1]);
        self.reaching = next[..=longest].to_vec();
        self.integers = vec![0; count * longest.div_ceil(64)];
        let integers = terms.integers.chunks_exact(terms.integers.len() / count);
        for ((point, integer), &bits) in terms
            .points
            .chunks_exact(len)
            .zip(integers)
            .zip(&terms.bits)
        {
            let place = usize::from(next[usize::from(bits) + 1]);
            next[usize::from(bits) + 1] += 1;
            points[place * len..][..len].copy_from_slice(point);
            for (row, &word) in integer.iter().enumerate().take(longest.div_ceil(64)) {
                self.integers[row * count + place] = word;
            }
        }
        adder.enter(&mut points[..count * len]);
    }

    /// The length of the longest n in bits.
    pub fn longest(&self) -> usize {
        self.reaching.len().saturating_sub(1)
    }

    /// How many terms can have a non-zero digit in the window at `position`. An n of exactly `position` bits counts,
    /// since Booth's digit also reads the bit below the window.
    pub fn reaching(&self, position: usize) -> usize {
        self.reaching.get(position).map_or(0, |&count| count.into())
    }

    /// For each term that can have a digit in `window`: the digit's absolute value, and the term's point, negated if
    /// the digit is negative.
    #[inline(always)]
    pub fn digits(&self, window: Window) -> impl Iterator<Item = (usize, Term)> + Clone {
        // The digit is read from bit `position` − 1 up, which may be bit −1. So bits are counted from an imaginary
        // row of zeros before the first stored row, which adds 64.
        let (count, start) = (self.reaching(0), window.position + 63);
        let row = |row: usize| {
            let words = row
                .checked_sub(1)
                .and_then(|row| self.integers.get(row * count..(row + 1) * count));
            // A row that is not stored is zero. To keep branches out of the loop, a stored row is read in its place
            // and masked off.
            let mask = if words.is_some() { !0 } else { 0 };
            let words = &words.unwrap_or(&self.integers)[..self.reaching(window.position)];
            words.iter().map(move |word| word & mask)
        };
        let words = row(start / 64).zip(row(start / 64 + 1));
        words.enumerate().map(move |(i, (low, high))| {
            let bits = (u128::from(high) << 64 | u128::from(low)) >> (start % 64);
            let (size, is_negative) = window.digit_of(bits as u64);
            (size, Term::new(self.first + i, is_negative))
        })
    }
}

/// All the terms of an MSM, in chunks that threads can prepare independently.
pub struct Terms {
    /// The stored points. Each chunk has a stretch of its own, which it need not fill.
    pub points: Aligned,
    pub chunks: Vec<Chunk>,
}

impl Terms {
    /// The most input points for one list of terms. The limit keeps every count of terms within 31 bits.
    pub const MOST: usize = 1 << 26;

    /// Builds the terms for `count` input points. `make` is called on the range of indices of each chunk, and pushes
    /// that chunk's terms. It may push up to `more` terms beyond one for each index, but a chunk must have fewer
    /// than 2^16 terms in all.
    pub fn new(
        adder: &dyn Adder,
        count: usize,
        more: usize,
        threads: &impl Threads,
        make: &(dyn Fn(Range<usize>, &mut Unsorted) + Sync),
    ) -> Self {
        let (room, len) = (count.min(CHUNK) + more, adder.point_len());
        let mut points = Aligned::zeros(count.div_ceil(CHUNK) * room * len);
        let stretches = points.chunks_mut((room * len).max(1));
        let mut chunks = Vec::from_iter(stretches.map(|points| (Chunk::default(), points)));
        threads.each(&mut chunks, &|index, (chunk, points)| {
            let mut terms = Unsorted {
                points: Vec::with_capacity(room * len),
                integers: Vec::new(),
                bits: Vec::with_capacity(room),
            };
            make(index * CHUNK..count.min((index + 1) * CHUNK), &mut terms);
            chunk.first = index * room;
            chunk.fill(adder, &terms, points);
        });
        let chunks = chunks.into_iter().map(|(chunk, _)| chunk).collect();
        Self { points, chunks }
    }
}
