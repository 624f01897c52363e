//! Additions and multiplications of 64-bit words with carries, in constant time.
//!
//! On a target with 32-bit registers the compiler finds the carry out of a word by a comparison, which becomes a
//! branch if the processor has no conditional move. So the [`narrow`] forms compute the carry with bitwise
//! operations. They also multiply 32-bit halves, whose products leave room in a word for the carries.

/// Whether the target lacks an instruction for the full 128-bit product of two words.
pub const IS_NARROW: bool = cfg!(narrow);

/// a + b + carry, and the carry out.
#[inline(always)]
pub fn add_carry(a: u64, b: u64, carry: bool) -> (u64, bool) {
    if IS_NARROW {
        return narrow::add_carry(a, b, carry);
    }
    let (sum, first) = a.overflowing_add(b);
    let (sum, second) = sum.overflowing_add(carry as u64);
    (sum, first | second)
}

/// a − b − borrow, and the borrow out.
#[inline(always)]
pub fn sub_borrow(a: u64, b: u64, borrow: bool) -> (u64, bool) {
    if IS_NARROW {
        let (difference, carry) = narrow::add_carry(a, !b, !borrow);
        return (difference, !carry);
    }
    let (difference, first) = a.overflowing_sub(b);
    let (difference, second) = difference.overflowing_sub(borrow as u64);
    (difference, first | second)
}

/// The low and the high word of a·b + c + d.
#[inline(always)]
pub fn mul_add(a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
    if IS_NARROW {
        return narrow::mul_add(a, b, c, d);
    }
    let product = (a as u128).wrapping_mul(b as u128);
    let sum = product.wrapping_add(c as u128).wrapping_add(d as u128);
    (sum as u64, (sum >> 64) as u64)
}

mod narrow {
    use core::num::Wrapping;

    use crate::field::backend::opaque;

    type Half = Wrapping<u64>;

    #[inline(always)]
    fn split(word: u64) -> (Half, Half) {
        (Wrapping(word as u32 as u64), Wrapping(word >> 32))
    }

    /// The word made of the low halves of these two.
    #[inline(always)]
    fn join(low: Half, high: Half) -> u64 {
        low.0 as u32 as u64 | high.0 << 32
    }

    /// a + b + carry, and the carry out. The carry out is the majority of three bits: the top bit of a, the top
    /// bit of b, and the carry into the top position.
    #[inline(always)]
    pub fn add_carry(a: u64, b: u64, carry: bool) -> (u64, bool) {
        let sum = a.wrapping_add(b).wrapping_add(carry as u64);
        let carry = (a & b | (a | b) & !sum) >> 63;
        // `opaque` hides the carry from the optimiser, which would turn it into a test of a sign bit. In Thumb-1
        // code that test is a branch.
        let is_hidden = !cfg!(target_family = "wasm");
        (sum, if is_hidden { opaque(carry) } else { carry } & 1 == 1)
    }

    #[inline(always)]
    pub fn mul_add(a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
        let ((a0, a1), (b0, b1), (c0, c1), (d0, d1)) = (split(a), split(b), split(c), split(d));
        let low = a0 * b0 + c0 + d0;
        let (middle, carry) = split((a1 * b0 + c1 + (low >> 32)).0);
        let middle = a0 * b1 + d1 + middle;
        (join(low, middle), (a1 * b1 + carry + (middle >> 32)).0)
    }
}

#[cfg(test)]
mod tests {
    use super::narrow;

    #[test]
    fn narrow_forms_agree_with_double_words() {
        let edges = [0, 1, 0x8000_0000, 0x9e37_79b9, 0xffff_ffff];
        let words = edges.map(|high: u64| edges.map(|low| high << 32 | low));
        let words = words.as_flattened();
        let pairs = || {
            words
                .iter()
                .flat_map(|&a| words.iter().map(move |&b| (a, b)))
        };
        let split = |x: u128| (x as u64, (x >> 64) as u64);
        for (a, b) in pairs() {
            for carry in [false, true] {
                let (sum, out) = split(u128::from(a) + u128::from(b) + u128::from(carry));
                assert_eq!(narrow::add_carry(a, b, carry), (sum, out == 1));
            }
            for (c, d) in pairs() {
                let sum = u128::from(a) * u128::from(b) + u128::from(c) + u128::from(d);
                assert_eq!(narrow::mul_add(a, b, c, d), split(sum));
            }
        }
    }
}
