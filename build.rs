//! Runs the generator over the curve cards, and writes their sources to `OUT_DIR`.

#[path = "src/curves/cards.rs"]
mod cards;
#[allow(dead_code, unused_imports, reason = "the library uses the rest")]
#[path = "src/derive/mod.rs"]
mod derive;
#[path = "src/curves/toy_cards.rs"]
mod toy_cards;

use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Cargo reruns a build script whenever one of its own sources changes.
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);

    for (file, cards) in [("named.rs", cards::all()?), ("toys.rs", toy_cards::all()?)] {
        let mut sources = String::new();
        for card in cards {
            card.write_to_out_dir()?;
            sources += &fs::read_to_string(out.join(format!("{}.rs", card.type_name())))?;
        }
        fs::write(out.join(file), sources)?;
    }
    Ok(())
}
