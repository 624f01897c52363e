//! One division step (*divstep*) of Bernstein and Yang's inversion, in constant time. An inversion is some
//! hundreds of them, each waiting for the last, so the latency of one step decides its speed.

use crate::field::backend::{mask, opaque};

/// Takes one divstep. `words` is the pair f and g, of which f is odd. The counter δ is an integer plus ½, and is
/// held as the integer ζ = −δ − ½, which is negative exactly if δ is positive.
///
/// | Case | The new (δ, f, g) |
/// |---|---|
/// | g is odd, and δ is positive | (1 − δ, g, (g − f)/2) |
/// | g is odd, and δ is negative | (1 + δ, f, (g + f)/2) |
/// | g is even | (1 + δ, f, g/2) |
#[inline(always)]
pub fn divstep(zeta: &mut i64, words: &mut [i64; 2]) {
    #[cfg(all(assembly, target_arch = "x86_64"))]
    return with_moves(zeta, words);
    #[cfg(not(all(assembly, target_arch = "x86_64")))]
    with_masks(zeta, words);
}

/// The step by conditional moves, which take a quarter less time than masks. It is in assembly because the
/// compiler may turn a conditional move into a branch.
#[cfg(all(assembly, target_arch = "x86_64"))]
#[inline(always)]
fn with_moves(zeta: &mut i64, [f, g]: &mut [i64; 2]) {
    // SAFETY: every x86-64 processor has these instructions. They change only the flags and the declared
    // registers, and touch no memory.
    unsafe {
        core::arch::asm!(
            "mov {sum}, {f}",
            "neg {sum}",
            "mov {is_positive}, {zeta}",
            "shr {is_positive}, 63",
            "cmovz {sum}, {f}",
            "mov {turned}, -2",
            "sub {turned}, {zeta}",
            "dec {zeta}",
            "add {sum}, {g}",
            "test {is_positive}, {g}",
            "cmovnz {f}, {g}",
            "cmovnz {zeta}, {turned}",
            "test {g:l}, 1",
            "cmovnz {g}, {sum}",
            "sar {g}, 1",
            zeta = inout(reg) *zeta,
            f = inout(reg) *f,
            g = inout(reg) *g,
            sum = out(reg) _,
            is_positive = out(reg) _,
            turned = out(reg) _,
            options(pure, nomem, nostack),
        );
    }
}

/// The step by masks, in plain Rust. `turns` is all ones in the first case, where g takes the place of f.
#[cfg_attr(all(assembly, target_arch = "x86_64"), allow(dead_code))]
#[inline(always)]
fn with_masks(zeta: &mut i64, [f, g]: &mut [i64; 2]) {
    let is_positive = opaque((*zeta >> 63) as u64) as i64;
    let is_odd = mask(*g & 1 == 1) as i64;
    let turns = is_positive & is_odd;
    let sum = g
        .wrapping_sub(turns)
        .wrapping_add((*f ^ is_positive) & is_odd);
    (*zeta, *f, *g) = (
        (*zeta ^ turns).wrapping_sub(1),
        *f ^ ((*f ^ *g) & turns),
        sum >> 1,
    );
}

#[test]
fn both_forms_take_the_step() {
    let steps = [
        ((-1, [7, 3]), (-1, [3, -2])),
        ((-3, [-7, 5]), (1, [5, 6])),
        ((0, [7, -3]), (-1, [7, 2])),
        ((-1, [7, -4]), (-2, [7, -2])),
        ((2, [-7, 0]), (1, [-7, 0])),
    ];
    for form in [divstep, with_masks] {
        for (mut state, next) in steps {
            form(&mut state.0, &mut state.1);
            assert_eq!(state, next);
        }
    }
}
