//! Insecure setups. Their secret τ gives every commitment, proof and verdict from its definition, with no
//! FFT, no table and no pairing.

use ff::{BatchInvert, Field, PrimeField};
use sextic::Bls12_381;
use sextic_ethereum::kzg::Settings;

pub type Scalar = sextic::Scalar<Bls12_381>;
pub type G1 = sextic::G1<Bls12_381>;
type G2 = sextic::G2<Bls12_381>;

pub struct Trapdoor {
    pub tau: Scalar,
    /// The points of the extended blob, in its order.
    pub points: Vec<Scalar>,
}

/// The compressed s·G.
pub fn times_g(s: Scalar) -> [u8; 48] {
    G1::generator().mul_vartime(&s).to_compressed().0
}

pub fn bytes(values: &[Scalar]) -> Vec<u8> {
    values.iter().flat_map(|s| s.to_be_bytes().0).collect()
}

/// Scalars with no pattern.
pub fn noise(seed: u64, len: usize) -> Vec<Scalar> {
    let next = |x: &Scalar| Some(x.square() + Scalar::from(3));
    let list = std::iter::successors(Some(Scalar::from(seed)), next);
    list.skip(9).take(len).collect()
}

/// At z, each polynomial that is 1 at one of these roots of Xᵐ − c, and 0 at the others.
fn lagrange(roots: &[Scalar], z: Scalar) -> Vec<Scalar> {
    if roots.contains(&z) {
        return roots.iter().map(|&x| u64::from(x == z).into()).collect();
    }
    let m = roots.len() as u64;
    let c = roots[0].pow_vartime([m]);
    let (vanishing, derivative) = (z.pow_vartime([m]) - c, c * Scalar::from(m));
    let mut list: Vec<_> = roots.iter().map(|x| derivative * (z - x)).collect();
    list.iter_mut().batch_invert();
    let terms = list.iter().zip(roots);
    terms.map(|(over, x)| vanishing * x * over).collect()
}

fn interpolate(roots: &[Scalar], values: &[Scalar], z: Scalar) -> Scalar {
    let terms = lagrange(roots, z).into_iter().zip(values);
    terms.map(|(weight, value)| weight * value).sum()
}

/// The roots of unity of order n, in the order of their exponents.
fn roots(n: usize) -> Vec<Scalar> {
    powers(Scalar::ROOT_OF_UNITY.pow_vartime([(1 << 32) / n as u64]), n)
}

fn powers(x: Scalar, len: usize) -> Vec<Scalar> {
    (0..len as u64).map(|i| x.pow_vartime([i])).collect()
}

impl Trapdoor {
    /// For blobs of n elements.
    pub fn new(tau: Scalar, n: usize) -> Self {
        let roots = roots(2 * n);
        let point = |i: usize| roots[i.reverse_bits() >> n.leading_zeros()];
        let points = (0..2 * n).map(point).collect();
        Self { tau, points }
    }

    pub fn n(&self) -> usize {
        self.points.len() / 2
    }

    /// The lines of the setup's file.
    pub fn lines(&self) -> Vec<String> {
        let g1 = |list: Vec<Scalar>| list.into_iter().map(|s| hex::encode(times_g(s)));
        let g2 = |s| hex::encode(G2::generator().mul_vartime(&s).to_compressed());
        let mut lines = vec![self.n().to_string(), 65.to_string()];
        lines.extend(g1(lagrange(&roots(self.n()), self.tau)));
        lines.extend(powers(self.tau, 65).into_iter().map(g2));
        lines.extend(g1(powers(self.tau, self.n())));
        lines
    }

    pub fn settings(&self) -> Settings {
        Settings::from_text(&self.lines().join("\n")).unwrap()
    }

    /// f(z), for the polynomial f of a blob.
    pub fn value(&self, blob: &[Scalar], z: Scalar) -> Scalar {
        interpolate(&self.points[..self.n()], blob, z)
    }

    pub fn commitment(&self, blob: &[Scalar]) -> [u8; 48] {
        times_g(self.value(blob, self.tau))
    }

    /// The one proof that a commitment has the value y at z.
    pub fn proof(&self, commitment: &[u8], z: Scalar, y: Scalar) -> [u8; 48] {
        quotient(commitment, y, self.tau - z)
    }

    /// The one proof that a commitment is that of a blob.
    pub fn blob_proof(&self, commitment: &[u8], blob: &[Scalar]) -> [u8; 48] {
        use sha2::{Digest, Sha256};
        let size = (self.n() as u128).to_be_bytes();
        let data = [b"FSBLOBVERIFY_V1_", &size, &bytes(blob)[..], commitment].concat();
        let z = Scalar::from_be_bytes_reduced(&Sha256::digest(data));
        self.proof(commitment, z, self.value(blob, z))
    }

    pub fn cell(&self, blob: &[Scalar], index: usize) -> Vec<Scalar> {
        let points = self.points[64 * index..][..64].iter();
        points.map(|&x| self.value(blob, x)).collect()
    }

    /// The one proof that a commitment has this cell.
    pub fn cell_proof(&self, commitment: &[u8], index: usize, cell: &[Scalar]) -> [u8; 48] {
        let roots = &self.points[64 * index..][..64];
        let vanishing = roots.iter().map(|x| self.tau - x).product();
        quotient(commitment, interpolate(roots, cell, self.tau), vanishing)
    }
}

/// (C − remainder·G)/divisor.
fn quotient(commitment: &[u8], remainder: Scalar, divisor: Scalar) -> [u8; 48] {
    let point = G1::from_compressed(commitment).unwrap() - G1::generator().mul_vartime(&remainder);
    let inverse = divisor.invert().unwrap();
    point.mul_vartime(&inverse).to_compressed().0
}
