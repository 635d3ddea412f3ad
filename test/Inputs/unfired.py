"""Fails if `wavesel prove --json`, on standard input, lists a rule that no test has fired."""

import json
import sys
from pathlib import Path

fired = set()
for path in Path(sys.argv[1]).glob("*.json"):
    fired.update(json.loads(path.read_text())["rules"])
unfired = [rule["name"] for rule in json.load(sys.stdin)["rules"] if rule["name"] not in fired]
if unfired:
    sys.exit(f"error: no test fires {', '.join(unfired)}")
