"""Random accesses of odd types, and atomics, in every address space, under divergent control.

Each lane has an area of its own in each space, so the order of the lanes does not matter. They
meet only in counters whose updates commute, and after a barrier, where a lane reads what those
before it have left.
"""

import random
import re
from dataclasses import dataclass

from fuzz_program import SLOTS, Program
from fuzz_types import Type

LANES = 70  # More than one wave of either size.
AREA = 64  # bytes
FLAT, GLOBAL, LOCAL, CONSTANT, PRIVATE, LOW, BUFFER = 0, 1, 3, 4, 5, 6, 7
TYPES = [*(Type(width) for width in [8, 8, 16, 16, 24, 32, 32, 32, 40, 48, 56, 64, 64, 96, 128]),
         *(Type(width, count) for width in [8, 16, 32, 64] for count in [2, 3, 4, 5, 7, 8]
           if width * count <= 256)]
COMMUTING = ["add", "sub", "or", "xor", "umax", "max", "min"]
UPDATES = [*COMMUTING, "xchg", "and", "umin"]
# LLVM cannot lower these on a buffer's pointer.
RARE_UPDATES = ["nand", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat"]
SCOPES = ["", 'syncscope("agent") ', 'syncscope("workgroup") ']
HINTS = ", !amdgpu.no.fine.grained.memory !{}, !amdgpu.no.remote.memory !{}"
RAW_BUFFER = 0x31027000


@dataclass
class Pointer:
    space: int
    name: str
    align: int = 16

    def __str__(self) -> str:
        return f"ptr addrspace({self.space}) {self.name}"


class Generator:
    """The variable %d differs between lanes, and %u only if control flow makes it."""

    def __init__(self, name: str, rng: random.Random, is_gfx6: bool) -> None:
        self.rng, self.out = rng, Program(name, LANES, reads_low=True)
        # gfx6 has no flat pointers, and LLVM forgets there that a buffer needs alignment.
        self.spaces = rng.sample([GLOBAL, LOCAL, PRIVATE] + [BUFFER] * (not is_gfx6),
                                 rng.randint(1, 3))
        self.flat = [space for space in self.spaces if space != BUFFER and not is_gfx6]
        self.areas: dict[int, Pointer] = {}
        self.counting = rng.choice(COMMUTING)
        self.counter = Pointer(LOCAL, f"@{name}.counter")

    def differently(self, device: str, host: str) -> str:
        name = self.out.fresh()
        self.out.device.append(f"{name} = {device}")
        self.out.host.append(f"{name} = {host}")
        return name

    def cast(self, p: Pointer, space: int) -> Pointer:
        return Pointer(space, self.differently(f"addrspacecast {p} to ptr addrspace({space})",
                                               f"freeze {p}"), p.align)

    def step(self, p: Pointer, offset: str, multiple: int) -> Pointer:
        # An offset of zero is as rare here as it is after opt.
        if offset == "0" and self.rng.random() < 0.999:
            return p
        flags = self.rng.choice(["", "inbounds", "inbounds nuw"] if offset[0] != "-" else [""])
        name = self.out.value(f"getelementptr {flags} i8, {p}, i32 {offset}")
        return Pointer(p.space, name, min(p.align, multiple & -multiple or p.align))

    def get(self, variable: str) -> str:
        return self.out.value(f"load i32, ptr addrspace(5) %{variable}")

    def number(self, variable: str = "", mask: int = -1) -> str:
        old = self.get(variable or self.rng.choice("ddu"))
        product = self.out.value(f"mul i32 {old}, {self.rng.getrandbits(31) | 1}")
        shifted = self.out.value(f"lshr i32 {product}, {self.rng.randint(8, 20) * (mask > 0)}")
        return self.out.value(f"and i32 {shifted}, {mask}")

    def condition(self) -> str:
        return self.out.value(f"icmp ne i32 {self.number(mask=self.rng.choice([1, 3]))}, 0")

    def resize(self, value: str, source: Type, t: Type) -> str:
        opcode = ("bitcast" if source == t else "trunc" if source.width > t.width else
                  self.rng.choice(["zext", "sext"]))
        return self.out.value(f"{opcode} {source} {value} to {t}")

    def make(self, t: Type) -> str:
        if self.rng.random() < 0.15:
            return t.splat(self.rng.choice([0, 1, -1, self.rng.getrandbits(64)]))
        if not t.count:
            value = self.resize(self.number(), Type(32), t)
            return self.out.value(f"mul {t} {value}, {t.splat(self.rng.getrandbits(128) | 1)}")
        vector = "zeroinitializer"
        for index in self.rng.sample(range(t.count), min(t.count, 3)):
            element = f"i{t.width} {self.make(Type(t.width))}"
            vector = self.out.value(f"insertelement {t} {vector}, {element}, i32 {index}")
        return vector

    def mix(self, value: str, t: Type, variable: str = "d") -> None:
        for index in range(t.count):
            if t.count <= 4 or self.rng.random() < 0.6:
                self.mix(self.out.value(f"extractelement {t} {value}, i32 {index}"),
                         Type(t.width), variable)
        for low in range(0, 0 if t.count else t.width, 32):
            part = self.resize(self.out.value(f"lshr {t} {value}, {low}"), t, Type(32))
            total = self.out.value(f"add i32 {self.number(variable)}, {part}")
            self.out.emit(f"store i32 {total}, ptr addrspace(5) %{variable}")

    def area(self) -> Pointer:
        if self.flat and self.rng.random() < 0.25:
            return Pointer(FLAT, self.out.value("load ptr, ptr addrspace(5) %cursor"))
        return self.areas[self.rng.choice(self.spaces)]

    def place(self, base: Pointer, size: int, unit: int = 0, variable: str = "") -> Pointer:
        """Where size bytes fit in an area: an index, then a constant."""
        unit = unit or self.rng.choice([1, 2, 4, 4, 4, 8, 16])
        room = (AREA - size) // unit
        mask = (1 << self.rng.randrange((room + 1).bit_length())) - 1
        constant = self.rng.randint(0, room - mask) * unit
        # A base past the place needs a negative offset.
        detour = self.rng.choice([0, 0, 0, mask * unit])
        if mask:
            index = self.out.value(f"mul nuw nsw i32 {self.number(variable, mask)}, {unit}")
            base = self.step(base, index, unit)
        if detour and base.space in (GLOBAL, FLAT, LOCAL) and constant + 2 * detour < AREA:
            return self.step(self.step(base, str(constant + detour), unit), str(-detour), unit)
        return self.step(base, str(constant), constant)

    def access(self, kind: str, t: Type, p: Pointer, value: str = "") -> str:
        volatile = "volatile " * (self.rng.random() < 0.1)
        if kind == "load":
            return self.out.value(f"load {volatile}{t}, {p}, align {p.align}")
        self.out.emit(f"store {volatile}{t} {value}, {p}, align {p.align}")
        return value

    def read_input(self, t: Type) -> None:
        variable = self.rng.choice("du")
        plain = Pointer(GLOBAL, "%in")
        base = self.rng.choice([plain, Pointer(CONSTANT, "%constant"),
                                Pointer(LOW, "%low") if variable == "u" else plain])
        # A 32-bit pointer must be uniform.
        p = self.place(self.step(base, str(16 * self.rng.randrange(100)), 16), t.bits // 8,
                       variable="seed" if base.space == LOW else variable)
        self.mix(self.access("load", t, p), t, variable)

    def ordering(self, orderings: list[str]) -> str:
        return self.rng.choice(SCOPES) + self.rng.choice(["monotonic", "monotonic", *orderings])

    def atomic(self) -> None:
        base, rng = self.area(), self.rng
        t = Type(rng.choice([32, 32, 64] + [8, 16] * (base.space != BUFFER)))
        p = self.place(base, t.bits // 8, t.bits // 8)
        tail = f", align {t.bits // 8}"
        match rng.randrange(6):
            case 0:
                expected = self.access("load", t, p)
                expected = self.out.value(f"select i1 {self.condition()}, {t} {expected}, {t} 5")
                pair = self.out.value(f"cmpxchg {p}, {t} {expected}, {t} {self.make(t)} "
                                      f"{self.ordering(['acq_rel'])} monotonic{tail}")
                self.mix(self.out.value(f"extractvalue {{{t}, i1}} {pair}, 1"), Type(1))
                old = self.out.value(f"extractvalue {{{t}, i1}} {pair}, 0")
            case 1:
                old = self.out.value(f"load atomic {t}, {p} {self.ordering(['acquire'])}{tail}")
                self.out.emit(f"store atomic {t} {self.make(t)}, {p} "
                              f"{self.ordering(['release'])}{tail}")
            case 2 if t.bits >= 32:
                # Small whole numbers, on which all is exact.
                real = "float" if t.bits == 32 else "double"
                a, b = (self.out.value(f"uitofp i32 {self.number(mask=255)} to {real}")
                        for _ in "ab")
                self.out.emit(f"store {real} {a}, {p}{tail}")
                update = rng.choice(["fadd", "fmax", "fmin"])
                old = self.out.value(f"atomicrmw {update} {p}, {real} {b} "
                                     f"{self.ordering([])}{tail}{rng.choice(['', HINTS])}")
                old = self.out.value(f"bitcast {real} {old} to {t}")
            case _:
                update = rng.choice(UPDATES + RARE_UPDATES * (base.space != BUFFER))
                old = self.out.value(f"atomicrmw {update} {p}, {t} {self.make(t)} "
                                     f"{self.ordering(['seq_cst'])}{tail}{rng.choice(['', HINTS])}")
        if rng.random() < 0.7:
            self.mix(old, t)

    def count(self) -> None:
        """All lanes update one place: in LDS, or the last word of the first lane's output."""
        p = self.counter
        if self.rng.random() < 0.5:
            back = self.out.value(f"mul i32 %id, {-8 * SLOTS}")
            p = Pointer(GLOBAL, self.out.value(
                f"getelementptr i8, ptr addrspace(1) {self.out.slot(SLOTS - 1)}, i32 {back}"))
        self.out.value(f"atomicrmw {self.counting} {p}, i32 {self.make(Type(32))} "
                       f'syncscope("agent") monotonic{self.rng.choice(["", HINTS])}')

    def aim(self) -> None:
        """Points the flat pointer at one of two areas."""
        a, b = (self.cast(self.areas[self.rng.choice(self.flat)], FLAT) for _ in "ab")
        chosen = self.out.value(f"select i1 {self.condition()}, {a}, {b}")
        self.out.emit(f"store ptr {chosen}, ptr addrspace(5) %cursor")

    def guarded(self, depth: int, repeats: bool) -> None:
        """A branch around some statements, or a loop of up to four trips over them."""
        start, body, latch, end = (self.out.fresh() for _ in range(4))
        trips, left = self.number(mask=3), self.out.fresh()
        self.out.emit(f"br label {start}\n{start[1:]}:")
        self.out.emit(f"br i1 {self.condition()}, label {body}, label {end}\n{body[1:]}:")
        if repeats:
            self.out.emit(f"{left} = phi i32 [{trips}, {start}], [{left}.next, {latch}]")
        for _ in range(self.rng.randint(1, 3)):
            self.statement(depth + 1)
        self.out.emit(f"br label {latch}\n{latch[1:]}:\n{left}.next = sub i32 "
                      f"{left if repeats else 0}, 1")
        more = self.out.value(f"icmp sge i32 {left}.next, 0")
        self.out.emit(f"br i1 {more}, label {body}, label {end}" if repeats else f"br label {end}")
        self.out.emit(f"{end[1:]}:")

    def statement(self, depth: int = 0) -> None:
        t = self.rng.choice(TYPES)
        size = t.bits // 8
        match self.rng.randrange(14):
            case 0 | 1:
                self.mix(self.access("load", t, self.place(self.area(), size)), t)
            case 2 | 3:
                self.access("store", t, self.place(self.area(), size), self.make(t))
            case 4:
                value = self.access("load", t, self.place(self.area(), size))
                self.access("store", t, self.place(self.area(), size), value)
            case 5 if size <= 8:
                # Neighbours, for the compiler to merge.
                gap = self.rng.choice([1, 1, 2, 3]) * size
                p = self.place(self.area(), gap + size)
                kind, values = self.rng.choice(["load", "store"]), [self.make(t), self.make(t)]
                for value in [self.access(kind, t, p, values[0]),
                              self.access(kind, t, self.step(p, str(gap), gap), values[1])]:
                    self.mix(value, t)
            case 6:
                self.read_input(t)
            case 7 | 8:
                self.atomic()
            case 9:
                self.count()
            case 10 if self.flat:
                self.aim()
            case 11 | 12 | 13 if depth < 2:
                self.guarded(depth, repeats=self.rng.random() < 0.6)

    def open_area(self, space: int) -> None:
        name, out = f"@{self.out.name}.{space}", self.out
        if space == PRIVATE:
            self.areas[space] = Pointer(space, "%stack")
            return
        home = Pointer(GLOBAL if space == BUFFER else space, name)
        linkage = self.rng.choice(["internal ", ""])
        out.variables.append(f"{name} = {linkage}addrspace({home.space}) "
                             f"global [{LANES * AREA} x i8] poison, align 16")
        if space == BUFFER:
            home = Pointer(space, self.differently(
                f"call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc.p7.p1({home}, i16 0, "
                f"i64 {LANES * AREA}, i32 {RAW_BUFFER})", f"freeze {home}"))
        self.areas[space] = self.step(home, out.value(f"mul nuw nsw i32 %id, {AREA}"), AREA)

    def barrier(self) -> None:
        self.out.device += ['fence syncscope("workgroup") release',
                            "call void @llvm.amdgcn.s.barrier()",
                            'fence syncscope("workgroup") acquire']

    def in_lane(self, lane: int, text: str) -> None:
        body, end = self.out.fresh(), self.out.fresh()
        chosen = self.out.value(f"icmp eq i32 %id, {lane}")
        self.out.emit(f"br i1 {chosen}, label {body}, label {end}\n{body[1:]}:\n{text}\n"
                      f"br label {end}\n{end[1:]}:")

    def record(self, p: Pointer, slot: int) -> None:
        for offset in range(0, AREA, 16):
            own = self.step(p, str(offset), offset)
            self.mix(self.access("load", Type(32, 4), own), Type(32, 4))
        self.out.emit(f"store i32 {self.get('d')}, ptr addrspace(1) {self.out.slot(slot)}")

    def build(self) -> Program:
        out, wide = self.out, Type(32, 4)
        for variable in "d", "u", "seed":
            out.emit(f"%{variable} = alloca i32, addrspace(5)")
        out.emit(f"%cursor = alloca ptr, addrspace(5)\n"
                 f"%stack = alloca [{AREA // 4} x i32], align 16, addrspace(5)")
        out.emit(f"%constant = freeze {self.cast(Pointer(GLOBAL, '%in'), CONSTANT)}")
        out.host.append("%low = freeze ptr %in")
        for variable, index in [("d", "%id"), ("u", "100"), ("seed", "101")]:
            out.emit(f"store i32 {out.read('i32', index)}, ptr addrspace(5) %{variable}")
        out.variables.append(f"{self.counter.name} = internal addrspace(3) global i32 poison")
        self.in_lane(0, f"store i32 0, {self.counter}")
        self.barrier()
        for space in self.spaces:
            self.open_area(space)
            for offset in range(0, AREA, 16):
                value = out.read(str(wide), self.number("d", 127))
                self.access("store", wide, self.step(self.areas[space], str(offset), offset), value)
        if self.flat:
            self.aim()
        for _ in range(self.rng.randint(3, 12)):
            self.statement()
        self.barrier()
        for slot, space in enumerate(self.spaces):
            p = self.areas[space]
            if space != PRIVATE and self.rng.random() < 0.5:
                back = out.value(f"mul i32 {out.value('lshr i32 %id, 1')}, {-AREA}")
                p = Pointer(space, out.value(f"getelementptr i8, {p}, i32 {back}"))
            self.record(p, slot)
        out.emit(f"store i32 {self.get('u')}, ptr addrspace(1) {out.slot(3)}")
        self.in_lane(LANES - 1, f"%total = load i32, {self.counter}\n"
                                f"store i32 %total, ptr addrspace(1) {out.slot(4)}")
        out.emit("ret void")
        out.host = [re.sub(r",? addrspace\(\d\)", "", line) for line in out.host]
        return out
