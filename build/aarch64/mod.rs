//! Writes the kernels for aarch64. `assembly.rs` says what each computes and defines the terms, and `program.rs`
//! assigns the registers.
//!
//! An integer is a list of words, the lowest first. A function whose name ends in `_at` reads its integers
//! through pointers.
//!
//! `mul` and `umulh` give the low and the high word of a product, and leave the single carry flag alone. So a
//! *row*, the product of n words by one, is added in two carry chains: one over the high words, and then one over
//! the low words. That takes 4n + 1 instructions.

mod program;

use program::{Program, REGISTERS, Word, ZERO};

use super::assembly::Sign::{self, Minus, Plus};
use super::assembly::{
    Block, Input, Job, MODULUS, NEG_INVERSE, Processor, RECIPROCAL, REGISTER_WORDS, bias,
    complement,
};

pub const PROCESSOR: Processor = Processor {
    fused_words: REGISTER_WORDS,
    square_spare_bits: 1,
    complex_words: REGISTER_WORDS,
    arguments,
    kernel,
};

/// The registers in which the arguments of a job arrive: x0 for the result, and the next ones for the others.
fn arguments(job: Job) -> &'static [&'static str] {
    &REGISTERS[..match job {
        Job::WideSquare => 2,
        Job::WideSum(_) | Job::WideProduct | Job::Square | Job::LooseSquare => 3,
        Job::Reduce(Input::Product | Input::Sum) => 3,
        Job::Sum(_) | Job::WideMultiple(_) | Job::Product | Job::ComplexSquare => 4,
        Job::Reduce(Input::Cyclotomic(_)) => 4,
        Job::ComplexProduct => 5,
    }]
}

impl Program {
    /// One carry chain over `len` words of a and b, with the instruction `first` for the lowest word and `rest`
    /// for the others. Words that an operand lacks count as zero.
    fn chain(&mut self, [first, rest]: [&str; 2], a: &[Word], b: &[Word], len: usize) -> Vec<Word> {
        let step = |i| {
            let inputs = [a, b].map(|x| x.get(i).copied().unwrap_or(ZERO));
            self.compute(
                &format!("{} %0,%1,%2", if i == 0 { first } else { rest }),
                &inputs,
            )
        };
        (0..len).map(step).collect()
    }

    /// a ± b on `len` words. Afterwards the carry flag is set if a sum carried, or if a difference did not
    /// borrow.
    fn sum(&mut self, sign: Sign, a: &[Word], b: &[Word], len: usize) -> Vec<Word> {
        self.chain(
            [["adds", "adcs"], ["subs", "sbcs"]][sign as usize],
            a,
            b,
            len,
        )
    }

    fn sum_at(&mut self, sign: Sign, pointers: [Word; 2], len: usize) -> Vec<Word> {
        let [a, b] = pointers.map(|pointer| self.load(pointer, 0, len));
        self.sum(sign, &a, &b, len)
    }

    /// `a` if the carry flag is set, and otherwise `b`.
    fn select(&mut self, a: &[Word], b: &[Word]) -> Vec<Word> {
        let pick = |(&a, &b)| self.compute("csel %0,%1,%2,cs", &[a, b]);
        a.iter().zip(b).map(pick).collect()
    }

    /// Reduces t from `[0, 2p)` to `[0, p)`.
    fn subtract_once(&mut self, t: &[Word], p: &[Word]) -> Vec<Word> {
        let difference = self.sum(Minus, t, p, p.len());
        self.select(&difference, t)
    }

    /// t + k·row, on `len` words. `len` is the length of `row`, which drops the top word, or one more. An empty t
    /// is zero.
    fn add_row(&mut self, t: &[Word], row: &[Word], k: Word, len: usize) -> Vec<Word> {
        let highs: Vec<_> = row[..len - 1].iter().map(|&x| self.high(x, k)).collect();
        let lows: Vec<_> = row.iter().map(|&x| self.low(x, k)).collect();
        match t {
            [] => [vec![lows[0]], self.sum(Plus, &lows[1..], &highs, len - 1)].concat(),
            [first, rest @ ..] => {
                let rest = self.sum(Plus, rest, &highs, len - 1);
                self.sum(Plus, &[vec![*first], rest].concat(), &lows, len)
            }
        }
    }

    /// a·b, in 2n words.
    fn product(&mut self, a: &[Word], b: &[Word]) -> Vec<Word> {
        let mut t = Vec::new();
        for (i, &k) in b.iter().enumerate() {
            let upper = t.split_off(i);
            t.extend(self.add_row(&upper, a, k, a.len() + 1));
        }
        t
    }

