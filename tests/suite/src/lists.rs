//! The lists of checks, as macros that declare a test for each.

/// Every check whose outcome may depend on the curve.
#[macro_export]
macro_rules! curve_suite {
    ($name:ident, $curve:ty) => {
        $crate::tests! { $name, $curve:
            batches::lists_decode_as_their_points_do,
            bounds::residues_cannot_overflow,
            carriers::decompression_handles_zero_coefficients<false>,
            carriers::pairings_and_multiples_have_their_known_answers<false>,
            carriers::sparse_products_equal_dense_ones<false>,
            carriers::tower_operations<false>,
            encodings::gt_has_one_encoding_each,
            encodings::points_have_one_encoding_each,
            encodings::scalar_field_constants,
            encodings::scalars_have_one_encoding_each,
            fields::a_zero_spoils_no_batch,
            fields::prime_fields_are_right_at_their_edges,
            kinds::every_kind_has_its_known_answer,
            kinds::every_kind_takes_identities_to_one,
            limbs::limbs_cannot_overflow,
            memory::pairings_allocate_nothing,
            multiples::scalars_split_into_short_parts,
            multiples::multiples_equal_doubling_and_adding,
            multiples::exponents_beyond_r_and_below_zero,
            multiples::signed_digits_keep_the_last_carry,
            hashes::hashes_never_change,
            hashes::hashes_take_corner_inputs,
            pairings::known_answers,
            pairings::every_route_gives_the_known_answers,
            pairings::every_kind_is_a_power_of_the_naive_tate_pairing,
            pairings::identities_give_one,
            pairings::products_and_batches_of_every_length,
            pairings::long_products_equal_short_ones,
            pairings::prepared_points_are_right_under_every_limit,
            points::parameters_match,
            points::group_laws_have_no_exceptions,
            residues::kernels_are_exact_on_extreme_residues,
            roots::symbols_and_roots_obey_euler,
            roots::non_residues_have_roots_one_level_up,
            roots::the_root_of_a_ratio_ends,
            subgroups::points_outside_are_refused_and_cleared,
            subgroups::elements_outside_gt_are_refused,
            signatures::keys_never_change_and_sign,
            slices::lists_of_scalars_decode_as_each_does,
            slices::slices_equal_plain_loops,
            sums::sums_take_corner_lists,
            torsion::points_of_order_two_and_three_are_refused_and_cleared,
            torsion::sums_are_right_on_the_whole_curve,
            torsion::an_undefined_sum_passes_no_test,
            torsion::a_vanishing_miller_value_never_gives_one,
            torsion::a_prepared_point_of_small_order_passes_no_check,
            towers::products_match_big_integers,
            towers::inverses_roots_and_frobenius,
            transforms::transforms_evaluate_polynomials,
            threads::every_pool_gives_the_serial_values,
            threads::any_cuts_give_the_serial_values,
        }
    };
}

/// The whole engine on the twins of the instruction sets too, each of which compiles it again.
#[macro_export]
macro_rules! twin_suite {
    ($name:ident, $curve:ty) => {
        $crate::tests! { $name, $curve:
            carriers::decompression_handles_zero_coefficients<true>,
            carriers::pairings_and_multiples_have_their_known_answers<true>,
            carriers::sparse_products_equal_dense_ones<true>,
            carriers::tower_operations<true>,
        }
    };
}

/// The checks of code that is the same on every curve, and so needs few.
#[macro_export]
macro_rules! sample_suite {
    ($name:ident, $curve:ty) => {
        $crate::tests! { $name, $curve:
            schemes::aggregates_and_batches_check_every_entry,
            schemes::no_weight_of_a_batch_is_zero,
            schemes::each_scheme_stops_a_rogue_key,
            schemes::repeated_messages_are_found_anywhere_and_only_matter_in_aggregates,
            schemes::keys_that_cancel_are_refused,
            schemes::keys_and_signatures_come_back_from_bytes,
            schemes::bad_keys_and_tags_name_the_cause,
            schemes::secrets_are_not_printed_and_public_values_are,
            wrappers::group_encodings_check_membership,
            wrappers::hex_and_serde,
            wrappers::serde_names_what_it_expects_and_quotes_no_secret,
        }
    };
}

/// Declares the module `$name`, with a test for each of these checks on `$curve`.
///
/// A test runs on the default back end, except while its check chooses another.
#[macro_export]
macro_rules! tests {
    ($name:ident, $curve:ty: $($module:ident::$check:ident $(<$twins:literal>)?,)*) => {
        mod $name {$(
            #[test]
            fn $check() {
                let _turn = $crate::support::default_backend();
                $crate::$module::$check::<$curve $(, $twins)?>();
            }
        )*}
    };
}

/// Implements [`Tested`](crate::fixtures::Tested) for each curve, with the name of its files.
#[macro_export]
macro_rules! tested {
    ($($file:ident: $curve:ty,)*) => {$(
        impl $crate::fixtures::Tested for $curve {
            const FILE: &'static str = stringify!($file);
        }
    )*};
}
