//! Inputs of up to 16 entries, against blst and arkworks.

use super::Recipe;
use crate::peers::{P, PRECOMPILES, Part, Precompile, R};

const BN254_R: &str = "30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001";

/// Points of each kind; or 1, 0, all ones, and each modulus with its neighbours.
pub fn all_of(part: Part) -> Vec<Vec<u8>> {
    let (moduli, len) = match part {
        Part::Point(samples) => return [&samples().inside[..], &samples().outside].concat(),
        Part::Scalar => (&[R, BN254_R][..], 32),
        Part::Coefficient => (&[P][..], 64),
    };
    let integer = |digits: &str| hex::decode(format!("{digits:0>0$}", 2 * len)).unwrap();
    let mut list = vec![integer("1"), integer("0"), vec![0xff; len]];
    for modulus in moduli {
        list.extend([-1, 0, 1].map(|offset| {
            let mut bytes = integer(modulus);
            bytes[len - 1] = bytes[len - 1].wrapping_add_signed(offset);
            bytes
        }));
    }
    list
}

/// Each input of one entry that can be made of such parts.
pub fn corners(precompile: &Precompile) -> Vec<Vec<u8>> {
    let mut inputs = vec![Vec::new()];
    for &part in precompile.entry {
        let longer = |start: &Vec<u8>| {
            Vec::from_iter(all_of(part).iter().map(|part| [&start[..], part].concat()))
        };
        inputs = inputs.iter().flat_map(longer).collect();
    }
    inputs
}

/// Checks that the peer and the functions on unpadded parts give the same, and returns whether the call succeeds.
pub fn compare(precompile: &Precompile, input: &[u8]) -> bool {
    let (ours, theirs) = ((precompile.ours)(input).ok(), (precompile.peer)(input));
    let from_parts = crate::unpadded::run(precompile.name, input);
    assert_eq!(
        [&ours, &from_parts],
        [&theirs; 2],
        "{} of {}",
        precompile.name,
        hex::encode(input)
    );
    ours.is_some()
}

pub fn run(bytes: &[u8]) -> Option<bool> {
    let (precompile, input) = call(bytes);
    compare(precompile, &input).then_some(true)
}

/// The precompile and the input that a recipe stands for.
pub fn call(bytes: &[u8]) -> (&'static Precompile, Vec<u8>) {
    let recipe = &mut Recipe(bytes);
    let (precompile, mut input) = (recipe.pick(&PRECOMPILES), Vec::new());
    let count = match recipe.byte() {
        0..160 => 1,
        160..248 => recipe.below(4),
        248..255 => recipe.below(17),
        255 => return (precompile, recipe.0.to_vec()),
    };
    for &part in precompile
        .entry
        .iter()
        .cycle()
        .take(count * precompile.entry.len())
    {
        let mut bytes = recipe.pick(&all_of(part)).clone();
        match (part, recipe.below(2)) {
            (Part::Scalar, 1) => bytes.fill_with(|| recipe.byte()),
            (Part::Coefficient, 1) => bytes[17..].fill_with(|| recipe.byte()),
            _ => {}
        }
        input.extend(recipe.edited(&bytes));
    }
    (precompile, input)
}
