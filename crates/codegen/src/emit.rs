//! A curve as Rust source: one call of `sextic::__curve!`.
//!
//! Field elements are flat lists of words: Fp coefficients from the lowest up, each as N
//! little-endian words in Montgomery form with R = 2^(64N).

use num_bigint::BigInt;
use sextic_bounds::{LimbShape, Multiplier, Sums, System, Work};

use super::generators::ScalarGenerator;
use super::groups::Groups;
use super::integer::{inverse, least_non_residue, root_of_unity, signed_digits, two_adicity};
use super::lattice::Lattice;
use super::parameters::Parameters;
use super::point::Affine;
use super::residues::{self, Derived};
use super::subgroup::{Polynomial, Subgroup, gt_kernel};
use super::tower::{Element, Tower};
use super::twist::Twist;
use super::{describe, sums};

/// The fields of the macro's `constants` block, as (name, Rust expression).
fn constants(curve: &Parameters) -> Vec<(&'static str, String)> {
    let groups = &curve.groups;
    let Groups {
        family,
        z,
        r,
        tower,
        ..
    } = groups;
    let elements = |coefficients: &[BigInt]| slice(montgomery(coefficients, &tower.p));
    let pair = |point: &Affine| elements(&[&point.x[..], &point.y].concat());
    let digits = |n: &BigInt| format!("&{:?}", signed_digits(n));
    let plain = |n: &BigInt| slice(words(n, word_count(n)));
    // Modulo r, q is −λ and p^(k/2) is −1.
    let q = -family.lambda(z);
    let easy_inverse = inverse(&((&q + 1) * -2), r);
    let [c0, c1] = family.twisted_vector(z).each_ref().map(digits);
    let hard_power_inverse = inverse(&family.chain_multiple(z), r);
    let suites = curve.suites.each_ref().map(|suite| suite.source(&elements));
    vec![
        ("name", format!("{:?}", curve.name())),
        ("seed", digits(z)),
        ("seed_size", plain(z)),
        (
            "cofactors",
            format!("[{}, {}]", plain(&groups.h1), plain(&groups.h2)),
        ),
        ("miller_digits", digits(&family.loop_scalar(z))),
        ("times_p_digits", digits(&family.times_p_scalar(z))),
        ("order_digits", digits(r)),
        ("ate_digits", digits(&(family.trace(z) - 1))),
        ("twisted_digits", digits(&q)),
        ("twisted_vector", format!("[{c0}, {c1}]")),
        ("easy_inverse", slice(words(&easy_inverse, word_count(r)))),
        ("b", elements(&[(&tower.p + groups.b) % &tower.p])),
        ("scaled_b", groups.scaled_b.to_string()),
        ("scaling", elements(&groups.scaling())),
        ("b_twist", elements(&groups.b_twist)),
        ("g1", pair(&curve.g1)),
        ("g2", pair(&curve.g2)),
        ("frobenius", elements(&frobenius_table(groups))),
        ("psi", elements(&psi_table(groups))),
        ("omega", elements(std::slice::from_ref(&groups.omega))),
        ("on_curve", group(&Subgroup::on_curve(groups), r)),
        ("on_twist", group(&Subgroup::on_twist(groups), r)),
        ("gt_kernel", rows(&gt_kernel(*family))),
        ("hash", format!("[{}]", suites.join(", "))),
        (
            "hard_power_inverse",
            slice(words(&hard_power_inverse, word_count(r))),
        ),
        ("scalars", slice(montgomery(&scalars(curve), r))),
        ("scalar_modulus", format!("\"{r:#x}\"")),
    ]
}

/// The constants that the traits of `ff` ask for.
fn scalars(curve: &Parameters) -> [BigInt; 6] {
    let r = &curve.groups.r;
    let generator = BigInt::from(curve.scalar_generator.value());
    let root = root_of_unity(&generator, r);
    let root_inverse = inverse(&root, r);
    let delta = generator.modpow(&(BigInt::from(1) << two_adicity(r)), r);
    let zeta = generator.modpow(&(r / 3), r);
    [(r + 1) / 2, generator, root, root_inverse, delta, zeta]
}

