"""Compiles a family of small functions. Whatever SelectionDAG compiles must compile, and with
--same must come out with the same memory, matrix and conversion instructions."""

import argparse
import itertools
import json
import os
import re
import subprocess
import sys

QUIET = {**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"}
PEER = ["prlimit", "--cpu=1", "llc"]  # SelectionDAG never ends on some image atomics.
SCALARS = {"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double"}
TYPES = ["i1", "i8", "i16", "i32", "i48", "i64", "i96", "i128", "i256", "half", "bfloat", "float",
         "double", "fp128", "ptr", *(f"ptr addrspace({n})" for n in (1, 3, 5, 6, 8)), "<2 x i8>",
         "<4 x i8>", "<2 x i16>", "<3 x i16>", "<2 x half>", "<2 x bfloat>", "<3 x bfloat>",
         "<8 x bfloat>", "<3 x float>", "<5 x i32>", "<16 x i32>", "<32 x float>", "<2 x i64>",
         "<3 x double>", "<2 x ptr>", "<2 x ptr addrspace(3)>", "<1 x i32>"]
# The overloaded types of the matrix products that take bfloats.
MATRICES = {
    "wmma.f32.16x16x32.bf16": ["<8 x float>", "<16 x bfloat>"],
    "wmma.bf16.16x16x32.bf16": ["<8 x bfloat>", "<16 x bfloat>"],
    "wmma.bf16f32.16x16x32.bf16": ["<8 x bfloat>", "<16 x bfloat>", "<8 x float>"],
    "swmmac.f32.16x16x64.bf16": ["<8 x float>", "<16 x bfloat>", "<32 x bfloat>", "i16"],
    "swmmac.bf16.16x16x64.bf16": ["<8 x bfloat>", "<16 x bfloat>", "<32 x bfloat>", "i16"],
    "swmmac.bf16f32.16x16x64.bf16": ["<8 x float>", "<16 x bfloat>", "<32 x bfloat>", "i16"]}


def function(result, parameters, body):
    """Loads each operand and stores the result, so that no calling convention is involved."""
    loads = "".join(
        f"%{name} = load volatile {ty}, ptr addrspace(1) %p\n" if not name.startswith("s") else
        f"%{name}.at = getelementptr i8, ptr addrspace(4) %table, i32 {64 * int(name[1:])}\n"
        f"%{name} = load {ty}, ptr addrspace(4) %{name}.at\n" for ty, name in parameters)
    store = f"store {result} %r, ptr addrspace(1) %p\n" * (result != "void")
    return (f"define void @F(ptr addrspace(1) %p, ptr addrspace(4) inreg %table) {{\n{loads}"
            f"{'%r = ' * (result != 'void')}{body}\n{store}ret void\n}}\n")


def assembly_cases():
    for ty, code in itertools.product(TYPES, ["v", "s", "a", "r", "^VA", "{v8}", "{s[8:9]}",
                                              "{v[8:11]}", "vs"]):
        name = "s0" if "s" in code or code == "r" else "x"
        yield f"{ty} in {code}", function(
            "void", [(ty, name)], f'call void asm sideeffect "; $0", "{code}"({ty} %{name})')
        yield f"{ty} out {code}", function(ty, [], f'call {ty} asm sideeffect "; $0", "={code}"()')
        yield f"{ty} tied {code}", function(
            ty, [(ty, name)], f'call {ty} asm sideeffect "; $0", "=&{code},0"({ty} %{name})')
    for ty in TYPES:
        yield f"{ty} indirect", function("void", [], (
            f'call void asm sideeffect "; $0", "=*v"(ptr addrspace(1) elementtype({ty}) %p)'))
        yield f"{ty} among several", function(f"{{{ty}, i32}}", [(ty, "x")], (
            f'call {{{ty}, i32}} asm "; $0 $1 $2", "=v,=s,v,~{{vcc}},~{{memory}}"({ty} %x)'))


def constant_cases():
    constants = ["i1 true", "i8 -1", "i16 -3", "i16 -300", "i16 15360", "i32 64", "i32 65",
                 "i32 -17", "i32 99999", "i32 1065353216", "i32 1042479491", "i64 -16", "i64 -77",
                 "i64 4294967295", "i64 4607182418800017408", "i64 4575657222473777152",
                 "half 1.0", "half 3.0", "half 0xH3118", "bfloat 1.0", "bfloat 0xR3E22",
                 "float -4.0", "float -0.0", "double 0.5", "double 0x3FC45F306DC9C882",
                 "<2 x half> splat (half 1.0)", "<2 x i16> splat (i16 7)", "ptr null"]
    for constant, code in itertools.product(constants, "I J A B C ^DA ^DB i n X vI sA v".split()):
        yield f"{constant} as {code}", function(
            "void", [], f'call void asm sideeffect "; is $0", "{code}"({constant})')


def atomic_cases():
    operations = {
        "xchg": ["i8", "i32", "i64", "bfloat", "float", "ptr", "ptr addrspace(1)",
                 "ptr addrspace(3)", "ptr addrspace(5)"],
        "fadd": ["half", "bfloat", "<2 x half>", "<2 x bfloat>", "<4 x bfloat>", "float"],
        "fmax": ["bfloat", "<2 x bfloat>"], "fsub": ["<2 x bfloat>"], "add": ["i32", "i64"],
        "usub_cond": ["i32"], "uinc_wrap": ["i32"]}
    for space in 0, 1, 2, 3, 5, 7:
        pointer = f"ptr addrspace({space})"
        place, cast = ((pointer, "x"), "") if space != 7 else (("ptr addrspace(8)", "s0"), (
            "%x = addrspacecast ptr addrspace(8) %s0 to ptr addrspace(7)\n"))

        def case(result, ty, text):
            return function(result, [place, (ty, "y")], text).replace("%y = ", cast + "%y = ")
        order = 'syncscope("agent") monotonic, align 8'
        hints = (", !amdgpu.no.fine.grained.memory !{}, !amdgpu.no.remote.memory !{}"
                 ", !noalias.addrspace !{i32 5, i32 6}")
        for operation, types in operations.items():
            for ty in types:
                text = f"atomicrmw {operation} {pointer} %x, {ty} %y {order}{hints}"
                yield f"{operation} {ty} in {space}", case(ty, ty, text)
                yield f"unused {operation} {ty} in {space}", case("void", ty, text)
        for ty in operations["xchg"]:
            yield f"load {ty} in {space}", case(ty, ty, f"load atomic {ty}, {pointer} %x {order}")
            yield f"store {ty} in {space}", case(
                "void", ty, f"store atomic {ty} %y, {pointer} %x {order}")
            if "float" not in ty:
                yield f"cmpxchg {ty} in {space}", case(
                    f"{{{ty}, i1}}", ty, f"cmpxchg {pointer} %x, {ty} %y, {ty} poison monotonic "
                    "monotonic".replace("poison", "zeroinitializer"))


def call_cases():
    for ty in TYPES + ["<2 x i48>", "<2 x ptr addrspace(8)>", "<17 x i64>", "<5 x i1>",
                       "{bfloat, [2 x <3 x bfloat>]}"]:
        yield f"call {ty}", function(ty, [(ty, "x"), ("ptr", "s0")], f"call {ty} %s0({ty} %x)")
        for kind in "", "tail ", "musttail ":
            yield f"{kind}forward {ty}", (
                f"define {ty} @F(ptr inreg %f, {ty} %x) {{\n"
                f"%r = {kind}call {ty} %f(ptr inreg %f, {ty} %x)\nret {ty} %r\n}}\n")
        yield f"kernel {ty}", (
            f"define amdgpu_kernel void @F(ptr addrspace(1) inreg %p, {ty} inreg %x, {ty} %y) {{\n"
            f"store volatile {ty} %x, ptr addrspace(1) %p\n"
            f"store volatile {ty} %y, ptr addrspace(1) %p\nret void\n}}\n")


class Intrinsics:
    """The calls that LLVM's own table describes."""

    def __init__(self):
        include = subprocess.check_output(["llvm-config", "--includedir"], text=True).strip()
        self.records = json.loads(subprocess.check_output(
            ["llvm-tblgen", "--dump-json", "-I", include, f"{include}/llvm/IR/Intrinsics.td"]))

    def record(self, reference):
        return self.records[reference["def"]]

    def fixed(self, ty):
        if "LLVMQualPointerType" in ty["!superclasses"]:
            return f"ptr addrspace({ty['Sig'][1] if len(ty['Sig']) > 1 else 0})"
        match = re.fullmatch(r"(?:v(\d+))?(i\d+|b?f\d+)", ty["VT"]["def"])
        if not match:
            raise LookupError(ty["!name"])
        element = SCALARS.get(match[2], match[2])
        return f"<{match[1]} x {element}>" if match[1] else element

    def signature(self, types, overloads):
        chosen = iter(overloads)
        for ty in types:
            if ty["isAny"]:
                yield next(chosen)
            elif ty["!superclasses"][-1] == "LLVMMatchType":
                yield overloads[ty["Number"]]
            elif "LLVMScalarOrSameVectorWidth" in ty["!superclasses"]:
                yield re.sub(r"b?float|half|double|i\d+", "i1", overloads[ty["Number"]])
            else:
                yield self.fixed(ty)

    def overloads(self, name, types, floats):
        slots = [ty["VT"]["def"] for ty in types if ty["isAny"]]
        if (known := MATRICES.get(name.removeprefix("amdgcn."))):
            return [known]
        if ".image." in name:
            values = (["<2 x bfloat>"] if "bf16" in name else ["<2 x half>"] if "f16" in name else
                      ["float"] if re.search(r"atomic\.(f|\w+\.flt)", name) else
                      ["i32", "i64"] if "atomic" in name else
                      ["<4 x float>", "<4 x half>", "<3 x half>", "{<4 x half>, i32}"])
            rest = [{"fAny": "float", "iAny": "i32"}.get(slot) for slot in slots[1:]]
            descriptors = iter(["<8 x i32>", "<4 x i32>"])
            rest = [ty or next(descriptors, "i32") for ty in rest]
            return [[value, *rest] for value in values]
        if "mma" in name or "mfma" in name:
            return [] if slots else [[]]
        return [[{"iAny": "i32", "pAny": "ptr addrspace(1)", "vAny": f"<8 x {scalar}>"}.get(
            slot, ty) for slot in slots] for ty in floats
            for scalar in [re.sub(r"<\d+ x |>", "", ty)]][:len(floats) if slots else 1]

    def cases(self, pattern, floats):
        for key in self.records["!instanceof"]["Intrinsic"]:
            intrinsic = self.records[key]
            name = intrinsic["LLVMName"].removeprefix("llvm.") or key[4:].replace("_", ".")
            if intrinsic["TargetPrefix"] not in ("", "amdgcn") or not re.search(pattern, name):
                continue
            results, parameters = ([self.record(ty) for ty in intrinsic[part]]
                                   for part in ("RetTypes", "ParamTypes"))
            immediates = {p["ArgNo"] - 1 for p in map(self.record, intrinsic["IntrProperties"])
                          if "ImmArg" in p["!superclasses"]}
            for overloads in self.overloads(name, results + parameters, floats):
                try:
                    types = list(self.signature(results + parameters, overloads))
                except LookupError:
                    continue
                yield self.call(name, types[:len(results)], types[len(results):], immediates)

    @staticmethod
    def call(name, results, parameters, immediates):
        result = "{" + ", ".join(results) + "}" if len(results) > 1 else [*results, "void"][0]
        arguments, loaded = [], []
        for index, ty in enumerate(parameters):
            if index in immediates:
                is_mask = ".image." in name and "atomic" not in name and index < 2
                has_status = "{" in result and ".image." in name and index == len(parameters) - 2
                value = (1 if "gather" in name else 7 if "<3" in result + parameters[0] else 15
                         ) if is_mask else int(has_status)
                arguments.append(f"{ty} {value}")
                continue
            is_scalar = re.match(r"<[48] x i32>|.*addrspace\(8\)", ty) and re.search(
                "image|buffer", name)
            loaded.append((ty, f"{'s' if is_scalar else 'x'}{index}"))
            arguments.append(f"{ty} %{loaded[-1][1]}")
        return (f"{name} {' '.join(dict.fromkeys([result, *parameters]))}",
                function(result, loaded, f"call {result} @llvm.{name}({', '.join(arguments)})"))


def bfloat_cases():
    skipped = (r"div\.scale|vp\.|experimental|masked|matrix|coro|objc|buffer"
               r"|image\.(?!atomic\.pk\.add\.bf16\.2d$)")
    for label, text in Intrinsics().cases(f"^(?!.*({skipped}))", ["bfloat", "<2 x bfloat>"]):
        if "bfloat" in label:
            yield label, text


FAMILIES = {"assembly": assembly_cases, "constants": constant_cases, "atomics": atomic_cases,
            "calls": call_cases, "bfloat": bfloat_cases}


def compile_all(llc, cases):
    """The assembly of each case, or the error that it ends with."""
    if not cases:
        return []
    text = "".join(body.replace("@F", f"@f{n}") for n, (_, body) in enumerate(cases))
    process = subprocess.run([*llc, "-o", "-"], input=text, capture_output=True, text=True,
                             errors="replace", env=QUIET, timeout=300)
    if not process.returncode:
        return re.findall(r"^f\d+:.*?^\.Lfunc_end", process.stdout, re.M | re.S)
    if len(cases) == 1:
        cause = re.search(r".*(error|ERROR|Bad machine code).*", process.stderr)
        return [OSError(cause[0] if cause else "it crashes")]
    named = re.search(r"(?:[Ii]n function:? |on function '@|function: +)f(\d+)", process.stderr)
    at = int(named[1]) if named else len(cases) // 2
    return [result for part in (cases[:at], cases[at:at + 1], cases[at + 1:])
            for result in compile_all(llc, part)]


def essence(assembly, pattern):
    """The chosen instructions, with each register reduced to its file and size."""
    def size(match):
        return f"{match[1]}{int(match[3]) - int(match[2]) + 1 if match[2] else 1}"
    lines = (re.sub(r"\b([vsa])(?:\[(\d+):(\d+)\]|\d+(?:\.[lh])?)|_e(?:32|64)",
                    lambda match: size(match) if match[1] else "", line)
             for line in re.findall(r"^\t(.*)", assembly, re.M))
    return sorted({match[0] for line in lines if (match := re.match(pattern, line))})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("family", choices=FAMILIES)
    parser.add_argument("--mcpu", required=True)
    parser.add_argument("--only", default="", help="a regular expression for cases")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take each Nth case")
    parser.add_argument("--same", help="a regular expression for what both must emit")
    parser.add_argument("llc", nargs="+", help="the compiler and its flags, after --")
    options = parser.parse_args()
    target = ["-mtriple=amdgcn-amd-amdhsa", f"-mcpu={options.mcpu}", "-verify-machineinstrs"]
    cases = [case for case in FAMILIES[options.family]() if re.search(options.only, case[0])]
    cases = cases[::options.every]

    compiled = failed = 0
    for start in range(0, len(cases), 16):
        batch = cases[start:start + 16]
        own = compile_all([*options.llc, *target], batch)
        doubted = [n for n, result in enumerate(own) if options.same or isinstance(result, OSError)]
        peers = dict(zip(doubted, compile_all([*PEER, *target], [batch[n] for n in doubted])))
        for n, ((label, _), result) in enumerate(zip(batch, own, strict=True)):
            compiled += isinstance(result, str)
            if not isinstance(peers.get(n), str):
                continue
            if isinstance(result, str):
                got, wanted = (essence(text, options.same) for text in (result, peers[n]))
                result = f"{got}, but SelectionDAG has {wanted}" * (got != wanted)
            if result:
                failed += 1
                print(f"{label}: {result}", flush=True)
    print(f"{compiled} of {len(cases)} compile, {failed} fall short of SelectionDAG")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
