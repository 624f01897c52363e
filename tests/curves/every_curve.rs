//! The whole suite on every built-in curve, and on toy curves of both signs and both twists.

use suite::curve_suite as further_curve;

include!("all.rs");

// `mutants.rs` counts on these.
suite::sample_suite!(toy_bn_64_pos_d_sample, crate::toys::ToyBn64PosD);
