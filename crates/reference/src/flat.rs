//! Arithmetic in Fp\[w\]/(m(w)), without checks on its inputs.
//!
//! Products notice operands of the form w^i·A(w^s). Where m is a polynomial in w^s these stay in
//! that form, so subfields and twists get their cheaper arithmetic with no tower.

use std::sync::OnceLock;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Zero};

use super::integers::{self, Sampler, centered, least_factor, residue};

/// Coefficients in \[0, p) from degree 0 up, without leading zeros: zero is empty.
pub(super) type Element = Vec<BigUint>;

/// Row j lists the non-zero terms (degree, coefficient) of the image of w^j.
type Matrix = Vec<Vec<(usize, BigUint)>>;

#[derive(Clone, Debug)]
pub(super) struct Flat {
    pub p: BigUint,
    pub k: usize,
    /// The non-zero terms of m − w^k, with coefficients nearest to zero.
    pub tail: Vec<(usize, BigInt)>,
    /// The matrix of each power of Frobenius, computed at its first use.
    frobenius: Vec<OnceLock<Matrix>>,
}

pub(super) fn one() -> Element {
    vec![BigUint::one()]
}

pub(super) fn trim(mut a: Vec<BigUint>) -> Element {
    while a.pop_if(|c| c.is_zero()).is_some() {}
    a
}

fn terms(a: &[BigUint]) -> impl Iterator<Item = (usize, &BigUint)> {
    a.iter().enumerate().filter(|(_, c)| !c.is_zero())
}

/// (i, s) with a = w^i·A(w^s) and both as large as possible; s = 0 for a monomial.
fn shape(a: &[BigUint]) -> (usize, usize) {
    let first = terms(a).next().map_or(0, |(i, _)| i);
    (
        first,
        terms(a).fold(0, |s: usize, (i, _)| s.gcd(&(i - first))),
    )
}

impl Flat {
    /// The ring modulo w^k + Σ c·w^i, over the given terms (i, c).
    pub fn new(p: &BigUint, k: usize, tail: impl IntoIterator<Item = (usize, BigInt)>) -> Self {
        let tail = tail
            .into_iter()
            .map(|(i, c)| (i, centered(&residue(c, p), p)));
        Self {
            p: p.clone(),
            k,
            tail: tail.filter(|(_, c)| !c.is_zero()).collect(),
            frobenius: vec![OnceLock::new(); k],
        }
    }

    pub fn constant(&self, c: impl Into<BigInt>) -> Element {
        self.reduce(vec![c.into()])
    }

    pub fn w(&self) -> Element {
        self.reduce(vec![BigInt::ZERO, BigInt::one()])
    }

    pub fn add(&self, a: &[BigUint], b: &[BigUint]) -> Element {
        let mut sum = a.to_vec();
        sum.resize(a.len().max(b.len()), BigUint::ZERO);
        for (i, b) in terms(b) {
            sum[i] += b;
            if sum[i] >= self.p {
                sum[i] -= &self.p;
            }
        }
        trim(sum)
    }

    pub fn sub(&self, a: &[BigUint], b: &[BigUint]) -> Element {
        let mut difference = a.to_vec();
        difference.resize(a.len().max(b.len()), BigUint::ZERO);
        for (i, b) in terms(b) {
            if difference[i] < *b {
                difference[i] += &self.p;
            }
            difference[i] -= b;
        }
        trim(difference)
    }

    pub fn neg(&self, a: &[BigUint]) -> Element {
        self.sub(&[], a)
    }

