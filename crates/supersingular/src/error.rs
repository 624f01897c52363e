//! Why an input was refused.

use std::fmt;

/// Why an input was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The number of coefficients is not the degree of the field.
    BadLength,
    /// An integer is not below the size of its field.
    NotCanonical,
    /// The coordinates do not satisfy the curve's equation.
    NotOnCurve,
    /// The polynomial u of a divisor is not monic.
    NotMonic,
    /// A divisor does not have deg v < deg u ≤ 2.
    NotReduced,
    /// The polynomial u of a divisor does not divide v² + v + f.
    NotInJacobian,
    /// The element is outside the subgroup of order r.
    NotInSubgroup,
    /// A public key or a signature is the identity.
    Identity,
    /// A secret key is outside 1..r.
    BadSecretKey,
    /// The signature does not belong to this key and message.
    BadSignature,
    /// The cofactor is too large to find a degenerate divisor of order r by trial.
    CofactorTooLarge,
    /// The range is not a part of the Miller loop.
    BadSteps,
    /// Zero was given as the value of a Miller loop.
    ZeroMillerValue,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BadLength => "the number of coefficients is not the degree of the field",
            Self::NotCanonical => "an integer is not below the size of its field",
            Self::NotOnCurve => "the point is not on the curve",
            Self::NotMonic => "the divisor's u is not monic",
            Self::NotReduced => "the divisor does not have deg v < deg u <= 2",
            Self::NotInJacobian => "the divisor's u does not divide v^2 + v + f",
            Self::NotInSubgroup => "the element is outside the subgroup of prime order",
            Self::Identity => "the public key or the signature is the identity",
            Self::BadSecretKey => "the secret key is zero or not below the group order",
            Self::BadSignature => "the signature does not belong to this key and message",
            Self::CofactorTooLarge => {
                "the cofactor is too large to find a degenerate divisor of prime order"
            }
            Self::BadSteps => "the range is not a part of the Miller loop",
            Self::ZeroMillerValue => "zero is not the value of a Miller loop",
        })
    }
}

impl core::error::Error for Error {}
