#!/usr/bin/env python3
"""Shrink a program that bench/fuzz has kept, with llvm-reduce, and write FILE.reduced.ll.

The host cannot run what llvm-reduce makes of a kernel. So a smaller program counts if SelectionDAG
gives it the same result at -O0 and at -O2, and the compiler in question does not; or, if the
original does not compile, if it fails in the same way.
"""

import argparse
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

sys.dont_write_bytecode = True
from fuzz_program import Failure, run  # noqa: E402

# llvm-reduce's passes, the most rewarding first. Others make a program undefined, or change how it
# is called.
PASSES = ["simplify-conditionals-false", "simplify-conditionals-true", "instructions",
          "basic-blocks", "simplify-cfg", "simplify-instructions", "functions", "global-variables",
          "operands-skip", "operands-zero", "instruction-flags", "volatile", "metadata"]


class Case:
    """The file starts with two comments: llc's command, and that of the run."""

    def __init__(self, kept: Path) -> None:
        self.kept = kept
        self.header = kept.read_text(encoding="utf-8-sig").splitlines()[:2]
        commands = [shlex.split(line[2:]) for line in self.header if line.startswith("; ")]
        if len(commands) != 2 or commands[0][-2:-1] != ["-o"] or commands[1][1:2] != ["run"]:
            raise Failure(f"{kept} does not start with the commands that bench/fuzz writes")
        self.llc, self.launch = commands[0][:-3], commands[1]

    def result(self, code: Path) -> object:
        output = run(*self.launch[:2], code, *self.launch[3:], "--json")
        return json.loads(output)["buffers"][0]["values"]

    def symptom(self, source: Path) -> str | None:
        """What is wrong with the program, in words that do not depend on its size."""
        target = [flag for flag in self.llc if flag.startswith(("-mcpu", "-mattr", "-filetype"))]
        with tempfile.TemporaryDirectory() as folder:
            code, ours = Path(folder, "code.o"), None
            try:
                run(*self.llc, source, "-o", code)
            except Failure as failure:
                return re.sub(r"[%@]\S+|\S*\d\S*|\S+\.ll\S*|\(in function.*", "", str(failure))
            with suppress(Failure):
                ours = self.result(code)
            theirs = []
            for level in "-O0", "-O2":
                try:
                    run(self.llc[0], *target, level, source, "-o", code)
                    theirs.append(self.result(code))
                except Failure:
                    return None
                if theirs[-1] == ours:
                    return None
        return "wrong" if theirs[0] == theirs[1] else None

    def reduce(self, seconds: int) -> Path | None:
        """Gives the smallest program found in that time, if SelectionDAG can judge this one."""
        symptom, reduced = self.symptom(self.kept), self.kept.with_suffix(".reduced.ll")
        if symptom is None:
            return None
        reduced.write_text(self.kept.read_text(encoding="utf-8-sig"))
        arguments = [__file__, f"--shows={symptom}", self.kept]
        with tempfile.TemporaryDirectory() as folder, subprocess.Popen(
                ["llvm-reduce-22", f"--test={sys.executable}", "--in-place", reduced,
                 f"--delta-passes={','.join(PASSES)}",
                 *(f"--test-arg={argument}" for argument in arguments)],
                env={**os.environ, "TMPDIR": folder}, start_new_session=True,
                stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            try:
                process.wait(seconds)
            except subprocess.TimeoutExpired:
                pass
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
        commands = self.header[0].replace(str(self.kept), str(reduced)), self.header[1]
        reduced.write_text("\n".join([*commands, reduced.read_text()]))
        return reduced


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--seconds", type=int, default=600, help="default: 600")
    parser.add_argument("--shows", help=argparse.SUPPRESS)
    parser.add_argument("candidate", type=Path, nargs="?", help=argparse.SUPPRESS)
    options = parser.parse_args()
    try:
        case = Case(options.file)
    except (OSError, ValueError, Failure) as error:
        parser.exit(2, f"error: {error}\n")
    if options.candidate:
        return int(case.symptom(options.candidate) != options.shows)
    reduced = case.reduce(options.seconds)
    if not reduced:
        parser.exit(1, "error: SelectionDAG gives the same result, or no clear one\n")
    print(reduced)
    return 0


if __name__ == "__main__":
    sys.exit(main())
