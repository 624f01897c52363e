//! Secret look-ups in a table of residues.
//!
//! To hide which entry is wanted, every entry is read, so loads take most of the time. One pass over the table
//! therefore serves several look-ups. The results may not fit in the processor's registers, so each pass builds
//! one *tile* of each result: a run of consecutive registers.

use super::{ResidueSystems, Residues};
use crate::field::backend::isa::{Isa, Register};
use crate::field::backend::picks::MOST_ENTRIES;
use crate::field::backend::{Carrier, Picks, Values, unrolled};

/// The most registers in a tile.
const MOST: usize = 8;

/// The length of a tile, for a value of `registers` registers: the greatest divisor of that number which
/// exceeds neither `room` nor `MOST`.
const fn tile(registers: usize, room: usize) -> usize {
    let mut len = if room < MOST { room } else { MOST };
    while len > 1 && !registers.is_multiple_of(len) {
        len -= 1;
    }
    len
}

/// [`Carrier::scan`](crate::field::backend::Carrier::scan) on residues.
#[inline(always)]
pub fn scan<'a, S, I, V, const N: usize>(
    out: [&mut V; N],
    entry: impl Fn(usize) -> &'a V,
    picks: &Picks<N>,
    is_signed: impl Fn(usize) -> bool,
) where
    S: ResidueSystems,
    I: Isa,
    V: Values<Base = Residues<S, I>> + 'a,
{
    // Four registers are left for the masks, the entry and a temporary.
    macro_rules! tile {
        () => {
            tile(Residues::<S, I>::REGISTERS * V::LEN, (I::REGISTERS - 4) / N)
        };
    }
    let (isa, per_coefficient) = (entry(0).cpu(), Residues::<S, I>::REGISTERS);
    let is_packed = Residues::<S, I>::PACKS && picks.is_packed;
    let masks = &mut [[0; N]; MOST_ENTRIES][..picks.len >> u32::from(is_packed)];
    for (i, masks) in masks.iter_mut().enumerate() {
        *masks = core::array::from_fn(|n| match is_packed {
            true => picks.takes(n, 2 * i) >> 32 | picks.takes(n, 2 * i + 1) << 32,
            false => picks.takes(n, i),
        });
    }
    isa.run(
        #[inline(always)]
        move || {
            let zero = Register::splat(isa, 0);
            let (len, tiles) = const { (tile!(), Residues::<S, I>::REGISTERS * V::LEN / tile!()) };
            for tile in 0..tiles {
                let (first, mut picked) = (tile * len, [[zero; MOST]; N]);
                for (i, masks) in masks.iter().enumerate() {
                    let lanes = core::ptr::from_ref(entry(i)).cast::<i64>();
                    unrolled!(n < N, up to 4 => {
                        let mask = zero.constant(masks[n] as i64).opaque();
                        unrolled!(j < tile!(), up to 8 => {
                            // SAFETY: the entry is a `V`, which has `tiles * len` registers because `len`
                            // divides their number, and `first + j` is below that.
                            let register = unsafe { Register::load(isa, lanes.add((first + j) * I::WIDTH)) };
                            picked[n][j] = picked[n][j] | (register & mask);
                        });
                    });
                }
                unrolled!(n < N, up to 4 => {
                    let lanes = core::ptr::from_mut(out[n]).cast::<i64>();
                    let negative = zero.constant(picks.negative[n] as i64).opaque();
                    unrolled!(j < tile!(), up to 8 => {
                        let mut register = picked[n][j];
                        if is_packed {
                            register = register | register.shift_right(32);
                        }
                        if is_signed((first + j) / per_coefficient) {
                            register = register - ((register + register) & negative);
                        }
                        // SAFETY: `out[n]` is an exclusive borrow of a `V`, and `first + j` is below its
                        // `tiles * len` registers.
                        unsafe { register.store(lanes.add((first + j) * I::WIDTH)) }
                    });
                });
            }
        },
    );
}
