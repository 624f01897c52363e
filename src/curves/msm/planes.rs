//! The weighted sum Σ b·B_b of buckets, in two additions for each.
//!
//! Lay the buckets out in a table, with b = 2^h·row + column. Then
//!
//! Σ b·B_b = 2^h·Σ row·(the sum of that row) + Σ column·(the sum of that column),
//!
//! which is the same problem twice, at the square root of the size. A short list is finished by its
//! *planes*: for each j, the sum of the B_b whose b has bit j.

use alloc::vec::Vec;

use super::points::{Labelled, Points};
use super::runs::{Runs, Summer};

/// Up to this weight the planes take few more additions than rows and columns, and fewer inversions.
const SHORT: usize = 16;

/// The buckets B₁, …, B_count of a list of points, where B_b has the weight b·2^position.
#[derive(Clone, Copy)]
pub struct Buckets {
    /// The index of B₁.
    pub first: usize,
    pub count: usize,
    pub position: usize,
}

/// The planes of all these lists of buckets. Plane j of each is labelled position + j.
#[inline(never)]
pub fn planes(summer: &mut Summer, mut points: Points, mut lists: Vec<Buckets>) -> Labelled {
    while lists.iter().any(|list| list.count > 1) {
        let (mut runs, mut shorter) = (Runs::default(), Vec::new());
        for Buckets {
            first,
            count,
            position,
        } in lists
        {
            let term = |weight: usize| points.term(first + weight - 1, false);
            let mut begin = |runs: &Runs, count, shift| {
                shorter.push(Buckets {
                    first: runs.count(),
                    count,
                    position: position + shift,
                });
            };
            if count <= SHORT {
                for j in 0..=count.ilog2() as usize {
                    begin(&runs, 1, j);
                    runs.push((1..=count).filter(|b| b >> j & 1 == 1).filter_map(term));
                }
                continue;
            }
            let h = count.ilog2().div_ceil(2) as usize;
            begin(&runs, (1 << h) - 1, 0);
            for column in 1..1 << h {
                runs.push((column..=count).step_by(1 << h).filter_map(term));
            }
            begin(&runs, count >> h, h);
            for row in 1..=count >> h {
                runs.push((row << h..((row + 1) << h).min(count + 1)).filter_map(term));
            }
        }
        (points, lists) = (summer.sums(&points.words, &runs), shorter);
    }
    points.leave(
        summer.adder,
        &mut lists.iter().map(|list| (list.first, list.position)),
    )
}
