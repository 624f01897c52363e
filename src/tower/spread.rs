//! One sextic element spread over the four lanes, generic in Fq.
//!
//! The element is A + B·w + C·w² over Fq[s], s = w³, with A, B and C in lanes 0 to 2: a *triple*.
//! Lane 3 holds a bounded value that means nothing. A *round* is one four-lane Fq product.

use super::sextic::powers;
use super::{
    Extension, Fk, Frobenius, LineShape, NonResidue, Quadratic, Sextic, Target, Tower, cyclotomic,
    is_heavy,
};
use crate::field::carrier::{
    Each, Generator, LANE, Limbs, Linear, Mask, Register, Ring, Vector, lane_pass, order,
};

/// The coefficients of w⁰, w¹, w² and those of w³, w⁴, w⁵, as two triples.
#[derive(Clone, Copy)]
pub struct Spread<F, X>(Quadratic<F, X>);

/// One limb of four elements of Fq[s].
type Pair<L, X> = Register<Quadratic<L, X>>;

#[inline(always)]
fn join<L, X>(low: Register<L>, high: Register<L>) -> Pair<L, X> {
    Register(Extension::new([low.0, high.0]))
}

#[inline(always)]
fn split<L: Copy, X>(pair: Pair<L, X>) -> [Register<L>; 2] {
    [Register(pair.0.0[0]), Register(pair.0.0[1])]
}

/// A product in Fq[s], from those of the low parts, the high parts and their sums.
#[cfg_attr(optimised, inline(always))]
fn recombine<L: Linear, X: NonResidue>([low, high, sum]: [Register<L>; 3]) -> Pair<L, X> {
    join(low + high.times::<X>(), sum - low - high)
}

/// (a + b·s)², from t = (a + b)(a + ξb) and m = ab.
#[cfg_attr(optimised, inline(always))]
fn recombine_square<L: Linear, X: NonResidue>(t: Register<L>, m: Register<L>) -> Pair<L, X> {
    join(t - m - m.times::<X>(), m + m)
}

/// (x1 + x2, x0 + x1, x0 + x2).
#[cfg_attr(optimised, inline(always))]
fn pair_sums<L: Linear>(x: Register<L>) -> Register<L> {
    x.permute::<{ order(1, 0, 0, 0) }>() + x.permute::<{ order(2, 1, 2, 2) }>()
}

/// Karatsuba's last step, from the products of the coefficients and of their [`pair_sums`].
#[cfg_attr(optimised, inline(always))]
fn interpolate<L: Linear, X: NonResidue>(direct: Pair<L, X>, sums: Pair<L, X>) -> [Register<L>; 2] {
    let cross = sums - pair_sums(direct);
    let direct = direct.permute::<{ order(0, 2, 1, 1) }>();
    let (low, high) = (
        cross.blend::<{ LANE[0] | LANE[3] }>(direct),
        direct.blend::<{ LANE[0] }>(cross),
    );
    split(low + high.blend::<{ LANE[0] | LANE[1] }>(high.times::<Generator>()))
}

/// Puts the triple `guest` in the spare lanes of three others.
#[cfg_attr(optimised, inline(always))]
fn stow<L: Linear>([a, b, c]: [Register<L>; 3], guest: Register<L>) -> [Register<L>; 3] {
    let [x, y, z, _] = guest.lanes();
    [
        a.blend::<{ LANE[3] }>(x),
        b.blend::<{ LANE[3] }>(y),
        c.blend::<{ LANE[3] }>(z),
    ]
}

/// The inverse of [`stow`].
#[cfg_attr(optimised, inline(always))]
fn unstow<L: Linear>([a, b, c]: [Register<L>; 3]) -> Register<L> {
    const SPARE: i32 = order(3, 3, 3, 3);
    let low = a
        .permute::<SPARE>()
        .blend::<{ LANE[1] }>(b.permute::<SPARE>());
    low.blend::<{ LANE[2] | LANE[3] }>(c.permute::<SPARE>())
}

