//! Frozen bytes, and what the decoders refuse.
//!
//! The files in `tests/data/encodings` were computed from `docs/reference/byte-formats.md` and the known
//! answers, without this crate. They must never change.

use ff::Field as _;
use num_bigint::BigUint;
use serde_json::Value;
use sextic::DecodeError::{self, *};
use sextic::curves::{Affine, Model, OnCurve, OnTwist};
use sextic::field::{Field, PrimeField};
use sextic::tower::{Fk, SexticExtension};
use sextic::{G1Affine, G2Affine, Gt, MillerValue, Scalar, miller_loop, multi_pairing, pairing};

use crate::fixtures::{Tested, case_pair, scalar};
use crate::support::*;

/// Decodes, and encodes again.
type Recode<'a> = &'a dyn Fn(&[u8]) -> Result<Vec<u8>, DecodeError>;

fn frozen(curve: &str, format: &str) -> Vec<Vec<u8>> {
    let file = data(&format!("encodings/{curve}"));
    let list = file[format].as_array().unwrap();
    list.iter()
        .map(|text| hex::decode(text.as_str().unwrap()).unwrap())
        .collect()
}

/// `bytes` with their last integer replaced by `x`.
fn ending_in(bytes: &[u8], x: &BigUint, len: usize) -> Vec<u8> {
    [&bytes[..bytes.len() - len], &big_endian(x, len)].concat()
}

/// `valid` comes back as it is, and is refused at any other length.
#[track_caller]
fn round_trip(recode: Recode, valid: &[u8]) {
    assert_eq!(recode(valid).as_deref(), Ok(valid));
    let expected = valid.len();
    for found in [0, expected - 1, expected + 1, 2 * expected] {
        let mut bytes = valid.to_vec();
        bytes.resize(found, 0);
        assert_eq!(recode(&bytes), Err(Length { expected, found }));
    }
}

/// One format of one group.
struct Points<'a> {
    format: String,
    compressed: bool,
    checked: Recode<'a>,
    unchecked: Recode<'a>,
}

