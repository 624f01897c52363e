//! Arithmetic on slices, a *run* of as many elements as there are lanes at a time.
//!
//! With R the radix of words, an element x has the words x·R. A Montgomery product on lanes divides by S and
//! not by R, so one of its factors, or the result, must be multiplied by S/R.

use ff::Field as _;

use super::{Fused, Lanes, Scratch};
use crate::field::backend::isa::{Isa, Register};
use crate::field::backend::{Bundle, Entry, MOST_LANES, Ring, Slices, inlined};
use crate::field::integer::power_of_two;
use crate::field::{Fp, Modulus, invert_all};

/// How many runs advance side by side where each product needs the one before.
const CHAINS: usize = 4;
/// How many runs share an inversion. Their products then stay in the cache.
const RUNS_PER_INVERSION: usize = 1 << 10;

impl<M: Modulus<N>, const N: usize, I: Isa> Lanes<M, N, I> {
    /// S/R as an element.
    const RADIX_RATIO: Fp<M, N> = Fp::from_raw(power_of_two(Self::RADIX, &M::P));
    const ZERO_WORDS: &'static [u64; N] = &[0; N];

    /// Run k of a list, which is followed by zeros.
    #[inline(always)]
    fn load_run<T: Entry<Field = Fp<M, N>>>(isa: I, list: &[T], k: usize) -> Self {
        let start = k * I::WIDTH;
        if let Some(run) = list.get(start..start + I::WIDTH) {
            return Self::load(isa, inlined!(|lane: usize| run[lane].field()));
        }
        Self::load_last_run(isa, list.get(start..).unwrap_or_default())
    }

    #[cold]
    fn load_last_run<T: Entry<Field = Fp<M, N>>>(isa: I, run: &[T]) -> Self {
        let mut value = Self::integer(isa, Self::ZERO_WORDS);
        value.gather(|lane| run.get(lane).map_or(Self::ZERO_WORDS, |x| &x.field().0));
        value
    }

    /// Stores a tight value in as much of run k as the list has.
    #[inline(always)]
    fn store_run<T: Entry<Field = Fp<M, N>>>(&self, list: &mut [T], k: usize) {
        let start = k * I::WIDTH;
        match list.get_mut(start..start + I::WIDTH) {
            Some(run) => self.store(run, inlined!(|lane| lane)),
            None => Self::store_last_run(*self, &mut list[start..]),
        }
    }

    #[cold]
    fn store_last_run<T: Entry<Field = Fp<M, N>>>(self, run: &mut [T]) {
        self.scatter(|lane, stored| {
            if let Some(entry) = run.get_mut(lane) {
                *entry.field_mut() = *stored;
            }
        });
    }

    /// An integer below p, times S/R. The result is below S·p/R or 2p.
    #[inline(always)]
    fn rescaled(&self) -> Self {
        if const { 0 <= Self::SHIFT && Self::SHIFT + (Self::W as i32) < 64 } {
            return Self::carried(inlined!(|j| self.at(j).shift_left(Self::SHIFT as u32)));
        }
        let scale = const { &power_of_two(2 * Self::RADIX - 64 * N as i32, &M::P) };
        self.mul_reduced(&Self::integer(self.at(0).isa(), scale))
    }

    /// All ones in the lanes where the integer is not zero.
    #[inline(always)]
    fn is_not_zero(&self) -> Register<I> {
        let zero = self.at(0).constant(0);
        let mut bits = zero;
        for j in 0..Self::L {
            bits = bits | self.at(j);
        }
        (zero - (zero - bits).opaque().shift_right(63)).opaque()
    }

    /// The same integers, with 1 in place of each zero.
    #[inline(always)]
    fn or_one(mut self) -> Self {
        let limb = self.at(0) + self.at(0).constant(1) + self.is_not_zero();
        // SAFETY: `self` is ours to write, and has a first limb.
        unsafe { Self::set_limb(&mut self, 0, limb) };
        self
    }
}

impl<M: Modulus<N>, const N: usize, I: Isa> Fused<M, N, I> {
    /// The elements whose words are in the lanes of [`CHAINS`] tight values, in turn. Zeros follow.
    fn leave(chains: &[Register<I>]) -> [Fp<M, N>; CHAINS * MOST_LANES] {
        let mut out = [Fp::ZERO; CHAINS * MOST_LANES];
        for (k, limbs) in chains.chunks(Lanes::<M, N, I>::L).enumerate() {
            Lanes::<M, N, I>::read(limbs).scatter(|lane, x| out[k * I::WIDTH + lane] = *x);
        }
        out
    }

