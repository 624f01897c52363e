//! Miller loops in affine coordinates, with one inversion for each step of all the walks.
//!
//! A line is divided by y_P, which makes its term in y equal to 1. A product with it then takes 8
//! products in Fq, where a projective line takes 11.

use sextic::__private::{Across, Carrier, Ring, Step, Vector};
use sextic::__private::{optimal_loop, parts, pass, psi, words};
use sextic::curves::SexticTwist;
use sextic::tower::{Cubic, NonResidue, Quadratic, Sextic};
use sextic::{Curve, G1Affine, G2Affine};

/// One pair in each lane.
struct Walk<F: Ring> {
    t: [F; 2],
    /// \[p^i\]Q.
    addends: Vec<[F; 2]>,
    /// −x_P/y_P and 1/y_P.
    at: [F::Base; 2],
}

impl<F: Ring> Walk<F> {
    fn addend(&self, power: usize, negative: bool) -> [F; 2] {
        let [x, y] = &self.addends[power];
        [*x, if negative { pass!(|y| [-y]) } else { *y }]
    }

    /// The denominator of the slope.
    fn run(&self, step: Step) -> F {
        let [x, y] = &self.t;
        match step {
            Step::Double => pass!(|y| [y.by(2)]),
            Step::Add { power, .. } => {
                let qx = &self.addends[power][0];
                pass!(|x, qx| [x - qx])
            }
        }
    }

    /// Takes the step, given the inverse of its run. Returns the line's term in x and its constant.
    #[inline(never)]
    fn step(&mut self, step: Step, inverse: &F) -> [F; 2] {
        let [x, y] = &self.t;
        let (rise, other): &(F, F) = &match step {
            Step::Double => {
                let xx = &x.square_wide();
                (F::reduce(&mut pass!(|xx| [xx.by(3)])), *x)
            }
            Step::Add { power, negative } => {
                let [qx, qy] = &self.addend(power, negative);
                (pass!(|y, qy| [y - qy]), *qx)
            }
        };
        let slope = &rise.product(inverse);
        let (square, at_x) = (&slope.squared(), &slope.product(x));
        let x = F::settle(pass!(|square, x, other| [square - x - other]));
        let constant: &F = &pass!(|at_x, y| [at_x - y]);
        let at_sum = &slope.product(&x);
        self.t = [x, F::settle(pass!(|constant, at_sum| [constant - at_sum]))];
        [slope.scale(&self.at[0]), constant.scale(&self.at[1])]
    }
}

/// Montgomery's trick. `prefixes` is scratch.
fn invert_all<F: Ring>(values: &mut [F], prefixes: &mut Vec<F>) {
    prefixes.clear();
    prefixes.push(values[0]);
    for i in 1..values.len() {
        prefixes.push(prefixes[i - 1].product(&values[i]));
    }
    let mut inverse = prefixes[values.len() - 1].inverse();
    for i in (1..values.len()).rev() {
        (values[i], inverse) = (
            inverse.product(&prefixes[i - 1]),
            inverse.product(&values[i]),
        );
    }
    values[0] = inverse;
}

/// 2(a0 + a1·t + a2·t²)(l0 + l1·t) modulo t³ − ξ, interpolated from t = 0, ±1 and ∞.
#[inline(never)]
fn times_linear<F: Ring, X: NonResidue>(
    [a0, a1, a2]: [&F; 3],
    [l0, l1, l_plus, l_minus]: [&F; 4],
) -> Cubic<F, X> {
    let [a_plus, a_minus]: &[F; 2] = &pass!(|a0, a1, a2| [a0 + a2 + a1, a0 + a2 - a1]);
    let (low, high) = (&a0.mul_wide(l0), &a2.mul_wide(l1));
    let (plus, minus) = (&a_plus.mul_wide(l_plus), &a_minus.mul_wide(l_minus));
    Cubic::reduce(&mut pass!(|low, high, plus, minus| [
        (low + high.times::<X>()).by(2),
        plus - minus - high.by(2),
        plus + minus - low.by(2),
    ]))
}

