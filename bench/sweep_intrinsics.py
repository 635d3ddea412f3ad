"""A call of each generic and amdgcn intrinsic in LLVM's own table, for each of many types."""

import itertools
import json
import re
import subprocess
from collections.abc import Iterator
from typing import Any

from sweep_host import Case, llvm_config

Record = dict[str, Any]


def vectors(counts: tuple[int, ...], *elements: str) -> list[str]:
    return [f"<{count} x {element}>" if count > 1 else element
            for element in elements for count in counts]


def pointers(*spaces: int) -> list[str]:
    return [f"ptr addrspace({space})" for space in spaces]


INTEGERS = ["i1", "i8", "i16", "i32", "i48", "i64", "i128", "<2 x i16>", "<4 x i8>", "<3 x i32>",
            "<2 x i64>"]
FLOATS = ["half", "bfloat", "float", "double", "<2 x half>", "<3 x half>", "<2 x bfloat>",
          "<4 x float>", "<2 x double>"]
VECTORS = ["<4 x i1>", "<4 x i8>", "<8 x i16>", "<3 x i32>", "<2 x i64>", "<4 x half>",
           "<4 x bfloat>", "<4 x float>", "<2 x double>"]
# What an overloaded type is tried as, by its kind.
KINDS = {"iAny": INTEGERS, "fAny": FLOATS, "vAny": VECTORS, "pAny": pointers(0, 1, 2, 3, 4, 5),
         "Any": INTEGERS + FLOATS + pointers(0, 3) + ["<2 x ptr>"]}
TEXELS = ["float", "<3 x float>", "half", "<3 x half>", "<4 x half>", "<4 x i32>",
          "{<2 x float>, i32}", "{<4 x half>, i32}"]
