"""Fails if the assembly on standard input has more instructions than the case's "best"."""

import re
import sys

case = open(sys.argv[1]).read()
best = int(re.search(r"best (\d+)", case)[1])
assembly = sys.stdin.read()
if re.search(r"^;\s+loop: ", case, re.M):  # the figure is for the loop alone
    assembly = re.search(r"^(\.LBB\w+):.*?s_cbranch\w+ \1", assembly, re.M | re.S)[0]
counted = [op for op in re.findall(r"^\t([a-z]\w+)", assembly, re.M)
           if not re.match("s_waitcnt|s_clause|s_endpgm|s_code_end", op)]
if not 0 < len(counted) <= best:
    sys.exit(f"error: {len(counted)} instructions, but {best} suffice:\n{assembly}")
