//! The whole suite on every built-in curve, and on toy curves of both signs and both twists.

use suite::curve_suite as further_curve;

include!("all.rs");

// `mutants.rs` counts on these.
suite::sample_suite!(toy_bn_64_pos_d_sample, crate::toys::ToyBn64PosD);

// One curve of each family. The kernels run on the models on every curve.
suite::model_suite!(bls12_381_models, sextic::Bls12_381);
suite::model_suite!(toy_bn_64_pos_d_models, crate::toys::ToyBn64PosD);
suite::model_suite!(toy_kss18_125_pos_m_models, crate::toys::ToyKss18_125PosM);
suite::model_suite!(toy_bls24_60_neg_d_models, crate::toys::ToyBls24_60NegD);
suite::model_suite!(bls48_581_models, sextic::Bls48_581);
