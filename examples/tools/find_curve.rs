//! Searches a family for seeds of low weight, or prints the card of one seed.
//!
//! ```text
//! cargo run --release --example find_curve -- bls24 --p-bits 500..512 --max-weight 4
//! cargo run --release --example find_curve -- check bls24 -2^51-2^28+2^11-1
//! ```

use std::error::Error;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;

use clap::{ArgMatches, Command, arg, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};
use sextic_codegen::{Card, Family, Search, Summary};

/// The rows of a table, unless `--top` says otherwise.
const TABLE_ROWS: usize = 20;

fn command() -> Command {
    let family = arg!(<FAMILY> "bn, bls12, kss18, bls24 or bls48");
    let toy = arg!(--"allow-toy" "Accept insecure curves, whose r has under 200 bits");
    let check = Command::new("check")
        .about("Print the card of one curve")
        .args([
            family.clone(),
            arg!(<SEED> ... "Such as -2^48+2^45+2^31-2^7").allow_hyphen_values(true),
            toy.clone(),
        ]);
    Command::new("find_curve")
        .about("Search a family of pairing-friendly curves for seeds of low weight")
        .args([
            family,
            arg!(--"p-bits" <RANGE> "Size of p, both ends included: 500..512, or 509")
                .required(true)
                .value_parser(parse_range),
            arg!(--"max-weight" <N> "Most signed powers of two in the seed")
                .default_value("4")
                .value_parser(value_parser!(usize)),
            arg!(--class <CLASS> "Congruence classes of the seed: '7,16,31,64 mod 72', or 16/72")
                .allow_hyphen_values(true)
                .value_parser(parse_class),
            arg!(--"spare-bits" <N> "Fewest bits that p leaves free in its last 64-bit word")
                .value_parser(value_parser!(u64)),
            arg!(--"two-adicity" <S> "2^S must divide r - 1").value_parser(value_parser!(u64)),
            arg!(--"subgroup-secure" [GROUPS] "Groups whose cofactor must be a large prime")
                .value_parser(["g2", "gt", "both"])
                .ignore_case(true)
                .default_missing_value("both"),
            arg!(--format <FORMAT> "What to write to standard output")
                .value_parser(["table", "csv", "json"])
                .ignore_case(true)
                .default_value("table"),
            arg!(--top <N> "Show the N cheapest only [default: 20 in a table, else all]")
                .value_parser(value_parser!(usize)),
            toy,
        ])
        .subcommand(check)
        .subcommand_negates_reqs(true)
        .args_conflicts_with_subcommands(true)
        .arg_required_else_help(true)
}

fn parse_range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let ends = ["..=", "..", "-", "–"]
        .iter()
        .find_map(|dots| text.split_once(dots));
    let (low, high) = ends.unwrap_or((text, text));
    let size = |text: &str| {
        text.trim()
            .parse()
            .map_err(|_| "write it as 500..512, or as 509")
    };
    Ok(size(low)?..=size(high)?)
}

fn parse_class(text: &str) -> Result<(Vec<u32>, u32), &'static str> {
    const USAGE: &str = "write it as '7,16 mod 72' or as 7,16/72, with a modulus above 0";
    let text = text.to_lowercase();
    let parts = ["mod", "/", "%"]
        .iter()
        .find_map(|word| text.split_once(word));
    let (residues, modulus) = parts.ok_or(USAGE)?;
    let modulus: u32 = modulus
        .trim()
        .parse()
        .ok()
        .filter(|&m| m > 0)
        .ok_or(USAGE)?;
    let residue = |text: &str| {
        let residue: i64 = text.trim().parse().map_err(|_| USAGE)?;
        Ok(residue.rem_euclid(modulus.into()) as u32)
    };
    Ok((
        residues.split(',').map(residue).collect::<Result<_, _>>()?,
        modulus,
    ))
}

/// The value of an argument that is required or has a default.
fn given<T: Clone + Send + Sync + 'static>(arguments: &ArgMatches, name: &str) -> T {
    arguments
        .get_one::<T>(name)
        .expect("clap supplies it")
        .clone()
}

/// The line for a build script.
fn line_to_paste(curve: &Summary) -> String {
    let family = curve.family.to_string().to_lowercase();
    let toy = if curve.r_bits < 200 {
        ".allow_toy()"
    } else {
        ""
    };
    let seed = &curve.seed;
    format!(
        r#"sextic::derive::Card::new("MyCurve", "{family}", "{seed}")?{toy}.write_to_out_dir()?;"#
    )
}

fn check(arguments: &ArgMatches, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    // An unquoted seed arrives in pieces, which may start with a minus, so a later flag is among them.
    let pieces = arguments
        .get_many::<String>("SEED")
        .into_iter()
        .flatten()
        .map(String::as_str);
    let (flags, seed): (Vec<_>, Vec<_>) = pieces.partition(|&piece| piece == "--allow-toy");
    let mut card = Card::new(
        "MyCurve",
        &given::<String>(arguments, "FAMILY"),
        &seed.join(" "),
    )?;
    if arguments.get_flag("allow-toy") || !flags.is_empty() {
        card = card.allow_toy();
    }
    Ok(writeln!(
        out,
        "{}\n{}",
        card.describe()?,
        line_to_paste(&card.summary()?)
    )?)
}

