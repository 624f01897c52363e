//! The methods of a card that derive its curve, and print or write it.

use std::path::PathBuf;
use std::{env, fs};

use super::card::Card;
use super::emit;
use super::error::Error;
use super::outline::Outline;
use super::parameters::Parameters;
use super::summary::Summary;

impl Card {
    /// The curve's sizes and small choices. This is quick: it does not look at the generators.
    ///
    /// # Errors
    ///
    /// If p or r is composite, the curve is a toy, or b, the tower, ξ or the twist does not fit.
    pub fn summary(&self) -> Result<Summary, Error> {
        Ok(Summary::new(self, &Outline::new(self)?))
    }

    /// The whole curve as text for people to read, with its primes, cofactors and generators.
    ///
    /// # Errors
    ///
    /// Those of [`source`](Self::source).
    pub fn describe(&self) -> Result<String, Error> {
        Ok(Parameters::new(self)?.to_string())
    }

    /// The curve's Rust source: data only, in one macro call.
    ///
    /// # Errors
    ///
    /// If p or r is composite, the curve is a toy, or any fixed choice does not fit it.
    pub fn source(&self) -> Result<String, Error> {
        Ok(emit::source(&Parameters::new(self)?))
    }

    /// Writes the source to `$OUT_DIR/<type name>.rs`, where `include_curve!` finds it.
    ///
    /// # Errors
    ///
    /// Those of [`source`](Self::source); also outside a build script, or if writing fails.
    pub fn write_to_out_dir(&self) -> Result<(), Error> {
        let directory = PathBuf::from(env::var_os("OUT_DIR").ok_or(Error::NoOutDir)?);
        let path = directory.join(format!("{}.rs", self.type_name));
        fs::write(&path, self.source()?).map_err(|source| Error::Write { path, source })
    }
}
