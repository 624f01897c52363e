//! Writes the kernels for x86-64, in Intel syntax. `assembly.rs` says what each computes, and defines the terms.
//!
//! `mulx` multiplies by `rdx` and leaves the flags alone. `adcx` and `adox` add with different carry flags. So a
//! *row*, the product of an integer and the word in `rdx`, joins the accumulator t on two carry chains at once:
//!
//! ```text
//! accumulator     t₀     t₁      t₂      …   top
//! adox            low₀   low₁    low₂    …
//! adcx                   high₀   high₁   …   highₙ₋₁
//! ```
//!
//! An integer in registers is a list of their names, the lowest word first. Rotating that list shifts it by a
//! word at no cost. `[rsi]` stands for the integer that `rsi` points to, and every kernel writes its result to
//! `[rdi]`.

use super::assembly::{
    Block, Input, Job, MODULUS, NEG_INVERSE, Processor, RECIPROCAL, REGISTER_WORDS, Sign, bias,
    complement, inverse_radix,
};

pub const PROCESSOR: Processor = Processor {
    fused_words: 8,
    square_spare_bits: 2,
    // x86-64 has too few registers for a complex kernel to beat three calls of the wide product.
    complex_words: 0,
    arguments,
    kernel,
};

/// Appends a formatted line.
macro_rules! emit {
    ($code:expr, $($line:tt)*) => { $code.push(format!($($line)*)) };
}

/// The registers that a kernel may take, in order of preference. Those that must be saved and restored come last.
const FREE: [&str; 11] = [
    "rax", "r9", "r10", "r11", "r8", "r12", "r13", "r14", "r15", "rbx", "rbp",
];
/// How many registers at the start of `FREE` need no saving under the System V convention.
const UNSAVED: usize = 5;

/// An integer as operands: gives the address or the register of its word `i`.
type Operand<'a> = &'a dyn Fn(usize) -> String;

/// The integer that starts `first` words after the address in the register `pointer`.
fn at(pointer: &str, first: usize) -> impl Fn(usize) -> String {
    move |i| format!("[{pointer}+{}]", 8 * (first + i))
}

/// The instructions of an addition or a subtraction: that for the lowest word, and that for the others.
fn chain_of(sign: Sign) -> [&'static str; 2] {
    [["add", "adc"], ["sub", "sbb"]][sign as usize]
}

/// A kernel being written.
struct Kernel {
    code: Vec<String>,
    free: Vec<&'static str>,
    taken: Vec<&'static str>,
    /// Whether `rdi` has been taken as a working register, so that the output pointer is on the stack.
    spilled: bool,
}

impl Kernel {
    /// Starts a kernel whose arguments occupy `arguments`.
    fn new(arguments: &[&str]) -> Self {
        let free = FREE
            .iter()
            .rev()
            .filter(|r| !arguments.contains(r))
            .copied()
            .collect();
        Self {
            code: Vec::new(),
            free,
            taken: Vec::new(),
            spilled: false,
        }
    }

