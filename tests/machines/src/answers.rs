//! The known answers, which the build script takes from `tests/data`.
#![allow(dead_code, reason = "some builds check one curve")]

/// Those of one curve, as bytes.
pub struct Answers {
    pub a: &'static [u8],
    pub b: &'static [u8],
    /// P = a·g₁ and Q = b·g₂.
    pub p: &'static [u8],
    pub q: &'static [u8],
    pub p_compressed: &'static [u8],
    pub q_compressed: &'static [u8],
    /// e(g₁, g₂).
    pub base: &'static [u8],
    pub base_compressed: &'static [u8],
    /// e(P, Q).
    pub value: &'static [u8],
    pub scalar_hash: &'static [u8],
    /// The coefficients of x, then of y, from the lowest up.
    pub g1_hash: &'static [u8],
    pub g2_hash: &'static [u8],
    /// The secret key from the material 0, 1, …, 31.
    pub key: &'static [u8],
}

include!(concat!(env!("OUT_DIR"), "/answers.rs"));
