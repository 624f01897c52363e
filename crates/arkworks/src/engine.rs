//! arkworks' `Pairing`.

use std::marker::PhantomData;

use ark_ec::pairing::{MillerLoopOutput, Pairing, PairingOutput};
use ark_ff::AdditiveGroup;
use sextic::{Curve, DecodeError, G1Affine, G2Affine, MillerValue};

use crate::convert::{export_miller, import_miller, import_point};
use crate::{Convert, G2Prepared, Supported};

/// arkworks' pairing `E`, computed by sextic. It has the values of `E`, and all its types but
/// [`G2Prepared`].
///
/// A [`MillerLoopOutput`] may differ from that of `E` by a factor that the final exponentiation of
/// either removes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Engine<E>(PhantomData<E>);

impl<E: Supported> Pairing for Engine<E> {
    type BaseField = E::BaseField;
    type ScalarField = E::ScalarField;
    type G1 = E::G1;
    type G1Affine = E::G1Affine;
    type G1Prepared = E::G1Prepared;
    type G2 = E::G2;
    type G2Affine = E::G2Affine;
    type G2Prepared = G2Prepared<E>;
    type TargetField = E::TargetField;

    /// # Panics
    ///
    /// If the lists differ in length, as arkworks does: the trait has no error to return.
    fn multi_miller_loop(
        a: impl IntoIterator<Item = impl Into<Self::G1Prepared>>,
        b: impl IntoIterator<Item = impl Into<Self::G2Prepared>>,
    ) -> MillerLoopOutput<Self> {
        let a = Vec::from_iter(a.into_iter().map(|p| E::point(&p.into())));
        let b = Vec::from_iter(b.into_iter().map(Into::into));
        assert_eq!(a.len(), b.len(), "the lists of G1 and G2 differ in length");
        MillerLoopOutput(
            match miller_loop(&a, &b).map(|value| export_miller(&value)) {
                Ok(value) if value != E::TargetField::ZERO => value,
                // A point is off the curve, or has so small an order that our loop vanishes. Any fixed
                // value would let two such pairings pass for equal, so the answer is arkworks' own.
                _ => E::multi_miller_loop(a, b.iter().map(G2Prepared::point)).0,
            },
        )
    }

    fn final_exponentiation(value: MillerLoopOutput<Self>) -> Option<PairingOutput<Self>> {
        let value = import_miller::<E::Curve>(&value.0)?;
        Some(PairingOutput::from_sextic(
            &value.final_exponentiation_vartime(),
        ))
    }
}

/// Replays the lines of the points that are kept elsewhere, and walks the others.
fn miller_loop<E: Supported>(
    a: &[E::G1Affine],
    b: &[G2Prepared<E>],
) -> Result<MillerValue<E::Curve>, DecodeError> {
    let a: Vec<_> = a.iter().map(import_point).collect::<Result<_, _>>()?;
    let (mut replayed, mut walked) = (Vec::new(), Vec::new());
    for (p, q) in a.iter().zip(b) {
        let point = import_point(&q.point())?;
        match q.lines(point) {
            Some(lines) => replayed.push((p, lines)),
            None => walked.push((*p, point)),
        }
    }
    Ok(match (&replayed[..], &walked[..]) {
        ([], _) => walk(&walked),
        (_, []) => sextic::miller_loop_prepared(&replayed),
        _ => sextic::miller_loop_prepared(&replayed) * walk(&walked),
    })
}

/// Like arkworks, this keeps up to four pairs on the caller's thread.
fn walk<C: Curve>(pairs: &[(G1Affine<C>, G2Affine<C>)]) -> MillerValue<C> {
    #[cfg(feature = "parallel")]
    if pairs.len() > 4 {
        return sextic::parallel::miller_loop(pairs);
    }
    sextic::miller_loop(pairs)
}
