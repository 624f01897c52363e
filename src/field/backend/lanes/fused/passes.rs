//! The passes of an FFT. A pass cuts a *tile* of values into limbs, takes it through several levels of
//! butterflies while it is in the cache, and joins it into words again.
//!
//! A butterfly takes a value a from the low half of a block, the matching b from the high half, and the block's
//! twiddle factor t. Its product with t is always tight, but its sums are not reduced:
//!
//! | Direction | Low half | High half | The bound on the values |
//! |---|---|---|---|
//! | Forward | a + t·b | a + 2p − t·b | Grows by 2p |
//! | Inverse | a + b | t·(a + (ROOM/2)·p − b) | Doubles |
//!
//! The values must stay below [`Lanes::ROOM`]·p. Only at the levels where they otherwise would not, the value in
//! the low half is made tight: a before a forward butterfly, or a + b after an inverse one.

use core::ops::Range;

use super::tile::fresh;
use super::{Fused, Lanes, Scratch};
use crate::field::backend::isa::{Isa, Register};
use crate::field::backend::{Direction, Entry, FactorsOf, Passes, Slices, inlined, prefetch};
use crate::field::{Fp, Modulus};

/// One level of butterflies in a tile.
#[derive(Clone, Copy)]
struct Level {
    /// The level divides the tile into 2^depth blocks, each with one twiddle factor in each lane.
    depth: u32,
    /// Whether each butterfly makes its value in the low half tight. The product does that for the high half.
    tightens: bool,
}

/// Lists `count` levels in the order in which they run, and decides which of them tighten. The values start below
/// p, and must stay below `room`·p. After each level they are below `bound`·p.
fn schedule(direction: Direction, count: u32, room: u32) -> impl Iterator<Item = Level> {
    let mut bound = 1;
    direction.levels(count).map(move |depth| {
        let tightens;
        (tightens, bound) = match direction {
            Direction::Forward if bound + 2 > room => (true, 4),
            Direction::Forward => (false, bound + 2),
            // An inverse level needs inputs below half the room, so this level tightens if its sums could pass
            // that. Depth 0 is the last level, and its sums may fill the room.
            Direction::Inverse if 4 * bound > room && depth > 0 => (true, 2),
            Direction::Inverse => (false, 2 * bound),
        };
        Level { depth, tightens }
    })
}

impl<M: Modulus<N>, const N: usize, I: Isa> Lanes<M, N, I> {
    /// Runs the butterflies between the two halves of a block. `entry(k)` gives register k of the table of the
    /// block's twiddle factor. `None` stands for the factor 1, whose product is a mere reduction.
    #[inline(always)]
    fn butterflies<const INVERSE: bool>(
        block: &mut [Register<I>],
        tightens: bool,
        entry: Option<impl Fn(usize) -> Register<I> + Copy>,
    ) {
        let (mut low, mut high) = block.split_at_mut(block.len() / 2);
        while low.len() >= Self::L {
            if INVERSE {
                let (a, b) = (Self::read(low), Self::read(high));
                a.plus(inlined!(|j| b.at(j))).save(low);
                a.minus(Self::ROOM / 2, inlined!(|j| b.at(j))).save(high);
            }
            if tightens {
                Self::read(low).tight().save(low);
            }
            if let Some(entry) = entry {
                let product = Self::by_table(high, entry);
                Self::end_butterfly::<INVERSE>(low, high, inlined!(|j: usize| product[j]));
            } else {
                let b = Self::read(high).tight();
                Self::end_butterfly::<INVERSE>(low, high, inlined!(|j| b.at(j)));
            }
            (low, high) = (&mut low[Self::L..], &mut high[Self::L..]);
        }
    }

