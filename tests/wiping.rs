//! Tables of a secret point leave nothing in freed memory. The allocator makes this a target of its own.
#![cfg(feature = "alloc")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;
use std::sync::{Mutex, PoisonError};

use sextic::*;
use zeroize::Zeroize;

type C = Bn254;

thread_local! {
    /// The most non-zero bytes in any block that this thread has freed.
    static LEFT: Cell<usize> = const { Cell::new(0) };
}

/// Runs `work` under each limit on the back end. That limit is global, so the tests take turns.
fn on_each_backend(work: impl Fn(Backend)) {
    use Backend::*;
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    for limit in [Portable, Adx, Avx2, Avx512, Ifma] {
        limit.set_as_limit();
        work(limit);
    }
}

struct Inspector;

#[global_allocator]
static ALLOCATOR: Inspector = Inspector;

#[allow(unsafe_code)]
// SAFETY: the system's allocator does the work. The default `realloc` calls these two.
unsafe impl GlobalAlloc for Inspector {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises carry over.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block has that size and began as zeros, and the caller's promises carry over.
        unsafe {
            let left = (0..layout.size()).filter(|&i| block.add(i).read_volatile() != 0);
            LEFT.set(LEFT.get().max(left.count()));
            System.dealloc(block, layout);
        }
    }
}

/// Whether `work` frees a block with more in it than a list's address and lengths.
fn leaves_data(work: impl FnOnce()) -> bool {
    LEFT.set(0);
    work();
    LEFT.get() > 24
}

fn secret() -> Scalar<C> {
    Scalar::from_be_bytes_reduced(&[0xa7; 64])
}

#[test]
fn a_prepared_point_is_wiped() {
    let (p, q) = (
        G1Affine::<C>::generator(),
        G2Affine::from(G2::generator() * secret()),
    );
    let finish = |q: &G2Prepared<C>| miller_loop_prepared(&[(&p, q)]).final_exponentiation();
    let value = pairing(&p, &q);
    on_each_backend(|backend| {
        assert!(
            leaves_data(|| assert_eq!(finish(&q.into()), value)),
            "{backend}"
        );
        let wiped = || {
            let prepared = G2Prepared::from(q);
            for mut prepared in [prepared.clone(), prepared] {
                assert_eq!(finish(&prepared), value);
                prepared.zeroize();
                assert_eq!(*prepared.point(), G2Affine::identity());
                assert_eq!(finish(&prepared), Gt::identity());
            }
        };
        assert!(!leaves_data(wiped), "{backend}");
    });
}

#[test]
fn shares_are_wiped_when_they_leave_their_list() {
    let key = bls::SecretKey::from_scalar(&secret()).unwrap();
    let split = bls::Basic::<C>::new().split(&key, 2, [1, 2], &mut rand::rng());
    let (_commitments, shares) = split.unwrap();
    assert!(leaves_data(|| drop(black_box(
        shares[0].to_bytes().to_vec()
    ))));
    assert!(!leaves_data(|| {
        for share in shares {
            assert_eq!(bls::SecretShare::from_bytes(&share.to_bytes()), Ok(share));
        }
    }));
}

#[test]
fn a_fixed_base_is_wiped() {
    fn test<G: curves::Tabulated<Curve = C> + group::Group<Scalar = Scalar<C>>>(base: G) {
        let multiple = base * secret();
        on_each_backend(|backend| {
            let kept_as_it_is = || assert!(FixedBase::new(&base) * secret() == multiple);
            assert!(leaves_data(kept_as_it_is), "{backend}");
            // The identity's table is public, so it is freed later.
            let mut kept = None;
            let wiped = || {
                let table = kept.insert(FixedBase::new(&base));
                assert!(&*table * secret() == multiple);
                table.zeroize();
            };
            assert!(!leaves_data(wiped), "{backend}");
            assert!(kept.unwrap() * secret() + base == base, "{backend}");
        });
    }
    let (p, q) = (
        G1::<C>::generator() * secret(),
        G2::<C>::generator() * secret(),
    );
    test(p);
    test(q);
    test(pairing(&p.into(), &q.into()));
}
