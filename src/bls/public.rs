//! Public keys, signatures and proofs: points that are known to be in their groups.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::str::FromStr;

use super::{Error, MinPk, Variant};
#[cfg(not(feature = "alloc"))]
use crate::curves::point::running_sum::RunningSum;
use crate::curves::{Affine, Model};
use crate::encoding::DecodeError;
use crate::pairing::Curve;

/// Declares a type that wraps a point of `V::$group`. Each such type must define a function `decoded`, which
/// makes any checks that are needed beyond those of decoding the point.
macro_rules! wrapper {
    ($(#[$doc:meta])* $name:ident in $group:ident) => {
        $(#[$doc])*
        ///
        /// Its text form, and its form under the feature `serde`, are the same as its point's.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub struct $name<C: Curve, V: Variant = MinPk>(pub(super) Affine<V::$group<C>>);

        impl<C: Curve, V: Variant> $name<C, V> {
            /// The point.
            pub fn point(&self) -> &Affine<V::$group<C>> {
                &self.0
            }

            /// Encodes the point in compressed form.
            pub fn to_bytes(&self) -> <V::$group<C> as Model>::Compressed {
                self.0.to_compressed()
            }

            /// Reads a compressed point, and checks that it is in the group.
            ///
            /// # Errors
            ///
            /// [`Error::Decode`] with the cause, if the bytes encode no point of the group. For a public key,
            /// `Error::IdentityKey` if the point is the identity.
            pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                Self::decoded(Affine::from_compressed(bytes)?)
            }

            /// Encodes the point in uncompressed form. On BN254 this is the form that Ethereum's contracts take.
            pub fn to_uncompressed(&self) -> <V::$group<C> as Model>::Uncompressed {
                self.0.to_uncompressed()
            }

            /// Reads an uncompressed point, and checks that it is in the group.
            ///
            /// # Errors
            ///
            /// The errors are the same as for [`from_bytes`](Self::from_bytes).
            pub fn from_uncompressed(bytes: &[u8]) -> Result<Self, Error> {
                Self::decoded(Affine::from_uncompressed(bytes)?)
            }
        }

        impl<C: Curve, V: Variant> Hash for $name<C, V> {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.to_bytes().hash(state);
            }
        }

        impl<C: Curve, V: Variant> fmt::Debug for $name<C, V> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({self})", stringify!($name))
            }
        }

        impl<C: Curve, V: Variant> fmt::Display for $name<C, V> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&self.0, f)
            }
        }

        impl<C: Curve, V: Variant> FromStr for $name<C, V> {
            type Err = Error;
            fn from_str(text: &str) -> Result<Self, Error> {
                Self::decoded(text.parse()?)
            }
        }

        #[cfg(feature = "serde")]
        impl<C: Curve, V: Variant> serde::Serialize for $name<C, V> {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                self.0.serialize(to)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de, C: Curve, V: Variant> serde::Deserialize<'de> for $name<C, V> {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                Self::decoded(Affine::deserialize(from)?).map_err(serde::de::Error::custom)
            }
        }
    };
}

wrapper! {
    /// A public key. Every value has passed the draft's `KeyValidate`: it is in the group, and is
    /// not the identity.
    PublicKey in Keys
}

wrapper! {
    /// A signature, or an aggregate of signatures.
    Signature in Signatures
}

wrapper! {
    /// A proof that the owner of a public key knows its secret.
    Proof in Signatures
}

impl<C: Curve, V: Variant> PublicKey<C, V> {
    /// Makes a public key from a point of the group.
    ///
    /// # Errors
    ///
    /// If it is the identity, or is not on the curve.
    pub fn from_point(point: Affine<V::Keys<C>>) -> Result<Self, Error> {
        if point.is_identity().into() {
            return Err(Error::IdentityKey);
        }
        if point.is_undefined_vartime() {
            return Err(DecodeError::NotOnCurve.into());
        }
        Ok(Self(point))
    }

    fn decoded(point: Affine<V::Keys<C>>) -> Result<Self, Error> {
        Self::from_point(point)
    }

    pub(super) fn sum(keys: &mut dyn Iterator<Item = &Self>) -> Result<Self, Error> {
        Self::from_point(sum(&mut keys.map(Self::point))?)
    }
}

impl<C: Curve, V: Variant> Signature<C, V> {
    /// Makes a signature from a point of the group.
    pub fn from_point(point: Affine<V::Signatures<C>>) -> Self {
        Self(point)
    }

    fn decoded(point: Affine<V::Signatures<C>>) -> Result<Self, Error> {
        Ok(Self(point))
    }

    /// Aggregates signatures, which may themselves be aggregates, into one signature of the same size. Their
    /// order does not matter. For signatures that arrive one at a time, use [`Aggregate`](super::Aggregate).
    ///
    /// # Errors
    ///
    /// If there are none.
    pub fn aggregate<'a>(signatures: impl IntoIterator<Item = &'a Self>) -> Result<Self, Error> {
        sum(&mut signatures.into_iter().map(Self::point)).map(Self)
    }
}

impl<C: Curve, V: Variant> Proof<C, V> {
    /// Makes a proof of possession from a point of the group.
    pub fn from_point(point: Affine<V::Signatures<C>>) -> Self {
        Self(point)
    }

    fn decoded(point: Affine<V::Signatures<C>>) -> Result<Self, Error> {
        Ok(Self(point))
    }
}

fn sum<M: Model>(points: &mut dyn Iterator<Item = &Affine<M>>) -> Result<Affine<M>, Error> {
    let first = points.next().ok_or(Error::Empty)?;
    let Some(second) = points.next() else {
        return Ok(*first);
    };
    let points = &mut [first, second].into_iter().chain(points);
    #[cfg(feature = "alloc")]
    let sum = crate::curves::msm::sum(points);
    #[cfg(not(feature = "alloc"))]
    let sum = points.fold(RunningSum::IDENTITY, |mut sum, point| {
        sum.add_vartime(point);
        sum
    });
    Ok(sum.to_affine_vartime())
}
