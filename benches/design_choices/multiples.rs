//! Scalar multiplication on each model, by the engine's own constant-time comb.

use bench_support::{Work, scalar, work};
use sextic::__internals::{self as engine, AnyCpu, Element, InWords, Values, comb, multiple_on};
use sextic::__internals::{Carrier, Picks, from_homogeneous_unchecked, to_homogeneous};
use sextic::curves::{Affine, CurveParams, Lattice, Model, Projective};
use sextic::field::{Field, PrimeField};
use sextic::tower::Tower;
use sextic::{Curve, Scalar};
use subtle::Choice;

use crate::Report;
use crate::formulas::RawField;
use crate::models::{Edwards, Hessian, Jacobian, Law, Quartic};

type Fp<M> = InWords<<<M as Model>::Curve as Tower>::Fp>;

/// G1 or G2.
pub trait Group: Model<Curve: Curve, Field: RawField> {}

impl<M: Model<Curve: Curve, Field: RawField>> Group for M {}

/// A point of the group of `M`, on another model.
#[derive(Clone, Copy)]
struct Point<'a, M: Group, L, const N: usize>([M::Field; N], &'a L);

impl<'a, M: Group, L: Law<M::Field, N>, const N: usize> Point<'a, M, L, N> {
    fn enter(law: &'a L, point: &Projective<M>) -> Self {
        Self(law.enter(&to_homogeneous(point)), law)
    }

    fn leave(&self) -> Projective<M> {
        from_homogeneous_unchecked(self.1.leave(&self.0))
    }
}

impl<M: Group, L: Law<M::Field, N>, const N: usize> Element for Point<'_, M, L, N> {
    const LATTICE: &'static Lattice = &M::GROUP.lattice;

    type Coordinates = [M::Field; N];

    fn coordinates(&self) -> &Self::Coordinates {
        &self.0
    }

    fn coordinates_mut(&mut self) -> &mut Self::Coordinates {
        &mut self.0
    }

    fn is_signed(_: usize) -> bool {
        unreachable!("`look_up` leaves negation to the law")
    }

    fn identity(&self) -> Self {
        Self::enter(self.1, &Projective::identity())
    }

    fn double(&self) -> Self {
        Self(self.1.double(&self.0), self.1)
    }

    fn add(&self, other: &Self) -> Self {
        Self(self.1.add(&self.0, &other.0), self.1)
    }

    fn neg(&self) -> Self {
        Self(L::negate(&self.0), self.1)
    }

    /// Endomorphisms act on the Weierstrass curve.
    fn endomorphism(&self, power: usize) -> Self {
        let point = engine::Point::<M, Fp<M>>::enter(AnyCpu, &self.leave());
        Self::enter(self.1, &point.endomorphism(power).leave())
    }

    fn look_up<const K: usize>(out: &mut [Self; K], table: &[Self], _: bool, digits: [u64; K]) {
        let (entries, picks) = (|i: usize| &table[i].0, &Picks::new(digits, table.len()));
        <[M::Field; N] as Values>::Base::scan(
            out.each_mut().map(|out| &mut out.0),
            entries,
            picks,
            |_| false,
        );
        for (out, digits) in out.iter_mut().zip(digits) {
            let is_positive = Choice::from((digits >> table.len().ilog2()) as u8 & 1);
            out.0 = Values::select(&L::negate(&out.0), &out.0, is_positive);
        }
    }
}

type Entry = (&'static str, Work<'static>);

fn arguments<M: Group>() -> (Projective<M>, Scalar<M::Curve>) {
    (Projective::generator() * scalar(1), scalar(2))
}

fn checked<M: Group, L: Law<M::Field, N> + 'static, const N: usize>(law: Option<L>) -> Entry {
    let context = format!("{} on {}", L::NAME, M::Curve::NAME);
    let law = law.unwrap_or_else(|| panic!("there is no {context}"));
    let multiple = move |p: &Projective<M>, s: &Scalar<M::Curve>| {
        let s = <M::Curve as CurveParams>::ScalarField::from_be_bytes_reduced(&s.to_be_bytes());
        comb::multiple(&Point::enter(&law, p), &s).leave()
    };
    let (p, s) = arguments::<M>();
    let mut cases: Vec<_> = (2..10).map(|seed| (p, scalar(seed))).collect();
    if L::UNIFIED {
        cases.extend((0..4).flat_map(|n| [(p, Scalar::from(n)), (p, -Scalar::from(n))]));
        cases.push((Projective::identity(), s));
        let on_model = Point::<M, L, N>::enter(&law, &p);
        let twice = Affine::from(on_model.add(&on_model).leave());
        assert_eq!(twice, p.double().into(), "{context}");
    }
    for (p, s) in cases {
        let result = multiple(&p, &s);
        // (0 : 0 : 0) would pass for the identity.
        assert_ne!(to_homogeneous(&result)[1], Default::default(), "{context}");
        assert_eq!(Affine::from(result), (p * s).into(), "{context}");
    }
    (L::NAME, work(move || multiple(&p, &s)))
}

pub fn hessian<M: Group>(_: M) -> Entry {
    checked::<M, _, 3>(Hessian::new(M::b()))
}

pub fn quartic<M: Group>(_: M) -> Entry {
    checked::<M, _, 4>(Quartic::new(M::b()))
}

pub fn edwards<M: Group>(_: M) -> Entry {
    checked::<M, _, 4>(Edwards::<_, M::Xi>::new(M::b()))
}

pub fn compare<M: Group>(report: Report, models: &[fn(M) -> Entry]) {
    let (p, s) = arguments::<M>();
    let mut entries = vec![
        (
            "Complete",
            work(move || multiple_on::<M, Fp<M>>(AnyCpu, &p, &s)),
        ),
        ("Complete, vectors", work(move || p * s)),
        checked::<M, _, 3>(Some(Jacobian)),
    ];
    entries.extend(models.iter().map(|model| model(M::default())));
    let group = if M::Field::EXTENSION_DEGREE == 1 {
        "G1"
    } else {
        "G2"
    };
    report.compare(&format!("{}, {group}", M::Curve::NAME), 1, entries);
}