/// The triple with the signs of the odd powers of w flipped.
#[cfg_attr(optimised, inline(always))]
fn conjugate<L: Linear>(low: Register<L>, high: Register<L>) -> [Register<L>; 2] {
    [
        low.blend::<{ LANE[1] }>(-low),
        (-high).blend::<{ LANE[1] }>(high),
    ]
}

impl<F: Ring, X: NonResidue> Spread<F, X> {
    /// The five factors of a product.
    #[inline(always)]
    fn factors(&self) -> [F; 5] {
        let [low, high] = &self.0.0;
        lane_pass!(|low, high| {
            let (low_sums, high_sums) = (pair_sums(low), pair_sums(high));
            let [low, high, sum] = stow([low, high, low + high], low_sums + high_sums);
            [low, high, sum, low_sums, high_sums]
        })
    }

    /// The element in one lane of a [`Sextic`].
    fn from_lane(f: &Sextic<F, X>, lane: usize) -> Self {
        let [f0, f1, f2, f3, f4, f5] = powers(f);
        Self(lane_pass!(|f0, f1, f2, f3, f4, f5| {
            let (f0, f1, f2) = (f0.lanes()[lane], f1.lanes()[lane], f2.lanes()[lane]);
            let (f3, f4, f5) = (f3.lanes()[lane], f4.lanes()[lane], f5.lanes()[lane]);
            [
                Register::gather([f0, f1, f2, f2]),
                Register::gather([f3, f4, f5, f5]),
            ]
        }))
    }
}

impl<F: Ring, X: NonResidue> Target for Spread<F, X> {
    type Cpu = F::Cpu;
    /// (c, x, y) in lanes 0 to 2.
    type Line = F;
    /// The coefficients of w¹, w⁴, w² and w⁵.
    type Compressed = F;

    const ELEMENTS: usize = 1;
    const DECOMPRESSION_COST: [usize; 2] = [8 + 28 / F::DEGREE, 0];

    fn identity(cpu: F::Cpu) -> Self {
        let (zero, one) = (&F::zero(cpu), &F::one(cpu));
        Self(lane_pass!(|zero, one| [
            zero.blend::<{ LANE[0] }>(one),
            zero
        ]))
    }

    fn enter(cpu: F::Cpu, [f, ..]: [&[u64]; 4]) -> Self {
        let len = f.len() / 3;
        Self(Quadratic::pack(
            cpu,
            [0, 1, 2, 2].each(|j| &f[j * len..][..len]),
        ))
    }

    fn leave<T: Tower>(&self) -> [Fk<T>; 4] {
        let [a, b, c, _] = self.0.unpack();
        [Sextic::new([a, b, c]); 4]
    }

    #[inline(always)]
    fn either(a: &Self, b: &Self, mask: Mask) -> Self {
        Self(Quadratic::select(&a.0, &b.0, mask))
    }

    /// Karatsuba: 18 products in 5 rounds.
    #[inline(never)]
    fn times(&self, other: &Self) -> Self {
        let (a, b) = (&self.factors(), &other.factors());
        let low = &a[0].mul_wide(&b[0]);
        let high = &a[1].mul_wide(&b[1]);
        let sum = &a[2].mul_wide(&b[2]);
        let low_sums = &a[3].mul_wide(&b[3]);
        let high_sums = &a[4].mul_wide(&b[4]);
        Self(Quadratic::reduce(&mut lane_pass!(
            |low, high, sum, low_sums, high_sums| {
                let direct = [low, high, sum];
                interpolate::<_, X>(
                    recombine(direct),
                    recombine([low_sums, high_sums, unstow(direct)]),
                )
            }
        )))
    }

