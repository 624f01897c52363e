//! Operations against those of arkworks, on the curves that both libraries have.
//!
//! arkworks does not take constant time, so its inversions and its group law are compared with our `_vartime`
//! calls, and its sums of field elements, which branch, with nothing.
//! It uses its assembly only with `RUSTFLAGS='-C target-feature=+bmi2,+adx'`.

use std::hint::black_box as opaque;

use ark_ec::pairing::Pairing;
use ark_ec::{CurveGroup, VariableBaseMSM};
use ark_ff::UniformRand;
use ark_poly::{EvaluationDomain, Radix2EvaluationDomain};
use ark_serialize::{CanonicalDeserialize, CanonicalSerialize};
use ark_std::test_rng;
use bench_support::{pairs, points, scalars};
use sextic::curves::{Affine, Model, OnCurve, OnTwist, Projective};
use sextic::fft::Domain;
use sextic::{Curve, pairing, slices};

use crate::table::{Sweep, each};

/// Random values, the same in every run.
pub fn random<T: UniformRand>(count: usize) -> Vec<T> {
    let rng = &mut test_rng();
    each(0..count, |_| T::rand(rng))
}

/// Distinct points, in far less time than random ones take.
pub fn their_points<G: CurveGroup>(count: usize) -> Vec<G::Affine> {
    let first = random::<G>(1)[0];
    let multiples = std::iter::successors(Some(first), |&p| Some(p.double() + first));
    G::normalize_batch(&Vec::from_iter(multiples.take(count)))
}

pub fn rows<C: Curve, E: Pairing>(sweep: &mut Sweep) {
    let ((p, q), a, b) = (
        &pairs::<C>(1)[0],
        random::<E::G1Affine>(1)[0],
        random::<E::G2Affine>(1)[0],
    );
    row!(sweep, "pairing" => pairing(p, q), "arkworks" => E::pairing(a, b));
    let (g, h) = (&pairing(p, q), E::pairing(a, b));
    let (s, t) = (&scalars::<C>(1)[0], random::<E::ScalarField>(1)[0]);
    row!(sweep, "GT mul_vartime" => g.mul_vartime(s), "arkworks" => h * t);
    field::<_, E::ScalarField>(sweep, "Fr", &s.to_field());
    field::<_, E::BaseField>(sweep, "Fp", &p.x());
    field::<_, <E::G2 as CurveGroup>::BaseField>(sweep, "Fq", &q.x());
    field::<_, E::TargetField>(sweep, "Fk", &g.to_field());
    group::<OnCurve<C>, E::G1>(sweep, "G1");
    group::<OnTwist<C>, E::G2>(sweep, "G2");
    lists_of_scalars::<C, E::ScalarField>(sweep);
}

fn field<F: sextic::field::Field, A: ark_ff::Field>(sweep: &mut Sweep, field: &str, x: &F) {
    let y = &random::<A>(1)[0];
    row!(sweep, "{field} *" => *opaque(x) * opaque(x), "arkworks" => *opaque(y) * opaque(y));
    row!(sweep, "{field} square" => opaque(x).square(), "arkworks" => opaque(y).square());
    row!(sweep, "{field} invert_vartime" => opaque(x).invert_vartime(), "arkworks" => opaque(y).inverse());
}

fn group<M: Model<Curve: Curve>, G: CurveGroup>(sweep: &mut Sweep, group: &str) {
    let (points, scalars) = (points::<M>(256), scalars(256));
    let (theirs, their_scalars) = (their_points::<G>(256), random::<G::ScalarField>(256));
    let (p, q) = (Projective::from(points[0]), G::from(theirs[0]));
    row!(sweep, "{group} mul_vartime" => p.mul_vartime(&scalars[0]), "arkworks" => q * their_scalars[0]);
    let (bytes, mut their_bytes) = (&points[0].to_compressed(), Vec::new());
    theirs[0].serialize_compressed(&mut their_bytes).unwrap();
    row!(sweep, "{group} from_compressed" => Affine::<M>::from_compressed(bytes).unwrap(),
        "arkworks" => G::Affine::deserialize_compressed(&*their_bytes).unwrap());
    for n in [1, 2, 16, 64, 256] {
        let (points, theirs) = (&points[..n], &theirs[..n]);
        row!(sweep, "{group} sum_vartime, {n}" => Projective::sum_vartime(points), "arkworks" => theirs.iter().sum::<G>());
        row!(sweep, "{group} msm_vartime, {n}" => Projective::msm_vartime(points, &scalars[..n]),
            "arkworks" => <G as VariableBaseMSM>::msm(theirs, &their_scalars[..n]));
    }
}

fn lists_of_scalars<C: Curve, F: ark_ff::PrimeField>(sweep: &mut Sweep) {
    let (ours, theirs) = (scalars::<C>(1024), random::<F>(1024));
    for n in [1, 2, 4, 8, 16, 32, 64, 1024] {
        let (a, b) = (&mut ours[..n].to_vec(), &mut theirs[..n].to_vec());
        let (domain, their_domain) = (
            Domain::<C>::new(n).unwrap(),
            Radix2EvaluationDomain::<F>::new(n).unwrap(),
        );
        row!(sweep, "fft, {n}" => domain.fft(a), "arkworks" => their_domain.fft_in_place(b));
        row!(sweep, "ifft, {n}" => domain.ifft(a), "arkworks" => their_domain.ifft_in_place(b));
        row!(sweep, "slices::invert, {n}" => slices::invert(a), "arkworks" => ark_ff::batch_inversion(b));
    }
}
