//! The built-in curves, as the cards that the build script of `sextic` hands to the generator.
//!
//! A card holds the seed, a standard's choices, and what is slow to derive: the generators, and
//! the least generator of Fr, which needs the factors of r − 1. The tests check both.

use super::card::{Card, Sswu};
use super::error::Error;

const SIEVE: &str = "the special tower number field sieve, from the data of Guillevic and Singh, \
                     ePrint 2019/885, or half the bits of r where that is lower";
const IETF: &str = "the IETF draft *Pairing-Friendly Curves*";
const RULE: &str = "the least abscissa, times the cofactor";

/// Every built-in curve.
pub fn all() -> Result<Vec<Card>, Error> {
    let cards = [
        kss18_508()?,
        bn638()?,
        bls12_638()?,
        bls24_477()?,
        bls24_509()?,
        kss18_638()?,
        bls12_381()?,
        bn254()?,
        bls12_377()?,
        bn462()?,
        bls24_315()?,
        bls24_317()?,
        bls48_581()?,
    ];
    Ok(cards
        .map(|card| with_example(card).check_generator_order(false))
        .into())
}

/// Adds an example to a curve's documentation. It reads only constants, since arithmetic would compile the engine
/// of every curve for the tests.
fn with_example(mut card: Card) -> Card {
    let (type_name, name) = (&card.type_name, card.name.as_deref().unwrap_or_default());
    *card.doc.get_or_insert_default() += &format!(
        r#"

```
use sextic::{{{type_name} as C, Scalar, curves::fields::Fp, prelude::*}};

assert_eq!(C::NAME, "{name}");
println!("p has {{}} bits, and r has {{}}", Fp::<C>::BITS, Scalar::<C>::NUM_BITS);
println!("an FFT takes up to 2^{{}} scalars", Scalar::<C>::S);
```"#
    );
    card
}

/// The documentation of a curve from the 2012 paper.
fn from_the_2012_paper(name: &str) -> String {
    format!(
        "{name}, from Aranha et al., *Implementing Pairings at the 192-bit Security Level* (2012).\n\n\
         **This curve no longer reaches 192 bits**, since the tower number field sieve. \
         For that level use BLS24-509, which does."
    )
}

fn kss18_508() -> Result<Card, Error> {
    Ok(Card::new("Kss18_508", "kss18", "-2^64-2^51+2^46+2^12")?
        .name("KSS18-508")
        .doc(&from_the_2012_paper("KSS18-508"))
        .security(179, SIEVE)
        .b(2)
        .tower(&[(-2, 0)])
        .xi(0, 1)
        .scalar_generator(7)
        .generator_source(RULE)
        .g1(
            "0x68302d1211be58b0aef8b2cfdb5a6cd5441e8d7d70ca2462a5a66eb5d063af8db68916913a24efdacff4fe89e8071038fb0dcabd85aaf954be1b38e7e3807b3",
            "0x8b0d48f531f8b99292e6250378274a0dd83ccb5402e1ecfb2e99c2ff0e47873cde02ff6830ba5494dad275d28c00d3b3071f1f6689faa3f84052df0bf046298",
        )
        .g2(
            &[
                "0x34762e12fa22db7d71507f1b9177e25fe2f91be03a665979144082f1be3ad87012bda7e2f429d3506552888c78dc2468867399a8a98f31b4c7d43118d4068d7",
                "0x3c58dd969fe24a7725903cad06fe2461c14392e61bb04f0d2e31f2b323d27ddd78cf78502e078fa29f52ffe3e2ddad3805d6f7faf0053b41a0a79e779a49116",
                "0xfcfc4af105de9ac9824f0becf75bdad1195be1f4686f34ad96de7dee5c785c19dc462f3f6ddff8350115d2cf5b62aaa11376b15a629da776aca2eaba4b8b7f",
            ],
            &[
                "0x972af9a8f6cf6af035d5c567592ecc7f894adb13c8e53c4d88208f9b69be4ada442eac27755b32f3910ebfbc1100de25be5936be9c9490ae79fa903c9011556",
                "0x86daec5422f6465895a4299bff30488a38d1be0320fb68d24aa79972f22136ae33d2a1c1f4375b772ee6f1fadf8162aa09e6fb1bde495399ade623d2c4d02a9",
                "0x4b3e7ddd30597e172a915dd68e5bfaebc86e68228fb3548b40eeae18d8efd17b8669eecd302ea7b4e500624c91e581a80661fb18ebce1434614a06cc492402d",
            ],
        ))
}