    /// Karatsuba on six squares of Fq[s]: 12 products in 3 rounds.
    #[inline(never)]
    fn times_self(&self) -> Self {
        #[cfg_attr(optimised, inline(always))]
        fn factors<L: Linear>(
            low: Register<L>,
            high: Register<L>,
            y: Register<L>,
        ) -> [Register<L>; 6] {
            let x = low + high;
            let [a0, a1, a2] = stow([x, pair_sums(x), low], pair_sums(low));
            let [b0, b1, b2] = stow([y, pair_sums(y), high], pair_sums(high));
            [a0, a1, a2, b0, b1, b2]
        }
        let [low, high] = &self.0.0;
        let [a0, a1, a2, b0, b1, b2]: &[F; 6] = &if const { is_heavy::<X>() } {
            let y = &F::settle(lane_pass!(|low, high| [low + high.times::<X>()]));
            lane_pass!(|low, high, y| factors(low, high, y))
        } else {
            lane_pass!(|low, high| factors(low, high, low + high.times::<X>()))
        };
        let (t, t_sums, m) = (&a0.mul_wide(b0), &a1.mul_wide(b1), &a2.mul_wide(b2));
        Self(Quadratic::reduce(&mut lane_pass!(|t, t_sums, m| {
            interpolate::<_, X>(
                recombine_square(t, m),
                recombine_square(t_sums, unstow([t, t_sums, m])),
            )
        })))
    }

    #[inline(never)]
    fn conjugated(&self) -> Self {
        let [low, high] = &self.0.0;
        Self(lane_pass!(|low, high| conjugate(low, high)))
    }

    #[inline(never)]
    fn mapped(&self, map: Frobenius) -> Self {
        let cpu = self.0.cpu();
        let (one, low) = (
            &F::one(cpu),
            &F::pack(cpu, [1, 1, 2, 2].each(|j| map.gamma(j))),
        );
        let gammas = [
            lane_pass!(|one, low| [low.blend::<{ LANE[0] }>(one)]),
            F::pack(cpu, [3, 4, 5, 5].each(|j| map.gamma(j))),
        ];
        Self(Quadratic::new([0, 1].each(|i| {
            self.0.0[i]
                .frobenius(map.power, map.below)
                .product(&gammas[i])
        })))
    }

    /// The product of the five conjugates over Fq, divided by the norm.
    #[inline(never)]
    fn inverted(&self, q: Frobenius) -> Self {
        let conjugate = self.conjugated();
        let even = self.times(&conjugate);
        let image = even.mapped(q);
        let others = image.times(&image.mapped(q));
        let norm = &even.times(&others).0.0[0];
        let scale = F::inverse(&lane_pass!(|norm| [norm.lanes()[0]]));
        Self(Quadratic::new(
            conjugate
                .times(&others)
                .0
                .0
                .each_ref()
                .each(|part| part.product(&scale)),
        ))
    }

    /// The interpolation of [`super::lines::times_line`], with a lane for each point: 3 rounds.
    #[inline(never)]
    fn times_line<S: LineShape>(&self, line: &F) -> Self {
        #[cfg_attr(optimised, inline(always))]
        fn evaluate<L: Linear>(f: Register<L>) -> Register<L> {
            let (ends, [_, middle, last, _]) = (f.permute::<{ order(0, 0, 0, 2) }>(), f.lanes());
            let even = ends + last;
            ends.blend::<{ LANE[1] }>(even + middle)
                .blend::<{ LANE[2] }>(even - middle)
        }
        let [low, high] = &self.0.0;
        let [a0, a1, a2, b0, b1, b2]: &[F; 6] = &lane_pass!(|low, high, line| {
            let ([c, x, y, _], low, high) = (line.lanes(), evaluate(low), evaluate(high));
            #[allow(clippy::eq_op)]
            let zero = c - c;
            let [b0, b1] = if S::LOW {
                [
                    Register::gather([y, y + x, y - x, x]),
                    c.blend::<{ LANE[3] }>(zero),
                ]
            } else {
                [
                    c.blend::<{ LANE[0] }>(x),
                    Register::gather([zero, y + x, y - x, y]),
                ]
            };
            [low, high, low + high, b0, b1, b0 + b1]
        });
        let (low, high, sum) = (&a0.mul_wide(b0), &a1.mul_wide(b1), &a2.mul_wide(b2));
        Self(Quadratic::reduce(&mut lane_pass!(|low, high, sum| {
            let values = recombine::<_, X>([low, high, sum]);
            let [_, plus, minus, _] = values.lanes();
            split(if S::LOW {
                let ends = values.permute::<{ order(3, 3, 0, 0) }>();
                let first = values + ends.times::<Generator>();
                let rest = (plus + minus).blend::<{ LANE[1] }>(plus - minus) - ends - ends;
                rest.blend::<{ LANE[0] }>(first + first)
            } else {
                let ends = values.permute::<{ order(3, 0, 0, 0) }>();
                let last = ends + values.lanes()[3];
                let ends = ends.blend::<{ LANE[1] }>(ends.times::<Generator>());
                let rest = (plus + minus).blend::<{ LANE[1] }>(plus - minus) - ends - ends;
                rest.blend::<{ LANE[2] | LANE[3] }>(last + last)
            })
        })))
    }

