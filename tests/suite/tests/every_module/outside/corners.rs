//! The long corner cases of `tests/data/corner_cases.json`, on BLS12-381 and BN254.

use num_bigint::BigUint;
use sextic::DecodeError::NotInSubgroup;
use sextic::tower::{Fk, SexticExtension};
use sextic::*;
use sextic_suite::fixtures::{Tested, scalar};
use sextic_suite::support::*;

fn on<C: Tested>() {
    let cases = &data("corner_cases")[C::NAME];
    let [a, b] = ["w^1", "w^5"].map(|name| {
        let powers = &cases["cyclotomic_zero_coefficient"][name];
        Fk::<C>::from_powers(std::array::from_fn(|j| {
            from_integers(&integers(&powers[j]))
        }))
    });
    sextic_suite::carriers::decompresses::<C, false>(a, b);
    for f in [a, b] {
        assert_eq!(Gt::<C>::from_field(f).err(), Some(NotInSubgroup));
    }

    let [x, y] = ["x", "y"].map(|c| from_integers(&integers(&cases["twist_point_outside_G2"][c])));
    assert_eq!(
        G2Affine::<C>::from_coordinates(x, y).err(),
        Some(NotInSubgroup)
    );
}

#[test]
fn bls12_381() {
    on::<Bls12_381>();
}

#[test]
fn bn254() {
    on::<Bn254>();
}

#[test]
fn the_power_on_bn254_is_the_deployed_one() {
    let (p, q) = (G1Affine::<Bn254>::generator(), G2Affine::generator());
    let z = BigUint::from(4965661367192848881u64);
    let power = scalar(&(2u8 * &z * (6u8 * &z * &z + 3u8 * &z + 1u8)));
    assert_eq!(pairing(&p, &q), pairing_exact(&p, &q) * power);
}
