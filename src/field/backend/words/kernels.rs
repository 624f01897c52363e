//! Each kernel on words, in assembly where the processor allows and otherwise in plain Rust.

use core::mem::MaybeUninit;

use super::AnyCpu;
#[cfg(assembly)]
use super::assembly::{Assembly, COMPLEX_WORDS, fits, in_registers, squares};
pub use super::portable::Wide;
use super::portable::{self, Rows};
use crate::field::backend::opaque;
use crate::field::modulus::Montgomery;
use crate::field::{Fp, Modulus, integer};

/// The value that a kernel writes.
macro_rules! written {
    (|$out:ident| $call:expr) => {{
        let mut slot = core::mem::MaybeUninit::<_>::uninit();
        let $out = slot.as_mut_ptr();
        // SAFETY: the slot is new, and a kernel writes all of it.
        #[allow(unused_unsafe)]
        unsafe {
            $call;
            slot.assume_init()
        }
    }};
}
pub(super) use written;

/// Stores a value word by word. The optimiser would otherwise spend longer on trying to vectorise the
/// carry chains behind it than on all the rest of a kernel.
///
/// # Safety
///
/// `T` must consist of words, and `out` be writable.
#[inline(always)]
unsafe fn store_words<T>(out: *mut T, value: &T) {
    let (out, value) = (out.cast::<u64>(), core::ptr::from_ref(value).cast::<u64>());
    for i in 0..size_of::<T>() / 8 {
        // SAFETY: word `i` lies inside both.
        unsafe { out.add(i).write_volatile(*value.add(i)) }
    }
}

/// Defines a kernel as `if condition => |cpu| assembly, else |rows| portable expression`.
///
/// Each is one call that is never inlined, which keeps the tower's code within the cache. The
/// portable twin takes the constants by pointer: it is compiled once for each size, and the
/// optimiser breaks carry chains that have constant operands.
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
        /// `out` must be writable, and a pointer argument readable. `out` may be that argument,
        /// and no other.
        #[inline(never)]
        pub unsafe fn $name<$($m: Modulus<N>,)? const N: usize>($out: *mut $result $(, $arg: $type)*) {
            #[inline(never)]
            unsafe fn twin<const N: usize>(
                $rows: impl Rows, $out: *mut $result $(, $arg: $type)* $(, $constants: &Montgomery<N>)?
            ) {
                #[cfg(assembly)]
                Assembly::ask();
                // SAFETY: the caller's promises.
                unsafe { store_words($out, &$portable) }
            }
            $(let $constants = Fp::<$m, N>::CONSTANTS;)?
            // SAFETY: the caller's promises carry over. `cpu` proves the instructions, and under its
            // condition the assembly touches only its arguments.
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
    /// a + b.
    fn add_wide<>(out: Wide<N>, a: *const Wide<N>, b: &Wide<N>) {
        if in_registers(N) => |_| add_wide_kernel!(N, out, a, b),
        else |_| portable::add_wide(*a, b)
    }
    /// a − b.
    fn sub_wide<>(out: Wide<N>, a: *const Wide<N>, b: &Wide<N>) {
        if in_registers(N) => |_| sub_wide_kernel!(N, out, a, b),
        else |_| portable::sub_wide(*a, b)
    }
    /// a + factor·b, for a public factor.
    fn add_multiple_wide<>(out: Wide<N>, a: *const Wide<N>, b: &Wide<N>, factor: i32) {
        if in_registers(N) => |_| match u64::from(factor.unsigned_abs()) {
            size if factor > 0 => add_multiple_kernel!(N, out, a, b, size),
            size => sub_multiple_kernel!(N, out, a, b, size),
        },
        else |_| portable::add_multiple_wide(*a, b, factor)
    }
    /// a·b.
    fn mul_wide<>(out: Wide<N>, a: &[u64; N], b: &[u64; N]) {
        if in_registers(N) => |_| mul_wide_kernel!(N, out, a, b),
        else |rows| portable::mul_wide(rows, a, b)
    }
    /// a².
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
    /// 3·wide/R ± 2·addend mod p. `wide` serves as scratch.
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

/// The same reference, whose target the optimiser cannot see. Unlike `black_box`, this needs no
/// frame, which the assembly beside it would pay for.
#[inline(always)]
pub fn hidden<T>(reference: &T) -> &T {
    let pointer = core::ptr::from_ref(reference);
    // SAFETY: `opaque` returns its argument, so the pointer is the same.
    unsafe { &*pointer.map_addr(|address| opaque(address as u64) as usize) }
}

/// The lowest bit that enters the estimate of a quotient by p.
#[cfg(assembly)]
const fn estimate_start<M: Modulus<N>, const N: usize>() -> i32 {
    Fp::<M, N>::CONSTANTS.bits as i32 - crate::field::modulus::ESTIMATE_BITS
}

/// a + b, which must fit. With a spare bit it does, and a wide product takes any words.
#[inline(always)]
pub fn plain_sum<const N: usize>(mut a: [u64; N], b: &[u64; N]) -> [u64; N] {
    integer::add(&mut a, b, false);
    a
}

/// Runs `$steps` with `$mul` and `$sub` for the wide product and difference. It asks for assembly
/// once, and inlines the kernels that are too short to be worth a call.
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

/// Defines a kernel for i² = −1 and a modulus with a spare bit: `$assembly` where the processor has
/// it at this size, and otherwise the body, which calls other kernels.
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
                // SAFETY: the processor has the instructions, and they touch only the arguments.
                return unsafe { $assembly!(N, $out.as_mut_ptr(), $($arg),*) };
            }
            composed($out, $($arg),*)
        }
    };
}

