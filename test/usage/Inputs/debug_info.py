"""Compiles each file with and without a line and a debug value for every instruction. The code
must be the same, and every store and atomic must have a line."""

import argparse
import re
import subprocess
import sys


def instructions(assembly):
    return [re.sub(r"\s*;.*", "", line) for line in re.findall(r"^\t[a-z]\w+_.*", assembly, re.M)]


def unplaced_writes(assembly):
    line = "0"
    for text in assembly.splitlines():
        if text.startswith("\t.loc"):
            line = text.split()[2]
        elif line == "0" and re.match(r"\t(global|flat|buffer)_(store|atomic)", text) and \
                "Spill" not in text:
            yield text.strip()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plugin", required=True)
    parser.add_argument("--mcpu", default="gfx1030")
    parser.add_argument("--flag", action="append", default=[], help="one more for llc")
    parser.add_argument("files", nargs="+")
    options = parser.parse_args()
    llc = ["llc", f"-load={options.plugin}", "-global-isel", "-verify-machineinstrs",
           f"-mcpu={options.mcpu}", *options.flag]

    changed = 0
    for path in options.files:
        plain, debug = (subprocess.check_output(llc, input=subprocess.check_output(
            ["opt", f"-passes={passes}", path])).decode() for passes in ("verify", "debugify"))
        assert instructions(plain) and ".loc" in debug
        if instructions(plain) != instructions(debug):
            print(f"{path}: the instructions differ", flush=True)
            changed += 1
        elif write := next(unplaced_writes(debug), None):
            print(f"{path}: '{write}' has no line", flush=True)
            changed += 1
    print(f"{len(options.files) - changed} same, {changed} changed")
    return 1 if changed else 0


if __name__ == "__main__":
    sys.exit(main())
