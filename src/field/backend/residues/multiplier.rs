//! Arithmetic modulo the primes of one register, for each kind of multiplier.
//!
//! Each lane has its own prime m. Two operations shorten a sum of products z in a lane. Montgomery's step ρ(z)
//! is z/2^r mod m, where r is 32 or 52, the width of the multiplier. A *fold* makes z smaller and keeps its
//! residue modulo m.

use sextic_bounds::{Multiplier, Row};

use super::{ResidueSystems, Residues, reduce_32, reduce_52};
use crate::field::backend::isa::{Isa, Register};
use crate::field::backend::{Extension, Factor, Linear, One, linear};

/// The constants for the primes in one register: a pointer to that register's columns in a system's table.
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
            // SAFETY: these rows come before the matrices, at indices that do not depend on the number of
            // primes, so every table has them.
            unsafe { self.row(const { Row::$row.index(0) }) }
        }
    )*};
}

impl<I: Isa> Primes<I> {
    /// Selects the columns that start at `first_row`. `stride` is the length of a row, and every prime is below
    /// 2^width.
    ///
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

    /// Loads this register's entries in one row of the table.
    ///
    /// # Safety
    ///
    /// The table must have a row with this [`Row::index`].
    #[inline(always)]
    pub(super) unsafe fn row(self, index: usize) -> Register<I> {
        // SAFETY: the caller of `new` guaranteed a whole register at `first_row`, in a static table with this
        // stride. Our caller guarantees that the table has row `index`.
        unsafe { Register::load(self.isa, self.first_row.add(index * self.stride as usize)) }
    }

    rows!(prime: Prime, inverse: Inverse, fold: Fold, one: One, quotient: Quotient);
    rows!(bias: Bias, centre: Centre, offset: Offset, start: Start);
}

/// What a kind of multiplier provides: products of residues, sums of products, folds and the reduction.
///
/// Between the formula of a round and its reduction, a sum is *parked*: it is stored in one register of the
/// output element.
pub trait Multiply<I: Isa>: Copy + 'static {
    const KIND: Multiplier;
    /// A sum of products.
    type Wide: Linear;
    /// What the multiplier needs in order to turn a signed residue into a valid input, which is called a
    /// *factor*.
    type Bias: Copy;
    /// For the `lanes` back end: enough registers to hold the limbs of one 64-bit word.
    type LimbsOfWord: Copy + Send + Sync;

    fn bias(primes: Primes<I>) -> Self::Bias;
    /// Turns a signed residue into a factor that is congruent to it.
    fn biased(residue: Register<I>, bias: Self::Bias) -> Register<I>;
    /// Returns a factor congruent to N times this one, for a positive integer N. It returns `None` if the
    /// caller should multiply the product by N instead, because that is cheaper or N is too large.
    #[inline(always)]
    fn multiple<N: Factor>(_factor: Register<I>, _: Self::Bias) -> Option<Register<I>> {
        None
    }

    fn zero(isa: I) -> Self::Wide;
    fn mul(a: Register<I>, b: Register<I>) -> Self::Wide;
    fn mul_add(sum: Self::Wide, a: Register<I>, b: Register<I>) -> Self::Wide;
    /// Folds `sum`: returns a smaller sum with the same residues.
    fn fold(sum: Self::Wide, primes: Primes<I>) -> Self::Wide;

    /// Packs `sum` into one register, in the form that `reduce` expects.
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
        // SAFETY: our caller guarantees that `values` points to `count` elements, and that `I` has this
        // multiplier.
        unsafe { reduce_32::reduce(isa, values, count) }
    }
}

impl Signed32 {
    /// Folds z, by subtracting ⌊z/2^31⌋ times `multiple`, which is the greatest multiple of m below 2^31.
    #[inline(always)]
    pub(super) fn fold_by<I: Isa>(z: Register<I>, multiple: Register<I>) -> Register<I> {
        z - z.shift_right(31).mul_32(multiple)
    }
}

/// The 52 × 52-bit unsigned multiplier of IFMA.
///
/// A residue is the low 52 bits of a lane, with a sign, and the multiplier ignores the other 12. To make a
/// residue unsigned, a factor adds to it a multiple of m near 2^51. The multiplier gives the low and
/// the high 52 bits of a product separately, so a sum of products takes two registers, one for each half.
/// Parking applies Montgomery's step, which leaves one register.
#[derive(Clone, Copy)]
pub struct Unsigned52;

