//! The curves that this package times. To add your own, add a line to either list.

use std::path::PathBuf;
use std::{env, fs};

use sextic_codegen::{Card, Error};

/// The first curve is the unit of the chart.
const BUILT_IN: &[&str] = &["Bls24_509", "Kss18_638"];

fn cards() -> Result<Vec<Card>, Error> {
    let source = "Guillevic and Singh, ePrint 2019/885";
    Ok(vec![
        Card::new("Bls12_1150", "bls12", "-2^192+2^188-2^115-2^110-2^44-1")?
            .name("BLS12-1150")
            .security(193, source),
        Card::new("Bn1022", "bn", "-2^254+2^33+2^6")?
            .name("BN-1022")
            .security(191, source),
    ])
}

/// Writes the curves, and `each_curve!(f())`, which is the array of `f::<C>()` for all of them.
fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let mut source = String::new();
    let mut calls = String::from_iter(
        BUILT_IN
            .iter()
            .map(|name| format!("$f::<sextic::{name}>(),")),
    );
    for card in cards()? {
        source += &card.source()?;
        calls += &format!("$f::<{}>(),", card.type_name());
    }
    source += &format!("macro_rules! each_curve {{ ($f:ident()) => {{ [{calls}] }} }}");
    Ok(fs::write(
        PathBuf::from(env::var("OUT_DIR")?).join("curves.rs"),
        source,
    )?)
}
