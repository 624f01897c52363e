//! Picks the primes of a residue number system, and derives its table.
//!
//! The symbols are those of [`sextic_bounds`]. Build scripts run unoptimised,
//! so all work modulo the primes is on single words.

use num_bigint::BigInt;
use num_integer::Integer;
use sextic_bounds::{Base, Multiplier, Overflow, Row, Sums, System};

use super::integer::inverse;

/// Arithmetic modulo a number below 2^52.
#[derive(Clone, Copy)]
struct Modulus(u64);

impl Modulus {
    fn of(self, x: i128) -> u64 {
        x.rem_euclid(self.0.into()) as u64
    }

    fn of_big(self, x: &BigInt) -> u64 {
        (x.magnitude() % self.0)
            .iter_u64_digits()
            .next()
            .unwrap_or(0)
    }

    fn mul(self, a: u64, b: u64) -> u64 {
        (u128::from(a) * u128::from(b) % u128::from(self.0)) as u64
    }

    fn pow(self, mut base: u64, mut exponent: u64) -> u64 {
        let mut power = 1;
        while exponent > 0 {
            if exponent & 1 == 1 {
                power = self.mul(power, base);
            }
            (base, exponent) = (self.mul(base, base), exponent >> 1);
        }
        power
    }

    /// Euclid's algorithm, which is short for the small differences of two primes.
    fn invert(self, x: u64) -> u64 {
        let (mut a, mut b, mut u, mut v) = (self.0 as i64, (x % self.0) as i64, 0i64, 1);
        while b != 0 {
            (a, b, u, v) = (b, a % b, v, u - a / b * v);
        }
        self.of(u.into())
    }

    fn centred(self, x: u64) -> i64 {
        x as i64 - if 2 * x > self.0 { self.0 as i64 } else { 0 }
    }

    /// For a modulus that is 3 mod 4, the strong probable-prime test is a^((m − 1)/2) = ±1. These bases
    /// prove it prime below 2^61 (Jaeschke; Jiang and Deng, *Strong pseudoprimes to the first eight
    /// prime bases*).
    fn is_prime(self) -> bool {
        const BASES: [u64; 9] = [2, 3, 5, 7, 11, 13, 17, 19, 23];
        let passes = |&a: &u64| [1, self.0 - 1].contains(&self.pow(a, self.0 / 2));
        BASES.iter().all(|&a| !self.0.is_multiple_of(a)) && BASES.iter().all(passes)
    }
}

/// A [`System`] that owns its lists.
pub(super) struct Derived {
    header: System<'static>,
    table: Vec<i64>,
    repeated: Vec<i64>,
    exit: Vec<u64>,
}

impl Derived {
    pub fn system(&self) -> System<'_> {
        System {
            table: &self.table,
            repeated: &self.repeated,
            exit: &self.exit,
            ..self.header
        }
    }

    /// Fills the spare lanes of base A that the signed multiplier uses. An element enters as `digits` digits.
    fn complete_signed(&mut self, digits: usize) {
        self.header.rounding = 1 << 31;
        let (header, table) = (self.header, &mut self.table);
        let (t, at) = (header.primes, |row, base, lane: usize| {
            header.start(row, base) + lane
        });
        if t < header.lanes() {
            table[at(Row::Start, Base::A, t)] = header.rounding;
            for j in 0..t {
                table[at(Row::Matrix(j), Base::A, t)] = table[at(Row::Quotient, Base::B, j)];
            }
        }
        for width in [4, 8]
            .into_iter()
            .filter(|&width| header.shares_register(width))
        {
            let rows = [Row::Prime, Row::Inverse, Row::Fold, Row::One];
            for row in rows.into_iter().chain((0..digits).map(Row::Entry)) {
                let first = t - t % width;
                table.copy_within(
                    at(row, Base::B, first)..at(row, Base::B, t),
                    at(row, Base::A, first + width / 2),
                );
            }
        }
    }

    /// Adds the constants of the unsigned multiplier's kernel to the others.
    fn complete_unsigned(&mut self) {
        let (header, radix) = (self.header, 1u64 << 52);
        let (t, width) = (header.primes, header.width);
        let at = |row, base, lane: usize| header.start(row, base) + lane;
        let gap = (1 << width) - self.table[at(Row::Prime, Base::B, t - 1)];
        let centre = (1 << (width - 1)) + (gap << (63 - width));

        // Centres enlarge Σ bⱼ·cⱼ/nⱼ. The kernel takes out the fractional part of that, in two halves, and
        // the integer part stays in k.
        let fractions = self
            .system()
            .row(Row::Quotient, Base::B)
            .iter()
            .sum::<i64>();
        let shift = i128::from(radix / 2) - i128::from(centre) * i128::from(fractions);
        let excess_of_k = -(shift >> 52);
        self.header.rounding = (Modulus(radix).of(shift) / 2) as i64;

        let table = &mut self.table;
        for base in [Base::A, Base::B] {
            for lane in 0..t {
                let at = |row| at(row, base, lane);
                let m = Modulus(table[at(Row::Prime)] as u64);
                let of_k = if base == Base::A {
                    table[at(Row::Quotient)]
                } else {
                    0
                };
                if t % 2 == 1 {
                    table[at(Row::Matrix(t))] = of_k;
                }
                // The result is to have a centre, and not the 2^63 that keeps it unsigned. The digits
                // bring their centres, and Winograd's inner product the products of their entries.
                let entry = |i| i128::from(table[at(Row::Matrix(i))]);
                let start = ((i128::from(centre) - (1 << 63)) << 52)
                    - excess_of_k * i128::from(of_k)
                    - (0..t).map(|i| i128::from(centre) * entry(i)).sum::<i128>()
                    - (0..t)
                        .step_by(2)
                        .map(|i| entry(i) * entry(i + 1))
                        .sum::<i128>();
                // Montgomery's step first takes 2^52 − 1 from a sum. In base B it runs twice: when the sum
                // is parked, and at the end of step 2.
                let taken = i128::from(radix - 1);
                let steps = if base == Base::A { 1 } else { 2 };
                table[at(Row::Start)] = m.of(start + steps * taken) as i64;
                table[at(Row::Inverse)] = radix as i64 - table[at(Row::Inverse)];
                table[at(Row::Bias)] = (radix / 2 / m.0 * m.0) as i64;
                table[at(Row::Centre)] = centre;
                let offset = centre + m.mul(m.of(taken), m.invert(radix % m.0)) as i64;
                table[at(Row::Offset)] = i64::MAX - m.of((i64::MAX - offset).into()) as i64;
            }
        }

        let mut rows = table[..at(Row::Entry(0), Base::A, 0)].to_vec();
        for (base, digits) in [(Base::A, t + 1), (Base::B, t)] {
            for i in 0..digits / 2 {
                for lane in (0..t).step_by(2) {
                    let at = |i| at(Row::Matrix(i), base, lane);
                    rows.swap(at(2 * i), at(2 * i + 1));
                }
            }
        }
        self.repeated = rows.chunks(2).flat_map(|pair| pair.repeat(4)).collect();
    }
}

