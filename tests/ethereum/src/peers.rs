//! The precompiles over arkworks (BN254) and blst (BLS12-381), for the tests, the fuzzer and the
//! benchmark. `None` is a failed call.
#![allow(unsafe_code, reason = "blst has no safe functions for these")]

use sextic_ethereum::{Error, precompile};

use crate::trapdoor::noise;

pub type Peer = fn(&[u8]) -> Option<Vec<u8>>;
pub type Ours = fn(&[u8]) -> Result<Vec<u8>, Error>;

/// What an entry of an input is made of.
#[derive(Clone, Copy)]
pub enum Part {
    /// A point, of which these are [`Samples`].
    Point(fn() -> &'static Samples),
    Scalar,
    /// A coefficient of BLS12-381.
    Coefficient,
}

pub struct Precompile {
    pub name: &'static str,
    pub address: u64,
    pub ours: Ours,
    pub peer: Peer,
    pub entry: &'static [Part],
}

impl Precompile {
    /// Valid inputs of the sizes that the benchmarks time, each with the name of its row.
    pub fn timed_inputs(&self) -> Vec<(String, Vec<u8>)> {
        let input = |count: usize| {
            let scalars = noise(1, count * self.entry.len());
            let parts = self.entry.iter().cycle().zip(scalars).enumerate();
            Vec::from_iter(parts.flat_map(|(i, (part, scalar))| match part {
                Part::Point(samples) => samples().inside[3 - i % 4].clone(),
                Part::Scalar => scalar.to_be_bytes().to_vec(),
                Part::Coefficient => [[0; 32], scalar.to_be_bytes().0].concat(),
            }))
        };
        let counts: &[usize] = match self.name.rsplit('_').next() {
            Some("msm") => &[1, 2, 16, 128],
            Some("pairing") => &[2, 8],
            _ => return vec![(format!("`{}`", self.name), input(1))],
        };
        let row = |&count| (format!("`{}`, {count}", self.name), input(count));
        counts.iter().map(row).collect()
    }
}

macro_rules! precompiles {
    ($($address:literal $name:ident: $peer:path, $entry:expr;)*) => {
        [$(Precompile {
            name: stringify!($name),
            address: $address,
            ours: |input| precompile::$name(input).map(Vec::from),
            peer: $peer,
            entry: &$entry,
        }),*]
    };
}

pub const PRECOMPILES: [Precompile; 10] = {
    use Part::*;
    precompiles! {
        0x06 bn254_add: bn254::add, [Point(bn254::g1_samples); 2];
        0x07 bn254_mul: bn254::mul, [Point(bn254::g1_samples), Scalar];
        0x08 bn254_pairing: bn254::pairing, [Point(bn254::g1_samples), Point(bn254::g2_samples)];
        0x0b bls12_g1_add: g1::add, [Point(g1::samples); 2];
        0x0d bls12_g2_add: g2::add, [Point(g2::samples); 2];
        0x0c bls12_g1_msm: g1::msm, [Point(g1::samples), Scalar];
        0x0e bls12_g2_msm: g2::msm, [Point(g2::samples), Scalar];
        0x0f bls12_pairing: bls12_pairing, [Point(g1::samples), Point(g2::samples)];
        0x10 bls12_map_fp_to_g1: g1::map, [Coefficient];
        0x11 bls12_map_fp2_to_g2: g2::map, [Coefficient; 2];
    }
};

/// Encoded points of one group, for its generator G.
pub struct Samples {
    /// G, −G, 2G, a large multiple, and infinity.
    pub inside: [Vec<u8>; 5],
    /// Points of the curve outside the subgroup, each followed by its opposite.
    pub outside: Vec<Vec<u8>>,
}

fn verdict(holds: bool) -> Option<Vec<u8>> {
    Some([&[0; 31][..], &[holds.into()]].concat())
}

pub mod bn254 {
    use std::sync::OnceLock;

    use ark_bn254::{Bn254, Fq, Fq2, Fr, G1Affine, G2Affine};
    use ark_ec::pairing::Pairing;
    use ark_ec::{AffineRepr, CurveGroup};
    use ark_ff::{BigInt, BigInteger, PrimeField, Zero};

    use super::{Samples, verdict};

    fn fq(bytes: &[u8]) -> Option<Fq> {
        let words = bytes.as_chunks().0;
        Fq::from_bigint(BigInt([3, 2, 1, 0].map(|i| u64::from_be_bytes(words[i]))))
    }

    fn g1(bytes: &[u8]) -> Option<G1Affine> {
        let point = G1Affine::new_unchecked(fq(bytes)?, fq(&bytes[32..])?);
        if bytes[..64] == [0; 64] {
            return Some(G1Affine::zero());
        }
        point.is_on_curve().then_some(point)
    }

