//! No constant-time call leaves a secret in freed memory. The allocator makes this a target of its own.
#![cfg(all(feature = "alloc", target_pointer_width = "64"))]

mod inspector;

use std::cell::Cell;
use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError};

use inspector::Inspector;
use sextic::prelude::*;
use sextic::*;
use zeroize::{Zeroize, Zeroizing};

type C = Bn254;

thread_local! {
    /// Whether this thread works for the call under test.
    static IS_WATCHED: Cell<bool> = const { Cell::new(false) };
}

/// A digest of the words in all the blocks that watched threads have freed, in any order.
static FREED: AtomicU64 = AtomicU64::new(0);

#[global_allocator]
static ALLOCATOR: Inspector = Inspector(|words| {
    for word in words.take_while(|_| IS_WATCHED.get()) {
        // Counters and addresses differ from run to run. Hardly any word or limb of a secret is in their ranges.
        if !matches!(word, ..0x1_0000 | 0x1_0000_0000..0x1_0000_0000_0000) {
            FREED.fetch_add(word.wrapping_mul(word.rotate_left(29) | 1), SeqCst);
        }
    }
});

/// The tests take turns, since the digest and the limit on the back end are global.
static TURN: Mutex<()> = Mutex::new(());

/// The back ends on which the blocks that `call` frees depend on the secret that it is given.
fn leaks<T>(call: impl Fn(Scalar<C>) -> T) -> Vec<Backend> {
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let freed = |byte| {
        FREED.store(0, SeqCst);
        IS_WATCHED.set(true);
        drop(black_box(call(Scalar::from_be_bytes_reduced(&[byte; 64]))));
        IS_WATCHED.set(false);
        FREED.load(SeqCst)
    };
    let mut limits = Vec::from_iter(sextic::Backend::ALL.iter().rev().copied());
    limits.retain(|limit| {
        limit.set_as_limit();
        // A first call may read the environment, or make a plan.
        freed(1);
        freed(0xa7) != freed(0x3c)
    });
    limits
}

/// The secret, its square, and so on.
fn powers<const N: usize>(secret: Scalar<C>) -> [Scalar<C>; N] {
    core::array::from_fn(|i| secret.pow_vartime([i as u64 + 1]))
}

fn pair(secret: Scalar<C>) -> (G1Affine<C>, G2Affine<C>) {
    (
        (G1::generator() * secret).into(),
        (G2::generator() * secret).into(),
    )
}

#[test]
fn a_list_that_is_not_wiped_is_seen() {
    assert_eq!(leaks(|s| vec![s]).len(), 6);
    assert_eq!(leaks(|s| Zeroizing::new(vec![s])), []);
}

#[test]
fn slices_leave_nothing() {
    fn jobs<const N: usize>(s: Scalar<C>) -> Scalar<C> {
        let (a, b) = (&mut powers::<N>(s), &powers::<N>(-s));
        slices::mul(a, b).and(slices::add_scaled(a, b, s)).unwrap();
        slices::scale(a, s);
        slices::scale_by_powers(a, s);
        slices::invert(a);
        slices::evaluate(a, slices::inner_product(a, b).unwrap())
    }
    assert_eq!(leaks(jobs::<5>), []);
    assert_eq!(leaks(jobs::<141>), []);
}

#[test]
fn transforms_leave_nothing() {
    fn both<T: fft::Element<C>, const N: usize>(mut values: [T; N]) -> [T; N] {
        let coset = fft::Domain::new(N).unwrap().coset(Scalar::from(5)).unwrap();
        coset.fft(&mut values).unwrap();
        coset.ifft(&mut values).unwrap();
        values
    }
    assert_eq!(leaks(|s| both(powers::<4>(s))), []);
    assert_eq!(leaks(|s| both(powers::<256>(s))), []);
    assert_eq!(
        leaks(|s| both(powers::<32>(s).map(|s| G1::generator() * s))),
        []
    );
    assert_eq!(
        leaks(|s| both(powers::<4>(s).map(|s| G2::generator() * s))),
        []
    );
}

#[test]
fn sums_of_multiples_leave_nothing() {
    // These lists fill the tables more than once.
    assert_eq!(leaks(|s| G1::msm(&[pair(s).0; 33], &powers::<33>(s))), []);
    assert_eq!(leaks(|s| G2::msm(&[pair(s).1; 17], &powers::<17>(s))), []);
    // One list is short, and one takes affine steps. The results are the caller's to wipe.
    let each = |points: &[_], scalars: &[_]| Zeroizing::new(G1::mul_each(points, scalars).unwrap());
    assert_eq!(leaks(|s| each(&[pair(s).0; 9], &powers::<9>(s))), []);
    assert_eq!(leaks(|s| each(&[pair(s).0; 160], &powers::<160>(s))), []);
}

