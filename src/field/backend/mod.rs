//! The back ends, and what a formula may ask of them. All the `unsafe` of the engine is here.
//!
//! | Folder | Holds |
//! |---|---|
//! | `round` | The vocabulary of formulas: carriers, rounds and rings. Start here |
//! | `words` | Fp in 64-bit words, on any processor |
//! | `limbs` | Fp in limbs of about 28 bits, for processors with a 32-bit multiplier |
//! | `residues` | Fp in a residue number system, on vector registers |
//! | `lanes` | Lists in Fp or Fr, with one element in each lane of the vector registers |
//! | `audit` | A stand-in for Fp, which measures the sizes of sums and counts operations |
//! | `isa` | The vector instruction sets, the list of them, and their portable twins |

#[cfg(feature = "std")]
pub mod audit;
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
mod bundle;
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
mod bundled;
mod dispatch;
#[cfg(feature = "alloc")]
mod fused;
#[cfg_attr(not(any(vectors, feature = "__internals")), allow(dead_code))]
pub mod isa;
#[cfg(any(all(vectors, optimised), feature = "__internals"))]
pub mod lanes;
pub mod limbs;
mod mask;
mod optimised;
mod picks;
mod raw;
#[cfg_attr(not(any(vectors, feature = "__internals")), allow(dead_code))]
pub mod residues;
mod round;
pub mod select;
mod timing;
mod unroll;
mod words;

#[cfg(feature = "alloc")]
pub(crate) use bundle::on_bundle;
#[cfg_attr(not(feature = "alloc"), allow(unused_imports))]
pub use bundle::{Bundle, BundleTask, LaneMask, MOST_LANES, power_of_two, prefetch};
pub use bundled::Bundled;
pub use dispatch::dispatch;
#[cfg(all(vectors, optimised))]
pub(crate) use dispatch::return_on_lanes;
#[cfg(vectors)]
pub(crate) use dispatch::return_on_residues;
pub(crate) use dispatch::{on_backend, on_lanes};
#[cfg(feature = "alloc")]
pub use fused::*;
pub use mask::{Logic, all_equal, choice, mask, mask_of, opaque};
pub use picks::Picks;
pub use raw::{Elements, InWords, Raw, Sealed};
pub use round::*;
pub use select::Backend;
pub use timing::TimingMode;
use unroll::unrolled_array;
pub(crate) use unroll::{inlined, unrolled};
#[cfg(feature = "__internals")]
pub use words::kernels;
pub use words::{AnyCpu, divstep, element, word_by_word, words_of};
