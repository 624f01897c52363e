//! Bytes, text and `serde`.

use std::hint::black_box as opaque;

use bench_support::pairs;
use sextic::curves::{Affine, Model};
use sextic::{Curve, Format, Gt, pairing};

use crate::table::{Sweep, each};

pub fn rows<C: Curve>(sweep: &mut Sweep) {
    let (p, q) = &pairs::<C>(1)[0];
    let g = &pairing(p, q);
    let (long, short) = (&g.to_bytes(), &g.to_compressed());
    against_words!(sweep, "Gt::from_bytes" => Gt::<C>::from_bytes(long));
    against_words!(sweep, "Gt::from_compressed" => Gt::<C>::from_compressed(short));
    against_words!(sweep, "Gt::to_compressed" => opaque(g).to_compressed());
}

pub fn points<M: Model<Curve: Curve>>(sweep: &mut Sweep) {
    let points = bench_support::points::<M>(1 << 14);
    one_point(sweep, &points[0]);
    let (short, long) = (
        each(&points, Affine::to_compressed),
        each(&points, Affine::to_uncompressed),
    );
    for n in [1, 2, 3, 4, 8, 16, 64, 256, 1 << 14] {
        let (short, long) = (&short[..n], &long[..n]);
        let joined = [
            each(short, AsRef::<[u8]>::as_ref).concat(),
            each(long, AsRef::<[u8]>::as_ref).concat(),
        ];
        let compressed = || Affine::<M>::from_compressed_batch_vartime(&joined[0]);
        let uncompressed =
            || Affine::<M>::from_uncompressed_batch_in_vartime(Format::Native, &joined[1]);
        if n > 256 {
            row!(sweep, "uncompressed batch, {n}" => uncompressed(), "the compressed batch" => compressed());
            continue;
        }
        row!(sweep, "compressed batch, {n}" => compressed(),
            "a loop" => each(short, |bytes| Affine::<M>::from_compressed(bytes)));
        row!(sweep, "uncompressed batch, {n}" => uncompressed(),
            "a loop" => each(long, |bytes| Affine::<M>::from_uncompressed(bytes)));
    }
}

fn one_point<M: Model>(sweep: &mut Sweep, point: &Affine<M>) {
    let (bytes, text) = (&point.to_compressed(), &point.to_string());
    let native = || Affine::<M>::from_compressed(bytes).unwrap();
    against_words!(sweep, "from_compressed" => native());
    row!(sweep, "from_str" => text.parse::<Affine<M>>().unwrap(), "from_compressed" => native());
    let mut cbor = Vec::new();
    ciborium::into_writer(point, &mut cbor).unwrap();
    row!(sweep, "deserialize" => ciborium::from_reader::<Affine<M>, _>(&*cbor).unwrap(), "from_compressed" => native());
    for format in [
        Format::Arkworks,
        Format::Gnark,
        Format::Snarkjs,
        Format::Solana,
    ] {
        let bytes = &point.to_compressed_in(format);
        row!(sweep, "from_compressed_in, {format:?}" => Affine::<M>::from_compressed_in(format, bytes).unwrap(),
            "from_compressed" => native());
    }
}
