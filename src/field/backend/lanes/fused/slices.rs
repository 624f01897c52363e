//! Arithmetic on slices, a tile of a few runs at a time.
//!
//! An element x has the words x·R, and they are cut into limbs as they are. A Montgomery product on lanes divides
//! by S and not by R, so it gives x·y·R²/S. To get x·y·R, one of its factors or its result must be multiplied by
//! S/R. A product by a table needs no such correction.

use ff::Field as _;

use super::tile::fresh;
use super::{Fused, Lanes, Scratch};
use crate::field::backend::isa::{Isa, Register};
use crate::field::backend::{Bundle, Entry, MOST_LANES, Ring, Slices, inlined, unrolled};
use crate::field::integer::power_of_two;
use crate::field::{Fp, Modulus, invert_all};

/// How many runs a tile has in the jobs where each tile depends on the one before. The products within a tile are
/// independent, so this many can overlap.
const RUNS: usize = 4;
/// The most runs that a tile has in the jobs whose tiles are independent.
const MANY_RUNS: usize = 16;
/// How many tiles share one inversion. The limit keeps their saved partial products in the cache.
const TILES_PER_INVERSION: usize = 128;

impl<M: Modulus<N>, const N: usize, I: Isa> Fused<M, N, I> {
    /// The element S/R, whose words are S mod p.
    const RADIX_RATIO: Fp<M, N> = Fp::from_raw(power_of_two(Lanes::<M, N, I>::RADIX, &M::P));
    /// How many entries of a list a tile of [`RUNS`] runs holds.
    const ENTRIES: usize = RUNS * I::WIDTH;
    /// How many registers a tile of [`RUNS`] runs takes.
    const TILE: usize = RUNS * Self::L;

    /// How many registers a tile needs for `entries` entries. The number of runs is rounded up to an even one, as
    /// `multiply` needs, and is at most [`MANY_RUNS`].
    fn registers(entries: usize) -> usize {
        (2 * entries.div_ceil(2 * I::WIDTH)).min(MANY_RUNS) * Self::L
    }

    /// The table of the factor x^ENTRIES, which is the ratio of the powers of x in two consecutive tiles.
    fn table_of_stride(&self, x: &Fp<M, N>) -> Scratch<I> {
        self.table_of(&(0..Self::ENTRIES.ilog2()).fold(*x, |power, _| power.square_reduced()))
    }

    /// Converts a tile of at most [`RUNS`] values to entries, followed by zeros. The tile is made tight on the
    /// way.
    fn entries<T: Entry<Field = Fp<M, N>>>(
        &self,
        tile: &mut [Register<I>],
    ) -> [T; RUNS * MOST_LANES] {
        let mut entries = [T::from_field(Fp::ZERO); RUNS * MOST_LANES];
        let len = tile.len() / Self::L * I::WIDTH;
        self.tighten(tile);
        self.store(tile, &mut entries[..len]);
        entries
    }

    /// Adds the Montgomery products of 4·`SIDES` pairs of values below p to the tight value in `total`, and
    /// leaves it tight. Four such products sum to less than 4p², which is below S·p, so they share one reduction.
    #[inline(always)]
    fn add_products<const SIDES: usize>(
        total: &mut [Register<I>],
        a: &[Register<I>],
        b: &[Register<I>],
    ) {
        let (a, b) = (&a[..4 * SIDES * Self::L], &b[..4 * SIDES * Self::L]);
        let index = inlined!(|side: usize, k: usize, j: usize| (4 * side + k) * Self::L + j);
        let sums = Lanes::<M, N, I>::montgomery::<SIDES, 4>(
            a[0].isa(),
            inlined!(|side, k, j| a[index(side, k, j)]),
            inlined!(|side, k, j| fresh(&b[index(side, k, j)])),
        );
        unrolled!(side < SIDES, up to 4 => {
            let sum = Lanes::<M, N, I>::carried(inlined!(|j: usize| sums[side][j]));
            sum.plus(inlined!(|j: usize| total[j])).save(total);
            // The total and two tight sums are below 6p. If there is room for that, one tightening serves both.
            if side + 1 == SIDES || Lanes::<M, N, I>::ROOM < 6 {
                Lanes::<M, N, I>::read(total).tight().save(total);
            }
        });
    }

