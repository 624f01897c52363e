//! Arithmetic modulo the primes of one register, for each kind of multiplier.

use sextic_bounds::{Multiplier, Row};

use super::{ResidueSystems, Residues, reduce_32, reduce_52};
use crate::field::backend::isa::{Isa, Register};
use crate::field::backend::{Extension, Factor, Linear, One, linear};

/// The column of a system's table that belongs to one register.
#[derive(Clone, Copy)]
pub struct Primes<I> {
    isa: I,
    first_row: *const i64,
    /// The lanes from one row to the next.
    stride: u32,
    /// See [`System::width`](sextic_bounds::System::width).
    width: u32,
}

/// Defines the accessors of the rows that every system has at the same place.
macro_rules! rows {
    ($($name:ident: $row:ident),*) => {$(
        #[inline(always)]
        pub(super) fn $name(self) -> Register<I> {
            // SAFETY: every table has this row.
            unsafe { self.row(const { Row::$row.index(0) }) }
        }
    )*};
}

impl<I: Isa> Primes<I> {
    /// # Safety
    ///
    /// `first_row` must point to a register in the first row of a static table with this stride.
    #[inline(always)]
    pub unsafe fn new(isa: I, first_row: *const i64, stride: usize, width: u32) -> Self {
        Self {
            isa,
            first_row,
            stride: stride as u32,
            width,
        }
    }

    /// # Safety
    ///
    /// The table must have a row with this [`Row::index`].
    #[inline(always)]
    pub(super) unsafe fn row(self, index: usize) -> Register<I> {
        // SAFETY: the caller's promise, and that made to `new`.
        unsafe { Register::load(self.isa, self.first_row.add(index * self.stride as usize)) }
    }

    rows!(prime: Prime, inverse: Inverse, fold: Fold, one: One, quotient: Quotient);
    rows!(bias: Bias, centre: Centre, offset: Offset, start: Start);
}

/// Products of residues, and the two ways to shorten a sum of them: ρ, and a fold.
///
/// A sum waits for its reduction *parked* in one register.
pub trait Multiply<I: Isa>: Copy + 'static {
    const KIND: Multiplier;
    /// A sum of products.
    type Wide: Linear;
    /// What the multiplier needs to make a factor of a residue.
    type Bias: Copy;
    /// Registers enough for the limbs of a 64-bit word, on lanes.
    type LimbsOfWord: Copy + Send + Sync;

    fn bias(primes: Primes<I>) -> Self::Bias;
    /// A residue as a factor.
    fn biased(residue: Register<I>, bias: Self::Bias) -> Register<I>;
    /// A factor that stands for N times this one, for a positive integer N; if that costs less than
    /// multiplying its products by N.
    #[inline(always)]
    fn multiple<N: Factor>(_factor: Register<I>, _: Self::Bias) -> Option<Register<I>> {
        None
    }

    fn zero(isa: I) -> Self::Wide;
    fn mul(a: Register<I>, b: Register<I>) -> Self::Wide;
    fn mul_add(sum: Self::Wide, a: Register<I>, b: Register<I>) -> Self::Wide;
    /// A short sum with the same residues.
    fn fold(sum: Self::Wide, primes: Primes<I>) -> Self::Wide;

    fn park(sum: Self::Wide, primes: Primes<I>) -> Register<I>;
    /// Reduces `count` parked sums in place.
    ///
    /// # Safety
    ///
    /// `values` must point to that many elements, and this must be the multiplier of `I`.
    unsafe fn reduce<S: ResidueSystems>(isa: I, values: *mut Residues<S, I>, count: usize);
}

/// A factor is the signed low half of a lane, and a product fills the lane.
#[derive(Clone, Copy)]
pub struct Signed32;

impl<I: Isa> Multiply<I> for Signed32 {
    const KIND: Multiplier = Multiplier::Signed32;
    type Wide = Register<I>;
    type Bias = ();
    type LimbsOfWord = [Register<I>; 3];

    #[inline(always)]
    fn bias(_: Primes<I>) {}

