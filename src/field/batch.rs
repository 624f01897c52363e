//! Many inverses for one inversion.

use super::backend::{Secrecy, Value};

/// [`invert_all_as`] for secrets.
#[inline(always)]
pub fn invert_all<T, F: Value>(items: &mut [T], parts: impl Fn(&mut T) -> (&F, &mut F)) {
    invert_all_as(Secrecy::Secret, items, parts);
}

/// Montgomery's trick, in three products for each item. `parts` gives an item's value and the slot for
/// its inverse. If any value is zero, every inverse is.
#[inline(never)]
pub fn invert_all_as<T, F: Value>(
    secrecy: Secrecy,
    items: &mut [T],
    parts: impl Fn(&mut T) -> (&F, &mut F),
) {
    let [first, others @ ..] = items else {
        return;
    };
    // The first slot holds the running product, and each other one the product before its item.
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
