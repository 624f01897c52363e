//! Writes the built-in curves and the assembly kernels to `OUT_DIR`, and sets the crate's `cfg`s.

mod build {
    pub mod aarch64;
    pub mod adx;
    pub mod assembly;
    pub mod sets;
}

use std::path::PathBuf;
use std::{env, fs};

use build::{aarch64, adx, sets};
use sextic_codegen::{Card, built_in};

fn has_feature(name: &str) -> bool {
    let name = name.to_uppercase().replace('-', "_");
    env::var_os(format!("CARGO_FEATURE_{name}")).is_some()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Cargo reruns a build script whenever one of its own sources changes.
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);

    // Forced inlining is what makes rounds fast, but without an optimiser it only fills the stack.
    println!("cargo::rustc-check-cfg=cfg(optimised)");
    if env::var("OPT_LEVEL")? != "0" {
        println!("cargo::rustc-cfg=optimised");
    }
    // At this level the optimiser inlines next to nothing of its own accord.
    println!("cargo::rustc-check-cfg=cfg(smallest)");
    if env::var("OPT_LEVEL")? == "z" {
        println!("cargo::rustc-cfg=smallest");
    }

    // Whether other crates may be unoptimised even if this one is not.
    println!("cargo::rustc-check-cfg=cfg(debug_profile)");
    let is_debug = env::var("PROFILE")? == "debug";
    if is_debug {
        println!("cargo::rustc-cfg=debug_profile");
    }

    // Whether there is vector code. Kernels and firmware compile for targets that have no SSE.
    println!("cargo::rustc-check-cfg=cfg(vectors)");
    let features = env::var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default();
    if has_feature("simd")
        && env::var("CARGO_CFG_TARGET_ARCH")? == "x86_64"
        && features.split(',').any(|feature| feature == "sse2")
    {
        println!("cargo::rustc-cfg=vectors");
    }
    sets::leave_out_unwanted()?;

    // Whether the target has no instruction for the whole product of two 64-bit words.
    println!("cargo::rustc-check-cfg=cfg(narrow)");
    let architecture = env::var("CARGO_CFG_TARGET_ARCH")?;
    let has_long_pointers = env::var("CARGO_CFG_TARGET_POINTER_WIDTH")? == "64";
    let has_long_words = has_long_pointers || ["x86_64", "aarch64"].contains(&&*architecture);
    if architecture.starts_with("wasm") || !has_long_words {
        println!("cargo::rustc-cfg=narrow");
    }

    // Whether there are kernels in assembly, which take pointers of 64 bits.
    println!("cargo::rustc-check-cfg=cfg(assembly)");
    let processor = match &*architecture {
        "x86_64" => Some(adx::PROCESSOR),
        "aarch64" => Some(aarch64::PROCESSOR),
        _ => None,
    };
    if let Some(processor) = processor
        && has_feature("asm")
        && has_long_pointers
    {
        println!("cargo::rustc-cfg=assembly");
        fs::write(out.join("kernels.rs"), processor.source())?;
    }

    let cards = built_in::all()?;
    let sources: Result<String, _> = cards.iter().map(Card::source).collect();
    fs::write(out.join("named.rs"), sources?)?;

    // A release build optimises every crate, and would only compile more than it uses.
    println!("cargo::rustc-check-cfg=cfg(prebuilt)");
    let calls: String = (cards.iter().map(Card::type_name))
        .filter(|name| has_feature(&format!("prebuilt-{name}")))
        .map(|name| format!("curve::<{name}>();"))
        .collect();
    if !calls.is_empty() && is_debug {
        println!("cargo::rustc-cfg=prebuilt");
        fs::write(out.join("prebuilt.rs"), format!("{{ {calls} }}"))?;
    }
    Ok(())
}
