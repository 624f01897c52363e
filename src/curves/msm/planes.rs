//! Combines the buckets of Pippenger's method, in about two additions for each bucket.
//!
//! A window needs Σ b·B_b, where B_b is the sum of the points whose digit is b. The usual running sum is serial. The
//! method here consists of independent sums, which can run in lanes and share their inversions.
//!
//! Lay the buckets out in a table of 2^h columns, with b = 2^h·row + column. For h = 2:
//!
//! ```text
//!             column 0   column 1   column 2   column 3
//! row 0                  B₁         B₂         B₃
//! row 1       B₄         B₅         B₆         B₇
//! row 2       B₈         B₉         B₁₀        B₁₁
//! ```
//!
//! Then
//!
//! Σ b·B_b = 2^h·Σ row·(the sum of that row) + Σ column·(the sum of that column),
//!
//! which is the same problem twice, each of about the square root of the size. A short list is finished by computing
//! its *planes*: plane j is the sum of the B_b whose b has bit j set, so that Σ b·B_b = Σ 2^j·(plane j).

use alloc::vec::Vec;

use super::points::{Labelled, Points};
use super::runs::{Runs, Summer};

/// A list of at most this many buckets goes straight to its planes. That takes few more additions than rows and
/// columns would, and fewer inversions.
const SHORT: usize = 16;

/// The buckets B₁, …, B_count of a list of points, where B_b has the weight b·2^position.
#[derive(Clone, Copy)]
pub struct Buckets {
    /// The index of B₁.
    pub first: usize,
    pub count: usize,
    pub position: usize,
}

/// Computes the planes of every list of buckets in `lists`, whose sums are in `points`. Plane j of a list is
/// labelled with the list's `position` plus j.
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