/// The system for `p` with the fewest primes, and then the fewest folds, that is exact for `sums`.
pub(super) fn cheapest(p: &BigInt, multiplier: Multiplier, sums: &Sums) -> Option<Derived> {
    // The primes lie just below a ceiling. A fold wants that to be 2^31 over an integer, or a power of 2.
    let ceilings: Vec<u64> = match multiplier {
        Multiplier::Signed32 => [256, 128, 64, 32, 24, 16, 12, 10, 8, 7, 6, 5, 4]
            .map(|j| (1 << 31) / j)
            .into(),
        Multiplier::Unsigned52 => (36..=50).map(|width| 1 << width).collect(),
    };
    let words = p.to_u64_digits().1;
    let with_primes = |t: usize| {
        // M/p is at least 2t times the largest sum. Beyond that, larger primes only make room for σ.
        let needed = (p * sums.value * 2u32 * t).bits() as f64 - 1.0;
        let has_room = |&ceiling: &u64| t as f64 * (ceiling as f64).log2() >= needed;
        let mut best: Option<Derived> = None;
        for ceiling in ceilings.iter().copied().filter(has_room).take(3) {
            let mut derived = Bases::new(p, multiplier, t, ceiling).derive();
            let mut verdict = Ok(());
            for folds in [[false, false], [false, true], [true, true]] {
                derived.header.folds = folds;
                verdict = derived.system().check(&words, sums);
                if verdict.is_ok() {
                    break;
                }
            }
            match verdict {
                Ok(())
                    if best
                        .as_ref()
                        .is_none_or(|best| derived.header.folds < best.header.folds) =>
                {
                    best = Some(derived)
                }
                Err(Overflow::Value | Overflow::Quotient) => continue,
                _ => break,
            }
            if best.as_ref().is_some_and(|best| !best.header.folds[0]) {
                break;
            }
        }
        best
    };
    // Sums that large suit no primes, and would overflow the proof's own arithmetic.
    (sums.value < 1 << 32).then(|| (2..=multiplier.most_primes()).find_map(with_primes))?
}

/// The primes of a system, and the constants that belong to each.
struct Bases<'a> {
    p: &'a BigInt,
    multiplier: Multiplier,
    ceiling: u64,
    a: Vec<Modulus>,
    b: Vec<Modulus>,
    /// M and N.
    products: [BigInt; 2],
}

impl<'a> Bases<'a> {
    fn new(p: &'a BigInt, multiplier: Multiplier, t: usize, ceiling: u64) -> Self {
        let candidates = (1..ceiling / 4).rev().map(|i| Modulus(4 * i - 1));
        let mut a: Vec<_> = candidates
            .filter(|m| m.is_prime() && m.of_big(p) != 0)
            .take(2 * t)
            .collect();
        let b = a.split_off(t);
        let products = [&a, &b].map(|base| base.iter().map(|m| BigInt::from(m.0)).product());
        Self {
            p,
            multiplier,
            ceiling,
            a,
            b,
            products,
        }
    }