# The first overloaded types of the intrinsics that take only a few.
CHOICES = {
    r"image\.bvh": [["i32", "i64"], ["<3 x float>", "<3 x half>"]],
    r"image\.atomic\.pk.*\.f16": [["<2 x half>", "<4 x half>"]],
    r"image\.atomic\.pk": [["<2 x bfloat>", "<4 x bfloat>"]],
    r"image\.atomic\.(f|\w+\.flt)": [["float"]],
    r"image\.atomic.*\.2d$": [["i32", "i64", "float"]],
    r"image\.atomic": [["i32"]],
    r"image\.(gather|msaa)": [["<4 x float>", "<4 x half>", "{<4 x float>, i32}",
                               "{<4 x half>, i32}"]],
    r"image\..*\.2d$": [TEXELS],
    r"image": [["<4 x float>"]],
    r"buffer\.(load|store)\.format": [TEXELS],
    r"tbuffer": [[ty for ty in TEXELS if "{" not in ty]],
    r"buffer\.atomic\.f": [["float", "double", "<2 x half>", "<2 x bfloat>"]],
    r"buffer\.atomic\.(?!load)": [["i32", "i64", "float", "ptr"]],
    r"buffer\.(load|store)$|buffer\.load\.(?!lds)": [[
        "i8", "i16", "bfloat", "i48", "<3 x half>", "<3 x i32>", "ptr", "i128"]],
    r"^vp\.": [["<4 x i32>", "<4 x float>"]],
    r"mfma\.scale": [vectors((4, 6, 8), "i32")] * 2,
    r"cvt\.scale.*(fp|bf)6": [vectors((16, 32), "float", "half", "bfloat")],
    r"load\.tr|load\.monitor": [vectors((1, 2, 3, 4), "i32") + vectors((4, 8), "i16", "half",
                                                                       "bfloat")],
    **{f"interleave{n}": [vectors((2 * n, 3 * n), "i16", "float")] for n in range(2, 9)},
    r"partial.*\.add": [["<2 x i32>"], ["<8 x i32>"]],
    r"vector\.extract$|partial": [vectors((2,), "i16", "float"), vectors((8,), "i16", "float")],
    r"vector\.insert": [vectors((8,), "i16", "float"), vectors((2,), "i16", "float")],
    r"vector\.match": [vectors((8,), "i8", "i16", "i64"), vectors((2, 8), "i8", "i16", "i64")],
    r"cttz\.elts": [["i8", "i32", "i64"], vectors((3, 4, 32), "i1", "i32")],
    r"lane\.mask|dependence": [vectors((3, 8), "i1")],
    r"masked\.(gather|scatter)": [VECTORS],
    r"histogram": [["<4 x ptr addrspace(1)>"], ["i32", "i64"]],
    # LLVM's verifier takes more types for these, which mean nothing.
    r"make\.buffer\.rsrc": [pointers(7, 8), pointers(0, 1)],
    r"atomic\.fm..\.num": [["float", "double"], pointers(0, 1)],
    r"div\.scale|fp16$": [FLOATS[:4]],
    r"fptrunc\.round": [["half", "<2 x half>"]],
    r"stackaddress": [pointers(5)],
    r"vscale": [["i32", "i64"]],
}
# Immediates by their place, from the end if negative. The others are tried as 0 and as 1.
IMMEDIATES = {
    r"amdgcn\.icmp": {2: 36}, r"amdgcn\.fcmp": {2: 4}, r"is\.fpclass": {1: 0x267},
    r"\.fix": {2: 1}, r"get\.vector\.length": {1: 4, 2: 0}, r"buffer\.load\.lds": {2: 4},
    r"load(\.to)?\.lds": {2: 4}, r"tbuffer": {-2: 22}, r"ds\.ordered": {-3: 1 << 24, -2: 1},
    r"element\.unordered": {3: 1}, r"amdgcn\.exp": {1: 15}, r"s\.sendmsg\.rtn": {0: 128},
    r"prefetch$": {3: 1}, r"cooperative": {-2: 0},
}
METADATA = {r"constrained\.fcmp|vp\.fcmp": ['!"olt"'], r"vp\.icmp": ['!"ult"'],
            r"fptrunc\.round": ['!"round.upward"'], r"register": ['!{!"m0"}'],
            r"cooperative": ['!{!"agent"}'], r"reloc\.none": ['!"symbol"'], "": ['!{!"name"}']}
SHADERS = r"amdgcn\.(exp|interp|kill|wqm|ps\.live|live\.mask|init\.|lds\.|implicit\.buffer|softwqm)"
# LLVM's own passes make these, or they mean something only in a frame of calls and tokens.
INTERNAL = (r"^(coro|objc|dbg|seh|eh|gc|instrprof|call|experimental\.(gc|deopt|guard|patch))"
            r"|^amdgcn\.(if|else|loop|end\.cf|cs\.chain|call\.whole|unreachable)")
# Bytes between the operands in memory.
STRIDE = 256


def count_of(ty: str) -> int:
    return int(found[1]) if (found := re.match(r"<(\d+) x", ty)) else 1


def element_of(ty: str) -> str:
    return re.sub(r"^<\d+ x (.*)>$", r"\1", ty)


def like(ty: str, element: str) -> str:
    return vectors((count_of(ty),), element)[0]


def first(table: dict[str, Any], name: str, otherwise: Any) -> Any:
    return next((value for pattern, value in table.items() if re.search(pattern, name)), otherwise)


def matrix_overloads(name: str, slots: int) -> Iterator[tuple[str, ...]]:
    """Elements follow from the name. Lengths depend on the generation and the wave's size."""
    found = re.search(r"mmac?\.(?:scale\d*\.)?(\w+)\.\d+x\d+x\d+\.(\w+)", name)
    assert found, name
    names = {"f32": ["float"], "f16": ["half"], "bf16": ["bfloat", "i16"],
             "bf16f32": ["bfloat", "float"]}
    for result, source in itertools.product(
            vectors((4, 8, 16), *names.get(found[1], ["i32"])),
            vectors((1, 2, 4, 8, 16) + (12,) * ("f6" in name), *names.get(found[2], ["i32"]))):
        if "swmmac" in name:
            for doubled, index in itertools.product(
                    vectors((2 * count_of(source),), element_of(source)),
                    ["i16", "i32"]):
                yield result, source, doubled, index
        else:
            yield (result, source, like(result, "float") if "bf16f32" in name else
                   "<8 x i32>" if "f4" in name else source)[:slots]


