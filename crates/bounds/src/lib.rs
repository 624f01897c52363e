//! A residue number system for Fp, as the data that the generator writes and the back end reads.
//!
//! Bases A and B each have t primes, mᵢ and nⱼ, with products M and N. An element is a signed integer
//! X that stands for X/M mod p. Its lanes hold Xαᵢ mod mᵢ and Xβⱼ mod nⱼ, so a product is lane by lane.
//!
//! Write ρ(z) for z/2^r modulo a lane's prime, where r is the [`Multiplier::radix_bits`]. A sum of
//! products Z is reduced to R = (Z + Qp)/M, for some Q ≡ −Z/p mod M, in three steps:
//!
//! 1. σᵢ = ρ(Z in A) are the digits of Q = Σ ±σᵢ·M/mᵢ, because αᵢ² = ±2^r/(−p·M/mᵢ). As mᵢ ≡ 3 mod 4,
//!    one sign has a root.
//! 2. R in B is b = ρ(Z in B + σ·T₁), where T₁\[i\]\[j\] = ±2^r·βⱼ·p/mᵢ and βⱼ = 2^r/M.
//! 3. R in A is ρ(b·T₂ − k·2^r·αN), where T₂\[j\]\[i\] = 2^r·αᵢ·cⱼ·N/nⱼ and cⱼ = 1/(βⱼ·N/nⱼ) mod nⱼ. For
//!    Σ bⱼcⱼ·N/nⱼ = R + kN, so that k is the nearest integer to Σ bⱼ·cⱼ/nⱼ.
//!
//! The idea of running a pairing this way is from VROOM (ePrint 2026/393).
#![no_std]

mod bounds;
mod limbs;

pub use bounds::{LIGHT_WEIGHT, Overflow, Sums};
pub use limbs::{LEADING_BITS, LimbShape, Work};

/// The multiplier that a system is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Multiplier {
    /// 32 by 32 signed bits, as on AVX2 and AVX-512F. Entries of the table are signed.
    Signed32,
    /// 52 by 52 unsigned bits, as on IFMA. Entries are unsigned, and a factor first gets a bias.
    Unsigned52,
}

impl Multiplier {
    /// A reduction in one lane divides by 2 to this power.
    pub const fn radix_bits(self) -> u32 {
        match self {
            Self::Signed32 => 32,
            Self::Unsigned52 => 52,
        }
    }

    /// The signed residue that a lane holds between rounds. The multiplier reads only the low
    /// [`radix_bits`](Self::radix_bits), so the kernels leave the other bits meaningless.
    pub const fn residue(self, lane: i64) -> i64 {
        let ignored = 64 - self.radix_bits();
        lane << ignored >> ignored
    }

    /// An element in words enters as digits of this many bits.
    pub const fn digit_bits(self) -> u32 {
        match self {
            Self::Signed32 => 26,
            Self::Unsigned52 => 52,
        }
    }

    /// The most primes in a base for which there are kernels.
    pub const fn most_primes(self) -> usize {
        match self {
            Self::Signed32 => 48,
            Self::Unsigned52 => 32,
        }
    }
}

/// One of the two bases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    /// The primes mᵢ, whose product M is the Montgomery radix.
    A,
    /// The primes nⱼ.
    B,
}

/// A row of a [`System::table`], which has a lane for each prime of each base.
#[derive(Clone, Copy, Debug)]
pub enum Row {
    /// The prime m.
    Prime,
    /// 1/m mod 2^r on the signed multiplier, and its negative on the unsigned one.
    Inverse,
    /// What a *fold*, which shortens a lane, multiplies by: the greatest multiple of m below 2^31 on
    /// the signed multiplier, and 2^52 − m on the unsigned one.
    Fold,
    /// The element 1, whose lanes are signed on either multiplier.
    One,
    /// In B, cⱼ/nⱼ with r bits after the point. In A, −2^r·αN.
    Quotient,
    /// The multiple of m that makes a factor unsigned. This row and the next two serve the unsigned
    /// multiplier alone.
    Bias,
    /// The bound on the size of a lane, which is the same in all of them. Inside a reduction each residue
    /// is too large by this much, and so is unsigned.
    Centre,
    /// What makes a parked sum unsigned, and too large by the centre modulo m. It is the greatest such
    /// integer below 2^63.
    Offset,
    /// What a product with T₂ (in A) or T₁ (in B) starts from, to make up for all constant terms. On the
    /// signed multiplier it has the [`rounding`](System::rounding) alone, in the first spare lane of A.
    Start,
    /// A row of T₂ (in A) and of T₁ (in B). On the signed multiplier the first spare lane of A, if there
    /// is one, has cⱼ/nⱼ, so that the product with T₂ also gives k.
    Matrix(usize),
    /// What a digit of an entering element is multiplied by: its weight times M²/S mod p, as the lanes
    /// of a product. S is the Montgomery radix of words.
    Entry(usize),
}

