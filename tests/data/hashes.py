#!/usr/bin/env python3
"""Writes hashes.json: RFC 9380 by the letter, in Python and PARI/GP, with no code of the crate's.

The points of BLS12-381 are left out, as the RFC's own vectors and blst cover them.
An argument names another folder of data, such as tests/downstream/tests/data.
"""

import hashlib
import hmac
import json
import pathlib
import subprocess
import sys

HERE = pathlib.Path(sys.argv[1]) if sys.argv[1:] else pathlib.Path(__file__).parent
MESSAGE, TAG = b"abc", b"SEXTIC-TEST-V01"
LEVELS = {
    128: "bls12_381 bn254 bls12_377 bls24_315 bls24_317",
    192: "kss18_508 bn638 bls12_638 bls24_477 bls24_509 kss18_638 bn462",
    256: "bls48_581",
}

GP = r"""
\\ Fq as one flat field, and the basis of the tower inside it. A step is [degree, A, B].
field(steps) = {
  my(P = 'x, image = vector(#steps), s);
  for (i = 1, #steps,
    s = steps[i];
    image[i] = ('x^s[1] - s[2]) / if (i == 1, 1, s[3]);
    P = subst(P, 'x, image[i]));
  my(g = ffgen(Mod(1, p) * P / pollead(P), 'g), generators = vector(#steps));
  one = g^0;
  forstep (i = #steps, 1, -1, generators[i] = g; g = subst(image[i], 'x, g));
  basis = [one];
  for (i = 1, #steps, basis = concat(vector(steps[i][1], j, basis * generators[i]^(j - 1))));
  to_basis = (Mod(1, p) * matconcat([Colrev(e.pol, #basis) | e <- basis]))^-1;
}
element(c) = basis * c~;
coefficients(a) = lift(to_basis * Colrev(a.pol, #basis))~;
sgn0(a) = my(c = select(c -> c, coefficients(a))); if (#c, c[1] % 2);
curve(B) = g = (x -> x^3 + B); E = ellinit([0, B]); Z = find_z();
find_z() = {
  for (n = 1, oo, foreach ([n, -n] * one, Z,
    if (g(Z) != 0 && 3 * Z != 0 && issquare(-3 * Z^2 / (4 * g(Z)))
        && (issquare(g(Z)) || issquare(g(-Z / 2))), return(Z))));
}
svdw(u) = {
  my(tv1 = 1 - u^2 * g(Z), tv2 = 1 + u^2 * g(Z), tv3 = if (tv1 * tv2, 1 / (tv1 * tv2)));
  my(tv4 = sqrt(-g(Z) * 3 * Z^2), tv6 = -4 * g(Z) / (3 * Z^2), y);
  if (sgn0(tv4), tv4 = -tv4);
  my(tv5 = u * tv1 * tv3 * tv4);
  foreach ([-Z / 2 - tv5, -Z / 2 + tv5, Z + tv6 * (tv2^2 * tv3)^2], x,
    if (issquare(g(x), &y), return([x, if (sgn0(u) != sgn0(y), -y, y)])));
}
\\ The sum of h[i + 1] times the image of P under the i-th power of endo.
clear(P) = {
  my(S = [0]);
  foreach (h, c, S = elladd(E, S, ellmul(E, P, c)); if (#P == 2, P = endo(P)));
  S;
}
show(P) = if (#P == 1, vector(2 * #basis), concat(apply(coefficients, P)));
\\ 0, a root of u^2 g(Z) = 1, and one of u^2 g(Z) = -1 where there is one, are the exceptions.
answers(u0, u1, nu) = {
  my(inputs = [0 * one], u);
  foreach ([1, -1], s, if (issquare(s / g(Z), &u), inputs = concat(inputs, if (sgn0(u), -u, u))));
  print([show(clear(elladd(E, svdw(element(u0)), svdw(element(u1))))), show(clear(svdw(element(nu)))),
    [[coefficients(u), show(svdw(u)), show(clear(svdw(u)))] | u <- inputs]]);
}
g1() = {
  field([[1, 0, 0]]); curve(b * one); endo = (P -> P);
  if (family == "bn", h = [1]; return);
  if (family != "kss18", h = [1 - z]; return);
  my(P = [0]);
  while (#P == 1, P = ellmul(E, random(E), h1));
  my(omega = ellmul(E, P, z^3 + 18)[1] / P[1]);
  endo = (P -> [omega * P[1], P[2]]);
  h = [23 * z + 140, 94 * z + 259] / 21;
}
g2(steps, xi, sign) = {
  field(steps); xi = element(xi)^sign; curve(b / xi);
  my(gamma = xi^((p - 1) / 6), e = #basis);
  endo = (P -> [gamma^2 * P[1]^p, gamma^3 * P[2]^p]);
  h = if (family == "bn", [z, 3 * z, z, 1],
    family == "kss18", [5*z + 18, z^3 + 3*z^2 + 1, -3*z^2 - 8*z, 3*z + 1, -z^2 - 2, z^2 + 5*z],
    concat(vector(e, i, z^(e - i) * (z - 1) - (i == 1)), 2));
}
"""


