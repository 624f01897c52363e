//! Writes insecure curves for the tests: both signs of the seed, both twists, and full top limbs.

use std::path::PathBuf;
use std::{env, fs};

use sextic_codegen::Card;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let cards = [
        Card::new("ToyBn64PosD", "bn", "26642")?
            .name("toy_bn_64_pos_d")
            .b(2)
            .tower(&[(-2, 0)])
            .xi(0, 1),
        Card::new("ToyBn62NegM", "bn", "-18901")?
            .name("toy_bn_62_neg_m")
            .b(2)
            .tower(&[(-1, 0)])
            .xi(3, 1),
        Card::new("ToyBls12_128NegM", "bls12", "-3171761")?
            .name("toy_bls12_128_neg_m")
            .b(1)
            .tower(&[(-1, 0)])
            .xi(6, 1),
        Card::new("ToyBls12_10PosD", "bls12", "4")?
            .name("toy_bls12_10_pos_d")
            .b(-5)
            .tower(&[(-1, 0)])
            .xi(2, 1),
        Card::new("ToyKss18_125PosM", "kss18", "72464")?
            .name("toy_kss18_125_pos_m")
            .b(19)
            .tower(&[(-5, 0)])
            .xi(5, 1),
        Card::new("ToyBls24_60NegD", "bls24", "-68")?
            .name("toy_bls24_60_neg_d")
            .b(9)
            .tower(&[(-1, 0), (4, 1)])
            .xi(15, 1),
        Card::new("ToyBls48_164NegD", "bls48", "-587")?
            .name("toy_bls48_164_neg_d")
            .b(1)
            .tower(&[(-2, 0), (0, 1), (0, 1)])
            .xi(0, 1),
    ];
    let sources: Result<String, _> = cards
        .map(Card::allow_toy)
        .iter()
        .map(Card::source)
        .collect();
    Ok(fs::write(
        PathBuf::from(env::var("OUT_DIR")?).join("toys.rs"),
        sources?,
    )?)
}
