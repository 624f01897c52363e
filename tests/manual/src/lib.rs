//! The programs in the manual compile and run, as the doctests of this crate.
#![cfg(doctest)]

include!(concat!(env!("OUT_DIR"), "/pages.rs"));
