//! The bodies of the fuzz targets. Each takes any bytes as a recipe for a call, panics if the result is not
//! the oracle's, and returns the verdict: nothing for an error.

pub mod client;
pub mod precompiles;
pub mod setups;
pub mod verifiers;

/// The fuzzer's bytes, followed by zeros.
struct Recipe<'a>(&'a [u8]);

impl Recipe<'_> {
    fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    fn below(&mut self, bound: usize) -> usize {
        usize::from(self.byte()) % bound
    }

    fn pick<'a, T>(&mut self, list: &'a [T]) -> &'a T {
        &list[self.below(list.len())]
    }

    /// As a rule `bytes` as they are. Else with a byte changed, a run replaced, or another length.
    fn edited(&mut self, bytes: &[u8]) -> Vec<u8> {
        let (mut bytes, kind) = (bytes.to_vec(), self.byte());
        if kind >= 224 && !bytes.is_empty() {
            let at = usize::from(u16::from_le_bytes([self.byte(), self.byte()])) % bytes.len();
            match kind % 4 {
                0 => bytes[at] ^= self.byte(),
                1 => (bytes[at..].iter_mut().take(48)).for_each(|byte| *byte = self.byte()),
                2 => bytes.truncate(at),
                _ => bytes.push(self.byte()),
            }
        }
        bytes
    }
}
