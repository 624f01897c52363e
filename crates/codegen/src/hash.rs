//! The hash suites of RFC 9380: their names, their security parameter and their maps' constants.

use num_bigint::BigInt;
use num_integer::Integer;

use super::card::{Card, Sswu};
use super::error::Error;
use super::generators::read_element;
use super::groups::Groups;
use super::point::Curve;
use super::tower::{Element, Tower};

/// A suite of one group.
#[derive(Clone, Debug)]
pub(super) struct Suite {
    pub id: String,
    /// k.
    pub security_bits: u32,
    /// The degree of the kernel polynomial, or 0 for the Shallue–van de Woestijne map.
    pub kernel_degree: usize,
    /// In the order that the map's code reads them.
    pub constants: Vec<Element>,
    /// The suite of `hash_sswu`, if that is another.
    pub sswu: Option<Box<Suite>>,
}

impl Suite {
    /// Its Rust expression, given that of a list of coefficients.
    pub fn source(&self, elements: &dyn Fn(&[BigInt]) -> String) -> String {
        let second = |suite: &Self| format!("Some(&{})", suite.source(elements));
        format!(
            "::sextic::curves::HashSuite {{ id: {:?}, security_bits: {}, kernel_degree: {}, constants: {}, \
             sswu: ::core::option::Option::{} }}",
            self.id,
            self.security_bits,
            self.kernel_degree,
            elements(&self.constants.concat()),
            self.sswu.as_deref().map_or("None".into(), second),
        )
    }
}

/// The default suites of G1 and G2.
pub(super) fn suites(card: &Card, groups: &Groups) -> Result<[Suite; 2], Error> {
    // No attack is slower than Pollard's rho, so the default never falls short of the curve.
    let default = groups.r.bits().div_ceil(128).clamp(2, 4) as u32 * 64;
    let security_bits = card.hash_security.unwrap_or(default);
    if ![128, 192, 256].contains(&security_bits) {
        let reason = format!("{security_bits} is not 128, 192 or 256");
        return Err(Error::choice("hash_security", reason));
    }
    let name = card.name.as_ref().unwrap_or(&card.type_name);
    // A field of a suite's name has at most 64 characters, and no underscore.
    let curve_id: String = name
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .map(|c| c.to_ascii_uppercase())
        .take(62)
        .collect();
    let suite = |index: usize, curve: Curve, cofactor: &BigInt| {
        let (group, hash) = (index + 1, 2 * security_bits);
        let named = |map: &str, kernel_degree, constants| Suite {
            id: format!("{curve_id}G{group}_XMD:SHA-{hash}_{map}_RO_"),
            security_bits,
            kernel_degree,
            constants,
            sswu: None,
        };
        let sswu = |map: &Sswu| match map.constants(&curve, cofactor) {
            Ok(constants) => Ok(named("SSWU", map.kernel.len(), constants)),
            Err(reason) => Err(Error::choice("sswu", reason)),
        };
        let mut default = match &card.sswu {
            None => named("SVDW", 0, svdw(&curve)?),
            // `map_to_curve` shows the bare map, which is exact only without points of order 2.
            Some(_) if cofactor.is_even() => {
                return Err(Error::choice("sswu", "the map needs a curve of odd order"));
            }
            Some(maps) => sswu(&maps[index])?,
        };
        if let Some(map) = &card.second_sswu[index] {
            default.sswu = Some(Box::new(sswu(map)?));
        }
        Ok(default)
    };
    Ok([
        suite(0, groups.curve(), &groups.h1)?,
        suite(1, groups.twisted_curve(), &groups.h2)?,
    ])
}

/// Z, g(Z), −Z/2, √(−3Z²·g(Z)) and −4g(Z)/(3Z²), where g(x) = x³ + b (section 6.6.1).
///
/// Z is the first of 1, −1, 2, −2, … that meets the criteria (appendix H.1). As −3 is a square in
/// every field here, they all come to this: g(Z) is a non-zero square.
fn svdw(curve: &Curve) -> Result<Vec<Element>, Error> {
    let f = curve.tower;
    let integer = |n: i32| f.integer(curve.b.len(), n);
    for z in (1..256).flat_map(|n| [n, -n]) {
        let g = f.add(&integer(z * z * z), &curve.b);
        let square = f.scale(&g, -3 * z * z);
        let Some(root) = f.sqrt(&square).filter(|root| !Tower::is_zero(root)) else {
            continue;
        };
        let is_odd = root
            .iter()
            .find(|c| c.bits() > 0)
            .is_some_and(Integer::is_odd);
        let over = |n: i32| f.invert(&f.integer(1, n)).remove(0);
        return Ok(vec![
            integer(z),
            g.clone(),
            f.scale(&integer(z), over(-2)),
            f.scale(&root, if is_odd { -1 } else { 1 }),
            f.scale(&g, -4 * over(3 * z * z)),
        ]);
    }
    Err(Error::Degenerate("no small Z suits the map to the curve"))
}

