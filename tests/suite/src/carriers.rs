//! The engine on each carrier, passed by value: words, the host's instruction sets, the twins
//! and limbs.
//!
//! Every carrier compiles an engine of its own, so most curves leave `TWINS` off.

use ff::Field as _;
use num_bigint::BigUint;
use sextic::__internals::isa::twin::{Avx2Twin, Avx512Twin, IfmaTwin};
use sextic::__internals::{
    AnyCpu, Carrier, Elements, Frobenius, InFp, InWords, Line, LineShape, Monic, Residues, Secrecy,
    Sparse013, Sparse023, Target, TargetOver, Terms, Value, Values, beta_weil_on, miller_loop_on,
    miller_loop_prepared_on, multiple_on, multiple_vartime_on, pairing_on, power_on,
    power_vartime_on, prepare_on, seed_power,
};
use sextic::curves::{Affine, Model, OnCurve, OnTwist, Projective};
use sextic::field::{Field, PrimeField};
use sextic::tower::{Fk, SexticExtension};
use sextic::{G1Affine, G2Affine, G2Prepared, Gt, MillerValue};

use crate::fixtures::{Tested, coefficients, double_and_add, point, scalar};
use crate::limbs::LimbsOf;
use crate::sets::{Set, has_system};
use crate::support::schoolbook::{cyclotomic_square, lifted, modulo, product};
use crate::support::*;
use crate::towers::{all_steps, elements};

/// A check that any carrier can run.
trait Check<C: Tested> {
    fn run<K: Carrier<Native = C::Fp>>(&self, name: &str, cpu: K::Cpu);
}

fn on_set<C: Tested, I: Set>(check: &impl Check<C>) {
    if const { I::IS_BUILT && has_system::<C, I>() } {
        I::token().inspect(|&cpu| check.run::<Residues<C::Residues, I>>(I::NAME, cpu));
    }
}

fn on_each_carrier<C: Tested, const TWINS: bool>(check: &impl Check<C>) {
    check.run::<InWords<C::Fp>>("words", AnyCpu);
    #[cfg(all(target_arch = "x86_64", feature = "simd"))]
    {
        use sextic::__internals::isa::{Avx2, Avx512, Ifma};
        on_set::<C, Avx2>(check);
        on_set::<C, Avx512>(check);
        on_set::<C, Ifma>(check);
    }
    if const { TWINS } {
        check.run::<LimbsOf<C>>("limbs", AnyCpu);
        on_set::<C, Avx2Twin>(check);
        on_set::<C, Avx512Twin>(check);
        on_set::<C, IfmaTwin>(check);
    }
}

