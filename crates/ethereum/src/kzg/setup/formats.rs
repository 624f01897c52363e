//! The text formats of a setup. Each reader finds the three lists of hex strings, and passes on their bytes.

use alloc::vec::Vec;

use sextic::Bytes;

use super::{G2_POINTS, Setup, check_counts_for, is_blob_size};
use crate::{Cause, Error, Part};

impl Setup {
    /// Reads c-kzg's text.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        let mut words = without_mark(text).split_whitespace();
        let mut number = || words.next()?.parse::<usize>().ok();
        let len = match (number(), number()) {
            (Some(len), Some(G2_POINTS)) if is_blob_size(len) => len,
            _ => return Err(Error::new(Part::Text, Cause::SetupSize)),
        };
        let total = words.clone().count();
        if total != len + G2_POINTS && total != 2 * len + G2_POINTS {
            // A point of G1 has 96 digits and one of G2 has 192, which shows the list that is at fault.
            let is_long = |word: &&str| word.len() > 144;
            let lagrange = words.clone().take_while(|word| !is_long(word)).count();
            let g2 = words.clone().filter(is_long).count();
            check_counts_for(len, total - lagrange - g2, lagrange, g2)?;
        }
        let g1_lagrange = unhex::<48>(Part::G1Lagrange, words.by_ref().take(len))?;
        let g2_monomial = unhex::<96>(Part::G2Monomial, words.by_ref().take(G2_POINTS))?;
        let g1_monomial = unhex::<48>(Part::G1Monomial, words)?;
        Self::from_bytes(&g1_monomial, &g1_lagrange, &g2_monomial)
    }

    /// Reads the specifications' JSON.
    #[cfg(feature = "serde")]
    pub fn from_json(text: &str) -> Result<Self, Error> {
        use alloc::string::String;

        /// A missing list is empty, so that the check of the counts names it.
        #[derive(Default, serde::Deserialize)]
        #[serde(default)]
        struct Lists {
            g1_monomial: Vec<String>,
            g1_lagrange: Vec<String>,
            g2_monomial: Vec<String>,
        }

        let lists: Lists = serde_json::from_str(without_mark(text)).map_err(|error| {
            let (line, column) = (error.line(), error.column());
            Error::new(Part::Text, Cause::Json { line, column })
        })?;
        let (monomial, lagrange, g2) = (lists.g1_monomial, lists.g1_lagrange, lists.g2_monomial);
        super::check_counts(monomial.len(), lagrange.len(), g2.len())?;
        Self::from_bytes(
            &unhex::<48>(Part::G1Monomial, monomial)?,
            &unhex::<48>(Part::G1Lagrange, lagrange)?,
            &unhex::<96>(Part::G2Monomial, g2)?,
        )
    }
}

/// The text after its byte-order mark, if it has one.
fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// The bytes of some words, back to back. Each word is the hex of `N` bytes.
fn unhex<const N: usize>(
    part: Part,
    words: impl IntoIterator<Item: AsRef<str>>,
) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    for (index, word) in words.into_iter().enumerate() {
        let entry = word.as_ref().parse::<Bytes<N>>();
        bytes.extend(entry.map_err(|cause| Error::new(part, cause).at(index))?.0);
    }
    Ok(bytes)
}