    fn product_at(&mut self, pointers: [Word; 2], n: usize) -> Vec<Word> {
        let [a, b] = pointers.map(|pointer| self.load(pointer, 0, n));
        self.product(&a, &b)
    }

    /// The square of the n words at `pointer`, in 2n words. Each product of two different words is made once and
    /// doubled, and then the squares of the words are added.
    fn square_at(&mut self, pointer: Word, n: usize) -> Vec<Word> {
        let mut a = self.load(pointer, 0, n);
        // `t` holds the sum from word 1 on. Row i is a[i]·a[i + 1..], and starts at word 2i + 1.
        let mut t = Vec::new();
        for i in 0..n - 1 {
            let (upper, row) = (t.split_off(2 * i), &a[i + 1..]);
            t.extend(self.add_row(&upper, row, a[i], row.len() + 1));
        }
        let doubled = self.sum(Plus, &t, &t, 2 * n - 1);
        if 3 * n + 4 > REGISTERS.len() {
            // Reading a again is cheaper than keeping it on the stack.
            a = self.load(pointer, 0, n);
        }
        let squares = |&x| [self.low(x, x), self.high(x, x)];
        let diagonal: Vec<_> = a.iter().flat_map(squares).collect();
        let rest = self.sum(Plus, &diagonal[1..], &doubled, 2 * n - 1);
        [vec![diagonal[0]], rest].concat()
    }

    /// The Montgomery reduction of a t of n words: (t + m·p)/R, for the m below R that makes this an integer. The
    /// result is at most p.
    fn reduce_low(&mut self, t: &[Word], neg_inverse: Word, p: &[Word]) -> Vec<Word> {
        let (mut t, n) = (t.to_vec(), p.len());
        for _ in 0..n {
            let digit = self.low(t[0], neg_inverse);
            let highs: Vec<_> = p.iter().map(|&x| self.high(x, digit)).collect();
            let lows: Vec<_> = p[1..].iter().map(|&x| self.low(x, digit)).collect();
            // t[0] and the low word of digit·p[0] sum to 0 or 2^64, so that product is not needed. They carry
            // unless t[0] is zero, and this comparison sets the flag in just that way.
            self.compare("cmp %0,#1", &[t[0]]);
            let rest = self.chain(["adcs"; 2], &t[1..], &lows, n);
            t = self.sum(Plus, &rest, &highs, n);
        }
        t
    }

    /// t/R mod p, for t < p·R in 2n words.
    fn reduce_product(&mut self, t: &[Word], constants: Word) -> Vec<Word> {
        let n = t.len() / 2;
        let neg_inverse = self.load(constants, NEG_INVERSE, 1)[0];
        let p = self.load(constants, MODULUS, n);
        let low = self.reduce_low(&t[..n], neg_inverse, &p);
        let sum = self.sum(Plus, &low, &t[n..], n);
        self.subtract_once(&sum, &p)
    }

    /// Reduces the lazy sum t at `wide` to t/R mod p. With an addend a, the result is 3t/R ± 2a mod p.
    fn reduce_sum(
        &mut self,
        [wide, constants]: [Word; 2],
        addend: Option<(Sign, Word)>,
        n: usize,
    ) -> Vec<Word> {
        const { assert!(RECIPROCAL == NEG_INVERSE + 1) };
        let (head, low) = (self.load(constants, NEG_INVERSE, 2), self.load(wide, 0, n));
        let p = self.load(constants, MODULUS, n);
        let mut x = self.reduce_low(&low, head[0], &p);
        // The bias is a multiple of p that makes x positive.
        for term in [(wide, n), (constants, bias(n))] {
            let term = self.load(term.0, term.1, n + 1);
            x = self.sum(Plus, &x, &term, n + 1);
        }
        if let Some((sign, addend)) = addend {
            let addend = self.load(addend, 0, n);
            let half = self.sum(sign, &x, &addend, n + 1);
            x = self.sum(Plus, &x, &half, n + 1);
            x = self.sum(Plus, &x, &half, n + 1);
        }
        // Take the 64 bits of x from bit `start` on. The assembler picks the two words that hold them.
        let window = |high, low| format!("extr %0,%{high},%{low},#({{start}} & 63)");
        let (below, above) = (window(2, 1), window(3, 2));
        let boundary = 64 * (n - 1);
        let text = format!(".if {{start}} < {boundary}\n{below}\n.else\n{above}\n.endif");
        let leading = self.compute(&text, &x[n - 2..]);
        // The quotient is short of x/p by less than 2, so x − quotient·p is below 2p and fits n words. It is
        // computed as x + quotient·(R − p) modulo R.
        let quotient = self.high(leading, head[1]);
        let minus_p = self.load(constants, complement(n), n);
        let remainder = self.add_row(&x[..n], &minus_p, quotient, n);
        self.subtract_once(&remainder, &p)
    }

