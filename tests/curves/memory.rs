//! Pairings allocate nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use sextic::*;

use crate::suite::{Tested, small_pairs};
use crate::support::on_each_backend;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: the system's allocator does all the work.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises carry over.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises carry over.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

pub fn pairings_allocate_nothing<C: Tested>() {
    let pairs = small_pairs::<C>(21);
    on_each_backend(|backend| {
        // This asks the processor and reads the environment, which happens once in a process.
        Backend::of::<C>();
        let (before, short, long) = match backend {
            Backend::Avx2 => (ALLOCATIONS.get(), 9, 21),
            _ => (ALLOCATIONS.get(), 2, if C::is_toy() { 21 } else { 0 }),
        };
        std::hint::black_box((
            pairing(&pairs[0].0, &pairs[0].1),
            multi_pairing(&pairs[..short]),
            multi_pairing(&pairs[..long]),
        ));
        assert_eq!(ALLOCATIONS.get(), before, "{backend}");
        drop(std::hint::black_box(Box::new(before)));
        assert_eq!(ALLOCATIONS.get(), before + 1);
    });
}
