"""fields.py FOLDER CHIPS LLC...: takes a field of a field, or shifts twice, in every way.

LLVM's SDWA pass joins such steps; a freeze keeps earlier passes from it. Each kernel's code is
compared with its IR.
"""

import itertools
import json
import subprocess
import sys
from pathlib import Path

STEPS = [f"{opcode} i32 @, {number}" for opcode in ("lshr", "ashr", "shl") for number in (16, 24)]
STEPS += ["and i32 @, 255", "and i32 @, 65535"]
STEPS += [f"call i32 @llvm.amdgcn.{sign}bfe(i32 @, i32 {low}, i32 {width})"
          for sign in "us" for low, width in ((0, 8), (8, 8), (16, 8), (0, 16))]
STEPS += [f"{opcode} i16 @, 8" for opcode in ("lshr", "ashr", "shl")]


def step(text, source, result):
    text = text.replace(" @,", f" {source}.low," if " i16 " in text else f" {source},")
    if " i16 " not in text:
        return f"{result} = {text}\n"
    return (f"{source}.low = trunc i32 {source} to i16\n{result}.half = {text}\n"
            f"{result} = zext i16 {result}.half to i32\n")


def kernel(name, first):
    body = ""
    for index, (second, user) in enumerate(itertools.product(STEPS, ("sub", "or"))):
        body += (f"%in{index} = load volatile i32, ptr addrspace(1) %at\n"
                 f"%x{index} = xor i32 %in{index}, %id\n" + step(first, f"%x{index}", f"%y{index}")
                 + f"%kept{index} = freeze i32 %y{index}\n"
                 + step(second, f"%kept{index}", f"%z{index}")
                 + f"%r{index} = {user} i32 %z{index}, %id\n"
                 f"%to{index} = getelementptr i32, ptr addrspace(1) %own, i32 {index}\n"
                 f"store volatile i32 %r{index}, ptr addrspace(1) %to{index}\n")
    return (f"define amdgpu_kernel void @{name}(ptr addrspace(1) %out, ptr addrspace(1) %in) {{\n"
            "%id = call i32 @llvm.amdgcn.workitem.id.x()\n"
            "%at = getelementptr i32, ptr addrspace(1) %in, i32 %id\n"
            f"%own = getelementptr [{2 * len(STEPS)} x i32], ptr addrspace(1) %out, i32 %id\n"
            f"{body}ret void\n}}\n")


def results(program, *flags):
    launches = "".join(f"--json --kernel=k{index} --grid=3 {' '.join(flags)} x32[{6 * len(STEPS)}] "
                       "x32[]:0x8192a3b4,0x7182b304,0x91228374\n" for index in range(len(STEPS)))
    output = subprocess.check_output(["wavesel", "run", program, "--launches=-"], input=launches,
                                     text=True)
    return [json.loads(line)["buffers"][0] for line in output.splitlines()]


folder, chips, llc = Path(sys.argv[1]), sys.argv[2].split(","), sys.argv[3:]
source, code = folder / "fields.ll", folder / "fields.o"
source.write_text('target triple = "amdgcn-amd-amdhsa"\n' + "".join(
    kernel(f"k{index}", first) for index, first in enumerate(STEPS)))
wanted = results(source, "--source")
for chip in chips:
    subprocess.run([*llc, f"-mcpu={chip}", "-filetype=obj", source, "-o", code], check=True)
    wrong = [first for first, right, got in zip(STEPS, wanted, results(code), strict=True)
             if right != got]
    print(f"{chip}: {len(STEPS) - len(wrong)} agree, {len(wrong)} differ", *wrong, sep="\n  ")