    /// The product by Kronecker substitution: one product of integers, with a slot per coefficient.
    pub fn mul(&self, a: &[BigUint], b: &[BigUint]) -> Element {
        match (a, b) {
            ([], _) | (_, []) => return Element::new(),
            ([c], other) | (other, [c]) if c.is_one() => return other.to_vec(),
            _ => {}
        }
        let ((i, s), (j, t)) = (shape(a), shape(b));
        let mut c = vec![BigInt::ZERO; a.len() + b.len() - 1];
        if s == 0 || t == 0 {
            for (i, a) in terms(a) {
                terms(b).for_each(|(j, b)| c[i + j] = (a * b).into());
            }
        } else {
            // A slot of 32-bit words holds a sum of at most 64 products, each below p².
            let slot = (2 * self.p.bits() as usize + 6).div_ceil(32);
            let stride = s.gcd(&t);
            let pack = |a: &[BigUint]| {
                let mut words = Vec::with_capacity(a.len() * slot);
                for (n, c) in a.iter().step_by(stride).enumerate() {
                    words.resize(n * slot, 0);
                    words.extend(c.iter_u32_digits());
                }
                BigUint::new(words)
            };
            let product = (pack(&a[i..]) * pack(&b[j..])).to_u32_digits();
            for (n, words) in product.chunks(slot).enumerate() {
                c[i + j + n * stride] = BigUint::from_slice(words).into();
            }
        }
        self.reduce(c)
    }

    pub fn square(&self, a: &[BigUint]) -> Element {
        self.mul(a, a)
    }

    /// The remainder modulo m and p.
    fn reduce(&self, mut c: Vec<BigInt>) -> Element {
        while c.len() > self.k {
            let mut top = c.remove(c.len() - 1);
            if top.is_zero() {
                continue;
            }
            // Only a modulus with large coefficients makes the terms grow this far.
            if top.bits() > 2 * self.p.bits() + 64 {
                top = residue(top, &self.p).into();
            }
            let shift = c.len() - self.k;
            self.tail.iter().for_each(|(i, m)| c[shift + i] -= &top * m);
        }
        trim(c.into_iter().map(|c| residue(c, &self.p)).collect())
    }

    /// a^n by a sliding window.
    pub fn pow(&self, a: &[BigUint], n: &BigUint) -> Element {
        let width = (1..=8)
            .min_by_key(|w| (1 << (w - 1)) + n.bits() / (w + 1))
            .unwrap_or(1);
        let mut odd_powers = vec![a.to_vec()];
        if width > 1 {
            let square = self.square(a);
            for i in 1..1 << (width - 1) {
                odd_powers.push(self.mul(&odd_powers[i - 1], &square));
            }
        }
        let mut result = one();
        let mut high = n.bits();
        while high > 0 {
            // The next window is one zero bit, or runs from a set bit down to a set bit.
            let lowest_set = (high.saturating_sub(width)..high).find(|&i| n.bit(i));
            let low = lowest_set.filter(|_| n.bit(high - 1)).unwrap_or(high - 1);
            let mut window = 0;
            for i in (low..high).rev() {
                result = self.square(&result);
                window = 2 * window + usize::from(n.bit(i));
            }
            if window != 0 {
                result = self.mul(&result, &odd_powers[window / 2]);
            }
            high = low;
        }
        result
    }

    fn matrix(&self, n: usize) -> &Matrix {
        self.frobenius[n].get_or_init(|| {
            let image = match n {
                1 => self.pow(&self.w(), &self.p),
                _ => (0..n).fold(self.w(), |x, _| self.frobenius(&x, 1)),
            };
            core::iter::successors(Some(one()), |row| Some(self.mul(row, &image)))
                .take(self.k)
                .map(|row| terms(&row).map(|(i, c)| (i, c.clone())).collect())
                .collect()
        })
    }

    /// a^(p^n): k products in Fp for a binomial m, and up to k² otherwise.
    pub fn frobenius(&self, a: &[BigUint], n: usize) -> Element {
        if n.is_multiple_of(self.k) || a.len() <= 1 {
            return a.to_vec();
        }
        let matrix = self.matrix(n % self.k);
        let mut image = vec![BigUint::ZERO; self.k];
        for (j, a) in terms(a) {
            matrix[j].iter().for_each(|(i, c)| image[*i] += a * c);
        }
        trim(image.into_iter().map(|c| c % &self.p).collect())
    }

