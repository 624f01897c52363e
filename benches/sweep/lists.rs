//! Sums and multiples of lists of points. The lengths lie on both sides of each change of method.

use std::cell::LazyCell;
use std::iter::zip;

use bench_support::{points, scalars};
use sextic::curves::{Affine, Model, Projective};
use sextic::field::Field;
use sextic::prelude::*;
use sextic::{MsmTable, Scalar};

use crate::table::{Sweep, each};

pub fn rows<M: Model<Curve: Curve>>(sweep: &mut Sweep) {
    let longest = if M::Field::EXTENSION_DEGREE == 1 {
        40_960
    } else {
        4096
    };
    let (points, scalars) = (&points::<M>(longest), &scalars(longest));
    sums(sweep, points, scalars);
    tables(sweep, points, scalars);
    multiples(sweep, points, scalars);
    for n in [1, 2, 3, 4, 6, 7, 8, 16, 64] {
        let messages = &each(0..n, |i| [i; 32]);
        row!(sweep, "hash_each, {n}" => Projective::<M>::hash_each(messages, b"tag"),
            "a loop" => each(messages, |message| Projective::<M>::hash(message, b"tag")));
    }
    for n in [1, 2, 4, 7, 8, 16, 32, 64, 102, 128, 177, 256, 1024] {
        let points = &points[..n];
        row!(sweep, "check_subgroup_batch_vartime, {n}" => Affine::check_subgroup_batch_vartime(points),
            "a loop" => points.iter().all(|point| point.is_torsion_free().into()));
    }
}

/// The scalars' lowest bytes.
fn one_byte<C: Curve>(scalars: &[Scalar<C>]) -> Vec<Scalar<C>> {
    each(scalars, |s| Scalar::from(u64::from(s.to_le_bytes()[0])))
}

/// The points in affine coordinates, by one inversion.
fn normalised<M: Model>(points: &[Projective<M>]) -> Vec<Affine<M>> {
    let mut affine = vec![Affine::identity(); points.len()];
    Projective::batch_normalize(points, &mut affine);
    affine
}

fn sums<M: Model<Curve: Curve>>(
    sweep: &mut Sweep,
    points: &[Affine<M>],
    scalars: &[Scalar<M::Curve>],
) {
    let by_loop = |points: &[Affine<M>], scalars: &[Scalar<M::Curve>]| -> Projective<M> {
        zip(points, scalars)
            .map(|(p, s)| Projective::from(p).mul_vartime(s))
            .sum()
    };
    for n in [1, 2, 3, 4, 6, 8, 10, 12, 16, 24, 32, 64, 256] {
        let (points, scalars) = (&points[..n], &scalars[..n]);
        let (ours, bytes) = (
            || Projective::msm_vartime(points, scalars),
            &one_byte(scalars),
        );
        row!(sweep, "msm_vartime, {n}" => ours(), "msm" => Projective::msm(points, scalars));
        against_words!(sweep, "msm_vartime, {n}" => ours());
        row!(sweep, "msm_vartime by one byte, {n}" => Projective::msm_vartime(points, bytes), "a loop" => by_loop(points, bytes));
        if n <= 16 {
            row!(sweep, "msm_vartime, {n}" => ours(), "a loop" => by_loop(points, scalars));
            row!(sweep, "msm, {n}" => Projective::msm(points, scalars),
                "a loop" => zip(points, scalars).map(|(p, s)| p * s).sum::<Projective<M>>());
        }
    }
    for n in [1, 2, 4, 16, 25, 30, 40, 50, 57, 65, 128, 257, 1024, 4096] {
        let points = &points[..n];
        row!(sweep, "sum_vartime, {n}" => Projective::sum_vartime(points),
            "a loop" => points.iter().fold(Projective::identity(), |sum, point| sum + point));
    }
}

fn tables<M: Model<Curve: Curve>>(
    sweep: &mut Sweep,
    points: &[Affine<M>],
    scalars: &[Scalar<M::Curve>],
) {
    for n in [1, 2, 3, 4, 8, 64, 256, 4096, 40_960]
        .into_iter()
        .filter(|&n| n <= points.len())
    {
        let (points, scalars) = (&points[..n], &scalars[..n]);
        let plain = |scalars| Projective::msm_vartime(points, scalars);
        // The first sample pays for a table, and the median leaves that sample out.
        let table = LazyCell::new(|| MsmTable::new(points));
        row!(sweep, "MsmTable, {n}" => table.msm_vartime(scalars), "no table" => plain(scalars));
        let (compact, bytes) = (
            LazyCell::new(|| MsmTable::compact(points)),
            &one_byte(scalars),
        );
        row!(sweep, "MsmTable by one byte, {n}" => table.msm_vartime(bytes),
            "no table" => Projective::msm_vartime(points, bytes));
        if n <= 64 {
            row!(sweep, "MsmTable::compact, {n}" => compact.msm_vartime(scalars), "no table" => plain(scalars));
        }
        for used in [1, 3, 16, 40, 128].into_iter().filter(|_| n == 4096) {
            let sparse = &each(0..n, |i| if i < used { scalars[i] } else { Scalar::ZERO });
            row!(sweep, "MsmTable, {n} with {used} not zero" => table.msm_vartime(sparse),
                "no table" => Projective::msm_vartime(points, sparse));
        }
    }
}

fn multiples<M: Model<Curve: Curve>>(
    sweep: &mut Sweep,
    points: &[Affine<M>],
    scalars: &[Scalar<M::Curve>],
) {
    let base = &Projective::from(points[0]).double();
    let by_loop =
        |scalars: &[Scalar<M::Curve>]| normalised(&each(scalars, |s| base.mul_vartime(s)));
    for n in [1, 2, 3, 4, 6, 7, 8, 10, 16, 22, 32, 48, 64, 70, 128] {
        let (points, scalars) = (&points[..n], &scalars[..n]);
        let bytes = &one_byte(scalars);
        row!(sweep, "mul_each, {n}" => Projective::mul_each(points, scalars),
            "a loop" => normalised(&each(zip(points, scalars), |(p, s)| p * s)));
        row!(sweep, "multiples_vartime, {n}" => base.multiples_vartime(scalars), "a loop" => by_loop(scalars));
        row!(sweep, "multiples_vartime by one byte, {n}" => base.multiples_vartime(bytes), "a loop" => by_loop(bytes));
    }
    for n in [1, 2, 16] {
        let points = &each(&points[..n], |point| base + point);
        row!(sweep, "batch_normalize, {n}" => normalised(points), "a loop" => each(points, Affine::from));
    }
}
