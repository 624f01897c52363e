//! [`Backend`]: detects which back ends the processor supports, and selects the one that runs.

use core::fmt;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use sextic_bounds::Multiplier;

use super::isa;
use super::optimised::may_vectorise;
use super::residues::{ResidueSystems, suits};

/// Declares [`Backend`] from the list of instruction sets, with the methods that have an arm for each set.
macro_rules! backends {
    ($($(#[$doc:meta])* $set:ident $name:tt $shortest:literal $narrower:tt,)*) => {
        /// An implementation of the field arithmetic behind a pairing. The fastest one that the processor
        /// supports is chosen at run time, and every back end gives the same values.
        ///
        /// The variants are listed from the fastest to the slowest. A vector back end still does some work on
        /// 64-bit words, and uses [`Adx`](Self::Adx) for that if it can. Set the environment variable
        /// `SEXTIC_NO_AVX512` before the first call to rule out both kinds of AVX-512.
        ///
        /// ```
        /// use sextic::{Backend, Bls12_381 as C, G1Affine, G2Affine, pairing};
        ///
        /// let (p, q) = (G1Affine::<C>::generator(), G2Affine::<C>::generator());
        /// let value = pairing(&p, &q);
        ///
        /// Backend::Portable.set_as_limit();
        /// assert_eq!(Backend::of::<C>(), Backend::Portable);
        /// assert_eq!(pairing(&p, &q), value);
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Backend {
            $($(#[$doc])* $set,)*
            /// Assembly with `mul` and `umulh` on 64-bit words, which every aarch64 processor has (feature
            /// `asm`). Passing it to `set_as_limit` has the same effect as passing [`Adx`](Self::Adx).
            Aarch64,
            /// Assembly for x86-64 with `mulx`, `adcx` and `adox` on 64-bit words (feature `asm`).
            Adx,
            /// Plain Rust. It works on 64-bit words, or on limbs of about 28 bits if the processor has only a
            /// 32-bit multiplier.
            Portable,
        }

        impl Backend {
            /// Every back end, from the fastest to the slowest, whether or not this processor has it.
            pub const ALL: &'static [Self] = &[$(Self::$set,)* Self::Aarch64, Self::Adx, Self::Portable];

            /// Whether the build has this back end.
            #[cfg(all(target_arch = "x86_64", any(vectors, not(miri))))]
            pub(crate) const fn is_built(self) -> bool {
                match self {
                    $(Self::$set => cfg!(all(vectors, not(left_out = $name))),)*
                    Self::Adx | Self::Aarch64 => cfg!(assembly),
                    Self::Portable => true,
                }
            }

            /// The bits of the vector back ends that the processor and the build have.
            #[cfg(all(vectors, not(miri)))]
            fn detected_sets() -> u8 {
                0 $(| Self::$set.bit() * u8::from(Self::$set.is_built() && isa::$set::is_detected()))*
            }

            /// The multiplier of this back end's residues, or `None` if it has none.
            pub(crate) const fn multiplier(self) -> Option<Multiplier> {
                match self {
                    $(#[cfg(vectors)]
                    Self::$set => Some(isa::multiplier_of::<isa::$set>()),)*
                    _ => None,
                }
            }

            #[cfg(feature = "alloc")]
            pub(crate) const fn tuning(self) -> isa::Tuning {
                match self {
                    $(#[cfg(vectors)]
                    Self::$set => isa::$set::TUNING,)*
                    _ => super::words::TUNING,
                }
            }

            /// The fastest usable back end for a field with the residue systems `S`.
            #[inline]
            pub(crate) fn select<S: ResidueSystems>() -> Self {
                // `may_vectorise` tests the first crate that uses this field, because the other crates reuse
                // the formulas that it has compiled.
                if may_vectorise::<S>() {
                    $(if const { Self::$set.suits::<S>() } && Self::$set.is_usable() {
                        return Self::$set;
                    })*
                }
                if Self::ASSEMBLY.is_usable() { Self::ASSEMBLY } else { Self::Portable }
            }
        }

        impl fmt::Display for Backend {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self {
                    $(Self::$set => $name,)*
                    Self::Aarch64 => "aarch64",
                    Self::Adx => "adx",
                    Self::Portable => "portable",
                })
            }
        }
    };
}
isa::instruction_sets!(backends! {});

/// The back ends that both the processor and the build have, as one bit for each. It is 0 until the processor
/// has been queried.
static PRESENT: AtomicU8 = AtomicU8::new(0);
/// The back ends that are present and within the limit of `set_as_limit`, as one bit for each. On x86-64 it is
/// 0 until the processor has been queried.
static USABLE: AtomicU8 = AtomicU8::new(if cfg!(target_arch = "x86_64") {
    0
} else {
    CERTAIN
});
/// The back ends that every processor of this target has, so that they need no detection.
const CERTAIN: u8 = if cfg!(all(assembly, target_arch = "aarch64", not(miri))) {
    Backend::Portable.bit() | Backend::Aarch64.bit()
} else {
    Backend::Portable.bit()
};

#[cfg(all(target_arch = "x86_64", not(miri)))]
fn ask_the_processor() -> u8 {
    // The two features are detected separately, so that `-C target-feature=+adx` can settle ADX at compile
    // time. Valgrind hides it from CPUID.
    cpufeatures::new!(adx, "adx");
    cpufeatures::new!(bmi2, "bmi2");
    let has_adx = Backend::Adx.is_built() && adx::get() && bmi2::get();
    let words = CERTAIN | (Backend::Adx.bit() * u8::from(has_adx));
    #[cfg(vectors)]
    return words | Backend::detected_sets();
    #[cfg(not(vectors))]
    words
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
    /// The back end that works on words in this target's assembly language.
    pub(crate) const ASSEMBLY: Self = if cfg!(target_arch = "aarch64") {
        Self::Aarch64
    } else {
        Self::Adx
    };

    /// This back end's bit in `PRESENT` and `USABLE`. Faster back ends have higher bits, so a limit is a mask
    /// of the low bits. `Aarch64` and `Adx` share a bit, as no processor has both.
    #[inline(always)]
    const fn bit(self) -> u8 {
        let rank = match self {
            Self::Aarch64 => Self::Adx,
            other => other,
        };
        1 << (Self::Portable as u8 - rank as u8)
    }

    /// Whether a field with the residue systems `S` has one for this back end.
    pub(crate) const fn suits<S: ResidueSystems>(self) -> bool {
        matches!(self.multiplier(), Some(multiplier) if suits::<S>(multiplier))
    }

    /// Whether the processor and the build have this back end, whatever the limit.
    #[inline]
    #[cfg_attr(not(vectors), allow(dead_code))]
    pub(crate) fn is_present(self) -> bool {
        present() & self.bit() != 0
    }

    /// Whether this back end is present and within the limit. Once the processor has been queried, a positive
    /// answer costs one load and one predictable branch.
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

    /// Whether this back end is already known to be usable. It never makes a call, so on x86-64 it is false
    /// until [`is_usable`](Self::is_usable) or `set_as_limit` has queried the processor.
    #[cfg(assembly)]
    #[inline(always)]
    pub(crate) fn is_known_usable(self) -> bool {
        USABLE.load(Relaxed) & self.bit() != 0
    }

    /// Limits the whole process, from now on, to this back end and slower ones. A back end that the processor
    /// or the build lacks is never used, whatever the limit.
    ///
    /// This is for benchmarks and tests: no result changes. A `FixedBase` stays on the back end that built it.
    pub fn set_as_limit(self) {
        USABLE.store(present() & (self.bit() | (self.bit() - 1)), Relaxed);
    }
}
