//! Addition chains, written once for G1, G2 and GT on every back end.

use subtle::{Choice, ConstantTimeEq};

use super::constants::element;
use super::lattice::{Lattice, Parts};
use crate::field::carrier::Mask;
use crate::field::{PrimeField, words};

/// An element of a group with an endomorphism σ, in a form to compute with.
#[doc(hidden)]
pub trait Element: Copy {
    /// The lattice of σ on the subgroup of order r.
    const LATTICE: &'static Lattice;

    /// The identity.
    fn neutral(&self) -> Self;
    fn doubled(&self) -> Self;
    fn plus(&self, other: &Self) -> Self;
    fn negated(&self) -> Self;
    /// σ^power, for a power of at most half the lattice's dimension.
    fn image(&self, power: usize) -> Self;
    /// `b` if `mask` has all its lanes, and `a` if it has none.
    fn either(a: &Self, b: &Self, mask: Mask) -> Self;
}

/// How many elements a table of the comb, or one of odd multiples, holds at most.
pub const TABLE: usize = 8;

/// Lends `work` a table for every four dimensions, or for every two if four does not divide them.
#[inline(always)]
fn with_tables<G: Element>(base: &G, work: &dyn Fn(&mut [G]) -> G) -> G {
    #[inline(never)]
    fn lend<G: Element, const N: usize>(base: &G, work: &dyn Fn(&mut [G]) -> G) -> G {
        work(&mut [*base; N])
    }
    if const { tables(G::LATTICE) == 1 } {
        lend::<G, TABLE>(base, work)
    } else if const { tables(G::LATTICE) == 2 } {
        lend::<G, { 2 * TABLE }>(base, work)
    } else if const { tables(G::LATTICE) == 3 } {
        lend::<G, { 3 * TABLE }>(base, work)
    } else {
        lend::<G, { 4 * TABLE }>(base, work)
    }
}

/// How many parts share a table of the comb.
const fn sharing(lattice: &Lattice) -> usize {
    if lattice.dimension.is_multiple_of(4) {
        4
    } else {
        2
    }
}

const fn tables(lattice: &Lattice) -> usize {
    lattice.dimension / sharing(lattice)
}

/// \[scalar\]base in constant time, for a base of order r or 1.
///
/// The scalar is split into *odd* parts 2v + 1, where the v are the parts of s/2 − Σλ^j/2. An odd
/// number has a binary form in the digits ±1 alone. So each step adds ±T₀ ± T₁ ± T₂ ± T₃, one of
/// eight values up to sign, as in Hamburg's comb (ePrint 2012/309). The *teeth* T are four images
/// of the base under σ, or two images and their doubles.
#[inline(always)]
pub fn multiple<G: Element, R: PrimeField>(base: &G, scalar: &R) -> G {
    let parts = odd_parts(G::LATTICE, scalar);
    with_tables(base, &|tables| comb(base, &parts, tables))
}

#[inline(never)]
fn odd_parts<R: PrimeField>(lattice: &Lattice, scalar: &R) -> Parts {
    let half = scalar.half() - element(lattice.halves, 0);
    lattice.split(half.to_words().as_ref())
}

/// The signs of the teeth of one table, at the step that starts at bit `start`: 1 for plus.
#[inline]
fn signs(lattice: &Lattice, parts: &Parts, table: usize, start: usize) -> u64 {
    let (sharing, width) = (sharing(lattice), 4 / sharing(lattice));
    // The digits of 2v + 1 are the bits of v + 2^(bits − 1).
    let offset = u64::from(start + width == lattice.bits) << (width - 1);
    (0..sharing).fold(0, |signs, j| {
        signs | (parts.bits(table * sharing + j, start, width) ^ offset) << (j * width)
    })
}

