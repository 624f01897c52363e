//! Eight sample curves of embedding degree 9 to 28, each from its family's polynomials and a seed.
//!
//! Their security has not been estimated.

use crate::{BigInt, Family, Parameters};

/// Σ c·X^n over the terms (c, n), divided by the second field.
struct Polynomial(&'static [(i32, usize)], i32);

/// A curve of a family.
pub struct Card {
    /// The embedding degree.
    pub k: usize,
    x: i64,
    /// The curve is y² = X³ + aX + b.
    a_b: (i32, i32),
    p: Polynomial,
    r: Polynomial,
    t: Polynomial,
}

const X_PLUS_ONE: Polynomial = Polynomial(&[(1, 1), (1, 0)], 1);
#[rustfmt::skip]
const PHI_28: Polynomial = Polynomial(&[(1, 12), (-1, 10), (1, 8), (-1, 6), (1, 4), (-1, 2), (1, 0)], 1);

#[rustfmt::skip]
/// The curves, by increasing degree.
pub const CARDS: [Card; 8] = [
    // Barreto–Lynn–Scott: p = (X − 1)²(X^(2k/3) + X^(k/3) + 1)/3 + X, for k = 9, 15 and 27.
    Card {
        k: 9, x: (1 << 43) - (1 << 14) - (1 << 6) + 1, a_b: (0, 1),
        p: Polynomial(&[(1, 8), (-2, 7), (1, 6), (1, 5), (-2, 4), (1, 3), (1, 2), (1, 1), (1, 0)], 3),
        r: Polynomial(&[(1, 6), (1, 3), (1, 0)], 3),
        t: X_PLUS_ONE,
    },
    // r = Φ44. No binomial defines this field.
    Card {
        k: 11, x: 13935, a_b: (11, 0),
        p: Polynomial(&[(1, 26), (2, 24), (1, 22), (1, 4), (-2, 2), (1, 0)], 4),
        r: Polynomial(&[(1, 20), (-1, 18), (1, 16), (-1, 14), (1, 12), (-1, 10), (1, 8), (-1, 6),
                        (1, 4), (-1, 2), (1, 0)], 1),
        t: Polynomial(&[(-1, 2), (1, 0)], 1),
    },
    // BW13-310: r = Φ78.
    Card {
        k: 13, x: -2224, a_b: (0, -17),
        p: Polynomial(&[(1, 28), (-1, 27), (1, 26), (-1, 15), (-2, 14), (-1, 13), (1, 2), (2, 1), (1, 0)], 3),
        r: Polynomial(&[(1, 24), (1, 23), (-1, 21), (-1, 20), (1, 18), (1, 17), (-1, 15), (-1, 14), (1, 12),
                        (-1, 10), (-1, 9), (1, 7), (1, 6), (-1, 4), (-1, 3), (1, 1), (1, 0)], 1),
        t: Polynomial(&[(-1, 14), (1, 1), (1, 0)], 1),
    },
    // BW14-382.
    Card {
        k: 14, x: 2565121, a_b: (1, 0),
        p: Polynomial(&[(1, 18), (-2, 16), (1, 14), (1, 4), (2, 2), (1, 0)], 4),
        r: PHI_28,
        t: Polynomial(&[(1, 2), (1, 0)], 1),
    },
    Card {
        k: 15, x: (1 << 48) + (1 << 36) - (1 << 19) - (1 << 13), a_b: (0, -2),
        p: Polynomial(&[(1, 12), (-2, 11), (1, 10), (1, 7), (-2, 6), (1, 5), (1, 2), (1, 1), (1, 0)], 3),
        r: Polynomial(&[(1, 8), (-1, 7), (1, 5), (-1, 4), (1, 3), (-1, 1), (1, 0)], 1),
        t: X_PLUS_ONE,
    },
    // KSS16-330.
    Card {
        k: 16, x: -(1 << 34) + (1 << 27) - (1 << 23) + (1 << 20) - (1 << 11) + 1, a_b: (1, 0),
        p: Polynomial(&[(1, 10), (2, 9), (5, 8), (48, 6), (152, 5), (240, 4), (625, 2), (2398, 1), (3125, 0)], 980),
        r: Polynomial(&[(1, 8), (48, 4), (625, 0)], 61250),
        t: Polynomial(&[(2, 5), (41, 1), (35, 0)], 35),
    },
    Card {
        k: 27, x: (1 << 29) + (1 << 20) - (1 << 14) - (1 << 2), a_b: (0, 2),
        p: Polynomial(&[(1, 20), (-2, 19), (1, 18), (1, 11), (-2, 10), (1, 9), (1, 2), (1, 1), (1, 0)], 3),
        r: Polynomial(&[(1, 18), (1, 9), (1, 0)], 3),
        t: X_PLUS_ONE,
    },
    Card {
        k: 28, x: (1 << 43) - (1 << 40) + (1 << 35) - (1 << 2) + 1, a_b: (-1, 0),
        p: Polynomial(&[(1, 16), (-2, 15), (1, 14), (1, 2), (2, 1), (1, 0)], 4),
        r: PHI_28,
        t: X_PLUS_ONE,
    },
];

impl Polynomial {
    fn at(&self, x: i64) -> BigInt {
        self.0
            .iter()
            .map(|&(c, n)| BigInt::from(x).pow(n as u32) * c)
            .sum::<BigInt>()
            / self.1
    }

    fn numerator(&self) -> Vec<BigInt> {
        let mut coefficients = vec![BigInt::ZERO; self.0[0].1 + 1];
        self.0.iter().for_each(|&(c, n)| coefficients[n] = c.into());
        coefficients
    }
}

impl Card {
    /// The curve, for [`Curve::new`](crate::Curve::new).
    pub fn parameters(&self) -> Parameters {
        Parameters {
            p: self.p.at(self.x).into_parts().1,
            r: self.r.at(self.x).into_parts().1,
            t: self.t.at(self.x),
            a: self.a_b.0.into(),
            b: self.a_b.1.into(),
            k: self.k,
        }
    }

    /// Its family, for [`FinalExponentiation::scott`](crate::FinalExponentiation::scott).
    pub fn family(&self) -> Family {
        Family {
            x: self.x.into(),
            p: self.p.numerator(),
            p_denominator: self.p.1.into(),
            r: self.r.numerator(),
        }
    }
}