    #[inline(always)]
    fn biased(residue: Register<I>, (): ()) -> Register<I> {
        residue
    }

    #[inline(always)]
    fn zero(isa: I) -> Register<I> {
        Register::splat(isa, 0)
    }

    #[inline(always)]
    fn mul(a: Register<I>, b: Register<I>) -> Register<I> {
        a.mul_32(b)
    }

    #[inline(always)]
    fn mul_add(sum: Register<I>, a: Register<I>, b: Register<I>) -> Register<I> {
        sum + a.mul_32(b)
    }

    #[inline(always)]
    fn fold(z: Register<I>, primes: Primes<I>) -> Register<I> {
        Self::fold_by(z, primes.fold())
    }

    #[inline(always)]
    fn park(sum: Register<I>, _: Primes<I>) -> Register<I> {
        sum
    }

    #[inline(always)]
    unsafe fn reduce<S: ResidueSystems>(isa: I, values: *mut Residues<S, I>, count: usize) {
        // SAFETY: the caller's promises carry over.
        unsafe { reduce_32::reduce(isa, values, count) }
    }
}

impl Signed32 {
    /// Subtracts ⌊z/2^31⌋ times a multiple of m that is just below 2^31.
    #[inline(always)]
    pub(super) fn fold_by<I: Isa>(z: Register<I>, multiple: Register<I>) -> Register<I> {
        z - z.shift_right(31).mul_32(multiple)
    }
}

/// A factor is a residue plus a multiple of m near 2^51. A sum is the sums of the low and of the high
/// 52 bits of its products, and is parked after Montgomery's step.
#[derive(Clone, Copy)]
pub struct Unsigned52;

/// The low sum and the high one. Only its linear structure is used.
type Halves<I> = Extension<Register<I>, 2, One>;

impl<I: Isa> Multiply<I> for Unsigned52 {
    const KIND: Multiplier = Multiplier::Unsigned52;
    type Wide = SumOfHalves<I>;
    type Bias = Primes<I>;
    type LimbsOfWord = [Register<I>; 2];

    #[inline(always)]
    fn bias(primes: Primes<I>) -> Primes<I> {
        primes
    }

    #[inline(always)]
    fn biased(residue: Register<I>, primes: Primes<I>) -> Register<I> {
        residue + primes.bias()
    }

    #[inline(always)]
    fn multiple<N: Factor>(factor: Register<I>, primes: Primes<I>) -> Option<Register<I>> {
        // A factor is below 2^52, so a smaller multiple fits a lane. Shifting a sum is cheaper than a fold.
        if const { N::A >= 1 << 12 || N::A.count_ones() == 1 } {
            return None;
        }
        let factor = &factor;
        Some(Self::shorten(
            linear!(|factor| [factor.times::<N>()]),
            primes,
        ))
    }

    #[inline(always)]
    fn zero(isa: I) -> SumOfHalves<I> {
        SumOfHalves::new(Register::splat(isa, 0), Register::splat(isa, 0))
    }

    #[inline(always)]
    fn mul(a: Register<I>, b: Register<I>) -> SumOfHalves<I> {
        Self::mul_add(Self::zero(a.isa()), a, b)
    }

    #[inline(always)]
    fn mul_add(sum: SumOfHalves<I>, a: Register<I>, b: Register<I>) -> SumOfHalves<I> {
        let [low, high] = sum.halves();
        SumOfHalves::new(low.mul_add_low(a, b), high.mul_add_high(a, b))
    }

    #[inline(always)]
    fn fold(sum: SumOfHalves<I>, primes: Primes<I>) -> SumOfHalves<I> {
        let high = Self::shorten(Self::park(sum, primes) + primes.offset(), primes);
        SumOfHalves::new(high.constant(0), high - primes.centre())
    }

    #[inline(always)]
    fn park(sum: SumOfHalves<I>, primes: Primes<I>) -> Register<I> {
        let [low, high] = sum.halves();
        Self::divide(
            SumOfHalves::new(low + low.constant((1 << 52) - 1), high),
            primes,
        )
    }

