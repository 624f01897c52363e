//! The steps from which every job is built. Each is one kernel over a *tile*: a few values that stay in the
//! cache, of L registers each.
//!
//! A *run* is as many adjacent entries of a list as there are lanes, and makes one value. With four lanes:
//!
//! ```text
//! list    │ x₀ x₁ x₂ x₃ │ x₄ x₅ x₆ x₇ │ …      runs
//! tile    │ L registers │ L registers │ …      values
//! ```
//!
//! Within a run, [`Lanes::load_run`] decides which entry takes which lane. Every run has the same order, and
//! storing undoes it, so no job depends on it.

use super::{Fused, Lanes};
use crate::field::backend::isa::{Isa, Register};
use crate::field::backend::{Entry, MOST_LANES, inlined, unrolled};
use crate::field::{Fp, Modulus};

impl<M: Modulus<N>, const N: usize, I: Isa> Lanes<M, N, I> {
    /// Loads the first run of a slice, and cuts it into limbs.
    ///
    /// Most scalars have four words. A run of those fills exactly four registers, which take fewer instructions
    /// to transpose if the order of the lanes is free. The lanes then hold the entries 0, 2, 1, 3, or with eight
    /// lanes 0, 4, 1, 5, 2, 6, 3, 7. For other sizes, lane i holds entry i.
    #[inline(always)]
    fn load_run<T: Entry<Field = Fp<M, N>>>(isa: I, run: &[T]) -> Self {
        let run = &run[..I::WIDTH];
        if const { N != 4 } {
            return Self::load(isa, inlined!(|lane: usize| run[lane].field()));
        }
        let register = inlined!(|r: usize| {
            let pair = inlined!(|k: usize| {
                let k = r * I::WIDTH / 2 + k % (I::WIDTH / 2);
                &run[k / 2].field().0.as_chunks::<2>().0[k % 2]
            });
            Register::load_pairs(isa, [pair(0), pair(1), pair(2), pair(3)]).opaque()
        });
        let [a, b, c, d] = [register(0), register(1), register(2), register(3)];
        let low = [a.even_pairs(b), c.even_pairs(d)];
        let high = [a.odd_pairs(b), c.odd_pairs(d)];
        let word = inlined!(|i: usize| {
            let [first, second] = if i < 2 { low } else { high };
            match i % 2 {
                0 => first.interleave(second),
                _ => first.interleave_high(second),
            }
        });
        // SAFETY: `out` is the writable slot of `written`, and `cut` stores all L limbs.
        unsafe { Self::written(inlined!(|out| Self::cut(isa, out, word))) }
    }

    /// Reduces a tight value below p, and stores it as the first run of a slice. Each lane goes to the entry from
    /// which `load_run` fills it.
    #[inline(always)]
    pub(super) fn store_run<T: Entry<Field = Fp<M, N>>>(&self, run: &mut [T]) {
        let run = &mut run[..I::WIDTH];
        if const { N != 4 } {
            return self.store(run, inlined!(|lane| lane));
        }
        let words = &Self::join(inlined!(|j| self.at(j)))[..];
        unrolled!(half < 2, up to 4 => {
            let pairs = inlined!(|i: usize| match half {
                0 => words[i].interleave(words[i + 1]),
                _ => words[i].interleave_high(words[i + 1]),
            });
            // Loading sorted the pairs of words into even and odd ones. On four lanes one more such sort undoes
            // that, and on eight lanes two more do.
            let sort = inlined!(|[a, b]: [Register<I>; 2]| [a.even_pairs(b), a.odd_pairs(b)]);
            let mut registers = sort([pairs(0), pairs(2)]);
            if I::WIDTH == 8 {
                registers = sort(registers);
            }
            unrolled!(k < I::WIDTH, up to 8 => {
                let pair = registers[k / (I::WIDTH / 2)].pairs()[k % (I::WIDTH / 2)];
                let entry = run[half * I::WIDTH / 2 + k / 2].field_mut();
                entry.0[k % 2 * 2..][..2].copy_from_slice(&pair);
            });
        });
    }

    /// Replaces each of the first `SIDES` values of `a` by its Montgomery product with the matching value of `b`.
    #[inline(always)]
    fn products<const SIDES: usize>(a: &mut [Register<I>], b: &[Register<I>]) {
        let (a, b) = (&mut a[..SIDES * Self::L], &b[..SIDES * Self::L]);
        let sides = Self::montgomery::<SIDES, 1>(
            a[0].isa(),
            inlined!(|side: usize, _, j: usize| a[side * Self::L + j]),
            inlined!(|side: usize, _, j: usize| fresh(&b[side * Self::L + j])),
        );
        unrolled!(side < SIDES, up to 4 => {
            Self::carried(inlined!(|j: usize| sides[side][j])).save(&mut a[side * Self::L..]);
        });
    }
}

/// Reads a register from memory at each use. After a plain read the compiler would keep a whole factor in
/// registers, and spill the columns instead.
#[inline(always)]
pub fn fresh<I: Isa>(register: &Register<I>) -> Register<I> {
    // SAFETY: `register` is a reference, so it is aligned and initialised.
    unsafe { Register::read_volatile(register) }
}

impl<M: Modulus<N>, const N: usize, I: Isa> Fused<M, N, I> {
    pub(super) const L: usize = Lanes::<M, N, I>::L;

