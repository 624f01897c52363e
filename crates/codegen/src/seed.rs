//! Seeds as people write them, and those that a family admits.
//!
//! ```text
//! seed    = [name "="] sum
//! sum     = [sign] product {sign product}
//! product = "(" sum ")" | power, either followed by {"*" product}
//! power   = number [("^" | "**") (number | "{" number "}" | "(" number ")") | superscripts]
//! ```

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use super::error::{Error, MAX_TEXT_BYTES};
use super::family::{Family, MAX_P_BITS, MIN_P_BITS};
use super::integer::{residue, signed_digits, weight};

/// p has degree at least 4 in the seed, so no part of a usable seed is longer than this.
pub const MAX_BITS: u64 = MAX_P_BITS / 4;
const MAX_NESTING: usize = 16;
/// The hyphen, the minus sign, and the dashes that typesetting puts in its place.
const MINUS: &str = "-−‐‑‒–—﹣－";
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// Reads a seed.
pub fn parse(text: &str) -> Result<BigInt, Error> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(Error::SeedTooLong);
    }
    let mut reader = Reader {
        text: text.chars().collect(),
        at: 0,
    };
    reader.skip_name();
    let seed = reader.sum(0)?;
    reader.skip_spaces();
    match reader.peek() {
        None => Ok(seed),
        Some(_) => Err(reader.expected("`+`, `-` or the end of the seed")),
    }
}

/// Refuses a seed that is out of range or in the wrong class.
pub(super) fn admit(family: Family, z: &BigInt) -> Result<(), Error> {
    // p > |z|^degree / 32 in every family, which bounds p before it is computed.
    let at_least = z.bits().saturating_sub(1) * u64::from(family.p_degree());
    if at_least > MAX_P_BITS + 5 || family.p(z).bits() > MAX_P_BITS {
        return Err(Error::TooLarge);
    }
    let (class, modulus) = family.class();
    let residue = residue(z, modulus);
    if residue != class {
        return Err(Error::Congruence { family, residue });
    }
    if family.p(z).bits() < MIN_P_BITS {
        return Err(Error::TooSmall);
    }
    Ok(())
}

/// Writes a seed as signed powers of two, or in decimal if it is tiny or has over ten terms.
pub fn display(z: &BigInt) -> String {
    if z.bits() <= 20 || weight(z) > 10 {
        return z.to_string();
    }
    let digits = signed_digits(z);
    let terms = digits
        .iter()
        .enumerate()
        .rev()
        .filter(|(_, digit)| **digit != 0);
    let text: String = terms
        .map(|(exponent, &digit)| {
            let sign = if digit < 0 { '-' } else { '+' };
            match exponent {
                0 | 1 => format!("{sign}{}", exponent + 1),
                _ => format!("{sign}2^{exponent}"),
            }
        })
        .collect();
    text.trim_start_matches('+').into()
}

fn bounded(value: BigInt) -> Result<BigInt, Error> {
    if value.bits() > MAX_BITS {
        Err(Error::TooLarge)
    } else {
        Ok(value)
    }
}

struct Reader {
    text: Vec<char>,
    at: usize,
}

impl Reader {
    fn peek(&self) -> Option<char> {
        self.text.get(self.at).copied()
    }

    fn expected(&self, expected: &'static str) -> Error {
        Error::SeedSyntax {
            position: self.at + 1,
            expected,
            found: self.peek(),
        }
    }

    fn skip_while(&mut self, skip: impl Fn(char) -> bool) {
        while self.peek().is_some_and(&skip) {
            self.at += 1;
        }
    }

