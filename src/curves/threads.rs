//! An abstraction over threads, so that each job on a list is written once for serial and parallel use.

/// The threads that run a job's tasks: the calling thread alone, or the pool of [`parallel`](crate::parallel).
pub trait Threads: Sync {
    /// How many threads there are.
    fn count(&self) -> usize;

    /// Calls `task` on each item with its index, in any order.
    fn each<T: Send>(&self, items: &mut [T], task: &(dyn Fn(usize, &mut T) + Sync));
}

/// The calling thread.
pub struct Serial;

impl Threads for Serial {
    fn count(&self) -> usize {
        1
    }

    fn each<T: Send>(&self, items: &mut [T], task: &(dyn Fn(usize, &mut T) + Sync)) {
        for (index, item) in items.iter_mut().enumerate() {
            task(index, item);
        }
    }
}
