//! Constant-time look-ups of signed digits in a table of odd multiples. The table holds only one of each entry
//! and its opposite, so a look-up selects an entry and then conditionally negates it.

use core::array::from_fn;

use super::{Carrier, Values, mask};

/// The most entries in a table.
pub const MOST_ENTRIES: usize = 32;

/// `N` secret choices, each of an entry of one table and of a sign.
pub struct Picks<const N: usize> {
    /// The length of the table, which is public.
    pub(super) len: usize,
    /// Whether the entries are [packed](Carrier::pack) in pairs. That is public too.
    #[cfg_attr(not(any(vectors, feature = "__internals")), allow(dead_code))]
    pub(crate) is_packed: bool,
    index: [u64; N],
    /// For each choice, all ones if it is the opposite of its entry, and otherwise zero.
    pub(crate) negative: [u64; N],
}

impl<const N: usize> Picks<N> {
    /// Decodes `N` windows of signed binary digits, in which a set bit stands for +1 and a clear bit for −1.
    ///
    /// The table has `len` entries, a power of 2, so a window has log₂(len) + 1 digits. The table holds the
    /// windows whose highest digit is +1, indexed by their other bits. Any other window is the opposite of the
    /// one with every bit flipped. For example, with `len` = 2 and digits of weights 2 and 1:
    ///
    /// ```text
    /// bits   value   entry   negated
    /// 11      +3       1       no
    /// 10      +1       0       no
    /// 01      −1       0       yes
    /// 00      −3       1       yes
    /// ```
    #[inline(always)]
    pub fn new(digits: [u64; N], len: usize) -> Self {
        assert!(len.is_power_of_two() && len <= MOST_ENTRIES);
        let negative = digits.map(|digits| mask(digits & len as u64 == 0));
        Self {
            len,
            is_packed: false,
            index: from_fn(|n| (digits[n] ^ negative[n]) & (len as u64 - 1)),
            negative,
        }
    }

    /// All ones if choice `n` takes this entry, and otherwise zero.
    #[inline(always)]
    pub(crate) fn takes(&self, n: usize, entry: usize) -> u64 {
        mask(self.index[n] == entry as u64)
    }

    /// The default [`Carrier::scan`]. It serves one choice after another, and reads the table eight entries at
    /// a time.
    #[inline(always)]
    pub(super) fn scan_in_turn<'a, V: Values + 'a>(
        &self,
        out: [&mut V; N],
        entry: impl Fn(usize) -> &'a V,
        is_signed: impl Fn(usize) -> bool,
    ) {
        for (n, out) in out.into_iter().enumerate() {
            let among_eight = |first: usize| {
                V::Base::pick_among::<V, 8>(
                    from_fn(|i| entry((first + i).min(self.len - 1))),
                    from_fn(|i| self.takes(n, first + i)),
                )
            };
            let picked = &mut among_eight(0);
            for group in 1..self.len / 8 {
                let (other, is_here) = (
                    &among_eight(8 * group),
                    mask(self.index[n] >> 3 == group as u64),
                );
                *picked = V::Base::pick_among([picked, other], [!is_here, is_here]);
            }
            let (opposite, negative) = (&picked.negate_where(&is_signed), self.negative[n]);
            *out = V::Base::pick_among([picked, opposite], [!negative, negative]);
        }
    }
}
