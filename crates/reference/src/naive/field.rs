//! Schoolbook arithmetic in Fp\[w\]/(m(w)).

use num_bigint::BigUint;
use num_traits::Zero;

/// Coefficients in \[0, p) from degree 0 up, without leading zeros: zero is empty.
pub(super) type Poly = Vec<BigUint>;

/// The field Fp\[w\]/(m(w)), for a monic m.
#[derive(Clone, Debug)]
pub(super) struct Field {
    pub p: BigUint,
    pub m: Poly,
}

impl Field {
    /// The degree k over Fp.
    pub fn degree(&self) -> usize {
        self.m.len() - 1
    }

    /// p^k − 1.
    pub fn units(&self) -> BigUint {
        self.p.pow(self.degree() as u32) - 1u8
    }

    /// Takes each coefficient modulo p and drops leading zeros.
    pub fn normalize(&self, mut a: Poly) -> Poly {
        a.iter_mut().for_each(|c| *c %= &self.p);
        while a.pop_if(|c| c.is_zero()).is_some() {}
        a
    }

    pub fn int(&self, n: i64) -> Poly {
        let magnitude = self.normalize(vec![n.unsigned_abs().into()]);
        if n < 0 {
            self.sub(&[], &magnitude)
        } else {
            magnitude
        }
    }

    pub fn add(&self, a: &[BigUint], b: &[BigUint]) -> Poly {
        let mut sum = a.to_vec();
        sum.resize(a.len().max(b.len()), BigUint::ZERO);
        sum.iter_mut().zip(b).for_each(|(s, b)| *s += b);
        self.normalize(sum)
    }

    pub fn sub(&self, a: &[BigUint], b: &[BigUint]) -> Poly {
        self.add(a, &b.iter().map(|b| &self.p - b).collect::<Poly>())
    }

    /// The product in Z\[w\], not reduced in any way.
    pub fn product(a: &[BigUint], b: &[BigUint]) -> Poly {
        let mut c = vec![BigUint::ZERO; a.len() + b.len()];
        for (i, a) in a.iter().enumerate() {
            for (j, b) in b.iter().enumerate() {
                c[i + j] += a * b;
            }
        }
        c
    }

    /// The remainder modulo p and m.
    fn reduce(&self, mut c: Poly) -> Poly {
        let k = self.degree();
        while c.len() > k {
            // top·w^(i+k) = −top·w^i·(m − w^k)
            let minus_top = &self.p - c.remove(c.len() - 1) % &self.p;
            let i = c.len() - k;
            for (j, m) in self.m[..k].iter().enumerate() {
                c[i + j] += &minus_top * m;
            }
        }
        self.normalize(c)
    }

    pub fn mul(&self, a: &[BigUint], b: &[BigUint]) -> Poly {
        self.reduce(Self::product(a, b))
    }

    /// a², as Σ a_i²·w^(2i) + Σ_{j<i} 2·a_i·a_j·w^(i+j).
    pub fn square(&self, a: &[BigUint]) -> Poly {
        let mut c = vec![BigUint::ZERO; 2 * a.len()];
        for i in 0..a.len() {
            c[2 * i] += &a[i] * &a[i];
            let twice = &a[i] + &a[i];
            for j in 0..i {
                c[i + j] += &twice * &a[j];
            }
        }
        self.reduce(c)
    }

    /// a^n, one hexadecimal digit of n at a time.
    pub fn pow(&self, a: &[BigUint], n: &BigUint) -> Poly {
        let mut powers = vec![self.int(1)];
        for i in 0..15 {
            powers.push(self.mul(&powers[i], a));
        }
        let mut result = self.int(1);
        for digit in n.to_radix_be(16) {
            for _ in 0..4 {
                result = self.square(&result);
            }
            result = self.mul(&result, &powers[usize::from(digit)]);
        }
        result
    }

    /// The monomial whose product with b has the leading term of a, for deg a ≥ deg b.
    pub fn leading_quotient(&self, a: &[BigUint], b: &[BigUint]) -> Option<Poly> {
        let mut monomial = vec![BigUint::ZERO; a.len() - b.len()];
        monomial.push(a.last()? * b.last()?.modinv(&self.p)? % &self.p);
        Some(monomial)
    }

    /// a/b by Euclid's algorithm, or `None` if b has no inverse.
    pub fn div(&self, a: &[BigUint], b: &[BigUint]) -> Option<Poly> {
        // Throughout, s·b ≡ u·a and t·b ≡ v·a modulo m.
        let (mut u, mut s) = (self.m.clone(), Poly::new());
        let (mut v, mut t) = (b.to_vec(), a.to_vec());
        while v.len() > 1 {
            while u.len() >= v.len() {
                let q = self.leading_quotient(&u, &v)?;
                u = self.sub(&u, &self.normalize(Self::product(&q, &v)));
                s = self.sub(&s, &self.mul(&q, &t));
            }
            (u, s, v, t) = (v, t, u, s);
        }
        Some(self.mul(&t, &[v.first()?.modinv(&self.p)?]))
    }
}
