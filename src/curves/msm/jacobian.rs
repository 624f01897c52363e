//! Doubling and adding in Jacobian coordinates, with a point in each lane. The triple (X, Y, Z) stands for the affine
//! point (X/Z², Y/Z³).
//!
//! The functions work in place, and take scratch space as their last argument.

use crate::field::backend::Bundled;

/// Doubles the point (X, Y, Z), `count` times.
///
/// With m = 3X²/2 and s = X·Y², a doubling gives X′ = m² − 2s, Y′ = m·(s − X′) − Y⁴ and Z′ = YZ. That holds for every
/// point of y² = x³ + B, whatever its order and whatever the constant B.
#[inline(never)]
pub fn double<V: Bundled>(
    [x, y, z]: [&mut V; 3],
    count: usize,
    [m, s, t, u, v, spare]: &mut [V; 6],
) {
    // To save a copy, Z alternates between two slots.
    let (mut z, mut next_z) = (z, spare);
    for _ in 0..count {
        V::set_squares::<false>([t, u], [x, y]);
        m.set_three_halves(t);
        V::set_products::<false>([s, next_z], [x, y], [u, z]);
        (z, next_z) = (next_z, z);
        V::set_squares::<false>([t, y], [m, u]);
        v.set_lazy_sum::<false>(s, s);
        x.set_sum::<true>(t, v);
        t.set_lazy_sum::<true>(s, x);
        y.subtract_from_product(t, m);
    }
    if count % 2 == 1 {
        *next_z = *z;
    }
}

/// Adds the affine point (x, y) to the point (X, Y, Z). If the two have the same abscissa, or Z is zero, the result is
/// wrong and its Z is zero.
///
/// With h = x·Z² − X, r = y·Z³ − Y and v = X·h², the result is X′ = r² − h³ − 2v, Y′ = r·(v − X′) − Y·h³ and Z′ = Z·h.
#[inline(never)]
pub fn add<V: Bundled>([x, y, z]: [&mut V; 3], [ex, ey]: [&V; 2], [h, r, s, t, u, v]: &mut [V; 6]) {
    V::set_products::<false>([s, t], [z, ey], [z, z]);
    V::set_products::<false>([u, v], [ex, t], [s, s]);
    h.set_sum::<true>(u, x);
    r.set_sum::<true>(v, y);
    V::set_squares::<false>([s, t], [h, r]);
    V::set_products::<false>([u, v], [h, x], [s, s]);
    z.times(h);
    y.times(u);
    t.add_term::<true>(u);
    u.set_lazy_sum::<false>(v, v);
    x.set_sum::<true>(t, u);
    u.set_lazy_sum::<true>(v, x);
    y.subtract_from_product(u, r);
}

/// Converts the point (X, Y, Z) to the homogeneous coordinates (XZ : Y : Z³), and multiplies those by Z·`witness`. So
/// the result is (0 : 0 : 0) if an addition failed, or if `witness` is zero.
#[inline(never)]
pub fn to_homogeneous<V: Bundled>(
    [x, y, z]: [&mut V; 3],
    witness: &V,
    [scale, square, ..]: &mut [V; 6],
) {
    scale.set_product(z, witness);
    square.set_square(z);
    y.times(scale);
    z.times(scale);
    x.times(z);
    z.times(square);
}