def image_operands(slots: list[str], integer: str, real: str) -> list[str]:
    """Coordinates, and then the image's descriptor and the sampler's."""
    descriptors = iter(["<8 x i32>", "<4 x i32>"])
    return [integer if kind == "iAny" else real if kind == "fAny" else next(descriptors, "i32")
            for kind in slots]


def overloads(name: str, slots: list[str]) -> Iterator[tuple[str, ...]]:
    if re.search(r"\.s?wmma", name):
        yield from matrix_overloads(name, len(slots))
        return
    given = first(CHOICES, name, [KINDS[kind] for kind in slots[:1]])[:len(slots)]
    for chosen in itertools.product(*given):
        if "image" in name:
            yield (*chosen, *image_operands(slots[len(chosen):], "i32", "float"))
            continue
        rest = []
        for kind in slots[len(chosen):]:
            if name == "fptrunc.round":
                rest.append([like(chosen[0], "float"), like(chosen[0], "double")])
            elif ".num" in name and kind == "fAny":
                rest.append([chosen[0]])
            elif kind == "pAny":
                rest.append(pointers(0, 1, 3))
            elif kind == "vAny":
                rest.append([like(chosen[0], element) for element in ("i32", "float", "double")])
            else:
                elements = ["half", "float", "double"] if kind == "fAny" else ["i16", "i32", "i64"]
                shape = "i1" if re.search(r"powi|lane\.mask|amdgcn", name) else chosen[0]
                rest.append([like(shape, element) for element in elements + ["i1"] * (
                    "amdgcn" in name and kind != "fAny")])
        for others in itertools.product(*rest):
            yield chosen + others
    if "image" in name and name.endswith(".2d") and "bvh" not in name:
        yield (given[0][0], *image_operands(slots[1:], "i16", "half"))


def spelled(ty: Record, chosen: Iterator[str], overloaded: tuple[str, ...]) -> str:
    kind, value = ty["!superclasses"][-1], ty["VT"]["def"]
    if ty["isAny"]:
        return next(chosen)
    other = overloaded[ty["Number"]] if ty["Number"] is not None else ""
    if kind == "LLVMScalarOrSameVectorWidth":
        return like(other, "i1")
    if kind == "LLVMVectorElementType":
        return element_of(other)
    if kind == "LLVMVectorOfAnyPointersToElt":
        return like(other, "ptr addrspace(1)")
    if kind == "LLVMOneNthElementsVectorType":
        return f"<{max(1, count_of(other) // ty['Sig'][-1])} x {element_of(other)}>"
    if kind == "LLVMQualPointerType":
        return pointers(ty["Sig"][1] if len(ty["Sig"]) > 1 else 0)[0]
    if found := re.fullmatch(r"(?:v(\d+))?(i\d+|b?f\d+)", value):
        names = {"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double"}
        element = names.get(found[2], found[2])
        return f"<{found[1]} x {element}>" if found[1] else element
    return other or {"MetadataVT": "metadata", "isVoid": "i32"}.get(value, value)


def immediate(name: str, index: int, results: list[str], parameters: list[str], usual: int) -> int:
    texel = [*results, *parameters][0]
    if "image" in name and "bvh" not in name:
        if index == len(parameters) - 2:
            return int("{" in texel)
        if index < 2 and "atomic" not in name:
            return 1 if re.search("gather|msaa", name) else (1 << count_of(texel.lstrip("{"))) - 1
        return 0
    known: dict[int, int] = first(IMMEDIATES, name, {})
    return known.get(index, known.get(index - len(parameters), usual))


