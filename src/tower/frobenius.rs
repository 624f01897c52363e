//! Frobenius maps: from a curve's tables, or from the definition of any tower.

use core::array::from_fn;

use super::target::is_odd_power;
use super::{Extension, NonResidue, times};
use crate::field::backend::{Elements, Value, Values, element, map_array};
use crate::field::{Field, PrimeField, StepCheck, TabulatedFrobenius, integer};

/// Coefficient `j` of the image of Σ c_j·x^j under the Frobenius map a ↦ a^(p^power). It is c_j^(p^power)·γ_j,
/// where γ_0 = 1.
///
/// `table` holds the words of the constants: first those for the Frobenius map of `T`, then γ_1 to γ_(D−1).
pub(super) fn coefficient<T: Value, const D: usize>(
    c: &[T; D],
    j: usize,
    power: usize,
    table: &[u64],
) -> T {
    let words = table.len() / (D * T::DEGREE - 1);
    let (below, gammas) = table.split_at((T::DEGREE - 1) * words);
    let (image, len) = (c[j].frobenius_with(power, below), T::DEGREE * words);
    match j.checked_sub(1) {
        None => image,
        Some(index) => image.mul_constant(&gammas[index * len..][..len]),
    }
}

impl<T: Field, const D: usize, R: NonResidue> TabulatedFrobenius for Extension<T, D, R>
where
    Self: Field,
{
    /// It takes steps of up to e at a time, where e is the degree of Fq.
    #[inline]
    fn frobenius_by_table(&self, power: usize) -> Option<Self> {
        let (e, _) = const { table::<Self>() }?;
        let mut left = power % Self::EXTENSION_DEGREE;
        // Above Fq, the map of order 2 negates the element that the quadratic step adjoins, or w.
        let mut image = if Self::EXTENSION_DEGREE > e && 2 * left >= Self::EXTENSION_DEGREE {
            left -= Self::EXTENSION_DEGREE / 2;
            Self::of_raw(self.raw().negate_where(|i| is_odd_power(i / e)))
        } else {
            *self
        };
        while left > 0 {
            image = image.frobenius_of_term(left.min(e), 0);
            left = left.saturating_sub(e);
        }
        Some(image)
    }

    #[inline]
    fn frobenius_of_term(&self, power: usize, j: usize) -> Self {
        let (e, table) = const { table::<Self>() }.expect("the field is in a curve's tower");
        if const { matches!(self::table::<Self>(), Some((e, _)) if Self::EXTENSION_DEGREE > e) } {
            // This step adjoins w³ or w.
            let stride = 6 * e / Self::EXTENSION_DEGREE;
            return Self::new(map_array(from_fn(|i| i), |i| {
                self.0[i].frobenius_of_term(power, j + i * stride)
            }));
        }
        let words = <Self as Field>::Prime::MODULUS_WORDS.len();
        let map = &table[(power - 1) * (6 * e - 1) * words..];
        let image = self
            .raw()
            .frobenius_with(power, &map[..(Self::EXTENSION_DEGREE - 1) * words]);
        Self::of_raw(match j {
            0 => image,
            _ => image.mul_constant(&map[(j * e - 1) * words..][..e * words]),
        })
    }
}

/// [`StepCheck::FROBENIUS_TABLE`] of the last step of `F`.
const fn table<F: Field>() -> Option<(usize, &'static [u64])> {
    <F::Prime as PrimeField>::CheckOf::<F>::FROBENIUS_TABLE
}

/// (⌊p/divisor⌋, p mod divisor).
pub(super) fn divide_modulus<F: PrimeField>(divisor: usize) -> (F::Words, usize) {
    let mut quotient = F::ZERO.to_words();
    quotient.as_mut().copy_from_slice(F::MODULUS_WORDS);
    let remainder = integer::divide(quotient.as_mut(), divisor as u64);
    (quotient, remainder as usize)
}

/// Returns the Frobenius map a ↦ a^p of the field `T[x]/(x^D − R)`, with its constants computed once.
///
/// Write p = D·n + s, where s is the remainder. Then x^p = R^n·x^s, so the term c_j·x^j maps to c_j^p·γ_j·x^(js
/// mod D), where γ_j = R^(jn + ⌊js/D⌋).
pub(super) fn step<T: Field, const D: usize, R: NonResidue>()
-> impl Fn(&Extension<T, D, R>) -> Extension<T, D, R>
where
    Extension<T, D, R>: Field,
{
    let (below, (n, s)) = (T::frobenius_step(), divide_modulus::<T::Prime>(D));
    let mut gammas = [T::ONE; D];
    gammas[1] = if const { D == 2 && T::EXTENSION_DEGREE == 1 } {
        // R is a non-square in Fp, so R^((p − 1)/2) = −1 by Euler's criterion.
        -T::ONE
    } else if let Some(words) = <T::Prime as PrimeField>::CheckOf::<Extension<T, D, R>>::FROBENIUS {
        let len = words.len() / T::Prime::MODULUS_WORDS.len();
        T::from_coefficients(|i| {
            if i < len {
                element(words, i)
            } else {
                ff::Field::ZERO
            }
        })
    } else {
        times::<T, R>(&T::ONE).pow_vartime(n.as_ref())
    };
    if const { D == 3 } {
        let square = gammas[1].square();
        gammas[D - 1] = if s == 2 {
            times::<T, R>(&square)
        } else {
            square
        };
    }
    move |a| {
        let mut image = [below(&a.0[0]); D];
        for j in 1..D {
            image[j * s % D] = below(&a.0[j]) * gammas[j];
        }
        Extension::new(image)
    }
}

/// The first `K` conjugates of `a` over the subfield `S`: a^q, a^(q²), …, where q is the order of `S`.
pub(super) fn conjugates<F: Field, S: Field, const K: usize>(a: &F) -> [F; K] {
    let (step, mut image) = (F::frobenius_step(), *a);
    core::array::from_fn(|_| {
        image = (0..S::EXTENSION_DEGREE).fold(image, |image, _| step(&image));
        image
    })
}
