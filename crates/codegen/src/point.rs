//! Points of y² = x³ + b over one level of the tower. Nothing here is secret or constant-time.

use num_bigint::BigInt;

use super::integer::signed_digits;
use super::tower::{Element, Tower};

/// A point other than the identity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Affine {
    pub x: Element,
    pub y: Element,
}

/// (x/z², y/z³), or the identity if z = 0.
struct Jacobian {
    x: Element,
    y: Element,
    z: Element,
}

/// The curve y² = x³ + b, over the level of the tower that b belongs to.
pub(super) struct Curve<'a> {
    pub tower: &'a Tower,
    pub b: Element,
}

impl Curve<'_> {
    /// x³ + b.
    fn right_side(&self, x: &[BigInt]) -> Element {
        let f = self.tower;
        f.add(&f.mul(&f.mul(x, x), x), &self.b)
    }

    pub fn contains(&self, point: &Affine) -> bool {
        self.tower.mul(&point.y, &point.y) == self.right_side(&point.x)
    }

    /// The point above x with the smaller y, comparing coefficients from the highest down.
    pub fn lift(&self, x: Element) -> Option<Affine> {
        let root = self.tower.sqrt(&self.right_side(&x))?;
        let other = self.tower.scale(&root, -1);
        let smaller = root.iter().rev().le(other.iter().rev());
        Some(Affine {
            x,
            y: if smaller { root } else { other },
        })
    }

    pub fn negate(&self, point: &Affine) -> Affine {
        Affine {
            x: point.x.clone(),
            y: self.tower.scale(&point.y, -1),
        }
    }

    /// n times a point; `None` is the identity.
    pub fn multiple(&self, n: &BigInt, point: &Affine) -> Option<Affine> {
        self.combination(&[(n.clone(), point.clone())])
    }

    /// The sum of the given multiples, with shared doublings; `None` is the identity.
    pub fn combination(&self, terms: &[(BigInt, Affine)]) -> Option<Affine> {
        let f = self.tower;
        let digits: Vec<_> = terms.iter().map(|(n, _)| signed_digits(n)).collect();
        let zero = || f.integer(self.b.len(), 0);
        let mut sum = Jacobian {
            x: zero(),
            y: zero(),
            z: zero(),
        };
        for at in (0..digits.iter().map(|digits| digits.len()).max()?).rev() {
            sum = self.double(&sum);
            for (digits, (_, point)) in digits.iter().zip(terms) {
                match digits.get(at) {
                    Some(1) => sum = self.add(&sum, point),
                    Some(-1) => sum = self.add(&sum, &self.negate(point)),
                    _ => {}
                }
            }
        }
        if Tower::is_zero(&sum.z) {
            return None;
        }
        let inverse = f.invert(&sum.z);
        let squared = f.mul(&inverse, &inverse);
        Some(Affine {
            x: f.mul(&sum.x, &squared),
            y: f.mul(&sum.y, &f.mul(&squared, &inverse)),
        })
    }

    fn double(&self, Jacobian { x, y, z }: &Jacobian) -> Jacobian {
        let f = self.tower;
        let slope = f.scale(&f.mul(x, x), 3);
        let two_y = f.add(y, y);
        let two_yy = f.mul(&two_y, y);
        let four_yy = f.add(&two_yy, &two_yy);
        let s = f.mul(x, &four_yy);
        let x = f.sub(&f.mul(&slope, &slope), &f.add(&s, &s));
        let y = f.sub(&f.mul(&slope, &f.sub(&s, &x)), &f.mul(&two_yy, &four_yy));
        Jacobian {
            x,
            y,
            z: f.mul(&two_y, z),
        }
    }

    fn add(&self, a: &Jacobian, b: &Affine) -> Jacobian {
        let f = self.tower;
        if Tower::is_zero(&a.z) {
            return Jacobian {
                x: b.x.clone(),
                y: b.y.clone(),
                z: f.integer(a.z.len(), 1),
            };
        }
        let zz = f.mul(&a.z, &a.z);
        let run = f.sub(&f.mul(&b.x, &zz), &a.x);
        let rise = f.sub(&f.mul(&b.y, &f.mul(&zz, &a.z)), &a.y);
        if Tower::is_zero(&run) && Tower::is_zero(&rise) {
            return self.double(a);
        }
        let run2 = f.mul(&run, &run);
        let (run3, v) = (f.mul(&run2, &run), f.mul(&run2, &a.x));
        let x = f.sub(&f.sub(&f.mul(&rise, &rise), &run3), &f.add(&v, &v));
        let y = f.sub(&f.mul(&rise, &f.sub(&v, &x)), &f.mul(&a.y, &run3));
        Jacobian {
            x,
            y,
            z: f.mul(&a.z, &run),
        }
    }
}
