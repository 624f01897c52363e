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
    const fn new<T: Target>(digits: &[i8]) -> Self {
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
                let cost = decompression_cost::<T>(found);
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

/// `power ← power·factor^sign`, where the sign is ±1. If `is_first`, the power counts as 1.
#[inline(never)]
fn multiply<T: Target>(power: &mut T, is_first: bool, factor: &T, sign: i32) {
    let inverse;
    let factor = if sign < 0 {
        inverse = factor.conjugate();
        &inverse
    } else {
        factor
    };
    if is_first {
        *power = *factor;
    } else {
        *power = power.mul(factor);
    }
}

/// Squares `count` times, four at a time so that few results have to be copied.
#[inline(never)]
pub fn square_repeatedly<T: Target>(f: &mut T, count: usize) {
    let square = T::cyclotomic_square;
    for _ in 0..count / 4 {
        let fourth_power = square(&square(f));
        *f = square(&square(&fourth_power));
    }
    for _ in 0..count % 4 {
        *f = square(f);
    }
}

/// Replaces `power` by its own power with these digits, by sliding windows.
#[inline(never)]
fn raise_by_windows<T: Target>(power: &mut T, digits: &[i8], largest: i32) {
    // The odd powers, from the first on.
    let mut table = empty_slots::<T, { LARGEST as usize / 2 + 1 }>();
    let [first, others @ ..] = &mut table;
    let mut previous = &*first.insert(*power);
    if largest > 1 {
        let square = &power.cyclotomic_square();
        for entry in &mut others[..largest as usize / 2] {
            previous = entry.insert(previous.mul(square));
        }
    }
    // The digits from `done` up are in `power`.
    let mut done = digits.len();
    while let Some(top) = digits[..done].iter().rposition(|&digit| digit != 0) {
        let ((value, end), is_first) = (window(digits, top, 0, largest), done == digits.len());
        if !is_first {
            square_repeatedly(power, done - end);
        }
        let entry = table[value.unsigned_abs() as usize / 2].as_ref();
        multiply(
            power,
            is_first,
            entry.expect("no window exceeds the largest"),
            value.signum(),
        );
        done = end;
    }
    square_repeatedly(power, done);
}

/// f^z, for f in the cyclotomic subgroup.
#[inline(always)]
pub fn seed_power<C: Curve, T: Target>(f: &T, secrecy: Secrecy) -> T {
    planned_power(
        f,
        secrecy,
        C::CONSTANTS.seed,
        &const { PowerPlan::new::<T>(C::CONSTANTS.seed) },
    )
}

#[inline(never)]
fn planned_power<T: Target>(f: &T, secrecy: Secrecy, digits: &[i8], plan: &PowerPlan) -> T {
    let (stops, mut high) = (&plan.stops[..plan.stop_count], *f);
    let Some(&last) = stops.last() else {
        raise_by_windows(&mut high, digits, plan.largest);
        return high;
    };
    let mut low = if digits[0] < 0 { f.conjugate() } else { *f };
    square_to_last_stop(&mut high, &mut low, secrecy, digits, stops);
    raise_by_windows(&mut high, &digits[last..], plan.largest);
    if digits[0] == 0 && stops.len() == 1 {
        high
    } else {
        high.mul(&low)
    }
}

/// Raises `high` to the power 2^stop for the last of the stops. The digits at the other stops go into `low`,
/// which counts as 1 at first unless the lowest digit is in it.
#[inline(never)]
fn square_to_last_stop<T: Target>(
    high: &mut T,
    low: &mut T,
    secrecy: Secrecy,
    digits: &[i8],
    stops: &[usize],
) {
    let (saved, mut position) = (&mut [high.compress(); MAX_DECOMPRESSIONS], 0);
    for (index, &stop) in stops.iter().enumerate() {
        if index > 0 {
            saved.copy_within(index - 1..index, index);
        }
        (position..stop).for_each(|_| T::square_compressed(&mut saved[index]));
        position = stop;
    }
    T::decompress(&saved[..stops.len()], secrecy, &mut |index, element| {
        if index + 1 == stops.len() {
            *high = *element;
        } else {
            multiply(
                low,
                index == 0 && digits[0] == 0,
                element,
                digits[stops[index]].into(),
            );
        }
    });
}
