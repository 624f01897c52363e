//! How many limbs an element has, and how wide they are.

/// The kernels are unrolled up to this many limbs, which hold 1258 bits on any set.
pub const MOST_LIMBS: usize = 42;

/// L limbs of W bits, such that S = 2^(LW) > 4p.
///
/// For a, b < 2p and m < S, a Montgomery product (a·b + m·p)/S is then below 4p²/S + p < 2p, and
/// needs no final subtraction.
pub struct Shape {
    pub limbs: usize,
    pub width: u32,
    /// An h with S > 2^h·p, which is at least 2. The same bound holds of any sum of products below 2^h·p².
    pub headroom: u32,
}

impl Shape {
    /// The fewest limbs for a modulus of `bits` bits. A doubled limb must fit a multiplier of 31 bits.
    /// Limbs of 29 carry less often, so they serve if they are as few.
    pub const fn new(bits: u32, splits: bool) -> Self {
        let limbs = (bits + 2).div_ceil(if splits { 52 } else { 30 });
        let width = match splits {
            true => 52,
            false if 29 * limbs >= bits + 3 => 29,
            false => 30,
        };
        Self {
            limbs: limbs as usize,
            width,
            headroom: limbs * width - bits,
        }
    }

    /// How many rows an unsigned lane can sum, if each brings `products` products of limbs.
    ///
    /// Let B = 2^W. A whole product is below B², and one B² is left for the carries, which are below
    /// 2^64/B. A split one brings two halves below B, and so does a carry.
    pub const fn rows(&self, products: usize) -> usize {
        match self.width {
            52 => ((1 << 11) - 1) / products,
            width => ((1 << (64 - 2 * width)) - 1) / products,
        }
    }
}
