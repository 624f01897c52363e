//! A modulus, and the constants that the compiler derives from it.

use super::TowerStep;
use super::integer::{
    bit_length, difference, neg_inverse, power_of_two, shift_right, times_power_of_two, window,
};

/// An odd prime of `N` words, for `N` from 1 to 32.
///
/// ```
/// use sextic::{field::{Fp, Modulus}, prelude::*};
///
/// struct Mersenne61;
/// impl Modulus<1> for Mersenne61 {
///     const P: [u64; 1] = [(1 << 61) - 1];
/// }
/// type F = Fp<Mersenne61, 1>;
/// assert_eq!(F::from(1 << 60).double(), F::ONE);
/// ```
///
/// A program that takes an inverse, a root or a Frobenius map does not build unless the modulus passes
/// the Miller–Rabin test. Sums and products are right modulo any odd number, and ask for no test.
///
/// ```compile_fail,E0080
/// # use sextic::{field::{Fp, Modulus}, prelude::*};
/// struct Mersenne67;
/// impl Modulus<2> for Mersenne67 {
///     const P: [u64; 2] = [u64::MAX, 7]; // 193707721 · 761838257287
/// }
/// let _ = Fp::<Mersenne67, 2>::ONE.invert();
/// ```
pub trait Modulus<const N: usize>: 'static {
    /// The 64-bit words of the prime p, lowest first. The last must not be zero.
    const P: [u64; N];

    /// A root of unity of order 2^s, where 2^s is the greatest power of two that divides p − 1. Give it in
    /// Montgomery form, that is, times 2^(64N) mod p.
    ///
    /// It is optional, but without it a square root costs a second exponentiation when p ≡ 1 mod 4. If its order
    /// is wrong, a program that takes such a square root does not build.
    ///
    /// ```compile_fail,E0080
    /// # use sextic::{field::{Fp, Modulus}, prelude::*};
    /// struct Thirteen;
    /// impl Modulus<1> for Thirteen {
    ///     const P: [u64; 1] = [13];
    ///     const ROOT_OF_UNITY: Option<[u64; 1]> = Some([5]); // 5² = −1, but 5·2^64 ≡ 2
    /// }
    /// let _ = Fp::<Thirteen, 1>::ONE.sqrt();
    /// ```
    const ROOT_OF_UNITY: Option<[u64; N]> = None;

    /// A generator of the multiplicative group. The constants of `ff::PrimeField` that derive from
    /// one compile only if it is given, and is not a square. Nothing else needs it.
    const PRIMITIVE_ROOT: Option<u64> = None;

    /// Whether the code generator has already checked the prime and its root of unity, so that the compiler need
    /// not.
    #[doc(hidden)]
    const IS_CHECKED: bool = false;
    /// The last step of a tower over this prime that the code generator has already checked, if there is one.
    #[doc(hidden)]
    const CHECKED_TOWER: Option<&'static TowerStep> = None;
    /// The constants of that tower's Frobenius maps: see `Tower::FROBENIUS`.
    #[doc(hidden)]
    const FROBENIUS: &'static [u64] = &[];
}

/// The bound on unreduced sums of products on words: their absolute value stays below 2^HEADROOM·p·R, with
/// R = 2^(64N). The reduction in a cyclotomic squaring triples such a sum, and the estimate of the quotient by p
/// has room for that.
pub const HEADROOM: i32 = 24;

/// How many leading bits of p enter the estimate of a quotient by p.
pub const ESTIMATE_BITS: i32 = 36;

/// The constants of Montgomery arithmetic modulo p, with the radix R = 2^(64N). The generated assembly kernels
/// depend on the layout of this struct.
#[repr(C)]
pub struct Montgomery<const N: usize> {
    /// −1/p mod 2^64.
    pub neg_inverse: u64,
    /// 2^64 divided by the leading [`ESTIMATE_BITS`] bits of p, for estimating quotients by p. It is rounded
    /// down, so that an estimate is never too large.
    pub reciprocal: u64,
    pub p: [u64; N],
    /// R − p.
    pub complement: [u64; N],
    /// 2^HEADROOM·p, which is added to make an unreduced sum positive. `bias` holds its low `N` words, and
    /// `bias_top` the word above them.
    pub bias: [u64; N],
    pub bias_top: u64,
    /// 2^−64 mod p.
    pub inverse_radix: [u64; N],
    /// R mod p.
    pub one: [u64; N],
    /// R² mod p.
    pub r_squared: [u64; N],
    /// The length of p in bits.
    pub bits: u32,
}

impl<const N: usize> Montgomery<N> {
    pub const fn new(p: [u64; N]) -> Self {
        assert!(N >= 1 && N <= 32, "a modulus has 1 to 32 words");
        assert!(p[N - 1] != 0, "the top word of a modulus is not zero");
        assert!(
            p[0] & 1 == 1 && bit_length(&p) > 1,
            "a modulus is an odd prime"
        );
        let bits = bit_length(&p);
        let one = power_of_two(64 * N as i32, &p);
        Self {
            neg_inverse: neg_inverse(p[0]),
            reciprocal: u64::MAX / (window(&p, bits as i32 - ESTIMATE_BITS) + 1),
            p,
            complement: difference(&[0; N], &p).0,
            bias: shift_right(&p, -HEADROOM),
            bias_top: p[N - 1] >> (64 - HEADROOM),
            inverse_radix: power_of_two(-64, &p),
            one,
            r_squared: times_power_of_two(one, 64 * N as i32, &p),
            bits,
        }
    }

    /// Whether 2p fits in `N` words.
    pub const fn has_spare_bit(&self) -> bool {
        self.bits < 64 * N as u32
    }
}