fn bn638() -> Result<Card, Error> {
    Ok(Card::new("Bn638", "bn", "2^158-2^128-2^68+1")?
        .name("BN638")
        .doc(&(from_the_2012_paper("BN638") + "\n\nr - 1 is not fully factored: 7 passes as a generator of Fr for the known factors.\n\nIt has the prime of TPM's BN_P638, but b = 5 where that curve has 257, so their points differ."))
        .security(157, SIEVE)
        .hash_security(192)
        .b(5)
        .tower(&[(-1, 0)])
        .xi(2, 1)
        .scalar_generator(7)
        .generator_source(RULE)
        .g1(
            "0x2",
            "0x9f541c2fd2a40674eb10e994fe2a5634524fda6b3890ad5c72040a8ec413e403d104a32de9f6eb3cf1a2ca75f18fa385c5c703200370b4263e4e49ecf038449c70623a0cc7f46508069c503eeac313c",
        )
        .g2(
            &[
                "0xa1e5c7639520c1d3bf053baadc1685c0cb8ed3590d25b768a36eb18a1f94f86b289dbb85ba76eccf52a2ce28b53e1b256c2774a32ba236ae5e1dbdb47c9935b1bd99975b34b509dc0833b9e94a514a4",
                "0x12e3e52b445b3da1d50779cb5017f847e41e0d45ecea78889aed4a542e84e9cbd3d915d113dbbfe7c010c496c5b1cd4db23ba0db15f12c455b35c97b8de3d8ddc68250c7eb2022f8a047dbf4cb3a54b",
            ],
            &[
                "0x183cd0abafab2e88cb7305bdab2104077a3020b839bbedc4aa391d148ffeea278e11a799960599c31593936afac797cf1f34484b5586295dde66fed2a5a7fd19e48138909e3721ac06fb0250062a36b9",
                "0x118a8800fa1c5d3e1291750881e7c4ac6f62b0be9914a42e2e90c6343478e3d267af74dc5ad37ac4509fb12ff0a47fe8fd57acba676cc9603941733b425088c90432263fbd8d90fc4152719554016b85",
            ],
        ))
}

fn bls12_638() -> Result<Card, Error> {
    Ok(Card::new("Bls12_638", "bls12", "-2^107+2^105+2^93+2^5")?
        .name("BLS12-638")
        .doc(&from_the_2012_paper("BLS12-638"))
        .security(152, SIEVE)
        .hash_security(192)
        .b(4)
        .tower(&[(-1, 0)])
        .xi(1, 1)
        .scalar_generator(7)
        .generator_source(RULE)
        .g1(
            "0x335a349657c96150b059f419906053570460473b8ebfb69bb9dcaf6796dedb91f253d0787fd04d9705db62c6a61373baed769100764e5ae5b23379b80d7dc02b07ade83887f9a4572baf2c1d0b9fb7d0",
            "0x6033395b224b130064c77285ae1c3a40659c773531d327449f2ad684901fb8496d9b1bc3827530a195aca84f7f6a2ce21ebe1517559b764b149a2fbe43d81b4109e8283525e192b72f0f0bc6b46578b",
        )
        .g2(
            &[
                "0x3882563f04df07b078ab9b0416a17f51db017b479a402442a52453ba70081d1d4e31d682e2b35f88e3abeb274c3ac4dd65c26aea623def5eb9407befb9b28c489fea6a07a6a354648c59fdd5a61198f6",
                "0x21d79a3d3d1261aff2ec4e0ae532741b5bbbb7942b5092043edb6da3ea37515e5d92f58d6a31288bc60385be1d5f4948ffeda75b96dc5659722f53e84110140c7d6501183d79f2cbdc5724f96b2c7732",
            ],
            &[
                "0x30b6b505964d6ac5a780a8ed6edf30a9221c310c774b446109955ecde90778d0d3f5d37cd4d58388af5c125cd99fc3b5ec54382b967bc57429859eb7699ecbbf1541ddd0060f6eefad1c7e6ff4bdfe3c",
                "0x557d940a315fe44e0faa56f89567676614b337f7060c65490ad68577a95c2d47f08060f9f693d9dd05c4b4b7f0a0a18c42b720c8ea0fa6ef2057d109c5043b775e39c80b1bfca5d7b15f06edbfb3eb6",
            ],
        ))
}

