//! Multiples in G1, G2 and GT, against doubling and adding.

use std::fmt::Debug;
use std::ops::Add;

use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, Zero};
use serde_json::Value;
use sextic::curves::{Affine, Lattice, Model, OnCurve, OnTwist, Projective};
use sextic::*;

use crate::fixtures::{Tested, double_and_add, group_vectors, point, scalar};
use crate::support::*;

/// r, z, and the eigenvalues of φ and ψ.
fn numbers(vectors: &Value, family: &str) -> (BigUint, BigInt, [BigInt; 2]) {
    let z = signed(&vectors["z"]);
    let lambda = match family {
        "BN" => 36 * z.pow(3) + 18 * z.pow(2) + 6 * &z + 1,
        "KSS18" => z.pow(3) + 18,
        bls => -z.pow(bls[3..].parse::<u32>().unwrap() / 6),
    };
    (integer(&vectors["r"]), z, [lambda, signed(&vectors["p"])])
}

fn reduced(n: &BigInt, r: &BigUint) -> BigUint {
    let r = BigInt::from(r.clone());
    ((n % &r + &r) % &r).into_parts().1
}

/// Scalars at the edges of the splitting and of the recodings. The first few have no pattern.
pub fn edges(vectors: &Value, family: &str) -> Vec<BigUint> {
    let (r, z, [lambda, p]) = numbers(vectors, family);
    let parse = |text: &str, radix| BigInt::parse_bytes(text.as_bytes(), radix).unwrap();
    let half = BigInt::from(&r / 2u8);
    let mut list = vec![
        // On BN254 these two have overrun other splittings.
        parse(
            "07b17fcc286b01af79176aa7da3a8615020eacda89a90e4ff5d0a085483f0448",
            16,
        ),
        parse(
            "14226294082152339227274917010873249985458047913852393750281719691125978796426",
            10,
        ),
        BigInt::from(7).pow(999),
        0.into(),
        (-1).into(),
        1.into(),
        255.into(),
        (BigInt::from(1) << (r.bits() - 1)) - 1,
        &half + 1,
        half,
        lambda,
        p,
    ];
    // As many powers as the split on the twist has parts.
    let degree = family[2..].trim_start_matches('S').parse().unwrap_or(12);
    for power in 1..degree / 3 {
        list.extend([z.pow(power) - 1, z.pow(power) + 1]);
    }
    list.iter().map(|n| reduced(n, &r)).collect()
}

fn parts(lattice: &Lattice, n: &BigUint, r: &BigUint) -> Vec<BigInt> {
    let mut words = n.to_u64_digits();
    words.resize(r.iter_u64_digits().len(), 0);
    let parts = lattice.split(&words);
    let value = |words: &[u64]| {
        let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        BigInt::from_signed_bytes_le(&bytes)
    };
    (0..lattice.dimension)
        .map(|j| value(parts.part(j)))
        .collect()
}

fn check_splits(file: &str, family: &str, lattices: [&Lattice; 2]) {
    let vectors = data(&format!("curves/{file}"));
    let (r, _, eigenvalues) = numbers(&vectors, family);
    for (lattice, eigenvalue) in lattices.into_iter().zip(eigenvalues) {
        assert!(lattice.bits <= (r.bits() as usize).div_ceil(lattice.dimension) + 4);
        let test = |n: BigUint| {
            let parts = parts(lattice, &n, &r);
            let horner = |sum: BigInt, part| sum * &eigenvalue + part;
            assert_eq!(
                reduced(&parts.iter().rev().fold(BigInt::zero(), horner), &r),
                n
            );
            assert!(
                parts
                    .iter()
                    .all(|part| part.abs().bits() < lattice.bits as u64)
            );
        };
        edges(&vectors, family).into_iter().for_each(test);
        check(64, residues(r.clone(), 64, 0), test);
    }
    for case in group_vectors(file)["splits"]
        .as_array()
        .into_iter()
        .flatten()
    {
        for (lattice, name) in lattices.into_iter().zip(["glv", "gls"]) {
            let expected: Vec<_> = case[name].as_array().unwrap().iter().map(signed).collect();
            assert_eq!(parts(lattice, &integer(&case["n"]), &r), expected);
        }
    }
}