def expand(k, length):
    digest = lambda data: hashlib.new(f"sha{2 * k}", data).digest()
    tag, pad = TAG + bytes([len(TAG)]), bytes(hashlib.new(f"sha{2 * k}").block_size)
    first = digest(pad + MESSAGE + length.to_bytes(2, "big") + b"\0" + tag)
    blocks = [digest(first + b"\1" + tag)]
    while len(blocks) * len(first) < length:
        mixed = bytes(a ^ b for a, b in zip(first, blocks[-1]))
        blocks.append(digest(mixed + bytes([len(blocks) + 1]) + tag))
    return b"".join(blocks)


def hash_to_field(k, p, m, count):
    size = (p.bit_length() + k + 7) // 8
    data = expand(k, count * m * size)
    values = [int.from_bytes(data[i * size :][:size], "big") % p for i in range(count * m)]
    return [values[i * m :][:m] for i in range(count)]


def key_gen(r):
    """KeyGen of the BLS signature draft, on the bytes 0 to 31 and the key_info "info"."""
    name, size = "sha256" if r.bit_length() <= 256 else "sha512", (3 * r.bit_length() + 15) // 16
    salt, key = b"BLS-SIG-KEYGEN-SALT-", 0
    while key == 0:
        salt = hashlib.new(name, salt).digest()
        prk, blocks = hmac.digest(salt, bytes(range(32)) + b"\0", name), [b""]
        while sum(map(len, blocks)) < size:
            info = b"info" + size.to_bytes(2, "big") + bytes([len(blocks)])
            blocks.append(hmac.digest(prk, blocks[-1] + info, name))
        key = int.from_bytes(b"".join(blocks)[:size], "big") % r
    return key


def in_hex(value):
    return hex(value) if isinstance(value, int) else [in_hex(part) for part in value]


def answers(path):
    curve, name = json.loads(path.read_text()), path.stem
    default = next((k for k in (128, 192) if int(curve["r"], 16).bit_length() <= 2 * k), 256)
    k = next((k for k, names in LEVELS.items() if name in names.split()), default)
    family = next(f for f in ("bn", "bls", "kss18") if f in name)
    p, r, xi = int(curve["p"], 16), int(curve["r"], 16), curve["tower"]["xi"]
    steps = []
    for step in curve["tower"]["fq"]:
        n = step["nonresidue"]
        steps.append([step["degree"], n[0], n[len(n) // 2] if len(n) > 1 else 0])
    script = GP + f'family = "{family}";\n'
    script += "".join(f"{key} = {curve[key]};\n" for key in ("p", "z", "b", "h1"))
    sign = 1 if curve["twist"] == "D" else -1
    for setup, m in ("g1()", 1), (f"g2({steps}, {xi}, {sign})", len(xi)):
        (u0, u1), (nu,) = hash_to_field(k, p, m, 2), hash_to_field(k, p, m, 1)
        script += f"{setup}; answers({u0}, {u1}, {nu});\n"
    gp = subprocess.run(["gp", "-q", "-f", "-s", "200M"], input=script, text=True, stdout=subprocess.PIPE, check=True)
    row = {"k": k, "scalar": hex(hash_to_field(k, r, 1, 1)[0][0]), "key": hex(key_gen(r))}
    for group, line in zip(("g1", "g2"), gp.stdout.splitlines(), strict=True):
        suite = f"{(name.replace('_', '') + group).upper()}_XMD:SHA-{2 * k}_SVDW_RO_"
        values = zip(("hash", "nonuniform", "exceptions"), in_hex(json.loads(line)))
        if name != "bls12_381":
            row[group] = {"suite": suite, **dict(values)}
    return f'"{name}":' + json.dumps(row, separators=(",", ":"))


paths = sorted(HERE.glob("curves/*.json"))
(HERE / "hashes.json").write_text("{\n" + ",\n".join(map(answers, paths)) + "\n}\n")
