//! The groups G1 and G2: generators, checked points and multiples.

use std::fmt;

use num_bigint::BigUint;

use super::flat::trim;
use super::integers::Sampler;
use super::point::{Affine, Point};
use super::{Curve, Error};

/// A point of E(Fp)\[r\] on a [`Curve`].
#[derive(Clone)]
pub struct G1<'c> {
    pub(super) curve: &'c Curve,
    pub(super) point: Point,
}

/// A point of E(F_{p^k})\[r\] on which Frobenius acts as p.
#[derive(Clone)]
pub struct G2<'c> {
    pub(super) curve: &'c Curve,
    pub(super) point: Point,
}

impl Curve {
    /// The point (x, y), if it is on the curve and in G1.
    pub fn g1(&self, x: &BigUint, y: &BigUint) -> Result<G1<'_>, Error> {
        if x.max(y) >= &self.parameters.p {
            return Err(Error::MalformedElement);
        }
        let point = self.of_order_r(
            (trim(vec![x.clone()]), trim(vec![y.clone()])),
            Error::NotInG1,
        )?;
        Ok(G1 { curve: self, point })
    }

    /// The point (x, y) over F_{p^k}, if it is on the curve and in G2.
    pub fn g2(&self, x: &[BigUint], y: &[BigUint]) -> Result<G2<'_>, Error> {
        self.check_g2((
            self.field.import(x)?.to_vec(),
            self.field.import(y)?.to_vec(),
        ))
    }

    /// A generator of G1. The same parameters always give the same one.
    pub fn g1_generator(&self) -> G1<'_> {
        G1 {
            curve: self,
            point: self.g1.clone(),
        }
    }

    /// A generator of G2, found at the first call. The same parameters and modulus always give
    /// the same one.
    pub fn g2_generator(&self) -> G2<'_> {
        let point = self.g2.get_or_init(|| {
            let twist = self.twist();
            let mut sampler = Sampler::new(&self.parameters.p);
            core::iter::repeat_with(|| match &twist {
                Some(twist) => twist.sample_g2(&mut sampler),
                None => self.sample_g2(&mut sampler),
            })
            .find_map(|point| point)
        });
        G2 {
            curve: self,
            point: point.clone(),
        }
    }

    /// π(R) − R for a random R in E\[r\] = G1 ⊕ G2: that removes the part in G1.
    fn sample_g2(&self, sampler: &mut Sampler) -> Point {
        let law = self.law();
        let cofactor = self.parameters.order(self.parameters.k) / self.parameters.r.pow(2);
        let torsion = law.multiple(&Some(law.sample(1, sampler)), &cofactor);
        law.add(&law.frobenius(&torsion, 1), &law.neg(&torsion)).0
    }

    fn of_order_r(&self, point: Affine, otherwise: Error) -> Result<Point, Error> {
        if !self.law().contains(&point) {
            return Err(Error::NotOnCurve);
        }
        let point = Some(point);
        match self.law().multiple(&point, &self.parameters.r) {
            None => Ok(point),
            Some(_) => Err(otherwise),
        }
    }

    pub(super) fn check_g2(&self, point: Affine) -> Result<G2<'_>, Error> {
        let point = self.of_order_r(point, Error::NotInG2)?;
        // p ≡ t − 1 mod r.
        let (law, eigenvalue) = (self.law(), &self.parameters.t - 1u8);
        let image = law.frobenius(&point, 1);
        let image = if eigenvalue < 0.into() {
            law.neg(&image)
        } else {
            image
        };
        if image != law.multiple(&point, eigenvalue.magnitude()) {
            return Err(Error::NotInG2);
        }
        Ok(G2 { curve: self, point })
    }

    fn multiple(&self, point: &Point, n: &BigUint) -> Point {
        self.law().multiple(point, &(n % &self.parameters.r))
    }
}

impl G1<'_> {
    /// \[n\]P.
    #[must_use]
    pub fn multiple(&self, n: &BigUint) -> Self {
        Self {
            curve: self.curve,
            point: self.curve.multiple(&self.point, n),
        }
    }

    /// \[x, y\], or `None` for the point at infinity.
    pub fn coordinates(&self) -> Option<[BigUint; 2]> {
        let (x, y) = self.point.as_ref()?;
        Some([x, y].map(|c| c.first().cloned().unwrap_or_default()))
    }
}

impl G2<'_> {
    /// \[n\]Q.
    #[must_use]
    pub fn multiple(&self, n: &BigUint) -> Self {
        Self {
            curve: self.curve,
            point: self.curve.multiple(&self.point, n),
        }
    }

    /// \[x, y\] over F_{p^k}, or `None` for the point at infinity.
    pub fn coordinates(&self) -> Option<[Vec<BigUint>; 2]> {
        let (x, y) = self.point.clone()?;
        Some([x, y].map(|c| self.curve.field.export(c)))
    }
}

impl fmt::Debug for G1<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("G1").field(&self.coordinates()).finish()
    }
}

impl fmt::Debug for G2<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("G2").field(&self.coordinates()).finish()
    }
}
