//! Each layer names only those before it, as `docs/internals/architecture.md` lists them. Cargo keeps the
//! crates apart, but knows nothing of the layers within one.

use std::fs;
use std::path::Path;

/// The folders of `src` in order, with the modules that each one holds.
const LAYERS: [(&str, &[&str]); 11] = [
    ("field", &["field"]),
    ("tower", &["tower"]),
    ("curves", &["curves"]),
    ("hash", &["hash"]),
    ("slices", &["slices"]),
    ("fft", &["fft"]),
    ("pairing", &["pairing"]),
    ("encoding", &["encoding"]),
    ("traits", &["traits"]),
    ("bls", &["named", "bls"]),
    ("parallel", &["parallel"]),
];

/// The lines under `path` that have a path from the crate's root to anything but `allowed`. Comments
/// and unit tests do not count.
fn strays(path: &Path, allowed: &[&str]) -> Vec<String> {
    if let Ok(entries) = fs::read_dir(path) {
        return entries
            .flat_map(|entry| strays(&entry.unwrap().path(), allowed))
            .collect();
    }
    if path.ends_with("tests.rs") {
        return Vec::new();
    }
    let is_stray = |rest: &str| {
        let is_allowed = |path: &str| {
            let mut words = path
                .trim()
                .split(|c: char| !c.is_alphanumeric() && c != '_');
            allowed.contains(&words.next().unwrap())
        };
        match rest.strip_prefix('{') {
            Some(list) => !list.split(',').all(is_allowed),
            None => !is_allowed(rest),
        }
    };
    let source = fs::read_to_string(path).unwrap();
    let code = source.lines().take_while(|line| *line != "mod tests {");
    code.map(|line| line.split("//").next().unwrap())
        .filter(|line| line.split("crate::").skip(1).any(is_stray))
        .map(|line| format!("{}: {line}", path.display()))
        .collect()
}

#[test]
fn imports_follow_the_layers() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut allowed, mut found) = (Vec::<&str>::new(), Vec::new());
    for (folder, modules) in LAYERS {
        allowed.extend(modules);
        found.extend(strays(&source.join(folder), &allowed));
    }
    assert_eq!(found, [""; 0]);
    assert_ne!(strays(&source.join("tower"), &["tower"]), [""; 0]);
}
