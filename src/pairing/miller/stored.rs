//! The stored lines of a prepared point of G2, and the Miller loops that replay them.
//!
//! A line with the coefficients (y, x, c) is stored divided by y, as x/y and c/y. Its value at P then has the
//! terms y_P, −(x/y)·x_P and c/y. So evaluating it takes one multiplication by x_P, and no inversion.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::panic::AssertUnwindSafe;

use subtle::Choice;

use super::projective::{
    MAX_SHARED, TwistLine, evaluation_point, is_undefined_pair, product_of_loops,
};
use super::walk::TwistWalk;
use super::{MillerChain, miller};
use crate::field::backend::{Carrier, Logic, Value, Values, empty_slots};
use crate::field::invert_all;
use crate::pairing::{Curve, G1Affine, G2Affine, G2Prepared, MillerValue};
use crate::tower::TargetOver;
use crate::tower::lines::{InFp, Terms};

/// The lines of one point, over one carrier. The point may be secret and can be recovered from its lines, so
/// they are wiped when dropped.
#[derive(Clone)]
struct Lines<F: Value> {
    coefficients: Vec<[F; 2]>,
    /// Whether the coefficient y of some line was zero, which never happens for a point of order r. The shared
    /// inversion then zeroes every stored coefficient, and the product of such lines would pass for 1. So a loop
    /// with this point gives 0, which passes no check.
    is_undefined: Choice,
}

/// [`Lines`] with its carrier erased from the type, since the back end is chosen at run time.
trait AnyLines: Any + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn AnyLines>;
}

impl<F: Value> AnyLines for Lines<F> {
    fn boxed_clone(&self) -> Box<dyn AnyLines> {
        Box::new(self.clone())
    }
}

impl<F: Value> Drop for Lines<F> {
    fn drop(&mut self) {
        self.coefficients.iter_mut().for_each(Values::wipe);
    }
}

/// The lines of a point, or `None` once they are wiped. `AssertUnwindSafe` is justified because they are plain
/// data that is never modified, so no panic can leave them inconsistent.
pub struct StoredLines(Option<AssertUnwindSafe<Box<dyn AnyLines>>>);

impl Clone for StoredLines {
    fn clone(&self) -> Self {
        Self(
            self.0
                .as_ref()
                .map(|lines| AssertUnwindSafe(lines.boxed_clone())),
        )
    }
}

impl StoredLines {
    #[inline(never)]
    pub fn new<C: Curve, K: Carrier<Native = C::Fp>>(cpu: K::Cpu, q: &G2Affine<C>) -> Self {
        let chain = MillerChain::optimal::<C>();
        let walk = &mut TwistWalk::<C, K>::new(cpu, &q.or_generator().to_array(), chain);
        let count = chain.steps().count();
        // For each line, `coefficients` gets (x, c), and `divisors` gets y and a slot for 1/y.
        let (mut coefficients, mut divisors) =
            (Vec::with_capacity(count), Vec::with_capacity(count));
        for step in chain.steps() {
            walk.step(step, &mut |[y, x, c]| {
                coefficients.push([*x, *c]);
                divisors.push([*y; 2]);
            });
        }
        invert_all(&mut divisors, |[y, over_y]| (y, over_y));
        let is_undefined = ff::Field::is_zero(&divisors[0][1].leave::<C::Fq>());
        for ([x, c], divisor) in coefficients.iter_mut().zip(&mut divisors) {
            (*x, *c) = (x.mul(&divisor[1]), c.mul(&divisor[1]));
            divisor.wipe();
        }
        Self(Some(AssertUnwindSafe(Box::new(Lines {
            coefficients,
            is_undefined,
        }))))
    }

    fn on<C: Curve, K: Carrier>(&self) -> Option<&Lines<C::FqOver<K>>> {
        let lines: &dyn Any = &*self.0.as_ref()?.0;
        lines.downcast_ref()
    }

    /// Whether the lines are stored on the carrier `K`, and so can be replayed on it.
    pub fn are_on<C: Curve, K: Carrier>(&self) -> bool {
        self.on::<C, K>().is_some()
    }

    pub fn wipe(&mut self) {
        self.0 = None;
    }
}

/// The product of the Miller functions of those pairs whose lines are stored on the carrier `K`. The other pairs
/// are skipped.
#[inline(never)]
pub fn product<C: Curve, K: Carrier<Native = C::Fp>>(
    cpu: K::Cpu,
    pairs: &[(&G1Affine<C>, &G2Prepared<C>)],
) -> MillerValue<C> {
    let functions = &mut pairs.iter().filter_map(|(p, q)| {
        let lines = q.lines.on::<C, K>()?;
        let at: [K; 2] = Values::enter(cpu, &evaluation_point::<C>(p, q.point().is_identity()));
        let is_undefined = lines.is_undefined.or(is_undefined_pair::<C>(p, q.point()));
        Some((lines, at, is_undefined))
    });
    product_of_loops::<C, TargetOver<C, K>>(&mut || {
        let (mut shared, mut is_undefined) = (empty_slots::<_, MAX_SHARED>(), Choice::from(0));
        for (slot, function) in shared.iter_mut().zip(&mut *functions) {
            (*slot, is_undefined) = (Some(function), is_undefined.or(function.2));
        }
        shared[0].as_ref()?;
        let mut index = 0;
        let f = miller(
            cpu,
            &mut MillerChain::optimal::<C>().steps(),
            &mut |_, f| {
                for (lines, [minus_x_p, y_p], _) in shared.iter().flatten() {
                    let [x, c] = &lines.coefficients[index];
                    f.absorb(&Terms::<TwistLine<C>, _, _>::new(
                        InFp(y_p),
                        &x.scale(minus_x_p),
                        c,
                    ));
                }
                index += 1;
            },
        );
        Some(Values::select(&f, &Value::zero(cpu), is_undefined))
    })
}
