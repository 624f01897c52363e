//! The Miller loop. Every pairing, on every carrier, runs its loops through [`miller`].

pub mod affine;
mod chain;
pub mod prepared;
pub mod projective;
#[cfg(feature = "alloc")]
mod stored;
pub mod value;
pub mod walk;

pub use chain::{MillerChain, Step};

use crate::field::backend::{CpuOf, Value};
use crate::tower::Line;

/// The running value f of a Miller loop: the product of the lines so far, each squared once for every later
/// doubling.
pub struct Accumulator<T> {
    f: T,
    /// Whether any line has been absorbed. Until then f is 1, so the first line is just copied.
    started: bool,
    /// Whether `f` is yet to be squared for the current step.
    owes_square: bool,
}

impl<T: Value> Accumulator<T> {
    /// Multiplies f by a line of the current step. Before the first line of a doubling, it squares f.
    #[inline(never)]
    pub fn absorb(&mut self, line: &impl Line<T>) {
        if self.started {
            if self.owes_square {
                self.f.square_in_place();
            }
            line.mul_into(&mut self.f);
        } else {
            self.f = line.to_dense();
        }
        (self.started, self.owes_square) = (true, false);
    }
}

/// Computes a product of Miller functions, which share one accumulator and so its squarings.
///
/// For each step it calls `lines`, which must move every running point and have the accumulator absorb each
/// line. The result is exact up to factors in proper subfields, which the final exponentiation removes.
#[inline(never)]
pub fn miller<T: Value>(
    cpu: CpuOf<T>,
    steps: &mut dyn Iterator<Item = Step>,
    lines: &mut dyn FnMut(Step, &mut Accumulator<T>),
) -> T {
    let mut accumulator = Accumulator {
        f: T::one(cpu),
        started: false,
        owes_square: false,
    };
    for step in steps {
        accumulator.owes_square = step == Step::Double;
        lines(step, &mut accumulator);
    }
    accumulator.f
}
