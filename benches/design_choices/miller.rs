//! Miller loops: affine against projective, and twisting P against untwisting Q.

use sextic::__internals::{Across, Carrier, Cpu, Generator, Pair, Ring, Schedule, Source, Step};
use sextic::__internals::{Target, Vector, final_exponentiation, optimal_loop, parts, pass};
use sextic::__internals::{affine_product, projective_product};
use sextic::curves::SexticTwist;
use sextic::tower::{Fk, NonResidue, Quadratic, Sextic};
use sextic::{Backend, Curve, G1Affine, G2Affine};

use crate::Report;
use crate::support::{pairs, work};

/// Twice the product of f with the line that comes from moving the other point.
///
/// The engine untwists Q on a D twist, and twists P on an M twist. With s = w³, the other choice
/// gives (ξc + y·s) + x·s·w and (ξy + c·s) + x·s·w². The interpolation is the engine's.
#[inline(never)]
fn times_other_line<F: Ring, X: NonResidue, T: SexticTwist>(
    f: &Sextic<F, X>,
    [y, x, c]: &[F; 3],
) -> Sextic<F, X> {
    let [f0, f1, f2] = parts(f);
    let [f_plus, f_minus]: &[Quadratic<F, X>; 2] =
        &pass!(|f0, f1, f2| [f0 + f2 + f1, f0 + f2 - f1]);
    // At w = ±1 the line (D) or w times it (M) is dense.
    let (low, high) = if T::DIVIDES { (c, y) } else { (y, c) };
    let low = &F::settle(pass!(|low| [low.times::<X>()]));
    let [l_end, l_plus, l_minus]: &[Quadratic<F, X>; 3] = &if T::DIVIDES {
        pass!(|low, high, x| [low, high, low, high + x, low, high - x])
    } else {
        let x = &F::settle(pass!(|x| [x.times::<X>()]));
        pass!(|low, high, x| [low, high, low + x, high, low - x, high])
    };
    let [dense_end, sparse_end] = if T::DIVIDES { [f0, f2] } else { [f2, f0] };
    let (plus, minus) = (&f_plus.mul_wide(l_plus), &f_minus.mul_wide(l_minus));
    let end = &dense_end.mul_wide(l_end);
    let [a, b] = parts(sparse_end);
    let sparse = &Quadratic::<_, X>::new([a.mul_wide(x), b.mul_wide(x)]);
    let sparse: &Quadratic<_, X> = &pass!(|sparse| [sparse.times::<Generator>()]);
    Sextic::reduce(&mut if T::DIVIDES {
        pass!(|plus, minus, end, sparse| [
            (end + sparse.times::<Generator>()).by(2),
            plus - minus - sparse.by(2),
            plus + minus - end.by(2),
        ])
    } else {
        pass!(|plus, minus, end, sparse| [
            plus + minus - end.by(2),
            plus - minus - sparse.multiple(0, 2),
            (end + sparse).by(2),
        ])
    })
}

/// The engine's projective walks, with all their squarings shared whatever memory that takes.
fn projective<C: Curve, K: Carrier>(
    cpu: K::Cpu,
    pairs: &[(G1Affine<C>, G2Affine<C>)],
    other_line: bool,
) -> Across<C, K> {
    let function = optimal_loop::<C>();
    let pairs: Vec<_> = pairs
        .iter()
        .map(|(p, q)| Pair::new(p, q, function))
        .collect();
    let walk = |group: &[Pair<C>]| {
        let lanes = [0, 1, 2, 3].map(|lane| &group[lane % K::LANES]);
        <Across<C, K> as Schedule<C>>::walk(cpu, lanes, function)
    };
    let mut walks: Vec<_> = pairs.chunks(K::LANES).map(walk).collect();
    let mut f = Across::<C, K>::one(cpu);
    for (index, step) in function.steps().enumerate() {
        if step == Step::Double && index > 0 {
            f = f.squared();
        }
        for walk in &mut walks {
            let line = &walk.line(step);
            f = if other_line {
                times_other_line::<_, _, C::Twist>(&f, line)
            } else {
                f.times_line::<<C::Twist as SexticTwist>::TwistLine>(line)
            };
        }
    }
    f
}

/// The product of the lanes.
fn gather<C: Curve, K: Carrier>(f: Across<C, K>) -> Fk<C> {
    let lanes = f.leave::<C>();
    lanes[1..K::LANES].iter().fold(lanes[0], |a, &b| a * b)
}

fn on<C: Curve, K: Carrier>(report: Report, carrier: &str, count: usize) {
    let Some(cpu) = K::Cpu::detect() else { return };
    let pairs = &pairs::<C>(count);
    let [own, other] = match C::Twist::DIVIDES {
        true => ["projective, untwisting Q", "projective, twisting P"],
        false => ["projective, twisting P", "projective, untwisting Q"],
    };
    let loops: [(&str, &dyn Fn() -> _); 2] = [
        (own, &|| projective::<C, K>(cpu, pairs, false)),
        (other, &|| projective::<C, K>(cpu, pairs, true)),
    ];
    let (engine, affine) = (
        || projective_product(pairs),
        || affine_product::<C, K>(cpu, pairs),
    );
    let expected = engine().final_exponentiation();
    assert_eq!(
        affine().final_exponentiation(),
        expected,
        "affine on {}, {carrier}",
        C::NAME
    );
    let expected = expected.to_field();
    let mut entries = vec![
        ("engine, projective", work(engine)),
        ("engine, affine", work(affine)),
    ];
    for (name, run) in loops {
        let value = final_exponentiation::<C, _>(&gather::<C, K>(run()));
        assert_eq!(value, expected, "{name} on {}, {carrier}", C::NAME);
        entries.push((name, work(move || gather::<C, K>(run()))));
    }
    let title = format!("{}, Miller loop of {count}, {carrier}", C::NAME);
    report.compare(&title, count, entries);
}

pub fn compare<C: Curve>(report: Report) {
    Backend::Adx.set_as_limit();
    on::<C, C::Fp>(report, "scalar", 1);
    on::<C, C::Fp>(report, "scalar", 20);
    Backend::Ifma.set_as_limit();
    on::<C, C::Lanes>(report, "lanes", 20);
}
