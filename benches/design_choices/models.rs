//! Other models of y² = x³ + B, after Bos, Costello and Naehrig, *Exponentiating in Pairing Groups*.
//!
//! The maps go to and from homogeneous coordinates, without an inversion. All additions but the
//! Jacobian one are unified, as the engine's is.

use num_bigint::BigUint;
use sextic::__internals::pass;
use sextic::field::{Field, PrimeField};
use sextic::tower::NonResidue;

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

fn integer<F: Field>(n: u64) -> F {
    F::ONE.scale(&F::Prime::from_u64(n))
}

/// A cube root, by a search of the 3-Sylow subgroup, which is tiny on these curves.
fn cube_root<F: Field>(x: F) -> Option<F> {
    let words = F::Prime::MODULUS.iter().rev();
    let p = words.fold(BigUint::ZERO, |high, &word| (high << 64u32) + word);
    let (mut rest, mut sylow) = (p.pow(F::DEGREE as u32) - 1u8, 1);
    let power = |x: F, exponent: &BigUint| x.pow_vartime(&exponent.to_u64_digits());
    let third = &rest / 3u8;
    while &rest % 3u8 == BigUint::ZERO {
        (rest, sylow) = (rest / 3u8, sylow * 3);
    }
    let mut elements = (2..).map(|n| F::from_coefficients(|i| F::Prime::from_u64(n + i as u64)));
    let generator = power(elements.find(|&g| power(g, &third) != F::ONE)?, &rest);
    let guess = power(x, &BigUint::from(3u8).modinv(&rest)?);
    let roots = std::iter::successors(Some(guess), |&root| Some(root * generator));
    roots.take(sylow).find(|&root| root.square() * root == x)
}

/// a₀b₀ − a₁b₁, in one reduction.
#[inline(never)]
fn difference<F: Field>(a: [&F; 2], b: [&F; 2]) -> F {
    let (first, second) = (&a[0].mul_wide(b[0]), &a[1].mul_wide(b[1]));
    F::reduce(&mut pass!(|first, second| [first - second]))
}

/// a₀b₁ + a₁b₀, given a₀b₀ and a₁b₁.
#[inline(never)]
fn cross<F: Field>(a: [&F; 2], b: [&F; 2], [first, second]: [&F; 2]) -> F {
    let all = &F::reduce(&mut F::mul_sums(a, b));
    pass!(|all, first, second| [all - first - second])
}

/// 2ab, given a² and b².
#[inline(never)]
fn twice<F: Field>([a, b]: [&F; 2], [aa, bb]: [&F; 2]) -> F {
    let all = &F::squared(&pass!(|a, b| [a + b]));
    pass!(|all, aa, bb| [all - aa - bb])
}

/// The extended point (X : Y : T : Z), or (0 : 1 : 0 : 1) if the Weierstrass point has `z` = 0.
fn or_neutral<F: Field>(mut point: [F; 4], z: &F) -> [F; 4] {
    for i in [1, 3] {
        point[i].conditional_assign(&F::ONE, z.is_zero());
    }
    point
}

/// (X/Z², Y/Z³) on the curve itself: the slides' yardstick. Its addition fails on equal points and
/// on the identity.
#[derive(Clone, Copy)]
pub struct Jacobian;

impl<F: Field> Law<F, 3> for Jacobian {
    const NAME: &'static str = "Jacobian";
    const UNIFIED: bool = false;

    fn enter(&self, &[x, y, z]: &[F; 3]) -> [F; 3] {
        [x * z, y * z.square(), z]
    }

    fn leave(&self, &[x, y, z]: &[F; 3]) -> [F; 3] {
        [x * z, y, z.square() * z]
    }

    fn negate(&[x, y, z]: &[F; 3]) -> [F; 3] {
        [x, -y, z]
    }

    /// 3 products and 4 squares.
    #[inline(never)]
    fn double(&self, [x, y, z]: &[F; 3]) -> [F; 3] {
        let (xx, yy) = (&x.squared(), &y.squared());
        let [slope, yy2, y2]: &[F; 3] = &pass!(|xx, yy, y| [xx.by(3), yy.by(2), y.by(2)]);
        let (s, square) = (&x.product(yy2).double(), &slope.squared());
        let x: &F = &pass!(|square, s| [square - s.by(2)]);
        let (left, right) = (&slope.mul_wide(&(*s - *x)), &yy2.square_wide());
        let y = F::reduce(&mut pass!(|left, right| [left - right.by(2)]));
        [*x, y, y2.product(z)]
    }

    /// 12 products and 4 squares.
    #[inline(never)]
    fn add(&self, [x1, y1, z1]: &[F; 3], [x2, y2, z2]: &[F; 3]) -> [F; 3] {
        let (zz1, zz2) = (&z1.squared(), &z2.squared());
        let (u, s) = (&x1.product(zz2), &y1.product(z2).product(zz2));
        let (run, rise) = (&(x2.product(zz1) - *u), &(y2.product(z1).product(zz1) - *s));
        let (hh, rr) = (&run.squared(), &rise.squared());
        let (hhh, v) = (&hh.product(run), &hh.product(u));
        let x: F = pass!(|rr, hhh, v| [rr - hhh - v.by(2)]);
        let y = difference([rise, s], [&(*v - x), hhh]);
        [x, y, z1.product(z2).product(run)]
    }
}

/// X³ + Y³ + cZ³ = 0, where B = −432c².
#[derive(Clone, Copy)]
pub struct Hessian<F> {
    c: F,
    c12: F,
}

