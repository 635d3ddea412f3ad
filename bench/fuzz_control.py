"""Random control flow. Variables live in allocas, so promoting them gives phis of every type,
values that leave loops, and undefined inputs."""

import random

from fuzz_program import SLOTS, Program

LANES = 40  # Two waves of 32, or both halves of a wave of 64.
CALLEE = """
define internal i32 @stir(i32 %x) noinline {
entry:
  br label %loop
loop:
  %old = phi i32 [%x, %entry], [%new, %loop]
  %new = lshr i32 %old, 9
  %more = icmp ugt i32 %new, 300
  br i1 %more, label %loop, label %end
end:
  %sum = add i32 %old, %x
  ret i32 %sum
}
"""
Graph = list[list[int]]


def dominators(graph: Graph) -> list[set[int]]:
    """For a graph whose edges all lead forward."""
    result = [{0}]
    for block in range(1, len(graph)):
        before = [result[n] for n in range(block) if block in graph[n]]
        result.append(set.intersection(*before) | {block})
    return result


def random_graph(rng: random.Random) -> Graph:
    """The successors of each block. The entry reaches all, and all reach one that has none."""
    count = rng.randint(3, 14)
    graph: Graph = [[] for _ in range(count)]
    for block in range(1, count):
        near = range(max(0, block - rng.choice([1, 2, 4])), block)
        graph[rng.choice([n for n in near if len(graph[n]) < 2])].append(block)
    loops = rng.choice([0.2, 0.5, 0.8])
    is_reducible = rng.random() < 0.6
    latches: list[int] = []
    for block, successors in enumerate(graph[:-1]):
        if not successors and rng.random() < 0.9:
            successors.append(rng.randrange(block + 1, count))
        while successors and len(successors) + latches.count(block) < rng.choice([1, 2, 2, 2, 3]):
            if block and rng.random() < loops:
                latches.append(block)
            else:
                successors.append(rng.randrange(block + 1, count))
    above = dominators(graph)
    for block in latches:
        headers = sorted(above[block] - {0}) if is_reducible else range(1, count - 1)
        graph[block].append(rng.choice(headers))
    for successors in graph:
        rng.shuffle(successors)
    return graph


