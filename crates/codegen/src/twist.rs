//! The two types of sextic twist.

/// The type of a sextic twist y² = x³ + b′.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Twist {
    /// b′ = b/ξ.
    D,
    /// b′ = b·ξ.
    M,
}
