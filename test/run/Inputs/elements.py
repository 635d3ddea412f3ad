"""Takes and puts an element by a variable index, and compares the code with its IR.

usage: elements.py FOLDER TYPE,... COUNT,... CHIP,... LEVEL,... LLC...
"""

import itertools
import json
import subprocess
import sys
from pathlib import Path

IDS = {"uniform": "workgroup", "divergent": "workitem"}


def kernel(name, element, count, data, index):
    vector = f"<{count} x {element}>"
    return f"""
define amdgpu_kernel void @{name}(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {{
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %row = call i32 @llvm.amdgcn.{IDS[data]}.id.x()
  %seed = call i32 @llvm.amdgcn.{IDS[index]}.id.x()
  %from = getelementptr i64, ptr addrspace(1) %in, i32 %row
  %all = load {vector}, ptr addrspace(1) %from, align 8
  %step = mul i32 %seed, 7
  %next = add i32 %step, 2
  %take = urem i32 %step, {count}
  %put = urem i32 %next, {count}
  %taken = extractelement {vector} %all, i32 %take
  %new = insertelement {vector} %all, {element} %taken, i32 %put
  %to = getelementptr [3 x [512 x i8]], ptr addrspace(1) %out, i32 %group, i32 %lane
  store {vector} %new, ptr addrspace(1) %to, align 8
  ret void
}}"""


def results(program, names, *flags):
    numbers = ",".join(str(0x01010101 * number + 0x00010203) for number in range(1, 200))
    launches = "".join(f"--kernel={name} --grid=9 --group=3 --json {' '.join(flags)} "
                       f"x64[576] u32[]:{numbers}\n" for name in names)
    output = subprocess.check_output(["wavesel", "run", program, "--launches=-"], input=launches,
                                     text=True)
    return [json.loads(line)["buffers"][0] for line in output.splitlines()]


folder, llc = Path(sys.argv[1]), sys.argv[6:]
elements, counts, chips, levels = (argument.split(",") for argument in sys.argv[2:6])
same = different = 0
for element, count in itertools.product(elements, counts):
    cases = {f"{data}_{index}": (data, index) for data in IDS for index in IDS}
    source, code = folder / "elements.ll", folder / "elements.o"
    source.write_text('target triple = "amdgcn-amd-amdhsa"' + "".join(
        kernel(name, element, count, *case) for name, case in cases.items()))
    wanted = results(source, cases, "--source")
    for chip, level in itertools.product(chips, levels):
        subprocess.run([*llc, f"-mcpu={chip}", f"-O{level}", "-filetype=obj", source, "-o", code],
                       check=True)
        for name, right, got in zip(cases, wanted, results(code, cases), strict=True):
            same += right == got
            if right != got:
                different += 1
                print(f"<{count} x {element}>, {name}, on {chip} at -O{level}")
print(f"{same} agree, {different} differ")
