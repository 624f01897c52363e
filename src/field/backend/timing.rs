//! The processor mode in which instructions take a time that is independent of their operands.
//!
//! Some processors promise constant time only in such a mode. MXCSR is x86's control and status register for
//! vector instructions, and DIT is Arm's bit for data-independent timing.
//!
//! | Processors | Mode | Without it |
//! |---|---|---|
//! | Intel's, unless CPUID has MCDT_NO | MXCSR = `0x1FBF` | some operands may delay a vector multiplication |
//! | Arm's that have FEAT_DIT | PSTATE.DIT = 1 | no instruction's timing is promised |
//!
//! The mode is a property of a thread. `on_backend!` enters it, in [`dispatch`](super::dispatch()), and the
//! thread pool passes it on to its workers. Any other function that computes on secrets must enter it itself,
//! unless it does no more than one field operation. That includes the functions on lists, since `on_lanes!` holds
//! the mode only for its own body.
//!
//! # Rust's floating-point environment
//!
//! Rust code may run only with the default controls in MXCSR, `0x1F80`, which fix the rounding, the exception
//! masks and the treatment of subnormal numbers. `0x1FBF` has the same controls. It differs only in the six
//! flags that record past exceptions, which affect no result and of which Rust promises nothing. So all Rust
//! code that runs inside the mode, be it ours, a caller's or an allocator's, still has the default controls.

use core::marker::PhantomData;

/// Keeps this thread in the mode until it is dropped, and then restores the register.
#[must_use = "the mode ends when this is dropped"]
pub struct TimingMode {
    /// What the register held, if this value changed it.
    saved: Option<u32>,
    not_send: PhantomData<*const ()>,
}

impl TimingMode {
    /// Enters the mode, unless the thread is in it or the processor needs none.
    #[inline(always)]
    pub fn enter() -> Self {
        Self::enter_if(true)
    }

    /// Like [`enter`](Self::enter), for code that computes only a few products on words. Those use no vector
    /// multiplier, so only Arm needs the mode for them.
    #[inline(always)]
    pub fn enter_for_words() -> Self {
        Self::enter_if(cfg!(target_arch = "aarch64"))
    }

    /// Like [`enter`](Self::enter), but only if `condition` holds. The condition must be public.
    #[inline(always)]
    pub fn enter_if(condition: bool) -> Self {
        let may_be_needed = condition && processor::may_need_mode();
        Self {
            saved: may_be_needed.then(processor::enter).flatten(),
            not_send: PhantomData,
        }
    }

    /// Whether the processor needs a mode, and this thread is in it.
    #[cfg(any(feature = "parallel", feature = "__internals"))]
    pub fn is_entered() -> bool {
        processor::is_entered()
    }

    /// For tests: overrides, from now on, the detection of whether the processor needs Intel's mode.
    #[cfg(all(feature = "__internals", target_arch = "x86_64", not(miri)))]
    pub fn force(is_needed: bool) {
        processor::record(is_needed);
    }
}

impl Drop for TimingMode {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(saved) = self.saved {
            // SAFETY: `saved` came from `enter` on this thread, as the value is not `Send`.
            unsafe { processor::leave(saved) };
        }
    }
}

// The `asm!` blocks that write the mode's register are deliberately not `nomem`. That stops the compiler from
// moving a load of a secret, or a store of a result, across them.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
mod processor {
    use core::arch::asm;
    use core::arch::x86_64::{__cpuid_count, CpuidResult};
    use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

    static MODE: u32 = 0x1fbf;

    /// Whether the processor needs the mode: 0, 1, or `UNKNOWN` until CPUID has been queried.
    static NEED: AtomicU8 = AtomicU8::new(UNKNOWN);
    const UNKNOWN: u8 = 2;

    /// Whether a processor with these answers to CPUID needs the mode: it is Intel's, and lacks the bit
    /// MCDT_NO, which says that timing does not depend on MXCSR. A leaf or subleaf beyond the last that the
    /// processor lists may hold anything, so those limits are checked first.
    fn is_affected(cpuid: impl Fn(u32, u32) -> CpuidResult) -> bool {
        let first = cpuid(0, 0);
        let vendor = [first.ebx, first.edx, first.ecx].map(u32::to_le_bytes);
        let has_mcdt_no = first.eax >= 7 && cpuid(7, 0).eax >= 2 && cpuid(7, 2).edx >> 5 & 1 == 1;
        vendor.as_flattened() == b"GenuineIntel" && !has_mcdt_no
    }

    pub fn record(is_needed: bool) {
        NEED.store(is_needed.into(), Relaxed);
    }

    #[inline(always)]
    pub fn may_need_mode() -> bool {
        NEED.load(Relaxed) != 0
    }

    fn needs_mode() -> bool {
        if NEED.load(Relaxed) == UNKNOWN {
            #[allow(unused_unsafe, reason = "newer compilers call it safe")]
            // SAFETY: every x86-64 processor has CPUID. An SGX enclave may not run it, but there the `||` below
            // never calls this closure.
            let cpuid = |leaf, subleaf| unsafe { __cpuid_count(leaf, subleaf) };
            record(cfg!(target_env = "sgx") || is_affected(cpuid));
        }
        may_need_mode()
    }

    fn read() -> u32 {
        let mut value = 0;
        // SAFETY: the target has SSE, and the block writes the four bytes of `value`.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut value, options(nostack, preserves_flags)) };
        value
    }

