//! The Miller driver. Every loop of every pairing, on every carrier, is a call of [`miller`].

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

/// The product of the lines so far, each squared once for every doubling since.
pub struct Accumulator<T> {
    f: T,
    /// Whether any line has come.
    started: bool,
    /// Whether `f` is yet to be squared for the current step.
    owes_square: bool,
}

impl<T: Value> Accumulator<T> {
    /// Multiplies in a line of the current step.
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

/// A product of Miller functions, which share their squarings. At each step `lines` moves every
/// running point, and has the accumulator absorb each line. The result is exact up to factors in proper
/// subfields.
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
