//! Compiles the curves that the features `prebuilt-…` name inside this crate, and so under this crate's build
//! profile.
//!
//! Generic code is normally compiled by the crate that instantiates it, under that crate's profile. But an
//! `#[inline(never)]` function is reused from a dependency that has already compiled the same instance. Every
//! kernel on words is such a function, and so is every entry into a back end.

use core::hint::black_box;
use core::ops::{Add, Mul};

use crate::curves::{Affine, Model, OnCurve, OnTwist, Projective};
use crate::*;

/// Forces these functions to be compiled, without calling any.
macro_rules! compile {
    ($($function:expr),* $(,)?) => {{
        $(black_box($function as *const ());)*
    }};
}

fn group<M: Model>() {
    compile! {
        <Projective<M> as Add>::add,
        <Projective<M> as Add<Affine<M>>>::add,
        <Projective<M> as Mul<Scalar<M::Curve>>>::mul,
        Projective::<M>::double,
        Projective::<M>::mul_vartime,
        Projective::<M>::hash,
        Projective::<M>::to_compressed,
        Projective::<M>::from_compressed,
    }
    #[cfg(feature = "alloc")]
    compile!(Projective::<M>::msm_vartime);
}

fn curve<C: Curve>() {
    group::<OnCurve<C>>();
    group::<OnTwist<C>>();
    compile! {
        Backend::of::<C>,
        pairing::<C>,
        multi_pairing::<C>,
        <G2Prepared<C> as From<G2Affine<C>>>::from,
        miller_loop_prepared::<C>,
        <Gt<C> as Add>::add,
        <Gt<C> as Mul<Scalar<C>>>::mul,
        Gt::<C>::from_bytes,
    }
}

/// Instantiates the prebuilt curves. Nothing calls this function; it is public so that it gets compiled.
#[inline(never)]
pub fn prebuild() {
    include!(concat!(env!("OUT_DIR"), "/prebuilt.rs"))
}
