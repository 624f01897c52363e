//! The public traits of field elements.

use subtle::{Choice, CtOption};

use super::backend::{Elements, InWords, Sealed, Secrecy, Value, ValueLayout};
use super::{StepCheck, TowerStep};

/// How many bits longer than the modulus a uniform integer must be for its residue to count as uniform.
pub const MARGIN: usize = 128;

/// An element of a prime field or of an extension of one. Only this crate implements it.
///
/// The operators, `ZERO`, `ONE`, `square`, `invert`, `sqrt`, `random` and the like come from
/// [`ff::Field`]. The [`prelude`](crate::prelude) brings in the methods of both traits.
///
/// ```
/// use sextic::curves::fields::Fq;
/// use sextic::{Bls24_509, field::Field, prelude::*};
///
/// /// The sum of the images of `x` under the Frobenius maps.
/// fn trace<F: Field>(x: &F) -> F::Prime {
///     let sum: F = (0..F::EXTENSION_DEGREE).map(|i| x.frobenius_map(i)).sum();
///     sum.coefficients()[0]
/// }
/// assert_eq!(trace(&Fq::<Bls24_509>::ONE), 4.into());
/// ```
pub trait Field: ff::Field + Sealed<<Self as Field>::Prime> + TabulatedFrobenius {
    /// The prime field.
    type Prime: PrimeField;

    /// The degree over the prime field.
    const EXTENSION_DEGREE: usize = <Self as Sealed<Self::Prime>>::Raw::DEGREE;

    /// The last step of the tower, or nothing for a prime field.
    #[doc(hidden)]
    const LAST_STEP: Option<&'static TowerStep>;
    /// Fails the build unless the modulus is prime and every step of the tower is irreducible. Each operation
    /// that is correct only in a field refers to this constant.
    #[doc(hidden)]
    const IS_FIELD: ();

    /// Embeds an element of the prime field.
    fn from_prime(value: Self::Prime) -> Self {
        Self::from_coefficients(|i| if i == 0 { value } else { ff::Field::ZERO })
    }

    /// Replaces each non-zero square in `values` with one of its inverse square roots. Any other value is
    /// replaced with something meaningless. The slice must have at most `MOST` items.
    #[doc(hidden)]
    fn inverse_roots<const MOST: usize>(values: &mut [Self]);

    /// The inverse, or `None` for zero. The running time depends on the value, so use
    /// [`invert`](ff::Field::invert) for a secret.
    fn invert_vartime(&self) -> Option<Self> {
        let () = Self::IS_FIELD;
        let inverse = Self::of_raw(self.raw().invert_as(Secrecy::Public));
        (!self.is_zero_vartime()).then_some(inverse)
    }

    /// Whether this is a square. Zero counts as a square.
    #[must_use]
    fn is_square(&self) -> Choice;

    /// The coefficients over the prime field. An extension lists all the coefficients of its first part, then
    /// those of the next part, and so on, so the innermost extension varies fastest.
    fn coefficients(&self) -> &[Self::Prime] {
        self.primes()
    }

    /// The element whose [`coefficients`](Self::coefficients) are `f(0)`, `f(1)`, …
    fn from_coefficients(f: impl FnMut(usize) -> Self::Prime) -> Self {
        Self::from_primes(f)
    }

    /// The Frobenius map: `self` to the power p^`power`. The running time depends on `power`, which must be
    /// public.
    ///
    /// For the fields of a curve's tower, the constants of the map come from tables. In any other tower each
    /// call derives them, at the cost of one exponentiation in each subfield, and applies x ↦ x^p `power`
    /// times.
    #[must_use]
    fn frobenius_map(&self, power: usize) -> Self {
        self.frobenius_by_table(power).unwrap_or_else(|| {
            let step = Self::frobenius_step();
            (0..power % Self::EXTENSION_DEGREE).fold(*self, |image, _| step(&image))
        })
    }

    /// Returns the map x ↦ x^p as a closure that holds its constants, so that they are computed only once.
    #[doc(hidden)]
    fn frobenius_step() -> impl Fn(&Self) -> Self;
}

/// The Frobenius maps of a field in a curve's tower, from the curve's table. The defaults serve Fp.
#[doc(hidden)]
pub trait TabulatedFrobenius: Copy {
    /// [`Field::frobenius_map`], or `None` if the field has no table.
    fn frobenius_by_table(&self, _power: usize) -> Option<Self> {
        None
    }