impl<F: Field> Hessian<F> {
    /// It exists if B is a square.
    pub fn new(b: F) -> Option<Self> {
        let c = (-b * integer::<F>(432).inverse()).sqrt().into_option()?;
        let c12 = c * integer(12);
        Some(Self { c, c12 })
    }
}

impl<F: Field> Law<F, 3> for Hessian<F> {
    const NAME: &'static str = "Hessian";

    fn enter(&self, [x, y, z]: &[F; 3]) -> [F; 3] {
        let cz = &self.c12.product(z);
        pass!(|x, y, cz| [cz.by(3) + y, cz.by(3) - y, x.by(-6)])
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
        let (a, b) = (&x.squared().product(x), &y.squared().product(y));
        let [u, v, w]: &[F; 3] = &pass!(|a, b| [a.by(-2) - b, a + b.by(2), a - b]);
        [y.product(u), x.product(v), z.product(w)]
    }

    /// 13 products.
    #[inline(never)]
    fn add(&self, [x1, y1, z1]: &[F; 3], [x2, y2, z2]: &[F; 3]) -> [F; 3] {
        let (xx, yy) = (&x1.product(x2), &y1.product(y2));
        let zz = &z1.product(z2).product(&self.c);
        let (xz, yx, zy) = (&x1.product(z2), &y1.product(x2), &z1.product(y2));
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

impl<F: Field> Quartic<F> {
    /// It exists if −B is a cube.
    pub fn new(b: F) -> Option<Self> {
        let theta = cube_root(-b)?;
        let a2 = -theta * integer(3) * integer::<F>(2).inverse();
        let d = a2 * theta * integer::<F>(8).inverse();
        Some(Self { theta, a2, d })
    }
}

impl<F: Field> Law<F, 4> for Quartic<F> {
    const NAME: &'static str = "Jacobi quartic";

    /// With s = x − θ and n = y²/s, the point is (2y/n, (2x + θ)s/n − 1).
    fn enter(&self, &[x, y, z]: &[F; 3]) -> [F; 4] {
        let (root, z2) = (self.theta * z, z.double());
        let (s, n) = (x - root, x * (x + root) + root.square());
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
        let (xx, yy, zz) = (&x.squared(), &y.squared(), &z.squared());
        let (u, axx) = (&twice([x, y], [xx, yy]), &self.a2.product(xx));
        let w: &F = &pass!(|yy, axx| [yy - axx]);
        let v: &F = &pass!(|zz, w| [zz.by(2) - w]);
        let (z, half) = (&v.squared(), &yy.product(w));
        [
            u.product(v),
            pass!(|half, z| [half.by(2) - z]),
            u.squared(),
            *z,
        ]
    }

    /// 12 products and 2 squares.
    #[inline(never)]
    fn add(&self, [x1, y1, t1, z1]: &[F; 4], [x2, y2, t2, z2]: &[F; 4]) -> [F; 4] {
        let (xx, yy) = (&x1.product(x2), &y1.product(y2));
        let (tt, zz) = (&t1.product(t2), &z1.product(z2));
        let u = &cross([x1, y1], [x2, y2], [xx, yy]);
        let tz = &cross([t1, z1], [t2, z2], [tt, zz]);
        let (dtt, dxx, axx) = (
            &self.d.product(tt),
            &self.d.product(xx),
            &self.a2.product(xx),
        );
        let [v, left, right, dxx]: &[F; 4] =
            &pass!(|zz, dtt, yy, axx, dxx| [zz - dtt, yy + axx, zz + dtt, dxx.by(-2)]);
        let y = difference([left, dxx], [right, tz]);
        [u.product(v), y, u.squared(), v.squared()]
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

impl<F: Field, X: NonResidue> Edwards<F, X> {
    /// It exists if −B is a cube, and 3 and a/ξ are squares.
    pub fn new(b: F) -> Option<Self> {
        let (theta, one) = (cube_root(-b)?, &F::ONE);
        let sigma = theta * integer::<F>(3).sqrt().into_option()?;
        let theta3 = theta * integer(3);
        let ratio = (theta3 + sigma.double()) * F::inverse(&pass!(|one| [one.times::<X>()]));
        Some(Self {
            theta,
            sigma,
            scale: ratio.sqrt().into_option()?,
            d: (theta3 - sigma.double()) * ratio.inverse(),
            xi: std::marker::PhantomData,
        })
    }
}

/// The point (e/g, h/f).
fn from_fractions<F: Field>(e: &F, [f, g, h]: &[F; 3]) -> [F; 4] {
    [e.product(f), g.product(h), e.product(h), f.product(g)]
}

impl<F: Field, X: NonResidue> Law<F, 4> for Edwards<F, X> {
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
        let (xx, yy, zz) = (&x.squared(), &y.squared(), &z.squared());
        let axx: &F = &pass!(|xx| [xx.times::<X>()]);
        let rest = &pass!(|axx, yy, zz| [axx + yy - zz.by(2), axx + yy, axx - yy]);
        from_fractions(&twice([x, y], [xx, yy]), rest)
    }

    /// 10 products.
    #[inline(never)]
    fn add(&self, [x1, y1, t1, z1]: &[F; 4], [x2, y2, t2, z2]: &[F; 4]) -> [F; 4] {
        let (xx, yy) = (&x1.product(x2), &y1.product(y2));
        let (tt, zz) = (&t1.product(t2).product(&self.d), &z1.product(z2));
        let rest = &pass!(|xx, yy, tt, zz| [zz - tt, zz + tt, yy - xx.times::<X>()]);
        from_fractions(&cross([x1, y1], [x2, y2], [xx, yy]), rest)
    }
}
