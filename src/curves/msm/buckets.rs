//! Pippenger's method, one window at a time.
//!
//! The points of a bucket are added in pairs, level by level, in affine coordinates. All the pairs
//! of a level share one inversion, so an addition costs six products, however the points fall.

use alloc::vec;
use alloc::vec::Vec;

use crate::curves::point::affine_sum::Slope;
use crate::curves::{Affine, Model, Projective};
use crate::field::backend::words;
use crate::field::{invert_all, words::window};

/// How many points at most are added up together: enough to hide the inversions, and few enough
/// to stay in the cache.
const BLOCK: usize = 4096;

/// The integers of a multi-scalar multiplication, with a way to cut them into signed digits.
pub struct Digits<'a> {
    integers: &'a [u64],
    /// The words of each.
    len: usize,
    /// The bits that a digit covers.
    pub width: usize,
    /// How many digits each has.
    pub windows: usize,
}

impl<'a> Digits<'a> {
    /// The cheapest cut of integers that have `len` words, and at most `bits` bits.
    pub fn new(integers: &'a [u64], len: usize, bits: usize) -> Self {
        // A bucket costs three affine additions more than its points do.
        let (count, windows) = ((integers.len() / len) as u64, |width| {
            (bits + 1).div_ceil(width)
        });
        let cost = |&width: &usize| windows(width) as u64 * (count + (3 << (width - 1)));
        let width = (2..=20).min_by_key(cost).unwrap_or(2);
        Self {
            integers,
            len,
            width,
            windows: windows(width),
        }
    }

    /// Booth's digit, of at most 2^(width − 1) in size.
    fn digit(&self, index: usize, position: usize) -> i32 {
        let integer = &self.integers[index * self.len..][..self.len];
        let bits = window(integer, (position * self.width) as i32 - 1) as i32;
        let signed = bits << (31 - self.width) >> (31 - self.width);
        (signed + 1) >> 1
    }

    /// Sorts the terms by the size of one digit. Bucket b, for the size b + 1, is
    /// `order[ends[b]..ends[b + 1]]`. A term is twice its index, plus 1 if its digit is negative.
    fn sort(&self, position: usize) -> (Vec<usize>, Vec<usize>) {
        let count = self.integers.len() / self.len;
        let digits: Vec<_> = (0..count).map(|i| self.digit(i, position)).collect();
        let mut ends = vec![0; (1 << (self.width - 1)) + 1];
        for digit in &digits {
            ends[digit.unsigned_abs() as usize] += 1;
        }
        let mut total = 0;
        for end in &mut ends {
            (*end, total) = (total, total + *end);
        }
        let mut order = vec![0; count];
        for (index, &digit) in digits.iter().enumerate() {
            let end = &mut ends[digit.unsigned_abs() as usize];
            order[*end] = 2 * index + usize::from(digit < 0);
            *end += 1;
        }
        (order, ends)
    }
}

/// Lists the left points of the pairs that lie `gap` apart, counting from the first bucket's start.
fn list_pairs(ends: &[usize], gap: usize, pairs: &mut Vec<usize>) {
    pairs.clear();
    for bucket in ends.windows(2) {
        let (start, end) = (bucket[0] - ends[0], bucket[1] - ends[0]);
        pairs.extend((start..end.saturating_sub(gap)).step_by(2 * gap));
    }
}

fn equal(a: &[u64], b: &[u64]) -> bool {
    a[0] == b[0] && a == b
}

/// Whether the ordinate is zero. In a group of odd order that marks the identity.
fn vanishes<M: Model>(point: &Affine<M>) -> bool {
    words(&point.y).iter().all(|&word| word == 0)
}

/// `points[left] += points[left + gap]` for each `left` in `pairs`, with one inversion.
#[inline(never)]
fn add_pairs<M: Model>(
    points: &mut [Affine<M>],
    pairs: &[usize],
    gap: usize,
    pending: &mut Vec<(usize, Slope<M::Field>)>,
) {
    pending.clear();
    for &left in pairs {
        let (p, q) = (&points[left], &points[left + gap]);
        if vanishes(q) {
            continue;
        } else if vanishes(p) {
            points[left] = *q;
        } else if !equal(words(&p.x), words(&q.x)) {
            pending.push((left, Slope::chord([&p.x, &p.y], [&q.x, &q.y])));
        } else if equal(words(&p.y), words(&q.y)) {
            pending.push((left, Slope::tangent([&p.x, &p.y])));
        } else {
            points[left] = Affine::identity();
        }
    }
    invert_all(pending, |(_, slope)| slope.parts());
    for &(left, ref slope) in &*pending {
        let (p, q) = (&points[left], &points[left + gap]);
        let (_, [x, y]) = slope.finish([&p.x, &p.y], &q.x);
        points[left] = Affine { x, y };
    }
}

/// Σ \[digit_i\]P_i, for the digits at one position.
#[inline(never)]
pub fn window_sum<M: Model>(
    points: &[Affine<M>],
    digits: &Digits,
    position: usize,
) -> Projective<M> {
    let (order, mut ends) = digits.sort(position);
    let (mut block, mut pairs, mut pending) = (Vec::new(), Vec::new(), Vec::new());
    // Copies the buckets between these ends to `block`, and sums each into its first place.
    let mut add_up = |ends: &[usize], block: &mut Vec<Affine<M>>| {
        block.clear();
        for term in &order[ends[0]..ends[ends.len() - 1]] {
            let point = &points[term / 2];
            block.push(if term % 2 == 1 { -point } else { *point });
        }
        for level in 0.. {
            list_pairs(ends, 1 << level, &mut pairs);
            if pairs.is_empty() {
                break;
            }
            add_pairs(block, &pairs, 1 << level, &mut pending);
        }
    };
    let (mut running, mut sum) = (Projective::identity(), Projective::identity());
    // From the last bucket that holds anything, down.
    let mut top = ends.partition_point(|&end| end < order.len());
    while top > 0 {
        // A large bucket goes in pieces, so that equal digits take no more memory than others.
        while ends[top] - ends[top - 1] > BLOCK {
            add_up(&[ends[top] - BLOCK, ends[top]], &mut block);
            running += &block[0];
            ends[top] -= BLOCK;
        }
        let bottom = ends[..top - 1].partition_point(|&end| end + BLOCK < ends[top]);
        let ends = &ends[bottom..=top];
        add_up(ends, &mut block);
        for bucket in ends.windows(2).rev() {
            if bucket[0] < bucket[1] {
                running += &block[bucket[0] - ends[0]];
            }
            sum += &running;
        }
        top = bottom;
    }
    sum
}
