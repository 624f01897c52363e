//! The parallel functions against the serial ones.

use std::sync::LazyLock;

use proptest::collection::vec;
use rayon::{ThreadPool, ThreadPoolBuilder};
use sextic::__internals::Plan;
use sextic::curves::Family;
use sextic::parallel;
use sextic::*;

use crate::fixtures::{Tested, small_pairs};
use crate::kinds::is_redundant;
use crate::support::{check, on_each_backend};

pub fn pool(threads: usize) -> ThreadPool {
    let builder = ThreadPoolBuilder::new().num_threads(threads);
    builder.build().unwrap()
}

pub fn on_each_pool(test: &(dyn Fn(usize) + Sync)) {
    static POOLS: LazyLock<[ThreadPool; 7]> = LazyLock::new(|| [1, 2, 3, 4, 7, 8, 16].map(pool));
    for pool in &*POOLS {
        pool.install(|| test(pool.current_num_threads()));
    }
}

pub fn every_pool_gives_the_serial_values<C: Tested>() {
    let (p, q) = small_pairs::<C>(2)[1];
    let (ate, beta) = (pairing(&p, &q), beta_weil(&p, &q));
    let test = |threads| {
        assert!(parallel::pairing(&p, &q) == ate, "{threads} threads");
        assert!(parallel::beta_weil(&p, &q) == beta, "{threads} threads");
    };
    if C::is_toy() {
        on_each_backend(|_| on_each_pool(&test));
    } else {
        on_each_pool(&test);
    }
    // The largest stack frames must fit the default stack of a pool's threads.
    if const { C::Family::EMBEDDING_DEGREE == 48 } {
        let pairs = &small_pairs::<C>(16);
        let (product, values) = pool(2).install(|| {
            let product = parallel::multi_pairing(pairs);
            (product, parallel::pairing_batch(pairs))
        });
        assert!(values[1] == ate);
        assert!(values.iter().fold(Gt::identity(), |a, b| a + *b) == product);
    }
}

/// Runs `test` on cuts between factors and between steps, some of them repeated or out of range.
fn with_cuts(cases: u32, steps: usize, test: &dyn Fn(&[usize], &[usize])) {
    let cuts = (vec(0..5usize, 0..3), vec(0..=steps, 1..4));
    check(cases, cuts, |(factors, steps)| test(&factors, &steps));
}

pub fn any_cuts_give_the_serial_values<C: Tested>() {
    let (p, q) = small_pairs::<C>(2)[1];
    let (ate, beta) = (pairing(&p, &q), beta_weil(&p, &q));
    let test = |factors: &[usize], steps: &[usize]| {
        assert!(Plan::pairing_cut_at(steps).run(&p, &q) == ate, "{steps:?}");
        let plan = Plan::beta_weil_cut_at(factors, steps);
        assert!(plan.run(&p, &q) == beta, "{factors:?}, {steps:?}");
    };
    let steps = Plan::<C>::steps();
    on_each_backend(|backend| {
        if C::is_toy() {
            with_cuts(12, steps, &test);
            // Every step alone, the closing ones included.
            test(&[1, 2, 3], &Vec::from_iter(0..steps));
        } else if !is_redundant::<C>(backend) {
            with_cuts(1, steps, &test);
        }
    });
}
