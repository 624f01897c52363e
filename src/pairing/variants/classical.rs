//! The classical pairings, with the exact values that textbooks define.
//!
//! Each is a fixed power of [`pairing`](crate::pairing()), and slower. Use them to agree with a paper
//! or a computer algebra system. They take constant time, and an identity in either argument gives
//! the identity.
//!
//! Below, k is the embedding degree, r is the order of the groups, z is the curve's seed, and q = p^(k/6).
//! F = (p^k − 1)/r is the final exponent, and f_{n,R} is the Miller function with divisor
//! n(R) − (\[n\]R) − (n − 1)(O).
//!
//! ```
//! use sextic::{Bls12_381 as C, G1Affine, G2Affine, classical, pairing_exact};
//!
//! // On BLS curves the ate pairing is already optimal.
//! let (p, q) = (G1Affine::<C>::generator(), G2Affine::<C>::generator());
//! assert_eq!(classical::ate(&p, &q), pairing_exact(&p, &q));
//! ```

use super::arguments::Arguments;
use super::functions::{on_curve, on_twist, times_q};
use crate::curves::Scalar;
use crate::field::PrimeField;
use crate::field::backend::{Carrier, Secrecy, TimingMode, Value, Values, on_backend};
use crate::pairing::families::PairingFamily;
use crate::pairing::final_exp::easy_part;
use crate::pairing::miller::{MillerChain, Step};
use crate::pairing::{Curve, G1, G1Affine, G2Affine, Gt};
use crate::tower::Target;

#[derive(Clone, Copy)]
enum Kind {
    /// The running point is on the curve: the Miller function of P for the scalar c₀ + c₁·q, evaluated at Q and
    /// raised to F. The fields are the signed digits of c₀ and c₁.
    Curve([&'static [i8]; 2]),
    /// The running point is on the twist: f_{n,Q}(P)^F, with the signed digits of n.
    Twist(&'static [i8]),
    Weil,
}

fn plain(digits: &[i8]) -> MillerChain<'_> {
    MillerChain {
        digits,
        closing: &[],
    }
}

/// The steps of one double-and-add loop that takes T to \[c₀\]R₀ + \[c₁\]R₁. Here R₀ and R₁ are the addends with
/// `power` 0 and 1, and c₁ must have fewer digits than c₀.
fn joint_steps([c0, c1]: [&'static [i8]; 2]) -> impl Iterator<Item = Step> {
    let add = |power, digit: i8| {
        let negative = digit < 0;
        (digit != 0).then_some(Step::Add { power, negative })
    };
    (0..c0.len() - 1).rev().flat_map(move |i| {
        let second = c1.get(i).and_then(|&digit| add(1, digit));
        [Some(Step::Double), add(0, c0[i]), second]
            .into_iter()
            .flatten()
    })
}

#[inline(never)]
fn classical_on<C: Curve, K: Carrier<Native = C::Fp>>(
    cpu: K::Cpu,
    kind: Kind,
    arguments: &Arguments<C>,
) -> Gt<C> {
    let (p, q) = (arguments.p, arguments.q);
    // One loop serves both c₀ and c₁. The automorphism that multiplies by q on G1 multiplies by 1/q on G2, so
    // f_{c,[q]P}(Q) equals f_{c,P}(Q)^q.
    let curve = |vector: [&'static [i8]; 2]| {
        let (steps, points) = (&mut joint_steps(vector), [p, times_q::<C>(&p)]);
        on_curve::<C, K>(cpu, plain(vector[0]), 0, steps, &points, &[q])
    };
    let twist = |digits| {
        let steps = &mut joint_steps([digits, &[]]);
        on_twist::<C, K>(cpu, plain(digits), 0, steps, &q, &[p])
    };
    let order = C::CONSTANTS.order_digits;
    let f = &match kind {
        Kind::Curve(vector) => curve(vector),
        Kind::Twist(digits) => twist(digits),
        Kind::Weil => curve([order, &[]]).mul(&twist(order).conjugate()),
    };
    let mut f = easy_part::<C, _>(f, Secrecy::Secret);
    if !matches!(kind, Kind::Weil) {
        f = C::Family::hard_part::<C, _>(&f, Secrecy::Secret);
    }
    arguments.value(&f.leave())
}

/// Computes a classical pairing with exactly the textbook's value.
///
/// `classical_on` gives a known power of that value. The power is m, from the family's hard part. For the Weil
/// pairing it is the exponent of the easy part, which is applied so that the loops need neither monic lines nor
/// vertical ones. By bilinearity, dividing P by that power modulo r cancels it, and costs less than an
/// exponentiation in GT.
#[inline(never)]
fn exact<C: Curve>(kind: Kind, p: &G1Affine<C>, q: &G2Affine<C>) -> Gt<C> {
    let _mode = TimingMode::enter();
    let inverse = match kind {
        Kind::Weil => C::CONSTANTS.easy_inverse,
        _ => C::CONSTANTS.hard_power_inverse,
    };
    let p = G1::<C>::from(*p) * Scalar(PrimeField::from_words_reduced(inverse));
    let arguments = &Arguments::new(&p.into(), q);
    on_backend!(C::Residues, classical_on::<C>(kind, arguments))
}

/// The reduced Tate pairing f_{r,P}(Q)^F.
pub fn tate<C: Curve>(p: &G1Affine<C>, q: &G2Affine<C>) -> Gt<C> {
    exact(Kind::Curve([C::CONSTANTS.order_digits, &[]]), p, q)
}

/// The Weil pairing −f_{r,P}(Q) / f_{r,Q}(P), as PARI/GP's `ellweilpairing` returns it.
pub fn weil<C: Curve>(p: &G1Affine<C>, q: &G2Affine<C>) -> Gt<C> {
    exact(Kind::Weil, p, q)
}

/// The ate pairing f_{t−1,Q}(P)^F, where t is the trace of Frobenius.
pub fn ate<C: Curve>(p: &G1Affine<C>, q: &G2Affine<C>) -> Gt<C> {
    exact(Kind::Twist(C::CONSTANTS.ate_digits), p, q)
}

/// The twisted ate pairing f_{S,P}(Q)^F, where S is the residue of q modulo r in (−r/2, r/2).
pub fn twisted_ate<C: Curve>(p: &G1Affine<C>, q: &G2Affine<C>) -> Gt<C> {
    exact(Kind::Curve([C::CONSTANTS.twisted_digits, &[]]), p, q)
}

/// The optimal twisted ate pairing (f_{c₀,P}(Q)·f_{c₁,P}(Q)^q)^F, for a short vector with
/// c₀ + c₁·q ≡ 0 mod r. Its one loop has half as many steps as r has bits.
///
/// | Family | (c₀, c₁) |
/// |---|---|
/// | BN | (6z² + 4z + 1, −2z − 1) |
/// | BLS | (z^(k/6), −1) |
/// | KSS18 | (−z³ − 18, −1) |
///
/// It differs from [`twisted_ate`] only on BN curves. On the other families the loop of that pairing is already
/// this short.
pub fn optimal_twisted_ate<C: Curve>(p: &G1Affine<C>, q: &G2Affine<C>) -> Gt<C> {
    exact(Kind::Curve(C::CONSTANTS.twisted_vector), p, q)
}
