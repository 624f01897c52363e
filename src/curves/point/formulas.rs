//! The group law in homogeneous coordinates, on any carrier. Each operation takes two rounds.
//!
//! The formulas are those of Renes, Costello and Batina (ePrint 2015/1060), which have no
//! exceptional case in a group of odd order. On the whole curve the doubling still has none, and
//! the addition gives (0 : 0 : 0) if its operands differ by a point of order 2. Every formula
//! passes that triple on.
//!
//! Write the curve's constant as b·v/u, where b is a small integer and ξ is the twist's non-residue. Then (u, v) is
//! (1, 1) on the curve, (1, ξ) on an M twist and (ξ, 1) on a D twist. To avoid dividing by u, the first round
//! multiplies all its results by u. The second round is a quadratic form in those results, so all three coordinates
//! gain the factor u², which does not change the point.

use core::marker::PhantomData;

use crate::curves::Model;
use crate::field::backend::{
    BaseRing, Factor, Integer, One, Place, Ring, Scaled, Value, in_place, inlined, linear, round,
};

/// The denominator u of the curve's constant b·v/u, as a type.
pub struct U<M>(PhantomData<M>);
/// Three times the numerator of the curve's constant, 3b·v, as a type.
struct ThreeB<M>(PhantomData<M>);

impl<M: Model> Factor for U<M> {
    const A: i64 = if M::DIVIDES { <M::Xi as Factor>::A } else { 1 };
    const B: i64 = if M::DIVIDES { <M::Xi as Factor>::B } else { 0 };
}

impl<M: Model> Factor for ThreeB<M> {
    const A: i64 = 3 * M::INTEGER_B as i64 * if M::DIVIDES { 1 } else { <M::Xi as Factor>::A };
    const B: i64 = 3 * M::INTEGER_B as i64 * if M::DIVIDES { 0 } else { <M::Xi as Factor>::B };
}

/// Three times the denominator of the curve's constant, 3u, as a type.
pub type ThreeU<M> = Scaled<U<M>, Integer<3>>;

/// Computes u·2ab. `squares` holds a² and b², if the caller has them. In an extension field on a carrier whose
/// products are dear, 2ab is then computed as (a + b)² − a² − b², since a square is cheaper than a product.
#[inline(always)]
fn twice<M: Model, R: Ring>(a: &R, b: &R, squares: Option<[&R::Wide; 2]>) -> R::Reduced {
    if const { !R::Leaf::CHEAP_PRODUCTS && R::COEFFICIENTS > 1 }
        && let Some([aa, bb]) = squares
    {
        let sum: &R = &linear!(|a, b| [a + b]);
        let all = &sum.square_wide();
        return R::reduce(&mut linear!(
            |all, aa, bb| [(all - aa - bb).times::<U<M>>()]
        ));
    }
    let double: &R = &linear!(|b| [b + b]);
    if const { U::<M>::IS_ONE } {
        return a.mul_reduced(double);
    }
    let product = &a.mul_wide(double);
    R::reduce(&mut linear!(|product| [product.times::<U<M>>()]))
}

/// The first round of a doubling: A = u·2XY, B = u·Y², D = B − 3bv·Z² and H = u·2YZ. `xx` is X², if
/// the caller has it.
#[inline(always)]
pub fn doubling_terms<M: Model, R: Ring>(
    place: Place<R>,
    [x, y, z]: [&R; 3],
    xx: Option<&R::Wide>,
) -> [R::Reduced; 4] {
    let (yy, zz) = (&y.square_wide(), &mut z.square_wide());
    let a = twice::<M, R>(x, y, xx.map(inlined!(|xx| [xx, yy])));
    let h = twice::<M, R>(y, z, Some([yy, zz]));
    R::make_room::<ThreeB<M>>(place, zz);
    let (b, zz): (&mut R::Wide, _) = (&mut linear!(|yy| [yy.times::<U<M>>()]), &*zz);
    let d = {
        let b = &*b;
        R::reduce(&mut linear!(|b, zz| [b - zz.times::<ThreeB<M>>()]))
    };
    [a, R::reduce(b), d, h]
}

/// The second round of a doubling. From the results A, B, D and H of the first, it computes the point (A(3D − 2B) :
/// 4B² − 3D² : 4BH).
#[inline(always)]
pub fn doubled<R: Ring>([a, b, d, h]: [&R; 4]) -> [R::Reduced; 3] {
    let b2: &R = &linear!(|b| [b + b]);
    let [left, b4]: &[R; 2] = &linear!(|b2, d| [d + d + d - b2, b2 + b2]);
    let (bb, dd) = (&b2.square_wide(), &d.square_wide());
    let y = &mut linear!(|bb, dd| [bb - dd.by::<3>()]);
    in_place!(R, [a.mul_reduced(left), R::reduce(y), b4.mul_reduced(h)])
}

/// Runs the second round of a doubling on the values A, B, D and H.
#[inline(always)]
pub fn finish_doubling<F: Value>([a, b, d, h]: [&F; 4]) -> [F; 3] {
    round!(|a, b, d, h| doubled([a, b, d, h]))
}