fn bls24_477() -> Result<Card, Error> {
    Ok(Card::new("Bls24_477", "bls24", "-2^48+2^45+2^31-2^7")?
        .name("BLS24-477")
        .doc(&from_the_2012_paper("BLS24-477"))
        .security(188, SIEVE)
        .b(4)
        .tower(&[(-1, 0), (1, 1)])
        .xi(0, 1)
        .scalar_generator(13)
        .generator_source(RULE)
        .g1(
            "0xe3b0f28d3345c75e41b6aed3ab790406529bc043b2b2b629ce00ef88da85f38d2b112277d091f9bfff4afcba80142966f9cd1af367aff4fafa8efc8",
            "0xeb8de2accd8cdbc61f3d02b8d69cbbf2fc0e447f591257ba59c5c3c44bb7db927c644dd454b3a42d0f7f2e39e2b38b9a85de1328f312ee0880ff4e1",
        )
        .g2(
            &[
                "0x2254755d39b815b689f3154d2fc73dc857e562a28cf3c2a6c0797d09e32abb31a9f7fa363a9e17e20f2b77b30b6e704080d9ea06ff34697b666a2b",
                "0x108090d3a225c34402465095b27e34dba4b960896e6ab7a5a3b82c0271ebe4e5852738db13d02ddb04db71bea375fb1f0225b33173b6932474da6833",
                "0xc7ae8bc83506717851705524a3f3f1ad9d196eceb893b65c12aa25572eea261c4426997e2d6e79f84e0bb51daee290f9ea9dd8da6ef0b7634283054",
                "0x5847c4e2381186ebb98594662b45ddd12934e5836e299de3753815ec3247dda638cee3c3fa653a149bade1bae4ef74ce34febce0dbdfed730679d02",
            ],
            &[
                "0xab51d26449cc1293c1cf963c85311197d9625aabd09a0ccc1c670b1c0056974a5dcc6d0bb71e4f5e556f8e8757fdf7680ce4f81b1632f4abd935586",
                "0xc3b58172993c1249e7f6a49ed98e8cf8e89504a92843c562826876a6c1e8c3fbcd2ac56f83b27e4b410f5deb06555c6486c1932adc2486599191f7c",
                "0x1a91d4c467176f5ff5fe1735025eb7a15d2e568ecb89ecd976741191ace83301f0cce5ba72281b8e4eadc7f036ecd7989e5263c2dba622b1eac2e18",
                "0xedb07c62166cdd62b0b0c43d04db8f2430e06304af354bffd439b352157f1c38690365a5daa5eb2d902016a6ff4dab40bff41c45199fd5cfce2344b",
            ],
        ))
}

fn bls24_509() -> Result<Card, Error> {
    Ok(Card::new("Bls24_509", "bls24", "-2^51-2^28+2^11-1")?
        .name("BLS24-509")
        .doc("BLS24-509, the recommended curve for 192-bit security.")
        .security(192, SIEVE)
        .hash_security(192)
        .b(1)
        .tower(&[(-1, 0), (1, 1)])
        .xi(0, 1)
        .scalar_generator(11)
        .generator_source("RELIC")
        .g1(
            "0x118f08cec4c82dcaa9c240b50ec60aaff53da181abb24f4f1bb96c09c696da1ffb1794746cf9a0582e5ed2ecb5689c3d57a6140ee29d099619c455279c82e2d3",
            "0x86b48a4539e514dbd0754cfe03ddd7a76f9b894af4f84f523d34d14880e62b69e0bf48700be85cf53e15ba009df292e06f4512eb44eb6d3c8be9388e23bed96",
        )
        .g2(
            &[
                "0x927879267500f31e123685dfe56521992d6d0eede96f7efa385466503c9ac6bb88ba1fa43b53e8b98e9e7834feb83e1854ef3dc869fc9d41939ff7a1a3b90bb",
                "0x11382fdd19d128c8c8c5cee368ef3897d40035d21bc430b57262479dc3ea06277c7680ace462dc3780e9140845d431e550106f15748785d7796a1063cff2ca7f",
                "0x122dbc587bbf831b166c137a1d87a5b3236f3a14022bbf90ca7ed890d3fd516e5b5196c7cbb4d77f10ceb26e17a6c9b6bb259bdb5dccf3a5c4bd8cda65154e75",
                "0xeff036115647bc93867f07af4b118021e1a6f14b13133571643b1066e1528811644e97e22cc6b9da44b6bba7d573230e4744d30aa22dd5c826606f4770590b2",
            ],
            &[
                "0x83eec575faaca96314a20b6f0304968ddb92c3e2547797b366a74c633c9d35bc52ca825cb1f026e5ea2f022db7d391cf0eeebde10be091bb957691d86fcf59c",
                "0xe2d3654331c73f199d85b944aba15483c7af9777aa75eb71883281ccb50b06c87cdb93717be728509dbc323191747996d4373e80c9a86e84bd094d3f07a6222",
                "0x2524e0f4325868a6ddca6ad2bbab86de591215578610d034c30474ed2ef75c8a24b6c1fa06796bff421ffbb99039ac007977b29c657836fe0560a5377ffbf9f",
                "0xea98163611e033550f5221eecc454cb6ad046bd547c25d4b75ada44137c794b8a9b2f2d908c573ea3568fc3467c28960fab660e49df297363f3dca0c7e1d77b",
            ],
        ))
}