impl Points<'_> {
    /// The format in big integers, for coordinates that no point of the crate can have.
    fn encode(&self, p: &BigUint, x: &[BigUint], y: &[BigUint]) -> Vec<u8> {
        let len = p.bits().div_ceil(8);
        let spare = 8 * len - p.bits();
        let list = |c: &[BigUint]| -> Vec<u8> {
            let descending = c.iter().rev();
            descending
                .flat_map(|c| big_endian(c, len as usize))
                .collect()
        };
        let mut bytes = [vec![0; usize::from(spare < 2)], list(x)].concat();
        if self.compressed {
            let negative: Vec<_> = y.iter().map(|c| (p - c % p) % p).collect();
            let larger = u8::from(list(y) > list(&negative));
            bytes[0] |= 0x80 | larger << if spare == 2 { 6 } else { 5 };
        } else {
            bytes.extend(list(y));
        }
        bytes
    }

    /// `ours` encodes the identity, ±generator and one more point.
    fn test(&self, curve: &str, vectors: &Value, ours: &[Vec<u8>]) {
        let (format, p) = (&self.format, &integer(&vectors["p"]));
        assert_eq!(ours, frozen(curve, format), "{format}");
        for valid in ours {
            round_trip(self.checked, valid);
        }

        // No other flags give the same point, and stray bits next to them are refused.
        let flag_bits = [8u64, 8, 2, 3, 3, 3, 3, 3][p.bits().wrapping_neg() as usize % 8];
        let (identity, generator) = (&ours[0], &ours[1]);
        for valid in [identity, generator] {
            for bit in 8 - flag_bits..8 {
                let mut bytes = valid.clone();
                bytes[0] ^= 1 << bit;
                match (self.unchecked)(&bytes) {
                    Ok(again) => assert_eq!(again, bytes, "{format}"),
                    Err(InvalidFlags | NonCanonicalIdentity | NotOnCurve) => {}
                    Err(other) => panic!("{format}: bit {bit}: {other}"),
                }
            }
            let mut bytes = valid.clone();
            bytes[0] = if self.compressed { 0 } else { 0x80 };
            assert_eq!((self.checked)(&bytes), Err(InvalidFlags), "{format}");
        }
        let len = p.bits().div_ceil(8) as usize;
        // The identity has no stray bit, nor two that could cancel.
        let first = usize::from(flag_bits == 8);
        for place in first..identity.len() {
            let mut bytes = identity.clone();
            for place in [place, first + usize::from(place == first)] {
                bytes[place] |= 1;
                let found = (self.unchecked)(&bytes);
                if identity[0] != 0 {
                    assert_eq!(found, Err(NonCanonicalIdentity), "{format}");
                } else {
                    assert_ne!(found.as_ref(), Ok(identity), "{format}");
                }
            }
        }
        if identity[0] == 0x40 && !self.compressed {
            let unflagged = vec![0; identity.len()];
            assert_eq!((self.unchecked)(&unflagged), Err(NotOnCurve), "{format}");
        }

        // Each coefficient in turn is set to p, and has p added if the flags leave room.
        let group = &format[..2];
        let point = &vectors["cases"][0][if group == "g1" { "P" } else { "Q" }];
        let (x, y) = (integers(&point["x"]), integers(&point["y"]));
        assert_eq!(&self.encode(p, &x, &y), generator);
        for i in 0..if self.compressed { 1 } else { 2 } * x.len() {
            let mut both = [x.clone(), y.clone()].concat();
            let room = 8 * len as u64 - if i + 1 == x.len() { flag_bits % 8 } else { 0 };
            for c in [p + &both[i], p.clone()] {
                if c.bits() <= room {
                    both[i] = c;
                    let bytes = self.encode(p, &both[..x.len()], &both[x.len()..]);
                    assert_eq!((self.unchecked)(&bytes), Err(NotReduced), "{format}");
                }
            }
        }

        if !self.compressed {
            // The flags do not get to choose the format.
            let mut padded = frozen(curve, &format!("{group}_compressed")).remove(1);
            padded.resize(generator.len(), 7);
            assert_eq!((self.unchecked)(&padded), Err(InvalidFlags), "{format}");

            // (4x, 8y) has order r on y² = x³ + 64b.
            let times = |n: u8, c: &[BigUint]| Vec::from_iter(c.iter().map(|c| c * n % p));
            let bytes = self.encode(p, &times(4, &x), &times(8, &y));
            assert_eq!((self.checked)(&bytes), Err(NotOnCurve), "{format}");
            assert_eq!((self.unchecked)(&bytes), Err(NotOnCurve), "{format}");
        }

        // Half of all x have no y, and no x has three.
        let refused = (1..12u8).any(|last| {
            let last = if self.compressed {
                last.into()
            } else {
                (&y[0] + last) % p
            };
            let mut bytes = ending_in(generator, &last, len);
            bytes[0] |= u8::from(self.compressed) << 7;
            (self.unchecked)(&bytes) == Err(NotOnCurve)
        });
        assert!(refused, "{format}");

        let outside = vectors[format!("{group}_outside_subgroup")].as_array();
        for case in outside.unwrap() {
            let point = &case["point"];
            let mut bytes = self.encode(p, &integers(&point["x"]), &integers(&point["y"]));
            assert_eq!((self.checked)(&bytes), Err(NotInSubgroup), "{case}");
            assert_eq!((self.unchecked)(&bytes).as_ref(), Ok(&bytes), "{case}");
            if self.compressed && case["order"] == "0x2" {
                // Here y = −y, so neither is the larger.
                bytes[0] |= if flag_bits == 2 { 0x40 } else { 0x20 };
                assert_eq!((self.unchecked)(&bytes), Err(InvalidFlags), "{case}");
            }
        }
    }
}

