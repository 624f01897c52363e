//! Constant-time scalar multiplication, by a comb over the short parts into which the endomorphism σ splits a
//! scalar. The function `multiple` describes the method.

use core::array::from_fn;
use core::ops::Range;

use super::{Element, TABLE};
use crate::curves::params::lattice::{Lattice, Parts};
use crate::field::PrimeField;
use crate::field::backend::element;

/// Calls `work` with stack space for the tables of one base. There is a table for every four parts of a scalar, or
/// for every two if four does not divide their number.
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
pub const fn sharing(lattice: &Lattice) -> usize {
    if lattice.dimension.is_multiple_of(4) {
        4
    } else {
        2
    }
}

/// How many bits of each part a step of the comb takes.
pub const fn step_bits(lattice: &Lattice) -> usize {
    4 / sharing(lattice)
}

const fn tables(lattice: &Lattice) -> usize {
    lattice.dimension / sharing(lattice)
}

/// How many elements the tables of one base have.
#[cfg(feature = "alloc")]
pub const fn table_len(lattice: &Lattice) -> usize {
    tables(lattice) * TABLE
}

/// Multiplies `base`, which must have order r or 1, by `scalar`, in constant time.
///
/// The scalar is split into *odd* parts, each of which can be written in binary with the digits ±1 alone. No digit
/// is zero, so every step does the same work, as in Hamburg's comb (ePrint 2012/309). A step doubles the sum once or
/// twice, and adds ±T₀ ± T₁ ± T₂ ± T₃ with the digits as signs. Up to sign that is one of eight values, which a
/// table holds. For the base P, the *teeth* T₀ to T₃ of the first table are:
///
/// ```text
/// four parts to a table, one bit of each in a step:    P   σP   σ²P   σ³P
/// two parts to a table, two bits of each in a step:    P   2P   σP    2σP
/// ```
///
/// If there are more parts, each further table is the image of the one before under σ⁴ or σ².
#[inline(always)]
pub fn multiple<G: Element, R: PrimeField>(base: &G, scalar: &R) -> G {
    let parts = odd_parts(G::LATTICE, scalar);
    with_tables(base, &|tables| {
        tabulate(base, tables);
        comb(core::slice::from_ref(&parts), tables)
    })
}

/// Splits the scalar s into odd parts, so that s ≡ Σ (2vⱼ + 1)·λ^j mod r for the eigenvalue λ of σ. It returns the
/// vⱼ, which are the ordinary parts of (s − Σ λ^j)/2.
#[inline(never)]
pub fn odd_parts<R: PrimeField>(lattice: &Lattice, scalar: &R) -> Parts {
    let half = scalar.half() - element::<R>(lattice.half_eigenvalue_sum, 0);
    lattice.split(half.to_words().as_ref())
}

/// Reads a window of the digits ±1 of one odd part 2v + 1. A set bit of the result stands for +1, and a clear bit
/// for −1. In that form the digits are the bits of v + 2^(n − 1), where n is the length of a part in bits.
#[inline]
pub fn odd_digits(lattice: &Lattice, parts: &Parts, part: usize, window: Range<usize>) -> u64 {
    let offset = u64::from(window.end == lattice.bits) << (window.len() - 1);
    parts.bits(part, window.start, window.len()) ^ offset
}

/// The signs of the four teeth of one table, at the step that starts at bit `start`. Bit j of the result is set if
/// tooth j is added.
#[inline]
fn signs(lattice: &Lattice, parts: &Parts, table: usize, start: usize) -> u64 {
    let (sharing, width) = (sharing(lattice), step_bits(lattice));
    (0..sharing).fold(0, |signs, j| {
        signs | odd_digits(lattice, parts, table * sharing + j, start..start + width) << (j * width)
    })
}

/// The `signs` of every step, lowest first, for a lattice with one table.
#[cfg(feature = "alloc")]
pub fn write_signs(lattice: &Lattice, parts: &Parts, out: &mut [u8]) {
    let width = step_bits(lattice);
    for (index, out) in out.chunks_mut(32 / width).enumerate() {
        out.fill(0);
        for j in 0..sharing(lattice) {
            let digits = odd_digits(
                lattice,
                parts,
                j,
                32 * index..32 * index + out.len() * width,
            );
            for (step, out) in out.iter_mut().enumerate() {
                *out |= ((digits >> (step * width) & ((1 << width) - 1)) << (j * width)) as u8;
            }
        }
    }
}