    /// A residue as the multiplier takes it.
    fn entry(&self, m: Modulus, x: u64) -> i64 {
        match self.multiplier {
            Multiplier::Signed32 => m.centred(x),
            Multiplier::Unsigned52 => x as i64,
        }
    }

    fn derive(&self) -> Derived {
        let (p, [big_m, big_n], t) = (self.p, &self.products, self.a.len());
        let radix = 1u64 << self.multiplier.radix_bits();
        let header = System {
            primes: t,
            width: (self.ceiling - 1).ilog2() + 1,
            ..System::none(self.multiplier)
        };
        let digits = header.digits(p.bits() as u32);
        let mut table = vec![0; header.start(Row::Entry(digits), Base::A)];
        let mut set =
            |row, base, lane: usize, entry: i64| table[header.start(row, base) + lane] = entry;

        // αᵢ with the sign of its digit, βⱼ and cⱼ.
        let root = |&m: &Modulus| {
            let square = m.mul(
                radix,
                m.invert(m.0 - m.mul(m.of_big(p), m.of_big(&(big_m / m.0)))),
            );
            let alpha = m.pow(square, m.0 / 4 + 1);
            (alpha, m.mul(alpha, alpha) == square)
        };
        let (alpha, is_plus): (Vec<_>, Vec<_>) = self.a.iter().map(root).unzip();
        let beta: Vec<_> = self
            .b
            .iter()
            .map(|&n| n.mul(radix, n.invert(n.of_big(big_m))))
            .collect();
        let c = |(&n, &beta): (&Modulus, &u64)| {
            self.entry(n, n.invert(n.mul(beta, n.of_big(&(big_n / n.0)))))
        };
        let c: Vec<_> = self.b.iter().zip(&beta).map(c).collect();

        let words = p.bits().div_ceil(64);
        let (one, word_radix) = (big_m % p, BigInt::from(1) << (64 * words));
        let first_weight = &one * &one * inverse(&word_radix, p) % p;
        let weights: Vec<_> = (0..digits as u32)
            .map(|i| (&first_weight << (i * self.multiplier.digit_bits())) % p)
            .collect();

        for (base, primes, scales, others) in [
            (Base::A, &self.a, &alpha, &self.b),
            (Base::B, &self.b, &beta, &self.a),
        ] {
            for (lane, (&m, &scale)) in primes.iter().zip(scales).enumerate() {
                let fold = match self.multiplier {
                    Multiplier::Signed32 => (1 << 31) / m.0 * m.0,
                    Multiplier::Unsigned52 => radix - m.0,
                };
                set(Row::Prime, base, lane, m.0 as i64);
                set(Row::Inverse, base, lane, Modulus(radix).invert(m.0) as i64);
                set(Row::Fold, base, lane, fold as i64);
                set(
                    Row::One,
                    base,
                    lane,
                    m.centred(m.mul(m.of_big(&one), scale)),
                );
                for (i, weight) in weights.iter().enumerate() {
                    let entry = m.mul(m.of_big(weight), m.mul(scale, scale));
                    set(Row::Entry(i), base, lane, self.entry(m, entry));
                }

                // An entry of T₂ is 2^r·α·N times cⱼ/nⱼ, and one of T₁ is 2^r·β·p times ±1/mᵢ.
                let common = m.mul(
                    m.mul(radix, scale),
                    m.of_big(if base == Base::A { big_n } else { p }),
                );
                for (i, &other) in others.iter().enumerate() {
                    let numerator = match base {
                        Base::A => c[i].into(),
                        Base::B => {
                            if is_plus[i] {
                                1
                            } else {
                                -1
                            }
                        }
                    };
                    let entry = m.mul(m.mul(common, m.of(numerator)), m.invert(other.0));
                    set(Row::Matrix(i), base, lane, self.entry(m, entry));
                }
                if base == Base::A {
                    set(Row::Quotient, base, lane, self.entry(m, m.0 - common));
                }
            }
        }

        for (lane, (n, &c)) in self.b.iter().zip(&c).enumerate() {
            let (c, n_wide) = (i128::from(c), i128::from(n.0));
            let fraction = (2 * c * i128::from(radix) + n_wide).div_euclid(2 * n_wide);
            set(Row::Quotient, Base::B, lane, fraction as i64);
        }

        let mut exit: Vec<BigInt> = self
            .b
            .iter()
            .zip(&c)
            .map(|(n, &c)| big_n / n.0 * c)
            .collect();
        exit.push(-big_n);
        exit.push(-(exit.iter().sum::<BigInt>() << 52u32));
        let scale = &word_radix * &word_radix * inverse(&one, p) % p;
        let to_words = |row: &BigInt| {
            let mut digits = (row * &scale).mod_floor(p).to_u64_digits().1;
            digits.resize(words as usize, 0);
            digits
        };
        let mut derived = Derived {
            header,
            table,
            repeated: Vec::new(),
            exit: exit.iter().flat_map(to_words).collect(),
        };
        match self.multiplier {
            Multiplier::Signed32 => derived.complete_signed(digits),
            Multiplier::Unsigned52 => derived.complete_unsigned(),
        }
        derived
    }
}
