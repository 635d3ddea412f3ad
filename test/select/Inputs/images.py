"""images.py FOLDER CHIP LLC...: each kind of image operation that the chip has, on each shape.

Its instruction must be SelectionDAG's but for the registers, and `wavesel check` must prove it.
"""

import itertools
import json
import re
import subprocess
import sys
from pathlib import Path

# The coordinates, and the derivatives in each direction.
SHAPES = {"1d": (1, 1), "2d": (2, 2), "3d": (3, 3), "cube": (3, 2), "1darray": (2, 1),
          "2darray": (3, 2), "2dmsaa": (3, 0), "2darraymsaa": (4, 0)}
SAMPLES = ["sample", "sample.lz", "sample.c.b.cl.o", "sample.d", "sample.c.d.cl.o", "sample.l",
           "gather4.c.lz", "gather4.b", "getlod"]
OTHERS = ["load", "load.mip", "store", "store.mip", "getresinfo", "atomic.add", "atomic.cmpswap"]


def address(words, shape, coordinate, derivative):
    count, axes = SHAPES[shape]
    if words[0] == "getresinfo":
        return [coordinate]
    return (["i32"] * ("o" in words) + [coordinate] * ("b" in words) + ["float"] * ("c" in words) +
            [derivative] * (2 * axes * ("d" in words)) +
            [coordinate] * (count + len({"l", "cl", "mip"} & set(words))))


def variants(verb, generation):
    """The texel's type, the mask, and the types of a coordinate and a derivative."""
    whole, half = ("float", "half") if verb in SAMPLES else ("i32", "i16")
    if verb.startswith("atomic"):
        texels = [("i32", None), ("i64", None)]
    elif verb.startswith("get"):
        texels = [("<2 x float>", 3)]
    else:
        gathers = verb.startswith("gather")
        texels = [("<4 x float>", 2) if gathers else ("<3 x float>", 13)]
        texels += [("<4 x half>", 4 if gathers else 15)] * (generation >= 8)
    sizes = [(whole, whole)] + [(half, half)] * (generation >= 9)
    sizes += [(whole, half)] * (generation >= 10 and ".d" in verb)
    return [(*texel, *size) for texel, size in zip(itertools.cycle(texels), 2 * sizes)
            ][:max(len(texels), len(sizes))] + [(*texels[0], *sizes[-1])]


def function(name, verb, shape, texel, mask, coordinate, derivative, is_used):
    words = verb.split(".")
    data = [texel] * ((words[0] in ("store", "atomic")) + ("cmpswap" in words))
    values = [f"{ty} %a{n}"
              for n, ty in enumerate(data + address(words, shape, coordinate, derivative))]
    arguments = [*values[:len(data)], *[f"i32 {mask}"] * bool(mask), *values[len(data):],
                 "<8 x i32> %image", *["<4 x i32> %sampler", "i1 false"] * (verb in SAMPLES),
                 "i32 0", "i32 2"]
    result = "void" if words[0] == "store" else texel
    return f"""define amdgpu_ps void @{name}(<8 x i32> inreg %image, <4 x i32> inreg %sampler,
    ptr addrspace(1) %out, {", ".join(values)}) {{
  {"%r = " * (result != "void")}call {result} @llvm.amdgcn.image.{verb}.{shape}(
    {", ".join(arguments)})
  {f"store {result} %r, ptr addrspace(1) %out" * (result != "void" and is_used)}
  ret void
}}
"""


def instructions(assembly):
    """With the number of dwords in each register's place."""
    def size(registers):
        return str(sum(int(last or first) - int(first) + 1
                       for first, last in re.findall(r"[vs]\[?(\d+):?(\d*)", registers[0])))

    return [re.sub(r"\[v[^a-z ]*(, v[^ ]*)*\]|\b[vs](\d+|\[\d+:\d+\])", size, line).split()
            for line in re.findall(r"^\timage_.*", assembly, re.M)]


def main():
    folder, chip, *llc = sys.argv[1:]
    generation = int(chip[3:-2])
    cases = []
    for verb, shape in itertools.product(OTHERS + SAMPLES * (chip != "gfx90a"), SHAPES):
        if ("msaa" in shape and (verb in SAMPLES or "mip" in verb) or
                verb.startswith("gather") and shape not in ("2d", "cube", "2darray")):
            continue
        cases += [(verb, shape, *variant, not verb.startswith("atomic") or shape != "2d")
                  for variant in dict.fromkeys(variants(verb, generation))]
    source = Path(folder, f"{chip}.ll")
    source.write_text('target triple = "amdgcn-amd-amdpal"\n' +
                      "".join(function(f"f{n}", *case) for n, case in enumerate(cases)))
    ours, peers = (instructions(subprocess.check_output([*command, f"-mcpu={chip}", source],
                                                        text=True))
                   for command in (llc, ["llc", "-o", "-"]))
    for case, own, peer in zip(cases, ours, peers, strict=True):
        assert own == peer, (case, own, peer)
    check = subprocess.run(["wavesel", "check", "--json", f"--mcpu={chip}", source],
                           capture_output=True, text=True)
    assert not check.returncode, [
        (cases[int(finding["function"][1:])], finding["reason"])
        for finding in json.loads(check.stdout)["files"][0]["findings"]
        if finding["verdict"] != "proved"][:5]
    print(len(cases), "operations")


if __name__ == "__main__":
    main()