    /// The reverse of [`leave`](Self::leave).
    fn enter(&self, elements: &[Fp<M, N>], chains: &mut [Register<I>]) {
        let mut value = Lanes::<M, N, I>::integer(self.0, &[0; N]);
        for (k, limbs) in chains.chunks_mut(Lanes::<M, N, I>::L).enumerate() {
            value.gather(|lane| &elements[k * I::WIDTH + lane].0);
            value.save(limbs);
        }
    }

    fn chains(&self) -> Scratch<I> {
        Scratch::new(self.0, CHAINS * Lanes::<M, N, I>::L)
    }

    /// x to the number of elements in [`CHAINS`] runs.
    fn stride(x: &Fp<M, N>) -> Fp<M, N> {
        (0..(CHAINS * I::WIDTH).ilog2()).fold(*x, |power, _| power.square_reduced())
    }
}

impl<M: Modulus<N>, const N: usize, I: Isa, T: Entry<Field = Fp<M, N>>> Slices<T>
    for Fused<M, N, I>
{
    fn mul(&self, a: &mut [T], b: &[T]) {
        let isa = self.0;
        isa.run(
            #[inline(always)]
            move || {
                for k in 0..a.len().div_ceil(I::WIDTH) {
                    let factor = Lanes::load_run(isa, b, k).rescaled();
                    Lanes::load_run(isa, a, k).product(&factor).store_run(a, k);
                }
            },
        );
    }

    fn scale(&self, a: &mut [T], factor: &Fp<M, N>) {
        let (isa, table) = (self.0, Lanes::table_of(self.0, factor));
        isa.run(
            #[inline(always)]
            || {
                let table = &table[..Lanes::<M, N, I>::TABLE];
                for k in 0..a.len().div_ceil(I::WIDTH) {
                    let product = Lanes::load_run(isa, a, k).by_table(inlined!(|k| table[k]));
                    Lanes::carried(inlined!(|j: usize| product[j])).store_run(a, k);
                }
            },
        );
    }

    fn scale_by_powers(&self, a: &mut [T], first: &Fp<M, N>, ratio: &Fp<M, N>) {
        let (isa, limbs) = (self.0, Lanes::<M, N, I>::L);
        let mut firsts = [*first * Lanes::<M, N, I>::RADIX_RATIO; MOST_LANES];
        for lane in 1..I::WIDTH {
            firsts[lane] = firsts[lane - 1] * ratio;
        }
        let stride = (0..I::WIDTH.ilog2()).fold(*ratio, |power, _| power.square_reduced());
        let (table, mut powers) = (Lanes::table_of(isa, &stride), Scratch::new(isa, limbs));
        self.enter(&firsts, &mut powers);
        isa.run(
            #[inline(always)]
            || {
                let table = &table[..Lanes::<M, N, I>::TABLE];
                for k in 0..a.len().div_ceil(I::WIDTH) {
                    let power = Lanes::<M, N, I>::read(&powers);
                    let next = power.by_table(inlined!(|k| table[k]));
                    Lanes::<M, N, I>::carried(inlined!(|j: usize| next[j])).save(&mut powers);
                    Lanes::load_run(isa, a, k).product(&power).store_run(a, k);
                }
            },
        );
    }

    fn add_scaled(&self, a: &mut [T], b: &[T], factor: &Fp<M, N>) {
        let (isa, table) = (self.0, Lanes::table_of(self.0, factor));
        isa.run(
            #[inline(always)]
            || {
                let table = &table[..Lanes::<M, N, I>::TABLE];
                for k in 0..a.len().div_ceil(I::WIDTH) {
                    let product = Lanes::load_run(isa, b, k).by_table(inlined!(|k| table[k]));
                    let sum = Lanes::load_run(isa, a, k).plus(inlined!(|j: usize| product[j]));
                    sum.tight().store_run(a, k);
                }
            },
        );
    }

    /// Four products are below 4p², and so share a reduction.
    fn inner_product(&self, a: &[T], b: &[T]) -> Fp<M, N> {
        let (isa, limbs) = (self.0, Lanes::<M, N, I>::L);
        let mut scratch = Scratch::new(isa, 9 * limbs);
        let (total, factors) = scratch.split_at_mut(limbs);
        isa.run(
            #[inline(always)]
            || {
                let factors = &mut factors[..8 * Lanes::<M, N, I>::L];
                let slot = inlined!(|k: usize| k * Lanes::<M, N, I>::L);
                for group in 0..a.len().div_ceil(4 * I::WIDTH) {
                    for k in 0..4 {
                        Lanes::load_run(isa, a, 4 * group + k).save(&mut factors[slot(k)..]);
                        Lanes::load_run(isa, b, 4 * group + k).save(&mut factors[slot(4 + k)..]);
                    }
                    let [sum] = Lanes::<M, N, I>::montgomery::<1, 4>(
                        isa,
                        inlined!(|_, k, j: usize| factors[slot(k) + j]),
                        inlined!(|_, k, j: usize| factors[slot(4 + k) + j]),
                    );
                    let sum = Lanes::<M, N, I>::carried(inlined!(|j: usize| sum[j]));
                    let sum = sum.plus(inlined!(|j: usize| total[j]));
                    sum.tight().save(total);
                }
            },
        );
        Self::leave(total)[..I::WIDTH].iter().sum::<Fp<M, N>>() * Lanes::<M, N, I>::RADIX_RATIO
    }

    /// Horner's rule in a power of x, in each lane of each chain, and then in x across them.
    fn evaluate(&self, a: &[T], x: &Fp<M, N>) -> Fp<M, N> {
        let (isa, table) = (self.0, Lanes::table_of(self.0, &Self::stride(x)));
        let mut chains = self.chains();
        isa.run(
            #[inline(always)]
            || {
                let table = &table[..Lanes::<M, N, I>::TABLE];
                for k in (0..a.len().div_ceil(I::WIDTH)).rev() {
                    let chain = &mut chains[k % CHAINS * Lanes::<M, N, I>::L..];
                    let product = Lanes::<M, N, I>::read(chain).by_table(inlined!(|k| table[k]));
                    let sum = Lanes::load_run(isa, a, k).plus(inlined!(|j: usize| product[j]));
                    if k < CHAINS { sum.tight() } else { sum }.save(chain);
                }
            },
        );
        let sums = Self::leave(&chains);
        let sums = sums[..CHAINS * I::WIDTH].iter().rev();
        sums.fold(Fp::ZERO, |value, sum| value * x + sum)
    }

    /// Montgomery's trick in each lane of each chain, where a zero counts as 1.
    ///
    /// Take the words of an element as an integer x, whose inverse has the words R²/x. A chain's product is
    /// t = c·x/S, with c the product before x. Inverting t in words gives R²/t, and its product with c is R²/x.
    fn invert(&self, a: &mut [T]) {
        let (isa, limbs) = (self.0, Lanes::<M, N, I>::L);
        let runs = a.len().div_ceil(I::WIDTH).min(RUNS_PER_INVERSION);
        let (mut chains, mut before) = (self.chains(), Scratch::new(isa, runs * limbs));
        for a in a.chunks_mut(RUNS_PER_INVERSION * I::WIDTH) {
            self.enter(&[Fp::ONE; CHAINS * MOST_LANES], &mut chains);
            isa.run(
                #[inline(always)]
                || {
                    for k in 0..a.len().div_ceil(I::WIDTH) {
                        let chain = &mut chains[k % CHAINS * Lanes::<M, N, I>::L..];
                        let running = Lanes::<M, N, I>::read(chain);
                        running.save(&mut before[k * Lanes::<M, N, I>::L..]);
                        let x = Lanes::load_run(isa, a, k).or_one();
                        running.product(&x).save(chain);
                    }
                },
            );
            let mut items = Self::leave(&chains).map(|total| (total, total));
            invert_all(&mut items[..CHAINS * I::WIDTH], |(x, inverse)| (x, inverse));
            self.enter(&items.map(|(_, inverse)| inverse), &mut chains);
            isa.run(
                #[inline(always)]
                || {
                    for k in (0..a.len().div_ceil(I::WIDTH)).rev() {
                        let chain = &mut chains[k % CHAINS * Lanes::<M, N, I>::L..];
                        let running = Lanes::<M, N, I>::read(chain);
                        let x = Lanes::load_run(isa, a, k);
                        running.product(&x.or_one()).save(chain);
                        let (before, keep) = (&before[k * Lanes::<M, N, I>::L..], x.is_not_zero());
                        let before = Lanes::carried(inlined!(|j: usize| before[j] & keep));
                        running.product(&before).store_run(a, k);
                    }
                },
            );
        }
    }
}
