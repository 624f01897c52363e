//! Scalar decomposition for the GLV and GLS methods, by Babai's rounding.
//!
//! An endomorphism acts on the subgroup as multiplication by its eigenvalue λ. A scalar s is split into short
//! *parts* with s ≡ Σ part_j·λ^j mod r, so that a scalar multiplication needs only as many doublings as one part has
//! bits.

use zeroize::Zeroize;

use crate::field::integer;

/// Enough words for all the parts of a scalar of 2048 bits, in any dimension.
const PART_WORDS: usize = 48;
/// Enough words for one entry of [`Lattice::dual`].
const DUAL_WORDS: usize = 64 + 17;

/// The lattice of integer polynomials, of degree below `dimension`, that vanish modulo r at the eigenvalue λ of an
/// endomorphism. All its integers are in two's complement.
#[doc(hidden)]
pub struct Lattice {
    /// The number of parts.
    pub dimension: usize,
    /// An even number of bits that holds any part, with its sign.
    pub bits: usize,
    /// A short basis, row by row. An entry has as many words as a part.
    pub basis: &'static [u64],
    /// The first row of the inverse of the basis matrix, in fixed point. After the binary point an entry has twice
    /// as many words as r, which makes the rounding exact. Before the point it has as many as a part.
    pub dual: &'static [u64],
    /// (Σ λ^j)/2 mod r, for j below `dimension`, in Montgomery form. The comb uses it to make every part odd.
    pub half_eigenvalue_sum: &'static [u64],
}

/// The parts of a scalar.
pub struct Parts {
    words: [u64; PART_WORDS],
    /// The number of words in one part. `used` is the number in all the parts together.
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

/// Computes `sum += a·b`, and drops whatever overflows `sum`. `b` has as many words as `sum`.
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
    /// Splits a scalar into its parts, in constant time. `scalar` holds the words of an integer below r.
    pub fn split(&self, scalar: &[u64]) -> Parts {
        self.split_unrolled(scalar)
    }

    /// A version of [`split`](Self::split) that is inlined into its caller. Where the lattice and the scalar's
    /// length are constants the loops unroll, which is worth the larger code on a long list.
    #[inline(always)]
    pub(crate) fn split_unrolled(&self, scalar: &[u64]) -> Parts {
        let (len, fraction) = (self.bits.div_ceil(64), 2 * scalar.len());
        // The parts are the vector (s, 0, …) − Σ round(s·dual_i)·basis_i. They are short, so only their low words
        // are computed. To add where the formula subtracts, their bitwise complements are accumulated: !(a − b) =
        // !a + b.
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
