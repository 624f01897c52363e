//! The generator: seeds, choices, built-in cards, the catalogue and the search.
//!
//! The expected values in `tests/data/derive` and below were computed with PARI/GP, by counting points
//! and multiplying by whole cofactors, which the generator never does.

use std::collections::{BTreeSet, HashMap};
use std::sync::Mutex;

use num_bigint::BigInt;
use num_traits::{One, Zero};
use rayon::prelude::*;
use serde_json::Value;
use sextic_codegen::{Card, Error, Family, Search, Summary, Twist, bls24_catalogue, built_in};

const BN254: &str = "4965661367192848881";
const BLS12_381: &str = "-0xd201000000010000";
const BLS24_477: &str = "-2^48+2^45+2^31-2^7";

fn card(family: &str, seed: &str) -> Card {
    Card::new("Curve", family, seed).unwrap()
}

fn pluto() -> Card {
    let card = card("bn", "-0x4000000000001000008780000000");
    card.b(57).tower(&[(-5, 0)]).twist_b(3, 1)
}

fn refusal(family: &str, seed: &str) -> Error {
    Card::new("Curve", family, seed)
        .and_then(|card| card.summary())
        .unwrap_err()
}

fn csv(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.lines().skip(1).map(|line| line.split(',').collect())
}

fn hex(text: &str) -> BigInt {
    BigInt::parse_bytes(text.trim_start_matches("0x").as_bytes(), 16).unwrap()
}

/// The values of a printed card, by label.
fn printed(card: &Card) -> HashMap<String, Vec<String>> {
    let (mut values, mut label) = (HashMap::<_, Vec<_>>::new(), String::new());
    for line in card.describe().unwrap().lines() {
        let (head, value) = line.split_at(17);
        if !head.trim().is_empty() {
            label = head.trim().into();
        }
        values
            .entry(label.clone())
            .or_default()
            .push(value.to_owned());
    }
    values
}

/// The coefficients of x, then of y.
fn generator(printed: &HashMap<String, Vec<String>>, group: &str) -> Vec<String> {
    ["x", "y"]
        .iter()
        .flat_map(|name| printed[&format!("{group} {name}")].clone())
        .collect()
}

/// Compares a card's curve with a row of JSON.
fn assert_matches(card: &Card, row: &Value) {
    let (curve, printed) = (card.summary().unwrap(), printed(card));
    let found = serde_json::json!({
        "family": row["family"],
        "seed": row["seed"],
        "b": curve.b,
        "tower": curve.tower,
        "xi": curve.xi,
        "twist": format!("{:?}", curve.twist),
        "g1": generator(&printed, "G1"),
        "g2": generator(&printed, "G2"),
    });
    assert_eq!(&found, row);
}

fn rows(json: &str) -> Vec<(Card, Value)> {
    let with_card = |row: Value| {
        let [family, seed] = ["family", "seed"].map(|key| row[key].as_str().unwrap());
        (card(family, seed).allow_toy(), row)
    };
    serde_json::from_str::<Vec<Value>>(json)
        .unwrap()
        .into_iter()
        .map(with_card)
        .collect()
}

#[test]
fn seeds_are_read_as_people_write_them() {
    for text in [
        BLS24_477,
        " - 2 ^ 48 + 2^45\t+ 2^31 - 2^7\r\n",
        "-2**48+2**45+2**31-2**7",
        "-2^{48} + 2^{45} + 2^(31) - 2^{ 7 }",
        "−2^48 + 2^45 + 2^31 − 2^7",
        "\u{feff}–2⁴⁸\u{a0}+\u{a0}2⁴⁵ + 2³¹ – 2⁷",
        "-2^7+2^31+2^45-2^48",
        "x_0 = -(2^48 - 2^45 - 2^31 + 2^7)",
        "-7*2^45+2^31-128",
        "-246288457138304",
        "-246_288_457_138_304",
        "-0xdfff80000080",
        "-0XDFFF80000080",
    ] {
        assert_eq!(
            card("bls24", text).summary().unwrap().seed,
            BLS24_477,
            "{text}"
        );
    }
    for name in ["BLS24", "Bls24", " bls-24 ", "BLS_24"] {
        assert_eq!(name.parse::<Family>().unwrap(), Family::Bls24);
    }
    assert!(matches!(refusal("bls", "4"), Error::UnknownFamily(_)));
}

