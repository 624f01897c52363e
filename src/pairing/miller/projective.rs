//! Miller loops of the optimal ate pairing, with the running point in homogeneous projective coordinates.

use ff::Field as _;
use subtle::{Choice, ConditionallySelectable};

use super::walk::{TwistWalk, WithLine};
use super::{Accumulator, MillerChain, Step, miller};
use crate::curves::{SexticTwist, scaled};
use crate::field::backend::{Carrier, Logic, Value, Values, empty_slots};
use crate::pairing::{Curve, G1Affine, G2Affine, MillerValue};
use crate::tower::lines::Terms;
use crate::tower::{Fk, TargetOver, Tower};

/// Which powers of w occur when a line through points of the twist is evaluated at a point of G1.
pub type TwistLine<C> = <<C as crate::curves::CurveParams>::Twist as SexticTwist>::TwistLine;

/// The coordinates (−x_P, y_P) with which lines are evaluated at P.
///
/// If P or Q is the identity, the pairing must be 1. To get that without a branch, this returns (0, 1). The
/// value of every line is then a non-zero element of Fq\[w³\], which the final exponentiation maps to 1.
pub fn evaluation_point<C: Curve>(p: &G1Affine<C>, q_is_identity: Choice) -> [C::Fp; 2] {
    let trivial = p.is_identity().or(q_is_identity);
    let [x, y] = scaled::<C, _>(p.to_array());
    [
        C::Fp::conditional_select(&-x, &C::Fp::ZERO, trivial),
        C::Fp::conditional_select(&y, &C::Fp::ONE, trivial),
    ]
}

/// Whether either point is the affine form of (0 : 0 : 0), which is not a point of any curve. The pair is then
/// given the value 0, which passes no check.
pub fn is_undefined_pair<C: Curve>(p: &G1Affine<C>, q: &G2Affine<C>) -> Choice {
    p.is_undefined().or(q.is_undefined())
}

/// The state of the Miller loop of one pair (P, Q): the running point that starts from Q, and the coordinates
/// with which its lines are evaluated at P.
struct Function<C: Curve, K: Carrier> {
    walk: TwistWalk<C, K>,
    at: [K; 2],
}

impl<C: Curve, K: Carrier<Native = C::Fp>> Function<C, K> {
    #[inline(never)]
    fn new(cpu: K::Cpu, p: &G1Affine<C>, q: &G2Affine<C>) -> Self {
        Self {
            walk: TwistWalk::new(
                cpu,
                &q.or_generator().to_array(),
                MillerChain::optimal::<C>(),
            ),
            at: Values::enter(cpu, &evaluation_point::<C>(p, q.is_identity())),
        }
    }

    /// Moves this function by one step, together with `partner` if there is one, and has `f` absorb their lines.
    #[inline(never)]
    fn step(
        &mut self,
        partner: Option<&mut Self>,
        step: Step,
        f: &mut Accumulator<TargetOver<C, K>>,
    ) {
        let absorb: WithLine<_> =
            &mut |[y, x, c]| f.absorb(&Terms::<TwistLine<C>, _, _>::new(y, x, c));
        match partner {
            Some(Self { walk, at }) => {
                TwistWalk::step_both_at([&mut self.walk, walk], step, [&self.at, at], absorb)
            }
            None => self.walk.step_at(step, &self.at, absorb),
        }
    }
}

/// The Miller function of one pair.
#[inline(never)]
pub fn single<C: Curve, K: Carrier<Native = C::Fp>>(
    cpu: K::Cpu,
    p: &G1Affine<C>,
    q: &G2Affine<C>,
) -> TargetOver<C, K> {
    let (function, chain) = (
        &mut Function::<C, K>::new(cpu, p, q),
        MillerChain::optimal::<C>(),
    );
    miller(cpu, &mut chain.steps(), &mut |step, f| {
        function.step(None, step, f)
    })
}

/// The most Miller functions that share an accumulator. With 16, the shared squarings are only 2% of the loop. A
/// build with no heap has a small stack, so it takes half as many.
pub const MAX_SHARED: usize = if cfg!(feature = "alloc") { 16 } else { 8 };

/// The product of the Miller functions of any number of pairs, in working memory of a fixed size.
#[inline(never)]
pub fn product<'a, C: Curve, K: Carrier<Native = C::Fp>>(
    cpu: K::Cpu,
    pairs: &mut dyn Iterator<Item = (&'a G1Affine<C>, &'a G2Affine<C>)>,
) -> MillerValue<C> {
    let functions = &mut empty_slots::<_, MAX_SHARED>();
    let mut is_undefined = Choice::from(0);
    let product = product_of_loops::<C, _>(&mut || {
        let mut count = 0;
        for (function, (p, q)) in functions.iter_mut().zip(&mut *pairs) {
            (*function, count) = (Some(Function::<C, K>::new(cpu, p, q)), count + 1);
            is_undefined = is_undefined.or(is_undefined_pair::<C>(p, q));
        }
        let (functions, chain) = (&mut functions[..count], MillerChain::optimal::<C>());
        (count > 0).then(|| {
            miller(cpu, &mut chain.steps(), &mut |step, f| {
                let mut functions = functions.iter_mut().flatten();
                while let Some(function) = functions.next() {
                    function.step(functions.next(), step, f);
                }
            })
        })
    });
    MillerValue(Fk::<C>::conditional_select(
        &product.0,
        &Fk::<C>::ZERO,
        is_undefined,
    ))
}

/// The product of the values that `next` gives, up to its first `None`.
#[inline(never)]
pub fn product_of_loops<C: Curve, T: Value<Base: Carrier<Native = <C as Tower>::Fp>>>(
    next: &mut dyn FnMut() -> Option<T>,
) -> MillerValue<C> {
    let Some(product) = &mut next() else {
        return MillerValue::default();
    };
    while let Some(value) = &next() {
        product.mul_in_place(value);
    }
    MillerValue(product.leave())
}
