//! Gathers the manual's pages, and writes the curve that one of them declares.

use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=../../docs");
    let mut modules = String::new();
    for entry in fs::read_dir("../../docs")? {
        let path = entry?.path();
        if let Some(name) = path
            .file_name()
            .and_then(|name| name.to_str()?.strip_suffix(".md"))
        {
            // Cargo would turn these two re-exports on for every program at the root, and the README's
            // first command would wait for them. The package `released` goes through them.
            let page = fs::read_to_string(&path)?
                .replace("sextic::derive", "sextic_codegen")
                .replace("sextic::reference", "sextic_reference");
            modules += &format!("#[doc = {page:?}] mod {} {{}}\n", name.replace('-', "_"));
        }
    }
    fs::write(
        PathBuf::from(env::var("OUT_DIR")?).join("pages.rs"),
        modules,
    )?;
    let card = sextic_codegen::Card::new("MyCurve", "bls24", "-2^50+2^21+2^17-2^13")?;
    Ok(card.write_to_out_dir()?)
}
