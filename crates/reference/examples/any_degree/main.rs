//! The comparisons of Enge and Milan's study, on eight curves of embedding degree 9 to 28.
//!
//! `any_degree [K]...` times the curves of those degrees, or all. Each loop and final power is also
//! checked against the Tate pairing. `any_degree --gp [K]... | gp -q` times PARI/GP's Tate pairing
//! on the same points.

mod table;

use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};
use sextic_reference::samples::{CARDS, Card};
use sextic_reference::{
    BigInt, BigUint, Curve, Digits, Error, Field, FinalExponentiation, Kind, Miller, Pairing,
    Parameters,
};
use table::{Table, figure, time};

const KINDS: [(&str, Kind); 6] = [
    ("Weil", Kind::Weil),
    ("Tate", Kind::Tate),
    ("ate", Kind::Ate),
    ("twisted ate", Kind::TwistedAte),
    ("opt. ate", Kind::OptimalAte),
    ("opt. twisted", Kind::OptimalTwistedAte),
];

const LOOPS: [(&str, Miller); 6] = [
    ("classic, binary", Miller::Classic(Digits::Binary)),
    ("classic, signed", Miller::Classic(Digits::Signed)),
    ("Boxall, binary", Miller::Boxall(Digits::Binary)),
    ("Boxall, signed", Miller::Boxall(Digits::Signed)),
    (
        "no denominators, binary",
        Miller::NoDenominators(Digits::Binary),
    ),
    (
        "no denominators, signed",
        Miller::NoDenominators(Digits::Signed),
    ),
];

/// The curve that is timed again over a trinomial, to show what its binomial is worth.
const TRINOMIAL_DEGREE: usize = 9;

struct Study {
    curves: Table,
    fields: Table,
    loops: Table,
    powers: Table,
    best: Table,
    column: usize,
    progress: ProgressBar,
}

fn milliseconds(seconds: f64) -> String {
    figure(seconds * 1e3)
}

/// The name and the item of the entry with the least time.
fn fastest<N, T>(entries: Vec<(f64, N, T)>) -> (N, T) {
    let (_, name, item) = entries
        .into_iter()
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .expect("something was timed");
    (name, item)
}

impl Study {
    fn run(&mut self, card: &Card) -> Result<(), Error> {
        self.progress
            .set_message(format!("k = {}: generators and fields", card.k));
        let curve = Curve::new(&card.parameters())?;
        let (p, q) = (curve.g1_generator(), curve.g2_generator());
        let unreduced = Pairing::new(&curve, Kind::Tate)?.unreduced(&p, &q, LOOPS[0].1)?;
        self.describe(&curve);
        self.field_costs(&curve, &unreduced)?;
        self.progress.inc(1);

        self.progress
            .set_message(format!("k = {}: final exponentiations", card.k));
        let tate = FinalExponentiation::nogami(&curve).apply(&unreduced)?;
        let (method_name, method) = self.final_exponentiations(&curve, card, &unreduced, &tate)?;
        self.progress.inc(1);

        let ((kind_name, loop_name), (pairing, miller)) =
            self.miller_loops(&curve, &method, &tate)?;
        let (value, seconds) = time(|| method.apply(&pairing.unreduced(&p, &q, miller)?));
        value?;
        let (algorithm, digits) = loop_name
            .split_once(", ")
            .expect("the names have two parts");
        self.best.set("pairing", self.column, kind_name);
        self.best.set(
            "Miller loop",
            self.column,
            algorithm.replace("denominators", "denom."),
        );
        self.best.set("digits", self.column, digits);
        self.best.set("final power", self.column, method_name);
        self.best.set("ms", self.column, milliseconds(seconds));
        if card.k == TRINOMIAL_DEGREE {
            self.over_trinomial(card, miller)?;
        }
        Ok(())
    }

    fn describe(&mut self, curve: &Curve) {
        let Parameters { p, r, .. } = curve.parameters();
        let terms = curve
            .field()
            .modulus()
            .iter()
            .filter(|c| **c != BigInt::ZERO)
            .count();
        self.curves.set("bits of p", self.column, p.bits());
        self.curves.set("bits of r", self.column, r.bits());
        self.curves.set("terms in the modulus", self.column, terms);
        self.curves.set(
            "degree of the twist",
            self.column,
            curve.twist().map_or(1, |t| t.degree()),
        );
    }

