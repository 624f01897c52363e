//! The curve y² + y = x⁵ + x³ of genus 2 over F_2^m, with k = 12.
//!
//! For m ≡ 1, 7, 17 or 23 mod 24, its Jacobian has N = q² + q + 1 + (q + 1)·2^((m+1)/2) elements.

mod divisor;
mod pairing;
mod poly;

pub use divisor::{Divisor, DivisorKind};
use num_bigint::BigUint;

use super::field::{Char2, SmallCharacteristic};
use super::sample::Sampler;
use super::{BinaryField, Group, SymmetricPairing};

/// The field of a curve. It cannot be named outside the crate, which seals [`Genus2`].
pub trait Hyperelliptic {
    type Fq: Char2;
}

/// A setting whose elements are [`Divisor`]s. Sealed.
///
/// Values of the pairing are in the basis (1, w, …, w⁵, s₀, s₀w, …, s₀w⁵), with
/// w⁶ = w⁵ + w³ + w² + 1 and s₀² = s₀ + w⁵ + w³. With N the order of the Jacobian and
/// T = −2^((3m+1)/2) − 1, their power 2T is the reduced Tate pairing's power (T² + 1)/N.
pub trait Genus2: SymmetricPairing<Element = Divisor<Self>> + Hyperelliptic {}

impl<C: SymmetricPairing<Element = Divisor<C>> + Hyperelliptic> Genus2 for C {}

fn jacobian_order<F: Char2>() -> BigUint {
    let q = F::size();
    &q * &q + (q + 1u32) * ((BigUint::from(1u32) << F::M.div_ceil(2)) + 1u32)
}

/// The Jacobian over F_2 has 13 elements. The trace maps into it, so it kills G, and on it is
/// multiplication by m, which is prime to 13. If that is the whole cofactor, the trace decides.
fn in_subgroup<C: Genus2>(divisor: &Divisor<C>) -> bool {
    const { assert!(!C::Fq::M.is_multiple_of(13)) };
    let rest = if C::cofactor() == 13u32.into() {
        divisor.trace()
    } else {
        *divisor * &C::order()
    };
    rest == Divisor::IDENTITY
}

/// Sums three points, since two reach only the divisors of type A, and clears the cofactor.
fn hash<C: Genus2>(msg: &[u8], dst: &[u8]) -> Divisor<C> {
    let mut sampler = Sampler::new(msg, dst);
    loop {
        let [a, b, c] = [(); 3].map(|()| Divisor::sample(&mut sampler));
        let sum = (a + b + c) * &C::cofactor();
        if sum != Divisor::IDENTITY {
            return sum;
        }
    }
}

/// Hashes to a degenerate divisor of order r. Clearing the cofactor h would lose degeneracy, so
/// this takes about h trials.
pub fn hash_degenerate<C: Genus2>(msg: &[u8], dst: &[u8]) -> Divisor<C> {
    let mut sampler = Sampler::new(msg, dst);
    loop {
        let point = Divisor::sample(&mut sampler);
        if C::in_subgroup(&point) {
            return point;
        }
    }
}

macro_rules! setting {
    ($(#[$doc:meta])* $name:ident, $field:ty, cofactor = $h:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name;

        impl Hyperelliptic for $name {
            type Fq = $field;
        }

        impl SymmetricPairing for $name {
            type Element = Divisor<Self>;
            type Target = pairing::Fq12<$field>;
            #[inline]
            fn order() -> BigUint {
                jacobian_order::<$field>() / Self::cofactor()
            }
            #[inline]
            fn cofactor() -> BigUint {
                BigUint::from($h)
            }
            #[inline]
            fn hash(msg: &[u8], dst: &[u8]) -> Divisor<Self> {
                hash(msg, dst)
            }
            #[inline]
            fn pairing(p: &Divisor<Self>, q: &Divisor<Self>) -> Self::Target {
                pairing::pairing(p, q)
            }
            #[inline]
            fn in_subgroup(p: &Divisor<Self>) -> bool {
                in_subgroup(p)
            }
        }
    };
}

setting! {
    /// η_T in [genus 2](Genus2) over F_2\[x\]/(x⁴³⁹ + x⁴⁹ + 1). The attack on [`Genus2_367`] applies.
    Genus2_439, BinaryField<439, 49, 4>, cofactor = 13u64
}

setting! {
    /// η_T in [genus 2](Genus2) over F_2\[x\]/(x³⁶⁷ + x²¹ + 1). A discrete logarithm in its target
    /// field has been computed.
    Genus2_367, BinaryField<367, 21, 3>, cofactor = 13 * 7_170_258_097u64
}

setting! {
    /// η_T in [genus 2](Genus2) over F_2\[x\]/(x¹⁰³ + x⁹ + 1), for experiments.
    Genus2_103, BinaryField<103, 9, 1>, cofactor = 13 * 1237u64
}

setting! {
    /// η_T in [genus 2](Genus2) over F_2\[x\]/(x²³ + x⁵ + 1), for experiments.
    Genus2_23, BinaryField<23, 5, 1>, cofactor = 13u64
}