/// Two elements, and what the operations of the tower must give.
struct Operations<C: Tested> {
    inputs: [Fk<C>; 2],
    expected: [(&'static str, Fk<C>); 7],
}

impl<C: Tested> Check<C> for Operations<C> {
    fn run<K: Carrier<Native = C::Fp>>(&self, name: &str, cpu: K::Cpu) {
        let f = &TargetOver::<C, K>::enter(cpu, &self.inputs[0]);
        let g = &TargetOver::<C, K>::enter(cpu, &self.inputs[1]);
        let mut expected = self.expected.iter();
        let mut next = |value: &TargetOver<C, K>| {
            let (operation, expected) = expected.next().unwrap();
            assert!(value.leave::<Fk<C>>() == *expected, "{operation} on {name}");
        };
        next(f);
        next(&Value::mul(f, g));
        next(&Value::square(f));
        next(&f.invert_or_zero());
        next(&Target::conjugate(f));
        next(&f.frobenius(Frobenius::new::<C>(1)));
        // The cyclotomic formulas are polynomials like any other, and agree on all inputs.
        let square = &f.cyclotomic_square();
        next(square);
        let mut compressed = f.compress();
        TargetOver::<C, K>::square_compressed(&mut compressed);
        for (ours, whole) in compressed.flat().iter().zip(square.compress().flat()) {
            assert!(
                ours.to_native() == whole.to_native(),
                "compressed square on {name}"
            );
        }
    }
}

pub fn tower_operations<C: Tested, const TWINS: bool>() {
    let (p, steps) = (&modulus::<C::Fp>(), &all_steps::<C>());
    check(6, (elements::<C>(), elements::<C>()), |(x, y)| {
        let inputs @ [f, _] = [&x, &y].map(|list| from_integers::<Fk<C>>(list));
        let inverse = f.invert().unwrap_or(f);
        assert!(f * inverse == Fk::<C>::ONE || f == Fk::<C>::ZERO);
        let cyclotomic = modulo(p, &cyclotomic_square(steps, &lifted(&x)));
        let expected = [
            ("round trip", f),
            ("product", from_integers(&product(steps, p, &x, &y))),
            ("square", from_integers(&product(steps, p, &x, &x))),
            ("inverse", inverse),
            ("conjugate", SexticExtension::conjugate(&f)),
            ("Frobenius", C::frobenius(&f, 1)),
            ("cyclotomic square", from_integers(&cyclotomic)),
        ];
        on_each_carrier::<C, TWINS>(&Operations::<C> { inputs, expected });
    });
}

/// An element, and the terms y, x and c of a line.
struct Lines<C: Tested>(Fk<C>, [C::Fq; 3]);

impl<C: Tested> Lines<C> {
    fn of_shape<S: LineShape, K: Carrier<Native = C::Fp>>(&self, name: &str, cpu: K::Cpu) {
        let Self(f, [y, x, c]) = *self;
        let entered = &TargetOver::<C, K>::enter(cpu, &f);
        let compare = |kind: &str, y: C::Fq, line: &dyn Line<TargetOver<C, K>>| {
            let zero = C::Fq::ZERO;
            let dense = Fk::<C>::from_powers(if S::Y_IS_FIRST {
                [y, x, zero, c, zero, zero]
            } else {
                [c, zero, x, y, zero, zero]
            });
            let mut product = *entered;
            line.mul_into(&mut product);
            let ours: [Fk<C>; 2] = [line.to_dense().leave(), product.leave()];
            assert!(
                ours == [dense, (f * dense).double()],
                "{kind} {:?} on {name}",
                S::POWERS
            );
        };
        let first = |i| {
            if i == 0 {
                y.coefficients()[0]
            } else {
                C::Fp::ZERO
            }
        };
        let in_fp = C::Fq::from_coefficients(first);
        let [y_k, x, c] = &[y, x, c].map(|term| C::FqOver::<K>::enter(cpu, &term));
        compare("general", y, &Terms::<S, _, _>::new(y_k, x, c));
        compare(
            "in Fp",
            in_fp,
            &Terms::<S, _, _>::new(InFp(&y_k.flat()[0]), x, c),
        );
        compare("monic", C::Fq::ONE, &Terms::<S, _, _>::new(Monic, x, c));
    }
}

impl<C: Tested> Check<C> for Lines<C> {
    fn run<K: Carrier<Native = C::Fp>>(&self, name: &str, cpu: K::Cpu) {
        self.of_shape::<Sparse013, K>(name, cpu);
        self.of_shape::<Sparse023, K>(name, cpu);
    }
}

/// Without `TWINS` this runs on words alone, as a curve's engine has lines of only one shape.
pub fn sparse_products_equal_dense_ones<C: Tested, const TWINS: bool>() {
    check(4, (elements::<C>(), elements::<C>()), |(f, terms)| {
        let [y, x, c, ..] = from_integers::<Fk<C>>(&terms).to_powers();
        let lines = Lines::<C>(from_integers(&f), [y, x, c]);
        if const { TWINS } {
            on_each_carrier::<C, TWINS>(&lines);
        } else {
            lines.run::<InWords<C::Fp>>("words", AnyCpu);
        }
    });
}

/// An element of the cyclotomic subgroup whose coefficient of w¹ is zero, or else that of w⁵.
///
/// With f = A + B·w + C·w² over Fq[s], the subgroup has AB = s·C² + B̄ and AC = B² − C̄. Setting one
/// coefficient to zero leaves a curve, on which a cube m³ and a square root give a point.
fn with_a_zero<C: Tested>(first: bool) -> Fk<C> {
    let n =
        |value: u64| C::Fq::from_coefficients(|i| C::Fp::from_u64(if i == 0 { value } else { 0 }));
    let (zero, over) = (n(0), |a: C::Fq, b: C::Fq| a * b.invert().unwrap());
    let xi = Fk::<C>::from_powers([0, 1, 0, 0, 0, 0].map(n))
        .pow_vartime([6])
        .to_powers()[0];
    let t_squared = |m: C::Fq| {
        if first {
            over(xi * m * m * m - n(1), n(3) * xi)
        } else {
            over(m * m * m - xi, n(3))
        }
    };
    let (m, t) = (2..)
        .find_map(|m| Some((n(m), t_squared(n(m)).sqrt().into_option()?)))
        .unwrap();
    let weight = if first {
        n(3) + xi * t * t
    } else {
        t * t + n(3) * xi
    };
    let unit = over(m.double(), weight);
    let (other, pivot) = (t * unit, over(unit * unit * weight, n(2)));
    // A = C²/f4 − 1, or B²/f2 − 1.
    let [x, y] = if first { [unit, other] } else { [other, unit] };
    let [f0, f3] = [
        over(x * x + xi * y * y, pivot) - n(1),
        over((x * y).double(), pivot),
    ];
    Fk::<C>::from_powers(if first {
        [f0, zero, x, f3, pivot, y]
    } else {
        [f0, x, pivot, f3, y, zero]
    })
}

pub fn decompression_handles_zero_coefficients<C: Tested, const TWINS: bool>() {
    decompresses::<C, TWINS>(with_a_zero::<C>(true), with_a_zero::<C>(false));
}

/// Cyclotomic elements, of which all are 1 or none is, and their powers by the seed.
struct Batch<C: Tested> {
    elements: [Fk<C>; 4],
    powers: [Fk<C>; 4],
}

impl<C: Tested> Check<C> for Batch<C> {
    fn run<K: Carrier<Native = C::Fp>>(&self, name: &str, cpu: K::Cpu) {
        let (mut compressed, mut squares) = (Vec::new(), Vec::new());
        for (f, power) in self.elements.iter().zip(&self.powers) {
            let f = &TargetOver::<C, K>::enter(cpu, f);
            assert!(
                seed_power::<C, _>(f, Secrecy::Secret).leave::<Fk<C>>() == *power,
                "{name}"
            );
            compressed.push(f.compress());
            squares.push(f.compress());
            TargetOver::<C, K>::square_compressed(squares.last_mut().unwrap());
        }
        let squared = self.elements.map(|f| ff::Field::square(&f));
        for (list, expected) in [(&compressed, &self.elements), (&squares, &squared)] {
            for range in [0..1, 1..2, 2..3, 0..2, 0..4, 1..4] {
                let mut seen = Vec::new();
                TargetOver::<C, K>::decompress(
                    &list[range.clone()],
                    Secrecy::Secret,
                    &mut |index, value| {
                        assert_eq!(index, seen.len());
                        seen.push(value.leave::<Fk<C>>());
                    },
                );
                assert!(seen == expected[range.clone()], "{range:?} on {name}");
            }
        }
    }
}

/// Two cyclotomic elements, their products and 1 survive compression, alone and in batches.
pub fn decompresses<C: Tested, const TWINS: bool>(a: Fk<C>, b: Fk<C>) {
    let (e, z) = (a.coefficients().len() / 6, signed(&C::vectors()["z"]));
    for elements in [[a, b, a * a, a * b], [Fk::<C>::ONE; 4]] {
        let powers = elements.map(|f| {
            assert!(C::frobenius(&f, 2 * e) * f == C::frobenius(&f, e));
            assert!(f.raw().cyclotomic_square().leave::<Fk<C>>() == ff::Field::square(&f));
            let base = if z < 0.into() {
                SexticExtension::conjugate(&f)
            } else {
                f
            };
            base.pow_vartime(z.magnitude().to_u64_digits())
        });
        on_each_carrier::<C, TWINS>(&Batch::<C> { elements, powers });
    }
}

/// The second of a curve's known answers: P = \[a\]g1, Q = \[b\]g2, and their pairings.
struct KnownAnswer(serde_json::Value);

impl KnownAnswer {
    fn multiples<M: Model, K>(&self, name: &str, cpu: K::Cpu, [n, multiple]: [&str; 2])
    where
        M::Curve: Tested,
        K: Carrier<Native = <M::Curve as sextic::tower::Tower>::Fp>,
    {
        let (g, n) = (&Projective::<M>::generator(), &scalar(&integer(&self.0[n])));
        for ours in [
            multiple_on::<M, K>(cpu, g, n),
            multiple_vartime_on::<M, K>(cpu, g, n),
        ] {
            assert!(
                Affine::from(ours) == point(&self.0[multiple]),
                "{multiple} on {name}"
            );
        }
    }
}

impl<C: Tested> Check<C> for KnownAnswer {
    fn run<K: Carrier<Native = C::Fp>>(&self, name: &str, cpu: K::Cpu) {
        let (p, q): (G1Affine<C>, G2Affine<C>) = (point(&self.0["P"]), point(&self.0["Q"]));
        let value = pairing_on::<C, K>(cpu, &p, &q);
        assert_eq!(
            coefficients(&value),
            integers(&self.0["optimal_ate_chain"]),
            "{name}"
        );
        let beta_weil = coefficients(&beta_weil_on::<C, K>(cpu, &p, &q));
        assert_eq!(beta_weil, integers(&self.0["beta_weil"]), "{name}");

        let finish = |f: MillerValue<C>| f.final_exponentiation();
        let (no_p, no_q) = (G1Affine::identity(), G2Affine::identity());
        let pairs = [(p, q), (no_p, q), (p, q), (-p, q), (p, no_q), (p, q)];
        let twice = value + value;
        assert!(
            finish(miller_loop_on::<C, K>(cpu, &pairs)) == twice,
            "product on {name}"
        );
        let mut prepared: Vec<G2Prepared<C>> = Vec::new();
        prepared.extend(pairs.iter().map(|pair| prepare_on::<C, K>(cpu, pair.1)));
        // Lines on another carrier are not replayed.
        prepared[2] = prepare_on::<C, InWords<C::Fp>>(AnyCpu, q);
        let terms: Vec<_> = pairs.iter().map(|pair| &pair.0).zip(&prepared).collect();
        let replayed = miller_loop_prepared_on::<C, K>(cpu, &terms);
        assert!(finish(replayed) == twice, "prepared lines on {name}");
        assert!(
            pairing_on::<C, K>(cpu, &no_p, &q) == Gt::identity(),
            "{name}"
        );

        self.multiples::<OnCurve<C>, K>(name, cpu, ["a", "P"]);
        self.multiples::<OnTwist<C>, K>(name, cpu, ["b", "Q"]);
        let n: BigUint = integer(&self.0["a"]);
        let (f, power) = (&value.to_field(), double_and_add(&value, &n).to_field());
        assert!(
            power_on::<C, K>(cpu, f, &scalar(&n)) == power,
            "power on {name}"
        );
        assert!(
            power_vartime_on::<C, K>(cpu, f, &scalar(&n)) == power,
            "power on {name}"
        );
    }
}

pub fn pairings_and_multiples_have_their_known_answers<C: Tested, const TWINS: bool>() {
    on_each_carrier::<C, TWINS>(&KnownAnswer(C::vectors()["cases"][1].take()));
}
