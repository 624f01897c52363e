//! `parallel` does not depend on its pool.

use std::cell::Cell;
use std::sync::{Arc, Barrier};

use allocation_counter::measure;
use rayon::{ThreadPool, ThreadPoolBuilder};
use sextic::{G1, G1Affine, G2Affine, Gt, beta_weil, multi_pairing, pairing, parallel};
use sextic_suite::support::default_backend;

use crate::{C, ends, points, scalars};

fn pool(threads: usize) -> ThreadPool {
    let builder = ThreadPoolBuilder::new().num_threads(threads);
    builder.build().unwrap()
}

fn pairs(count: usize) -> Vec<(G1Affine<C>, G2Affine<C>)> {
    points(count).into_iter().zip(points(count)).collect()
}

/// Runs `test` on one thread of a pool, while all the others are held.
fn alone_in_a_pool(threads: usize, test: impl Fn() + Sync) {
    let barrier = Barrier::new(threads);
    let outcomes = pool(threads).broadcast(|thread| {
        barrier.wait();
        let test = std::panic::AssertUnwindSafe(&test);
        let outcome = (thread.index() == 0).then(|| std::panic::catch_unwind(test));
        barrier.wait();
        outcome.is_some_and(|outcome| outcome.is_ok())
    });
    assert!(outcomes[0]);
}

fn every_function_gives_the_serial_value() {
    let pairs = pairs(5);
    let (p, q) = &pairs[1];
    assert_eq!(parallel::pairing(p, q), pairing(p, q));
    assert_eq!(parallel::beta_weil(p, q), beta_weil(p, q));
    assert_eq!(parallel::multi_pairing(&pairs), multi_pairing(&pairs));
    let values = sextic::pairing_batch(&pairs);
    assert_eq!(parallel::pairing_batch(&pairs), values);
    // Short sums are cut into parts, and long ones into windows.
    for len in [0, 1, 20, 2000] {
        let (points, scalars) = (points(len), scalars(len));
        let sum = G1::<C>::msm_vartime(&points, &scalars);
        assert_eq!(parallel::msm_vartime(&points, &scalars), sum, "{len}");
    }
}

// No other test of this target may use the global pool.
#[test]
fn a_caller_outside_a_held_pool_finishes_alone() {
    ends(|| {
        let builder = ThreadPoolBuilder::new().num_threads(3);
        builder.build_global().unwrap();
        let barrier = Arc::new(Barrier::new(4));
        let held = barrier.clone();
        rayon::spawn_broadcast(move |_| {
            held.wait();
            held.wait();
        });
        barrier.wait();
        every_function_gives_the_serial_value();
        barrier.wait();
    });
}

#[test]
fn a_caller_inside_a_held_pool_finishes_alone() {
    ends(|| {
        // From nine threads on, a long sum is cut both ways.
        for threads in [2, 9] {
            alone_in_a_pool(threads, every_function_gives_the_serial_value);
            pool(threads).install(every_function_gives_the_serial_value);
        }
    });
}

#[test]
fn queued_calls_never_nest() {
    thread_local!(static IS_CALLING: Cell<bool> = const { Cell::new(false) });
    ends(|| {
        let (pairs, points, scalars) = (&pairs(3), &points(9), &scalars(9));
        let product = multi_pairing(pairs);
        let sum = G1::<C>::msm_vartime(points, scalars);
        let call = &|| {
            assert!(!IS_CALLING.replace(true), "a call began inside another");
            assert_eq!(parallel::multi_pairing(pairs), product);
            assert_eq!(parallel::msm_vartime(points, scalars), sum);
            IS_CALLING.set(false);
        };
        pool(2).in_place_scope(|scope| (0..400).for_each(|_| scope.spawn(|_| call())));
    });
}

#[test]
fn calls_pile_up_nothing_in_a_held_pool() {
    let (pairs, _turn) = (&pairs(2), default_backend());
    alone_in_a_pool(3, || {
        let call = || _ = parallel::multi_pairing(pairs);
        call();
        assert_eq!(measure(|| (0..20).for_each(|_| call())).bytes_current, 0);
    });
}

#[test]
fn lists_leave_no_value_in_freed_memory() {
    let (pairs, _turn) = (&pairs(8), default_backend());
    alone_in_a_pool(2, || {
        let mut values = parallel::pairing_batch(pairs);
        let batch = measure(|| values = parallel::pairing_batch(pairs));
        let product = measure(|| _ = parallel::multi_pairing(pairs));
        // Besides the result, there is no room for even one.
        let value = size_of::<Gt<C>>() as u64;
        assert!(batch.bytes_total < (8 + 1) * value, "{batch:?}");
        assert!(product.bytes_total < value, "{product:?}");
    });
}
