//! Each kernel against its portable twin, at every size and on edge values.

use std::mem::MaybeUninit;

use fastrand::Rng;
use sextic::__internals::kernels;
use sextic::Backend;
use sextic::field::Modulus;

use crate::{ASSEMBLY, on};

const CASES: usize = 200;

/// An odd number, which is all that a kernel needs, with `TOP` bits in its last word. All the others
/// are `FILL`, or its multiples if `VARIED`.
struct Shape<const TOP: u32, const FILL: u64, const VARIED: bool>;

impl<const TOP: u32, const FILL: u64, const VARIED: bool, const N: usize> Modulus<N>
    for Shape<TOP, FILL, VARIED>
{
    const P: [u64; N] = {
        let (mut words, mut i) = ([FILL; N], 1);
        while VARIED && i < N {
            words[i] = words[i - 1].wrapping_mul(FILL);
            i += 1;
        }
        words[N - 1] = (words[N - 1] | 1 << 63) >> (64 - TOP);
        words[0] |= 1;
        words
    };
}

/// The arguments of all the kernels.
#[derive(Clone, Debug)]
pub struct Inputs {
    /// Below p.
    elements: [Vec<u64>; 4],
    /// Any n words, and any 2n + 1.
    narrow: [Vec<u64>; 2],
    wide: [Vec<u64>; 2],
    /// Below p·R.
    product: Vec<u64>,
    /// Of either sign, up to the largest that a reduction takes, and a cyclotomic one.
    lazy: [Vec<u64>; 2],
}

/// Words that start and stop long carries.
fn edge_words(rng: &mut Rng, len: usize) -> Vec<u64> {
    let style = rng.u8(..8);
    let word = |_| match if style < 3 { style } else { rng.u8(..7) } {
        0 => 0,
        1 => u64::MAX,
        3 => 1,
        4 => 1 << 63,
        5 => u64::MAX - 1,
        _ => rng.u64(..),
    };
    (0..len).map(word).collect()
}

/// 0, 1, p − 1, p − 2, about p/2, or edge words below p.
fn element(rng: &mut Rng, p: &[u64]) -> Vec<u64> {
    let (mut x, last) = (p.to_vec(), p.len() - 1);
    match rng.u8(..8) {
        0 => {
            x.fill(0);
            x[0] = rng.u64(..2);
        }
        1 | 2 => x[0] -= rng.u64(1..=p[0].min(2)),
        3 => (0..=last).for_each(|i| x[i] = p[i] >> 1 | p.get(i + 1).unwrap_or(&0) << 63),
        _ => {
            x = edge_words(rng, p.len());
            x[last] = x[last].min(p[last]);
            if !x.iter().rev().lt(p.iter().rev()) {
                x[last] -= 1;
            }
        }
    }
    x
}

/// ±((k·a + b)·R + low) with k < 2^bits, which is below 2^bits·p·R in size.
fn lazy_sum(rng: &mut Rng, p: &[u64], bits: u32) -> Vec<u64> {
    let k = [0, 1, (1 << bits) - 2, rng.u128(..1 << bits)][rng.usize(..4)];
    let (mut sum, mut carry) = (edge_words(rng, p.len()), 0);
    for (a, b) in element(rng, p).into_iter().zip(element(rng, p)) {
        carry += k * u128::from(a) + u128::from(b);
        sum.push(carry as u64);
        carry >>= 64;
    }
    sum.push(carry as u64);
    let sign = [0, u64::MAX][rng.usize(..2)];
    sum.into_iter().map(|word| word ^ sign).collect()
}

impl Inputs {
    pub fn new(rng: &mut Rng, p: &[u64]) -> Self {
        Self {
            elements: [(); 4].map(|()| element(rng, p)),
            narrow: [(); 2].map(|()| edge_words(rng, p.len())),
            wide: [(); 2].map(|()| edge_words(rng, 2 * p.len() + 1)),
            product: [edge_words(rng, p.len()), element(rng, p), vec![0]].concat(),
            lazy: [24, 22].map(|bits| lazy_sum(rng, p, bits)),
        }
    }
}

