//! Reading and checking a setup.

use ethereum_support::trapdoor::{G1, Scalar, Trapdoor, bytes, noise};
use ethereum_support::{mainnet, setups};
use serde_json::Value;
use sextic_ethereum::kzg::{Settings, Verifier};
use sextic_ethereum::precompile::point_evaluation;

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
    refuses_edit(
        &lines,
        |l| l.truncate(132),
        "g1_monomial: expected 64 entries, found 1",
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

#[test]
fn an_older_setup_is_checked_too() {
    let (lines, others) = (&lines(5)[..131], lines(6));
    let message = |name| format!("{name}: these points do not belong with the rest of the setup");
    for (name, first, len) in &PARTS[..2] {
        for line in [*first, first + 2, first + len - 1] {
            let spoil = |l: &mut Vec<String>| l[line].clone_from(&others[first + 3]);
            refuses_edit(lines, spoil, &message(name));
        }
        refuses_edit(lines, |l| l.swap(first + 3, first + 4), &message(name));
    }
    // The powers in the place of the Lagrange points.
    let powers = &self::lines(5)[131..];
    refuses_edit(
        lines,
        |l| l[2..66].clone_from_slice(powers),
        &message(&"g1_lagrange"),
    );
}

/// The cells' proofs depend on every power in G1, and the commitment on every Lagrange point.
#[test]
fn every_form_gives_the_same_settings() {
    let (lines, blob) = (TRAPDOOR.lines(), bytes(&noise(1, 256)));
    let results = |settings: &Settings| {
        let commitment = settings.blob_to_kzg_commitment(&blob);
        (commitment, settings.compute_cells_and_kzg_proofs(&blob))
    };
    let expected = results(&SMALL);
    for monomial in [&lines[323..], &[]] {
        let lists = [monomial, &lines[2..258], &lines[258..323]];
        let [monomial, lagrange, g2] = lists.map(setups::bytes);
        let saved = format!(
            "\u{feff}\r\n{}\r\n\r\n",
            setups::json(lists).replace('\n', "\r\n\r\n")
        );
        for settings in [
            Settings::from_bytes(&monomial, &lagrange, &g2),
            Settings::from_text(&setups::text(256, lists)),
            Settings::from_json(&setups::json(lists)),
            Settings::from_json(&saved),
        ] {
            assert!(results(&settings.unwrap()) == expected);
        }
    }
}

#[test]
fn bytes_of_the_wrong_size_or_order() {
    let lines = lines(5);
    let [lagrange, g2, monomial] =
        &PARTS.map(|(_, first, len)| setups::bytes(&lines[first..][..len]));
    let (twice, huge) = (&monomial.repeat(2), &vec![0; 48 << 13]);
    let cases: [([&[u8]; 3], &str); 9] = [
        (
            [&[], &[], &[]],
            "g1_lagrange: expected 4096 entries, found 0",
        ),
        (
            [monomial, &[], g2],
            "g1_lagrange: expected 64 entries, found 0",
        ),
        (
            [monomial, lagrange, &[]],
            "g2_monomial: expected 65 entries, found 0",
        ),
        (
            [twice, lagrange, g2],
            "g1_monomial: expected 64 entries, found 128",
        ),
        (
            [huge, huge, g2],
            "g1_lagrange: expected 4096 entries, found 8192",
        ),
        (
            [&monomial[1..], lagrange, g2],
            "g1_monomial: expected a multiple of 48 bytes, found 3071",
        ),
        (
            [monomial, g2, lagrange],
            "g1_lagrange: expected 64 entries, found 130",
        ),
        (
            [lagrange, monomial, g2],
            "g1_monomial: these points do not belong with the rest of the setup",
        ),
        (
            [monomial, monomial, g2],
            "g1_lagrange: these points do not belong with the rest of the setup",
        ),
    ];
    for ([monomial, lagrange, g2], message) in cases {
        refuses(Settings::from_bytes(monomial, lagrange, g2), message);
    }
}

#[test]
fn json_that_is_no_setup() {
    let expected = "this is not valid JSON, or not an object with a setup's lists of strings";
    for (text, line, column) in [
        ("", 1, 0),
        ("4096\n65\n", 1, 4),
        ("{\n\"g1_lagrange\": [1]}", 2, 17),
        ("{\"g1_lagrange\": [], \"g1_lagrange\": []}", 1, 33),
        ("{\"g1_lagrange\": [", 1, 17),
        ("{}\n{}", 2, 1),
    ] {
        let message = format!("text: at line {line}, column {column}: {expected}");
        refuses(Settings::from_json(text), &message);
    }
    refuses(
        Settings::from_json("{}"),
        "g1_lagrange: expected 4096 entries, found 0",
    );
    let mut lines = lines(5);
    lines[70].truncate(190);
    let json = setups::json([&lines[131..], &lines[2..66], &lines[66..131]]);
    refuses(
        Settings::from_json(&json),
        "g2_monomial[4]: expected 96 bytes, found 95",
    );
    refuses(
        Settings::from_json(&json.replace("g2_monomial", "g2")),
        "g2_monomial: expected 65 entries, found 0",
    );
}

#[test]
fn point_evaluation_needs_one_point_of_the_setup() {
    let file = mainnet::point_evaluations();
    let unhex = |value: &Value| value.as_str().map(|digits| hex::decode(digits).unwrap());
    assert_eq!(
        mainnet::text().lines().nth(2 + 4096 + 1),
        file["tau_g2"].as_str()
    );
    let given = Verifier::new(&unhex(&file["tau_g2"]).unwrap()).unwrap();
    for verifier in [&Verifier::mainnet(), &given, &MAINNET] {
        for case in file["cases"].as_array().unwrap() {
            let output = point_evaluation(verifier, &unhex(&case["input"]).unwrap());
            assert_eq!(output.ok().map(Vec::from), unhex(&case["output"]));
        }
    }
    let input = mainnet::point_evaluation();
    refuses(
        point_evaluation(&SMALL, &input),
        "proof: a proof is well formed, but false",
    );
}

#[test]
fn a_verifier_checks_its_point() {
    for (bytes, cause) in [
        (&[][..], "expected 96 bytes, found 0"),
        (&INFINITY, "expected 96 bytes, found 48"),
        (&compressed::<96>(0xc0, 0), "the point is at infinity"),
        (&compressed::<96>(0x80, 1), "the point is not on the curve"),
        (
            &compressed::<96>(0x80, 2),
            "the element is not in the subgroup of prime order",
        ),
    ] {
        refuses(Verifier::new(bytes), &format!("tau_g2: {cause}"));
    }
}
