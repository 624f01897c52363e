//! Five ways to raise to the power (p^k − 1)/r.

use std::collections::{BTreeMap, BinaryHeap};

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::flat::{Element, Flat, one};
use super::integers::{binary, chain_cost, naf, signed};
use super::miller::Fraction;
use super::polynomial::Polynomial;
use super::{Curve, Error, Family, Field};

/// A method for the final exponentiation of a [`Curve`], with its precomputation.
///
/// All but [`plain`](Self::plain) first raise to (p^k − 1)/Φ_k(p), the easy part, by Frobenius maps
/// and one inversion. They differ in the hard part, Φ_k(p)/r.
#[derive(Clone, Debug)]
pub struct FinalExponentiation<'c> {
    field: &'c Field,
    /// The easy part's exponent in base p.
    easy: Vec<BigInt>,
    hard: Hard,
    power: BigUint,
}

#[derive(Clone, Debug)]
enum Hard {
    Plain(BigUint),
    AvanziMihailescu { digits: Vec<BigUint>, window: usize },
    Nogami { digits: Vec<BigUint>, rows: usize },
    Scott { x: BigInt, lambda: Vec<Vec<BigInt>> },
}

impl<'c> FinalExponentiation<'c> {
    /// One sliding-window power.
    pub fn plain(curve: &'c Curve) -> Self {
        let hard = Hard::Plain(curve.parameters.final_exponent());
        Self {
            field: &curve.field,
            easy: vec![BigInt::one()],
            hard,
            power: BigUint::one(),
        }
    }

    /// The easy part, then one sliding-window power.
    pub fn easy_then_plain(curve: &'c Curve) -> Self {
        Self::split(curve, Hard::Plain)
    }

    /// Avanzi and Mihăilescu's method: the digits in base p share their squarings and one table of
    /// small powers, with a Frobenius map for each window of each digit.
    pub fn avanzi_mihailescu(curve: &'c Curve) -> Self {
        let f = &curve.field.0;
        Self::split(curve, |exponent| {
            let digits = in_base(exponent, &f.p);
            let bits = (digits.len() as u64 * f.p.bits()) as f64;
            let window = cheapest(12, |b| {
                (1 << b) as f64 + bits / b as f64 * (1.0 + f.frobenius_cost())
            });
            Hard::AvanziMihailescu { digits, window }
        })
    }

    /// The method of Nogami et al.: the digits in base p form a matrix of bits whose equal columns
    /// are gathered, which takes far fewer Frobenius maps.
    pub fn nogami(curve: &'c Curve) -> Self {
        let f = &curve.field.0;
        Self::split(curve, |exponent| {
            let digits = in_base(exponent, &f.p);
            let rows = cheapest(digits.len().min(12), |l| {
                let (blocks, columns) = (digits.len().div_ceil(l) as f64, (1 << l) as f64);
                let products = blocks * f.p.bits() as f64 * (1.0 - 1.0 / columns)
                    + (l as f64 / 2.0 - 1.0) * columns;
                products + (blocks - 1.0) * columns * f.frobenius_cost()
            });
            Hard::Nogami { digits, rows }
        })
    }

    /// The method of Scott et al. for a polynomial family: powers by the seed, Frobenius maps and
    /// one short addition sequence. **The result is raised to a further [`power`](Self::power).**
    pub fn scott(curve: &'c Curve, family: &Family) -> Result<Self, Error> {
        let (power, lambda) = family.hard_part(&curve.parameters)?;
        Ok(Self {
            power,
            ..Self::split(curve, |_| Hard::Scott {
                x: family.x.clone(),
                lambda,
            })
        })
    }

    fn split(curve: &'c Curve, hard: impl FnOnce(BigUint) -> Hard) -> Self {
        let (cyclotomic, easy) = Polynomial::cyclotomic(curve.parameters.k);
        let exponent = cyclotomic
            .numerator_at(&signed(&curve.parameters.p))
            .magnitude()
            / &curve.parameters.r;
        Self {
            field: &curve.field,
            easy: easy.numerator,
            hard: hard(exponent),
            power: BigUint::one(),
        }
    }

