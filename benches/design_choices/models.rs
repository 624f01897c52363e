//! Other models of y² = x³ + B, after Bos, Costello and Naehrig, *Exponentiating in Pairing Groups*.
//!
//! The maps go to and from homogeneous coordinates, without an inversion. All additions but the
//! Jacobian one are unified, as the engine's is.

use num_bigint::BigUint;
use sextic::field::PrimeField;
use sextic::tower::NonResidue;

use crate::formulas::{RawField, linear};

/// A group law on N coordinates.
pub trait Law<F, const N: usize>: Copy {
    const NAME: &'static str;
    /// Whether any two points of order r or 1 may be added.
    const UNIFIED: bool = true;

    fn enter(&self, point: &[F; 3]) -> [F; N];
    fn leave(&self, point: &[F; N]) -> [F; 3];
    fn negate(point: &[F; N]) -> [F; N];
    fn double(&self, point: &[F; N]) -> [F; N];
    fn add(&self, p: &[F; N], q: &[F; N]) -> [F; N];
}

fn integer<F: RawField>(n: u64) -> F {
    F::from_prime(F::Prime::from_u64(n))
}

/// A cube root, by a search of the 3-Sylow subgroup, which is tiny on these curves.
fn cube_root<F: RawField>(x: F) -> Option<F> {
    let words = F::Prime::MODULUS_WORDS.iter().rev();
    let p = words.fold(BigUint::ZERO, |high, &word| (high << 64u32) + word);
    let (mut rest, mut sylow) = (p.pow(F::EXTENSION_DEGREE as u32) - 1u8, 1);
    let power = |x: F, exponent: &BigUint| x.pow_vartime(exponent.to_u64_digits());
    let third = &rest / 3u8;
    while &rest % 3u8 == BigUint::ZERO {
        (rest, sylow) = (rest / 3u8, sylow * 3);
    }
    let mut elements = (2..).map(|n| F::from_coefficients(|i| F::Prime::from_u64(n + i as u64)));
    let generator = power(elements.find(|&g| power(g, &third) != F::ONE)?, &rest);
    let guess = power(x, &BigUint::from(3u8).modinv(&rest)?);
    let roots = std::iter::successors(Some(guess), |&root| Some(root * generator));
    roots
        .take(sylow)
        .find(|&root| root.square_reduced() * root == x)
}

/// a₀b₀ − a₁b₁, in one reduction.
#[inline(never)]
fn difference<F: RawField>(a: [&F; 2], b: [&F; 2]) -> F {
    let (first, second) = (&a[0].mul_wide(b[0]), &a[1].mul_wide(b[1]));
    F::reduce(&mut linear!(|first, second| [first - second]))
}

/// a₀b₁ + a₁b₀, given a₀b₀ and a₁b₁.
#[inline(never)]
fn cross<F: RawField>(a: [&F; 2], b: [&F; 2], [first, second]: [&F; 2]) -> F {
    let all = &F::reduce(&mut F::mul_sums(a, b));
    linear!(|all, first, second| [all - first - second])
}

/// 2ab, given a² and b².
#[inline(never)]
fn twice<F: RawField>([a, b]: [&F; 2], [aa, bb]: [&F; 2]) -> F {
    let all = &F::square_reduced(&linear!(|a, b| [a + b]));
    linear!(|all, aa, bb| [all - aa - bb])
}

/// The extended point (X : Y : T : Z), or (0 : 1 : 0 : 1) if the Weierstrass point has `z` = 0.
fn or_neutral<F: RawField>(mut point: [F; 4], z: &F) -> [F; 4] {
    for i in [1, 3] {
        point[i].conditional_assign(&F::ONE, z.is_zero());
    }
    point
}

/// (X/Z², Y/Z³) on the curve itself: the slides' yardstick. Its addition fails on equal points and
/// on the identity.
#[derive(Clone, Copy)]
pub struct Jacobian;

impl<F: RawField> Law<F, 3> for Jacobian {
    const NAME: &'static str = "Jacobian";
    const UNIFIED: bool = false;

