//! A modulus that is not prime breaks its contract, but hangs nothing.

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
fn roots_modulo_a_composite_end() {
    ends(|| {
        // No Jacobi symbol is −1 modulo a square. 1093 is a Wieferich prime.
        assert_ne!(roots::<9>(), 0);
        assert_ne!(roots::<{ 1093 * 1093 }>(), 0);
        assert_ne!(roots::<{ 0xffff_fffb * 0xffff_fffb }>(), 0);
        assert_ne!(roots::<1729>(), 0);
    });
}

#[test]
fn a_prime_whose_small_residues_are_all_squares_has_roots() {
    // Its least non-residue is 67.
    assert_eq!(roots::<48_473_881>(), 40);
}
