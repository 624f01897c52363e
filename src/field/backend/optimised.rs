//! Decides whether vector code may run, which it should only where it was compiled with optimisation.
//!
//! Without optimisation, a round of vector code is far slower than words, and takes megabytes of stack. But
//! generic code is compiled under the profile of the crate that instantiates it, which no `cfg` here can see. A
//! release build optimises every crate. A debug build may optimise this crate alone, so there the compiled code
//! tests itself at run time.

/// Whether this instance of the function was compiled with optimisation.
///
/// It compares the stack pointer inside and outside a small call. Only an optimiser inlines that call, and so
/// makes the two equal. Sanitisers move locals, but they run after the inliner and so change nothing here. A
/// wrong answer would change no value, since all back ends agree.
///
/// An instance is compiled once, by the first crate that needs it.
#[cfg(all(vectors, debug_profile, not(miri)))]
#[inline(never)]
#[allow(clippy::extra_unused_type_parameters, reason = "it names the instance")]
fn is_optimised<Instance>() -> bool {
    #[inline(always)]
    fn stack_pointer() -> usize {
        let address;
        // SAFETY: the instruction only copies `rsp` into the output register. It touches no memory or flags.
        unsafe {
            core::arch::asm!("mov {:r}, rsp", out(reg) address, options(nomem, nostack, preserves_flags))
        };
        address
    }
    // Calling through a function pointer keeps this crate from inlining the call. That decision is left to the
    // crate that compiles the instance.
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
