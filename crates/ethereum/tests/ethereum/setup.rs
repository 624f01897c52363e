//! Reading and checking a setup.

use ethereum_support::trapdoor::{G1, Scalar, Trapdoor, bytes, noise};
use sextic_ethereum::kzg::Settings;

use crate::support::*;

/// Each part of a setup for 64 elements, with its first line and its length.
const PARTS: [(&str, usize, usize); 3] = [
    ("g1_lagrange", 2, 64),
    ("g2_monomial", 66, 65),
    ("g1_monomial", 131, 64),
];

fn lines(tau: u64) -> Vec<String> {
    Trapdoor::new(tau.into(), 64).lines()
}

#[track_caller]
fn refuses_edit(lines: &[String], edit: impl FnOnce(&mut Vec<String>), message: &str) {
    let mut lines = lines.to_vec();
    edit(&mut lines);
    refuses(Settings::from_text(&lines.join("\n")), message);
}

#[test]
fn any_white_space_will_do() {
    let (lines, values) = (lines(5), noise(1, 64));
    let expected = Trapdoor::new(5.into(), 64).commitment(&values);
    for text in [
        lines.join("\n") + "\n",
        lines.join("\r\n") + "\r\n\r\n\r\n",
        lines.join("\r"),
        lines.join("\u{b}"),
        lines.join("\u{a0}"),
        lines.join(" \t\n\n").to_uppercase(),
        format!("\u{feff}{}", lines.join("\r\n")),
    ] {
        let settings = Settings::from_text(&text).unwrap();
        assert_eq!(
            settings.blob_to_kzg_commitment(&bytes(&values)),
            Ok(expected)
        );
    }
}

#[test]
fn the_sizes_are_checked() {
    let message = "text: a setup begins with two numbers: \
                   4096 (for tests, a power of two from 64 up) and 65";
    let huge = "1152921504606846976 65";
    for text in [
        "", "4096", "4096 64", "4095 65", "32 65", "8192 65", "0 65", "-1 65", huge, "{}",
    ] {
        refuses(Settings::from_text(text), message);
    }
    let lines = lines(5);
    refuses_edit(
        &lines,
        |l| l.truncate(2),
        "g1_lagrange: expected 64 entries, found 0",
    );
    refuses_edit(
        &lines,
        |l| l.truncate(70),
        "g2_monomial: expected 65 entries, found 4",
    );
    // The format before EIP-7594.
    refuses_edit(
        &lines,
        |l| l.truncate(131),
        "g1_monomial: expected 64 entries, found 0",
    );
    refuses_edit(
        &lines,
        |l| l.push(l[2].clone()),
        "g1_monomial: expected 64 entries, found 65",
    );
    for (name, first, len) in PARTS {
        let message = |found| format!("{name}: expected {len} entries, found {found}");
        let at = first + 7;
        refuses_edit(&lines, |l| _ = l.remove(at), &message(len - 1));
        refuses_edit(&lines, |l| l.insert(at, l[at].clone()), &message(len + 1));
    }
}

#[test]
fn all_the_text_is_read_before_any_point_is_decoded() {
    let spoil = |l: &mut Vec<String>| (l[2], l[194]) = ("0".repeat(96), "00".into());
    refuses_edit(
        &lines(5),
        spoil,
        "g1_monomial[63]: expected 48 bytes, found 1",
    );
}

#[test]
fn every_point_is_checked() {
    let lines = lines(5);
    for (name, first, _) in PARTS {
        let zeros = "0".repeat(lines[first].len() - 4);
        let stray = if name == "g2_monomial" { 2 } else { 4 };
        for (line, cause) in [
            (
                format!("80{zeros}0{stray}"),
                "the element is not in the subgroup of prime order",
            ),
            (format!("80{zeros}01"), "the point is not on the curve"),
            (format!("c0{zeros}00"), "the point is at infinity"),
            (
                format!("9f{zeros}00"),
                "an integer is not below its modulus",
            ),
            (
                format!("80{zeros}é"),
                "the text has an odd number of digits, or a character that is no hex digit",
            ),
        ] {
            refuses_edit(
                &lines,
                |l| l[first + 7] = line,
                &format!("{name}[7]: {cause}"),
            );
        }
    }
    let zero = Trapdoor::new(Scalar::ZERO, 64).lines().join("\n");
    refuses(
        Settings::from_text(&zero),
        "g2_monomial[1]: the point is at infinity",
    );
}

#[test]
fn the_parts_must_belong_together() {
    let (lines, others) = (lines(5), lines(6));
    let message = |name| format!("{name}: these points do not belong with the rest of the setup");
    for (name, first, len) in PARTS {
        for line in [first + 2, first + len - 1] {
            refuses_edit(
                &lines,
                |l| l[line].clone_from(&others[line]),
                &message(name),
            );
        }
        refuses_edit(&lines, |l| l.swap(first + 3, first + 4), &message(name));
        refuses_edit(&lines, |l| l[first] = l[first + 1].clone(), &message(name));
    }
    let replace = |range: std::ops::Range<usize>| {
        |l: &mut Vec<String>| l[range.clone()].clone_from_slice(&others[range])
    };
    refuses_edit(&lines, replace(2..66), &message("g1_lagrange"));
    refuses_edit(&lines, replace(66..131), &message("g2_monomial"));
    // All of G1 times −1 has the right ratios, and the wrong generator.
    let negate = |l: &mut Vec<String>| {
        for line in l.iter_mut().filter(|line| line.len() == 96) {
            *line = hex::encode((-line.parse::<G1>().unwrap()).to_compressed());
        }
    };
    refuses_edit(&lines, negate, &message("g1_monomial"));
}
