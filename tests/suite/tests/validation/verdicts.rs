//! A verdict that is dropped gets a warning. This file does not compile if one of them goes unnoticed.
#![deny(unfulfilled_lint_expectations)]

use sextic::{Curve, G1, G1Affine, G2Affine, Gt};

macro_rules! each_warns {
    ($($verdict:expr),* $(,)?) => {$(
        #[expect(unused_must_use)]
        $verdict;
    )*};
}

fn _dropped<C: Curve>(p: G1Affine<C>, q: G2Affine<C>, sum: G1<C>, f: Gt<C>) {
    each_warns!(
        p.is_identity(),
        p.is_on_curve(),
        p.is_torsion_free(),
        sum.is_identity(),
        sum.is_torsion_free(),
        f.is_identity(),
        f.is_torsion_free(),
        sextic::pairing_check(&[(p, q)]),
    );
    #[cfg(feature = "parallel")]
    each_warns!(sextic::parallel::pairing_check(&[(p, q)]));
}