fn configure(arguments: &ArgMatches) -> Result<Search, sextic_codegen::Error> {
    let family: Family = given::<String>(arguments, "FAMILY").parse()?;
    let minimum = |name| arguments.get_one(name).copied().unwrap_or(0);
    let mut search = Search::new(
        family,
        given(arguments, "p-bits"),
        given(arguments, "max-weight"),
    )
    .min_spare_bits(minimum("spare-bits"))
    .min_two_adicity(minimum("two-adicity"));
    if let Some((residues, modulus)) = arguments.get_one::<(Vec<u32>, u32)>("class") {
        search = search.class(residues, *modulus);
    }
    if let Some(groups) = arguments.get_one::<String>("subgroup-secure") {
        search = match groups.to_lowercase().as_str() {
            "g2" => search.subgroup_secure_g2(),
            "gt" => search.subgroup_secure_gt(),
            _ => search.subgroup_secure_g2().subgroup_secure_gt(),
        };
    }
    Ok(if arguments.get_flag("allow-toy") {
        search.allow_toy()
    } else {
        search
    })
}

fn search(arguments: &ArgMatches, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} seeds, {eta} left")?;
    let bar = ProgressBar::no_length().with_style(style);
    let found = configure(arguments)?.run(|done, total| {
        bar.set_length(total);
        bar.set_position(done);
    });
    bar.finish_and_clear();
    let found = found?;

    let format = given::<String>(arguments, "format").to_lowercase();
    let default = if format == "table" {
        TABLE_ROWS
    } else {
        usize::MAX
    };
    let shown = &found[..found
        .len()
        .min(arguments.get_one("top").copied().unwrap_or(default))];
    match format.as_str() {
        "csv" => write_csv(shown, out)?,
        "json" => write_json(shown, out)?,
        _ => write_table(shown, out)?,
    }
    let (seeds, curves) = (bar.position(), found.len());
    eprintln!(
        "Seeds tried: {seeds}. Curves found: {curves}. Shown: {}.",
        shown.len()
    );
    if found.is_empty() {
        eprintln!("Try a higher --max-weight, more sizes or fewer filters.");
    }
    Ok(())
}

type Column = (&'static str, fn(&Summary) -> Value);

const COLUMNS: [Column; 12] = [
    ("family", |curve| json!(curve.family.to_string())),
    ("seed", |curve| json!(curve.seed)),
    ("weight", |curve| json!(curve.weight)),
    ("p_bits", |curve| json!(curve.p_bits)),
    ("r_bits", |curve| json!(curve.r_bits)),
    ("spare_bits", |curve| json!(curve.spare_bits)),
    ("two_adicity", |curve| json!(curve.two_adicity)),
    ("b", |curve| json!(curve.b)),
    ("twist", |curve| json!(format!("{:?}", curve.twist))),
    ("cost", |curve| json!(curve.estimated_cost)),
    ("security", |curve| json!(curve.estimated_security)),
    ("tower", |curve| json!(curve.tower_equations)),
];

/// The heading and the curves, as plain text.
fn rows(curves: &[Summary]) -> Vec<[String; COLUMNS.len()]> {
    let text = |value: Value| match value {
        Value::String(text) => text,
        Value::Null => String::new(),
        number => number.to_string(),
    };
    let rows = curves
        .iter()
        .map(|curve| COLUMNS.map(|(_, get)| text(get(curve))));
    [COLUMNS.map(|(name, _)| name.into())]
        .into_iter()
        .chain(rows)
        .collect()
}

fn write_table(curves: &[Summary], out: &mut impl Write) -> io::Result<()> {
    let Some(cheapest) = curves.first() else {
        return Ok(());
    };
    let rows = rows(curves);
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<_> = (0..COLUMNS.len()).filter_map(width).collect();
    for row in &rows {
        let cells: Vec<_> = row
            .iter()
            .zip(&widths)
            .map(|(cell, &n)| format!("{cell:n$}"))
            .collect();
        writeln!(out, "{}", cells[1..].join("  ").trim_end())?;
    }
    writeln!(
        out,
        "\ncost: an estimate for one pairing, in products of a 512-bit field."
    )?;
    writeln!(
        out,
        "security: an estimate in bits, blank where there is none: {}.",
        Summary::SECURITY_METHOD
    )?;
    writeln!(
        out,
        "\nFor the first, paste this into build.rs:\n{}",
        line_to_paste(cheapest)
    )
}

fn write_csv(curves: &[Summary], out: &mut impl Write) -> io::Result<()> {
    // No cell holds a quotation mark or a line break.
    let quote = |cell: String| {
        if cell.contains(',') {
            format!("\"{cell}\"")
        } else {
            cell
        }
    };
    rows(curves)
        .into_iter()
        .try_for_each(|row| writeln!(out, "{}", row.map(quote).join(",")))
}

fn write_json(curves: &[Summary], out: &mut impl Write) -> io::Result<()> {
    let object = |curve| {
        COLUMNS
            .iter()
            .map(|(name, get)| (*name, get(curve)))
            .collect::<Value>()
    };
    writeln!(out, "{:#}", curves.iter().map(object).collect::<Value>())
}

fn main() -> ExitCode {
    let (arguments, out) = (command().get_matches(), &mut io::stdout().lock());
    let outcome = match arguments.subcommand() {
        Some((_, arguments)) => check(arguments, out),
        None => search(&arguments, out),
    };
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    if error
        .downcast_ref()
        .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    eprintln!(
        "error: {}",
        error
            .to_string()
            .replace("call `allow_toy()`", "pass --allow-toy")
    );
    ExitCode::FAILURE
}