/// Doubles the point (X : Y : Z), in 7 reductions.
#[inline(always)]
pub fn double<M: Model, F: Value>([x, y, z]: [&F; 3]) -> [F; 3] {
    let [a, b, d, h]: &[F; 4] = &round!(place, |x, y, z| doubling_terms::<M, _>(
        place,
        [x, y, z],
        None
    ));
    finish_doubling([a, b, d, h])
}

/// Computes a₀b₁ + a₁b₀. The last argument holds a₀b₀ and a₁b₁, with which Karatsuba's method needs only one more
/// product. Where products are cheap, the two are formed directly.
#[inline(always)]
fn cross<R: Ring>(a: [&R; 2], b: [&R; 2], [first, second]: [&R::Wide; 2]) -> R::Wide {
    if const { R::Leaf::CHEAP_PRODUCTS && R::COEFFICIENTS <= 2 } {
        return a[0].chain::<One>(b[1], &a[1].mul_wide(b[0]));
    }
    let all = &R::mul_sums(a, b);
    linear!(|all, first, second| [all - first - second])
}

/// Adds the points (X₁ : Y₁ : Z₁) and (X₂ : Y₂ : Z₂), in 9 reductions.
#[inline(always)]
pub fn add<M: Model, F: Value>([x1, y1, z1]: [&F; 3], [x2, y2, z2]: [&F; 3]) -> [F; 3] {
    finish_addition(&round!(place, |x1, y1, z1, x2, y2, z2| {
        let (xx, yy, zz) = (&x1.mul_wide(x2), &y1.mul_wide(y2), &mut z1.mul_wide(z2));
        let xy = &mut cross([x1, y1], [x2, y2], [xx, yy]);
        let yz = &mut cross([y1, z1], [y2, z2], [yy, zz]);
        let xz = &mut cross([x1, z1], [x2, z2], [xx, zz]);
        addition_terms::<M, F::InRound>(place, [xx, yy], [zz, xy, yz, xz])
    }))
}

/// A version of [`add`] for an affine second point, whose Z₂ is 1. That point cannot be the identity.
#[inline(never)]
pub fn add_affine<M: Model, F: Value>([x1, y1, z1]: [&F; 3], [x2, y2]: [&F; 2]) -> [F; 3] {
    finish_addition(&round!(place, |x1, y1, z1, x2, y2| {
        let (xx, yy, zz) = (&x1.mul_wide(x2), &y1.mul_wide(y2), &mut z1.widen(place));
        let xy = &mut cross([x1, y1], [x2, y2], [xx, yy]);
        let (x, y, zx, zy) = (
            &x1.widen(place),
            &y1.widen(place),
            &z1.mul_wide(x2),
            &z1.mul_wide(y2),
        );
        let [yz, xz]: &mut [_; 2] = &mut linear!(|x, y, zx, zy| [y + zy, x + zx]);
        addition_terms::<M, F::InRound>(place, [xx, yy], [zz, xy, yz, xz])
    }))
}

/// Ends the first round of an addition. Its inputs are the products xx = X₁X₂, yy and zz, and the cross terms xy =
/// X₁Y₂ + X₂Y₁, yz and xz. It returns 3u·xx, u·yy + 3bv·zz, u·yy − 3bv·zz, u·xy, u·yz and 3bv·xz.
#[inline(always)]
fn addition_terms<M: Model, R: Ring>(
    place: Place<R>,
    [xx, yy]: [&R::Wide; 2],
    [zz, xy, yz, xz]: [&mut R::Wide; 4],
) -> [R::Reduced; 6] {
    R::make_room::<ThreeB<M>>(place, zz);
    R::make_room::<ThreeB<M>>(place, xz);
    let (zz, xz) = (&*zz, &*xz);
    let e: &R::Wide = &linear!(|zz| [zz.times::<ThreeB<M>>()]);
    let [xx, plus, minus, xz]: &mut [_; 4] = &mut linear!(|xx, yy, e, xz| [
        xx.times::<ThreeU<M>>(),
        yy.times::<U<M>>() + e,
        yy.times::<U<M>>() - e,
        xz.times::<ThreeB<M>>(),
    ]);
    if const { !U::<M>::IS_ONE } {
        let (a, b) = (&*xy, &*yz);
        [*xy, *yz] = linear!(|a, b| [a.times::<U<M>>(), b.times::<U<M>>()]);
    }
    in_place!(
        R,
        [
            R::reduce(xx),
            R::reduce(plus),
            R::reduce(minus),
            R::reduce(xy),
            R::reduce(yz),
            R::reduce(xz)
        ]
    )
}

/// The second round of an addition.
#[inline(never)]
fn finish_addition<F: Value>([xx, plus, minus, xy, yz, xz]: &[F; 6]) -> [F; 3] {
    round!(|xx, plus, minus, xy, yz, xz| {
        let (x0, x1) = (&xy.mul_wide(minus), &yz.mul_wide(xz));
        let (y0, y1) = (&plus.mul_wide(minus), &xx.mul_wide(xz));
        let (z0, z1) = (&yz.mul_wide(plus), &xy.mul_wide(xx));
        let [x, y, z]: &mut [_; 3] =
            &mut linear!(|x0, x1, y0, y1, z0, z1| [x0 - x1, y0 + y1, z0 + z1]);
        in_place!(
            F::InRound,
            [
                F::InRound::reduce(x),
                F::InRound::reduce(y),
                F::InRound::reduce(z)
            ]
        )
    })
}