    fn g2(bytes: &[u8]) -> Option<G2Affine> {
        let fq2 = |at: usize| Some(Fq2::new(fq(&bytes[at + 32..])?, fq(&bytes[at..])?));
        let point = G2Affine::new_unchecked(fq2(0)?, fq2(64)?);
        if bytes[..128] == [0; 128] {
            return Some(G2Affine::zero());
        }
        (point.is_on_curve() && point.is_in_correct_subgroup_assuming_on_curve()).then_some(point)
    }

    fn write(coefficients: &[Fq]) -> Vec<u8> {
        let bytes = |c: &Fq| c.into_bigint().to_bytes_be();
        coefficients.iter().flat_map(bytes).collect()
    }

    fn write_g1(point: G1Affine) -> Vec<u8> {
        write(&<[Fq; 2]>::from(point.xy().unwrap_or_default()))
    }

    fn write_g2(point: G2Affine) -> Vec<u8> {
        let (x, y) = point.xy().unwrap_or_default();
        write(&[x.c1, x.c0, y.c1, y.c0])
    }

    pub fn add(input: &[u8]) -> Option<Vec<u8>> {
        let input = [input, &[0; 128]].concat();
        Some(write_g1((g1(&input)? + g1(&input[64..])?).into_affine()))
    }

    pub fn mul(input: &[u8]) -> Option<Vec<u8>> {
        let input = [input, &[0; 96]].concat();
        let scalar = Fr::from_be_bytes_mod_order(&input[64..96]);
        Some(write_g1((g1(&input)?.into_group() * scalar).into_affine()))
    }

    pub fn pairing(input: &[u8]) -> Option<Vec<u8>> {
        input.len().is_multiple_of(192).then_some(())?;
        let pairs = input.chunks(192).map(|b| Some((g1(b)?, g2(&b[64..])?)));
        let (p, q): (Vec<_>, Vec<_>) = pairs.collect::<Option<_>>()?;
        verdict(Bn254::multi_pairing(p, q).is_zero())
    }

    fn inside<A: AffineRepr<ScalarField = Fr>>() -> [A; 5] {
        let large = Fr::from_be_bytes_mod_order(&[0xa7; 32]);
        [1.into(), (-1).into(), 2.into(), large, 0.into()].map(|s| (A::generator() * s).into())
    }

    pub fn g1_samples() -> &'static Samples {
        static SAMPLES: OnceLock<Samples> = OnceLock::new();
        SAMPLES.get_or_init(|| Samples {
            inside: inside().map(write_g1),
            outside: Vec::new(),
        })
    }

    pub fn g2_samples() -> &'static Samples {
        static SAMPLES: OnceLock<Samples> = OnceLock::new();
        let stray = (0..9).filter_map(|x| G2Affine::get_point_from_x_unchecked(x.into(), true));
        SAMPLES.get_or_init(|| Samples {
            inside: inside().map(write_g2),
            outside: stray.take(2).flat_map(|q| [q, -q]).map(write_g2).collect(),
        })
    }
}

/// The p of BLS12-381.
pub const P: &str = "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf\
                     6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab";

/// `N` coefficients.
fn read<const N: usize>(bytes: &[u8]) -> Option<[blst::blst_fp; N]> {
    static MODULUS: std::sync::OnceLock<Vec<u8>> = std::sync::OnceLock::new();
    let p = MODULUS.get_or_init(|| [vec![0; 16], hex::decode(P).unwrap()].concat());
    let mut list = [blst::blst_fp::default(); N];
    (bytes.len() == 64 * N).then_some(())?;
    for (value, bytes) in list.iter_mut().zip(bytes.chunks(64)) {
        (bytes < &p[..]).then_some(())?;
        // SAFETY: 48 bytes follow.
        unsafe { blst::blst_fp_from_bendian(value, bytes[16..].as_ptr()) };
    }
    Some(list)
}

fn write(list: &[blst::blst_fp]) -> Vec<u8> {
    let mut bytes = vec![0; 64 * list.len()];
    for (value, bytes) in list.iter().zip(bytes.chunks_mut(64)) {
        // SAFETY: 48 bytes follow.
        unsafe { blst::blst_bendian_from_fp(bytes[16..].as_mut_ptr(), value) };
    }
    bytes
}

