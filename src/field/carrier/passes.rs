//! Passes: linear formulas with small integer coefficients, evaluated limb by limb.

use core::convert::identity;
use core::mem::MaybeUninit;

use super::{Cpu, Extension, Formula, Limbs, Register, Term};

/// What a pass can return.
///
/// # Safety
///
/// `Self` must be laid out as an array of `T`.
pub unsafe trait MadeOf<T> {}
// SAFETY: an array of one.
unsafe impl<T> MadeOf<T> for T {}
// SAFETY: an array.
unsafe impl<T, const K: usize> MadeOf<T> for [T; K] {}
// SAFETY: an extension is a transparent wrapper of an array.
unsafe impl<T, const D: usize, R> MadeOf<T> for Extension<T, D, R> {}
// SAFETY: as above, in an array.
unsafe impl<T, const D: usize, R, const K: usize> MadeOf<T> for [Extension<T, D, R>; K] {}
// SAFETY: as above, twice.
unsafe impl<T, const D: usize, R, const E: usize, S> MadeOf<T>
    for Extension<Extension<T, D, R>, E, S>
{
}

/// The outputs of a pass at one limb index, filled in order.
pub struct Sink<T> {
    out: *mut T,
    len: usize,
    filled: usize,
    /// The limb being computed.
    index: usize,
}

impl<T: Limbs> Sink<T> {
    /// The current limb of an input, for [`pass!`]. A single limb is not copied.
    #[inline(always)]
    pub fn term<'a>(&self, value: &'a T, slot: &'a mut MaybeUninit<T::Limb>) -> Term<&'a T::Limb> {
        if T::WHOLE {
            // SAFETY: `Limbs` promises that the layouts agree.
            Term(unsafe { &*core::ptr::from_ref(value).cast() })
        } else {
            Term(slot.write(self.register(value).0))
        }
    }

    /// The current limb of an input, for [`lane_pass!`].
    #[inline(always)]
    pub fn register(&self, value: &T) -> Register<T::Limb> {
        // SAFETY: the index is below the count.
        Register(unsafe { value.limb(self.index) })
    }

    #[inline(always)]
    fn next(&mut self) -> *mut T {
        assert!(self.filled < self.len, "a pass has too many outputs");
        let out = self.out.wrapping_add(self.filled);
        self.filled = self.filled.wrapping_add(1);
        out
    }

    /// Evaluates the next output.
    #[cfg_attr(optimised, inline(always))]
    pub fn put(&mut self, Term(formula): Term<impl Formula<Value = T::Limb>>) {
        let out = self.next();
        // SAFETY: `out` is an unshared slot, of a limb's layout if there is one limb. A formula
        // initialises its destination.
        unsafe {
            if T::WHOLE {
                formula.accumulate::<false, false>(out.cast(), core::ptr::null());
            } else {
                let mut limb = MaybeUninit::uninit();
                formula.accumulate::<false, false>(limb.as_mut_ptr(), core::ptr::null());
                T::write(out, self.index, limb.assume_init());
            }
        }
    }

    /// Stores the next outputs.
    #[inline(always)]
    pub fn store<const K: usize>(&mut self, limbs: [Register<T::Limb>; K]) {
        let mut k = 0;
        while k < K {
            // SAFETY: the slot lies inside the output, and the index is below the count.
            unsafe { T::write(self.next(), self.index, limbs[k].0) };
            k += 1;
        }
    }
}

/// Runs `formula` for each limb index. The first argument gives the type and the processor.
#[inline(always)]
pub fn run_pass<T: Limbs, O: MadeOf<T>>(like: &T, formula: impl Fn(&mut Sink<T>)) -> O {
    let mut out = MaybeUninit::<O>::uninit();
    let work = identity(
        #[inline(always)]
        move |out: &mut MaybeUninit<O>| {
            let (len, mut index) = (size_of::<O>() / size_of::<T>(), 0);
            let count = T::count();
            while index < count {
                let mut sink = Sink {
                    out: out.as_mut_ptr().cast(),
                    len,
                    filled: 0,
                    index,
                };
                formula(&mut sink);
                assert!(sink.filled == len, "a pass has too few outputs");
                index += 1;
            }
        },
    );
    if const { T::ATOMIC && size_of::<O>() == size_of::<T>() } {
        work(&mut out);
    } else {
        like.cpu().run(&mut out, work);
    }
    // SAFETY: every limb of every part was written.
    unsafe { out.assume_init() }
}

/// `pass!(|a, b| [a + b, a - b])` evaluates linear formulas in the named references. The result is
/// anything [`MadeOf`] that many values.
#[doc(hidden)]
#[macro_export]
macro_rules! __pass {
    (|$first:ident $(, $rest:ident)*| [$($formula:expr),+ $(,)?]) => {
        $crate::__internals::run_pass($first, #[inline(always)] move |sink| {
            let mut slot = core::mem::MaybeUninit::uninit();
            let $first = sink.term($first, &mut slot);
            $(
                let mut slot = core::mem::MaybeUninit::uninit();
                let $rest = sink.term($rest, &mut slot);
            )*
            $(sink.put($formula);)+
        })
    };
}
pub use __pass as pass;

/// A [`pass!`] that may move data between lanes. Its body computes an array of [`Register`]s.
macro_rules! lane_pass {
    (|$first:ident $(, $rest:ident)*| $body:expr) => {
        $crate::field::carrier::run_pass($first, #[inline(always)] move |sink| {
            let $first = sink.register($first);
            $(let $rest = sink.register($rest);)*
            sink.store($body);
        })
    };
}
pub(crate) use lane_pass;