fn kss18_638() -> Result<Card, Error> {
    Ok(Card::new("Kss18_638", "kss18", "2^80+2^77+2^76-2^61-2^53-2^14")?
        .name("KSS18-638")
        .doc("KSS18-638, a curve with 192-bit security.")
        .security(193, SIEVE)
        .hash_security(192)
        .b(6)
        .tower(&[(3, 0)])
        .xi(8, 1)
        .scalar_generator(7)
        .generator_source("RELIC")
        .g1(
            "0x2d2158f08dadc234929dfb876fde4203fe3702dc95f373c9b0a8f5ec84559f2aec42db7af71fb2409423a237e664ef28e005d8477b1860df8426034dab516ccfbfc76223609318eade2a00b21b746e2c",
            "0x1ad0e6c8d2f8b84e81e17d20277bff5e7784849b6b3f570f6cb7ddd7bb51e680a9b01a9e2cbf87b7d1ca40f3f9db65dcdd485800c7d6bce6f11f85f4fc91381a1f6ff721be1fa7dc73b1452ec9e067c1",
        )
        .g2(
            &[
                "0x190ca4c3742bc18984ef7233ffc5c472e75224dd809610572f31856cbb7558860969792c3a8c9446776d457e4a6bbe54d31778c83807f13792ad3da6e1bb6368ede4eb477480489b62c584e054d605d6",
                "0x91fbbc70a6b3b535966fde55003c9361698ca2d7b2a37a7b463020d482eb2f79a22852dd2d22a22e715b8239bbc96b934e2d8ec5dadd8787581505b95a00f53246c477c08e227762cff28d11b6e231a",
                "0x18e6b3b691bde40e10047884c81949ec6ecd1a57c3e7c2ae0cd61f27ea3cf124744f51e3701a991292b80fb4a244cb7d8b7f489477e33404be2e7350d8bc1dc64eac44342a16f62274bae5b508168536",
            ],
            &[
                "0x1ad91edba8e17771fdb1642d032d2d4da22ce1dde103d931103e11e90f2ba16681d0cf10dcd1e2850c0a4cd5089eef0f97263975c010c1218282d9480e71e50185fc1ae89c45e7204cd5a9901d164edc",
                "0x1816541b49022d5cc2083b435671dc75d1b4af689cb16d40dc5ef107ae59890482b5403326b81f2f2f0041ae4e50594183153e5594c91fc6dc9f009495717fc39312c05bf28969922a0dbc0faf7bd462",
                "0x1b5d53508b5c4b3044ea882874d0743c38ca445ed36a84f353af4ea0291e81e3618b8e515c63e122d181f376035a13403dd1f5d14bcb2726434ea2512a842f334d9928d2ba65f3fea3a858fc231f1e66",
            ],
        ))
}

/// RFC 9380, section 8.8.1. The kernel is the square root of `x_den` in its appendix E.2.
pub const BLS12_381_G1: Sswu = Sswu {
    z: &["11"],
    a: &[
        "0x144698a3b8e9433d693a02c96d4982b0ea985383ee66a8d8e8981aefd881ac98936f8da0e0f97f5cf428082d584c1d",
    ],
    b: &[
        "0x12e2908d11688030018b12e8753eee3b2016c1f0f24f4070a0b9c14fcef35ef55a23215a316ceaa5d1cc48e98e172be0",
    ],
    kernel: &[
        &[
            "0x133341fb0962a34cb0504a9c4fada0a5090d38679b4c040d5d1c3afb023a3409fcc0815fea66d8b02bbef9c8b5a66e07",
        ],
        &[
            "0x264908af037bcede00d054cf5d4775e83eb6cf63c76b969f8ed174fb59fcff78d201f46f6cfc4ed6552e59ce75177b0",
        ],
        &[
            "0x1335c502c1f54c49aceea65e87fd7203ba0f626f305fc0cfd606a5dae9f3c8e81a4b3b69600129fabd307c69bf319d39",
        ],
        &[
            "0x94440f65f408a6e930e16e3e92dd17bf60d6e9679a8d3d58593de55ac23703042d609537eb3549aac234d896ca82944",
        ],
        &[
            "0x4afe09d5cf4956a23b6b71f59d2b3407b415a774b7be81bbb6fa99cbc798e0ac98ba725a5bc328016b1c268b4766e85",
        ],
    ],
    scale: 11,
};

/// RFC 9380, section 8.8.2 and appendix E.3.
pub const BLS12_381_G2: Sswu = Sswu {
    z: &["-2", "-1"],
    a: &["0", "240"],
    b: &["1012", "1012"],
    kernel: &[&["6", "-6"]],
    scale: -3,
};

fn bls12_381() -> Result<Card, Error> {
    Ok(Card::new("Bls12_381", "bls12", "-2^63-2^62-2^60-2^57-2^48-2^16")?
        .name("BLS12-381")
        .doc("BLS12-381, the curve of Zcash and of Ethereum's consensus layer.")
        .sswu(BLS12_381_G1, BLS12_381_G2)
        .security(126, SIEVE)
        .b(4)
        .tower(&[(-1, 0)])
        .xi(1, 1)
        .scalar_generator(7)
        .generator_source(IETF)
        .g1(
            "0x17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb",
            "0x8b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af600db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1",
        )
        .g2(
            &[
                "0x24aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8",
                "0x13e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e",
            ],
            &[
                "0xce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a76d429a695160d12c923ac9cc3baca289e193548608b82801",
                "0x606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be",
            ],
        ))
}

