//! Writes the toy curves of sextic's tests.

// Mounting the generator is quicker than building all of sextic a second time.
#[allow(dead_code, unused_imports, reason = "the toys need only a part")]
#[path = "../src/derive/mod.rs"]
mod derive;
#[allow(dead_code, unused_imports, reason = "the toys need only a part")]
#[path = "../src/residue_system/mod.rs"]
mod residue_system;
#[path = "../build/toy_cards.rs"]
mod toy_cards;

fn main() -> Result<(), derive::Error> {
    println!("cargo::rerun-if-changed=build.rs");
    toy_cards::all()?
        .iter()
        .try_for_each(derive::Card::write_to_out_dir)
}
