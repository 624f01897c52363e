//! The operators and standard traits that prime fields and their extensions implement in the same way.

use rand_core::TryRng;
use subtle::Choice;
use zeroize::Zeroizing;

use super::backend::{Bundled, Elements, Logic, Raw, Value, linear, word_by_word};
use super::{Field, MARGIN, PrimeField};

/// The inverse of `value`, or zero if `value` is zero.
#[inline(always)]
pub fn invert_or_zero<F: Field>(value: &F) -> F {
    let () = F::IS_FIELD;
    F::of_raw(value.raw().invert_or_zero())
}

/// Converts the output of a formula into the public field element that an operator returns.
#[inline(always)]
pub fn result<F: Field>(raw: &Raw<F>) -> F {
    word_by_word(raw)
}

/// a + b, or a − b if `MINUS`.
#[inline(always)]
pub fn sum<F: Field, const MINUS: bool>(a: &F, b: &F) -> F {
    if const { F::EXTENSION_DEGREE > 1 } {
        let mut sum = *a;
        add_to::<F, MINUS>(&mut sum, b);
        return sum;
    }
    let (a, b) = (a.raw(), b.raw());
    result(&match MINUS {
        false => linear!(|a, b| [a + b]),
        true => linear!(|a, b| [a - b]),
    })
}

/// a ← a + b, or a − b if `MINUS`. In an extension, one call serves all the coefficients.
#[inline(always)]
pub fn add_to<F: Field, const MINUS: bool>(a: &mut F, b: &F) {
    #[inline(never)]
    fn each<F: Field, const MINUS: bool>(a: &mut F, b: &F) {
        F::Prime::add_pairs::<MINUS>(a.primes_mut().iter_mut().zip(b.primes()));
    }
    if const { F::EXTENSION_DEGREE > 1 } {
        each::<F, MINUS>(a, b);
    } else {
        a.raw_mut().add_term::<MINUS>(b.raw());
    }
}

#[inline(never)]
pub fn try_random<F: Field, R: TryRng + ?Sized>(rng: &mut R) -> Result<F, R::Error> {
    // A modulus has at most 32 words.
    let mut buffer = Zeroizing::new([0; 32 * 8 + MARGIN / 8]);
    let bytes = &mut buffer[..F::Prime::BYTES + MARGIN / 8];
    let mut element = F::ZERO;
    for coefficient in element.primes_mut() {
        rng.try_fill_bytes(bytes)?;
        *coefficient = F::Prime::from_be_bytes_reduced(bytes);
    }
    Ok(element)
}

/// Implements [`ff::Field::sqrt_ratio`] in constant time, with one square root. The generic helper in `ff` is
/// not used because it takes two roots, and branches on its inputs to assert that one of them exists.
pub fn sqrt_ratio<F: Field>(num: &F, div: &F, non_square: &F) -> (Choice, F) {
    let ratio = *num * invert_or_zero(div);
    let is_square = ratio.is_square();
    let square = F::conditional_select(&(ratio * *non_square), &ratio, is_square);
    let root = square.sqrt().unwrap_or(F::ZERO);
    let is_pole = div.is_zero().and_not(num.is_zero());
    (is_square.and_not(is_pole), root)
}

/// Finds a non-square: the first in a fixed pseudorandom sequence. Half of the non-zero elements are
/// non-squares, so the search is short.
pub fn non_square<F: Field>() -> F {
    let mut state = 0u64;
    let mut coefficient = |_| {
        // Knuth's linear congruential generator, from MMIX.
        state = state
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        F::Prime::from_u64(state >> 32)
    };
    loop {
        let candidate = F::from_coefficients(&mut coefficient);
        if (!candidate.is_square()).into() {
            return candidate;
        }
    }
}

