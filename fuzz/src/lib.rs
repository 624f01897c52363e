//! The bodies of the fuzz targets. Each takes any bytes, and panics if it finds a fault.

pub mod backends;
pub mod cards;
pub mod decoders;
mod input;
mod oracle;
#[cfg(test)]
mod replay;
pub mod shares;
