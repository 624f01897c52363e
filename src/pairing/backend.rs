//! Which arithmetic runs.

use core::fmt;

use super::Curve;
pub(crate) use crate::curves::lanes;
use crate::field::carrier::cpu;

/// The arithmetic behind a pairing. The processor is asked at run time, and every back end gives
/// the same values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// Plain Rust on 64-bit words.
    Portable,
    /// `mulx`, `adcx` and `adox` on 64-bit words (feature `asm`).
    Adx,
    /// Four AVX2 lanes (feature `simd`). Work that is not in lanes uses [`Adx`](Self::Adx) if it can.
    Avx2,
    /// The same lanes on the 52-bit multiplier of AVX-512 IFMA, which they use wherever it exists.
    /// Set the environment variable `SEXTIC_NO_AVX512` before the first call to keep them on AVX2.
    Ifma,
}

impl Backend {
    /// The back end that pairings on `C` use now.
    pub fn of<C: Curve>() -> Self {
        if lanes::<C>().is_some() {
            if C::LANE_LAYOUT.ifma_limbs > 0 && cpu::lanes_use_ifma() {
                Self::Ifma
            } else {
                Self::Avx2
            }
        } else if cpu::has(cpu::ADX) {
            Self::Adx
        } else {
            Self::Portable
        }
    }

    /// From now on the whole process uses nothing faster than `self`, nor anything that the
    /// processor or the build lacks. This is for benchmarks and tests: no result changes.
    ///
    /// [`Avx2`](Self::Avx2) and [`Ifma`](Self::Ifma) both allow the lanes, whose kernels are chosen
    /// once for the process.
    pub fn set_as_limit(self) {
        cpu::restrict(match self {
            Self::Portable => 0,
            Self::Adx => cpu::ADX,
            Self::Avx2 | Self::Ifma => cpu::ADX | cpu::AVX2,
        });
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Portable => "portable",
            Self::Adx => "adx",
            Self::Avx2 => "avx2",
            Self::Ifma => "ifma",
        })
    }
}
