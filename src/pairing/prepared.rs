//! A fixed second argument, whose lines are computed once.

use core::fmt;

use super::ate::{Term, product};
use super::miller::Source;
use super::schedule::Schedule;
use super::{Curve, G1Affine, G2Affine, MillerValue};

/// A point of G2 that will be paired many times. With the feature `alloc` it also holds the lines
/// of its Miller loop, which saves about a third of every later loop.
#[derive(Clone)]
pub struct G2Prepared<C: Curve> {
    point: G2Affine<C>,
    #[cfg(feature = "alloc")]
    lines: alloc::boxed::Box<[crate::tower::Line<C::Fq>]>,
}

impl<C: Curve> G2Prepared<C> {
    /// The point.
    pub fn point(&self) -> &G2Affine<C> {
        &self.point
    }
}

impl<C: Curve> From<G2Affine<C>> for G2Prepared<C> {
    fn from(point: G2Affine<C>) -> Self {
        Self {
            point,
            #[cfg(feature = "alloc")]
            lines: stored::lines(&point),
        }
    }
}

impl<C: Curve> fmt::Debug for G2Prepared<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("G2Prepared").field(&self.point).finish()
    }
}

/// [`miller_loop`](crate::miller_loop) with prepared second arguments.
pub fn miller_loop_prepared<C: Curve>(pairs: &[(&G1Affine<C>, &G2Prepared<C>)]) -> MillerValue<C> {
    product(pairs)
}

#[cfg(not(feature = "alloc"))]
impl<C: Curve> Term<C> for (&G1Affine<C>, &G2Prepared<C>) {
    fn source<S: Schedule<C>>(cpu: S::Cpu, group: &[Self]) -> impl Source<S> {
        let identities = (G1Affine::identity(), G2Affine::identity());
        super::ate::walk::<C, S>(cpu, |lane| {
            group.get(lane).map_or(identities, |(p, q)| (**p, q.point))
        })
    }
}

#[cfg(feature = "alloc")]
mod stored {
    use alloc::boxed::Box;

    use super::super::miller::Step;
    use super::super::schedule::{addends, evaluation_point, optimal_loop};
    use super::super::walk::Walk;
    use super::{Curve, G1Affine, G2Affine, G2Prepared, Schedule, Source, Term};
    use crate::curves::{OnTwist, SexticTwist};
    use crate::field::carrier::{Each, Portable, Vector};
    use crate::tower::Line;

    pub fn lines<C: Curve>(q: &G2Affine<C>) -> Box<[Line<C::Fq>]> {
        let function = optimal_loop::<C>();
        let addends = addends(q, function.highest_power());
        let mut walk = Walk::<OnTwist<C>, C::Fp>::new(
            Portable,
            [&addends; 4],
            function.highest_power(),
            function.is_negative(),
        );
        function
            .steps()
            .map(|step| walk.step(step).each(|term| term.unpack::<C::Fq>()[0]))
            .collect()
    }

    /// Stored lines, and where to evaluate them.
    struct Replay<'a, C: Curve, S: Schedule<C>> {
        cpu: S::Cpu,
        lines: [&'a [Line<C::Fq>]; 4],
        at: S::Points,
        next: usize,
    }

    impl<C: Curve, S: Schedule<C>> Source<S> for Replay<'_, C, S> {
        type Shape = <C::Twist as SexticTwist>::TwistLine;

        fn line(&mut self, _: Step) -> S::Line {
            self.next += 1;
            S::evaluate(
                self.cpu,
                self.lines.each(|lines| &lines[self.next - 1]),
                &self.at,
            )
        }
    }

    impl<C: Curve> Term<C> for (&G1Affine<C>, &G2Prepared<C>) {
        fn source<S: Schedule<C>>(cpu: S::Cpu, group: &[Self]) -> impl Source<S> {
            let identity = G1Affine::identity();
            let terms = [0, 1, 2, 3].each(|lane| {
                group
                    .get(lane)
                    .map_or((&identity, group[0].1), |term| *term)
            });
            let points = terms.each(|(p, q)| {
                evaluation_point([p.x, p.y], p.is_identity() | q.point.is_identity())
            });
            let lines = [0, 1, 2, 3].each(|lane| &*group.get(lane).unwrap_or(&group[0]).1.lines);
            Replay::<C, S> {
                cpu,
                lines,
                at: S::points(cpu, points.each_ref()),
                next: 0,
            }
        }
    }
}
