//! Secret conditions, held as masks (words of all ones or all zeros) or as `Choice`s, and computed without
//! branches.

use subtle::{Choice, ConstantTimeEq};

use crate::field::integer::IS_NARROW;

/// Hides a value from the optimiser, which might otherwise turn a mask into a branch.
#[inline(always)]
#[allow(unreachable_code, reason = "some targets return early")]
pub fn opaque(value: u64) -> u64 {
    #[cfg(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(miri)))]
    {
        let mut value = value;
        // SAFETY: the template is only an assembler comment, so nothing runs and the register keeps its value.
        unsafe {
            core::arch::asm!("/* {} */", inout(reg) value, options(pure, nomem, nostack, preserves_flags))
        };
        return value;
    }
    #[cfg(all(any(target_arch = "arm", target_arch = "riscv32"), not(miri)))]
    {
        let (mut low, mut high) = (value as u32, (value >> 32) as u32);
        // SAFETY: the template is only an assembler comment, so nothing runs and both registers keep their
        // values.
        unsafe {
            core::arch::asm!("/* {} {} */", inout(reg) low, inout(reg) high, options(pure, nomem, nostack, preserves_flags))
        };
        return u64::from(high) << 32 | u64::from(low);
    }
    core::hint::black_box(value)
}

/// All ones if `condition` holds, else zero.
#[inline(always)]
pub fn mask(condition: bool) -> u64 {
    // On Thumb-1 the compiler turns a comparison into a bit without a branch, but branches to turn it into a
    // mask. So narrow targets hide the bit as well.
    let bit = u64::from(condition);
    opaque(if IS_NARROW { opaque(bit) } else { bit }.wrapping_neg())
}

/// All ones if `choice` holds, else zero.
#[inline(always)]
pub fn mask_of(choice: Choice) -> u64 {
    opaque(u64::from(choice.unwrap_u8()).wrapping_neg())
}

/// The `Choice` of a secret condition.
///
/// Use this instead of `Choice::from`. In a debug build that function asserts that its byte is 0 or 1, and
/// unoptimised code for aarch64 tests the two values in turn, which is a branch on the secret. The operators of
/// `Choice`, and the `ct_eq` of integers and slices, all end in that call. So code that handles secrets uses
/// this function, [`Logic`] and [`all_equal`].
#[inline(always)]
pub fn choice(condition: bool) -> Choice {
    let bit = opaque(u64::from(condition)) as u8;
    // SAFETY: a `Choice` wraps one byte that is 0 or 1, and `bit` comes from a `bool`. `transmute` checks the
    // size at compile time.
    unsafe { core::mem::transmute::<u8, Choice>(bit) }
}

/// The operators of `Choice`, with no branch in any build: see [`choice`].
pub trait Logic: Copy {
    fn to_bool(self) -> bool;

    #[inline(always)]
    fn and(self, other: Self) -> Choice {
        choice(self.to_bool() & other.to_bool())
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Choice {
        choice(self.to_bool() & !other.to_bool())
    }

    #[inline(always)]
    fn or(self, other: Self) -> Choice {
        choice(self.to_bool() | other.to_bool())
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Choice {
        choice(self.to_bool() ^ other.to_bool())
    }

    #[inline(always)]
    fn negated(self) -> Choice {
        choice(!self.to_bool())
    }
}

impl Logic for Choice {
    #[inline(always)]
    fn to_bool(self) -> bool {
        self.unwrap_u8() & 1 == 1
    }
}

/// Whether two arrays are equal. It compares every pair of entries, and does not stop at a difference.
#[inline]
pub fn all_equal<T: ConstantTimeEq, const N: usize>(a: &[T; N], b: &[T; N]) -> Choice {
    (a.iter().zip(b)).fold(choice(true), |all, (a, b)| all.and(a.ct_eq(b)))
}

#[test]
fn choices_are_those_of_subtle() {
    for (a, b) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let (x, y) = (choice(a == 1), choice(b == 1));
        let ours = [
            x,
            x.and(y),
            x.and_not(y),
            x.or(y),
            x.xor(y),
            x.negated(),
            all_equal(&[a, b], &[1, 0]),
        ];
        let (x, y) = (Choice::from(a), Choice::from(b));
        let theirs = [x, x & y, x & !y, x | y, x ^ y, !x, x & !y];
        assert_eq!(ours.map(|c| c.unwrap_u8()), theirs.map(|c| c.unwrap_u8()));
    }
}
