//! The vocabulary in which every formula of the engine is written, once for all back ends.
//!
//! Reductions modulo p are the expensive part of field arithmetic, so a formula is a sequence of *rounds*. A
//! round takes reduced values, forms sums of unreduced (*wide*) products, and reduces each result once. A
//! *carrier* is the form in which a back end holds a reduced element of Fp between rounds.
//!
//! ```text
//!  between rounds            inside a round
//!
//!  Value ─── round! ───▶  Ring ── mul_wide ──▶ Ring::Wide ── Ring::reduce ──▶ Ring::Reduced
//!    ▲                  (Value::InRound)                                          │
//!    │                   └─ linear! ─┘          └─ linear! ─┘                     │
//!    └──────────────── Carrier::run_round completes the reductions ───────────────┘
//!
//!  Fp itself is a Carrier between rounds, and a BaseRing inside one.
//!  An Extension of a Value is a Value, and an Extension of a Ring is a Ring.
//! ```
//!
//! | File | Defines |
//! |---|---|
//! | `carrier` | [`Carrier`], [`Value`], and [`Values`], which is a value or an array of them |
//! | `ring` | [`Ring`] and [`BaseRing`]: products, and the reduction that ends a round |
//! | `linear`, `formula` | [`Linear`] and `linear!`: sums and small multiples, of elements or of products |
//! | `factor` | Those small constants as types, so that a multiple compiles to just its additions |
//! | `extension` | [`Extension`], the one type of every step of a tower |
//! | `in_place` | Ways to build a large result without copying it |
//!
//! [`ValueLayout`] and [`RingLayout`] hold the `unsafe` promises about memory. They stand apart from
//! [`Value`] and [`Ring`] so that `tower/` can implement those two without `unsafe`.
//!
//! # One round, worked through
//!
//! Let `a`, `b` and `c` be references to values in Fp2, and suppose that we want a·b − 2c².
//!
//! ```text
//! round!(|a, b, c| {                                       // 1
//!     let (ab, cc) = (&a.mul_wide(b), &c.square_wide());   // 2
//!     Ring::reduce(&mut linear!(|ab, cc| [ab - cc.by::<2>()]))   // 3, 4
//! })
//! ```
//!
//! | Step | On words | On residues |
//! |---|---|---|
//! | 1. The names are bound again, now to elements of a [`Ring`] | They borrow the same words | The body will run once for each vector register of an element. They are that register of each coefficient |
//! | 2. `tower/quadratic.rs` forms the products | Each coefficient is an integer of twice the length | Each is a product lane by lane, modulo one small prime in each lane |
//! | 3. `linear!` combines them | It adds those integers | It adds the registers |
//! | 4. The two coefficients are reduced | Two Montgomery reductions run | The registers are only stored, since a reduction needs all of an element. After the last register, one kernel reduces both coefficients |
//!
//! So a result cannot be used inside its own round, and its type, [`RingLayout::Reduced`], has no arithmetic.

mod carrier;
mod extension;
#[cfg_attr(not(any(vectors, feature = "__internals")), allow(dead_code))]
pub(super) mod factor;
mod formula;
pub(super) mod in_place;
pub(super) mod linear;
pub(super) mod ring;

use core::mem::MaybeUninit;

pub use carrier::{Carrier, CpuOf, Secrecy, Value, ValueLayout, Values};
pub use extension::Extension;
pub use factor::{Factor, Generator, Integer, NonResidue, One, OnePlus, Scaled, Small};
pub(crate) use formula::linear;
pub use formula::{Term, evaluate};
pub(crate) use in_place::in_place;
pub(super) use in_place::{build, filled};
pub use in_place::{empty_slots, gather, map_array, out_of_line};
pub use linear::Linear;
pub(crate) use ring::subroutine;
pub use ring::{BaseRing, Place, Ring, RingLayout, bounded, run_chain, run_subroutine};

use super::{Elements, Picks, element, inlined, mask_of, unrolled};

