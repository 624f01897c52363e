//! Gathers the manual's pages, and writes the curve that one of them declares.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The package `migration` runs these pages, because they need other libraries.
const MIGRATION: [&str; 2] = ["migrating", "other_libraries"];

/// A module for each page and each folder in `folder`. A page is its module's documentation.
fn modules(folder: &Path) -> io::Result<String> {
    let mut source = String::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = stem.to_lowercase().replace('-', "_");
        if MIGRATION.contains(&&*name) {
            continue;
        }
        if path.is_dir() {
            source += &format!("mod {name} {{\n{}}}\n", modules(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "md") {
            // Cargo would turn these two re-exports on for every program at the root, and the README's
            // first command would wait for them. The package `released` goes through them.
            let page = fs::read_to_string(&path)?
                .replace("sextic::derive", "sextic_codegen")
                .replace("sextic::reference", "sextic_reference");
            source += &format!("#[doc = {page:?}] mod {name} {{}}\n");
        }
    }
    Ok(source)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=../../docs");
    fs::write(
        PathBuf::from(env::var("OUT_DIR")?).join("pages.rs"),
        modules(Path::new("../../docs"))?,
    )?;
    let card = sextic_codegen::Card::new("MyCurve", "bls24", "-2^50+2^21+2^17-2^13")?;
    Ok(card.write_to_out_dir()?)
}
