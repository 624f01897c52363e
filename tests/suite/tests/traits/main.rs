//! The traits of fields, towers, twists and curves, as another crate sees them. Nothing here pairs, so
//! a curve is cheap to compile.

mod curves;
mod elements;
mod scalars;
mod text;
mod towers;

use rand::SeedableRng;
use rand::rngs::StdRng;
use sextic::field::{Fp, Modulus};

/// A prime of one word, with a primitive root.
struct Word<const P: u64, const G: u64>;

impl<const P: u64, const G: u64> Modulus<1> for Word<P, G> {
    const P: [u64; 1] = [P];
    const PRIMITIVE_ROOT: Option<u64> = Some(G);
}

/// p ≡ 3 mod 4 and p ≡ 1 mod 3.
type Mersenne = Fp<Word<{ (1 << 61) - 1 }, 37>, 1>;

fn rng() -> StdRng {
    StdRng::seed_from_u64(6)
}
