//! Pastes the guide's recipes into the comparisons that test them.

use std::path::PathBuf;
use std::{env, fs, io};

const GUIDE: &str = "../../docs/guide";
/// A line that begins like this stands for the guide's one block that contains the rest of the line.
const MARK: &str = "// From the guide: ";

/// The block of Rust that contains `key`, without its hidden lines.
fn recipe(guide: &str, key: &str) -> String {
    let blocks = guide.split("```rust").skip(1);
    let blocks = blocks.filter_map(|rest| rest.split("```").next());
    let found = Vec::from_iter(blocks.filter(|block| block.contains(key)));
    assert_eq!(found.len(), 1, "one block of the guide must have `{key}`");
    let lines = found[0].lines().skip(1);
    Vec::from_iter(lines.filter(|line| !line.starts_with("# "))).join("\n")
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={GUIDE}");
    println!("cargo::rerun-if-changed=beside");
    let guide: String = fs::read_dir(GUIDE)?
        .map(|entry| fs::read_to_string(entry?.path()))
        .collect::<io::Result<_>>()?;
    let paste = |line: &str| match line.trim_start().strip_prefix(MARK) {
        Some(key) => recipe(&guide, key) + "\n",
        None => format!("{line}\n"),
    };

    let mut source = String::new();
    for entry in fs::read_dir("beside")? {
        let path = entry?.path();
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let page: String = fs::read_to_string(&path)?.lines().map(paste).collect();
        source += &format!("#[doc = {page:?}] mod beside_{name} {{}}\n");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join("beside.rs"), source)
}
