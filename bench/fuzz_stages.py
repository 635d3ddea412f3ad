"""Random shaders with kills, helper lanes, whole waves and calls, each with a model of it."""

import operator
import random
from collections.abc import Callable
from dataclasses import dataclass, field

SLOTS = 8  # Each lane has this many dwords of output.
TABLE = [random.Random(n).getrandbits(32 if n % 3 else 4) for n in range(64)]
CELLS = 4  # of a private array
WORD = 2**32
# How far a value, or the choice of the lanes that run a statement, may differ within a wave.
BY_WAVE, BY_QUAD, BY_LANE = range(3)
OPERATIONS = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "xor": operator.xor,
              "and": operator.and_, "or": operator.or_}
PREDICATES = {"eq": operator.eq, "ne": operator.ne, "ult": operator.lt, "uge": operator.ge}
CONVENTIONS = {"kills": "amdgpu_ps", "quads": "amdgpu_ps", "merged": "amdgpu_gs",
               "compute": "amdgpu_cs"}
CALLEES = """
define internal amdgpu_gfx i32 @triple(i32 %x) noinline {
  %result = mul i32 %x, 3
  ret i32 %result
}
define internal amdgpu_gfx i32 @flip(i32 %x) noinline {
  %result = xor i32 %x, 255
  ret i32 %result
}
"""

Lanes = frozenset[int]


@dataclass
class Wave:
    variables: dict[tuple[str, int], int] = field(default_factory=dict)  # by name and lane
    output: dict[int, int] = field(default_factory=dict)
    helpers: Lanes = frozenset()
    left_loop: Lanes = frozenset()


@dataclass
class Value:
    name: str
    of: Callable[[Wave, Lanes, int], int]  # in one of the lanes that run


Statement = Callable[[Wave, Lanes], Lanes]  # Gives the lanes that go on to the next.


