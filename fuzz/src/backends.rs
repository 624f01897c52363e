//! Words against residues, real and twinned, on operands with chosen limbs.

use ff::Field as _;
use num_bigint::BigUint;
use sextic::__internals::isa::twin::{Avx2Twin, Avx512Twin, IfmaTwin};
use sextic::__internals::projective::TwistLine;
use sextic::__internals::{
    self as engine, AnyCpu, Carrier, InWords, Residues, Secrecy, Values, isa, words_of,
};
use sextic::__internals::{Frobenius, InFp, Line, Monic, Target, TargetOver, Terms};
use sextic::curves::{Affine, Model, OnCurve, OnTwist, Projective};
use sextic::field::{Field, PrimeField};
use sextic::tower::{Fk, SexticExtension, Tower};
use sextic::*;
use toy_curves::*;

use crate::decoders::field_bytes;
use crate::input::Input;
use crate::oracle;

/// The target. Kernels and residue systems differ with the size of p, so the fields are those of every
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
            self.0.push(words_of(value).into());
        }
    }
}

/// Checks that `work` has the same results on each back end that the processor and the build have.
fn agree(work: &dyn Fn(&mut Results)) {
    let run = |limit: Backend| {
        limit.set_as_limit();
        let mut results = Results::default();
        (Backend::of::<Bls12_381>() == limit).then(|| {
            work(&mut results);
            results
        })
    };
    let portable = run(Backend::Portable).expect("it runs anywhere");
    #[cfg(target_arch = "x86_64")]
    {
        let wide = std::env::var_os("SEXTIC_NO_AVX512").is_none();
        let ifma = wide && is_x86_feature_detected!("avx512ifma");
        let avx512 = wide && is_x86_feature_detected!("avx512f");
        let every = cfg!(feature = "libfuzzer");
        for (limit, is_present) in [
            (Backend::Adx, is_x86_feature_detected!("adx")),
            (
                Backend::Avx2,
                is_x86_feature_detected!("avx2") && (every || !avx512),
            ),
            (Backend::Avx512, avx512 && (every || !ifma)),
            (Backend::Ifma, ifma),
        ] {
            let results = run(limit);
            assert_eq!(results.as_ref(), is_present.then_some(&portable), "{limit}");
        }
    }
}

/// `carriers_agree!(f::<C>(x))` checks that `f::<C, K>(cpu, x)` is the same for words, for each
/// instruction set that the processor has, and for every twin, if the field has a system for it.
macro_rules! carriers_agree {
    ($f:ident::<$curve:ident> $arguments:tt) => {{
        let expected = carriers_agree!(@call $f, $curve, InWords<$curve::Fp>, AnyCpu, $arguments);
        carriers_agree!(@each expected, $f, $curve, $arguments:
            Avx2Twin = Some(Avx2Twin),
            Avx512Twin = Some(Avx512Twin),
            IfmaTwin = Some(IfmaTwin));
        #[cfg(target_arch = "x86_64")]
        carriers_agree!(@each expected, $f, $curve, $arguments:
            isa::Avx2 = isa::Avx2::new(),
            isa::Avx512 = isa::Avx512::new(),
            isa::Ifma = isa::Ifma::new());
        expected
    }};
    (@each $expected:ident, $f:ident, $curve:ident, $arguments:tt: $($isa:ty = $token:expr),*) => {{$(
        let is_suited = Residues::<<$curve as Tower>::Residues, $isa>::SYSTEM.primes > 0;
        if const { <$isa as isa::Isa>::IS_BUILT } && is_suited && let Some(cpu) = $token {
            let found = carriers_agree!(@call $f, $curve, Residues<<$curve as Tower>::Residues, $isa>, cpu, $arguments);
            assert_eq!(found, $expected, stringify!($isa));
        }
    )*}};
    (@call $f:ident, $curve:ident, $carrier:ty, $cpu:expr, ($($argument:expr),*)) => {
        $f::<$curve, $carrier>($cpu, $($argument),*)
    };
}

