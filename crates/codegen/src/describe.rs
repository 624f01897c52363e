//! A curve in words: its documentation, and its printed card.

use std::fmt;

use num_bigint::BigInt;

use super::estimate::{self, SECURITY_METHOD};
use super::family::MIN_R_BITS;
use super::generators::{FACTOR_BOUND, ScalarGenerator};
use super::integer::two_adicity;
use super::parameters::Parameters;
use super::seed;
use super::tower::{Small, Step};
use super::twist::Twist;

/// The elements adjoined on the way to Fq.
const LETTERS: [&str; 3] = ["u", "v", "s"];

/// A + B·g.
fn small((a, b): Small, g: &str) -> String {
    let multiple = if b.unsigned_abs() == 1 {
        g.into()
    } else {
        format!("{}{g}", b.unsigned_abs())
    };
    match (a, b) {
        (_, 0) => a.to_string(),
        (0, 1..) => multiple,
        (0, _) => format!("-{multiple}"),
        _ => format!("{a} {} {multiple}", if b < 0 { '-' } else { '+' }),
    }
}

/// The defining equations of a tower.
pub(super) fn tower(steps: &[Step], xi: Small) -> String {
    let (mut text, mut below) = (String::new(), "");
    for (step, letter) in steps.iter().zip(LETTERS) {
        let power = if step.degree == 2 { '²' } else { '³' };
        text += &format!("{letter}{power} = {}, ", small(step.non_residue, below));
        below = letter;
    }
    format!("{text}w⁶ = ξ = {}", small(xi, below))
}

/// The twist's type and equation, and the isomorphism of the curve that it twists, if there is one.
fn twist(Parameters { card, groups, .. }: &Parameters) -> String {
    let mut constant = match groups.twist {
        Twist::D => format!("{}/ξ", groups.scaled_b),
        Twist::M => small((0, groups.scaled_b), "ξ"),
    };
    if let Some(given) = card.twist_b {
        let g = LETTERS[groups.tower.steps.len() - 1];
        constant += &format!(" = x³ + {}", small(given, g));
    }
    let (kind, e) = (groups.twist, groups.family.e());
    let mut text = format!("{kind:?} type, y² = x³ + {constant} over Fp{e}");
    if groups.scaled_b != groups.b {
        let (s, c) = (groups.scaled_b, &groups.scale);
        text += &format!("; it twists y² = x³ + {s}, the image under (c²x, c³y) for c = {c:#x}");
    }
    text.replace("+ -", "- ")
}

/// The facts that both forms share, by label.
fn facts(curve: &Parameters) -> Vec<(&'static str, String)> {
    let (card, groups) = (&curve.card, &curve.groups);
    let (family, b) = (groups.family, groups.b);
    let rule = "the least abscissa, times the cofactor";
    let given = card
        .generator_source
        .as_deref()
        .unwrap_or("given on the card");
    let generators = match (&card.g1, &card.g2) {
        (None, None) => rule.into(),
        (Some(_), Some(_)) => given.into(),
        (Some(_), None) => format!("G1: {given}; G2: {rule}"),
        (None, Some(_)) => format!("G1: {rule}; G2: {given}"),
    };
    let scalar_generator = match curve.scalar_generator {
        ScalarGenerator::Given(g) | ScalarGenerator::Proven(g) => g.to_string(),
        ScalarGenerator::Likely(g) => {
            format!(
                "{g} (tested on the factors of r - 1 below {FACTOR_BOUND}, and on the rest as a whole)"
            )
        }
    };
    let security = match &card.security {
        _ if curve.r_bits() < MIN_R_BITS => "none: this is a toy curve".into(),
        Some((bits, source)) => format!("{bits} bits ({source})"),
        None => "no estimate".into(),
    };
    vec![
        ("Equation", format!("y² = x³ + {b}").replace("+ -", "- ")),
        (
            "Family",
            format!("{family}, embedding degree {}", family.embedding_degree()),
        ),
        ("Seed", seed::display(&groups.z)),
        (
            "Sizes",
            format!("p has {} bits, r has {}", curve.p_bits(), curve.r_bits()),
        ),
        ("Tower", tower(&groups.tower.steps, groups.xi)),
        ("Twist", twist(curve)),
        ("Generators", generators),
        (
            "2-adicity",
            format!(
                "{} in Fr, {} in Fp",
                two_adicity(&groups.r),
                two_adicity(&groups.tower.p)
            ),
        ),
        ("Generator of Fr", scalar_generator),
        (
            "Hash suites",
            format!("`{}`, `{}`", curve.suites[0].id, curve.suites[1].id),
        ),
        ("Security", security),
    ]
}

/// The type's documentation, in Markdown.
pub(super) fn documentation(curve: &Parameters) -> String {
    let default = || {
        format!(
            "A {} curve over a {}-bit field.",
            curve.groups.family,
            curve.p_bits()
        )
    };
    let mut text = curve.card.doc.clone().unwrap_or_else(default);
    text += "\n\n| | |\n|---|---|\n";
    for (label, fact) in facts(curve) {
        let fact = fact.replace(['\n', '\r'], " ").replace('|', "\\|");
        text += &format!("| {label} | {fact} |\n");
    }
    text
}

impl fmt::Display for Parameters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let groups = &self.groups;
        let estimate = estimate::security(groups.family, self.p_bits(), self.r_bits());
        for (label, fact) in facts(self) {
            let fact = match (label, &self.card.security, estimate) {
                ("Security", None, Some(bits)) => format!("about {bits} bits ({SECURITY_METHOD})"),
                _ => fact,
            };
            writeln!(f, "{label:<16} {fact}")?;
        }
        let mut row = |label: &str, values: &[BigInt]| {
            let mut labels = [label].into_iter();
            values.iter().try_for_each(|value| {
                writeln!(f, "{:<16} {value:#x}", labels.next().unwrap_or_default())
            })
        };
        let integers = [("p", &groups.tower.p), ("r", &groups.r)];
        let cofactors = [("G1 cofactor", &groups.h1), ("G2 cofactor", &groups.h2)];
        for (label, value) in integers.into_iter().chain(cofactors) {
            row(label, std::slice::from_ref(value))?;
        }
        row("G1 x", &self.g1.x)?;
        row("G1 y", &self.g1.y)?;
        row("G2 x", &self.g2.x)?;
        row("G2 y", &self.g2.y)
    }
}
