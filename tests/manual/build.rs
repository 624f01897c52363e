//! The curve that the page on own curves declares.

fn main() -> Result<(), sextic_codegen::Error> {
    println!("cargo::rerun-if-changed=build.rs");
    sextic_codegen::Card::new("MyCurve", "bls24", "-2^50+2^21+2^17-2^13")?.write_to_out_dir()
}