fn bn254() -> Result<Card, Error> {
    Ok(Card::new("Bn254", "bn", "4965661367192848881")?
        .name("BN254")
        .doc("BN254 (alt_bn128), the curve of Ethereum's precompiles. It falls well short of 128 bits.\n\nFr has the generator 5 here and 7 in halo2curves, so their roots of unity and FFT domains differ.")
        .security(103, SIEVE)
        .b(3)
        .tower(&[(-1, 0)])
        .xi(9, 1)
        .scalar_generator(5)
        .generator_source("EIP-197")
        .g1(
            "0x1",
            "0x2",
        )
        .g2(
            &[
                "0x1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed",
                "0x198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2",
            ],
            &[
                "0x12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa",
                "0x90689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b",
            ],
        ))
}

/// The map of gnark-crypto 0.22 to G1, whose isogeny has degree 2.
const BLS12_377_G1: Sswu = Sswu {
    z: &["5"],
    a: &[
        "0x1ae3a4617c510ea34b3c4687866d1616212919cefb9b37e860f40fde03873fc0a0bf847bffffff8b9857ffffffffff2",
    ],
    b: &["22"],
    kernel: &[&[
        "0x13675e0bba29edd8c3355efa68b295578bda268f2e1bd8008a442f99200000010a11800000000004",
    ]],
    scale: 2,
};

/// The map of gnark-crypto 0.22 to G2, whose isogeny has degree 23.
const BLS12_377_G2: Sswu = Sswu {
    z: &["12", "1"],
    a: &[
        "0x152964189f4c623685ae0423eb10294ce6458c064f093208504005b37d04d5d336dc9d66a97093f84d62e778f8c82be",
        "0x735c455387ab435839e5a5dbc1a30510070300f4becac797642fe56985064e95f7d6521a1a6e71004047f835c1f957",
    ],
    b: &[
        "0x19e38372e0d4bf401d2fa5f2261e1e3fc95d51a3857fc23b1385d51ea9c973a89c22148a93dff96447700bf1c3aebac",
        "0x1579ddb5c1c595b7c08c3a3cef5626143c25757c6b67d0a2677b22fc0c890d8b2b1a17895d047a98c49047069f725",
    ],
    kernel: &[
        &[
            "0xdadc65db8f60cc8de2ed254c8da13bff2ee1b3e76ac7a5618bd0f75a60b28b180c032968640cdcf7af1a72f9c4ce19",
            "0x166b4174e36d626c0120935fa5290ec52014359ffe937e94d0325896667136503c6bbfa7578da947c0074ce7ae201b6",
        ],
        &[
            "0xa7c516498c0056e0a07052dcd188e6f7c8413f5a64df03022b132ac2c02f736ba46d9da6180da759b25bf55e3c47f",
            "0xf8b0c80c3e1ed7063689f43e3c08c377fd516cc83d71921bfef1615e035d62016adb1c65404f36f12740a638ed0633",
        ],
        &[
            "0x1483b20a7441c73c5cd1609fc54eb2df5b5ec706903e172760eba9d6935037d3818b952b48530277bb717239df994c0",
            "0x340049687ba2d961f65b6f9356bafbe1e7c23c2960fe7b8efe571c8b9c07a0ff5710703eed14e4b329eeb805c83fb1",
        ],
        &[
            "0x1576dd29bff335f0fe03e7d545c769316bb472024f7f95560d2c6cc183dbc77378fc274ba46545c40375e5edb8ba0ab",
            "0x189fb2b630c3ecc19112628480fb86ba7cecf21d526de8da9bf31cdfa72a12a744bb7d9aaaaa7594234155f35369892",
        ],
        &[
            "0x6b24c45c1b82502ce4dd813dba4681b92f4ec8a5e1ec92dde11ccc125f5fdf494c35335266294f080329e65b5eb93b",
            "0x12b9067c489e2e7101c96e4fb5173c30c118b5adbb7c39c96602174662f463e8ff734f4ed9fefedd382e28c94bb9b",
        ],
        &[
            "0x3d434f3132edb97eaa1a2dd5ffb107e555a5f2e9decdc7ae2a12d27da7b22f3c8555b368103cb7999a23e4a66b1dc1",
            "0x9d6b7c26b79f9eaf1024752869bda75325832b34b8670f82f5b602d23138b86436e811b25d52935160a38f8f1b3d82",
        ],
        &[
            "0x6e3ff02e96b81db1a2afa123e20cf6e14f6f03c40b7e888e0a4e026346b9104d138a8f00bda538b6d9ddd89e1bf02d",
            "0x3919283c7b408c11aa4270ef9d2db54e3d346993f74b7dfcfef370790984c2f8d87f7b6366ab536a8dbf60df0c17e",
        ],
        &[
            "0x7f792b0212b6cf0fd82b8e112446205e597c1b7aa2fc7f12bbed6e1bdb8e98a426713b8dfcacc163720b6a92bc99bc",
            "0x699c245c990490f1c25eab4ace502bae8e7dc6c9270a2c01ed2ce58b386bd18405ad609ea38b8fdb293d3129131e02",
        ],
        &[
            "0x14586cbdefd8e47e2eb94807cacf75f751c7e8bfdb287214133fa2595c69c050664ef6443147454ac08198bcc30300e",
            "0xe41e40bca116eb99530b70a286796e2f98f32e7bc83f05fc1cc5098b4f460e373c070d6bde3b3da50c5f14b3cbf94e",
        ],
        &[
            "0x8062067aee0a928605c9d8d7ac260444a76f39c9c6778d0ae904e56cbdce1f5421bfd4cb2f517c8a4fbb7e618f8480",
            "0x98f19f02ccb8ead4389712e37db4bb99e47fe91d16c1a2b44b4f411600809224dcab7bf564b838039f221d5bf0d78e",
        ],
        &[
            "0x5f714a29ef329c2c59d9be69dc2f3ca08bbe4a6f13d5bc0e5c7530cd0dcb3450586ee8098c5b34cde2c1028e11eec5",
            "0x193bc2c5776a2ac135ec5888ced5390a16be74f1523e84ed9f9cf33f2fa8e4ee0a9e56e27da8ef74da3568fd9026850",
        ],
    ],
    scale: 23,
};

