//! Key generation.

use ark_ec::short_weierstrass::Affine;
use ark_ff::{PrimeField as ArkPrimeField, UniformRand};
use ark_groth16::{ProvingKey, VerifyingKey};
use ark_relations::gr1cs::{
    ConstraintSynthesizer, ConstraintSystemRef, Matrix, R1CS_PREDICATE_LABEL, SynthesisMode,
};
use ark_std::rand::{Rng, RngCore};
use sextic::curves::Projective;
use sextic::fft::Domain;
use sextic::prelude::*;
use sextic::{FixedBase, Scalar, slices};
use zeroize::Zeroizing;

use super::Error;
use super::constraints::{domain_size, synthesize};
use crate::convert::import_scalar;
use crate::{Convert, Group, Supported, threads};

/// Secret scalars. A list is created at its full length, so that no reallocation leaves a copy behind.
type Secrets<C> = Zeroizing<Vec<Scalar<C>>>;

/// A new key for a circuit. It equals that of arkworks' `generate_random_parameters_with_reduction` under the
/// default reduction, and takes the same numbers from `rng`, which must be cryptographically secure.
///
/// Whoever learns the secrets α, β, γ, δ and τ can forge proofs. They never enter arkworks' arithmetic: all work on
/// them takes constant time, and they and the lists derived from them are wiped. That cannot reach copies in
/// registers and on the stack, or the state of `rng`.
///
/// # Errors
///
/// If synthesis fails, or the circuit is malformed, is not R1CS or is too large for the curve.
pub fn generate_key<E: Supported>(
    circuit: impl ConstraintSynthesizer<E::ScalarField>,
    rng: &mut (impl Rng + ?Sized),
) -> Result<ProvingKey<E>, Error> {
    key_of_system(synthesize(circuit, SynthesisMode::Setup)?, &mut { rng })
}

fn key_of_system<E: Supported>(
    system: ConstraintSystemRef<E::ScalarField>,
    rng: &mut dyn RngCore,
) -> Result<ProvingKey<E>, Error> {
    system.finalize();
    let (instance_len, variables) = (system.num_instance_variables(), system.num_variables());
    let size = domain_size::<E::ScalarField>(system.num_constraints(), instance_len)?;
    let matrices = system.to_matrices()?.remove(R1CS_PREDICATE_LABEL);
    let Some([a, b, c]) = matrices.as_deref() else {
        return Err(Error::NotR1cs);
    };
    drop(system);
    let is_unknown = |row: &Vec<(_, usize)>| row.iter().any(|term| term.1 >= variables);
    if let Some(constraint) =
        (0..a.len()).find(|&i| [a, b, c].iter().any(|matrix| is_unknown(&matrix[i])))
    {
        return Err(Error::UnknownVariable { constraint });
    }

    let [alpha, beta, gamma, delta] = &[(); 4].map(|()| secret::<E::Curve>(rng, |x| *x));
    let g1 = Multiplier::<E::G1Config>::new(E::G1::rand(rng));
    let g2 = Multiplier::<E::G2Config>::new(E::G2::rand(rng));
    let vanishing = |x: &Scalar<E::Curve>| x.pow_vartime([size as u64]) - Scalar::ONE;
    let tau = secret(rng, vanishing);
    let [over_gamma, over_delta] =
        &[gamma, delta].map(|x| Zeroizing::new(x.invert().unwrap_or(Scalar::ZERO)));

    // The values at τ of the domain's Lagrange polynomials are the inverse FFT of the powers of τ.
    let mut lagrange = powers(&Scalar::ONE, &tau, size);
    Domain::new(size)
        .and_then(|domain| threads::ifft(&domain, &mut lagrange))
        .expect("the curve has a domain of that size");
    let [mut a_values, b_values, mut mixed] =
        [a, b, c].map(|matrix| Columns::new(matrix, &lagrange, variables));
    // The reduction adds the constraint x·0 = 0 for each variable x of the instance.
    for variable in 0..instance_len {
        a_values.add(variable, &lagrange[a.len() + variable]);
    }
    for (variable, c) in mixed.values.iter_mut().enumerate() {
        *c += **beta * a_values.values[variable] + **alpha * b_values.values[variable];
        *c *= if variable < instance_len {
            **over_gamma
        } else {
            **over_delta
        };
    }
    let (instance, witness) = mixed.values.split_at(instance_len);
    let h = powers(&(vanishing(&tau) * **over_delta), &tau, size - 1);

    Ok(ProvingKey {
        vk: VerifyingKey {
            alpha_g1: g1.point(alpha),
            beta_g2: g2.point(beta),
            gamma_g2: g2.point(gamma),
            delta_g2: g2.point(delta),
            gamma_abc_g1: g1.list(instance, None),
        },
        beta_g1: g1.point(beta),
        delta_g1: g1.point(delta),
        a_query: g1.list(&a_values.values, Some(&a_values.is_used)),
        b_g1_query: g1.list(&b_values.values, Some(&b_values.is_used)),
        b_g2_query: g2.list(&b_values.values, Some(&b_values.is_used)),
        h_query: g1.list(&h, None),
        l_query: g1.list(witness, None),
    })
}

