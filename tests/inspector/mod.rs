//! A global allocator that lets a test read each block before it is freed. The tests of `sextic-arkworks` use it too.

use std::alloc::{GlobalAlloc, Layout, System};

/// Calls its function on each freed block, with the block's words in order. A last word is padded with zeros. The
/// function must not allocate.
pub struct Inspector(pub fn(&mut dyn Iterator<Item = u64>));

#[allow(unsafe_code)]
// SAFETY: the system's allocator does the work. The default `realloc` calls these two.
unsafe impl GlobalAlloc for Inspector {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises carry over.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.0(&mut (0..layout.size()).step_by(8).map(|offset| {
            let mut bytes = [0; 8];
            for (i, byte) in (offset..layout.size()).zip(&mut bytes) {
                // SAFETY: the block has that size, and began as zeros.
                *byte = unsafe { block.add(i).read_volatile() };
            }
            u64::from_ne_bytes(bytes)
        }));
        // SAFETY: the caller's promises carry over.
        unsafe { System.dealloc(block, layout) }
    }
}