    fn field_costs(&mut self, curve: &Curve, a: &[BigUint]) -> Result<(), Error> {
        let (base, field) = (Field::new(&curve.parameters().p, 1)?, curve.field());
        let b = field.inverse(a)?;
        for (name, (value, seconds)) in [
            ("product in Fp", time(|| base.mul(&a[..1], &b[..1]))),
            ("inverse in Fp", time(|| base.inverse(&a[..1]))),
            ("product in Fp^k", time(|| field.mul(a, &b))),
            ("inverse in Fp^k", time(|| field.inverse(a))),
            ("Frobenius", time(|| field.frobenius(a, 1))),
        ] {
            value?;
            self.fields.set(name, self.column, figure(seconds * 1e6));
        }
        Ok(())
    }

    /// Times the five methods, and returns the fastest.
    fn final_exponentiations<'c>(
        &mut self,
        curve: &'c Curve,
        card: &Card,
        unreduced: &[BigUint],
        tate: &[BigUint],
    ) -> Result<(&'static str, FinalExponentiation<'c>), Error> {
        let scott = FinalExponentiation::scott(curve, &card.family())?;
        let s = scott.power().clone();
        let mut timed = Vec::new();
        for (name, method) in [
            ("plain", FinalExponentiation::plain(curve)),
            (
                "easy part, then plain",
                FinalExponentiation::easy_then_plain(curve),
            ),
            (
                "Avanzi-Mihailescu",
                FinalExponentiation::avanzi_mihailescu(curve),
            ),
            ("Nogami", FinalExponentiation::nogami(curve)),
            ("Scott", scott),
        ] {
            let (value, seconds) = time(|| method.apply(unreduced));
            assert_eq!(value?, curve.field().pow(tate, method.power())?, "{name}");
            self.powers.set(name, self.column, milliseconds(seconds));
            timed.push((seconds, name, method));
        }
        self.powers.set("Scott's power s", self.column, s);
        Ok(fastest(timed))
    }

    /// Times each pairing with each loop that applies, and returns the fastest but Weil's.
    #[expect(clippy::type_complexity, reason = "two names, and what they name")]
    fn miller_loops<'c>(
        &mut self,
        curve: &'c Curve,
        method: &FinalExponentiation,
        tate: &[BigUint],
    ) -> Result<((&'static str, &'static str), (Pairing<'c>, Miller)), Error> {
        let (p, q) = (curve.g1_generator(), curve.g2_generator());
        let mut timed = Vec::new();
        for (kind_name, kind) in KINDS {
            self.progress
                .set_message(format!("k = {}: {kind_name}", curve.parameters().k));
            self.progress.inc(1);
            let pairing = match Pairing::new(curve, kind) {
                Err(Error::NoTwist) => continue,
                other => other?,
            };
            let weil = kind == Kind::Weil;
            let s = if weil { &1u8.into() } else { method.power() };
            let expected = curve
                .field()
                .pow(tate, &(pairing.exponent_over_tate() * s))?;
            let mut checked = Vec::new();
            // Weil has no final power to make up for dropped denominators.
            for &(loop_name, miller) in &LOOPS[..if weil { 4 } else { 6 }] {
                let row = format!("{kind_name}, {loop_name}");
                let (value, seconds) = match time(|| pairing.unreduced(&p, &q, miller)) {
                    (Err(Error::DenominatorsNeeded), _) => {
                        self.loops.set(&row, self.column, "-");
                        continue;
                    }
                    (value, seconds) => (value?, seconds),
                };
                if value != checked {
                    let reduced = if weil {
                        value.clone()
                    } else {
                        method.apply(&value)?
                    };
                    assert_eq!(reduced, expected, "{row}");
                    checked = value;
                }
                self.loops.set(&row, self.column, milliseconds(seconds));
                if !weil {
                    timed.push((seconds, (kind_name, loop_name), (pairing.clone(), miller)));
                }
            }
        }
        Ok(fastest(timed))
    }

    /// Times the optimal ate pairing again, over the first irreducible w^k + w + n.
    fn over_trinomial(&mut self, card: &Card, miller: Miller) -> Result<(), Error> {
        let parameters = card.parameters();
        let mut modulus = vec![BigInt::ZERO; card.k + 1];
        (modulus[1], modulus[card.k]) = (1.into(), 1.into());
        while let Err(Error::ReducibleModulus) = Field::with_modulus(&parameters.p, &modulus) {
            modulus[0] += 1;
        }
        let curve = Curve::with_modulus(&parameters, &modulus)?;
        let (p, q) = (curve.g1_generator(), curve.g2_generator());
        let pairing = Pairing::new(&curve, Kind::OptimalAte)?;
        let method = FinalExponentiation::scott(&curve, &card.family())?;
        let (value, seconds) = time(|| method.apply(&pairing.unreduced(&p, &q, miller)?));
        self.best.set(
            "ms, opt. ate over a trinomial",
            self.column,
            milliseconds(seconds),
        );
        value.map(drop)
    }
}