    #[inline(always)]
    unsafe fn reduce<S: ResidueSystems>(isa: I, values: *mut Residues<S, I>, count: usize) {
        // SAFETY: the caller's promises carry over.
        unsafe { reduce_52::reduce(isa, values, count) }
    }
}

impl Unsigned52 {
    /// Montgomery's step, on a sum whose low half is too large by 2^52 − 1.
    ///
    /// The low half of the digit times m would round that of the sum up to a multiple of 2^52. The
    /// excess does the same, so only the high half of that product is needed.
    #[inline(always)]
    pub(super) fn divide<I: Isa>(sum: SumOfHalves<I>, primes: Primes<I>) -> Register<I> {
        let ([low, high], inverse) = (sum.halves(), primes.inverse());
        let digit = inverse.mul_add_low(low, inverse);
        (high + low.shift_right_signed(52)).mul_add_high(digit, primes.prime())
    }

    /// Subtracts ⌊z/2^width⌋·m from an unsigned z, which leaves at most twice [`Row::Centre`].
    #[inline(always)]
    pub(super) fn shorten<I: Isa>(z: Register<I>, primes: Primes<I>) -> Register<I> {
        let low = z & z.constant((1 << primes.width) - 1);
        low.mul_add_low(z.shift_right(primes.width), primes.fold())
    }
}

/// One coefficient of a wide value on the unsigned multiplier.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct SumOfHalves<I: Isa>(Halves<I>);

impl<I: Isa> SumOfHalves<I> {
    #[inline(always)]
    pub(super) fn new(low: Register<I>, high: Register<I>) -> Self {
        Self(Extension::new([low, high]))
    }

    #[inline(always)]
    pub(super) fn halves(self) -> [Register<I>; 2] {
        self.0.0
    }
}

// SAFETY: a transparent wrapper.
unsafe impl<I: Isa> Linear for SumOfHalves<I> {
    const IN_REGISTERS: bool = true;

    #[inline(always)]
    unsafe fn sum_into<const MINUS: bool>(out: *mut Self, base: *const Self, term: &Self) {
        // SAFETY: the caller's promises carry over.
        unsafe { Halves::sum_into::<MINUS>(out.cast(), base.cast(), &term.0) }
    }

    #[inline(always)]
    unsafe fn integer_multiple_into<F: Factor, const ADD: bool>(
        out: *mut Self,
        base: *const Self,
        term: &Self,
    ) {
        // SAFETY: the caller's promises carry over.
        unsafe { Halves::integer_multiple_into::<F, ADD>(out.cast(), base.cast(), &term.0) }
    }
}

// SAFETY: both operations end by writing `*out`.
unsafe impl<I: Isa> Linear for Register<I> {
    const IN_REGISTERS: bool = true;

    #[inline(always)]
    unsafe fn sum_into<const MINUS: bool>(out: *mut Self, base: *const Self, term: &Self) {
        // SAFETY: the caller vouches for the pointers.
        unsafe { *out = if MINUS { *base - *term } else { *base + *term } }
    }

    #[inline(always)]
    unsafe fn integer_multiple_into<F: Factor, const ADD: bool>(
        out: *mut Self,
        base: *const Self,
        term: &Self,
    ) {
        let size = const { F::A.unsigned_abs() };
        let multiple = if const { F::A.unsigned_abs() == 1 } {
            *term
        } else if const { F::A.unsigned_abs() == 2 } {
            *term + *term
        } else {
            // The factor is a constant, so this folds into a shift and a sum for each of its bits. If the
            // optimiser saw through the shifts, it would make them a longer product of 64 bits.
            let (mut multiple, mut left) = (term.constant(0), size);
            while left > 0 {
                multiple = multiple
                    + match left.trailing_zeros() {
                        0 => *term,
                        bit => term.shift_left(bit).opaque(),
                    };
                left &= left - 1;
            }
            multiple
        };
        // SAFETY: the caller vouches for the pointers.
        unsafe {
            *out = if const { F::A < 0 } {
                (if ADD { *base } else { term.constant(0) }) - multiple
            } else if ADD {
                *base + multiple
            } else {
                multiple
            }
        }
    }
}
