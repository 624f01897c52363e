//! The fused kernels on the twins of the instruction sets, against their definitions, on extreme values.

use proptest::collection::vec;
use sextic::__internals::Lanes;
use sextic::__internals::isa::Isa;
use sextic::__internals::isa::twin::{Avx2Twin, IfmaTwin};
use sextic::__internals::lists::{Direction, Entry, Factors, Passes, Slices};
use sextic::field::{Fp, Modulus, PrimeField};
use sextic::prelude::*;
use sextic::{Bls12_381, Scalar, slices};
use sextic_suite::support::{check, default_backend, extreme, from_integer, lists};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Item<F>(F);

impl<F: PrimeField> Entry for Item<F> {
    type Field = F;

    fn from_field(field: F) -> Self {
        Self(field)
    }

    fn field(&self) -> &F {
        &self.0
    }

    fn field_mut(&mut self) -> &mut F {
        &mut self.0
    }
}

/// The most levels in a pass.
const LEVELS: u32 = 8;
const ROWS: usize = 1 << LEVELS;

/// All the levels of one block, where block i of level l has the factor `factor(l, i)`.
fn levels<F: PrimeField>(direction: Direction, values: &mut [F], factor: &dyn Fn(u32, usize) -> F) {
    for level in direction.levels(LEVELS) {
        for (i, block) in values.chunks_mut(values.len() >> level).enumerate() {
            let (t, (low, high)) = (factor(level, i), block.split_at_mut(block.len() / 2));
            for (a, b) in low.iter_mut().zip(high) {
                (*a, *b) = match direction {
                    Direction::Forward => (*a + t * *b, *a - t * *b),
                    Direction::Inverse => (*a + *b, t * (*a - *b)),
                };
            }
        }
    }
}

fn after<F: PrimeField>(values: &[F], job: &dyn Fn(&mut [Item<F>])) -> Vec<F> {
    let mut items = Vec::from_iter(values.iter().copied().map(Item));
    job(&mut items);
    items.iter().map(|item| item.0).collect()
}

/// The factors are arbitrary here, and no roots of unity.
fn passes<F: PrimeField>(on: &dyn Passes<Item<F>>, values: &[F], stored: &[F], x: F) {
    let len = on.width() * ROWS;
    let power = |base: F| base.pow_vartime([u64::from(on.shift().unsigned_abs())]);
    let unshift = power(if on.shift() < 0 {
        F::from(2)
    } else {
        F::TWO_INV
    });
    let values = &values[..len];
    for direction in [Direction::Forward, Direction::Inverse] {
        for (is_first, scale) in [(false, None), (true, Some(x))] {
            let mut expected = values.to_vec();
            levels(direction, &mut expected, &|level, i| match i {
                0 if is_first => F::ONE,
                _ => stored[(1 << level) + i] * unshift,
            });
            let found = after(values, &|items| {
                let rows = &mut Vec::from_iter(items.chunks_mut(on.width()));
                on.columns(direction, rows, &stored[..ROWS], is_first, scale.as_ref());
            });
            let common = scale.unwrap_or(F::ONE);
            assert!(found.into_iter().eq(expected.iter().map(|&y| y * common)));

            let mut expected = values.to_vec();
            for (block, values) in expected.chunks_mut(ROWS).enumerate() {
                let factor = |level, i| stored[(block << level) + i] * unshift * common;
                levels(direction, values, &factor);
            }
            let factors = |first: usize, len: usize| Factors {
                list: &stored[first..][..len],
                common: scale,
            };
            let job = |items: &mut [_]| on.blocks(direction, items, ROWS, 0, &factors);
            assert!(after(values, &job) == expected);
        }
    }
}

/// The greatest sums of a pass, each times `scale`.
fn scales<F: PrimeField>(on: &dyn Passes<Item<F>>, values: &[F], scale: F) {
    for rows in [4, 16, 32, 64] {
        let pass = |scale: Option<&F>| {
            after(&values[..rows * on.width()], &|items| {
                let list = &mut Vec::from_iter(items.chunks_mut(on.width()));
                on.columns(Direction::Inverse, list, &values[..rows], true, scale);
            })
        };
        assert!(pass(None).iter().map(|&y| y * scale).eq(pass(Some(&scale))));
    }
}