impl Sswu {
    /// Z, a, b, and √−Z³ or else 0; then the coefficients of h, n and m, each from the lowest up, where the isogeny
    /// is (x, y) ↦ (n(x)/h(x)², y·m(x)/h(x)³).
    fn constants(&self, curve: &Curve, cofactor: &BigInt) -> Result<Vec<Element>, String> {
        let (f, len) = (curve.tower, curve.b.len());
        let ring = Polynomials { f, len };
        let read = |name, texts: &[&str]| {
            let text = |&text: &&str| match text.parse::<i32>() {
                Ok(small) => f.integer(1, small)[0].to_string(),
                Err(_) => text.into(),
            };
            let texts: Vec<_> = texts.iter().map(text).collect();
            read_element(curve, name, &texts)
        };
        let (z, a, b) = (read('z', self.z)?, read('a', self.a)?, read('b', self.b)?);
        let kernel = self.kernel.iter().map(|texts| read('h', texts));
        let mut h = kernel.collect::<Result<Vec<_>, _>>()?;
        if h.is_empty() {
            return Err("the kernel is empty".into());
        }
        h.push(f.integer(len, 1));
        let g = [b.clone(), a.clone(), f.integer(len, 0), f.integer(len, 1)];
        // The RFC wants a point with this x, for u = 0. gnark-crypto's Z has none on BLS12-377. On a
        // curve of even order, the map's test for y = 0 then gives the identity.
        let x = f.mul(&b, &f.invert(&f.mul(&z, &a)));
        let is_total = cofactor.is_even() || f.sqrt(&ring.value(&g, &x)).is_some();
        if Tower::is_zero(&x) || f.sqrt(&z).is_some() || !is_total {
            return Err("Z, a and b do not meet the map's criteria".into());
        }

        // The ordinate is y times the derivative of the abscissa.
        let (n, dh) = (ring.velu(&g, &h), ring.derivative(&h));
        let m = ring.sum(&[(1, &[&ring.derivative(&n), &h]), (-2, &[&n, &dh])]);
        let c = &[f.invert(&f.integer(len, self.scale))];
        let (n, m) = (
            ring.sum(&[(1, &[&n, c, c])]),
            ring.sum(&[(1, &[&m, c, c, c])]),
        );

        // g·m² = n³ + b′·h⁶ on the curve y² = x³ + b′. Multiplying that out would slow every build. A
        // wrong card fails at all but a few x, and this one is as good as random.
        let [g_x, h_x, n_x, m_x] = [&g[..], &h, &n, &m].map(|p| vec![ring.value(p, &x)]);
        let (cube, constant) = (ring.sum(&[(1, &[&h_x, &h_x, &h_x])]), [curve.b.clone()]);
        let error = ring.sum(&[
            (1, &[&g_x, &m_x, &m_x]),
            (-1, &[&n_x, &n_x, &n_x]),
            (-1, &[&constant, &cube, &cube]),
        ]);
        if !Tower::is_zero(&error[0]) {
            return Err("the isogeny does not end on the curve".into());
        }
        let root = f.sqrt(&f.scale(&f.mul(&f.mul(&z, &z), &z), -1));
        let root = root.unwrap_or_else(|| f.integer(len, 0));
        Ok([vec![z, a, b, root], h, n, m].concat())
    }
}

/// The coefficients, lowest first.
type Polynomial = [Element];

/// Polynomials over the level of degree `len`.
struct Polynomials<'a> {
    f: &'a Tower,
    len: usize,
}

impl Polynomials<'_> {
    /// n, where n/h² is the abscissa of Vélu's isogeny from y² = g(x) with the monic kernel polynomial h.
    fn velu(&self, g: &Polynomial, h: &Polynomial) -> Vec<Element> {
        let (f, len) = (self.f, self.len);
        let (dg, dh) = (self.derivative(g), self.derivative(h));
        // σ, the sum of the roots of h.
        let sum = f.scale(&h[h.len() - 2], -1);
        if h.len() == 2 && Tower::is_zero(&self.value(g, &sum)) {
            // Degree 2: x + g′(σ)/h.
            let x = [f.integer(len, 0), f.integer(len, 1)];
            return self.sum(&[(1, &[&x, h, h]), (1, &[&[self.value(&dg, &sum)], h])]);
        }
        // Odd degree ℓ, in Kohel's form: ℓx − 2σ − 2g′·h′/h − 4g·(h′/h)′.
        let linear = [f.scale(&sum, -2), f.integer(len, 2 * h.len() - 1)];
        self.sum(&[
            (1, &[&linear, h, h]),
            (-2, &[&dg, &dh, h]),
            (-4, &[g, &self.derivative(&dh), h]),
            (4, &[g, &dh, &dh]),
        ])
    }

    fn value(&self, a: &Polynomial, x: &Element) -> Element {
        let horner = |high: Element, c: &Element| self.f.add(&self.f.mul(&high, x), c);
        a.iter().rev().fold(self.f.integer(self.len, 0), horner)
    }

    fn derivative(&self, a: &Polynomial) -> Vec<Element> {
        (1..a.len()).map(|i| self.f.scale(&a[i], i)).collect()
    }

    fn product(&self, a: &Polynomial, b: &Polynomial) -> Vec<Element> {
        let mut product = vec![self.f.integer(self.len, 0); (a.len() + b.len()).saturating_sub(1)];
        for (i, a) in a.iter().enumerate() {
            for (sum, b) in product[i..].iter_mut().zip(b) {
                *sum = self.f.add(sum, &self.f.mul(a, b));
            }
        }
        product
    }

    /// The sum of the given multiples of products.
    fn sum(&self, terms: &[(i32, &[&Polynomial])]) -> Vec<Element> {
        let mut sum = Vec::new();
        for (multiple, factors) in terms {
            let start = vec![self.f.integer(self.len, *multiple)];
            let term = factors.iter().fold(start, |a, b| self.product(&a, b));
            sum.resize(sum.len().max(term.len()), self.f.integer(self.len, 0));
            for (sum, c) in sum.iter_mut().zip(&term) {
                *sum = self.f.add(sum, c);
            }
        }
        sum
    }
}
