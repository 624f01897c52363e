//! The orders in which different towers list the same six coefficients.

/// How a tower over Fq lists the coefficients of an element of `Fq[w]/(w⁶ − ξ)`.
///
/// These are T1, T2 and T3 of Costello, Lauter and Naehrig (ePrint 2011/465), with one w for all
/// three. That paper's T3 has z² = −w², so its odd coefficients also carry a factor of −u.
///
/// ```
/// use sextic::tower::CoefficientOrder::*;
///
/// let by_power = ["1", "w", "w²", "w³", "w⁴", "w⁵"];
/// let t1 = Direct.convert(CubicOverQuadratic, by_power);
/// assert_eq!(t1, ["1", "w³", "w", "w⁴", "w²", "w⁵"]);
/// let t3 = CubicOverQuadratic.convert(QuadraticOverCubic, t1);
/// assert_eq!(t3, ["1", "w²", "w⁴", "w", "w³", "w⁵"]);
/// assert_eq!(QuadraticOverCubic.convert(Direct, t3), by_power);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CoefficientOrder {
    /// T1, cubic over `Fq[w³]`. [`Sextic`](super::Sextic) stores this order.
    CubicOverQuadratic,
    /// T2, by powers of w, as [`to_powers`](super::SexticExtension::to_powers) gives them.
    Direct,
    /// T3, quadratic over `Fq[w²]`.
    QuadraticOverCubic,
}

impl CoefficientOrder {
    /// The power of w at each position.
    const fn powers(self) -> [usize; 6] {
        match self {
            Self::CubicOverQuadratic => [0, 3, 1, 4, 2, 5],
            Self::Direct => [0, 1, 2, 3, 4, 5],
            Self::QuadraticOverCubic => [0, 2, 4, 1, 3, 5],
        }
    }

    /// Takes coefficients in this order, and returns them in the order `to`.
    pub fn convert<T: Copy>(self, to: Self, coefficients: [T; 6]) -> [T; 6] {
        let mut by_power = coefficients;
        for (power, coefficient) in self.powers().into_iter().zip(coefficients) {
            by_power[power] = coefficient;
        }
        to.powers().map(|power| by_power[power])
    }
}
