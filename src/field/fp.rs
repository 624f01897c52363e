//! The prime field.

use core::fmt;
use core::marker::PhantomData;

use ff::Field as _;
use subtle::{Choice, ConstantTimeEq, CtOption};

use super::backend::{Elements, Logic, Ring, choice, mask};
use super::checks::{LastStep, TowerStep};
use super::modulus::Montgomery;
use super::{Field, Modulus, PrimeField, TabulatedFrobenius, field_basics, integer};

/// An integer modulo the prime that `M` declares, which has `N` 64-bit words. Every operation takes constant
/// time, unless its name ends in `_vartime`.
//
// The element x is stored in Montgomery form: as x·R mod p, in [0, p), with R = 2^(64N).
#[repr(transparent)]
pub struct Fp<M, const N: usize>(pub(super) [u64; N], PhantomData<fn() -> M>);

impl<M: Modulus<N>, const N: usize> Fp<M, N> {
    pub(super) const CONSTANTS: &'static Montgomery<N> = &Montgomery::new(M::P);

    /// Wraps words that are already in Montgomery form. They must be below p.
    pub(super) const fn from_raw(words: [u64; N]) -> Self {
        Self(words, PhantomData)
    }

    /// The `K` elements whose Montgomery forms are in `list`, for generated constants.
    #[doc(hidden)]
    pub const fn from_table<const K: usize>(list: &[u64]) -> [Self; K] {
        let (forms, mut table, mut i) = (list.as_chunks().0, [Self::ZERO; K], 0);
        while i < K {
            assert!(
                integer::difference(&forms[i], &M::P).1,
                "a constant is below p"
            );
            table[i] = Self::from_raw(forms[i]);
            i += 1;
        }
        table
    }

    /// Reduces any integer of `N` words modulo p, by a Montgomery product with R². The words may exceed p, since
    /// only the first factor of such a product has to be below p.
    #[inline]
    fn from_integer(words: [u64; N]) -> Self {
        Self::from_raw(Self::CONSTANTS.r_squared) * Self::from_raw(words)
    }

    /// The element of an integer, if that is below p.
    #[inline]
    pub(super) fn below_modulus(mut words: [u64; N]) -> CtOption<Self> {
        let value = Self::from_integer(words);
        CtOption::new(value, choice(integer::subtract(&mut words, &M::P, false)))
    }

    /// Reduces a long integer modulo p by Horner's rule. The digits are in base R = 2^(64N), highest first.
    fn from_digits(digits: impl Iterator<Item = [u64; N]>) -> Self {
        let radix = Self::from_raw(Self::CONSTANTS.r_squared);
        digits
            .map(Self::from_integer)
            .reduce(|high, low| high * radix + low)
            .unwrap_or(Self::ZERO)
    }
}

/// The words of at most `8N` big-endian bytes.
#[inline]
fn words_of<const N: usize>(bytes: &[u8]) -> [u64; N] {
    let mut words = [0; N];
    let (head, whole) = bytes.as_rchunks();
    for (word, &chunk) in words.iter_mut().zip(whole.iter().rev()) {
        *word = u64::from_be_bytes(chunk);
    }
    for &byte in head {
        words[whole.len()] = words[whole.len()] << 8 | u64::from(byte);
    }
    words
}

/// The words of at most `8N` little-endian bytes.
#[inline]
fn words_of_le<const N: usize>(bytes: &[u8]) -> [u64; N] {
    let mut words = [0; N];
    let (whole, tail) = bytes.as_chunks();
    for (word, &chunk) in words.iter_mut().zip(whole) {
        *word = u64::from_le_bytes(chunk);
    }
    for &byte in tail.iter().rev() {
        words[whole.len()] = words[whole.len()] << 8 | u64::from(byte);
    }
    words
}

impl<M: Modulus<N>, const N: usize> TabulatedFrobenius for Fp<M, N> {}

impl<M: Modulus<N>, const N: usize> Field for Fp<M, N> {
    type Prime = Self;

    const LAST_STEP: Option<&'static TowerStep> = None;
    const IS_FIELD: () = assert!(
        M::IS_CHECKED || Self::modulus_is_probably_prime(),
        "Modulus::P is not prime"
    );

    fn inverse_roots<const MOST: usize>(values: &mut [Self]) {
        Self::tonelli_shanks::<MOST>(values);
    }

    fn is_square(&self) -> Choice {
        let () = Self::IS_FIELD;
        super::jacobi::is_residue(self).or(self.is_zero())
    }

    fn frobenius_step() -> impl Fn(&Self) -> Self {
        let () = Self::IS_FIELD;
        |x| *x
    }
}

impl<M: Modulus<N>, const N: usize> PrimeField for Fp<M, N> {
    const MODULUS_WORDS: &'static [u64] = &M::P;

    type Words = [u64; N];
    type CheckOf<F: Field> = LastStep<Self, F>;

    fn from_words_reduced(words: &[u64]) -> Self {
        Self::from_digits(words.chunks(N).rev().map(|chunk| {
            let mut digit = [0; N];
            digit[..chunk.len()].copy_from_slice(chunk);
            digit
        }))
    }

    fn from_be_bytes_reduced(bytes: &[u8]) -> Self {
        Self::from_digits(bytes.rchunks(8 * N).rev().map(words_of))
    }

    #[inline]
    fn from_be_bytes(bytes: &[u8]) -> CtOption<Self> {
        if bytes.len() != Self::BYTES {
            return CtOption::new(Self::ZERO, Choice::from(0));
        }
        Self::below_modulus(words_of(bytes))
    }

    fn from_le_bytes_reduced(bytes: &[u8]) -> Self {
        Self::from_digits(bytes.chunks(8 * N).rev().map(words_of_le))
    }

    #[inline]
    fn from_montgomery_vartime(words: &[u64]) -> Option<Self> {
        let words: [u64; N] = words.try_into().ok()?;
        if integer::subtract(&mut { words }, &M::P, false) {
            return Some(Self::from_raw(words));
        }
        // The words of 1 are R mod p, so this Montgomery product only reduces.
        Some(Self::ONE * Self::from_raw(words))
    }

    #[inline(always)]
    fn add_pairs<'a, const MINUS: bool>(pairs: impl Iterator<Item = (&'a mut Self, &'a Self)>) {
        Self::add_over::<MINUS>(pairs);
    }

    fn to_words(&self) -> [u64; N] {
        self.over_radix()
    }

    fn half(&self) -> Self {
        let mut even = self.0;
        let top = integer::add_masked(&mut even, &M::P, mask(self.0[0] & 1 == 1), false);
        Self::from_raw(core::array::from_fn(|i| {
            even[i] >> 1 | even.get(i + 1).copied().unwrap_or(top.into()) << 63
        }))
    }
}

impl<M, const N: usize> Clone for Fp<M, N> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M, const N: usize> Copy for Fp<M, N> {}

impl<M: Modulus<N>, const N: usize> ConstantTimeEq for Fp<M, N> {
    fn ct_eq(&self, other: &Self) -> Choice {
        let pairs = self.0.iter().zip(&other.0);
        choice(pairs.fold(0, |bits, (a, b)| bits | (a ^ b)) == 0)
    }
}

/// Shows the integer in [0, p) as `0x` and [`BYTES`](PrimeField::BYTES) bytes in hex.
impl<M: Modulus<N>, const N: usize> fmt::Debug for Fp<M, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("0x")?;
        self.to_be_bytes()
            .try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

field_basics!([M: Modulus<N>, const N: usize] Fp<M, N>,
    zero: Self::from_raw([0; N]),
    one: Self::from_raw(Self::CONSTANTS.one)
);