    /// The s, prime to r, for which [`apply`](Self::apply) raises to s·(p^k − 1)/r. It is 1 except
    /// in Scott et al.'s method, where it clears the family's denominators.
    pub fn power(&self) -> &BigUint {
        &self.power
    }

    /// For Scott et al.'s method, the λ\[i\]\[j\] with s·Φ_k(p)/r = Σ λ_ij·x^j·p^i.
    pub fn scott_coefficients(&self) -> Option<&[Vec<BigInt>]> {
        match &self.hard {
            Hard::Scott { lambda, .. } => Some(lambda),
            _ => None,
        }
    }

    /// Raises a non-zero element of F_{p^k} to s·(p^k − 1)/r.
    pub fn apply(&self, value: &[BigUint]) -> Result<Vec<BigUint>, Error> {
        let (f, value) = (&self.field.0, self.field.import(value)?);
        if value.is_empty() {
            return Err(Error::ZeroElement);
        }
        let mut easy = Fraction::one();
        for (i, c) in self.easy.iter().enumerate().filter(|(_, c)| !c.is_zero()) {
            let factor = f.pow(&f.frobenius(value, i), c.magnitude());
            if c.is_negative() {
                easy.over(f, &factor)
            } else {
                easy.times(f, &factor)
            }
        }
        let g = easy.value(f);
        Ok(self.field.export(match &self.hard {
            Hard::Plain(exponent) => f.pow(&g, exponent),
            Hard::AvanziMihailescu { digits, window } => avanzi_mihailescu(f, &g, digits, *window),
            Hard::Nogami { digits, rows } => nogami(f, &g, digits, *rows),
            Hard::Scott { x, lambda } => scott(f, &g, x, lambda),
        }))
    }
}

/// The digits of n, lowest first.
fn in_base(mut n: BigUint, base: &BigUint) -> Vec<BigUint> {
    let mut digits = Vec::new();
    while !n.is_zero() {
        let (quotient, digit) = n.div_rem(base);
        digits.push(digit);
        n = quotient;
    }
    digits
}

/// The parameter in 1..=limit with the least cost, counted in products.
fn cheapest(limit: usize, cost: impl Fn(usize) -> f64) -> usize {
    (1..=limit)
        .min_by(|&a, &b| cost(a).total_cmp(&cost(b)))
        .unwrap_or(1)
}

/// The number with these bits, lowest first.
fn from_bits(bits: impl DoubleEndedIterator<Item = bool>) -> usize {
    bits.rev().fold(0, |n, bit| 2 * n + usize::from(bit))
}

/// With digit i = Σ e_ij·2^(bj): Horner's rule in 2^b outside, and in Frobenius inside.
fn avanzi_mihailescu(f: &Flat, g: &Element, digits: &[BigUint], b: usize) -> Element {
    let table: Vec<_> = core::iter::successors(Some(one()), |x| Some(f.mul(x, g)))
        .take(1 << b)
        .collect();
    (0..f.p.bits() as usize)
        .step_by(b)
        .rev()
        .fold(one(), |result, low| {
            let inner = digits.iter().rev().fold(one(), |inner, digit| {
                let window = from_bits((low..low + b).map(|i| digit.bit(i as u64)));
                f.mul(&f.frobenius(&inner, 1), &table[window])
            });
            f.mul(&(0..b).fold(result, |x, _| f.square(&x)), &inner)
        })
}

