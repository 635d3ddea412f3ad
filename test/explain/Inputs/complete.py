"""complete.py CHIP,... FILE...: checks `wavesel explain --json` on each file, taking chips in turn.

The rows of a function must be contiguous, and every access of ours must have a rule and an origin.
"""

import itertools
import json
import re
import subprocess
import sys

OURS = re.compile(r"(s_load|s_buffer_load|(global|flat|t?buffer)_(load|store|atomic))")

accesses = 0
for chip, path in zip(itertools.cycle(sys.argv[1].split(",")), sys.argv[2:]):
    command = ["wavesel", "explain", "--json", f"--mcpu={chip}", path]
    result = json.loads(subprocess.check_output(command))
    assert result["functions"], path
    for function in result["functions"]:
        code = [row for row in function["rows"] if "bytes" in row]
        for row, following in zip(code, code[1:]):
            assert row["offset"] + len(row["bytes"]) // 2 == following["offset"], (path, row)
        for row in code:
            if OURS.match(row["text"]):
                story = row["access"]
                assert story["rules"] and story["origins"], (path, chip, row)
                accesses += 1
print(f"{accesses} accesses explained")
