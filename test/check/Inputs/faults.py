"""faults.py ROOT: runs the table of docs/llvm-faults.md, and prints the reason of each fault.

The selectors that a row names must be refuted, and the other must not be.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

root = Path(sys.argv[1])
rows = re.findall(r"`check (\w+) (\w+) (\S+)` \| ?(\w*) \|",
                  (root / "docs/llvm-faults.md").read_text())
for named, chip, name, also in rows:
    for selector in "gisel", "dag":
        done = subprocess.run(
            ["wavesel", "check", "--mtriple=amdgcn-amd-amdpal", f"--selector={selector}",
             f"--mcpu={chip}", "--json", root / "test/cases" / name], capture_output=True)
        report = json.loads(done.stdout)["files"][0]
        wrong = [finding for finding in report["findings"] if finding["verdict"] == "wrong"]
        expected = 1 if selector in (named, also) else 3 if "failure" in report else 0
        assert done.returncode == expected, (name, selector, done.returncode)
        for finding in wrong:
            assert finding["source"], finding
            assert "machine" in finding or "repeated" in finding["reason"], finding
            assert finding["source_values"] != finding.get("machine_values"), finding
            print(f"{Path(name).stem} {selector} @{finding['function']}: {finding['reason']}")

missing = {f"boundaries/{path.name}" for path in root.glob("test/cases/boundaries/wrong-*")}
missing -= {name for _, _, name, _ in rows}
assert not missing, missing
