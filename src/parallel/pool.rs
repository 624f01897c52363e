//! Runs numbered tasks on the current pool.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Polls `ready` for about as long as it would take to fall asleep and be woken.
fn linger(ready: &dyn Fn() -> bool) {
    const PATIENCE: Duration = Duration::from_micros(200);
    // Bare WebAssembly has no clock, and asking for one panics.
    if !cfg!(target_family = "wasm") && !ready() {
        let start = Instant::now();
        while !ready() && start.elapsed() < PATIENCE {
            std::thread::yield_now();
        }
    }
}

/// Calls `task` once with each number below `count`.
///
/// The caller starts task 0 at once. The rest go to whichever thread is free first, which on a busy
/// pool is the caller. No task may wait for another.
pub fn run(count: usize, task: &(dyn Fn(usize) + Sync)) {
    if count < 2 {
        return (0..count).for_each(task);
    }
    // The counters only hand out numbers: it is the end of the scope that orders memory.
    let (next, done) = (AtomicUsize::new(1), AtomicUsize::new(1));
    let work = || {
        while let index = next.fetch_add(1, Relaxed)
            && index < count
        {
            task(index);
            done.fetch_add(1, Relaxed);
        }
    };
    rayon::in_place_scope(|scope| {
        for _ in 1..rayon::current_num_threads().min(count) {
            scope.spawn(|_| work());
        }
        task(0);
        work();
        linger(&|| done.load(Relaxed) == count);
    });
}
