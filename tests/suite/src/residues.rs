//! The residue kernels at the bounds of their proof: against big integers, and each real instruction
//! set against its twin, lane for lane.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::Signed;
use sextic::__internals::isa::twin::{Avx2Twin, Avx512Twin, IfmaTwin};
use sextic::__internals::{
    Base, Carrier, Multiplier, ResidueSystems, Residues, Row, Sums, System, Target, TargetOver,
    Value, Values,
};

use crate::fixtures::Tested;
use crate::sets::{Set, has_system};
use crate::support::schoolbook::{Step, cyclotomic_square, lifted, modulo, schoolbook};
use crate::support::*;
use crate::towers::all_steps;

/// The lanes of one element of Fp.
type Lanes = Vec<i64>;

#[derive(Clone, Copy, Debug)]
enum Operation {
    /// Of the first coefficient of each half of the input.
    ProductInFp,
    /// Of the two halves.
    Product,
    /// Of the first half, like the next.
    Square,
    CyclotomicSquare,
}
use Operation::*;

impl Operation {
    fn on_integers(self, steps: &[Step], input: &[BigInt]) -> Vec<BigInt> {
        let (x, y) = input.split_at(input.len() / 2);
        match self {
            ProductInFp => vec![&x[0] * &y[0]],
            Product => schoolbook(steps, x, y),
            Square => schoolbook(steps, x, x),
            CyclotomicSquare => cyclotomic_square(steps, x),
        }
    }

    /// Signs for the input, of which no single change makes the largest output larger.
    fn peak(self, steps: &[Step]) -> Vec<bool> {
        let degree: usize = steps.iter().map(|step| step.0).product();
        let height = |signs: &[bool]| {
            let input = Vec::from_iter(signs.iter().map(|&minus| BigInt::from(sign(minus) << 20)));
            self.on_integers(steps, &input)
                .iter()
                .map(Signed::abs)
                .max()
        };
        let mut signs = vec![false; 2 * degree];
        let (mut best, mut unchanged, mut i) = (height(&signs), 0, 0);
        while unchanged < signs.len() {
            signs[i] ^= true;
            match height(&signs) {
                higher if higher > best => (best, unchanged) = (higher, 0),
                _ => (signs[i], unchanged) = (!signs[i], unchanged + 1),
            }
            i = (i + 1) % signs.len();
        }
        signs
    }
}

fn sign(minus: bool) -> i64 {
    if minus { -1 } else { 1 }
}

/// The kernels of one instruction set on plain lanes, so that the checks are compiled only once.
struct Kernels {
    name: &'static str,
    system: &'static System<'static>,
    lane_of: fn(Base, usize) -> usize,
    enter: fn(&BigUint) -> Lanes,
    leave: fn(&Lanes) -> BigUint,
    apply: fn(Operation, &[Lanes]) -> Vec<Lanes>,
}

impl Kernels {
    fn of<C: Tested, I: Set>() -> Option<Self> {
        type K<C, I> = Residues<<C as sextic::tower::Tower>::Residues, I>;
        fn load<C: Tested, I: Set>(lanes: &Lanes) -> K<C, I> {
            Residues::from_lanes(I::token().unwrap(), |i| lanes[i])
        }
        fn store<C: Tested, I: Set>(value: &K<C, I>) -> Lanes {
            let residue = |&lane: &i64| I::MULTIPLIER.residue(lane);
            value.lanes().iter().map(residue).collect()
        }
        if const { !I::IS_BUILT || !has_system::<C, I>() } {
            return None;
        }
        I::token()?;
        Some(Self {
            name: I::NAME,
            system: K::<C, I>::SYSTEM,
            lane_of: K::<C, I>::lane_of,
            enter: |x| {
                store::<C, I>(&Values::enter(
                    I::token().unwrap(),
                    &from_integer::<C::Fp>(x),
                ))
            },
            leave: |lanes| to_integer(&load::<C, I>(lanes).to_native()),
            apply: |operation, input| {
                let half = |lanes: &[Lanes]| {
                    TargetOver::<C, K<C, I>>::from_flat(|i| load::<C, I>(&lanes[i]))
                };
                let (f, g) = (&half(input), &half(&input[input.len() / 2..]));
                let result = match operation {
                    ProductInFp => return vec![store::<C, I>(&f.flat()[0].mul(&g.flat()[0]))],
                    Product => f.mul(g),
                    Square => f.square(),
                    CyclotomicSquare => f.cyclotomic_square(),
                };
                result.flat().iter().map(store::<C, I>).collect()
            },
        })
    }
}

