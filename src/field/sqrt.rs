//! Square roots in the prime field: Tonelli–Shanks with a fixed sequence of operations.

use ff::Field as _;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

use super::backend::choice;
use super::integer::{shift_right, two_adicity};
use super::power::pow_each;
use super::{Field, Fp, Modulus, PrimeField};

impl<M: Modulus<N>, const N: usize> Fp<M, N> {
    /// s, where p − 1 = 2^s·t with t odd.
    const TWO_ADICITY: i32 = two_adicity(&M::P) as i32;

    /// The root of unity that the `Modulus` declares, if any. Evaluating this constant checks its order.
    const GIVEN_ROOT: Option<Self> = match M::ROOT_OF_UNITY {
        Some(words) => {
            let () = Self::IS_FIELD;
            assert!(
                M::IS_CHECKED || Self::is_root_of_unity(words),
                "Modulus::ROOT_OF_UNITY is not the Montgomery form of a root of order 2^s"
            );
            Some(Self::from_raw(words))
        }
        None => None,
    };

    /// A root of unity of order 2^s.
    fn root_of_unity() -> Self {
        Self::GIVEN_ROOT.unwrap_or_else(|| {
            let mut non_residue = Self::from_u64(2);
            while non_residue.is_square().into() {
                non_residue += Self::ONE;
            }
            non_residue.pow_vartime(shift_right::<N>(&M::P, Self::TWO_ADICITY))
        })
    }

    /// Implements [`Field::inverse_roots`] for the prime field. It first computes x^((t − 1)/2), where
    /// p − 1 = 2^s·t with t odd. That is 1/√x up to a root of unity, which `correct` removes. If p ≡ 3 mod 4 no
    /// correction is needed, and a non-square x gives 1/√−x.
    #[inline(never)]
    pub(super) fn tonelli_shanks<const MOST: usize>(values: &mut [Self]) {
        let mut bases = [Self::ZERO; MOST];
        bases[..values.len()].copy_from_slice(values);
        pow_each::<M, N, MOST>(
            values,
            &const { shift_right::<N>(&M::P, Self::TWO_ADICITY + 1) },
        );
        if const { Self::TWO_ADICITY > 64 } {
            Self::correct::<N>(values, &bases);
        } else if const { Self::TWO_ADICITY > 1 } {
            Self::correct::<1>(values, &bases);
        }
    }

    /// Turns each estimate of 1/√base, which is off by a root of unity, into an exact inverse root.
    ///
    /// Let g be a root of unity of order 2^s. The result is estimate·g^k, for the k with
    /// estimate²·base·g^(2k) = 1. `WORDS` sizes the buffers, and s must be at most 64·`WORDS`.
    #[inline(never)]
    fn correct<const WORDS: usize>(estimates: &mut [Self], bases: &[Self]) {
        let (s, mut squares) = (Self::TWO_ADICITY as usize, [[Self::ZERO; 64]; WORDS]);
        let (squares, mut square) = (&mut squares.as_flattened_mut()[..s], Self::root_of_unity());
        for slot in squares.iter_mut() {
            *slot = square;
            square.square_over();
        }
        let logarithms = Logarithms::new(squares);
        for (estimate, base) in estimates.iter_mut().zip(bases) {
            let mut k = [[Choice::from(0); 64]; WORDS];
            let k = &mut k.as_flattened_mut()[..s - 1];
            logarithms.solve(estimate.square() * *base, k);
            multiply_chosen(estimate, squares, k);
        }
    }
}

/// How many bits of a discrete logarithm one constant-time scan of a table finds.
const SCANNED: usize = 4;

/// Computes discrete logarithms in constant time, in the group that a root of unity g of order 2^s generates.
struct Logarithms<'a, M, const N: usize> {
    /// g^(2^i), for each i below s.
    squares: &'a [Fp<M, N>],
    /// The powers 0, 1, 2, … of g^(2^(s − bits)), which has order 2^bits.
    table: [Fp<M, N>; 1 << SCANNED],
    bits: usize,
}

impl<'a, M: Modulus<N>, const N: usize> Logarithms<'a, M, N> {
    fn new(squares: &'a [Fp<M, N>]) -> Self {
        let (bits, mut table) = (SCANNED.min(squares.len() - 1), [Fp::ONE; 1 << SCANNED]);
        for i in 1..1 << bits {
            table[i] = table[i - 1] * squares[squares.len() - bits];
        }
        Self {
            squares,
            table,
            bits,
        }
    }

    /// Finds the k for which h·u^k = 1, and writes its n bits into the slice `k`, lowest first. Here
    /// u = g^(2^(s − n)) has order 2^n, and the order of h must divide that.
    ///
    /// The method is recursive. Squaring the equation repeatedly removes the high half of k, so the low half can
    /// be solved for. Multiplying h by u to that low half then leaves an equation for the high half. In all this
    /// takes about n·log₂(n/4) multiplications.
    fn solve(&self, mut h: Fp<M, N>, k: &mut [Choice]) {
        let n = k.len();
        if n <= self.bits {
            let mut found = 0u8;
            for (index, power) in (0u8..).zip(&self.table[..1 << self.bits]) {
                found.conditional_assign(&index.wrapping_neg(), h.ct_eq(power));
            }
            for (bit, position) in k.iter_mut().zip(self.bits - n..) {
                *bit = choice(found >> position & 1 == 1);
            }
            return;
        }
        let ((low, high), mut squared) = (k.split_at_mut(n / 2), h);
        squared.square_repeatedly(high.len() as u32);
        self.solve(squared, low);
        multiply_chosen(&mut h, &self.squares[self.squares.len() - n..], low);
        self.solve(h, high);
    }
}

/// Multiplies x by each factor whose bit is set.
fn multiply_chosen<M: Modulus<N>, const N: usize>(
    x: &mut Fp<M, N>,
    factors: &[Fp<M, N>],
    bits: &[Choice],
) {
    for (factor, &bit) in factors.iter().zip(bits) {
        x.mul_over(&Fp::conditional_select(&Fp::ONE, factor, bit));
    }
}