pub fn family<C: Curve>() -> &'static str {
    <C::Family as curves::Family>::NAME
}

pub fn scalars_split_into_short_parts<C: Tested>() {
    let lattices = [
        &C::CONSTANTS.on_curve.lattice,
        &C::CONSTANTS.on_twist.lattice,
    ];
    check_splits(C::FILE, family::<C>(), lattices);
}

/// Compares ways to multiply `base` with doubling and adding. All the scalars run on the best
/// back end, and one on the others.
pub fn compare<G: Copy + Default + Add<Output = G> + PartialEq + Debug>(
    base: &G,
    scalars: &[BigUint],
    multiples: &dyn Fn(&BigUint) -> Vec<G>,
) {
    let mut powers = vec![*base];
    for i in 0..scalars.iter().map(BigUint::bits).fold(0, u64::max) as usize {
        powers.push(powers[i] + powers[i]);
    }
    let mut expected = Vec::new();
    for n in scalars {
        let mut sum = G::default();
        for bit in 0..n.bits() {
            if n.bit(bit) {
                sum = sum + powers[bit as usize];
            }
        }
        expected.push(sum);
    }
    let test = |i: usize| {
        for multiple in multiples(&scalars[i]) {
            assert_eq!(multiple, expected[i], "{:#x}", scalars[i]);
            // (0 : 0 : 0) would equal everything.
            assert_ne!(multiple, expected[i] + *base);
        }
    };
    on_each_backend(|_| test(2));
    (0..scalars.len()).for_each(&test);
}

pub fn points<M: Model<Curve: Curve>>(scalars: &[BigUint], known: &Value) {
    let base = Projective::<M>::generator().double();
    compare(&base, scalars, &|n| {
        vec![base * scalar(n), base.mul_vartime(&scalar(n))]
    });
    let multiple = Projective::<M>::identity() * scalar(&scalars[2]);
    assert_eq!(Affine::from(multiple + base), base.into());
    if !known.is_null() {
        let multiple = point::<M>(&known["base"]) * scalar(&integer(&known["scalar"]));
        assert_eq!(Affine::from(multiple), point(&known["multiple"]));
    }
}

pub fn multiples_equal_doubling_and_adding<C: Tested>() {
    let (scalars, known) = (edges(&C::vectors(), family::<C>()), group_vectors(C::FILE));
    points::<OnCurve<C>>(&scalars, &known["g1"]);
    points::<OnTwist<C>>(&scalars, &known["g2"]);
    let base = pairing::<C>(&G1Affine::generator(), &G2Affine::generator());
    compare(&base, &scalars, &|n| vec![base * scalar(n)]);
    assert_eq!(Gt::<C>::identity() * scalar(&scalars[2]), Gt::identity());
}

pub fn exponents_beyond_r_and_below_zero<C: Tested>() {
    let (p, one) = (G1::<C>::generator(), BigUint::from(1u8));
    let g = pairing::<C>(&p.into(), &G2Affine::generator());
    let r = modulus::<crate::fixtures::Fr<C>>();
    let all_ones = (&one << r.bits().next_multiple_of(8)) - 1u8;
    for n in &[r + 1u8, &one << 512, all_ones] {
        assert!(g * scalar(n) == double_and_add(&g, n), "{n:#x}");
        let (ours, plain) = (p * -scalar(n), double_and_add(&p, n));
        assert!(Affine::from(ours + plain + p) == p.into(), "{n:#x}");
    }
}

/// The `group` crate recodes the bytes of `to_repr`, and needs a clear top bit for its last carry.
pub fn signed_digits_keep_the_last_carry<C: Tested>() {
    let (g, r) = (G1::<C>::generator(), modulus::<crate::fixtures::Fr<C>>());
    let base = group::WnafBase::<_, 4>::new(g);
    let top_byte_full = (BigUint::from(1u8) << ((r.bits() - 1) / 8 * 8)) - 1u8;
    for n in &[255u8.into(), top_byte_full, r - 1u8] {
        let multiple = &base * &group::WnafScalar::new(&scalar::<C>(n));
        assert!(
            Affine::from(multiple) == double_and_add(&g, n).into(),
            "{n:#x}"
        );
    }
}