/// The proof's bounds on the lanes of a reduced value in A and in B, and on a digit.
fn lane_bounds(system: &System, sums: &Sums, bits: u32) -> [u128; 3] {
    let sizes = |row, base| {
        system
            .row(row, base)
            .iter()
            .map(|entry| u128::from(entry.unsigned_abs()))
    };
    let both = |row| sizes(row, Base::A).chain(sizes(row, Base::B));
    if system.multiplier == Multiplier::Unsigned52 {
        let gap = (1 << system.width) - both(Row::Prime).min().unwrap();
        return [(1 << (system.width - 1)) + (gap << (63 - system.width)); 3];
    }
    let half = both(Row::Prime).max().unwrap() / 2 + 1;
    let gap = (1 << 31) - both(Row::Fold).min().unwrap();
    let fold = |z: u128| (1 << 31) + ((z >> 31) + 1) * gap;
    let rho = |z: u128, folds: bool| half + (if folds { fold(z) } else { z } >> 32) + 1;
    let sum = |input: u128| {
        let products = u128::from(sums.products) * input * input;
        let entering = (system.digits(bits) as u128 * half) << system.multiplier.digit_bits();
        entering.max(products + u128::from(sums.folded) * fold(products))
    };
    let column = |base| {
        let entry = |i, lane| sizes(Row::Matrix(i), base).nth(lane).unwrap();
        let size = |lane| (0..system.primes).map(|i| entry(i, lane)).sum::<u128>();
        (0..system.primes).map(size).max().unwrap()
    };
    let mut b = half;
    loop {
        let k = ((b * sizes(Row::Quotient, Base::B).sum::<u128>()) >> 32) + 1;
        let a = rho(b * column(Base::A) + k * half, false);
        let digit = rho(sum(a), system.folds[0]);
        match rho(sum(b) + digit * column(Base::B), system.folds[1]) {
            next if next <= b => return [a, b, digit],
            next => b = next,
        }
    }
}

/// A lane holds the integer times `scale`, modulo `prime`, and is at most `bound` in size.
struct Lane {
    index: usize,
    prime: BigInt,
    scale: BigInt,
    bound: BigInt,
}

/// What a reduced value is.
struct Reduced {
    p: BigInt,
    bases: [Vec<Lane>; 2],
    /// How many lanes there are, with those that fill up a register.
    len: usize,
    /// 2q·p, the bound on the integer.
    bound: BigInt,
    /// 1/M mod p.
    unscale: BigInt,
}

impl Reduced {
    fn new(p: &BigUint, kernels: &Kernels, sums: &Sums) -> Self {
        let system = kernels.system;
        let (bounds, p) = (
            lane_bounds(system, sums, p.bits() as u32),
            BigInt::from(p.clone()),
        );
        let one = system.row(Row::Prime, Base::A).iter().product::<BigInt>() % &p;
        let bases = [Base::A, Base::B].map(|base| {
            let lane = |i: usize| {
                let prime = BigInt::from(system.row(Row::Prime, base)[i]);
                Lane {
                    index: (kernels.lane_of)(base, i),
                    scale: (one.modinv(&prime).unwrap() * system.row(Row::One, base)[i])
                        .mod_floor(&prime),
                    bound: bounds[base as usize].into(),
                    prime,
                }
            };
            Vec::from_iter((0..system.primes).map(lane))
        });
        let least = bases
            .iter()
            .flatten()
            .map(|lane| &lane.prime)
            .min()
            .unwrap();
        let q = Integer::div_ceil(&BigInt::from(system.primes as u128 * bounds[2]), least);
        Self {
            bound: 2 * q * &p,
            unscale: one.modinv(&p).unwrap(),
            p,
            bases,
            len: (kernels.enter)(&BigUint::ZERO).len(),
        }
    }

    /// The least integer with these values in these lanes, and the product of their primes.
    fn solve<'a>(lanes: impl Iterator<Item = (&'a Lane, BigInt)>) -> (BigInt, BigInt) {
        lanes.fold((0.into(), 1.into()), |(x, product), (lane, value)| {
            let inverse = (&product * &lane.scale % &lane.prime)
                .modinv(&lane.prime)
                .unwrap();
            let digit = ((value - &x * &lane.scale) * inverse).mod_floor(&lane.prime);
            (x + digit * &product, product * &lane.prime)
        })
    }

    /// The lanes of `x`, each at its greatest representative.
    fn greatest(&self, x: &BigInt) -> Lanes {
        let mut lanes = vec![0; self.len];
        for lane in self.bases.iter().flatten() {
            let short = (&lane.bound - x * &lane.scale).mod_floor(&lane.prime);
            lanes[lane.index] = (&lane.bound - short).try_into().unwrap();
        }
        lanes
    }

    /// Values with positive lanes: both ends of the integer's range, representations of zero, and the
    /// integers nearest to those ends that put the first or the last lanes of a base at their bound.
    fn extremes(&self) -> Vec<Lanes> {
        let mut integers = vec![
            &self.bound - 1,
            1 - &self.bound,
            self.bound.clone(),
            0.into(),
        ];
        for (base, reversed) in self
            .bases
            .iter()
            .flat_map(|base| [(base, false), (base, true)])
        {
            let (mut lanes, mut room) = (Vec::from_iter(base), 2 * &self.bound);
            if reversed {
                lanes.reverse();
            }
            let fitting = lanes.into_iter().take_while(|lane| {
                room /= &lane.prime;
                room > BigInt::ZERO
            });
            let (x, period) = Self::solve(fitting.map(|lane| (lane, lane.bound.clone())));
            integers.push(match reversed {
                false => &self.bound - (&self.bound - x).mod_floor(&period),
                true => (x + &self.bound).mod_floor(&period) - &self.bound,
            });
        }
        integers.iter().map(|x| self.greatest(x)).collect()
    }

    /// The element that these lanes stand for. They must be a reduced value.
    fn element(&self, lanes: &Lanes) -> BigUint {
        let (x, n) = Self::solve(
            self.bases[1]
                .iter()
                .map(|lane| (lane, lanes[lane.index].into())),
        );
        let x = if 2 * &x > n { x - n } else { x };
        assert!(x.abs() <= self.bound, "the integer is too large");
        for lane in self.bases.iter().flatten() {
            let value = BigInt::from(lanes[lane.index]);
            assert!(
                value.abs() <= lane.bound,
                "lane {} is too large",
                lane.index
            );
            assert!(
                (value - &x * &lane.scale).is_multiple_of(&lane.prime),
                "the bases disagree"
            );
        }
        (x * &self.unscale).mod_floor(&self.p).into_parts().1
    }
}

