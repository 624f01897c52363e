//! Twins of the engine's private macros, and the carriers that formulas are compared on.

use sextic::__internals::{Ring, Value};
use sextic::field::Field;

/// A field in words, with the engine's unreduced products too.
pub trait RawField: Field + Ring<Reduced = Self> + Value {}

impl<F: Field + Ring<Reduced = F> + Value> RawField for F {}

/// Evaluates linear formulas in the named references.
macro_rules! linear {
    (|$first:ident $(, $rest:ident)*| [$($formula:expr),+ $(,)?]) => {
        sextic::__internals::evaluate($first, #[inline(always)] move || {
            let $first = sextic::__internals::Term($first);
            $(let $rest = sextic::__internals::Term($rest);)*
            linear!(@list $($formula,)+)
        })
    };
    (@list) => { () };
    (@list $first:expr, $($rest:expr,)*) => { ($first, linear!(@list $($rest,)*)) };
}
pub(crate) use linear;

/// Runs a formula on the named values, and completes the reductions that it ends with.
macro_rules! round {
    (|$first:ident $(, $rest:ident)*| $formula:expr) => {
        sextic::__internals::run_round($first, #[inline(always)] move |place| {
            let mut slot = std::mem::MaybeUninit::uninit();
            let $first = sextic::__internals::in_round($first, place, &mut slot);
            $(
                let mut slot = std::mem::MaybeUninit::uninit();
                let $rest = sextic::__internals::in_round($rest, place, &mut slot);
            )*
            $formula
        })
    };
}
pub(crate) use round;

/// `on_residues!(f::<C>(x))` calls `f::<C, K>(cpu, name, x)` with the residues `K` of AVX2, if the
/// processor has it. The audit proves no bounds for the alternatives, so their values are checked.
macro_rules! on_residues {
    ($f:ident::<$curve:ident>($($argument:expr),*)) => {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = sextic::__internals::isa::Avx2::new() {
            type Carrier<S> = sextic::__internals::Residues<S, sextic::__internals::isa::Avx2>;
            $f::<$curve, Carrier<$curve::Residues>>(cpu, "AVX2", $($argument),*);
        }
    };
}
pub(crate) use on_residues;
