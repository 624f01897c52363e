//! Each layer names only those before it, as `docs/architecture.md` lists them.

use std::fs;
use std::path::Path;

/// The folders of `src` in order, with the modules that each one holds.
const LAYERS: [(&str, &[&str]); 8] = [
    ("field", &["field"]),
    ("tower", &["tower"]),
    ("curves", &["curves", "hash"]),
    ("pairing", &["engine"]),
    ("encoding", &["encoding"]),
    ("traits", &["traits"]),
    ("parallel", &["parallel"]),
    ("bls", &["bls"]),
];

/// The folders that stand apart, with all that they may name.
const APART: [(&str, &[&str]); 3] = [
    ("derive", &[]),
    ("reference", &["reference"]),
    ("supersingular", &["field", "tower", "parallel"]),
];

/// The lines under `path` that have a path from the crate's root to anything but `allowed`. Comments,
/// unit tests and the hidden paths in exported macros do not count.
fn strays(path: &Path, allowed: &[&str]) -> Vec<String> {
    if let Ok(entries) = fs::read_dir(path) {
        return entries
            .flat_map(|entry| strays(&entry.unwrap().path(), allowed))
            .collect();
    }
    let is_stray = |rest: &str| {
        let mut words = rest.split(|c: char| !c.is_alphanumeric() && c != '_');
        !allowed.contains(&words.next().unwrap())
    };
    let source = fs::read_to_string(path).unwrap();
    let code = source.lines().take_while(|line| *line != "mod tests {");
    code.map(|line| line.split("//").next().unwrap().replace("$crate::__", ""))
        .filter(|line| line.split("crate::").skip(1).any(is_stray))
        .map(|line| format!("{}: {line}", path.display()))
        .collect()
}

#[test]
fn imports_follow_the_layers() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut allowed, mut found) = (Vec::new(), Vec::new());
    for (folder, modules) in LAYERS {
        allowed.extend(modules);
        found.extend(strays(&source.join(folder), &allowed));
    }
    for (folder, allowed) in APART {
        found.extend(strays(&source.join(folder), allowed));
    }
    assert_eq!(found, [""; 0]);
    assert_ne!(strays(&source.join("tower"), &["tower"]), [""; 0]);
}
