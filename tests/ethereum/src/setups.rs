//! Writes a setup in each format, from its points in hex.

/// The powers in G1, the Lagrange points and the powers in G2.
pub type Lists<'a> = [&'a [String]; 3];

pub fn bytes(list: &[String]) -> Vec<u8> {
    hex::decode(list.concat()).unwrap()
}

/// c-kzg's text, for blobs of `n` elements.
pub fn text(n: usize, [monomial, lagrange, g2]: Lists) -> String {
    format!(
        "{n}\n65\n{}\n",
        [lagrange, g2, monomial].concat().join("\n")
    )
}

/// The specifications' JSON. An empty list is left out.
pub fn json(lists: Lists) -> String {
    let named = ["g1_monomial", "g1_lagrange", "g2_monomial"]
        .iter()
        .zip(lists);
    let members = named.filter(|(_, list)| !list.is_empty());
    let members =
        members.map(|(name, list)| format!("\"{name}\": [\"0x{}\"]", list.join("\",\n\"0x")));
    format!("{{\n{}\n}}", Vec::from_iter(members).join(",\n"))
}