    /// Takes `count` working registers. When none is left, it pushes the output pointer and takes `rdi`. It also
    /// pushes `rbx` and `rbp`, which `asm!` does not accept as clobbers.
    fn take(&mut self, count: usize) -> Vec<&'static str> {
        (0..count)
            .map(|_| {
                let register = self.free.pop().unwrap_or_else(|| {
                    assert!(!self.spilled, "out of registers");
                    self.spilled = true;
                    "rdi"
                });
                if ["rbx", "rbp", "rdi"].contains(&register) {
                    emit!(self.code, "push {register}");
                }
                self.taken.push(register);
                register
            })
            .collect()
    }

    /// Takes all the remaining registers that need no saving.
    fn take_unsaved(&mut self) -> Vec<&'static str> {
        let left = self.free.iter().filter(|r| FREE[..UNSAVED].contains(r));
        self.take(left.count())
    }

    /// Returns the register that holds the output pointer. If that was pushed, it is popped into `rsi`, which
    /// must no longer be needed.
    fn output(&mut self) -> &'static str {
        if self.spilled {
            emit!(self.code, "pop rsi");
        }
        if self.spilled { "rsi" } else { "rdi" }
    }

    /// Applies an instruction to each word of `t` and of `source`: `first` to the lowest, and `rest` to the
    /// others.
    fn chain(&mut self, [first, rest]: [&str; 2], t: &[&str], source: Operand) {
        for (i, register) in t.iter().enumerate() {
            emit!(
                self.code,
                "{} {register},{}",
                if i == 0 { first } else { rest },
                source(i)
            );
        }
    }

    fn store(&mut self, t: &[&str], target: Operand) {
        for (i, register) in t.iter().enumerate() {
            emit!(self.code, "mov {},{register}", target(i));
        }
    }

    /// Keeps a copy of `t`, so that a conditional move can undo the next sum. The words go to the `spare`
    /// registers as far as those last, and the rest to `out`. Returns where each word went.
    fn save(&mut self, t: &[&str], spare: &[&str], out: Operand) -> Vec<String> {
        let place = |i| {
            spare
                .get(i)
                .map_or_else(|| out(i), |r: &&str| r.to_string())
        };
        self.store(t, &place);
        (0..t.len()).map(place).collect()
    }

    /// Reduces t, which is below 2p, and stores it as the result: t − p, or t if that is negative. The register
    /// `constants` points to the constants. `rsi` and the `spare` registers are overwritten.
    fn store_reduced(&mut self, t: &[&str], constants: &str, spare: &[&str]) {
        let pointer = self.output();
        let (out, rsi) = (at(pointer, 0), &["rsi"][..usize::from(pointer != "rsi")]);
        let saved = self.save(t, &[spare, rsi].concat(), &out);
        self.chain(["sub", "sbb"], t, &at(constants, MODULUS));
        self.chain(["cmovc", "cmovc"], t, &|i| saved[i].clone());
        self.store(t, &out);
    }

    /// Starts a product: `t = rdx·source`, where `t` has one more word than the source. `low` is a scratch
    /// register.
    fn first_row(&mut self, t: &[&str], low: &str, source: Operand) {
        let n = t.len() - 1;
        emit!(self.code, "mulx {},{},{}", t[1], t[0], source(0));
        for j in 1..n {
            emit!(self.code, "mulx {},{low},{}", t[j + 1], source(j));
            emit!(
                self.code,
                "{} {},{low}",
                if j == 1 { "add" } else { "adc" },
                t[j]
            );
        }
        if n > 1 {
            emit!(self.code, "adc {},0", t[n]);
        }
    }

    /// Does the work of `first_row` for a source that the previous kernel may only just have stored. It loads the
    /// source into registers first, since on Zen 3 a plain load gets such a word several cycles sooner than
    /// `mulx` does.
    fn first_row_of_result(&mut self, t: &[&str], low: &str, source: Operand) {
        self.chain(["mov", "mov"], &t[1..], source);
        self.first_row(t, low, &|j| t[j + 1].into());
    }

    /// Adds a row: `t += rdx·source`, with the word that is carried out written to `top`. `low` and `high` are
    /// scratch registers.
    ///
    /// `top` may be `t[0]`, whose own sum is finished by then. That sum is stored at the address `keep`, if there
    /// is one, and is otherwise lost.
    fn row(
        &mut self,
        t: &[&str],
        top: &str,
        [low, high]: [&str; 2],
        source: Operand,
        keep: Option<String>,
    ) {
        emit!(self.code, "xor {low},{low}");
        for (j, register) in t.iter().enumerate() {
            let next = t.get(j + 1);
            emit!(
                self.code,
                "mulx {},{low},{}",
                if next.is_some() { high } else { top },
                source(j)
            );
            emit!(self.code, "adox {register},{low}");
            if let (0, Some(target)) = (j, &keep) {
                emit!(self.code, "mov {target},{register}");
            }
            if let Some(next) = next {
                emit!(self.code, "adcx {next},{high}");
            }
        }
        emit!(self.code, "mov {low},0");
        emit!(self.code, "adox {top},{low}");
        emit!(self.code, "adcx {top},{low}");
    }

    /// Adds a row within `t`: `t += rdx·source`, for a source of n words. If `t` has n words too, the excess is
    /// dropped. If it has one more, the caller must still add the overflow flag to that word.
    fn row_within(&mut self, t: &[&str], n: usize, [low, high]: [&str; 2], source: Operand) {
        emit!(self.code, "xor {low},{low}");
        for j in 0..n {
            emit!(self.code, "mulx {high},{low},{}", source(j));
            emit!(self.code, "adox {},{low}", t[j]);
            if let Some(next) = t.get(j + 1) {
                emit!(self.code, "adcx {next},{high}");
            }
        }
    }

    /// One step of Montgomery reduction: `t = (t + m·p)/2^64`, for the word m that makes the division exact. `t`
    /// has one more word than p, and the sum must fit it.
    fn montgomery_row(&mut self, t: &mut [&str], temporaries: [&str; 2], constants: &str) {
        let n = t.len() - 1;
        emit!(self.code, "mov rdx,{}", t[0]);
        emit!(self.code, "imul rdx,[{constants}+{}]", 8 * NEG_INVERSE);
        self.row_within(t, n, temporaries, &at(constants, MODULUS));
        // The low word is now zero, so it serves as the zero with which the last carry is added.
        emit!(self.code, "adox {},{}", t[n], t[0]);
        t.rotate_left(1);
    }

    /// Ends the kernel: restores `rbx` and `rbp` if they were taken, and lists the other registers that it
    /// changed.
    fn finish(mut self, arguments: &[&str]) -> Block {
        let mut clobbers = Vec::new();
        for &register in self.taken.iter().rev().chain(&["rdx"]) {
            match register {
                "rbx" | "rbp" => emit!(self.code, "pop {register}"),
                _ if arguments.contains(&register) => {}
                _ => clobbers.push(register),
            }
        }
        Block {
            uses_stack: self
                .code
                .iter()
                .any(|line| line.starts_with("push") || line.contains("rsp")),
            lines: self.code,
            clobbers,
        }
    }
}

