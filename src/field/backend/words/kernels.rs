//! The entry point of each operation on words. It runs assembly where the processor, the size and the modulus
//! allow, and otherwise its *twin* in plain Rust, from `portable.rs`. R is 2^(64N).

use core::mem::MaybeUninit;

use super::AnyCpu;
#[cfg(assembly)]
use super::assembly::{Assembly, COMPLEX_WORDS, fits, in_registers, squares, squares_loosely};
pub use super::portable::Wide;
use super::portable::{self, Rows};
use crate::field::backend::opaque;
use crate::field::modulus::Montgomery;
use crate::field::{Fp, Modulus, integer};

/// Returns the value that `$call` writes through the pointer `$out`, which points to a new slot.
///
/// `$call` runs inside an `unsafe` block. It must be a kernel that fills the slot, and whose other pointer
/// arguments are readable.
macro_rules! written {
    (|$out:ident| $call:expr) => {{
        let mut slot = core::mem::MaybeUninit::<_>::uninit();
        let $out = slot.as_mut_ptr();
        // SAFETY: the slot is new, so it is writable and apart from every argument. Each use of this macro calls
        // a kernel that writes all of it.
        #[allow(unused_unsafe)]
        unsafe {
            $call;
            slot.assume_init()
        }
    }};
}
pub(super) use written;

/// Stores a value word by word, with volatile writes, to save compile time. After plain stores the optimiser
/// tries to vectorise the carry chains that lead to them, which takes longer than all the rest of a kernel.
///
/// # Safety
///
/// `T` must consist of words, and `out` be writable.
#[inline(always)]
unsafe fn store_words<T>(out: *mut T, value: &T) {
    let (out, value) = (out.cast::<u64>(), core::ptr::from_ref(value).cast::<u64>());
    for i in 0..size_of::<T>() / 8 {
        // SAFETY: the caller promises that `T` consists of words and that `out` is writable. `value` is a
        // reference, and word `i` lies inside a `T`.
        unsafe { out.add(i).write_volatile(*value.add(i)) }
    }
}

