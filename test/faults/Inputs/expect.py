"""Checks each case in a folder against the comments in it:

; llc: FLAGS                 compile it so, with the verifier
; FUNCTION must: REGEX       or never, of that function's assembly
; run: ARGUMENTS => VALUES   the first buffer after `wavesel run`
; workaround: NAME           it fails with this one off
; tuning: NAME               likewise
"""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path


class Unmet(Exception):
    pass


def output_of(*command):
    try:
        process = subprocess.run(command, capture_output=True, text=True, errors="replace",
                                 env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"},
                                 timeout=60)
    except subprocess.TimeoutExpired:
        raise Unmet(f"{command[0]} does not end")
    if process.returncode:
        cause = re.search(r".*(error|ERROR|Bad machine code).*", process.stderr)
        raise Unmet(cause[0] if cause else f"{command[0]} crashes")
    return process.stdout


def check(case, llc, code):
    text = case.read_text()
    for flags in re.findall(r"^; llc: (.*)", text, re.M):
        command = [*llc, *flags.split(), case]
        assembly = output_of(*command, "-o", "-")
        output_of(*command, "-filetype=obj", "-o", code)
        for name, kind, pattern in re.findall(r"^; (\w+) (must|never): (.*)", text, re.M):
            body = re.search(rf"^{name}:.*?^\.Lfunc_end", assembly, re.M | re.S)[0]
            if bool(re.search(pattern, body)) != (kind == "must"):
                raise Unmet(f"with {flags}, {name} {kind}: {pattern}")
        for arguments, wanted in re.findall(r"^; run: (.*) => (.*)", text, re.M):
            output = output_of("wavesel", "run", "--max-steps=1000000", code, *arguments.split())
            got = re.search(r"\]:(.*)", output)[1]
            if got != wanted:
                raise Unmet(f"with {flags}, {arguments} gives {got}, not {wanted}")


def problem_with(case, llc, code):
    try:
        return check(case, llc, code)
    except Unmet as problem:
        return problem


def idle_tuning(case, llc, code):
    for name in re.findall(r"^; tuning: (.*)", case.read_text(), re.M):
        if not problem_with(case, [*llc, f"-wavesel-disable-tuning={name}"], code):
            return f"passes without {name}"


def refutation_of(case):
    """A case that says "; unproved" must only not be wrong."""
    text = case.read_text()
    unproved = "\n; unproved" in text
    # A proof that is required must not depend on the machine's speed.
    limit = f"--timeout={1 if unproved else 30}"
    for chip in re.findall(r"^; llc: .*(-mcpu=\w+)", text, re.M):
        check = subprocess.run(["wavesel", "check", limit, f"-{chip}", case],
                               capture_output=True, text=True)
        if check.returncode not in (0, 3 * unproved):
            return (check.stdout + check.stderr).partition("\n")[0]


def disable_each(register, cases, llc, code):
    for name in re.findall(r'Workaround<"(.*?)"', register.read_text()):
        flag = f"-wavesel-disable-workaround={name}"
        tagged = [case for case in cases if f"; workaround: {name}\n" in case.read_text()]
        problems = [problem_with(case, [*llc, flag], code) for case in tagged]
        verdict = "no case" if not tagged else "needed" if all(problems) else "not needed"
        print(f"{name}: {verdict}", *filter(None, problems), sep=": ")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--without", type=Path, metavar="REGISTER",
                        help="turn off each workaround of this TableGen file in turn")
    parser.add_argument("--cases", type=Path, default=Path(__file__).parent)
    parser.add_argument("--check", action="store_true", help="also give each to `wavesel check`")
    parser.add_argument("code", help="a path for object files")
    parser.add_argument("llc", nargs="+", help="the compiler and its flags, after --")
    options = parser.parse_args()
    cases = sorted(options.cases.glob("*.ll"))
    if options.without:
        return disable_each(options.without, cases, options.llc, options.code)
    failed = 0
    for case in cases:
        assert "; llc: " in case.read_text(), case
        if problem := (problem_with(case, options.llc, options.code) or
                       idle_tuning(case, options.llc, options.code) or
                       options.check and refutation_of(case)):
            failed += 1
            print(f"{case.name}: {problem}")
    print(f"{len(cases) - failed} cases pass, {failed} fail")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
