//! The Miller driver.
//!
//! A loop is a list of steps of a running point T. Vertical lines are dropped, as every final
//! exponentiation here removes F_{p^(k/2)}; for the same reason f_{−n,R} is just f_{n,−R}.

use crate::tower::{LineShape, Target};

/// One step of the running point T, which starts at R or −R.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// T ← 2T.
    Double,
    /// T ← T ± \[p^power\]R.
    Add { power: usize, negative: bool },
}

/// A Miller function: the signed digits of its scalar, lowest first, and its closing steps.
#[derive(Clone, Copy)]
pub struct Loop<'a> {
    pub digits: &'a [i8],
    pub closing: &'a [Step],
}

impl Loop<'_> {
    /// Whether T starts at −R.
    pub fn is_negative(&self) -> bool {
        self.digits.last().is_some_and(|&digit| digit < 0)
    }

    /// The highest power of p among the addends.
    pub fn highest_power(&self) -> usize {
        let power = |step: &Step| {
            if let Step::Add { power, .. } = *step {
                power
            } else {
                0
            }
        };
        self.closing.iter().map(power).max().unwrap_or(0)
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> + Clone {
        let digits = self.digits.iter().rev().skip(1).flat_map(|&digit| {
            core::iter::once(Step::Double).chain((digit != 0).then_some(Step::Add {
                power: 0,
                negative: digit < 0,
            }))
        });
        digits.chain(self.closing.iter().copied())
    }
}

/// Supplies the lines of one Miller function, or of one in each lane.
pub trait Source<T: Target>: Sized {
    type Shape: LineShape;

    /// Does the work that the sources share, before they take the step.
    #[inline(always)]
    fn prepare(_: &mut [Option<Self>], _: Step) {}

    /// Takes the step, and returns the value of its line.
    fn line(&mut self, step: Step) -> T::Line;
}

/// The product of the Miller functions of `sources`, which share their squarings. It is exact up to
/// factors in proper subfields. Slots that hold nothing are passed over.
#[inline(never)]
pub fn miller<T: Target, S: Source<T>>(
    cpu: T::Cpu,
    steps: impl Iterator<Item = Step>,
    sources: &mut [Option<S>],
) -> T {
    let mut f = T::identity(cpu);
    // While f is a single line, it waits here for a second, to be multiplied sparsely.
    let (mut first, mut started) = (None, false);
    for step in steps {
        let mut square = step == Step::Double && started;
        S::prepare(sources, step);
        for source in sources.iter_mut().flatten() {
            let line = &source.line(step);
            if !started {
                (first, started) = (Some(*line), true);
            } else if let Some(earlier) = &first {
                f = T::from_lines::<S::Shape>(earlier, if square { earlier } else { line });
                if square {
                    f = f.times_line::<S::Shape>(line);
                }
                first = None;
            } else if square {
                // One expression, so that neither result has to be copied.
                f = f.times_self().times_line::<S::Shape>(line);
            } else {
                f = f.times_line::<S::Shape>(line);
            }
            square = false;
        }
    }
    first.map_or(f, |line| f.times_line::<S::Shape>(&line))
}
