//! What the processor offers, asked once, and how much of it may be used.

use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// BMI2 and ADX.
pub const ADX: u8 = 1;
/// AVX2, with the operating system's support.
pub const AVX2: u8 = 2;
const KNOWN: u8 = 0x80;

/// The usable features. It only ever holds a subset of [`present`].
static USABLE: AtomicU8 = AtomicU8::new(0);

#[cfg(target_arch = "x86_64")]
fn present() -> u8 {
    // Apart, so that `-C target-feature=+adx` settles the one that valgrind hides from CPUID.
    cpufeatures::new!(adx, "adx");
    cpufeatures::new!(bmi2, "bmi2");
    cpufeatures::new!(avx2, "avx2");
    (ADX * u8::from(cfg!(feature = "asm") && adx::get() && bmi2::get()))
        | (AVX2 * u8::from(cfg!(feature = "simd") && avx2::get()))
}

#[cfg(not(target_arch = "x86_64"))]
fn present() -> u8 {
    0
}

/// From now on uses only those of `features` that are present.
pub fn restrict(features: u8) {
    USABLE.store(present() & features | KNOWN, Relaxed);
}

/// Whether `feature` may be used. When it may, this is one load and one predictable branch.
#[inline(always)]
pub fn has(feature: u8) -> bool {
    #[cold]
    fn ask(feature: u8) -> bool {
        #[cfg(target_has_atomic = "8")]
        let _ = USABLE.compare_exchange(0, present() | KNOWN, Relaxed, Relaxed);
        USABLE.load(Relaxed) & feature != 0
    }
    let usable = USABLE.load(Relaxed);
    usable & feature != 0 || (cfg!(target_arch = "x86_64") && usable == 0 && ask(feature))
}

/// Whether the lanes run on AVX-512 IFMA. This fixes the limbs of every lane value, so it is
/// decided once for the process. The environment variable `SEXTIC_NO_AVX512` forbids it.
#[inline(always)]
pub fn lanes_use_ifma() -> bool {
    #[cfg(all(feature = "simd", target_arch = "x86_64"))]
    {
        const YES: u8 = 1;
        const NO: u8 = 2;
        static ANSWER: AtomicU8 = AtomicU8::new(0);
        #[cold]
        fn ask() -> bool {
            cpufeatures::new!(ifma, "avx512f", "avx512vl", "avx512ifma");
            #[cfg(feature = "std")]
            let allowed = std::env::var_os("SEXTIC_NO_AVX512").is_none();
            #[cfg(not(feature = "std"))]
            let allowed = true;
            let answer = if allowed && ifma::get() { YES } else { NO };
            ANSWER
                .compare_exchange(0, answer, Relaxed, Relaxed)
                .map_or_else(|earlier| earlier, |_| answer)
                == YES
        }
        let answer = ANSWER.load(Relaxed);
        answer == YES || (answer != NO && ask())
    }
    #[cfg(not(all(feature = "simd", target_arch = "x86_64")))]
    false
}
