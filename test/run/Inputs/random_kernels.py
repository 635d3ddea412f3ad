"""Seeded random kernels, each with a host function that does the work of one work-item.

No work-item reads what another writes, so the order in which they run does not matter.
"""

import random
import re

from random_values import (GROUP, INPUT_BYTES, LANES, SLICE, SLICE_FREE, WIDTHS, Index, Values)

GLOBAL, CONSTANT, SHORT = "ptr addrspace(1)", "ptr addrspace(4)", "ptr addrspace(6)"
RESOURCE, DESCRIPTOR = "ptr addrspace(8)", "<4 x i32>"
PARAMETERS = (f"{GLOBAL} noalias %out, {GLOBAL} noalias %in, {CONSTANT} %const, {SHORT} %short, "
              "i64 %zero, i64 %seed, i32 %raw, i32 %indexed, i32 %record")
# Shared counters follow the slices.
OUTPUT_BYTES = LANES * SLICE + 64
STRIDE = 32
# Pointer variables start in this part of the input, and may drift this far from it.
POINTERS_FROM, POINTERS_SPAN, DRIFT = 6144, 1024, 2048

PLAIN = ["i8", "i16", "i32", "i32", "i32", "i64", "float", "<2 x i32>", "<4 x i32>", "<2 x i16>"]
ODD = ["i24", "i48", "i96", "i128", "half", "double", "<2 x i8>", "<3 x i8>", "<4 x i8>",
       "<8 x i8>", "<3 x i16>", "<4 x i16>", "<6 x i16>", "<3 x i32>", "<5 x i32>", "<8 x i32>",
       "<16 x i32>", "<2 x i64>", "<3 x i64>"]
BUFFER = ["i8", "i16", "i32", "i32", "float", "i64", "<2 x i16>", "<4 x i16>", "<2 x i32>",
          "<3 x i32>", "<4 x i32>"]
SCALAR_BUFFER = ["i32", "i32", "float", "<2 x i32>", "<3 x i32>", "<4 x i32>", "<8 x i32>"]
FLOATS = {"half": 16, "float": 32, "double": 64}
# Both operands of these commute, so that many work-items can share a counter.
COMMUTING = ["add", "xor", "umax", "or"]
ATOMICS = [*COMMUTING, "sub", "and", "min", "xchg", "uinc_wrap"]


def shape(kind):
    """The number of elements (0 for a scalar), and the bits of one."""
    vector = re.fullmatch(r"<(\d+) x i(\d+)>", kind)
    if vector:
        return int(vector[1]), int(vector[2])
    return 0, FLOATS.get(kind) or int(kind[1:])


def size_of(kind):
    count, width = shape(kind)
    return max(count, 1) * width // 8


def suffix(kind):
    count, width = shape(kind)
    return (f"v{count}" if count else "") + ("f" if kind in FLOATS else "i") + str(width)


