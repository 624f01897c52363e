//! Fourier transforms on several threads, which divide the butterflies of each pass. A short transform stays on
//! the calling thread.

use super::pool::Pool;
use crate::curves::CurveParams;
use crate::fft::{Domain, Element, Error, Order};
use crate::field::backend::Direction;

/// [`Domain::fft`], over scalars or points.
///
/// # Errors
///
/// If the list is longer or shorter than the domain.
#[inline]
pub fn fft<C: CurveParams, T: Element<C>>(
    domain: &Domain<C>,
    values: &mut [T],
) -> Result<(), Error> {
    domain.transform(values, Direction::Forward, Order::Natural, Pool::started)
}

/// [`Domain::ifft`], over scalars or points.
///
/// # Errors
///
/// If the list is longer or shorter than the domain.
#[inline]
pub fn ifft<C: CurveParams, T: Element<C>>(
    domain: &Domain<C>,
    values: &mut [T],
) -> Result<(), Error> {
    domain.transform(values, Direction::Inverse, Order::Natural, Pool::started)
}

/// [`Domain::fft_bit_reversed`], over scalars or points.
///
/// # Errors
///
/// If the list is longer or shorter than the domain.
#[inline]
pub fn fft_bit_reversed<C: CurveParams, T: Element<C>>(
    domain: &Domain<C>,
    values: &mut [T],
) -> Result<(), Error> {
    domain.transform(
        values,
        Direction::Forward,
        Order::BitReversed,
        Pool::started,
    )
}

/// [`Domain::ifft_bit_reversed`], over scalars or points.
///
/// # Errors
///
/// If the list is longer or shorter than the domain.
#[inline]
pub fn ifft_bit_reversed<C: CurveParams, T: Element<C>>(
    domain: &Domain<C>,
    values: &mut [T],
) -> Result<(), Error> {
    domain.transform(
        values,
        Direction::Inverse,
        Order::BitReversed,
        Pool::started,
    )
}
