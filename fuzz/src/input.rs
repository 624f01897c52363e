//! The fuzzer's bytes, read as choices.

use ff::Field as _;
use num_bigint::BigUint;
use sextic::__internals::Multiplier::{self, Signed32, Unsigned52};
use sextic::curves::{Affine, Model};
use sextic::field::{Field, PrimeField};
use sextic::{Curve, Scalar};

use crate::oracle::integer;

/// One check on one curve.
pub type Case = fn(&mut Input);

/// A reader that starts again at the end, so that a short input still fills a whole tower.
pub struct Input<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Input<'a> {
    /// Runs the case that the first byte selects on the other bytes.
    pub fn dispatch(bytes: &[u8], cases: &[Case]) {
        if let [first, bytes @ ..] = bytes {
            cases[usize::from(*first) % cases.len()](&mut Input { bytes, at: 0 });
        }
    }

    pub fn byte(&mut self) -> u8 {
        let byte = self.bytes.get(self.at % self.bytes.len().max(1));
        self.at += 1;
        byte.copied().unwrap_or(0)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        usize::from(self.byte()) % bound
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn bytes(&mut self, len: usize) -> Vec<u8> {
        (0..len).map(|_| self.byte()).collect()
    }

    /// The bytes that have not been read once.
    pub fn rest(&mut self) -> &'a [u8] {
        let rest = self.bytes.get(self.at..).unwrap_or_default();
        self.at += rest.len();
        rest
    }

    /// Makes up to three small changes.
    pub fn edit(&mut self, bytes: &mut Vec<u8>) {
        for _ in 0..self.below(4) {
            let place = usize::from(u16::from_le_bytes([self.byte(), self.byte()]));
            let (at, value) = (place % (bytes.len() + 1), self.byte());
            match (self.below(6), bytes.get_mut(at)) {
                (0, Some(byte)) => *byte = value,
                (1, Some(byte)) => *byte ^= 1 << (value % 8),
                (2, Some(_)) => _ = bytes.remove(at),
                (3, _) => bytes[at..].fill(value),
                (4, _) => bytes.truncate(at),
                _ => bytes.insert(at, value),
            }
        }
    }

    /// The words of an integer of `bits` bits, whose limbs of `width` bits are often extreme.
    fn limbs(&mut self, bits: u32, width: u32) -> Vec<u64> {
        let (ones, half) = (u64::MAX >> (64 - width), 1 << (width - 1));
        let mut value = BigUint::ZERO;
        for _ in 0..bits.div_ceil(width) {
            let limb = match self.below(8) {
                kind @ 0..6 => [0, 1, half - 1, half, ones - 1, ones][kind],
                _ => (0..width.div_ceil(8)).fold(0, |high, _| high << 8 | u64::from(self.byte())),
            };
            value = (value << width) + (limb & ones);
        }
        (value % (BigUint::from(1u8) << bits)).to_u64_digits()
    }

    /// A residue that has chosen limbs of one of the `widths`, as it stands or in Montgomery form
    /// with a radix of `radix` bits.
    fn residue<F: PrimeField>(&mut self, radix: u32, widths: &[u32]) -> F {
        let (kind, width) = (self.byte(), self.pick(widths));
        let mut words = self.limbs(F::BITS, width);
        if kind & 1 != 0 {
            // The middle of the field, where signed limbs are largest.
            words = (integer(&words) + (integer(F::MODULUS_WORDS) >> 1u8)).to_u64_digits();
        }
        let mut value = F::from_words_reduced(&words);
        if kind & 2 != 0 {
            value = -value;
        }
        if kind & 4 != 0 {
            value *= F::ONE.half().pow_vartime([radix.into()]);
        }
        value
    }

    /// An element of a field of the curve's tower.
    pub fn element<C: Curve, F: Field<Prime = C::Fp>>(&mut self) -> F {
        // Words, and the digits as which their Montgomery form enters each residue system.
        let radix = 64 * C::Fp::MODULUS_WORDS.len() as u32;
        let [narrow, wide] = [Signed32, Unsigned52].map(Multiplier::digit_bits);
        F::from_coefficients(|_| self.residue(radix, &[64, narrow, wide]))
    }

    pub fn scalar<C: Curve>(&mut self) -> Scalar<C> {
        let words = self.limbs(C::ScalarField::BITS, 64);
        let scalar = Scalar::from_be_bytes_reduced(&integer(&words).to_bytes_be());
        self.pick(&[scalar, -scalar])
    }

    /// A point of the curve, which is seldom in the group unless the cofactor is 1.
    pub fn point<M: Model<Curve: Curve>>(&mut self) -> Affine<M> {
        let mut x: M::Field = self.element::<M::Curve, _>();
        loop {
            if let Some(y) = (x.square() * x + M::b()).sqrt().into_option() {
                return Affine::from_coordinates_unchecked(x, self.pick(&[y, -y])).unwrap();
            }
            // A step of 1 alone may stay in a subfield that has no point.
            x += M::Field::from_coefficients(|_| ff::Field::ONE);
        }
    }
}
