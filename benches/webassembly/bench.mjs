// `npm install && npm run bench` times sextic in turn with mcl-wasm and ffjavascript, on one thread.
// It first checks that all three give the same values.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { buildBls12381, buildBn128 } from "ffjavascript";
import mcl from "mcl-wasm";

const SAMPLES = 31;
const built = new URL("target/wasm32-unknown-unknown/release/webassembly_bench.wasm", import.meta.url);
const { exports } = (await WebAssembly.instantiate(readFileSync(process.argv[2] ?? built))).instance;

const median = (list) => list.toSorted((a, b) => a - b)[list.length >> 1];
const lowWord = (integer) => BigInt.asIntN(64, BigInt(integer));

// Prints the median times of [ours, ...peers], and the median ratio to the faster peer.
function race(name, calls, contenders) {
  const time = (run) => {
    const start = performance.now();
    for (let i = 0; i < calls; i++) run();
    return (performance.now() - start) / calls;
  };
  // The first rounds let the engine's optimising compiler finish.
  const rounds = Array.from({ length: 8 + SAMPLES }, () => contenders.map(time)).slice(-SAMPLES);
  const times = contenders.map((_, i) => median(rounds.map((round) => round[i])));
  const peer = times.indexOf(Math.min(...times.slice(1)), 1);
  const ratio = median(rounds.map((round) => round[0] / round[peer]));
  console.log(`| ${name} | ${times.map((time) => (time * 1e3).toFixed(0)).join(" | ")} | ${ratio.toFixed(2)} |`);
}

console.log(`Times are in µs, under Node ${process.versions.node}.\n`);
console.log("| Job | sextic | mcl-wasm | ffjavascript | Ratio to the faster |\n|---|--:|--:|--:|--:|");
for (const [name, id, build] of [
  ["BLS12-381", mcl.BLS12_381, buildBls12381],
  ["BN254", mcl.BN_SNARK1, buildBn128],
]) {
  await mcl.init(id);
  const ff = await build(true);
  const inMcl = (group) => {
    const point = new mcl[group]();
    point.setStr(`1 ${ff[group].toObject(ff[group].g).slice(0, 2).flat().join(" ")}`);
    return point;
  };
  const [p, q] = ["G1", "G2"].map(inMcl);

  const pairings = [exports[`${name} pairing`], () => mcl.pairing(p, q), () => ff.pairing(ff.G1.g, ff.G2.g)];
  const [ours, mcls, ffs] = pairings.map((run) => run());
  assert.equal(ours, lowWord(mcls.getStr().split(" ")[0]));
  assert.equal(ours, lowWord(ff.Gt.toObject(ffs)[0][0][0]));
  race(`${name} pairing`, 1, pairings);

  const scalar = 7n ** 1000n % ff.r;
  const words = [192n, 128n, 64n, 0n].map((shift) => lowWord(scalar >> shift));
  const [mclScalar, ffScalar] = [new mcl.Fr(), ff.Fr.e(scalar)];
  mclScalar.setStr(`${scalar}`);
  for (const [group, point] of [["G1", p], ["G2", q]]) {
    const [multiple, G] = [exports[`${name} ${group}`], ff[group]];
    const peers = [() => mcl.mul(point, mclScalar), () => G.timesFr(G.g, ffScalar)];
    const x = multiple(...words, true);
    assert.equal(x, lowWord(peers[0]().getStr().split(" ")[1]));
    assert.equal(x, lowWord(G.toObject(G.toAffine(peers[1]())).flat()[0]));
    race(`${name} ${group} mul`, 5, [() => multiple(...words, false), ...peers]);
  }
}