/// Fills the first table of a base, with the given group operations. `add` must subtract when its third argument is
/// true.
///
/// Entry i is T₃ + Σ ±T_j, with plus where bit j of i is set.
#[inline(always)]
pub fn first_table<G: Clone>(
    (base, step_bits): (&G, usize),
    table: &mut [G],
    endomorphism: impl Fn(&G) -> G,
    double: impl Fn(&G) -> G,
    add: impl Fn(&G, &G, bool) -> G,
) {
    let mut teeth = [base.clone(), base.clone(), base.clone(), base.clone()];
    for j in 1..4 {
        teeth[j] = match j % step_bits {
            0 => endomorphism(&teeth[j - step_bits]),
            _ => double(&teeth[j - 1]),
        };
    }
    table[0] = teeth[3].clone();
    for tooth in &teeth[..3] {
        table[0] = add(&table[0], tooth, true);
    }
    for (j, tooth) in teeth[..3].iter().enumerate() {
        let twice = if (j + 1) % step_bits == 0 {
            &double(tooth)
        } else {
            &teeth[j + 1]
        };
        for i in 0..1 << j {
            table[(1 << j) + i] = add(&table[i], twice, false);
        }
    }
}

/// Fills the tables of one base.
#[inline(never)]
pub fn tabulate<G: Element>(base: &G, tables: &mut [G]) {
    let add = |a: &G, b: &G, is_minus| if is_minus { a.add(&b.neg()) } else { a.add(b) };
    first_table(
        (base, step_bits(G::LATTICE)),
        tables,
        |tooth| tooth.endomorphism(1),
        G::double,
        add,
    );
    let sharing = sharing(G::LATTICE);
    for i in TABLE..tables.len() {
        tables[i] = tables[i - TABLE].endomorphism(sharing);
    }
}

/// Computes Σ sᵢ·Pᵢ for one base or more, with shared doublings. `parts` holds the [`odd_parts`] of each scalar sᵢ,
/// and `tables` the tables of each base Pᵢ in turn.
#[inline(always)]
pub fn comb<G: Element>(parts: &[Parts], tables: &[G]) -> G {
    // A secret look-up reads a whole table. If the tables of one base overflow the fastest cache, that takes long
    // enough for two steps to share each pass.
    if const { self::tables(G::LATTICE) * TABLE * size_of::<G>() > 32 << 10 } {
        comb_by::<G, 2>(parts, tables)
    } else {
        comb_by::<G, 1>(parts, tables)
    }
}

/// The [`comb`], with the entries of `N` steps looked up together. Those of the highest of these steps go straight
/// into the sum. Those of each lower step are added up apart, until the sum has been doubled for that step.
#[inline(never)]
fn comb_by<G: Element, const N: usize>(parts: &[Parts], tables: &[G]) -> G {
    let (lattice, width) = (G::LATTICE, step_bits(G::LATTICE));
    let (each, steps) = (const { self::tables(G::LATTICE) }, lattice.bits / width);
    let (mut sum, entries, waiting) = (tables[0], &mut [tables[0]; N], &mut [tables[0]; N]);
    for lowest in (0..steps).step_by(N).rev() {
        let top = (N - 1).min(steps - 1 - lowest);
        let read = |entries: &mut [G; N], index: usize| {
            let (parts, table) = (&parts[index / each], index % each);
            let signs = from_fn(|n| signs(lattice, parts, table, (lowest + n.min(top)) * width));
            scan(entries, &tables[index * TABLE..], signs);
        };
        read(waiting, 0);
        match lowest + N < steps {
            true => sum.double_and_add(width, &waiting[top]),
            false => sum = waiting[top],
        }
        for index in 1..tables.len() / TABLE {
            read(entries, index);
            sum.double_and_add(0, &entries[top]);
            (0..top).for_each(|n| waiting[n].double_and_add(0, &entries[n]));
        }
        for term in waiting[..top].iter().rev() {
            sum.double_and_add(width, term);
        }
    }
    sum
}

/// Looks up the sums of the teeth with these secret signs, in the first table of `tables`, in constant time.
#[inline(never)]
fn scan<G: Element, const N: usize>(entries: &mut [G; N], tables: &[G], signs: [u64; N]) {
    G::look_up(entries, &tables[..TABLE], false, signs);
}
