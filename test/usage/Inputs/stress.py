"""Compiles the output of llvm-stress. Whatever SelectionDAG compiles, the given llc must too.
The inputs that it fails on are kept in the work folder."""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

CHIPS = ["gfx1030", "gfx900", "gfx1201", "bonaire", "gfx942", "gfx1100", "fiji"]


def function(seed, size):
    text = subprocess.run(["llvm-stress", f"-seed={seed}", f"-size={size}"], text=True,
                          stdout=subprocess.PIPE, check=True).stdout
    # The stack has an address space of its own.
    text = re.sub(r"(%\w+) = (alloca .*)", r"\1.own = \2, addrspace(5)\n"
                  r"  \1 = addrspacecast ptr addrspace(5) \1.own to ptr", text)
    # A kernel's arguments are uniform, and those of other functions divergent.
    if seed % 2:
        text = text.replace("define void", "define amdgpu_kernel void")
    return 'target triple = "amdgcn-amd-amdhsa"\n' + text[text.index("define"):]


def complaint(command, text):
    process = subprocess.run([*command, "-filetype=obj", "-o", os.devnull], input=text, text=True,
                             capture_output=True,
                             env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"})
    if not process.returncode:
        return None
    found = (re.search(r".*(error|ERROR|Bad machine code).*", process.stderr) or
             re.search(r"Running pass (?!.*Manager).*", process.stderr))
    return found[0] if found else f"status {process.returncode}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("llc", nargs="+", help="the compiler and its flags, after --")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)

    failed = skipped = 0
    for seed in range(options.first, options.first + options.count):
        text = function(seed, options.size)
        flags = [f"-mcpu={CHIPS[seed % len(CHIPS)]}", "-O0" if seed % 5 == 4 else "-O2"]
        problem = complaint([*options.llc, *flags], text)
        if problem and complaint(["llc", "-verify-machineinstrs", *flags], text):
            skipped += 1
        elif problem:
            failed += 1
            (options.work / f"{seed}.ll").write_text(f"; {' '.join(flags)}\n{text}")
            print(f"seed {seed}, {' '.join(flags)}: {problem}", flush=True)
    print(f"{options.count - failed - skipped} compiled, {failed} failed, "
          f"{skipped} fail with SelectionDAG too")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
