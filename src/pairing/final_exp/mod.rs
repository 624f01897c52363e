//! The final exponentiation, by (p^(k/2) − 1)(q + 1)·m·d with d = (q² − q + 1)/r.

pub mod seed_power;

use super::Curve;
use super::families::PairingFamily;
use crate::field::Field;
use crate::field::backend::{Carrier, Secrecy, Values};
use crate::tower::{Fk, Frobenius, Target, TargetOver};

/// f^((p^(k/2) − 1)(q + 1)), which lies in the cyclotomic subgroup. Every factor of f in
/// F_{p^(k/2)} or F_{p^(k/3)} is gone.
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
