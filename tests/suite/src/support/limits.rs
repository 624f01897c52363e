//! Turns at the limit on the back end, which belongs to the whole process.
//!
//! Any number of threads share a turn at one limit. No thread waits for a turn while it has one.

use std::cell::Cell;
use std::sync::{Condvar, LazyLock, Mutex};

use sextic::Backend;

/// The back ends that the host and the build have, from the slowest to the default.
static PRESENT: LazyLock<Vec<Backend>> = LazyLock::new(|| {
    let is_present = |backend: &Backend| {
        backend.set_as_limit();
        Backend::of::<sextic::Bls12_381>() == *backend
    };
    Backend::ALL
        .iter()
        .rev()
        .copied()
        .filter(is_present)
        .collect()
});

/// The limit, and how many threads rely on it.
static STATE: Mutex<(Backend, usize)> = Mutex::new((Backend::ALL[0], 0));
static CHANGED: Condvar = Condvar::new();

thread_local!(static HELD: Cell<Option<Backend>> = const { Cell::new(None) });

/// Waits for a turn at any of these limits.
fn take(wanted: &[Backend]) -> Backend {
    let is_taken = |(limit, users): &mut (Backend, usize)| *users > 0 && !wanted.contains(limit);
    let mut state = CHANGED.wait_while(STATE.lock().unwrap(), is_taken).unwrap();
    if state.1 == 0 {
        state.0 = wanted[0];
        state.0.set_as_limit();
    }
    state.1 += 1;
    HELD.set(Some(state.0));
    state.0
}

/// Ends this thread's turn, if it has one. The last to leave lifts the limit.
fn release() -> Option<Backend> {
    let held = HELD.take()?;
    let mut state = STATE.lock().unwrap();
    state.1 -= 1;
    if state.1 == 0 {
        Backend::ALL[0].set_as_limit();
        CHANGED.notify_all();
    }
    Some(held)
}

/// When it is dropped, the thread goes back to the turn that it had before, if any.
#[must_use]
pub struct Turn(Option<Backend>);

impl Drop for Turn {
    fn drop(&mut self) {
        release();
        if let Some(before) = self.0 {
            take(&[before]);
        }
    }
}

/// Keeps the process on its default back end while the result lives.
pub fn default_backend() -> Turn {
    let turn = Turn(release());
    take(&PRESENT[PRESENT.len() - 1..]);
    turn
}

/// Runs `work` on each back end that the host has, beginning with any that another thread is on.
pub fn on_each_backend(mut work: impl FnMut(Backend)) {
    in_turn(&mut work);
}

fn in_turn(work: &mut dyn FnMut(Backend)) {
    let (_turn, mut left) = (Turn(release()), PRESENT.clone());
    while !left.is_empty() {
        let backend = take(&left);
        work(backend);
        release();
        left.retain(|&other| other != backend);
    }
}
