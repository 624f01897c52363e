//! The curve that the page on own curves declares.

fn main() -> Result<(), sextic::derive::Error> {
    println!("cargo::rerun-if-changed=build.rs");
    sextic::derive::Card::new("MyCurve", "bls24", "-2^50+2^21+2^17-2^13")?.write_to_out_dir()
}
