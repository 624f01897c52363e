//! Writes the curves' constants and the assembly kernels to `OUT_DIR`.

#[path = "build/adx.rs"]
mod adx;
#[path = "build/assembly.rs"]
mod assembly;
#[path = "build/avx2.rs"]
mod avx2;
#[path = "src/curves/cards.rs"]
mod cards;
#[allow(dead_code, unused_imports, reason = "the library uses the rest")]
#[path = "src/derive/mod.rs"]
mod derive;
#[path = "build/ifma.rs"]
mod ifma;
#[path = "src/curves/toy_cards.rs"]
mod toy_cards;

use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Cargo reruns a build script whenever one of its own sources changes.
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);

    // Forced inlining is what makes passes fast, but without an optimiser it only fills the stack.
    println!("cargo::rustc-check-cfg=cfg(optimised)");
    if env::var("OPT_LEVEL")? != "0" {
        println!("cargo::rustc-cfg=optimised");
    }

    fs::write(out.join("adx.rs"), adx::source())?;
    fs::write(out.join("avx2.rs"), avx2::source())?;
    fs::write(out.join("ifma.rs"), ifma::source())?;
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
