//! The instruction sets in plain Rust, for hosts and tools that cannot run the real ones.

use super::{Isa, Isa52};
use crate::field::backend::Cpu;

/// A set with `WIDTH` lanes, and with the 52-bit multiplier if `IFMA`.
#[derive(Clone, Copy)]
pub struct Model<const WIDTH: usize, const IFMA: bool>;

pub type Avx2Model = Model<4, false>;
pub type Avx512Model = Model<8, false>;
pub type IfmaModel = Model<8, true>;
pub type Ifma256Model = Model<4, true>;

/// Defines instructions from what they do to lane `$i`. Each is a call, which compiles quickly.
macro_rules! instructions {
    ($i:ident: $(fn $name:ident($($argument:ident: $type:ty),*) $lane:block)*) => {$(
        #[inline(never)]
        fn $name(self, $($argument: $type),*) -> [i64; WIDTH] {
            let mut out = [0; WIDTH];
            for $i in 0..WIDTH {
                out[$i] = $lane;
            }
            out
        }
    )*};
}

impl<const WIDTH: usize, const IFMA: bool> Cpu for Model<WIDTH, IFMA> {}

// SAFETY: the lanes are that array, and plain Rust runs anywhere.
unsafe impl<const WIDTH: usize, const IFMA: bool> Isa for Model<WIDTH, IFMA> {
    type Lanes = [i64; WIDTH];
    const WIDTH: usize = WIDTH;
    const REGISTERS: usize = 4 * WIDTH;

    #[inline(never)]
    fn run<T>(self, f: impl FnOnce() -> T) -> T {
        f()
    }

    instructions! { i:
        fn splat(value: i64) { value }
        fn splat_pair(pair: [i64; 2]) { pair[i % 2] }
        fn reverse(a: [i64; WIDTH]) { a[WIDTH - 1 - i] }
        fn add(a: [i64; WIDTH], b: [i64; WIDTH]) { a[i].wrapping_add(b[i]) }
        fn sub(a: [i64; WIDTH], b: [i64; WIDTH]) { a[i].wrapping_sub(b[i]) }
        fn and(a: [i64; WIDTH], b: [i64; WIDTH]) { a[i] & b[i] }
        fn or(a: [i64; WIDTH], b: [i64; WIDTH]) { a[i] | b[i] }
        fn shift_left(a: [i64; WIDTH], count: u32) { a[i] << count }
        fn shift_right(a: [i64; WIDTH], count: u32) { (a[i] as u64 >> count) as i64 }
        fn mul_32(a: [i64; WIDTH], b: [i64; WIDTH]) { i64::from(a[i] as i32).wrapping_mul(i64::from(b[i] as i32)) }
        fn total(a: [i64; WIDTH]) { a.into_iter().fold(0, i64::wrapping_add) }
        fn opaque(a: [i64; WIDTH]) { core::hint::black_box(a[i]) }
    }
}

const LOW_52: u64 = (1 << 52) - 1;

#[inline(always)]
fn mul_52(a: i64, b: i64) -> u128 {
    u128::from(a as u64 & LOW_52).wrapping_mul(u128::from(b as u64 & LOW_52))
}

impl<const WIDTH: usize> Isa52 for Model<WIDTH, true> {
    instructions! { i:
        fn mul_add_low(sum: [i64; WIDTH], a: [i64; WIDTH], b: [i64; WIDTH]) {
            sum[i].wrapping_add((mul_52(a[i], b[i]) as u64 & LOW_52) as i64)
        }
        fn mul_add_high(sum: [i64; WIDTH], a: [i64; WIDTH], b: [i64; WIDTH]) {
            sum[i].wrapping_add((mul_52(a[i], b[i]) >> 52) as i64)
        }
        fn shift_right_signed(a: [i64; WIDTH], count: u32) { a[i] >> count }
        fn swap(a: [i64; WIDTH]) { a[i ^ 1] }
        fn interleave(a: [i64; WIDTH], b: [i64; WIDTH]) { [a, b][i % 2][i - i % 2] }
        fn even_pairs(a: [i64; WIDTH], b: [i64; WIDTH]) { [a, b].as_flattened()[2 * i - i % 2] }
        fn odd_pairs(a: [i64; WIDTH], b: [i64; WIDTH]) { [a, b].as_flattened()[2 * i - i % 2 + 2] }
    }
}
