//! Scalar multiplication of secret points of G1 by public twiddle factors, with a point in each lane.
//!
//! A factor is split as a + b·λ, where λ is the eigenvalue of the endomorphism σ, and a and b are odd. An odd
//! integer can be written with an odd, signed digit in every window of four bits. No digit is zero, so all lanes
//! take the same steps for each window: four doublings, an addition of ±jP, and an addition of ±σ(j′P), where the
//! digits j and j′ pick entries of a table for the point P. Nothing is inverted, so a short list costs no more for
//! each point than a long one.
//!
//! # Why the Jacobian steps meet no exceptional case
//!
//! A Jacobian addition of the running sum S and a table entry T fails if S ± T is the identity. That point is
//! (A + B·σ)·P for integers A and B, at least one of which is odd. For P of order r, it can be the identity only if r
//! divides the norm A² ± AB + B². If A and B are below 2^k in absolute value, the norm is from 1 to 3·2^(2k). So
//! Jacobian steps are safe while 3·2^(2k) is less than r. The few steps after that use the complete projective
//! formulas.

use alloc::vec;

use ff::Field as _;
use subtle::ConditionallySelectable;

use crate::curves::msm::polynomials::double_jacobian;
use crate::curves::mul::{Element, FpOf, Point, comb};
use crate::curves::{CurveParams, Model, Projective};
use crate::field::PrimeField;
use crate::field::backend::{Bundle, Bundled, LaneMask, MOST_LANES, Value, Values};

type Fr<M> = <<M as Model>::Curve as CurveParams>::ScalarField;

/// The bits of a window.
pub const WINDOW: usize = 4;
/// A table has P, 3P, …, 15P.
const ENTRIES: usize = 1 << (WINDOW - 1);

/// How many leading bits of a and b may be processed by Jacobian steps. This is the bound k in the module's
/// documentation.
pub const fn safe_bits<M: Model>() -> usize {
    (<Fr<M>>::BITS as usize).saturating_sub(3) / 2
}

/// The working values for one register of points. They borrow from the heap, since on wide lanes they would fill a
/// small stack.
struct State<'a, V> {
    /// The running sum in Jacobian coordinates: (X, Y, Z) stands for the affine point (X/Z², Y/Z³).
    sum: &'a mut [V; 3],
    /// X and Y of the odd multiples of P, and then of σ(P).
    table: &'a mut [[V; 2]],
    /// The Z that all the table's entries share. The formulas never use the curve's constant, so the entries can be
    /// treated as affine points of an isomorphic curve. The true Z of the running sum is then its stored Z times
    /// this one.
    common_z: &'a mut V,
    /// While the table is built: the Z of each entry divided by the Z of the entry before it.
    ratios: &'a mut [V; ENTRIES],
    /// The point to add. Its Y may be a lazy sum.
    entry: &'a mut [V; 2],
    scratch: &'a mut [V; 6],
}

impl<'a, V: Bundled> State<'a, V> {
    const LEN: usize = 3 + 1 + ENTRIES + 2 + 6 + 4 * ENTRIES;

    fn new(values: &'a mut [V]) -> Option<Self> {
        let (sum, rest) = values.split_first_chunk_mut()?;
        let (common_z, rest) = rest.split_first_mut()?;
        let (ratios, rest) = rest.split_first_chunk_mut()?;
        let (entry, rest) = rest.split_first_chunk_mut()?;
        let (scratch, rest) = rest.split_first_chunk_mut()?;
        Some(Self {
            sum,
            table: rest.as_chunks_mut().0,
            common_z,
            ratios,
            entry,
            scratch,
        })
    }

    #[inline(never)]
    fn double(&mut self) {
        double_jacobian(self.sum.each_mut(), self.scratch);
    }

    /// Adds the affine entry (x, y) to the running sum (X, Y, Z). It leaves h, the ratio of the new Z to the old, in
    /// the first scratch slot.
    ///
    /// With h = x·Z² − X, r = y·Z³ − Y and v = X·h², the result is X′ = r² − h³ − 2v, Y′ = r·(v − X′) − Y·h³ and
    /// Z′ = Z·h.
    #[inline(never)]
    fn add(&mut self) {
        let ([x, y, z], [ex, ey]) = (&mut *self.sum, &*self.entry);
        let [h, r, s, t, u, v] = &mut *self.scratch;
        V::set_products::<false>([s, t], [z, ey], [z, z]);
        V::set_products::<false>([u, v], [ex, t], [s, s]);
        h.set_sum::<true>(u, x);
        r.set_sum::<true>(v, y);
        V::set_products::<false>([s, t], [h, z], [h, h]);
        *z = *t;
        V::set_products::<false>([u, v], [h, x], [s, s]);
        V::set_products::<false>([s, t], [r, y], [r, u]);
        s.add_term::<true>(u);
        u.set_lazy_sum::<false>(v, v);
        x.set_sum::<true>(s, u);
        u.set_lazy_sum::<true>(v, x);
        s.set_product(u, r);
        y.set_sum::<true>(s, t);
    }

    /// Fills the first half of the table with P, 3P, …, 15P, where P is the running sum on entry. It moves to the
    /// isomorphic curve on which 2P is affine, adds 2P repeatedly, and then rescales every entry to the Z of the
    /// last.
    fn tabulate(&mut self) {
        let [x, y, z] = *self.sum;
        self.double();
        [self.entry[0], self.entry[1], *self.common_z] = *self.sum;
        self.table[0] = [x, y];
        rescale(&mut self.table[0], self.common_z, self.scratch);
        *self.sum = [self.table[0][0], self.table[0][1], z];
        for i in 1..ENTRIES {
            self.add();
            (self.table[i], self.ratios[i]) = ([self.sum[0], self.sum[1]], self.scratch[0]);
        }
        self.common_z.times(&self.sum[2]);
        for i in (1..ENTRIES).rev() {
            rescale(&mut self.table[i - 1], &self.ratios[i], self.scratch);
            let (before, after) = self.ratios.split_at_mut(i);
            before[i - 1].times(&after[0]);
        }
    }