/// Checks each twin, and the real set beside it where there is one.
fn check_kernels(p: &BigUint, steps: &[Step], sums: &Sums, sets: [[Option<Kernels>; 2]; 3]) {
    let operations = [ProductInFp, Product, Square, CyclotomicSquare];
    let peaks = operations.map(|operation| operation.peak(steps));
    for [twin, real] in &sets {
        let Some(twin) = twin else { continue };
        let (name, reduced) = (twin.name, Reduced::new(p, twin, sums));
        let element = |lanes: &Lanes| {
            let element = reduced.element(lanes);
            for kernels in real.iter().chain([twin]) {
                assert_eq!((kernels.leave)(lanes), element, "leaving {}", kernels.name);
            }
            element
        };
        let test = |operation: Operation, input: &[Lanes], elements: &[BigUint]| {
            let output = (twin.apply)(operation, input);
            let expected = modulo(p, &operation.on_integers(steps, &lifted(elements)));
            assert_eq!(
                Vec::from_iter(output.iter().map(element)),
                expected,
                "{operation:?} on {name}"
            );
            if let Some(real) = real {
                assert_eq!(
                    (real.apply)(operation, input),
                    output,
                    "{operation:?} on {}",
                    real.name
                );
            }
        };

        let enter = |x: &BigUint| {
            let lanes = (twin.enter)(x);
            assert_eq!(element(&lanes), *x, "entering {name}");
            if let Some(real) = real {
                assert_eq!((real.enter)(x), lanes, "entering {}", real.name);
            }
            lanes
        };
        let width = twin.system.multiplier.digit_bits();
        let values = residues(p.clone(), width, p.bits().next_multiple_of(64));
        check(2, lists(values, peaks[0].len()), |elements| {
            let input = Vec::from_iter(elements.iter().map(enter));
            operations
                .iter()
                .for_each(|&operation| test(operation, &input, &elements));
        });

        for lanes in reduced.extremes() {
            let signed = [1, -1].map(|sign| Vec::from_iter(lanes.iter().map(|lane| sign * lane)));
            let elements = signed.each_ref().map(element);
            for (&operation, peak) in operations.iter().zip(&peaks) {
                // Negating the first half takes a product to its other extreme.
                for negated in [0, peak.len() / 2] {
                    let pick = |i: usize| usize::from(peak[i] ^ (i < negated));
                    let (input, elements): (Vec<_>, Vec<_>) = (0..peak.len())
                        .map(|i| (signed[pick(i)].clone(), elements[pick(i)].clone()))
                        .unzip();
                    test(operation, &input, &elements);
                }
            }
        }
    }
}

pub fn kernels_are_exact_on_extreme_residues<C: Tested>() {
    macro_rules! sets {
        ($($twin:ident $real:ident),*) => {[$([Kernels::of::<C, $twin>(), {
            #[cfg(all(target_arch = "x86_64", feature = "simd"))]
            let real = Kernels::of::<C, sextic::__internals::isa::$real>();
            #[cfg(not(all(target_arch = "x86_64", feature = "simd")))]
            let real = None;
            real
        }]),*]};
    }
    let sets = sets!(Avx2Twin Avx2, Avx512Twin Avx512, IfmaTwin Ifma);
    assert!(
        sets.iter().any(|[twin, _]| twin.is_some()),
        "the curve has no system"
    );
    check_kernels(
        &modulus::<C::Fp>(),
        &all_steps::<C>(),
        &C::Residues::SUMS,
        sets,
    );
}