/// The constants of one system.
#[derive(Clone, Copy, Debug)]
pub struct System<'a> {
    /// The multiplier that the primes and the table suit.
    pub multiplier: Multiplier,
    /// t, or 0 if no system suits the curve.
    pub primes: usize,
    /// Every prime is below 2^width.
    pub width: u32,
    /// Whether steps 1 and 2 fold before ρ, on the signed multiplier. The unsigned one always folds.
    pub folds: [bool; 2],
    /// What is added to Σ bⱼ·cⱼ/nⱼ to round it, in the fixed point of its kernel.
    pub rounding: i64,
    /// The rows, as `Row` names them. Each has base A and then base B, each padded to [`lanes`](Self::lanes).
    pub table: &'a [i64],
    /// For the unsigned multiplier's kernel, the rows ahead of [`Row::Entry`] with each pair of lanes four
    /// times over. If t is odd, T₂ has that of k for one more row. In the first lane of a pair, each row
    /// 2i of a matrix is exchanged with the next, if there is one.
    pub repeated: &'a [i64],
    /// The words of cⱼ·N/nⱼ for each j, of −N, and of −2^52 times their sum; all times S²/M mod p.
    pub exit: &'a [u64],
}

impl System<'_> {
    /// What stands for no system.
    pub const fn none(multiplier: Multiplier) -> Self {
        Self {
            multiplier,
            primes: 0,
            width: 0,
            folds: [false; 2],
            rounding: 0,
            table: &[],
            repeated: &[],
            exit: &[],
        }
    }

    /// The lanes of one base in a row: whole registers of any width, or on the unsigned multiplier whole
    /// pairs. In an element, those beyond the primes mean nothing.
    pub const fn lanes(&self) -> usize {
        self.primes.next_multiple_of(match self.multiplier {
            Multiplier::Signed32 => 8,
            Multiplier::Unsigned52 => 2,
        })
    }

    /// On the signed multiplier, whether the last primes of both bases share one register of this many
    /// lanes, half each. In the table, the rows that a round reads then have those of B a second time, at
    /// that place in the padding of A.
    pub const fn shares_register(&self, width: usize) -> bool {
        let left_over = self.primes % width;
        matches!(self.multiplier, Multiplier::Signed32) && left_over > 0 && 2 * left_over <= width
    }

    /// How many registers of this many lanes an element takes.
    pub const fn registers(&self, width: usize) -> usize {
        match self.multiplier {
            Multiplier::Signed32 => {
                2 * self.primes.div_ceil(width) - self.shares_register(width) as usize
            }
            Multiplier::Unsigned52 => (2 * self.lanes()).div_ceil(width),
        }
    }

    /// The lanes of a row.
    pub const fn stride(&self) -> usize {
        (2 * self.lanes()).next_multiple_of(8)
    }

    /// How many digits an element of `bits` bits enters as.
    pub const fn digits(&self, bits: u32) -> usize {
        bits.div_ceil(self.multiplier.digit_bits()) as usize
    }

    /// Where in the table one base of a row starts.
    #[inline(always)]
    pub const fn start(&self, row: Row, base: Base) -> usize {
        row.index(self.primes) * self.stride() + base as usize * self.lanes()
    }

    /// The entries of one base of a row.
    pub fn row(&self, row: Row, base: Base) -> &[i64] {
        &self.table[self.start(row, base)..][..self.primes]
    }
}

impl Row {
    #[inline(always)]
    /// The row's place in the table, if each base has this many primes.
    pub const fn index(self, primes: usize) -> usize {
        match self {
            // A factor finds the first row without knowing the stride.
            Self::Bias => 0,
            Self::Prime => 1,
            Self::Inverse => 2,
            Self::Fold => 3,
            Self::One => 4,
            Self::Quotient => 5,
            Self::Centre => 6,
            Self::Offset => 7,
            Self::Start => 8,
            Self::Matrix(i) => 9 + i,
            Self::Entry(i) => 9 + primes.next_multiple_of(2) + i,
        }
    }
}
