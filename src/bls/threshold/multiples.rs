//! Multiplies the generator by many secret scalars in constant time, with one scalar in each lane.
//!
//! A public table has n rows, and row i holds 32ⁱ·(1, 3, …, 31) times the generator. To recode a scalar s, take
//! the 5n bits of (s + 32ⁿ − 1)/2 mod r, and read each 0 as −1. That writes s in binary with the digits ±1, so
//! every five digits give an odd number from −31 to 31. The product is therefore a sum of one entry from each
//! row, or its negative. The additions are affine, and all those for one row share an inversion.
//!
//! Affine addition fails if the two points have the same x, so that must not happen. Consider the points as
//! multiples of the generator. Before row i ≥ 1 the running sum is an odd multiple, below 32ⁱ in absolute value,
//! and the entry is an even multiple, at most 31·32ⁱ. Their sum and their difference are therefore odd, hence
//! not zero, and below 32ⁱ⁺¹ in absolute value. In every row but the last that bound is less than r, so the two
//! points are neither equal nor opposite. The last row uses the complete addition law.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::iter::zip;

use subtle::ConditionallySelectable;
use zeroize::{Zeroize, Zeroizing};

use crate::curves::mul::FpOf;
use crate::curves::{Affine, CurveParams, Model, Projective, Scalar};
use crate::field::backend::{
    Bundle, Bundled, MOST_LANES, Picks, TimingMode, Value, Values, choice, element, on_bundle,
    power_of_two, words_of,
};
use crate::field::integer::window;
use crate::field::{Field, PrimeField};

/// The bits of a scalar that one row covers.
const WIDTH: usize = 5;
/// The entries in a row.
const ROW: usize = 1 << (WIDTH - 1);

type Fr<M> = <<M as Model>::Curve as CurveParams>::ScalarField;
type Job<M> = dyn Fn(&[Scalar<<M as Model>::Curve>], &mut [Projective<M>]);

/// Sets `out[i]` to the generator times `scalars[i]`. The two lists must have the same length.
pub fn of_generator<M: Model>(scalars: &[Scalar<M::Curve>], out: &mut [Projective<M>]) {
    fn job_on<M: Model, K: Bundle<Native = FpOf<M>>>(cpu: K::Cpu) -> Box<Job<M>> {
        Box::new(move |scalars, out| multiples_on::<M, K>(cpu, scalars, out))
    }
    let _mode = TimingMode::enter();
    on_bundle!(M: Model, FpOf<M>, job_on -> Box<Job<M>>)(scalars, out);
}

/// Builds the public table, as the words of its affine points, row after row. In all rows but the last, the
/// coordinates are multiplied by `scale`, which is the form in which a bundle stores them.
fn table<M: Model>(rows: usize, scale: M::Field) -> Vec<u64> {
    let (mut points, mut first) = (Vec::new(), Projective::<M>::generator());
    for _ in 0..rows {
        let twice = first.double();
        points.push(first);
        for _ in 1..ROW {
            points.push(points[points.len() - 1] + twice);
        }
        first += points[points.len() - 1];
    }
    let (mut affine, mut words) = (vec![Affine::identity(); points.len()], Vec::new());
    Projective::batch_normalize_into(&points, &mut affine);
    for (index, point) in affine.iter().enumerate() {
        let is_in_last_row = index / ROW + 1 == rows;
        for value in [point.x, point.y] {
            words.extend_from_slice(words_of(&if is_in_last_row {
                value
            } else {
                value * scale
            }));
        }
    }
    words
}

/// Looks up the entry of a row that `digits` select, in constant time: every entry is read. Copies it to `out`,
/// and returns a mask of all ones if it is to be negated, and otherwise zero.
#[inline(never)]
fn scan<M: Model>(table: &[u64], row: usize, digits: &[u64], out: &mut [u64]) -> u64 {
    let len = size_of::<Affine<M>>() / 8;
    let picks = Picks::new([window(digits, (row * WIDTH) as i32)], ROW);
    let (entries, out) = (&table[row * ROW * len..][..ROW * len], &mut out[..len]);
    out.fill(0);
    for (i, entry) in entries.chunks_exact(len).enumerate() {
        let wanted = picks.takes(0, i);
        zip(&mut *out, entry).for_each(|(out, word)| *out |= word & wanted);
    }
    picks.negative[0]
}

/// The working values for one bundle of scalars, in this order: x and y of the running sum P; x and y of the
/// table entry Q; the denominator of the slope through P and Q; and the product of the denominators of the
/// earlier bundles, for the shared inversion.
type State<V> = [V; 6];