/// Presents `value` to the formula of a round, as an element of its [`Ring`].
///
/// On residues this copies one register of each coefficient, the one that `place` names, into `slot`. A carrier
/// that is its own ring, such as words, is borrowed as it stands, and `slot` is not used.
#[inline(always)]
pub fn in_round<'a, V: Value>(
    value: &'a V,
    place: Place<V::InRound>,
    slot: &'a mut MaybeUninit<V::InRound>,
) -> &'a V::InRound {
    // SAFETY: by `ValueLayout`, `V` is an array of `DEGREE` carriers and `V::InRound` has as many coefficients.
    // If `IS_OWN_RING`, both have the same type of coefficient, so the cast is valid. Otherwise
    // `each_coefficient` visits exactly the indices below `DEGREE`, so every access is in bounds and all of
    // `slot` is written.
    unsafe {
        if const { <V::Base as Carrier>::IS_OWN_RING } {
            return &*core::ptr::from_ref(value).cast();
        }
        let from = core::ptr::from_ref(value).cast::<V::Base>();
        let to = slot
            .as_mut_ptr()
            .cast::<<V::Base as ValueLayout>::InRound>();
        let copy = &mut inlined!(|i| to.add(i).write((*from.add(i)).part_at(place)));
        V::InRound::each_coefficient(0, copy);
        slot.assume_init_ref()
    }
}

/// The function behind `round!`. The value `like` only supplies the carrier's type and its processor token.
#[inline(always)]
pub fn run_round<V: Value, O: Values<Base = V::Base>>(
    like: &V,
    formula: impl Fn(Place<V::InRound>) -> O::Pending,
) -> O {
    V::Base::run_round(like.cpu(), formula)
}

/// Runs one round. In `round!(|a, b| formula)`, the names `a` and `b` are references to [`Value`]s, which the
/// formula sees as elements of their [`Ring`]. The formula ends with a reduction or an array of them, and the
/// macro returns the reduced value or array. `round!(place, |a, b| formula)` also gives a name to the
/// [`Place`], which some operations of a ring need.
///
/// On words this is the formula and nothing more. On residues the formula runs once for each
/// register, and then one call of a kernel does all its reductions.
macro_rules! round {
    (|$($input:ident),+| $formula:expr) => {
        $crate::field::backend::round!(place, |$($input),+| $formula)
    };
    ($place:ident, |$first:ident $(, $rest:ident)*| $formula:expr) => {
        $crate::field::backend::run_round($first, #[inline(always)] move |$place| {
            let mut slot = core::mem::MaybeUninit::uninit();
            let $first = $crate::field::backend::in_round($first, $place, &mut slot);
            $(
                let mut slot = core::mem::MaybeUninit::uninit();
                let $rest = $crate::field::backend::in_round($rest, $place, &mut slot);
            )*
            $formula
        })
    };
}
pub(crate) use round;

/// The function behind [`update!`].
#[inline(always)]
pub fn run_update<V: Value>(
    value: &mut V,
    formula: impl Fn(Place<V::InRound>, &V) -> <V as Values>::Pending,
) {
    V::Base::run_update(value, formula);
}

/// Runs a [`round!`] whose results replace one of its inputs. In `update!(place, x, |a, b| formula)`, the
/// formula reads the mutable reference `x` and the shared references `a` and `b`, and its results are stored in
/// `*x`. Residues do that in place, which saves a copy and room in the cache.
macro_rules! update {
    ($place:ident, $value:ident, || $formula:expr) => {
        $crate::field::backend::update!($place, $value, | | $formula)
    };
    ($place:ident, $value:ident, |$($input:ident),*| $formula:expr) => {
        $crate::field::backend::run_update($value, #[inline(always)] move |$place, $value| {
            let mut slot = core::mem::MaybeUninit::uninit();
            let $value = $crate::field::backend::in_round($value, $place, &mut slot);
            $(
                let mut slot = core::mem::MaybeUninit::uninit();
                let $input = $crate::field::backend::in_round($input, $place, &mut slot);
            )*
            $formula
        })
    };
}
pub(crate) use update;
