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
use super::{Lanes, Scratch, each_limb};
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

    /// Writes the table that has this last row, which is tight. The other rows are then at most p.
    #[inline(always)]
    pub(super) fn tabulate(&self, table: &mut [Register<I>]) {
        let (mut row, table) = (*self, &mut table[..Self::TABLE]);
        row.save(&mut table[Self::TABLE - Self::L..]);
        for i in (0..Self::L - 1).rev() {
            let mut columns = [row.at(0).constant(0); MOST_LIMBS + 1];
            each_limb!(j < Self::L => columns[j] = row.at(j));
            Self::divide(&mut columns);
            row = Self::carried(inlined!(|j: usize| columns[j]));
            row.save(&mut table[i * Self::L..]);
        }
    }

    /// The table of one factor, in every lane.
    pub(super) fn table_of(isa: I, factor: &Fp<M, N>) -> Scratch<I> {
        let scale = Fp::from_raw(const { power_of_two(Self::RADIX + Self::W as i32, &M::P) });
        let last = Self::integer(isa, &factor.mul_reduced(&scale).0);
        let mut table = Scratch::new(isa, Self::TABLE);
        isa.run(
            #[inline(always)]
            || last.tabulate(&mut table),
        );
        table
    }

    /// The columns of a tight product by a factor. `entry(k)` gives register k of its table.
    #[inline(always)]
    pub(super) fn by_table(&self, entry: impl Fn(usize) -> Register<I>) -> Columns<I> {
        let zero = self.at(0).constant(0);
        // Each multiply-add waits for the last one to its column, so the high halves have columns of their own.
        let (mut columns, mut high) = ([zero; MOST_LIMBS + 1], [zero; MOST_LIMBS]);
        for i in 0..Self::L {
            Self::carry_before(i, &mut columns);
            let limb = self.at(i);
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
