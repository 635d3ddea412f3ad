"""pressure.py FOLDER: seeded kernels that need many VGPRs, each run against its IR.

Prints the VGPRs of all of them, without and with the tuning higher-occupancy.
"""

import random
import re
import subprocess
import sys
from pathlib import Path

CHIPS = ["gfx900", "gfx942", "gfx1030", "gfx1201"]
LANES, ROWS = 4, 40


def kernel(seed):
    """Loads of one to four dwords, and a tangle of arithmetic and stores on them."""
    draw = random.Random(seed)
    lines, values = [], []

    def value(text):
        lines.append(f"  %v{len(lines)} = {text}")
        return f"%v{len(lines) - 1}"

    def place(row):
        return value(f"getelementptr <4 x i32>, ptr addrspace(1) %own, i32 {row * LANES}")

    for row in range(ROWS):
        size = draw.randint(1, 4)
        vector = value(f"load <{size} x i32>, ptr addrspace(1) {place(row)}")
        values += [value(f"extractelement <{size} x i32> {vector}, i32 {n}") for n in range(size)]
    for _ in range(2 * ROWS):
        left, right = draw.sample(values, 2)
        if draw.random() < 0.2:
            less = value(f"icmp ult i32 {left}, {right}")
            values.append(value(f"select i1 {less}, i32 {draw.choice(values)}, i32 {left}"))
        else:
            values.append(value(f"{draw.choice(['add', 'xor', 'mul', 'sub'])} i32 {left}, {right}"))
    draw.shuffle(values)
    for row in range(4):
        vector = "poison"
        for n in range(4):
            total, *terms = values[4 * row + n::16]
            for term in terms:
                total = value(f"sub i32 {term}, {total}")
            vector = value(f"insertelement <4 x i32> {vector}, i32 {total}, i32 {n}")
        lines.append(f"  store <4 x i32> {vector}, ptr addrspace(1) {place(draw.randrange(ROWS))}")
    return "\n".join([
        'target triple = "amdgcn-amd-amdhsa"',
        'define amdgpu_kernel void @k(ptr addrspace(1) %p) "amdgpu-flat-work-group-size"="1,64" {',
        "  %id = call i32 @llvm.amdgcn.workitem.id.x()",
        "  %own = getelementptr <4 x i32>, ptr addrspace(1) %p, i32 %id",
        *lines, "  ret void", "}", ""])


def output_of(*command):
    return subprocess.check_output(command, text=True)


def main():
    folder, *llc = sys.argv[1:]
    source, code = Path(folder, "k.ll"), Path(folder, "k.o")
    draw = random.Random(0)
    launch = [f"--grid={LANES}",
              f"u32[]:{','.join(str(draw.getrandbits(32)) for _ in range(4 * LANES * ROWS))}"]
    totals = {"without": 0, "with": 0}
    for seed in range(8):
        source.write_text(kernel(seed))
        command = [*llc, f"-mcpu={CHIPS[seed % len(CHIPS)]}", source]
        output_of(*command, "-filetype=obj", "-o", code)
        got, wanted = (re.search(r"\]:.*", output_of("wavesel", "run", *what, *launch))[0]
                       for what in ([code], ["--source", source]))
        assert got == wanted, seed
        for key, flags in ("without", ["-wavesel-disable-tuning=higher-occupancy"]), ("with", []):
            assembly = output_of(*command, *flags, "-o", "-")
            totals[key] += int(re.search(r"; NumVgprs: (\d+)", assembly)[1])
    print(totals)
    assert totals["with"] < totals["without"]


if __name__ == "__main__":
    main()