/// `[rsi] + [rdx]` modulo the p at `[rcx]`, which has a spare bit.
fn add_mod(k: &mut Kernel, n: usize) {
    let t = k.take(n);
    k.chain(["mov", "mov"], &t, &at("rsi", 0));
    k.chain(["add", "adc"], &t, &at("rdx", 0));
    let spare = [k.take_unsaved(), vec!["rdx"]].concat();
    k.store_reduced(&t, "rcx", &spare);
}

/// `[rsi] − [rdx]` modulo the p at `[rcx]`. It adds p, and undoes that unless there was a borrow.
fn sub_mod(k: &mut Kernel, n: usize) {
    let (t, out) = (k.take(n), at("rdi", 0));
    k.chain(["mov", "mov"], &t, &at("rsi", 0));
    k.chain(["sub", "sbb"], &t, &at("rdx", 0));
    emit!(k.code, "sbb edx,edx");
    let spare = [k.take_unsaved(), vec!["rsi"]].concat();
    let saved = k.save(&t, &spare, &out);
    k.chain(["add", "adc"], &t, &at("rcx", MODULUS));
    emit!(k.code, "test edx,edx");
    k.chain(["cmovz", "cmovz"], &t, &|i| saved[i].clone());
    k.store(&t, &out);
}

/// `[rsi] ± [rdx]` on 2n + 1 words.
fn sum_wide(k: &mut Kernel, n: usize, [first, rest]: [&str; 2]) {
    let t = k.take(1)[0];
    for i in 0..=2 * n {
        emit!(k.code, "mov {t},[rsi+{}]", 8 * i);
        emit!(
            k.code,
            "{} {t},[rdx+{}]",
            if i == 0 { first } else { rest },
            8 * i
        );
        emit!(k.code, "mov [rdi+{}],{t}", 8 * i);
    }
}

