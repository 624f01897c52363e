//! Writes the AVX-512 IFMA product and reduction kernels, on four lanes of 52-bit limbs.
//!
//! Both keep one factor in registers, and a window of n + 1 columns that moves up row by row.

use crate::assembly::{Code, dispatcher, emit, vector_at as at};

/// The most limbs for which that fits 32 registers.
const LARGEST: usize = 14;

/// Vector offsets in `Table`, ahead of its arrays.
const NEG_INVERSE: usize = 0;
const MASK: usize = 1;
const ARRAYS: usize = 2;

/// The digit of a row, and two carries.
const DIGIT: &str = "ymm31";
const CARRY: &str = "ymm30";
const INPUT_CARRY: &str = "ymm29";

/// The register of a column in the window. Those below n hold the factor.
fn column(n: usize, index: usize) -> String {
    format!("ymm{}", n + index % (n + 1))
}

/// Adds the digit times the factor to the columns from `first` up.
fn row(code: &mut Code, n: usize, first: usize) {
    for j in 0..n {
        emit!(code, "vpmadd52luq {},{DIGIT},ymm{j}", column(n, first + j));
    }
    for j in 0..n {
        emit!(
            code,
            "vpmadd52huq {},{DIGIT},ymm{j}",
            column(n, first + j + 1)
        );
    }
}

/// Limb `i` of `[pointer]` plus the bias at `[rcx]`, which makes the value positive, with the carry
/// from below. The multiplier ignores the bits above 52.
fn normalise(code: &mut Code, n: usize, target: &str, pointer: &str, i: usize) {
    emit!(code, "vmovdqa64 {target},{}", at(pointer, i));
    emit!(code, "vpaddq {target},{target},{}", at("rcx", ARRAYS + i));
    if i > 0 {
        emit!(code, "vpaddq {target},{target},{INPUT_CARRY}");
    }
    if i < n - 1 {
        emit!(code, "vpsraq {INPUT_CARRY},{target},52");
    }
}

/// Stores a finished column as limb `i` of the `count` at `[rdi]`, passing its carry on.
fn retire(code: &mut Code, column: &str, i: usize, count: usize) {
    if i > 0 {
        emit!(code, "vpaddq {column},{column},{CARRY}");
    }
    if i < count - 1 {
        emit!(code, "vpsraq {CARRY},{column},52");
        emit!(code, "vpandq {column},{column},{}", at("rcx", MASK));
    }
    emit!(code, "vmovdqa64 {},{column}", at("rdi", i));
}

/// `[rdi] = ([rsi] + bias)·([rdx] + bias)` in 2n limbs below 2^52, with the table at `[rcx]`.
fn product(n: usize) -> Code {
    let mut code = Code::default();
    for j in 0..n {
        normalise(&mut code, n, &format!("ymm{j}"), "rdx", j);
        emit!(code, "vpxorq {0},{0},{0}", column(n, j));
    }
    for i in 0..2 * n {
        if i < n {
            normalise(&mut code, n, DIGIT, "rsi", i);
            emit!(code, "vpxorq {0},{0},{0}", column(n, i + n));
            row(&mut code, n, i);
        }
        retire(&mut code, &column(n, i), i, 2 * n);
    }
    code
}

/// Montgomery reduction from `[rsi]` to `[rdi]`, with the table at `[rcx]`. All rows but the last
/// add the low 52 bits of their column times 2^−52 mod p, one column up, which needs no digit.
fn reduction(n: usize) -> Code {
    let mut code = Code::default();
    let load_factor = |code: &mut Code, array: usize| {
        for j in 0..n {
            emit!(
                code,
                "vmovdqa64 ymm{j},{}",
                at("rcx", ARRAYS + array * n + j)
            );
        }
    };
    load_factor(&mut code, 2);
    for j in 0..=n {
        emit!(code, "vmovdqa64 {},{}", column(n, j), at("rsi", j));
    }
    let carry = |code: &mut Code, i: usize| {
        emit!(code, "vpsraq {CARRY},{},52", column(n, i));
        emit!(code, "vpaddq {0},{0},{CARRY}", column(n, i + 1));
    };
    for i in 0..n - 1 {
        emit!(code, "vmovdqa64 {DIGIT},{}", column(n, i));
        carry(&mut code, i);
        emit!(code, "vmovdqa64 {},{}", column(n, i), at("rsi", i + n + 1));
        row(&mut code, n, i + 1);
    }
    load_factor(&mut code, 1);
    emit!(code, "vpxorq {DIGIT},{DIGIT},{DIGIT}");
    emit!(
        code,
        "vpmadd52luq {DIGIT},{},{}",
        column(n, n - 1),
        at("rcx", NEG_INVERSE)
    );
    row(&mut code, n, n - 1);
    carry(&mut code, n - 1);
    for i in 0..n {
        retire(&mut code, &column(n, n + i), i, n);
    }
    code
}

/// The source that `src/field/carrier/lanes/ifma.rs` includes.
pub fn source() -> String {
    let kernel = |name, arguments: &[&str], write: fn(usize) -> Code| {
        dispatcher(name, arguments, 2..=LARGEST, |n| write(n).vector_kernel())
    };
    kernel("product_kernel", &["rdi", "rsi", "rdx", "rcx"], product)
        + &kernel("reduction_kernel", &["rdi", "rsi", "rcx"], reduction)
}