#[test]
fn syntax_errors_give_their_position() {
    for (text, at, character) in [
        ("", 1, None),
        ("2^", 3, None),
        ("2^48+", 6, None),
        ("−2^48+−2^4", 7, Some('−')),
        ("2^4 8", 5, Some('8')),
        ("2^-3", 3, Some('-')),
        ("2^{48+1", 6, Some('+')),
        ("(2^48", 6, None),
        ("2^3^4", 4, Some('^')),
        ("0x", 3, None),
        ("0xfg", 4, Some('g')),
        ("d201", 1, Some('d')),
        ("1,000", 2, Some(',')),
        ("4.9e18", 2, Some('.')),
        ("1<<48", 2, Some('<')),
        (&"(".repeat(4000), 17, Some('(')),
    ] {
        match refusal("bn", text) {
            Error::SeedSyntax {
                position, found, ..
            } => assert_eq!((position, found), (at, character), "{text}"),
            other => panic!("{text}: {other}"),
        }
    }
    let message = "at character 3 of the seed: expected an exponent, found 'x'";
    assert_eq!(refusal("bn", "2^x").to_string(), message);
}

#[test]
fn sizes_are_limited() {
    let long = [
        "9".repeat(4096),
        "2^500*".repeat(600) + "2",
        "2".to_owned() + &"⁹".repeat(1000),
    ];
    let huge = [
        "2^999999999",
        "2^99999999999999999999",
        "2^999999999-2^999999999",
        "2^511",
        "3^400",
    ];
    for text in huge.into_iter().chain(long.iter().map(String::as_str)) {
        assert!(matches!(refusal("bn", text), Error::TooLarge), "{text}");
    }
    assert!(matches!(
        refusal("bn", &(" ".repeat(4096) + "5")),
        Error::SeedTooLong
    ));
    // p has 2048 bits at the first seed, and 2049 at the second.
    assert!(Card::new("Curve", "bn", "2^510+2^509").is_ok());
    assert!(matches!(
        refusal("bn", "2^510+2^509+2^508"),
        Error::TooLarge
    ));
    assert!(matches!(refusal("bls48", "2^114"), Error::TooLarge));
    for (family, seed) in [("bn", "0"), ("bn", "-1"), ("bls12", "1"), ("bls12", "-2")] {
        assert!(
            matches!(refusal(family, seed), Error::TooSmall),
            "{family} {seed}"
        );
    }
}

#[test]
fn unusable_seeds_name_the_cause() {
    assert!(matches!(
        refusal("bls12", "-2^64"),
        Error::Congruence { residue: 2, .. }
    ));
    assert!(matches!(
        refusal("kss18", "2^64"),
        Error::Congruence { residue: 16, .. }
    ));
    assert!(matches!(refusal("bn", "2^62"), Error::CompositeP));
    assert!(matches!(refusal("kss18", "-28"), Error::CompositeR));
    assert!(matches!(refusal("bn", "26642"), Error::Toy { r_bits: 64 }));
    for name in ["", "curve", "Self", "My Curve", "9Curve", "A/../B", "Kurvé"] {
        assert!(
            matches!(Card::new(name, "bn", BN254), Err(Error::TypeName(_))),
            "{name}"
        );
    }
}

/// These choices are part of the interface: a release that changes one changes users' curves.
#[test]
fn default_choices_are_frozen() {
    let rows = rows(include_str!(
        "../../../tests/data/derive/default_choices.json"
    ));
    assert_eq!(rows.len(), 11);
    rows.par_iter()
        .for_each(|(card, row)| assert_matches(card, row));
}

#[test]
fn overrides_give_the_toy_curves() {
    let rows = rows(include_str!("../../../tests/data/derive/toys.json"));
    assert_eq!(rows.len(), 44);
    for (card, row) in rows {
        let (a, b) = serde_json::from_value(row["xi"].clone()).unwrap();
        let tower: Vec<_> = serde_json::from_value(row["tower"].clone()).unwrap();
        assert_matches(
            &card
                .b(row["b"].as_i64().unwrap() as i32)
                .tower(&tower)
                .xi(a, b),
            &row,
        );
    }
}

