//! Which group holds the keys.

use core::fmt::Debug;

use super::sealed::Sealed;
use crate::curves::{Affine, Model, OnCurve, OnTwist, Projective};
use crate::pairing::{Curve, G1, G1Affine, G2, G2Affine};

/// Which group holds public keys and which holds signatures: [`MinPk`] or [`MinSig`].
pub trait Variant: Sealed + Copy + Debug + Eq + Send + Sync + 'static {
    /// The group of public keys.
    type Keys<C: Curve>: Model<Curve = C>;
    /// The group of signatures, which messages hash to.
    type Signatures<C: Curve>: Model<Curve = C>;

    /// Orders a point of the key group and a point of the signature group as a pairing takes them: G1 first.
    #[doc(hidden)]
    fn pair<C: Curve>(
        key: Affine<Self::Keys<C>>,
        signature: Affine<Self::Signatures<C>>,
    ) -> (G1Affine<C>, G2Affine<C>);

    #[doc(hidden)]
    fn projective_pair<C: Curve>(
        key: Projective<Self::Keys<C>>,
        signature: Projective<Self::Signatures<C>>,
    ) -> (G1<C>, G2<C>);
}

macro_rules! variant {
    ($(#[$doc:meta])* $name:ident($keys:ident, $signatures:ident), |$k:ident, $s:ident| $pair:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name;

        impl Sealed for $name {}

        impl Variant for $name {
            type Keys<C: Curve> = $keys<C>;
            type Signatures<C: Curve> = $signatures<C>;

            fn pair<C: Curve>(
                $k: Affine<$keys<C>>,
                $s: Affine<$signatures<C>>,
            ) -> (G1Affine<C>, G2Affine<C>) {
                $pair
            }

            fn projective_pair<C: Curve>(
                $k: Projective<$keys<C>>,
                $s: Projective<$signatures<C>>,
            ) -> (G1<C>, G2<C>) {
                $pair
            }
        }
    };
}

variant! {
    /// Short public keys, in G1; signatures in G2. This is Ethereum's choice.
    MinPk(OnCurve, OnTwist), |key, signature| (key, signature)
}

variant! {
    /// Short signatures, in G1; public keys in G2. Signing is faster this way round.
    MinSig(OnTwist, OnCurve), |key, signature| (signature, key)
}
