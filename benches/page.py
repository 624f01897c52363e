#!/usr/bin/env python3
"""Reruns the benchmarks, and rewrites the figures of docs/performance.md, of the README and of the charts.

It builds everything first, so that no compiler runs during a timing. Leave the machine idle.

A benchmark prints Markdown. A line `<!-- NAME -->` sends what follows it to the block of that name, and what comes
before any such line goes to the block with the benchmark's name. In a page, a block stands between the lines
`<!-- begin NAME -->` and `<!-- end -->`.
"""

import argparse
import os
import re
import subprocess
import sys
import time
from pathlib import Path

PAGES = [Path("docs/performance.md"), Path("README.md")]

# Always naming the same packages gives them one set of features, so that they share their dependencies' builds.
# They do not change how blst is compiled, as `--workspace` would.
BENCH = "cargo bench -p benches -p own-curves -p sextic-ethereum -p revm-example -p sextic-supersingular"
# arkworks uses its assembly only under these flags.
ARKWORKS = "RUSTFLAGS='-C target-feature=+bmi2,+adx' cargo bench -p sextic-arkworks"
ANY_DEGREE = "--release -p sextic-reference --example any_degree"
# `.ci/install` puts a compiler for WebAssembly here. Without it, the usual one must have that target.
WASM_COMPILER = 'export PATH="$PWD/target/pinned/bin:$PATH"; '


def bench(cargo, name, arguments=""):
    return f"{cargo} --no-run", f"--bench {name}", f"{cargo} -q --bench {name} -- {arguments}", ""


# For each benchmark: the command that builds it, its options for that command, the command that runs it, and what
# chooses its compiler. The most important come first.
BENCHMARKS = {
    "peers": bench(BENCH, "peers", "--chart"),
    "groth16": bench(ARKWORKS, "groth16"),
    "ethereum": bench(BENCH, "ethereum", "kzg setup client"),
    "scaling": bench(BENCH, "scaling", "--svg ../docs/scaling.svg"),
    "families": bench(BENCH, "table", "--chart"),
    "revm": bench(BENCH, "revm"),
    "product": bench(ARKWORKS, "product"),
    "costs": bench(BENCH, "costs"),
    "design_choices": bench(BENCH, "design_choices"),
    "webassembly": (
        "cd benches/webassembly && npm install && npm run prebench",
        "",
        "node benches/webassembly/bench.mjs",
        WASM_COMPILER,
    ),
    "supersingular": bench(BENCH, "pairings", "--ratios"),
    "any_degree": (f"cargo build {ANY_DEGREE}", "", f"cargo run -q {ANY_DEGREE}", ""),
    "pari": (f"cargo build {ANY_DEGREE}", "", f"cargo run -q {ANY_DEGREE} -- --gp | gp -q", ""),
}


def shell(command, stdout=subprocess.PIPE):
    arguments = ["bash", "-o", "pipefail", "-c", command]
    return subprocess.run(arguments, check=True, stdout=stdout, encoding="utf-8").stdout


def caption(name, compiler):
    version = shell(compiler + "rustc --version").split()[1]
    processor = re.search(r"\(currently (\S+)\)", shell("rustc --print target-cpus"))[1]
    return f"*From `benches/page.py {name}`, on {processor.replace('znver', 'AMD Zen ')} with Rust {version}.*"


def replace_block(name, text):
    block = re.compile(f"(<!-- begin {re.escape(name)} -->\n).*?(<!-- end -->)", re.DOTALL)
    for page in PAGES:
        new, count = block.subn(lambda old: f"{old[1]}\n{text}\n\n{old[2]}", page.read_text("utf-8"))
        if count:
            return page.write_text(new, "utf-8")
    raise LookupError(f"no page has the block `{name}`")


def run(name):
    _, _, command, compiler = BENCHMARKS[name]
    output = shell(compiler + command)
    print(output, flush=True)
    parts = [name, *re.split(r"^<!-- (.+) -->$", output, flags=re.MULTILINE)]
    for block, text in zip(parts[::2], parts[1::2]):
        if text.strip():
            replace_block(block, f"{text.strip()}\n\n{caption(name, compiler)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"the default is all of: {', '.join(BENCHMARKS)}")
    parser.add_argument("--no-run", action="store_true", help="only build")
    arguments = parser.parse_args()
    names = arguments.names or list(BENCHMARKS)
    if unknown := [name for name in names if name not in BENCHMARKS]:
        parser.error(f"{unknown[0]} is none of: {', '.join(BENCHMARKS)}")
    os.chdir(Path(__file__).resolve().parent.parent)
    os.environ.setdefault("SEXTIC_SETS", "all")
    start, failed = time.monotonic(), []

    def attempt(title, members, action):
        """A failure costs only the benchmarks in `members`, whose blocks stay as they were."""
        print(f"== [{time.monotonic() - start:4.0f} s] {title}", file=sys.stderr)
        try:
            action()
        except (subprocess.CalledProcessError, LookupError) as error:
            print(f"error: {error}", file=sys.stderr)
            failed.extend(members)

    builds = {}
    for name in names:
        command, _, _, compiler = BENCHMARKS[name]
        builds.setdefault(compiler + command, []).append(name)
    for command, members in builds.items():
        options = " ".join(BENCHMARKS[name][1] for name in members)
        attempt(f"building {', '.join(members)}", members, lambda: shell(f"{command} {options}", stdout=None))
    for name in names:
        if name not in failed and not arguments.no_run:
            attempt(f"timing {name}", [name], lambda: run(name))
    print(f"== [{time.monotonic() - start:4.0f} s] done", file=sys.stderr)
    if failed:
        sys.exit(f"error: these failed: {', '.join(failed)}")


main()
