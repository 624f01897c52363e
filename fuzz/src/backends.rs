//! Portable against adx against lanes, on operands with chosen limbs.

use num_bigint::BigUint;
use sextic::__internals::{
    Across, Carrier, Cpu, Frobenius, High, Limbs, Low, Ring, Target, Vector, Within, words,
};
use sextic::curves::{Affine, Model, OnCurve, OnTwist, Projective};
use sextic::field::{Field, PrimeField};
use sextic::tower::{Fk, SexticExtension};
use sextic::*;

use crate::decoders::field_bytes;
use crate::input::Input;
use crate::oracle;
use crate::toys::*;

/// The target. Kernels and lane layouts differ with the size of p, so the fields are those of every
/// built-in curve. The formulas above them differ only with the family and the twist.
pub fn run(bytes: &[u8]) {
    Backend::Portable.set_as_limit();
    Input::dispatch(
        bytes,
        &[
            fields::<Bn254>,
            fields::<Bn462>,
            fields::<Bn638>,
            fields::<Bls12_377>,
            fields::<Bls12_381>,
            fields::<Bls12_638>,
            fields::<Kss18_508>,
            fields::<Kss18_638>,
            fields::<Bls24_315>,
            fields::<Bls24_317>,
            fields::<Bls24_477>,
            fields::<Bls24_509>,
            fields::<Bls48_581>,
            fields::<ToyBls12_128NegM>,
            engine::<Bls12_381>,
            engine::<ToyBls24_60NegD>,
            engine::<ToyBn62NegM>,
            engine::<ToyKss18_125PosM>,
        ],
    );
}

fn engine<C: Curve>(input: &mut Input) {
    let cases = [
        tower::<C>,
        group::<OnCurve<C>>,
        group::<OnTwist<C>>,
        target_group::<C>,
        pairings::<C>,
    ];
    input.pick(&cases)(input);
}

/// Values in their internal form, so that one that is not fully reduced differs too.
#[derive(Debug, Default, PartialEq)]
struct Results(Vec<Vec<u64>>);

impl Results {
    fn keep<F: Field>(&mut self, values: &[F]) {
        for value in values {
            self.0.push(words(value).into());
        }
    }
}

/// Checks that `work` has the same results on each back end, and leaves the lanes allowed.
fn agree(work: &dyn Fn(&mut Results)) {
    let [portable, adx, lanes] = [Backend::Portable, Backend::Adx, Backend::Avx2].map(|limit| {
        limit.set_as_limit();
        let mut results = Results::default();
        work(&mut results);
        (results, Backend::of::<Bls12_381>())
    });
    assert_eq!(portable.0, adx.0, "portable against {}", adx.1);
    assert_eq!(portable.0, lanes.0, "portable against {}", lanes.1);
    assert_eq!(portable.1, Backend::Portable);
    #[cfg(target_arch = "x86_64")]
    {
        assert_eq!(adx.1 == Backend::Adx, is_x86_feature_detected!("adx"));
        assert_eq!(lanes.1 != adx.1, is_x86_feature_detected!("avx2"));
    }
}

/// Proof that the lanes can run, if they can.
fn lanes<C: Curve>() -> Option<<C::Lanes as Limbs>::Cpu> {
    Cpu::detect().filter(|_| C::Lanes::LANES == 4)
}

fn fields<C: Curve>(input: &mut Input) {
    let x = [(); 4].map(|()| input.element::<C, C::Fq>());
    let y = [x[1], x[2], x[3], x[0]];
    let [a, b] = [x[0].coefficients()[0], x[0].coefficients()[1]];
    let value = |x: C::Fp| oracle::integer(x.to_words().as_ref());
    let p = oracle::integer(C::Fp::MODULUS);
    agree(&|results| {
        assert_eq!(value(a * b), value(a) * value(b) % &p);
        assert_eq!(value(a + b), (value(a) + value(b)) % &p);
        assert_eq!(value(a - b), (value(a) + &p - value(b)) % &p);
        assert_eq!(a.square(), a * a);
        assert_eq!(a.invert().unwrap_or(a) * a * a, a);
        results.keep(&[a * b, a + b, a - b, -a, a.half()]);
        results.keep(&[x[0] * y[0], x[0].square(), x[0] + y[0], x[0] - y[0]]);
    });
    if let Some(cpu) = lanes::<C>() {
        let pack = |x: &[C::Fq; 4]| C::FqOver::<C::Lanes>::pack(cpu, x.each_ref().map(words));
        let (xs, ys) = (pack(&x), pack(&y));
        assert_eq!(xs.unpack::<C::Fq>(), x);
        assert_eq!(
            xs.product(&ys).unpack::<C::Fq>(),
            [0, 1, 2, 3].map(|i| x[i] * y[i])
        );
        assert_eq!(xs.squared().unpack::<C::Fq>(), x.map(|x| x.square()));
    }
}

