//! The closed forms of the generator are never below the audit, on any shape of tower and twist.
//!
//! No audit sees a user's curve, so a formula that outgrows those forms must fail here. The build script
//! finds a toy curve of each shape, and a test's name gives its kinds of non-residue from Fp up.

/// Declares a curve, and its test.
macro_rules! shape {
    ($name:ident: $($curve:tt)*) => {
        #[test]
        fn $name() {
            $($curve)*
            sextic_suite::bounds::residues_cannot_overflow::<Toy>();
            sextic_suite::limbs::limbs_cannot_overflow::<Toy>();
        }
    };
}

macro_rules! families {
    ($($family:ident),*) => {$(
        mod $family {
            include!(concat!(env!("OUT_DIR"), "/", stringify!($family), ".rs"));
        }
    )*};
}

families!(bn, kss18, bls24, bls48);
