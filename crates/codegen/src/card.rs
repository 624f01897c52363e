//! What a user says about a curve.

use std::str::FromStr;

use num_bigint::BigInt;

use super::error::Error;
use super::family::Family;
use super::seed;
use super::tower::Small;
use super::twist::Twist;

/// A family, a seed, and any choices that must match a standard.
///
/// What the card leaves open is chosen by fixed rules, the same in every release. What it fixes
/// is checked when the curve is derived.
///
/// ```
/// use sextic_codegen::{Card, Twist};
///
/// let card = Card::new("AltBn128", "bn", "4965661367192848881")?;
/// let curve = card.b(3).tower(&[(-1, 0)]).xi(9, 1).summary()?;
/// assert_eq!((curve.p_bits, curve.twist), (254, Twist::D));
/// # Ok::<(), sextic_codegen::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a card does nothing until it is written"]
pub struct Card {
    pub(super) type_name: String,
    pub(super) family: Family,
    pub(super) seed: BigInt,
    pub(super) name: Option<String>,
    pub(super) doc: Option<String>,
    pub(super) b: Option<i32>,
    pub(super) tower: Option<Vec<Small>>,
    pub(super) xi: Option<Small>,
    pub(super) twist: Option<Twist>,
    pub(super) twist_b: Option<Small>,
    pub(super) g1: Option<Coordinates>,
    pub(super) g2: Option<Coordinates>,
    pub(super) generator_source: Option<String>,
    pub(super) check_generator_order: bool,
    pub(super) scalar_generator: Option<u64>,
    pub(super) security: Option<(u32, String)>,
    pub(super) hash_security: Option<u32>,
    pub(super) sswu: Option<[Sswu; 2]>,
    pub(super) second_sswu: [Option<Sswu>; 2],
    pub(super) allow_toy: bool,
}

/// The coefficients of x and of y, as a card gives them.
pub(super) type Coordinates = [Vec<String>; 2];

/// A standard's simplified SWU map: onto y² = x³ + ax + b, and from there by an isogeny.
/// Elements are lists of Fp coefficients, as on the rest of the card; small ones may be negative.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Sswu {
    /// The non-square Z of the map.
    pub z: &'static [&'static str],
    /// a.
    pub a: &'static [&'static str],
    /// b.
    pub b: &'static [&'static str],
    /// The monic polynomial whose roots are the kernel's abscissas: its lower coefficients in turn.
    pub kernel: &'static [&'static [&'static str]],
    /// Vélu's isogeny is followed by (x, y) ↦ (x/scale², y/scale³).
    pub scale: i32,
}