/// `[rsi] ± rdx·[rcx]` on 2n + 1 words. A subtraction would change both flags, so a − b is computed as
/// a + ¬b + 1.
fn multiple_wide(k: &mut Kernel, n: usize, subtract: bool) {
    let t = k.take(3);
    emit!(k.code, "xor {0},{0}", t[0]);
    if subtract {
        emit!(k.code, "stc");
    }
    for i in 0..=2 * n {
        let (low, high, previous) = (t[0], t[1 + i % 2], t[2 - i % 2]);
        emit!(k.code, "mulx {high},{low},[rcx+{}]", 8 * i);
        if i > 0 {
            emit!(k.code, "adox {low},{previous}");
        }
        if subtract {
            emit!(k.code, "not {low}");
        }
        emit!(k.code, "adcx {low},[rsi+{}]", 8 * i);
        emit!(k.code, "mov [rdi+{}],{low}", 8 * i);
    }
}

/// The wide product `[rsi]·[rcx]`, row by row. At ten words the registers run out, so `rcx` joins the
/// accumulator, and the pointer to the second factor is kept on the stack.
fn mul_wide(k: &mut Kernel, n: usize) {
    let crowded = n + 2 > FREE.len();
    let mut t = k.take(n + 2 - usize::from(crowded));
    if crowded {
        emit!(k.code, "push rcx");
        t.push("rcx");
    }
    let (a, out, low) = (at("rsi", 0), at("rdi", 0), t.remove(0));
    emit!(k.code, "mov rdx,[rcx]");
    k.first_row_of_result(&t, low, &a);
    let high = t.remove(0);
    emit!(k.code, "mov [rdi],{high}");
    for i in 1..n {
        if crowded {
            emit!(k.code, "mov rdx,[rsp]");
        }
        emit!(
            k.code,
            "mov rdx,[{}+{}]",
            if crowded { "rdx" } else { "rcx" },
            8 * i
        );
        k.row(&t, t[0], [low, high], &a, Some(out(i)));
        t.rotate_left(1);
    }
    k.store(&t, &at("rdi", n));
    emit!(k.code, "mov qword ptr {},0", out(2 * n));
    if crowded {
        emit!(k.code, "pop rcx");
    }
}

/// The wide square `[rsi]²`. It first stores the sum of the products of two different words, each made once. A
/// second pass doubles that sum on one carry chain, and adds the squares of the words on the other.
fn square_wide(k: &mut Kernel, n: usize) {
    let mut t = k.take(n + 1);
    let (out, low) = (at("rdi", 0), t.remove(0));
    emit!(k.code, "mov rdx,[rsi]");
    k.first_row(&t, low, &at("rsi", 1));
    // Row i leaves words 2i + 1 to i + n in `t`, and the first two of them are final.
    let mut freed = [t[0], t[1]];
    for i in 0..n - 1 {
        if i > 0 {
            emit!(k.code, "mov rdx,[rsi+{}]", 8 * i);
            k.row(&t, freed[0], [low, freed[1]], &at("rsi", i + 1), None);
            t.push(freed[0]);
        }
        freed = [t.remove(0), t.remove(0)];
        k.store(&freed, &at("rdi", 2 * i + 1));
    }
    let [word, high] = freed;
    emit!(k.code, "xor {word},{word}");
    for i in 0..2 * n {
        if i % 2 == 0 {
            emit!(k.code, "mov rdx,[rsi+{}]", 4 * i);
            emit!(k.code, "mulx {high},{low},rdx");
        }
        let inner = i > 0 && i < 2 * n - 1;
        emit!(
            k.code,
            "mov {word},{}",
            if inner { out(i) } else { "0".into() }
        );
        emit!(k.code, "adcx {word},{word}");
        emit!(k.code, "adox {word},{}", [low, high][i % 2]);
        emit!(k.code, "mov {},{word}", out(i));
    }
    emit!(k.code, "mov qword ptr {},0", out(2 * n));
}