    /// The c′ for which a ↦ a^(p^power) maps the term `self`·w^j to c′·w^j. The field must have a table, and the
    /// power must be from 1 to the degree of Fq. In a field below Fq, j must be 0.
    fn frobenius_of_term(&self, _power: usize, _j: usize) -> Self {
        *self
    }
}

/// An element of a prime field. Only [`Fp`](super::Fp) implements it.
///
/// ```
/// use sextic::{Bn254, curves::fields::Fp, field::PrimeField};
///
/// type F = Fp<Bn254>;
/// assert_eq!((F::BITS, F::BYTES), (254, 32));
/// assert_eq!(F::from_i64(-6).half(), -F::from_u64(3));
/// assert_eq!(F::from_be_bytes_reduced(&[1, 2]).to_words(), [258, 0, 0, 0]);
/// ```
///
/// Generic code can make only reduced elements:
///
/// ```
/// # use sextic::field::PrimeField;
/// fn mixed<F: PrimeField>(a: F, b: F) -> F {
///     F::from_words_reduced(&[a.to_words().as_ref()[0] | b.to_words().as_ref()[0]])
/// }
/// ```
///
/// The bound `PrimeField` gives no access to the library's internal operations on the stored words:
///
/// ```compile_fail,E0599
/// # use sextic::field::PrimeField;
/// fn mixed<F: PrimeField>(a: F, b: F) -> F {
///     F::pick_among([&a, &b], [!0, !0])
/// }
/// ```
pub trait PrimeField:
    Field<Prime = Self> + ff::PrimeField + Sealed<Self, Raw = InWords<Self>>
{
    /// The words of p, lowest first. [`ff::PrimeField::MODULUS`] has p as text.
    const MODULUS_WORDS: &'static [u64];
    /// The size of p in bits.
    const BITS: u32 = super::integer::bit_length(Self::MODULUS_WORDS);
    /// The size of p in bytes.
    const BYTES: usize = Self::BITS.div_ceil(8) as usize;

    /// An array of as many words as p has.
    type Words: Copy + Send + Sync + AsRef<[u64]> + AsMut<[u64]>;

    /// The check of the last step of an extension of this field.
    #[doc(hidden)]
    type CheckOf<F: Field>: StepCheck;

    /// The residue of `value`.
    fn from_u64(value: u64) -> Self {
        Self::from_words_reduced(&[value])
    }

    /// The residue of `value`, which may be negative.
    fn from_i64(value: i64) -> Self {
        // The two's complement is too large by 2^64 if its top bit is set.
        let word = value as u64;
        Self::from_u64(word) - Self::from_words_reduced(&[0, word >> 63])
    }

    /// The residue of an integer of any length, in little-endian words.
    fn from_words_reduced(words: &[u64]) -> Self;

    /// The residue of a big-endian integer of any length.
    fn from_be_bytes_reduced(bytes: &[u8]) -> Self;

    /// The residue of a little-endian integer of any length.
    #[doc(hidden)]
    fn from_le_bytes_reduced(bytes: &[u8]) -> Self;

    /// The element x/R, for an integer x in as many little-endian words as p has. R is 2^64 to the power of that
    /// number, so x is the element's Montgomery form, in which arkworks too holds it. If x is below p
    /// this takes no arithmetic, and the running time shows only whether it is.
    ///
    /// It returns `None` if the number of words is wrong.
    fn from_montgomery_vartime(words: &[u64]) -> Option<Self>;

    /// Replaces the a of each pair (a, b) by a + b, or by a − b if `MINUS`.
    #[doc(hidden)]
    fn add_pairs<'a, const MINUS: bool>(pairs: impl Iterator<Item = (&'a mut Self, &'a Self)>);

    /// Reads a big-endian integer, if it has [`BYTES`](Self::BYTES) bytes and is below p.
    fn from_be_bytes(bytes: &[u8]) -> CtOption<Self>;

    /// The integer in [0, p), in little-endian words.
    fn to_words(&self) -> Self::Words;

    /// The [`BYTES`](Self::BYTES) bytes of the integer in [0, p), highest first.
    fn to_be_bytes(&self) -> impl ExactSizeIterator<Item = u8> + DoubleEndedIterator {
        let words = self.to_words();
        (0..Self::BYTES)
            .rev()
            .map(move |i| (words.as_ref()[i / 8] >> (8 * (i % 8))) as u8)
    }

    /// `self / 2`.
    #[must_use]
    fn half(&self) -> Self;
}