fn points<M: Model<Curve: Tested>>(group: &str, vectors: &Value, other: Affine<M>) {
    let generator = Affine::<M>::generator();
    let (mut short, mut long) = (Vec::new(), Vec::new());
    for point in &[Affine::identity(), generator, -generator, other] {
        short.push(point.to_compressed().to_vec());
        long.push(point.to_uncompressed().to_vec());
        assert!(Affine::from_coordinates(point.x(), point.y()) == Ok(*point));
    }
    let off_curve = Affine::<M>::from_coordinates(generator.x(), generator.y().double());
    assert_eq!(off_curve.err(), Some(NotOnCurve));
    Points {
        format: format!("{group}_compressed"),
        compressed: true,
        checked: &|b| Ok(Affine::<M>::from_compressed(b)?.to_compressed().to_vec()),
        unchecked: &|b| {
            Ok(Affine::<M>::from_compressed_unchecked(b)?
                .to_compressed()
                .to_vec())
        },
    }
    .test(M::Curve::FILE, vectors, &short);
    Points {
        format: format!("{group}_uncompressed"),
        compressed: false,
        checked: &|b| {
            Ok(Affine::<M>::from_uncompressed(b)?
                .to_uncompressed()
                .to_vec())
        },
        unchecked: &|b| {
            Ok(Affine::<M>::from_uncompressed_unchecked(b)?
                .to_uncompressed()
                .to_vec())
        },
    }
    .test(M::Curve::FILE, vectors, &long);
}

pub fn points_have_one_encoding_each<C: Tested>() {
    let vectors = C::vectors();
    let (p, q) = case_pair::<C>(&vectors["cases"][1]);
    points::<OnCurve<C>>("g1", &vectors, p);
    points::<OnTwist<C>>("g2", &vectors, q);
}

pub fn scalars_have_one_encoding_each<C: Tested>() {
    let (vectors, frozen) = (C::vectors(), frozen(C::FILE, "scalar"));
    let other = scalar::<C>(&integer(&vectors["cases"][1]["a"]));
    let values = [Scalar::ZERO, Scalar::ONE, -Scalar::ONE, other];
    let reversed = |bytes: &[u8]| bytes.iter().rev().copied().collect::<Vec<_>>();
    let big: Recode = &|b| Ok(Scalar::<C>::from_be_bytes(b)?.to_be_bytes().to_vec());
    let little: Recode = &|b| Ok(Scalar::<C>::from_le_bytes(b)?.to_le_bytes().to_vec());
    for i in 0..values.len() {
        assert_eq!(values[i].to_be_bytes()[..], frozen[i]);
        assert_eq!(values[i].to_le_bytes()[..], reversed(&frozen[i]));
        round_trip(big, &frozen[i]);
        round_trip(little, &reversed(&frozen[i]));
    }
    let len = frozen[0].len();
    let top_bit = BigUint::from(1u8) << (8 * len - 1);
    for bytes in [
        big_endian(&integer(&vectors["r"]), len),
        big_endian(&top_bit, len),
        vec![0xff; len],
    ] {
        assert_eq!(big(&bytes), Err(NotReduced));
        assert_eq!(little(&reversed(&bytes)), Err(NotReduced));
    }
}

/// The decoders of F_{p^k}.
struct Target<'a> {
    full: Recode<'a>,
    compressed: Recode<'a>,
    miller: Recode<'a>,
}

impl Target<'_> {
    fn test(&self, curve: &str, p: &BigUint) {
        let (full, compressed) = (&frozen(curve, "gt")[0], &frozen(curve, "gt_compressed")[0]);
        let len = p.bits().div_ceil(8) as usize;
        let constant = |x: &BigUint| [big_endian(x, len), vec![0; full.len() - len]].concat();
        round_trip(self.full, full);
        round_trip(self.full, &constant(&1u8.into()));
        assert_eq!((self.full)(&constant(&0u8.into())), Err(Zero));
        assert_eq!((self.full)(&constant(&2u8.into())), Err(NotInSubgroup));
        assert_eq!((self.full)(&constant(&(p - 1u8))), Err(NotInSubgroup));
        assert_eq!((self.full)(&constant(&(p + 1u8))), Err(NotReduced));
        assert_eq!((self.full)(&ending_in(full, p, len)), Err(NotReduced));
        for bytes in frozen(curve, "gt_outside") {
            assert_eq!((self.full)(&bytes), Err(NotInSubgroup));
        }

        round_trip(self.miller, &constant(&2u8.into()));
        assert_eq!((self.miller)(&constant(&0u8.into())), Err(Zero));
        assert_eq!((self.miller)(&constant(p)), Err(NotReduced));

        let zeros = vec![0; compressed.len()];
        round_trip(self.compressed, compressed);
        round_trip(self.compressed, &zeros);
        // Only the second half marks the identity by being zero.
        let half_zero = ending_in(&zeros, &1u8.into(), len);
        assert_eq!((self.compressed)(&half_zero), Err(NotInSubgroup));
        let stray = &constant(&1u8.into())[..zeros.len()];
        assert_eq!((self.compressed)(stray), Err(NonCanonicalIdentity));
        assert_eq!(
            (self.compressed)(&ending_in(compressed, p, len)),
            Err(NotReduced)
        );
        let cyclotomic = ending_in(compressed, &3u8.into(), len);
        assert_eq!((self.compressed)(&cyclotomic), Err(NotInSubgroup));
    }
}