/// The Montgomery reduction of the wide value `[rsi]`, with the constants at `[rcx]`. A cyclotomic reduction has
/// its addend at `[rdx]`.
///
/// It divides the low half by R modulo p, and adds the upper half. A single product is then below 2p. A lazy sum
/// also gains the bias, which makes it positive, and is brought below 2p by an estimate of its quotient by p.
fn reduce(k: &mut Kernel, n: usize, input: Input) {
    let lazy = input != Input::Product;
    let mut t = k.take(n + 2);
    let temporaries @ [low, high] = [t.remove(0), t.remove(0)];
    let (constant, upper) = (at("rcx", 0), at("rsi", n));
    k.chain(["mov", "mov"], &t, &at("rsi", 0));
    if let Input::Cyclotomic(_) = input {
        // `mulx` needs `rdx`, so the addend's pointer is kept in the low half, which has just been loaded.
        emit!(k.code, "mov [rsi],rdx");
    }
    if lazy && n < REGISTER_WORDS {
        // A Montgomery row must first multiply the low word by −1/p. These rows instead drop the low word and add
        // it times 2^−64 mod p, which halves a row's latency. They keep t below 2^64·p, in n + 1 words, and one
        // Montgomery row then brings it below 2p.
        t.extend(k.take(1));
        emit!(k.code, "xor {0},{0}", t[n]);
        for _ in 1..n {
            emit!(k.code, "mov rdx,{}", t[0]);
            t.rotate_left(1);
            k.row(
                &t[..n],
                t[n],
                temporaries,
                &at("rcx", inverse_radix(n)),
                None,
            );
        }
        k.montgomery_row(&mut t, temporaries, "rcx");
        t.pop();
    } else {
        for _ in 0..n {
            emit!(k.code, "mov rdx,{}", t[0]);
            emit!(k.code, "imul rdx,{}", constant(NEG_INVERSE));
            k.row(&t, t[0], temporaries, &at("rcx", MODULUS), None);
            t.rotate_left(1);
        }
    }
    if lazy {
        let bias = at("rcx", bias(n));
        emit!(k.code, "xor {high},{high}");
        for (j, register) in t.iter().chain(&[high]).enumerate() {
            emit!(k.code, "adcx {register},{}", upper(j));
            emit!(k.code, "adox {register},{}", bias(j));
        }
        if let Input::Cyclotomic(sign) = input {
            // Triple the sum, by adding its double to a stored copy. Then add or subtract the addend twice.
            let whole = [&t[..], &[high]].concat();
            k.store(&whole, &upper);
            emit!(k.code, "mov rdx,[rsi]\nxor {low},{low}");
            for (j, register) in whole.iter().enumerate() {
                emit!(
                    k.code,
                    "adcx {register},{register}\nadox {register},{}",
                    upper(j)
                );
            }
            for _ in 0..2 {
                k.chain(chain_of(sign), &t, &at("rdx", 0));
                emit!(k.code, "{} {high},0", chain_of(sign)[1]);
            }
        }
        // Put the 64 bits from bit `start` on in `rdx`. The assembler picks the two words that hold them.
        emit!(k.code, ".if {{start}} < {}", 64 * (n - 1));
        emit!(
            k.code,
            "mov rdx,{}\nshrd rdx,{},{{start}} & 63",
            t[n - 2],
            t[n - 1]
        );
        emit!(k.code, ".else");
        emit!(
            k.code,
            "mov rdx,{}\nshrd rdx,{high},{{start}} & 63",
            t[n - 1]
        );
        emit!(k.code, ".endif");
        // Estimate the quotient q, and subtract q·p by adding q·(R − p) modulo R.
        emit!(k.code, "mulx rdx,{low},{}", constant(RECIPROCAL));
        k.row_within(&t, n, temporaries, &at("rcx", complement(n)));
    } else {
        k.chain(["add", "adc"], &t, &upper);
    }
    k.store_reduced(&t, "rcx", &["rdx", low, high]);
}

/// The Montgomery product `[rsi]·[rcx]/R`, with the constants at `[r8]`. Each row of the product is followed by a
/// step of the reduction. The spare bit of p keeps every sum within n + 1 words.
fn product(k: &mut Kernel, n: usize) {
    let mut t = k.take(n + 3);
    let temporaries @ [low, high] = [t.remove(0), t.remove(0)];
    let a = at("rsi", 0);
    for i in 0..n {
        emit!(k.code, "mov rdx,[rcx+{}]", 8 * i);
        if i == 0 {
            k.first_row_of_result(&t, low, &a);
        } else {
            k.row(&t[..n], t[n], temporaries, &a, None);
        }
        k.montgomery_row(&mut t, temporaries, "r8");
    }
    k.store_reduced(&t[..n], "r8", &["rcx", "rdx", low, high, t[n]]);
}

