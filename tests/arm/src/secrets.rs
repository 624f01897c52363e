//! Constant time: whatever the secret, an operation runs the same instructions on the same addresses.

use std::fmt::{Debug, Display, LowerHex, UpperHex};
use std::hint::black_box;
use std::str::FromStr;

use fastrand::Rng;
use rand::{SeedableRng, rngs::StdRng};
use serde::{Serialize, de::DeserializeOwned};
use sextic::bls::{Basic, SecretKey};
use sextic::curves::{Affine, Model, OnCurve, OnTwist, Projective};
use sextic::fft::Domain;
use sextic::tower::{Quadratic, Small, Tower};
use sextic::{prelude::*, *};

use crate::text::Sheet;
use crate::trace::{Trace, trace};
use crate::twins::{Inputs, ROOM, Subject, subjects};
use crate::{ASSEMBLY, arena, on};

type C = Bls12_381;

const DST: &[u8] = b"SEXTIC-CONSTANT-TIME";

/// Whether traces differ in their instructions, and in the addresses of their data.
fn differences(traces: &[Trace]) -> [bool; 2] {
    let differ = |part: fn(&Trace) -> u64| traces.iter().any(|t| part(t) != part(&traces[0]));
    [differ(|trace| trace.path), differ(|trace| trace.addresses)]
}

/// The traces of `operation` on each secret, which is always at the same address.
fn traces<S: Clone, T>(secrets: &[S], operation: impl Fn(&S) -> T) -> Vec<Trace> {
    let (mut slot, mut traces) = (secrets[0].clone(), Vec::new());
    // Anything lazy is done by the second call.
    black_box(operation(&slot));
    for secret in secrets {
        slot.clone_from(black_box(secret));
        let work = &mut || _ = black_box(operation(black_box(&slot)));
        traces.push(arena::afresh(|| trace(work)));
    }
    traces
}

#[derive(Default)]
struct Tally {
    operations: usize,
    leaks: Vec<String>,
}

impl Tally {
    fn record(&mut self, name: &str, subject: &str, traces: &[Trace]) {
        assert!(traces.len() > 1);
        self.operations += 1;
        if differences(traces) != [false; 2] {
            self.leaks.push(format!("{name}, on {subject}"));
        }
    }
}

/// Checks each expression on each of the secrets, under its own text.
macro_rules! check {
    ($tally:ident, $secret:pat in $secrets:ident: $($operation:expr),+ $(,)?) => {$(
        #[allow(unused_variables)]
        let found = traces(&$secrets, |$secret| $operation);
        $tally.record(stringify!($operation), std::any::type_name_of_val(&$secrets), &found);
    )+};
}

fn kernels(tally: &mut Tally) {
    let rng = &mut Rng::with_seed(2);
    for Subject { p, each_kernel } in subjects() {
        let (mut traces, mut out) = (Vec::<(&str, Vec<Trace>)>::new(), [0; ROOM]);
        for _ in 0..black_box(16) {
            let mut index = 0;
            each_kernel(&Inputs::new(rng, p), &mut |name, call| {
                if index == traces.len() {
                    traces.push((name, Vec::new()));
                }
                traces[index].1.push(trace(&mut || call(out.as_mut_ptr())));
                index += 1;
            });
        }
        for (name, traces) in traces {
            tally.record(name, &format!("{p:x?}"), &traces);
        }
    }
}

fn fields<F: field::Field>(tally: &mut Tally) {
    let element =
        |byte| F::from_coefficients(|i| F::Prime::from_be_bytes_reduced(&[byte + i as u8; 99]));
    let (x, y) = (element(1), element(7));
    let pairs = [
        (x, y),
        (y.square(), y),
        (F::ZERO, F::ZERO),
        (F::ONE, -F::ONE),
        (-F::ONE, -F::ONE),
    ];
    check!(tally, &(a, b) in pairs:
        a + b, a - b, -a, a * b, a.square(), a.invert().unwrap_or(b), a.sqrt().unwrap_or(b),
        a.is_square(), a.ct_eq(&b), a == b, F::sqrt_ratio(&a, &b), a.pow(&b.coefficients()[0].to_words().as_ref()[..1]), F::conditional_select(&a, &b, a.is_zero()),
    );
}

fn scalars() -> [Scalar<C>; 4] {
    [
        Scalar::hash(b"", DST),
        Scalar::ZERO,
        Scalar::ONE,
        -Scalar::ONE,
    ]
}

/// Hex and `serde`, in both directions. A text of the wrong length may still be most of a key.
fn text<T>(tally: &mut Tally, secrets: &[T])
where
    T: Clone + Display + LowerHex + UpperHex + FromStr<Err: Debug> + Serialize + DeserializeOwned,
{
    check!(tally, x in secrets:
        Sheet::formatted(format_args!("{x}")).text().parse::<T>().unwrap(),
        Sheet::formatted(format_args!("\u{feff} {x:X}\r\n")).text().parse::<T>().unwrap(),
        Sheet::formatted(format_args!("{x:x}")).text()[2..].parse::<T>().err().unwrap(),
        Sheet::formatted(format_args!("{x:x}g")).text()[1..].parse::<T>().err().unwrap(),
        Sheet::serialized(x, true).read::<T>(), Sheet::serialized(x, false).read::<T>(),
    );
}

