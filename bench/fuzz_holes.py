"""Vectors with undefined elements, and records of constants, under few registers."""

import random
from dataclasses import dataclass

from fuzz_program import SLOTS, Program

LANES = 8
COUNTS = [2, 3, 4, 5, 6, 8, 9, 12, 16, 32]
SUMS = SLOTS // 2  # The words after these hold the record.
FIELDS = {"i8": 1, "i16": 2, "i32": 4, "float": 4, "i64": 8, "double": 8, "ptr": 8}
LIMITS = ["", "", '"amdgpu-flat-work-group-size"="1,64"',
          '"amdgpu-flat-work-group-size"="1,64" "amdgpu-waves-per-eu"="5"']


@dataclass(frozen=True)
class Vector:
    name: str
    count: int
    defined: frozenset[int]


class Generator:
    def __init__(self, name: str, rng: random.Random) -> None:
        self.rng = rng
        self.out = Program(name, LANES, is_uniform=rng.random() < 0.25,
                           attributes=rng.choice(LIMITS))
        self.width = rng.choice([8, 16, 16, 32, 32, 32, 64, 64])
        self.element = f"i{self.width}"
        self.counts = rng.sample([n for n in COUNTS if n * self.width <= 1024], 2)
        self.block = "%start"
        self.vectors: list[Vector] = []

    def type(self, count: int) -> str:
        return f"<{count} x {self.element}>"

    def typed(self, vector: Vector) -> str:
        return f"{self.type(vector.count)} {vector.name}"

    def read(self, kind: str) -> str:
        """The same in all lanes or not."""
        word = str(self.rng.randrange(200))
        return self.out.read(kind, self.rng.choice([word, self.out.value(f"add i32 %id, {word}")]))

    def condition(self) -> str:
        return self.out.value(f"icmp slt i32 {self.read('i32')}, 0")

    def some(self, count: int) -> frozenset[int]:
        return frozenset(self.rng.sample(range(count), self.rng.randint(1, count)))

    def leaf(self, count: int) -> Vector:
        if self.rng.random() < 0.6:
            return Vector(self.read(self.type(count)), count, frozenset(range(count)))
        first, defined = self.rng.choice([-3, 0, 60, 62]), self.some(count)
        elements = ", ".join(f"{self.element} {first + n if n in defined else 'poison'}"
                             for n in range(count))
        return Vector(f"<{elements}>", count, defined)

    def pick(self, count: int) -> Vector:
        alike = [vector for vector in self.vectors if vector.count == count]
        return self.rng.choice(alike[-4:]) if alike else self.leaf(count)

    def index(self, among: frozenset[int]) -> str:
        first, second = (self.rng.choice(sorted(among)) for _ in range(2))
        if self.rng.random() < 0.3:
            return str(first)
        # The optimizer must not see the two constants.
        step = self.out.value(f"urem i32 {self.read('i32')}, 2")
        return self.out.value(
            f"add i32 {self.out.value(f'mul i32 {step}, {second - first}')}, {first}")

    def shuffle(self, count: int, a: Vector, b: Vector) -> Vector:
        kept = self.some(count)
        sources = sorted(a.defined) + [a.count + n for n in sorted(b.defined)]
        mask = ", ".join(f"i32 {self.rng.choice(sources) if n in kept else 'poison'}"
                         for n in range(count))
        return Vector(self.out.value(f"shufflevector {self.typed(a)}, {self.typed(b)}, "
                                     f"<{count} x i32> <{mask}>"), count, kept)

    def insert(self, a: Vector) -> Vector:
        at = self.rng.randrange(a.count)
        place = self.rng.choice([str(at), self.index(frozenset(range(a.count)))])
        return Vector(self.out.value(f"insertelement {self.typed(a)}, {self.element} "
                                     f"{self.read(self.element)}, i32 {place}"),
                      a.count, a.defined | {at} if place == str(at) else a.defined)

    def combine(self, a: Vector, b: Vector) -> Vector:
        operation = self.rng.choice(["add", "xor", "mul", "sub"])
        return Vector(self.out.value(f"{operation} {self.typed(a)}, {b.name}"), a.count,
                      a.defined & b.defined)

    def call(self, a: Vector) -> Vector:
        result = self.out.fresh()
        callee, kind = f"@{self.out.name}.{result[1:]}", self.type(a.count)
        self.out.callees.append(f"define internal {kind} {callee}({kind} %x) noinline {{\n"
                                f"%y = add {kind} %x, %x\nret {kind} %y\n}}")
        self.out.device.append(f"{result} = call {kind} {callee}({self.typed(a)})")
        self.out.host.append(f"{result} = add {self.typed(a)}, {a.name}")
        return Vector(result, a.count, a.defined)

    def branch(self, a: Vector) -> Vector:
        before, inside, after = self.block, self.out.fresh(), self.out.fresh()
        self.out.emit(f"br i1 {self.condition()}, label {inside}, label {after}\n{inside[1:]}:")
        self.block = inside
        b = self.step(a)
        self.out.emit(f"br label {after}\n{after[1:]}:")
        joined = self.out.value(
            f"phi {self.type(a.count)} [{a.name}, {before}], [{b.name}, {self.block}]")
        self.block = after
        return Vector(joined, a.count, a.defined & b.defined)

    def loop(self, a: Vector) -> Vector:
        """What is inserted at a variable place leaves the same elements defined."""
        limit = self.out.value(f"urem i32 {self.read('i32')}, 3")
        body, after, old, new, trip, following = (self.out.fresh() for _ in range(6))
        self.out.emit(f"br label {body}\n{body[1:]}:\n"
                      f"{old} = phi {self.type(a.count)} [{a.name}, {self.block}], "
                      f"[{new}, {body}]\n{trip} = phi i32 [0, {self.block}], [{following}, {body}]")
        carried = Vector(old, a.count, a.defined)
        element = self.out.value(f"extractelement {self.typed(carried)}, "
                                 f"i32 {self.index(a.defined)}")
        self.out.emit(f"{new} = insertelement {self.typed(carried)}, {self.element} "
                      f"{self.out.value(f'mul {self.element} {element}, 3')}, "
                      f"i32 {self.out.value(f'urem i32 {trip}, {a.count}')}")
        self.out.emit(f"{following} = add i32 {trip}, 1")
        self.out.emit(f"br i1 {self.out.value(f'icmp ult i32 {trip}, {limit}')}, "
                      f"label {body}, label {after}\n{after[1:]}:")
        self.block = after
        return Vector(self.rng.choice([old, new]), a.count, a.defined)

    def step(self, a: Vector) -> Vector:
        """Another vector of the same length, which has a defined element."""
        source = self.rng.choice(self.counts)
        match self.rng.randrange(9):
            case 0 | 1 | 2:
                result = self.shuffle(a.count, self.pick(source), self.leaf(source))
            case 3:
                result = self.insert(a)
            case 4:
                result = self.call(a)
            case 5:
                result = self.branch(a)
            case 6:
                result = self.loop(a)
            case _:
                result = self.combine(a, self.pick(a.count))
        return result if result.defined else a

    def write_record(self) -> None:
        offset = 8 * SUMS
        while kinds := [kind for kind, size in FIELDS.items()
                        if offset % min(size, 4) == 0 and offset + size <= 8 * SLOTS]:
            kind = self.rng.choice(kinds)
            constants = (["null"] if kind == "ptr" else ["0", "1", "-1", "100"]
                         if kind[0] == "i" else ["0.0", "1.0", "-2.5"])
            value = self.rng.choice(constants) if self.rng.random() < 0.8 else self.read(kind)
            at = self.out.value(f"getelementptr inbounds i8, ptr addrspace(1) %own, i32 {offset}")
            self.out.emit(f"store {kind} {value}, ptr addrspace(1) {at}, "
                          f"align {min(FIELDS[kind], 4)}")
            offset += FIELDS[kind]

    def build(self) -> Program:
        out, sums = self.out, ["0"] * SUMS
        out.emit(f"br label {self.block}\n{self.block[1:]}:")
        for _ in range(self.rng.randint(2, 7)):
            self.vectors.append(self.step(self.pick(self.rng.choice(self.counts))))
        self.write_record()
        for number, vector in enumerate(self.vectors[-3:] * 2):
            element = out.value(f"extractelement {self.typed(vector)}, "
                                f"i32 {self.index(vector.defined)}")
            word = element if self.width == 64 else out.value(
                f"zext {self.element} {element} to i64")
            sums[number % SUMS] = out.value(f"add i64 {sums[number % SUMS]}, {word}")
        for number, word in enumerate(sums):
            out.emit(f"store i64 {word}, ptr addrspace(1) {out.slot(number)}")
        out.emit("ret void")
        return out
