//! Fixed points, prepared for many sums when the first is wanted.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use sextic::MsmTable;

use crate::{G1, G1Affine, Scalar, threads};

/// How much memory [`Settings`](super::Settings) spend on making commitments and proofs.
///
/// There are two tables, each built by the first call that needs it. Verification and
/// [`compute_cells`](super::Settings::compute_cells) need neither. With Ethereum's setup:
///
/// | | Commitments and their proofs | Proofs of cells |
/// |---|--:|--:|
/// | `Small` | 0.4 MB | 0.8 MB |
/// | `Fast` | 8.3 MB, and up to 10.2 with `parallel` | 24 MB |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tables {
    /// The points alone.
    Small,
    /// A multiple of each point for each digit of a scalar.
    #[default]
    Fast,
}

/// The points of a sum.
pub struct Bases {
    points: Vec<G1Affine>,
    /// The number of points in a run.
    run: usize,
    /// A table for each run, or none at all. Each is built on its own, so that threads which race to build
    /// them hold one spare table each at most.
    tables: Vec<Lazy<MsmTable<G1>>>,
}

impl Bases {
    /// For a sum on so many threads. Shorter runs need more additions in all, so there are at most 16.
    pub fn new(points: Vec<G1Affine>, tables: Tables, threads: usize) -> Self {
        let run = points.len().div_ceil(threads.min(16));
        let tables = match tables {
            Tables::Small => Vec::new(),
            Tables::Fast => points.chunks(run).map(|_| Lazy::new()).collect(),
        };
        Self {
            points,
            run,
            tables,
        }
    }

    pub fn build_tables(&self) {
        threads::map(self.tables.len(), |i| _ = self.table(i));
    }

    /// Σ `scalars[i]`·Pᵢ, given a scalar for each point.
    pub fn sum(&self, scalars: &[Scalar]) -> G1 {
        if self.tables.is_empty() {
            return threads::msm(&self.points, scalars);
        }
        let sums = threads::map(self.tables.len(), |i| {
            let sum = self.table(i).msm_vartime(&scalars[self.range(i)]);
            sum.expect("each point has a scalar")
        });
        sums.iter().sum()
    }

    fn range(&self, i: usize) -> Range<usize> {
        i * self.run..self.points.len().min((i + 1) * self.run)
    }

    fn table(&self, i: usize) -> &MsmTable<G1> {
        self.tables[i].get(|| MsmTable::compact(&self.points[self.range(i)]))
    }
}

/// A value that is made when it is first wanted. Threads that want it at once each make it, and one is
/// kept. None waits for another, since after a `fork` that other thread would be gone.
///
/// A target without atomic compare-and-swap gets a plain cell, which threads cannot share.
pub struct Lazy<T>(
    #[cfg(target_has_atomic = "ptr")] once_cell::race::OnceBox<T>,
    #[cfg(not(target_has_atomic = "ptr"))] core::cell::OnceCell<Box<T>>,
);

impl<T> Lazy<T> {
    pub fn new() -> Self {
        Self(Default::default())
    }

    pub fn get(&self, make: impl FnOnce() -> T) -> &T {
        self.0.get_or_init(|| Box::new(make()))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, mpsc};
    use std::thread;
    use std::time::Duration;

    use super::Lazy;

    #[test]
    fn no_thread_waits_for_another_to_make_the_value() {
        let (lazy, (sender, receiver)) = (Arc::new(Lazy::new()), mpsc::channel());
        let shared = lazy.clone();
        let kept = lazy.get(|| {
            thread::spawn(move || sender.send(*shared.get(|| 1)));
            assert_eq!(receiver.recv_timeout(Duration::from_secs(300)), Ok(1));
            2
        });
        assert_eq!(*kept, 1);
    }
}
