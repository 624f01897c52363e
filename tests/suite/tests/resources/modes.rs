//! Intel's mode for secrets, forced on whatever the processor. `.ci/arm modes` checks on Arm, call by
//! call, that no arithmetic is left outside the mode.
#![allow(unsafe_code, reason = "no safe function reads or writes MXCSR")]

use std::arch::asm;
use std::hint::black_box;
use std::panic::{catch_unwind, resume_unwind};
use std::sync::Barrier;

use sextic::__internals::{TimingMode, dispatch};
use sextic::{G1, parallel};
use sha2::digest::{ExtendableOutput, Update, XofReader};

use crate::{C, ends, scalars};

const MODE: u32 = 0x1fbf;
/// The default controls, and the flag of a division by zero.
const BEFORE: u32 = 0x1f84;

fn mxcsr() -> u32 {
    let mut value = 0;
    // SAFETY: the block writes the four bytes of `value`.
    unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut value) };
    value
}

fn reset() {
    // SAFETY: only exception flags change.
    unsafe { asm!("ldmxcsr [{}]", in(reg) &BEFORE) };
}

/// A hash function whose output is MXCSR, and which unwinds on the input `panic`.
#[derive(Default)]
struct Spy;

impl Update for Spy {
    fn update(&mut self, data: &[u8]) {
        if data == b"panic" {
            resume_unwind(Box::new(mxcsr()));
        }
    }
}

impl ExtendableOutput for Spy {
    type Reader = Self;
    fn finalize_xof(self) -> Self {
        self
    }
}

impl XofReader for Spy {
    fn read(&mut self, out: &mut [u8]) {
        out.copy_from_slice(&mxcsr().to_le_bytes());
    }
}

fn while_hashing(message: &[u8]) -> u32 {
    let mut out = [0; 4];
    sextic::hash::expand_message_xof::<Spy>(message, b"tag", 128, &mut out).unwrap();
    u32::from_le_bytes(out)
}

/// Results that each rounding mode, and each treatment of subnormal numbers, would change.
fn floats() -> [u64; 4] {
    let (ten, least) = black_box((10.0, f64::MIN_POSITIVE));
    [1.0 / ten, -1.0 / ten, least / ten, least / ten * 16.0].map(f64::to_bits)
}

// One test, since `force` holds for the whole process.
#[test]
fn calls_set_the_mode_and_restore_it() {
    ends(|| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build();
        let (pool, barrier) = (pool.unwrap(), Barrier::new(2));
        let on_both_threads = || parallel::map(2, |_| (barrier.wait(), mxcsr()).1);
        let multiple = || black_box(G1::<C>::generator() * scalars(1)[0]);
        let (expected_floats, expected_multiple) = (floats(), multiple());

        // The first round is the control.
        for (is_needed, inside) in [(false, BEFORE), (true, MODE)] {
            TimingMode::force(is_needed);
            assert_eq!(dispatch(|_| floats()), expected_floats);
            reset();
            assert_eq!((dispatch(|_| mxcsr()), mxcsr()), (inside, BEFORE));
            assert_eq!((while_hashing(b""), mxcsr()), (inside, BEFORE));
            assert_eq!((multiple(), mxcsr()), (expected_multiple, BEFORE));
            assert_eq!(dispatch(|_| (multiple(), mxcsr()).1), inside, "nested");

            let panic = catch_unwind(|| while_hashing(b"panic")).unwrap_err();
            assert_eq!((panic.downcast_ref(), mxcsr()), (Some(&inside), BEFORE));

            pool.broadcast(|_| reset());
            assert_eq!(
                pool.install(|| dispatch(|_| on_both_threads())),
                [inside; 2]
            );
            assert_eq!(pool.install(on_both_threads), [BEFORE; 2]);
        }
    });
}
