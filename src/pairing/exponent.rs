//! The final exponentiation, by (p^(k/2) − 1)(q + 1)·m·d with d = (q² − q + 1)/r.

use super::Curve;
use super::families::PairingFamily;
use crate::field::carrier::Vector;
use crate::tower::{Frobenius, Target};

/// f^((p^(k/2) − 1)(q + 1)), which lies in the cyclotomic subgroup. Every factor of f in
/// F_{p^(k/2)} or F_{p^(k/3)} is gone.
#[inline(never)]
pub fn easy_part<C: Curve, T: Target>(f: &T) -> T {
    let q = Frobenius::new::<C>(C::Fq::DEGREE);
    let unitary = f.inverted(q).times(&f.conjugated());
    unitary.mapped(q).times(&unitary)
}

#[inline(always)]
pub fn final_exponentiation<C: Curve, T: Target>(f: &T) -> T {
    C::Family::hard_part::<C, T>(&easy_part::<C, T>(f))
}
