"""sink.py FILE: prints machine IR with its LDS loads moved to just before the first add of them."""

import re
import sys
from pathlib import Path

lines = Path(sys.argv[1]).read_text().splitlines()
loads = [line for line in lines if " = DS_READ" in line]
rest = [line for line in lines if line not in loads]
results = "|".join(re.match(r" *(%\d+)", line)[1] for line in loads)
first = next(n for n, line in enumerate(rest) if re.search(rf"= .*({results})\b", line))
print("\n".join(rest[:first] + loads + rest[first:]))