/// The sum of the low halves and the sum of the high halves. This is an `Extension` only to reuse its sums and
/// multiples, coefficient by coefficient.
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
        // A factor is below 2^52, so its multiple fits a 64-bit lane only if N is below 2^12. If N is a power
        // of 2, shifting the product is cheaper than shortening the multiple.
        if const { N::A >= 1 << 12 || N::A.count_ones() == 1 } {
            return None;
        }
        let factor = &Self::low_bits(factor);
        let multiple = linear!(|factor| [factor.times::<N>()]);
        Some(Self::shorten(multiple, primes))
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
        SumOfHalves::new(high.constant(0), Self::low_bits(high) - primes.centre())
    }

    #[inline(always)]
    fn park(sum: SumOfHalves<I>, primes: Primes<I>) -> Register<I> {
        Self::divide(sum, primes)
    }

    #[inline(always)]
    unsafe fn reduce<S: ResidueSystems>(isa: I, values: *mut Residues<S, I>, count: usize) {
        // SAFETY: our caller guarantees that `values` points to `count` elements, and that `I` has this
        // multiplier.
        unsafe { reduce_52::reduce(isa, values, count) }
    }
}

impl Unsigned52 {
    /// Montgomery's step, on z less a constant: returns (z − (2^52 − 1))/2^52 modulo m. The rows
    /// [`Row::Offset`] and [`Row::Start`] make up for that constant.
    ///
    /// The step adds digit·m to z, with the digit chosen to make the low 52 bits all ones, and drops those bits.
    /// Two numbers whose sum is all ones give no carry, so only the high half of digit·m is computed.
    #[inline(always)]
    pub(super) fn divide<I: Isa>(sum: SumOfHalves<I>, primes: Primes<I>) -> Register<I> {
        let ([low, high], inverse) = (sum.halves(), primes.inverse());
        let digit = inverse.mul_add_low(low, inverse);
        (high + low.shift_right_signed(52)).mul_add_high(digit, primes.prime())
    }

    /// Shortens an unsigned z and keeps its residue, by subtracting ⌊z/2^width⌋·m. The difference is at most
    /// twice [`Row::Centre`]. It is computed modulo 2^52, so the 12 bits above it are meaningless.
    #[inline(always)]
    pub(super) fn shorten<I: Isa>(z: Register<I>, primes: Primes<I>) -> Register<I> {
        z.mul_add_low(z.shift_right(primes.width), primes.fold())
    }

    /// Clears the 12 bits that the multiplier ignores.
    #[inline(always)]
    fn low_bits<I: Isa>(z: Register<I>) -> Register<I> {
        z & z.constant((1 << 52) - 1)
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

// SAFETY: `Self` is a transparent wrapper of `Halves`, whose operations initialise all of `*out`.
unsafe impl<I: Isa> Linear for SumOfHalves<I> {
    const IN_REGISTERS: bool = true;

    #[inline(always)]
    unsafe fn sum_into<const MINUS: bool>(out: *mut Self, base: *const Self, term: &Self) {
        // SAFETY: `Self` is a transparent wrapper of `Halves`, so the casts are valid. Our caller guarantees
        // that `out` is writable and apart from `term`, and that `base` is initialised.
        unsafe { Halves::sum_into::<MINUS>(out.cast(), base.cast(), &term.0) }
    }

    #[inline(always)]
    unsafe fn integer_multiple_into<F: Factor, const ADD: bool>(
        out: *mut Self,
        base: *const Self,
        term: &Self,
    ) {
        // SAFETY: `Self` is a transparent wrapper of `Halves`, so the casts are valid. Our caller guarantees
        // that `out` is writable and apart from `term`, and that `base` is initialised if `ADD`.
        unsafe { Halves::integer_multiple_into::<F, ADD>(out.cast(), base.cast(), &term.0) }
    }
}

// SAFETY: both operations end by writing `*out`.
unsafe impl<I: Isa> Linear for Register<I> {
    const IN_REGISTERS: bool = true;

    #[inline(always)]
    unsafe fn sum_into<const MINUS: bool>(out: *mut Self, base: *const Self, term: &Self) {
        // SAFETY: our caller guarantees that `base` is initialised and `out` writable. The read precedes the
        // write, so they may be equal.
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
            // The factor is a constant, so the loop compiles to a shift and an addition for each of its set
            // bits. `opaque` stops the optimiser from merging them into a 64-bit product, which would be
            // slower.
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
        // SAFETY: our caller guarantees that `out` is writable, and that `base` is initialised if `ADD`, which
        // is the only case that reads it.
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