    /// Ends a butterfly, given the columns of its tight product with the twiddle factor. An inverse butterfly
    /// stores the product in `high`. A forward one stores `low` plus and minus the product.
    #[inline(always)]
    fn end_butterfly<const INVERSE: bool>(
        low: &mut [Register<I>],
        high: &mut [Register<I>],
        product: impl Fn(usize) -> Register<I> + Copy,
    ) {
        if INVERSE {
            return Self::carried(product).save(high);
        }
        Self::read(low).minus(2, product).save(high);
        Self::read(low).plus(product).save(low);
    }
}

impl<M: Modulus<N>, const N: usize, I: Isa> Fused<M, N, I> {
    /// Runs a level in which all lanes have the same twiddle factors. Block i takes factor number 2^depth + i. If
    /// `is_first`, the factor of block 0 is 1.
    ///
    /// Each lane of a table belongs to a different factor: number n is in lane n mod WIDTH of table ⌊n/WIDTH⌋.
    /// Its entries are copied from there to all lanes as they are needed.
    fn shared_level<const INVERSE: bool>(
        &self,
        tile: &mut [Register<I>],
        level: Level,
        tables: &[Register<I>],
        is_first: bool,
    ) {
        let (isa, len) = (self.0, tile.len() >> level.depth);
        isa.run(
            #[inline(always)]
            move || {
                for i in 0..1 << level.depth {
                    let index = (1 << level.depth) + i;
                    let table = &tables[index / I::WIDTH * Self::TABLE..][..Self::TABLE];
                    let entry = inlined!(|k: usize| {
                        // The read is volatile, or the compiler would copy the whole table to the stack.
                        let lanes = core::ptr::from_ref(&table[k]).cast::<i64>();
                        // SAFETY: `lanes` comes from a reference to a `Register`, which is `repr(C)` and begins
                        // with `I::WIDTH` integers. The offset is below `I::WIDTH`.
                        Register::splat(isa, unsafe { lanes.add(index % I::WIDTH).read_volatile() })
                    });
                    let entry = if is_first && i == 0 {
                        None
                    } else {
                        Some(entry)
                    };
                    let block = &mut tile[i * len..][..len];
                    Lanes::<M, N, I>::butterflies::<INVERSE>(block, level.tightens, entry);
                }
            },
        );
    }

    /// Runs the given blocks of a level in which each lane has twiddle factors of its own. `tables` has one table
    /// for each of those blocks, in order.
    fn separate_level<const INVERSE: bool>(
        &self,
        tile: &mut [Register<I>],
        level: Level,
        blocks: Range<usize>,
        tables: &[Register<I>],
    ) {
        let len = tile.len() >> level.depth;
        self.0.run(
            #[inline(always)]
            move || {
                for i in blocks.start..blocks.end {
                    let table = &tables[(i - blocks.start) * Self::TABLE..][..Self::TABLE];
                    let entry = inlined!(|k: usize| fresh(&table[k]));
                    let block = &mut tile[i * len..][..len];
                    Lanes::<M, N, I>::butterflies::<INVERSE>(block, level.tightens, Some(entry));
                }
            },
        );
    }
}

/// How many tables are made at a time, where each lane has its own factors. They are few so that they stay in the
/// cache.
const TABLES: usize = 4;

