//! One line for each curve.
#![forbid(unsafe_code)]

use sextic_codegen::{Card, Error, bls24_catalogue};

/// The card of a row in the catalogue.
fn row(name: &str, place: (u32, u32)) -> Result<Card, Error> {
    let row = bls24_catalogue().find(|row| (row.table, row.row) == place);
    row.expect("the catalogue has this row").card(name)
}

/// Curves that others have fixed. The generators of G2 are those of halo2curves and of GmSSL.
fn standard_cards() -> Result<[Card; 4], Error> {
    Ok([
        Card::new("Bn446", "bn", "2^110+2^36+1")?.b(257),
        Card::new("BnP638", "bn", "2^158-2^128-2^68+1")?
            .b(257)
            .g1("-1", "16"),
        Card::new("Pluto", "bn", "-0x4000000000001000008780000000")?
            .b(57)
            .tower(&[(-5, 0)])
            .twist_b(3, 1)
            .g1("-2", "7")
            .g2(
                &[
                    "0x13576c81faf3a13fd815d0e9bd54b845ee935948b84498b27ca972bfb93722e223c9e276a4ebe7559cfc86dd865f07d64f2b5fe6556f9066",
                    "0x142164cb875db0465e5092f9380f44f555243d011699b7393029f2d201554727aeb383298fdf5847b9b3dff01bbe8d63fe7c781a8fd7bf21",
                ],
                &[
                    "0x2239f7408ead478c58e88d4df1e7418c42fdbb92e64ba85aa4dc17d7dace3f32eb471c004db774bfe78574aca67b3898cd1b78ad106ab9fe",
                    "0x1260b04d51136590dbb53dfd7caf450aeca714555bbe4f079ca65d97eb28fc9fc697b4e10bbcd9e0539ef82a731fb88ed49e3c080e6d945d",
                ],
            ),
        Card::new("Sm9", "bn", "0x600000000058F98A")?
            .b(5)
            .tower(&[(-2, 0)])
            .xi(0, 1)
            .g1(
                "0x93de051d62bf718ff5ed0704487d01d6e1e4086909dc3280e8c4e4817c66dddd",
                "0x21fe8dda4f21e607631065125c395bbc1c1c00cbfa6024350c464cd70a3ea616",
            )
            .g2(
                &[
                    "0x3722755292130b08d2aab97fd34ec120ee265948d19c17abf9b7213baf82d65b",
                    "0x85aef3d078640c98597b6027b441a01ff1dd2c190f5e93c454806c11d8806141",
                ],
                &[
                    "0xa7cf28d519be3da65f3170153d278ff247efba98a71a08116215bba5c999a7c7",
                    "0x17509b092e845c1266ba0d262cbee6ed0736a96fa347c8bd856dc76b84ebeb96",
                ],
            ),
    ])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");

    // The seeds of built-in curves, where the rules choose another b or another tower.
    Card::new("OwnBn254", "bn", "4965661367192848881")?.write_to_out_dir()?;
    Card::new("OwnBls12_381", "bls12", "-0xd201000000010000")?.write_to_out_dir()?;
    Card::new("OwnKss18_638", "kss18", "2^80+2^77+2^76-2^61-2^53-2^14")?.write_to_out_dir()?;
    // Seeds that are 16, 7, 64 and 31 mod 72. The last p has 18 words.
    Card::new("OwnBls24_477", "bls24", "-2^48+2^45+2^31-2^7")?.write_to_out_dir()?;
    row("OwnBls24_639", (4, 22))?.write_to_out_dir()?;
    row("OwnBls24_640", (7, 21))?.write_to_out_dir()?;
    row("OwnBls24_1089", (6, 32))?.write_to_out_dir()?;

    Card::new("OwnBls12_461", "bls12", "-2^77+2^50+2^33")?.write_to_out_dir()?;

    standard_cards()?
        .iter()
        .try_for_each(Card::write_to_out_dir)?;

    // A tower whose sums fit no residue system.
    Card::new("Heavy", "bls24", "-68")?
        .tower(&[(-255, 0), (53, 200)])
        .xi(53, 200)
        .allow_toy()
        .write_to_out_dir()?;
    Ok(())
}
