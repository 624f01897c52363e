//! The towers T1, T2 and T3 of Costello, Lauter and Naehrig, ePrint 2011/465. Each reduces once
//! for each coefficient of its result.

use std::hint::black_box;

use bench_support::{Work, work};
use sextic::__internals::{AnyCpu, Carrier, Generator, InWords, Ring, TargetOver, Value, Values};
use sextic::Curve;
use sextic::field::{Field, PrimeField};
use sextic::prelude::Field as _;
use sextic::tower::CoefficientOrder::{self, CubicOverQuadratic, Direct, QuadraticOverCubic};
use sextic::tower::{Cubic, Fk, NonResidue, Quadratic, SexticExtension};

use crate::Report;
use crate::formulas::{RawField, linear, on_residues};

/// T3 is the engine's two extensions, stacked the other way round.
type T3<F, X> = Quadratic<Cubic<F, X>, Generator>;

/// The factors of 13 of the 17 products in Montgomery's formula for six terms (*Five, six, and
/// seven-term Karatsuba-like formulae*). The others are a0, a1, a4 and a5.
#[inline(never)]
fn sums<F: Ring>([a0, a1, a2, a3, a4, a5]: &[F; 6]) -> ([F; 6], [F; 7]) {
    let pairs: [F; 6] =
        linear!(|a0, a1, a2, a3, a4, a5| [a2 + a3, a1 - a4, a1 + a2, a3 + a4, a0 + a1, a4 + a5]);
    let [_, _, a12, a34, a01, a45] = &pairs;
    let longer = linear!(|a0, a2, a3, a5, a12, a34, a01, a45| [
        a0 + a12 + a34 + a5,
        a12 + a45,
        a01 + a34,
        a0 - a2 - a5,
        a0 + a3 - a5,
        a0 + a12,
        a3 + a45
    ]);
    (pairs, longer)
}

/// Factor `i` of the 17.
fn factor<'a, F>(a: &'a [F; 6], (pairs, longer): &'a ([F; 6], [F; 7]), i: usize) -> &'a F {
    match i {
        0..7 => &longer[i],
        7..13 => &pairs[i - 7],
        _ => &a[[0, 1, 4, 5][i - 13]],
    }
}

/// Combines the 17 products `m(i)`, and folds the result by w⁶ = ξ.
#[inline(always)]
fn interpolate<F: RawField, X: NonResidue>(m: impl Fn(usize) -> F::Wide) -> [F; 6] {
    let (m0, m1, m2, m3, m4, m5) = (&m(0), &m(1), &m(2), &m(3), &m(4), &m(5));
    let (m6, m7, m8, m9, m10, m11) = (&m(6), &m(7), &m(8), &m(9), &m(10), &m(11));
    let (m12, m13, m14, m15, m16) = (&m(12), &m(13), &m(14), &m(15), &m(16));
    let s0: &F::Wide = &linear!(|m0, m16| [m0 - m16]);
    let s1: &F::Wide = &linear!(|m7, s0| [m7 - s0]);
    let s2: &F::Wide = &linear!(|m13, s1| [m13 + s1]);
    let s3: &F::Wide = &linear!(|m1, m12| [m1 - m12]);
    let s4: &F::Wide = &linear!(|m5, m9| [m5 - m9]);
    let s5: &F::Wide = &linear!(|m2, m8| [m2 + m8]);
    let s6: &F::Wide = &linear!(|m6, m10| [m6 - m10]);
    let s7: &F::Wide = &linear!(|m1, s2| [m1 + s2]);
    let s8: &F::Wide = &linear!(|m8, m15| [m8 - m15]);
    let s9: &F::Wide = &linear!(|m11, s5| [m11 - s5]);
    let s10: &F::Wide = &linear!(|m4, s7| [m4 - s7]);
    let s11: &F::Wide = &linear!(|m3, s2| [m3 - s2]);
    let s12: &F::Wide = &linear!(|m2, s6| [m2 + s6]);
    let s13: &F::Wide = &linear!(|m11, s4| [m11 - s4]);
    [
        F::reduce(&mut linear!(|m9, m13, m14, s3, s8, s11, s12| [m13
            + (s12 + s3.by::<2>() + s8.by::<2>() - m9 - s11 - m14.by::<3>())
                .times::<X>()])),
        F::reduce(&mut linear!(|m6, m10, m11, m13, m14, s3, s5, s11| [m11
            - m13
            - m14
            + (s11 + m10.by::<2>() + m14.by::<2>() - m6 - s3 - s5)
                .times::<X>()])),
        F::reduce(&mut linear!(|m12, m14, m15, s6, s13| [
            m14.by::<2>() - s13 + (s6 + m15.by::<2>() - m12).times::<X>()
        ])),
        F::reduce(&mut linear!(|m5, m9, m12, m15, m16, s9, s10| [s9
            + s10
            + m9.by::<2>()
            + m15.by::<2>()
            - m5
            + (m12 - m15 - m16).times::<X>()])),
        F::reduce(&mut linear!(|m10, m14, m15, m16, s4, s9, s10| [s4
            - m10
            - s10
            - m14.by::<2>()
            - s9.by::<2>()
            - m15.by::<3>()
            + m16.times::<X>()])),
        F::reduce(&mut linear!(|m0, m14, s3, s8, s12, s13| [m0
            + s13
            + m14.by::<2>()
            - s3
            - s12
            - s8.by::<2>()])),
    ]
}

