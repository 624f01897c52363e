//! Secret multiples: a comb over the parts of a scalar.

use subtle::Choice;

use super::{Element, TABLE};
use crate::curves::params::lattice::{Lattice, Parts};
use crate::field::PrimeField;
use crate::field::backend::{choice, element, map_array};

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

/// How many elements the tables of one base have.
#[cfg(feature = "alloc")]
pub const fn table_len(lattice: &Lattice) -> usize {
    tables(lattice) * TABLE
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
    with_tables(base, &|tables| {
        tabulate(base, tables);
        comb(core::slice::from_ref(&parts), tables)
    })
}

#[inline(never)]
pub fn odd_parts<R: PrimeField>(lattice: &Lattice, scalar: &R) -> Parts {
    let half = scalar.half() - element::<R>(lattice.half_eigenvalue_sum, 0);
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

/// Fills the tables of one base.
#[inline(never)]
pub fn tabulate<G: Element>(base: &G, tables: &mut [G]) {
    let sharing = sharing(G::LATTICE);
    let width = 4 / sharing;
    // Entry i is T₃ + Σ ±T_j, with plus where bit j of i is set.
    let mut teeth = [*base; 4];
    for j in 1..4 {
        teeth[j] = if j % width == 0 {
            teeth[j - width].endomorphism(1)
        } else {
            teeth[j - 1].double()
        };
    }
    tables[0] = teeth[3];
    for tooth in &teeth[..3] {
        tables[0] = tables[0].add(&tooth.neg());
    }
    for (j, tooth) in teeth[..3].iter().enumerate() {
        let twice = tooth.double();
        for i in 0..1 << j {
            tables[(1 << j) + i] = tables[i].add(&twice);
        }
    }
    for i in TABLE..tables.len() {
        tables[i] = tables[i - TABLE].endomorphism(sharing);
    }
}

/// The sum of the multiples of one base or more, each with its [`odd_parts`] and its tables.
#[inline(never)]
pub fn comb<G: Element>(parts: &[Parts], tables: &[G]) -> G {
    let (lattice, width) = (G::LATTICE, 4 / sharing(G::LATTICE));
    let each = const { self::tables(G::LATTICE) };
    let entry = |step: usize, index: usize| {
        let signs = signs(lattice, &parts[index / each], index % each, step * width);
        scan(&tables[index * TABLE..][..TABLE], signs)
    };
    let steps = lattice.bits / width;
    let mut sum = entry(steps - 1, 0);
    for step in (0..steps).rev() {
        if step + 1 < steps {
            let entry = &entry(step, 0);
            sum = match width {
                1 => sum.double().add(entry),
                _ => sum.double().double().add(entry),
            };
        }
        for index in 1..tables.len() / TABLE {
            sum = sum.add(&entry(step, index));
        }
    }
    sum
}

/// Reads signs as an index into a table of `len` entries, whose last sign is plus, and as whether
/// that entry is to be negated.
#[inline]
pub fn fold_signs(signs: u64, len: usize) -> (u64, Choice) {
    let flip = (signs >> len.ilog2() & 1).wrapping_sub(1);
    ((signs ^ flip) & (len as u64 - 1), choice(flip & 1 == 1))
}

/// The entry for secret signs. Every entry is read.
#[inline(never)]
fn scan<G: Element>(table: &[G], signs: u64) -> G {
    let (index, negative) = fold_signs(signs, TABLE);
    let entry = &G::look_up(map_array([0, 1, 2, 3, 4, 5, 6, 7], |i| &table[i]), index);
    G::select(entry, &entry.neg(), negative)
}