    /// The two wide parts of (a0 + a1·i)(b0 + b1·i), in three products by Karatsuba's method. To spare registers,
    /// the output serves as scratch: its real part first holds a1·b1, and its imaginary part a0·b0 + a1·b1.
    fn complex_product(&mut self, n: usize) {
        let ([out, a0, a1, b0, b1], imaginary) = (self.arguments(), 2 * n + 1);
        let v1 = self.product_at([a1, b1], n);
        self.store(out, 0, &v1);

        let (v0, v1) = (self.product_at([a0, b0], n), self.load(out, 0, 2 * n));
        let both = self.sum(Plus, &v0, &v1, 2 * n);
        self.store(out, imaginary, &both);
        let v1 = self.load(out, 0, 2 * n);
        let real = self.sum(Minus, &v0, &v1, 2 * n + 1);
        self.store(out, 0, &real);

        let [a, b] = [[a0, a1], [b0, b1]].map(|parts| self.sum_at(Plus, parts, n));
        let (middle, both) = (self.product(&a, &b), self.load(out, imaginary, 2 * n));
        let difference = self.sum(Minus, &middle, &both, 2 * n);
        self.store(out, imaginary, &widened(difference));
    }

    /// The two wide parts of (a0 + a1·i)², as (a0 + a1)(a0 + p − a1) and 2·a0·a1.
    fn complex_square(&mut self, n: usize) {
        let [out, a0, a1, p] = self.arguments();
        let [x, y, p] = [a0, a1, p].map(|pointer| self.load(pointer, 0, n));
        let lifted = self.sum(Plus, &x, &p, n);
        let (difference, sum) = (self.sum(Minus, &lifted, &y, n), self.sum(Plus, &x, &y, n));
        let real = self.product(&sum, &difference);
        self.store(out, 0, &widened(real));

        let [x, y] = [a0, a1].map(|pointer| self.load(pointer, 0, n));
        let double = self.sum(Plus, &x, &x, n);
        let imaginary = self.product(&double, &y);
        self.store(out, 2 * n + 1, &widened(imaginary));
    }
}

/// Extends a product of 2n words to a wide value, whose top word is zero.
fn widened(t: Vec<Word>) -> Vec<Word> {
    [t, vec![ZERO]].concat()
}

fn kernel(job: Job, n: usize) -> Block {
    let mut k = Program::new(arguments(job).len());
    let ([out, a], wide) = (k.arguments(), 2 * n + 1);
    let result = match job {
        Job::Sum(sign) => {
            let [_, _, b, constants] = k.arguments();
            let (t, p) = (k.sum_at(sign, [a, b], n), k.load(constants, MODULUS, n));
            if sign == Plus {
                k.subtract_once(&t, &p)
            } else {
                let correction = k.select(&vec![ZERO; n], &p);
                k.sum(Plus, &t, &correction, n)
            }
        }
        Job::WideSum(sign) => {
            let [_, _, b] = k.arguments();
            k.sum_at(sign, [a, b], wide)
        }
        Job::WideMultiple(sign) => {
            let [_, _, b, factor] = k.arguments();
            let [a, b] = [a, b].map(|pointer| k.load(pointer, 0, wide));
            let multiple = k.add_row(&[], &b, factor, wide);
            k.sum(sign, &a, &multiple, wide)
        }
        Job::WideProduct => {
            let [_, _, b] = k.arguments();
            widened(k.product_at([a, b], n))
        }
        Job::WideSquare => widened(k.square_at(a, n)),
        Job::Reduce(Input::Product) => {
            let ([_, _, constants], t) = (k.arguments(), k.load(a, 0, 2 * n));
            k.reduce_product(&t, constants)
        }
        Job::Reduce(Input::Sum) => {
            let [_, _, constants] = k.arguments();
            k.reduce_sum([a, constants], None, n)
        }
        Job::Reduce(Input::Cyclotomic(sign)) => {
            let [_, _, constants, addend] = k.arguments();
            k.reduce_sum([a, constants], Some((sign, addend)), n)
        }
        Job::Product => {
            let [_, _, b, constants] = k.arguments();
            let t = k.product_at([a, b], n);
            k.reduce_product(&t, constants)
        }
        Job::Square | Job::LooseSquare => {
            let ([_, _, constants], t) = (k.arguments(), k.square_at(a, n));
            k.reduce_product(&t, constants)
        }
        Job::ComplexProduct => {
            k.complex_product(n);
            return k.finish();
        }
        Job::ComplexSquare => {
            k.complex_square(n);
            return k.finish();
        }
    };
    k.store(out, 0, &result);
    k.finish()
}
