//! The running point of a Miller loop and its lines, one walk in each lane of the carrier.
//!
//! Homogeneous formulas after Aranha et al., ePrint 2010/526, §4, scaled to avoid halving. On a D
//! twist a point is (X/ξZ, Y/ξZ): the doubling is then that of an M twist, and b/ξ never appears.

use super::miller::Step;
use crate::curves::{CurveParams, Model};
use crate::field::carrier::{Carrier, Each, Ring, Vector, pass, words};
use crate::tower::Line;

/// The points \[p^i\]R that a loop may add, as a walk wants their coordinates.
#[derive(Clone, Copy)]
pub struct Addends<M: Model>(pub(super) [[M::Field; 2]; 3]);

/// ξ·x on a D twist, and otherwise x.
pub fn scaled<M: Model>(x: &M::Field) -> M::Field {
    if M::DIVIDES {
        pass!(|x| [x.times::<M::Xi>()])
    } else {
        *x
    }
}

/// y or −y.
pub fn signed<F: Ring>(y: &F, negative: bool) -> F {
    if negative { pass!(|y| [-y]) } else { *y }
}

impl<M: Model> Addends<M> {
    /// From R, which is not the identity, and a map that multiplies by p.
    pub fn new(
        mut point: [M::Field; 2],
        highest_power: usize,
        times_p: impl Fn(&[M::Field; 2]) -> [M::Field; 2],
    ) -> Self {
        let mut addends = [point.each_ref().each(scaled::<M>); 3];
        for addend in &mut addends[1..=highest_power] {
            point = times_p(&point);
            *addend = point.each_ref().each(scaled::<M>);
        }
        Self(addends)
    }
}

/// A running point on `M`, over the carrier `K`.
pub struct Walk<M: Model, K: Carrier> {
    addends: [[M::Over<K>; 2]; 3],
    t: [M::Over<K>; 3],
}

impl<M: Model, K: Carrier> Walk<M, K> {
    /// Starts at R, or at −R.
    pub fn new(cpu: K::Cpu, lanes: [&Addends<M>; 4], highest_power: usize, negative: bool) -> Self {
        let pack = |power: usize| {
            [0, 1].each(|i| M::Over::pack(cpu, lanes.each(|lane| words(&lane.0[power][i]))))
        };
        let mut addends = [pack(0); 3];
        for (power, addend) in addends
            .iter_mut()
            .enumerate()
            .take(highest_power + 1)
            .skip(1)
        {
            *addend = pack(power);
        }
        let [x, y] = &addends[0];
        Self {
            t: [*x, signed(y, negative), M::Over::one(cpu)],
            addends,
        }
    }

    /// Takes a step, and returns the coefficients of its line.
    #[inline(always)]
    pub fn step(&mut self, step: Step) -> Line<M::Over<K>> {
        match step {
            Step::Double => self.double(),
            Step::Add { power, negative } => self.add(power, negative),
        }
    }

    /// 2 products and 7 squares. With B = Y², E = 3bξZ² and H = 2YZ, the double is
    /// (2XY(B − 3E) : 4B² − 3(B − E)² : 4BH), and the tangent H·y − 3X²·x + B − E.
    #[inline(never)]
    fn double(&mut self) -> Line<M::Over<K>> {
        let reduce = M::Over::<K>::reduce;
        let [x, y, z] = &self.t;
        let [xy, yz]: &[M::Over<K>; 2] = &pass!(|x, y, z| [x + y, y + z]);
        let y_squared = &mut y.square_wide();
        let (xx, yy, zz) = (&x.square_wide(), &*y_squared, &z.square_wide());
        let (xy, yz) = (&xy.square_wide(), &yz.square_wide());
        let [a, h, j, c]: &mut [_; 4] = &mut pass!(|xx, yy, zz, xy, yz| [
            xy - xx - yy,
            yz - yy - zz,
            xx.by(-3),
            zz.times::<M::Xi>()
        ]);
        let (a, h, c, b) = (&reduce(a), &reduce(h), &reduce(c), &reduce(y_squared));
        let e = &M::Over::<K>::settle(pass!(|c| [c.by(3 * M::Curve::B)]));
        let [constant, b2]: &[M::Over<K>; 2] = &pass!(|b, e| [b - e, b.by(2)]);
        let [minus, b4]: &[M::Over<K>; 2] =
            &pass!(|constant, e, b2| [constant - e.by(2), b2.by(2)]);
        let (bb, cc) = (&b2.square_wide(), &constant.square_wide());
        let [x, y, z] = &mut self.t;
        x.set_reduced(&mut a.mul_wide(minus));
        y.set_reduced(&mut pass!(|bb, cc| [bb - cc.by(3)]));
        z.set_reduced(&mut b4.mul_wide(h));
        let h = if M::DIVIDES {
            pass!(|h| [h.times::<M::Xi>()])
        } else {
            *h
        };
        [h, reduce(j), *constant]
    }

    /// 11 products and 2 squares. The slope is θ/λ.
    #[inline(never)]
    fn add(&mut self, power: usize, negative: bool) -> Line<M::Over<K>> {
        let reduce = M::Over::<K>::reduce;
        let ([x, y, z], [qx, qy]) = (&self.t, &self.addends[power]);
        let qy = &signed(qy, negative);
        let (zx, zy) = (&z.product(qx), &z.product(qy));
        let [lambda, theta]: &[M::Over<K>; 2] = &pass!(|x, y, zx, zy| [x - zx, y - zy]);
        let d = &lambda.squared();
        let (e, g, f) = (
            &lambda.product(d),
            &x.product(d),
            &z.mul_wide(&theta.squared()),
        );
        let f = &reduce(&mut if M::DIVIDES {
            pass!(|f| [f.times::<M::Xi>()])
        } else {
            *f
        });
        let [h, rest]: &[M::Over<K>; 2] = &pass!(|e, f, g| [e + f - g.by(2), g.by(3) - e - f]);
        let (y0, y1, c0, c1) = (
            &theta.mul_wide(rest),
            &e.mul_wide(y),
            &theta.mul_wide(qx),
            &lambda.mul_wide(qy),
        );
        let [y, c]: &mut [_; 2] = &mut pass!(|y0, y1, c0, c1| [y0 - y1, c0 - c1]);
        self.t = [lambda.product(h), reduce(y), z.product(e)];
        let (a, b) = const {
            if M::DIVIDES {
                (
                    <M::Xi as crate::tower::NonResidue>::A,
                    <M::Xi as crate::tower::NonResidue>::B,
                )
            } else {
                (1, 0)
            }
        };
        let line: [M::Over<K>; 2] =
            pass!(|lambda, theta| [lambda.multiple(a, b), theta.multiple(-a, -b)]);
        [line[0].settle(), line[1].settle(), reduce(c)]
    }
}
