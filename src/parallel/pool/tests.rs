//! The board on real threads. Barriers force the tasks onto different ones.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Barrier;

use rayon::{ThreadPoolBuilder, current_thread_index};

use super::*;

fn on_three_threads(test: impl FnOnce() + Send) {
    let pool = ThreadPoolBuilder::new().num_threads(3).build();
    pool.unwrap().install(test);
}

#[test]
fn free_workers_take_part_in_every_call() {
    on_three_threads(|| {
        let barrier = Barrier::new(3);
        for _ in 0..20 {
            // Short calls leave invitations open, and those must serve the next.
            assert_eq!(map(3, |index| index), [0, 1, 2]);
            let mut threads = map(3, |_| {
                barrier.wait();
                current_thread_index()
            });
            assert_eq!(threads[0], current_thread_index());
            threads.sort();
            assert_eq!(threads, [0, 1, 2].map(Some));
        }
    });
}

#[test]
fn a_panic_on_any_thread_reaches_the_caller() {
    on_three_threads(|| {
        let barrier = Barrier::new(3);
        for failing in 0..3usize {
            let task = |index| {
                barrier.wait();
                if index == failing {
                    resume_unwind(Box::new(index));
                }
            };
            let panic = catch_unwind(AssertUnwindSafe(|| run(3, &task))).unwrap_err();
            assert_eq!(panic.downcast_ref(), Some(&failing));
        }
    });
}

#[test]
fn tasks_may_run_tasks() {
    on_three_threads(|| {
        let rows = map(4, |row| map(row, |column| 10 * row + column));
        assert_eq!(rows.concat(), [10, 20, 21, 30, 31, 32]);
    });
}
