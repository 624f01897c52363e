//! The traits of `group`, with `Hash` and `Zeroize`.

use core::hash::{Hash, Hasher};

use ff::Field as _;
use group::prime::{PrimeCurve, PrimeGroup};
use group::{CurveAffine, Group, GroupEncoding, UncompressedEncoding};
use rand_core::TryRng;
use subtle::{Choice, ConditionallySelectable, CtOption};
use zeroize::DefaultIsZeroes;

use crate::curves::{Affine, Model, Projective, Scalar};
use crate::encoding::DecodeError;
use crate::field::backend::{TimingMode, choice};
use crate::pairing::{Curve, Gt, MillerValue};
use crate::tower::Fk;

fn optional<T: Default>(result: Result<T, DecodeError>) -> CtOption<T> {
    let is_some = Choice::from(u8::from(result.is_ok()));
    CtOption::new(result.unwrap_or_default(), is_some)
}

impl<M: Model> Group for Projective<M> {
    type Scalar = Scalar<M::Curve>;

    /// Picks a random point of the curve and clears its cofactor, so that not even the output of `rng` reveals
    /// the discrete logarithm. The running time depends only on the draws that are discarded.
    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        loop {
            let x = M::Field::try_random(rng)?;
            let negate = choice(rng.try_next_u32()? & 1 == 1);
            let _mode = TimingMode::enter();
            if let Some(y) = (x.square() * x + M::b()).sqrt().into_option() {
                let y = M::Field::conditional_select(&y, &-y, negate);
                let point = Self::from(Affine { x, y }).clear_cofactor();
                if !bool::from(point.is_identity()) {
                    return Ok(point);
                }
            }
        }
    }

    fn identity() -> Self {
        Self::identity()
    }

    fn generator() -> Self {
        Self::generator()
    }

    fn is_identity(&self) -> Choice {
        self.is_identity()
    }

    fn double(&self) -> Self {
        self.double()
    }
}

impl<M: Model> group::Curve for Projective<M> {
    type Affine = Affine<M>;

    /// # Panics
    ///
    /// If the lengths differ. The trait leaves no other way to say so.
    fn batch_normalize(points: &[Self], out: &mut [Affine<M>]) {
        assert_eq!(points.len(), out.len(), "one output for each point");
        Self::batch_normalize_into(points, out);
    }

    fn to_affine(&self) -> Affine<M> {
        (*self).into()
    }
}

impl<M: Model> CurveAffine for Affine<M> {
    type Curve = Projective<M>;
    type Scalar = Scalar<M::Curve>;

    fn identity() -> Self {
        Self::identity()
    }

    fn generator() -> Self {
        Self::generator()
    }

    fn is_identity(&self) -> Choice {
        self.is_identity()
    }

    fn to_curve(&self) -> Projective<M> {
        (*self).into()
    }
}

impl<M: Model> PrimeGroup for Projective<M> {}
impl<M: Model> PrimeCurve for Projective<M> {}

#[cfg(feature = "alloc")]
impl<M: Model> group::WnafGroup for Projective<M> {
    /// The window width w that needs the fewest additions: 2^(w−1) for the table, and bits/(w + 1) for each
    /// scalar.
    fn recommended_wnaf_for_num_scalars(count: usize) -> usize {
        let bits = <Self::Scalar as ff::PrimeField>::NUM_BITS as usize;
        let additions = |w: &usize| (1 << (w - 1)) + count.saturating_mul(bits) / (w + 1);
        (2..=16).min_by_key(additions).unwrap_or(2)
    }
}

/// Implements `GroupEncoding` by a type's own encoder, decoder and unchecked decoder.
macro_rules! group_encoding {
    ($([$($generics:tt)*] $name:ty: $bytes:ty, $encode:expr, $decode:expr, $unchecked:expr;)*) => {$(
        impl<$($generics)*> GroupEncoding for $name {
            type Repr = $bytes;

            fn from_bytes(bytes: &Self::Repr) -> CtOption<Self> {
                optional($decode(bytes))
            }

            fn from_bytes_unchecked(bytes: &Self::Repr) -> CtOption<Self> {
                optional($unchecked(bytes).map(Into::into))
            }

            fn to_bytes(&self) -> Self::Repr {
                $encode(self)
            }
        }
    )*};
}

group_encoding! {
    [M: Model] Affine<M>: M::Compressed,
        Self::to_compressed, Self::from_compressed, Self::from_compressed_unchecked;
    [M: Model] Projective<M>: M::Compressed,
        Self::to_compressed, Self::from_compressed, Affine::<M>::from_compressed_unchecked;
    [C: Curve] Gt<C>: C::GtBytes, Self::to_bytes, Self::from_bytes, Self::from_bytes_unchecked;
}

impl<M: Model> UncompressedEncoding for Affine<M> {
    type Uncompressed = M::Uncompressed;

    fn from_uncompressed(bytes: &Self::Uncompressed) -> CtOption<Self> {
        optional(Self::from_uncompressed(bytes))
    }

    fn from_uncompressed_unchecked(bytes: &Self::Uncompressed) -> CtOption<Self> {
        optional(Self::from_uncompressed_unchecked(bytes))
    }

    fn to_uncompressed(&self) -> Self::Uncompressed {
        self.to_uncompressed()
    }
}

impl<C: Curve> Group for Gt<C> {
    type Scalar = Scalar<C>;

    /// The final exponentiation of a random field element.
    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        loop {
            let f = Fk::<C>::try_random(rng)?;
            let element = MillerValue::<C>(f).final_exponentiation();
            if !bool::from(f.is_zero() | element.is_identity()) {
                return Ok(element);
            }
        }
    }

    fn identity() -> Self {
        Self::identity()
    }

    /// The pairing of the generators of G1 and G2. The first call computes it, and without `std` every
    /// call does.
    fn generator() -> Self {
        C::gt_generator().get()
    }

    fn is_identity(&self) -> Choice {
        self.is_identity()
    }

    fn double(&self) -> Self {
        self.double()
    }
}

impl<C: Curve> PrimeGroup for Gt<C> {}

// `Projective` does not implement `Hash`. That would cost an inversion, and its own method `hash` means hashing
// to the curve.
impl<M: Model> Hash for Affine<M> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_compressed().hash(state);
    }
}

impl<C: Curve> Hash for Gt<C> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_bytes().hash(state);
    }
}

// Zeroising leaves the identity.
impl<M: Model> DefaultIsZeroes for Affine<M> {}
impl<M: Model> DefaultIsZeroes for Projective<M> {}
impl<C: Curve> DefaultIsZeroes for Gt<C> {}
impl<C: Curve> DefaultIsZeroes for MillerValue<C> {}
