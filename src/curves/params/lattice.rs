//! Splitting a scalar s into short parts, s ≡ Σ part_j·λ^j mod r, by Babai's rounding.

use zeroize::Zeroize;

use crate::field::integer;

/// Enough for the parts of a scalar of 2048 bits, in any dimension.
const PART_WORDS: usize = 48;
/// Enough for one entry of [`Lattice::dual`].
const DUAL_WORDS: usize = 64 + 17;

/// The polynomials that vanish modulo r at λ, the eigenvalue of an endomorphism. Integers are in
/// two's complement.
#[doc(hidden)]
pub struct Lattice {
    /// The number of parts.
    pub dimension: usize,
    /// An even number of bits that holds any part, with its sign.
    pub bits: usize,
    /// A short basis, row by row. An entry has as many words as a part.
    pub basis: &'static [u64],
    /// The first row of the inverse. An entry has twice the words of r after the point, which
    /// makes rounding exact, and those of a part before it.
    pub dual: &'static [u64],
    /// Σ λ^j/2, in Montgomery form.
    pub half_eigenvalue_sum: &'static [u64],
}

/// The parts of a scalar.
pub struct Parts {
    words: [u64; PART_WORDS],
    /// The words of one part, and of all.
    len: usize,
    used: usize,
}

impl Parts {
    /// The words of a part, in two's complement.
    pub fn part(&self, index: usize) -> &[u64] {
        &self.words[index * self.len..][..self.len]
    }

    /// `count` bits of a part, from `start` up.
    pub(crate) fn bits(&self, index: usize, start: usize, count: usize) -> u64 {
        integer::window(self.part(index), start as i32) & ((1 << count) - 1)
    }
}

impl Drop for Parts {
    fn drop(&mut self) {
        self.words[..self.used].zeroize();
    }
}

/// `sum += a·b`, modulo the size of `sum`, which is that of `b`.
#[inline(always)]
fn accumulate(sum: &mut [u64], a: &[u64], b: &[u64]) {
    for (shift, &a) in a.iter().enumerate() {
        let mut carry = 0;
        for (word, &b) in sum[shift..].iter_mut().zip(b) {
            (*word, carry) = integer::mul_add(a, b, carry, *word);
        }
    }
}

impl Lattice {
    /// Splits the integer below r with these words, in constant time.
    pub fn split(&self, scalar: &[u64]) -> Parts {
        self.split_unrolled(scalar)
    }

    /// [`split`](Self::split) in a copy of the caller's own. Where the lattice and the scalar's length are
    /// constants the loops unroll, which repays the code on a long list.
    #[inline(always)]
    pub(crate) fn split_unrolled(&self, scalar: &[u64]) -> Parts {
        let (len, fraction) = (self.bits.div_ceil(64), 2 * scalar.len());
        // Only the low words of (s, 0, …) − Σ round(s·dual_i)·basis_i matter. They are accumulated
        // as their complement, since !(a − b) = !a + b.
        let mut parts = Parts {
            words: [0; PART_WORDS],
            len,
            used: self.dimension * len,
        };
        let words = &mut parts.words[..parts.used];
        words.fill(u64::MAX);
        for (word, &low) in words[..len].iter_mut().zip(scalar) {
            *word = !low;
        }
        let product = &mut [0; DUAL_WORDS][..fraction + len];
        for i in 0..self.dimension {
            let dual = &self.dual[i * product.len()..][..product.len()];
            product.fill(0);
            product[fraction - 1] = 1 << 63;
            accumulate(product, scalar, dual);
            for j in 0..self.dimension {
                let entry = &self.basis[(i * self.dimension + j) * len..][..len];
                accumulate(&mut words[j * len..][..len], &product[fraction..], entry);
            }
        }
        product.zeroize();
        for word in words {
            *word = !*word;
        }
        parts
    }
}
