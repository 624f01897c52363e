//! The whole suite on the other built-in curves, and on toy curves of both signs and both twists.
//! With the three of `tests/suite/tests/every_module`, that is every curve.

use sextic_suite::{curve_suite, twin_suite};

curve_suite!(kss18_508, sextic::Kss18_508);
curve_suite!(bn638, sextic::Bn638);
curve_suite!(bls12_638, sextic::Bls12_638);
curve_suite!(bls24_477, sextic::Bls24_477);
curve_suite!(bls24_509, sextic::Bls24_509);
curve_suite!(kss18_638, sextic::Kss18_638);
curve_suite!(bn254, sextic::Bn254);
curve_suite!(bls12_377, sextic::Bls12_377);
curve_suite!(bn462, sextic::Bn462);
curve_suite!(bls24_315, sextic::Bls24_315);
curve_suite!(bls24_317, sextic::Bls24_317);
curve_suite!(bls48_581, sextic::Bls48_581);
curve_suite!(toy_bn_62_neg_m, sextic_suite::toys::ToyBn62NegM);
curve_suite!(toy_bls12_128_neg_m, sextic_suite::toys::ToyBls12_128NegM);
curve_suite!(toy_bls12_10_pos_d, sextic_suite::toys::ToyBls12_10PosD);
curve_suite!(toy_bls24_60_neg_d, sextic_suite::toys::ToyBls24_60NegD);

// One curve of each family. The kernels run on the twins on every curve.
twin_suite!(bls12_381_twins, sextic::Bls12_381);
twin_suite!(toy_bn_64_pos_d_twins, sextic_suite::toys::ToyBn64PosD);
twin_suite!(
    toy_kss18_125_pos_m_twins,
    sextic_suite::toys::ToyKss18_125PosM
);
twin_suite!(
    toy_bls24_60_neg_d_twins,
    sextic_suite::toys::ToyBls24_60NegD
);
twin_suite!(bls48_581_twins, sextic::Bls48_581);
