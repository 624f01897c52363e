//! The instruction sets, and each instruction against its twin.

use sextic::__internals::isa::twin::{Avx2Twin, Avx512Twin, Ifma256Twin, IfmaTwin};
use sextic::__internals::isa::{Isa, Register};
use sextic_suite::sets::*;
use sextic_suite::support::check;

/// The lanes of three registers, and the count of a shift.
type Operands = ([[i64; 8]; 3], u32);
/// The lanes that each instruction gives.
type Results = Vec<(&'static str, Vec<i64>)>;

#[allow(unsafe_code, reason = "registers load and store through pointers")]
fn results<I: Isa, const N: usize>(
    isa: I,
    lanes: &[[i64; 8]; 3],
    instructions: impl Fn([Register<I>; 3]) -> [(&'static str, Register<I>); N],
) -> Results {
    assert!(I::WIDTH <= 8);
    // SAFETY: there are enough lanes.
    let registers = lanes.map(|lanes| unsafe { Register::load(isa, lanes.as_ptr()) });
    let stored = |(name, register): (_, Register<I>)| {
        let mut lanes = vec![0; I::WIDTH];
        // SAFETY: as above.
        unsafe { register.store(lanes.as_mut_ptr()) };
        (name, lanes)
    };
    isa.run(|| instructions(registers)).map(stored).into()
}

fn instructions<I: Isa>(isa: I, &(lanes, count): &Operands) -> Results {
    let pairs = [0, 2, 4, 6].map(|i| [lanes[2][i] as u64, lanes[2][i + 1] as u64]);
    results(isa, &lanes, |[a, b, c]| {
        [
            ("splat", a.constant(lanes[2][0])),
            (
                "splat_pair",
                Register::splat_pair(isa, [lanes[2][0], lanes[2][1]]),
            ),
            ("reverse", a.reverse()),
            ("halves", a.halves(b)),
            ("splat_high", a.splat_high(count % I::WIDTH as u32)),
            ("add", a + b),
            ("sub", a - b),
            ("and", a & b),
            ("or", a | b),
            ("shift_left", a.shift_left(count)),
            ("shift_right", a.shift_right(count)),
            ("mul_32", a.mul_32(b)),
            ("total", a.total()),
            ("opaque", a.opaque()),
            ("mul_add_low", c.mul_add_low(a, b)),
            ("mul_add_high", c.mul_add_high(a, b)),
            ("shift_right_signed", a.shift_right_signed(count)),
            ("swap", a.swap()),
            ("interleave", a.interleave(b)),
            ("even_pairs", a.even_pairs(b)),
            ("odd_pairs", a.odd_pairs(b)),
            ("interleave_high", a.interleave_high(b)),
            ("xor", a ^ b),
            (
                "pairs, load_pairs",
                Register::load_pairs(isa, a.pairs().each_ref()),
            ),
            ("load_pairs", Register::load_pairs(isa, pairs.each_ref())),
        ]
    })
}

/// What the processor's manual says of each instruction, in wide integers.
fn definitions<I: Isa>(&([a, b, c], count): &Operands) -> Results {
    let width = I::WIDTH;
    let each = |lane: &dyn Fn(i128, i128, i128) -> i128| {
        Vec::from_iter((0..width).map(|i| lane(a[i].into(), b[i].into(), c[i].into()) as i64))
    };
    let low = |x: i128, bits: u32| x.rem_euclid(1 << bits);
    let signed_32 = |x| low(x + (1 << 31), 32) - (1 << 31);
    let total = a[..width].iter().map(|&lane| i128::from(lane)).sum();
    let pairs = || a[..width].chunks(2).chain(b[..width].chunks(2));
    let firsts = a[..width].iter().zip(b).step_by(2);
    let seconds = a[..width].iter().zip(b).skip(1).step_by(2);
    vec![
        ("splat", vec![c[0]; width]),
        ("splat_pair", c[..2].repeat(width / 2)),
        ("reverse", a[..width].iter().rev().copied().collect()),
        ("halves", [&a[..width / 2], &b[width / 2..width]].concat()),
        (
            "splat_high",
            each(&|_, _, _| {
                low(a[count as usize % width].into(), 64) / (1 << 32) * ((1 << 32) + 1)
            }),
        ),
        ("add", each(&|a, b, _| a + b)),
        ("sub", each(&|a, b, _| a - b)),
        ("and", each(&|a, b, _| a & b)),
        ("or", each(&|a, b, _| a | b)),
        ("shift_left", each(&|a, _, _| a * (1 << count))),
        ("shift_right", each(&|a, _, _| low(a, 64) / (1 << count))),
        ("mul_32", each(&|a, b, _| signed_32(a) * signed_32(b))),
        ("total", each(&|_, _, _| total)),
        ("opaque", a[..width].into()),
        (
            "mul_add_low",
            each(&|a, b, c| match I::SPLITS {
                true => c + low(low(a, 52) * low(b, 52), 52),
                false => c + signed_32(a) * signed_32(b),
            }),
        ),
        (
            "mul_add_high",
            each(&|a, b, c| c + i128::from(I::SPLITS) * low(a, 52) * low(b, 52) / (1 << 52)),
        ),
        (
            "shift_right_signed",
            each(&|a, _, _| a.div_euclid(1 << count)),
        ),
        (
            "swap",
            a[..width]
                .chunks(2)
                .flat_map(|pair| [pair[1], pair[0]])
                .collect(),
        ),
        ("interleave", firsts.flat_map(|(&a, b)| [a, b]).collect()),
        (
            "even_pairs",
            pairs().step_by(2).flatten().copied().collect(),
        ),
        (
            "odd_pairs",
            pairs().skip(1).step_by(2).flatten().copied().collect(),
        ),
        (
            "interleave_high",
            seconds.flat_map(|(&a, b)| [a, b]).collect(),
        ),
        ("xor", each(&|a, b, _| a ^ b)),
        ("pairs, load_pairs", a[..width].into()),
        ("load_pairs", c[..width].into()),
    ]
}

fn for_operands(test: &dyn Fn(Operands)) {
    use proptest::prelude::*;
    let bit = prop::sample::select(vec![0, 31, 32, 51, 52, 63]);
    let edge = (bit, -1..=1i64, any::<bool>()).prop_map(|(bit, step, negative)| {
        let lane = (1i64 << bit).wrapping_add(step);
        if negative { lane.wrapping_neg() } else { lane }
    });
    let register = prop::array::uniform8(prop_oneof![edge, any::<i64>()]);
    check(1024, (prop::array::uniform3(register), 0..64u32), test);
}

#[test]
fn the_twins_follow_the_definitions() {
    fn follows<I: Isa>(twin: I) {
        for_operands(&|x| assert_eq!(instructions(twin, &x), definitions::<I>(&x)));
    }
    follows(Avx2Twin);
    follows(Avx512Twin);
    follows(IfmaTwin);
    follows(Ifma256Twin);
}

#[test]
fn each_instruction_equals_its_twin() {
    #[cfg(all(target_arch = "x86_64", feature = "simd"))]
    let ran = {
        use sextic::__internals::isa::{Avx2, Avx512, Ifma};
        fn compare<I: Set, M: Set>() -> bool {
            assert_eq!((I::WIDTH, I::REGISTERS), (M::WIDTH, M::REGISTERS));
            let compare = |&isa: &I| {
                for_operands(&|x| {
                    assert_eq!(instructions(isa, &x), instructions(M::token().unwrap(), &x))
                });
            };
            I::token().inspect(compare).is_some()
        }
        [
            compare::<Avx2, Avx2Twin>(),
            compare::<Avx512, Avx512Twin>(),
            compare::<Ifma, IfmaTwin>(),
        ]
    };
    #[cfg(not(all(target_arch = "x86_64", feature = "simd")))]
    let ran = [false; 3];
    for (name, _) in ["AVX2", "AVX-512F", "IFMA"]
        .iter()
        .zip(ran)
        .filter(|set| !set.1)
    {
        // The harness captures `eprintln!`, and not this.
        let note = format!("NOT RUN: {name} is not available here, so only its twin is tested\n");
        std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).unwrap();
    }
}
