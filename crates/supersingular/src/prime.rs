//! The Tate pairing on y² = x³ + x over a prime field with p ≡ 3 mod 4, where k = 2.

use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigUint;
use sextic::field::{Field, Fp, Modulus, PrimeField};
use sextic::prelude::Field as _;
use sextic::tower::{Quadratic, QuadraticExtension, Small};

use super::point::{Projective, Slope, Weierstrass};
use super::{Error, FiniteField, Point, SymmetricPairing};

/// The reduced Tate pairing of P and ψ(Q) = (−x, iy) on y² = x³ + x, over a prime of 1536 bits.
///
/// The attacks on small characteristic do not apply to it. The order is r = 2²⁵⁵ + 2⁴¹ + 1, and
/// p = hr − 1 for the least multiple h of 4 that makes p prime and hr ≥ π·2¹⁵³⁴. Values are in the
/// basis (1, i), with i² = −1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prime1536;

/// The prime of [`Prime1536`].
pub struct P1536;

impl Modulus<24> for P1536 {
    #[rustfmt::skip]
    const P: [u64; 24] = [
        0x3c1c7bdccc7ed17f, 0x70d30c1aca58ea8f, 0xa49fd0b61ea815ad, 0x4a90d6d010018c0f,
        0x9ed529077096a219, 0x1c62f356208552bb, 0x83655d23dca3ad96, 0x69163fa8fd24cf5f,
        0x98da48361c55d39a, 0xc2007cb8a163bf05, 0x49286651ece45b3d, 0xae9f24117c4b1fe6,
        0xee386bfb5a899fa5, 0x0bff5cb6f406b7ed, 0xf44c42e9a637ed6b, 0xe485b576625e7ec6,
        0x4fe1356d6d51c245, 0x302b0a6df25f1437, 0xef9519b3cd3a431b, 0x514a08798e3404dd,
        0x020bbea63b139b22, 0x29024e088a67cc74, 0xc4c6628b80dc1cd1, 0xc90fdaa22168c234,
    ];
}

type Fq = Fp<P1536, 24>;
type Complex<F> = Quadratic<F, Small<-1, 0>>;

impl Weierstrass for Prime1536 {
    type Fq = Large<Fq, 1>;
    const A3: i8 = 0;
    const A4: i8 = 1;
    const A6: i8 = 0;
}

impl SymmetricPairing for Prime1536 {
    type Element = Point<Self>;
    type Target = Large<Complex<Fq>, 2>;

    #[inline]
    fn order() -> BigUint {
        (BigUint::from(1u32) << 255) + (1u64 << 41) + 1u32
    }

    #[inline]
    fn cofactor() -> BigUint {
        (Large::<Fq, 1>::size() + 1u32) / Self::order()
    }

    #[inline]
    fn hash(msg: &[u8], dst: &[u8]) -> Point<Self> {
        Point::hash(msg, dst)
    }

    #[inline]
    fn pairing(p: &Point<Self>, q: &Point<Self>) -> Self::Target {
        let Some([xq, yq]) = q.0 else {
            return FiniteField::ONE;
        };
        // The line of slope λ through R takes the value λ(xQ + xR) − yR + yQ·i at ψ(Q). Factors in Fp
        // die in the final power: so do its denominator v·z and the vertical lines.
        let absorb = |f: Complex<Fq>, r: Projective<Self>, slope: Option<Slope<_>>| {
            let Some([u, v]) = slope else { return f };
            let line: [Large<Fq, 1>; 2] = [u * (xq * r.z + r.x) - v * r.y, yq * v * r.z];
            f * Complex::new(line.map(|c| c.0))
        };
        let (order, mut r, mut f) = (Self::order(), Projective::from(*p), Complex::ONE);
        for i in (0..order.bits() - 1).rev() {
            f = absorb(f.square(), r, r.double());
            if order.bit(i) {
                f = absorb(f, r, r.add(p));
            }
        }
        // The exponent is (p − 1)h. Only Q = (0, 0), of order 2, can make f zero, and it pairs to 1.
        let unitary = f
            .invert()
            .into_option()
            .map_or(Complex::ONE, |inverse| f.conjugate() * inverse);
        Large(unitary).pow(&Self::cofactor())
    }
}

/// One of the crate's own fields, of degree `D` over its prime field, as a [`FiniteField`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Large<F, const D: usize>(F);

macro_rules! forward {
    ($($operator:ident $method:ident),+) => {$(
        impl<F: Field, const D: usize> $operator for Large<F, D> {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                Self($operator::$method(self.0, other.0))
            }
        }
    )+};
}

forward!(Add add, Sub sub, Mul mul);

impl<F: Field, const D: usize> Neg for Large<F, D> {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

fn integer(words: &[u64]) -> BigUint {
    words
        .iter()
        .rev()
        .fold(BigUint::ZERO, |high, &word| (high << 64) + word)
}

impl<F: Field + 'static, const D: usize> FiniteField for Large<F, D> {
    const ZERO: Self = Self(F::ZERO);
    const ONE: Self = Self(F::ONE);
    const DEGREE: usize = D;

    fn size() -> BigUint {
        integer(F::Prime::MODULUS_WORDS).pow(D as u32)
    }

    fn from_coefficients(coefficients: &[BigUint]) -> Result<Self, Error> {
        if coefficients.len() != D {
            return Err(Error::BadLength);
        }
        if coefficients
            .iter()
            .any(|c| *c >= integer(F::Prime::MODULUS_WORDS))
        {
            return Err(Error::NotCanonical);
        }
        let read = |i: usize| F::Prime::from_words_reduced(&coefficients[i].to_u64_digits());
        Ok(Self(F::from_coefficients(read)))
    }

    fn coefficients(&self) -> Vec<BigUint> {
        self.0
            .coefficients()
            .iter()
            .map(|c| integer(c.to_words().as_ref()))
            .collect()
    }

    fn invert(&self) -> Option<Self> {
        self.0.invert().into_option().map(Self)
    }

    fn square(&self) -> Self {
        Self(self.0.square())
    }

    fn pow(&self, exponent: &BigUint) -> Self {
        Self(self.0.pow_vartime(exponent.to_u64_digits()))
    }
}
