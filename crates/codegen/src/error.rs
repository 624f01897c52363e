//! Why a card was refused.

use std::fmt;
use std::path::PathBuf;

use super::family::{Family, MAX_P_BITS, MIN_P_BITS, MIN_R_BITS};

/// A longer text is refused as [`Error::SeedTooLong`].
pub(super) const MAX_TEXT_BYTES: usize = 4096;

/// Why a curve could not be derived.
///
/// `Debug` prints the same sentence as `Display`, since that is what a failing build script shows.
#[non_exhaustive]
pub enum Error {
    /// The text cannot name a Rust type.
    TypeName(String),
    /// The text names no family.
    UnknownFamily(String),
    /// The seed's text is over 4 KiB.
    SeedTooLong,
    /// The seed's text cannot be read.
    SeedSyntax {
        /// Where reading stopped, in characters counted from 1.
        position: usize,
        /// What could have stood there.
        expected: &'static str,
        /// What does stand there; `None` at the end of the text.
        found: Option<char>,
    },
    /// p would have more than 2048 bits.
    TooLarge,
    /// p would have fewer than 10 bits.
    TooSmall,
    /// The family's polynomials are not integers at this seed.
    Congruence {
        /// The family asked for.
        family: Family,
        /// The seed's residue, modulo the family's modulus.
        residue: u32,
    },
    /// The field size p is not prime.
    CompositeP,
    /// The group order r is not prime.
    CompositeR,
    /// r has under 200 bits, and [`Card::allow_toy`](super::Card::allow_toy) was not called.
    Toy {
        /// The size of r.
        r_bits: u64,
    },
    /// The seed gives primes, but breaks the stated condition, which the engine relies on.
    Degenerate(&'static str),
    /// A step of the tower is reducible.
    NotAField {
        /// The degree over Fp of the field that the step should give.
        degree: usize,
        /// The non-residue asked for, as (A, B).
        non_residue: (i32, i32),
        /// What it is instead: "square" or "cube".
        power: &'static str,
    },
    /// A choice made on the card does not fit the curve.
    Override {
        /// The [`Card`](super::Card) method that made the choice.
        choice: &'static str,
        /// What is wrong with it.
        reason: String,
    },
    /// A search cannot succeed or cannot finish, for the stated reason.
    Search(String),
    /// `OUT_DIR` is not set: the caller is not a build script.
    NoOutDir,
    /// The source could not be written.
    Write {
        /// The file in question.
        path: PathBuf,
        /// The system's reason.
        source: std::io::Error,
    },
}

impl Error {
    pub(super) fn choice(choice: &'static str, reason: impl Into<String>) -> Self {
        let reason = reason.into();
        Self::Override { choice, reason }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TypeName(name) => write!(
                f,
                "{name:?} cannot name a curve type: use a capital letter, then ASCII letters, \
                 digits or underscores (and not `Self`)"
            ),
            Self::UnknownFamily(name) => write!(
                f,
                "unknown family {name:?}: use bn, bls12, kss18, bls24 or bls48"
            ),
            Self::SeedTooLong => write!(f, "the seed's text is over {MAX_TEXT_BYTES} bytes long"),
            Self::SeedSyntax {
                position,
                expected,
                found,
            } => {
                write!(
                    f,
                    "at character {position} of the seed: expected {expected}, found "
                )?;
                match found {
                    Some(found) => write!(f, "{found:?}"),
                    None => write!(f, "the end of the text"),
                }
            }
            Self::TooLarge => write!(
                f,
                "the seed is too large: p may have at most {MAX_P_BITS} bits"
            ),
            Self::TooSmall => write!(
                f,
                "the seed is too small: p needs at least {MIN_P_BITS} bits"
            ),
            Self::Congruence { family, residue } => {
                let (class, modulus) = family.class();
                write!(
                    f,
                    "wrong congruence class: a {family} seed must be {class} mod {modulus}, \
                     and this one is {residue} mod {modulus}"
                )
            }
            Self::CompositeP => write!(f, "the field size p is composite at this seed"),
            Self::CompositeR => write!(f, "the group order r is composite at this seed"),
            Self::Toy { r_bits } => write!(
                f,
                "r has {r_bits} bits, under {MIN_R_BITS}: this is an insecure toy curve; \
                 call `allow_toy()` if that is intended"
            ),
            Self::Degenerate(reason) => write!(f, "this seed is degenerate: {reason}"),
            Self::NotAField {
                degree,
                non_residue: (a, b),
                power,
            } => write!(
                f,
                "the tower is not a field: the non-residue ({a}, {b}) of the step to Fp{degree} \
                 is a {power}"
            ),
            Self::Override { choice, reason } => write!(f, "`{choice}` on the card: {reason}"),
            Self::Search(reason) => write!(f, "cannot search: {reason}"),
            Self::NoOutDir => write!(f, "OUT_DIR is not set: call this from a build script"),
            Self::Write { path, source } => write!(f, "cannot write {}: {source}", path.display()),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
