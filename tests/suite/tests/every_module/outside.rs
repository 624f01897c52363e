//! Values computed by others: blst, and the IETF draft.

mod corners;
mod ecosystem;
mod formats;
mod hashing;
mod manual;
mod signatures;

use ff::Field as _;
use num_bigint::BigUint;
use sextic::field::Field;
use sextic::tower::SexticExtension;
use sextic::*;
use sextic_suite::fixtures::{coefficients, pair};
use sextic_suite::support::*;

#[test]
fn bls12_381_equals_blst() {
    type C = Bls12_381;
    let scalars = || extreme::<sextic_suite::fixtures::Fr<C>>();
    check(16, (scalars(), scalars()), |(a, b)| {
        let key = |x: &BigUint| {
            let bytes = x.max(&1u8.into()).to_bytes_be();
            [vec![0; 32 - bytes.len()], bytes].concat()
        };
        let p = blst::min_pk::SecretKey::from_bytes(&key(&a))
            .unwrap()
            .sk_to_pk();
        let q = blst::min_sig::SecretKey::from_bytes(&key(&b))
            .unwrap()
            .sk_to_pk();
        let theirs = blst::blst_fp12::miller_loop(&q.into(), &p.into())
            .final_exp()
            .to_bendian();
        let (p, q) = pair::<C>(
            &BigUint::from_bytes_be(&key(&a)),
            &BigUint::from_bytes_be(&key(&b)),
        );
        let expected: Vec<_> = theirs.chunks(48).map(BigUint::from_bytes_be).collect();
        on_each_backend(|backend| {
            assert_eq!(coefficients(&pairing(&p, &q)), expected, "{backend}")
        });
    });
}

#[test]
fn the_power_of_the_pairing_is_the_deployed_one() {
    let (p, q) = (G1Affine::<Bls12_381>::generator(), G2Affine::generator());
    let leading = |value: Gt<Bls12_381>| coefficients(&value)[0].to_str_radix(16)[..8].to_owned();
    assert_eq!(leading(pairing_exact(&p, &q)), "11619b45");
    assert_eq!(leading(pairing(&p, &q)), "1250ebd8");
}

#[test]
#[ignore = "needs SEXTIC_VECTORS"]
fn ietf_draft_values() {
    /// The draft lists the even powers of w, then those times its top generator, w / `unit`.
    fn compare<C: Curve>(name: &str, value: Gt<C>, unit: C::Fq) {
        let powers = value.to_field().to_powers();
        let ours: Vec<_> = [0, 2, 4, 1, 3, 5]
            .iter()
            .flat_map(|&j| to_integers(&(powers[j] * unit.pow_vartime([j as u64 % 2]))))
            .collect();
        assert_eq!(
            ours,
            integers(&read_json(&public_path(&format!("ietf-pairing-curves/{name}.json")))["e"]),
            "{name}"
        );
    }
    compare::<Bls12_381>(
        "BLS12_381",
        pairing_exact(&G1Affine::generator(), &G2Affine::generator()),
        ff::Field::ONE,
    );
    compare::<Bn462>(
        "BN462",
        pairing_exact(&G1Affine::generator(), &G2Affine::generator()),
        ff::Field::ONE,
    );
    // The draft prints the cube for this curve.
    let u = Field::from_coefficients(|i| {
        if i == 1 {
            ff::Field::ONE
        } else {
            ff::Field::ZERO
        }
    });
    compare::<Bls48_581>(
        "BLS48_581",
        pairing(&G1Affine::generator(), &G2Affine::generator()),
        u,
    );
}
