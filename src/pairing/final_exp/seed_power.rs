//! Powers by the seed in the cyclotomic subgroup.
//!
//! The low digits cost compressed squarings, with a *stop* to decompress at each one that is not
//! zero. From the last stop on, where digits lie too close for that to pay, sliding windows take over.

use crate::field::backend::{Secrecy, empty_slots};
use crate::pairing::Curve;
use crate::tower::Target;
use crate::tower::cyclotomic::{MAX_DECOMPRESSIONS, decompression_cost};

/// The largest window.
const LARGEST: i32 = 7;

/// How to raise to a list of digits. It depends on public constants alone.
struct PowerPlan {
    stops: [usize; MAX_DECOMPRESSIONS],
    stop_count: usize,
    /// The largest odd power to tabulate.
    largest: i32,
}

/// The longest window of at most `largest` in size that starts at the non-zero digit `top`: its
/// value, and the position of its last digit, which is at least `floor`.
const fn window(digits: &[i8], top: usize, floor: usize, largest: i32) -> (i32, usize) {
    let (mut best, mut value, mut end) = ((digits[top] as i32, top), digits[top] as i32, top);
    while end > floor && top - end < 3 {
        end -= 1;
        value = 2 * value + digits[end] as i32;
        if digits[end] != 0 && value.abs() <= largest {
            best = (value, end);
        }
    }
    best
}

/// Twice the products that the digits from `floor` up cost, with a squaring counted as half of one.
const fn window_cost(digits: &[i8], floor: usize, largest: i32) -> usize {
    let (mut cost, mut left) = (if largest > 1 { largest as usize } else { 0 }, digits.len());
    while left > floor {
        left -= 1;
        if digits[left] != 0 {
            (cost, left) = (cost + 2, window(digits, left, floor, largest).1);
        }
    }
    cost
}

impl PowerPlan {
    const fn new(digits: &[i8], degree: usize) -> Self {
        let mut plan = Self {
            stops: [0; MAX_DECOMPRESSIONS],
            stop_count: 0,
            largest: 1,
        };
        let (mut position, mut found, mut best_gain) = (1, 0, 0);
        while position < digits.len() && found < MAX_DECOMPRESSIONS {
            if digits[position] != 0 {
                plan.stops[found] = position;
                found += 1;
                let cost = decompression_cost(degree, found);
                if position > best_gain + cost {
                    (best_gain, plan.stop_count) = (position - cost, found);
                }
            }
            position += 1;
        }
        let floor = if plan.stop_count == 0 {
            0
        } else {
            plan.stops[plan.stop_count - 1]
        };
        let mut largest = 3;
        while largest <= LARGEST {
            if window_cost(digits, floor, largest) < window_cost(digits, floor, plan.largest) {
                plan.largest = largest;
            }
            largest += 2;
        }
        plan
    }
}

/// `power ← power·factor^sign`, where nothing stands for 1.
#[inline(never)]
fn multiply<T: Target>(power: &mut Option<T>, factor: &T, sign: i32) {
    let inverse;
    let factor = if sign < 0 {
        inverse = factor.conjugate();
        &inverse
    } else {
        factor
    };
    match power {
        Some(power) => *power = power.mul(factor),
        None => *power = Some(*factor),
    }
}

/// `base` to the power of `digits`, by sliding windows.
#[inline(never)]
fn windowed<T: Target>(base: &T, digits: &[i8], largest: i32) -> T {
    let mut table = empty_slots::<T, { LARGEST as usize / 2 }>();
    if largest > 1 {
        let (square, mut previous) = (base.cyclotomic_square(), base);
        for entry in &mut table[..largest as usize / 2] {
            previous = entry.insert(previous.mul(&square));
        }
    }
    let (mut power, mut left) = (None::<T>, digits.len());
    while left > 0 {
        let (value, end) = if digits[left - 1] == 0 {
            (0, left - 1)
        } else {
            window(digits, left - 1, 0, largest)
        };
        if let Some(power) = &mut power {
            for _ in end..left {
                *power = power.cyclotomic_square();
            }
        }
        if value != 0 {
            let entry = (value.unsigned_abs() as usize / 2)
                .checked_sub(1)
                .and_then(|i| table[i].as_ref());
            multiply(&mut power, entry.unwrap_or(base), value);
        }
        left = end;
    }
    power.expect("the last digit is not zero")
}

/// f^z, for f in the cyclotomic subgroup.
#[inline(always)]
pub fn seed_power<C: Curve, T: Target>(f: &T, secrecy: Secrecy) -> T {
    planned_power(
        f,
        secrecy,
        C::CONSTANTS.seed,
        &const { PowerPlan::new(C::CONSTANTS.seed, T::DEGREE / 6) },
    )
}

#[inline(never)]
fn planned_power<T: Target>(f: &T, secrecy: Secrecy, digits: &[i8], plan: &PowerPlan) -> T {
    let stops = &plan.stops[..plan.stop_count];
    let Some(&last) = stops.last() else {
        return windowed(f, digits, plan.largest);
    };
    let mut power = None;
    if digits[0] != 0 {
        multiply(&mut power, f, digits[0].into());
    }
    let rest = &last_stop(f, secrecy, digits, stops, &mut power);
    multiply(
        &mut power,
        &windowed(rest, &digits[last..], plan.largest),
        1,
    );
    power.expect("there is a last stop")
}

/// f^(2^stop) for the last of the stops. The digits at the others go into `power`.
#[inline(never)]
fn last_stop<T: Target>(
    f: &T,
    secrecy: Secrecy,
    digits: &[i8],
    stops: &[usize],
    power: &mut Option<T>,
) -> T {
    let mut square = f.compress();
    let (saved, mut position) = (&mut [square; MAX_DECOMPRESSIONS], 0);
    for (slot, &stop) in saved.iter_mut().zip(stops) {
        (position..stop).for_each(|_| T::square_compressed(&mut square));
        (*slot, position) = (square, stop);
    }
    let mut last = *f;
    T::decompress(&saved[..stops.len()], secrecy, &mut |index, element| {
        if index + 1 == stops.len() {
            last = *element;
        } else {
            multiply(power, element, digits[stops[index]].into());
        }
    });
    last
}
