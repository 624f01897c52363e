//! Products by a factor that is used more than once, such as a twiddle factor. A table of the factor's multiples
//! saves nearly half of the multiplications.
//!
//! Let B = 2^W. The *table* of a factor w has L rows of L registers. Row i holds the limbs of a tight
//! wᵢ ≡ w·B^(i+2) mod p. If x has the limbs xᵢ, then Σ xᵢ·wᵢ ≡ x·w·B². The rows of this sum are not shifted
//! against each other, unlike those of a long product:
//!
//! ```text
//! column     0    1    …   L−1
//!   x₀ ·   [ w·B²      mod p  ]
//! + x₁ ·   [ w·B³      mod p  ]
//!   ⋮
//! + xₗ₋₁ · [ w·B^(L+1) mod p  ]
//! ```
//!
//! So the sum is below 2L·B·p, for any x below S. Two steps of Montgomery reduction divide it by B² and bring it
//! below 2p, where a whole product needs L steps. The result is congruent to x·w, with no factor of S.
//!
//! That makes L² + 2L products of limbs, where Montgomery's method makes 2L² and Shoup's about 3L²/2. Building a
//! table takes L − 1 steps of the reduction, as each row is the next one divided by B.

use super::super::product::Columns;
use super::super::shape::MOST_LIMBS;
use super::tile::fresh;
use super::{Fused, Lanes, Scratch, each_limb};
use crate::field::backend::isa::{Isa, Register};
use crate::field::backend::{Ring, inlined};
use crate::field::integer::power_of_two;
use crate::field::{Fp, Modulus};

impl<M: Modulus<N>, const N: usize, I: Isa> Lanes<M, N, I> {
    /// How many registers a table has. Each lane may have a factor of its own.
    pub(super) const TABLE: usize = Self::L * Self::L;
    /// A table is built from its last row, w·B·S mod p. That integer is the words of the element w·2^TABLE_SHIFT,
    /// since 2^TABLE_SHIFT is B·S/R.
    pub(super) const TABLE_SHIFT: i32 = Self::RADIX + Self::W as i32 - 64 * N as i32;
    /// How many products of limbs a column can take, with its carries, and stay below the 2^63 − 2^59 that
    /// `minus` needs. Whole products are allowed 7·2^60 in all. A multiplier that splits adds two halves below
    /// 2^52 for each product, and is allowed 2^62.
    const TABLE_ROOM: usize = match Self::W {
        52 => 1 << 9,
        width => (7 << (60 - 2 * width)) as usize,
    };

    /// Multiplies the value in `limbs` by a factor, and returns the columns of the tight result. `entry(k)` gives
    /// register k of the factor's table, so limb j of row i is entry i·L + j.
    #[inline(always)]
    pub(super) fn by_table(
        limbs: &[Register<I>],
        entry: impl Fn(usize) -> Register<I>,
    ) -> Columns<I> {
        let (limbs, zero) = (&limbs[..Self::L], limbs[0].constant(0));
        // Each multiply-add waits for the previous one into its register. Summing the high halves apart from the
        // low ones halves the length of those chains.
        let (mut columns, mut high) = ([zero; MOST_LIMBS + 1], [zero; MOST_LIMBS]);
        for (i, &limb) in limbs.iter().enumerate() {
            Self::carry_before(i, &mut columns);
            each_limb!(j < Self::L => {
                let entry = entry(i * Self::L + j);
                columns[j] = columns[j].mul_add_low(limb, entry);
                high[j] = high[j].mul_add_high(limb, entry);
            });
        }
        each_limb!(j < Self::L => if I::SPLITS {
            columns[j + 1] = columns[j + 1] + high[j];
        });
        Self::carry_before(Self::L, &mut columns);
        Self::divide(&mut columns);
        Self::carry_before(Self::L + 1, &mut columns);
        Self::divide(&mut columns);
        columns
    }

    /// Divides by B modulo p, which is one step of Montgomery reduction.
    #[inline(always)]
    fn divide(columns: &mut Columns<I>) {
        let multiplier = Self::multiplier(columns[0]);
        Self::clear(columns, multiplier);
    }

    /// Keeps the columns within their bound: after every `TABLE_ROOM` rows, each passes its carry to the next.
    /// `row` is the number of the row about to be added. The two steps of the reduction count as rows L and
    /// L + 1.
    #[inline(always)]
    fn carry_before(row: usize, columns: &mut Columns<I>) {
        if const { Self::TABLE_ROOM < Self::L + 2 }
            && row > 0
            && row.is_multiple_of(Self::TABLE_ROOM)
        {
            let mask = columns[0].constant(Self::MASK);
            each_limb!(k < Self::L => {
                let j = Self::L - 1 - k;
                columns[j + 1] = columns[j + 1] + columns[j].shift_right(Self::W);
                columns[j] = columns[j] & mask;
            });
        }
    }
}

