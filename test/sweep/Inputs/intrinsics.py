"""intrinsics.py SCRATCH CPU LLC...: compiles a call of each buffer intrinsic that LLVM lists.

Prints the operations that the chip refuses, and fails unless all the others are selected.
"""

import re
import subprocess
import sys
from pathlib import Path


def intrinsics():
    include = subprocess.check_output(["llvm-config", "--includedir"], text=True).strip()
    header = Path(include, "llvm/IR/IntrinsicsAMDGPU.h").read_text()
    names = re.findall(r"// llvm\.amdgcn\.((?:raw|struct|s)\.[\w.]*buffer\.[\w.]+)", header)
    assert len(names) > 100
    return names


def types(name):
    if re.search(r"\.f(add|min|max)$", name):
        return ["float", "double"] + ["<2 x half>", "<2 x bfloat>"] * name.endswith("fadd")
    if name.endswith(".u32"):
        return ["i32"]
    if ".buffer.atomic." in name:
        return ["i32", "i64"]
    if name.endswith(".lds"):
        return ["i8", "i32", "i128"]
    status = ["{<2 x float>, i32}"] * bool(re.search(r"(struct|ptr)\.buffer\.load", name))
    if name.endswith(".format") or "tbuffer" in name:
        return ["<3 x float>", "<4 x half>"] + status * name.startswith("struct")
    return ["void"] if "prefetch" in name else ["i32"] + status


def calls(name, ty):
    """Pairs of a label and a function body."""
    resource = "ptr addrspace(8) %p" if ".ptr." in name or "prefetch" in name else "<4 x i32> %d"
    index = ["i32 %v"] * name.startswith("struct")
    place = [resource] + index + ["i32 %v", "i32 %s"] + ["i32 22"] * ("tbuffer" in name)
    value = [f"{ty} %x"] * (1 + name.endswith("cmpswap"))
    result = ty
    if name == "s.buffer.load":
        arguments = [resource, "i32 %s", "i32 0"]
    elif "prefetch" in name:
        arguments = [resource, "i32 16", "i32 %s"]
    elif name.endswith(".lds"):
        result = "void"
        arguments = [resource, "ptr addrspace(3) %l", f"i32 {int(ty[1:]) // 8}"]
        arguments += place[1:] + ["i32 8", "i32 0"]
    elif ".store" in name:
        result, arguments = "void", value + place + ["i32 0"]
    else:
        arguments = value * (".buffer.atomic." in name) + place + ["i32 0"]

    call = f"call {result} @llvm.amdgcn.{name}({', '.join(arguments)})"
    load = f"%x = load {ty}, ptr addrspace(1) %io\n" * ("%x" in call)
    label = re.sub(r"^(raw|struct)(\.ptr)?\.", "", name) + " " + ty
    if result == "void" or ".buffer.atomic." in name:
        yield label, load + call
    if result != "void":
        yield label + " used", f"{load}%r = {call}\nstore {ty} %r, ptr addrspace(1) %io"


def compile_all(bodies, scratch, llc):
    Path(scratch).write_text("".join(
        f"define amdgpu_cs void @f{index}(<4 x i32> inreg %d, ptr addrspace(8) inreg %p, "
        "i32 inreg %s, ptr addrspace(3) inreg %l, i32 %v, ptr addrspace(1) %io) {\n"
        f"{body}\nret void\n}}\n" for index, body in enumerate(bodies)))
    return subprocess.run([*llc, scratch], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                          text=True)


def main():
    scratch, cpu, *llc = sys.argv[1:]
    llc += ["-mtriple=amdgcn-amd-amdpal", f"-mcpu={cpu}"]
    labels, bodies = zip(*(call for name in intrinsics() for ty in types(name)
                           for call in calls(name, ty)))
    errors = compile_all(bodies, scratch, llc + ["-stop-after=legalizer", "-filetype=null"]).stderr
    refused = {int(index) for index in re.findall(
        rf"in function f(\d+) .*: llvm\.amdgcn\.\S+ of type .* is not supported on {cpu}: ",
        errors)}
    # Most of llc's time is per function, so the calls now share a few.
    kept = [re.sub(r"%([xr])\b", rf"%\g<1>{index}", body)
            for index, body in enumerate(bodies) if index not in refused]
    rest = compile_all(["\n".join(kept[part::16]) for part in range(16)], scratch,
                       llc + ["-filetype=obj"])
    if rest.returncode:
        sys.exit(rest.stderr)

    lacking = {labels[index] for index in refused}
    assert not lacking & {label for i, label in enumerate(labels) if i not in refused}
    for label in sorted(lacking):
        if not (label.endswith(" used") and label[:-len(" used")] in lacking):
            print(label)


if __name__ == "__main__":
    main()
