"""Kernels of those expressions, with branches, loops, calls, memory and moves between lanes."""

import random
import struct

from fuzz_idioms import LONG, Idioms
from fuzz_values import BOOL, INT, Type, Value

LANES, SLOTS = 24, 8  # Each lane has this many results of 16 bytes.
INTEGERS = 4096  # The input has floats before this byte, and any bits after it.
CONTEXT = "i32 %id, ptr addrspace(1) %own, ptr addrspace(1) %from, ptr addrspace(4) %uniform"
TIGHT = ['"amdgpu-num-vgpr"="32"', '"amdgpu-num-sgpr"="48"', ""]
PALETTES = ["i1 i1 i32 i32 i64", "i1 i1 i32 i16 float", "i1 float float i32", "i1 half i16 i32",
            "half 2xhalf float i32", "i16 2xi16 i32", "i8 4xi8 i16 i32", "float 2xfloat double i64",
            "bfloat 2xbfloat float i16", "i1 2xi1 2xi32 i64"]


def input_bytes() -> bytes:
    """Each half of the floats is moderate, and so is each float and double that they make."""
    draw = random.Random(0)
    halves = [draw.choice([draw.randrange(0x3000, 0x4800) | draw.getrandbits(1) << 15] * 6
                          + [0, 0x8000, 0x3f80, 0x3c00]) for _ in range(INTEGERS // 2)]
    words = [draw.choice([draw.getrandbits(32)] * 5 + [draw.getrandbits(3), 0, 2**31, 2**32 - 1])
             for _ in range(INTEGERS // 4)]
    return struct.pack(f"<{len(halves)}H{len(words)}I", *halves, *words)


class Kernel(Idioms):
    """Takes an output, and the input in global and in constant memory."""

    def __init__(self, seed: int, generation: int):
        super().__init__(random.Random(seed), has_half_fma=generation >= 8)
        draw = self.draw
        self.name, self.generation = f"k{seed}", generation
        self.uniformity = draw.choice([0, 0.2, 0.2, 0.6, 0.95])
        self.block, self.stores, self.is_callee = "%start", 0, False
        self.callees: list[str] = []
        self.makers = self.makers * 3 + draw.sample(
            [self.branch, self.loop, self.switch, self.callee, self.gather, self.through_memory,
             self.across_lanes, self.native], draw.randint(0, 5))
        if seed % 4 == 2:
            self.types += [INT] * 4
            idioms = draw.sample([self.dot_product, self.limbs, self.rotation, self.packed_bytes,
                                  self.differences], 2)
            self.makers += 6 * idioms
            for idiom in idioms:
                self.store(idiom(INT, 1) or self.leaf(INT))
        if seed % 8 == 3:
            self.store(self.thicket())
        is_crowded = draw.random() < 0.05
        results = [self.any(self.some_type(), 3 if is_crowded else draw.randint(2, 5))
                   for _ in range(30 if is_crowded else draw.choice([1, 2, 3, 6]))]
        for result in reversed(results):
            self.store(result)
        cells = [f"  store <8 x i32> splat (i32 19088743), ptr addrspace({space}) %cells{space}"
                 for space in (3, 5) if any(f"%cells{space}" in line for line in self.lines)]
        self.text = "\n".join([
            f"@{self.name}.lds = addrspace(3) global [{32 * LANES} x i8] poison, align 32",
            f"define amdgpu_kernel void @{self.name}(ptr addrspace(1) noalias %out, "
            "ptr addrspace(1) noalias %in, ptr addrspace(4) noalias %uniform) "
            f"{draw.choice(TIGHT) if is_crowded and not self.callees else ''} {{",
            "start:",
            "  %cells5 = alloca [32 x i8], align 32, addrspace(5)",
            "  %id = call i32 @llvm.amdgcn.workitem.id.x()",
            f"  %cells3 = getelementptr [32 x i8], ptr addrspace(3) @{self.name}.lds, i32 %id",
            "  %from = getelementptr i64, ptr addrspace(1) %in, i32 %id",
            f"  %own = getelementptr [{16 * SLOTS} x i8], ptr addrspace(1) %out, i32 %id",
            *cells, *self.lines, "  ret void", "}", *self.callees, ""])

    def some_type(self) -> Type:
        return self.any_type() or INT

    def thicket(self) -> Value:
        """Mixes many short, alike computations on few types, whose folds get in the way."""
        self.twinning, self.uniformity = 0.6, self.draw.choice([0, 0, 0.7, 1, 1])
        self.types = [Type(name, int(count or 1)) for count, _, name in (
            word.rpartition("x") for word in self.draw.choice(PALETTES).split())]
        self.makers += [self.test_bits] * 12 * (BOOL in self.types)
        values = [self.any(self.draw.choice(self.types), 2) for _ in range(24)]
        total = Value(LONG, "0")
        for value in values + [twin for twin in self.twins if twin in self.known]:
            if value.type.bits <= 64:
                whole = Type(f"i{value.type.bits}")
                bits = self.emit(whole, f"bitcast {self.number(value)} to {whole}")
                total = self.binary("add", self.with_number("mul", total, 33),
                                    self.resize(bits, LONG, self.pick("zext sext")))
        return total

    def offset(self, space: int, base: str, index: object, stride: str = "i8") -> Value:
        pointer = Type(f"ptr addrspace({space})")
        return self.emit(pointer, f"getelementptr {stride}, {pointer} {base}, {index}")

    def source(self, own: Type, start: int) -> tuple[int, str]:
        space, base = (4, "%uniform") if self.draw.random() < self.uniformity else (1, "%from")
        return space, self.offset(space, base, f"i32 {start + INTEGERS * (not own.is_float)}").name

    def leaf(self, own: Type) -> Value:
        if self.draw.random() < 0.17:
            return self.constant(own)
        space, at = self.source(own, 4 * self.draw.randrange(32))
        return self.emit(own, f"load {own}, ptr addrspace({space}) {at}, align 4")

    def store(self, value: Value) -> None:
        if value.type.width == 1:
            wide = value.type.of("i8")
            value = self.emit(wide, f"{self.pick('zext sext')} {value} to {wide}")
        at = self.offset(1, "%own", f"i32 {self.stores % SLOTS * 16}")
        self.lines.append(f"  store {self.number(value)}, {at}, align 16")
        self.stores += 1

    def enter(self, label: str, known: tuple[Value, ...]) -> None:
        self.lines.append(f"{label[1:]}:")
        self.block, self.known = label, known

    def sides(self, own: Type, depth: int, labels: list[str], end: str, edges: list[str]) -> Value:
        known = self.known
        for label in labels:
            self.enter(label, known)
            result = self.second(own, depth + 1)
            if self.draw.random() < 0.3:
                self.store(result)
            edges.append(f"[{result.name}, {self.block}]")
            self.lines.append(f"  br label {end}")
        self.enter(end, known)
        return self.emit(own, f"phi {own} {', '.join(edges)}")

    def branch(self, own: Type, depth: int) -> Value:
        holds, end = self.any(BOOL, depth), self.fresh("b")
        labels = [self.fresh("b") for _ in range(self.draw.randint(1, 2))]
        edges = [f"[{self.second(own, depth).name}, {self.block}]"] if len(labels) == 1 else []
        self.lines.append(f"  br {holds}, label {labels[0]}, label {[*labels, end][1]}")
        return self.sides(own, depth, labels, end, edges)

    def switch(self, own: Type, depth: int) -> Value:
        labels = [self.fresh("b") for _ in range(self.draw.randint(2, 4))]
        cases = " ".join(f"i32 {number}, label {labels[1 + at % (len(labels) - 1)]}"
                         for at, number in enumerate(self.draw.sample(range(8), 5)))
        self.lines.append(f"  switch {self.index(7)}, label {labels[0]} [{cases}]")
        return self.sides(own, depth - 1, labels, self.fresh("b"), [])

    def loop(self, own: Type, depth: int) -> Value:
        """Carries two values for up to four trips, and may leave in the middle of one."""
        types = [own, self.some_type(), INT]
        starts = [self.any(kind, depth - 1).name for kind in types[:2]] + ["0"]
        trips, before = self.index(3), self.block
        head, rest, end = (self.fresh("b") for _ in range(3))
        phis = [Value(kind, self.fresh()) for kind in types]
        self.lines.append(f"  br label {head}")
        self.enter(head, (*self.known, *phis, *phis))
        at = len(self.lines)
        early = self.any(own, depth)
        leaves = self.any(BOOL, depth) if self.draw.random() < 0.5 else "i1 false"
        middle, known = self.block, self.known
        self.lines.append(f"  br {leaves}, label {end}, label {rest}")
        self.enter(rest, known)
        steps = [self.binary("fadd" if phi.type.is_float else "xor", phi, self.any(phi.type, depth))
                 for phi in phis[:2]] + [self.with_number("add", phis[2], 1)]
        goes_on, last = self.binary("icmp ult", phis[2], trips), self.block
        self.lines.append(f"  br {goes_on}, label {head}, label {end}")
        self.lines[at:at] = [
            f"  {phi.name} = phi {phi.type} [{start}, {before}], [{step.name}, {last}]"
            for phi, start, step in zip(phis, starts, steps)]
        self.enter(end, known)
        return self.emit(own, f"phi {own} [{early.name}, {middle}], [{steps[0].name}, {last}]")

    def callee(self, own: Type, depth: int) -> Value | None:
        if self.is_callee:
            return None
        given = [self.any(kind, depth - 1) for kind in (own, self.some_type(), self.some_type())]
        taken = tuple(Value(value.type, self.fresh()) for value in given)
        outer = self.lines, self.block, self.known
        self.lines, self.is_callee = [], True
        self.enter("%start", taken)
        self.lines.append(f"  ret {self.any(own, depth)}")
        head = f"{self.pick('ccc fastcc amdgpu_gfx')} {own} @{self.name}.{self.fresh()[1:]}"
        self.callees += [f"define internal {head}({', '.join(map(str, taken))}, {CONTEXT}) "
                         "noinline convergent {", *self.lines, "}"]
        self.is_callee = False
        self.lines, self.block, self.known = outer
        return self.emit(own, f"call {head}({', '.join(map(str, given))}, {CONTEXT})")

    def gather(self, own: Type, depth: int) -> Value | None:
        if own.width == 1:
            return None
        kind = Type(self.pick("i8 i16 i32 i64"))
        index = self.with_number(self.pick("ashr lshr"), self.any(kind, depth), kind.width - 6)
        space, base = self.source(own, INTEGERS // 2)
        at = self.offset(space, base, self.with_number("add", index, self.draw.choice([0, 5, -20])),
                         self.pick("i16 i32 i64"))
        return self.number(self.emit(own, f"load {own}, {at}, align 2"))

    def through_memory(self, own: Type, depth: int) -> Value | None:
        """Stores one integer in the lane's LDS or stack, and loads another."""
        def fits(kind: Type) -> bool:
            return not kind.is_float and kind.width > 1 and kind.bits in (8, 16, 32, 64, 128)

        def place(kind: Type) -> str:
            size = kind.bits // 8
            at = self.offset(space, f"%cells{space}", f"i32 {self.draw.randrange(0, 17, size)}")
            if self.draw.random() < 0.5:
                at = self.offset(space, at.name, self.index(16 - size))
            return f"{at}, align {size}"
        if self.is_callee or not fits(own):
            return None
        space, stored = self.draw.choice([3, 5]), self.any(self.any_type(fits) or own, depth)
        self.lines.append(f"  store {stored}, {place(stored.type)}")
        return self.emit(own, f"load {own}, {place(own)}")

    def across_lanes(self, own: Type, depth: int) -> Value | None:
        if own in (BOOL, Type("i64")):
            lanes = self.call(Type("i64"), "amdgcn.ballot", self.any(BOOL, depth))
            return self.with_number("icmp ne", lanes, 0) if own == BOOL else lanes
        if own.width < 16 or own.bits % 16:
            return None
        if self.generation < 8 or self.draw.random() < 0.5:
            return self.call(own, "amdgcn.readfirstlane", self.any(own, depth))
        return self.call(own, "amdgcn.update.dpp", self.second(own, 0), self.any(own, depth),
                         f"i32 {self.pick('177 78 257 273 289 320')}", f"i32 {self.pick('15 5')}",
                         f"i32 {self.pick('15 6')}", f"i1 {self.pick('true false')}")

    def native(self, own: Type, depth: int) -> Value | None:
        """The chip's own operations. Each name is followed by its number of operands."""
        if own == Type("half", 2):
            name, source = "cvt.pkrtz2", Type("float")
        elif own == INT:
            name, source = self.pick("mul.u242 mul.i242 mulhi.u242 alignbyte3 sffbh1"), own
        elif own == Type("float"):
            name, source = self.pick("fmed33 fract1 frexp.mant1 fmul.legacy2"), own
        else:
            return None
        return self.call(own, f"amdgcn.{name[:-1]}", *(
            self.number(self.second(source, depth + 1)) for _ in range(int(name[-1]))))
