//! What sextic accepts and refuses: decoders, subgroup tests and signatures.
//!
//! `cargo mutants` rebuilds this for each mutant. So it takes toy curves, and real ones only for the
//! branches that no toy reaches.

mod batches;
mod beacons;
mod libraries;
mod many_shares;
mod schemes;
mod subgroups;
mod text;
mod threshold;
mod verdicts;

use sextic_suite::{sample_suite, tests};

// Flags in a byte of their own, and scalars with a spare byte.
tests! { toy_bn_64_pos_d, sextic_suite::toys::ToyBn64PosD:
    encodings::gt_has_one_encoding_each,
    encodings::points_have_one_encoding_each,
    encodings::scalars_have_one_encoding_each,
    signatures::keys_never_change_and_sign,
    subgroups::elements_outside_gt_are_refused,
    subgroups::points_outside_are_refused_and_cleared,
}
sample_suite!(toy_bn_64_pos_d_sample, sextic_suite::toys::ToyBn64PosD);

// Two flag bits.
tests! { toy_bn_62_neg_m, sextic_suite::toys::ToyBn62NegM:
    encodings::points_have_one_encoding_each,
}

// Three flag bits, and coordinates of degree 3.
tests! { toy_kss18_125_pos_m, sextic_suite::toys::ToyKss18_125PosM:
    encodings::points_have_one_encoding_each,
    encodings::scalars_have_one_encoding_each,
    subgroups::points_outside_are_refused_and_cleared,
}

// Points of order 2.
tests! { toy_bls12_128_neg_m, sextic_suite::toys::ToyBls12_128NegM:
    encodings::points_have_one_encoding_each,
    subgroups::points_outside_are_refused_and_cleared,
    torsion::sums_are_right_on_the_whole_curve,
    torsion::an_undefined_sum_passes_no_test,
}

// Points of order 2 on the twist.
tests! { toy_bls24_60_neg_d, sextic_suite::toys::ToyBls24_60NegD:
    torsion::sums_are_right_on_the_whole_curve,
    torsion::an_undefined_sum_passes_no_test,
}
