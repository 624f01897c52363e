//! Prints the public items in a file of rustdoc's JSON, one to a line. `.ci/api` runs it.

use std::collections::BTreeSet;
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("usage: api FILE.json")?;
    let api = public_api::Builder::from_rustdoc_json(path)
        .omit_blanket_impls(true)
        .build()?;
    let lines: BTreeSet<_> = api.items().map(ToString::to_string).collect();
    lines.iter().for_each(|line| println!("{line}"));
    Ok(())
}
