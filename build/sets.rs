//! The variable `SEXTIC_SETS`, which saves compile time by leaving out vector instruction sets.
//!
//! A curve's arithmetic is compiled once for each set. A user's build normally lacks the variable, and gets all
//! of them. This repository's `.cargo/config.toml` sets it to `host`, which keeps only the fastest set of the
//! processor that runs the build.

use std::env;

const SETS: [&str; 3] = ["avx2", "avx512", "ifma"];

/// The fastest set of the processor that runs the build.
fn fastest_of_the_host() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512f") && env::var_os("SEXTIC_NO_AVX512").is_none() {
        let has_ifma = is_x86_feature_detected!("avx512ifma");
        return if has_ifma { "ifma" } else { "avx512" };
    }
    "avx2"
}

/// Sets `cfg(left_out = "…")` for each set that the variable does not ask for.
pub fn leave_out_unwanted() -> Result<(), String> {
    println!(r#"cargo::rustc-check-cfg=cfg(left_out, values("avx2", "avx512", "ifma"))"#);
    println!("cargo::rerun-if-env-changed=SEXTIC_SETS");
    let variable = env::var_os("SEXTIC_SETS").unwrap_or_default();
    let wanted = match &*variable.to_string_lossy() {
        "" | "all" => return Ok(()),
        "host" => {
            println!("cargo::rerun-if-env-changed=SEXTIC_NO_AVX512");
            fastest_of_the_host()
        }
        name => SETS.into_iter().find(|&set| set == name).ok_or(format!(
            "SEXTIC_SETS is `{name}`; expected all, host, avx2, avx512 or ifma"
        ))?,
    };
    for set in SETS.into_iter().filter(|&set| set != wanted) {
        println!(r#"cargo::rustc-cfg=left_out="{set}""#);
    }
    Ok(())
}