/// A uniform scalar x for which `test(x)` is not zero. The time shows only how many candidates were refused.
///
/// arkworks draws words until they are below r, and takes them for the Montgomery form x·2^256.
fn secret<C: Curve>(
    rng: &mut dyn RngCore,
    test: impl Fn(&Scalar<C>) -> Scalar<C>,
) -> Zeroizing<Scalar<C>> {
    let over_radix = Scalar::<C>::TWO_INV.pow_vartime([256]);
    let mut bytes = Zeroizing::new([0; 32]);
    loop {
        for word in bytes.as_chunks_mut().0 {
            *word = rng.next_u64().to_le_bytes();
        }
        bytes[31] &= 0xff >> (256 - Scalar::<C>::NUM_BITS);
        if let Ok(form) = Scalar::from_le_bytes(&*bytes) {
            let x = Zeroizing::new(form * over_radix);
            if !bool::from(test(&x).is_zero()) {
                return x;
            }
        }
    }
}

/// first·ratioⁱ for each i below `len`.
fn powers<C: Curve>(first: &Scalar<C>, ratio: &Scalar<C>, len: usize) -> Secrets<C> {
    let mut powers = Zeroizing::new(vec![*first; len]);
    slices::scale_by_powers(&mut powers, *ratio);
    powers
}

/// For each variable, the value at τ of the polynomial that interpolates its column of a matrix.
struct Columns<C: Curve> {
    values: Secrets<C>,
    /// Whether the column has an entry. That is public, and the value of an empty one is zero.
    is_used: Vec<bool>,
}

impl<C: Curve> Columns<C> {
    fn new<F: ArkPrimeField>(matrix: &Matrix<F>, lagrange: &[Scalar<C>], variables: usize) -> Self {
        let mut columns = Self {
            values: Zeroizing::new(vec![Scalar::ZERO; variables]),
            is_used: vec![false; variables],
        };
        for (row, weight) in matrix.iter().zip(lagrange) {
            for (coefficient, variable) in row {
                columns.add(*variable, &(import_scalar::<C>(coefficient) * weight));
            }
        }
        columns
    }

    fn add(&mut self, variable: usize, term: &Scalar<C>) {
        self.values[variable] += term;
        self.is_used[variable] = true;
    }
}

/// Multiplies one public point by secret scalars, in constant time.
struct Multiplier<G: Group>(FixedBase<Projective<G::Model>>);

type ScalarOf<G> = Scalar<<<G as Group>::Model as sextic::curves::Model>::Curve>;

impl<G: Group> Multiplier<G> {
    fn new(base: ark_ec::short_weierstrass::Projective<G>) -> Self {
        Self(FixedBase::new(
            &base
                .to_sextic()
                .expect("arkworks draws points of the group"),
        ))
    }

    fn point(&self, scalar: &ScalarOf<G>) -> Affine<G> {
        Affine::from_sextic(&(&self.0 * scalar).into())
    }

    /// The multiple by each scalar. Where `is_used` is false, the scalar is known to be zero.
    fn list(&self, scalars: &[ScalarOf<G>], is_used: Option<&[bool]>) -> Vec<Affine<G>> {
        let mut points = vec![Affine::identity(); scalars.len()];
        threads::chunks(&mut points, |first, points| {
            // The affine points are public, but their projective coordinates tell of the scalars.
            let mut multiples = Zeroizing::new(vec![Projective::identity(); points.len()]);
            for (index, multiple) in (first..).zip(multiples.iter_mut()) {
                if is_used.is_none_or(|is_used| is_used[index]) {
                    *multiple = &self.0 * scalars[index];
                }
            }
            let mut affine = vec![Default::default(); points.len()];
            Projective::batch_normalize(&multiples, &mut affine);
            (points.iter_mut().zip(&affine))
                .for_each(|(point, affine)| *point = Affine::from_sextic(affine));
        });
        points
    }
}
