//! How the lane back end splits an element of Fp into limbs.

use std::vec;
use std::vec::Vec;

use super::tower::{Small, Step};

/// Signed limbs of one width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub limbs: usize,
    pub width: u32,
    /// Whether products of limbs take a level of Karatsuba.
    pub karatsuba: bool,
}

/// The matrix of the product by `a + b·g` in Fq, with `sign` applied to every small coefficient.
fn matrix(steps: &[Step], (a, b): Small, sign: fn(i128) -> i128) -> Vec<Vec<i128>> {
    let (a, b) = (sign(a.into()), sign(b.into()));
    let Some((top, below)) = steps.split_last() else {
        return vec![vec![a + b]];
    };
    let wrap = matrix(below, top.non_residue, sign);
    let (n, e) = (wrap.len(), wrap.len() * top.degree);
    let entry = |row: usize, column: usize| match column.checked_sub(e - n) {
        Some(column) if row < n => b * wrap[row][column],
        _ => b * i128::from(row == column + n),
    };
    (0..e)
        .map(|row| {
            (0..e)
                .map(|column| entry(row, column) + a * i128::from(row == column))
                .collect()
        })
        .collect()
}

/// That matrix with the signs dropped.
fn product_matrix(steps: &[Step], element: Small) -> Vec<Vec<u128>> {
    let unsigned = |row: Vec<i128>| row.into_iter().map(i128::unsigned_abs).collect();
    let rows = matrix(steps, element, i128::abs);
    rows.into_iter().map(unsigned).collect()
}

/// The largest sum of any of the coefficients of x + element·y. Here the signs count: the two
/// coefficients of (1 + i)·y sum to 2y₀.
fn largest_sum(steps: &[Step], element: Small) -> u128 {
    let rows = matrix(steps, element, |c| c);
    let size = |subset: u32| {
        let chosen = || (0..rows.len()).filter(|row| subset >> row & 1 == 1);
        let column = |j: usize| chosen().map(|i| rows[i][j]).sum::<i128>().unsigned_abs();
        u128::from(subset.count_ones()) + (0..rows.len()).map(column).sum::<u128>()
    };
    (0..1 << rows.len()).map(size).fold(0, u128::max)
}

/// How much a product by a small element can enlarge one coefficient, and the sum of all of them.
fn growth(steps: &[Step], element: Small) -> (u128, u128) {
    let rows = product_matrix(steps, element)
        .into_iter()
        .map(|row| row.iter().sum::<u128>());
    rows.fold((0, 0), |(most, total), row| (most.max(row), total + row))
}

/// A product in a step with the non-residue R. Its part j sums c products of the level below, and R
/// times d more, where (c, d) is entry j.
type Rule = &'static [(u128, u128)];

/// Where Karatsuba's terms cancel, a product has the schoolbook's.
const SCHOOLBOOK: [Rule; 2] = [&[(1, 1), (2, 0)], &[(1, 2), (2, 1), (3, 0)]];
/// Where nothing cancels: the worst of the formulas for products and for squares.
const UNCANCELLED: [Rule; 2] = [&[(2, 1), (3, 0)], &[(1, 3), (3, 1), (5, 0)]];

/// c·x + d·element·x, with the signs dropped.
fn combination(steps: &[Step], element: Small, x: &[u128], (c, d): (u128, u128)) -> Vec<u128> {
    let image = |row: &Vec<u128>| row.iter().zip(x).map(|(m, x)| m * x).sum::<u128>();
    let rows = product_matrix(steps, element);
    rows.iter()
        .zip(x)
        .map(|(row, x)| c * x + d * image(row))
        .collect()
}

/// How many products of coefficients each coefficient of a product sums, at the top of `steps`.
fn terms(steps: &[Step], rules: [Rule; 2]) -> Vec<u128> {
    (0..steps.len()).fold(vec![1], |below, i| {
        let part = |&weights| combination(&steps[..i], steps[i].non_residue, &below, weights);
        rules[steps[i].degree - 2].iter().flat_map(part).collect()
    })
}

/// The largest sums that the lanes can meet. They count atoms, as the audit carrier does, and are
/// never below what it finds.
struct Bounds {
    factor: u128,
    settled: u128,
    reduced: u128,
    summed: u128,
}

