"""pressure.py FOLDER: seeded kernels that need many registers, each run against its IR.

Each tuning that moves their instructions must earn something on them.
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
    return wrap(lines)


def carrying(seed):
    """A loop that adds to many places, whose offsets are all known before it."""
    count = (62, 61, 62, 94)[seed]
    lines = [f"  %at{n} = xor i32 %id, {LANES * (n + 1)}" for n in range(count)]
    lines += ["  br label %loop", "loop:", "  %trip = phi i32 [0, %entry], [%next, %loop]"]
    for n in range(count):
        lines += [f"  %sum{n} = add i32 %at{n}, %trip", f"  %mix{n} = mul i32 %sum{n}, %at{n}",
                  f"  %row{n} = urem i32 %mix{n}, 157",
                  f"  %p{n} = getelementptr [{LANES} x i32], ptr addrspace(1) %p, i32 %row{n}, "
                  "i32 %id", f"  %x{n} = load volatile i32, ptr addrspace(1) %p{n}",
                  *(f"  %x{n}{'x' * (k + 1)} = call i32 @llvm.fshl.i32(i32 %x{n}{'x' * k}, "
                    f"i32 %trip, i32 {k + 1})" for k in range(24)),
                  f"  store volatile i32 %x{n}{'x' * 24}, ptr addrspace(1) %p{n}"]
    return wrap([*lines, "  %next = add i32 %trip, 1", "  %ends = icmp eq i32 %next, 3",
                 "  br i1 %ends, label %done, label %loop", "done:"])


def masking(seed):
    """A loop that selects by many masks, all known before it, and by fewer lanes."""
    pairs = [(row, column) for row in range(8) for column in range(14 + seed)]
    lines = [f"  %row{n} = mul i32 %id, {n + 3}" for n in range(8)]
    lines += [f"  %column{n} = xor i32 %id, {n + 1}" for n in range(14 + seed)]
    lines += [f"  %m{n} = icmp ult i32 %row{r}, %column{c}" for n, (r, c) in enumerate(pairs)]
    lines += ["  %odd = trunc i32 %id to i1", "  %all = call i64 @llvm.amdgcn.ballot(i1 %odd)",
              "  br label %loop", "loop:", "  %trip = phi i32 [0, %entry], [%next, %latch]",
              "  %takes = icmp ne i32 %id, %trip", "  br i1 %takes, label %body, label %latch",
              "body:", "  %s0 = load volatile i32, ptr addrspace(1) %own"]
    for n in range(len(pairs)):
        lines += [f"  %t{n} = call i32 @llvm.fshl.i32(i32 %s{n}, i32 %trip, i32 {n % 5 + 1})",
                  f"  %big{n} = icmp ugt i32 %t{n}, %s0", f"  %both{n} = and i1 %m{n}, %big{n}",
                  f"  %u{n} = select i1 {f'%m{n}' if n % 2 else f'%both{n}'}, i32 %t{n}, i32 %s{n}",
                  f"  %s{n + 1} = sub i32 %u{n}, %s0"]
    return wrap([*lines, "  %lanes = trunc i64 %all to i32", "  %shifted = shl i32 %lanes, %trip",
                 f"  %total = add i32 %s{len(pairs)}, %shifted",
                 "  store volatile i32 %total, ptr addrspace(1) %own", "  br label %latch",
                 "latch:", "  %next = add i32 %trip, 1", "  %ends = icmp eq i32 %next, 3",
                 "  br i1 %ends, label %done, label %loop", "done:"])


def in_turns(seed):
    """Each load's address takes long, and so does the use of its value."""
    lines, total = [], "%id"
    for n in range(12 + seed):
        lines += [f"  %a{n} = mul i32 {f'%a{n - 1}' if n else '%id'}, 77",
                  f"  %row{n} = urem i32 %a{n}, 157",
                  f"  %p{n} = getelementptr i32, ptr addrspace(1) %p, i32 %row{n}",
                  f"  %x{n} = load i32, ptr addrspace(1) %p{n}",
                  f"  %s{n} = call i32 @llvm.fshl.i32(i32 {total}, i32 %x{n}, i32 7)"]
        total = f"%s{n}"
    return wrap([*lines, "  %far = getelementptr i32, ptr addrspace(1) %own, i32 200",
                 f"  store i32 {total}, ptr addrspace(1) %far"])


def wrap(lines):
    return "\n".join([
        'target triple = "amdgcn-amd-amdhsa"',
        'define amdgpu_kernel void @k(ptr addrspace(1) %p) "amdgpu-flat-work-group-size"="1,64" {',
        "entry:", "  %id = call i32 @llvm.amdgcn.workitem.id.x()",
        "  %own = getelementptr <4 x i32>, ptr addrspace(1) %p, i32 %id",
        *lines, "  ret void", "}", ""])


def output_of(*command):
    return subprocess.check_output(command, text=True)


def vgprs(assembly):
    return int(re.search(r"; NumVgprs: (\d+)", assembly)[1])


def spills(assembly):
    return assembly.count("v_writelane")


def full_waits(assembly):
    return len(re.findall(r"vmcnt\(0\)|loadcnt 0x0", assembly))


# With the last flag, the scheduler leaves the loads in their turns.
TUNINGS = [("higher-occupancy", kernel, 8, vgprs, []),
           ("recomputed-values", carrying, 4, vgprs, []),
           ("recomputed-values", masking, 4, spills, []),
           ("overlapped-loads", in_turns, 4, full_waits, ["-misched=ilpmin"])]


def main():
    folder, *llc = sys.argv[1:]
    source, code = Path(folder, "k.ll"), Path(folder, "k.o")
    draw = random.Random(0)
    launch = [f"--grid={LANES}",
              f"u32[]:{','.join(str(draw.getrandbits(32)) for _ in range(4 * LANES * ROWS))}"]
    for tuning, write, count, cost, flags in TUNINGS:
        totals = {"without": 0, "with": 0}
        for seed in range(count):
            source.write_text(write(seed))
            command = [*llc, f"-mcpu={CHIPS[seed % len(CHIPS)]}", *flags, source]
            output_of(*command, "-filetype=obj", "-o", code)
            got, wanted = (re.search(r"\]:.*", output_of("wavesel", "run", *what, *launch))[0]
                           for what in ([code], ["--source", source]))
            assert got == wanted, (tuning, seed)
            for key, own in ("without", [f"-wavesel-disable-tuning={tuning}"]), ("with", []):
                totals[key] += cost(output_of(*command, *own, "-o", "-"))
        print(tuning, totals)
        assert totals["with"] < totals["without"]


if __name__ == "__main__":
    main()
