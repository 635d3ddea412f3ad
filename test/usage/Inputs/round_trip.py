"""Stops llc before and after each of our passes, and resumes it from the printed MIR.

The assembly must be that of an uninterrupted run, and the MIR must print the same once parsed.
A test's first RUN line gives its target.
"""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

PASSES = ["wavesel-legalize", "wavesel-combine", "wavesel-regbank", "wavesel-select"]
POINTS = [(side, name) for name in PASSES for side in ("before", "after")]


def output_of(command, text):
    process = subprocess.run(command, input=text, text=True, capture_output=True, timeout=300,
                             env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"})
    return None if process.returncode else process.stdout


def functions(mir):
    """Parsing numbers registers and blocks in order of appearance, so this does too."""
    result = []
    # In wave32 the parser accepts only $vcc there, and then narrows it.
    mir = re.sub(r"(implicit[-\w ]* \$vcc)_lo", r"\1", mir)
    for text in sorted(mir.split("\nname:")[1:]):
        numbers = {}
        body = text[text.index("\nbody:"):text.index("\n...")]
        parts = re.split(r"(%\d+|%fixed-stack\.\d+|bb\.\d+)", body)
        result += parts[::2] + [numbers.setdefault(name, len(numbers)) for name in parts[1::2]]
    return result


def problem_at(llc, source, whole, side, name):
    mir = output_of([*llc, f"-stop-{side}={name}"], source)
    if not mir:
        return "it does not stop"
    resumed = output_of([*llc, "-x=mir", f"-start-{side}={name}"], mir)
    if resumed != whole:
        return "the assembly differs" if resumed else "it does not resume"
    again = output_of([*llc, "-x=mir", "-run-pass=none"], mir)
    if not again or functions(again) != functions(mir):
        return "the MIR prints differently"
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plugin", required=True)
    parser.add_argument("--flags", type=str.split, default=[], help="for files that give none")
    parser.add_argument("--after", action="store_true", help="stop only after each pass")
    parser.add_argument("--points", type=int, default=len(POINTS),
                        help="how many places to stop each file at, in rotation")
    parser.add_argument("files", nargs="+", type=Path)
    options = parser.parse_args()

    points = POINTS[1::2] if options.after else POINTS
    passed = failed = 0
    for number, path in enumerate(options.files):
        source = path.read_text()
        given = re.search(r"RUN:.*?((?: -m(?:triple|cpu|attr)=\S+)+)", source)
        ours = ["llc", f"-load={options.plugin}", "-global-isel",
                *(given[1].split() if given else options.flags)]
        whole = output_of(ours, source)
        # Some cases are there for their error message.
        for turn in range(min(options.points, len(points)) if whole else 0):
            side, name = points[(number * options.points + turn) % len(points)]
            problem = problem_at(ours, source, whole, side, name)
            if not problem:
                passed += 1
            else:
                failed += 1
                print(f"FAIL {path.name}, {side} {name}: {problem}", flush=True)
    print(f"{passed} passed, {failed} failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main())
