//! Batch inversion: the inverses of many elements for the price of one inversion.

use super::backend::{Secrecy, Value};

/// [`invert_all_as`] in constant time, for values that may be secret.
#[inline(always)]
pub fn invert_all<T, F: Value>(items: &mut [T], parts: impl Fn(&mut T) -> (&F, &mut F)) {
    invert_all_as(Secrecy::Secret, items, parts);
}

/// Inverts a value in every item by Montgomery's trick, with one inversion and three multiplications for each
/// item. `parts` returns an item's value and the slot for its inverse. If any value is zero, all the inverses
/// come out as zero.
#[inline(never)]
pub fn invert_all_as<T, F: Value>(
    secrecy: Secrecy,
    items: &mut [T],
    parts: impl Fn(&mut T) -> (&F, &mut F),
) {
    let [first, others @ ..] = items else {
        return;
    };
    // The first item's slot holds the running product. Every other slot holds the product of the values before
    // its item.
    let (value, running) = parts(first);
    *running = *value;
    for item in others.iter_mut() {
        let (value, before) = parts(item);
        *before = *running;
        *running = before.mul(value);
    }
    *running = running.invert_as(secrecy);
    for item in others.iter_mut().rev() {
        let (value, before) = parts(item);
        (*before, *running) = (running.mul(before), running.mul(value));
    }
}
