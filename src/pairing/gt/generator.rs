//! The generator of GT, which a build script could not compute in a reasonable time.

use super::Gt;
use crate::pairing::{Curve, G1Affine, G2Affine, pairing};

/// Holds the generator of one curve's GT from its first use on. Without `std` it holds nothing.
#[doc(hidden)]
pub struct GeneratorCell<C: Curve>(
    #[cfg(feature = "std")] std::sync::OnceLock<Gt<C>>,
    core::marker::PhantomData<C>,
);

impl<C: Curve> GeneratorCell<C> {
    pub const fn empty() -> Self {
        Self(
            #[cfg(feature = "std")]
            std::sync::OnceLock::new(),
            core::marker::PhantomData,
        )
    }

    /// The pairing of the generators of G1 and G2.
    pub(crate) fn get(&self) -> Gt<C> {
        let compute = || pairing(&G1Affine::generator(), &G2Affine::generator());
        // The pairing runs outside the lock, so that no other thread and no forked process waits for it.
        #[cfg(feature = "std")]
        return self.0.get().copied().unwrap_or_else(|| {
            let generator = compute();
            *self.0.get_or_init(|| generator)
        });
        #[cfg(not(feature = "std"))]
        compute()
    }
}
