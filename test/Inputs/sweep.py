"""Prints seeded random functions that each make one access that the chip supports.

The access varies in its space, type, uniform or divergent operands, offset shape and constant.
"""

import argparse
import random
import re

# The last offset that each immediate field holds, on some chip.
LIMITS = [0, 64, 1020, 2047, 4095, 2**19 - 1, 2**20 - 1, 2**23 - 1, 2**31 - 1, 2**32 - 1]
TYPES = """i8 i16 half bfloat i24 i32 float i48 i64 double i96 i128 i160 i256 ptr ptr@1 ptr@3 ptr@8
    2xi8 3xi8 4xi8 7xi8 16xi8 2xi16 3xi16 4xhalf 5xi16 8xbfloat 2xi32 3xfloat 4xi32 5xi32 7xi32
    8xfloat 13xi32 16xi32 32xi32 2xi64 3xdouble 2xptr@1 3xptr@3 i1 i7 8xi1 3xi24""".split()
ATOMICS = "swap add sub smin umin smax umax and or xor inc dec cmpswap".split()
RMW = "xchg add sub min umin max umax and or xor uinc_wrap udec_wrap".split()


def spell(code):
    code = re.sub(r"@(\d)", r" addrspace(\1)", code)
    return re.sub(r"^(\d+)x(.*)", r"<\1 x \2>", code)


def generation(chip):
    old = {"tahiti": 6, "bonaire": 7, "kaveri": 7, "fiji": 8, "stoney": 8}
    return old.get(chip) or int(chip[3:-2])


