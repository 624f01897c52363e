//! Run-time dispatch: the macros that choose a carrier for a call, and run the call on it. `on_backend!` serves
//! single operations, and `on_lanes!` serves lists. Each has one arm for every entry of `instruction_sets!`.

use super::TimingMode;
use super::optimised::may_vectorise;

/// Calls `f` in the [`TimingMode`]. The argument of `f` says whether it may run vector code. Mark the closure
/// `#[inline(always)]`.
///
/// This function is never inlined, so that once a crate has compiled it for some curve, the crates that depend
/// on that one can reuse the compiled code.
#[inline(never)]
pub fn dispatch<T, F: FnOnce(bool) -> T>(f: F) -> T {
    let _mode = TimingMode::enter();
    f(may_vectorise::<F>())
}

/// `on_backend!(S, f::<A>(x))` calls `f::<A, K>(cpu, x)`. `K` is the carrier that
/// [`Backend::select`](super::Backend::select) picks for the residue systems `S`, and `cpu` its token.
///
/// The macro is equivalent to the following. No code is compiled for an instruction set that the build leaves
/// out, or for which the field has no residue system.
///
/// ```text
/// match Backend::select::<S>() {
///     Backend::Ifma => f::<A, Residues<S, Ifma>>(Ifma::new()?, x),
///     …
///     _ => f::<A, Plain<S>>(AnyCpu, x),
/// }
/// ```
macro_rules! on_backend {
    ($systems:ty, $($f:ident)::+ ::<$($generic:ty),*>($($argument:expr),*)) => {
        $crate::field::backend::dispatch(#[inline(always)] |_may_vectorise| {
            use $crate::field::backend;
            #[cfg(vectors)]
            backend::isa::instruction_sets!(backend::return_on_residues! {
                _may_vectorise, $systems, [$($f)::+] [$($generic),*] [$($argument),*]
            });
            $($f)::+::<$($generic,)* backend::limbs::Plain<$systems>>(backend::AnyCpu, $($argument),*)
        })
    };
}
pub(crate) use on_backend;

/// The vector arms of [`on_backend!`].
#[cfg(vectors)]
macro_rules! return_on_residues {
    (@ $selected:ident, $set:ident, $systems:ty, [$($f:tt)+] [$($generic:ty),*] [$($argument:expr),*]) => {
        if const { <backend::isa::$set as backend::isa::Isa>::IS_BUILT && backend::Backend::$set.suits::<$systems>() } {
            if $selected == Some(backend::Backend::$set) && let Some(cpu) = backend::isa::$set::new() {
                type Carrier<S> = backend::residues::Residues<S, backend::isa::$set>;
                return $($f)+::<$($generic,)* Carrier<$systems>>(cpu, $($argument),*);
            }
        }
    };
    (
        $may_vectorise:ident, $systems:ty, $f:tt $generics:tt $arguments:tt
        $($(#[$doc:meta])* $set:ident $name:tt $shortest:literal $narrower:tt,)*
    ) => {
        let selected = $may_vectorise.then(backend::Backend::select::<$systems>);
        $(backend::return_on_residues!(@ selected, $set, $systems, $f $generics $arguments);)*
    };
}
#[cfg(vectors)]
pub(crate) use return_on_residues;

/// Runs `body` on vector lanes, if it can. `on_lanes!(M, N, |isa| body)` binds `isa` to the token of the
/// fastest usable instruction set for long lists of `Fp<M, N>`, and gives `Some(body)`. It gives `None` if
/// there is no such set.
///
/// `on_lanes!(M, N, [len, MOST], |isa| body)` chooses a set for the first elements of a list of length `len`,
/// and also gives `None` if the list is so short that words are faster. The constant `MOST` is an upper bound
/// on `len`: no code is compiled for a set that needs a longer list.
macro_rules! on_lanes {
    ($m:ty, $n:ident, $([$len:expr, $most:ident],)? |$isa:ident| $body:expr) => {{
        #[cfg(all(vectors, optimised))]
        let result = $crate::field::backend::dispatch(#[inline(always)] |may_vectorise| {
            use $crate::field::backend::{self, lanes::Lanes};
            backend::isa::instruction_sets!(backend::return_on_lanes! {
                [may_vectorise, $m, $n, $isa, $body] [$($len, $most)?]
            });
            None
        });
        #[cfg(not(all(vectors, optimised)))]
        let result = None;
        result
    }};
}
pub(crate) use on_lanes;

/// The arms of [`on_lanes!`].
#[cfg(all(vectors, optimised))]
macro_rules! return_on_lanes {
    (@ [$may_vectorise:ident, $m:ty, $n:ident, $isa:ident, $body:expr] $backend:ident $set:ident, $is_compiled:expr, $is_long:expr) => {
        if const { <backend::isa::$set as backend::isa::Isa>::IS_BUILT && $is_compiled && Lanes::<$m, $n, backend::isa::$set>::SUITS } {
            if $may_vectorise && $is_long && backend::Backend::$backend.is_usable() && let Some($isa) = backend::isa::$set::new() {
                return Some($body);
            }
        }
    };
    ($call:tt [] $($(#[$doc:meta])* $set:ident $name:tt $shortest:literal $narrower:tt,)*) => {
        $(backend::return_on_lanes!(@ $call $set $set, true, true);)*
    };
    ($call:tt [$len:expr, $most:ident] $($(#[$doc:meta])* $set:ident $name:tt $shortest:literal [$($narrower:ident $least:literal)?],)*) => {$(
        backend::return_on_lanes!(@ $call $set $set, $most > $shortest, $len > $shortest);
        $(backend::return_on_lanes!(@ $call $set $narrower, $most > $least, $len > $least);)?
    )*};
}
#[cfg(all(vectors, optimised))]
pub(crate) use return_on_lanes;