    fn enter(&self, &[x, y, z]: &[F; 3]) -> [F; 3] {
        [x * z, y * z.square_reduced(), z]
    }

    fn leave(&self, &[x, y, z]: &[F; 3]) -> [F; 3] {
        [x * z, y, z.square_reduced() * z]
    }

    fn negate(&[x, y, z]: &[F; 3]) -> [F; 3] {
        [x, -y, z]
    }

    /// 3 products and 4 squares.
    #[inline(never)]
    fn double(&self, [x, y, z]: &[F; 3]) -> [F; 3] {
        let (xx, yy) = (&x.square_reduced(), &y.square_reduced());
        let [slope, yy2, y2]: &[F; 3] =
            &linear!(|xx, yy, y| [xx.by::<3>(), yy.by::<2>(), y.by::<2>()]);
        let (s, square) = (&x.mul_reduced(yy2).double(), &slope.square_reduced());
        let x: &F = &linear!(|square, s| [square - s.by::<2>()]);
        let (left, right) = (&slope.mul_wide(&(*s - *x)), &yy2.square_wide());
        let y = F::reduce(&mut linear!(|left, right| [left - right.by::<2>()]));
        [*x, y, y2.mul_reduced(z)]
    }

    /// 12 products and 4 squares.
    #[inline(never)]
    fn add(&self, [x1, y1, z1]: &[F; 3], [x2, y2, z2]: &[F; 3]) -> [F; 3] {
        let (zz1, zz2) = (&z1.square_reduced(), &z2.square_reduced());
        let (u, s) = (&x1.mul_reduced(zz2), &y1.mul_reduced(z2).mul_reduced(zz2));
        let (run, rise) = (
            &(x2.mul_reduced(zz1) - *u),
            &(y2.mul_reduced(z1).mul_reduced(zz1) - *s),
        );
        let (hh, rr) = (&run.square_reduced(), &rise.square_reduced());
        let (hhh, v) = (&hh.mul_reduced(run), &hh.mul_reduced(u));
        let x: F = linear!(|rr, hhh, v| [rr - hhh - v.by::<2>()]);
        let y = difference([rise, s], [&(*v - x), hhh]);
        [x, y, z1.mul_reduced(z2).mul_reduced(run)]
    }
}

/// X³ + Y³ + cZ³ = 0, where B = −432c².
#[derive(Clone, Copy)]
pub struct Hessian<F> {
    c: F,
    c12: F,
}

impl<F: RawField> Hessian<F> {
    /// It exists if B is a square.
    pub fn new(b: F) -> Option<Self> {
        let c = (-b * integer::<F>(432).invert_or_zero())
            .sqrt()
            .into_option()?;
        let c12 = c * integer::<F>(12);
        Some(Self { c, c12 })
    }
}

impl<F: RawField> Law<F, 3> for Hessian<F> {
    const NAME: &'static str = "Hessian";

    fn enter(&self, [x, y, z]: &[F; 3]) -> [F; 3] {
        let cz = &self.c12.mul_reduced(z);
        linear!(|x, y, cz| [cz.by::<3>() + y, cz.by::<3>() - y, x.by::<-6>()])
    }

    fn leave(&self, &[x, y, z]: &[F; 3]) -> [F; 3] {
        let third = self.c12 * (x - y);
        [-self.c12 * z, third.double() + third, x + y]
    }

    fn negate(&[x, y, z]: &[F; 3]) -> [F; 3] {
        [y, x, z]
    }

    /// 5 products and 2 squares: the equation gives cZ³.
    #[inline(never)]
    fn double(&self, [x, y, z]: &[F; 3]) -> [F; 3] {
        let (a, b) = (
            &x.square_reduced().mul_reduced(x),
            &y.square_reduced().mul_reduced(y),
        );
        let [u, v, w]: &[F; 3] = &linear!(|a, b| [a.by::<-2>() - b, a + b.by::<2>(), a - b]);
        [y.mul_reduced(u), x.mul_reduced(v), z.mul_reduced(w)]
    }