/// Prints a GP program that times `elltatepairing` and the final power, and checks our value.
fn print_gp(card: &Card) -> Result<(), Error> {
    let curve = Curve::new(&card.parameters())?;
    let Parameters { p, r, a, b, k, .. } = curve.parameters();
    let (g1, g2) = (curve.g1_generator(), curve.g2_generator());
    let tate = Pairing::new(&curve, Kind::Tate)?.evaluate(&g1, &g2)?;
    let (g1, g2) = g1
        .coordinates()
        .zip(g2.coordinates())
        .expect("generators are finite");
    println!(
        "w = ffgen(Mod(1, {p}) * Polrev({:?}), 'w);",
        curve.field().modulus()
    );
    println!("element = (c -> subst(Polrev(c), 'x, w) * w^0); E = ellinit([{a}, {b}], w);");
    println!("P = {g1:?} * w^0; Q = apply(element, {g2:?}); z = ({p}^{k} - 1) / {r};");
    println!(
        "ms = vecmin(vector(3, i, gettime(); v = elltatepairing(E, P, Q, {r})^z; gettime()));"
    );
    println!(
        r#"print("| {k} | ", ms, " | ", if(v == element({tate:?}), "the same", "DIFFERENT"), " |");"#
    );
    Ok(())
}

fn compare(cards: &[&Card]) -> Result<(), Error> {
    let degrees: Vec<_> = cards.iter().map(|card| card.k).collect();
    let style =
        ProgressStyle::with_template("{bar:40} {elapsed} {msg}").expect("the template is valid");
    let mut study = Study {
        curves: Table::new("Curves", &degrees),
        fields: Table::new("Field operations, in microseconds", &degrees),
        loops: Table::new("Miller loops, in milliseconds", &degrees),
        powers: Table::new("Final exponentiations, in milliseconds", &degrees),
        best: Table::new("The fastest reduced pairing", &degrees),
        column: 0,
        progress: ProgressBar::new((cards.len() * (KINDS.len() + 2)) as u64).with_style(style),
    };
    for card in cards {
        study.run(card)?;
        study.column += 1;
    }
    study.progress.finish_and_clear();
    let Study {
        curves,
        fields,
        loops,
        powers,
        best,
        ..
    } = study;
    print!("{curves}\n{fields}\n{loops}\n{powers}\n{best}");
    Ok(())
}

fn main() -> ExitCode {
    let (mut gp, mut cards) = (false, Vec::new());
    for argument in std::env::args_os().skip(1) {
        match CARDS.iter().find(|card| argument == *card.k.to_string()) {
            Some(card) => cards.push(card),
            None if argument == "--gp" => gp = true,
            None => {
                let degrees = CARDS.map(|card| card.k);
                eprintln!(
                    "unknown argument {argument:?}\nusage: any_degree [--gp] [K]..., with each K in {degrees:?}"
                );
                return ExitCode::FAILURE;
            }
        }
    }
    if cards.is_empty() {
        cards.extend(&CARDS);
    }
    match if gp {
        println!(
            r#"print("| k | PARI/GP ", strjoin(version(), "."), ", ms | Its value and ours |");"#
        );
        println!(r#"print("|---|--:|---|");"#);
        cards.into_iter().try_for_each(print_gp)
    } else {
        compare(&cards)
    } {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