class Generator:
    """The variables that start with u are uniform, as long as control flow keeps them so."""

    TYPES = {"x": "i32", "p": "i1", "q": "i1", "w": "i64", "f": "float", "h": "<3 x i16>"}

    def __init__(self, name: str, rng: random.Random) -> None:
        self.rng = rng
        self.out = Program(name, LANES)
        self.uniform_share = rng.choice([0, 0.3, 0.5, 0.5, 0.7, 0.9, 1])
        self.kinds = ["x", *rng.sample(sorted(self.TYPES.keys() - {"x"}), rng.randint(0, 4))]
        self.activity = rng.choice([0, 1, 2, 4])

    def get(self, variable: str) -> str:
        return self.out.value(f"load {self.TYPES[variable[1]]}, ptr addrspace(5) %{variable}")

    def set(self, variable: str, value: str) -> None:
        self.out.emit(f"store {self.TYPES[variable[1]]} {value}, ptr addrspace(5) %{variable}")

    def side(self) -> str:
        return "u" if self.rng.random() < self.uniform_share else "d"

    def stirred(self, value: str) -> str:
        product = self.out.value(f"mul i32 {value}, {self.rng.getrandbits(30) * 4 + 1}")
        return self.out.value(f"add i32 {product}, {self.rng.getrandbits(32) | 1}")

    def number(self, side: str) -> str:
        """An i32 that varies from trip to trip, or now and then one that does not."""
        if self.rng.random() < 0.15:
            return self.stirred(f"%{side}seed")
        return self.get(side + "x")

    def compare(self, side: str) -> str:
        """Only the vector unit has most of these, so a uniform one is a lane mask too."""
        value, x = self.out.value, self.number(side)
        match self.rng.randrange(8):
            case 0:
                return value(f"fcmp ogt float {value(f'sitofp i32 {x} to float')}, 0.0")
            case 1:
                return value(f"icmp slt i64 {value(f'sext i32 {x} to i64')}, 77")
            case 2:
                return value(f"trunc i32 {value(f'lshr i32 {x}, 19')} to i1")
            case 3:
                return value(f"icmp ult i32 {x}, {self.rng.choice([1, 3]) << 30}")
        bit = value(f"and i32 {x}, {1 << self.rng.randint(12, 30)}")
        return value(f"icmp {self.rng.choice(['eq', 'ne'])} i32 {bit}, 0")

    def boolean(self, side: str) -> str:
        flags = [kind for kind in self.kinds if kind in "pq"]
        choice = self.rng.random()
        if not flags or choice < 0.55:
            return self.compare(side)
        flag = self.get(side + self.rng.choice(flags))
        if choice < 0.8:
            return flag
        other = self.boolean(self.rng.choice(["u", side]))
        return self.out.value(self.rng.choice([
            f"and i1 {flag}, {other}", f"or i1 {flag}, {other}", f"xor i1 {flag}, {other}",
            f"xor i1 {flag}, true", f"select i1 {other}, i1 {flag}, i1 false"]))

    def make(self, kind: str, side: str) -> str:
        value = self.out.value
        if kind in "pq":
            return self.rng.choice(["true", "false", None, None]) or self.boolean(side)
        if kind == "x" and self.rng.random() < 0.3:
            return str(self.rng.randrange(4))
        x = self.number(side)
        if kind == "f":
            return value(f"uitofp i32 {x} to float")
        if kind == "x":
            return x
        wide = self.out.read("i64", value(f"lshr i32 {x}, 24"))
        if kind == "w":
            return wide
        return value(f"bitcast i48 {value(f'trunc i64 {wide} to i48')} to <3 x i16>")

    def digest(self, variable: str) -> str:
        """An i32 that depends on the variable."""
        value, old = self.out.value, self.get(variable)
        match variable[1]:
            case "p" | "q":
                return value(self.rng.choice([f"zext i1 {old} to i32", f"sext i1 {old} to i32",
                                              f"select i1 {old}, i32 7, i32 1000"]))
            case "w":
                return value(f"trunc i64 {value(f'lshr i64 {old}, 17')} to i32")
            case "f":
                return value(f"bitcast float {old} to i32")
            case "h":
                element = value(f"extractelement <3 x i16> {old}, i32 {self.rng.randrange(3)}")
                return value(f"zext i16 {element} to i32")
        return old

    def mix(self, side: str, term: str) -> None:
        self.set(side + "x", self.out.value(f"add i32 {self.get(side + 'x')}, {term}"))

    def record(self, term: str) -> None:
        at = self.out.slot(self.rng.randrange(SLOTS))
        old = self.stirred(self.out.value(f"load i32, ptr addrspace(1) {at}"))
        self.out.emit(f"store i32 {self.out.value(f'xor i32 {old}, {term}')}, "
                      f"ptr addrspace(1) {at}")

    def statement(self) -> None:
        side, kind = self.side(), self.rng.choice(self.kinds)
        match self.rng.randrange(12):
            case 0 | 1 | 2 | 3 | 4:
                self.set(side + kind, self.make(kind, self.rng.choice(["u", side])))
            case 5 | 6:
                self.mix(self.rng.choice(["d", side]), self.digest(side + kind))
            case 7:
                self.record(self.digest(side + kind))
            case 8:
                self.set("lx", self.number(side))
                self.set("lp", "true")
            case 9:
                self.mix("d", self.late())
            case 10 if self.rng.random() < 0.3:
                self.mix(side, self.out.value(f"call i32 @stir(i32 {self.number(side)})"))

    def late(self) -> str:
        """The value of %lx, which is undefined until %lp is set."""
        return self.out.value(f"select i1 {self.get('lp')}, i32 {self.get('lx')}, i32 5")

    def terminator(self, successors: list[int]) -> None:
        labels = [f"label %b{n}" for n in successors]
        if not labels:
            for variable in [side + kind for side in "ud" for kind in self.kinds]:
                if variable == "dx" or self.rng.random() < 0.7:
                    self.record(self.digest(variable))
            self.record(self.late())
            self.out.emit("ret void")
        elif len(labels) == 1:
            self.out.emit(f"br {labels[0]}")
        elif len(labels) == 2:
            self.out.emit(f"br i1 {self.boolean(self.side())}, {labels[0]}, {labels[1]}")
        else:
            key = self.out.value(f"lshr i32 {self.number(self.side())}, 30")
            default = self.rng.choice([labels[0], "label %never"])
            cases = " ".join(f"i32 {n}, {labels[n % 3]}" for n in range(4 - (default in labels)))
            self.out.emit(f"switch i32 {key}, {default} [{cases}]")

    def build(self) -> Program:
        out = self.out
        for variable in ["lx", "lp", *(side + kind for side in "ud" for kind in self.kinds)]:
            out.emit(f"%{variable} = alloca {self.TYPES[variable[1]]}, addrspace(5)")
        out.emit(f"%useed = freeze i32 {out.read('i32', str(self.rng.randrange(256)))}")
        out.emit(f"%dseed = freeze i32 {self.stirred('%id')}")
        self.set("lp", "false")
        for side in "ud":
            self.set(side + "x", f"%{side}seed")
            for kind in self.kinds[1:]:
                self.set(side + kind, self.compare(side) if kind in "pq" else self.make(kind, side))
        out.emit("br label %b0")
        for block, successors in enumerate(random_graph(self.rng)):
            out.emit(f"b{block}:")
            out.host.append("call void @tick()")
            for side in "ud":
                if self.rng.random() < 0.8:
                    self.set(side + "x", self.stirred(self.get(side + "x")))
            for _ in range(self.rng.randint(0, self.activity)):
                self.statement()
            self.terminator(successors)
        out.emit("never:\nunreachable")
        out.host = [line.replace(", addrspace(5)", "").replace(" addrspace(5)", "")
                    for line in out.host]
        return out
