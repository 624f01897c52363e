//! The sextic extension, with one element in each lane of its carrier.

use super::{
    Fk, Frobenius, High, Line, LineShape, Low, NonResidue, Quadratic, Sextic, Target, cyclotomic,
    lines,
};
use crate::field::carrier::{Carrier, Each, Mask, Ring, Vector, pass};
use crate::field::{Field, PrimeField};

/// The fields of a pairing: Fp, then Fq of degree e = k/6, then `Fq[w]/(w⁶ − ξ)`.
pub trait Tower: 'static {
    /// The prime field.
    type Fp: PrimeField;
    /// The field of the twist.
    type Fq: Field<Prime = Self::Fp>;
    /// ξ, which is neither a square nor a cube in Fq.
    type Xi: NonResidue;

    /// Fq over another carrier.
    #[doc(hidden)]
    type FqOver<K: Carrier>: Ring<Base = K, Cpu = K::Cpu>;
    /// The lane carrier of Fp.
    #[doc(hidden)]
    type Lanes: Carrier;
    /// For each power of p from 1 to e, the k − 1 Fp coefficients of its Frobenius constants.
    #[doc(hidden)]
    const FROBENIUS: &'static [u64];

    /// f^(p^power).
    fn frobenius(f: &Fk<Self>, power: usize) -> Fk<Self>
    where
        Self: Sized,
    {
        f.frobenius_power::<Self>(power)
    }
}

/// A field `Fq[w]/(w⁶ − ξ)`.
pub trait SexticExtension: Field {
    /// Fq.
    type Subfield: Field;

    /// The element with these coefficients of w⁰ to w⁵.
    fn from_powers(coefficients: [Self::Subfield; 6]) -> Self;

    /// The coefficients of w⁰ to w⁵.
    fn to_powers(&self) -> [Self::Subfield; 6];

    /// The image under w ↦ −w.
    #[must_use]
    fn conjugate(&self) -> Self;
}

impl<F: Field, X: NonResidue> SexticExtension for Sextic<F, X> {
    type Subfield = F;

    fn from_powers(coefficients: [F; 6]) -> Self {
        from_fn(|j| coefficients[j])
    }

    fn to_powers(&self) -> [F; 6] {
        powers(self).each(|c| *c)
    }

    fn conjugate(&self) -> Self {
        self.conjugated()
    }
}

/// The coefficients of w⁰ to w⁵.
#[inline(always)]
pub(super) fn powers<F, X>(f: &Sextic<F, X>) -> [&F; 6] {
    let [a, b, c] = &f.0;
    [&a.0[0], &b.0[0], &c.0[0], &a.0[1], &b.0[1], &c.0[1]]
}

/// Σ coefficient(j)·w^j.
fn from_fn<F: Copy, X: Copy>(coefficient: impl Fn(usize) -> F) -> Sextic<F, X> {
    Sextic::new([0, 1, 2].each(|j| Quadratic::new([coefficient(j), coefficient(j + 3)])))
}

impl<F: Ring, X: NonResidue> Target for Sextic<F, X> {
    type Cpu = F::Cpu;
    type Line = Line<F>;
    type Compressed = cyclotomic::Compressed<F, X>;

    const ELEMENTS: usize = F::Base::LANES;
    const DECOMPRESSION_COST: [usize; 2] = [
        if F::Base::LANES == 1 {
            32 / F::DEGREE
        } else {
            16 / F::DEGREE
        },
        4,
    ];

    fn identity(cpu: F::Cpu) -> Self {
        Self::one(cpu)
    }

    fn enter(cpu: F::Cpu, elements: [&[u64]; 4]) -> Self {
        Self::pack(cpu, elements)
    }

    fn leave<T: Tower>(&self) -> [Fk<T>; 4] {
        self.unpack()
    }

    #[inline(always)]
    fn either(a: &Self, b: &Self, mask: Mask) -> Self {
        Self::select(a, b, mask)
    }

    #[inline(always)]
    fn times(&self, other: &Self) -> Self {
        self.product(other)
    }

    #[inline(always)]
    fn times_self(&self) -> Self {
        self.squared()
    }

    #[inline(never)]
    fn conjugated(&self) -> Self {
        let [f0, f1, f2, f3, f4, f5] = powers(self);
        pass!(|f0, f1, f2, f3, f4, f5| [f0, -f3, -f1, f4, f2, -f5])
    }

    #[inline(never)]
    fn mapped(&self, map: Frobenius) -> Self {
        from_fn(|j| {
            let image = powers(self)[j].frobenius(map.power, map.below);
            if j == 0 {
                image
            } else {
                image.product(&F::constant(image.cpu(), map.gamma(j)))
            }
        })
    }

    #[inline(always)]
    fn inverted(&self, _: Frobenius) -> Self {
        self.inverse()
    }

    #[inline(always)]
    fn times_line<S: LineShape>(&self, line: &Line<F>) -> Self {
        if const { S::MONIC } {
            lines::times_monic_line::<F, X, S>(self, line)
        } else {
            lines::times_line::<F, X, S>(self, line)
        }
    }

    #[inline(always)]
    fn from_lines<S: LineShape>(a: &Line<F>, b: &Line<F>) -> Self {
        if const { S::LOW } {
            lines::line_by_line::<F, X, Low>(a, b)
        } else {
            lines::line_by_line::<F, X, High>(a, b)
        }
    }

    #[inline(always)]
    fn cyclotomic_square(&self) -> Self {
        cyclotomic::square(self)
    }

    fn compress(&self) -> Self::Compressed {
        [self.0[1], self.0[2]]
    }

    #[inline(always)]
    fn square_compressed(compressed: &Self::Compressed) -> Self::Compressed {
        cyclotomic::square_compressed(compressed)
    }

    fn decompress(compressed: &[Self::Compressed], each: impl FnMut(usize, &Self)) {
        cyclotomic::decompress(compressed, each);
    }
}