#[inline(never)]
fn comb<G: Element>(base: &G, parts: &Parts, tables: &mut [G]) -> G {
    let (lattice, sharing) = (G::LATTICE, sharing(G::LATTICE));
    let width = 4 / sharing;
    // Entry i is T₃ + Σ ±T_j, with plus where bit j of i is set.
    let mut teeth = [*base; 4];
    for j in 1..4 {
        teeth[j] = if j % width == 0 {
            teeth[j - width].image(1)
        } else {
            teeth[j - 1].doubled()
        };
    }
    tables[0] = teeth[3];
    for tooth in &teeth[..3] {
        tables[0] = tables[0].plus(&tooth.negated());
    }
    for (j, tooth) in teeth[..3].iter().enumerate() {
        let twice = tooth.doubled();
        for i in 0..1 << j {
            tables[(1 << j) + i] = tables[i].plus(&twice);
        }
    }
    for i in TABLE..tables.len() {
        tables[i] = tables[i - TABLE].image(sharing);
    }

    let entry = |step: usize, index: usize| {
        let table = &tables[index * TABLE..][..TABLE];
        scan(table, signs(lattice, parts, index, step * width))
    };
    let steps = lattice.bits / width;
    let mut sum = entry(steps - 1, 0);
    for step in (0..steps).rev() {
        if step + 1 < steps {
            let entry = &entry(step, 0);
            sum = match width {
                1 => sum.doubled().plus(entry),
                _ => sum.doubled().doubled().plus(entry),
            };
        }
        for index in 1..tables.len() / TABLE {
            sum = sum.plus(&entry(step, index));
        }
    }
    sum
}

/// Reads signs as an index into a table of `len` entries, whose last sign is plus, and as whether
/// that entry is to be negated.
#[inline]
pub fn fold_signs(signs: u64, len: usize) -> (u64, Choice) {
    let flip = (signs >> len.ilog2() & 1).wrapping_sub(1);
    ((signs ^ flip) & (len as u64 - 1), (flip as u8 & 1).into())
}

/// The entry for secret signs. Every entry is read.
#[inline(never)]
fn scan<G: Element>(table: &[G], signs: u64) -> G {
    let (index, negative) = fold_signs(signs, TABLE);
    let pick = |a: &G, b: &G, bit: u32| G::either(a, b, (index >> bit & 1).ct_eq(&1).into());
    let pair = |i: usize| pick(&table[i], &table[i + 1], 0);
    let entry = &pick(
        &pick(&pair(0), &pair(2), 1),
        &pick(&pair(4), &pair(6), 1),
        2,
    );
    G::either(entry, &entry.negated(), negative.into())
}

/// Fills `table` with the base times 1, 3, 5, …
#[inline(never)]
pub fn odd_multiples<G: Element>(base: &G, table: &mut [G]) {
    table[0] = *base;
    if table.len() > 1 {
        let twice = base.doubled();
        for i in 1..table.len() {
            table[i] = table[i - 1].plus(&twice);
        }
    }
}

/// Writes an integer in two's complement in non-adjacent form, with odd digits that index a table
/// of `entries` odd multiples. `digits` must be longer than the integer's magnitude.
pub fn recode(integer: &[u64], negative: bool, entries: usize, digits: &mut [i8]) {
    let width = entries.ilog2() + 2;
    let extension = u64::from(negative).wrapping_neg();
    let (mut position, mut carry) = (0, 0);
    digits.fill(0);
    while position < digits.len() {
        let inside = (64 * integer.len()).saturating_sub(position).min(63);
        let bits = words::window(integer, position as i32) | extension << inside;
        let value = (bits & ((1 << width) - 1)) as i8 + carry;
        if value % 2 == 0 {
            position += 1;
            continue;
        }
        carry = value >> (width - 1);
        digits[position] = value - (carry << width);
        position += width as usize;
    }
}

/// How many odd multiples these digits need.
pub fn entries(digits: &[i8]) -> usize {
    let largest = digits.iter().fold(0, |most, d| d.unsigned_abs().max(most));
    usize::from(largest / 2) + 1
}