    /// 13 products.
    #[inline(never)]
    fn add(&self, [x1, y1, z1]: &[F; 3], [x2, y2, z2]: &[F; 3]) -> [F; 3] {
        let (xx, yy) = (&x1.mul_reduced(x2), &y1.mul_reduced(y2));
        let zz = &z1.mul_reduced(z2).mul_reduced(&self.c);
        let (xz, yx, zy) = (
            &x1.mul_reduced(z2),
            &y1.mul_reduced(x2),
            &z1.mul_reduced(y2),
        );
        [
            difference([zz, xx], [zy, yx]),
            difference([yy, zz], [yx, xz]),
            difference([xx, yy], [xz, zy]),
        ]
    }
}

/// y² = dx⁴ + 2ax² + 1 with θ³ = −B, a = −3θ/4 and d = −3θ²/16, as (X : Y : T : Z) with X² = TZ.
#[derive(Clone, Copy)]
pub struct Quartic<F> {
    theta: F,
    a2: F,
    d: F,
}

impl<F: RawField> Quartic<F> {
    /// It exists if −B is a cube.
    pub fn new(b: F) -> Option<Self> {
        let theta = cube_root(-b)?;
        let a2 = -theta * integer::<F>(3) * integer::<F>(2).invert_or_zero();
        let d = a2 * theta * integer::<F>(8).invert_or_zero();
        Some(Self { theta, a2, d })
    }
}

impl<F: RawField> Law<F, 4> for Quartic<F> {
    const NAME: &'static str = "Jacobi quartic";

    /// With s = x − θ and n = y²/s, the point is (2y/n, (2x + θ)s/n − 1).
    fn enter(&self, &[x, y, z]: &[F; 3]) -> [F; 4] {
        let (root, z2) = (self.theta * z, z.double());
        let (s, n) = (x - root, x * (x + root) + root.square_reduced());
        let point = [y * z2, (x.double() + root) * s - n, s.double() * z2, n];
        or_neutral(point, &z)
    }

    fn leave(&self, &[x, y, t, z]: &[F; 4]) -> [F; 3] {
        let root = self.theta * t;
        let u = (y + z).double().double() - root;
        [u * x, (u - root.double()) * z.double(), t * x.double()]
    }

    fn negate(&[x, y, t, z]: &[F; 4]) -> [F; 4] {
        [-x, y, t, z]
    }

    /// 3 products and 6 squares.
    #[inline(never)]
    fn double(&self, [x, y, _, z]: &[F; 4]) -> [F; 4] {
        let (xx, yy, zz) = (
            &x.square_reduced(),
            &y.square_reduced(),
            &z.square_reduced(),
        );
        let (u, axx) = (&twice([x, y], [xx, yy]), &self.a2.mul_reduced(xx));
        let w: &F = &linear!(|yy, axx| [yy - axx]);
        let v: &F = &linear!(|zz, w| [zz.by::<2>() - w]);
        let (z, half) = (&v.square_reduced(), &yy.mul_reduced(w));
        [
            u.mul_reduced(v),
            linear!(|half, z| [half.by::<2>() - z]),
            u.square_reduced(),
            *z,
        ]
    }

    /// 12 products and 2 squares.
    #[inline(never)]
    fn add(&self, [x1, y1, t1, z1]: &[F; 4], [x2, y2, t2, z2]: &[F; 4]) -> [F; 4] {
        let (xx, yy) = (&x1.mul_reduced(x2), &y1.mul_reduced(y2));
        let (tt, zz) = (&t1.mul_reduced(t2), &z1.mul_reduced(z2));
        let u = &cross([x1, y1], [x2, y2], [xx, yy]);
        let tz = &cross([t1, z1], [t2, z2], [tt, zz]);
        let (dtt, dxx, axx) = (
            &self.d.mul_reduced(tt),
            &self.d.mul_reduced(xx),
            &self.a2.mul_reduced(xx),
        );
        let [v, left, right, dxx]: &[F; 4] =
            &linear!(|zz, dtt, yy, axx, dxx| [zz - dtt, yy + axx, zz + dtt, dxx.by::<-2>()]);
        let y = difference([left, dxx], [right, tz]);
        [u.mul_reduced(v), y, u.square_reduced(), v.square_reduced()]
    }
}

