//! Twists of degree 2, 3, 4 and 6.

use num_bigint::BigUint;
use num_integer::Integer;

use super::flat::{Element, Flat, one};
use super::integers::{Sampler, signed};
use super::point::{Affine, Point, Weierstrass};
use super::{Curve, Error, G2, Parameters, trace};

/// The twist E′: y² = x³ + a·w^(−4j)·x + b·w^(−6j) of degree d, over the subfield Fp\[v\], v = w^d.
///
/// (x, y) → (x·w^(2j), y·w^(3j)) maps its points of order r to G2. Elements of the subfield are
/// lists of k/d coefficients in v.
#[derive(Clone, Debug)]
pub struct Twist<'c> {
    curve: &'c Curve,
    j: i8,
    /// w^j.
    scale: Element,
    a: Element,
    b: Element,
    cofactor: BigUint,
}

impl Curve {
    /// The twist of the largest degree d that divides k.
    ///
    /// It is `None` if d = 1, or if a modulus was given that is not a polynomial in w^d. In the
    /// second case the twisted pairings are still available.
    pub fn twist(&self) -> Option<Twist<'_>> {
        let (f, d) = (&self.field.0, self.d);
        if d == 1 || f.tail.iter().any(|(i, _)| i % d != 0) {
            return None;
        }
        // With q = p^(k/d) and w^q = ζw, the q-power map multiplies an untwisted point by
        // (ζ^2j, ζ^3j). To act there as q, that must invert the automorphism that is q on G1.
        let (w, (cx, cy)) = (f.w(), &self.automorphism);
        let j = if f.mul(&f.frobenius(&w, f.k / d), cy) == f.mul(&w, cx) {
            1
        } else {
            -1
        };
        let scale = if j == 1 { w } else { f.div(&one(), &w) };
        let [a, b] =
            [(&self.a, 4u8), (&self.b, 6)].map(|(c, n)| f.div(c, &f.pow(&scale, &n.into())));
        let cofactor = order(&self.parameters, d)? / &self.parameters.r;
        Some(Twist {
            curve: self,
            j,
            scale,
            a,
            b,
            cofactor,
        })
    }
}

/// The multiple of r among the orders of the twists of degree d over F_q, q = p^(k/d).
fn order(parameters: &Parameters, d: usize) -> Option<BigUint> {
    let e = parameters.k / d;
    let q = signed(&parameters.p).pow(e as u32);
    let t = trace::over_extension(&parameters.p, &parameters.t, e);
    // A twist multiplies Frobenius (t + √−Δ)/2 by a primitive d-th root of unity.
    let delta = &q * 4u8 - &t * &t;
    let traces = match d {
        2 => [-&t, -t],
        4 => [delta.sqrt(), -delta.sqrt()],
        _ => {
            let (t, root) = (if d == 3 { -t } else { t }, (delta * 3u8).sqrt());
            [(&t + &root) / 2, (t - root) / 2]
        }
    };
    let orders = traces.map(|t| (&q + 1u8 - t).into_parts().1);
    orders.into_iter().find(|n| n.is_multiple_of(&parameters.r))
}

impl<'c> Twist<'c> {
    /// The degree d: 2, 3, 4 or 6.
    pub fn degree(&self) -> usize {
        self.curve.d
    }

    /// The sign j: 1 for a twist of type D, −1 for one of type M.
    pub fn sign(&self) -> i8 {
        self.j
    }

    /// The coefficients \[a′, b′\] of the twist's equation.
    pub fn coefficients(&self) -> [Vec<BigUint>; 2] {
        [&self.a, &self.b].map(|c| {
            let full = self.curve.field.export(c.clone());
            full.into_iter().step_by(self.degree()).collect()
        })
    }

    /// #E′(F_{p^(k/d)})/r.
    pub fn cofactor(&self) -> &BigUint {
        &self.cofactor
    }

    /// The image in G2 of the point (x, y), if it is on the twist and of order r.
    pub fn untwist(&self, x: &[BigUint], y: &[BigUint]) -> Result<G2<'c>, Error> {
        let (field, d) = (&self.curve.field, self.degree());
        let [x, y] = [x, y].map(|c| field.import_list(c, field.0.k / d));
        self.curve
            .check_g2(self.map(&(Flat::spread(x?, d), Flat::spread(y?, d))))
    }

    fn map(&self, (x, y): &Affine) -> Affine {
        let f = &self.curve.field.0;
        let square = f.square(&self.scale);
        (f.mul(x, &square), f.mul(y, &f.mul(&square, &self.scale)))
    }

    /// A random point of G2.
    pub(super) fn sample_g2(&self, sampler: &mut Sampler) -> Point {
        let law = Weierstrass {
            f: &self.curve.field.0,
            a: &self.a,
            b: &self.b,
        };
        let point = law.multiple(&Some(law.sample(self.degree(), sampler)), &self.cofactor);
        point.map(|point| self.map(&point))
    }
}
