//! Products by a factor that is used more than once, with little more than half the multiplications.
//!
//! Let B = 2^W. The *table* of a factor w has L rows, and row i is the limbs of wᵢ ≡ w·B^(i+2) mod p. If x
//! has the limbs xᵢ, then Σ xᵢ·wᵢ ≡ x·w·B². That sum is below 2L·B·p, so two steps of Montgomery's reduction
//! bring it below 2p, where a whole product needs L steps. This holds for any x below S.
//!
//! The multiplier thus makes L² + 2L products of limbs, where Montgomery's method makes 2L² and Shoup's about
//! 3L²/2. A table costs L − 1 steps of the reduction, as each row is the next one divided by B.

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
    /// The last row of the table of w is the words of the element w·2^TABLE_SHIFT.
    pub(super) const TABLE_SHIFT: i32 = Self::RADIX + Self::W as i32 - 64 * N as i32;
    /// How many products of limbs a column can take, with its carries, and stay below 2^63 − 2^59. A multiplier
    /// that splits brings two halves below 2^52 for each.
    const TABLE_ROOM: usize = match Self::W {
        52 => 1 << 9,
        width => (7 << (60 - 2 * width)) as usize,
    };

    /// The columns of the tight product of the value in `limbs` by a factor. `entry(k)` gives register k of
    /// its table.
    #[inline(always)]
    pub(super) fn by_table(
        limbs: &[Register<I>],
        entry: impl Fn(usize) -> Register<I>,
    ) -> Columns<I> {
        let (limbs, zero) = (&limbs[..Self::L], limbs[0].constant(0));
        // Each multiply-add waits for the last one to its column, so the high halves have columns of their own.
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

    /// Divides by B modulo p.
    #[inline(always)]
    fn divide(columns: &mut Columns<I>) {
        let multiplier = Self::multiplier(columns[0]);
        Self::clear(columns, multiplier);
    }

    /// Has each column pass its carry to the next, if there is no room for this row of products.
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

    /// Writes a table for each value in `last_rows`, which is tight. The other rows are then at most p.
    ///
    /// Each row waits for the one after it, so the tables grow side by side.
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

    /// The table of one factor, in every lane.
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
}
