//! The portable twins of the instruction sets: the same instructions in plain Rust, lane for lane, for hosts
//! and tools that cannot run the real ones.

use super::Isa;
use crate::field::backend::MOST_LANES;
use crate::field::backend::residues::{ResidueSystems, Signed32, Unsigned52};

/// Defines each instruction from an expression for lane `$i` of its result. They are never inlined, which keeps
/// the compile time short.
macro_rules! instructions {
    ($i:ident: $(fn $name:ident($($argument:ident: $type:ty),*) $lane:block)*) => {$(
        #[inline(never)]
        fn $name(self, $($argument: $type),*) -> Self::Lanes {
            let mut out = [0; Self::WIDTH];
            for $i in 0..Self::WIDTH {
                out[$i] = $lane;
            }
            out
        }
    )*};
}

/// Defines a twin from its width, its multiplier and its type of block. The last argument holds any
/// instructions that it has besides the common ones.
macro_rules! twin {
    ($name:ident: $width:literal, $multiplier:ident, $block:ident, { $($more:tt)* }) => {
        #[derive(Clone, Copy, Default)]
        pub struct $name;

        // SAFETY: `Lanes` is `[i64; WIDTH]` itself. The instructions are plain Rust, so they exist on any
        // processor.
        unsafe impl Isa for $name {
            type Lanes = [i64; $width];
            type Multiplier = $multiplier;
            type Block<S: ResidueSystems> = S::$block;
            const WIDTH: usize = $width;
            const REGISTERS: usize = if Self::SPLITS { 32 } else { 4 * $width };

            #[inline(never)]
            fn run<T>(self, f: impl FnOnce() -> T) -> T {
                f()
            }

            #[inline(never)]
            fn pairs(self, a: Self::Lanes) -> [[u64; 2]; MOST_LANES / 2] {
                let lane = |i: usize| a.get(i).map_or(0, |&lane| lane as u64);
                core::array::from_fn(|i| [lane(2 * i), lane(2 * i + 1)])
            }

            instructions! { i:
                fn splat(value: i64) { value }
                fn splat_pair(pair: [i64; 2]) { pair[i % 2] }
                fn load_pairs(pairs: [&[u64; 2]; MOST_LANES / 2]) { pairs[i / 2][i % 2] as i64 }
                fn reverse(a: Self::Lanes) { a[$width - 1 - i] }
                fn halves(a: Self::Lanes, b: Self::Lanes) { [a, b][2 * i / $width][i] }
                fn splat_high(a: Self::Lanes, lane: u32) { a[lane as usize] & !0 << 32 | (a[lane as usize] as u64 >> 32) as i64 }
                fn add(a: Self::Lanes, b: Self::Lanes) { a[i].wrapping_add(b[i]) }
                fn sub(a: Self::Lanes, b: Self::Lanes) { a[i].wrapping_sub(b[i]) }
                fn and(a: Self::Lanes, b: Self::Lanes) { a[i] & b[i] }
                fn or(a: Self::Lanes, b: Self::Lanes) { a[i] | b[i] }
                fn xor(a: Self::Lanes, b: Self::Lanes) { a[i] ^ b[i] }
                fn shift_left(a: Self::Lanes, count: u32) { a[i] << count }
                fn shift_right(a: Self::Lanes, count: u32) { (a[i] as u64 >> count) as i64 }
                fn shift_right_signed(a: Self::Lanes, count: u32) { a[i] >> count }
                fn mul_32(a: Self::Lanes, b: Self::Lanes) { i64::from(a[i] as i32).wrapping_mul(i64::from(b[i] as i32)) }
                fn total(a: Self::Lanes) { a.into_iter().fold(0, i64::wrapping_add) }
                fn opaque(a: Self::Lanes) { core::hint::black_box(a[i]) }
                fn swap(a: Self::Lanes) { a[i ^ 1] }
                fn interleave(a: Self::Lanes, b: Self::Lanes) { [a, b][i % 2][i - i % 2] }
                fn interleave_high(a: Self::Lanes, b: Self::Lanes) { [a, b][i % 2][i | 1] }
                fn even_pairs(a: Self::Lanes, b: Self::Lanes) { [a, b].as_flattened()[2 * i - i % 2] }
                fn odd_pairs(a: Self::Lanes, b: Self::Lanes) { [a, b].as_flattened()[2 * i - i % 2 + 2] }
            }

            $($more)*
        }
    };
}

const LOW_52: u64 = (1 << 52) - 1;

#[inline(always)]
fn mul_52(a: i64, b: i64) -> u128 {
    u128::from(a as u64 & LOW_52).wrapping_mul(u128::from(b as u64 & LOW_52))
}

macro_rules! split_products {
    () => {
        instructions! { i:
            fn mul_add_low(sum: Self::Lanes, a: Self::Lanes, b: Self::Lanes) {
                sum[i].wrapping_add((mul_52(a[i], b[i]) as u64 & LOW_52) as i64)
            }
            fn mul_add_high(sum: Self::Lanes, a: Self::Lanes, b: Self::Lanes) {
                sum[i].wrapping_add((mul_52(a[i], b[i]) >> 52) as i64)
            }
        }
    };
}

twin!(Avx2Twin: 4, Signed32, SignedBy4, {});
twin!(Avx512Twin: 8, Signed32, SignedBy8, {});
twin!(IfmaTwin: 8, Unsigned52, UnsignedBy8, { split_products!(); });
twin!(Ifma256Twin: 4, Unsigned52, UnsignedBy8, { split_products!(); });
