//! Tests of the board under loom, which explores the possible interleavings of threads. `.ci/run` has the
//! command.
//!
//! Each task reads a cell that its caller writes before and after the call. So loom reports any use of the task
//! that is not ordered between the start and the end of the call. The `unsafe` block in `Board::run` relies on
//! there being none.

use std::boxed::Box;
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::vec::Vec;

use loom::cell::UnsafeCell;
use loom::thread::{self, JoinHandle};

use super::Board;

/// A caller whose workers start at any time.
#[derive(Default)]
struct Caller {
    board: Arc<Board>,
    workers: RefCell<Vec<JoinHandle<()>>>,
}

/// Stands for what a task borrows. Loom tracks each access, and nothing is ever dereferenced.
struct Borrowed(std::sync::Mutex<UnsafeCell<()>>);

impl Borrowed {
    fn read(&self) {
        self.0.lock().unwrap().with(|_| ());
    }

    fn write(&self) {
        self.0.lock().unwrap().with_mut(|_| ());
    }
}

impl Caller {
    /// Makes one call in which the task numbered `failing` panics. Returns how often each task ran, and whether
    /// the call panicked.
    fn call(&self, count: usize, helpers: usize, failing: Option<usize>) -> (Vec<usize>, bool) {
        // These outlive the call, so that a faulty protocol is reported and reads nothing freed.
        let borrowed = &*Box::leak(Borrowed(UnsafeCell::new(()).into()).into());
        let runs = &*Vec::from_iter((0..count).map(|_| AtomicUsize::new(0))).leak();
        let task = Box::leak(Box::new(move |index: usize| {
            borrowed.read();
            runs[index].fetch_add(1, Relaxed);
            if failing == Some(index) {
                resume_unwind(Box::new(()));
            }
        }));
        let invite = || {
            let board = self.board.clone();
            let worker = thread::spawn(move || board.help());
            self.workers.borrow_mut().push(worker);
        };
        let call = || self.board.run(count, task, helpers, &invite);
        let outcome = catch_unwind(AssertUnwindSafe(call));
        borrowed.write();
        let runs = runs.iter().map(|runs| runs.load(Relaxed));
        (runs.collect(), outcome.is_err())
    }

    fn finish(self) {
        for worker in self.workers.take() {
            worker.join().unwrap();
        }
        let state = self.board.lock();
        assert_eq!((state.running, state.invited), (0, 0));
        assert!(state.posted.is_none());
    }
}

#[test]
fn each_task_runs_once_and_within_the_call() {
    loom::model(|| {
        let caller = Caller::default();
        assert_eq!(caller.call(3, 2, None), ([1; 3].into(), false));
        caller.finish();
    });
}

#[test]
fn a_late_worker_finds_nothing_or_helps_the_next_call() {
    loom::model(|| {
        let caller = Caller::default();
        for _ in 0..2 {
            assert_eq!(caller.call(2, 1, None), ([1; 2].into(), false));
        }
        caller.finish();
    });
}

#[test]
fn a_panic_reaches_the_caller_once_no_task_is_running() {
    for failing in 0..3 {
        loom::model(move || {
            let caller = Caller::default();
            let (runs, has_panicked) = caller.call(3, 1, Some(failing));
            assert!(has_panicked && runs[failing] == 1 && runs.iter().all(|&runs| runs <= 1));
            caller.finish();
        });
    }
}

#[test]
fn a_caller_waits_for_no_worker_that_has_not_started() {
    loom::model(|| {
        let (board, runs, invitations) = (Board::default(), AtomicUsize::new(0), RefCell::new(0));
        for _ in 0..2 {
            let task = |_| _ = runs.fetch_add(1, Relaxed);
            board.run(3, &task, 2, &|| *invitations.borrow_mut() += 1);
        }
        assert_eq!((runs.into_inner(), invitations.take()), (6, 2));
    });
}
