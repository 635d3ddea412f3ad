"""Runs lines of "CHIP | EXPECTED | INSTRUCTION; INSTRUCTION" in one wave each.

EXPECTED is "none", a missing wait, "error: TEXT", or "LANE=VALUE ..." for what v1 then holds.
v8 starts as the number of the lane.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

KERNEL = """
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out) {{
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %v1 = call i32 asm sideeffect "{text}",
      "=&{{v1}},{{s[0:1]}},{{v8}},{{v9}},{{v[10:11]}},{{v[12:13]}},{clobbers}"(
      ptr addrspace(1) %out, i32 %id, i32 0, ptr addrspace(1) %out, i64 u0x1000000000000)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %v1, ptr addrspace(1) %at
  ret void
}}
"""
CLOBBERS = ["v0", "v[2:7]", "s[2:5]", "vcc", "memory"]


def outcome(target, expected, text, code):
    chip, _, size = target.partition(":")
    size = int(size or (32 if chip.startswith("gfx1") else 64))
    features = [f"+wavefrontsize{size}"] + ["+real-true16"] * bool(re.match("gfx1[12]..", chip))
    text += "; s_waitcnt 0" * (chip != "gfx1250")
    module = KERNEL.format(text=text.replace("; ", "\\0A"),
                           clobbers=",".join(f"~{{{name}}}" for name in CLOBBERS))
    subprocess.run(["llc", f"-mcpu={chip}", f"-mattr={','.join(features)}", "-filetype=obj", "-o",
                    code], input=module, text=True, check=True)
    inputs = ",".join(str(1000 + lane) for lane in range(64))
    report = json.loads(subprocess.run(
        ["wavesel", "run", code, f"--grid={size}", "--lds=1024", "--json", f"u32[]:{inputs}"],
        capture_output=True).stdout)
    if message := report.get("message"):
        wait = re.search(r"missing wait for (.*?):", message)
        return wait[1] if wait else "error: " + re.sub(r".*lane \d+: ", "", message)
    values = report["buffers"][0]["values"]
    return " ".join(f"{lane}={values[int(lane)]:#x}"
                    for lane in re.findall(r"(\d+)=", expected)) or "none"


def main():
    cases = [[part.strip() for part in line.split(" | ", 2)]
             for line in Path(sys.argv[1]).read_text().splitlines() if not line.startswith("#")]
    wrong = 0
    for number, (target, expected, text) in enumerate(cases):
        got = outcome(target, expected, text, Path(sys.argv[2], f"{number}.o"))
        if got != expected:
            wrong += 1
            print(f"{target}: {text}: {got}, not {expected}")
    print(f"{len(cases) - wrong} as expected, {wrong} not")


main()
