//! Insecure curves that reach corners: one or two words, a full top word, a 10-bit p.
//! Their names give the size of p, the sign of the seed and the twist.

include!(concat!(env!("OUT_DIR"), "/toys.rs"));