/// Twice the product of f with 1 + w(x + c·w²) on a D twist, or with w³ + (c + x·w²) on an M twist.
#[inline(never)]
fn times_line<F: Ring, X: NonResidue, T: SexticTwist>(
    f: &Sextic<F, X>,
    [x, c]: &[F; 2],
) -> Sextic<F, X> {
    let [[f0, f3], [f1, f4], [f2, f5]] = parts(f).each_ref().map(parts::<F, 2, X>);
    let (l0, l1) = if T::DIVIDES { (x, c) } else { (c, x) };
    let [plus, minus]: &[F; 2] = &pass!(|l0, l1| [l0 + l1, l0 - l1]);
    let even = &times_linear::<F, X>([f0, f2, f4], [l0, l1, plus, minus]);
    let odd = &times_linear::<F, X>([f1, f3, f5], [l0, l1, plus, minus]);
    let ([g0, g2, g4], [g1, g3, g5]) = (parts(even), parts(odd));
    Cubic::<Quadratic<F, X>, _>::settle(if T::DIVIDES {
        pass!(|f0, f1, f2, f3, f4, f5, g0, g1, g2, g3, g4, g5| [
            f0.by(2) + g5.times::<X>(),
            f3.by(2) + g2,
            f1.by(2) + g0,
            f4.by(2) + g3,
            f2.by(2) + g1,
            f5.by(2) + g4,
        ])
    } else {
        pass!(|f0, f1, f2, f3, f4, f5, g0, g1, g2, g3, g4, g5| [
            g0 + f3.multiple(2 * X::A, 2 * X::B),
            g3 + f0.by(2),
            g1 + f4.multiple(2 * X::A, 2 * X::B),
            g4 + f1.by(2),
            g2 + f5.multiple(2 * X::A, 2 * X::B),
            g5 + f2.by(2),
        ])
    })
}

fn walks<C: Curve, K: Carrier>(
    cpu: K::Cpu,
    pairs: &[(G1Affine<C>, G2Affine<C>)],
) -> Vec<Walk<C::FqOver<K>>> {
    let function = optimal_loop::<C>();
    let mut inverses: Vec<_> = pairs.iter().map(|(p, _)| p.y()).collect();
    invert_all(&mut inverses, &mut Vec::new());
    let walk = |first: usize| {
        let lanes = [0, 1, 2, 3].map(|lane| first + lane % K::LANES);
        let pack = |c: [C::Fq; 4]| C::FqOver::<K>::pack(cpu, c.each_ref().map(words));
        let mut points = lanes.map(|i| [pairs[i].1.x(), pairs[i].1.y()]);
        let mut addends = Vec::new();
        for power in 0..=function.highest_power() {
            if power > 0 {
                points = points.each_ref().map(psi::<C>);
            }
            addends.push([0, 1].map(|i| pack(points.map(|point| point[i]))));
        }
        let at = [
            lanes.map(|i| -pairs[i].0.x() * inverses[i]),
            lanes.map(|i| inverses[i]),
        ];
        let mut walk = Walk {
            t: addends[0],
            addends,
            at: at.map(|c| K::pack(cpu, c.each_ref().map(words))),
        };
        walk.t = walk.addend(0, function.is_negative());
        walk
    };
    (0..pairs.len()).step_by(K::LANES).map(walk).collect()
}

/// The Miller loop of pairs that fill their lanes and hold no identity.
pub fn miller_loop<C: Curve, K: Carrier>(
    cpu: K::Cpu,
    pairs: &[(G1Affine<C>, G2Affine<C>)],
) -> Across<C, K> {
    let mut walks = walks::<C, K>(cpu, pairs);
    let (mut f, mut runs, mut scratch) = (Across::<C, K>::one(cpu), Vec::new(), Vec::new());
    for (index, step) in optimal_loop::<C>().steps().enumerate() {
        if step == Step::Double && index > 0 {
            f = f.squared();
        }
        runs.clear();
        runs.extend(walks.iter().map(|walk| walk.run(step)));
        invert_all(&mut runs, &mut scratch);
        for (walk, inverse) in walks.iter_mut().zip(&runs) {
            f = times_line::<_, _, C::Twist>(&f, &walk.step(step, inverse));
        }
    }
    f
}
