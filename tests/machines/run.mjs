// `node run.mjs machines.wasm [spoilt]`. A failed check or a full stack traps, and Node exits with 1.
import { readFileSync, writeSync } from "node:fs";

const [file, spoilt] = process.argv.slice(2);
const bytes = (start, length) => new Uint8Array(instance.exports.memory.buffer, start, length);
const host = { write: (start, length) => void writeSync(1, bytes(start, length)) };
const { instance } = await WebAssembly.instantiate(readFileSync(file), { host });
instance.exports.check(spoilt === "spoilt");

// rustc's default stack is the first MiB of memory. It starts as zeros and grows downwards.
const STACK = 1 << 20;
const used = STACK - bytes(0, STACK).findIndex((byte) => byte !== 0);
console.log(`stack used: ${Math.ceil(used / 1024)} KiB of ${STACK / 1024}`);
