//! Arithmetic in place on the elements of a list, in Fp or in any extension of it.

use super::{
    Bundle, Carrier, LaneMask, Linear, MOST_LANES, Ring, Value, Values, mask_of, words_of,
};

/// A [`Bundle`], or an extension field over one. In a list, an element is stored as its coefficients over Fp,
/// one after another.
///
/// A *lazy sum* is a sum whose reduction is skipped, so that it is loose, wherever the product that consumes it
/// has room for that. Elsewhere it is an ordinary sum.
pub trait Bundled: Value<Base: Bundle> {
    /// How many words a stored coefficient takes.
    const WORDS: usize = size_of::<<Self::Base as Carrier>::Native>() / 8;

    /// Whether this is `Fp[i]` on lanes that have room for a product with a loose factor.
    const IS_LAZY_COMPLEX: bool =
        Self::InRound::IS_COMPLEX && Self::Base::IS_OWN_WIDE && Self::Base::HEADROOM >= 4;
    /// Whether a product has room for a loose factor. If not, lazy sums are made tight.
    const IS_LAZY: bool = Self::IS_LAZY_COMPLEX || (Self::DEGREE == 1 && Self::Base::HEADROOM >= 3);

    /// Loads each lane with the stored element that begins at word `start(lane)` of `list`.
    #[inline(always)]
    fn load(&mut self, list: &[u64], start: impl Fn(usize) -> usize) {
        for (i, coefficient) in self.flat_mut().iter_mut().enumerate() {
            coefficient.gather(|lane| &list[start(lane) + i * Self::WORDS..]);
        }
    }

    /// Stores the element in each lane at word `start(lane)` of `list`.
    #[inline(always)]
    fn store(&self, list: &mut [u64], start: impl Fn(usize) -> usize) {
        for (i, coefficient) in self.flat().iter().enumerate() {
            coefficient.scatter(|lane, stored| {
                list[start(lane) + i * Self::WORDS..][..Self::WORDS]
                    .copy_from_slice(words_of(stored));
            });
        }
    }

    /// `*self = a ± b`. In a difference, `b` may be a lazy sum.
    #[inline(always)]
    fn set_sum<const MINUS: bool>(&mut self, a: &Self, b: &Self) {
        for (i, out) in self.flat_mut().iter_mut().enumerate() {
            // SAFETY: `out` is borrowed exclusively, so it is writable and overlaps neither `a` nor `b`.
            unsafe { Linear::sum_into::<MINUS>(out, &a.flat()[i], &b.flat()[i]) }
        }
    }

    /// `*self ±= term`.
    #[inline(always)]
    fn add_term<const MINUS: bool>(&mut self, term: &Self) {
        for (i, out) in self.flat_mut().iter_mut().enumerate() {
            let out = core::ptr::from_mut(out);
            // SAFETY: `Linear` allows the base to equal `out`, which is initialised. `out` comes from an
            // exclusive borrow, so it does not overlap `term`.
            unsafe { Linear::sum_into::<MINUS>(out, out, &term.flat()[i]) }
        }
    }

    /// `*self = 3a/2`.
    #[inline(always)]
    fn set_three_halves(&mut self, a: &Self) {
        for (i, out) in self.flat_mut().iter_mut().enumerate() {
            out.three_halves(&a.flat()[i]);
        }
    }

    /// `*self = a·b`.
    #[inline(always)]
    fn set_product(&mut self, a: &Self, b: &Self) {
        if const { Self::DEGREE == 1 } {
            self.flat_mut()[0].multiply(Some(&a.flat()[0]), &b.flat()[0]);
        } else if const { Self::IS_LAZY_COMPLEX } {
            Bundle::complex_product::<false>(self.parts_mut(), a.parts(), b.parts());
        } else if const { Self::Base::IS_OWN_WIDE } {
            set_wide(self, &ring(a).mul_wide(ring(b)));
        } else {
            *self = a.mul(b);
        }
    }

