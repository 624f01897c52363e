//! What the assembly kernels on words compute, and how they are wrapped in Rust macros. `adx.rs` writes their
//! instructions for x86-64, and `aarch64/` for aarch64.
//!
//! A kernel depends only on the number n of 64-bit words, and takes the modulus p by pointer. So a curve declared
//! in another crate needs neither assembly nor `unsafe`.
//!
//! R = 2^(64n) is the Montgomery radix. A *wide* value is a signed integer of 2n + 1 words, and a *lazy sum* is a
//! sum of wide products with no correction modulo p. The modulus has a *spare bit* if 2p fits n words.

use std::fmt::Write;

/// The most words for which there are kernels. The fewest is 2.
pub const REGISTER_WORDS: usize = 10;

/// The offset in words of −1/p mod 2^64 in the `Montgomery` constants of `src/field/modulus.rs`. This offset and
/// those below must match the layout of that struct:
///
/// ```text
/// field   neg_inverse   reciprocal   p   complement   bias, bias_top   inverse_radix
/// words        1             1       n       n            n + 1              n
/// ```
pub const NEG_INVERSE: usize = 0;
/// The offset of the reciprocal of the leading bits of p, by which a quotient by p is estimated.
pub const RECIPROCAL: usize = 1;
/// The offset of p.
pub const MODULUS: usize = 2;

/// The offset of R − p.
pub const fn complement(n: usize) -> usize {
    MODULUS + n
}

/// The offset of the multiple of p that makes a lazy sum positive.
pub const fn bias(n: usize) -> usize {
    MODULUS + 2 * n
}

/// The offset of 2^−64 mod p.
pub const fn inverse_radix(n: usize) -> usize {
    MODULUS + 3 * n + 1
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    Plus,
    Minus,
}

/// What a kernel computes. Its first argument points to the result, and each variant lists the others in
/// parentheses. All are pointers but the word k, and `constants` points to a `Montgomery`.
///
/// Every job that involves p needs it to have a spare bit, except a modular difference. The result of `Sum`,
/// `WideSum`, `WideMultiple`, `Product`, `Square` or `LooseSquare` may overwrite a.
#[derive(Clone, Copy)]
pub enum Job {
    /// (a, b, constants): a ± b mod p.
    Sum(Sign),
    /// (a, b): a ± b, all wide.
    WideSum(Sign),
    /// (a, b, k): a ± k·b, all wide but the word k.
    WideMultiple(Sign),
    /// (a, b): a·b, wide.
    WideProduct,
    /// (a): a², wide.
    WideSquare,
    /// (t, constants, …): t/R mod p, for a wide t.
    Reduce(Input),
    /// (a, b, constants): a·b/R mod p, for a < p.
    Product,
    /// (a, constants): a²/R mod p.
    Square,
    /// (a, constants): some integer below 2p that is a²/R modulo p, for a < 2p. p must have three spare bits, and
    /// then `Square` too takes any a < 2p.
    LooseSquare,
    /// (a0, a1, b0, b1): the two wide parts of (a0 + a1·i)(b0 + b1·i), where i² = −1.
    ComplexProduct,
    /// (a0, a1, p): the two wide parts of (a0 + a1·i)², as (a0 + a1)(a0 + p − a1) and 2·a0·a1.
    ComplexSquare,
}

/// The kind of wide value t that a reduction takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Input {
    /// A single product, or any t from 0 to p·R − 1. One conditional subtraction completes its reduction.
    Product,
    /// A lazy sum, whose reduction must also estimate a quotient by p. The assembly's named operand `{start}` is
    /// the position of the lowest bit that enters the estimate.
    Sum,
    /// A lazy sum, which may be overwritten. The kernel takes a further argument a, and gives 3t/R ± 2a mod p,
    /// which is a coefficient of a cyclotomic square.
    Cyclotomic(Sign),
}

