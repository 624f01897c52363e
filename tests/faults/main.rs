//! Awkward conditions: a busy pool, hostile input, pasted text, and other libraries' data.
#![cfg(feature = "alloc")]

#[path = "../support/mod.rs"]
mod support;

mod costs;
mod moduli;
mod peers;
#[cfg(feature = "parallel")]
mod pools;
mod text;
mod towers;

use std::sync::mpsc;
use std::time::Duration;

use sextic::curves::{Affine, Model, Projective};
use sextic::prelude::*;

type C = sextic::Bn254;
type Scalar = sextic::Scalar<C>;

/// G, 2G, 3G, …
fn points<M: Model>(count: usize) -> Vec<Affine<M>> {
    let g = Projective::generator();
    let multiples = Vec::from_iter(std::iter::successors(Some(g), |p| Some(p + g)).take(count));
    let mut points = vec![Affine::identity(); count];
    Projective::batch_normalize(&multiples, &mut points);
    points
}

/// Full-size scalars that look random.
fn scalars(count: usize) -> Vec<Scalar> {
    let first = Scalar::from_be_bytes_reduced(&[0xa7; 64]);
    let powers = std::iter::successors(Some(first), |s| Some(s * first));
    powers.take(count).collect()
}

/// Turns a test that never returns into one that fails.
fn ends(test: fn()) {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        test();
        sender.send(()).unwrap();
    });
    receiver.recv_timeout(Duration::from_secs(240)).unwrap();
}
