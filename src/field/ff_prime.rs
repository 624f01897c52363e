//! The traits of `ff`, for prime fields.

use ff::{Field as _, FromUniformBytes, WithSmallOrderMulGroup};
use subtle::{Choice, CtOption};

use super::backend::choice;
use super::integer::{self, difference, shift_right};
use super::uniform::require_uniform_length;
use super::{Field, Fp, Modulus, PrimeField, Repr};

/// Writes p as `0x` and its hex digits. Returns a buffer that fits any modulus, and the length of the text in
/// it.
const fn hex(p: &[u64]) -> ([u8; 2 + 32 * 16], usize) {
    let (mut text, digits) = ([b'0'; _], integer::bit_length(p).div_ceil(4) as usize);
    text[1] = b'x';
    let mut i = 0;
    while i < digits {
        text[1 + digits - i] = b"0123456789abcdef"[integer::window(p, 4 * i as i32) as usize % 16];
        i += 1;
    }
    (text, 2 + digits)
}

impl<M: Modulus<N>, const N: usize> Fp<M, N> {
    const MODULUS_TEXT: &'static ([u8; 2 + 32 * 16], usize) = &hex(&M::P);
    /// t, where p − 1 = 2^S·t with t odd.
    const ODD_PART: [u64; N] = shift_right(&M::P, integer::two_adicity(&M::P) as i32);
}

/// The constants from `MULTIPLICATIVE_GENERATOR` on need a [`Modulus::PRIMITIVE_ROOT`].
///
/// ```compile_fail,E0080
/// # use sextic::field::{Fp, Modulus};
/// struct Seven;
/// impl Modulus<1> for Seven {
///     const P: [u64; 1] = [7];
/// }
/// let _ = <Fp<Seven, 1> as ff::PrimeField>::ROOT_OF_UNITY;
/// ```
///
/// ```compile_fail,E0080
/// # use sextic::field::{Fp, Modulus};
/// struct Seven;
/// impl Modulus<1> for Seven {
///     const P: [u64; 1] = [7];
///     const PRIMITIVE_ROOT: Option<u64> = Some(2); // 3²
/// }
/// let _ = <Fp<Seven, 1> as ff::PrimeField>::ROOT_OF_UNITY;
/// ```
impl<M: Modulus<N>, const N: usize> ff::PrimeField for Fp<M, N> {
    type Repr = Repr<N>;

    const MODULUS: &'static str = {
        let (text, len) = Self::MODULUS_TEXT;
        match str::from_utf8(text.split_at(*len).0) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        }
    };
    const NUM_BITS: u32 = Self::BITS;
    const CAPACITY: u32 = Self::BITS - 1;
    const S: u32 = integer::two_adicity(&M::P);
    const TWO_INV: Self = Self::from_words_vartime(difference(&M::P, &shift_right(&M::P, 1)).0);

    const MULTIPLICATIVE_GENERATOR: Self = {
        let root = M::PRIMITIVE_ROOT.expect("this constant needs Modulus::PRIMITIVE_ROOT");
        let generator = Self::from_words_vartime([root]);
        let () = Self::IS_FIELD;
        // Euler's criterion.
        let symbol = generator.const_pow(&shift_right(&M::P, 1));
        assert!(
            symbol.const_eq(&Self::ONE.const_neg()),
            "Modulus::PRIMITIVE_ROOT is a square"
        );
        generator
    };
    const ROOT_OF_UNITY: Self = Self::MULTIPLICATIVE_GENERATOR.const_pow(&Self::ODD_PART);
    // The root has order 2^S, so its inverse is its power 2^S − 1.
    const ROOT_OF_UNITY_INV: Self = Self::ROOT_OF_UNITY.const_pow(&shift_right(
        &[u64::MAX; N],
        (64 * N as u32 - Self::S) as i32,
    ));
    const DELTA: Self =
        Self::MULTIPLICATIVE_GENERATOR.const_pow(&shift_right(&[1], -(Self::S as i32)));

    #[inline]
    fn from_repr(repr: Repr<N>) -> CtOption<Self> {
        Self::below_modulus(repr.0.map(u64::from_le_bytes))
    }

    fn to_repr(&self) -> Repr<N> {
        Repr(self.to_words().map(u64::to_le_bytes))
    }

    fn is_odd(&self) -> Choice {
        choice(self.to_words()[0] & 1 == 1)
    }

    fn from_u128(value: u128) -> Self {
        Self::from_be_bytes_reduced(&value.to_be_bytes())
    }
}

/// `ZETA` compiles only if p ≡ 1 mod 3, with a [`Modulus::PRIMITIVE_ROOT`].
impl<M: Modulus<N>, const N: usize> WithSmallOrderMulGroup<3> for Fp<M, N> {
    const ZETA: Self = {
        let mut third = M::P;
        assert!(
            integer::divide(&mut third, 3) == 1,
            "ZETA needs p ≡ 1 mod 3"
        );
        let zeta = <Self as ff::PrimeField>::MULTIPLICATIVE_GENERATOR.const_pow(&third);
        assert!(
            !zeta.const_eq(&Self::ONE),
            "Modulus::PRIMITIVE_ROOT is a cube"
        );
        zeta
    };
}

/// Reduces a little-endian integer modulo p. So that the result is close to uniform, a call compiles only if
/// `LEN` bytes have at least 128 bits more than p.
impl<M: Modulus<N>, const N: usize, const LEN: usize> FromUniformBytes<LEN> for Fp<M, N> {
    fn from_uniform_bytes(bytes: &[u8; LEN]) -> Self {
        const { require_uniform_length("this field", Self::BITS, LEN) };
        Self::from_le_bytes_reduced(bytes)
    }
}
