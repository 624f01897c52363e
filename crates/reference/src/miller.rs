//! Miller's algorithm and its variants.
//!
//! f_{n,A} has divisor n(A) − (\[n\]A) − (n − 1)(O) and is monic at infinity. It is evaluated at a
//! point B that is no multiple of A, so no line vanishes there.

use num_bigint::{BigInt, BigUint, Sign};

use super::flat::{Element, Flat, one};
use super::integers::{binary, naf};
use super::point::{Affine, Point, Weierstrass};

/// How the length of a Miller loop is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Digits {
    /// Digits 0 and 1.
    Binary,
    /// The non-adjacent form, with digits −1, 0 and 1.
    Signed,
}

/// An algorithm for the Miller loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Miller {
    /// Miller's own, with a vertical line at each step and one more for each digit −1.
    Classic(Digits),
    /// The variant of Boxall, El Mrabet, Laguillaumie and Le, which needs no vertical lines for any
    /// k, extended to subtractions. Its value is exactly that of `Classic`.
    Boxall(Digits),
    /// Miller's without the vertical lines, for even k. Its value differs by a factor in
    /// F_{p^(k/2)}, which the final exponentiation removes.
    NoDenominators(Digits),
}

/// A value whose division is put off.
pub(super) struct Fraction {
    pub numerator: Element,
    pub denominator: Element,
}

impl Fraction {
    pub fn one() -> Self {
        Self {
            numerator: one(),
            denominator: one(),
        }
    }

    pub fn times(&mut self, f: &Flat, factor: &[BigUint]) {
        self.numerator = f.mul(&self.numerator, factor);
    }

    pub fn over(&mut self, f: &Flat, factor: &[BigUint]) {
        self.denominator = f.mul(&self.denominator, factor);
    }

    fn square(&mut self, f: &Flat) {
        self.numerator = f.square(&self.numerator);
        self.denominator = f.square(&self.denominator);
    }

    pub fn value(&self, f: &Flat) -> Element {
        f.div(&self.numerator, &self.denominator)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Double,
    Add,
    Subtract,
}

/// The addition-subtraction chain from 1 to n ≥ 1.
fn chain(n: &BigUint, digits: Digits) -> Vec<Step> {
    let digits = match digits {
        Digits::Binary => binary(n),
        Digits::Signed => naf(n),
    };
    let steps = digits.iter().skip(1).flat_map(|digit| match digit {
        0 => &[Step::Double][..],
        1 => &[Step::Double, Step::Add],
        _ => &[Step::Double, Step::Subtract],
    });
    steps.copied().collect()
}

/// Evaluates the Miller functions of the point `a` at the point `b`.
pub(super) struct Loop<'a> {
    pub law: Weierstrass<'a>,
    pub miller: Miller,
    pub a: &'a Affine,
    pub b: &'a Affine,
}

