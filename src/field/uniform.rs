//! The build error of `from_uniform_bytes` on too few bytes.

use super::MARGIN;

/// Panics unless `found` bytes give a uniform residue modulo a prime of `bits` bits. In a `const` block
/// that is a build error, which names the field and the length that would do.
pub const fn require_uniform_length(field: &str, bits: u32, found: usize) {
    let needed = (bits as usize + MARGIN).div_ceil(8);
    if found < needed {
        let message = Message([0; 160], 0)
            .text("from_uniform_bytes needs at least ")
            .number(needed)
            .text(" bytes, and has ")
            .number(found)
            .text(", on ")
            .text(field);
        panic!("{}", message.as_str());
    }
}

/// A buffer for an error message, and the number of bytes in use. It is needed because a `const fn` cannot call
/// `format_args!`.
struct Message([u8; 160], usize);

impl Message {
    /// Appends a byte, if it is ASCII and there is room.
    const fn byte(mut self, byte: u8) -> Self {
        if byte.is_ascii() && self.1 < self.0.len() {
            self.0[self.1] = byte;
            self.1 += 1;
        }
        self
    }

    const fn text(mut self, text: &str) -> Self {
        let mut bytes = text.as_bytes();
        while let [byte, rest @ ..] = bytes {
            (self, bytes) = (self.byte(*byte), rest);
        }
        self
    }

    const fn number(self, n: usize) -> Self {
        let higher = if n < 10 { self } else { self.number(n / 10) };
        higher.byte(b'0' + (n % 10) as u8)
    }

    const fn as_str(&self) -> &str {
        match str::from_utf8(self.0.split_at(self.1).0) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::require_uniform_length;

    #[test]
    #[should_panic(expected = "needs at least 68 bytes, and has 67, on BLS24-509")]
    fn the_error_names_the_least_length() {
        require_uniform_length("BLS24-509", 409, 68);
        require_uniform_length("BLS24-509", 409, 67);
    }
}