#[test]
fn exactly_the_right_b_are_accepted() {
    for (family, seed, p, order) in [("bn", "-3", 2143, 2089), ("bls12", "4", 727, 723)] {
        let mut roots = vec![0; p as usize];
        (0..p).for_each(|y: i64| roots[(y * y % p) as usize] += 1);
        for b in -40..=40 {
            let points = (0..p).map(|x| roots[(x * x * x + b).rem_euclid(p) as usize]);
            let accepted = card(family, seed).allow_toy().b(b as i32).summary().is_ok();
            assert_eq!(
                accepted,
                1 + points.sum::<i64>() == order,
                "{family}, b = {b}"
            );
        }
    }
}

#[test]
fn either_twist_can_be_asked_for() {
    for (family, seed) in [("bn", BN254), ("kss18", "-1540"), ("bls24", BLS24_477)] {
        for twist in [Twist::D, Twist::M] {
            let card = card(family, seed).allow_toy().twist(twist);
            assert_eq!(card.summary().unwrap().twist, twist);
            assert!(
                card.source()
                    .unwrap()
                    .contains(&format!("twist: {twist:?}Twist"))
            );
        }
    }
}

/// Over Fp[u]/(u² + 1) with p = 727, G2 has order 241.
#[test]
fn exactly_the_right_twists_are_accepted() {
    const P: i64 = 727;
    let mul = |[a, b]: [i64; 2], [c, d]: [i64; 2]| [a * c - b * d, a * d + b * c];
    let place = |[a, b]: [i64; 2]| (a.rem_euclid(P) * P + b.rem_euclid(P)) as usize;
    let field = || (0..P * P).map(|n| [n / P, n % P]);
    let mut roots = vec![0; (P * P) as usize];
    field().for_each(|y| roots[place(mul(y, y))] += 1);
    let mut scaled = BTreeSet::new();
    // The last is 7·(6 + 7u), an M twist of the isomorphic curve with b = 7.
    for (a, b) in (0..16).map(|n| (n / 4, n % 4)).chain([(42, 49)]) {
        let cubic = |x| {
            let [c, d] = mul(mul(x, x), x);
            place([c + i64::from(a), d + i64::from(b)])
        };
        // The curve itself has points of order r over Fp2 too.
        let order = 1 + field().map(|x| roots[cubic(x)]).sum::<i64>();
        let holds_g2 = order % 241 == 0 && order != 723 * 733;
        let card = card("bls12", "4").allow_toy().b(-5).tower(&[(-1, 0)]);
        let card = card.twist_b(a, b);
        assert_eq!(card.summary().is_ok(), holds_g2, "{a} + {b}u");
        for card in [Twist::D, Twist::M].map(|twist| card.clone().twist(twist)) {
            let Ok(curve) = card.summary() else { continue };
            // Deriving checks that the generator is in G2.
            let printed = printed(&card);
            let [x, y] = ["G2 x", "G2 y"]
                .map(|label| [0, 1].map(|i| i64::try_from(hex(&printed[label][i])).unwrap()));
            assert_eq!(place(mul(y, y)), cubic(x));
            if let Some((_, rest)) = printed["Twist"][0].split_once("it twists y² = x³ ") {
                let (s, _) = rest.split_once(',').unwrap();
                let s: i64 = s.replace(' ', "").parse().unwrap();
                let least = (1..P).find(|c| (-5 * c.pow(6) - s) % P == 0).unwrap();
                assert!(rest.ends_with(&format!("c = {least:#x}")), "{rest}");
                scaled.insert(curve.twist == Twist::M);
            }
        }
    }
    assert_eq!(scaled.len(), 2);
}