    /// `*self *= factor`.
    #[inline(always)]
    fn times(&mut self, factor: &Self) {
        if const { Self::DEGREE == 1 } {
            self.flat_mut()[0].multiply(None, &factor.flat()[0]);
        } else if const { Self::Base::IS_OWN_WIDE } {
            let product = &ring(self).mul_wide(ring(factor));
            set_wide(self, product);
        } else {
            *self = self.mul(factor);
        }
    }

    /// `*self = a²`.
    #[inline(always)]
    fn set_square(&mut self, a: &Self) {
        if const { Self::DEGREE == 1 } {
            self.flat_mut()[0].square_from(&a.flat()[0]);
        } else if const { Self::Base::IS_OWN_WIDE } {
            set_wide(self, &ring(a).square_wide());
        } else {
            *self = a.square();
        }
    }

    /// Sets `*self` to the lazy sum `a ± b`. It may serve as a first factor of
    /// [`set_products`](Self::set_products), or as the old output that is subtracted there.
    #[inline(always)]
    fn set_lazy_sum<const MINUS: bool>(&mut self, a: &Self, b: &Self) {
        if const { !Self::IS_LAZY } {
            return self.set_sum::<MINUS>(a, b);
        }
        for (i, out) in self.flat_mut().iter_mut().enumerate() {
            out.loose_sum::<MINUS>(&a.flat()[i], &b.flat()[i]);
        }
    }

    /// The lazy `a − b` in the lanes of `minus`, and `a + b` in the others.
    #[inline(always)]
    fn set_lazy_signed_sum(&mut self, a: &Self, b: &Self, minus: &LaneMask) {
        for (i, out) in self.flat_mut().iter_mut().enumerate() {
            out.loose_signed_sum(&a.flat()[i], &b.flat()[i], minus);
            if const { !Self::IS_LAZY } {
                out.tighten();
            }
        }
    }

    /// Makes a lazy sum an ordinary value.
    fn settle(&mut self) {
        self.flat_mut().iter_mut().for_each(Bundle::tighten);
    }

    /// Computes two products: `*out[i] = a[i]·b[i]`, or `a[i]·b[i] − *out[i]` if `LESS`. Both `a[i]` and the
    /// old `*out[i]` may be lazy sums.
    #[inline(always)]
    fn set_products<const LESS: bool>([x, y]: [&mut Self; 2], a: [&Self; 2], b: [&Self; 2]) {
        if const { Self::DEGREE == 1 } {
            let out = [&mut x.flat_mut()[0], &mut y.flat_mut()[0]];
            return Bundle::two_products::<LESS>(
                out,
                [first(a[0]), first(a[1])],
                [first(b[0]), first(b[1])],
            );
        }
        for (i, out) in [x, y].into_iter().enumerate() {
            if LESS {
                out.subtract_from_product(a[i], b[i]);
            } else {
                out.set_product(a[i], b[i]);
            }
        }
    }

    /// Sets `*self = a·b − *self`. Both `a` and the old `*self` may be lazy sums.
    #[inline(always)]
    fn subtract_from_product(&mut self, a: &Self, b: &Self) {
        if const { Self::IS_LAZY_COMPLEX } {
            Bundle::complex_product::<true>(self.parts_mut(), a.parts(), b.parts());
        } else {
            let less = &{ *self };
            self.set_product(a, b);
            self.add_term::<true>(less);
        }
    }