class Shader:
    """Takes the SGPRs of a merged stage, descriptors of its output and two tables, and a number."""

    def __init__(self, seed: int, wave_size: int):
        self.draw = draw = random.Random(seed)
        self.name, self.wave_size = f"s{seed}", wave_size
        self.kind = draw.choice([*CONVENTIONS, "kills", "quads"])
        self.lanes, self.number = draw.choice([wave_size, 23, 6]), draw.getrandbits(32)
        self.calls = self.kind != "quads" and seed % 4 == 3
        self.lines: list[str] = []
        self.names = 0
        self.loop: tuple[int, str] | None = None  # the spread and the exit of the innermost
        self.variables = {f"%var{n}": spread for n, spread in enumerate(
            [BY_WAVE, BY_WAVE, BY_QUAD, BY_LANE, BY_LANE, BY_LANE])}
        self.cells = [f"%cell{n}" for n in range(CELLS)]
        self.spreads = draw.choice([[BY_LANE], [BY_WAVE, BY_LANE], [BY_WAVE, BY_QUAD, BY_LANE]])
        own = {"kills": [self.kill], "quads": [self.demote, self.derive, self.derive]}
        self.makers = [self.assign, self.assign, self.store, self.leave, *own.get(self.kind, []),
                       *draw.sample([self.store, self.assign, self.write_cell, self.leave], 2)]

        starts = [self.set_variable(name, self.source(spread))
                  for name, spread in self.variables.items()]
        body = self.block(BY_WAVE, 3, draw.randint(2, 7))
        self.result = self.read_variable("%var3")
        ends = [self.store_at(slot, self.read_variable(f"%var{slot}"))
                for slot in draw.sample(range(6), draw.choice([0, 2, 6]))]
        self.statements = [*starts, body, *ends]

    def text(self) -> str:
        starts = ["call void @llvm.amdgcn.init.exec(i64 -1)"] * (self.kind == "merged")
        exports = [f"%color = bitcast i32 {self.result.name} to float",
                   "call void @llvm.amdgcn.exp(i32 0, i32 1, float %color, float poison, "
                   "float poison, float poison, i1 true, i1 true)"] * self.is_for_pixels()
        return "\n".join([
            f"define {CONVENTIONS[self.kind]} void @{self.name}(<8 x i32> inreg %system, "
            "<4 x i32> inreg %out, <4 x i32> inreg %table, <4 x i32> inreg %backward, "
            "i32 inreg %number) {",
            *starts, *(f"{name} = alloca i32, addrspace(5)" for name in self.variables),
            f"%cells = alloca [{CELLS} x i32], addrspace(5)",
            f"store <{CELLS} x i32> zeroinitializer, ptr addrspace(5) %cells, align 4",
            "%low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)",
            "%lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)",
            "%quad = lshr i32 %lane, 2", f"%row = mul i32 %lane, {4 * SLOTS}",
            *self.lines, *exports, "ret void", "}", ""])

    def is_for_pixels(self) -> bool:
        return CONVENTIONS[self.kind] == "amdgpu_ps"

    def expected(self) -> tuple[list[int], dict[int, int]]:
        """The output, and what each lane exports."""
        count = {"merged": self.wave_size, "quads": (self.lanes + 3) & ~3}
        running = frozenset(range(count.get(self.kind, self.lanes)))
        wave = Wave(helpers=running - set(range(self.lanes)) if self.kind == "quads" else Lanes())
        for statement in self.statements:
            running = statement(wave, running)
        return ([wave.output.get(at, 0) for at in range(SLOTS * self.wave_size)],
                {lane: self.result.of(wave, running, lane)
                 for lane in running - wave.helpers if self.is_for_pixels()})

    def fresh(self) -> str:
        self.names += 1
        return f"%v{self.names}"

    def emit(self, text: str) -> str:
        self.lines.append(f"{self.fresh()} = {text}")
        return f"%v{self.names}"

    def enter(self, label: str) -> None:
        self.lines.append(f"{label[1:]}:")

    def constant(self, number: int) -> Value:
        return Value(str(number), lambda wave, running, lane: number)

    def binary(self, opcode: str, left: Value, right: Value) -> Value:
        function = OPERATIONS.get(opcode) or PREDICATES[opcode.removeprefix("icmp ")]
        return Value(self.emit(f"{opcode} i32 {left.name}, {right.name}"),
                     lambda *at: function(left.of(*at), right.of(*at)) % WORD)

    def masked(self, value: Value, mask: int) -> Value:
        return self.binary("and", value, self.constant(mask))

    def read_variable(self, name: str) -> Value:
        return Value(self.emit(f"load i32, ptr addrspace(5) {name}"),
                     lambda wave, running, lane: wave.variables[name, lane])

    def source(self, spread: int) -> Value:
        return self.look_up([
            Value("%number", lambda wave, running, lane: self.number),
            Value("%quad", lambda wave, running, lane: lane // 4),
            Value("%lane", lambda wave, running, lane: lane)][spread], self.draw.randrange(64))

    def look_up(self, index: Value, step: int, turns: Value | None = None) -> Value:
        """Where `turns` differs between lanes, the load is in a waterfall loop."""
        place = self.masked(self.binary("add", index, self.constant(step)), 63)
        table = (self.emit(f"select i1 {turns.name}, <4 x i32> %backward, <4 x i32> %table")
                 if turns else "%table")
        offset = self.emit(f"shl i32 {place.name}, 2")
        return Value(self.emit(f"call i32 @llvm.amdgcn.raw.buffer.load(<4 x i32> {table}, "
                               f"i32 {offset}, i32 0, i32 0)"),
                     lambda *at: TABLE[place.of(*at) ^ (63 if turns and turns.of(*at) else 0)])

    def cell(self) -> tuple[str, Value]:
        index = self.masked(self.value(self.draw.choice(self.spreads), 0), CELLS - 1)
        return self.emit(f"getelementptr i32, ptr addrspace(5) %cells, i32 {index.name}"), index

    def value(self, spread: int, depth: int) -> Value:
        draw, way = self.draw, self.draw.random()
        if depth <= 0 or way < 0.15:
            return self.read_variable(draw.choice(
                [name for name, own in self.variables.items() if spread - 1 <= own <= spread]))
        if way < 0.3:
            turns = self.condition(spread, 0) if draw.random() < 0.3 else None
            return self.look_up(self.value(spread, depth - 1), draw.randrange(64), turns)
        if way < 0.4:
            holds = self.condition(spread, depth - 1)
            one, other = self.value(spread, depth - 1), self.value(spread, 0)
            return Value(self.emit(f"select i1 {holds.name}, i32 {one.name}, i32 {other.name}"),
                         lambda *at: (one if holds.of(*at) else other).of(*at))
        if way < 0.45 and spread == BY_LANE:
            pointer, index = self.cell()
            return Value(self.emit(f"load i32, ptr addrspace(5) {pointer}"),
                         lambda wave, running, lane: wave.variables.get(
                             (self.cells[index.of(wave, running, lane)], lane), 0))
        if way < 0.55 and self.kind != "quads":
            return self.across_lanes(spread)
        if way < 0.6 and self.calls and spread == BY_LANE:
            return self.call(self.condition(draw.choice(self.spreads), 0),
                             self.value(spread, depth - 1))
        return self.binary(draw.choice(list(OPERATIONS)), self.value(spread, depth - 1),
                           self.constant(draw.choice([1, 3, 77, 0x12345])) if way > 0.85 else
                           self.value(spread, depth - 1))

    def call(self, triples: Value, argument: Value) -> Value:
        """Where `triples` differs between lanes, the call is in a waterfall loop."""
        callee = self.emit(f"select i1 {triples.name}, ptr @triple, ptr @flip")
        return Value(self.emit(f"call amdgpu_gfx i32 {callee}(i32 {argument.name})"),
                     lambda *at: argument.of(*at) * 3 % WORD if triples.of(*at)
                     else argument.of(*at) ^ 255)

    def across_lanes(self, spread: int) -> Value:
        if spread == BY_LANE and self.draw.random() < 0.5:
            return self.pair_sum(self.value(BY_LANE, 0))
        if self.draw.random() < 0.5:
            each = self.value(BY_LANE, 0)
            return Value(self.emit(f"call i32 @llvm.amdgcn.readfirstlane(i32 {each.name})"),
                         lambda wave, running, lane: each.of(wave, running, min(running)))
        votes = self.condition(BY_LANE, 0)
        mask = self.emit(f"call i64 @llvm.amdgcn.ballot(i1 {votes.name})")
        count = self.emit(f"call i64 @llvm.ctpop(i64 {mask})")
        return Value(self.emit(f"trunc i64 {count} to i32"), lambda wave, running, lane: sum(
            votes.of(wave, running, other) for other in running))

    def from_neighbour(self, name: str) -> str:
        return self.emit(f"call i32 @llvm.amdgcn.update.dpp(i32 poison, i32 {name}, i32 177, "
                         "i32 15, i32 15, i1 true)")

    def pair_sum(self, each: Value) -> Value:
        """A step of a reduction, in which a lane that does not run gives 5."""
        filled = self.emit(f"call i32 @llvm.amdgcn.set.inactive(i32 {each.name}, i32 5)")
        total = self.emit(f"add i32 {filled}, {self.from_neighbour(filled)}")
        return Value(self.emit(f"call i32 @llvm.amdgcn.strict.wwm(i32 {total})"),
                     lambda wave, running, lane: sum(
                         each.of(wave, running, own) if own in running else 5
                         for own in (lane, lane ^ 1)) % WORD)

    def condition(self, spread: int, depth: int) -> Value:
        draw, way = self.draw, self.draw.random()
        if depth > 0 and way < 0.25:
            opcode = draw.choice(["and", "or", "xor"])
            left, right = (self.condition(draw.randint(0, spread), depth - 1) for _ in range(2))
            return Value(self.emit(f"{opcode} i1 {left.name}, {right.name}"),
                         lambda *at: OPERATIONS[opcode](left.of(*at), right.of(*at)))
        if self.kind == "quads" and spread == BY_LANE and way > 0.9:
            return Value(self.emit("call i1 @llvm.amdgcn.live.mask()"),
                         lambda wave, running, lane: lane not in wave.helpers)
        mask, predicate = draw.choice([1, 2, 3, 7, 12]), draw.choice(list(PREDICATES))
        bits, bound = self.masked(self.value(spread, depth), mask), draw.randint(0, 3) & mask
        # What leads only to a certain break is outside its loop, and meets other lanes.
        return self.binary(f"icmp {predicate}", bits,
                           self.constant(bound or mask * predicate.startswith("u")))

    def set_variable(self, name: str, value: Value) -> Statement:
        self.lines.append(f"store i32 {value.name}, ptr addrspace(5) {name}")

        def execute(wave: Wave, running: Lanes) -> Lanes:
            wave.variables |= {(name, lane): value.of(wave, running, lane) for lane in running}
            return running
        return execute

    def assign(self, context: int) -> Statement:
        name = self.draw.choice([name for name, own in self.variables.items() if own >= context])
        return self.set_variable(name, self.value(self.draw.randint(0, self.variables[name]), 2))

    def write_cell(self, context: int) -> Statement:
        value, (pointer, index) = self.value(BY_LANE, 1), self.cell()
        self.lines.append(f"store i32 {value.name}, ptr addrspace(5) {pointer}")

        def execute(wave: Wave, running: Lanes) -> Lanes:
            wave.variables |= {(self.cells[index.of(wave, running, lane)], lane):
                               value.of(wave, running, lane) for lane in running}
            return running
        return execute

    def derive(self, context: int) -> Statement:
        """A difference within a quad, which needs its helper lanes."""
        if context == BY_LANE:
            return self.assign(context)
        each = self.value(BY_LANE, 1)
        difference = self.emit(f"sub i32 {self.from_neighbour(each.name)}, {each.name}")
        return self.set_variable(self.draw.choice(["%var3", "%var4"]), Value(
            self.emit(f"call i32 @llvm.amdgcn.wqm(i32 {difference})"), lambda wave, running, lane:
            (each.of(wave, running, lane ^ 1) - each.of(wave, running, lane)) % WORD))

    def store_at(self, slot: int, value: Value, adds: bool = False) -> Statement:
        operands = (f"(i32 {value.name}, <4 x i32> %out, "
                    f"i32 {self.emit(f'add i32 %row, {4 * slot}')}, i32 0, i32 0)")
        self.lines.append("call i32 @llvm.amdgcn.raw.buffer.atomic.add" + operands if adds else
                          "call void @llvm.amdgcn.raw.buffer.store" + operands)

        def execute(wave: Wave, running: Lanes) -> Lanes:
            for lane in running - wave.helpers:
                old = wave.output.get(SLOTS * lane + slot, 0) * adds
                wave.output[SLOTS * lane + slot] = (old + value.of(wave, running, lane)) % WORD
            return running
        return execute

    def store(self, context: int) -> Statement:
        return self.store_at(self.draw.randrange(4, SLOTS), self.value(BY_LANE, 1),
                             adds=self.draw.random() < 0.4)

    def survivors(self, intrinsic: str, context: int) -> Value:
        stays = (Value("false", lambda *at: 0) if context == BY_LANE and self.draw.random() < 0.4
                 else self.condition(self.draw.choice([BY_LANE, *self.spreads]), 1))
        self.lines.append(f"call void @llvm.amdgcn.{intrinsic}(i1 {stays.name})")
        return stays

    def kill(self, context: int) -> Statement:
        stays = self.survivors("kill", context)
        return lambda wave, running: lanes_where(stays, wave, running)

    def demote(self, context: int) -> Statement:
        stays = self.survivors("wqm.demote", context)

        def execute(wave: Wave, running: Lanes) -> Lanes:
            wave.helpers |= running - lanes_where(stays, wave, running)
            return running
        return execute

    def leave(self, context: int) -> Statement:
        if not self.loop or self.loop[0] < context:
            return self.assign(context)
        holds, rest = self.condition(self.draw.randint(0, context), 1), self.fresh()
        self.lines.append(f"br i1 {holds.name}, label {self.loop[1]}, label {rest}")
        self.enter(rest)

        def execute(wave: Wave, running: Lanes) -> Lanes:
            leaving = lanes_where(holds, wave, running)
            wave.left_loop |= leaving
            return running - leaving
        return execute

    def branch(self, context: int, depth: int) -> Statement:
        spread = self.draw.choice(self.spreads)
        holds, labels, end = self.condition(spread, 1), [self.fresh(), self.fresh()], self.fresh()
        self.lines.append(f"br i1 {holds.name}, label {labels[0]}, label {labels[1]}")
        sides = []
        for label, count in zip(labels, [self.draw.randint(1, 3), self.draw.choice([0, 0, 1, 2])]):
            self.enter(label)
            sides.append(self.block(max(context, spread), depth, count))
            self.lines.append(f"br label {end}")
        self.enter(end)

        def execute(wave: Wave, running: Lanes) -> Lanes:
            taken = lanes_where(holds, wave, running)
            return sides[0](wave, taken) | sides[1](wave, running - taken)
        return execute

    def repeat(self, context: int, depth: int) -> Statement:
        spread, outer = max(context, self.draw.choice(self.spreads)), self.loop
        trips = self.masked(self.value(self.draw.randint(0, spread), 0), 3)
        head, latch, end, count, step = (self.fresh() for _ in range(5))
        before = self.fresh()
        self.lines += [f"br label {before}", f"{before[1:]}:", f"br label {head}", f"{head[1:]}:",
                       f"{count} = phi i32 [0, {before}], [{step}, {latch}]"]
        self.loop = spread, end
        body = self.block(spread, depth, self.draw.randint(1, 4))
        self.loop = outer
        self.lines += [f"br label {latch}", f"{latch[1:]}:", f"{step} = add i32 {count}, 1"]
        self.lines.append(f"br i1 {self.emit(f'icmp ult i32 {count}, {trips.name}')}, "
                          f"label {head}, label {end}")
        self.enter(end)

        def execute(wave: Wave, running: Lanes) -> Lanes:
            last = {lane: trips.of(wave, running, lane) for lane in running}
            left_outer, wave.left_loop = wave.left_loop, Lanes()
            for trip in range(4):
                running = body(wave, running)
                wave.left_loop |= {lane for lane in running if last[lane] == trip}
                running -= wave.left_loop
            running, wave.left_loop = wave.left_loop, left_outer
            return running
        return execute

    def block(self, context: int, depth: int, count: int) -> Statement:
        statements = [
            self.draw.choice([self.branch, self.branch, self.repeat])(context, depth - 1)
            if depth and self.draw.random() < 0.4 else self.draw.choice(self.makers)(context)
            for _ in range(count)]

        def execute(wave: Wave, running: Lanes) -> Lanes:
            for statement in statements:
                running = statement(wave, running)
            return running
        return execute


def lanes_where(holds: Value, wave: Wave, running: Lanes) -> Lanes:
    return frozenset(lane for lane in running if holds.of(wave, running, lane))
