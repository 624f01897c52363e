//! One row of a product, of any length, with `mulx`, `adcx` and `adox`. The portable algorithms use it on x86-64
//! for the sizes and moduli that have no whole kernel in assembly.
//!
//! `adcx` and `adox` use different flags, so two carry chains run at once. The first adds the high word of the
//! previous product to the low word of this one, and the second adds the word of the sum.

use core::arch::asm;

use super::assembly::Assembly;
use super::portable::Rows;

impl Rows for Assembly {
    #[inline(always)]
    fn add_row<const N: usize>(self, sum: &mut [u64; N], row: &[u64; N], factor: u64) -> u64 {
        let carry;
        // SAFETY: `self` proves that the processor has BMI2 and ADX. The block repeats N times, and so reads
        // exactly the N words of `row`, and reads and writes exactly the N words of `sum`.
        unsafe {
            asm!(
                "xor {carry:e}, {carry:e}",
                ".rept {n}",
                "mulx {high}, {low}, [{row}]",
                "adcx {low}, {carry}",
                "adox {low}, [{sum}]",
                "mov [{sum}], {low}",
                "mov {carry}, {high}",
                "lea {row}, [{row} + 8]",
                "lea {sum}, [{sum} + 8]",
                ".endr",
                "mov {low:e}, 0",
                "adcx {carry}, {low}",
                "adox {carry}, {low}",
                n = const N,
                sum = inout(reg) sum.as_mut_ptr() => _,
                row = inout(reg) row.as_ptr() => _,
                carry = out(reg) carry,
                low = out(reg) _,
                high = out(reg) _,
                in("rdx") factor,
                options(nostack),
            );
        }
        carry
    }
}
