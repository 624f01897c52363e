//! The largest curve of each shape, on a thread with the default 2 MiB of stack.
//!
//! This matters most without an optimiser, which is how CI runs it:
//! `cargo test --test stack --config profile.dev.package.sextic.opt-level=0`.

use sextic::*;

fn on_an_ordinary_thread<C: Curve>() {
    let work = || {
        let (p, q) = (G1Affine::<C>::generator(), G2Affine::<C>::generator());
        let value = pairing(&p, &q);
        assert!(!bool::from(value.is_identity()));
        assert_eq!(pairing_batch(&[(p, q); 4]), [value; 4]);
        let prepared = G2Prepared::from(q);
        let product = miller_loop(&[(p, q); 8]) * miller_loop_prepared(&[(&p, &prepared); 9]);
        assert_eq!(product.final_exponentiation(), value * Scalar::from(17));
        assert_eq!(multi_pairing(&[(p, q); 21]), value * Scalar::from(21));
        let scalar = Scalar::from(2);
        assert_eq!(
            beta_weil(&(p * scalar).into(), &q),
            beta_weil(&p, &(q * scalar).into())
        );

        // Tables, then buckets.
        for count in [9, 768] {
            let sum = G2::msm_vartime(&vec![q; count], &vec![scalar; count]);
            assert_eq!(
                sum,
                Ok(G2::from(q).mul_vartime(&Scalar::from(2 * count as u64)))
            );
        }
        assert_eq!(Gt::from_bytes(&value.to_bytes()), Ok(value));
        let hash = G2::<C>::hash(b"message", b"tag");
        assert_eq!(G2::from_compressed(&hash.to_compressed()), Ok(hash));
    };
    std::thread::Builder::new()
        .stack_size(2 << 20)
        .spawn(work)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn bls48_581() {
    on_an_ordinary_thread::<Bls48_581>();
}

#[test]
fn kss18_638() {
    on_an_ordinary_thread::<Kss18_638>();
}
