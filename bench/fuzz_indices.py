"""Small arrays under random indices: as vectors, as trees of branches or of selects, and as
switches. Indices have known bits, and those of searches may lie outside the array."""

import random

from fuzz_program import SLOTS, Program

LANES = 40
EXTENSIONS = ["sext", "zext"]
Values = list[str]


class Generator:
    def __init__(self, name: str, rng: random.Random) -> None:
        self.rng = rng
        self.out = Program(name, LANES)
        self.block = self.start(self.label(), falls=True)
        self.array = [self.word() for _ in range(rng.choice([2, 3, 4, 7, 8, 13, 16]))]

    def label(self) -> str:
        return self.out.fresh()[1:]

    def start(self, label: str, falls: bool = False) -> str:
        if falls:
            self.out.emit(f"br label %{label}")
        self.out.emit(f"{label}:")
        self.block = label
        return label

    def word(self) -> str:
        offset = self.rng.randrange(200)
        is_uniform = self.rng.random() < 0.15
        return self.out.read("i32", str(offset) if is_uniform else
                             self.out.value(f"add i32 %id, {offset}"))

    def index(self) -> str:
        rng, value = self.rng, self.out.value
        x = value(f"ashr i32 {self.word()}, {rng.choice([27, 28, 29])}")
        for _ in range(rng.randrange(4)):
            if rng.random() < 0.25:
                flag = value(f"icmp slt i32 {self.word()}, 0")
                x = value(f"xor i32 {x}, {value(f'{rng.choice(EXTENSIONS)} i1 {flag} to i32')}")
            elif rng.random() < 0.4:
                x = value(f"{rng.choice(['shl', 'lshr'])} i32 {x}, {rng.randrange(1, 3)}")
            else:
                x = value(f"{rng.choice(['add', 'and', 'or', 'xor'])} i32 {x}, {rng.randrange(16)}")
        return x

    def index_within(self) -> str:
        count = len(self.array)
        return self.out.value(f"{'urem' if count & count - 1 else 'and'} i32 {self.index()}, "
                              f"{count if count & count - 1 else count - 1}")

    def compare(self, x: str, bound: int, sign: str) -> str:
        predicate = self.rng.choice([f"{sign}lt"] * 9 + ["ne", "ult", "sle"])
        return self.out.value(f"icmp {predicate} i32 {x}, {bound}")

    def join(self, end: str, ways: list[tuple[str, Values]]) -> Values:
        self.start(end)
        return [self.out.value("phi i32 " + ", ".join(f"[{own[n]}, %{at}]" for at, own in ways))
                for n in range(len(ways[0][1]))]

    def leaf(self, number: int, written: str | None) -> Values:
        """The element, or the array with that one written."""
        own = written or self.array[number]
        if self.rng.random() < 0.2:
            own = self.out.value(f"add i32 {own}, {number}")
        return [*self.array[:number], own, *self.array[number + 1:]] if written else [own]

    def search(self, x: str, numbers: range, sign: str, written: str | None) -> Values:
        if len(numbers) == 1:
            return self.leaf(numbers[0], written)
        half = self.rng.choice([len(numbers) // 2, 1])
        below, parts = self.compare(x, numbers[half], sign), [numbers[:half], numbers[half:]]
        if self.rng.random() < 0.4:
            low, high = (self.search(x, part, sign, written) for part in parts)
            return [a if a == b else self.out.value(f"select i1 {below}, i32 {a}, i32 {b}")
                    for a, b in zip(low, high)]
        sides, end, ways = [self.label(), self.label()], self.label(), []
        self.out.emit(f"br i1 {below}, label %{sides[0]}, label %{sides[1]}")
        for side, part in zip(sides, parts):
            self.start(side)
            own = self.search(x, part, sign, written)
            ways.append((self.block, own))
            self.out.emit(f"br label %{end}")
        return self.join(end, ways)

    def switch(self, x: str, written: str | None) -> Values:
        """A case may fall through to the next."""
        sides, end = [self.label() for _ in self.array[:6]], self.label()
        cases = [f"i32 {number}, label %{self.rng.choice(sides)}"
                 for number in self.rng.sample(range(-3, 9), self.rng.randint(1, 8))]
        self.out.emit(f"switch i32 {x}, label %{sides[0]} [{' '.join(cases)}]")
        ways = []
        for number, side in enumerate(sides):
            ways.append((self.start(side), self.leaf(number, written)))
            if side != sides[-1] and self.rng.random() < 0.3:
                stops = self.compare(self.array[0], 0, "s")
                self.out.emit(f"br i1 {stops}, label %{end}, label %{sides[number + 1]}")
            else:
                self.out.emit(f"br label %{end}")
        return self.join(end, ways)

    def indexed(self, written: str | None) -> Values:
        value, kind, vector = self.out.value, f"<{len(self.array)} x i32>", "poison"
        for number, element in enumerate(self.array):
            vector = value(f"insertelement {kind} {vector}, i32 {element}, i32 {number}")
        if not written:
            return [value(f"extractelement {kind} {vector}, i32 {self.index_within()}")]
        vector = value(f"insertelement {kind} {vector}, i32 {written}, i32 {self.index_within()}")
        return [value(f"extractelement {kind} {vector}, i32 {n}") for n in range(len(self.array))]

    def access(self, written: str | None) -> Values:
        match self.rng.randrange(4):
            case 0:
                return self.indexed(written)
            case 1:
                return self.switch(self.index(), written)
        x = self.rng.choice([self.index, self.index_within])()
        return self.search(x, range(len(self.array)), self.rng.choice("su"), written)

    def build(self) -> Program:
        for slot in range(SLOTS):
            if self.rng.random() < 0.3:
                self.array = self.access(self.word())
            element = self.access(None)[0]
            self.out.emit(f"store i32 {element}, ptr addrspace(1) {self.out.slot(slot)}")
        self.out.emit("ret void")
        return self.out
