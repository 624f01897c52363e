//! The affine group law of y² = x³ + ax + b, and its lines.

use num_bigint::BigUint;

use super::flat::{Element, Flat, one};
use super::integers::{Sampler, naf};

pub(super) type Affine = (Element, Element);

/// `None` is the point at infinity, O.
pub(super) type Point = Option<Affine>;

#[derive(Clone, Copy)]
pub(super) struct Weierstrass<'a> {
    pub f: &'a Flat,
    pub a: &'a [BigUint],
    pub b: &'a [BigUint],
}

impl Weierstrass<'_> {
    /// x³ + ax + b.
    pub fn cubic(&self, x: &[BigUint]) -> Element {
        let f = self.f;
        f.add(&f.mul(&f.add(&f.square(x), self.a), x), self.b)
    }

    pub fn contains(&self, (x, y): &Affine) -> bool {
        self.f.square(y) == self.cubic(x)
    }

    /// A random point over the subfield Fp\[w^stride\], not of order 2. One must exist.
    pub fn sample(&self, stride: usize, sampler: &mut Sampler) -> Affine {
        loop {
            let x = self.f.sample(stride, sampler);
            if let Some(y) = self.f.sqrt(&self.cubic(&x), stride) {
                return (x, y);
            }
        }
    }

    pub fn neg(&self, r: &Point) -> Point {
        r.as_ref().map(|(x, y)| (x.clone(), self.f.neg(y)))
    }

    pub fn frobenius(&self, r: &Point, n: usize) -> Point {
        r.as_ref()
            .map(|(x, y)| (self.f.frobenius(x, n), self.f.frobenius(y, n)))
    }

    /// R + S, and the slope of the line through R and S unless that line passes through O.
    pub fn add(&self, r: &Point, s: &Point) -> (Point, Option<Element>) {
        let f = self.f;
        let (Some((xr, yr)), Some((xs, ys))) = (r, s) else {
            return (r.as_ref().or(s.as_ref()).cloned(), None);
        };
        let slope = if xr != xs {
            f.div(&f.sub(ys, yr), &f.sub(xs, xr))
        } else if yr == ys && !yr.is_empty() {
            let xx = f.square(xr);
            f.div(
                &f.add(&f.add(&xx, &xx), &f.add(&xx, self.a)),
                &f.add(yr, yr),
            )
        } else {
            return (None, None);
        };
        let x = f.sub(&f.square(&slope), &f.add(xr, xs));
        let y = f.sub(&f.mul(&slope, &f.sub(xr, &x)), yr);
        (Some((x, y)), Some(slope))
    }

    pub fn multiple(&self, r: &Point, n: &BigUint) -> Point {
        let minus = self.neg(r);
        naf(n).into_iter().fold(None, |sum, digit| {
            let double = self.add(&sum, &sum).0;
            match digit {
                0 => double,
                1 => self.add(&double, r).0,
                _ => self.add(&double, &minus).0,
            }
        })
    }

    /// v_R(Q) = x_Q − x_R, with v_O = 1.
    pub fn vertical(&self, r: &Point, q: &Affine) -> Element {
        r.as_ref().map_or_else(one, |(x, _)| self.f.sub(&q.0, x))
    }

    /// ℓ_{R,S}(Q) = y_Q − y_R − λ(x_Q − x_R), given the slope λ that `add` found. Without one it
    /// is the vertical through whichever point is finite.
    pub fn line(&self, r: &Point, s: &Point, slope: Option<&Element>, q: &Affine) -> Element {
        let f = self.f;
        match (r, slope) {
            (Some((x, y)), Some(slope)) => f.sub(&f.sub(&q.1, y), &f.mul(slope, &f.sub(&q.0, x))),
            (Some(_), None) => self.vertical(r, q),
            (None, _) => self.vertical(s, q),
        }
    }
}
