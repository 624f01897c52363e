//! Towers of binomial extensions, on big integers.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

/// Adjoin x with x^n = A + B·g.
pub type Step = (usize, i64, i64);

/// (a + b·g)·x, over the integers.
pub fn times_small(steps: &[Step], (a, b): (i64, i64), x: &[BigInt]) -> Vec<BigInt> {
    let Some((&(degree, wrap_a, wrap_b), below)) = steps.split_last() else {
        return vec![&x[0] * (a + b)];
    };
    let (kept, wrapped) = x.split_at(x.len() - x.len() / degree);
    let shifted = times_small(below, (wrap_a, wrap_b), wrapped)
        .into_iter()
        .chain(kept.iter().cloned());
    x.iter()
        .zip(shifted)
        .map(|(x, shifted)| x * a + shifted * b)
        .collect()
}

/// The schoolbook product, over the integers.
pub fn schoolbook(steps: &[Step], x: &[BigInt], y: &[BigInt]) -> Vec<BigInt> {
    let Some((&(degree, a, b), below)) = steps.split_last() else {
        return vec![&x[0] * &y[0]];
    };
    let (len, mut out) = (x.len() / degree, vec![BigInt::ZERO; x.len()]);
    for (i, x) in x.chunks(len).enumerate() {
        for (j, y) in y.chunks(len).enumerate() {
            let product = schoolbook(below, x, y);
            let product = if i + j < degree {
                product
            } else {
                times_small(below, (a, b), &product)
            };
            out[(i + j) % degree * len..]
                .iter_mut()
                .zip(product)
                .for_each(|(out, term)| *out += term);
        }
    }
    out
}

pub fn lifted(x: &[BigUint]) -> Vec<BigInt> {
    x.iter().map(|c| c.clone().into()).collect()
}

pub fn modulo(p: &BigUint, x: &[BigInt]) -> Vec<BigUint> {
    let p = p.clone().into();
    x.iter().map(|c| c.mod_floor(&p).into_parts().1).collect()
}

pub fn product(steps: &[Step], p: &BigUint, x: &[BigUint], y: &[BigUint]) -> Vec<BigUint> {
    modulo(p, &schoolbook(steps, &lifted(x), &lifted(y)))
}

/// Granger and Scott's formula, on any element A + B·w + C·w² of a cubic step over Fq\[s\]:
/// (3A² − 2Ā) + (3s·C² + 2B̄)·w + (3B² − 2C̄)·w².
pub fn cyclotomic_square(steps: &[Step], f: &[BigInt]) -> Vec<BigInt> {
    let (below, len) = (&steps[..steps.len() - 1], f.len() / 3);
    let [a, b, c] =
        [0, 1, 2].map(|i| schoolbook(below, &f[i * len..][..len], &f[i * len..][..len]));
    let squares = [a, times_small(below, (0, 1), &c), b].concat();
    let weight = |i: usize| [-2, 2, 2, -2, -2, 2][2 * i / len];
    (0..f.len())
        .map(|i| &squares[i] * 3 + &f[i] * weight(i))
        .collect()
}
