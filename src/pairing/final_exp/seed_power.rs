//! Raises an element of the cyclotomic subgroup to the curve's seed z. The hard part of the final exponentiation
//! spends most of its time here.
//!
//! The seed is a list of signed binary digits, lowest first. Compressed squarings are cheaper than ordinary
//! ones, but a compressed element must be decompressed before it can be multiplied. So the low digits use
//! compressed squarings, with a *stop* to decompress at each non-zero digit. From the last stop upwards, where
//! non-zero digits lie too close together for that to pay, sliding windows take over.
//!
//! ```text
//! digit    1 0 0 0 0 0 0 1 0 0 0 0 0 0 1 0 1 0 1      lowest first
//!                        ▲ stop        ▲ last stop
//!          └── compressed squarings ───┴─ windows ─
//! ```

use crate::field::backend::{Secrecy, empty_slots};
use crate::pairing::Curve;
use crate::tower::Target;
use crate::tower::cyclotomic::{MAX_DECOMPRESSIONS, decompression_cost};

/// The largest absolute value that a window may have.
const LARGEST: i32 = 7;

/// How to raise an element to the power that a list of digits gives. The compiler makes the plan from public
/// constants alone.
struct PowerPlan {
    /// The positions of the stops, in rising order. Only the first `stop_count` are used.
    stops: [usize; MAX_DECOMPRESSIONS],
    stop_count: usize,
    /// The largest odd power in the table for the sliding windows.
    largest: i32,
}

/// Finds the longest window that starts at the non-zero digit `top`, reaches no lower than position `floor`, and
/// has an absolute value of at most `largest`. Returns its value, and the position of its lowest digit, which is
/// not zero.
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

/// The cost of sliding windows over the digits from `floor` up, with a table of the odd powers up to `largest`.
/// A multiplication counts 2 and a squaring 1. The squarings between windows are left out.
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
    /// Chooses the number of stops that saves the most time, and then the cheapest table for the other digits.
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

/// `power ← power·factor^sign`, where the sign is ±1. If `is_first`, the old value of `power` is ignored and
/// taken as 1, which saves the multiplication.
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
        power.mul_in_place(factor);
    }
}

/// Raises `power`, in place, to the exponent with these signed digits. It uses sliding windows whose absolute
/// values are at most `largest`.
#[inline(never)]
fn raise_by_windows<T: Target>(power: &mut T, digits: &[i8], largest: i32) {
    // Entry i of the table is the base to the power 2i + 1.
    let mut table = empty_slots::<T, { LARGEST as usize / 2 + 1 }>();
    let [first, others @ ..] = &mut table;
    let mut previous = &*first.insert(*power);
    if largest > 1 {
        let square = &power.cyclotomic_square();
        for entry in &mut others[..largest as usize / 2] {
            let entry = entry.insert(*previous);
            entry.mul_in_place(square);
            previous = entry;
        }
    }
    // Invariant: `power` accounts for the digits from position `done` up.
    let mut done = digits.len();
    while let Some(top) = digits[..done].iter().rposition(|&digit| digit != 0) {
        let ((value, end), is_first) = (window(digits, top, 0, largest), done == digits.len());
        if !is_first {
            power.square_repeatedly(done - end);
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
    power.square_repeatedly(done);
}

/// f^z, for f in the cyclotomic subgroup.
#[inline(always)]
pub fn seed_power<C: Curve, T: Target>(f: &T, secrecy: Secrecy) -> T {
    f.updated(|f| raise_to_seed::<C, T>(f, secrecy))
}

/// `f ← f^z`, for f in the cyclotomic subgroup.
#[inline(always)]
pub fn raise_to_seed<C: Curve, T: Target>(f: &mut T, secrecy: Secrecy) {
    let plan = &const { PowerPlan::new::<T>(C::CONSTANTS.seed) };
    raise_by_plan(f, secrecy, C::CONSTANTS.seed, plan);
}

#[inline(never)]
fn raise_by_plan<T: Target>(f: &mut T, secrecy: Secrecy, digits: &[i8], plan: &PowerPlan) {
    let stops = &plan.stops[..plan.stop_count];
    let Some(&last) = stops.last() else {
        return raise_by_windows(f, digits, plan.largest);
    };
    let low = &mut if digits[0] < 0 { f.conjugate() } else { *f };
    square_to_last_stop(f, low, secrecy, digits, stops);
    raise_by_windows(f, &digits[last..], plan.largest);
    if digits[0] != 0 || stops.len() > 1 {
        f.mul_in_place(low);
    }
}

/// Handles the low digits by compressed squarings. With f the value of `high` on entry, it leaves f^(2^s) in
/// `high`, where s is the last stop, and multiplies `low` by f^(±2^t) for each earlier stop t.
///
/// If the lowest digit is not zero, `low` must hold f to that digit on entry. Otherwise its value on entry is
/// ignored and taken as 1.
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
