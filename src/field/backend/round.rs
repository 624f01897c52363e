//! Rounds: sums of products, each reduced once.

use core::mem::MaybeUninit;

use super::{Carrier, Linear, Place, Value, ValueLayout, Values, inlined};

/// The part of `value` that a round works on at `place`. Words are not copied.
#[inline(always)]
pub fn slice<'a, V: Value>(
    value: &'a V,
    place: Place<V::Slice>,
    slot: &'a mut MaybeUninit<V::Slice>,
) -> &'a V::Slice {
    // SAFETY: `ValueLayout` promises the layouts, and every coefficient of the slot is written.
    unsafe {
        if const { <V::Base as Carrier>::IS_OWN_SLICE } {
            return &*core::ptr::from_ref(value).cast();
        }
        let from = core::ptr::from_ref(value).cast::<V::Base>();
        let to = slot.as_mut_ptr().cast::<<V::Base as ValueLayout>::Slice>();
        let copy = &mut inlined!(|i| to.add(i).write((*from.add(i)).slice_at(place)));
        V::Slice::each_coefficient(0, copy);
        slot.assume_init_ref()
    }
}

/// See `round!`. The first argument gives the carrier.
#[inline(always)]
pub fn run_round<V: Value, O: Values<Base = V::Base>>(
    like: &V,
    formula: impl Fn(Place<V::Slice>) -> O::Pending,
) -> O {
    V::Base::run_round(like.cpu(), formula)
}

/// `round!(|a, b| formula)` gives the formula the named references to [`Value`]s as elements of their
/// [`Ring`](super::Ring), and returns the reductions that it ends with: one value, or an array.
/// `round!(place, |a, b| formula)` also names the [`Place`].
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
            let $first = $crate::field::backend::slice($first, $place, &mut slot);
            $(
                let mut slot = core::mem::MaybeUninit::uninit();
                let $rest = $crate::field::backend::slice($rest, $place, &mut slot);
            )*
            $formula
        })
    };
}
pub(crate) use round;

/// See [`update!`].
#[inline(always)]
pub fn run_update<V: Value>(
    value: &mut V,
    formula: impl Fn(Place<V::Slice>, &V) -> <V as Values>::Pending,
) {
    V::Base::run_update(value, formula);
}

/// `update!(place, x, |a, b| formula)` is a [`round!`] on `x: &mut` and the references `a` and `b`,
/// whose results replace `*x`. Residues do that in place, which saves a copy and room in the cache.
macro_rules! update {
    ($place:ident, $value:ident, || $formula:expr) => {
        $crate::field::backend::update!($place, $value, | | $formula)
    };
    ($place:ident, $value:ident, |$($input:ident),*| $formula:expr) => {
        $crate::field::backend::run_update($value, #[inline(always)] move |$place, $value| {
            let mut slot = core::mem::MaybeUninit::uninit();
            let $value = $crate::field::backend::slice($value, $place, &mut slot);
            $(
                let mut slot = core::mem::MaybeUninit::uninit();
                let $input = $crate::field::backend::slice($input, $place, &mut slot);
            )*
            $formula
        })
    };
}
pub(crate) use update;
