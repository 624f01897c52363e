//! The instruction sets, and each instruction against its model.

use sextic::__internals::isa::model::{Avx2Model, Avx512Model, IfmaModel, Model};
use sextic::__internals::{Multiplier, ResidueIsa, ResidueSystems};
use sextic::Curve;

pub trait Set: ResidueIsa {
    const NAME: &str;
    const MULTIPLIER: Multiplier;

    /// The token, if the host can run this set.
    fn token() -> Option<Self>;
}

macro_rules! sets {
    ($($real:ident, $model:ident, $name:literal, $multiplier:ident;)*) => {$(
        #[cfg(all(target_arch = "x86_64", feature = "simd"))]
        impl Set for sextic::__internals::isa::$real {
            const NAME: &str = $name;
            const MULTIPLIER: Multiplier = Multiplier::$multiplier;

            fn token() -> Option<Self> {
                Self::new()
            }
        }

        impl Set for $model {
            const NAME: &str = concat!("the model of ", $name);
            const MULTIPLIER: Multiplier = Multiplier::$multiplier;

            fn token() -> Option<Self> {
                Some(Model)
            }
        }
    )*};
}

sets! {
    Avx2, Avx2Model, "AVX2", Signed32;
    Avx512, Avx512Model, "AVX-512F", Signed32;
    Ifma, IfmaModel, "IFMA", Unsigned52;
}

pub const fn has_system<C: Curve, I: Set>() -> bool {
    C::Residues::SYSTEMS[I::MULTIPLIER as usize].primes > 0
}