impl Card {
    /// The card of the curve of `family` at `seed`, which is to become the type `type_name`.
    ///
    /// The family is `bn`, `bls12`, `kss18`, `bls24` or `bls48`, in any letter case. The seed is a
    /// decimal or `0x` integer, or a sum such as `-2^48 + 2**45 + 2^{31} − 2⁷`.
    ///
    /// # Errors
    ///
    /// If a text cannot be read, or the seed is out of range or in the wrong congruence class.
    pub fn new(type_name: &str, family: &str, seed: &str) -> Result<Self, Error> {
        let is_type_name = type_name.starts_with(|c: char| c.is_ascii_uppercase())
            && type_name
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || c == '_')
            && type_name != "Self";
        if !is_type_name {
            return Err(Error::TypeName(type_name.chars().take(64).collect()));
        }
        Self::of(type_name, family.parse()?, seed::parse(seed)?)
    }

    pub(super) fn of(type_name: &str, family: Family, seed: BigInt) -> Result<Self, Error> {
        seed::admit(family, &seed)?;
        Ok(Self {
            type_name: type_name.into(),
            family,
            seed,
            name: None,
            doc: None,
            b: None,
            tower: None,
            xi: None,
            twist: None,
            twist_b: None,
            g1: None,
            g2: None,
            generator_source: None,
            check_generator_order: true,
            scalar_generator: None,
            security: None,
            hash_security: None,
            sswu: None,
            second_sswu: [None; 2],
            allow_toy: false,
        })
    }

    /// The name of the type.
    pub fn type_name(&self) -> &str {
        &self.type_name
    }

    /// Sets the name under which the curve is shown; the default is the type's name.
    ///
    /// Its letters and digits begin the names of the hash suites, and so enter BLS signatures.
    pub fn name(mut self, name: &str) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Sets the opening of the type's documentation.
    pub fn doc(mut self, markdown: &str) -> Self {
        self.doc = Some(markdown.into());
        self
    }

    /// Fixes b in y² = x³ + b.
    pub fn b(mut self, b: i32) -> Self {
        self.b = Some(b);
        self
    }

    /// Fixes Fq by its non-residues, from Fp up. (A, B) is A + B·g, g being the element adjoined
    /// just before: `&[(-1, 0), (1, 1)]` is u² = −1, v² = 1 + u.
    ///
    /// BN and BLS12 have one quadratic step, BLS24 two, BLS48 three; KSS18 has one cubic step.
    pub fn tower(mut self, non_residues: &[(i32, i32)]) -> Self {
        self.tower = Some(non_residues.into());
        self
    }

    /// Fixes ξ = a + b·g, where g is the last generator of Fq and the top field has w⁶ = ξ.
    pub fn xi(mut self, a: i32, b: i32) -> Self {
        self.xi = Some((a, b));
        self
    }

    /// Asks for a type of twist. The type follows from ξ, so this restricts the choice of ξ.
    pub fn twist(mut self, twist: Twist) -> Self {
        self.twist = Some(twist);
        self
    }

    /// Fixes the twist as y² = x³ + a + b·g, for a standard that gives this equation and no small ξ.
    ///
    /// Points of G2 then have that standard's coordinates. ξ is derived, and may differ from the
    /// standard's by a factor c⁶ with c in Fp, which `OnTwist::curve_scale` gives.
    ///
    /// ```
    /// use sextic_codegen::Card;
    ///
    /// // Its ξ would be 57/(3 + u).
    /// let pluto = Card::new("Pluto", "bn", "-0x4000000000001000008780000000")?;
    /// let curve = pluto.b(57).tower(&[(-5, 0)]).twist_b(3, 1).summary()?;
    /// assert_eq!(curve.xi, (3, -1));
    /// # Ok::<(), sextic_codegen::Error>(())
    /// ```
    pub fn twist_b(mut self, a: i32, b: i32) -> Self {
        self.twist_b = Some((a, b));
        self
    }

    /// Fixes the generator of G1, in decimal or `0x` hexadecimal. A coordinate may be negative.
    pub fn g1(mut self, x: &str, y: &str) -> Self {
        self.g1 = Some([x, y].map(|text| [text.into()].into()));
        self
    }

    /// Fixes the generator of G2, on the twist, by its Fp coefficients from the lowest up:
    /// (1, u), (1, u, u²), (1, u, v, uv), and so on.
    pub fn g2(mut self, x: &[&str], y: &[&str]) -> Self {
        self.g2 = Some([x, y].map(|texts| texts.iter().map(|&text| text.into()).collect()));
        self
    }

    /// Says, for the documentation, where the fixed generators come from.
    pub fn generator_source(mut self, source: &str) -> Self {
        self.generator_source = Some(source.into());
        self
    }

    /// Whether to check the orders of the generators of G1, G2 and the scalar field; the default is to
    /// check. A crate with many curves may move the check from its build script to a test.
    pub fn check_generator_order(mut self, check: bool) -> Self {
        self.check_generator_order = check;
        self
    }

    /// Fixes the scalar field's multiplicative generator. Its order is checked against each prime factor of
    /// r − 1 below 2^16, and against the rest as a whole.
    pub fn scalar_generator(mut self, generator: u64) -> Self {
        self.scalar_generator = Some(generator);
        self
    }

    /// States the curve's security in bits, and the source of that estimate.
    pub fn security(mut self, bits: u32, source: &str) -> Self {
        self.security = Some((bits, source.into()));
        self
    }

    /// Fixes the security parameter k of the hash suites: 128, 192 or 256, for SHA-256, SHA-384 or
    /// SHA-512. The default is the least that reaches half the bits of r, and at most 256.
    pub fn hash_security(mut self, bits: u32) -> Self {
        self.hash_security = Some(bits);
        self
    }

    /// Hashes by a standard's simplified SWU maps, to G1 and to G2.
    #[doc(hidden)]
    pub fn sswu(mut self, g1: Sswu, g2: Sswu) -> Self {
        self.sswu = Some([g1, g2]);
        self
    }

    /// Gives `hash_sswu` its maps to G1 and to G2, and leaves `hash` as it is.
    #[doc(hidden)]
    pub fn second_sswu(mut self, g1: Option<Sswu>, g2: Option<Sswu>) -> Self {
        self.second_sswu = [g1, g2];
        self
    }

    /// Accepts an r of under 200 bits. Such a curve is for tests and teaching: it is insecure.
    pub fn allow_toy(mut self) -> Self {
        self.allow_toy = true;
        self
    }
}

impl FromStr for Family {
    type Err = Error;

    /// Reads a family's name in any letter case, with or without spaces, `-` or `_`.
    fn from_str(text: &str) -> Result<Self, Error> {
        let significant = |c: &char| !c.is_whitespace() && !matches!(c, '-' | '_');
        let name: String = text.chars().filter(significant).collect();
        match name.to_ascii_lowercase().as_str() {
            "bn" => Ok(Self::Bn),
            "bls12" => Ok(Self::Bls12),
            "kss18" => Ok(Self::Kss18),
            "bls24" => Ok(Self::Bls24),
            "bls48" => Ok(Self::Bls48),
            _ => Err(Error::UnknownFamily(text.chars().take(64).collect())),
        }
    }
}
