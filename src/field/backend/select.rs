//! Which arithmetic runs. This is the one place that asks the processor.

use core::fmt;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use sextic_bounds::Multiplier;

use super::dispatch::may_vectorise;
use super::residues::{ResidueSystems, suits};

/// The arithmetic behind a pairing. The processor is asked at run time, and every back end gives
/// the same values.
///
/// They are listed from the slowest to the fastest. Set the environment variable `SEXTIC_NO_AVX512`
/// before the first call to rule out the last two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// Plain Rust: on 64-bit words, or on limbs of about 28 bits where the multiplier has 32.
    Portable,
    /// `mulx`, `adcx` and `adox` on 64-bit words (feature `asm`).
    Adx,
    /// `mul` and `umulh` on 64-bit words, which every aarch64 processor has (feature `asm`). As a
    /// limit it is the same as [`Adx`](Self::Adx).
    Aarch64,
    /// A residue number system on AVX2 (feature `simd`). Work that stays in words uses
    /// [`Adx`](Self::Adx) if it can, here and on the next two.
    Avx2,
    /// The residues of [`Avx2`](Self::Avx2) on AVX-512F, twice as wide (feature `simd`).
    Avx512,
    /// A residue number system on the 52-bit multiplier of AVX-512 IFMA (feature `simd`).
    Ifma,
}

/// The back ends that the processor and the build have, a bit for each; 0 until it is asked.
static PRESENT: AtomicU8 = AtomicU8::new(0);
/// Those of them that are within the limit; on x86-64, 0 until it is asked.
static USABLE: AtomicU8 = AtomicU8::new(if cfg!(target_arch = "x86_64") {
    0
} else {
    CERTAIN
});
/// The back ends that need no asking.
const CERTAIN: u8 = if cfg!(all(assembly, target_arch = "aarch64", not(miri))) {
    Backend::Portable.bit() | Backend::Aarch64.bit()
} else {
    Backend::Portable.bit()
};

#[cfg(all(target_arch = "x86_64", not(miri)))]
fn ask_the_processor() -> u8 {
    // Apart, so that `-C target-feature=+adx` settles the one that valgrind hides from CPUID.
    cpufeatures::new!(adx, "adx");
    cpufeatures::new!(bmi2, "bmi2");
    cpufeatures::new!(avx2, "avx2");
    cpufeatures::new!(avx512, "avx512f");
    cpufeatures::new!(ifma, "avx512ifma", "avx512vl");
    #[cfg(feature = "std")]
    let is_ruled_out = || std::env::var_os("SEXTIC_NO_AVX512").is_some();
    #[cfg(not(feature = "std"))]
    let is_ruled_out = || false;
    let has_avx2 = avx2::get();
    let has_avx512 = has_avx2 && avx512::get() && !is_ruled_out();
    let bit =
        |backend: Backend, present: bool| backend.bit() * u8::from(present && backend.is_built());
    Backend::Portable.bit()
        | bit(Backend::Adx, adx::get() && bmi2::get())
        | bit(Backend::Avx2, has_avx2)
        | bit(Backend::Avx512, has_avx512)
        | bit(Backend::Ifma, has_avx512 && ifma::get())
}

#[cfg(not(all(target_arch = "x86_64", not(miri))))]
fn ask_the_processor() -> u8 {
    CERTAIN
}

#[inline]
fn present() -> u8 {
    if PRESENT.load(Relaxed) == 0 {
        PRESENT.store(ask_the_processor(), Relaxed);
    }
    PRESENT.load(Relaxed)
}

impl Backend {
    /// The one on words in this processor's assembly.
    pub(crate) const ASSEMBLY: Self = if cfg!(target_arch = "aarch64") {
        Self::Aarch64
    } else {
        Self::Adx
    };

    /// Faster back ends have higher bits.
    #[inline(always)]
    const fn bit(self) -> u8 {
        match self {
            Self::Portable => 1,
            Self::Adx | Self::Aarch64 => 2,
            Self::Avx2 => 4,
            Self::Avx512 => 8,
            Self::Ifma => 16,
        }
    }

    /// Whether the build has this back end.
    #[cfg(all(target_arch = "x86_64", any(vectors, not(miri))))]
    pub(crate) const fn is_built(self) -> bool {
        match self {
            Self::Portable => true,
            Self::Adx | Self::Aarch64 => cfg!(assembly),
            Self::Avx2 => cfg!(all(vectors, not(left_out = "avx2"))),
            Self::Avx512 => cfg!(all(vectors, not(left_out = "avx512"))),
            Self::Ifma => cfg!(all(vectors, not(left_out = "ifma"))),
        }
    }

    /// Whether the processor and the build have this back end, whatever the limit.
    #[inline]
    #[cfg_attr(not(vectors), allow(dead_code))]
    pub(crate) fn is_present(self) -> bool {
        present() & self.bit() != 0
    }

    /// Whether it is present and within the limit. If so, this is one load and one predictable branch.
    #[inline(always)]
    pub(crate) fn is_usable(self) -> bool {
        #[cold]
        fn ask(backend: Backend) -> bool {
            #[cfg(target_has_atomic = "8")]
            let _ = USABLE.compare_exchange(0, present(), Relaxed, Relaxed);
            USABLE.load(Relaxed) & backend.bit() != 0
        }
        let usable = USABLE.load(Relaxed);
        usable & self.bit() != 0 || (cfg!(target_arch = "x86_64") && usable == 0 && ask(self))
    }

