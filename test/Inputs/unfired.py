"""unfired.py REFERENCE FOLDER: fails on a rule that no file of statistics in FOLDER counts.

REFERENCE is the rule reference, which a test keeps equal to td/.
"""

import json
import re
import sys
from pathlib import Path

rules = re.findall(r"^### ([a-z]\w+)$", Path(sys.argv[1]).read_text(), re.M)
assert rules
fired = {name for path in Path(sys.argv[2]).glob("*.json")
         for name in json.loads(path.read_text())["rules"]}
if unfired := [name for name in rules if name not in fired]:
    sys.exit(f"error: no test fires {', '.join(unfired)}")
