//! Writes the AVX2 product and reduction kernels for every limb count.
//!
//! A kernel depends on the limb count alone. The limb width `{w}` is a constant operand, and the
//! modulus arrives by pointer.

use std::ops::Range;

use crate::assembly::{Code, dispatcher, emit, vector_at as at};

/// Up to here every count has kernels; above, the multiples of four up to `LARGEST` have.
const UNROLLED: usize = 32;
const LARGEST: usize = 96;

/// The rows of a reduction that share one sweep over the columns. Few enough that the processor
/// overlaps the serial search for their digits with the sweep before.
const SWEEP: usize = 5;

/// Vector offsets in `Table`.
const NEG_INVERSE: usize = 0;
const CARRY_BIAS: usize = 1;
const BIAS: usize = 2;
const BIAS_AND_HALF: usize = 3;
const MASK: usize = 4;
const HALF: usize = 5;
const MODULUS: usize = 6;

/// The column being summed, a product on its way there, and the carry between columns.
const SUM: &str = "ymm15";
const TERM: &str = "ymm14";
const CARRY: &str = "ymm13";

/// Adds `rows` limbs of `[rsi]` times all `n` of `[rdx]` to `[rdi]`, whose columns from `written` on
/// hold nothing yet.
fn product_sweep(code: &mut Code, rows: Range<usize>, n: usize, written: usize) {
    for i in rows.clone() {
        emit!(code, "vmovdqa ymm{},{}", i - rows.start, at("rsi", i));
    }
    for column in rows.start..rows.end + n - 1 {
        for (index, i) in rows
            .clone()
            .filter(|&i| (i..i + n).contains(&column))
            .enumerate()
        {
            let target = if index == 0 { SUM } else { TERM };
            emit!(
                code,
                "vpmuldq {target},ymm{},{}",
                i - rows.start,
                at("rdx", column - i)
            );
            if index > 0 {
                emit!(code, "vpaddq {SUM},{SUM},{TERM}");
            }
        }
        if column < written {
            emit!(code, "vpaddq {SUM},{SUM},{}", at("rdi", column));
        }
        emit!(code, "vmovdqa {},{SUM}", at("rdi", column));
    }
}

/// `[rdi] = [rsi]·[rdx]` in 2n columns, the last of them zero.
fn product(n: usize) -> Code {
    let mut code = Code::default();
    emit!(code, "vpxor xmm15,xmm15,xmm15");
    emit!(code, "vmovdqa {},{SUM}", at("rdi", 2 * n - 1));
    if n <= UNROLLED {
        let height = n.div_ceil(n.div_ceil(14));
        for start in (0..n).step_by(height) {
            let written = if start == 0 { 0 } else { start + n - 1 };
            product_sweep(&mut code, start..n.min(start + height), n, written);
        }
    } else {
        product_sweep(&mut code, 0..4, n, 0);
        emit!(code, "mov eax,{}\n2:\nadd rdi,128\nadd rsi,128", n / 4 - 1);
        product_sweep(&mut code, 0..4, n, n - 1);
        emit!(code, "dec eax\njnz 2b");
    }
    code
}

/// Clears the low `rows` columns at `[rsi]`. The `last` sweep writes balanced limbs to `[rdi]`.
///
/// Most rows take the low w bits d of their column as they are, and add d·(2^−w mod p) one column
/// up. That is not a small enough multiple of p for the last two, which are Montgomery's own.
/// AVX2 has no signed 64-bit shift, so a column is biased by 2^63 before its carry is taken.
fn reduction_sweep(code: &mut Code, rows: usize, n: usize, last: bool) {
    let plain = |row: usize| last && row + 2 >= rows;
    let table = |index| at("rdx", index);
    for column in 0..rows + n - usize::from(last) {
        emit!(code, "vmovdqa {SUM},{}", at("rsi", column));
        if column < rows || last {
            emit!(
                code,
                "vpaddq {SUM},{SUM},{}",
                table(if column < rows { BIAS } else { BIAS_AND_HALF })
            );
        }
        for row in 0..rows.min(column) {
            let (limb, first) = if plain(row) {
                (column - row, MODULUS)
            } else {
                (column - row - 1, MODULUS + n)
            };
            if limb < n {
                emit!(code, "vpmuldq {TERM},ymm{row},{}", table(first + limb));
                emit!(code, "vpaddq {SUM},{SUM},{TERM}");
            }
        }
        if column >= rows && !last {
            emit!(code, "vmovdqa {},{SUM}", at("rsi", column));
            continue;
        }
        emit!(code, "vpaddq {SUM},{SUM},{CARRY}");
        if column < rows && plain(column) {
            emit!(code, "vpmuldq ymm{column},{SUM},{}", table(NEG_INVERSE));
            emit!(code, "vpsrad ymm{column},ymm{column},32-{{w}}");
            emit!(code, "vpmuldq {TERM},ymm{column},{}", table(MODULUS));
            emit!(code, "vpaddq {SUM},{SUM},{TERM}");
        } else if column < rows {
            emit!(code, "vpand ymm{column},{SUM},{}", table(MASK));
        }
        emit!(code, "vpsrlq {CARRY},{SUM},{{w}}");
        if column >= rows {
            emit!(code, "vpand {SUM},{SUM},{}", table(MASK));
            emit!(code, "vpsubq {SUM},{SUM},{}", table(HALF));
            emit!(code, "vmovdqa {},{SUM}", at("rdi", column - rows));
        }
    }
}

/// Montgomery reduction from `[rsi]`, which it overwrites, to `[rdi]`; the table is at `[rdx]`.
fn reduction(n: usize) -> Code {
    let mut code = Code::default();
    let sweeps = (n - 2) / SWEEP;
    emit!(code, "vmovdqa {CARRY},{}", at("rdx", CARRY_BIAS));
    if sweeps > 0 {
        emit!(code, "mov eax,{sweeps}\n2:");
        reduction_sweep(&mut code, SWEEP, n, false);
        emit!(code, "add rsi,{}\ndec eax\njnz 2b", 32 * SWEEP);
    }
    reduction_sweep(&mut code, n - sweeps * SWEEP, n, true);
    emit!(code, "vpsubq {CARRY},{CARRY},{}", at("rdx", CARRY_BIAS));
    emit!(code, "vmovdqa {},{CARRY}", at("rdi", n - 1));
    code
}

/// The source that `src/field/carrier/lanes/avx2.rs` includes.
pub fn source() -> String {
    let kernel = |name, write: fn(usize) -> Code| {
        let counts = (2..=LARGEST).filter(|&n| has_kernels(n));
        dispatcher(name, &["rdi", "rsi", "rdx"], counts, |n| {
            write(n).vector_kernel()
        })
    };
    format!(
        "const fn has_kernels(n: usize) -> bool {{ n >= 2 && n <= {LARGEST} && (n <= {UNROLLED} || n.is_multiple_of(4)) }}\n"
    ) + &kernel("product_kernel", product)
        + &kernel("reduction_kernel", reduction)
}

fn has_kernels(n: usize) -> bool {
    n <= UNROLLED || n.is_multiple_of(4)
}