macro_rules! group {
    ($name:ident, $degree:literal, $point:ident $affine:ident: $on_curve:ident $in_group:ident
     $from_affine:ident $to_affine:ident $add:ident $mult:ident $map:ident $generator:ident
     $uncompress:ident) => {
        pub mod $name {
            use std::mem::transmute;
            use std::sync::OnceLock;

            use blst::*;

            use super::{Samples, read, write};

            const LEN: usize = 128 * $degree;
            type Coefficients = [blst_fp; 2 * $degree];

            pub fn point(bytes: &[u8], in_group: bool) -> Option<$affine> {
                // SAFETY: a point is its coefficients in turn, and blst only reads it.
                unsafe {
                    let point = transmute::<Coefficients, $affine>(read(bytes)?);
                    ($on_curve(&point) && (!in_group || $in_group(&point))).then_some(point)
                }
            }

            fn lift(affine: &$affine) -> $point {
                let mut point = $point::default();
                // SAFETY: both are references.
                unsafe { $from_affine(&mut point, affine) };
                point
            }

            fn bytes(point: &$point) -> Vec<u8> {
                let mut affine = $affine::default();
                // SAFETY: both are references, and a point is its coefficients in turn.
                unsafe {
                    $to_affine(&mut affine, point);
                    write(&transmute::<$affine, Coefficients>(affine))
                }
            }

            pub fn add(input: &[u8]) -> Option<Vec<u8>> {
                let (p, q) = input.split_at_checked(LEN)?;
                let (p, q) = (lift(&point(p, false)?), point(q, false)?);
                let mut sum = $point::default();
                // SAFETY: all three are references.
                unsafe { $add(&mut sum, &p, &q) };
                Some(bytes(&sum))
            }

            pub fn msm(input: &[u8]) -> Option<Vec<u8>> {
                (!input.is_empty() && input.len().is_multiple_of(LEN + 32)).then_some(())?;
                let (mut points, mut scalars) = (Vec::new(), Vec::new());
                for term in input.chunks(LEN + 32) {
                    let (point, mut scalar) = (point(&term[..LEN], true)?, blst_scalar::default());
                    // SAFETY: 32 bytes follow.
                    unsafe { blst_scalar_from_be_bytes(&mut scalar, term[LEN..].as_ptr(), 32) };
                    if term[..LEN] != [0; LEN] {
                        points.push(point);
                        scalars.extend(scalar.b);
                    }
                }
                let mut sum = $point::default();
                match &points[..] {
                    [] => {}
                    // SAFETY: the scalar has 32 bytes.
                    [point] => unsafe { $mult(&mut sum, &lift(point), scalars.as_ptr(), 255) },
                    points => sum = points.mult(&scalars, 255),
                }
                Some(bytes(&sum))
            }

            pub fn map(input: &[u8]) -> Option<Vec<u8>> {
                let (u, mut point) = (read::<$degree>(input)?, $point::default());
                // SAFETY: an element is its coefficients in turn, and the second may be null.
                unsafe { $map(&mut point, u.as_ptr().cast(), std::ptr::null()) };
                Some(bytes(&point))
            }

            pub fn samples() -> &'static Samples {
                static SAMPLES: OnceLock<Samples> = OnceLock::new();
                SAMPLES.get_or_init(|| {
                    // SAFETY: the generator is a static.
                    let g = bytes(unsafe { &*$generator() });
                    let times = |s: &[u8]| msm(&[&g, s].concat()).unwrap();
                    let minus_one = hex::decode(super::R.replace("0001", "0000")).unwrap();
                    let (opposite, twice) = (times(&minus_one), add(&g.repeat(2)).unwrap());
                    // On the curve of G1, (0, ±2) have order 3. blst reads them, and reports that.
                    let stray = (0..9)
                        .flat_map(|x| [(0x80, x), (0xa0, x)])
                        .map(|(flags, x)| {
                            let (mut encoding, mut point) = ([0; 48 * $degree], $affine::default());
                            (encoding[0], encoding[48 * $degree - 1]) = (flags, x);
                            // SAFETY: the encoding has the length of a compressed point.
                            let error = unsafe { $uncompress(&mut point, encoding.as_ptr()) };
                            (error != BLST_ERROR::BLST_POINT_NOT_ON_CURVE)
                                .then(|| bytes(&lift(&point)))
                        });
                    Samples {
                        inside: [g.clone(), opposite, twice, times(&[0xa7; 32]), vec![0; LEN]],
                        outside: stray.flatten().take(4).collect(),
                    }
                })
            }
        }
    };
}

/// The r of BLS12-381.
pub const R: &str = "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001";

group!(g1, 1, blst_p1 blst_p1_affine: blst_p1_affine_on_curve blst_p1_affine_in_g1
    blst_p1_from_affine blst_p1_to_affine blst_p1_add_or_double_affine blst_p1_mult blst_map_to_g1
    blst_p1_generator blst_p1_uncompress);
group!(g2, 2, blst_p2 blst_p2_affine: blst_p2_affine_on_curve blst_p2_affine_in_g2
    blst_p2_from_affine blst_p2_to_affine blst_p2_add_or_double_affine blst_p2_mult blst_map_to_g2
    blst_p2_generator blst_p2_uncompress);

fn bls12_pairing(input: &[u8]) -> Option<Vec<u8>> {
    (!input.is_empty() && input.len().is_multiple_of(384)).then_some(())?;
    let (mut ps, mut qs) = (Vec::new(), Vec::new());
    for pair in input.chunks(384) {
        let (p, q) = (
            g1::point(&pair[..128], true)?,
            g2::point(&pair[128..], true)?,
        );
        if pair[..128] != [0; 128] && pair[128..] != [0; 256] {
            ps.push(p);
            qs.push(q);
        }
    }
    let one = blst::blst_fp12::default();
    verdict(ps.is_empty() || blst::blst_fp12::miller_loop_n(&qs, &ps).final_exp() == one)
}
