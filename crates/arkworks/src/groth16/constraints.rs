//! The values of the constraints under an assignment, from a circuit or from matrices.
//!
//! With z the assignment, constraint i says that (Az)ᵢ·(Bz)ᵢ = (Cz)ᵢ.

use ark_ff::{Field, PrimeField};
use ark_relations::gr1cs::{
    ConstraintSynthesizer, ConstraintSystem, ConstraintSystemRef, Matrix, OptimizationGoal,
    R1CS_PREDICATE_LABEL, SynthesisError, SynthesisMode, Variable,
};
use sextic::{Curve, Scalar};

use super::{Count, Error};
use crate::convert::import_scalar;
use crate::threads;

/// Runs a circuit as `ark-groth16` does, but leaves its linear combinations nested.
pub(super) fn synthesize<F: Field>(
    circuit: impl ConstraintSynthesizer<F>,
    mode: SynthesisMode,
) -> Result<ConstraintSystemRef<F>, Error> {
    let system = ConstraintSystem::new_ref();
    system.set_optimization_goal(OptimizationGoal::Constraints);
    system.set_mode(mode);
    circuit.generate_constraints(system.clone())?;
    if system.should_outline_instances() {
        // This adds variables and constraints.
        system.finalize();
    }
    let counts = system.get_all_predicates_num_constraints();
    if counts.get(R1CS_PREDICATE_LABEL) != Some(&system.num_constraints()) {
        return Err(Error::NotR1cs);
    }
    Ok(system)
}

/// The values of every constraint's three sides.
pub(super) struct Values<C: Curve> {
    /// The lists Az, Bz and Cz. Each is padded with zeros to the size of the domain.
    pub sides: [Vec<Scalar<C>>; 3],
}

impl<C: Curve> Values<C> {
    /// Evaluates the constraints of a circuit, for a domain of `size` points.
    ///
    /// Each linear combination is evaluated once, from those that it names. arkworks inlines them all and
    /// builds the matrices, which takes longer than the rest of its synthesis.
    pub fn of_system<F: PrimeField>(
        system: &ConstraintSystem<F>,
        size: usize,
    ) -> Result<Self, Error> {
        let mut combinations = Vec::with_capacity(system.num_linear_combinations);
        let value = |combinations: &[Option<F>], variable: Variable| match variable.get_lc_index() {
            Some(index) => *combinations.get(index)?,
            None => system.assigned_value(variable),
        };
        for index in 0..system.num_linear_combinations {
            let terms = system.get_lc(Variable::symbolic_lc(index));
            combinations.push(sum(&terms, |variable| value(&combinations, variable)));
        }
        let r1cs = system
            .predicate_constraint_systems
            .get(R1CS_PREDICATE_LABEL);
        let Some([a, b, c]) = r1cs.map(|r1cs| &r1cs.get_constraints()[..]) else {
            return Err(Error::NotR1cs);
        };
        // A constraint system cannot be shared among threads, but its assignment can.
        let assignments = &system.assignments;
        let value = |variable: Variable| match variable.get_lc_index() {
            Some(index) => *combinations.get(index)?,
            None => assignments.assigned_value(variable),
        };
        Self::tabulate(a.len(), size, |i| {
            Some((value(a[i])?, value(b[i])?, Some(value(c[i])?)))
        })
    }

    /// Evaluates matrices that passed [`row_count`], for a domain of `size` points.
    pub fn of_matrices<F: PrimeField>(
        matrices: &[Matrix<F>],
        assignment: &[F],
        size: usize,
    ) -> Result<Self, Error> {
        let value = |row: &Vec<_>| sum(row, |index: usize| assignment.get(index).copied());
        Self::tabulate(matrices[0].len(), size, |i| {
            let c = match matrices.get(2).and_then(|c| c.get(i)) {
                Some(row) => Some(value(row)?),
                None => None,
            };
            Some((value(&matrices[0][i])?, value(&matrices[1][i])?, c))
        })
    }

    /// Checks and converts `count` constraints. `evaluate` gives the sides of one, of which the third may be
    /// unknown, or nothing if it names an unknown variable.
    fn tabulate<F: PrimeField>(
        count: usize,
        size: usize,
        evaluate: impl Fn(usize) -> Option<(F, F, Option<F>)> + Sync,
    ) -> Result<Self, Error> {
        let mut sides = [(); 3].map(|()| vec![Scalar::ZERO; size]);
        let [a, b, c] = sides
            .each_mut()
            .map(|side| side[..count].chunks_mut(threads::CHUNK));
        threads::try_each(a.zip(b).zip(c), |chunk, ((a, b), c)| {
            for i in 0..a.len() {
                let constraint = chunk * threads::CHUNK + i;
                let (left, right, claimed) =
                    evaluate(constraint).ok_or(Error::UnknownVariable { constraint })?;
                let product = times(left, right);
                if claimed.is_some_and(|claimed| claimed != product) {
                    return Err(Error::Unsatisfied { constraint });
                }
                [a[i], b[i], c[i]] = [&left, &right, &product].map(import_scalar);
            }
            Ok(())
        })?;
        Ok(Self { sides })
    }
}

/// The number of constraints in the matrices A, B and C. C may be missing or have no rows.
pub(super) fn row_count<F>(matrices: &[Matrix<F>]) -> Result<usize, Error> {
    Count::Matrices.require(matrices.len().clamp(2, 3), matrices.len())?;
    let rows = matrices[0].len();
    Count::Rows.require(rows, matrices[1].len())?;
    if let Some(c) = matrices.get(2).filter(|c| !c.is_empty()) {
        Count::Rows.require(rows, c.len())?;
    }
    Ok(rows)
}

/// The size of the domain, which has a point for each constraint and for each variable of the instance.
pub(super) fn domain_size<F: PrimeField>(
    constraints: usize,
    instance_len: usize,
) -> Result<usize, Error> {
    let size = (constraints + instance_len).next_power_of_two();
    if size.ilog2() > F::TWO_ADICITY {
        return Err(SynthesisError::PolynomialDegreeTooLarge.into());
    }
    Ok(size)
}

/// The value of a linear combination, unless one of its variables has none.
fn sum<F: Field, V: Copy>(terms: &[(F, V)], value: impl Fn(V) -> Option<F>) -> Option<F> {
    terms
        .iter()
        .try_fold(F::ZERO, |sum, &(coefficient, variable)| {
            Some(sum + times(coefficient, value(variable)?))
        })
}

/// The product. Most coefficients are 1, and in many circuits most values are bits.
#[inline]
fn times<F: Field>(a: F, b: F) -> F {
    if a.is_one() || b.is_zero() {
        b
    } else if b.is_one() || a.is_zero() {
        a
    } else {
        a * b
    }
}
