//! Upper bounds, in closed form, on the sums that the engine forms on residues and on limbs.
//!
//! # Why they are needed
//!
//! Residues and limbs add and multiply with no carries and no corrections until a round ends with its
//! reductions. That is right only if no sum on the way overflows. The argument has three steps:
//!
//! 1. This file bounds those sums, as [`Sums`], from a curve's tower, its twist and its constant b.
//! 2. The generator takes only a residue system or a shape of limbs for which `sextic-bounds` proves
//!    that sums within these bounds fit. If there is none, the curve runs on words.
//! 3. The bounds restate the engine's formulas by hand, so they could fall behind. The *audit* runs the
//!    engine itself on polynomials, and finds the true largest sums. It cannot run in a user's build, but
//!    `tests/shapes` compares it with this file on every shape of tower and twist, and the suite does on
//!    every curve that it has. A formula that outgrows a bound fails there.
//!
//! # Sizes
//!
//! Each input of a round is a reduced element of Fp, or a list of them. Treat those as variables. Whatever
//! the round computes is then a polynomial with integer coefficients: of degree 1 if it is a factor, and of
//! degree 2 if it is a sum of products. Its *size* is the sum of the absolute values of its coefficients.
//! An element of an extension has a size for each of its coefficients over Fp. Two facts give the bounds:
//!
//! - The size of a sum or difference is at most the sum of the sizes. So it is safe to drop every sign,
//!   also in the non-residues. Multiplying by one then maps sizes to sizes: see [`times`].
//! - A result is the same polynomial whichever method computes it, so Karatsuba's product has the size of
//!   the schoolbook's. Only the factors, and the count of products before they cancel, depend on the method.
//!
//! # The largest results
//!
//! Let w be the sizes of a product of two elements of Fq, and ξw those of ξ times such a product. The
//! letters in the formulas are those of the engine's `point/formulas.rs` and `miller/walk.rs`.
//!
//! | Result | Size, at most |
//! |---|---|
//! | A product or square over Fq of degree 6, and the parts of an inverse | i·w + j·ξw with i + j = 6 |
//! | Twice a product with a line, which has three terms, each with or without ξ | the same |
//! | A cyclotomic square: 3(x² + ξy²), 6xy or 6ξxy, and twice an input | the same, plus 2 |
//! | Decompression: a product or square in Fq\[√ξ\], or ξ times 2xy; and twice an input | less than that |
//! | The second round of a doubling: 4B² − 3D², or A(3D − 2B) | 7w |
//! | The last round of a chord: θ(3G − E − F) − EY | 6w |
//! | The first round of a doubling or an addition, without its multiples of 3bv | 3uw |
//!
//! In the last row the constant term of the curve's equation is b·v/u, where (u, v) is (1, ξ) on an M
//! twist and (ξ, 1) on a D twist. As b may be large, that round first *folds* a sum of size up to 2w, which
//! makes its representation as small as that of one product and keeps its value. It then multiplies it by
//! 3bv. To a folded sum of size w it may also add uw. Points of G1 have u = v = w = 1, which gives less.

use sextic_bounds::{LIGHT_WEIGHT, Sums};

use super::tower::{Small, Step};

/// The sizes of the coefficients of an element at the top of some steps.
type Sizes = Vec<u64>;

/// The sizes of i·x + j·y. They saturate, and no system holds a saturated bound.
fn combination((i, j): (u64, u64), x: &[u64], y: &[u64]) -> Sizes {
    let term = |(x, y): (&u64, &u64)| i.saturating_mul(*x).saturating_add(j.saturating_mul(*y));
    x.iter().zip(y).map(term).collect()
}

/// The sizes of (a + b·g)·x, where g is the element adjoined last. Multiplying by g moves each part of x up
/// by one power, and the highest part wraps around, times the step's own non-residue.
fn times(steps: &[Step], (a, b): Small, x: &[u64]) -> Sizes {
    let shifted = match steps.split_last() {
        None => x.to_vec(),
        Some((top, below)) => {
            let (kept, wrapped) = x.split_at(x.len() - x.len() / top.degree);
            [&times(below, top.non_residue, wrapped), kept].concat()
        }
    };
    combination(
        (a.unsigned_abs().into(), b.unsigned_abs().into()),
        x,
        &shifted,
    )
}