#[test]
fn a_twists_constant_gives_the_standard_xi_where_that_is_small() {
    let bn446 = card("bn", "2^110+2^36+1").b(257).tower(&[(-1, 0)]);
    // RELIC's generator.
    let bn446 = bn446.g2(
        &[
            "0x1DFCEBAE017EC74D18BFCF2CABB36B7B53B64AD3DE65B2E1F7991A38ADB90BE52FF2AC01B15EDDAAEB92DE6338A40F24A5052A3BBA1F755D",
            "0x4CC6E0E84FC2FE13FFCB9B6F716AE188D1532B57754CA4FBD9058E3B7C6419933E76D470BA8365E21DAB35662CD74C0A381020DF944CDD2",
        ],
        &[
            "0x13043EE14F4BE8FBF314D15D49ACD7928DD6D12CF903D5485F8EDA2B343A2F8E43A61D9FF1FC74788DBA03B064498B143171A0885AD9EC37",
            "0x91F93BEB46071DEDF410DC5A7662DD8B4BBC8BE5D3A8662009A4C2C0577F82A2337D208379F21C65F90FE1D90482CC48DEC83BFB8AD8E45",
        ],
    );
    let bls24 = card("bls24", BLS24_477);
    for (card, (a, b), xi) in [
        (card("bls12", BLS12_381).b(4), (4, 4), (1, 1)),
        (bls24, (0, 4), (0, 1)),
        (bn446, (16, -1), (16, 1)),
    ] {
        let by_xi = printed(&card.clone().xi(xi.0, xi.1));
        let mut by_constant = printed(&card.twist_b(a, b));
        let twist = by_constant.insert("Twist".into(), by_xi["Twist"].clone());
        assert!(!twist.unwrap()[0].contains("it twists"));
        assert_eq!(by_constant, by_xi);
    }
    for extreme in [i32::MIN, i32::MAX] {
        for b in [-1, 0, 1, 2, 3, extreme] {
            let error = pluto().twist_b(extreme, b).summary().unwrap_err();
            assert!(matches!(
                error,
                Error::Override {
                    choice: "twist_b",
                    ..
                }
            ));
        }
    }
}

#[test]
fn coordinates_may_be_negative() {
    let p = hex(&printed(&pluto())["p"][0]);
    let expected = [format!("{:#x}", p - 2), "0x7".into()];
    for x in ["-2", " − 2 ", "-0x2"] {
        assert_eq!(generator(&printed(&pluto().g1(x, "7")), "G1"), expected);
    }
}

#[test]
fn reducible_towers_are_refused() {
    let (bls12, bls24) = (card("bls12", BLS12_381), card("bls24", BLS24_477));
    for (card, field, cause) in [
        (bls12.clone().tower(&[(-3, 0)]), 2, "square"),
        (bls12.clone().tower(&[(0, 0)]), 2, "square"),
        (bls12.clone().xi(0, 1), 12, "square"),
        (bls12.clone().xi(5, 0), 12, "square"),
        // (1 + u)³
        (bls12.xi(-2, 2), 12, "cube"),
        (bls24.tower(&[(-1, 0), (0, 1)]), 4, "square"),
        (
            card("kss18", "-1540").allow_toy().tower(&[(-8, 0)]),
            3,
            "cube",
        ),
    ] {
        match card.summary().unwrap_err() {
            Error::NotAField { degree, power, .. } => assert_eq!((degree, power), (field, cause)),
            other => panic!("{other}"),
        }
    }
}

