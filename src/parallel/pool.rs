//! Runs numbered tasks on the current rayon pool, in a way that finishes even if no worker is ever free.
//!
//! A caller posts its tasks on a [`Board`], invites workers to that board, and takes tasks itself until none is
//! left. It then waits only for the tasks that workers have claimed. A rayon scope would not do: it also waits
//! for workers that have not started, and meanwhile runs other jobs on top of the caller's stack.

use std::any::Any;
use std::boxed::Box;
use std::cell::RefCell;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, PoisonError};
#[cfg(not(all(test, loom)))]
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::vec::Vec;

#[cfg(all(test, loom))]
use loom::sync::{Condvar, Mutex, MutexGuard};

use crate::curves::threads::Threads;
use crate::field::backend::TimingMode;

type Task<'a> = &'a (dyn Fn(usize) + Sync);

/// The place where a call offers its tasks to workers. It serves one call at a time and outlives that call, so a
/// worker that arrives late finds it empty, or helps a later call.
#[derive(Default)]
struct Board {
    state: Mutex<State>,
    /// Signalled when `running` falls to zero.
    idle: Condvar,
}

#[derive(Default)]
struct State {
    /// The task, and the numbers that nobody has claimed yet. The reference is not really `'static`: it is valid
    /// only during the call of `Board::run` that posted it.
    posted: Option<(Task<'static>, Range<usize>)>,
    /// How many workers are running the task, and so hold a copy of the reference.
    running: usize,
    /// How many invited workers have yet to arrive.
    invited: usize,
    /// What a worker's task panicked with.
    panic: Option<Box<dyn Any + Send>>,
}

impl State {
    fn claim(&mut self) -> Option<(Task<'static>, usize)> {
        let (task, unclaimed) = self.posted.as_mut()?;
        Some((*task, unclaimed.next()?))
    }
}

impl Board {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Calls `task` with each number below `count`, which must not be zero.
    ///
    /// `invite` asks for one worker to call [`help`](Self::help), which may happen at any later time or never.
    /// It is called until `helpers` invitations are open, counting those left over from earlier calls.
    fn run(&self, count: usize, task: Task, helpers: usize, invite: &dyn Fn()) {
        let posting = Posting(self);
        // SAFETY: the transmute only extends the lifetime, and no use of `task` outlasts this call. A worker
        // copies the reference from `posted` and increments `running` without releasing the lock in between, and
        // decrements `running` only when it has finished with the copy. `posting` is dropped before this call
        // returns or unwinds. Its `drop` empties `posted`, so that no new copy can be made, and then waits under
        // the same lock until `running` is zero. The task is `Sync`, so any thread may call it.
        #[allow(unsafe_code)]
        let erased = unsafe { std::mem::transmute::<Task<'_>, Task<'static>>(task) };
        let mut state = self.lock();
        state.posted = Some((erased, 1..count));
        let missing = helpers.saturating_sub(state.invited);
        state.invited += missing;
        drop(state);
        (0..missing).for_each(|_| invite());

        task(0);
        let claim = || self.lock().claim();
        while let Some((_, index)) = claim() {
            task(index);
        }
        drop(posting);
        let panic = self.lock().panic.take();
        if let Some(panic) = panic {
            resume_unwind(panic);
        }
    }

    /// A worker's part: it takes tasks until none is left.
    fn help(&self) {
        let mut state = self.lock();
        state.invited -= 1;
        let mut has_worked = false;
        while let Some((task, index)) = state.claim() {
            state.running += 1;
            drop(state);
            let outcome = catch_unwind(AssertUnwindSafe(|| task(index)));
            state = self.lock();
            state.running -= 1;
            has_worked = true;
            if let Err(panic) = outcome {
                (state.posted, state.panic) = (None, Some(panic));
            }
        }
        let is_last = has_worked && state.running == 0;
        drop(state);
        if is_last {
            self.idle.notify_one();
        }
    }
}

/// When dropped, withdraws the unclaimed tasks of a board and waits for the claimed ones.
struct Posting<'a>(&'a Board);

impl Drop for Posting<'_> {
    fn drop(&mut self) {
        let board = self.0;
        board.lock().posted = None;
        linger(&|| board.lock().running == 0);
        let mut state = board.lock();
        while state.running > 0 {
            let woken = board.idle.wait(state);
            state = woken.unwrap_or_else(PoisonError::into_inner);
        }
    }
}

