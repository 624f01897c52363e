//! The generator of GT. It is computed at run time, since a build script would take too long over a pairing.

use super::Gt;
use crate::pairing::{Curve, G1Affine, G2Affine, pairing};

/// Caches the generator of one curve's GT at its first use. Without `std` there is no cache, and every use
/// computes a pairing.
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