    /// Skips white space, and the invisible characters that come along with pasted text.
    fn skip_spaces(&mut self) {
        self.skip_while(|c| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    }

    /// Skips a leading `z =`, `x_0 =` or the like.
    fn skip_name(&mut self) {
        self.skip_spaces();
        let named = self.peek().is_some_and(char::is_alphabetic);
        self.skip_while(|c| c.is_alphanumeric() || c == '_');
        if !(named && self.take("=")) {
            self.at = 0;
        }
    }

    /// Consumes the next visible character, if it is one of `set`.
    fn take(&mut self, set: &str) -> bool {
        self.skip_spaces();
        let found = self.peek().is_some_and(|c| set.contains(c));
        self.at += usize::from(found);
        found
    }

    /// Consumes `pair`, if it stands right here.
    fn take_pair(&mut self, pair: [char; 2]) -> bool {
        let found = self.text[self.at..].starts_with(&pair);
        self.at += 2 * usize::from(found);
        found
    }

    fn close(&mut self, bracket: &str, name: &'static str) -> Result<(), Error> {
        if self.take(bracket) {
            Ok(())
        } else {
            Err(self.expected(name))
        }
    }

    fn sign(&mut self) -> Option<i32> {
        if self.take(MINUS) {
            Some(-1)
        } else {
            self.take("+＋").then_some(1)
        }
    }

    fn sum(&mut self, depth: usize) -> Result<BigInt, Error> {
        let mut sum = self.sign().unwrap_or(1) * self.product(depth)?;
        while let Some(sign) = self.sign() {
            sum += sign * self.product(depth)?;
        }
        Ok(sum)
    }

    fn product(&mut self, depth: usize) -> Result<BigInt, Error> {
        let mut product = self.factor(depth)?;
        while self.take("*·⋅×") {
            product = bounded(product * self.factor(depth)?)?;
        }
        Ok(product)
    }

    fn factor(&mut self, depth: usize) -> Result<BigInt, Error> {
        if depth < MAX_NESTING && self.take("(") {
            let sum = self.sum(depth + 1)?;
            self.close(")", "`+`, `-` or `)`")?;
            return Ok(sum);
        }
        let base = self.number("a number")?;
        let Some(exponent) = self.exponent()? else {
            return Ok(base);
        };
        // The power has at least (bits − 1)·exponent bits.
        match exponent.to_u32().map(u64::from) {
            Some(n) if n <= MAX_BITS && base.bits().saturating_sub(1) * n <= MAX_BITS => {
                bounded(base.pow(n as u32))
            }
            _ => Err(Error::TooLarge),
        }
    }

    fn exponent(&mut self) -> Result<Option<BigInt>, Error> {
        const NAME: &str = "an exponent";
        let superscript = |c| SUPERSCRIPTS.chars().position(|digit| digit == c);
        if self.peek().and_then(superscript).is_some() {
            let mut exponent = BigInt::zero();
            while let Some(digit) = self.peek().and_then(superscript) {
                exponent = bounded(exponent * 10u32 + digit)?;
                self.at += 1;
            }
            return Ok(Some(exponent));
        }
        if !self.take("^ˆ") && !self.take_pair(['*', '*']) {
            return Ok(None);
        }
        for (open, close, name) in [("{", "}", "`}`"), ("(", ")", "`)`")] {
            if self.take(open) {
                let exponent = self.number(NAME)?;
                self.close(close, name)?;
                return Ok(Some(exponent));
            }
        }
        self.number(NAME).map(Some)
    }

    /// Reads decimal or `0x` digits, which underscores may separate.
    fn number(&mut self, name: &'static str) -> Result<BigInt, Error> {
        self.skip_spaces();
        let hex = self.take_pair(['0', 'x']) || self.take_pair(['0', 'X']);
        let (radix, name) = if hex {
            (16, "a hexadecimal digit")
        } else {
            (10, name)
        };
        let mut value = None;
        while let Some(digit) = self.peek().and_then(|c| c.to_digit(radix)) {
            value = Some(bounded(value.unwrap_or_else(BigInt::zero) * radix + digit)?);
            self.at += 1;
            self.skip_while(|c| c == '_');
        }
        value.ok_or_else(|| self.expected(name))
    }
}
