//! The build script. It writes the built-in curves and the assembly kernels to `OUT_DIR`, and sets the `cfg`s
//! that describe the target and the profile. Each `cfg` is explained where it is set.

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

/// Whether this Cargo feature of the crate is enabled.
fn has_feature(name: &str) -> bool {
    let name = name.to_uppercase().replace('-', "_");
    env::var_os(format!("CARGO_FEATURE_{name}")).is_some()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Without this line, Cargo would rerun the script after a change to any file of the package. It still does so
    // after a change under `build/`, since the script is then compiled again.
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);

    // `optimised`: this crate is compiled with an optimiser. Forced inlining is what makes the formulas fast, but
    // without an optimiser it only fills the stack.
    println!("cargo::rustc-check-cfg=cfg(optimised)");
    if env::var("OPT_LEVEL")? != "0" {
        println!("cargo::rustc-cfg=optimised");
    }
    // `smallest`: the level is "z", at which the optimiser inlines next to nothing of its own accord.
    println!("cargo::rustc-check-cfg=cfg(smallest)");
    if env::var("OPT_LEVEL")? == "z" {
        println!("cargo::rustc-cfg=smallest");
    }

    // `debug_profile`: other crates, which compile this one's generic code, may be unoptimised even if this one
    // is not.
    println!("cargo::rustc-check-cfg=cfg(debug_profile)");
    let is_debug = env::var("PROFILE")? == "debug";
    if is_debug {
        println!("cargo::rustc-cfg=debug_profile");
    }

    // `vectors`: the vector back ends are compiled. They need SSE, which the x86-64 targets for operating system
    // kernels and firmware turn off.
    println!("cargo::rustc-check-cfg=cfg(vectors)");
    let features = env::var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default();
    if has_feature("simd")
        && env::var("CARGO_CFG_TARGET_ARCH")? == "x86_64"
        && features.split(',').any(|feature| feature == "sse2")
    {
        println!("cargo::rustc-cfg=vectors");
    }
    sets::leave_out_unwanted()?;

    // `narrow`: the target has no instruction for the whole product of two 64-bit words.
    println!("cargo::rustc-check-cfg=cfg(narrow)");
    let architecture = env::var("CARGO_CFG_TARGET_ARCH")?;
    let has_long_pointers = env::var("CARGO_CFG_TARGET_POINTER_WIDTH")? == "64";
    let has_long_words = has_long_pointers || ["x86_64", "aarch64"].contains(&&*architecture);
    if architecture.starts_with("wasm") || !has_long_words {
        println!("cargo::rustc-cfg=narrow");
    }

    // `assembly`: there are kernels in assembly for this target. They assume pointers of 64 bits.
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

    // `prebuilt`: the curves named by `prebuilt-*` features are compiled inside this crate, so that an
    // unoptimised caller can use optimised code. A release build optimises every crate, and there this would only
    // compile more than is used.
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