    /// The same without a call: false until [`is_usable`](Self::is_usable) has asked the processor.
    #[cfg(assembly)]
    #[inline(always)]
    pub(crate) fn is_known_usable(self) -> bool {
        USABLE.load(Relaxed) & self.bit() != 0
    }

    /// The fastest usable back end for a field with the residue systems `S`.
    #[inline]
    pub(crate) fn select<S: ResidueSystems>() -> Self {
        // The first crate to use this field answers, as it lends its rounds to all the others.
        let may_vectorise = may_vectorise::<S>();
        let narrow = may_vectorise && const { suits::<S>(Multiplier::Signed32) };
        let wide = may_vectorise && const { suits::<S>(Multiplier::Unsigned52) };
        let candidates = [
            (Self::Ifma, wide),
            (Self::Avx512, narrow),
            (Self::Avx2, narrow),
            (Self::ASSEMBLY, true),
        ];
        let best = candidates
            .into_iter()
            .find(|&(backend, suits)| suits && backend.is_usable());
        best.map_or(Self::Portable, |(backend, _)| backend)
    }

    /// From now on the whole process uses nothing faster than `self`, nor anything that the
    /// processor or the build lacks. This is for benchmarks and tests: no result changes.
    pub fn set_as_limit(self) {
        USABLE.store(present() & (2 * self.bit() - 1), Relaxed);
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Portable => "portable",
            Self::Adx => "adx",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Ifma => "ifma",
            Self::Aarch64 => "aarch64",
        })
    }
}

/// `on_backend!(S, f::<A>(x))` calls `f::<A, K>(cpu, x)` with the carrier `K` that
/// [`Backend::select`] picks for the residue systems `S`, and with its token.
macro_rules! on_backend {
    (@choose $may_vectorise:ident, $systems:ty, $($f:ident)::+ ::<$($generic:ty),*>($($argument:expr),*)) => {{
        #[allow(unused_imports)]
        use {sextic_bounds::Multiplier::*, $crate::field::backend};
        #[allow(unused_labels)]
        'call: {
            #[cfg(vectors)]
            match backend::Backend::select::<$systems>() {
                _ if !$may_vectorise => {}
                backend::Backend::Avx2 => {
                    backend::on_backend!(@ 'call, $systems, Signed32, Avx2, [$($f)::+], [$($generic),*], $($argument),*)
                }
                backend::Backend::Avx512 => {
                    backend::on_backend!(@ 'call, $systems, Signed32, Avx512, [$($f)::+], [$($generic),*], $($argument),*)
                }
                backend::Backend::Ifma => {
                    backend::on_backend!(@ 'call, $systems, Unsigned52, Ifma, [$($f)::+], [$($generic),*], $($argument),*)
                }
                _ => {}
            }
            $($f)::+::<$($generic,)* backend::limbs::Plain<$systems>>(backend::AnyCpu, $($argument),*)
        }
    }};
    // A field that has no such system compiles no code for it.
    (@ $label:lifetime, $systems:ty, $multiplier:ident, $isa:ident, [$($f:tt)+], [$($generic:ty),*], $($argument:expr),*) => {
        if const { <backend::isa::$isa as backend::isa::Isa>::IS_BUILT && backend::residues::suits::<$systems>($multiplier) } {
            if let Some(cpu) = backend::isa::$isa::new() {
                type Carrier<S> = backend::residues::Residues<S, backend::isa::$isa>;
                break $label $($f)+::<$($generic,)* Carrier<$systems>>(cpu, $($argument),*);
            }
        }
    };
    ($systems:ty, $($call:tt)+) => {
        $crate::field::backend::dispatch(#[inline(always)] |_may_vectorise| {
            $crate::field::backend::on_backend!(@choose _may_vectorise, $systems, $($call)+)
        })
    };
}
pub(crate) use on_backend;

/// `on_lanes!(M, N, len, MOST, |isa| body)` is `Some(body)` with the token of the fastest usable set
/// for the start of a list of `len` elements of `Fp<M, N>`, or `None` if words are faster. The
/// constant `MOST` bounds `len`, and no code is compiled for a set that needs a longer list.
macro_rules! on_lanes {
    ($m:ty, $n:ident, $len:expr, $most:ident, |$isa:ident| $body:expr) => {
        // A back end, its set, and the length that a list must exceed. A set of 512 bits takes what
        // its half cannot hold. On Zen 3, from 254 to 638 bits,
        // a power on AVX2 costs 2.3 to 2.9 on words.
        $crate::field::backend::on_lanes!(@ $m, $n, $len, $most, $isa, $body,
            Ifma Ifma Ifma256::WIDTH,
            Ifma Ifma256 1,
            Avx512 Avx512 Avx2::WIDTH,
            Avx2 Avx2 2)
    };
    (@ $m:ty, $n:ident, $len:expr, $most:ident, $isa:ident, $body:expr, $($backend:ident $set:ident $above:expr),*) => {{
        #[cfg(all(vectors, optimised))]
        let result = $crate::field::backend::dispatch(#[inline(always)] |may_vectorise| {
            use $crate::field::backend::{Backend, isa::*, lanes::Lanes};
            $(if const { $set::IS_BUILT && $most > $above && Lanes::<$m, $n, $set>::SUITS } {
                if may_vectorise && $len > $above && Backend::$backend.is_usable() && let Some($isa) = $set::new() {
                    return Some($body);
                }
            })*
            None
        });
        #[cfg(not(all(vectors, optimised)))]
        let result = None;
        result
    }};
}
pub(crate) use on_lanes;
