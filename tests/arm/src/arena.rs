//! An allocator whose addresses do not depend on what ran before, so that traces can be compared.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

const SIZE: usize = 1 << 20;
static mut ROOM: [u8; SIZE] = [0; SIZE];

thread_local! {
    /// How much of the room is taken, while this thread uses it.
    static TAKEN: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Runs `work` on an empty arena. Nothing that it allocates may outlive it, and one thread alone may
/// call this.
pub fn afresh<T: Copy>(work: impl FnOnce() -> T) -> T {
    TAKEN.set(Some(0));
    let result = work();
    TAKEN.set(None);
    result
}

struct Arena;

#[global_allocator]
static ALLOCATOR: Arena = Arena;

// SAFETY: blocks of the room are aligned, and disjoint until the next `afresh`. The rest are the system's.
unsafe impl GlobalAlloc for Arena {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let room = (&raw mut ROOM).cast::<u8>();
        let Some(taken) = TAKEN.get() else {
            // SAFETY: the caller's promises carry over.
            return unsafe { System.alloc(layout) };
        };
        let start = (room.addr() + taken).next_multiple_of(layout.align()) - room.addr();
        if start + layout.size() > SIZE {
            return std::ptr::null_mut();
        }
        TAKEN.set(Some(start + layout.size()));
        room.wrapping_add(start)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if block.addr().wrapping_sub((&raw const ROOM).addr()) >= SIZE {
            // SAFETY: the block is the system's, and the caller's promises carry over.
            unsafe { System.dealloc(block, layout) }
        }
    }
}
