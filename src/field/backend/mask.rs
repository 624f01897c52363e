//! Secret conditions as words of all ones or all zeros.

use subtle::Choice;

/// Hides a value from the optimiser, which might otherwise turn a mask into a branch.
#[inline(always)]
pub fn opaque(value: u64) -> u64 {
    #[cfg(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(miri)))]
    {
        let mut value = value;
        // SAFETY: the block holds no instruction.
        unsafe {
            core::arch::asm!("/* {} */", inout(reg) value, options(pure, nomem, nostack, preserves_flags))
        };
        value
    }
    #[cfg(not(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(miri))))]
    core::hint::black_box(value)
}

/// All ones if `condition` holds, else zero.
#[inline(always)]
pub fn mask(condition: bool) -> u64 {
    opaque(u64::from(condition).wrapping_neg())
}

/// All ones if `choice` holds, else zero.
#[inline(always)]
pub fn mask_of(choice: Choice) -> u64 {
    opaque(u64::from(choice.unwrap_u8()).wrapping_neg())
}

/// All ones at a secret index, and zero elsewhere.
#[inline]
pub fn one_hot<const N: usize>(index: u64) -> [u64; N] {
    core::array::from_fn(|i| mask(i as u64 == index))
}
