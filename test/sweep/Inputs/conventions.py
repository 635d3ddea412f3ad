"""Links a caller from one selector to a callee from the other, and runs them.

Every argument and result must arrive with the bytes that it was sent with, in each lane."""

import argparse
import itertools
import random
import re
import subprocess
import sys
from pathlib import Path

# Those that `wavesel run` executes.
CHIPS = ["gfx600", "gfx700", "gfx803", "gfx900", "gfx942", "gfx1030", "gfx1100", "gfx1201"]
CONVENTIONS = ["ccc", "fastcc", "coldcc", "amdgpu_gfx"]
# SelectionDAG loses bits of a vector like <2 x i48> even in a call of its own.
TYPES = ["i1", "i8", "i16", "i24", "i32", "i48", "i64", "i96", "i128", "i200", "i1089", "half",
         "bfloat", "float", "double", "fp128", "ptr", "ptr addrspace(3)", "ptr addrspace(8)",
         "<1 x i16>", "<8 x i1>", "<2 x i8>", "<3 x i8>", "<4 x i8>", "<2 x i16>", "<3 x i16>",
         "<5 x i16>", "<2 x i24>", "<40 x i24>", "<2 x half>", "<3 x half>",
         "<1 x bfloat>", "<2 x bfloat>", "<3 x bfloat>", "<8 x bfloat>", "<3 x float>",
         "<13 x i32>", "<33 x i32>", "<3 x double>", "<17 x i64>", "<2 x ptr>", "<2 x i128>",
         "<2 x ptr addrspace(3)>", "[3 x i8]", "[40 x i32]", "<{i8, half, i64}>",
         "<{bfloat, <2 x bfloat>}>", "<{i32, i600}>"]
WAYS = ["plain", "stack", "inreg", "signext", "zeroext", "stack signext", "stack zeroext", "byval",
        "tail", "musttail", "variadic"]
LANES, SLOT = 2, 256
HSA = "-mtriple=amdgcn-amd-amdhsa"
GLOBAL = "ptr addrspace(1)"


def bits_of(ty):
    if found := re.fullmatch(r"[<\[](\d+) x (.*)[>\]]", ty):
        return int(found[1]) * bits_of(found[2])
    if ty.startswith("<{"):
        return sum(map(bits_of, ty[2:-2].split(", ")))
    return {"half": 16, "bfloat": 16, "float": 32, "double": 64, "fp128": 128, "ptr": 64,
            "ptr addrspace(3)": 32, "ptr addrspace(8)": 128}.get(ty) or int(ty[1:])


def applies(way, convention, ty):
    if way.endswith("ext"):
        return ty in ("i1", "i8", "i16", "i24")
    if way == "musttail":
        return convention != "coldcc"
    if way == "variadic":
        return convention == "ccc" and bits_of(ty) % 32 == 0
    # SelectionDAG has no stack slot for a scalar argument.
    return way != "inreg" or bits_of(ty) <= 64


