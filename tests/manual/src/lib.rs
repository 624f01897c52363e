//! The programs in the manual compile and run, as the doctests of this crate.
#![cfg(doctest)]

macro_rules! pages {
    ($($module:ident $page:literal)*) => {$(
        #[doc = include_str!(concat!("../../../docs/", $page, ".md"))]
        mod $module {}
    )*};
}

pages! {
    any_degree "any-degree"
    choosing_a_curve "choosing-a-curve"
    encodings "encodings"
    fields_and_towers "fields-and-towers"
    groups "groups"
    hashing "hashing"
    lists "lists"
    migrating "migrating"
    own_curves "own-curves"
    parallel "parallel"
    signatures "signatures"
}
