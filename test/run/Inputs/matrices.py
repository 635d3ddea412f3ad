"""Multiplies small whole numbers with each kind of matrix instruction."""

import json
import random
import subprocess
import sys
from pathlib import Path

NAMES = {"half": "f16", "float": "f32", "double": "f64", "i8": "i8", "i32": "i32"}
PLAIN = ", i32 0, i32 0, i32 0"
# The chip, wave size, intrinsic, blocks, size and depth; the elements of A that a lane has and the
# type that they are passed as; and the last operands. The two functions say which block, row and k
# of A, and which block and row of the result, element e of lane n is. The column is n % size.
CASES = [
    ("gfx908", 64, "mfma.f32.32x32x8f16", 1, 32, 8, "4 x half", "", "16 x float", PLAIN,
     lambda n, e: (0, n // 32 * 4 + e), lambda n, e: (0, e // 4 * 8 + n // 32 * 4 + e % 4)),
    ("gfx90a", 64, "mfma.f32.16x16x4f32", 1, 16, 4, "1 x float", "float", "4 x float", PLAIN,
     lambda n, e: (0, n // 16), lambda n, e: (0, n // 16 * 4 + e)),
    ("gfx90a", 64, "mfma.f32.16x16x1f32", 4, 16, 1, "1 x float", "float", "16 x float", PLAIN,
     lambda n, e: (n // 16, 0), lambda n, e: (e // 4, n // 16 * 4 + e % 4)),
    ("gfx942", 64, "mfma.f32.4x4x4f16", 16, 4, 4, "4 x half", "", "4 x float", PLAIN,
     lambda n, e: (n // 4, e), lambda n, e: (n // 4, e)),
    ("gfx942", 64, "mfma.f64.16x16x4f64", 1, 16, 4, "1 x double", "double", "4 x double", PLAIN,
     lambda n, e: (0, n // 16), lambda n, e: (0, e * 4 + n // 16)),
    ("gfx942", 64, "mfma.i32.16x16x32.i8", 1, 16, 32, "8 x i8", "i64", "4 x i32", PLAIN,
     lambda n, e: (0, n // 16 * 8 + e), lambda n, e: (0, n // 16 * 4 + e)),
    ("gfx950", 64, "mfma.f32.16x16x32.f16", 1, 16, 32, "8 x half", "", "4 x float", PLAIN,
     lambda n, e: (0, n // 16 * 8 + e), lambda n, e: (0, n // 16 * 4 + e)),
    ("gfx1100", 32, "wmma.f32.16x16x16.f16", 1, 16, 16, "16 x half", "", "8 x float", "",
     lambda n, e: (0, e), lambda n, e: (0, e * 2 + n // 16)),
    ("gfx1100", 64, "wmma.f32.16x16x16.f16", 1, 16, 16, "16 x half", "", "4 x float", "",
     lambda n, e: (0, e), lambda n, e: (0, e * 4 + n // 16)),
    ("gfx1100", 32, "wmma.i32.16x16x16.iu8", 1, 16, 16, "16 x i8", "<4 x i32>", "8 x i32", ", i1 0",
     lambda n, e: (0, e), lambda n, e: (0, e * 2 + n // 16)),
    ("gfx1201", 32, "wmma.f32.16x16x16.f16", 1, 16, 16, "8 x half", "", "8 x float", "",
     lambda n, e: (0, e // 4 * 8 + n // 16 * 4 + e % 4), lambda n, e: (0, n // 16 * 8 + e)),
    ("gfx1201", 32, "wmma.f16.16x16x16.f16", 1, 16, 16, "8 x half", "", "8 x half", ", i1 0",
     lambda n, e: (0, e // 4 * 8 + n // 16 * 4 + e % 4), lambda n, e: (0, n // 16 * 8 + e)),
    ("gfx1201", 64, "wmma.f32.16x16x16.f16", 1, 16, 16, "4 x half", "", "4 x float", "",
     lambda n, e: (0, n // 16 * 4 + e), lambda n, e: (0, [0, 8, 4, 12][n // 16] + e))]


def is_right(file, chip, lanes, name, blocks, size, depth, source, passed, result, rest,
             of_a, of_c):
    rng = random.Random(name)
    a, b, c = ([[[rng.randint(-5, 5) for _ in range(length)] for _ in range(size)]
                for _ in range(blocks)] for length in (depth, depth, size))
    passed = passed or f"<{source}>"
    sign = "i1 1, " * name.endswith("iu8")
    loads = "".join(f"  %{n}.at = getelementptr {t}, ptr addrspace(1) %{n}.all, i32 %id\n"
                    f"  %{n} = load {t}, ptr addrspace(1) %{n}.at\n"
                    for n, t in zip("abc", [passed, passed, f"<{result}>"]))
    file.write_text(f"""
define amdgpu_kernel void @k({', '.join(f'ptr addrspace(1) %{n}.all' for n in 'abc')}) {{
  %id = call i32 @llvm.amdgcn.workitem.id.x()
{loads}  %d = call <{result}> @llvm.amdgcn.{name}({sign}{passed} %a, {sign}{passed} %b,
                                                    <{result}> %c{rest})
  store <{result}> %d, ptr addrspace(1) %c.at
  ret void
}}
""")

    def places(vector, place):
        return [(*place(n, e), n % size)
                for n in range(lanes) for e in range(int(vector.split()[0]))]

    def buffer(vector, values):
        return f"{NAMES[vector.split()[-1]]}[]:{','.join(map(str, values))}"

    report = subprocess.check_output([
        "wavesel", "run", file, f"--mcpu={chip}", f"--wave-size={lanes}", f"--grid={lanes}",
        "--json", *(buffer(source, [m[block][line][k] for block, k, line in places(source, of_a)])
                    for m in (a, b)),
        buffer(result, [c[block][row][column] for block, row, column in places(result, of_c)])])
    return json.loads(report)["buffers"][2]["values"] == [
        c[block][row][column] + sum(x * y for x, y in zip(a[block][row], b[block][column]))
        for block, row, column in places(result, of_c)]


wrong = [case[:3] for case in CASES if not is_right(Path(sys.argv[1], "product.ll"), *case)]
print(*wrong, f"{len(CASES) - len(wrong)} products are right, {len(wrong)} are not", sep="\n")
