//! The pairings other than the optimal ate pairing, and the segments into which threads split one pairing.

pub mod arguments;
pub mod beta_weil;
pub mod classical;
pub mod functions;
#[cfg(feature = "parallel")]
pub mod segment;
