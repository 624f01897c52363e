//! The symmetric pairings: known answers from PARI/GP, laws, refusals and signatures.

mod laws;
mod refusals;
mod signatures;
mod vectors;

use sextic_supersingular::{BigUint, Divisor, EllipticCurve, Genus2, Point, SymmetricPairing};

fn int(n: u64) -> BigUint {
    BigUint::from(n)
}

/// An element of order r.
fn element<E: SymmetricPairing>(seed: u64) -> E::Element {
    E::hash(&seed.to_le_bytes(), b"test")
}

/// The points with coordinates 0, 1 or 2. They have small order.
fn small_points<C: EllipticCurve>() -> Vec<Point<C>> {
    let pairs = (0..3).flat_map(|x| (0..3).map(move |y| (int(x), int(y))));
    pairs
        .filter_map(|(x, y)| Point::new_unchecked(&x, &y).ok())
        .collect()
}

/// The point (0, 0), of order 13.
fn order_13<C: Genus2>() -> Divisor<C> {
    Divisor::degenerate(&int(0), &int(0)).unwrap()
}
