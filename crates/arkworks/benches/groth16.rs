//! Times Groth16 on BN254 beside ark-groth16, on one thread and on each back end that the build has.
//!
//! The arguments choose among the jobs `prove`, `load`, `verify`, `setup` and `threads`, and give the base-2
//! logarithms of the circuits' sizes. The default is every job, at 2^12 and 2^15 constraints.

use std::hint::black_box;
use std::time::{Duration, Instant};

use ark_bn254::Bn254;
use ark_groth16::{Groth16, ProvingKey, prepare_verifying_key};
use ark_serialize::{CanonicalDeserialize, CanonicalSerialize, Compress};
use ark_std::test_rng;
use bench_support::circuit::{Circuit, Witness, matrices};
use bench_support::table::{self, VECTORS, backends, label};
use bench_support::{median, median_ratio};
use rayon::{ThreadPool, ThreadPoolBuilder};
use sextic_arkworks::groth16::{Prover, Verifier, generate_key};

const JOBS: [&str; 5] = ["prove", "load", "verify", "setup", "threads"];

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64() * 1e3
}

/// Takes samples in turn for two seconds. Prints the median time of `baseline`, and for each back end the median
/// time of `ours` and the median ratio. `ours` gets the back end's index.
fn compare<T, U>(name: &str, baseline: impl Fn() -> T, ours: impl Fn(usize) -> U) {
    let (backends, start) = (backends(&VECTORS), Instant::now());
    let (mut theirs, mut columns) = (Vec::new(), vec![Vec::new(); backends.len()]);
    while start.elapsed() < Duration::from_secs(2) {
        theirs.push(milliseconds(&baseline));
        for (index, backend) in backends.iter().enumerate() {
            backend.set_as_limit();
            columns[index].push(milliseconds(|| ours(index)));
        }
    }
    let mut cells = vec![table::number(median(&theirs))];
    cells.extend(
        columns
            .iter()
            .map(|times| table::cell(median(times), median_ratio(times, &theirs))),
    );
    table::row(&[name], cells);
}

fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .unwrap()
}

fn prove(name: &str, circuit: Circuit, key: &ProvingKey<Bn254>) {
    let (prover, expected) = (Prover::new(key).unwrap(), std::cell::OnceCell::new());
    compare(
        name,
        || {
            let proof =
                Groth16::<Bn254>::create_random_proof_with_reduction(circuit, key, &mut test_rng());
            expected.get_or_init(|| proof.unwrap())
        },
        |_| {
            assert_eq!(
                prover.prove_vartime(circuit, &mut test_rng()).ok().as_ref(),
                expected.get()
            )
        },
    );
}

fn load(name: &str, key: &ProvingKey<Bn254>) {
    let mut bytes = Vec::new();
    key.serialize_compressed(&mut bytes).unwrap();
    compare(
        name,
        || ProvingKey::<Bn254>::deserialize_compressed(&*bytes).unwrap(),
        |_| Prover::<Bn254>::from_bytes(&bytes, Compress::Yes).unwrap(),
    );
}

fn setup(name: &str, circuit: Circuit) {
    compare(
        name,
        || {
            Groth16::<Bn254>::generate_random_parameters_with_reduction(circuit, &mut test_rng())
                .unwrap()
        },
        |_| generate_key::<Bn254>(circuit, &mut test_rng()).unwrap(),
    );
}

fn verify(inputs: usize) {
    let circuit = Circuit {
        witness: Witness::Full,
        size: 64,
        inputs,
    };
    let key = generate_key::<Bn254>(circuit, &mut test_rng()).unwrap();
    let proof = Prover::new(&key)
        .unwrap()
        .prove_vartime(circuit, &mut test_rng())
        .unwrap();
    let (prepared, values) = (
        prepare_verifying_key(&key.vk),
        &matrices(circuit).1[1..=inputs],
    );
    let verifiers = Vec::from_iter(backends(&VECTORS).into_iter().map(|backend| {
        backend.set_as_limit();
        Verifier::new(&key.vk).unwrap()
    }));
    compare(
        &format!("verify, inputs: {inputs}"),
        || {
            assert_eq!(
                Groth16::<Bn254>::verify_proof(&prepared, &proof, values),
                Ok(true)
            )
        },
        |backend| verifiers[backend].verify(&proof, values).unwrap(),
    );
}

/// A row that says how many times faster two threads prove from matrices than one, on the fastest back end.
fn threads(name: &str, circuit: Circuit, key: &ProvingKey<Bn254>) -> [String; 2] {
    let (prover, (matrices, assignment)) = (Prover::new(key).unwrap(), matrices(circuit));
    let prove = || {
        prover
            .prove_with_matrices_vartime(&matrices, &assignment, &mut test_rng())
            .unwrap()
    };
    let pools = [pool(1), pool(2)];
    let samples = [(); 9].map(|()| {
        pools
            .each_ref()
            .map(|pool| pool.install(|| milliseconds(prove)))
    });
    let gain = median(&samples.map(|[one, two]| one / two));
    [name.into(), format!("{gain:.2}")]
}

fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let (mut jobs, mut logs) = (Vec::new(), Vec::new());
    for word in &arguments {
        match word.parse() {
            Ok(log @ 6..=26u32) => logs.push(log),
            _ if JOBS.contains(&word.as_str()) => jobs.push(word.as_str()),
            _ => return eprintln!("{word} is neither a number from 6 to 26 nor one of {JOBS:?}"),
        }
    }
    let jobs = if jobs.is_empty() { JOBS.into() } else { jobs };
    let logs = if logs.is_empty() { vec![12, 15] } else { logs };

    if !cfg!(all(target_feature = "bmi2", target_feature = "adx")) {
        println!(
            "arkworks runs without its assembly, which needs RUSTFLAGS='-C target-feature=+bmi2,+adx'."
        );
    }
    let columns = ["arkworks"]
        .into_iter()
        .chain(backends(&VECTORS).into_iter().map(label));
    table::header(&["Job"], columns.map(|name| format!("{name}, ms")));

    let (one, mut gains) = (pool(1), Vec::new());
    if jobs.contains(&"verify") {
        one.install(|| [1, 32].map(verify));
    }
    for log in logs.into_iter().filter(|_| jobs != ["verify"]) {
        for witness in [Witness::Full, Witness::Bits] {
            let circuit = Circuit {
                witness,
                size: 1 << log,
                inputs: 1,
            };
            let key = generate_key(circuit, &mut test_rng()).unwrap();
            let size = format!("2^{log}, {witness:?}").to_lowercase();
            for &job in &jobs {
                let name = &format!("{job}, {size}");
                match job {
                    "prove" => one.install(|| prove(name, circuit, &key)),
                    "load" => one.install(|| load(name, &key)),
                    "setup" => one.install(|| setup(name, circuit)),
                    "threads" => gains.push(threads(
                        &format!("prove from matrices, {size}"),
                        circuit,
                        &key,
                    )),
                    _ => {}
                }
            }
        }
    }
    if !gains.is_empty() {
        table::header(&["Job"], ["Speed-up on two threads"]);
        gains
            .iter()
            .for_each(|[name, gain]| table::row(&[name], [gain]));
    }
}
