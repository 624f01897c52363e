//! Scalar multiplication by public scalars, in windowed non-adjacent form (wNAF). The running time depends on the
//! scalar's digits, and never on the base.

use super::{Element, TABLE};
use crate::curves::params::lattice::{Lattice, Parts};
use crate::field::integer;

/// Fills `table` with the base times 1, 3, 5, …
#[inline(never)]
pub fn odd_multiples<G: Element>(base: &G, table: &mut [G]) {
    table[0] = *base;
    if table.len() > 1 {
        let twice = base.double();
        for i in 1..table.len() {
            table[i] = table[i - 1].add(&twice);
        }
    }
}

/// Fills a table for each part of a scalar: table j gets the first `needed` odd multiples of σʲ·base. The tables lie
/// one after another in `tables`, and each has room for `entries`.
#[inline(never)]
pub fn tabulate<G: Element>(base: &G, tables: &mut [G], entries: usize, needed: usize) {
    odd_multiples(base, &mut tables[..needed]);
    for i in (entries..tables.len()).filter(|i| i % entries < needed) {
        // Each table is the image of an earlier one. High powers of σ are the cheapest, since their constants lie
        // in smaller fields.
        let power = (1 << (i / entries).ilog2()).min(G::LATTICE.dimension / 2);
        tables[i] = tables[i - power * entries].endomorphism(power);
    }
}

/// Recodes `integer`, which is in two's complement with the sign `negative`, into wNAF digits, lowest first. Each
/// digit is zero, or odd and small enough for a table of `entries` odd multiples. `digits` must have more entries
/// than the integer's absolute value has bits.
pub fn recode_vartime(integer: &[u64], negative: bool, entries: usize, digits: &mut [i8]) {
    let width = entries.ilog2() + 2;
    let extension = u64::from(negative).wrapping_neg();
    let (mut position, mut carry) = (0, 0);
    digits.fill(0);
    while position < digits.len() {
        let inside = (64 * integer.len()).saturating_sub(position).min(63);
        let bits = integer::window(integer, position as i32) | extension << inside;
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

/// Computes Σ nᵢ·Pᵢ by Straus's method, in a time that depends on the digits. `tables` holds `entries` odd multiples
/// of each Pᵢ in turn, and `digits` holds `len` digits of each nᵢ in turn, lowest first.
#[inline(never)]
pub fn straus_vartime<G: Element>(tables: &[G], entries: usize, digits: &[i8], len: usize) -> G {
    // Doublings are put off until the next addition, so that they can be done as one run. `owed` counts them.
    let (mut sum, mut started, mut owed) = (tables[0].identity(), false, 0);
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
                negated = entry.neg();
                entry = &negated;
            }
            match started {
                true => sum.double_and_add(core::mem::take(&mut owed), entry),
                false => sum = *entry,
            }
            started = true;
        }
    }
    sum.double_in_place(owed);
    sum
}

/// Multiplies `base` by the public integer x without the endomorphism, so the base need not be in the subgroup. Each
/// digit of x is zero, or odd and below 2·[`TABLE`] in absolute value.
#[inline(never)]
pub fn plain_multiple<G: Element>(base: &G, x: &[i8]) -> G {
    let table = &mut [*base; TABLE][..entries(x)];
    odd_multiples(base, table);
    straus_vartime(table, table.len(), x, x.len())
}

/// Enough for the digits of all the parts of a scalar of 2048 bits.
const DIGITS: usize = 2048 + 128;

/// Multiplies `base`, which must have order r or 1, by `scalar`, in a time that depends on the scalar.
#[inline(never)]
pub fn multiple_vartime<G: Element>(base: &G, scalar: &[u64]) -> G {
    if const { G::LATTICE.dimension <= 4 } {
        multiple_in(&mut [*base; 2 * TABLE], base, scalar)
    } else {
        multiple_in(&mut [*base; 4 * TABLE], base, scalar)
    }
}

/// Does the work of `multiple_vartime` in the caller's space for tables. That must have 2·[`TABLE`] entries if a
/// scalar has up to four parts, and twice as many otherwise.
#[inline(never)]
pub fn multiple_in<G: Element>(tables: &mut [G], base: &G, scalar: &[u64]) -> G {
    let Lattice {
        dimension, bits, ..
    } = *G::LATTICE;
    let entries = (4 * TABLE / dimension).min(if dimension == 2 { TABLE } else { TABLE / 2 });
    let digits = &mut [0; DIGITS][..dimension * bits];
    let used = recode_parts_vartime(&G::LATTICE.split(scalar), entries, digits, bits);
    tabulate(base, &mut tables[..used.max(1) * entries], entries, entries);
    straus_vartime(tables, entries, &digits[..used * bits], bits)
}

/// Recodes each part into `len` wNAF digits. It returns the number of parts up to the last non-zero one.
pub fn recode_parts_vartime(parts: &Parts, entries: usize, digits: &mut [i8], len: usize) -> usize {
    let mut used = 0;
    for (j, digits) in digits.chunks_mut(len).enumerate() {
        recode_vartime(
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
