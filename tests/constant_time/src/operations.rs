//! What must take constant time.

use std::hint::black_box;

use sextic::__internals::isa::Isa;
use sextic::__internals::*;
use sextic::bls::{Augmented, Basic, MinPk, MinSig, ProofOfPossession, SecretKey};
use sextic::curves::{Affine, Model, OnCurve, OnTwist, Projective};
use sextic::tower::{Fk, Tower};
use sextic::{prelude::*, *};

use crate::secret::{Tally, check, hide};

const DST: &[u8] = b"SEXTIC-CONSTANT-TIME";

fn secret_scalar<C: curves::CurveParams>(byte: u8) -> Scalar<C> {
    hide(Scalar::from_be_bytes_reduced(&[byte; 100]))
}

pub fn field<F: field::Field>(tally: &mut Tally) {
    let element =
        |byte| F::from_coefficients(|i| F::Prime::from_be_bytes_reduced(&[byte, i as u8]));
    let (a, b) = (hide(element(1)), hide(element(2)));
    let in_place = |mut sum: F| {
        sum += b;
        sum -= a;
        sum
    };
    check!(tally:
        in_place(b),
        a + b, a - b, -a, a * b, a.square(), a.invert().unwrap_or(b), a.sqrt().unwrap_or(b),
        a.is_square(), a.frobenius_map(1), a.pow_vartime([0xbeef]), a.ct_eq(&b), F::conditional_select(&a, &b, a.is_zero()),
    );
}

pub fn prime_field<F: field::PrimeField>(tally: &mut Tally) {
    field::<F>(tally);
    let (a, bytes) = (hide(F::ONE), hide([1; 300]));
    check!(tally:
        a.half(), a.to_words(), F::from_be_bytes_reduced(&bytes),
        F::from_be_bytes(&bytes[..F::BYTES]).unwrap_or(F::ZERO),
    );
}

fn scalars<C: Curve>(tally: &mut Tally) {
    let (a, b, bytes) = (secret_scalar::<C>(3), secret_scalar(4), hide([5; 96]));
    check!(tally:
        a + b, a - b, -a, a * b, a.invert().unwrap_or(b), a.sqrt().unwrap_or(b), a.pow([hide(7)]),
        Scalar::sqrt_ratio(&a, &b).1, a.is_odd(), a == b, Scalar::<C>::from(hide(7)),
        Scalar::<C>::from_repr(a.to_repr()).unwrap_or(Scalar::ZERO),
        Scalar::<C>::from_be_bytes(&a.to_be_bytes()).unwrap(),
        Scalar::<C>::from_minimal_be_bytes(&a.to_minimal_be_bytes()).unwrap(),
        Scalar::<C>::from_i64(hide(7u64) as i64), a.cmp(&b) as u8 as u64,
        Scalar::<C>::from_uniform_bytes(&bytes), Scalar::<C>::hash(&bytes, DST),
    );
}

fn points<M: Model>(tally: &mut Tally) {
    let (g, scalar) = (Projective::<M>::generator(), secret_scalar(6));
    let (p, q, affine) = (hide(g), hide(g.double()), hide(Affine::<M>::generator()));
    let message = hide([7; 40]);
    let normalised = || {
        let mut slots = [Affine::identity(); 2];
        Projective::batch_normalize(&[p, q], &mut slots);
        slots
    };
    check!(tally:
        p + q, p - affine, p.double(), p == q, Affine::from(p), Projective::from(affine), normalised(),
        p * scalar, p.is_torsion_free() & p.is_identity(), p.clear_cofactor(), affine.is_on_curve(),
        Affine::<M>::from_compressed(&affine.to_compressed()).unwrap(),
        Affine::<M>::from_uncompressed(&affine.to_uncompressed()).unwrap(),
        Projective::<M>::hash(&message, DST), Projective::<M>::hash_nonuniform(&message, DST),
    );
}

fn target<C: Curve>(tally: &mut Tally) {
    let (f, scalar) = (hide(Gt::<C>::generator()), secret_scalar::<C>(8));
    check!(tally:
        f + f, -f, f.double(), f * scalar, f.is_identity(),
        Gt::<C>::from_bytes(&f.to_bytes()).unwrap(),
        Gt::<C>::from_compressed_unchecked(&f.to_compressed()).unwrap(),
    );
}

fn pairings<C: Curve>(tally: &mut Tally) {
    let (p, q) = hide((G1Affine::<C>::generator(), G2Affine::<C>::generator()));
    // Words then take affine steps, and residues a second loop.
    let long = match Backend::of::<C>() {
        Backend::Portable | Backend::Adx => affine::least_pairs::<C>(),
        _ => projective::MAX_SHARED + 1,
    };
    let pairs = vec![(p, q); long];
    let prepared = || miller_loop_prepared(&[(&p, &G2Prepared::from(q)); 2]);
    check!(tally:
        pairing(&p, &q), pairing_exact(&p, &q), beta_weil(&p, &q), pairing_check(&pairs[..2]),
        miller_loop(&pairs), prepared(), pairing_batch(&pairs[..2])[1],
    );
}