fn bls12_377() -> Result<Card, Error> {
    Ok(Card::new("Bls12_377", "bls12", "2^63+2^58+2^56+2^51+2^47+2^46+1")?
        .name("BLS12-377")
        .doc("BLS12-377, a curve for proof systems: both of its fields are highly 2-adic.")
        .second_sswu(Some(BLS12_377_G1), Some(BLS12_377_G2))
        .security(126, SIEVE)
        .b(1)
        .tower(&[(-5, 0)])
        .xi(0, 1)
        .scalar_generator(22)
        .generator_source("gnark-crypto and arkworks")
        .g1(
            "0x8848defe740a67c8fc6225bf87ff5485951e2caa9d41bb188282c8bd37cb5cd5481512ffcd394eeab9b16eb21be9ef",
            "0x1914a69c5102eff1f674f5d30afeec4bd7fb348ca3e52d96d182ad44fb82305c2fe3d3634a9591afd82de55559c8ea6",
        )
        .g2(
            &[
                "0x18480be71c785fec89630a2a3841d01c565f071203e50317ea501f557db6b9b71889f52bb53540274e3e48f7c005196",
                "0xea6040e700403170dc5a51b1b140d5532777ee6651cecbe7223ece0799c9de5cf89984bff76fe6b26bfefa6ea16afe",
            ],
            &[
                "0x690d665d446f7bd960736bcbb2efb4de03ed7274b49a58e458c282f832d204f2cf88886d8c7c2ef094094409fd4ddf",
                "0xf8169fd28355189e549da3151a70aa61ef11ac3d591bf12463b01acee304c24279b83f5e52270bd9a1cdd185eb8f93",
            ],
        ))
}

fn bn462() -> Result<Card, Error> {
    Ok(Card::new("Bn462", "bn", "2^114+2^101-2^14-1")?
        .name("BN462")
        .doc("BN462, a BN curve with 128-bit security.")
        .security(134, IETF)
        .hash_security(192)
        .b(5)
        .tower(&[(-1, 0)])
        .xi(2, 1)
        .scalar_generator(5)
        .generator_source(IETF)
        .g1(
            "0x21a6d67ef250191fadba34a0a30160b9ac9264b6f95f63b3edbec3cf4b2e689db1bbb4e69a416a0b1e79239c0372e5cd70113c98d91f36b6980d",
            "0x118ea0460f7f7abb82b33676a7432a490eeda842cccfa7d788c659650426e6af77df11b8ae40eb80f475432c66600622ecaa8a5734d36fb03de",
        )
        .g2(
            &[
                "0x257ccc85b58dda0dfb38e3a8cbdc5482e0337e7c1cd96ed61c913820408208f9ad2699bad92e0032ae1f0aa6a8b48807695468e3d934ae1e4df",
                "0x1d2e4343e8599102af8edca849566ba3c98e2a354730cbed9176884058b18134dd86bae555b783718f50af8b59bf7e850e9b73108ba6aa8cd283",
            ],
            &[
                "0xa0650439da22c1979517427a20809eca035634706e23c3fa7a6bb42fe810f1399a1f41c9ddae32e03695a140e7b11d7c3376e5b68df0db7154e",
                "0x73ef0cbd438cbe0172c8ae37306324d44d5e6b0c69ac57b393f1ab370fd725cc647692444a04ef87387aa68d53743493b9eba14cc552ca2a93a",
            ],
        ))
}

/// The map of gnark-crypto 0.22 to G1, whose isogeny has degree 2.
const BLS24_315_G1: Sswu = Sswu {
    z: &["13"],
    a: &["0x4c23a0197b9ca68541a4cef14af4cfe81cc324cac5626d9ff4ee66df9ea2678877910f40300001f"],
    b: &["22"],
    kernel: &[&["0x261b56ebccc821ae82c6025bea42e1d731e2a911e6c66652b682a1f0411fdc017f9ffffe"]],
    scale: 2,
};

