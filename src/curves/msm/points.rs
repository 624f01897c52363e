//! Lists of affine points as plain words, which the code that is compiled once for all groups can handle.

use alloc::vec;
use alloc::vec::Vec;

use super::adder::Adder;
use crate::curves::{Affine, Model};
use crate::field::backend::{element, words_of};

/// A reference to a point of a list, or to its opposite. The lowest bit is set for the opposite, and the other 31
/// bits hold the index.
#[derive(Clone, Copy, Default)]
pub struct Term(u32);

impl Term {
    /// The index must be below 2^31. Longer jobs are cut into parts.
    #[inline(always)]
    pub fn new(index: usize, is_negative: bool) -> Self {
        debug_assert!(index < 1 << 31);
        Self((index as u32) << 1 | u32::from(is_negative))
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize >> 1
    }

    #[inline(always)]
    pub fn is_negative(self) -> bool {
        self.0 & 1 == 1
    }
}

/// What the stored words of a point stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    /// The identity, whatever the words are.
    Zero,
    Plus,
    /// The opposite of the point with these words.
    Minus,
}

impl Sign {
    #[inline(always)]
    pub fn of(is_negative: bool) -> Self {
        if is_negative { Self::Minus } else { Self::Plus }
    }
}

/// A list of words that begins at the start of a cache line, so that a point spans as few lines as it can.
#[derive(Clone)]
pub struct Aligned {
    words: Vec<u64>,
    start: usize,
}

impl Aligned {
    pub fn zeros(len: usize) -> Self {
        let mut words = vec![0; len + 7];
        let start = words.as_ptr().align_offset(64).min(7);
        words.truncate(start + len);
        Self { words, start }
    }
}

impl core::ops::Deref for Aligned {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        &self.words[self.start..]
    }
}

impl core::ops::DerefMut for Aligned {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.words[self.start..]
    }
}

/// Points as an [`Adder`] stores them: x and then y, each below p.
#[derive(Clone)]
pub struct Points {
    /// The number of words in one point.
    pub len: usize,
    pub words: Aligned,
    pub signs: Vec<Sign>,
}

impl Points {
    /// A list of `count` points, each the identity.
    pub fn new(adder: &dyn Adder, count: usize) -> Self {
        let len = adder.point_len();
        Self {
            len,
            words: Aligned::zeros(count * len),
            signs: vec![Sign::Zero; count],
        }
    }

    /// Converts `points` to the adder's stored form.
    pub fn enter<M: Model>(adder: &dyn Adder, points: &[Affine<M>]) -> Self {
        let mut list = Self::new(adder, points.len());
        let slots = list.words.chunks_exact_mut(list.len).zip(&mut list.signs);
        for (point, (words, sign)) in points.iter().zip(slots) {
            write_point(words, point);
            *sign = if is_zero(words) {
                Sign::Zero
            } else {
                Sign::Plus
            };
        }
        adder.enter(&mut list.words);
        list
    }

    /// The term that names point `index`, negated if `is_negative`. It is `None` if that point is the identity.
    #[inline(always)]
    pub fn term(&self, index: usize, is_negative: bool) -> Option<Term> {
        let sign = self.signs[index];
        (sign != Sign::Zero).then(|| Term::new(index, is_negative != (sign == Sign::Minus)))
    }

    /// Sets point `index` to the point that `term` names among the stored points in `words`.
    #[inline]
    pub fn set(&mut self, index: usize, words: &[u64], term: Term) {
        let len = self.len;
        self.words[index * len..][..len].copy_from_slice(&words[term.index() * len..][..len]);
        self.signs[index] = Sign::of(term.is_negative());
    }

    /// Sets point `index` to point `from` of the list `other`.
    pub fn copy(&mut self, index: usize, other: &Self, from: usize) {
        match other.term(from, false) {
            Some(term) => self.set(index, &other.words, term),
            None => self.signs[index] = Sign::Zero,
        }
    }

    /// Converts some of the points back from the stored form. Each item of `labels` is the index of a point and the
    /// label to give it. Identities are left out.
    pub fn leave(
        &self,
        adder: &dyn Adder,
        labels: &mut dyn Iterator<Item = (usize, usize)>,
    ) -> Labelled {
        let mut taken = Labelled::default();
        for (index, label) in labels {
            if let Some(term) = self.term(index, false) {
                taken
                    .words
                    .extend_from_slice(&self.words[index * self.len..][..self.len]);
                taken.labels.push((label, term.is_negative()));
            }
        }
        adder.leave(&mut taken.words);
        taken
    }
}

/// Points in the words that users' points have, each with a number as its label. The label is the bit position of a
/// plane, or a place in the caller's output.
#[derive(Clone, Default)]
pub struct Labelled {
    words: Vec<u64>,
    /// Each label, and whether the opposite of the point is meant.
    labels: Vec<(usize, bool)>,
}

impl Labelled {
    /// Each label with its point, which must belong to the group of `M`.
    pub fn iter<M: Model>(&self) -> impl Iterator<Item = (usize, Affine<M>)> {
        let points = self.words.chunks_exact(size_of::<Affine<M>>() / 8);
        self.labels
            .iter()
            .zip(points)
            .map(|(&(label, is_negative), words)| {
                let (x, y): (M::Field, M::Field) = (element(words, 0), element(words, 1));
                (
                    label,
                    Affine {
                        x,
                        y: if is_negative { -y } else { y },
                    },
                )
            })
    }
}

#[inline(always)]
pub fn write_point<M: Model>(out: &mut [u64], point: &Affine<M>) {
    let (x, y) = out.split_at_mut(size_of::<M::Field>() / 8);
    x.copy_from_slice(words_of(&point.x));
    y.copy_from_slice(words_of(&point.y));
}

#[inline(always)]
pub fn is_zero(words: &[u64]) -> bool {
    words.iter().all(|&word| word == 0)
}