#[inline(never)]
fn t2_product<F: RawField, X: NonResidue>(a: &[F; 6], b: &[F; 6]) -> [F; 6] {
    let (left, right) = (&sums(a), &sums(b));
    interpolate::<F, X>(|i| factor(a, left, i).mul_wide(factor(b, right, i)))
}

#[inline(never)]
fn t2_square<F: RawField, X: NonResidue>(a: &[F; 6]) -> [F; 6] {
    let sums = &sums(a);
    interpolate::<F, X>(|i| factor(a, sums, i).square_wide())
}

/// A tower's name, its product and its square.
type Entry = (&'static str, [Work<'static>; 2]);

/// Checks and times a tower whose coefficients come in `order`. `enter` and `leave` convert them.
fn entry<C: Curve, T: Copy + 'static>(
    (name, order): (&'static str, CoefficientOrder),
    (enter, leave): (impl Fn(&[C::Fq; 6]) -> T, impl Fn(&T) -> [C::Fq; 6]),
    (product, square): (impl Fn(&T, &T) -> T + 'static, impl Fn(&T) -> T + 'static),
) -> Entry {
    let [f, g] = [1, 101].map(|seed| {
        Fk::<C>::from_coefficients(|i| C::Fp::from_be_bytes_reduced(&[seed + i as u8; 300]))
    });
    let [a, b] = [f, g].map(|f| enter(&Direct.convert(order, f.to_powers())));
    let results = [product(&a, &b), square(&a)];
    let results = results.map(|c| Fk::<C>::from_powers(order.convert(Direct, leave(&c))));
    assert_eq!(results, [f * g, f.square()], "{name} on {}", C::NAME);
    let product = work(move || product(black_box(&a), &b));
    (name, [product, work(move || square(black_box(&a)))])
}

/// A tower of the engine's own extensions.
fn stacked<C: Curve, T: Value<Base: Carrier<Native = C::Fp>>>(
    cpu: <T::Base as Carrier>::Cpu,
    tower: (&'static str, CoefficientOrder),
) -> Entry {
    use sextic::__internals::Value;
    let conversions = (|c: &[C::Fq; 6]| T::enter(cpu, c), T::leave);
    entry::<C, T>(tower, conversions, (Value::mul, Value::square))
}

fn on<C: Curve, K: Carrier<Native = C::Fp>>(
    cpu: K::Cpu,
    carrier: &str,
    report: Report,
    t2: Option<Entry>,
) {
    let t1 = stacked::<C, TargetOver<C, K>>(cpu, ("T1", CubicOverQuadratic));
    let t3 = stacked::<C, T3<C::FqOver<K>, C::Xi>>(cpu, ("T3", QuadraticOverCubic));
    let (products, squares) = [Some(t1), t2, Some(t3)]
        .into_iter()
        .flatten()
        .map(|(name, [product, square])| ((name, product), (name, square)))
        .unzip();
    for (name, entries) in [("product", products), ("square", squares)] {
        report.compare(&format!("{}, {name}, {carrier}", C::NAME), 1, entries);
    }
}

/// T2 runs on words alone: its factors are longer sums than a residue system is made for.
pub fn compare<C: Curve<Fq: RawField>>(report: Report) {
    let formulas = (t2_product::<C::Fq, C::Xi>, t2_square::<C::Fq, C::Xi>);
    let t2 = entry::<C, _>(("T2", Direct), (|c| *c, |c| *c), formulas);
    on::<C, InWords<C::Fp>>(AnyCpu, "mulx/adx", report, Some(t2));
    on_residues!(on::<C>(report, None));
}
