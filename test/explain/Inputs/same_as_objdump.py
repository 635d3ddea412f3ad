"""same_as_objdump.py JSON: compares its bytes and relocations with `llvm-objdump -dr` on stdin."""

import json
import re
import sys

dump = sys.stdin.read()
encodings = re.findall(r"// ([0-9A-F]{12}): ([0-9A-F ]{8,})", dump)
dwords = {int(at, 16): code.split() for at, code in encodings}
theirs = {(int(at, 16), kind) for at, kind in re.findall(r"([0-9a-f]{16}):\s+(R_AMDGPU_\w+)", dump)}

rows = [row for function in json.load(open(sys.argv[1]))["functions"] for row in function["rows"]]
instructions = [row for row in rows if row["kind"] == "instruction"]
assert instructions and theirs
for row in instructions:
    code = b"".join(bytes.fromhex(dword)[::-1] for dword in dwords[row["offset"]])
    assert code.hex() == row["bytes"], row
ours = [entry for row in rows for entry in row.get("relocations", [])]
assert theirs == {(entry["offset"], entry["type"]) for entry in ours}