/// Every job, with the name of its macro less the suffix `_kernel`.
const JOBS: [(&str, Job); 17] = {
    use {Job::*, Sign::*};
    [
        ("add_mod", Sum(Plus)),
        ("sub_mod", Sum(Minus)),
        ("add_wide", WideSum(Plus)),
        ("sub_wide", WideSum(Minus)),
        ("add_multiple", WideMultiple(Plus)),
        ("sub_multiple", WideMultiple(Minus)),
        ("mul_wide", WideProduct),
        ("square_wide", WideSquare),
        ("reduce_product", Reduce(Input::Product)),
        ("reduce", Reduce(Input::Sum)),
        ("reduce_and_add", Reduce(Input::Cyclotomic(Plus))),
        ("reduce_and_sub", Reduce(Input::Cyclotomic(Minus))),
        ("mul", Product),
        ("square", Square),
        ("loose_square", LooseSquare),
        ("complex_product", ComplexProduct),
        ("complex_square", ComplexSquare),
    ]
};

/// The assembly of one job at one size.
pub struct Block {
    pub lines: Vec<String>,
    /// The registers that the code changes, apart from those of its arguments.
    pub clobbers: Vec<&'static str>,
    /// Whether the code uses the stack, which rules out the option `nostack`.
    pub uses_stack: bool,
}

/// The generator of one architecture's kernels, and the limits of what it can write.
pub struct Processor {
    /// The most words for which one kernel both multiplies, or squares, and reduces.
    pub fused_words: usize,
    /// How many spare bits p must have for the kernel that both squares and reduces.
    pub square_spare_bits: usize,
    /// The most words for which there are kernels for the complex product and square.
    pub complex_words: usize,
    /// The registers in which the arguments arrive. A kernel may change them.
    pub arguments: fn(Job) -> &'static [&'static str],
    /// Writes the code of a job for a number of words.
    pub kernel: fn(Job, usize) -> Block,
}

impl Processor {
    /// The source that `src/field/backend/words/assembly.rs` includes.
    pub fn source(&self) -> String {
        let limits = [
            ("REGISTER_WORDS", REGISTER_WORDS),
            ("FUSED_WORDS", self.fused_words),
            ("SQUARE_SPARE_BITS", self.square_spare_bits),
            ("COMPLEX_WORDS", self.complex_words),
        ];
        let limits = limits.map(|(name, limit)| format!("pub const {name}: usize = {limit};\n"));
        limits.concat() + &JOBS.map(|(name, job)| self.dispatcher(name, job)).concat()
    }

    /// The source of the macro `name_kernel!(size, arguments…; named operands)`, which runs one job. It expands
    /// to a `match` on the number of words, with an `asm!` block in each arm. The size is a constant, so only its
    /// own arm is ever assembled.
    fn dispatcher(&self, name: &str, job: Job) -> String {
        let registers = (self.arguments)(job).iter();
        let parameters: String = registers.clone().map(|r| format!(", ${r}:expr")).collect();
        let inputs: String = registers
            .map(|r| format!("inout(\"{r}\") ${r} => _, "))
            .collect();
        let mut out = format!(
            "macro_rules! {name}_kernel {{ ($size:expr{parameters} $(; $($named:tt)*)?) => {{ match const {{ $size }} {{\n"
        );
        let largest = match job {
            Job::Product | Job::Square | Job::LooseSquare => self.fused_words,
            Job::ComplexProduct | Job::ComplexSquare => self.complex_words,
            _ => REGISTER_WORDS,
        };
        for size in 2..=largest {
            let block = (self.kernel)(job, size);
            let code = block.lines.join("\n");
            let clobbers = block.clobbers.iter();
            let clobbers: String = clobbers.map(|r| format!("out(\"{r}\") _, ")).collect();
            let options = if block.uses_stack { "" } else { "nostack" };
            writeln!(
                out,
                "{size} => core::arch::asm!(\"{code}\", $($($named)*,)? {inputs}{clobbers}options({options})),"
            )
            .unwrap();
        }
        out + "_ => unreachable!(), } } }\n"
    }
}