/// Implements `ff::Field`, the operators and the standard traits for a [`Field`], from its formulas.
macro_rules! field_basics {
    ([$($g:tt)*] $name:ty, zero: $zero:expr, one: $one:expr) => {
        impl<$($g)*> ff::Field for $name {
            const ZERO: Self = $zero;
            const ONE: Self = $one;

            /// An element whose coefficients are each within 2^−128 of uniform.
            fn try_random<G: rand_core::TryRng + ?Sized>(rng: &mut G) -> Result<Self, G::Error> {
                $crate::field::basics::try_random(rng)
            }

            #[inline]
            fn square(&self) -> Self {
                $crate::field::basics::result(&self.raw().square_reduced())
            }

            #[inline]
            fn double(&self) -> Self {
                self + self
            }

            fn invert(&self) -> subtle::CtOption<Self> {
                let inverse = $crate::field::invert_or_zero(self);
                subtle::CtOption::new(inverse, $crate::field::backend::Logic::negated(self.is_zero()))
            }

            fn sqrt(&self) -> subtle::CtOption<Self> {
                let () = Self::IS_FIELD;
                let mut inverse = [*self];
                Self::inverse_roots::<1>(&mut inverse);
                let root = inverse[0] * self;
                subtle::CtOption::new(root, ff::Field::square(&root).ct_eq(self))
            }

            fn sqrt_ratio(num: &Self, div: &Self) -> (subtle::Choice, Self) {
                use $crate::field::basics::{non_square, sqrt_ratio};
                sqrt_ratio(num, div, &non_square())
            }

            fn pow<S: AsRef<[u64]>>(&self, exponent: S) -> Self {
                $crate::field::power::secret_pow(self, exponent.as_ref())
            }

            /// The running time depends on the exponent, and never on `self`.
            fn pow_vartime<S: AsRef<[u64]>>(&self, exponent: S) -> Self {
                $crate::field::power::pow(self, exponent.as_ref())
            }
        }

        $crate::field::operators::binary!([$($g)*] Add add, |a: $name, b: $name| -> $name {
            $crate::field::basics::sum::<_, false>(a, b)
        });
        $crate::field::operators::binary!([$($g)*] Sub sub, |a: $name, b: $name| -> $name {
            $crate::field::basics::sum::<_, true>(a, b)
        });
        $crate::field::operators::binary!([$($g)*] Mul mul, |a: $name, b: $name| -> $name {
            $crate::field::basics::result(&a.raw().mul_reduced(b.raw()))
        });
        $crate::field::operators::negation!([$($g)*] |a: $name| {
            $crate::field::basics::sum::<_, true>(&ff::Field::ZERO, a)
        });

        $crate::field::operators::in_place!([$($g)*] AddAssign add_assign, |a: $name, b| {
            $crate::field::basics::add_to::<_, false>(a, b);
        });
        $crate::field::operators::in_place!([$($g)*] SubAssign sub_assign, |a: $name, b| {
            $crate::field::basics::add_to::<_, true>(a, b);
        });
        $crate::field::operators::assign!([$($g)*] MulAssign mul_assign, $name, *, $name);

        impl<$($g)*, B: core::borrow::Borrow<Self>> core::iter::Sum<B> for $name {
            fn sum<I: Iterator<Item = B>>(terms: I) -> Self {
                terms.fold(Self::ZERO, |sum, term| sum + term.borrow())
            }
        }

        impl<$($g)*, B: core::borrow::Borrow<Self>> core::iter::Product<B> for $name {
            fn product<I: Iterator<Item = B>>(factors: I) -> Self {
                factors.fold(Self::ONE, |product, factor| product * factor.borrow())
            }
        }

        impl<$($g)*> From<u64> for $name {
            fn from(value: u64) -> Self {
                Self::from_prime($crate::field::PrimeField::from_u64(value))
            }
        }

        impl<$($g)*> Default for $name {
            fn default() -> Self {
                Self::ZERO
            }
        }

        impl<$($g)*> zeroize::DefaultIsZeroes for $name {}

        impl<$($g)*> PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                $crate::field::backend::Logic::to_bool(self.ct_eq(other))
            }
        }

        impl<$($g)*> Eq for $name {}

        impl<$($g)*> core::hash::Hash for $name {
            fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
                $crate::field::backend::words_of(self).hash(state);
            }
        }

        impl<$($g)*> subtle::ConditionallySelectable for $name {
            #[inline]
            fn conditional_select(a: &Self, b: &Self, choice: subtle::Choice) -> Self {
                Self::of_raw($crate::field::backend::Values::select(a.raw(), b.raw(), choice))
            }
        }
    };
}
pub(crate) use field_basics;
