//! Fourier transforms, with the butterflies of each pass shared out.

use super::pool::Pool;
use crate::curves::CurveParams;
use crate::fft::{Domain, Element, Error};

/// [`Domain::fft`], over scalars or points.
///
/// # Errors
///
/// If the list is longer or shorter than the domain.
pub fn fft<C: CurveParams, T: Element<C>>(
    domain: &Domain<C>,
    values: &mut [T],
) -> Result<(), Error> {
    domain.forward(values, &*T::butterflies(), &Pool::started())
}

/// [`Domain::ifft`], over scalars or points.
///
/// # Errors
///
/// If the list is longer or shorter than the domain.
pub fn ifft<C: CurveParams, T: Element<C>>(
    domain: &Domain<C>,
    values: &mut [T],
) -> Result<(), Error> {
    domain.backward(values, &*T::butterflies(), &Pool::started())
}