    #[inline(never)]
    fn from_lines<S: LineShape>(a: &F, b: &F) -> Self {
        let zero = &F::zero(a.cpu());
        let first: Quadratic<F, X> = lane_pass!(|a, zero| {
            let [c, x, y, _] = a.lanes();
            if S::LOW {
                [
                    Register::gather([y, x, zero, zero]),
                    zero.blend::<{ LANE[0] }>(c),
                ]
            } else {
                [
                    Register::gather([c, zero, x, zero]),
                    zero.blend::<{ LANE[0] }>(y),
                ]
            }
        });
        Self(first.settle()).times_line::<S>(b)
    }

    /// The formula of [`cyclotomic`]: one squaring in Fq[s], or 2 rounds.
    #[inline(never)]
    fn cyclotomic_square(&self) -> Self {
        let ([low, high], [t0, t1]) = (&self.0.0, &self.0.squared().0);
        Self(Vector::settle(lane_pass!(|low, high, t0, t1| {
            let t = join::<_, X>(t0, t1).permute::<{ order(0, 2, 1, 1) }>();
            let t = t.blend::<{ LANE[1] }>(t.times::<Generator>());
            let [low, high] = conjugate(low, high);
            split(t + (t - join(low, high)).by(2))
        })))
    }

    fn compress(&self) -> F {
        let [low, high] = &self.0.0;
        lane_pass!(|low, high| {
            const ORDER: i32 = order(1, 1, 2, 2);
            [low.permute::<ORDER>()
                .blend::<{ LANE[1] | LANE[3] }>(high.permute::<ORDER>())]
        })
    }

    /// Two squarings in Fq[s], of two products each: one round.
    #[inline(never)]
    fn square_compressed(g: &F) -> F {
        const ODD: i32 = LANE[1] | LANE[3];
        const OUTER: i32 = LANE[0] | LANE[3];
        let [a, b]: &[F; 2] = &lane_pass!(|g| {
            let swapped = g.permute::<{ order(1, 0, 3, 2) }>();
            [
                (g + swapped).blend::<ODD>(swapped),
                (g + swapped.times::<X>()).blend::<ODD>(g),
            ]
        });
        let products = &a.product(b);
        F::settle(lane_pass!(|products, g| {
            let (t, m) = (
                products.permute::<{ order(2, 2, 0, 0) }>(),
                products.permute::<{ order(3, 3, 1, 1) }>(),
            );
            let twisted = m.times::<X>();
            let squares = (t - m - twisted).blend::<OUTER>(twisted.blend::<{ LANE[3] }>(m).by(2));
            [squares + (squares - g).blend::<OUTER>(squares + g).by(2)]
        }))
    }

    /// Gives each element a lane of its own for the formulas of [`cyclotomic`].
    fn decompress(compressed: &[F], mut each: impl FnMut(usize, &Self)) {
        let [a, b, c, d] = [0, 1, 2, 3].each(|i| &compressed[i % compressed.len()]);
        let transposed = lane_pass!(|a, b, c, d| {
            let (a, b, c, d) = (a.lanes(), b.lanes(), c.lanes(), d.lanes());
            [
                Register::gather([a[0], b[0], c[0], d[0]]),
                Register::gather([a[1], b[1], c[1], d[1]]),
                Register::gather([a[2], b[2], c[2], d[2]]),
                Register::gather([a[3], b[3], c[3], d[3]]),
            ]
        });
        cyclotomic::decompress::<F, X>(&[transposed], |_, all| {
            for lane in 0..compressed.len() {
                each(lane, &Self::from_lane(all, lane));
            }
        });
    }
}
