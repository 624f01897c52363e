//! A user's own prime fields and towers, against big integers.

mod prime;
mod towers;

use sextic::field::Modulus;

/// The prime 2^BITS − C.
struct Below<const BITS: usize, const C: u64>;

impl<const BITS: usize, const C: u64, const N: usize> Modulus<N> for Below<BITS, C> {
    const P: [u64; N] = {
        let mut words = [u64::MAX; N];
        words[N - 1] >>= 64 * N - BITS;
        words[0] -= C - 1;
        words
    };
    // The compiler's test of a long prime is slow. `tests/downstream` runs it on the longest.
    const IS_CHECKED: bool = N > 4;
}