    /// Computes two squares: `*out[i] = a[i]²`, or `a[i]² − *out[i]` if `LESS`. The old `*out[i]` may be a lazy
    /// sum.
    #[inline(always)]
    fn set_squares<const LESS: bool>(out: [&mut Self; 2], a: [&Self; 2]) {
        if const { Self::DEGREE == 1 } {
            let [x, y] = out;
            let out = [&mut x.flat_mut()[0], &mut y.flat_mut()[0]];
            return Bundle::two_squares::<LESS>(out, [first(a[0]), first(a[1])]);
        }
        for (out, a) in out.into_iter().zip(a) {
            if const { Self::IS_LAZY_COMPLEX } {
                // (a₀ + a₁·i)² = (a₀ + a₁)(a₀ − a₁) + 2a₀·a₁·i. Two loose factors make less than 16p².
                let [a0, a1] = a.parts();
                let [sum, difference, twice] = &mut [*a0; 3];
                sum.loose_sum::<false>(a0, a1);
                difference.loose_sum::<true>(a0, a1);
                twice.loose_sum::<false>(a0, a0);
                Bundle::two_products::<LESS>(out.parts_mut(), [sum, twice], [difference, a1]);
            } else if LESS {
                let less = &{ *out };
                out.set_square(a);
                out.add_term::<true>(less);
            } else {
                out.set_square(a);
            }
        }
    }

    /// Sets `*self = a·conj(b)`, if [`IS_LAZY_COMPLEX`](Self::IS_LAZY_COMPLEX). `a` may be a lazy sum.
    ///
    /// Exchanging the coefficients of z gives i·conj(z). So the product by `b` of an exchanged `a` is the exchanged
    /// result.
    #[inline(always)]
    fn set_product_by_conjugate(&mut self, a: &Self, b: &Self) {
        let ([real, imaginary], [a0, a1]) = (self.parts_mut(), a.parts());
        Bundle::complex_product::<false>([imaginary, real], [a1, a0], b.parts());
    }

    /// The two coefficients of an element of `Fp[i]`.
    #[inline(always)]
    fn parts(&self) -> [&Self::Base; 2] {
        [&self.flat()[0], &self.flat()[1]]
    }

    /// [`parts`](Self::parts), to write to.
    #[inline(always)]
    fn parts_mut(&mut self) -> [&mut Self::Base; 2] {
        let (real, imaginary) = self.flat_mut().split_at_mut(1);
        [&mut real[0], &mut imaginary[0]]
    }

    /// Takes the value of `other` in the lanes of `mask`.
    fn set_where(&mut self, other: &Self, mask: &LaneMask) {
        let masks = &[mask.map(|lane| !lane), *mask];
        for (out, other) in self.flat_mut().iter_mut().zip(other.flat()) {
            out.pick_lanes([&{ *out }, other], masks);
        }
    }

    /// The mask of the lanes that hold zero.
    fn zero_lanes(&self) -> LaneMask {
        let mut lanes = [0; MOST_LANES];
        lanes[..Self::Base::WIDTH].fill(!0);
        for coefficient in self.flat() {
            coefficient.scatter(|lane, stored| lanes[lane] &= mask_of(ff::Field::is_zero(stored)));
        }
        lanes
    }
}

impl<V: Value<Base: Bundle>> Bundled for V {}

/// Views a value as an element of its ring, so that the tower's formulas run on it without a round.
#[inline(always)]
fn ring<V: Bundled>(value: &V) -> &V::InRound {
    // SAFETY: by `ValueLayout` and `RingLayout`, `V` and its ring are arrays of equally many coefficients, and
    // `Bundle` requires those to have the same type.
    unsafe { &*core::ptr::from_ref(value).cast() }
}

/// Stores a wide product as a value, on a carrier that has already reduced it.
#[inline(always)]
fn set_wide<V: Bundled>(out: &mut V, wide: &<V::InRound as super::RingLayout>::Wide) {
    assert!(V::Base::IS_OWN_WIDE);
    // SAFETY: the assertion shows `IS_OWN_WIDE`, so by `Bundle` a wide coefficient is itself a bundle. `wide`
    // and `V` are then arrays of equally many bundles.
    *out = unsafe { *core::ptr::from_ref(wide).cast() };
}

#[inline(always)]
fn first<V: Bundled>(value: &V) -> &V::Base {
    &value.flat()[0]
}