fn lists(tally: &mut Tally) {
    let (g, domain) = (G1::<C>::generator(), Domain::<C>::new(4).unwrap());
    let table = FixedBase::new(&g);
    let secrets = scalars().map(|k| (k, g * k, G1Affine::from(g * k)));
    check!(tally, &(k, p, affine) in secrets:
        &table * k, G1::msm(&[affine; 2], &[k; 2]), G1::batch_normalize(&[p, g], &mut [affine; 2]),
        domain.ifft(&mut [k, k * k, -k, k]), domain.fft(&mut [p, g, -p, p]),
    );
}

fn points<M: Model<Curve = C>>(tally: &mut Tally) {
    let g = Projective::<M>::generator();
    let secrets = scalars().map(|k| (k, g * k, Affine::from(g * k)));
    check!(tally, &(k, p, affine) in secrets:
        p + g, g - affine, p.double(), p == g, Affine::from(p), p * k, p.is_torsion_free(),
        p.clear_cofactor(), Affine::<M>::from_compressed(&affine.to_compressed()).unwrap(),
        Projective::<M>::hash(&k.to_be_bytes(), DST),
    );
}

fn pairings(tally: &mut Tally) {
    let secrets = scalars().map(|k| {
        let (p, q) = (G1::<C>::generator() * k, G2::<C>::generator() * k);
        (
            k,
            G1Affine::from(p),
            G2Affine::from(q),
            Gt::<C>::generator() * k,
        )
    });
    check!(tally, &(k, p, q, f) in secrets:
        k * k, k.invert().unwrap_or(k), k.cmp(&Scalar::ONE), pairing(&p, &q), miller_loop(&[(p, q); 12]), f * k,
        Gt::<C>::from_compressed(&f.to_compressed()).unwrap(), miller_loop_prepared(&[(&p, &q.into())]),
    );
}

fn signatures(tally: &mut Tally) {
    let secrets = [0, 1, 255].map(|byte| [byte; 32]);
    let key = |material: &[u8]| SecretKey::<C>::key_gen(material, b"").unwrap();
    let scheme = Basic::<C>::new();
    check!(tally, bytes in secrets:
        scheme.sign(&key(bytes), bytes), key(bytes).derive_child(1), G1::<Bn254>::hash(bytes, DST).to_compressed(),
        scheme.split(&key(bytes), 2, 1..=2, &mut StdRng::from_seed(*bytes)).unwrap(),
    );
}

/// What must be caught: a secret branch, a secret address alone, and the crate's own variable time.
fn controls() {
    let branch = traces(&[1, 2], |&a| if a < 2 { black_box(a) + 1 } else { a });
    assert!(differences(&branch)[0], "a secret branch went unseen");
    let table = [7u8; 2];
    let lookup = traces(&[0, 1], |&i| black_box(&table)[i]);
    assert_eq!(differences(&lookup), [false, true], "a secret address");
    let multiple = traces(&scalars(), |k| G1::<C>::generator().mul_vartime(k));
    assert_eq!(differences(&multiple), [true; 2], "mul_vartime");
    let hex = traces(&[9u8, 10], |x| {
        Sheet::formatted(format_args!("{x:x}")).text().parse::<u8>()
    });
    assert!(differences(&hex)[0], "the standard library's digits");
    println!("the 4 controls leak");
}

pub fn run() {
    controls();
    for backend in [ASSEMBLY, Backend::Portable] {
        let tally = &mut Tally::default();
        on(backend, || {
            kernels(tally);
            fields::<<C as Tower>::Fp>(tally);
            points::<OnCurve<C>>(tally);
            // Unoptimised, portable kernels are slow to trace. The rest is the same code on either back end.
            if cfg!(debug_assertions) && backend == Backend::Portable {
                return;
            }
            fields::<<C as curves::CurveParams>::ScalarField>(tally);
            fields::<<C as Tower>::Fq>(tally);
            fields::<Quadratic<<C as Tower>::Fq, Small<1, 1>>>(tally);
            points::<OnTwist<C>>(tally);
            pairings(tally);
            signatures(tally);
            lists(tally);
            // Digits and letters at both ends, where white space and a prefix are looked for.
            text(
                tally,
                &[0x00, 0x9a, 0xa9, 0xff].map(|byte| Bytes([byte; 5])),
            );
            text(tally, &scalars());
            text(tally, &scalars().map(|k| k.to_field()));
            text(tally, &scalars().map(|k| G1::<C>::generator() * k));
        });
        let Tally { operations, leaks } = tally;
        println!("{backend}: {} of {operations} operations leak", leaks.len());
        assert!(leaks.is_empty(), "{leaks:#?}");
    }
}