fn signatures<C: Curve>(tally: &mut Tally) {
    let (material, message) = (hide([9; 32]), hide([10; 40]));
    let key = &SecretKey::<C>::from_scalar(&secret_scalar(11)).unwrap();
    check!(tally:
        SecretKey::<C>::key_gen(&material, b"").unwrap(),
        SecretKey::<C>::from_bytes(&key.to_bytes()).unwrap(),
        Basic::<C, MinPk>::new().sign(key, &message),
        Augmented::<C, MinSig>::new().sign(key, &message),
    );
}

/// What every family runs.
pub fn curve<C: Curve>(tally: &mut Tally) {
    tally.subject = C::NAME.into();
    prime_field::<C::Fp>(tally);
    field::<C::Fq>(tally);
    scalars::<C>(tally);
    points::<OnCurve<C>>(tally);
    points::<OnTwist<C>>(tally);
    target::<C>(tally);
    pairings::<C>(tally);
    signatures::<C>(tally);
}

/// An FFT on a coset and an inverse FFT on none, which between them take every step of a transform.
fn transformed<C: Curve, T: fft::Element<C>, const N: usize>(value: T) -> [T; N] {
    let (domain, mut values) = (fft::Domain::new(N).unwrap(), [value; N]);
    let coset = domain.coset(Scalar::from(7)).unwrap();
    coset.fft(&mut values).unwrap();
    domain.ifft(&mut values).unwrap();
    values
}

/// Every job on slices, each on the result of the last.
fn on_slices<C: Curve, const N: usize>(x: Scalar<C>) -> Scalar<C> {
    let (a, b) = (&mut [x; N], &[x * x; N]);
    slices::add(a, b).and(slices::mul(a, b)).unwrap();
    slices::sub(a, b).and(slices::add_scaled(a, b, x)).unwrap();
    slices::scale(a, x);
    slices::scale_by_powers(a, x);
    slices::invert(a);
    slices::evaluate(a, slices::inner_product(a, b).unwrap())
}

/// Further uses of those same parts, which are slow under valgrind and differ little by family.
pub fn extras<C: Curve>(tally: &mut Tally) {
    tally.subject = C::NAME.into();
    field::<Fk<C>>(tally);
    let (p, q) = hide((G1Affine::<C>::generator(), G2Affine::<C>::generator()));
    let (scalar, f) = (secret_scalar::<C>(12), hide(Gt::<C>::generator()));
    let key = &SecretKey::<C>::from_scalar(&scalar).unwrap();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(3)
        .build()
        .unwrap();
    check!(tally:
        &FixedBase::new(&G1::from(p)) * scalar, &FixedBase::new(&G2::from(q)) * scalar,
        &FixedBase::new(&f) * scalar,
        classical::tate(&p, &q), classical::weil(&p, &q), classical::ate(&p, &q),
        classical::twisted_ate(&p, &q), classical::optimal_twisted_ate(&p, &q),
        pool.install(|| parallel::pairing(&p, &q)), pool.install(|| parallel::beta_weil(&p, &q)),
        pool.install(|| parallel::multi_pairing(&[(p, q); 4])),
        pool.install(|| parallel::pairing_batch(&[(p, q); 4]))[0],
        ProofOfPossession::<C>::new().prove_possession(key),
        G1Affine::<C>::from_compressed_in(Format::Arkworks, &p.to_compressed_in(Format::Arkworks)).unwrap(),
        G2Affine::<C>::from_uncompressed_in(Format::Arkworks, &q.to_uncompressed_in(Format::Arkworks)).unwrap(),
        G2Affine::<C>::from_compressed_in(Format::Gnark, &q.to_compressed_in(Format::Gnark)).unwrap(),
        G1Affine::<C>::from_compressed_in(Format::Solana, &p.to_compressed_in(Format::Solana)).unwrap(),
        G2Affine::<C>::from_uncompressed_in(Format::Snarkjs, &q.to_uncompressed_in(Format::Snarkjs)).unwrap(),
        Gt::<C>::from_bytes_in(Format::Snarkjs, &f.to_bytes_in(Format::Snarkjs)).unwrap(),
        Gt::<C>::from_bytes_in(Format::Gnark, &f.to_bytes_in(Format::Gnark)).unwrap(),
        G1::<Bls12_377>::hash_sswu(&hide([7; 40]), DST),
        G1::msm(&[p; 3], &[scalar; 3]).unwrap(), G2::msm(&[q; 2], &[scalar; 2]).unwrap(),
        transformed::<C, _, 64>(scalar), transformed::<C, _, 16>(G1::from(p)),
        transformed::<C, _, 4>(G2::from(q)), on_slices::<C, 3>(scalar), on_slices::<C, 141>(scalar),
    );
}