fn bls24_315() -> Result<Card, Error> {
    Ok(Card::new("Bls24_315", "bls24", "-2^32+2^30+2^22-2^20+1")?
        .name("BLS24-315")
        .doc("BLS24-315, a curve for proof systems with a five-word base field.")
        .second_sswu(Some(BLS24_315_G1), None)
        .security(126, SIEVE)
        .b(1)
        .tower(&[(13, 0), (0, 1)])
        .xi(0, 1)
        .scalar_generator(7)
        .generator_source("gnark-crypto")
        .g1(
            "0x41a0a424393988da1b2b117076ef6e4f54b344cc46dde3c983603a832cb638dbf4b721710866097",
            "0x2e6f83c55deff20227ecdf0db2bb2ebb5d72c8a29010871d3cce9059e83dfb96f2922d5da4e4e5f",
        )
        .g2(
            &[
                "0x2f339ada8942f92aefa14196bfee2552a7c5675f5e5e9da798458f72ff50f96f5c357cf13710f63",
                "0x20b1a8dca4b18842b40079be727cbfd1a16ed134a080b759ae503618e92871697838dc4c689911c",
                "0x16eab1e76670eb9affa1bc77400be688d5cd69566f9325b329b40db85b47f236d5c34e8ffed7536",
                "0x6e8c608261f21c41f2479ca4824deba561b9689a9c03a5b8b36a6cbbed0a7d9468e07e557d8569",
            ],
            &[
                "0x3cdd8218baa5276421c9923cde33a45399a1d878d5202fae600a8502a29681f74ccdcc053b278b7",
                "0x3a079c670190bb49b1bd21e10aac3191535e32ce99da592ddfa8bd09d57a7374ed63ad7f25e398d",
                "0x1b38dd0c5ec49a0883a950c631c688eb3b01f45b7c0d2990cd99052005ebf2fa9e7043bbd605ef5",
                "0x495d6de2e4fed6be3e1d24dd724163e01d88643f7e83d31528ab0a80ced619175a1a104574ac83",
            ],
        ))
}

/// The map of gnark-crypto 0.22 to G1, whose isogeny has degree 5.
const BLS24_317_G1: Sswu = Sswu {
    z: &["8"],
    a: &["0x8e4edadd82ff003e6762cff9b559b8cd0f3f6c9311276a6d560dcce30e697a982e1866e3e7c28d5"],
    b: &["0x2064f87ea0196ecbb9b075804c613d4776224e78064823a8568e30f5ad5af3bb70ee17723af3a0d"],
    kernel: &[
        &["0x9d460003674dc800bb27f54451f1fb3350ba6e97f022e3a5a14bcb3ffdd9c39d9807346b4a1c1e1"],
        &["0x94ba9b230181ac1a685169406bdb1e8aedf9593a01272492ef3f1b4d32487a053b49ee719728034"],
    ],
    scale: -5,
};

fn bls24_317() -> Result<Card, Error> {
    Ok(Card::new("Bls24_317", "bls24", "2^31+2^30+2^28+2^27+2^24+2^16+2^15")?
        .name("BLS24-317")
        .doc("BLS24-317, a curve for polynomial commitments with a five-word base field.")
        .second_sswu(Some(BLS24_317_G1), None)
        .security(127, SIEVE)
        .b(4)
        .tower(&[(-1, 0), (1, 1)])
        .xi(0, 1)
        .scalar_generator(7)
        .generator_source("gnark-crypto")
        .g1(
            "0x325c2b065c4fac86d1140c27f7335cacb7d5c0542cae9e790b8a1290570a39ca25ffaef7f1da1f7",
            "0x32239cb1d737f2283ba0707d11b291df9ac9255df42134f7d5c9a6b3b4038e13b4544bdc6f7e333",
        )
        .g2(
            &[
                "0x36a6220950c7870b9d42ff09cefe0520deab97207021685b35ba445849cd469d1be033f82e5f017",
                "0xc91f3b3134fb62c277eddaf617551090b4ce7550b63a7dbdec4aa7aa4398ac69460650efc67408b",
                "0x1015c5600f61264941003d36e6c44373cfe660b3e58d022cd09022e888c30019f769bf66aa4d5b1d",
                "0x5bad535da2a42c5d074af7c66e0a7f455343c891add40be6fbbe7e3aa9ab0d43f72997d40039ea6",
            ],
            &[
                "0xaf7e47b2c41683b76e545a9124e54500468cb736cf2511bfa4b2a701638da87cf4db32a05c28b24",
                "0x19ca14178b54b1f00dfa9f1c2ee3edab9aae97ec0d054b4442ac47f56c08f58e6461943b996d329",
                "0x3cc71f2768ccabdb4e59ed5843672aad9ed9cc9013fe03dc4385324fb2b89d19f8441ec780193f",
                "0x101a83d160e4cab745f944fe44506b4ca63098605b00d937eebf4785587075d552e11033ff12e8f8",
            ],
        ))
}

