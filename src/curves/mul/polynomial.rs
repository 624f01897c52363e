//! Polynomials in a public integer and an endomorphism, which test for subgroups and clear cofactors.

use super::Element;

/// Applies to `base` the [`Polynomial`](crate::curves::Polynomial) that has these rows, by Horner's rule in the
/// integer x. `times_x` multiplies an element by x. The base need not be in the subgroup, and the sequence of
/// operations does not depend on it.
#[inline(never)]
pub fn evaluate<G: Element>(base: &G, rows: &[&[i8]], times_x: &dyn Fn(&G) -> G) -> G {
    let add = |sum: &mut Option<G>, term: &G| {
        *sum = Some(match sum {
            Some(sum) => sum.add(term),
            None => *term,
        });
    };
    let mut sum = None;
    for row in rows {
        if let Some(sum) = &mut sum {
            *sum = times_x(sum);
        }
        let (mut image, mut power) = (*base, 0);
        for (i, &coefficient) in row.iter().enumerate() {
            if coefficient == 0 {
                continue;
            }
            while power < i {
                let step = (i - power).min(G::LATTICE.dimension / 2);
                (image, power) = (image.endomorphism(step), power + step);
            }
            let mut term = if coefficient < 0 { image.neg() } else { image };
            let mut left = coefficient.unsigned_abs();
            loop {
                if left % 2 == 1 {
                    add(&mut sum, &term);
                }
                left /= 2;
                if left == 0 {
                    break;
                }
                term = term.double();
            }
        }
    }
    sum.unwrap_or(base.identity())
}