/// The code paths of an instruction set, on its twin.
pub fn twin<C: Curve, I: Isa>(tally: &mut Tally, isa: I) {
    type On<C, I> = Residues<<C as Tower>::Residues, I>;
    tally.subject = C::NAME.into();
    let (p, q) = hide((G1Affine::<C>::generator(), G2Affine::<C>::generator()));
    let (g1, g2) = hide((G1::<C>::generator(), G2::<C>::generator()));
    let (f, scalar) = (hide(Gt::<C>::generator().to_field()), secret_scalar(14));
    let prepared = || {
        // The lines of the second are in another back end's form, so its point is walked.
        let (own, other) = (prepare_on::<C, On<C, I>>(isa, q), G2Prepared::from(q));
        miller_loop_prepared_on::<C, On<C, I>>(isa, &[(&p, &own), (&p, &own), (&p, &other)])
    };
    check!(tally:
        pairing_on::<C, On<C, I>>(isa, &p, &q),
        miller_loop_on::<C, On<C, I>>(isa, &[(p, q); 2]),
        prepared(),
        beta_weil_on::<C, On<C, I>>(isa, &p, &q),
        multiple_on::<_, On<C, I>>(isa, &g1, &scalar),
        multiple_on::<_, On<C, I>>(isa, &g2, &scalar),
        power_on::<C, On<C, I>>(isa, &f, &scalar),
        evaluate_on::<_, On<C, I>>(isa, &g2, &OnTwist::<C>::GROUP.kernel),
        test_power_on::<C, On<C, I>>(isa, &f),
    );
}

/// What must be caught: a secret branch, a secret address, and the crate's own variable time,
/// also on a twin.
pub fn leaky(tally: &mut Tally) {
    tally.subject = "control".into();
    let (a, b) = hide((3u64, 5u64));
    let (g, scalar) = (hide(G1::<Bn254>::generator()), secret_scalar(13));
    type OnTwin = Residues<<Bn254 as Tower>::Residues, isa::twin::IfmaTwin>;
    check!(tally:
        if a < b { black_box(a).wrapping_sub(b) } else { a ^ b },
        black_box(&[7; 8])[a as usize % 8] ^ b,
        g.mul_vartime(&scalar),
        multiple_vartime_on::<_, OnTwin>(isa::twin::IfmaTwin, &g, &scalar),
    );
}

/// A power of a list on lanes, by a public exponent; FFTs; and the jobs on slices.
pub fn lanes<I: Isa>(tally: &mut Tally, isa: I) {
    type Fp = <Bls12_381 as Tower>::Fp;
    tally.subject = "lanes".into();
    let mut bases = hide([3, 5, 7].map(Fp::from_u64));
    use lists::{Direction, Slices, fft_on};
    let (domain, x) = (
        fft::Domain::<Bls12_381>::new(64).unwrap(),
        secret_scalar(15),
    );
    let (fused, mut values) = (|| Lanes::<_, 4, I>::fused(isa), [x; 64]);
    let (mut a, b, x) = ([x; 43], [x; 43], x.to_field());
    check!(tally:
        (pow_on_lanes(isa, &mut bases, &[0x9e37_79b9_7f4a_7c15]), bases).1,
        (fft_on(fused(), &domain, Direction::Forward, &mut values), values).1,
        (fft_on(fused(), &domain, Direction::Inverse, &mut values), values).1,
        (fused().mul(&mut a, &b), a).1, (fused().scale(&mut a, &x), a).1,
        (fused().scale_by_powers(&mut a, &x, &x), a).1, (fused().add_scaled(&mut a, &b, &x), a).1,
        (fused().invert(&mut a), a).1, fused().inner_product(&a, &b), fused().evaluate(&a, &x),
    );
}

/// Lists of multiples on lanes: one short, and one that takes affine steps.
pub fn multiples_on_lanes<I: Isa>(tally: &mut Tally, isa: I) {
    tally.subject = "multiples on lanes".into();
    let (points, scalars) = (
        [hide(G1Affine::<Bn254>::generator()); 80],
        [secret_scalar(16); 80],
    );
    let kernel = &mut lists::kernel_on::<OnCurve<Bn254>, Lanes<_, 4, I>>(isa);
    kernel.affine_threshold = 10 * I::WIDTH;
    let first = |len: usize| lists::multiples_by(kernel, &points[..len], &scalars[..len])[0];
    check!(tally: first(I::WIDTH), first(10 * I::WIDTH));
}

/// The calls on lists of points that choose their own lanes.
pub fn lists_of_points(tally: &mut Tally) {
    tally.subject = "lists of points".into();
    let (g, scalar, message) = (
        hide(G1Affine::<Bn254>::generator()),
        secret_scalar(17),
        hide([7; 40]),
    );
    check!(tally:
        G1::mul_each(&[g; 9], &[scalar; 9]).unwrap()[0],
        G1::<Bls12_381>::hash_each(&[message; 9], DST)[0], G2::<Bls12_381>::hash_each(&[message; 8], DST)[0],
    );
}