fn bls48_581() -> Result<Card, Error> {
    Ok(Card::new("Bls48_581", "bls48", "-2^32-2^30-2^10+2^7-1")?
        .name("BLS48-581")
        .doc("BLS48-581, a curve for 256-bit security.")
        .security(256, IETF)
        .b(1)
        .tower(&[(-1, 0), (-1, -1), (0, -1)])
        .xi(0, -1)
        .scalar_generator(37)
        .generator_source(IETF)
        .g1(
            "0x2af59b7ac340f2baf2b73df1e93f860de3f257e0e86868cf61abdbaedffb9f7544550546a9df6f9645847665d859236ebdbc57db368b11786cb74da5d3a1e6d8c3bce8732315af640",
            "0xcefda44f6531f91f86b3a2d1fb398a488a553c9efeb8a52e991279dd41b720ef7bb7beffb98aee53e80f678584c3ef22f487f77c2876d1b2e35f37aef7b926b576dbb5de3e2587a70",
        )
        .g2(
            &[
                "0x5d615d9a7871e4a38237fa45a2775debabbefc70344dbccb7de64db3a2ef156c46ff79baad1a8c42281a63ca0612f400503004d80491f510317b79766322154dec34fd0b4ace8bfab",
                "0x7c4973ece2258512069b0e86abc07e8b22bb6d980e1623e9526f6da12307f4e1c3943a00abfedf16214a76affa62504f0c3c7630d979630ffd75556a01afa143f1669b36676b47c57",
                "0x1fccc70198f1334e1b2ea1853ad83bc73a8a6ca9ae237ca7a6d6957ccbab5ab6860161c1dbd19242ffae766f0d2a6d55f028cbdfbb879d5fea8ef4cded6b3f0b46488156ca55a3e6a",
                "0xbe2218c25ceb6185c78d8012954d4bfe8f5985ac62f3e5821b7b92a393f8be0cc218a95f63e1c776e6ec143b1b279b9468c31c5257c200ca52310b8cb4e80bc3f09a7033cbb7feafe",
                "0x38b91c600b35913a3c598e4caa9dd63007c675d0b1642b5675ff0e7c5805386699981f9e48199d5ac10b2ef492ae589274fad55fc1889aa80c65b5f746c9d4cbb739c3a1c53f8cce5",
                "0xc96c7797eb0738603f1311e4ecda088f7b8f35dcef0977a3d1a58677bb037418181df63835d28997eb57b40b9c0b15dd7595a9f177612f097fc7960910fce3370f2004d914a3c093a",
                "0xb9b7951c6061ee3f0197a498908aee660dea41b39d13852b6db908ba2c0b7a449cef11f293b13ced0fd0caa5efcf3432aad1cbe4324c22d63334b5b0e205c3354e41607e60750e057",
                "0x827d5c22fb2bdec5282624c4f4aaa2b1e5d7a9defaf47b5211cf741719728a7f9f8cfca93f29cff364a7190b7e2b0d4585479bd6aebf9fc44e56af2fc9e97c3f84e19da00fbc6ae34",
            ],
            &[
                "0xeb53356c375b5dfa497216452f3024b918b4238059a577e6f3b39ebfc435faab0906235afa27748d90f7336d8ae5163c1599abf77eea6d659045012ab12c0ff323edd3fe4d2d7971",
                "0x284dc75979e0ff144da6531815fcadc2b75a422ba325e6fba01d72964732fcbf3afb096b243b1f192c5c3d1892ab24e1dd212fa097d760e2e588b423525ffc7b111471db936cd5665",
                "0xb36a201dd008523e421efb70367669ef2c2fc5030216d5b119d3a480d370514475f7d5c99d0e90411515536ca3295e5e2f0c1d35d51a652269cbc7c46fc3b8fde68332a526a2a8474",
                "0xaec25a4621edc0688223fbbd478762b1c2cded3360dcee23dd8b0e710e122d2742c89b224333fa40dced2817742770ba10d67bda503ee5e578fb3d8b8a1e5337316213da92841589d",
                "0xd209d5a223a9c46916503fa5a88325a2554dc541b43dd93b5a959805f1129857ed85c77fa238cdce8a1e2ca4e512b64f59f430135945d137b08857fdddfcf7a43f47831f982e50137",
                "0x7d0d03745736b7a513d339d5ad537b90421ad66eb16722b589d82e2055ab7504fa83420e8c270841f6824f47c180d139e3aafc198caa72b679da59ed8226cf3a594eedc58cf90bee4",
                "0x896767811be65ea25c2d05dfdd17af8a006f364fc0841b064155f14e4c819a6df98f425ae3a2864f22c1fab8c74b2618b5bb40fa639f53dccc9e884017d9aa62b3d41faeafeb23986",
                "0x35e2524ff89029d393a5c07e84f981b5e068f1406be8e50c87549b6ef8eca9a9533a3f8e69c31e97e1ad0333ec719205417300d8c4ab33f748e5ac66e84069c55d667ffcb732718b6",
            ],
        ))
}