#[test]
fn unfit_overrides_are_refused() {
    let bls = || card("bls12", BLS12_381).b(4);
    let maps = |spoil: fn(&mut sextic_codegen::Sswu)| {
        let mut g1 = built_in::BLS12_381_G1;
        spoil(&mut g1);
        bls().sswu(g1, built_in::BLS12_381_G2)
    };
    let minus_p = format!("-{}", printed(&bls())["p"][0]);
    // The point of the twist with x = 2, which is outside G2.
    let y = [
        "0x18c6b864ae17dc9da64203ffefb966306425a7bc6aeb7c75247438372716284a4173830420cd476ba1a365b95bfcec38",
        "0x172e93db764a8400a7d5071b6b6f5de0da2f0f4a063119abca014006b7c40a2cfe291a1924e65db0d6d0fcfbf3bf3d5c",
    ];
    for (card, method, cause) in [
        (bls().b(5), "b", "wrong order"),
        (bls().b(0), "b", "wrong order"),
        (bls().b(i32::MIN), "b", "at most"),
        (bls().tower(&[]), "tower", "1 step"),
        (bls().tower(&[(-1, 1)]), "tower", "must be 0"),
        (bls().tower(&[(i32::MIN, 0)]), "tower", "too large"),
        (bls().xi(i32::MAX, i32::MAX), "xi", "too large"),
        (bls().xi(1, 1).twist(Twist::D), "twist", "M twist"),
        (bls().g1("1", "2"), "g1", "not on the curve"),
        (bls().g1("0", "2"), "g1", "order r"),
        (bls().g1("0", "-2"), "g1", "order r"),
        (bls().g1("0", "--2"), "g1", "coefficient 0 of y"),
        (bls().g1("0", "0x-2"), "g1", "coefficient 0 of y"),
        (bls().g1("-", "2"), "g1", "coefficient 0 of x"),
        (bls().g1(&minus_p, "2"), "g1", "coefficient 0 of x"),
        (bls().twist_b(1, 1), "twist_b", "does not hold G2"),
        (bls().twist_b(0, 0), "twist_b", "does not hold G2"),
        (bls().twist_b(4, 4).xi(2, 1), "twist_b", "the card's xi"),
        (pluto().twist(Twist::M), "twist_b", "on the M twist"),
        (bls().g1("0x", "2"), "g1", "coefficient 0 of x"),
        (bls().g1(&"9".repeat(200), "2"), "g1", "coefficient 0 of x"),
        (bls().g2(&["2"], &y), "g2", "2 coefficients"),
        (bls().g2(&["2", "0"], &y), "g2", "order r"),
        (bls().scalar_generator(4), "scalar_generator", "square"),
        // 7 generates, so its cube is no square.
        (
            bls().scalar_generator(343),
            "scalar_generator",
            "divides (r − 1)/3",
        ),
        (bls().hash_security(100), "hash_security", "128, 192 or 256"),
        (maps(|g1| g1.scale = 12), "sswu", "does not end on"),
        (maps(|g1| g1.kernel = &[&["1"]]), "sswu", "does not end on"),
        (maps(|g1| g1.kernel = &[]), "sswu", "empty"),
        (maps(|g1| g1.z = &["4"]), "sswu", "criteria"),
        (bls().security(192, "a wish"), "security", "half"),
    ] {
        match card.source().unwrap_err() {
            Error::Override { choice, reason } if choice == method && reason.contains(cause) => {}
            other => panic!("expected {method}, {cause}: {other}"),
        }
    }
}

#[test]
fn hash_suites_follow_the_name_and_the_size_of_r() {
    for (card, suite) in [
        (
            card("bn", BN254).name("alt_bn 128"),
            "ALTBN128G1_XMD:SHA-256_SVDW_RO_",
        ),
        (card("bls24", BLS24_477), "CURVEG2_XMD:SHA-384_SVDW_RO_"),
        (
            card("bn", "2^114+2^101-2^14-1"),
            "CURVEG1_XMD:SHA-512_SVDW_RO_",
        ),
    ] {
        assert!(
            card.source().unwrap().contains(&format!("id: {suite:?}")),
            "{suite}"
        );
    }
}

