//! Vector code for the crates that optimise it, and for no others.
//!
//! Generic code is compiled under the profile of the crate that names its types, which no `cfg` here
//! can see. Unoptimised, a round of vector code is far slower than words, and takes megabytes of stack.
//! A release build optimises every crate. A debug build may optimise this one alone, so there the
//! compiled code is asked.

/// Whether this instance was optimised: only then is a small call inlined, so that it leaves the
/// stack pointer where it was. Sanitisers move locals, but they run after the inliner and so change
/// nothing here. Either answer is safe, and the back ends give the same values.
///
/// An instance is compiled once, by the first crate that needs it.
#[cfg(all(vectors, debug_profile, not(miri)))]
#[inline(never)]
#[allow(clippy::extra_unused_type_parameters, reason = "it names the instance")]
fn is_optimised<Instance>() -> bool {
    #[inline(always)]
    fn stack_pointer() -> usize {
        let address;
        // SAFETY: the block only copies a register.
        unsafe {
            core::arch::asm!("mov {:r}, rsp", out(reg) address, options(nomem, nostack, preserves_flags))
        };
        address
    }
    // As a pointer it is left to the crate that compiles the instance, and not inlined by this one.
    const IN_A_CALL: fn() -> usize = {
        #[inline]
        fn call() -> usize {
            stack_pointer()
        }
        call
    };
    IN_A_CALL() == stack_pointer()
}

/// Whether the crate that compiles `Instance` may run vector code.
#[inline(always)]
#[allow(clippy::extra_unused_type_parameters, reason = "it names the instance")]
pub fn may_vectorise<Instance>() -> bool {
    #[cfg(all(vectors, debug_profile, not(miri)))]
    return cfg!(optimised) && is_optimised::<Instance>();
    #[cfg(not(all(vectors, debug_profile, not(miri))))]
    cfg!(all(vectors, optimised))
}