/// A call of a kernel, which writes to the start of its argument.
pub type Call<'a> = &'a mut dyn FnMut(*mut u64);
pub type Visit<'a> = &'a mut dyn FnMut(&'static str, Call);

/// A modulus, and a function that passes on a named call of each kernel.
pub struct Subject {
    pub p: &'static [u64],
    pub each_kernel: fn(&Inputs, Visit),
}

fn each_kernel<M: Modulus<N>, const N: usize>(inputs: &Inputs, visit: Visit) {
    use kernels::*;
    let narrow = |x: &Vec<u64>| *x.first_chunk::<N>().unwrap();
    let wide = |x: &Vec<u64>| Wide {
        halves: *x.as_chunks::<N>().0.first_chunk().unwrap(),
        top: x[2 * N],
    };
    let [a, b, c, d] = &inputs.elements.each_ref().map(narrow);
    let [x, y] = &inputs.narrow.each_ref().map(narrow);
    let [u, v] = &inputs.wide.each_ref().map(wide);
    let ([sum, smaller], product) = (&inputs.lazy.each_ref().map(wide), &wide(&inputs.product));

    macro_rules! calls {
        ($out:ident: $($call:expr),+ $(,)?) => {$(
            // SAFETY: `visit` gives room for two wide values, apart from the inputs.
            visit(stringify!($call), &mut |$out| unsafe { $call });
        )+};
    }
    /// Writes `value` to `out`, so that the result can replace it.
    unsafe fn holding<T: Copy>(out: *mut u64, value: &T) -> *const T {
        // SAFETY: the caller gives room for it.
        unsafe { out.cast::<T>().write(*value) };
        out.cast()
    }
    calls!(out:
        add_mod::<M, N>(out.cast(), a, b),
        add_mod::<M, N>(out.cast(), holding(out, a), b),
        sub_mod::<M, N>(out.cast(), a, b),
        sub_mod::<M, N>(out.cast(), holding(out, a), b),
        add_wide(out.cast(), u, v),
        add_wide(out.cast(), holding(out, u), v),
        sub_wide(out.cast(), u, v),
        sub_wide(out.cast(), holding(out, u), v),
        add_multiple_wide(out.cast(), u, v, 2),
        add_multiple_wide(out.cast(), u, v, i32::MIN),
        add_multiple_wide(out.cast(), holding(out, u), v, i32::MAX),
        add_multiple_wide(out.cast(), holding(out, u), v, -2),
        mul_wide(out.cast(), x, y),
        square_wide(out.cast(), x),
        reduce::<M, N>(out.cast(), sum),
        reduce_cyclotomic::<M, N>(out.cast(), &mut { *smaller }, a, false),
        reduce_cyclotomic::<M, N>(out.cast(), &mut { *smaller }, a, true),
        reduce_product::<M, N>(out.cast(), product),
        mul::<M, N>(out.cast(), a, b),
        mul::<M, N>(out.cast(), a, y),
        mul::<M, N>(out.cast(), holding(out, a), b),
        square::<M, N>(out.cast(), a),
        square::<M, N>(out.cast(), holding(out, a)),
        square_repeatedly::<M, N>(&mut *holding(out, a).cast_mut(), 1),
        square_repeatedly::<M, N>(&mut *holding(out, a).cast_mut(), 9),
    );
    if M::P[N - 1] >> 63 == 0 {
        calls!(out:
            complex_product(&mut *out.cast::<MaybeUninit<_>>(), a, b, c, d),
            complex_square(&mut *out.cast::<MaybeUninit<_>>(), a, b, &M::P),
        );
    }
}

fn subject<M: Modulus<N>, const N: usize>() -> Subject {
    Subject {
        p: const { &M::P },
        each_kernel: each_kernel::<M, N>,
    }
}

/// Each size that has kernels, and one on either side. The last word lacks one to three bits, is almost
/// empty, is on either side of where the estimate of a quotient changes words, or is full.
pub fn subjects() -> Vec<Subject> {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    macro_rules! sizes {
        ($($n:literal)+; $($other:expr),+) => {
            vec![$(
                subject::<Shape<63, { u64::MAX }, false>, $n>(),
                subject::<Shape<62, { u64::MAX }, false>, $n>(),
                subject::<Shape<61, { u64::MAX }, false>, $n>(),
                subject::<Shape<1, 0, false>, $n>(),
                subject::<Shape<35, GOLDEN, true>, $n>(),
                subject::<Shape<36, GOLDEN, true>, $n>(),
            )+ $($other),+]
        };
    }
    sizes!(2 3 4 5 6 7 8 9 10;
        subject::<Shape<63, GOLDEN, true>, 1>(),
        subject::<Shape<63, GOLDEN, true>, 11>(),
        subject::<Shape<64, { u64::MAX }, false>, 4>()
    )
}

/// Room for two wide values of 11 words, and more: a stray store shows as a difference.
pub const ROOM: usize = 64;

pub fn run() {
    let (rng, subjects, mut compared) = (&mut Rng::with_seed(1), subjects(), 0);
    for Subject { p, each_kernel } in &subjects {
        for _ in 0..CASES {
            let inputs = Inputs::new(rng, p);
            each_kernel(&inputs, &mut |name, call| {
                let [kernel, twin] = [ASSEMBLY, Backend::Portable].map(|backend| {
                    let mut out = [0x5555_5555_5555_5555; ROOM];
                    on(backend, || call(out.as_mut_ptr().wrapping_add(2)));
                    out
                });
                assert!(
                    kernel == twin,
                    "{name} modulo {p:x?} on {inputs:x?}:\n{kernel:x?}\n{twin:x?}"
                );
                compared += 1;
            });
        }
    }
    println!("{compared} calls agree, on {} moduli", subjects.len());
}
