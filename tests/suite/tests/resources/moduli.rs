//! The search for a non-residue ends, on a prime that makes it long.

use ff::Field as _;
use sextic::field::{Fp, Modulus, PrimeField};

use crate::ends;

struct Word<const P: u64>;

impl<const P: u64> Modulus<1> for Word<P> {
    const P: [u64; 1] = [P];
}

/// How many of 1 to 40 get a root. Each root must be right.
fn roots<const P: u64>() -> usize {
    let values = (1..=40).map(Fp::<Word<P>, 1>::from_u64);
    let roots = values.filter_map(|x| Some((x, x.sqrt().into_option()?)));
    roots
        .inspect(|(x, root)| assert_eq!(root.square(), *x))
        .count()
}

#[test]
fn a_prime_whose_small_residues_are_all_squares_has_roots() {
    // Its least non-residue is 67.
    ends(|| assert_eq!(roots::<48_473_881>(), 40));
}
