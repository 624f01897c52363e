//! Each operation of the engine: scalar against its definition, and lanes against scalar.

use num_bigint::BigUint;
use proptest::prelude::*;
use sextic::__internals::{
    Across, Carrier, Cpu, Frobenius, High, Limbs, LineShape, Low, Monic, Target, Vector, Within,
    seed_power, words,
};
use sextic::Backend;
use sextic::field::{Field, PrimeField};
use sextic::tower::{Fk, SexticExtension};

use crate::suite::Tested;
use crate::support::*;

/// The results of the operations on four elements, of which `T` takes as many as it holds. The
/// cyclotomic ones are formulas like any other, and agree on all inputs.
fn results<C: Tested, T: Target>(
    cpu: T::Cpu,
    inputs: &[Fk<C>; 4],
    lines: [T::Line; 2],
) -> Vec<[Fk<C>; 4]> {
    let f = T::enter(cpu, [0, 1, 2, 3].map(|i| words(&inputs[i])));
    let g = T::enter(cpu, [1, 2, 3, 0].map(|i| words(&inputs[i])));
    let (q, mut results) = (Frobenius::new::<C>(C::Fq::DEGREE), Vec::new());
    let mut keep = |value: &T| results.push(value.leave::<C>());
    keep(&f);
    keep(&f.times(&g));
    keep(&f.times_self());
    keep(&f.conjugated());
    keep(&f.mapped(Frobenius::new::<C>(1)));
    keep(&f.inverted(q));
    keep(&f.cyclotomic_square());
    keep(&f.times_line::<Low>(&lines[0]));
    keep(&f.times_line::<High>(&lines[1]));
    T::decompress(&[T::square_compressed(&f.compress())], |_, value| {
        keep(value)
    });
    results
}

pub fn lanes_equal_scalars_on_extreme_limbs<C: Tested>() {
    let layout = C::LANE_LAYOUT;
    let limbs = |count: u32, width| residues(modulus::<C::Fp>(), width, (count * width).into());
    let values = prop_oneof![
        limbs(layout.limbs, layout.width),
        limbs(layout.ifma_limbs.max(1), 52)
    ]
    .boxed();
    check(6, lists(values, 4 * 6 * C::Fq::DEGREE), |list| {
        let inputs = [0, 1, 2, 3].map(|i| from_integers::<Fk<C>>(&list[i * list.len() / 4..]));
        let line = |lane: usize| -> [C::Fq; 3] {
            [1, 3, 5].map(|j| inputs[(lane + 2) % 4].to_powers()[j])
        };
        let scalar = |lane: usize| {
            let rotated = [0, 1, 2, 3].map(|i| inputs[(lane + i) % 4]);
            results::<C, Fk<C>>(inputs[0].cpu(), &rotated, [line(lane); 2])
                .iter()
                .map(|value| value[0])
                .collect::<Vec<_>>()
        };
        let expected = [0, 1, 2, 3].map(scalar);
        on_each_backend(|_| {
            let Some(cpu) = <C::Lanes as Limbs>::Cpu::detect().filter(|_| C::Lanes::LANES == 4)
            else {
                return assert!(matches!(
                    Backend::of::<C>(),
                    Backend::Portable | Backend::Adx
                ));
            };
            let lines = [0, 1, 2, 3].map(line);
            let across = [0, 1, 2]
                .map(|i| Vector::pack(cpu, [0, 1, 2, 3].map(|lane| words(&lines[lane][i]))));
            let within = Vector::pack(cpu, [2, 1, 0, 0].map(|i| words(&lines[0][i])));
            let (across, within) = (
                results::<C, Across<C, C::Lanes>>(cpu, &inputs, [across; 2]),
                results::<C, Within<C, C::Lanes>>(cpu, &inputs, [within; 2]),
            );
            for (operation, (across, within)) in across.iter().zip(&within).enumerate() {
                assert!(
                    *across == [0, 1, 2, 3].map(|lane| expected[lane][operation]),
                    "operation {operation} across"
                );
                assert!(
                    within[0] == expected[0][operation],
                    "operation {operation} within"
                );
            }
        });
    });
}