fn group(subgroup: &Subgroup, r: &BigInt) -> String {
    let polynomial = |p: &Polynomial| {
        let (x, rows) = (p.digits(), rows(&p.rows));
        format!("::sextic::curves::Polynomial {{ x: &{x:?}, rows: {rows} }}")
    };
    format!(
        "::sextic::curves::SubgroupData {{ lattice: {}, kernel: {}, clearing: {}, least_prime: {} }}",
        lattice(&subgroup.lattice, r),
        polynomial(&subgroup.kernel),
        polynomial(&subgroup.clearing),
        subgroup.least_prime,
    )
}

fn rows(rows: &[Vec<i8>]) -> String {
    let rows: Vec<_> = rows.iter().map(|row| format!("&{row:?}")).collect();
    format!("&[{}]", rows.join(", "))
}

fn lattice(lattice: &Lattice, r: &BigInt) -> String {
    let (bits, fraction) = (lattice.bits(), 2 * word_count(r));
    let part = bits.div_ceil(64) as usize;
    let complement = |integers: &[BigInt], count: usize| {
        let modulus = BigInt::from(1) << (64 * count);
        let residues = integers
            .iter()
            .map(|n| (n % &modulus + &modulus) % &modulus);
        slice(residues.flat_map(|n| words(&n, count)).collect())
    };
    format!(
        "::sextic::curves::Lattice {{ dimension: {}, bits: {bits}, basis: {}, dual: {}, half_eigenvalue_sum: {} }}",
        lattice.basis.len(),
        complement(&lattice.basis.concat(), part),
        complement(&lattice.dual(r, 64 * fraction), fraction + part),
        slice(montgomery(&[lattice.halves(r)], r)),
    )
}

/// The macro's fields ahead of `constants`: those that shape types.
fn header(curve: &Parameters) -> Vec<(&'static str, String)> {
    let Groups {
        family,
        r,
        tower,
        xi,
        b,
        twist,
        ..
    } = &curve.groups;
    let steps = tower.steps.iter();
    let steps: Vec<_> = steps
        .map(|s| (s.degree, s.non_residue.0, s.non_residue.1))
        .collect();
    let largest_b = b.abs().max(curve.groups.scaled_b.abs());
    let sums = sums::largest(&tower.steps, *xi, largest_b, *twist == Twist::D);
    let systems = [Multiplier::Signed32, Multiplier::Unsigned52].map(|multiplier| {
        let derived = residues::cheapest(&tower.p, multiplier, &sums);
        system(
            &derived
                .as_ref()
                .map_or(System::none(multiplier), Derived::system),
        )
    });
    let limb_sums = [sums::on_limbs(&tower.steps, *xi, sums), sums::of_points(*b)];
    let base_generator = ScalarGenerator::least(&tower.p);
    let generator = curve.scalar_generator.value();
    let security = curve.card.security.as_ref().map(|(bits, _)| bits);
    vec![
        ("family", format!("{family:?}")),
        ("twist", format!("{twist:?}Twist")),
        ("b", b.to_string()),
        ("fq", format!("{steps:?}")),
        ("xi", format!("{xi:?}")),
        (
            "fp",
            prime_field(
                &tower.p,
                &least_non_residue(&tower.p),
                base_generator.value(),
            ),
        ),
        ("fr", prime_field(r, &generator.into(), generator)),
        ("residues", format!("[{}]", systems.join(", "))),
        ("sums", format!("::sextic::__private::{sums:?}")),
        ("limbs", limbs(tower.p.bits() as u32, &limb_sums)),
        ("security", format!("{security:?}")),
    ]
}

/// The shapes for the tower and for G1, and the sums that they hold.
fn limbs(bits: u32, sums @ [in_tower, of_points]: &[Sums; 2]) -> String {
    let tower = LimbShape::cheapest(bits, Work::Tower, in_tower);
    // A second shape is compiled only if it saves a limb. The tower's sums cover those of points.
    let points = [tower, LimbShape::cheapest(bits, Work::Points, of_points)];
    let points = points.into_iter().flatten().min_by_key(|shape| shape.limbs);
    let [tower, points] = [tower, points].map(|shape| {
        shape.map_or("[]".into(), |shape| {
            format!("[{}, {}]", shape.limbs, shape.width)
        })
    });
    let [first, second] = sums.map(|sums| format!("::sextic::__private::{sums:?}"));
    format!("({tower}, {points}, [{first}, {second}])")
}