/// Whether residues may multiply by Karatsuba's method in a step over a field of degree `below`. These
/// are the thresholds of `prefers_products` in the tower, for the signed multiplier. The unsigned one
/// takes the schoolbook's chains further up, and they sum fewer products.
fn takes_karatsuba(step: &Step, below: usize) -> bool {
    below > if step.degree == 2 { 2 } else { 1 }
}

/// The sizes of a product of two elements at the top of `steps`.
///
/// If `uncancelled`, it counts the products that are summed instead. Karatsuba's method forms
/// a₀b₁ + a₁b₀ from three products, where the polynomial has two terms.
fn product(steps: &[Step], uncancelled: bool) -> Sizes {
    (0..steps.len()).fold(vec![1], |below, i| {
        // Each part of the result has a pair (c, d): it sums c products of the level below, and the
        // non-residue times d more.
        let parts: &[(u64, u64)] = match (
            steps[i].degree,
            uncancelled && takes_karatsuba(&steps[i], below.len()),
        ) {
            (2, false) => &[(1, 1), (2, 0)],
            (2, true) => &[(1, 1), (3, 0)],
            (_, false) => &[(1, 2), (2, 1), (3, 0)],
            (_, true) => &[(1, 3), (3, 1), (5, 0)],
        };
        let wrapped = times(&steps[..i], steps[i].non_residue, &below);
        parts
            .iter()
            .flat_map(|&part| combination(part, &below, &wrapped))
            .collect()
    })
}

/// The bounds on residues, for both multipliers, on a curve with these steps up to Fq and this ξ and b.
pub(super) fn largest(steps: &[Step], xi: Small, b: i32, is_d_twist: bool) -> Sums {
    let most = |x: &[u64]| x.iter().fold(0, |most, &size| size.max(most));

    // The table's largest rows are 7w, and the cyclotomic square. As ξ is not zero, they also cover 3uw.
    let w = &product(steps, false);
    let xi_w = &times(steps, xi, w);
    let products = (most(w).saturating_mul(7))
        .max(most(w).max(most(xi_w)).saturating_mul(6).saturating_add(2));

    // The first round on points. Each folded sum counts once, so it comes out at most 3bv times in a
    // coefficient. The values that are reduced are uw ± 3bv·w and 3bv·2w.
    let three_b = 3 * u64::from(b.unsigned_abs());
    let (u_w, v_w) = if is_d_twist { (xi_w, w) } else { (w, xi_w) };
    let v = if is_d_twist {
        1
    } else {
        most(&times(steps, xi, &vec![1; w.len()]))
    };
    let first_round =
        most(&combination((1, three_b), u_w, v_w)).max(most(v_w).saturating_mul(2 * three_b));

    // The factors. Karatsuba's method multiplies sums of two halves, so each step of Fq that takes it
    // doubles a factor, and `growth` is the product of those doublings. The largest factors in Fq are:
    //
    // - 3D − 2B and 3G − E − F, of size 5;
    // - from the sums a₀ − a₁ + a₂ and f₀ ± f₁ + f₂ over Fq[√ξ], of size 3. That step takes Karatsuba's
    //   method too if Fq has a degree above 2, which makes 6.
    //
    // The unsigned multiplier takes chains of multiply-adds instead. A chain enlarges a factor only once,
    // however deep the tower: by 2 in a square or a product with a line, and by 3 for an input of a
    // cyclotomic square. The largest factor that is squared is 2B over Fp2, and a₀ − a₁ + a₂ over a larger
    // field. So chains reach 4 and 6, which are within the same bound.
    let (mut growth, mut degree) = (1, 1);
    for step in steps {
        growth <<= u32::from(takes_karatsuba(step, degree));
        degree *= step.degree;
    }
    let factor = growth * if degree > 2 { 6 } else { 5 };

    // The products that are summed, before any cancel. Let a product in Fq sum n of them. A product in
    // Fq[√ξ], times √ξ or not, then sums n + ξn, 3n or 3ξn. No result sums more than five such products and
    // twice an input.
    let n = &product(steps, true);
    let uncancelled = most(n)
        .max(most(&times(steps, xi, n)))
        .saturating_mul(15)
        .saturating_add(2);
    // The first round on points may leave four products unfolded, and multiply them by a light 3bv.
    let uncancelled = uncancelled.max(4 * three_b.saturating_mul(v).min(LIGHT_WEIGHT));

    Sums {
        factor,
        products,
        folded: three_b.saturating_mul(v),
        value: products.max(first_round),
        uncancelled,
    }
}