class Kernel(Values):
    def __init__(self, seed):
        super().__init__(random.Random(seed))
        self.name = f"k{seed}"
        self.budget = self.rng.randrange(6, 18)
        self.drift = DRIFT
        # The labels that continue and leave each enclosing loop.
        self.loops = []
        self.divergent_branches = 0
        # Each kernel has only some kinds of statement, which makes each kind denser.
        kinds = [self.load, self.store, self.atomic, self.move_pointer, self.buffer_load,
                 self.buffer_store, self.indexed_load, self.scalar_buffer_load,
                 self.move_resource, self.private_array, self.call]
        self.statements = [self.assign, self.assign, self.load, *self.rng.sample(kinds, 4)]
        self.types = PLAIN + ODD if self.chance(0.5) else PLAIN
        self.begin()
        while self.budget > 0:
            self.block(0)
        self.end()

    def label(self, name):
        self.lines.append(f"{name}:")

    def set(self, kind, uniform, value):
        self.do(f"store {kind} {value}, ptr addrspace(5) {self.variable(kind, uniform)}")

    def begin(self):
        self.do("%array = alloca [8 x i32], addrspace(5)")
        self.do("%hash = alloca i32, addrspace(5)")
        self.do("store i32 0, ptr addrspace(5) %hash")
        if self.private_array in self.statements:
            self.do("store <8 x i32> zeroinitializer, ptr addrspace(5) %array, align 4")
        self.do(f"%first = mul nuw i32 %group, {GROUP}")
        self.do("%id = add nuw i32 %first, %item")
        self.do(f"%slice = getelementptr [{SLICE} x i8], {GLOBAL} %out, i32 %id")
        for uniform, source in (True, "%group"), (False, "%id"):
            mixed = self.let(f"xor i64 {self.resize(source, 32, 64)}, %seed")
            mixed = self.let(f"mul i64 {mixed}, {self.rng.getrandbits(63) | 1}")
            for width in 1, 16, 32, 32, 64:
                bits = self.let(f"lshr i64 {mixed}, {self.rng.randrange(max(1, 64 - width))}")
                self.declare(f"i{width}", uniform, self.resize(bits, 64, width))
            for kind, base in (GLOBAL, "%in"), (CONSTANT, "%const"):
                start = POINTERS_FROM + 16 * self.rng.randrange(POINTERS_SPAN // 16)
                pointer = self.let(f"getelementptr i8, {kind} {base}, i64 {start}")
                self.declare(kind, uniform, pointer)
            for kind in RESOURCE, DESCRIPTOR:
                self.declare(kind, uniform, self.resource(kind, "%in", 512))

    def declare(self, kind, uniform, value):
        name = self.fresh("%x")
        self.lines.insert(0, f"  {name} = alloca {kind}, addrspace(5)")
        self.variables.setdefault((kind, uniform), []).append(name)
        self.do(f"store {kind} {value}, ptr addrspace(5) {name}")

    def end(self):
        self.do("br label %end")
        self.label("end")
        for uniform in True, False:
            for kind in GLOBAL, CONSTANT:
                self.observe(self.let(f"load i32, {kind} {self.read(kind, uniform)}, align 4"))
        results = [("i32", "%hash")] + [(kind, name) for (kind, _), names in self.variables.items()
                                        for name in names if kind.startswith("i")]
        for position, (kind, name) in enumerate(results):
            value = self.let(f"load {kind}, ptr addrspace(5) {name}")
            if kind == "i1":
                kind, value = "i8", self.resize(value, 1, 8)
            at = self.let(f"getelementptr i8, {GLOBAL} %slice, i64 {SLICE_FREE + 8 * position}")
            self.do(f"store {kind} {value}, {GLOBAL} {at}, align 8")
        self.do("ret void")

    def observe(self, value):
        old = self.let(f"mul i32 {self.let('load i32, ptr addrspace(5) %hash')}, 31")
        self.do(f"store i32 {self.let(f'add i32 {old}, {value}')}, ptr addrspace(5) %hash")

    def may_set_uniform(self):
        """Under a divergent branch, that makes the variable divergent. It should stay rare."""
        return self.chance(0.15 if self.divergent_branches else 0.5)

    def consume(self, kind, value, uniform):
        """Makes a loaded value count, and perhaps feeds it to later addresses and branches."""
        count, width = shape(kind)
        if kind in FLOATS:
            value = self.let(f"bitcast {kind} {value} to i{width}")
        parts = [value]
        if count:
            used = self.rng.sample(range(count), min(count, self.rng.choice([1, 4, 5])))
            parts = [self.let(f"extractelement {kind} {value}, i32 {at}") for at in used]
        for part in parts:
            for low in range(0, width, 32):
                shifted = self.let(f"lshr i{width} {part}, {low}") if low else part
                word = self.resize(shifted, width, 32, self.rng.choice(["zext", "sext"]))
                self.observe(word)
        if self.chance(0.5):
            self.set("i32", uniform and self.may_set_uniform(), word)

    def produce(self, kind):
        count, width = shape(kind)

        def element():
            source = 64 if width > 32 else 32
            value = self.value(source, self.chance(0.3), 1)
            if width < 32 and self.chance(0.3):
                value = self.let(f"lshr i32 {value}, 16")
            return self.resize(value, source, width, "sext")
        if kind in FLOATS:
            return self.let(f"bitcast i{width} {element()} to {kind}")
        if not count:
            return element()
        vector, elements = "poison", [element() for _ in range(min(count, 3))]
        for at in range(count):
            vector = self.let(f"insertelement {kind} {vector}, i{width} {elements[at % 3]}, "
                              f"i32 {at}")
        return vector

    def assign(self):
        width, uniform = self.rng.choice([1, *WIDTHS]), self.may_set_uniform()
        self.set(f"i{width}", uniform, self.value(width, uniform or self.chance(0.2)))

    def as_flat(self, pointer):
        """Hides where a flat pointer comes from, so that it stays flat."""
        number = self.let(f"xor i64 {self.let(f'ptrtoint {GLOBAL} {pointer} to i64')}, %zero")
        return self.let(f"inttoptr i64 {number} to ptr")

    def own_address(self, size, least=1):
        kind, base = GLOBAL, self.rng.choice(["%out", "%out", "%slice"])
        own = base == "%out"
        if self.chance(0.15):
            kind, base = "ptr", self.as_flat(base)
        pointer, alignment = self.address(kind, base, size, 0, SLICE_FREE, False, own, least)
        return f"{kind} {pointer}", alignment

    def load(self):
        kind, uniform, roll = self.rng.choice(self.types), self.chance(0.5), self.rng.random()
        size = size_of(kind)
        if roll < 0.15:
            (place, alignment), uniform = self.own_address(size), False
        else:
            space, base = self.rng.choice([(GLOBAL, "%in"), (CONSTANT, "%const")])
            low, high = 0, INPUT_BYTES
            if roll < 0.55:
                base = self.read(space, uniform or self.chance(0.5))
                low, high = DRIFT - POINTERS_FROM, high - POINTERS_FROM - POINTERS_SPAN - DRIFT
            elif roll < 0.62:
                space, base = SHORT, "%short"
            elif roll < 0.7:
                space, base = "ptr", self.as_flat("%in")
            pointer, alignment = self.address(space, base, size, low, high, uniform)
            place = f"{space} {pointer}"
        volatile = "volatile " if self.chance(0.05) else ""
        self.consume(kind, self.let(f"load {volatile}{kind}, {place}, align {alignment}"), uniform)

    def store(self):
        kind = self.rng.choice(self.types)
        place, alignment = self.own_address(size_of(kind))
        self.do(f"store {kind} {self.produce(kind)}, {place}, align {alignment}")

    def atomic(self):
        width = self.rng.choice([32, 32, 64])
        value = f"i{width} {self.value(width, self.chance(0.3), 1)}"
        if self.chance(0.25):
            which = self.rng.randrange(len(COMMUTING))
            offset = LANES * SLICE + 16 * which + 8 * (width == 64)
            counter = self.let(f"getelementptr i8, {GLOBAL} %out, i64 {offset}")
            self.let(f"atomicrmw {COMMUTING[which]} {GLOBAL} {counter}, {value} monotonic")
            return
        place, _ = self.own_address(width // 8, width // 8)
        if self.chance(0.2):
            pair = self.let(f"cmpxchg {place}, i{width} 0, {value} monotonic monotonic")
            old = self.let(f"extractvalue {{i{width}, i1}} {pair}, 0")
        else:
            old = self.let(f"atomicrmw {self.rng.choice(ATOMICS)} {place}, {value} monotonic")
        if self.chance(0.7):
            self.consume(f"i{width}", old, False)

    def input_pointer(self, kind, uniform):
        offset = self.let(f"and i32 {self.value(32, uniform, 1)}, {POINTERS_SPAN - 16}")
        offset = self.resize(self.let(f"add nuw i32 {offset}, {POINTERS_FROM}"), 32, 64)
        base = "%in" if kind == GLOBAL else "%const"
        return self.let(f"getelementptr inbounds i8, {kind} {base}, i64 {offset}")

    def move_pointer(self):
        kind, uniform = self.rng.choice([GLOBAL, CONSTANT]), self.may_set_uniform()
        step = self.rng.choice([-32, -16, 16, 16, 64])
        distance, roll = abs(step) * 4 ** len(self.loops), self.rng.random()
        if roll < 0.5 and distance <= self.drift:
            self.drift -= distance
            value = self.let(f"getelementptr inbounds i8, {kind} {self.read(kind, uniform)}, "
                             f"i64 {step}")
        else:
            value = self.input_pointer(kind, uniform or self.chance(0.6))
            if roll > 0.8:
                value = self.let(f"select i1 {self.condition(uniform)}, {kind} {value}, "
                                 f"{kind} {self.read(kind, True)}")
        self.set(kind, uniform, value)

    def resource(self, kind, base, records, stride=0):
        flags = "%indexed" if stride else "%raw"
        if kind == RESOURCE:
            return self.let(f"call {kind} @llvm.amdgcn.make.buffer.rsrc.p8.p1({GLOBAL} {base}, "
                            f"i16 {stride}, i64 {self.resize(records, 32, 64)}, i32 {flags})")
        return self.let(f"call {kind} @descriptor({GLOBAL} {base}, i16 {stride}, "
                        f"i64 {self.resize(records, 32, 64)}, i32 {flags})")

    def move_resource(self):
        """Every resource variable covers 256 to 764 bytes of the input."""
        kind, uniform = self.rng.choice([RESOURCE, DESCRIPTOR]), self.may_set_uniform()
        extra = self.let(f"and i32 {self.value(32, uniform or self.chance(0.6), 1)}, 508")
        base = self.input_pointer(GLOBAL, uniform or self.chance(0.6))
        self.set(kind, uniform, self.resource(kind, base, self.let(f"add i32 {extra}, 256")))

    def some_resource(self, kind, uniform):
        if self.chance(0.3):
            self.move_resource()
        return self.read(kind, uniform or self.chance(0.5))

    def buffer_load(self):
        kind, form = self.rng.choice(BUFFER), self.rng.choice([RESOURCE, DESCRIPTOR])
        uniform = self.chance(0.3)
        offset, soffset = self.buffer_offset(size_of(kind), uniform), 0
        # Documents disagree on whether soffset is checked, so it must not decide.
        if all(v <= 112 or v >= 1024 for _, v in offset.samples) and self.chance(0.7):
            soffset = (4 * self.rng.randrange(32) if self.chance(0.3) else
                       self.let(f"and i32 {self.value(32, uniform or self.chance(0.8), 1)}, 124"))
        name = f"raw.{'ptr.' * (form == RESOURCE)}buffer.load.{suffix(kind)}"
        self.consume(kind, self.let(
            f"call {kind} @llvm.amdgcn.{name}({form} {self.some_resource(form, uniform)}, "
            f"i32 {offset.name}, i32 {soffset}, i32 {self.rng.choice([0, 0, 1, 2])})"), uniform)

    def scalar_buffer_load(self):
        kind, uniform = self.rng.choice(SCALAR_BUFFER), self.chance(0.6)
        offset = self.buffer_offset(size_of(kind), uniform)
        self.consume(kind, self.let(
            f"call {kind} @llvm.amdgcn.s.buffer.load.{suffix(kind)}({DESCRIPTOR} "
            f"{self.some_resource(DESCRIPTOR, uniform)}, i32 {offset.name}, i32 0)"), uniform)

    def indexed_load(self):
        kind, form = self.rng.choice(BUFFER), self.rng.choice([RESOURCE, DESCRIPTOR])
        records = self.let(f"mul i32 %record, {self.rng.randrange(4, 16)}")
        base = self.input_pointer(GLOBAL, self.chance(0.7))
        resource = self.resource(form, base, records, STRIDE)
        index = self.small_index(self.chance(0.3), 15, [32]).name if self.chance(0.9) else 0
        offset = 4 * self.rng.randrange(4)
        if self.chance(0.5):
            varying = self.let(f"and i32 {self.value(32, False, 0)}, 4")
            offset = self.let(f"add i32 {varying}, {offset}")
        name = f"struct.{'ptr.' * (form == RESOURCE)}buffer.load.{suffix(kind)}"
        self.consume(kind, self.let(f"call {kind} @llvm.amdgcn.{name}({form} {resource}, "
                                    f"i32 {index}, i32 {offset}, i32 0, i32 0)"), False)

    def buffer_store(self):
        form, is_atomic = self.rng.choice([RESOURCE, DESCRIPTOR]), self.chance(0.25)
        kind = "i32" if is_atomic else self.rng.choice(BUFFER)
        if self.chance(0.5):
            # One resource for all, which ends before the last work-items' slices.
            resource = self.resource(form, "%out", 4 * self.rng.randrange(LANES * SLICE // 4))
            offset = self.buffer_offset(size_of(kind), False, own=True)
        else:
            records = self.let(f"and i32 {self.value(32, self.chance(0.5), 1)}, 124")
            resource = self.resource(form, "%slice", records)
            offset = self.buffer_offset(size_of(kind), self.chance(0.3))
        name = f"@llvm.amdgcn.raw.{'ptr.' * (form == RESOURCE)}buffer"
        operands = (f"{kind} {self.produce(kind)}, {form} {resource}, i32 {offset.name}, "
                    "i32 0, i32 0")
        if is_atomic:
            self.consume(kind, self.let(f"call i32 {name}.atomic.add.i32({operands})"), False)
        else:
            self.do(f"call void {name}.store.{suffix(kind)}({operands})")

    def private_array(self):
        def element():
            index = self.small_index(self.chance(0.5), 7, [32])
            return self.let(f"getelementptr i32, ptr addrspace(5) %array, i32 {index.name}")
        self.do(f"store i32 {self.value(32, self.chance(0.3), 1)}, ptr addrspace(5) {element()}")
        self.consume("i32", self.let(f"load i32, ptr addrspace(5) {element()}"), False)

    def call(self):
        pointer, value = self.read(GLOBAL, self.chance(0.5)), self.value(32, self.chance(0.5), 1)
        self.consume("i32", self.let(f"call i32 @callee({GLOBAL} {pointer}, i32 {value})"), False)

    def block(self, depth):
        for _ in range(self.rng.randrange(1, 4)):
            self.budget -= 1
            if depth < 3 and self.budget > 0 and self.chance(0.4):
                self.rng.choice([self.branch, self.branch, self.guard, self.loop, self.loop,
                                 self.loop, self.switch])(depth + 1)
            elif depth and self.chance(0.25 if self.loops else 0.05):
                self.leave()
            else:
                self.rng.choice(self.statements)()

    def arms(self, labels, join, uniform, depth):
        self.divergent_branches += not uniform
        for label in labels:
            self.label(label)
            self.block(depth)
            self.do(f"br label %{join}")
        self.divergent_branches -= not uniform
        self.label(join)

    def branch(self, depth):
        uniform = self.chance(0.4)
        then, other, join = self.fresh("then"), self.fresh("else"), self.fresh("join")
        labels = [then, other] if self.chance(0.5) else [then]
        self.do(f"br i1 {self.condition(uniform)}, label %{then}, label %{(labels + [join])[1]}")
        self.arms(labels, join, uniform, depth)

    def switch(self, depth):
        uniform, join = self.chance(0.4), self.fresh("join")
        labels = [self.fresh("case") for _ in range(2)]
        cases = " ".join(f"i32 {n}, label %{labels[n % 2]}" for n in range(3))
        self.do(f"switch i32 {self.small_index(uniform, 3, [32]).name}, label %{join} [{cases}]")
        self.arms(labels, join, uniform, depth)

    def guard(self, depth):
        """An index that only the branch before it keeps in range."""
        uniform, then, join = self.chance(0.3), self.fresh("then"), self.fresh("join")
        index = self.let(f"ashr i32 {self.value(32, uniform, 1)}, 27")
        first = self.rng.randrange(2)
        test = f"icmp sge i32 {index}, {first}" if first or self.chance(0.5) else \
            f"icmp ult i32 {index}, 16"
        self.do(f"br i1 {self.let(test)}, label %{then}, label %{join}")
        self.bounded.append(Index(index, 32, [(0, v) for v in range(first, 16)], uniform))
        self.arms([then], join, uniform, depth)
        self.bounded.pop()

    def loop(self, depth):
        """Runs one to four times."""
        uniform = self.chance(0.5)
        head, latch, done = self.fresh("head"), self.fresh("latch"), self.fresh("done")
        counter = self.fresh("%count")
        self.lines.insert(0, f"  {counter} = alloca i32, addrspace(5)")
        last = self.let(f"and i32 {self.value(32, uniform)}, 3")
        self.do(f"store i32 0, ptr addrspace(5) {counter}")
        self.do(f"br label %{head}")
        self.label(head)
        turn = self.let(f"load i32, ptr addrspace(5) {counter}")
        index = Index(turn, 32, [(0, value) for value in range(4)], True)
        self.bounded.append(index)
        self.loops.append((latch, done))
        self.block(depth)
        if self.chance(0.4):
            self.rng.choice([self.assign, self.move_pointer])()
        self.loops.pop()
        self.do(f"br label %{latch}")
        self.label(latch)
        self.do(f"store i32 {self.let(f'add nuw nsw i32 {turn}, 1')}, ptr addrspace(5) {counter}")
        self.do(f"br i1 {self.let(f'icmp ult i32 {turn}, {last}')}, label %{head}, label %{done}")
        self.label(done)
        # The counter is the same for all lanes in the loop, but not once they have left it.
        if self.chance(0.6):
            self.rng.choice(self.statements)()
            self.observe(turn)
        self.bounded.pop()

    def leave(self):
        targets = ["end", *(label for labels in self.loops for label in labels * 2)]
        stay = self.fresh("stay")
        self.do(f"br i1 {self.condition(self.chance(0.3))}, label %{self.rng.choice(targets)}, "
                f"label %{stay}")
        self.label(stay)

    def for_device(self):
        return "\n".join([
            f"define amdgpu_kernel void @{self.name}({PARAMETERS}) #0 {{",
            "  %item = call i32 @llvm.amdgcn.workitem.id.x()",
            "  %group = call i32 @llvm.amdgcn.workgroup.id.x()", *self.lines, "}\n"])

    def for_host(self):
        return "\n".join([f"define void @{self.name}({PARAMETERS}, i32 %item, i32 %group) {{",
                          *self.lines, "}\n"])
