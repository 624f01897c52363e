//! Pairings, and products and lists of them.

use std::hint::black_box as opaque;

use bench_support::pairs;
use sextic::*;

use crate::table::{Sweep, each};

pub fn rows<C: Curve>(sweep: &mut Sweep) {
    let pairs = pairs::<C>(16);
    let ((p, q), value) = (&pairs[0], &miller_loop(&pairs[..1]));
    against_words!(sweep, "pairing" => pairing(p, q));
    against_words!(sweep, "pairing_exact" => pairing_exact(p, q));
    against_words!(sweep, "beta_weil" => beta_weil(p, q));
    against_words!(sweep, "tate" => classical::tate(p, q));
    against_words!(sweep, "weil" => classical::weil(p, q));
    against_words!(sweep, "ate" => classical::ate(p, q));
    against_words!(sweep, "twisted_ate" => classical::twisted_ate(p, q));
    against_words!(sweep, "optimal_twisted_ate" => classical::optimal_twisted_ate(p, q));
    against_words!(sweep, "G2Prepared::from" => G2Prepared::<C>::from(*opaque(q)));
    against_words!(sweep, "final_exponentiation" => value.final_exponentiation());
    row!(sweep, "final_exponentiation_vartime" => value.final_exponentiation_vartime(),
        "constant time" => value.final_exponentiation());

    let prepared = each(&pairs, |pair| G2Prepared::<C>::from(pair.1));
    let terms = Vec::from_iter(pairs.iter().map(|pair| &pair.0).zip(&prepared));
    for n in [1, 2, 3, 4, 8, 16] {
        let (pairs, terms) = (&pairs[..n], &terms[..n]);
        let singles = || each(pairs, |(p, q)| pairing(p, q));
        row!(sweep, "multi_pairing, {n}" => multi_pairing(pairs), "a loop" => singles());
        row!(sweep, "pairing_batch, {n}" => pairing_batch(pairs), "a loop" => singles());
        row!(sweep, "pairing_check_vartime, {n}" => pairing_check_vartime(pairs), "pairing_check" => pairing_check(pairs));
        row!(sweep, "miller_loop_prepared, {n}" => miller_loop_prepared(terms), "miller_loop" => miller_loop(pairs));
        against_words!(sweep, "miller_loop, {n}" => miller_loop(pairs));
    }
}