#[test]
fn free_text_stays_out_of_the_code() {
    let text = "one\r\ntwo \"quoted\" \\ */\rthree\n}";
    let card = card("bn", BN254).name(text).doc(text).security(100, text);
    let source = card.source().unwrap();
    let (docs, code) = source.split_once("    Curve {\n").unwrap();
    assert!(docs.lines().skip(1).all(|line| line.starts_with("    ///")) && !source.contains('\r'));
    assert!(code.contains(r#"name: "one\r\ntwo \"quoted\" \\ */\rthree\n}","#));
}

/// What `build.rs` skips: the orders of all three generators of each built-in curve.
#[test]
fn built_in_generators_generate() {
    let cards = built_in::all().unwrap();
    assert_eq!(cards.len(), 13);
    cards.into_par_iter().for_each(|card| {
        let name = card.type_name().to_lowercase();
        let printed = printed(&card.check_generator_order(true));
        let mut rows = csv(include_str!("../../../tests/data/derive/scalar_fields.csv"));
        let row = rows.find(|row| row[0] == name).unwrap();
        let factors = row[3]
            .split(' ')
            .chain(Some(row[4]).filter(|rest| !rest.is_empty()));
        let factors: Vec<BigInt> = factors.map(|factor| factor.parse().unwrap()).collect();

        let r = hex(&printed["r"][0]);
        let mut rest = &r - 1u32;
        for factor in &factors {
            while (&rest % factor).is_zero() {
                rest /= factor;
            }
        }
        assert!(rest.is_one(), "{name}");
        let generates = |g: BigInt| factors.iter().all(|l| !g.modpow(&(&r / l), &r).is_one());
        let least = (2u32..).find(|&g| generates(g.into())).unwrap();
        assert_eq!(printed["Generator of Fr"], [least.to_string()], "{name}");
    });
}

#[test]
fn the_rule_gives_the_generators_of_the_papers_curves() {
    built_in::all().unwrap()[..4]
        .par_iter()
        .for_each(|built_in| {
            let curve = built_in.summary().unwrap();
            let bare = card(&curve.family.to_string(), &curve.seed);
            let bare = bare
                .b(curve.b)
                .tower(&curve.tower)
                .xi(curve.xi.0, curve.xi.1);
            let (expected, found) = (printed(built_in), printed(&bare));
            for group in ["G1", "G2"] {
                assert_eq!(generator(&found, group), generator(&expected, group));
            }
            let least = found["Generator of Fr"][0].split(' ').next();
            assert_eq!(least, Some(expected["Generator of Fr"][0].as_str()));
        });
}

#[test]
fn estimates_follow_the_published_figures() {
    let cards = built_in::all().unwrap();
    for card in &cards {
        let stated = printed(card)["Security"][0]
            .split(' ')
            .next()
            .unwrap()
            .parse::<u32>()
            .unwrap();
        let curve = card.summary().unwrap();
        match curve.estimated_security {
            Some(bits) => assert!((stated - 6..=stated).contains(&bits), "{curve:?}"),
            None => assert_eq!(curve.family, Family::Bls48),
        }
    }
    assert_eq!(
        card("bls24", "2^63-2^47+2^38")
            .summary()
            .unwrap()
            .estimated_security,
        None
    );
    // Table 7 of Aranha et al., whose hard parts are somewhat longer than today's.
    for (card, paper) in cards.iter().zip([37523, 36702, 29843, 40339]) {
        let cost = card.summary().unwrap().estimated_cost;
        assert!(
            (paper * 85 / 100..=paper * 105 / 100).contains(&cost),
            "{cost} against {paper}"
        );
    }
}

#[test]
fn the_catalogue_is_the_papers_valid_rows() {
    let mut catalogue = bls24_catalogue();
    let mut pairs = Vec::new();
    for row in csv(include_str!(
        "../../../tests/data/derive/bls24_catalogue.csv"
    )) {
        match row[7] {
            "bad_x0" => assert!(matches!(refusal("bls24", row[2]), Error::CompositeP)),
            "duplicate" => {}
            _ => pairs.push((catalogue.next().unwrap(), row)),
        }
    }
    assert_eq!((pairs.len(), catalogue.next()), (149, None));

    pairs.par_iter().for_each(|(entry, row)| {
        let curve = entry.card("Curve").unwrap().summary().unwrap();
        let figures = [
            entry.table.into(),
            entry.row.into(),
            curve.weight as u64,
            curve.p_bits,
            curve.r_bits,
        ];
        assert_eq!(
            figures.map(|n| n.to_string()),
            [0, 1, 4, 5, 6].map(|column| row[column])
        );
        assert_eq!(curve, card("bls24", row[2]).summary().unwrap());
        let expected = match row[3] {
            "7" => (1, Twist::D),
            "16" => (4, Twist::M),
            "31" => (1, Twist::M),
            _ => (-2, Twist::D),
        };
        assert_eq!((curve.b, curve.twist), expected);
        assert_eq!((curve.tower, curve.xi), (vec![(-1, 0), (1, 1)], (0, 1)));
    });
}

fn run(search: Search) -> Vec<Summary> {
    search.run(|_, _| {}).unwrap()
}

/// The value of a sum of powers of two, as the generator prints it.
fn value(seed: &str) -> i64 {
    let term = |term: &str| match term.split_once("2^") {
        Some((sign, n)) => (if sign == "-" { -1 } else { 1 }) << n.parse::<u32>().unwrap(),
        None => term.parse().unwrap_or(0i64),
    };
    seed.replace('-', "+-").split('+').map(term).sum()
}

#[test]
fn the_search_finds_the_catalogue_at_192_bits() {
    let rows = bls24_catalogue().filter(|entry| entry.row <= 11);
    let mut wanted: Vec<_> = rows
        .map(|entry| entry.card("Curve").unwrap().summary().unwrap())
        .collect();
    wanted.retain(|curve| curve.p_bits <= 532 && curve.weight <= 4);
    assert_eq!(wanted.len(), 30);

    // Every seed is visited, but classes finer than those mod 72 spare most primality tests.
    let residue = |curve: &Summary| value(&curve.seed).rem_euclid(72 * 101) as u32;
    let residues: Vec<_> = wanted.iter().map(residue).collect();
    let found = run(Search::new(Family::Bls24, 449..=532, 4).class(&residues, 72 * 101));
    assert!(found.is_sorted_by_key(|curve| curve.estimated_cost));
    for curve in wanted {
        assert!(found.contains(&curve), "{curve:?}");
    }
}

/// The counts come from trying every integer in range.
#[test]
fn the_search_is_exhaustive() {
    for (family, sizes, counts) in [
        (Family::Bn, 40..=48, [50, 25, 2, 5]),
        (Family::Bls12, 60..=80, [117, 33, 6, 5]),
        (Family::Kss18, 80..=125, [12, 6, 0, 0]),
        (Family::Bls24, 100..=140, [67, 17, 1, 1]),
        (Family::Bls48, 100..=230, [5, 1, 0, 0]),
    ] {
        let search = |weight| Search::new(family, sizes.clone(), weight).allow_toy();
        let searches = [
            search(99),
            search(4),
            search(99).subgroup_secure_g2(),
            search(99).subgroup_secure_gt(),
        ];
        assert_eq!(searches.map(|search| run(search).len()), counts, "{family}");
    }
    // Here p and r are themselves among the small primes that the sieve divides by.
    let tiny = run(Search::new(Family::Bls12, 10..=13, 4).allow_toy());
    let seeds: BTreeSet<_> = tiny.iter().map(|curve| curve.seed.as_str()).collect();
    assert_eq!(seeds, ["-5", "4"].into());
}

#[test]
fn filters_keep_exactly_what_they_name() {
    let search = || Search::new(Family::Bls12, 56..=72, 99).allow_toy();
    let all = run(search());
    let check = |search: Search, keep: fn(&Summary) -> bool| {
        let expected: Vec<_> = all.iter().filter(|curve| keep(curve)).cloned().collect();
        assert!(!expected.is_empty() && expected.len() < all.len());
        assert_eq!(run(search), expected);
    };
    check(search().min_spare_bits(3), |curve| {
        !(62..=64).contains(&curve.p_bits)
    });
    check(search().min_two_adicity(6), |curve| curve.two_adicity >= 6);
    check(search().class(&[0, 3], 4), |curve| {
        matches!(curve.seed.parse::<i64>().unwrap() & 3, 0 | 3)
    });
}

#[test]
fn progress_ends_at_the_total() {
    let reports = Mutex::new(Vec::new());
    let search = Search::new(Family::Kss18, 100..=140, 6).allow_toy();
    search
        .run(|done, total| reports.lock().unwrap().push((done, total)))
        .unwrap();
    let reports = reports.into_inner().unwrap();
    let (&(last, total), earlier) = reports.split_last().unwrap();
    let furthest = earlier.iter().map(|&(done, _)| done).max().unwrap();
    assert!(last == total && (total / 4..=total).contains(&furthest));
}

#[test]
fn hopeless_searches_are_refused() {
    let bn = |low, high, weight| Search::new(Family::Bn, low..=high, weight);
    for (search, cause) in [
        (bn(256, 254, 4), "empty"),
        (bn(254, u64::MAX, 4), "2048"),
        (bn(0, 254, 4), "from 10"),
        (bn(190, 254, 4), "toy"),
        (bn(254, 254, 0), "at least 1"),
        (bn(254, 254, usize::MAX), "lower the weight"),
        (bn(254, 254, 4).class(&[1], 0), "modulus"),
        (bn(254, 254, 4).class(&[], 5), "never"),
        (bn(254, 256, 4).min_spare_bits(3), "spare"),
        (
            Search::new(Family::Bls24, 500..=512, 4).class(&[8], 72),
            "1 mod 3",
        ),
    ] {
        let message = search.run(|_, _| {}).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn refusals_fit_caps_on_memory_and_time() {
    caps::assert_pass(&["sizes_are_limited", "hopeless_searches_are_refused"]);
}