def call(name: str, results: list[str], parameters: list[str], fixed: dict[int, int],
         is_uniform: bool) -> Case:
    """Loads each operand and stores the result, so that no calling convention is involved."""
    lines = ["%lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)",
             f"%row = getelementptr i128, ptr addrspace(4) %in, i32 {0 if is_uniform else '%lane'}"]
    metadata = list(first(METADATA, name, []))
    if "constrained" in name:
        metadata = (metadata * ("fcmp" in name) or ['!"round.dynamic"']) + ['!"fpexcept.strict"']
        metadata = metadata[-parameters.count("metadata"):]
    arguments = []
    for index, ty in enumerate(parameters):
        if ty == "metadata":
            arguments.append(f"metadata {metadata.pop(0) if metadata else '!{}'}")
        elif index in fixed:
            arguments.append(f"{ty} {fixed[index]}")
        else:
            lines += [f"%at{index} = getelementptr i8, ptr addrspace(4) %row, i32 {STRIDE * index}",
                      f"%x{index} = load {ty}, ptr addrspace(4) %at{index}"]
            arguments.append(f"{ty} %x{index}")
    result = "{" + ", ".join(results) + "}" if len(results) > 1 else [*results, "void"][0]
    strict = " strictfp" * ("constrained" in name)
    lines.append(f"{'%r = ' * bool(results)}call {result} @llvm.{name}({', '.join(arguments)})"
                 + strict)
    lines += [f"store {result} %r, ptr addrspace(1) %out"] * bool(results)
    is_shader = re.match(SHADERS, name)
    convention = "amdgpu_ps" if is_shader else "amdgpu_kernel" if is_uniform else ""
    place = "inreg " * (convention != "amdgpu_kernel")
    label = (f"{name} {', '.join(dict.fromkeys([result, *parameters]))} {list(fixed.values())} "
             f"{'uniform' if is_uniform else 'divergent'}")
    return Case(label, "\n  ".join([
        f"define {convention} void @f(ptr addrspace(1) {place}%out, ptr addrspace(4) {place}%in)"
        f"{strict} {{", *lines, "ret void\n}\n"]), "amdpal" if is_shader else "amdhsa")


def cases(only: str) -> Iterator[Case]:
    include = llvm_config("--includedir")
    records = json.loads(subprocess.check_output(
        [llvm_config("--bindir") + "/llvm-tblgen", "--dump-json", "-I", include,
         include + "/llvm/IR/Intrinsics.td"]))
    for key in records["!instanceof"]["Intrinsic"]:
        intrinsic = records[key]
        name = intrinsic["LLVMName"].removeprefix("llvm.") or key[4:].replace("_", ".")
        if (intrinsic["TargetPrefix"] not in ("", "amdgcn") or re.search(INTERNAL, name) or
                not re.search(only, name)):
            continue
        results, parameters, properties = (
            [records[part["def"]] for part in intrinsic[field]]
            for field in ("RetTypes", "ParamTypes", "IntrProperties"))
        places = [own["ArgNo"] - 1 for own in properties if "ImmArg" in own["!superclasses"]]
        slots = [ty["VT"]["def"] for ty in results + parameters if ty["isAny"]]
        for overloaded in dict.fromkeys(overloads(name, slots)):
            chosen = iter(overloaded)
            returned, passed = ([spelled(ty, chosen, overloaded) for ty in part]
                                for part in (results, parameters))
            # Matrices and buffers have so many forms that one setting of their modifiers must do.
            settings = [{index: immediate(name, index, returned, passed, usual) for index in places}
                        for usual in (0, int(not re.search("mma|buffer", name)))]
            for fixed in settings[:1 + (settings[0] != settings[1])]:
                for is_uniform in True, False:
                    yield call(name, returned, passed, fixed, is_uniform)