complex_kernel! {
    /// (a0 + a1·i)(b0 + b1·i), by Karatsuba.
    fn complex_product(out, a0, a1, b0, b1) = complex_product_kernel or {
        let (a, b) = (&plain_sum(*a0, a1), &plain_sum(*b0, b1));
        let mut scratch = MaybeUninit::<Wide<N>>::uninit();
        let (real, v1) = (out.as_mut_ptr().cast::<Wide<N>>(), scratch.as_mut_ptr());
        // SAFETY: `out` has two parts, and each slot is written before it is read.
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
    /// (a0 + a1)(a0 + p − a1) and 2·a0·a1.
    fn complex_square(out, a0, a1, p) = complex_square_kernel or {
        let difference = &mut plain_sum(*a0, p);
        integer::subtract(difference, a1, false);
        let (sum, double) = (&plain_sum(*a0, a1), &plain_sum(*a0, a0));
        let real = out.as_mut_ptr().cast::<Wide<N>>();
        // SAFETY: `out` has two parts.
        unsafe {
            with_wide_kernels!(|mul, _sub| {
                mul(real, sum, &*difference);
                mul(real.add(1), double, a1);
            });
        }
    }
}

/// A complex product on its own. Both parts are below p·R in size, so they need no lazy reduction.
#[inline(never)]
pub fn complex_mul_reduced<M: Modulus<N>, const N: usize>(
    out: &mut MaybeUninit<[[u64; N]; 2]>,
    [a0, a1]: &[Fp<M, N>; 2],
    [b0, b1]: &[Fp<M, N>; 2],
) {
    let (out, mut wide) = (out.as_mut_ptr().cast::<[u64; N]>(), MaybeUninit::uninit());
    complex_product(&mut wide, &a0.0, &a1.0, &b0.0, &b1.0);
    // SAFETY: `wide` has just been written, and `out` has two parts.
    unsafe {
        let [real, imaginary] = wide.assume_init_mut();
        // The top word is the sign, as a mask. A negative part gains p·R.
        let p = hidden(&Fp::<M, N>::CONSTANTS.p);
        integer::add_masked(&mut real.halves[1], p, real.top, false);
        reduce_product::<M, N>(out, real);
        reduce_product::<M, N>(out.add(1), imaginary);
    }
}

/// A complex square on its own: (a0 − a1)(a0 + a1) and a1·2a0, whose second factors stay unreduced.
#[inline(never)]
pub fn complex_square_reduced<M: Modulus<N>, const N: usize>(
    out: &mut MaybeUninit<[[u64; N]; 2]>,
    [a0, a1]: &[Fp<M, N>; 2],
) {
    let (real, a0, a1) = (out.as_mut_ptr().cast::<[u64; N]>(), &a0.0, &a1.0);
    // SAFETY: `out` has two parts, and the first is written before it is read.
    unsafe {
        mul::<M, N>(real.add(1), a1, &plain_sum(*a0, a0));
        sub_mod::<M, N>(real, a0, a1);
        mul::<M, N>(real, real, &plain_sum(*a0, a1));
    }
}

/// `*out = *base + factor·term` by doubling and adding, where a null base stands for zero.
///
/// # Safety
///
/// As for the methods of [`Linear`](crate::field::backend::Linear).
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
    let direct = base.is_null() && factor > 1;
    // SAFETY: the caller's promises; `sum` is always initialised, and is never `next`.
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
