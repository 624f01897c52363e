//! Miller loops: affine against projective, and twisting P against untwisting Q.

use std::marker::PhantomData;

use bench_support::{pairs, work};
use sextic::__internals::walk::{TwistWalk, evaluate};
use sextic::__internals::{
    AnyCpu, Carrier, Generator, InWords, Integer, Ring, Scaled, Secrecy, Value, Values,
};
use sextic::__internals::{Line, MillerChain, TargetOver, Terms, affine, miller, projective};
use sextic::__internals::{final_exponentiation_on, parts};
use sextic::curves::SexticTwist;
use sextic::tower::{Fk, NonResidue, Quadratic, Sextic};
use sextic::{Curve, G1Affine, G2Affine};

use crate::Report;
use crate::formulas::{linear, on_residues, round};

/// The line with the terms y, x and c that comes from moving the other point.
///
/// The engine untwists Q on a D twist, and twists P on an M twist. With s = w³, the other choice
/// gives (ξc + y·s) + x·s·w and (ξy + c·s) + x·s·w². The interpolation is the engine's.
struct OtherLine<'a, F, T>([&'a F; 3], PhantomData<T>);

impl<F: Value, X: NonResidue, T: SexticTwist> Line<Sextic<F, X>> for OtherLine<'_, F, T> {
    #[inline(never)]
    fn mul_into(&self, product: &mut Sextic<F, X>) {
        let (f, [y, x, c]) = (&*product, self.0);
        let (low, high) = if T::DIVIDES { (c, y) } else { (y, c) };
        *product = round!(|f, low, high, x| {
            let [f0, f1, f2] = parts(f);
            let [f_plus, f_minus]: &[Quadratic<F::InRound, X>; 2] =
                &linear!(|f0, f1, f2| [f0 + f2 + f1, f0 + f2 - f1]);
            // At w = ±1 the line (D) or w times it (M) is dense.
            let low: &F::InRound = &linear!(|low| [low.times::<X>()]);
            let l_end: &Quadratic<F::InRound, X> = &linear!(|low, high| [low, high]);
            let [l_plus, l_minus]: &[Quadratic<F::InRound, X>; 2] = &if T::DIVIDES {
                [
                    linear!(|low, high, x| [low, high + x]),
                    linear!(|low, high, x| [low, high - x]),
                ]
            } else {
                let x: &F::InRound = &linear!(|x| [x.times::<X>()]);
                [
                    linear!(|low, high, x| [low + x, high]),
                    linear!(|low, high, x| [low - x, high]),
                ]
            };
            let [dense_end, sparse_end] = if T::DIVIDES { [f0, f2] } else { [f2, f0] };
            let (plus, minus) = (&f_plus.mul_wide(l_plus), &f_minus.mul_wide(l_minus));
            let end = &dense_end.mul_wide(l_end);
            let [a, b] = parts(sparse_end);
            let sparse = &Quadratic::<_, X>::new([a.mul_wide(x), b.mul_wide(x)]);
            let sparse: &Quadratic<_, X> = &linear!(|sparse| [sparse.times::<Generator>()]);
            Sextic::<F::InRound, X>::reduce(&mut if T::DIVIDES {
                linear!(|plus, minus, end, sparse| [
                    (end + sparse.times::<Generator>()).by::<2>(),
                    plus - minus - sparse.by::<2>(),
                    plus + minus - end.by::<2>(),
                ])
            } else {
                linear!(|plus, minus, end, sparse| [
                    plus + minus - end.by::<2>(),
                    plus - minus - sparse.times::<Scaled<Generator, Integer<2>>>(),
                    (end + sparse).by::<2>(),
                ])
            })
        });
    }

    fn to_dense(&self) -> Sextic<F, X> {
        let mut dense = Sextic::<F, X>::one(self.0[0].cpu());
        self.mul_into(&mut dense);
        dense
    }
}

/// The engine's projective walks, with all their squarings shared whatever memory that takes.
fn shared<C: Curve, K: Carrier<Native = C::Fp>>(
    cpu: K::Cpu,
    pairs: &[(G1Affine<C>, G2Affine<C>)],
    other_line: bool,
) -> Fk<C> {
    let chain = MillerChain::optimal::<C>();
    let start = |(p, q): &(G1Affine<C>, G2Affine<C>)| {
        let walk = TwistWalk::<C, K>::new(cpu, &[q.x(), q.y()], chain);
        (walk, <[K; 2]>::enter(cpu, &[-p.x(), p.y()]))
    };
    let mut walks: Vec<_> = pairs.iter().map(start).collect();
    let f: TargetOver<C, K> = miller(cpu, &mut chain.steps(), &mut |step, f| {
        for (walk, at) in &mut walks {
            walk.step(step, &mut |[y, x, c]| {
                let [y, x] = &evaluate([y, x], at);
                if other_line {
                    f.absorb(&OtherLine::<_, C::Twist>([y, x, c], PhantomData));
                } else {
                    f.absorb(&Terms::<projective::TwistLine<C>, _, _>::new(y, x, c));
                }
            });
        }
    });
    f.leave()
}

/// The engine takes affine steps only in words, so that entry is the same beside every carrier.
fn on<C: Curve, K: Carrier<Native = C::Fp>>(
    cpu: K::Cpu,
    carrier: &str,
    report: Report,
    count: usize,
) {
    let pairs = &pairs::<C>(count);
    let engine = || projective::product::<C, K>(cpu, &mut pairs.iter().map(|(p, q)| (p, q)));
    let affine = || affine::product(pairs);
    let expected = engine().final_exponentiation();
    assert_eq!(
        affine().final_exponentiation(),
        expected,
        "affine on {}",
        C::NAME
    );
    let mut entries = vec![("Projective", work(engine)), ("Affine", work(affine))];
    for (name, other_line) in [("All shared", false), ("Other side", true)] {
        let run = move || shared::<C, K>(cpu, pairs, other_line);
        let value = final_exponentiation_on::<C, InWords<C::Fp>>(AnyCpu, &run(), Secrecy::Secret);
        assert_eq!(
            value,
            expected.to_field(),
            "{name} on {}, {carrier}",
            C::NAME
        );
        entries.push((name, work(run)));
    }
    let title = format!("{}, loop of {count}, {carrier}", C::NAME);
    report.compare(&title, count, entries);
}

pub fn compare<C: Curve>(report: Report) {
    for count in [1, 20] {
        on::<C, InWords<C::Fp>>(AnyCpu, "mulx/adx", report, count);
        on_residues!(on::<C>(report, count));
    }
}
