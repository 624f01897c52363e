//! How many limbs an element has, and how wide they are.

/// The kernels are unrolled up to this many limbs, which hold 1174 bits on any set.
pub const MOST_LIMBS: usize = 42;

/// L limbs of W bits, such that S = 2^(LW) > 4p.
///
/// For a, b < 2p and m < S, a Montgomery product (a·b + m·p)/S is then below 4p²/S + p < 2p, and
/// needs no final subtraction.
pub struct Shape {
    pub limbs: usize,
    pub width: u32,
}

impl Shape {
    /// The widest limbs whose columns fit, for a modulus of `bits` bits.
    pub const fn new(bits: u32, splits: bool) -> Self {
        let mut width = if splits { 52 } else { 30 };
        loop {
            let limbs = (bits + 2).div_ceil(width) as usize;
            let shape = Self { limbs, width };
            if splits || shape.columns_fit(splits) {
                return shape;
            }
            width -= 1;
        }
    }

    /// Whether every factor fits the multiplier, and every column an unsigned lane.
    ///
    /// Let B = 2^W. A column of a·b + m·p has 2L products of limbs, if a doubled one counts twice.
    /// - Whole, they sum to at most 2L(B − 1)². A carry of at most 2L(B − 1) makes that 2L(B − 1)B,
    ///   which passes on no greater carry. A doubled limb must be below 2³¹.
    /// - Split, they are 4L halves below B. A carry of at most 4L makes that 4LB, and likewise.
    pub const fn columns_fit(&self, splits: bool) -> bool {
        let (l, b) = (self.limbs as u128, 1u128 << self.width);
        if splits {
            self.width == 52 && 4 * l * b < 1 << 64
        } else {
            2 * b <= 1 << 31 && 2 * l * (b - 1) * b < 1 << 64
        }
    }
}
