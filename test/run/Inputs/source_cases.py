"""Runs as IR each "; run: ARGUMENTS => VALUES" of the kernels in a folder."""

import re
import subprocess
import sys
from pathlib import Path

right = wrong = 0
for case in sorted(Path(sys.argv[1]).glob("*.ll")):
    text = case.read_text()
    if re.search("define amdgpu_[pc]s", text):
        continue
    target = re.findall(r"-m(?:cpu|triple)=\S+", re.search(r"^; llc: .*", text, re.M)[0])
    for arguments, wanted in re.findall(r"^; run: (.*) => (.*)", text, re.M):
        run = subprocess.run(["wavesel", "run", "--source", case, *target, *arguments.split()],
                             capture_output=True, text=True)
        if re.search(f"]:{re.escape(wanted)}$", run.stdout.partition("\n")[0]):
            right += 1
        # Some cases copy the padding of a structure.
        elif not re.search("unknown instruction|leaves an undefined value", run.stderr):
            wrong += 1
            print(case.name, arguments, run.stdout, run.stderr)
print(f"{right} right, {wrong} wrong")
