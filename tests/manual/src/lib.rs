//! The programs in the README and the manual compile and run, as the doctests of this crate.
#![cfg(doctest)]

#[doc = include_str!("../../../README.md")]
mod front_page {}

include!(concat!(env!("OUT_DIR"), "/pages.rs"));
