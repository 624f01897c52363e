//! Arithmetic in Fq and the fields below it.
//!
//! An element is the flat list of its Fp coefficients, lowest first, and its length says which
//! level of the tower it belongs to: a list of one is in Fp.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::integer;

/// Fp coefficients in 0..p.
pub(super) type Element = Vec<BigInt>;

/// (A, B) for A + B·g, where g is the element adjoined last. Over Fp, B = 0.
pub(super) type Small = (i32, i32);

/// Adjoins x with x^degree = non_residue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub degree: usize,
    pub non_residue: Small,
}

/// The norm of a small element from the top of `steps` down to Fp, as an integer.
pub(super) fn small_norm(steps: &[Step], (a, b): Small) -> BigInt {
    let (mut a, mut b) = (BigInt::from(a), BigInt::from(b));
    for step in steps.iter().rev() {
        // N(A + B·x) = A^D − (−B)^D·x^D, which has the same shape one level down.
        let scale = -(-b).pow(step.degree as u32);
        a = a.pow(step.degree as u32) + &scale * step.non_residue.0;
        b = scale * step.non_residue.1;
    }
    a
}

/// Fp, and the steps from there up to Fq.
#[derive(Clone, Debug)]
pub(super) struct Tower {
    pub p: BigInt,
    pub steps: Vec<Step>,
    /// For each step, x^(p−1): an element of the level below it.
    pub twiddles: Vec<Element>,
}

impl Tower {
    /// The steps must be irreducible, and their degrees must divide p − 1.
    pub fn new(p: &BigInt, steps: &[Step]) -> Self {
        let mut tower = Self {
            p: p.clone(),
            steps: steps.into(),
            twiddles: Vec::new(),
        };
        let mut len = 1;
        for step in steps {
            let twiddle = tower.small_pow(len, step.non_residue, &(p / step.degree));
            tower.twiddles.push(twiddle);
            len *= step.degree;
        }
        tower
    }

    /// The degree of Fq over Fp.
    pub fn degree(&self) -> usize {
        self.steps.iter().map(|step| step.degree).product()
    }

    /// The index of the step that leads to the level of degree `len` > 1.
    fn level(&self, len: usize) -> usize {
        let (mut index, mut reached) = (0, self.steps[0].degree);
        while reached < len {
            index += 1;
            reached *= self.steps[index].degree;
        }
        index
    }

    /// That step, and the degree of the level below it.
    fn step(&self, len: usize) -> (Step, usize) {
        let step = self.steps[self.level(len)];
        (step, len / step.degree)
    }

    fn reduce(&self, wide: Vec<BigInt>) -> Element {
        wide.iter().map(|c| c.mod_floor(&self.p)).collect()
    }

    /// An integer, in the level of degree `len`.
    pub fn integer(&self, len: usize, n: impl Into<BigInt>) -> Element {
        let mut element = vec![BigInt::zero(); len];
        element[0] = n.into().mod_floor(&self.p);
        element
    }

    /// A small element of the level of degree `len`.
    pub fn small(&self, len: usize, small: Small) -> Element {
        self.reduce(self.wide_mul_small(&self.integer(len, 1), small))
    }

    pub fn is_zero(a: &[BigInt]) -> bool {
        a.iter().all(Zero::is_zero)
    }

    pub fn add(&self, a: &[BigInt], b: &[BigInt]) -> Element {
        self.reduce(wide_add(a, b))
    }

    pub fn sub(&self, a: &[BigInt], b: &[BigInt]) -> Element {
        self.reduce(a.iter().zip(b).map(|(a, b)| a - b).collect())
    }

    /// The product by an integer.
    pub fn scale(&self, a: &[BigInt], n: impl Into<BigInt>) -> Element {
        let n = n.into();
        self.reduce(a.iter().map(|a| a * &n).collect())
    }

    /// The product of two elements of one level.
    pub fn mul(&self, a: &[BigInt], b: &[BigInt]) -> Element {
        self.reduce(self.wide_mul(a, b))
    }

    /// The product by an element of the same or a lower level.
    fn mul_by_lower(&self, a: &[BigInt], b: &[BigInt]) -> Element {
        a.chunks(b.len()).flat_map(|a| self.mul(a, b)).collect()
    }

    /// The unreduced product, by Karatsuba's identity on each pair of coefficients.
    fn wide_mul(&self, a: &[BigInt], b: &[BigInt]) -> Vec<BigInt> {
        if a.len() == 1 {
            return vec![&a[0] * &b[0]];
        }
        let (step, n) = self.step(a.len());
        let part = |i: usize| i * n..(i + 1) * n;
        let diagonal: Vec<_> = (0..step.degree)
            .map(|i| self.wide_mul(&a[part(i)], &b[part(i)]))
            .collect();
        let mut product = vec![BigInt::zero(); (2 * step.degree - 1) * n];
        for i in 0..step.degree {
            accumulate(&mut product[part(2 * i)], &diagonal[i]);
            for j in 0..i {
                let sum = |x: &[BigInt]| wide_add(&x[part(i)], &x[part(j)]);
                let mut cross = self.wide_mul(&sum(a), &sum(b));
                for (at, c) in cross.iter_mut().enumerate() {
                    *c -= &diagonal[i][at];
                    *c -= &diagonal[j][at];
                }
                accumulate(&mut product[part(i + j)], &cross);
            }
        }
        let high = product.split_off(a.len());
        for (i, high) in high.chunks(n).enumerate() {
            accumulate(
                &mut product[part(i)],
                &self.wide_mul_small(high, step.non_residue),
            );
        }
        product
    }