/// Digit i·c + j lies in row i and block j. Bit s of block j is a column v, and adds
/// g^(2^s·p^j) to the product kept for v. Row i is then the product over all v with bit i set.
fn nogami(f: &Flat, g: &Element, digits: &[BigUint], rows: usize) -> Element {
    let blocks = digits.len().div_ceil(rows);
    let squares: Vec<_> = core::iter::successors(Some(g.clone()), |x| Some(f.square(x)))
        .take(f.p.bits() as usize)
        .collect();
    let mut columns = vec![one(); 1 << rows];
    for j in (0..blocks).rev() {
        columns.iter_mut().for_each(|c| *c = f.frobenius(c, 1));
        for (s, square) in (0..).zip(&squares) {
            let v = from_bits(digits[j..].iter().step_by(blocks).map(|digit| digit.bit(s)));
            if v != 0 {
                columns[v] = f.mul(&columns[v], square);
            }
        }
    }
    (0..rows).rev().fold(one(), |result, i| {
        let row = columns
            .iter()
            .enumerate()
            .filter(|(v, _)| (v >> i) & 1 == 1);
        row.fold(f.frobenius(&result, blocks), |product, (_, c)| {
            f.mul(&product, c)
        })
    })
}

/// Gathers the g^(|x|^j·p^i) that share an exponent ±λ_ij, and combines those products.
fn scott(f: &Flat, g: &Element, x: &BigInt, lambda: &[Vec<BigInt>]) -> Element {
    // After the easy part, an inverse is a conjugate if k is even, and otherwise costs a few products.
    let invert = |a: &Element| {
        if f.k.is_even() {
            f.frobenius(a, f.k / 2)
        } else {
            f.div(&one(), a)
        }
    };
    let inversion_cost = if f.k.is_even() {
        0
    } else {
        2 * f.k.ilog2() as usize
    };
    let (unsigned, signed) = (binary(x.magnitude()), naf(x.magnitude()));
    let digits = if chain_cost(&signed) + inversion_cost < chain_cost(&unsigned) {
        signed
    } else {
        unsigned
    };

    let mut powers = vec![g.clone()];
    for j in 1..lambda.iter().map(Vec::len).max().unwrap_or(0) {
        let base = &powers[j - 1];
        let inverse = core::cell::LazyCell::new(|| invert(base));
        let power = digits.iter().fold(one(), |power, digit| match digit {
            0 => f.square(&power),
            1 => f.mul(&f.square(&power), base),
            _ => f.mul(&f.square(&power), &inverse),
        });
        powers.push(power);
    }

    let mut gathered = BTreeMap::new();
    let gather = |products: &mut BTreeMap<BigInt, Element>, exponent: BigInt, factor: &Element| {
        let product = products.entry(exponent).or_insert_with(one);
        *product = f.mul(product, factor);
    };
    for (i, row) in lambda.iter().enumerate() {
        let mut in_row = BTreeMap::new();
        for (j, c) in row.iter().enumerate().filter(|(_, c)| !c.is_zero()) {
            gather(
                &mut in_row,
                if x.is_negative() && j.is_odd() {
                    -c
                } else {
                    c.clone()
                },
                &powers[j],
            );
        }
        in_row
            .into_iter()
            .for_each(|(c, product)| gather(&mut gathered, c, &f.frobenius(&product, i)));
    }
    let (below, above): (Vec<_>, Vec<_>) = gathered.into_iter().partition(|(c, _)| c.is_negative());
    f.mul(&bos_coster(f, above), &invert(&bos_coster(f, below)))
}

/// Π a^|n| over the terms (n, a), by a^n·b^m = a^(n mod m)·(a^⌊n/m⌋·b)^m for the two largest n ≥ m.
fn bos_coster(f: &Flat, terms: Vec<(BigInt, Element)>) -> Element {
    let mut heap: BinaryHeap<_> = terms
        .into_iter()
        .map(|(n, a)| (n.into_parts().1, a))
        .collect();
    while let Some((n, a)) = heap.pop() {
        let Some((m, b)) = heap.pop() else {
            return f.pow(&a, &n);
        };
        let (quotient, rest) = n.div_rem(&m);
        heap.push((m, f.mul(&f.pow(&a, &quotient), &b)));
        if !rest.is_zero() {
            heap.push((rest, a));
        }
    }
    one()
}