/// Σ \[n_i\]P_i by Straus's method, in a time that depends on the digits. Term i has the i-th run
/// of `entries` odd multiples, and the i-th run of `len` digits.
#[inline(never)]
pub fn interleaved<G: Element>(tables: &[G], entries: usize, digits: &[i8], len: usize) -> G {
    // The sum so far is to be doubled `owed` times.
    let (mut sum, mut started, mut owed) = (tables[0].neutral(), false, 0);
    for position in (0..len).rev() {
        owed += usize::from(started);
        for term in 0..digits.len() / len {
            let digit = digits[term * len + position];
            if digit == 0 {
                continue;
            }
            let mut entry = &tables[term * entries + usize::from(digit.unsigned_abs() / 2)];
            let negated;
            if digit < 0 {
                negated = entry.negated();
                entry = &negated;
            }
            double_in_place(&mut sum, core::mem::take(&mut owed));
            sum = if started { sum.plus(entry) } else { *entry };
            started = true;
        }
    }
    double_in_place(&mut sum, owed);
    sum
}

/// Doubles `count` times, four at a time so that few results have to be copied.
#[inline(never)]
fn double_in_place<G: Element>(element: &mut G, count: usize) {
    for _ in 0..count / 4 {
        *element = element.doubled().doubled().doubled().doubled();
    }
    for _ in 0..count % 4 {
        *element = element.doubled();
    }
}

/// \[x\]base for any base, by additions alone. x is public, in odd digits below 2·[`TABLE`].
#[inline(never)]
pub fn plain_multiple<G: Element>(base: &G, x: &[i8]) -> G {
    let table = &mut [*base; TABLE][..entries(x)];
    odd_multiples(base, table);
    interleaved(table, table.len(), x, x.len())
}

/// Enough for the digits of all the parts of a scalar of 2048 bits.
const DIGITS: usize = 2048 + 128;

/// \[scalar\]base for a base of order r or 1, in a time that depends on the scalar.
#[inline(never)]
pub fn multiple_vartime<G: Element>(base: &G, scalar: &[u64]) -> G {
    let Lattice {
        dimension, bits, ..
    } = *G::LATTICE;
    let entries = (4 * TABLE / dimension).min(if dimension == 2 { TABLE } else { TABLE / 2 });
    let digits = &mut [0; DIGITS][..dimension * bits];
    let used = recode_parts(&G::LATTICE.split(scalar), entries, digits, bits);
    let (digits, work) = (&digits[..used * bits], |tables: &mut [G], digits: &[i8]| {
        odd_multiples(base, &mut tables[..entries]);
        for i in entries..used * entries {
            tables[i] = tables[i - entries].image(1);
        }
        interleaved(tables, entries, digits, bits)
    });
    if const { G::LATTICE.dimension <= 4 } {
        work(&mut [*base; 2 * TABLE], digits)
    } else {
        work(&mut [*base; 4 * TABLE], digits)
    }
}

/// Recodes each part into `len` digits, and counts the parts up to the last that is not zero.
fn recode_parts(parts: &Parts, entries: usize, digits: &mut [i8], len: usize) -> usize {
    let mut used = 0;
    for (j, digits) in digits.chunks_mut(len).enumerate() {
        recode(
            parts.part(j),
            parts.bits(j, len - 1, 1) == 1,
            entries,
            digits,
        );
        if parts.part(j).iter().any(|&word| word != 0) {
            used = j + 1;
        }
    }
    used
}

/// The value at any element of a [`Polynomial`](super::Polynomial) with these rows, by Horner's rule
/// in x. Its steps depend on the rows alone.
#[inline(never)]
pub fn evaluate<G: Element>(base: &G, rows: &[&[i8]], times_x: &dyn Fn(&G) -> G) -> G {
    let add = |sum: &mut Option<G>, term: &G| {
        *sum = Some(match sum {
            Some(sum) => sum.plus(term),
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
                (image, power) = (image.image(step), power + step);
            }
            let mut term = if coefficient < 0 {
                image.negated()
            } else {
                image
            };
            let mut left = coefficient.unsigned_abs();
            loop {
                if left % 2 == 1 {
                    add(&mut sum, &term);
                }
                left /= 2;
                if left == 0 {
                    break;
                }
                term = term.doubled();
            }
        }
    }
    sum.unwrap_or(base.neutral())
}
