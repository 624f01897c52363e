//! Elements of GT and Miller values, to and from bytes.

use ff::Field as _;
use subtle::ConditionallySelectable;

use super::{DecodeError, exact, read, require, write};
use crate::curves::ByteArray;
use crate::field::backend::{Elements, Logic, TimingMode};
use crate::field::{Field, invert_or_zero};
use crate::pairing::is_member;
use crate::pairing::{Curve, Gt, MillerValue};
use crate::tower::{Fk, SexticExtension};

/// Encodes elements of Fq one after another. Each is written as its big-endian coefficients, from the lowest up.
#[inline(never)]
pub(super) fn write_all<F: Field, B: ByteArray>(elements: &[F]) -> B {
    let _mode = TimingMode::enter();
    let mut bytes = B::default();
    for i in 0..elements.len() * F::EXTENSION_DEGREE {
        let coefficients = elements[i / F::EXTENSION_DEGREE].coefficients();
        write(&mut bytes, i, &coefficients[i % F::EXTENSION_DEGREE]);
    }
    bytes
}

/// Reads what [`write_all`] wrote.
#[inline(never)]
pub(super) fn read_all<F: Field>(bytes: &[u8], elements: &mut [F]) -> Result<(), DecodeError> {
    let _mode = TimingMode::enter();
    for i in 0..elements.len() * F::EXTENSION_DEGREE {
        elements[i / F::EXTENSION_DEGREE].primes_mut()[i % F::EXTENSION_DEGREE] = read(bytes, i)?;
    }
    Ok(())
}

impl<C: Curve> MillerValue<C> {
    /// The field element, in the format of [`Gt::to_bytes`], for a final exponentiation elsewhere.
    ///
    /// The same pairs may give other bytes on another back end or in another version. They differ
    /// by a factor that the final exponentiation removes.
    pub fn to_bytes(&self) -> C::GtBytes {
        write_all(&self.0.to_powers())
    }

    /// Decodes any non-zero field element. No check can show that it came from a Miller loop, so a verifier must
    /// not accept one from an untrusted party.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        let mut powers = [C::Fq::ZERO; 6];
        read_all(&exact::<C::GtBytes>(bytes)?, &mut powers)?;
        let f = Fk::<C>::from_powers(powers);
        require(f.is_zero().negated(), DecodeError::Zero)?;
        Ok(Self(f))
    }
}

impl<C: Curve> Gt<C> {
    /// Converts an element `f` of F_{p^k}, after checking that it lies in GT.
    pub fn from_field(f: Fk<C>) -> Result<Self, DecodeError> {
        require(f.is_zero().negated(), DecodeError::Zero)?;
        require(is_member::<C>(&f), DecodeError::NotInSubgroup)?;
        Ok(Self(f))
    }

    /// The k [`coefficients`](Self::coefficients), each big-endian. On BLS12-381 these are the
    /// bytes of blst's `to_bendian`.
    pub fn to_bytes(&self) -> C::GtBytes {
        write_all(&self.0.to_powers())
    }

    /// Reads what [`to_bytes`](Self::to_bytes) writes, and nothing else.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        Self::from_field(Self::from_bytes_unchecked(bytes)?.0)
    }

    /// [`from_bytes`](Self::from_bytes) with every check but the subgroup test, for trusted input.
    ///
    /// Inverses and powers of an element outside GT are meaningless.
    pub fn from_bytes_unchecked(bytes: &[u8]) -> Result<Self, DecodeError> {
        MillerValue::<C>::from_bytes(bytes).map(|value| Self(value.0))
    }

    /// Encodes the element in a third of the length of [`to_bytes`](Self::to_bytes), at the cost of about one
    /// inversion. The identity is encoded as all zeros.
    //
    // This is torus compression: GT lies in the torus T6(Fq) (Rubin and Silverberg). With s = w³, an element f ≠
    // 1 equals (c + s)/(c − s), where c = s(f + 1)/(f − 1) has the form c0 + c1·w² + c2·w⁴. The norm of f down
    // to Fq[s] is 1, which gives 3ξ·c1·c2 = 3c0² + ξ. Since −3 is a square in Fq and ξ is not, the right side is
    // not zero, so c1 ≠ 0. Hence c0 and c1 determine c2 and f, and only they are written. The pair (0, 0) is
    // free to stand for f = 1, and the formula yields it, because inverting 0 gives 0.
    pub fn to_compressed(&self) -> C::GtCompressed {
        let _mode = TimingMode::enter();
        let (zero, one) = (C::Fq::ZERO, Fk::<C>::ONE);
        let s = Fk::<C>::from_powers([zero, zero, zero, C::Fq::ONE, zero, zero]);
        let c = (s * (self.0 + one) * invert_or_zero(&(self.0 - one))).to_powers();
        // Zero, which is not in GT, would get the same bytes as the identity. Encode it as (1, 0) instead, which
        // the decoder refuses.
        let c0 = C::Fq::conditional_select(&c[0], &C::Fq::ONE, self.0.is_zero());
        write_all(&[c0, c[2]])
    }

    /// Reads what [`to_compressed`](Self::to_compressed) writes, and nothing else.
    pub fn from_compressed(bytes: &[u8]) -> Result<Self, DecodeError> {
        Self::from_field(Self::from_compressed_unchecked(bytes)?.0)
    }

    /// [`from_compressed`](Self::from_compressed) with every check but the subgroup test, for
    /// trusted input.
    ///
    /// Powers of an element outside GT are meaningless.
    pub fn from_compressed_unchecked(bytes: &[u8]) -> Result<Self, DecodeError> {
        let _mode = TimingMode::enter();
        let zero = C::Fq::ZERO;
        let mut c = [zero; 2];
        read_all(&exact::<C::GtCompressed>(bytes)?, &mut c)?;
        let [c0, c1] = c;
        require(
            c0.is_zero().or(c1.is_zero().negated()),
            DecodeError::NonCanonicalIdentity,
        )?;
        // f = g/ḡ for g = d·(c + s), where the factor d = 3ξ·c1 clears the denominator of c2. If c1 = 0, this
        // gives f = 1.
        let xi = Fk::<C>::xi();
        let triple = |x: C::Fq| x.double() + x;
        let d = triple(xi * c1);
        let g = Fk::<C>::from_powers([d * c0, zero, d * c1, d, triple(c0.square()) + xi, zero]);
        Ok(Self(g * invert_or_zero(&g.conjugate())))
    }
}
