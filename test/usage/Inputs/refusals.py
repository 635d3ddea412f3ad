"""refusals.py ROOT PLUGIN: gives each bad input to llc, scripts/run and each wavesel command that
reads a file. Each must name the cause in one error, fail, and leave existing output alone."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT, PLUGIN = sys.argv[1:]
HSA = 'target triple = "amdgcn-amd-amdhsa"\n'
TRIPLE = ["-mtriple=amdgcn-amd-amdhsa"]
KERNEL = """define amdgpu_kernel void @k(ptr addrspace(1) %out) #0 {
  %v = call i32 @llvm.amdgcn.reloc.constant(metadata !0)
  store i32 %v, ptr addrspace(1) %out
  ret void
}
attributes #0 = { nounwind }
!0 = !{!"slot"}
"""
GOOD = HSA + KERNEL
MIR = "---\nname: f\nbody: |\n  bb.0:\n    %0:_(s32) = G_CONSTANT i32 0\n    {}\n...\n"
BITCODE = subprocess.check_output(["llvm-as"], input=GOOD.encode())
# The file's name and contents, flags, and what the message must say.
CASES = [
    ("syntax.ll", HSA + "define void @f( {", [], r"syntax.ll:2:\d+: (error: )?expected type"),
    ("invalid.ll", HSA + "define i32 @f() {\n%a = add i32 %a, 1\nret i32 %a\n}", [],
     "Only PHI nodes may reference their own value"),
    ("syntax.mir", MIR.format("G_NONE"), TRIPLE, "syntax.mir:6:5: unknown machine"),
    ("invalid.mir", MIR.format("%1:_(s64) = G_ADD %0, %0"), TRIPLE, "Type mismatch"),
    ("cut.bc", BITCODE[:700], [], "cut.bc: (error|unreadable bitcode): "),
    ("missing.ll", None, [], "cannot read 'missing.ll'|missing.ll: .*No such file"),
    ("x86.ll", 'target triple = "x86_64-linux"', [], "not for x86_64-linux|not an amdgcn triple"),
    ("good.ll", GOOD, ["-mcpu=gfx99"], "unknown chip 'gfx99'"),
    ("chip.ll", GOOD.replace("nounwind", '"target-cpu"="gfx99"'), [], "unknown chip 'gfx99'"),
    ("good.ll", GOOD, ["-wavesel-assume=luck"], "unknown assumption 'luck'"),
    ("metadata.ll", GOOD.replace('!"slot"', "i32 1"), [], "needs a metadata node"),
    ("clash.ll", GOOD.replace('"slot"', '"k"'), [], "'k' is already the name of a function"),
]
COMPILER_CASES = [
    (["-wavesel-disable-rule=magic"], "unknown rule 'magic'"),
    (["-wavesel-stats=nowhere/stats.json"], "cannot write -wavesel-stats file 'nowhere/stats.json"),
    (["-global-isel=0"], "wavesel needs -global-isel"),
]
LLC = ["llc", f"-load={PLUGIN}", "-global-isel", "-wavesel-required", "-o", "/dev/null"]
RUN = [f"{ROOT}/scripts/run"]


def refused(command, cause, statuses):
    kept = [Path("kept.s"), Path("kept.json")]
    for path in kept:
        path.write_text("before")
    process = subprocess.run(command, capture_output=True, text=True,
                             env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"})
    errors = re.findall(r"^.*(?:error: |ERROR: |option: ).*", process.stderr, re.M)
    if (process.returncode not in statuses or process.stdout or len(errors) != 1 or
            not re.search(cause, process.stderr) or
            any(path.read_text() != "before" for path in kept)):
        sys.exit(f"{command} ended with {process.returncode}:\n{process.stdout}{process.stderr}")
    return 1


count = 0
for name, contents, flags, cause in CASES + [("good.ll", GOOD, *case) for case in COMPILER_CASES]:
    if contents is not None:
        Path(name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    # LLVM's MIR parser aborts on what the verifier rejects.
    count += refused([*LLC, "-wavesel-stats=kept.json", name, *flags], cause,
                     [-6 if name == "invalid.mir" else 1])
    for output in [], ["-o", "kept.s"]:
        count += refused([*RUN, name, *flags, *output], cause, [1, 2])
    for command in ["check", "explain", "run"] * ((flags, cause) not in COMPILER_CASES):
        count += refused(["wavesel", command, name,
                          *(flag.replace("-wavesel", "") for flag in flags)], cause, [2])
count += refused([*RUN, "good.ll", "-o", "nowhere/k.s"], "cannot write 'nowhere/k.s'", [2])
for flag, cause in [("--rule=magic", "unknown rule"), ("--mcpu=gfx99", "unknown chip"),
                    ("--assume=luck", "unknown assumption")]:
    count += refused(["wavesel", "prove", flag], cause, [2])
count += refused(["sh", "-c", "wavesel explain good.ll >/dev/full"], "cannot write the output", [2])
print(f"{count} refused")