/// Polls `ready` until it holds, but only for about as long as sleeping and being woken would take.
fn linger(ready: &dyn Fn() -> bool) {
    const PATIENCE: Duration = Duration::from_micros(200);
    // Bare WebAssembly has no clock, and the model checker must not depend on one.
    if !cfg!(any(target_family = "wasm", all(test, loom))) && !ready() {
        let start = Instant::now();
        while !ready() && start.elapsed() < PATIENCE {
            std::thread::yield_now();
        }
    }
}

/// Calls `task` once with each number below `count`, and passes on a panic.
///
/// The caller starts task 0 at once. The rest go to whichever thread is free first, which on a busy
/// pool is the caller. A task may call `run`, but may not wait for another task. If the caller is in the
/// [`TimingMode`], so is every task.
pub fn run(count: usize, task: &(dyn Fn(usize) + Sync)) {
    std::thread_local! {
        /// This thread's spare boards, one for each depth of nested calls. A reused board remembers its open
        /// invitations, which bounds the number of jobs that are queued on a busy pool.
        static BOARDS: RefCell<Vec<Arc<Board>>> = const { RefCell::new(Vec::new()) };
    }
    let helpers = rayon::current_num_threads().min(count).saturating_sub(1);
    if helpers == 0 {
        return (0..count).for_each(task);
    }
    let is_secret = TimingMode::is_entered();
    let task = &|index| {
        let _mode = TimingMode::enter_if(is_secret);
        task(index);
    };
    // `try_with`, because a thread that is exiting may already have destroyed its list. If the call panics, its
    // board is dropped instead of being returned to the list.
    let spare = BOARDS.try_with(|boards| boards.borrow_mut().pop());
    // Reuse a board only if it is unlocked. In a child process after `fork`, a board that a late worker had
    // locked would stay locked for ever.
    let is_free = |board: &Arc<Board>| board.state.try_lock().is_ok();
    let board = spare.ok().flatten().filter(is_free).unwrap_or_default();
    board.run(count, task, helpers, &|| {
        let board = board.clone();
        rayon::spawn(move || board.help());
    });
    _ = BOARDS.try_with(|boards| boards.borrow_mut().push(board));
}

/// Calls `task` on each item with its index, in any order, on the threads of the current pool.
///
/// Unlike rayon's iterators, it returns even if the pool never has a free thread, and it runs no other
/// job on the calling thread meanwhile. So the caller may hold a lock. A panic in a task is passed on.
///
/// ```
/// let mut squares = [0; 4];
/// sextic::parallel::for_each(&mut squares, |index, square| *square = index * index);
/// assert_eq!(squares, [0, 1, 4, 9]);
/// ```
pub fn for_each<T: Send>(items: &mut [T], task: impl Fn(usize, &mut T) + Sync) {
    Pool.each(items, &task);
}

/// Returns the list `f(0)`, …, `f(count − 1)`, computed in parallel as by [`for_each`]. The values are written
/// straight into the list, so no other copy of them is left on the heap.
///
/// For a type that has no default, let `f` return an `Option`.
///
/// ```
/// assert_eq!(sextic::parallel::map(4, |index| index * index), [0, 1, 4, 9]);
/// ```
pub fn map<T: Default + Send>(count: usize, f: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let mut values = Vec::from_iter((0..count).map(|_| T::default()));
    for_each(&mut values, |index, value| *value = f(index));
    values
}

/// The current rayon pool, as the `Threads` over which the algorithms on lists are generic.
pub struct Pool;

impl Pool {
    /// The pool, for a job that will enter the [`TimingMode`]. This starts rayon's global pool first if need be,
    /// because a thread inherits the mode of the thread that spawns it, and would keep it for ever.
    pub fn started() -> Self {
        rayon::current_num_threads();
        Self
    }
}

impl Threads for Pool {
    fn count(&self) -> usize {
        rayon::current_num_threads()
    }

    fn each<T: Send>(&self, items: &mut [T], task: &(dyn Fn(usize, &mut T) + Sync)) {
        let (count, items) = (
            items.len(),
            std::sync::Mutex::new(items.iter_mut().enumerate()),
        );
        run(count, &|_| {
            let next = items.lock().unwrap_or_else(PoisonError::into_inner).next();
            if let Some((index, item)) = next {
                task(index, item);
            }
        });
    }
}

#[cfg(all(test, loom))]
mod interleavings;
#[cfg(all(test, not(loom)))]
mod tests;
