//! The parallel functions against the serial ones.

use std::sync::Barrier;

use rand::SeedableRng;
use rand::rngs::StdRng;
use sextic::__internals::Plan;
use sextic::bls::{Augmented, Basic, Error, MinSig, Mode, Scheme, Variant};
use sextic::parallel;
use sextic::*;
use sextic_suite::fixtures::{Pair, small_pairs};
use sextic_suite::signatures::{Entry, crowded, offset};
use sextic_suite::support::{ends, on_each_backend};
use sextic_suite::threads::*;
use sextic_suite::toys::ToyBn62NegM as Toy;

#[test]
fn lists_of_every_length_give_the_serial_values() {
    let mut pairs = small_pairs::<Toy>(300);
    (pairs[2].0, pairs[17].1) = (G1Affine::identity(), G2Affine::identity());
    let values = pairing_batch(&pairs);
    on_each_pool(&|threads| {
        for len in (0..=33).chain([63, 64, 65, 129, 300]) {
            let (pairs, values) = (&pairs[..len], &values[..len]);
            let product = values.iter().fold(Gt::identity(), |a, b| a + *b);
            assert_eq!(parallel::multi_pairing(pairs), product, "{len}, {threads}");
            assert_eq!(parallel::pairing_batch(pairs), values, "{len}, {threads}");
            if [0, 1, 2, 33].contains(&len) {
                let value = parallel::miller_loop(pairs).final_exponentiation();
                assert_eq!(value, product, "{len}, {threads}");
            }
        }
    });
}

#[test]
fn a_check_counts_every_pair() {
    let halves = small_pairs::<Toy>(33).into_iter();
    let pairs = Vec::from_iter(halves.flat_map(|(p, q)| [(p, q), (-p, q)]));
    on_each_pool(&|threads| {
        for len in (0..=5).chain([16, 17, 32, 33, 65, 66]) {
            let holds = bool::from(parallel::pairing_check(&pairs[..len]));
            assert_eq!(holds, len % 2 == 0, "{len}, {threads}");
        }
        let trivial = (G1Affine::identity(), pairs[0].1);
        assert!(bool::from(parallel::pairing_check(&[trivial])));
    });
}

#[test]
fn a_batch_of_signatures_counts_every_entry() {
    fn test<V: Variant, M: Mode>(scheme: Scheme<Toy, V, M>, messages: &[u8], step: usize) {
        let entries = crowded(&scheme, messages.iter().copied());
        let verdict = |entries: &[Entry<Toy, V>]| {
            let batch = entries.iter().map(|e| (&e.0, &e.1, &e.2));
            parallel::verify_batch(&scheme, batch, &mut StdRng::seed_from_u64(6))
        };
        on_each_pool(&|threads| {
            assert_eq!(verdict(&[]), Err(Error::Empty));
            assert_eq!(verdict(&entries), Ok(()), "{threads}");
            for index in (0..entries.len()).rev().step_by(step) {
                let verdict = verdict(&offset(&entries, index));
                assert_eq!(verdict, Err(Error::Invalid), "{index}, {threads}");
            }
        });
    }
    test(Basic::<_>::new(), &[1], 1);
    test(Basic::<_>::new(), &[2, 1, 2, 3, 2], 1);
    test(Augmented::<_>::new(), &[1, 1, 2, 1], 1);
    // One message in several parts, and more parts than threads.
    test(Basic::<_, MinSig>::new(), &[1; 40], 13);
    test(Basic::<_, MinSig>::new(), &Vec::from_iter(0..129), 129);
}

#[test]
fn identities_give_one_on_every_pool() {
    let (p, q) = small_pairs::<Toy>(1)[0];
    let (no_p, no_q) = (G1Affine::identity(), G2Affine::identity());
    on_each_pool(&|threads| {
        for (p, q) in [(no_p, q), (p, no_q), (no_p, no_q)] {
            assert_eq!(parallel::pairing(&p, &q), Gt::identity(), "{threads}");
            assert_eq!(parallel::beta_weil(&p, &q), Gt::identity(), "{threads}");
        }
    });
}

#[test]
fn plans_use_the_threads_and_no_more() {
    fn test<C: Curve>() {
        for threads in 2..=8 {
            assert_eq!(Plan::<C>::pairing(threads).tasks(), threads, "{}", C::NAME);
            let tasks = Plan::<C>::beta_weil(threads).tasks();
            assert!((threads - 1..=threads).contains(&tasks), "{threads}");
        }
        assert!(Plan::<C>::beta_weil(usize::MAX).tasks() < 64);
    }
    on_each_backend(|_| {
        test::<Bn638>();
        test::<Bls12_638>();
    });
}

fn all_four_agree(pairs: &[Pair<Toy>]) {
    let (p, q) = &pairs[0];
    assert_eq!(parallel::pairing(p, q), pairing(p, q));
    assert_eq!(parallel::beta_weil(p, q), beta_weil(p, q));
    assert_eq!(parallel::multi_pairing(pairs), multi_pairing(pairs));
    assert_eq!(parallel::pairing_batch(pairs), pairing_batch(pairs));
}

#[test]
fn calls_from_tasks_and_from_many_threads_end() {
    ends(|| {
        let pairs = &small_pairs::<Toy>(9);
        for threads in [1, 2, 3] {
            let pool = &pool(threads);
            std::thread::scope(|callers| {
                for _ in 0..6 {
                    // From outside any pool, and from tasks that outnumber a pool's threads.
                    callers.spawn(|| (0..8).for_each(|_| all_four_agree(pairs)));
                    callers.spawn(|| {
                        pool.scope(|tasks| {
                            (0..8).for_each(|_| tasks.spawn(|_| all_four_agree(pairs)));
                        });
                    });
                }
            });
        }
    });
}

#[test]
fn calls_end_when_every_other_thread_is_blocked() {
    ends(|| {
        let pairs = &small_pairs::<Toy>(9);
        for threads in [2, 3] {
            let barrier = Barrier::new(threads);
            pool(threads).broadcast(|thread| {
                barrier.wait();
                if thread.index() == 0 {
                    all_four_agree(pairs);
                }
                barrier.wait();
            });
        }
    });
}