/// Adds Q to P in every lane of every state, with one inversion.
#[inline(never)]
fn add_entries<V: Bundled>(states: &mut [State<V>]) {
    let product = &mut V::one(states[0].cpu());
    for [px, _, qx, _, run, before] in states.iter_mut() {
        run.set_sum::<true>(px, qx);
        *before = *product;
        product.times(run);
    }
    let [inverse, slope, term] = &mut [product.invert_or_zero(); 3];
    for [px, py, qx, qy, run, before] in states.iter_mut().rev() {
        slope.set_product(inverse, before);
        inverse.times(run);
        term.set_sum::<true>(py, qy);
        slope.times(term);
        // With the slope λ, the sum has x = λ² − x_P − x_Q and y = λ(x_P − x) − y_P.
        run.set_square(slope);
        run.add_term::<true>(qx);
        run.add_term::<true>(px);
        term.set_lazy_sum::<true>(px, run);
        py.subtract_from_product(term, slope);
        *px = *run;
    }
}

#[inline(never)]
fn multiples_on<M: Model, K: Bundle<Native = FpOf<M>>>(
    cpu: K::Cpu,
    scalars: &[Scalar<M::Curve>],
    out: &mut [Projective<M>],
) {
    let (rows, len) = (
        (Fr::<M>::BITS as usize).div_ceil(WIDTH),
        size_of::<Affine<M>>() / 8,
    );
    let scale = M::Field::from_prime(power_of_two(K::SHIFT));
    let (table, zero) = (&table::<M>(rows, scale), M::Over::<K>::zero(cpu));
    let offset = Scalar::<M::Curve>(power_of_two((rows * WIDTH) as i32)) - Scalar::ONE;
    let digits_of = |scalar: &Scalar<M::Curve>| (scalar + offset).0.half().to_words();
    // This many bundles make the shared inversion negligible, and still fit in the cache. The lists of secrets
    // are allocated at their full size, since growing would leave copies behind.
    let bundles = 128 / M::Field::EXTENSION_DEGREE;
    let mut states = vec![[zero; 6]; bundles];
    let mut digits = vec![digits_of(&Scalar::ZERO); bundles * K::WIDTH];
    let words = &mut Zeroizing::new(vec![0; K::WIDTH * len])[..];

    for (scalars, out) in zip(scalars.chunks(digits.len()), out.chunks_mut(digits.len())) {
        // Spare lanes keep the digits of some other scalar.
        zip(&mut digits, scalars).for_each(|(digits, scalar)| *digits = digits_of(scalar));
        let states = &mut states[..scalars.len().div_ceil(K::WIDTH)];
        for row in 0..rows - 1 {
            for ([px, py, qx, qy, opposite, _], digits) in
                zip(&mut *states, digits.chunks(K::WIDTH))
            {
                let (mut negative, [x, y]) =
                    ([0; MOST_LANES], if row == 0 { [px, py] } else { [qx, qy] });
                for (lane, entry) in words.chunks_mut(len).enumerate() {
                    negative[lane] = scan::<M>(table, row, digits[lane].as_ref(), entry);
                }
                x.load(words, |lane| lane * len);
                y.load(words, |lane| lane * len + len / 2);
                opposite.set_sum::<true>(&zero, y);
                y.set_where(opposite, &negative);
            }
            if row > 0 {
                add_entries(states);
            }
        }
        for ([px, py, ..], (digits, out)) in zip(
            &*states,
            zip(digits.chunks(K::WIDTH), out.chunks_mut(K::WIDTH)),
        ) {
            px.store(words, |lane| lane * len);
            py.store(words, |lane| lane * len + len / 2);
            for (words, (digits, out)) in zip(words.chunks_mut(len), zip(digits, out)) {
                let sum =
                    Projective::from_homogeneous([element(words, 0), element(words, 1), scale]);
                let negative = scan::<M>(table, rows - 1, digits.as_ref(), words);
                let (x, y): (M::Field, M::Field) = (element(words, 0), element(words, 1));
                let y = M::Field::conditional_select(&y, &-y, choice(negative & 1 == 1));
                *out = sum + Affine { x, y };
            }
        }
    }
    states.iter_mut().for_each(Values::wipe);
    digits
        .iter_mut()
        .for_each(|digits| digits.as_mut().zeroize());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_row_may_meet_an_equal_or_an_opposite_point() {
        type M = crate::curves::OnCurve<crate::Bn254>;
        let last_row = (Fr::<M>::BITS as usize).div_ceil(WIDTH) - 1;
        let unit = Scalar(power_of_two((last_row * WIDTH) as i32));
        // Zero, ±1, and twice each entry of the last row or of its opposites.
        let mut scalars = Vec::from([0, 1, -1].map(Scalar::from_i64));
        scalars.extend(
            (-31..=31)
                .step_by(2)
                .map(|d| unit * Scalar::from_i64(2 * d)),
        );
        let mut multiples = vec![Projective::<M>::identity(); scalars.len()];
        of_generator(&scalars, &mut multiples);
        for (scalar, multiple) in zip(scalars, multiples) {
            assert_eq!(multiple, Projective::generator().mul_vartime(&scalar));
        }
    }
}
