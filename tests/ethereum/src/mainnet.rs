//! Ethereum's setup, which comes with the sources of the `c-kzg` crate.

use std::path::PathBuf;
use std::{env, fs};

/// The file. Where Cargo's sources are vendored, it is the one among the vectors.
pub fn text() -> String {
    let entries = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten();
    let home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(env::home_dir()?.join(".cargo")));
    let registries = entries(home.unwrap_or_default().join("registry/src"));
    let packages = registries.flat_map(|registry| entries(registry.path()));
    packages
        .filter(|package| {
            package
                .file_name()
                .to_string_lossy()
                .starts_with("c-kzg-2.")
        })
        .map(|package| package.path().join("src"))
        .chain(env::var_os("SEXTIC_VECTORS").map(|folder| PathBuf::from(folder).join("kzg")))
        .find_map(|folder| fs::read_to_string(folder.join("trusted_setup.txt")).ok())
        .expect("trusted_setup.txt is neither among Cargo's sources nor in $SEXTIC_VECTORS/kzg")
}

/// τ·H, and calls of the point evaluation with the outputs of ckzg 2.1.8.
pub fn point_evaluations() -> serde_json::Value {
    let file = include_str!("../../data/ethereum/point_evaluation.json");
    file.parse().unwrap()
}

/// The input of one that succeeds.
pub fn point_evaluation() -> Vec<u8> {
    hex::decode(point_evaluations()["cases"][0]["input"].as_str().unwrap()).unwrap()
}
