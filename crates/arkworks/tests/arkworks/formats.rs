//! `Format::Arkworks` writes what arkworks writes, and reads nothing else.

use ark_ec::pairing::PairingOutput;
use ark_ec::short_weierstrass::Affine;
use ark_ff::{Field, Zero};
use ark_serialize::{CanonicalDeserialize, Compress, Validate};
use ark_std::UniformRand;
use ark_std::rand::Rng;
use ark_std::rand::rngs::StdRng;
use sextic::DecodeError::{self, NotInSubgroup, NotOnCurve};
use sextic::Format::Arkworks;
use sextic::{Gt, curves};
use sextic_arkworks::{Convert, Group, Supported};

use crate::{bytes, check, member, off_the_curve, outsider};

fn points<G: Group>(rng: &mut StdRng) {
    let decode = |bytes: &[u8], compress| match compress {
        Compress::Yes => curves::Affine::<G::Model>::from_compressed_in(Arkworks, bytes),
        Compress::No => curves::Affine::from_uncompressed_in(Arkworks, bytes),
    };
    let point = member::<G>(rng);
    let ours = point.to_sextic().unwrap();
    for (compress, written) in [
        (Compress::Yes, &*ours.to_compressed_in(Arkworks)),
        (Compress::No, &*ours.to_uncompressed_in(Arkworks)),
    ] {
        assert_eq!(written, bytes(&point, compress));
        assert_eq!(decode(written, compress), Ok(ours));

        // Every pattern of the flags, at either end, and one other bit.
        let mut edits = vec![(rng.gen_range(0..written.len()), 1 << rng.gen_range(0..8))];
        edits.extend((1..8).flat_map(|bits| [(0, bits << 5), (written.len() - 1, bits << 5)]));
        for (index, bits) in edits {
            let mut edited = written.to_vec();
            edited[index] ^= bits;
            // arkworks also reads some bytes that it never writes, and some points off the curve.
            let theirs = Affine::<G>::deserialize_with_mode(&*edited, compress, Validate::Yes).ok();
            let theirs = theirs.filter(|p| p.is_on_curve() && bytes(p, compress) == edited);
            assert_eq!(
                decode(&edited, compress)
                    .ok()
                    .as_ref()
                    .map(Affine::from_sextic),
                theirs
            );
        }

        let outside = decode(&bytes(&outsider::<G>(rng), compress), compress);
        assert_eq!(outside.err(), (G::COFACTOR != [1]).then_some(NotInSubgroup));
    }
    let off = bytes(&off_the_curve::<G>(rng), Compress::No);
    assert_eq!(decode(&off, Compress::No), Err(NotOnCurve));
}

pub fn points_have_arkworks_bytes<E: Supported>() {
    check(24, &points::<E::G1Config>);
    check(24, &points::<E::G2Config>);
}

pub fn gt_has_arkworks_bytes<E: Supported>() {
    let decode =
        |f: E::TargetField| Gt::<E::Curve>::from_bytes_in(Arkworks, &bytes(&f, Compress::Yes));
    check(12, &|rng| {
        let (p, q) = (member::<E::G1Config>(rng), member::<E::G2Config>(rng));
        let ours = sextic::pairing(&p.to_sextic().unwrap(), &q.to_sextic().unwrap());
        let theirs = E::pairing(p, q);
        for compress in [Compress::Yes, Compress::No] {
            assert_eq!(*ours.to_bytes_in(Arkworks), bytes(&theirs, compress));
        }
        assert_eq!(decode(theirs.0), Ok(ours));
        assert_eq!(decode(UniformRand::rand(rng)), Err(NotInSubgroup));
    });
    assert_eq!(decode(PairingOutput::<E>::zero().0), Ok(Gt::identity()));
    assert_eq!(decode(-E::TargetField::ONE), Err(NotInSubgroup));
    assert_eq!(decode(Zero::zero()), Err(DecodeError::Zero));
}
