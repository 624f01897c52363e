//! FFTs, and arithmetic on slices of scalars.

use std::hint::black_box as opaque;
use std::iter::zip;

use bench_support::{limited, points, scalar, scalars, work};
use sextic::curves::OnCurve;
use sextic::fft::{Domain, Element};
use sextic::prelude::*;
use sextic::{Backend, G1, Scalar, slices};

use crate::table::{LIMIT, Sweep, each};

pub fn rows<C: Curve>(sweep: &mut Sweep) {
    let (values, points) = (
        scalars::<C>(1 << 14),
        each(points::<OnCurve<C>>(64), G1::<C>::from),
    );
    for n in [1, 2, 4, 8, 16, 32, 64, 128, 1024, 1 << 14] {
        // A curve has domains only up to the power of two in r − 1.
        let Ok(domain) = &Domain::<C>::new(n) else {
            break;
        };
        let coset = &domain.coset(scalar(1)).expect("the shift is not zero");
        against_words(sweep, &format!("scalars, {n}"), domain, &values[..n]);
        against_words(
            sweep,
            &format!("scalars on a coset, {n}"),
            coset,
            &values[..n],
        );
        if n <= points.len() {
            against_words(sweep, &format!("points, {n}"), domain, &points[..n]);
        }
        let (a, b) = (&mut values[..n].to_vec(), &mut values[..n].to_vec());
        row!(sweep, "ifft, {n}" => domain.ifft(a),
            "fft and a scaling" => (domain.fft(b), slices::scale(b, values[0])));
        row!(sweep, "fft_bit_reversed, {n}" => domain.fft_bit_reversed(a), "fft" => domain.fft(b));
        row!(sweep, "ifft_bit_reversed, {n}" => domain.ifft_bit_reversed(a), "ifft" => domain.ifft(b));
    }
    for n in [1, 2, 4, 8, 16, 32, 64, 128, 256, 4096] {
        against_loops(sweep, &values[..n]);
    }
}

fn against_words<C: Curve, T: Element<C> + Clone>(
    sweep: &mut Sweep,
    what: &str,
    domain: &Domain<C>,
    values: &[T],
) {
    let (a, b) = (&mut values.to_vec(), &mut values.to_vec());
    let both = [
        work(|| domain.fft(a)),
        limited(Backend::Adx, || domain.fft(b)),
    ];
    sweep.row(&format!("fft of {what}"), "words", LIMIT, both);
    let both = [
        work(|| domain.ifft(a)),
        limited(Backend::Adx, || domain.ifft(b)),
    ];
    sweep.row(&format!("ifft of {what}"), "words", LIMIT, both);
}

/// A loop over two lists that reports unequal lengths, as the functions on slices do.
fn each_pair<T>(a: &mut [T], b: &[T], f: impl Fn(&mut T, &T)) -> Result<(), [usize; 2]> {
    if a.len() != b.len() {
        return Err([a.len(), b.len()]);
    }
    zip(a, b).for_each(|(a, b)| f(a, b));
    Ok(())
}

fn against_loops<C: Curve>(sweep: &mut Sweep, values: &[Scalar<C>]) {
    let (n, x) = (values.len(), scalar::<C>(1));
    let (a, b) = (&mut values.to_vec()[..], &mut values.to_vec()[..]);
    row!(sweep, "slices::add, {n}" => slices::add(a, values), "a loop" => each_pair(b, values, |b, v| *b += v));
    row!(sweep, "slices::sub, {n}" => slices::sub(a, values), "a loop" => each_pair(b, values, |b, v| *b -= v));
    row!(sweep, "slices::mul, {n}" => slices::mul(a, values), "a loop" => each_pair(b, values, |b, v| *b *= v));
    row!(sweep, "slices::scale, {n}" => slices::scale(a, x), "a loop" => b.iter_mut().for_each(|b| *b *= x));
    row!(sweep, "slices::add_scaled, {n}" => slices::add_scaled(a, values, x),
        "a loop" => each_pair(b, values, |b, v| *b += x * v));
    row!(sweep, "slices::scale_by_powers, {n}" => slices::scale_by_powers(a, x),
        "a loop" => b.iter_mut().fold(Scalar::ONE, |power, b| { *b *= power; power * x }));
    row!(sweep, "slices::inner_product, {n}" => slices::inner_product(opaque(a), values),
        "a loop" => zip(opaque(&*b), values).map(|(b, v)| *b * v).sum::<Scalar<C>>());
    row!(sweep, "slices::evaluate, {n}" => slices::evaluate(opaque(values), x),
        "a loop" => opaque(values).iter().rfold(Scalar::ZERO, |sum, c| sum * x + c));
    row!(sweep, "slices::invert, {n}" => slices::invert(a),
        "a loop" => b.iter_mut().for_each(|b| *b = b.invert().unwrap_or(Scalar::ZERO)));
}