impl<M: Modulus<N>, const N: usize, I: Isa> Fused<M, N, I> {
    pub(super) const TABLE: usize = Lanes::<M, N, I>::TABLE;

    /// Builds one table for each value in `last_rows`, which must be tight and becomes the table's last row. The
    /// other rows are then below p + p/B, and so tight as well.
    ///
    /// Each row is computed from the one after it, and must wait for it. So the inner loop is over the tables,
    /// whose work is independent.
    pub(super) fn tabulate(&self, last_rows: &[Register<I>], tables: &mut [Register<I>]) {
        self.0.run(
            #[inline(always)]
            move || {
                let count = last_rows.len() / Self::L;
                for k in 0..count {
                    let last = &mut tables[(k + 1) * Self::TABLE - Self::L..];
                    Lanes::<M, N, I>::read(&last_rows[k * Self::L..]).save(last);
                }
                for i in (0..Self::L - 1).rev() {
                    for k in 0..count {
                        let rows = &mut tables[k * Self::TABLE + i * Self::L..][..2 * Self::L];
                        let mut columns = [rows[0].constant(0); MOST_LIMBS + 1];
                        each_limb!(j < Self::L => columns[j] = rows[Self::L + j]);
                        Lanes::<M, N, I>::divide(&mut columns);
                        Lanes::<M, N, I>::carried(inlined!(|j: usize| columns[j])).save(rows);
                    }
                }
            },
        );
    }

    /// Builds the table of one factor, the same in every lane.
    pub(super) fn table_of(&self, factor: &Fp<M, N>) -> Scratch<I> {
        let scale = const { power_of_two(Lanes::<M, N, I>::TABLE_SHIFT + 64 * N as i32, &M::P) };
        let last_row = &factor.mul_reduced(&Fp::from_raw(scale));
        // The spare registers at the end hold the last row on its way in.
        let mut scratch = Scratch::new(self.0, Self::TABLE + Self::L);
        let (table, spare) = scratch.split_at_mut(Self::TABLE);
        self.gather(spare, inlined!(|_, _| last_row));
        self.tabulate(spare, table);
        scratch
    }

    /// Multiplies each value of a tile by the factor that has this table. The results are tight.
    pub(super) fn scale_tile(&self, tile: &mut [Register<I>], table: &[Register<I>]) {
        let step = inlined!(move |_, slot: &mut [Register<I>]| {
            let table = &table[..Self::TABLE];
            let product = Lanes::<M, N, I>::by_table(slot, inlined!(|k: usize| fresh(&table[k])));
            Lanes::<M, N, I>::carried(inlined!(|j: usize| product[j])).save(slot)
        });
        self.each_value(tile, step);
    }

    /// The integer c for which a public factor is c/B, if c is at most B/[`Lanes::ROOM`]. The factor 1/n that ends
    /// an inverse FFT is such a fraction for all but the longest transforms.
    pub(super) fn numerator_vartime(factor: &Fp<M, N>) -> Option<i64> {
        let (width, room) = (Lanes::<M, N, I>::W, Lanes::<M, N, I>::ROOM);
        let words = (*factor * Fp::from(1 << width)).over_radix();
        let is_small =
            words[0] <= (1 << width) / u64::from(room) && words[1..].iter().all(|&word| word == 0);
        is_small.then_some(words[0] as i64)
    }

    /// Multiplies each value of a tile by c/B, for a [numerator](Self::numerator_vartime) c. That needs no table,
    /// and only one step of the reduction. A value below ROOM·p gives less than (ROOM·p·c + B·p)/B, which is tight.
    pub(super) fn scale_tile_by_fraction(&self, tile: &mut [Register<I>], numerator: i64) {
        let step = inlined!(move |_, slot: &mut [Register<I>]| {
            let c = slot[0].constant(numerator);
            let mut columns = [c.constant(0); MOST_LIMBS + 1];
            each_limb!(j < Self::L => {
                columns[j] = columns[j].mul_add_low(slot[j], c);
                columns[j + 1] = columns[j + 1].mul_add_high(slot[j], c);
            });
            Lanes::<M, N, I>::divide(&mut columns);
            Lanes::<M, N, I>::carried(inlined!(|j: usize| columns[j])).save(slot)
        });
        self.each_value(tile, step);
    }
}
