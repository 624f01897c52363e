//! Declares the built-in curves, with the same macro that declares users' own curves.

/// Declares a curve from the output of the code generator.
#[doc(hidden)]
#[macro_export]
macro_rules! __curve {
    (
        $(#[$attribute:meta])*
        $name:ident {
            family: $family:ident,
            twist: $twist:ident,
            b: $b:expr,
            fq: [$($steps:tt),+ $(,)?],
            xi: ($xi_a:expr, $xi_b:expr),
            fp: ($p_words:expr, $p:expr, $p_root:expr, $p_generator:expr),
            fr: ($r_words:expr, $r:expr, $r_root:expr, $r_generator:expr),
            residues: [$signed:expr, $unsigned:expr],
            sums: $sums:expr,
            limbs: ($limbs:tt, $point_limbs:tt, $limb_sums:expr),
            security: $security:expr,
            constants: { $($constants:tt)* } $(,)?
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name;

        const _: () = {
            /// The modulus p.
            pub struct BaseModulus;
            /// The modulus r.
            pub struct ScalarModulus;

            impl $crate::field::Modulus<$p_words> for BaseModulus {
                const P: [u64; $p_words] = $p;
                const ROOT_OF_UNITY: ::core::option::Option<[u64; $p_words]> = ::core::option::Option::Some($p_root);
                const PRIMITIVE_ROOT: ::core::option::Option<u64> = ::core::option::Option::Some($p_generator);
                const IS_CHECKED: bool = true;
                const CHECKED_TOWER: ::core::option::Option<&'static $crate::field::TowerStep> =
                    <$crate::tower::Fk<$name> as $crate::field::Field>::LAST_STEP;
                const FROBENIUS: &'static [u64] = <$name as $crate::tower::Tower>::FROBENIUS;
            }

            impl $crate::field::Modulus<$r_words> for ScalarModulus {
                const P: [u64; $r_words] = $r;
                const ROOT_OF_UNITY: ::core::option::Option<[u64; $r_words]> = ::core::option::Option::Some($r_root);
                const PRIMITIVE_ROOT: ::core::option::Option<u64> = ::core::option::Option::Some($r_generator);
                const IS_CHECKED: bool = true;
            }

            const SYSTEMS: [$crate::__private::System<'static>; 2] = [$signed, $unsigned];

            impl $crate::__private::ResidueSystems for BaseModulus {
                type Native = $crate::field::Fp<Self, $p_words>;
                const SYSTEMS: [$crate::__private::System<'static>; 2] = SYSTEMS;
                const SUMS: $crate::__private::Sums = $sums;
                type SignedBy4 = $crate::__private::By4<{ SYSTEMS[0].registers(4) }>;
                type SignedBy8 = $crate::__private::By8<{ SYSTEMS[0].registers(8) }>;
                type UnsignedBy8 = $crate::__private::By8<{ SYSTEMS[1].registers(8) }>;
                type Limbs = $crate::__curve!(@limbs $p_words, $limbs);
                type PointLimbs = $crate::__curve!(@limbs $p_words, $point_limbs);
                const LIMB_SUMS: [$crate::__private::Sums; 2] = $limb_sums;
            }

            impl $crate::tower::Generated for $name {}

            impl $crate::tower::Tower for $name {
                type Fp = $crate::field::Fp<BaseModulus, $p_words>;
                type Fq = $crate::__curve!(@tower Self::Fp; $($steps)+);
                type Xi = $crate::tower::Small<{ $xi_a }, { $xi_b }>;
                type FqOver<K: $crate::__private::Carrier> = $crate::__curve!(@tower K; $($steps)+);
                type Residues = BaseModulus;
                const FROBENIUS: &'static [u64] = <Self as $crate::curves::CurveParams>::CONSTANTS.frobenius;
            }

            const P_BITS: u32 = <<$name as $crate::tower::Tower>::Fp as $crate::field::PrimeField>::BITS;
            const R_BITS: u32 = <<$name as $crate::curves::CurveParams>::ScalarField as $crate::field::PrimeField>::BITS;
            const FQ_DEGREE: usize = 1 $(* $steps.0)+;
            const FQ_BYTES: usize = FQ_DEGREE * P_BITS.div_ceil(8) as usize;

            impl $crate::curves::Encodings for $name {
                type ScalarBytes = $crate::Bytes<{ R_BITS as usize / 8 + 1 }>;
                type G1Compressed = $crate::Bytes<{ $crate::__private::point_len(P_BITS, 1) }>;
                type G1Uncompressed = $crate::Bytes<{ $crate::__private::point_len(P_BITS, 2) }>;
                type G2Compressed = $crate::Bytes<{ $crate::__private::point_len(P_BITS, FQ_DEGREE) }>;
                type G2Uncompressed = $crate::Bytes<{ $crate::__private::point_len(P_BITS, 2 * FQ_DEGREE) }>;
                type GtBytes = $crate::Bytes<{ 6 * FQ_BYTES }>;
                type GtCompressed = $crate::Bytes<{ 2 * FQ_BYTES }>;
            }

            impl $crate::curves::CurveParams for $name {
                type Family = $crate::curves::$family;
                type Twist = $crate::curves::$twist;
                type ScalarField = $crate::field::Fp<ScalarModulus, $r_words>;
                const B: i32 = $b;
                const SECURITY_BITS: ::core::option::Option<u32> = $security;
                const CONSTANTS: &'static $crate::curves::Constants = &$crate::curves::Constants { $($constants)* };
                const SCALARS: [Self::ScalarField; 6] = $crate::field::Fp::from_table(Self::CONSTANTS.scalars);
            }

            // The methods below are `#[inline]` so that they are compiled only where they are used. Otherwise
            // declaring a curve would compile its whole engine.
            impl $crate::__private::Engine for $name {
                type Fr = $crate::Scalar<Self>;
                type G1 = $crate::G1<Self>;
                type G1Affine = $crate::G1Affine<Self>;
                type G2 = $crate::G2<Self>;
                type G2Affine = $crate::G2Affine<Self>;
                type Gt = $crate::Gt<Self>;

                #[inline]
                fn pairing(p: &Self::G1Affine, q: &Self::G2Affine) -> Self::Gt {
                    $crate::pairing(p, q)
                }
            }

            impl $crate::__private::MultiMillerLoop for $name {
                type G2Prepared = $crate::G2Prepared<Self>;
                type Result = $crate::MillerValue<Self>;

                #[inline]
                fn multi_miller_loop(terms: &[(&Self::G1Affine, &Self::G2Prepared)]) -> Self::Result {
                    $crate::miller_loop_prepared(terms)
                }
            }

            impl $crate::Curve for $name {
                #[inline]
                fn gt_generator() -> &'static $crate::__private::GeneratorCell<Self> {
                    static CELL: $crate::__private::GeneratorCell<$name> = $crate::__private::GeneratorCell::empty();
                    &CELL
                }
            }
        };
    };
    (@limbs $words:expr, []) => { $crate::field::Fp<Self, $words> };
    (@limbs $words:expr, [$limbs:expr, $width:expr]) => { $crate::__private::Limbs<Self, $words, $limbs, $width> };
    (@tower $below:ty;) => { $below };
    (@tower $below:ty; ($degree:expr, $a:expr, $b:expr) $($steps:tt)*) => {
        $crate::__curve!(@tower $crate::tower::Extension<$below, $degree, $crate::tower::Small<{ $a }, { $b }>>; $($steps)*)
    };
}

/// Declares a curve that the build script has written with `sextic::derive::Card::write_to_out_dir`. It adds one
/// type, of the given name, to the current module.
#[macro_export]
macro_rules! include_curve {
    ($name:literal) => {
        ::core::include!(::core::concat!(::core::env!("OUT_DIR"), "/", $name, ".rs"));
    };
}

include!(concat!(env!("OUT_DIR"), "/named.rs"));
