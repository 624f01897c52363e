//! The final exponentiation, which maps the value of a Miller loop into GT.
//!
//! With k the embedding degree and q = p^(k/6), the exponent has two parts. The *easy part*,
//! (p^(k/2) − 1)(q + 1), takes one inversion and Frobenius maps. The *hard part* is m·d, where
//! d = (q² − q + 1)/r and m is a constant of the family; `families.rs` computes it.

pub mod seed_power;

use super::Curve;
use super::families::PairingFamily;
use crate::field::Field;
use crate::field::backend::{Carrier, Secrecy, Values};
use crate::tower::{Fk, Frobenius, Target, TargetOver};

/// The easy part, f^((p^(k/2) − 1)(q + 1)). The result lies in the cyclotomic subgroup, of order q² − q + 1.
///
/// This power maps every non-zero element of F_{p^(k/2)} or F_{p^(k/3)} to 1, so a Miller loop may ignore
/// factors in those subfields.
#[inline(never)]
pub fn easy_part<C: Curve, T: Target>(f: &T, secrecy: Secrecy) -> T {
    let q = Frobenius::new::<C>(C::Fq::EXTENSION_DEGREE);
    let unitary = f.invert_as(secrecy).mul(&f.conjugate());
    unitary.frobenius(q).mul(&unitary)
}

#[inline(always)]
pub fn final_exponentiation<C: Curve, T: Target>(f: &T, secrecy: Secrecy) -> T {
    C::Family::hard_part::<C, T>(&easy_part::<C, T>(f, secrecy), secrecy)
}

/// [`final_exponentiation`] of an element in words, on the carrier `K`.
#[inline(never)]
pub fn final_exponentiation_on<C: Curve, K: Carrier<Native = C::Fp>>(
    cpu: K::Cpu,
    f: &Fk<C>,
    secrecy: Secrecy,
) -> Fk<C> {
    final_exponentiation::<C, _>(&TargetOver::<C, K>::enter(cpu, f), secrecy).leave()
}