impl Bounds {
    fn new(steps: &[Step], xi: Small, b: i32) -> Option<Self> {
        let e = steps
            .iter()
            .map(|step| step.degree as u128)
            .product::<u128>();
        let (xi_growth, xi_total) = growth(steps, xi);
        let heavy = |(a, b): Small| b != 0 && a.abs() + b.abs() > 2;

        // The widest sums: a sextic product, a doubled line product, 2f3² + f1·f5 − 3f2·f4 times ξ,
        // and the chord's θ(3G − E − F) − E·Y. A settled factor spoils one cancellation.
        let spoilt = if heavy(xi) { 4 } else { 0 };
        let in_fq = terms(steps, SCHOOLBOOK);
        let widest = [(1 + spoilt, 5), (2, 6), (12, 0)].into_iter();
        let reduced = widest.flat_map(|weights| combination(steps, xi, &in_fq, weights));

        // Where nothing cancels, the widest is a sextic product or square.
        let top = [(2, xi), (3, (0, 1))].map(|(degree, non_residue)| Step {
            degree,
            non_residue,
        });
        let summed = terms(&[steps, &top].concat(), UNCANCELLED);

        // Karatsuba sums up to all coefficients of a factor, and a square multiplies some by a
        // non-residue first. The largest factors are a0 − a1 + a2 over Fq[s], and 3G − E − F.
        let (top, below) = steps.split_last()?;
        let squared = if heavy(top.non_residue) || top.degree == 3 {
            e
        } else {
            e / 2 + growth(below, top.non_residue).1
        };
        let line = (xi_total + 3 * e).max(6 * e);
        Some(Self {
            factor: line
                .max(6 * squared.max(e) / if heavy(xi) { 1 } else { 2 })
                .max(if heavy(xi) {
                    0
                } else {
                    3 * largest_sum(steps, xi)
                }),
            // 3bξ·Z², and the result of a compressed squaring.
            settled: (3 * u128::from(b.unsigned_abs()) * xi_growth).max(8 + 6 * xi_growth),
            reduced: reduced.max()?,
            summed: summed.into_iter().max()?,
        })
    }
}

/// The cheapest layout that the closed-form [`Bounds`] accept.
pub(super) fn cheapest(p_bits: u64, steps: &[Step], xi: Small, b: i32) -> Option<Layout> {
    let Bounds {
        factor,
        settled,
        reduced,
        ..
    } = Bounds::new(steps, xi, b)?;
    let fits = |layout: &Layout| {
        let (limbs, half) = (layout.limbs as u128, 1u128 << (layout.width - 1));
        let slack = (layout.limbs as u64 * u64::from(layout.width)).saturating_sub(p_bits);
        (factor * half) << u32::from(layout.karatsuba) < 1 << 31
            && (reduced + 2) * limbs * half * half + (1 << (65 - layout.width)) < 1 << 63
            && 3 * reduced <= 1 << slack.min(64)
            && settled <= 1 << 11
    };
    // Instructions in a product and in half a reduction, which is the usual proportion.
    let cost = |layout: &Layout| {
        let n = layout.limbs;
        n * n
            + if layout.karatsuba {
                3 * n * n / 2 + 6 * n
            } else {
                2 * n * n
            }
    };
    let counts = (2..=32).chain((36..=96).step_by(4));
    let splits = counts.flat_map(|n| [(n, false), (n, n % 2 == 0 && (n <= 64 || n % 8 == 0))]);
    splits
        .flat_map(|(limbs, karatsuba)| {
            (20..=28).map(move |width| Layout {
                limbs,
                width,
                karatsuba,
            })
        })
        .filter(fits)
        .min_by_key(cost)
}

/// How many 52-bit limbs leave the IFMA kernels their 34 spare bits, if they have that many.
pub(super) fn ifma_limbs(p_bits: u64) -> Option<u64> {
    Some((p_bits + 34).div_ceil(52).max(2)).filter(|&limbs| limbs <= 14)
}

/// Whether sums stay small enough for the IFMA kernels.
pub(super) fn suits_ifma(steps: &[Step], xi: Small, b: i32) -> bool {
    Bounds::new(steps, xi, b).is_some_and(|bounds| {
        bounds.summed <= 2000 && 3 * bounds.factor <= 1 << 10 && bounds.settled <= 1 << 10
    })
}
