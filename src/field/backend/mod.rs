//! The back ends, and what a formula may ask of them. All the `unsafe` of the engine is here.
//!
//! A [`Carrier`] holds reduced elements of Fp. A formula is a sequence of *rounds* ([`round!`]): each
//! takes reduced values, forms sums of products in a [`Ring`], and reduces every result once.
//!
//! | Folder | Holds |
//! |---|---|
//! | `words` | Fp in 64-bit words, on any processor |
//! | `limbs` | Fp in limbs of about 28 bits, where the multiplier has 32 |
//! | `residues` | Fp in a residue number system, on vector registers |
//! | `lanes` | Lists in Fp or Fr, an element in each lane of the vector registers |
//! | `audit` | No value: the sizes of sums, and counts of operations |
//! | `isa` | The vector instruction sets, and their models in plain Rust |

#[cfg(feature = "std")]
pub mod audit;
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
mod bundle;
mod carrier;
mod dispatch;
mod extension;
#[cfg_attr(not(any(vectors, feature = "__internals")), allow(dead_code))]
mod factor;
mod formula;
mod in_place;
#[cfg_attr(not(any(vectors, feature = "__internals")), allow(dead_code))]
pub mod isa;
#[cfg(any(all(vectors, optimised), feature = "__internals"))]
pub mod lanes;
pub mod limbs;
mod linear;
mod mask;
mod raw;
#[cfg_attr(not(any(vectors, feature = "__internals")), allow(dead_code))]
pub mod residues;
mod ring;
mod round;
pub mod select;
mod timing;
mod unroll;
mod words;

#[cfg_attr(not(feature = "alloc"), allow(unused_imports))]
pub use bundle::{Bundle, BundleTask, Bundled, MOST_LANES, power_of_two, prefetch};
pub use carrier::{Arithmetic, Carrier, Cpu, CpuOf, Value, ValueLayout, Values};
pub use dispatch::dispatch;
pub use extension::Extension;
pub use factor::{Factor, Generator, Integer, NonResidue, One, OnePlus, Scaled, Small};
pub(crate) use formula::linear;
pub use formula::{Term, evaluate};
pub(crate) use in_place::in_place;
pub use in_place::{Each, empty_slots, gather, out_of_line};
use in_place::{build, filled};
pub use linear::Linear;
pub use mask::{Logic, all_equal, choice, mask, mask_of, opaque};
pub use raw::{Elements, InWords, Raw, Sealed, Words};
pub(crate) use ring::subroutine;
pub use ring::{BaseRing, Place, Ring, RingLayout, bounded, run_chain, run_subroutine};
pub(crate) use round::{round, update};
pub use round::{run_round, run_update, slice};
pub use select::Backend;
pub(crate) use select::{on_backend, on_lanes};
pub use timing::TimingMode;
use unroll::unrolled_array;
pub(crate) use unroll::{inlined, unrolled};
#[cfg(feature = "__internals")]
pub use words::kernels;
pub use words::{AnyCpu, element, words};
