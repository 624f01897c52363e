//! No call depends on rayon's pool. This test blocks the global pool and forks, so it has its own process.

use std::sync::{Barrier, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use ethereum_support::trapdoor::{Trapdoor, bytes, noise};
use sextic_ethereum::bls;
use sextic_ethereum::kzg::Settings;

const WORKERS: usize = 4;
/// A job that has not returned after so many seconds is taken to hang.
const PATIENCE: u32 = 300;

/// Makes each call that shares out work, and checks its result.
fn every_job(trapdoor: &Trapdoor, settings: &Settings) {
    let values = noise(1, trapdoor.n());
    let (blob, commitment) = (bytes(&values), trapdoor.commitment(&values));
    assert_eq!(settings.blob_to_kzg_commitment(&blob), Ok(commitment));
    let proof = settings.compute_blob_kzg_proof(&blob, &commitment).unwrap();
    let outcome = settings.verify_blob_kzg_proof_batch(&[&blob; 3], &[commitment; 3], &[proof; 3]);
    assert_eq!(outcome, Ok(()));
    let (cells, proofs) = settings.compute_cells_and_kzg_proofs(&blob).unwrap();
    let outcome = settings.verify_cell_kzg_proof_batch(&[commitment; 2], &[0, 1], &cells, &proofs);
    assert_eq!(outcome, Ok(()));
    assert!(bls::eth_aggregate_pubkeys(&[commitment; 100]).is_ok());
}

fn returns(situation: &str, job: fn(&Trapdoor)) {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        job(&Trapdoor::new(1337.into(), 64));
        sender.send(())
    });
    let outcome = receiver.recv_timeout(Duration::from_secs(PATIENCE.into()));
    outcome.expect(situation);
}

#[test]
fn every_job_returns_whatever_the_pool_does() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(WORKERS);
    pool.build_global().unwrap();

    // The thread that holds the lock has a task in its queue that wants it too. To take that task up while
    // waiting for other threads would be a deadlock.
    returns("under a lock, inside the pool", |trapdoor| {
        let settings = &Mutex::new(trapdoor.settings());
        rayon::scope(|scope| {
            let (held, holder) = (settings.lock().unwrap(), rayon::current_thread_index());
            scope.spawn_broadcast(move |_, thread| {
                assert!(Some(thread.index()) != holder || settings.try_lock().is_ok());
            });
            (0..32).for_each(|_| every_job(trapdoor, &held));
        });
    });

    static ALL_BUSY: Barrier = Barrier::new(WORKERS + 1);
    rayon::spawn_broadcast(|_| {
        ALL_BUSY.wait();
        loop {
            thread::park();
        }
    });
    ALL_BUSY.wait();
    returns("on a pool with no free thread", |trapdoor| {
        every_job(trapdoor, &trapdoor.settings());
    });

    #[cfg(unix)]
    returns(
        "in a child process, which has lost the pool's threads",
        |trapdoor| {
            let job = || every_job(trapdoor, &trapdoor.settings());
            assert!(ethereum_support::fork::succeeds(PATIENCE, job));
        },
    );
}