class Call:
    """The callee stores its argument in the second slot, and returns the first."""

    def __init__(self, number, way, convention, ty):
        self.name, self.way, self.convention, self.ty = f"f{number}", way, convention, ty
        attribute = way.split()[-1]
        self.extension = {"signext": "sext", "zeroext": "zext"}.get(attribute)
        self.result = f"{attribute} {ty}" if self.extension else ty
        self.passed = {"inreg": f"{ty} inreg", "byval": f"ptr addrspace(5) byval({ty})"}.get(
            way, f"{ty} {attribute}" if self.extension else ty)
        # 29 registers go before, so that a value straddles the last one.
        self.before = ["[29 x i32] zeroinitializer"] * way.startswith("stack")

    def group(self):
        """Those of one group share a program."""
        return ("graphics" if self.convention == "amdgpu_gfx" else
                "scalars" if self.way == "inreg" else "others")

    def store(self, value, place):
        if not self.extension:
            return f"store {self.ty} {value}, {GLOBAL} {place}, align 16\n"
        return (f"{value}.wide = {self.extension} {self.ty} {value} to i32\n"
                f"store i32 {value}.wide, {GLOBAL} {place}\n")

    def head(self, name):
        last = "..." if self.way == "variadic" else f"{self.passed} %x, i32 %after"
        parameters = [f"{GLOBAL} %p", *["[29 x i32] %before"] * len(self.before), last]
        return f"hidden {self.convention} {self.result} @{name}({', '.join(parameters)})"

    def call(self, name, place, value):
        ty = f"({GLOBAL}, ...) " * (self.way == "variadic")
        arguments = [f"{GLOBAL} {place}", *self.before, f"{self.passed} {value}", "i32 77"]
        return f"call {self.convention} {self.result} {ty}@{name}({', '.join(arguments)})\n"

    def callee(self):
        text, value = "", "%x"
        if self.way == "byval":
            text, value = f"%y = load {self.ty}, ptr addrspace(5) %x\n", "%y"
        if self.way == "variadic":
            text = ("%own = alloca ptr, addrspace(5)\n"
                    "%list = addrspacecast ptr addrspace(5) %own to ptr\n"
                    "call void @llvm.va_start(ptr %list)\n%at = load ptr, ptr %list\n"
                    f"%x = load {self.ty}, ptr %at, align 4\n"
                    f"%next = getelementptr {self.ty}, ptr %at, i32 1\n"
                    "%after = load i32, ptr %next\n")
        return (f"define {self.head(self.name)} {{\n{text}"
                f"%q = getelementptr i8, {GLOBAL} %p, i32 {SLOT}\n{self.store(value, '%q')}"
                f"%last = getelementptr i8, {GLOBAL} %q, i32 {SLOT - 4}\n"
                f"store i32 %after, {GLOBAL} %last\n"
                f"%r = load {self.ty}, {GLOBAL} %p, align 16\nret {self.ty} %r\n}}\n")

    def caller(self):
        """Sends the first slot, and stores the result in the third."""
        text, name, value = f"declare {self.head(self.name)}\n", self.name, "%x"
        if self.way.endswith("tail"):
            name += ".forward"
            text += (f"define {self.head(name)} {{\n%r = {self.way} "
                     f"{self.call(self.name, '%p', '%x')}ret {self.ty} %r\n}}\n")
        text += (f"define hidden void @{self.name}.caller({GLOBAL} %p) {{\n"
                 f"%first = call {GLOBAL} @llvm.amdgcn.readfirstlane.p1({GLOBAL} %p)\n"
                 f"%x = load {self.ty}, {GLOBAL} {'%first' if self.way == 'inreg' else '%p'}"
                 ", align 16\n")
        if self.way == "byval":
            value = "%copy"
            text += (f"%copy = alloca {self.ty}, addrspace(5)\n"
                     f"store {self.ty} %x, ptr addrspace(5) %copy\n")
        return (f"{text}%r = {self.call(name, '%p', value)}"
                f"%q = getelementptr i8, {GLOBAL} %p, i32 {2 * SLOT}\n{self.store('%r', '%q')}"
                "ret void\n}\n")

    def slots(self, generator):
        """One lane's bytes, before and after. No float among them is a NaN or a denormal."""
        bits = bits_of(self.ty)
        value = int.from_bytes(bytes(generator.randrange(0x21, 0x3c) | generator.choice([0, 0x80])
                                     for _ in range(SLOT)), "little") % (1 << bits)
        sent = value.to_bytes(SLOT, "little")
        if self.extension == "sext" and value >> bits - 1:
            value += (1 << 32) - (1 << bits)
        received = value.to_bytes(SLOT, "little")
        return sent + bytes(2 * SLOT), sent + received[:-4] + b"M\0\0\0" + received