    #[cfg(any(feature = "parallel", feature = "__internals"))]
    pub fn is_entered() -> bool {
        needs_mode() && read() == MODE
    }

    /// Enters the mode, and returns the old MXCSR if it had to be changed. The fences, here and in `leave`,
    /// keep the processor from running the protected work before the mode starts or after it ends.
    #[inline(never)]
    pub fn enter() -> Option<u32> {
        let saved = needs_mode().then(read).filter(|&saved| saved != MODE)?;
        // SAFETY: `MODE` has the default controls, so loading it changes only the exception flags, which a
        // block without `preserves_flags` may do.
        unsafe { asm!("ldmxcsr [{}]", "lfence", in(reg) &MODE, options(nostack)) };
        Some(saved)
    }

    /// # Safety
    ///
    /// `enter` must have returned `saved` on this thread.
    #[inline(never)]
    pub unsafe fn leave(saved: u32) {
        // SAFETY: our caller guarantees that `saved` came from `enter`, which read it while Rust code was
        // running. So it has the default controls, and loading it changes only the exception flags.
        unsafe { asm!("lfence", "ldmxcsr [{}]", in(reg) &saved, options(nostack)) };
    }

    #[test]
    fn only_intel_without_mcdt_no_is_affected() {
        let affected = |vendor: &[u8; 12], leaves, subleaves, features| {
            let [ebx, edx, ecx] = [0, 1, 2].map(|i| u32::from_le_bytes(vendor.as_chunks().0[i]));
            is_affected(|leaf, subleaf| {
                let (eax, edx) = match (leaf, subleaf) {
                    (0, 0) => (leaves, edx),
                    (7, 0) => (subleaves, 0),
                    (7, 2) => (0, features),
                    _ => unreachable!(),
                };
                CpuidResult { eax, ebx, ecx, edx }
            })
        };
        assert!(affected(b"GenuineIntel", 32, 2, !0x20));
        assert!(affected(b"GenuineIntel", 22, 1, !0));
        assert!(affected(b"GenuineIntel", 6, 2, !0));
        assert!(!affected(b"GenuineIntel", 7, 2, 0x20));
        assert!(!affected(b"AuthenticAMD", 16, 1, 0));
    }
}

#[cfg(all(target_arch = "aarch64", not(miri)))]
mod processor {
    use core::arch::asm;

    // On Linux, Android and Apple's systems these macros query the operating system, with or without `std`.
    // Elsewhere they report the features that the target was compiled with.
    cpufeatures::new!(dit, "dit");
    cpufeatures::new!(sb, "sb");

    /// The bit that holds the mode in the register DIT. Assemblers without that extension know the register as
    /// `s3_3_c4_c2_5`.
    const MODE: u32 = 1 << 24;

    #[inline(always)]
    pub fn may_need_mode() -> bool {
        dit::get()
    }

    fn read() -> Option<u32> {
        dit::get().then(|| {
            let value: u64;
            // SAFETY: this closure runs only if `dit::get` found FEAT_DIT, so the register exists.
            unsafe {
                asm!("mrs {}, s3_3_c4_c2_5", out(reg) value, options(nostack, preserves_flags))
            };
            value as u32
        })
    }

    #[cfg(any(feature = "parallel", feature = "__internals"))]
    pub fn is_entered() -> bool {
        read() == Some(MODE)
    }

    /// Enters the mode, and returns the old register if it had to be changed. A speculation barrier keeps the
    /// processor from running the protected work before the mode starts.
    #[inline(never)]
    pub fn enter() -> Option<u32> {
        let saved = read().filter(|&saved| saved != MODE)?;
        // SAFETY: `read` returned a value, so the processor has DIT, and setting it changes no result. `sb`
        // runs only where it was detected, and every aarch64 processor has `dsb` and `isb`.
        unsafe {
            asm!(
                ".inst 0xd503415f // msr dit, #1",
                options(nostack, preserves_flags)
            );
            if sb::get() {
                asm!(".inst 0xd50330ff // sb", options(nostack, preserves_flags));
            } else {
                asm!("dsb nsh", "isb", options(nostack, preserves_flags));
            }
        }
        Some(saved)
    }

    /// # Safety
    ///
    /// `enter` must have returned a value on this thread.
    #[inline(never)]
    pub unsafe fn leave(_: u32) {
        // SAFETY: our caller guarantees that `enter` returned a value, so the processor has DIT and it was
        // clear. Clearing it restores that state.
        unsafe {
            asm!(
                ".inst 0xd503405f // msr dit, #0",
                options(nostack, preserves_flags)
            )
        };
    }
}

/// Other processors have no mode, and an x86-64 target without SSE has no vector multiplication.
#[cfg(any(
    miri,
    not(any(
        all(target_arch = "x86_64", target_feature = "sse2"),
        target_arch = "aarch64"
    ))
))]
mod processor {
    #[inline(always)]
    pub fn may_need_mode() -> bool {
        false
    }

    #[cfg(any(feature = "parallel", feature = "__internals"))]
    pub fn is_entered() -> bool {
        false
    }

    pub fn enter() -> Option<u32> {
        None
    }

    /// # Safety
    ///
    /// Any call is safe.
    pub unsafe fn leave(_: u32) {}
}
