//! A polynomial commitment of Kate, Zaverucha and Goldberg, and its opening at one point.

use std::iter::successors;

use sextic::{G1, G1Affine, G2, G2Affine, Scalar, pairing_check_vartime, prelude::*};

/// \[τ^i\]g1 for each coefficient, and \[τ\]g2.
struct Setup<C: Curve> {
    powers: Vec<G1Affine<C>>,
    tau: G2Affine<C>,
}

impl<C: Curve> Setup<C> {
    /// Whoever knows τ can forge openings. A real setup comes from a ceremony.
    fn new(coefficients: usize) -> Self {
        let tau = Scalar::<C>::random(&mut rand::rng());
        let powers = successors(Some(G1::<C>::generator()), |&p| Some(p * tau));
        Self {
            powers: powers.take(coefficients).map(Into::into).collect(),
            tau: (G2::generator() * tau).into(),
        }
    }

    /// \[f(τ)\]g1, unless f is too long. The lowest coefficient comes first, and none is secret.
    fn commit(&self, f: &[Scalar<C>]) -> Option<G1<C>> {
        G1::msm_vartime(self.powers.get(..f.len())?, f).ok()
    }

    /// y = f(z), and as its proof a commitment to (f − y)/(X − z).
    fn open(&self, f: &[Scalar<C>], z: Scalar<C>) -> Option<(Scalar<C>, G1<C>)> {
        // The steps of Horner's rule are the quotient's coefficients, and at last y.
        let (mut steps, mut y) = (f.to_vec(), Scalar::ZERO);
        for step in steps.iter_mut().rev() {
            y = y * z + *step;
            *step = y;
        }
        Some((y, self.commit(steps.get(1..).unwrap_or_default())?))
    }

    /// Whether f(τ) − y + z·q(τ) = τ·q(τ), in the exponent.
    fn verify(&self, commitment: G1<C>, z: Scalar<C>, y: Scalar<C>, proof: G1<C>) -> bool {
        let left = commitment - G1::generator() * y + proof * z;
        pairing_check_vartime(&[
            (left.into(), G2Affine::generator()),
            ((-proof).into(), self.tau),
        ])
    }
}

fn main() {
    let setup = Setup::<sextic::Bls12_381>::new(16);
    let f = [5, 1, 0, 1].map(Scalar::from); // X³ + X + 5
    let commitment = setup.commit(&f).expect("the setup is long enough");

    let z = Scalar::from(3);
    let (y, proof) = setup.open(&f, z).expect("the setup is long enough");
    assert_eq!(y, Scalar::from(35));
    assert!(setup.verify(commitment, z, y, proof));
    assert!(!setup.verify(commitment, z, y + Scalar::ONE, proof));
    println!("commitment {commitment}\nf(3)       {y}\nproof      {proof}");
}

#[test]
fn runs() {
    main();
}
