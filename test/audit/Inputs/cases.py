"""Audits each case of a table just short of its fix, and with it."""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path


def nops(states):
    return [f"s_nop {min(states - done, 8) - 1}" for done in range(0, states, 8)]


def main(table, folder):
    expected = defaultdict(list)
    for number, line in enumerate(Path(table).read_text().splitlines(), 1):
        if line.startswith("#"):
            continue
        rule, chips, fix, code = line.split(" | ")
        *before, second = code.split("; ")
        short, enough = (nops(int(fix) - 1), nops(int(fix))) if fix.isdigit() else ([], [fix])
        finding = (rule, len(before + short) + 1,
                   f"put `{'s_nop 0' if fix.isdigit() else fix}` before it")
        for chip in chips.split():
            for name, between, findings in [("short", short, [finding] * (rule != "none")),
                                            ("fixed", enough, [])]:
                file = Path(folder, f"{number}.{chip}.{name}.s")
                file.write_text("\n".join([*before, *between, second, "s_endpgm", ""]))
                expected[chip].append((file, findings))
    failures = 0
    for chip, cases in expected.items():
        result = subprocess.run(["wavesel", "audit", "--json", "--no-notes", "-j1",
                                 f"--mcpu={chip}", *(file for file, _ in cases)],
                                stdout=subprocess.PIPE)
        for (file, wanted), own in zip(cases, json.loads(result.stdout)["objects"], strict=True):
            found = [(f["rule"], f["second"]["line"], f["fix"]) for f in own["findings"]]
            if found != wanted:
                print(f"{file}: expected {wanted}, found {found}")
                failures += 1
    return failures != 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
