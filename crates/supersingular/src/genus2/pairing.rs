//! η_T with T = −2^((3m+1)/2) − 1, by octupling (Barreto, Galbraith, Ó hÉigeartaigh and Scott).
//!
//! The distortion map is ψ(x, y) = (x + w, y + (w⁴ + 1)x² + (w⁴ + w²)x + s₀).

use super::super::field::{ArtinSchreier, Char2, Extendable, Sextic, SmallCharacteristic, Tower};
use super::super::{FiniteField, Group};
use super::{Divisor, Genus2};

pub type Fq12<F> = ArtinSchreier<Sextic<F>>;

/// The function y + c₀ + c₁x + c₂x², plus x³ if `cubic`.
struct Line<F> {
    c: [F; 3],
    cubic: bool,
}

/// The second argument (u, v), ready to be evaluated at: with z a root of u, the residues of z,
/// z², z³ and v(z) in the basis (1, z).
struct Image<F> {
    residues: [[F; 4]; 2],
    /// u₀ and u₁, if u is quadratic.
    quadratic: Option<[F; 2]>,
}

impl<F: Char2> Image<F> {
    fn new<C: Genus2<Fq = F>>(divisor: &Divisor<C>) -> Self {
        let ([u0, u1, _], [v0, v1]) = (divisor.u, divisor.v);
        if divisor.degree() == 1 {
            let residues = [[u0, u0.square(), u0.square() * u0, v0], [F::ZERO; 4]];
            Self {
                residues,
                quadratic: None,
            }
        } else {
            let residues = [
                [F::ZERO, u0, u0 * u1, v0],
                [F::ONE, u1, u1.square() + u0, v1],
            ];
            Self {
                residues,
                quadratic: Some([u0, u1]),
            }
        }
    }

    /// The line at ψ(z, v(z)) is g₀ + g₁z + s₀, with g₀ and g₁ in Fq⁶. Returns gᵢ.
    fn component(&self, line: &Line<F>, i: usize) -> Sextic<F> {
        let ([z, z2, z3, v], [c0, c1, c2], o) = (self.residues[i], line.c, F::ZERO);
        let mut g = Sextic([v + z2 + c2 * z2 + c1 * z, o, z, o, z2 + z, o]);
        if i == 0 {
            g = g + Sextic([c0, c1, c2, if line.cubic { F::ONE } else { o }, o, o]);
        }
        if line.cubic {
            g + Sextic([z3, z2, z, o, o, o])
        } else {
            g
        }
    }

    /// Multiplies `f` by the line's values at the points of ψ(u, v). None is zero, since z lies in
    /// Fq⁶ and s₀ does not.
    fn absorb(&self, f: &Fq12<F>, line: &Line<F>) -> Fq12<F> {
        let g0 = self.component(line, 0);
        let Some([u0, u1]) = self.quadratic else {
            return f.mul_monic(&g0);
        };
        // The product over both roots is (g₀ + s₀)² + (g₀ + s₀)g₁u₁ + g₁²u₀, so none is needed.
        let g1 = self.component(line, 1);
        let trace = g1.scale(&u1);
        let low = g0 * (g0 + trace) + g1.square().scale(&u0) + Sextic::ONE.mul_by_c();
        *f * ArtinSchreier(low, trace + Sextic::ONE)
    }
}

/// The function whose zeros are 4(R) and the opposite of \[4\]R.
fn quadrupling<F: Char2>([x, y]: &[F; 2]) -> Line<F> {
    let x4 = x.frobenius(2);
    Line {
        c: [y.frobenius(2), x4, x4.square() + x4],
        cubic: true,
    }
}

/// Octuples R, and returns the function that doubles \[4\]R.
fn octupling<F: Char2>([x, y]: &mut [F; 2]) -> Line<F> {
    let (x16, y16) = (x.frobenius(4), y.frobenius(4));
    let x32 = x16.square();
    let x64 = x32.square();
    (*x, *y) = (x64 + F::ONE, y16.frobenius(2) + x64.square() + F::ONE);
    Line {
        c: [y16 + x16 + x16 * x32 + F::ONE, x32 + x16, x32 + F::ONE],
        cubic: false,
    }
}

/// The product over `points` of the Miller functions of −P and |T| = 4·8^((m−1)/2) + 1. Factors in x
/// alone lie in Fq⁶, and are left out.
fn miller<C: Genus2>(points: &[[C::Fq; 2]], image: &Image<C::Fq>) -> Fq12<C::Fq> {
    let starts: Vec<_> = points.iter().map(|&[x, y]| [x, y + C::Fq::ONE]).collect();
    let mut multiples = starts.clone();
    let quadruple = |f: Fq12<C::Fq>, multiples: &[[C::Fq; 2]]| {
        multiples
            .iter()
            .fold(f.pow_ell(2), |f, r| image.absorb(&f, &quadrupling(r)))
    };
    let mut f = Fq12::ONE;
    for _ in 0..C::Fq::M / 2 {
        f = quadruple(f, &multiples).square();
        for r in &mut multiples {
            f = image.absorb(&f, &octupling(r));
        }
    }
    f = quadruple(f, &multiples);
    for (r, start) in multiples.into_iter().zip(starts) {
        let r = Divisor::<C>::from_point(r);
        let twice = r + r;
        // Three points at most are added, so c is at most quadratic.
        if let (_, Some(c)) = (twice + twice).cantor(&Divisor::from_point(start)) {
            f = image.absorb(
                &f,
                &Line {
                    c: c.low(),
                    cubic: false,
                },
            );
        }
    }
    f
}

/// The exponent is (q⁶ − 1)(q² + 1)(q² + q + 1 − (q + 1)·2^((m+1)/2)). After its first factor,
/// conjugation inverts.
fn final_power<F: Char2>(f: &Fq12<F>) -> Fq12<F> {
    let u = f.conjugate() * f.invert().expect("no factor of the loop is zero");
    let u = u.pow_q(2) * u;
    let v = u.pow_q(1) * u;
    u.pow_q(2) * v * v.pow_ell(F::M.div_ceil(2)).conjugate()
}

/// Octupling needs points, so the first argument is taken apart, by bilinearity. By symmetry, that
/// can be the degenerate one.
pub fn pairing<C: Genus2>(a: &Divisor<C>, b: &Divisor<C>) -> Fq12<C::Fq> {
    const { assert!(matches!(C::Fq::M % 24, 1 | 7 | 17 | 23)) };
    let (first, second) = if a.degree() <= b.degree() {
        (a, b)
    } else {
        (b, a)
    };
    if *first == Divisor::IDENTITY {
        return Fq12::ONE;
    }
    final_power(&miller::<C>(&first.summands(), &Image::new(second)))
}