def kernel(calls):
    lines = [f"define amdgpu_kernel void @k({GLOBAL} %all) {{",
             "%lane = call i32 @llvm.amdgcn.workitem.id.x()"]
    for n, call in enumerate(calls):
        lines += [f"%p{n} = getelementptr [{LANES} x [{3 * SLOT} x i8]], {GLOBAL} %all, i32 {n}, "
                  "i32 %lane", f"call void @{call.name}.caller({GLOBAL} %p{n})"]
    return "\n".join([*lines, "ret void\n}",
                      *(f"declare hidden void @{call.name}.caller({GLOBAL})" for call in calls)])


def run(*command, text=None):
    process = subprocess.run(command, input=text, text=True, capture_output=True, timeout=300)
    if process.returncode:
        sys.exit(f"{' '.join(map(str, command))}: {(process.stderr or process.stdout)[:600]}")
    return process.stdout


def disagreements(calls, chip, options):
    work, generator = options.work, random.Random(0)
    lanes = [[call.slots(generator)] * LANES if call.way == "inreg" else
             [call.slots(generator) for _ in range(LANES)] for call in calls]
    (work / "input").write_bytes(b"".join(before for own in lanes for before, _ in own))
    modules = {"caller": "".join(call.caller() for call in calls),
               "callee": "".join(call.callee() for call in calls)}
    compilers = {"wavesel": options.llc, "dag": ["llc"]}
    target = [f"-mcpu={chip}", "-filetype=obj", "-o"]
    run("llc", HSA, *target, work / "kernel.o", text=kernel(calls))
    for (side, text), (name, llc) in itertools.product(modules.items(), compilers.items()):
        code = work / f"{side}.{name}.o"
        if calls[0].group() != "graphics":
            run(*llc, HSA, *target, code, text=text)
            continue
        # HSA has no graphics convention, and only its objects can be linked.
        assembly = run(*llc, "-mtriple=amdgcn--", f"-mcpu={chip}", text=text)
        run("llvm-mc", "-triple=amdgcn-amd-amdhsa", *target, code,
            text=re.sub(r".*\.amd_amdgpu_isa.*", "", assembly))
    # Without flat scratch, SelectionDAG passes scalars in the descriptor of the stack.
    is_one_way = calls[0].group() == "scalars" and not re.match("gfx(9[45]|1[12])", chip)
    for caller, callee in [("wavesel", "dag"), ("dag", "wavesel")][:2 - is_one_way]:
        run("ld.lld", "-shared", work / f"caller.{caller}.o", work / f"callee.{callee}.o",
            work / "kernel.o", "-o", work / "program")
        output = run("wavesel", "run", work / "program", f"--grid={LANES}", "--max-steps=20000000",
                     f"x8[]:@{work}/input")
        memory = bytes(int(byte, 16) for byte in re.search(r"\]:(.*)", output)[1].split(","))
        for n, (call, own) in enumerate(zip(calls, lanes)):
            wanted = b"".join(after for _, after in own)
            if memory[n * len(wanted):(n + 1) * len(wanted)] != wanted:
                yield f"{chip}: {caller} calls {callee}: {call.convention} {call.way} {call.ty}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mcpu", action="append")
    parser.add_argument("--only", default="", help="a regular expression for 'CONVENTION WAY TYPE'")
    parser.add_argument("--every", type=int, default=1, metavar="N",
                        help="take every Nth call, and others on each chip")
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("llc", nargs="+", help="the compiler and its flags, after --")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    calls = [Call(n, way, convention, ty) for n, (convention, way, ty)
             in enumerate(itertools.product(CONVENTIONS, WAYS, TYPES))
             if applies(way, convention, ty)
             and re.search(options.only, f"{convention} {way} {ty}")]

    count = failed = 0
    for turn, chip in enumerate(options.mcpu or CHIPS):
        # Before gfx9, no selector finds the flat address of a function's stack.
        own = [call for call in calls[turn % options.every::options.every]
               if call.way != "variadic" or not re.match("gfx[678]", chip)]
        count += len(own)
        for _, alike in itertools.groupby(sorted(own, key=Call.group), Call.group):
            for line in disagreements(list(alike), chip, options):
                failed += 1
                print(line, flush=True)
    print(f"{count} calls, {failed} disagree")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
