"""cases.py DIRECTORY: checks our output on each case, for each target that the case names."""

import collections
import re
import subprocess
import sys
from pathlib import Path

groups = collections.defaultdict(list)
for path in sorted(Path(sys.argv[1]).glob("*/*.ll")):
    targets = set(re.findall(r"(?:-mtriple=\S+ )?-mcpu=\w+", path.read_text()))
    assert targets, path
    for target in targets:
        groups[target].append(path)
for target, paths in sorted(groups.items()):
    done = subprocess.run(["wavesel", "check", "-j1", *target.split(), *paths])
    assert done.returncode in (0, 3), target
