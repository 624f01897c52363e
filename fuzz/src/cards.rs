//! The seed parser and `Card`: any input gives a value or an error, and what is printed reads back.

use num_bigint::BigInt;
use sextic_codegen::{Card, Error, Twist, seed};

use crate::input::Input;

/// Each family, with the class of its seeds as (residue, modulus).
const FAMILIES: [(&str, (i64, i64)); 5] = [
    ("bn", (0, 1)),
    ("bls12", (1, 3)),
    ("kss18", (14, 42)),
    ("bls24", (1, 3)),
    ("bls48", (1, 3)),
];

/// The target.
pub fn run(bytes: &[u8]) {
    Input::dispatch(bytes, &[any_text, known_sum, choices]);
}

/// Parses a seed, and checks that it reads back once printed.
fn parse(text: &str) -> Result<BigInt, String> {
    let z = seed::parse(text).map_err(|error| error.to_string())?;
    if z.bits() < seed::MAX_BITS {
        assert_eq!(seed::parse(&seed::display(&z)).ok().as_ref(), Some(&z));
    }
    Ok(z)
}

fn any_text(input: &mut Input) {
    let (family, _) = input.pick(&FAMILIES);
    let text = String::from_utf8_lossy(input.rest());
    let seed = parse(&text);
    match Card::new("Fuzzed", family, &text) {
        Ok(card) if seed.as_ref().unwrap().bits() <= 64 => derive(&card.allow_toy(), family),
        Ok(_) => {}
        Err(error) => assert!(seed.is_ok() || seed == Err(error.to_string())),
    }
    for (name, family) in [(&*text, "bn"), ("Fuzzed", &*text)] {
        let _ = Card::new(name, family, "-18901").map_err(|error| error.to_string());
    }
}

/// A sum whose value is known, in any of the notations.
fn known_sum(input: &mut Input) {
    let mut text = String::from(input.pick(&["", "z=", " x_0 = ", "\u{feff}"]));
    let value = sum(input, &mut text, 2);
    assert_eq!(parse(&text), Ok(value), "{text}");
}

/// Appends a sum to `text`. Its size stays within the parser's limits.
fn sum(input: &mut Input, text: &mut String, depth: u32) -> BigInt {
    let mut total = BigInt::ZERO;
    for term in 0..=input.below(4) {
        let signs = [("-", -1), (" − ", -1), ("–", -1), ("+", 1), ("", 1)];
        let (sign, unit) = input.pick(&signs[..if term == 0 { 5 } else { 4 }]);
        *text += sign;
        let mut product = power(input, text) * unit;
        if depth > 0 && input.below(4) == 0 {
            *text += input.pick(&["*(", " × (", "·( "]);
            product *= sum(input, text, depth - 1);
            *text += ")";
        }
        total += product;
    }
    total
}

fn power(input: &mut Input, text: &mut String) -> BigInt {
    let base = input.byte();
    let n = u32::from(input.byte()) % if base <= 2 { 160 } else { 20 };
    *text += &match input.below(3) {
        0 => format!("{base}"),
        1 => format!("{base:#x}"),
        _ => format!("0X0_{base:X}"),
    };
    let raised = |digit: u8| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth((digit - b'0').into());
    *text += &match input.below(6) {
        0 => return base.into(),
        1 => format!("^{n}"),
        2 => format!(" ** {n}"),
        3 => format!("^{{{n}}}"),
        4 => format!("^({n:#x})"),
        _ => n.to_string().bytes().filter_map(raised).collect(),
    };
    BigInt::from(base).pow(n)
}

/// Mostly a small integer, and sometimes one at a limit.
fn small(input: &mut Input) -> i32 {
    match input.byte() as i8 {
        120.. => input.pick(&[255, -256, 1023, -1024, i32::MAX, i32::MIN]),
        value => value.into(),
    }
}

fn word(input: &mut Input) -> String {
    match input.below(32) {
        len @ 0..16 => String::from_utf8_lossy(&input.bytes(len)).into(),
        16 => "a".repeat(input.byte().into()),
        _ => small(input).to_string(),
    }
}

/// A toy curve near a chosen seed, with any choices on its card.
fn choices(input: &mut Input) {
    let (family, (residue, modulus)) = input.pick(&FAMILIES);
    let start = i64::from(input.byte() as i8) << input.below(8) << input.below(8);
    let seeds = (start..start + 64).map(|i| (residue + modulus * i).to_string());
    let mut cards = seeds.filter_map(|seed| Card::new("Fuzzed", family, &seed).ok());
    let is_composite = |card: &Card| {
        let outcome = card.summary();
        matches!(outcome, Err(Error::CompositeP | Error::CompositeR))
    };
    let Some(mut card) = cards.find(|card| !is_composite(card)).map(Card::allow_toy) else {
        return;
    };
    for _ in 0..input.below(5) {
        card = match input.below(12) {
            0 => card.b(small(input)),
            1 => {
                let steps = (0..input.below(5)).map(|_| (small(input), small(input)));
                card.tower(&steps.collect::<Vec<_>>())
            }
            2 => card.xi(small(input), small(input)),
            3 => card.twist(input.pick(&[Twist::D, Twist::M])),
            4 => card.g1(&word(input), &word(input)),
            5 => {
                let words: Vec<_> = (0..input.below(17)).map(|_| word(input)).collect();
                let words: Vec<_> = words.iter().map(String::as_str).collect();
                card.g2(&words[..words.len() / 2], &words[words.len() / 2..])
            }
            6 => card.name(&word(input)),
            7 => card.doc(&word(input)).generator_source(&word(input)),
            8 => card.scalar_generator(small(input) as u64),
            9 => card.security(small(input) as u32, &word(input)),
            10 => card.hash_security(input.pick(&[0, 128, 129, 192, 256, u32::MAX])),
            _ => card.check_generator_order(false),
        };
    }
    derive(&card, family);
}

/// A summary, written out as a card, gives itself again.
fn derive(card: &Card, family: &str) {
    let summary = card.summary().map_err(|error| error.to_string());
    let source = card.source().map_err(|error| error.to_string());
    let summary = match summary {
        Ok(summary) => summary,
        Err(error) => return assert_eq!(source, Err(error)),
    };
    let again = Card::new("Fuzzed", family, &summary.seed).unwrap();
    let again = again.allow_toy().b(summary.b).tower(&summary.tower);
    let again = again.xi(summary.xi.0, summary.xi.1).twist(summary.twist);
    assert_eq!(again.summary().unwrap(), summary);
    if source.is_ok() {
        assert!(card.describe().unwrap().contains(&summary.tower_equations));
    }
}