impl Loop<'_> {
    /// f_{n,A}(B) and \[n\]A, for n ≠ 0.
    pub fn run(&self, n: &BigInt) -> (Fraction, Point) {
        let (mut value, end) = match self.miller {
            Miller::Classic(digits) | Miller::NoDenominators(digits) => self.classic(
                &chain(n.magnitude(), digits),
                &self.vertical(&Some(self.a.clone())),
            ),
            Miller::Boxall(digits) => self.boxall(&chain(n.magnitude(), digits)),
        };
        if n.sign() != Sign::Minus {
            return (value, end);
        }
        // f_{−n} = 1/(f_n·v_{[n]A})
        value.times(self.law.f, &self.vertical(&end));
        core::mem::swap(&mut value.numerator, &mut value.denominator);
        (value, self.law.neg(&end))
    }

    /// Multiplies the value by ℓ_{R,S}(B)/v_{R+S}(B), and returns R + S.
    pub fn join(&self, value: &mut Fraction, r: &Point, s: &Point) -> Point {
        let (sum, slope) = self.law.add(r, s);
        value.times(self.law.f, &self.law.line(r, s, slope.as_ref(), self.b));
        value.over(self.law.f, &self.vertical(&sum));
        sum
    }

    fn vertical(&self, r: &Point) -> Element {
        match self.miller {
            Miller::NoDenominators(_) => one(),
            _ => self.law.vertical(r, self.b),
        }
    }

    /// f_{s+t} = f_s·f_t·ℓ_{sA,tA}/v_{(s+t)A}, where f_1 = 1 but f_{−1} = 1/v_A: a subtraction
    /// also divides by the `correction` v_A(B).
    fn classic(&self, chain: &[Step], correction: &[BigUint]) -> (Fraction, Point) {
        let plus = Some(self.a.clone());
        let minus = self.law.neg(&plus);
        let (mut value, mut r) = (Fraction::one(), plus.clone());
        for step in chain {
            let s = match step {
                Step::Double => {
                    value.square(self.law.f);
                    &r
                }
                Step::Add => &plus,
                Step::Subtract => {
                    value.over(self.law.f, correction);
                    &minus
                }
            };
            r = self.join(&mut value, &r, s);
        }
        (value, r)
    }

    /// With g_n = 1/f_{−n} = f_n·v_{nA}, the steps alternate between
    /// g_{s+t} = f_s·f_t·ℓ_{sA,tA} and f_{s+t} = g_s·g_t/ℓ_{−sA,−tA}, so as to end on f.
    ///
    /// The factors f_{−1} = 1/v_A and g_1 = v_A are free: a line of slope λ through −A, divided by
    /// v_A, is α − λ with α = (y_B + y_A)/(x_B − x_A).
    fn boxall(&self, chain: &[Step]) -> (Fraction, Point) {
        let (law, f, b) = (self.law, self.law.f, self.b);
        let plus = Some(self.a.clone());
        let minus = law.neg(&plus);
        let v_a = law.vertical(&plus, b);
        let alpha = core::cell::LazyCell::new(|| f.div(&f.add(&b.1, &self.a.1), &v_a));
        // With no slope the line is v_A itself.
        let over_v_a =
            |slope: Option<Element>| slope.map_or_else(one, |slope| f.sub(&alpha, &slope));

        let mut holds_g = chain.len() % 2 == 1;
        let (mut value, mut r) = (Fraction::one(), plus.clone());
        if holds_g {
            value.times(f, &v_a);
        }
        for &step in chain {
            let s = match step {
                Step::Double => {
                    value.square(f);
                    &r
                }
                Step::Add => &plus,
                Step::Subtract => &minus,
            };
            let (sum, slope) = law.add(&r, s);
            let slope = if holds_g {
                slope.map(|slope| f.neg(&slope))
            } else {
                slope
            };
            match (holds_g, step) {
                (false, Step::Subtract) => value.times(f, &over_v_a(slope)),
                (false, _) => value.times(f, &law.line(&r, s, slope.as_ref(), b)),
                (true, Step::Add) => value.over(f, &over_v_a(slope)),
                (true, _) => value.over(f, &law.line(&law.neg(&r), s, slope.as_ref(), b)),
            }
            (r, holds_g) = (sum, !holds_g);
        }
        (value, r)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Curve, Parameters};

    /// Whether the signed loop without its correction still gives the reduced Tate pairing.
    fn survives_without_correction([p, r, t, a, b, k]: [i32; 6]) -> bool {
        let (p, r) = (p.unsigned_abs().into(), r.unsigned_abs().into());
        let parameters = Parameters {
            p,
            r,
            t: t.into(),
            a: a.into(),
            b: b.into(),
            k: k as usize,
        };
        let curve = Curve::new(&parameters).unwrap();
        let (a, b) = (curve.g1_generator().point, curve.g2_generator().point);
        let (law, miller) = (curve.law(), Miller::Classic(Digits::Signed));
        let run = Loop {
            law,
            miller,
            a: a.as_ref().unwrap(),
            b: b.as_ref().unwrap(),
        };
        let tate = |digits, correction: &[BigUint]| {
            let (value, _) = run.classic(&chain(&parameters.r, digits), correction);
            law.f.pow(&value.value(law.f), &parameters.final_exponent())
        };
        assert!(chain(&parameters.r, Digits::Signed).contains(&Step::Subtract));
        let expected = tate(Digits::Binary, &one());
        assert_eq!(tate(Digits::Signed, &run.vertical(&a)), expected);
        tate(Digits::Signed, &one()) == expected
    }

    #[test]
    fn the_correction_for_minus_one_matters_exactly_for_odd_k() {
        assert!(!survives_without_correction([5051, 2551, -50, 20, 4, 3]));
        assert!(!survives_without_correction([3331, 181, -107, 0, 10, 9]));
        assert!(!survives_without_correction([3911, 2003, -94, 12, 16, 13]));
        assert!(survives_without_correction([2281, 1181, -80, 11, 14, 10]));
        assert!(survives_without_correction([4957, 409, 50, 0, 1, 12]));
    }
}
