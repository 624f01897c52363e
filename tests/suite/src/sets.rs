//! The instruction sets, and each instruction against its twin.

use sextic::__internals::isa::Isa;
use sextic::__internals::isa::twin::{Avx2Twin, Avx512Twin, IfmaTwin};
use sextic::__internals::{Multiplier, ResidueSystems};
use sextic::Curve;

pub trait Set: Isa {
    const NAME: &str;
    const MULTIPLIER: Multiplier;

    /// The token, if the host can run this set.
    fn token() -> Option<Self>;
}

macro_rules! sets {
    ($($real:ident, $twin:ident, $name:literal, $multiplier:ident;)*) => {$(
        #[cfg(all(target_arch = "x86_64", feature = "simd"))]
        impl Set for sextic::__internals::isa::$real {
            const NAME: &str = $name;
            const MULTIPLIER: Multiplier = Multiplier::$multiplier;

            fn token() -> Option<Self> {
                Self::new()
            }
        }

        impl Set for $twin {
            const NAME: &str = concat!("the twin of ", $name);
            const MULTIPLIER: Multiplier = Multiplier::$multiplier;

            fn token() -> Option<Self> {
                Some($twin)
            }
        }
    )*};
}

sets! {
    Avx2, Avx2Twin, "AVX2", Signed32;
    Avx512, Avx512Twin, "AVX-512F", Signed32;
    Ifma, IfmaTwin, "IFMA", Unsigned52;
}

pub const fn has_system<C: Curve, I: Set>() -> bool {
    C::Residues::SYSTEMS[I::MULTIPLIER as usize].primes > 0
}