    /// Sets `entry`, in each lane, to that lane's odd digit times P if `part` is 0, or times σ(P) if it is 1.
    #[inline(never)]
    fn look_up(&mut self, part: usize, digits: [i8; MOST_LANES]) {
        let mut picks = [[0; MOST_LANES]; ENTRIES];
        for (lane, digit) in digits.into_iter().enumerate() {
            picks[usize::from(digit.unsigned_abs() / 2)][lane] = !0;
        }
        let (table, [zero, y, ..]) = (&self.table[part * ENTRIES..], &mut *self.scratch);
        for (i, out) in [&mut self.entry[0], y].into_iter().enumerate() {
            let entries = core::array::from_fn(|k| &table[k][i].flat()[0]);
            out.flat_mut()[0].pick_lanes(entries, &picks);
        }
        *zero = V::zero(y.cpu());
        let is_minus: LaneMask = digits.map(|digit| (digit >> 7) as u64);
        self.entry[1].set_lazy_signed_sum(zero, y, &is_minus);
    }
}

/// (X, Y) ↦ (X·f², Y·f³), which is the same point if its Z is multiplied by f.
fn rescale<V: Bundled>([x, y]: &mut [V; 2], factor: &V, [square, cube, ..]: &mut [V; 6]) {
    square.set_square(factor);
    cube.set_product(square, factor);
    x.times(square);
    y.times(cube);
}

/// Converts the Jacobian point (X, Y, Z) to the homogeneous point (XZ : Y : Z³).
#[inline(never)]
fn homogeneous<M: Model, K: Bundle>([x, y]: [&M::Over<K>; 2], z: &M::Over<K>) -> Point<M, K> {
    Point::from_coordinates([x.mul(z), *y, z.square().mul(z)])
}

/// Multiplies each point of G1 by its factor. [`safe_bits`] must be at least 2·[`WINDOW`].
#[inline(never)]
pub fn multiply<M: Model, K: Bundle<Native = FpOf<M>>>(
    cpu: K::Cpu,
    terms: &mut [(&mut Projective<M>, Fr<M>)],
) {
    let mut values = vec![M::Over::<K>::one(cpu); State::<M::Over<K>>::LEN];
    let mut state = State::new(&mut values).expect("there is a value for each field");
    for terms in terms.chunks_mut(K::WIDTH) {
        // Spare lanes repeat the last term. The generator stands in for the identity, which is its own multiple.
        let term = |lane: usize| &terms[lane.min(terms.len() - 1)];
        let factors = core::array::from_fn(|lane| term(lane).1);
        let mut points: [_; MOST_LANES] = core::array::from_fn(|lane| {
            let point = &*term(lane).0;
            Projective::conditional_select(point, &Projective::generator(), point.z.is_zero())
        });
        multiples(&mut state, &Point::<M, K>::gather(cpu, &points), factors).scatter(&mut points);
        for ((point, _), multiple) in terms.iter_mut().zip(&points) {
            **point = Projective::conditional_select(multiple, point, point.z.is_zero());
        }
    }
    values.iter_mut().for_each(Values::wipe);
}

/// Multiplies the point in each lane of `base` by that lane's factor. No point may be the identity.
fn multiples<M: Model, K: Bundle>(
    state: &mut State<M::Over<K>>,
    base: &Point<M, K>,
    factors: [Fr<M>; MOST_LANES],
) -> Point<M, K> {
    let (lattice, [x, y, z]) = (&M::GROUP.lattice, base.coordinates());
    *state.sum = [x.mul(z), y.mul(&z.square()), *z];
    state.tabulate();
    for i in 0..ENTRIES {
        let image = |c: usize| M::map_coordinate::<K>(&state.table[i][c], c, 1);
        state.table[ENTRIES + i] = [image(0), image(1)];
    }
    let parts = factors.map(|factor| comb::odd_parts(lattice, &factor));
    let digits = |part: usize, window: usize| {
        let bits = WINDOW * window..lattice.bits.min(WINDOW * (window + 1));
        parts.each_ref().map(|parts| {
            let signs = comb::odd_digits(lattice, parts, part, bits.clone());
            2 * signs as i8 + 1 - (1 << bits.len())
        })
    };

    let mut window = lattice.bits.div_ceil(WINDOW) - 1;
    state.look_up(0, digits(0, window));
    state.entry[1].settle();
    *state.sum = [state.entry[0], state.entry[1], Value::one(z.cpu())];
    state.look_up(1, digits(1, window));
    state.add();
    while window > 0 && lattice.bits - WINDOW * (window - 1) <= safe_bits::<M>() {
        window -= 1;
        (0..WINDOW).for_each(|_| state.double());
        for part in 0..2 {
            state.look_up(part, digits(part, window));
            state.add();
        }
    }
    let [x, y, z] = &*state.sum;
    let mut sum = homogeneous::<M, K>([x, y], &z.mul(state.common_z));
    for window in (0..window).rev() {
        (0..WINDOW).for_each(|_| sum = sum.double());
        for part in 0..2 {
            state.look_up(part, digits(part, window));
            state.entry[1].settle();
            sum = sum.add(&homogeneous(state.entry.each_ref(), state.common_z));
        }
    }
    sum
}
