//! Cryptographic pairings on elliptic curves, in constant time, for BLS signatures, zero-knowledge proofs, KZG
//! commitments and identity-based encryption.
//!
//! Thirteen curves are built in, from [`Bn254`] and [`Bls12_381`] up to [`Bls24_509`] at 192 bits of security and
//! [`Bls48_581`] at 256. The curve is a type parameter, so one program serves them all. The types implement the
//! traits of the crates `ff`, `group` and `pairing`. **No outside audit has been done.**
//!
//! This program, which also needs `rand = "0.10"`, checks that the pairing is bilinear. Run it with `--release`,
//! because a debug build is over ten times slower.
//!
//! ```
//! use sextic::{Bls24_509 as C, G1, G2, Scalar, pairing, prelude::*};
//!
//! let a = Scalar::<C>::random(&mut rand::rng());
//! let (p, q) = (G1::<C>::generator(), G2::<C>::generator());
//!
//! // e(aP, Q) = e(P, aQ). A pairing takes affine points, which `into` gives.
//! assert_eq!(pairing(&(p * a).into(), &q.into()), pairing(&p.into(), &(q * a).into()));
//! ```
//!
//! # The API by task
//!
//! | You want to | Use |
//! |---|---|
//! | Have methods such as `random` and `invert` in scope | [`prelude`] |
//! | Sign and verify, aggregate signatures, or split a key | [`bls`] |
//! | Compute with scalars and points | [`Scalar`], [`G1`], [`G2`], [`Gt`]; [`FixedBase`] to multiply one base often |
//! | Compute a pairing | [`pairing()`], on a [`G1Affine`] and a [`G2Affine`]; [`pairing_batch`] for each pair of a list |
//! | Check an equation of pairings, or compute a product | [`pairing_check`], [`pairing_check_vartime`], [`multi_pairing`] |
//! | Pair often with one point of G2 | [`G2Prepared`], [`miller_loop_prepared`] |
//! | Delay the final exponentiation | [`miller_loop`], [`MillerValue`] |
//! | Get the value that a paper defines | [`pairing_exact`], [`classical`], [`beta_weil()`] |
//! | Hash to a point or a field | [`G1::hash`](curves::Projective::hash), [`hash`] |
//! | Turn values into bytes and back | [`to_compressed`](curves::Affine::to_compressed), [`from_compressed`](curves::Affine::from_compressed), [`Bytes`]; [`Format`] for another library's bytes |
//! | Run a multi-scalar multiplication (MSM) | [`msm`](curves::Projective::msm), [`msm_vartime`](curves::Projective::msm_vartime), [`MsmTable`] |
//! | Run an FFT, or compute on lists of scalars | [`fft`], [`slices`] |
//! | Use several cores | [`parallel`] |
//! | Write code for any curve | [`Curve`], [`curves::CurveParams`] |
//! | Use a curve that is not built in | `derive::Card` in a build script, and then [`include_curve!`] |
//! | Compute in finite fields | [`field`], [`tower`], [`curves::fields`] |
//! | See or limit the instructions in use | [`Backend`] |
//!
//! # What names promise
//!
//! - **A plain name takes constant time in its secrets.** A name that ends in `_vartime` is faster, and its running
//!   time may reveal its inputs. The exceptions are meant for public data: BLS verification, aggregation and the
//!   combining of shares; [`MsmTable`]; `Debug`, `Hash`, `group::Wnaf` and comparisons of [`Bytes`]; and the
//!   modules `derive` and `reference`.
//! - **A decoder checks its input,** and returns an error that names the cause. For a point or an element of GT
//!   that includes the subgroup check, which a name that ends in `_unchecked` skips. Use such a name only on bytes
//!   that you trust. The decoders of points accept the identity.
//!
//! # Notation
//!
//! A curve y² = x³ + b is defined over Fp, the field of the prime p. The groups G1, G2 and GT have the prime order
//! r. G1 lies on the curve. G2 lies on the curve's sextic twist over Fq, the extension of Fp of degree k/6, where k
//! is the embedding degree. GT lies in the field of pᵏ elements.
//!
//! # Features
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `std` | yes | `alloc`, and [`OperationCount`]. Without it the crate is `no_std` |
//! | `alloc` | through `std` | MSMs, FFTs, tables, batches and threshold signatures. A pairing never allocates |
//! | `asm` | yes | Assembly for x86-64 and aarch64 |
//! | `simd` | yes | Vector code for AVX2 and AVX-512, chosen at run time |
//! | `parallel` | yes | The module [`parallel`], on rayon |
//! | `bits` | yes | `ff::PrimeFieldBits` on scalars, which `bellman` needs |
//! | `serde` | no | `Serialize` and `Deserialize` |
//! | `derive` | no | The module `derive`, which declares curves and searches for seeds |
//! | `reference` | no | The module `reference`, with slow textbook pairings of any embedding degree |
//! | `prebuilt-bn254`, … | no | That curve compiled inside this crate, so that a debug build can optimise it |
//!
//! # The manual
//!
//! The folder `docs` of the repository and of the package has the guide, which begins at `docs/guide/README.md`. It
//! covers choosing a curve, migrating from other libraries, fast debug builds and security. Beside it are the byte
//! formats, the timings and the internals.
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

// Generated code says `::sextic`, here as in any other crate.
extern crate self as sextic;

#[cfg(feature = "__internals")]
#[doc(hidden)]
pub mod __internals;
pub mod bls;
pub mod curves;
mod encoding;
#[cfg(feature = "alloc")]
pub mod fft;
pub mod field;
pub mod hash;
mod named;
mod pairing;
#[cfg(feature = "parallel")]
pub mod parallel;
#[cfg(all(prebuilt, not(test)))]
mod prebuilt;
pub mod prelude;
#[cfg(feature = "alloc")]
pub mod slices;
pub mod tower;
mod traits;

pub use curves::{bytes::Bytes, scalar::Scalar};
#[cfg(feature = "alloc")]
pub use curves::{msm::LengthMismatch, msm::MsmTable, mul::fixed_base::FixedBase};
#[cfg(feature = "alloc")]
pub use encoding::BatchError;
pub use encoding::{DecodeError, Format};
pub use named::*;
#[cfg(feature = "std")]
pub use pairing::OperationCount;
#[cfg(feature = "alloc")]
pub use pairing::pairing_batch;
pub use pairing::{
    Backend, Curve, G1, G1Affine, G2, G2Affine, G2Prepared, Gt, MillerValue, beta_weil, classical,
    miller_loop, miller_loop_prepared, multi_pairing, pairing, pairing_check,
    pairing_check_vartime, pairing_exact,
};
#[cfg(feature = "derive")]
#[doc(inline)]
pub use sextic_codegen as derive;
#[cfg(feature = "reference")]
#[doc(inline)]
pub use sextic_reference as reference;

/// What generated code names. Like every hidden item, it may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use ::pairing::{Engine, MultiMillerLoop};
    pub use sextic_bounds::{Multiplier, Sums, System};

    pub use crate::encoding::point_len;
    pub use crate::field::backend::Carrier;
    pub use crate::field::backend::limbs::Limbs;
    pub use crate::field::backend::residues::{By4, By8, ResidueSystems, TableBytes};
    pub use crate::pairing::gt::generator::GeneratorCell;
    #[cfg(all(prebuilt, not(test)))]
    pub use crate::prebuilt::prebuild;
}
