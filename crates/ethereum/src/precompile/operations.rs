//! What the precompiles compute, and which points they test for the subgroup. The callers say where in their
//! input each point lies.

use alloc::vec::Vec;

use sextic::curves::{Affine, OnCurve, OnTwist, Projective};
use sextic::{Curve, DecodeError, Scalar, pairing_check_vartime};

use super::codec;
use super::curves::{self, Group, Precompiled};
use crate::{Error, Part};

/// A point of the curve, or why its bytes are none.
pub type Read<M> = Result<Affine<M>, DecodeError>;

/// P + Q in `N` bytes, for any points of the curve.
pub fn add<M: Group, const N: usize>(p: Read<M>, q: Read<M>) -> Result<[u8; N], Error> {
    let p = p.map_err(fault(Part::Points, 0))?;
    let q = q.map_err(fault(Part::Points, 1))?;
    Ok(codec::write_coordinates::<M, N>(curves::sum(p, q)))
}

/// s·P, for a big-endian integer s.
pub fn mul<M: Group>(point: Read<M>, scalar: &[u8]) -> Result<Projective<M>, Error> {
    let point = Projective::from(in_subgroup(point).map_err(fault(Part::Points, 0))?);
    Ok(point.mul_vartime(&Scalar::from_be_bytes_reduced(scalar)))
}

/// Σ sᵢ·Pᵢ over `count` terms.
pub fn msm<'a, M: Group>(
    count: usize,
    point: &dyn Fn(usize) -> Read<M>,
    scalar: &dyn Fn(usize) -> &'a [u8],
) -> Result<Projective<M>, Error> {
    // Every point is read before the first subgroup test, which costs far more.
    let points = (0..count).map(|index| point(index).map_err(fault(Part::Points, index)));
    let points = points.collect::<Result<Vec<_>, _>>()?;
    Affine::check_subgroup_batch_vartime(&points)
        .map_err(|error| fault(Part::Points, error.index)(error.cause))?;
    let scalars = Vec::from_iter((0..count).map(scalar).map(Scalar::from_be_bytes_reduced));
    Ok(Projective::msm_vartime(&points, &scalars).expect("each point has a scalar"))
}

/// Whether Π e(Pᵢ, Qᵢ) = 1 over `count` pairs.
pub fn pairing<C: Curve + Precompiled>(
    count: usize,
    first: &dyn Fn(usize) -> Read<OnCurve<C>>,
    second: &dyn Fn(usize) -> Read<OnTwist<C>>,
) -> Result<bool, Error> {
    // As in `msm`, every point is read first.
    for index in 0..count {
        first(index).map_err(fault(Part::G1Points, index))?;
        second(index).map_err(fault(Part::G2Points, index))?;
    }
    let mut pairs = Vec::new();
    for index in 0..count {
        let p = in_subgroup(first(index)).map_err(fault(Part::G1Points, index))?;
        let q = in_subgroup(second(index)).map_err(fault(Part::G2Points, index))?;
        if !bool::from(p.is_identity() | q.is_identity()) {
            pairs.push((p, q));
        }
    }
    Ok(pairs.is_empty() || pairing_check_vartime::<C>(&pairs))
}

/// RFC 9380's map of a field element to the curve, with the cofactor cleared.
pub fn map<M: Group>(bytes: &[u8]) -> Result<Projective<M>, Error> {
    let element = codec::element::<M>(bytes).map_err(|cause| Error::new(Part::Input, cause))?;
    Ok(Projective::map_to_group(&element))
}

fn in_subgroup<M: Group>(point: Read<M>) -> Read<M> {
    let point = point?;
    let holds = point.is_identity().into() || point.is_torsion_free().into();
    holds.then_some(point).ok_or(DecodeError::NotInSubgroup)
}

fn fault(part: Part, index: usize) -> impl Fn(DecodeError) -> Error {
    move |cause| Error::new(part, cause).at(index)
}
