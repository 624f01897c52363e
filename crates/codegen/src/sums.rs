//! The largest sums that the engine forms on residues and on limbs, in closed form.
//!
//! No audit sees a user's curve, so its residue systems and limbs rest on this file. The suite checks that these
//! bounds are never below the audit's, on every curve that it has.
//!
//! Every input of a round is a reduced value. Take the *size* of a coefficient to be the sum of the
//! sizes of its terms, in such values or in products of two. Sizes add under sums, so dropping all
//! signs gives upper bounds. Let w be the sizes of the coefficients of a product in Fq, and let ξ act on
//! sizes by its matrix with the signs dropped. As a polynomial, a result does not depend on the method
//! that computes it, so its size is that of the schoolbook's:
//!
//! | Result | Size, at most |
//! |---|---|
//! | Sextic product or square, and the parts of an inverse | i·w + j·ξw with i + j = 6 |
//! | Twice a product with a line: three terms, each with or without ξ | the same |
//! | Cyclotomic square: 3(x² + ξy²), 6xy or 6ξxy, and twice an input | the same, plus 2 |
//! | Decompression: a product or square in Fq\[w³\], or ξ times 2xy; and twice an input | less than that |
//! | Doubling: 4B² − 3D², or A(3D − 2B) | 7w |
//! | Chord: θ(3G − E − F) − EY | 6w |
//! | First round of a doubling or an addition, but for its folded terms | 3uw |
//!
//! Here the curve's constant is b·v/u, with u and v each 1 or ξ. That first round folds up to 2w,
//! multiplies it by 3bv, and may add uw to half as much. G1 has u = v = 1 and w = 1, which is less.

use sextic_bounds::Sums;

use super::tower::{Small, Step};

/// The sizes of the coefficients of an element at the top of some steps.
type Sizes = Vec<u64>;

/// i·x + j·y.
fn combination((i, j): (u64, u64), x: &[u64], y: &[u64]) -> Sizes {
    let term = |(x, y): (&u64, &u64)| i.saturating_mul(*x).saturating_add(j.saturating_mul(*y));
    x.iter().zip(y).map(term).collect()
}

/// The sizes of (a + b·g)·x, where g is the element adjoined last.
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

/// The sizes of a product at the top of `steps`. If `uncancelled`, they count the three products
/// behind each middle term of Karatsuba's.
fn product(steps: &[Step], uncancelled: bool) -> Sizes {
    (0..steps.len()).fold(vec![1], |below, i| {
        // Part j sums c products of the level below, and the non-residue times d more.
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

/// The sums on a curve with these steps up to Fq, and with this ξ and b. On a D twist u is ξ.
pub(super) fn largest(steps: &[Step], xi: Small, b: i32, is_d_twist: bool) -> Sums {
    let most = |x: &[u64]| x.iter().fold(0, |most, &size| size.max(most));
    let w = &product(steps, false);
    let xi_w = &times(steps, xi, w);
    let products = (most(w).saturating_mul(7))
        .max(most(w).max(most(xi_w)).saturating_mul(6).saturating_add(2));

    let three_b = 3 * u64::from(b.unsigned_abs());
    let (u_w, v_w) = if is_d_twist { (xi_w, w) } else { (w, xi_w) };
    let v = if is_d_twist {
        1
    } else {
        most(&times(steps, xi, &vec![1; w.len()]))
    };
    let first_round =
        most(&combination((1, three_b), u_w, v_w)).max(most(v_w).saturating_mul(2 * three_b));

    // Each step by Karatsuba doubles the factors below it. The largest to start from are a0 − a1 + a2
    // and f0 ± f1 + f2 over Fq[w³], and 3D − 2B and 3G − E − F over Fq.
    //
    // A chain enlarges a factor once, however deep the tower. A square or a line doubles it, and a
    // cyclotomic square triples an input. Over Fp2 the largest factor that is squared is 2B, and over a
    // larger field it is a0 − a1 + a2. So chains reach 4 and 6, and stay within the same bound.
    let (mut growth, mut degree) = (1, 1);
    for step in steps {
        growth <<= u32::from(takes_karatsuba(step, degree));
        degree *= step.degree;
    }
    let factor = growth * if degree > 2 { 6 } else { 5 };

    // Where nothing cancels, let a product in Fq have the sizes n. One in Fq[w³], times w³ or not, has
    // n + ξn, 3n or 3ξn, and no result sums more than five of those, and twice an input.
    let n = &product(steps, true);
    let uncancelled = most(n)
        .max(most(&times(steps, xi, n)))
        .saturating_mul(15)
        .saturating_add(2);

    Sums {
        factor,
        products,
        folded: three_b.saturating_mul(v),
        value: products.max(first_round),
        uncancelled,
    }
}

/// The most by which a square at the top of `steps` enlarges a factor, under the formulas of words.
/// A product doubles it at each step.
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
        (2 * product).max(square.saturating_mul(3))
    } else if b != 0
        && u64::from(a.unsigned_abs()) + u64::from(b.unsigned_abs()) > 2
        && degree % 2 == 0
    {
        square.saturating_mul(2)
    } else if is_complex && a.unsigned_abs() == 1 && b.unsigned_abs() == 1 {
        // The coefficients of (±1 ± i)(x + y·i) have size 2, and so has their sum.
        2 * product
    } else {
        let wrapped = times(below, top.non_residue, &vec![1; degree]);
        let weight = wrapped.into_iter().fold(1, u64::max);
        weight.saturating_add(1).saturating_mul(product)
    }
}

/// The sums on limbs, from those on residues. Only the factors depend on the method.
///
/// Over Fq\[w³\] a sum of three values is multiplied or squared, which covers all that is multiplied
/// in Fq. There, and in each field below, a sum of at most two is squared.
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

/// The sums in G1 alone: those of the table for u = v = w = 1, and the factor 3D − 2B.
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