pub fn sparse_products_equal_dense_ones<C: Tested>() {
    fn compare<C: Tested, S: LineShape>(f: Fk<C>, a: [C::Fq; 3], b: [C::Fq; 3]) {
        let zero = C::Fq::ZERO;
        let dense = |[y, x, c]: [C::Fq; 3]| {
            Fk::<C>::from_powers(if S::LOW {
                [y, x, zero, c, zero, zero]
            } else {
                [c, zero, x, y, zero, zero]
            })
        };
        assert!(f.times_line::<S>(&a) == (f * dense(a)).double());
        assert!(Fk::<C>::from_lines::<S>(&a, &b) == dense(a) * dense(b));
    }
    check(4, lists(extreme::<C::Fp>(), 12 * C::Fq::DEGREE), |list| {
        let [a, b, c, d, e, f] = from_integers::<Fk<C>>(&list[list.len() / 2..]).to_powers();
        compare::<C, Low>(from_integers(&list), [a, b, c], [d, e, f]);
        compare::<C, High>(from_integers(&list), [a, b, c], [d, e, f]);
        let one = C::Fq::ONE;
        compare::<C, Monic<Low>>(from_integers(&list), [one, b, c], [one, e, f]);
        compare::<C, Monic<High>>(from_integers(&list), [one, b, c], [one, e, f]);
    });
}

/// An element of the cyclotomic subgroup whose coefficient of w¹ is zero, or else that of w⁵.
///
/// With f = A + B·w + C·w² over Fq[s], the subgroup has AB = s·C² + B̄ and AC = B² − C̄. Setting one
/// coefficient to zero leaves a curve, on which a cube m³ and a square root give a point.
fn with_a_zero<C: Tested>(first: bool) -> Fk<C> {
    let n = |value: u64| C::Fq::ONE.scale(&C::Fp::from_u64(value));
    let (zero, over) = (n(0), |a: C::Fq, b: C::Fq| a * b.invert().unwrap());
    let xi = Fk::<C>::from_powers([0, 1, 0, 0, 0, 0].map(n))
        .pow_vartime(&[6])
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
    let (other, pivot) = (t * unit, over(unit.square() * weight, n(2)));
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

pub fn decompression_handles_zero_coefficients<C: Tested>() {
    decompresses::<C>(with_a_zero::<C>(true), with_a_zero::<C>(false));
}

/// Two cyclotomic elements, 1 and their product survive compression, alone and in batches.
pub fn decompresses<C: Tested>(a: Fk<C>, b: Fk<C>) {
    fn round_trip<C: Tested, T: Target>(cpu: T::Cpu, elements: &[Fk<C>; 4], powers: &[Fk<C>; 4]) {
        let rotation = |first: usize| [0, 1, 2, 3].map(|i| (first + i) % 4);
        let enter = |first: usize| T::enter(cpu, rotation(first).map(|i| words(&elements[i])));
        let same = |value: &T, list: &[Fk<C>; 4], first| {
            value.leave::<C>()[..T::ELEMENTS] == rotation(first).map(|i| list[i])[..T::ELEMENTS]
        };
        let (compressed, mut seen) = ([0, 1, 2, 3].map(|first| enter(first).compress()), 0);
        for (start, end) in [(0, 1), (1, 2), (2, 3), (0, 4), (1, 4)] {
            T::decompress(&compressed[start..end], |i, value| {
                seen += usize::from(same(value, elements, start + i))
            });
        }
        assert_eq!(seen, 10);
        assert!((0..4).all(|first| same(&seed_power::<C, T>(&enter(first)), powers, first)));
    }
    let e = C::Fq::DEGREE;
    let elements = [a, b, Fk::<C>::ONE, a * b];
    assert!(
        elements
            .iter()
            .all(|f| C::frobenius(f, 2 * e) * *f == C::frobenius(f, e))
    );
    assert!(elements.iter().all(|f| f.cyclotomic_square() == f.square()));
    let z = signed(&C::vectors()["z"]);
    let (size, negative): (&BigUint, _) = (z.magnitude(), z < 0.into());
    let powers = elements
        .map(|f| (if negative { f.conjugate() } else { f }).pow_vartime(&size.to_u64_digits()));
    round_trip::<C, Fk<C>>(a.cpu(), &elements, &powers);
    on_each_backend(|_| {
        if let Some(cpu) = <C::Lanes as Limbs>::Cpu::detect().filter(|_| C::Lanes::LANES == 4) {
            round_trip::<C, Across<C, C::Lanes>>(cpu, &elements, &powers);
            round_trip::<C, Within<C, C::Lanes>>(cpu, &elements, &powers);
        }
    });
}