pub(super) fn source(curve: &Parameters) -> String {
    let mut text = String::from("::sextic::__curve! {\n");
    for line in describe::documentation(curve).lines() {
        text += format!("    /// {}", line.replace('\r', " ")).trim_end();
        text += "\n";
    }
    text += &format!("    {} {{\n", curve.card.type_name);
    for (name, value) in header(curve) {
        text += &format!("        {name}: {value},\n");
    }
    text += "        constants: {\n";
    for (name, value) in constants(curve) {
        text += &format!("            {name}: {value},\n");
    }
    text + "        }\n    }\n}\n"
}

/// For each i in 1..=e, and each adjoined x of degree D from the bottom of the tower up to w, the
/// elements x^(j(p^i − 1)) for j in 1..D. They lie in the level below x.
fn frobenius_table(groups: &Groups) -> Vec<BigInt> {
    let tower: &Tower = &groups.tower;
    let degrees: Vec<_> = tower
        .steps
        .iter()
        .map(|step| step.degree)
        .chain([6])
        .collect();
    let first: Vec<Element> = tower
        .twiddles
        .iter()
        .chain([&groups.gamma])
        .cloned()
        .collect();
    let (mut table, mut current) = (Vec::new(), first.clone());
    for _ in 0..tower.degree() {
        for ((twiddle, first), &degree) in current.iter_mut().zip(&first).zip(&degrees) {
            let mut power = tower.integer(twiddle.len(), 1);
            for _ in 1..degree {
                power = tower.mul(&power, twiddle);
                table.extend_from_slice(&power);
            }
            // p^(i+1) − 1 = p·(p^i − 1) + (p − 1).
            *twiddle = tower.mul(&tower.frobenius(twiddle), first);
        }
    }
    table
}

/// For each n in 1..=e, the factors by which ψⁿ multiplies x^(pⁿ) and y^(pⁿ).
fn psi_table(Groups { tower, psi, .. }: &Groups) -> Vec<BigInt> {
    let (mut table, mut factors) = (Vec::new(), [psi.x.clone(), psi.y.clone()]);
    for _ in 0..tower.degree() {
        for (factor, first) in factors.iter_mut().zip([&psi.x, &psi.y]) {
            table.extend_from_slice(factor);
            *factor = tower.mul(&tower.frobenius(factor), first);
        }
    }
    table
}

fn system(system: &System) -> String {
    let System {
        multiplier,
        primes,
        width,
        folds,
        rounding,
        table,
        repeated,
        exit,
    } = system;
    let [table, repeated] = [table, repeated].map(|entries| {
        let bytes: Vec<u8> = entries
            .iter()
            .flat_map(|entry| entry.to_le_bytes())
            .collect();
        let bytes = bytes.escape_ascii();
        format!("const {{ &::sextic::__private::TableBytes(*b\"{bytes}\") }}.entries()")
    });
    format!(
        "::sextic::__private::System {{ multiplier: ::sextic::__private::Multiplier::{multiplier:?}, \
         primes: {primes}, width: {width}, folds: {folds:?}, rounding: {rounding}, \
         table: {table}, repeated: {repeated}, exit: &{exit:?} }}"
    )
}

/// (word count, modulus, primitive 2^s-th root of unity, primitive root).
fn prime_field(prime: &BigInt, non_residue: &BigInt, generator: u64) -> String {
    let count = word_count(prime);
    let root = montgomery(&[root_of_unity(non_residue, prime)], prime);
    format!(
        "({count}, {}, {}, {generator})",
        array(words(prime, count)),
        array(root)
    )
}

fn word_count(n: &BigInt) -> usize {
    n.bits().div_ceil(64) as usize
}

/// |n| as `count` little-endian words.
fn words(n: &BigInt, count: usize) -> Vec<u64> {
    let mut words = n.to_u64_digits().1;
    assert!(words.len() <= count, "a constant does not fit its words");
    words.resize(count, 0);
    words
}

fn montgomery(coefficients: &[BigInt], prime: &BigInt) -> Vec<u64> {
    let count = word_count(prime);
    coefficients
        .iter()
        .flat_map(|c| words(&((c << (64 * count)) % prime), count))
        .collect()
}

fn array(words: Vec<u64>) -> String {
    let literals: Vec<_> = words.iter().map(|word| format!("{word:#x}")).collect();
    format!("[{}]", literals.join(", "))
}

fn slice(words: Vec<u64>) -> String {
    format!("&{}", array(words))
}