/// A conversion in and out, a product and a square, which are the kernels of a carrier.
fn kernels<C: Curve, K: Carrier<Native = C::Fp>>(cpu: K::Cpu, x: &C::Fq, y: &C::Fq) -> [C::Fq; 3] {
    use engine::Value;
    let [x, y] = <[C::FqOver<K>; 2]>::enter(cpu, &[*x, *y]);
    [x, x.mul(&y), x.square()].leave()
}

fn fields<C: Curve>(input: &mut Input) {
    let x = [(); 4].map(|()| input.element::<C, C::Fq>());
    let [a, b] = [x[0].coefficients()[0], x[0].coefficients()[1]];
    let value = |x: C::Fp| oracle::integer(x.to_words().as_ref());
    let p = oracle::integer(C::Fp::MODULUS_WORDS);
    agree(&|results| {
        assert_eq!(value(a * b), value(a) * value(b) % &p);
        assert_eq!(value(a + b), (value(a) + value(b)) % &p);
        assert_eq!(value(a - b), (value(a) + &p - value(b)) % &p);
        assert_eq!(a.square(), a * a);
        assert_eq!(a.invert().unwrap_or(a) * a * a, a);
        results.keep(&[a * b, a + b, a - b, -a, a.half()]);
        results.keep(&[x[0] * x[1], x[0].square(), x[0] + x[1], x[0] - x[1]]);
    });
    for [x, y] in [[x[0], x[1]], [x[2], x[3]]] {
        assert_eq!(
            carriers_agree!(kernels::<C>(&x, &y)),
            [x, x * y, x.square()]
        );
    }
}

/// What the pairing does with elements of degree k. The cyclotomic squarings are formulas like any
/// other, and agree outside their subgroup too.
fn operations<C: Curve, K: Carrier<Native = C::Fp>>(cpu: K::Cpu, f: &Fk<C>, g: &Fk<C>) -> Results {
    use engine::Value;
    let [a, b, c, ..] = g.to_powers();
    let [y, x, c] = &<[C::FqOver<K>; 3]>::enter(cpu, &[a, b, c]);
    let [f, g] = &<[TargetOver<C, K>; 2]>::enter(cpu, &[*f, *g]);
    let mut results = Results::default();
    let mut keep = |value: &TargetOver<C, K>| results.keep(&[value.leave::<Fk<C>>()]);
    keep(&f.mul(g));
    keep(&f.square().mul(&Target::conjugate(g)));
    keep(&f.frobenius(Frobenius::new::<C>(1)));
    keep(&f.invert_or_zero());
    keep(&f.cyclotomic_square());
    let lines: [&dyn Line<TargetOver<C, K>>; 3] = [
        &Terms::<TwistLine<C>, _, _>::new(y, x, c),
        &Terms::<TwistLine<C>, _, _>::new(InFp(&y.flat()[0]), x, c),
        &Terms::<TwistLine<C>, _, _>::new(Monic, x, c),
    ];
    for line in lines {
        let mut product = *f;
        line.mul_into(&mut product);
        keep(&product);
    }
    let mut square = f.compress();
    TargetOver::<C, K>::square_compressed(&mut square);
    TargetOver::<C, K>::decompress(&[square], Secrecy::Secret, &mut |_, value| keep(value));
    results
}

fn tower<C: Curve>(input: &mut Input) {
    let swapped = input.below(2);
    let elements = [(); 2].map(|()| input.element::<C, Fk<C>>());
    let (f, g) = (&elements[swapped], &elements[1 - swapped]);
    agree(&|results| *results = operations::<C, InWords<C::Fp>>(AnyCpu, f, g));
    carriers_agree!(operations::<C>(f, g));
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
        return assert_eq!(f, ff::Field::ZERO);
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
    // Enough for affine steps, and for more than one loop of either kind.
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