/// The most by which a square at the top of `steps` enlarges a factor, under the formulas of words, which
/// limbs take too. The branches are those of `square` in the tower's `cubic.rs` and `quadratic.rs`.
/// A product takes Karatsuba's method at every step, so it doubles a factor at each.
fn growth_of_square(steps: &[Step]) -> u64 {
    let Some((top, below)) = steps.split_last() else {
        return 1;
    };
    let degree = below.iter().map(|step| step.degree).product();
    let (product, square) = (1 << below.len(), growth_of_square(below));
    let (a, b) = top.non_residue;
    let is_complex = matches!(
        below,
        [Step {
            degree: 2,
            non_residue: (-1, 0),
            ..
        }]
    );
    if top.degree == 3 {
        // The products a₀·2a₁ and a₂·2a₁, and the square of a₀ − a₁ + a₂.
        (2 * product).max(square.saturating_mul(3))
    } else if b != 0
        && u64::from(a.unsigned_abs()) + u64::from(b.unsigned_abs()) > 2
        && degree % 2 == 0
    {
        // A dear non-residue: the squares of a₀, a₁ and a₀ + a₁.
        square.saturating_mul(2)
    } else if is_complex && a.unsigned_abs() == 1 && b.unsigned_abs() == 1 {
        // As in the next branch, but the two coefficients of (±1 ± i)(x + y·i) sum to ±2x or ±2y. So
        // Karatsuba's sum of the parts of a₀ + R·a₁ has size 4, and not 6.
        2 * product
    } else {
        // The product of a₀ + a₁ and a₀ + R·a₁, for the non-residue R.
        let wrapped = times(below, top.non_residue, &vec![1; degree]);
        let weight = wrapped.into_iter().fold(1, u64::max);
        weight.saturating_add(1).saturating_mul(product)
    }
}

/// The bounds on limbs, from those on residues. The results are the same polynomials, and limbs do not
/// count uncancelled products, so only the factors differ.
///
/// In Fq\[√ξ\] a sum of three values is multiplied or squared. Its parts are then sums of six in Fq, which
/// covers every factor that is multiplied there. In Fq and each field below it, what is squared is a sum of
/// at most two values.
pub(super) fn on_limbs(steps: &[Step], xi: Small, sums: Sums) -> Sums {
    let top = Step {
        degree: 2,
        non_residue: xi,
    };
    let all = [steps, &[top]].concat();
    let above = growth_of_square(&all).max(1 << all.len()).saturating_mul(3);
    let below = (1..all.len()).map(|len| growth_of_square(&all[..len]).saturating_mul(2));
    Sums {
        factor: below.fold(above, u64::max),
        ..sums
    }
}

/// The bounds for points of G1 alone, which may get fewer limbs: the rows of the table for
/// u = v = w = 1, and the factor 3D − 2B.
pub(super) fn of_points(b: i32) -> Sums {
    let three_b = 3 * u64::from(b.unsigned_abs());
    Sums {
        factor: 5,
        products: 7,
        folded: three_b,
        value: (2 * three_b).max(7),
        ..Sums::default()
    }
}