impl<M: Modulus<N>, const N: usize, I: Isa, T: Entry<Field = Fp<M, N>>> Passes<T>
    for Fused<M, N, I>
{
    fn width(&self) -> usize {
        I::WIDTH
    }

    fn shift(&self) -> i32 {
        Lanes::<M, N, I>::TABLE_SHIFT
    }

    /// A tile is one run from each row, so each lane transforms one column of the matrix. All columns have the
    /// same twiddle factors, whose tables are made once.
    fn columns(
        &self,
        direction: Direction,
        rows: &mut [&mut [T]],
        factors: &[Fp<M, N>],
        is_first: bool,
        scale: Option<&Fp<M, N>>,
    ) {
        let (isa, groups) = (self.0, rows.len().div_ceil(I::WIDTH));
        let mut scratch = Scratch::new(isa, rows.len() * Self::L + groups * Self::TABLE);
        let (tile, tables) = scratch.split_at_mut(rows.len() * Self::L);
        // The tile is not in use yet, so it holds the factors while their tables are made.
        let last_rows = &mut tile[..groups * Self::L];
        self.gather(
            last_rows,
            inlined!(|k, lane| &factors[(k * I::WIDTH + lane) & (factors.len() - 1)]),
        );
        self.tabulate(last_rows, tables);
        let scale =
            scale.map(|scale| Self::numerator_vartime(scale).ok_or_else(|| self.table_of(scale)));

        for start in (0..rows[0].len()).step_by(I::WIDTH) {
            let run = inlined!(|k: usize| {
                // The processor's own prefetcher cannot follow so many rows, so ask for this row's next run.
                prefetch(&rows[k][start].field().0, I::WIDTH * N, I::WIDTH * N);
                &rows[k][start..]
            });
            self.load_runs(tile, run);
            for level in schedule(direction, rows.len().ilog2(), Lanes::<M, N, I>::ROOM) {
                match direction {
                    Direction::Forward => self.shared_level::<false>(tile, level, tables, is_first),
                    Direction::Inverse => self.shared_level::<true>(tile, level, tables, is_first),
                }
            }
            match &scale {
                Some(Ok(numerator)) => self.scale_tile_by_fraction(tile, *numerator),
                Some(Err(table)) => self.scale_tile(tile, table),
                None => self.tighten(tile),
            }
            let step = inlined!(|k: usize, slot: &mut [Register<I>]| {
                Lanes::<M, N, I>::read(slot).store_run(&mut rows[k][start..])
            });
            self.each_value(tile, step);
        }
    }

    /// A tile is as many blocks as there are lanes, transposed so that each lane transforms one block. The lanes
    /// then need different twiddle factors, whose tables are made as they are needed.
    fn blocks(
        &self,
        direction: Direction,
        values: &mut [T],
        len: usize,
        first: usize,
        factors: FactorsOf<Fp<M, N>>,
    ) {
        let isa = self.0;
        let mut scratch = Scratch::new(isa, (len + TABLES) * Self::L + TABLES * Self::TABLE);
        let (tile, rest) = scratch.split_at_mut(len * Self::L);
        let (last_rows, tables) = rest.split_at_mut(TABLES * Self::L);

        let runs = values.chunks_exact_mut(I::WIDTH * len);
        for (values, first) in runs.zip((first..).step_by(I::WIDTH)) {
            self.gather(
                tile,
                inlined!(|k: usize, lane: usize| values[lane * len + k].field()),
            );
            for level in schedule(direction, len.ilog2(), Lanes::<M, N, I>::ROOM) {
                let count = 1 << level.depth;
                let factors = factors(first * count, I::WIDTH * count);
                let common = (factors.common).map(|common| self.table_of(&common));
                for start in (0..count).step_by(TABLES) {
                    let blocks = start..count.min(start + TABLES);
                    let last_rows = &mut last_rows[..blocks.len() * Self::L];
                    let list = &factors.list[start..];
                    self.gather(last_rows, inlined!(|k, lane| &list[lane * count + k]));
                    if let Some(table) = &common {
                        self.scale_tile(last_rows, table);
                    }
                    self.tabulate(last_rows, tables);
                    match direction {
                        Direction::Forward => {
                            self.separate_level::<false>(tile, level, blocks, tables)
                        }
                        Direction::Inverse => {
                            self.separate_level::<true>(tile, level, blocks, tables)
                        }
                    }
                }
            }
            self.tighten(tile);
            let step = inlined!(|k: usize, slot: &mut [Register<I>]| {
                Lanes::<M, N, I>::read(slot).store(values, inlined!(|lane| lane * len + k))
            });
            self.each_value(tile, step);
        }
    }

    fn scale(&self, values: &mut [T], first: &Fp<M, N>, ratio: &Fp<M, N>) {
        self.scale_by_powers(values, first, ratio);
    }
}