pub fn gt_has_one_encoding_each<C: Tested>() {
    let (p, q) = (G1Affine::<C>::generator(), G2Affine::<C>::generator());
    let value = pairing(&p, &q);
    assert_eq!(value.to_bytes()[..], frozen(C::FILE, "gt")[0]);
    assert_eq!(
        value.to_compressed()[..],
        frozen(C::FILE, "gt_compressed")[0]
    );
    assert!(Gt::from_compressed(&value.to_compressed()) == Ok(value));

    // The easy part already gives 1 here.
    let one = multi_pairing(&[(p, q), (-p, q)]).to_compressed();
    assert!(one == Default::default());
    assert!(Gt::<C>::from_compressed(&one) == Ok(Gt::identity()));
    assert!(MillerValue::<C>::default().to_bytes() == Gt::<C>::identity().to_bytes());

    let sent = MillerValue::<C>::from_bytes(&miller_loop(&[(p, q)]).to_bytes());
    assert!(sent.is_ok_and(|f| f.final_exponentiation() == value));

    // Norm 1, and then in the cyclotomic subgroup too, but not of order r.
    let f = value.to_field() + Fk::<C>::ONE.double();
    let unitary = f.conjugate() * f.invert().unwrap_or(f);
    let cyclotomic = C::frobenius(&unitary, C::Fq::ONE.coefficients().len()) * unitary;
    assert_eq!(Gt::<C>::from_field(Fk::<C>::ZERO).err(), Some(Zero));
    assert_eq!(Gt::<C>::from_field(unitary).err(), Some(NotInSubgroup));
    assert_eq!(Gt::<C>::from_field(cyclotomic).err(), Some(NotInSubgroup));

    Target {
        full: &|b| Ok(Gt::<C>::from_bytes(b)?.to_bytes().to_vec()),
        compressed: &|b| Ok(Gt::<C>::from_compressed(b)?.to_compressed().to_vec()),
        miller: &|b| Ok(MillerValue::<C>::from_bytes(b)?.to_bytes().to_vec()),
    }
    .test(C::FILE, &from_words(C::Fp::MODULUS_WORDS));
}

/// The constants of `ff`, against big integers.
pub fn scalar_field_constants<C: Tested>() {
    use sextic::prelude::{PrimeField, WithSmallOrderMulGroup};

    fn test(r: BigUint, text: &str, bits: u32, s: u32, values: &[BigUint]) {
        let [half, g, root, root_inverse, delta, zeta] = values else {
            panic!("six constants");
        };
        let one = BigUint::from(1u8);
        assert_eq!(text, format!("{r:#x}"));
        assert_eq!(r.bits(), u64::from(bits));
        assert_eq!((&r - 1u8).trailing_zeros(), Some(s.into()));
        assert_eq!(half * 2u8 % &r, one);
        assert_eq!(*root, g.modpow(&(&r >> s), &r));
        assert_eq!(root.modpow(&(&one << (s - 1)), &r), &r - 1u8);
        assert_eq!(root * root_inverse % &r, one);
        assert_eq!(*delta, g.modpow(&(&one << s), &r));
        assert_eq!((zeta * zeta + zeta + 1u8) % &r, BigUint::ZERO);
    }

    let mut values = Vec::new();
    for value in &[
        Scalar::<C>::TWO_INV,
        Scalar::MULTIPLICATIVE_GENERATOR,
        Scalar::ROOT_OF_UNITY,
        Scalar::ROOT_OF_UNITY_INV,
        Scalar::DELTA,
        Scalar::ZETA,
    ] {
        values.push(BigUint::from_bytes_le(&value.to_repr()));
    }
    let r = modulus::<C::ScalarField>();
    let (bits, s) = (Scalar::<C>::NUM_BITS, Scalar::<C>::S);
    test(r, Scalar::<C>::MODULUS, bits, s, &values);
}