    /// Roughly the cost of a Frobenius map over that of a product.
    pub fn frobenius_cost(&self) -> f64 {
        let entries: usize = self.matrix(1 % self.k).iter().map(Vec::len).sum();
        (entries + 2 * self.k) as f64 / (self.k * (self.k + 2)) as f64
    }

    /// 1/a, as the product of the other conjugates over the norm, one prime degree at a time.
    pub fn inverse(&self, a: &[BigUint]) -> Option<Element> {
        self.inverse_in_subfield(a, self.k)
    }

    fn inverse_in_subfield(&self, a: &[BigUint], degree: usize) -> Option<Element> {
        if let [c] = a {
            return Some(vec![integers::inverse(c, &self.p)?]);
        } else if degree == 1 {
            return None;
        }
        // With σ the Frobenius over the next subfield, `run` is a·σ(a)···σ^(n−1)(a), and n
        // climbs to l − 1 by doubling and adding (Itoh–Tsujii).
        let l = least_factor(degree);
        let below = degree / l;
        let (mut run, mut n) = (a.to_vec(), 1);
        for i in (0..(l - 1).ilog2()).rev() {
            run = self.mul(&run, &self.frobenius(&run, n * below));
            n *= 2;
            if ((l - 1) >> i) & 1 == 1 {
                run = self.mul(a, &self.frobenius(&run, below));
                n += 1;
            }
        }
        let conjugates = self.frobenius(&run, below);
        let inverse_norm = self.inverse_in_subfield(&self.mul(a, &conjugates), below)?;
        Some(self.mul(&conjugates, &inverse_norm))
    }

    /// a/b, for a field and a b that the caller knows is not zero.
    pub fn div(&self, a: &[BigUint], b: &[BigUint]) -> Element {
        self.mul(a, &self.inverse(b).expect("the divisor is a unit"))
    }

    /// Σ c_i·w^(i·stride).
    pub fn spread(coefficients: &[BigUint], stride: usize) -> Element {
        let mut a = vec![BigUint::ZERO; coefficients.len() * stride];
        terms(coefficients).for_each(|(i, c)| a[i * stride].clone_from(c));
        trim(a)
    }

    /// A random element of the subfield Fp\[w^stride\], which must have degree k/stride.
    pub fn sample(&self, stride: usize, sampler: &mut Sampler) -> Element {
        let coefficients: Vec<_> = (0..self.k / stride).map(|_| sampler.draw()).collect();
        Self::spread(&coefficients, stride)
    }

    /// A square root of a non-zero a within that subfield, by Tonelli–Shanks.
    pub fn sqrt(&self, a: &[BigUint], stride: usize) -> Option<Element> {
        let units = self.p.pow((self.k / stride) as u32) - 1u8;
        let twos = units.trailing_zeros()? as usize;
        let odd = units >> twos;
        // The i < twos for which x has order 2^i. There is none if x generates the 2-Sylow.
        let log_order = |x: &Element| {
            core::iter::successors(Some(x.clone()), |x| Some(self.square(x)))
                .take(twos)
                .position(|x| x == one())
        };

        // Throughout, root² = a·error, and the order of the error falls at each step.
        let half = self.pow(a, &(&odd >> 1));
        let mut root = self.mul(a, &half);
        let mut error = self.mul(&root, &half);
        let mut order = log_order(&error)?;
        if order == 0 {
            return Some(root);
        }
        let mut sampler = Sampler::new(&self.p);
        let generator = core::iter::repeat_with(|| self.sample(stride, &mut sampler))
            .map(|x| self.pow(&x, &odd))
            .find(|x| !x.is_empty() && log_order(x).is_none())?;
        while order != 0 {
            let fix = (order + 1..twos).fold(generator.clone(), |x, _| self.square(&x));
            root = self.mul(&root, &fix);
            error = self.mul(&error, &self.square(&fix));
            order = log_order(&error)?;
        }
        Some(root)
    }
}
