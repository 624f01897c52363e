//! Towers of quadratic and cubic extensions, up to the sextic extension that holds GT.
//!
//! Each formula is written once and runs on every back end. Intermediate products are not reduced modulo p at
//! any level of the tower, so a multiplication in a field of degree k costs only k reductions.
//!
//! ```
//! use sextic::field::{Fp, Modulus};
//! use sextic::prelude::*;
//! use sextic::tower::{Quadratic, Small};
//!
//! struct Mersenne61;
//! impl Modulus<1> for Mersenne61 {
//!     const P: [u64; 1] = [(1 << 61) - 1];
//! }
//! type F = Fp<Mersenne61, 1>;
//! type Complex = Quadratic<F, Small<-1, 0>>;
//!
//! let i = Complex::new([F::ZERO, F::ONE]);
//! assert_eq!(i.square(), -Complex::ONE);
//! ```

pub(crate) mod chains;
mod cubic;
pub(crate) mod cyclotomic;
mod frobenius;
#[allow(missing_docs)]
pub(crate) mod lines;
mod order;
mod quadratic;
mod sextic;
mod sqrt;
#[allow(missing_docs)]
pub(crate) mod target;

pub use cubic::CubicExtension;
pub(crate) use lines::{Line, LineShape, Sparse013, Sparse023};
pub use order::CoefficientOrder;
pub use quadratic::QuadraticExtension;
#[doc(hidden)]
pub use sextic::Generated;
pub use sextic::{SexticExtension, Tower};
pub(crate) use target::{Frobenius, Target, TargetOver};

use crate::field::backend::{Elements, linear};
pub use crate::field::backend::{Extension, NonResidue, Small};
use crate::field::{Field, PrimeField, StepCheck, TowerStep};

/// `T[x]/(x² − R)`. It is a field if `R` is not a square in `T`. Otherwise a program that takes an
/// inverse, a root or a Frobenius map in it does not build.
///
/// ```compile_fail,E0080
/// # use sextic::{Bn254, curves::fields::Fq, prelude::*, tower::{Quadratic, Small}};
/// // 1 + u is a square in Fp2 of BN254.
/// let _ = Quadratic::<Fq<Bn254>, Small<1, 1>>::ONE.invert();
/// ```
pub type Quadratic<T, R> = Extension<T, 2, R>;

/// `T[x]/(x³ − R)`. It is a field if `R` is not a cube in `T`. Otherwise a program that takes an
/// inverse, a root or a Frobenius map in it does not build.
///
/// ```
/// # use sextic::{Bn254, curves::fields::Fq, prelude::*, tower::{Cubic, Small}};
/// let _ = Cubic::<Fq<Bn254>, Small<9, 1>>::ONE.frobenius_map(1);
/// ```
///
/// ```compile_fail,E0080
/// # use sextic::{Bn254, curves::fields::Fq, prelude::*, tower::{Cubic, Small}};
/// let _ = Cubic::<Fq<Bn254>, Small<8, 0>>::ONE.frobenius_map(1);
/// ```
pub type Cubic<T, R> = Extension<T, 3, R>;

/// `Fq[w]/(w⁶ − Xi)`, as a cubic extension of `Fq[w³]`. It stores the coefficients of w⁰, w³, w¹,
/// w⁴, w² and w⁵ in that order; [`SexticExtension`] gives them by power.
pub type Sextic<Fq, Xi> = Cubic<Quadratic<Fq, Xi>, Small<0, 1>>;

/// The field of degree k at the top of a [`Tower`].
pub type Fk<T> = Sextic<<T as Tower>::Fq, <T as Tower>::Xi>;

/// Describes the extension of `T` to `T[x]/(x^D − R)`, for the checks at compile time.
const fn step_above<T: Field, const D: usize, R: NonResidue>() -> TowerStep {
    TowerStep {
        degree: D,
        non_residue: [R::A, R::B],
        below: T::LAST_STEP,
    }
}

/// Fails the build unless `T` is a field, and so is its extension `F`.
const fn require_field<T: Field, F: Field>() {
    let () = T::IS_FIELD;
    <F::Prime as PrimeField>::CheckOf::<F>::IS_IRREDUCIBLE
}

/// Multiplies `x` by the non-residue `R`.
fn times<T: Field, R: NonResidue>(x: &T) -> T {
    let x = x.raw();
    T::of_raw(linear!(|x| [x.times::<R>()]))
}

/// Implements comparison, `Debug` and the operators for an extension of degree `$d` of a field.
macro_rules! extension_operators {
    ($d:literal) => {
        use ff::Field as _;
        use subtle::{Choice, ConstantTimeEq};

        impl<T: Field, R: NonResidue> ConstantTimeEq for Extension<T, $d, R> {
            fn ct_eq(&self, other: &Self) -> Choice {
                $crate::field::backend::all_equal(&self.0, &other.0)
            }
        }

        impl<T: Field, R: NonResidue> core::fmt::Debug for Extension<T, $d, R> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                self.0.fmt(f)
            }
        }

        crate::field::field_basics!([T: Field, R: NonResidue] Extension<T, $d, R>,
            zero: Self::new([T::ZERO; $d]),
            one: {
                let mut parts = [T::ZERO; $d];
                parts[0] = T::ONE;
                Self::new(parts)
            }
        );
    };
}
use extension_operators;