/// What the pairing does with elements of degree k, as seen in `lane`. The cyclotomic squarings are
/// formulas like any other, and agree outside their subgroup too.
fn operations<C: Curve, T: Target>(f: &T, g: &T, line: &T::Line, lane: usize, out: &mut Results) {
    let mut keep = |value: &T| out.keep(&[value.leave::<C>()[lane]]);
    keep(&f.times(g));
    keep(&f.times_self().times(&g.conjugated()));
    keep(&f.mapped(Frobenius::new::<C>(1)));
    keep(&f.inverted(Frobenius::new::<C>(C::Fq::DEGREE)));
    keep(&f.cyclotomic_square());
    keep(&f.times_line::<Low>(line));
    keep(&f.times_line::<High>(line));
    let square = T::square_compressed(&f.compress());
    T::decompress(&[square], |_, value| keep(value));
}

fn tower<C: Curve>(input: &mut Input) {
    let lane = input.below(4);
    let [f, g] = [(); 2].map(|()| input.element::<C, Fk<C>>());
    let [a, b, c, ..] = g.to_powers();
    agree(&|results| operations::<C, _>(&f, &g, &[a, b, c], 0, results));
    let Some(cpu) = lanes::<C>() else { return };
    let [mut scalar, mut across, mut within] = [(); 3].map(|()| Results::default());
    operations::<C, _>(&f, &g, &[a, b, c], 0, &mut scalar);

    // The other lanes hold other values, which must not leak into this one.
    let enter = |own: &Fk<C>, other: &Fk<C>| {
        let elements = [0, 1, 2, 3].map(|i| words(if i == lane { own } else { other }));
        Across::<C, C::Lanes>::enter(cpu, elements)
    };
    let line = [a, b, c].map(|term| Vector::constant(cpu, words(&term)));
    operations::<C, _>(&enter(&f, &g), &enter(&g, &f), &line, lane, &mut across);
    assert_eq!(scalar, across, "across");

    let [f, g] = [f, g].map(|f| Within::<C, C::Lanes>::enter(cpu, [words(&f); 4]));
    let line = Vector::pack(cpu, [&c, &b, &a, &a].map(words));
    operations::<C, _>(&f, &g, &line, 0, &mut within);
    assert_eq!(scalar, within, "within");
}

fn group<M: Model<Curve: Curve>>(input: &mut Input) {
    let (scalar, point) = (input.scalar::<M::Curve>(), input.point::<M>());
    let member = Affine::from(Projective::from(point).clear_cofactor());
    let expected = oracle::multiple(&member, &BigUint::from_bytes_be(&scalar.to_be_bytes()));
    let is_member = oracle::is_in_group(&point);
    agree(&|_| {
        assert_eq!(bool::from(point.is_torsion_free()), is_member);
        let cleared = Projective::from(point).clear_cofactor();
        assert_eq!(Affine::from(cleared), member);
        assert!(bool::from(cleared.is_torsion_free()));
        for multiple in [cleared * scalar, cleared.mul_vartime(&scalar)].map(Affine::from) {
            assert_eq!([multiple.x(), multiple.y()], expected);
        }
    });
}

fn target_group<C: Curve>(input: &mut Input) {
    let (scalar, f) = (input.scalar::<C>(), input.element::<C, Fk<C>>());
    let Ok(value) = MillerValue::<C>::from_bytes(&field_bytes::<C>(&f)) else {
        return assert_eq!(f, Field::ZERO);
    };
    let exponent = BigUint::from_bytes_be(&scalar.to_be_bytes()).to_u64_digits();
    let member = value.final_exponentiation();
    let expected = member.to_field().pow_vartime(&exponent);
    agree(&|_| {
        assert_eq!(value.final_exponentiation(), member);
        assert!(bool::from(member.is_torsion_free()));
        assert_eq!((member * scalar).to_field(), expected);
    });
}

/// A chosen point of the group, its negative, the generator and the identity.
fn members<M: Model<Curve: Curve>>(input: &mut Input) -> [Affine<M>; 4] {
    let point = Affine::from(Projective::from(input.point::<M>()).clear_cofactor());
    [point, -point, Affine::generator(), Affine::identity()]
}

fn pairings<C: Curve>(input: &mut Input) {
    // Enough for each schedule of a product, the affine one included.
    let count = input.below(40);
    let (ps, qs) = (members(input), members(input));
    let pairs: Vec<(G1Affine<C>, G2Affine<C>)> = (0..count)
        .map(|_| (input.pick(&ps), input.pick(&qs)))
        .collect();
    agree(&|results| {
        let values = pairing_batch(&pairs);
        let product: Gt<C> = values.iter().sum();
        assert_eq!(multi_pairing(&pairs), product);
        let prepared: Vec<_> = pairs.iter().map(|pair| G2Prepared::from(pair.1)).collect();
        let terms: Vec<_> = pairs.iter().map(|pair| &pair.0).zip(&prepared).collect();
        assert_eq!(miller_loop_prepared(&terms).final_exponentiation(), product);
        for value in values {
            results.keep(&[value.to_field()]);
        }
    });
}