    /// The unreduced product by a small element of the same level.
    fn wide_mul_small(&self, x: &[BigInt], (a, b): Small) -> Vec<BigInt> {
        let mut product: Vec<_> = x.iter().map(|x| x * a).collect();
        if b != 0 {
            let (step, n) = self.step(x.len());
            let (low, top) = x.split_at(x.len() - n);
            let wrapped = self.wide_mul_small(top, step.non_residue);
            for (c, shifted) in product.iter_mut().zip(wrapped.iter().chain(low)) {
                *c += shifted * b;
            }
        }
        product
    }

    /// a^n, for n ≥ 0.
    pub fn pow(&self, a: &[BigInt], n: &BigInt) -> Element {
        if let [a] = a {
            return vec![a.modpow(n, &self.p)];
        }
        let mut power = self.integer(a.len(), 1);
        for bit in (0..n.bits()).rev() {
            power = self.mul(&power, &power);
            if n.bit(bit) {
                power = self.mul(&power, a);
            }
        }
        power
    }

    /// A power of a small element. (B·x)^n = B^n·(x^D)^⌊n/D⌋·x^(n mod D) is found a level down.
    pub fn small_pow(&self, len: usize, (a, b): Small, n: &BigInt) -> Element {
        if a != 0 || b == 0 {
            return self.pow(&self.small(len, (a, b)), n);
        }
        let (step, below) = self.step(len);
        let lower = self.small_pow(below, step.non_residue, &(n / step.degree));
        let lower = self.scale(&lower, BigInt::from(b).modpow(n, &self.p));
        let mut power = self.integer(len, 0);
        let at = integer::residue(n, step.degree as u32) as usize * below;
        power[at..at + below].clone_from_slice(&lower);
        power
    }

    /// a^p.
    pub fn frobenius(&self, a: &[BigInt]) -> Element {
        if a.len() == 1 {
            return a.into();
        }
        let twiddle = &self.twiddles[self.level(a.len())];
        let mut factor = self.integer(twiddle.len(), 1);
        let mut image = Vec::new();
        for part in a.chunks(twiddle.len()) {
            image.extend(self.mul(&self.frobenius(part), &factor));
            factor = self.mul(&factor, twiddle);
        }
        image
    }

    /// The product of a's other conjugates over the level below, and its norm to that level.
    fn adjugate(&self, a: &[BigInt]) -> (Element, Element) {
        let (step, below) = self.step(a.len());
        let (mut conjugate, mut product) = (a.to_vec(), self.integer(a.len(), 1));
        for _ in 1..step.degree {
            for _ in 0..below {
                conjugate = self.frobenius(&conjugate);
            }
            product = self.mul(&product, &conjugate);
        }
        let norm = self.mul(a, &product)[..below].into();
        (product, norm)
    }

    /// 1/a, and 0 for 0.
    pub fn invert(&self, a: &[BigInt]) -> Element {
        if let [a] = a {
            return vec![integer::inverse(a, &self.p)];
        }
        let (adjugate, norm) = self.adjugate(a);
        self.mul_by_lower(&adjugate, &self.invert(&norm))
    }

    /// A square root, if there is one.
    pub fn sqrt(&self, a: &[BigInt]) -> Option<Element> {
        if let [a] = a {
            return Some(vec![integer::sqrt(a, &self.p)?]);
        }
        let (step, below) = self.step(a.len());
        let norm_root = self.sqrt(&self.adjugate(a).1)?;
        if step.degree == 3 {
            // The one cubic step is over Fp, where a·N(a) is the square of a·a^(p(p+1)/2).
            let half = self.frobenius(&self.pow(a, &((&self.p + 1u32) >> 1)));
            return Some(self.mul_by_lower(&self.mul(a, &half), &self.invert(&norm_root)));
        }
        let (a0, a1) = a.split_at(below);
        if Self::is_zero(a1) {
            // The root lies in the level below, or is x times an element of it.
            if let Some(root) = self.sqrt(a0) {
                return Some([&root, a1].concat());
            }
            let quotient = self.mul(a0, &self.invert(&self.small(below, step.non_residue)));
            return Some([a1, &self.sqrt(&quotient)?].concat());
        }
        // (c0 + c1·x)² = a gives c0² = (a0 ± √N(a))/2 and c1 = a1/(2·c0).
        let half = (&self.p + BigInt::one()) >> 1u32;
        let c0 = [self.add(a0, &norm_root), self.sub(a0, &norm_root)]
            .iter()
            .find_map(|twice| self.sqrt(&self.scale(twice, half.clone())))?;
        let c1 = self.mul(a1, &self.invert(&self.scale(&c0, 2)));
        Some([c0, c1].concat())
    }
}

fn wide_add(a: &[BigInt], b: &[BigInt]) -> Vec<BigInt> {
    a.iter().zip(b).map(|(a, b)| a + b).collect()
}

fn accumulate(sum: &mut [BigInt], term: &[BigInt]) {
    for (sum, term) in sum.iter_mut().zip(term) {
        *sum += term;
    }
}
