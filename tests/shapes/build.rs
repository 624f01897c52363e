//! Finds a toy curve for every shape of tower and twist that a card can choose.
//!
//! The engine's formulas branch on the degree of each step, on the type of the twist, and on the *kind* of
//! each non-residue A + B·g. A *shape* is a family, a twist, and a kind for each step of Fq and for ξ. Where
//! a formula comes to branch on some other property of a non-residue, split the kind that has it.
//!
//! There are 136 shapes, and each compiles the audit again. `SEXTIC_SHAPES=all` takes them all. The default
//! takes the 46 that [`is_in_sample`] describes.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use sextic_codegen::{Card, Error, Twist};

/// A name, and the non-residues (A, B) of that kind among which to search.
type Kind = (&'static str, &'static [(i32, i32)]);

/// The kinds of a non-residue in Fp, for a quadratic step. −1 is a cube, so a cubic step has just the second.
const IN_FP: [Kind; 2] = [
    ("minus_one", &[(-1, 0)]),
    (
        "integer",
        &[
            (-2, 0),
            (5, 0),
            (2, 0),
            (-7, 0),
            (-255, 0),
            (3, 0),
            (-5, 0),
            (13, 0),
        ],
    ),
];

/// The kinds above Fp, where B = 0 never gives a field. A non-residue is dear if |A| + |B| > 2.
const ABOVE_FP: [Kind; 3] = [
    ("monomial", &[(0, 1), (0, -1), (0, 2), (0, -2)]),
    ("unit", &[(1, 1), (-1, 1), (1, -1), (-1, -1)]),
    (
        "dear",
        &[
            (2, 1),
            (9, 1),
            (1, -2),
            (0, 3),
            (53, 200),
            (-3, 2),
            (254, 1),
            (-4, -1),
            (1, 254),
            (5, 1),
        ],
    ),
];

/// Each shape of Fq: a family, the number of steps, and toy seeds with p in every class modulo 8, among which
/// every shape occurs.
/// BLS12 has the towers of BN, and its hard part is that of BLS24.
const FAMILIES: [(&str, usize, &[i32]); 4] = [
    (
        "bn",
        1,
        &[
            -15, 20, -41, -52, -55, 78, 82, 123, -133, 166, -241, -293, 295,
        ],
    ),
    (
        "kss18",
        1,
        &[
            -1540, -1750, 3584, -3934, -10738, -27664, 34958, -38920, 71414, -73738, -76300, 90230,
            148190,
        ],
    ),
    (
        "bls24",
        2,
        &[
            46, 49, -68, -110, 175, 259, 661, 799, 1135, -1193, -2192, -2528, -10721, -11240, 12880,
        ],
    ),
    (
        "bls48",
        3,
        &[
            -587, 2470, -3290, -4496, 5479, 7525, -7769, 8836, 13519, 14077, 14560, 15580, -28184,
        ],
    ),
];

/// The lists of kinds for the steps of Fq and for ξ.
fn shapes(family: &str, steps: usize) -> Vec<Vec<Kind>> {
    let first = &IN_FP[usize::from(family == "kss18")..];
    let mut shapes = Vec::from_iter(first.iter().map(|&kind| vec![kind]));
    for _ in 0..steps {
        let longer = |shape: &Vec<Kind>| ABOVE_FP.map(|kind| [shape, &[kind][..]].concat());
        shapes = shapes.iter().flat_map(longer).collect();
    }
    // If g² = −1, then B·g has the norm B², and so is a square.
    shapes.retain(|shape| (shape[0].0, shape[1].0) != ("minus_one", "monomial"));
    shapes
}

/// Whether a shape is among those that are always tested. They are every shape over Fp2 and Fp3; every
/// tower over Fp4; and over Fp8 a Latin square, in which any two steps meet with any two kinds. Over those
/// larger fields the twists alternate.
fn is_in_sample(shape: &[Kind], twist: Twist) -> bool {
    let place = |kind: &Kind| ABOVE_FP.iter().position(|other| other == kind);
    let sum: usize = shape.iter().filter_map(place).sum();
    let alternates = (sum + usize::from(shape[0] == IN_FP[0])) % 2 == twist as usize;
    match shape.len() {
        2 => true,
        3 => alternates,
        _ => alternates && sum.is_multiple_of(3),
    }
}

/// The first card that extends `chosen` to a tower of this shape. Each kind's list starts `turn` places
/// in, so that the shapes between them take non-residues of all sizes and signs.
///
/// An error gives the index of the choice that must change.
fn complete(
    card: &Card,
    shape: &[Kind],
    chosen: &[(i32, i32)],
    turn: usize,
) -> Result<Card, usize> {
    let Some((_, candidates)) = shape.get(chosen.len()) else {
        let (&(a, b), tower) = chosen.split_last().expect("a shape has a kind for ξ");
        let card = card.clone().tower(tower).xi(a, b);
        return match card.summary() {
            Ok(_) => Ok(card),
            Err(Error::NotAField { degree, .. }) if degree % 6 != 0 => {
                Err(degree.ilog2() as usize - 1)
            }
            Err(_) => Err(tower.len()),
        };
    };
    for i in 0..candidates.len() {
        let next = candidates[(turn + i) % candidates.len()];
        match complete(card, shape, &[chosen, &[next]].concat(), turn + 1) {
            Err(level) if level == chosen.len() => {}
            outcome => return outcome,
        }
    }
    Err(chosen.len().saturating_sub(1))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=SEXTIC_SHAPES");
    let takes_all = match env::var("SEXTIC_SHAPES").unwrap_or_default().as_str() {
        "all" => true,
        "" => false,
        other => Err(format!(
            "SEXTIC_SHAPES is `{other}`; expected all, or nothing"
        ))?,
    };
    let mut turn = 0;
    for (family, steps, seeds) in FAMILIES {
        let mut source = String::new();
        for shape in shapes(family, steps) {
            for twist in [Twist::D, Twist::M] {
                turn += 1;
                if !takes_all && !is_in_sample(&shape, twist) {
                    continue;
                }
                let kinds = Vec::from_iter(shape.iter().map(|kind| kind.0)).join("_");
                let name = format!("{kinds}_{twist:?}").to_lowercase();
                let found = (turn..turn + seeds.len()).find_map(|i| {
                    let card =
                        Card::new("Toy", family, &seeds[i % seeds.len()].to_string()).ok()?;
                    complete(&card.allow_toy().twist(twist), &shape, &[], turn).ok()
                });
                let card = found.ok_or(format!("no seed of {family} has the shape {name}"))?;
                let curve = card.check_generator_order(false).source()?;
                writeln!(source, "shape! {{ {name}: {curve} }}")?;
            }
        }
        fs::write(
            PathBuf::from(env::var("OUT_DIR")?).join(format!("{family}.rs")),
            source,
        )?;
    }
    Ok(())
}
