//! Times each public operation against its plain yardstick, and prints the rows worst first.
//!
//! A yardstick is what a user would do without the operation: call blst or arkworks, stay on words, write a
//! loop, keep no table, or use one thread. Code that takes constant time is compared only with code that does.
//! A row's ratio is our time over the yardstick's, as the median of samples taken in turn.
//!
//! ```text
//! cargo bench -p sweep --bench sweep                        every row, on BLS12-381, BN254 and BLS24-509
//! cargo bench -p sweep --bench sweep -- lists transforms    two areas
//! cargo bench -p sweep --bench sweep -- "G2 msm" --all      the rows with this text, within their limits or not
//! ```
//!
//! `SEXTIC_CURVE` compiles one curve, `SEXTIC_SETS=avx2` another instruction set, and `--no-default-features`
//! leaves out the companion crates. BLS12-638 has one row, for a pairing on two threads.

#[macro_use]
mod table;

mod beside_arkworks;
mod beside_blst;
#[cfg(feature = "arkworks")]
mod companion_arkworks;
#[cfg(feature = "ethereum")]
mod companion_ethereum;
mod encodings;
mod fields;
mod groups;
mod lists;
mod pairings;
mod signatures;
mod threads;
mod transforms;

use std::process::ExitCode;
use std::time::Duration;

use bench_support::is_chosen;
use clap::{Command, arg, value_parser};
use sextic::curves::{OnCurve, OnTwist};
use sextic::{Bls12_381, Bls12_638, Bls24_509, Bn254, Curve};
use table::{AREAS, Sweep};

/// The areas whose yardsticks are this library's own plain calls.
fn on_curve<C: Curve>(sweep: &mut Sweep) {
    sweep.set_curve::<C>();
    sweep.area("fields", "", fields::rows::<C>);
    sweep.area("groups", "G1", groups::points::<OnCurve<C>>);
    sweep.area("groups", "G2", groups::points::<OnTwist<C>>);
    sweep.area("groups", "GT", groups::target::<C>);
    sweep.area("pairings", "", pairings::rows::<C>);
    sweep.area("lists", "G1", lists::rows::<OnCurve<C>>);
    sweep.area("lists", "G2", lists::rows::<OnTwist<C>>);
    sweep.area("transforms", "", transforms::rows::<C>);
    sweep.area("encodings", "", encodings::rows::<C>);
    sweep.area("encodings", "G1", encodings::points::<OnCurve<C>>);
    sweep.area("encodings", "G2", encodings::points::<OnTwist<C>>);
    sweep.area("signatures", "", signatures::rows::<C>);
    sweep.area("threads", "", threads::rows::<C>);
}

fn run(sweep: &mut Sweep) {
    if const { is_chosen("Bls12_381") } {
        on_curve::<Bls12_381>(sweep);
        sweep.area("peers", "", beside_blst::rows);
        let rows = beside_arkworks::rows::<Bls12_381, ark_bls12_381::Bls12_381>;
        sweep.area("peers", "", rows);
        #[cfg(feature = "arkworks")]
        sweep.area(
            "arkworks",
            "",
            companion_arkworks::rows::<ark_bls12_381::Bls12_381>,
        );
        #[cfg(feature = "ethereum")]
        companion_ethereum::areas(sweep);
    }
    if const { is_chosen("Bn254") } {
        on_curve::<Bn254>(sweep);
        sweep.area(
            "peers",
            "",
            beside_arkworks::rows::<Bn254, ark_bn254::Bn254>,
        );
        #[cfg(feature = "arkworks")]
        {
            sweep.area("arkworks", "", companion_arkworks::rows::<ark_bn254::Bn254>);
            sweep.area("groth16", "", companion_arkworks::groth16);
        }
    }
    if const { is_chosen("Bls24_509") } {
        on_curve::<Bls24_509>(sweep);
    }
    // Threads gain least on this curve, whose Miller loop is a small part of a pairing.
    if const { is_chosen("Bls12_638") } {
        sweep.set_curve::<Bls12_638>();
        sweep.area("threads", "", threads::one_pairing::<Bls12_638>);
    }
}

fn main() -> ExitCode {
    let about = format!(
        "Areas ({}), or texts of which a row must contain one",
        AREAS.join(", ")
    );
    let arguments = Command::new("sweep")
        .arg(arg!([FILTER]...).help(about))
        .arg(arg!(--all "Print the rows that are well within their limits too"))
        .arg(
            arg!(--millis <N> "The time to spend on a row")
                .value_parser(value_parser!(u64))
                .default_value("40"),
        )
        .arg(arg!(--bench).hide(true))
        .get_matches();
    let filters = arguments.get_many::<String>("FILTER").into_iter().flatten();
    let millis = *arguments.get_one("millis").expect("it has a default");
    let sweep = &mut Sweep::new(filters, Duration::from_millis(millis));
    // The companion crates use rayon's threads where there are any.
    threads::pool(1).install(|| run(sweep));
    if sweep.is_empty() {
        eprintln!("No row matches the filters and SEXTIC_CURVE.");
        return ExitCode::FAILURE;
    }
    sweep.print(arguments.get_flag("all"));
    ExitCode::SUCCESS
}
