//! The towers T1, T2 and T3 of Costello, Lauter and Naehrig, ePrint 2011/465. Each reduces once
//! for each coefficient of its result.

use std::hint::black_box;

use sextic::__internals::{Across, Carrier, Cpu, Generator, Ring, Vector, pass, words};
use sextic::Curve;
use sextic::field::{Field, PrimeField};
use sextic::tower::CoefficientOrder::{self, CubicOverQuadratic, Direct, QuadraticOverCubic};
use sextic::tower::{Cubic, Fk, NonResidue, Quadratic, SexticExtension};

use crate::Report;
use crate::support::work;

/// T3 is the engine's two extensions, stacked the other way round.
type T3<F, X> = Quadratic<Cubic<F, X>, Generator>;

/// The factors of 13 of the 17 products in Montgomery's formula for six terms (*Five, six, and
/// seven-term Karatsuba-like formulae*). The others are a0, a1, a4 and a5.
#[inline(never)]
fn sums<F: Ring>([a0, a1, a2, a3, a4, a5]: &[F; 6]) -> ([F; 6], [F; 7]) {
    let pairs: [F; 6] =
        pass!(|a0, a1, a2, a3, a4, a5| [a2 + a3, a1 - a4, a1 + a2, a3 + a4, a0 + a1, a4 + a5]);
    let [_, _, a12, a34, a01, a45] = &pairs;
    let longer = pass!(|a0, a2, a3, a5, a12, a34, a01, a45| [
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
fn interpolate<F: Ring, X: NonResidue>(m: impl Fn(usize) -> F::Wide) -> [F; 6] {
    let (m0, m1, m2, m3, m4, m5) = (&m(0), &m(1), &m(2), &m(3), &m(4), &m(5));
    let (m6, m7, m8, m9, m10, m11) = (&m(6), &m(7), &m(8), &m(9), &m(10), &m(11));
    let (m12, m13, m14, m15, m16) = (&m(12), &m(13), &m(14), &m(15), &m(16));
    let s0: &F::Wide = &pass!(|m0, m16| [m0 - m16]);
    let s1: &F::Wide = &pass!(|m7, s0| [m7 - s0]);
    let s2: &F::Wide = &pass!(|m13, s1| [m13 + s1]);
    let s3: &F::Wide = &pass!(|m1, m12| [m1 - m12]);
    let s4: &F::Wide = &pass!(|m5, m9| [m5 - m9]);
    let s5: &F::Wide = &pass!(|m2, m8| [m2 + m8]);
    let s6: &F::Wide = &pass!(|m6, m10| [m6 - m10]);
    let s7: &F::Wide = &pass!(|m1, s2| [m1 + s2]);
    let s8: &F::Wide = &pass!(|m8, m15| [m8 - m15]);
    let s9: &F::Wide = &pass!(|m11, s5| [m11 - s5]);
    let s10: &F::Wide = &pass!(|m4, s7| [m4 - s7]);
    let s11: &F::Wide = &pass!(|m3, s2| [m3 - s2]);
    let s12: &F::Wide = &pass!(|m2, s6| [m2 + s6]);
    let s13: &F::Wide = &pass!(|m11, s4| [m11 - s4]);
    [
        F::reduce(&mut pass!(|m9, m13, m14, s3, s8, s11, s12| [m13
            + (s12 + s3.by(2) + s8.by(2) - m9 - s11 - m14.by(3))
                .times::<X>()])),
        F::reduce(&mut pass!(|m6, m10, m11, m13, m14, s3, s5, s11| [m11
            - m13
            - m14
            + (s11 + m10.by(2) + m14.by(2) - m6 - s3 - s5).times::<X>()])),
        F::reduce(&mut pass!(|m12, m14, m15, s6, s13| [
            m14.by(2) - s13 + (s6 + m15.by(2) - m12).times::<X>()
        ])),
        F::reduce(&mut pass!(|m5, m9, m12, m15, m16, s9, s10| [s9
            + s10
            + m9.by(2)
            + m15.by(2)
            - m5
            + (m12 - m15 - m16).times::<X>()])),
        F::reduce(&mut pass!(|m10, m14, m15, m16, s4, s9, s10| [s4
            - m10
            - s10
            - m14.by(2)
            - s9.by(2)
            - m15.by(3)
            + m16.times::<X>()])),
        F::reduce(&mut pass!(|m0, m14, s3, s8, s12, s13| [m0
            + s13
            + m14.by(2)
            - s3
            - s12
            - s8.by(2)])),
    ]
}

#[inline(never)]
fn t2_product<F: Ring, X: NonResidue>(a: &[F; 6], b: &[F; 6]) -> [F; 6] {
    let (left, right) = (&sums(a), &sums(b));
    interpolate::<F, X>(|i| factor(a, left, i).mul_wide(factor(b, right, i)))
}

#[inline(never)]
fn t2_square<F: Ring, X: NonResidue>(a: &[F; 6]) -> [F; 6] {
    let sums = &sums(a);
    interpolate::<F, X>(|i| factor(a, sums, i).square_wide())
}

/// Six values as one vector.
fn join<F: Ring, V: Vector<Base = F::Base>>(parts: [F; 6]) -> V {
    V::from_flat(|i| parts[i / F::DEGREE].flat()[i % F::DEGREE])
}

fn split<F: Ring, V: Vector<Base = F::Base>>(whole: V) -> [F; 6] {
    std::array::from_fn(|j| F::from_flat(|i| whole.flat()[j * F::DEGREE + i]))
}

fn on<C: Curve, K: Carrier>(report: Report, carrier: &str) {
    let Some(cpu) = K::Cpu::detect() else { return };
    let element = |seed: u8| {
        Fk::<C>::from_coefficients(|i| C::Fp::from_be_bytes_reduced(&[seed + i as u8; 300]))
    };
    let (a, b) = (element(1), element(101));
    let enter = |order: CoefficientOrder| {
        let coefficients = |f: Fk<C>| Direct.convert(order, f.to_powers());
        [a, b].map(|f| coefficients(f).map(|c| C::FqOver::<K>::constant(cpu, words(&c))))
    };
    let check = |order: CoefficientOrder, results: [[C::FqOver<K>; 6]; 2]| {
        let leave = |c: [C::FqOver<K>; 6]| order.convert(Direct, c).map(|c| c.unpack()[0]);
        let results = results.map(|c| Fk::<C>::from_powers(leave(c)));
        assert_eq!(results, [a * b, a.square()], "{order:?} on {}", C::NAME);
    };

    let [a1, b1]: &[Across<C, K>; 2] = &enter(CubicOverQuadratic).map(join);
    let [a2, b2] = &enter(Direct);
    let [a3, b3]: &[T3<C::FqOver<K>, C::Xi>; 2] = &enter(QuadraticOverCubic).map(join);
    let (product, square) = (t2_product::<_, C::Xi>, t2_square::<_, C::Xi>);
    check(
        CubicOverQuadratic,
        [a1.product(b1), a1.squared()].map(split),
    );
    check(Direct, [product(a2, b2), square(a2)]);
    check(
        QuadraticOverCubic,
        [a3.product(b3), a3.squared()].map(split),
    );

    let products = vec![
        ("T1", work(|| black_box(a1).product(b1))),
        ("T2", work(|| product(black_box(a2), b2))),
        ("T3", work(|| black_box(a3).product(b3))),
    ];
    let squares = vec![
        ("T1", work(|| black_box(a1).squared())),
        ("T2", work(|| square(black_box(a2)))),
        ("T3", work(|| black_box(a3).squared())),
    ];
    for (name, entries) in [("product", products), ("square", squares)] {
        let title = format!("{}, {name}, {carrier}", C::NAME);
        report.compare(&title, K::LANES, entries);
    }
}

pub fn compare<C: Curve>(report: Report) {
    on::<C, C::Fp>(report, "scalar");
    on::<C, C::Lanes>(report, "lanes");
}