    /// Calls `step(k, registers)` on each value k of a tile, all in one kernel. Mark `step` with `inlined!`, so
    /// that it is compiled for the instruction set.
    #[inline(always)]
    pub(super) fn each_value(
        &self,
        tile: &mut [Register<I>],
        mut step: impl FnMut(usize, &mut [Register<I>]),
    ) {
        self.0.run(
            #[inline(always)]
            move || {
                for k in 0..tile.len() / Self::L {
                    step(k, &mut tile[k * Self::L..][..Self::L]);
                }
            },
        );
    }

    /// Fills a tile from elements that lie anywhere. `source(k, lane)` gives the element for that lane of value
    /// k.
    #[inline(always)]
    pub(super) fn gather<'a>(
        &self,
        tile: &mut [Register<I>],
        source: impl Fn(usize, usize) -> &'a Fp<M, N>,
    ) {
        let isa = self.0;
        let step = inlined!(move |k: usize, slot: &mut [Register<I>]| {
            Lanes::<M, N, I>::load(isa, inlined!(|lane| source(k, lane))).save(slot)
        });
        self.each_value(tile, step);
    }

    /// Fills a tile from runs. `run(k)` gives a slice that starts with the entries of value k.
    #[inline(always)]
    pub(super) fn load_runs<'a, T: Entry<Field = Fp<M, N>>>(
        &self,
        tile: &mut [Register<I>],
        run: impl Fn(usize) -> &'a [T],
    ) {
        let isa = self.0;
        let step = inlined!(move |k: usize, slot: &mut [Register<I>]| {
            Lanes::<M, N, I>::load_run(isa, run(k)).save(slot)
        });
        self.each_value(tile, step);
    }

    /// Loads a list into a tile, which must have room for it, and fills the rest of the tile with zeros.
    #[inline]
    pub(super) fn load<T: Entry<Field = Fp<M, N>>>(&self, tile: &mut [Register<I>], list: &[T]) {
        let (whole, rest) = tile.split_at_mut(list.len() / I::WIDTH * Self::L);
        self.load_runs(whole, inlined!(move |k: usize| &list[k * I::WIDTH..]));
        if !rest.is_empty() {
            self.load_end(rest, &list[list.len() - list.len() % I::WIDTH..]);
        }
    }

    /// Loads the end of a list, which is shorter than a run, and fills the rest of the tile with zeros.
    #[cold]
    fn load_end<T: Entry<Field = Fp<M, N>>>(&self, tile: &mut [Register<I>], mut list: &[T]) {
        for slot in tile.chunks_mut(Self::L) {
            let mut run = [T::from_field(ff::Field::ZERO); MOST_LANES];
            run[..list.len()].copy_from_slice(list);
            self.load(slot, &run[..I::WIDTH]);
            list = &[];
        }
    }

    /// Fills a list from the start of a tile, whose values are tight.
    #[inline]
    pub(super) fn store<T: Entry<Field = Fp<M, N>>>(
        &self,
        tile: &mut [Register<I>],
        list: &mut [T],
    ) {
        let (whole, rest) = tile.split_at_mut(list.len() / I::WIDTH * Self::L);
        let (list, end) = list.split_at_mut(list.len() - list.len() % I::WIDTH);
        let step = inlined!(move |k: usize, slot: &mut [Register<I>]| {
            Lanes::<M, N, I>::read(slot).store_run(&mut list[k * I::WIDTH..])
        });
        self.each_value(whole, step);
        if !end.is_empty() {
            self.store_end(rest, end);
        }
    }

    /// Fills the end of a list, which is shorter than a run but not empty, from the first value of a tile.
    #[cold]
    fn store_end<T: Entry<Field = Fp<M, N>>>(&self, tile: &mut [Register<I>], list: &mut [T]) {
        let mut run = [list[0]; MOST_LANES];
        self.store(tile, &mut run[..I::WIDTH]);
        list.copy_from_slice(&run[..list.len()]);
    }

    /// Makes each value of a tile tight. The values must be below [`Lanes::ROOM`]·p.
    pub(super) fn tighten(&self, tile: &mut [Register<I>]) {
        let step = inlined!(|_, slot: &mut [Register<I>]| {
            Lanes::<M, N, I>::read(slot).tight().save(slot)
        });
        self.each_value(tile, step);
    }

    /// Adds to each value of a tile the matching value of `terms`, with no reduction. The sums must be below S.
    pub(super) fn add(&self, tile: &mut [Register<I>], terms: &[Register<I>]) {
        let step = inlined!(move |k: usize, slot: &mut [Register<I>]| {
            let term = &terms[k * Self::L..][..Self::L];
            let sum = Lanes::<M, N, I>::read(slot).plus(inlined!(|j: usize| term[j]));
            sum.save(slot)
        });
        self.each_value(tile, step);
    }

    /// Replaces each value of a tile by its Montgomery product with the matching value of `factors`. The tile
    /// must have an even number of values, since products may run in pairs. A result is tight if the product of
    /// the two integers is below S·p.
    pub(super) fn multiply(&self, tile: &mut [Register<I>], factors: &[Register<I>]) {
        self.0.run(
            #[inline(always)]
            move || {
                let mut start = 0;
                while start < tile.len() {
                    let (a, b) = (&mut tile[start..], &factors[start..]);
                    if const { Lanes::<M, N, I>::RUNS_TWO } {
                        Lanes::<M, N, I>::products::<2>(a, b);
                        start += 2 * Self::L;
                    } else {
                        Lanes::<M, N, I>::products::<1>(a, b);
                        start += Self::L;
                    }
                }
            },
        );
    }
}