class Function:
    def __init__(self, rng, chip):
        self.rng = rng
        self.chip = chip
        self.params = []
        self.body = []

    def param(self, ty, uniform=0.5):
        name = f"%a{len(self.params)}"
        self.params.append(f"{ty}{' inreg' * (self.rng.random() < uniform)} {name}")
        return name

    def value(self, text):
        name = f"%v{len(self.body)}"
        self.body.append(f"{name} = {text}")
        return name

    def constant(self, align):
        near = self.rng.choice(LIMITS) + self.rng.choice([-4, -1, 0, 1, 2, 4, 5])
        if self.rng.random() < 0.2:
            near = -near
        return near // align * align

    def offset32(self, align):
        """A 32-bit offset: a constant, a register, or a chain of adds of both."""
        def small():
            return (self.constant(align) + 2**31) % 2**32 - 2**31

        if self.rng.random() < 0.2:
            return small()
        x = self.param("i32")
        if self.rng.random() < 0.4:
            x = self.value(f"and i32 {x}, {self.rng.choice([0xFFFC, 0xFF00, 0x7FFFFFF0])}")
        for _ in range(self.rng.choice([0, 1, 1, 2])):
            op = self.rng.choice(["add", "add nuw", "add nsw", "or disjoint"])
            other = self.param("i32") if self.rng.random() < 0.2 else small()
            x = self.value(f"{op} i32 {x}, {other}")
        return x

    def data(self, ty):
        source = self.param("ptr addrspace(1)")
        return self.value(f"load {ty}, ptr addrspace(1) {source}, align 4")

    def keep(self, ty, value):
        self.body.append(f"store {ty} {value}, ptr addrspace(1) {self.param('ptr addrspace(1)')}")

    def pointer(self, space, align):
        ty = f"ptr addrspace({space})"
        p = self.param(ty)
        for _ in range(self.rng.choice([0, 1, 1, 2, 3])):
            flags = self.rng.choice(["", "inbounds ", "nuw ", "inbounds nuw "])
            if space == 6:
                index = f"i32 {self.offset32(align)}"
            elif self.rng.random() < 0.5:
                index = f"i64 {self.constant(align)}"
            else:
                extend = self.rng.choice(["zext", "zext", "sext"])
                index = "i64 " + self.value(f"{extend} i32 {self.offset32(align)} to i64")
            element = self.rng.choice(["i8", "i8", "i32", "[3 x i32]"])
            p = self.value(f"getelementptr {flags}{element}, {ty} {p}, {index}")
        return f"{ty} {p}"

    def pointer_access(self):
        space = self.rng.choice([1, 1, 4, 4, 6] + [0] * (generation(self.chip) > 6))
        kind = self.rng.choice(["load", "store", "atomic"]) if space < 2 else "load"
        if kind == "atomic":
            ty = self.rng.choice(["i32", "i64"])
            at, operand = self.pointer(space, 8), self.param(ty)
            order = self.rng.choice(["monotonic", 'syncscope("agent") acquire'])
            # Before gfx9 a shader cannot find the scratch aperture, which LLVM would test for.
            hint = ", !noalias.addrspace !{i32 5, i32 6}" * (generation(self.chip) < 9)
            if self.rng.random() < 0.2:
                pair = self.value(f"cmpxchg {at}, {ty} {operand}, {ty} 7 {order} monotonic{hint}")
                old = self.value(f"extractvalue {{{ty}, i1}} {pair}, 0")
            else:
                op = self.rng.choice(RMW)
                old = self.value(f"atomicrmw {op} {at}, {ty} {operand} {order}{hint}")
            if self.rng.random() < 0.5:
                self.keep(ty, old)
            return
        ty, align = spell(self.rng.choice(TYPES)), self.rng.choice([1, 2, 4, 4, 4, 16])
        volatile = "volatile " * (self.rng.random() < 0.1)
        at = f"{self.pointer(space, self.rng.choice([1, align]))}, align {align}"
        if kind == "store":
            self.body.append(f"store {volatile}{ty} {self.data(ty)}, {at}")
        else:
            self.keep(ty, self.value(f"load {volatile}{ty}, {at}"))

    def scalar_buffer_access(self):
        ty = spell(self.rng.choice(TYPES))
        resource, offset = self.param("<4 x i32>", 0.8), self.offset32(self.rng.choice([1, 4, 4]))
        self.keep(ty, self.value(f"call {ty} @llvm.amdgcn.s.buffer.load(<4 x i32> {resource}, "
                                 f"i32 {offset}, i32 {self.rng.choice([0, 0, 1])})"))

    def buffer_access(self):
        rng = self.rng
        family, resource = rng.choice([("", "<4 x i32>"), ("ptr.", "ptr addrspace(8)")])
        layout = rng.choice(["raw", "raw", "struct"])
        place = [f"{resource} {self.param(resource, 0.8)}"]
        if layout == "struct":
            place.append(f"i32 {rng.choice([0, self.param('i32')])}")
        place.append(f"i32 {self.offset32(rng.choice([1, 4, 4]))}")
        place.append(f"i32 {rng.choice([0, 0, 64, 4096, self.param('i32', 0.8)])}")

        kinds = ["buffer.{}", "buffer.{}", "atomic"]
        if self.chip != "gfx1250":
            kinds += ["buffer.{}.format", "tbuffer.{}"]
        kind = rng.choice(kinds)
        callee = f"@llvm.amdgcn.{layout}.{family}"
        if kind == "atomic":
            op, ty = rng.choice(ATOMICS), rng.choice(["i32", "i64"])
            values = [f"{ty} {self.param(ty)}" for _ in range(1 + (op == "cmpswap"))]
            arguments = ", ".join(values + place + [f"i32 {rng.choice([0, 2])}"])
            old = self.value(f"call {ty} {callee}buffer.atomic.{op}({arguments})")
            if rng.random() < 0.5:
                self.keep(ty, old)
            return

        ty = spell(rng.choice(TYPES))
        if kind != "buffer.{}":
            element = rng.choice(["float"] + ["i32"] * kind.startswith("t")
                                 + ["half"] * (generation(self.chip) > 7))
            ty = spell(rng.choice(["", "2x", "3x", "4x"]) + element)
        place += ["i32 22"] * kind.startswith("t") + [f"i32 {rng.choice([0, 0, 1, 2, 3])}"]
        if rng.random() < 0.5:
            arguments = ", ".join([f"{ty} {self.data(ty)}"] + place)
            self.body.append(f"call void {callee}{kind.format('store')}({arguments})")
        else:
            arguments = ", ".join(place)
            self.keep(ty, self.value(f"call {ty} {callee}{kind.format('load')}({arguments})"))

    def text(self, name):
        lines = [f"define amdgpu_cs void @{name}({', '.join(self.params)}) {{"]
        return "\n".join(lines + [f"  {line}" for line in self.body] + ["  ret void", "}"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--mcpu", required=True)
    parser.add_argument("--kind", choices=["pointer", "buffer", "all"], default="all")
    args = parser.parse_args()

    buffers = [Function.buffer_access, Function.buffer_access, Function.scalar_buffer_access]
    pointers = [Function.pointer_access] * 2
    kinds = {"pointer": pointers, "buffer": buffers, "all": pointers + buffers}[args.kind]
    print('target triple = "amdgcn-amd-amdpal"')
    for index in range(args.count):
        rng = random.Random(f"{args.seed} {args.mcpu} {index}")
        function = Function(rng, args.mcpu)
        rng.choice(kinds)(function)
        print(function.text(f"f{index}"))


if __name__ == "__main__":
    main()