/// Defines kernels, each with a form in assembly and a portable twin:
///
/// ```text
/// fn name<M as constants>(out: Result, arguments…) {
///     if condition => |cpu| assembly,     runs if the processor has it and the condition holds
///     else |rows| portable expression     gives the result otherwise, with `rows` as its inner loop
/// }
/// ```
///
/// `M as constants` gives both forms the `Montgomery` constants of the modulus. A kernel that needs none has
/// `<>`.
///
/// A kernel is never inlined, which keeps the tower's code within the instruction cache. The twin takes the
/// constants by a pointer that the optimiser cannot see through, for two reasons: it is then compiled once for
/// each size, and the optimiser breaks up carry chains that have constant operands.
macro_rules! kernels {
    ($(
        $(#[$doc:meta])*
        fn $name:ident<$($m:ident as $constants:ident)?>($out:ident: $result:ty $(, $arg:ident: $type:ty)*) {
            if $applies:expr => |$cpu:pat_param| $assembly:expr,
            else |$rows:pat_param| $portable:expr
        }
    )*) => {$(
        $(#[$doc])*
        ///
        /// # Safety
        ///
        /// `out` must be valid for writes, and an argument that is a raw pointer must be valid for reads. `out`
        /// may equal that argument, but must not overlap any other.
        #[inline(never)]
        pub unsafe fn $name<$($m: Modulus<N>,)? const N: usize>($out: *mut $result $(, $arg: $type)*) {
            #[inline(never)]
            unsafe fn twin<const N: usize>(
                $rows: impl Rows, $out: *mut $result $(, $arg: $type)* $(, $constants: &Montgomery<N>)?
            ) {
                #[cfg(assembly)]
                Assembly::ask();
                // SAFETY: the kernel's caller promises that `out` is writable and that a pointer argument is
                // readable. Every result type consists of words, and the result is complete before the first is
                // stored, so `out` may be that argument.
                unsafe { store_words($out, &$portable) }
            }
            $(let $constants = Fp::<$m, N>::CONSTANTS;)?
            // SAFETY: the caller promises that `out` is writable and that a pointer argument is readable, which
            // is all that the twin needs. `cpu` proves that the processor has the assembly's instructions.
            // `$applies` shows that it exists for this size and modulus, and it touches only its arguments and
            // the stack.
            unsafe {
                #[cfg(assembly)]
                if let Some(cpu) = Assembly::detect() {
                    let $cpu = cpu;
                    return if const { $applies } {
                        $assembly
                    } else {
                        twin(cpu.rows(), $out $(, $arg)* $(, hidden($constants))?)
                    };
                }
                twin(AnyCpu, $out $(, $arg)* $(, hidden($constants))?)
            }
        }
    )*};
}

// Most kernels are compiled once for each number of words, and take the modulus by pointer. Two kinds are
// compiled for each modulus instead: sums modulo p, which are too short to repay one more call, and the
// reductions of wide sums, whose shifts depend on the bit length of p.
kernels! {
    /// a + b mod p.
    fn add_mod<M as constants>(out: [u64; N], a: *const [u64; N], b: &[u64; N]) {
        if fits(Fp::<M, N>::CONSTANTS) => |_| add_mod_kernel!(N, out, a, b, constants),
        else |_| portable::add_mod(*a, b, &constants.p)
    }
    /// a − b mod p.
    fn sub_mod<M as constants>(out: [u64; N], a: *const [u64; N], b: &[u64; N]) {
        if in_registers(N) => |_| sub_mod_kernel!(N, out, a, b, constants),
        else |_| portable::sub_mod(*a, b, &constants.p)
    }
    /// a + b, on wide values.
    fn add_wide<>(out: Wide<N>, a: *const Wide<N>, b: &Wide<N>) {
        if in_registers(N) => |_| add_wide_kernel!(N, out, a, b),
        else |_| portable::add_wide(*a, b)
    }
    /// a − b, on wide values.
    fn sub_wide<>(out: Wide<N>, a: *const Wide<N>, b: &Wide<N>) {
        if in_registers(N) => |_| sub_wide_kernel!(N, out, a, b),
        else |_| portable::sub_wide(*a, b)
    }
    /// a + factor·b, on wide values, for a public factor.
    fn add_multiple_wide<>(out: Wide<N>, a: *const Wide<N>, b: &Wide<N>, factor: i32) {
        if in_registers(N) => |_| match u64::from(factor.unsigned_abs()) {
            size if factor > 0 => add_multiple_kernel!(N, out, a, b, size),
            size => sub_multiple_kernel!(N, out, a, b, size),
        },
        else |_| portable::add_multiple_wide(*a, b, factor)
    }
    /// The unreduced a·b.
    fn mul_wide<>(out: Wide<N>, a: &[u64; N], b: &[u64; N]) {
        if in_registers(N) => |_| mul_wide_kernel!(N, out, a, b),
        else |rows| portable::mul_wide(rows, a, b)
    }
    /// The unreduced a².
    fn square_wide<>(out: Wide<N>, a: &[u64; N]) {
        if in_registers(N) => |_| square_wide_kernel!(N, out, a),
        else |_| portable::square_wide(a)
    }
    /// wide/R mod p, for any lazy sum.
    fn reduce<M as constants>(out: [u64; N], wide: &Wide<N>) {
        if fits(Fp::<M, N>::CONSTANTS) => |_| {
            reduce_kernel!(N, out, wide, constants; start = const estimate_start::<M, N>())
        },
        else |rows| portable::reduce(rows, wide, constants)
    }
    /// 3·wide/R + 2·addend mod p, or 3·wide/R − 2·addend if `minus`. `wide` may be overwritten.
    fn reduce_cyclotomic<M as constants>(out: [u64; N], wide: &mut Wide<N>, addend: &[u64; N], minus: bool) {
        if fits(Fp::<M, N>::CONSTANTS) => |_| match core::ptr::from_mut(wide) {
            wide if minus => {
                reduce_and_sub_kernel!(N, out, wide, constants, addend; start = const estimate_start::<M, N>())
            }
            wide => {
                reduce_and_add_kernel!(N, out, wide, constants, addend; start = const estimate_start::<M, N>())
            }
        },
        else |rows| portable::reduce(rows, &portable::cyclotomic_sum(wide, addend, minus), constants)
    }
    /// wide/R mod p, for 0 ≤ wide < p·R.
    fn reduce_product<M as constants>(out: [u64; N], wide: &Wide<N>) {
        if fits(Fp::<M, N>::CONSTANTS) => |cpu| cpu.reduce_product(out, wide, constants),
        else |rows| portable::reduce_product(rows, wide, constants)
    }
    /// a·b/R mod p, for a < p and any b.
    fn mul<M as constants>(out: [u64; N], a: *const [u64; N], b: &[u64; N]) {
        if fits(Fp::<M, N>::CONSTANTS) => |cpu| cpu.mul(out, a, b, constants),
        else |rows| portable::reduce_product(rows, &written!(|out| mul_wide(out, &*a, b)), constants)
    }
    /// a²/R mod p, for a < p.
    fn square<M as constants>(out: [u64; N], a: *const [u64; N]) {
        if fits(Fp::<M, N>::CONSTANTS) => |cpu| if const { squares(Fp::<M, N>::CONSTANTS) } {
            cpu.square(out, a, constants)
        } else {
            cpu.mul(out, a, a, constants)
        },
        else |rows| portable::reduce_product(rows, &written!(|out| square_wide(out, &*a)), constants)
    }
}

/// Replaces the a of each pair (a, b) by a + b mod p, or by a − b if `MINUS`. It tests for assembly once, and has
/// the kernel inside its loop.
#[inline(always)]
pub fn add_pairs<'a, M: Modulus<N>, const N: usize, const MINUS: bool>(
    pairs: impl Iterator<Item = (&'a mut [u64; N], &'a [u64; N])>,
) {
    let pairs = pairs.map(|(a, b)| (core::ptr::from_mut(a), b));
    #[cfg(assembly)]
    if const { fits(Fp::<M, N>::CONSTANTS) } && Assembly::detect().is_some() {
        let constants = Fp::<M, N>::CONSTANTS;
        for (a, b) in pairs {
            // SAFETY: `detect` has shown that the processor has the instructions, and `fits` that the kernels
            // apply. `a` comes from a unique reference, so it is apart from `b`, and they may write over it.
            unsafe {
                if MINUS {
                    sub_mod_kernel!(N, a, a, b, constants)
                } else {
                    add_mod_kernel!(N, a, a, b, constants)
                }
            }
        }
        return;
    }
    for (a, b) in pairs {
        // SAFETY: `a` comes from a unique reference, so it is readable, writable and apart from `b`. A kernel may
        // write over its pointer argument.
        unsafe {
            if MINUS {
                sub_mod::<M, N>(a, a, b)
            } else {
                add_mod::<M, N>(a, a, b)
            }
        }
    }
}

/// Squares a `count` times in place, as [`square`] does. If p has three spare bits, the assembly leaves each
/// result but the last below 2p, which saves its final subtraction.
#[inline(never)]
pub fn square_repeatedly<M: Modulus<N>, const N: usize>(a: &mut [u64; N], count: u32) {
    let a = core::ptr::from_mut(a);
    #[cfg(assembly)]
    if const { squares_loosely(Fp::<M, N>::CONSTANTS) } && count > 0 && Assembly::detect().is_some()
    {
        let constants = Fp::<M, N>::CONSTANTS;
        // SAFETY: `detect` has shown that the processor has the instructions, and `squares_loosely` that both
        // kernels apply. `a` comes from a unique reference, and they may write over it.
        return unsafe {
            for _ in 1..count {
                loose_square_kernel!(N, a, a, constants);
            }
            square_kernel!(N, a, a, constants)
        };
    }
    for _ in 0..count {
        // SAFETY: `a` comes from a unique reference, and a kernel may write over its pointer argument.
        unsafe { square::<M, N>(a, a) }
    }
}

/// Returns its argument, but hides from the optimiser what it points to, so that constants stay in memory.
/// `black_box` would do that too, but needs a stack frame, which the assembly path of the same function would pay
/// for.
#[inline(always)]
pub fn hidden<T>(reference: &T) -> &T {
    let pointer = core::ptr::from_ref(reference);
    // SAFETY: `opaque` returns its argument and `map_addr` keeps the provenance, so this is the pointer of
    // `reference`, with the same lifetime.
    unsafe { &*pointer.map_addr(|address| opaque(address as u64) as usize) }
}

/// The position of the lowest bit of an integer that enters the estimate of its quotient by p.
#[cfg(assembly)]
const fn estimate_start<M: Modulus<N>, const N: usize>() -> i32 {
    Fp::<M, N>::CONSTANTS.bits as i32 - crate::field::modulus::ESTIMATE_BITS
}

/// a + b with no reduction. The sum must fit N words, as that of two elements does if p has a spare bit. It can
/// then be a factor of `mul_wide`, which takes any N words.
#[inline(always)]
pub fn plain_sum<const N: usize>(mut a: [u64; N], b: &[u64; N]) -> [u64; N] {
    integer::add(&mut a, b, false);
    a
}

/// Runs `$steps` with `$mul` and `$sub` bound to kernels for the wide product and the wide difference, and may
/// return from the calling function with their result.
///
/// It tests for assembly once for all the steps, and inlines the kernels that are too short to be worth a call.
/// Use it inside an `unsafe` block.
macro_rules! with_wide_kernels {
    (|$mul:ident, $sub:ident| $steps:block) => {{
        #[cfg(assembly)]
        if const { in_registers(N) && N > COMPLEX_WORDS } && Assembly::detect().is_some() {
            use core::convert::identity;
            let $mul = identity(
                #[inline(always)]
                |out: *mut Wide<N>, a: &[u64; N], b: &[u64; N]| {
                    if N <= 5 {
                        mul_wide_kernel!(N, out, a, b)
                    } else {
                        mul_wide(out, a, b)
                    }
                },
            );
            let $sub = identity(
                #[inline(always)]
                |out: *mut Wide<N>, a: *mut Wide<N>, b: &Wide<N>| sub_wide_kernel!(N, out, a, b),
            );
            return $steps;
        }
        let ($mul, $sub) = (mul_wide::<N>, sub_wide::<N>);
        $steps
    }};
}

/// Defines a kernel that writes the two unreduced parts of a result in `Fp[i]`, where i² = −1 and p has a spare
/// bit. It runs `$assembly` where the processor has that at this size, and otherwise `$body`, which calls other
/// kernels.
macro_rules! complex_kernel {
    ($(#[$doc:meta])* fn $name:ident($out:ident, $($arg:ident),*) = $assembly:ident or $body:block) => {
        $(#[$doc])*
        #[inline(never)]
        pub fn $name<const N: usize>($out: &mut MaybeUninit<[Wide<N>; 2]>, $($arg: &[u64; N]),*) {
            #[inline(never)]
            fn composed<const N: usize>($out: &mut MaybeUninit<[Wide<N>; 2]>, $($arg: &[u64; N]),*) $body
            #[cfg(assembly)]
            if const { in_registers(N) && N <= COMPLEX_WORDS } && Assembly::detect().is_some() {
                #[allow(unreachable_code, unused_unsafe, reason = "it may have no size")]
                // SAFETY: `detect` has shown that the processor has the instructions, and the condition that the
                // kernel exists at this size. It reads N words at each argument and writes two `Wide` values at
                // `out`, and all of those are references.
                return unsafe { $assembly!(N, $out.as_mut_ptr(), $($arg),*) };
            }
            composed($out, $($arg),*)
        }
    };
}

complex_kernel! {
    /// The unreduced (a0 + a1·i)(b0 + b1·i), in three products by Karatsuba's method. The real part may be
    /// negative.
    fn complex_product(out, a0, a1, b0, b1) = complex_product_kernel or {
        let (a, b) = (&plain_sum(*a0, a1), &plain_sum(*b0, b1));
        let mut scratch = MaybeUninit::<Wide<N>>::uninit();
        let (real, v1) = (out.as_mut_ptr().cast::<Wide<N>>(), scratch.as_mut_ptr());
        // SAFETY: `out` is an array of two, so `real`, `imaginary` and `v1` are three separate writable slots.
        // The products fill all three before the differences read them, and each difference writes over its
        // pointer argument, never over its reference.
        unsafe {
            let imaginary = real.add(1);
            with_wide_kernels!(|mul, sub| {
                mul(v1, a1, b1);
                mul(real, a0, b0);
                mul(imaginary, a, b);
                sub(imaginary, imaginary, &*real);
                sub(real, real, &*v1);
                sub(imaginary, imaginary, &*v1);
            });
        }
    }
}

complex_kernel! {
    /// The unreduced (a0 + a1·i)², in two products: (a0 + a1)(a0 + p − a1) and 2·a0·a1. Adding p keeps the
    /// difference positive.
    fn complex_square(out, a0, a1, p) = complex_square_kernel or {
        let difference = &mut plain_sum(*a0, p);
        integer::subtract(difference, a1, false);
        let (sum, double) = (&plain_sum(*a0, a1), &plain_sum(*a0, a0));
        let real = out.as_mut_ptr().cast::<Wide<N>>();
        // SAFETY: `out` is a unique reference to an array of two, so `real` and `real.add(1)` are writable and
        // apart from the factors.
        unsafe {
            with_wide_kernels!(|mul, _sub| {
                mul(real, sum, &*difference);
                mul(real.add(1), double, a1);
            });
        }
    }
}

/// The reduced (a0 + a1·i)(b0 + b1·i), where i² = −1 and p has a spare bit. Both unreduced parts are below p·R in
/// absolute value, so the cheaper reduction of a single product serves, once the real part is made positive.
#[inline(never)]
pub fn complex_mul_reduced<M: Modulus<N>, const N: usize>(
    out: &mut MaybeUninit<[[u64; N]; 2]>,
    [a0, a1]: &[Fp<M, N>; 2],
    [b0, b1]: &[Fp<M, N>; 2],
) {
    let (out, mut wide) = (out.as_mut_ptr().cast::<[u64; N]>(), MaybeUninit::uninit());
    complex_product(&mut wide, &a0.0, &a1.0, &b0.0, &b1.0);
    // SAFETY: `complex_product` has just written both parts of `wide`. `out` comes from a unique reference to an
    // array of two, so both of its parts are writable and apart from `wide`.
    unsafe {
        let [real, imaginary] = wide.assume_init_mut();
        // The top word is all ones if the real part is negative, and zero if not. As a mask, it adds p·R to a
        // negative part.
        let p = hidden(&Fp::<M, N>::CONSTANTS.p);
        integer::add_masked(&mut real.halves[1], p, real.top, false);
        reduce_product::<M, N>(out, real);
        reduce_product::<M, N>(out.add(1), imaginary);
    }
}

/// The reduced (a0 + a1·i)², where i² = −1 and p has a spare bit. Its parts are (a0 − a1)(a0 + a1) and a1·2a0.
/// The second factor of `mul` may be any N words, so a0 + a1 and 2a0 are not reduced.
#[inline(never)]
pub fn complex_square_reduced<M: Modulus<N>, const N: usize>(
    out: &mut MaybeUninit<[[u64; N]; 2]>,
    [a0, a1]: &[Fp<M, N>; 2],
) {
    let (real, a0, a1) = (out.as_mut_ptr().cast::<[u64; N]>(), &a0.0, &a1.0);
    // SAFETY: `out` is a unique reference to an array of two, so both parts are writable and apart from the
    // inputs. `sub_mod` writes `real` before `mul` reads it, and `mul` may write over its pointer argument.
    unsafe {
        mul::<M, N>(real.add(1), a1, &plain_sum(*a0, a0));
        sub_mod::<M, N>(real, a0, a1);
        mul::<M, N>(real, real, &plain_sum(*a0, a1));
    }
}

/// Sets `*out = *base + factor·term` modulo p for a public factor, by doubling and adding. A null base stands for
/// zero.
///
/// # Safety
///
/// As for the methods of [`Linear`](crate::field::backend::Linear): `out` must be valid for writes and apart from
/// `term`. `base` must be null or readable, and be `out` or apart from it.
#[inline(never)]
pub unsafe fn add_multiple_mod<M: Modulus<N>, const N: usize>(
    out: *mut [u64; N],
    base: *const [u64; N],
    term: &[u64; N],
    factor: i64,
) {
    let (size, zero) = (factor.unsigned_abs(), &const { [0; N] });
    let mut slots = MaybeUninit::<[[u64; N]; 2]>::uninit();
    let mut next = slots.as_mut_ptr().cast::<[u64; N]>();
    let (mut spare, mut sum) = (
        next.wrapping_add(1),
        core::ptr::from_ref(if size == 0 { zero } else { term }),
    );
    // With no base and no sign to apply, the last doubling can write straight to `out`.
    let direct = base.is_null() && factor > 1;
    // SAFETY: the caller promises that `out` is writable and apart from `term`, and that `base` is null or
    // readable. `sum` points to `term`, to `zero` or to the slot written last, so it is initialised. The two
    // slots take turns, so no kernel writes to `sum` while it holds a reference to it.
    unsafe {
        let mut bit = (size | 1).ilog2();
        while bit > 0 {
            bit -= 1;
            if bit == 0 && direct {
                next = out;
            }
            add_mod::<M, N>(next, sum, &*sum);
            if size >> bit & 1 == 1 {
                add_mod::<M, N>(next, next, term);
            }
            (sum, next, spare) = (next, spare, next);
        }
        let base = if base.is_null() { zero } else { base };
        if factor < 0 {
            sub_mod::<M, N>(out, base, &*sum);
        } else if !direct {
            add_mod::<M, N>(out, base, &*sum);
        }
    }
}
