//! How many limbs an element has, and how wide they are.

/// The most limbs for which the kernels are unrolled. That is enough for a modulus of 1258 bits on any
/// instruction set, since 42 limbs of 30 bits leave it the two spare bits.
pub const MOST_LIMBS: usize = 42;

/// The form of an element: L limbs of W bits, such that the Montgomery radix S = 2^(LW) exceeds 4p.
///
/// The two spare bits save the final subtraction of a Montgomery product. For a and b below 2p and m below S, the
/// result (a·b + m·p)/S is below 4p²/S + p, and so again below 2p.
pub struct Shape {
    /// L.
    pub limbs: usize,
    /// W.
    pub width: u32,
    /// The number h of spare bits, which is at least 2. S exceeds 2^h·p, so any sum of products up to 2^h·p²
    /// reduces to a result below 2p.
    pub headroom: u32,
}

impl Shape {
    /// The shape with the fewest limbs for a modulus of `bits` bits. `splits` says that the multiplier has 52
    /// bits.
    ///
    /// The other multiplier takes signed 32-bit factors, and a square doubles a limb, so there W is at most 30.
    /// Limbs of 29 bits need carries less often. They are chosen if the same number of them leaves three spare
    /// bits.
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

    /// How many rows of a long product an unsigned 64-bit column can sum before it must pass on its carry, if
    /// each row adds `products` products of limbs to it.
    ///
    /// Let B = 2^W. A whole product is below B², so 2^64/B² of them fit. The room of one is kept for carries,
    /// which are below 2^64/B. Where the multiplier splits, each product adds two halves below B to a column: its
    /// own low half, and the high half of its neighbour. So 2^11 fit, and again the room of one is kept.
    pub const fn rows(&self, products: usize) -> usize {
        match self.width {
            52 => ((1 << 11) - 1) / products,
            width => ((1 << (64 - 2 * width)) - 1) / products,
        }
    }
}