fn jobs<F: PrimeField>(on: &dyn Slices<Item<F>>, a: &[F], b: &[F], x: F) {
    let [first, second] = [a, b].map(|list| Vec::from_iter(list.iter().copied().map(Item)));
    let check = |job: &dyn Fn(&mut [Item<F>]), entry: &dyn Fn(usize) -> F| {
        assert_eq!(after(a, job), Vec::from_iter((0..a.len()).map(entry)));
    };
    let power = |i: usize| x.pow_vartime([i as u64]);
    check(&|a| on.mul(a, &second), &|i| a[i] * b[i]);
    check(&|a| on.scale(a, &x), &|i| a[i] * x);
    let job = |a: &mut [_]| on.scale_by_powers(a, &b[0], &x);
    check(&job, &|i| a[i] * b[0] * power(i));
    check(&|a| on.add_scaled(a, &second, &x), &|i| a[i] + b[i] * x);
    check(&|a| on.invert(a), &|i| a[i].invert().unwrap_or(F::ZERO));
    let dot = |b: &dyn Fn(usize) -> F| (0..a.len()).map(|i| a[i] * b(i)).sum::<F>();
    assert_eq!(on.inner_product(&first, &second), dot(&|i| b[i]));
    assert_eq!(on.evaluate(&first, &x), dot(&power));
}

fn kernels<M: Modulus<N>, const N: usize, I: Isa>(isa: I) {
    let on = &Lanes::<M, N, I>::fused(isa);
    let list = || lists(extreme::<Fp<M, N>>(), I::WIDTH * ROWS);
    let test = |a: &[Fp<M, N>], b: &[Fp<M, N>], len: usize| {
        passes(on, a, b, b[1]);
        jobs(on, &a[..len], &b[..len], b[1]);
    };
    check(4, (vec(list(), 2), 1..100usize), |(lists, len)| {
        let elements = |i: usize| Vec::from_iter(lists[i].iter().map(from_integer));
        test(&elements(0), &elements(1), len);
    });
    // Its words are p − 1, which makes the greatest sums. Against zeros it makes the greatest differences.
    let top = -Fp::from(1).half().pow_vartime([64 * N as u64]);
    let tops = &[top; 8 * ROWS];
    test(tops, tops, 99);
    // A scale of 1/n takes a shortcut from n = 4 to 64 on, by the room, until n no longer fits a limb.
    for log in [1, 2, 4, 5, 6, 29, 30, 31, 52, 53] {
        scales(on, tops, Fp::TWO_INV.pow_vartime([log]));
    }
    let mixed = (0..tops.len()).map(|i| top * Fp::from(u64::from(i.count_ones() % 2)));
    test(&Vec::from_iter(mixed), tops, 99);
}

/// On two limbs of 52 bits this leaves the least room, and a radix below that of words.
struct Bits102;
impl Modulus<2> for Bits102 {
    const P: [u64; 2] = [0u64.wrapping_sub(33), (1 << 38) - 1];
}

/// On six limbs of 30 bits this leaves the least room, and the columns of a product must carry.
struct Bits178;
impl Modulus<3> for Bits178 {
    const P: [u64; 3] = [0u64.wrapping_sub(41), u64::MAX, (1 << 50) - 1];
}

/// On two limbs of 29 bits this has room for 64p and little more, which the inverse levels use up.
struct Bits52;
impl Modulus<1> for Bits52 {
    const P: [u64; 1] = [(1 << 52) - 47];
}

/// Like the scalars of BLS12-381, this has room for 32p, and a radix above that of words.
struct Bits255;
impl Modulus<4> for Bits255 {
    const P: [u64; 4] = [0u64.wrapping_sub(19), u64::MAX, u64::MAX, u64::MAX >> 1];
}

#[test]
fn kernels_hold_at_their_bounds() {
    kernels::<Bits102, 2, _>(IfmaTwin);
    kernels::<Bits255, 4, _>(IfmaTwin);
    kernels::<Bits178, 3, _>(Avx2Twin);
    kernels::<Bits52, 1, _>(Avx2Twin);
}

/// More scalars than share one inversion.
#[test]
fn long_slices() {
    let _turn = default_backend();
    sextic_suite::slices::jobs::<Bls12_381>(8192 + 5);
}

#[test]
fn unequal_lengths_change_nothing() {
    let (mut a, b) = ([Scalar::<Bls12_381>::ONE; 2], &[Scalar::from(2); 3]);
    for verdict in [
        slices::add(&mut a, b),
        slices::sub(&mut a, b),
        slices::mul(&mut a, b),
        slices::add_scaled(&mut a, b, b[0]),
        slices::inner_product(&a, b).map(drop),
    ] {
        let message = verdict.unwrap_err().to_string();
        assert_eq!(message, "the first slice has 2 scalars, and the second 3");
    }
    assert_eq!(a, [Scalar::ONE; 2]);
}
