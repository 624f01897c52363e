//! One line for each curve.
#![forbid(unsafe_code)]

#[path = "../../build/toy_cards.rs"]
mod toy_cards;

use sextic::derive::{self, Card, Error, bls24_catalogue};

/// The card of a row in the catalogue.
fn row(name: &str, place: (u32, u32)) -> Result<Card, Error> {
    let row = bls24_catalogue().find(|row| (row.table, row.row) == place);
    row.expect("the catalogue has this row").card(name)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");

    // The seeds of built-in curves, where the rules choose another b or another tower.
    Card::new("OwnBn254", "bn", "4965661367192848881")?.write_to_out_dir()?;
    Card::new("OwnBls12_381", "bls12", "-0xd201000000010000")?.write_to_out_dir()?;
    Card::new("OwnKss18_638", "kss18", "2^80+2^77+2^76-2^61-2^53-2^14")?.write_to_out_dir()?;
    // Seeds that are 16, 7, 64 and 31 mod 72. The last p has 18 words.
    Card::new("OwnBls24_477", "bls24", "-2^48+2^45+2^31-2^7")?.write_to_out_dir()?;
    row("OwnBls24_639", (4, 22))?.write_to_out_dir()?;
    row("OwnBls24_640", (7, 21))?.write_to_out_dir()?;
    row("OwnBls24_1089", (6, 32))?.write_to_out_dir()?;

    Card::new("OwnBls12_461", "bls12", "-2^77+2^50+2^33")?.write_to_out_dir()?;

    // A large b; and a tower whose sums fit no residue system.
    Card::new("Bn446", "bn", "2^110+2^36+1")?
        .b(257)
        .write_to_out_dir()?;
    Card::new("Heavy", "bls24", "-68")?
        .tower(&[(-255, 0), (53, 200)])
        .xi(53, 200)
        .allow_toy()
        .write_to_out_dir()?;

    // The curve of docs/own-curves.md.
    Card::new("MyCurve", "bls24", "-2^50+2^21+2^17-2^13")?.write_to_out_dir()?;
    // The suite's modules name some of these.
    let toys: Result<String, _> = toy_cards::all()?.iter().map(Card::source).collect();
    let out = std::path::PathBuf::from(std::env::var("OUT_DIR")?);
    Ok(std::fs::write(out.join("toys.rs"), toys?)?)
}