#[test]
fn a_fixed_base_leaves_nothing() {
    fn test<G: curves::Tabulated<Curve = C> + Group<Scalar = Scalar<C>>>() {
        let twice = |s| {
            let base = G::generator() * s;
            let mut table = FixedBase::new(&base);
            assert_eq!(table.clone() * s, base * s);
            table.zeroize();
            assert_eq!(table * s, G::identity());
        };
        assert_eq!(leaks(twice), []);
    }
    test::<G1<C>>();
    test::<G2<C>>();
    test::<Gt<C>>();
}

#[test]
fn pairings_leave_nothing() {
    let prepared = |s| {
        let (p, q) = pair(s);
        let finish = |q: &G2Prepared<C>| miller_loop_prepared(&[(&p, q)]).final_exponentiation();
        let mut prepared = G2Prepared::from(q);
        assert_eq!(finish(&prepared.clone()), pairing(&p, &q));
        prepared.zeroize();
        assert_eq!(*prepared.point(), G2Affine::identity());
        assert_eq!(finish(&prepared), Gt::identity());
    };
    assert_eq!(leaks(prepared), []);
    assert_eq!(leaks(|s| Zeroizing::new(pairing_batch(&[pair(s); 5]))), []);
}

#[test]
fn shares_leave_nothing() {
    let deal = |s, threshold, count| {
        let (scheme, key) = (
            bls::Basic::<C>::new(),
            bls::SecretKey::from_scalar(&s).unwrap(),
        );
        let (commitments, shares) = scheme
            .split(&key, threshold, 1..=count, &mut rand::rng())
            .unwrap();
        for share in shares.into_iter().take(9) {
            black_box(scheme.sign_share(&share, &commitments.public_key(), b"m"));
            assert_eq!(bls::SecretShare::from_bytes(&share.to_bytes()), Ok(share));
        }
        // They are public, but depend on the key.
        core::mem::forget(commitments);
    };
    assert_eq!(leaks(|s| deal(s, 5, 9)), []);
    // This takes a table of multiples, and FFTs.
    assert_eq!(leaks(|s| deal(s, 513, 1025)), []);

    let commitments = bls::Commitments::<C>::from_points(vec![G1Affine::generator(); 40]).unwrap();
    let check = |s| {
        let share = bls::SecretShare::new(1, bls::SecretKey::from_scalar(&s).unwrap()).unwrap();
        let rng = &mut <rand::rngs::StdRng as rand::SeedableRng>::seed_from_u64(6);
        commitments.verify_share_batch([&share; 4], rng)
    };
    assert_eq!(leaks(check), []);
}

#[cfg(feature = "parallel")]
#[test]
fn threads_leave_nothing() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3);
    let pool = pool
        .start_handler(|_| IS_WATCHED.set(true))
        .build()
        .unwrap();
    let leaks = |call: &(dyn Fn(Scalar<C>) + Sync)| leaks(|s| pool.install(|| call(s)));
    assert_eq!(leaks(&|s| drop(black_box(vec![s]))).len(), 6);
    let transforms = |s| {
        let (domain, mut scalars) = (fft::Domain::new(32).unwrap(), powers::<32>(s));
        parallel::ifft(&domain, &mut scalars).unwrap();
        parallel::fft(&domain, &mut scalars.map(|s| G1::generator() * s)).unwrap();
    };
    assert_eq!(leaks(&transforms), []);
    let pairings = |s| {
        let (p, q) = pair(s);
        black_box([parallel::pairing(&p, &q), parallel::beta_weil(&p, &q)]);
        black_box(parallel::multi_pairing(&[(p, q); 4]));
        parallel::pairing_batch(&[(p, q); 4]).zeroize();
    };
    assert_eq!(leaks(&pairings), []);
    // A thread that ends frees memory, which the other tests must not see.
    pool.broadcast(|_| IS_WATCHED.set(false));
}

#[test]
fn text_leaves_nothing() {
    assert_eq!(leaks(|s| Zeroizing::new(s.to_string())), []);
}

#[test]
#[cfg(feature = "serde")]
fn buffers_that_serde_hands_over_are_wiped() {
    use serde::de::{Deserialize, Deserializer, IntoDeserializer, Visitor, value::Error};

    struct Owned(Vec<u8>);

    impl<'de> Deserializer<'de> for Owned {
        type Error = Error;

        fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.visit_byte_buf(self.0)
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
            newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
        }
    }

    let text = |s: Scalar<C>| IntoDeserializer::<Error>::into_deserializer(s.to_string());
    let bytes = |s: Scalar<C>| Owned(s.to_be_bytes().to_vec());
    assert_eq!(leaks(|s| Scalar::<C>::deserialize(text(s)).unwrap()), []);
    assert_eq!(leaks(|s| Scalar::<C>::deserialize(bytes(s)).unwrap()), []);
}
