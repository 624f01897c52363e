//! The other pairings, and the parts of a pairing that threads compute apart.

pub mod arguments;
pub mod beta_weil;
pub mod classical;
pub mod functions;
#[cfg(feature = "parallel")]
pub mod segment;