/// The Montgomery square `[rsi]²/R`, with the constants at `[r8]`.
///
/// With aᵢ the words of the input, row i multiplies aᵢ by itself and by twice the words above it, so the rows
/// have n(n + 1)/2 products. Every sum is below 3p·2^64, which fits n + 1 words if p has two spare bits.
///
/// If p has three, the input may be up to 2p: the sums are then below 5p·2^64, and the result is below
/// 4p²/R + p < 2p. If `is_loose`, it is left at that.
fn square(k: &mut Kernel, n: usize, is_loose: bool) {
    let mut t = k.take(n + 3);
    let temporaries @ [low, high] = [t.remove(0), t.remove(0)];
    // The words of 2a are kept on the stack. The lowest doubled word of each row is in `rcx` instead.
    let (a, double) = (at("rsi", 0), at("rsp", 0));
    emit!(k.code, "sub rsp,{}", 8 * n);
    k.taken.push("rcx");
    for j in 1..n {
        let register = if j == 1 { "rcx" } else { low };
        emit!(k.code, "mov {register},{}", a(j));
        emit!(
            k.code,
            "{} {register},{register}",
            if j == 1 { "add" } else { "adc" }
        );
        if j > 1 {
            emit!(k.code, "mov {},{register}", double(j));
        }
    }
    for i in 0..n {
        emit!(k.code, "mov rdx,{}", a(i));
        // Row i doubles only the words above aᵢ. Word i + 1 of 2a holds the top bit of aᵢ, so aᵢ₊₁ is doubled
        // afresh.
        if i > 0 && i + 1 < n {
            emit!(k.code, "mov rcx,{}\nadd rcx,rcx", a(i + 1));
        }
        let source = |j| match j {
            0 => "rdx".into(),
            1 => "rcx".into(),
            _ => double(i + j),
        };
        if i == 0 {
            k.first_row(&t, low, &source);
        } else {
            k.row(&t[i..n], t[n], temporaries, &source, None);
        }
        k.montgomery_row(&mut t, temporaries, "r8");
    }
    emit!(k.code, "add rsp,{}", 8 * n);
    if is_loose {
        let pointer = k.output();
        return k.store(&t[..n], &at(pointer, 0));
    }
    k.store_reduced(&t[..n], "r8", &["rcx", "rdx", low, high, t[n]]);
}

/// The registers in which the arguments of a job arrive, in the order that `Job` lists them after the result.
fn arguments(job: Job) -> &'static [&'static str] {
    match job {
        Job::Sum(_) => &["rdi", "rsi", "rdx", "rcx"],
        Job::WideSum(_) => &["rdi", "rsi", "rdx"],
        Job::WideSquare => &["rdi", "rsi"],
        Job::WideMultiple(_) | Job::Reduce(Input::Cyclotomic(_)) => &["rdi", "rsi", "rcx", "rdx"],
        Job::WideProduct | Job::Reduce(_) => &["rdi", "rsi", "rcx"],
        Job::Square | Job::LooseSquare => &["rdi", "rsi", "r8"],
        Job::Product | Job::ComplexSquare => &["rdi", "rsi", "rcx", "r8"],
        Job::ComplexProduct => &["rdi", "rsi", "rcx", "r8", "r9"],
    }
}

fn kernel(job: Job, n: usize) -> Block {
    let mut kernel = Kernel::new(arguments(job));
    let k = &mut kernel;
    match job {
        Job::Sum(Sign::Plus) => add_mod(k, n),
        Job::Sum(Sign::Minus) => sub_mod(k, n),
        Job::WideSum(sign) => sum_wide(k, n, chain_of(sign)),
        Job::WideMultiple(sign) => multiple_wide(k, n, sign == Sign::Minus),
        Job::WideProduct => mul_wide(k, n),
        Job::WideSquare => square_wide(k, n),
        Job::Reduce(input) => reduce(k, n, input),
        Job::Product => product(k, n),
        Job::Square => square(k, n, false),
        Job::LooseSquare => square(k, n, true),
        Job::ComplexProduct | Job::ComplexSquare => unreachable!("they have no size"),
    }
    kernel.finish(arguments(job))
}
