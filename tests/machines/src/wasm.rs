//! The entry point in WebAssembly.
//!
//! This is also the proof of `no_std`. Were `std` linked without the feature, its panic handler
//! would clash with this one. Were `alloc`, there would be no allocator.

use core::fmt::{self, Write};

use crate::checks;

#[cfg(all(feature = "alloc", not(feature = "std")))]
#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

#[cfg(not(feature = "std"))]
#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    print(format_args!("{info}"));
    core::arch::wasm32::unreachable()
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn write(text: *const u8, len: usize);
}

struct Console;

impl Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        write(text.as_ptr(), text.len());
        Ok(())
    }
}

pub fn print(line: fmt::Arguments) {
    let _ = writeln!(Console, "{line}");
}

#[unsafe(no_mangle)]
extern "C" fn check(spoilt: bool) {
    #[cfg(feature = "std")]
    std::panic::set_hook(Box::new(|info| print(format_args!("{info}"))));
    if spoilt {
        checks::run_spoilt("portable");
    } else {
        checks::run("portable");
    }
}