    /// Keeps zeros out of a batch inversion. Each zero in `tile` becomes the integer 1, so that the running
    /// product stays invertible. `kept` gets a copy of `products` with zeros in those lanes, so that their
    /// results are zero.
    fn replace_zeros(
        &self,
        tile: &mut [Register<I>],
        products: &[Register<I>],
        kept: &mut [Register<I>],
    ) {
        let step = inlined!(move |k: usize, slot: &mut [Register<I>]| {
            let (zero, mut bits) = (slot[0].constant(0), slot[0]);
            for &limb in &slot[1..] {
                bits = bits | limb;
            }
            let is_not_zero = (zero - (zero - bits).opaque().shift_right(63)).opaque();
            slot[0] = slot[0] + zero.constant(1) + is_not_zero;
            for j in k * Self::L..(k + 1) * Self::L {
                kept[j] = products[j] & is_not_zero;
            }
        });
        self.each_value(tile, step);
    }
}

impl<M: Modulus<N>, const N: usize, I: Isa, T: Entry<Field = Fp<M, N>>> Slices<T>
    for Fused<M, N, I>
{
    fn slowness(&self) -> usize {
        MOST_LANES / I::WIDTH * if I::SPLITS { 1 } else { 2 }
    }

    /// Each b is first multiplied by S/R. Where that is a small integer, a shift does it with no reduction: the
    /// product with a is then below p²·S/R, and so below S·p, as p is below R. Otherwise a table does it.
    fn mul(&self, a: &mut [T], b: &[T]) {
        let shift = Lanes::<M, N, I>::SHIFT;
        let is_small = (0..63 - Lanes::<M, N, I>::W as i32).contains(&shift);
        let table = (!is_small).then(|| self.table_of(&Self::RADIX_RATIO));
        let mut scratch = Scratch::new(self.0, 2 * Self::registers(a.len()));
        for (a, b) in (a.chunks_mut(MANY_RUNS * I::WIDTH)).zip(b.chunks(MANY_RUNS * I::WIDTH)) {
            let len = Self::registers(a.len());
            let (tile, factors) = scratch[..2 * len].split_at_mut(len);
            self.load(factors, b);
            if let Some(table) = &table {
                self.scale_tile(factors, table);
            } else {
                let step = inlined!(|_, slot: &mut [Register<I>]| {
                    let shift = Lanes::<M, N, I>::SHIFT as u32 % 64;
                    let shifted = inlined!(|j: usize| slot[j].shift_left(shift));
                    Lanes::<M, N, I>::carried(shifted).save(slot)
                });
                self.each_value(factors, step);
            }
            self.load(tile, a);
            self.multiply(tile, factors);
            self.store(tile, a);
        }
    }

    fn scale(&self, a: &mut [T], factor: &Fp<M, N>) {
        let table = self.table_of(factor);
        let mut scratch = Scratch::new(self.0, Self::registers(a.len()));
        for a in a.chunks_mut(MANY_RUNS * I::WIDTH) {
            let tile = &mut scratch[..Self::registers(a.len())];
            self.load(tile, a);
            self.scale_tile(tile, &table);
            self.store(tile, a);
        }
    }

    fn scale_by_powers(&self, a: &mut [T], first: &Fp<M, N>, ratio: &Fp<M, N>) {
        let mut firsts = [T::from_field(*first * Self::RADIX_RATIO); RUNS * MOST_LANES];
        // Each step doubles the list, by products that need not wait for each other.
        let mut stride = *ratio;
        for len in (0..Self::ENTRIES.ilog2()).map(|log| 1 << log) {
            for i in 0..len {
                firsts[len + i] = T::from_field(firsts[i].field().mul_reduced(&stride));
            }
            stride = stride.square_reduced();
        }
        let (table, mut scratch) = (self.table_of(&stride), Scratch::new(self.0, 2 * Self::TILE));
        let (tile, powers) = scratch.split_at_mut(Self::TILE);
        self.load(powers, &firsts[..Self::ENTRIES]);
        for a in a.chunks_mut(Self::ENTRIES) {
            self.load(tile, a);
            self.multiply(tile, powers);
            self.scale_tile(powers, &table);
            self.store(tile, a);
        }
    }

    fn add_scaled(&self, a: &mut [T], b: &[T], factor: &Fp<M, N>) {
        let table = self.table_of(factor);
        let mut scratch = Scratch::new(self.0, 2 * Self::registers(a.len()));
        for (a, b) in (a.chunks_mut(MANY_RUNS * I::WIDTH)).zip(b.chunks(MANY_RUNS * I::WIDTH)) {
            let len = Self::registers(a.len());
            let (tile, terms) = scratch[..2 * len].split_at_mut(len);
            self.load(terms, b);
            self.scale_tile(terms, &table);
            self.load(tile, a);
            self.add(tile, terms);
            self.tighten(tile);
            self.store(tile, a);
        }
    }

    fn inner_product(&self, a: &[T], b: &[T]) -> Fp<M, N> {
        let mut scratch = Scratch::new(self.0, 17 * Self::L);
        let (total, tiles) = scratch.split_at_mut(Self::L);
        let (left, right) = tiles.split_at_mut(8 * Self::L);
        for (a, b) in a.chunks(8 * I::WIDTH).zip(b.chunks(8 * I::WIDTH)) {
            self.load(left, a);
            self.load(right, b);
            self.0.run(
                #[inline(always)]
                || {
                    if const { Lanes::<M, N, I>::RUNS_TWO } {
                        return Self::add_products::<2>(total, left, right);
                    }
                    for start in [0, 4 * Self::L] {
                        Self::add_products::<1>(total, &left[start..], &right[start..]);
                    }
                },
            );
        }
        let lanes = &self.entries::<T>(total)[..I::WIDTH];
        lanes.iter().map(T::field).sum::<Fp<M, N>>() * Self::RADIX_RATIO
    }

    /// Horner's rule runs twice. First it runs from tile to tile in x^ENTRIES, for each position in a tile, with
    /// sums below 3p. Then it runs in x over those positions, in words.
    fn evaluate(&self, a: &[T], x: &Fp<M, N>) -> Fp<M, N> {
        let (table, mut scratch) = (
            self.table_of_stride(x),
            Scratch::new(self.0, 2 * Self::TILE),
        );
        let (sums, tile) = scratch.split_at_mut(Self::TILE);
        for a in a.chunks(Self::ENTRIES).rev() {
            self.scale_tile(sums, &table);
            self.load(tile, a);
            self.add(sums, tile);
        }
        let sums = &self.entries::<T>(sums)[..Self::ENTRIES];
        (sums.iter().rev()).fold(Fp::ZERO, |value, sum| value * x + sum.field())
    }

    /// Montgomery's trick, with one running product for each position in a tile. A forward sweep multiplies the
    /// tiles together, and saves each partial product. The totals are inverted in words, and a backward sweep
    /// gives the inverse of each entry. A zero counts as 1, and its result is zero.
    ///
    /// The factors of S cancel, so no product needs a correction. Take the words of an element as an integer x,
    /// so that its inverse has the words R²/x. If c is the running product before x, the one after it is
    /// t = c·x/S. Inverting t in words gives R²/t. The Montgomery product of that with c is R²/x, the result. Its
    /// product with x is R²/c, from which the sweep goes on.
    fn invert(&self, a: &mut [T]) {
        let tiles = a.len().div_ceil(Self::ENTRIES).min(TILES_PER_INVERSION);
        let mut scratch = Scratch::new(self.0, (2 * tiles + 1) * Self::TILE);
        let (running, saved) = scratch.split_at_mut(Self::TILE);
        for a in a.chunks_mut(TILES_PER_INVERSION * Self::ENTRIES) {
            let ones = [T::from_field(Fp::ONE); RUNS * MOST_LANES];
            self.load(running, &ones[..Self::ENTRIES]);
            for (a, saved) in a
                .chunks(Self::ENTRIES)
                .zip(saved.chunks_mut(2 * Self::TILE))
            {
                let (tile, before) = saved.split_at_mut(Self::TILE);
                self.load(tile, a);
                self.replace_zeros(tile, running, before);
                self.multiply(running, tile);
            }
            let totals = &mut self.entries::<T>(running).map(|total| (total, total));
            invert_all(&mut totals[..Self::ENTRIES], |(total, inverse)| {
                (total.field(), inverse.field_mut())
            });
            self.load(
                running,
                &totals.map(|(_, inverse)| inverse)[..Self::ENTRIES],
            );
            let tiles = (a.chunks_mut(Self::ENTRIES)).zip(saved.chunks_mut(2 * Self::TILE));
            for (a, saved) in tiles.rev() {
                let (tile, before) = saved.split_at_mut(Self::TILE);
                self.multiply(before, running);
                self.multiply(running, tile);
                self.store(before, a);
            }
        }
    }
}
