//! Pairings allocate nothing.

use std::hint::black_box;

use allocation_counter::measure;
use sextic::*;

use crate::fixtures::{Tested, small_pairs};
use crate::support::on_each_backend;

pub fn pairings_allocate_nothing<C: Tested>() {
    let pairs = small_pairs::<C>(21);
    assert_eq!(measure(|| _ = black_box(pairs.clone())).count_total, 1);
    on_each_backend(|backend| {
        let (short, long) = match backend {
            Backend::Portable | Backend::Adx | Backend::Aarch64 => {
                (2, if C::is_toy() { 21 } else { 0 })
            }
            _ => (9, 21),
        };
        let prepared = G2Prepared::from(pairs[0].1);
        let work = || {
            black_box(pairing(&pairs[0].0, &pairs[0].1));
            black_box(multi_pairing(&pairs[..short]));
            black_box(multi_pairing(&pairs[..long]));
            black_box(miller_loop_prepared(&[(&pairs[0].0, &prepared); 2]));
        };
        assert_eq!(measure(work).count_total, 0, "{backend}");
    });
}
