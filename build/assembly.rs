//! Turns lists of instructions into Rust macros.

use std::fmt::Write;

/// Lines of assembly, in Intel syntax.
#[derive(Default)]
pub struct Code(pub Vec<String>);

/// Appends a formatted line to a [`Code`].
macro_rules! emit {
    ($code:expr, $($line:tt)*) => { $code.0.push(format!($($line)*)) };
}
pub(crate) use emit;

/// A macro `name!(size, arguments…; named operands)` that expands to a `match` on the size. Only
/// the arm for a constant size is ever assembled. Argument `i` arrives in `registers[i]`, and
/// `kernel` gives the code for a size along with its further operands.
pub fn dispatcher(
    name: &str,
    registers: &[&str],
    sizes: impl Iterator<Item = usize>,
    kernel: impl Fn(usize) -> (Code, String),
) -> String {
    let parameters: String = registers.iter().map(|r| format!(", ${r}:expr")).collect();
    let inputs: String = registers
        .iter()
        .map(|r| format!("inout(\"{r}\") ${r} => _, "))
        .collect();
    let mut out = format!(
        "macro_rules! {name} {{ ($size:expr{parameters} $(; $($named:tt)*)?) => {{ match const {{ $size }} {{\n"
    );
    for size in sizes {
        let (code, operands) = kernel(size);
        let code = code.0.join("\n");
        writeln!(
            out,
            "{size} => core::arch::asm!(\"{code}\", $($($named)*,)? {inputs}{operands}),"
        )
        .unwrap();
    }
    out + "_ => unreachable!(), } } }\n"
}