/// ξx² + y² = 1 + dx²y², as (X : Y : T : Z) with XY = TZ. With θ³ = −B and σ² = 3θ², it is the curve
/// with a = 3θ + 2σ and d = 3θ − 2σ, its x scaled to make a product by a free.
#[derive(Clone, Copy)]
pub struct Edwards<F, X> {
    theta: F,
    sigma: F,
    scale: F,
    d: F,
    xi: std::marker::PhantomData<X>,
}

impl<F: RawField, X: NonResidue> Edwards<F, X> {
    /// It exists if −B is a cube, and 3 and a/ξ are squares.
    pub fn new(b: F) -> Option<Self> {
        let (theta, one) = (cube_root(-b)?, &F::ONE);
        let sigma = theta * integer::<F>(3).sqrt().into_option()?;
        let theta3 = theta * integer::<F>(3);
        let ratio =
            (theta3 + sigma.double()) * F::invert_or_zero(&linear!(|one| [one.times::<X>()]));
        Some(Self {
            theta,
            sigma,
            scale: ratio.sqrt().into_option()?,
            d: (theta3 - sigma.double()) * ratio.invert_or_zero(),
            xi: std::marker::PhantomData,
        })
    }
}

/// The point (e/g, h/f).
fn from_fractions<F: RawField>(e: &F, [f, g, h]: &[F; 3]) -> [F; 4] {
    [
        e.mul_reduced(f),
        g.mul_reduced(h),
        e.mul_reduced(h),
        f.mul_reduced(g),
    ]
}

impl<F: RawField, X: NonResidue> Law<F, 4> for Edwards<F, X> {
    const NAME: &'static str = "twisted Edwards";

    fn enter(&self, &[x, y, z]: &[F; 3]) -> [F; 4] {
        let (s, sigma) = (x - self.theta * z, self.sigma * z);
        let point = from_fractions(&(self.scale * s), &[s + sigma, y, s - sigma]);
        or_neutral(point, &z)
    }

    fn leave(&self, &[x, y, _, z]: &[F; 4]) -> [F; 3] {
        let (w, below) = (self.sigma * (z + y), z - y);
        [(w + self.theta * below) * x, w * self.scale * z, below * x]
    }

    fn negate(&[x, y, t, z]: &[F; 4]) -> [F; 4] {
        [-x, y, -t, z]
    }

    /// 4 products and 4 squares.
    #[inline(never)]
    fn double(&self, [x, y, _, z]: &[F; 4]) -> [F; 4] {
        let (xx, yy, zz) = (
            &x.square_reduced(),
            &y.square_reduced(),
            &z.square_reduced(),
        );
        let axx: &F = &linear!(|xx| [xx.times::<X>()]);
        let rest = &linear!(|axx, yy, zz| [axx + yy - zz.by::<2>(), axx + yy, axx - yy]);
        from_fractions(&twice([x, y], [xx, yy]), rest)
    }

    /// 10 products.
    #[inline(never)]
    fn add(&self, [x1, y1, t1, z1]: &[F; 4], [x2, y2, t2, z2]: &[F; 4]) -> [F; 4] {
        let (xx, yy) = (&x1.mul_reduced(x2), &y1.mul_reduced(y2));
        let (tt, zz) = (
            &t1.mul_reduced(t2).mul_reduced(&self.d),
            &z1.mul_reduced(z2),
        );
        let rest = &linear!(|xx, yy, tt, zz| [zz - tt, zz + tt, yy - xx.times::<X>()]);
        from_fractions(&cross([x1, y1], [x2, y2], [xx, yy]), rest)
    }
}
