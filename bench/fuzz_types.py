"""Random integer programs on wide and odd types, through phis, memory and calls."""

import random
from dataclasses import dataclass

from fuzz_program import SLOTS, Program

LANES = 8
WIDTHS = [1, 3, 7, 8, 12, 16, 24, 31, 32, 33, 40, 48, 56, 63, 64, 65, 80, 96, 128, 129, 160, 256]
COUNTS = [1, 2, 3, 4, 5, 7, 8, 9, 11, 13, 15, 16, 17, 33, 40]
MAX_BITS = 1400


@dataclass(frozen=True)
class Type:
    width: int
    count: int = 0  # Zero for a scalar.

    def __str__(self) -> str:
        return f"<{self.count} x i{self.width}>" if self.count else f"i{self.width}"

    @property
    def bits(self) -> int:
        return self.width * max(1, self.count)

    def of(self, width: int) -> "Type":
        return Type(width, self.count)

    def splat(self, number: int) -> str:
        number %= 1 << self.width
        return f"splat (i{self.width} {number})" if self.count else str(number)


class Generator:
    def __init__(self, name: str, rng: random.Random) -> None:
        self.rng = rng
        self.out = Program(name, LANES, is_uniform=rng.random() < 0.3)
        self.block = "%start"

    def any_type(self, count: int | None = None) -> Type:
        if count is None:
            count = self.rng.choice(COUNTS) if self.rng.random() < 0.5 else 0
        return Type(self.rng.choice([w for w in WIDTHS if w * count <= MAX_BITS]), count)

    def resize(self, value: str, source: Type, t: Type) -> str:
        opcode = ("bitcast" if source == t else "trunc" if source.width > t.width else
                  self.rng.choice(["zext", "sext"]))
        return self.out.value(f"{opcode} {source} {value} to {t}")

    def bitcast(self, value: str, source: Type, t: Type) -> str:
        """The host shifts each element into place, since x86 miscompiles some such casts."""
        host, whole, result = self.out.host_value, Type(t.bits), self.out.fresh()
        self.out.device.append(f"{result} = bitcast {source} {value} to {t}")
        bits = "0" if source.count else value
        for n in range(source.count):
            part = host(f"extractelement {source} {value}, i32 {n}")
            part = host(f"zext i{source.width} {part} to {whole}") if source.count > 1 else part
            bits = host(f"or {whole} {bits}, {host(f'shl {whole} {part}, {n * source.width}')}")
        vector = "poison" if t.count else bits
        for n in range(t.count):
            part = host(f"lshr {whole} {bits}, {n * t.width}")
            part = host(f"trunc {whole} {part} to i{t.width}") if t.count > 1 else part
            vector = host(f"insertelement {t} {vector}, i{t.width} {part}, i32 {n}")
        self.out.host.append(f"{result} = freeze {t} {vector}")
        return result

    def leaf(self, t: Type) -> str:
        if self.rng.random() < 0.15:
            return t.splat(self.rng.choice([0, 1, -1, 7, self.rng.getrandbits(t.width)]))
        index = self.out.value(f"add i32 %id, {self.rng.randrange(200)}")
        if t.width % 8 == 0:
            return self.out.read(str(t), index)
        whole = Type(t.bits + -t.bits % 8)
        bits = self.resize(self.out.read(str(whole), index), whole, Type(t.bits))
        return self.bitcast(bits, Type(t.bits), t)

    def arithmetic(self, t: Type, a: str, b: str) -> str:
        value, choice = self.out.value, self.rng.random()
        if choice < 0.4 or t.width < 4:
            return value(f"{self.rng.choice('add sub mul and or xor'.split())} {t} {a}, {b}")
        if choice < 0.55:
            amount = value(f"and {t} {b}, {t.splat((1 << t.width.bit_length() - 1) - 1)}")
            return value(f"{self.rng.choice(['shl', 'lshr', 'ashr'])} {t} {a}, {amount}")
        if choice < 0.62 and t.bits <= 160:
            divisor = self.rng.choice([t.splat(7), value(
                f"or {t} {value(f'lshr {t} {b}, {t.splat(t.width // 2)}')}, {t.splat(1)}")])
            return value(f"{self.rng.choice(['udiv', 'sdiv', 'urem', 'srem'])} {t} {a}, {divisor}")
        if choice < 0.7:
            pair = f"{{{t}, {t.of(1)}}}"
            name = self.rng.choice("us") + self.rng.choice(["add", "sub", "mul"])
            both = value(f"call {pair} @llvm.{name}.with.overflow({t} {a}, {t} {b})")
            low, flag = (value(f"extractvalue {pair} {both}, {n}") for n in range(2))
            return value(f"select {t.of(1)} {flag}, {t} {b}, {t} {low}")
        one, two = f"{t} {a}", f"{t} {a}, {t} {b}"
        name = self.rng.choice(
            [f"{name}({two})" for name in "smin umax uadd.sat sadd.sat usub.sat ssub.sat".split()] +
            [f"{name}({one}, i1 false)" for name in ["abs", "ctlz", "cttz"]] +
            [f"{name}({one})"
             for name in ["ctpop", "bitreverse"] + ["bswap"] * (t.width % 16 == 0)] +
            [f"{name}({two}, {t} {self.leaf(t)})"
             for name in ["fshl", "fshr"] * (t.width <= 64 or t.width in (128, 256))])
        return value(f"call {t} @llvm.{name}")

    def index(self, t: Type) -> str:
        if self.rng.random() < 0.5:
            return str(self.rng.randrange(t.count))
        return self.out.value(f"urem i32 {self.leaf(Type(32))}, {t.count}")

    def elements(self, t: Type, depth: int) -> str:
        value, source = self.out.value, Type(t.width, self.rng.choice(
            [count for count in COUNTS if count * t.width <= MAX_BITS]))
        if not t.count and self.rng.random() < 0.3:
            name = self.rng.choice(["add", "xor", "umax"])
            vector = self.tree(source, depth)
            return value(f"call {t} @llvm.vector.reduce.{name}({source} {vector})")
        if not t.count:
            return value(f"extractelement {source} {self.tree(source, depth)}, "
                         f"i32 {self.index(source)}")
        if self.rng.random() < 0.5:
            return value(f"insertelement {t} {self.tree(t, depth)}, i{t.width} "
                         f"{self.tree(Type(t.width), depth)}, i32 {self.index(t)}")
        mask = ", ".join(f"i32 {self.rng.randrange(2 * source.count)}" for _ in range(t.count))
        return value(f"shufflevector {source} {self.tree(source, depth)}, {source} "
                     f"{self.leaf(source)}, <{t.count} x i32> <{mask}>")

    def loop(self, t: Type, first: str) -> str:
        """Each lane makes up to three trips, and leaves with its last or last but one value."""
        step, limit = self.leaf(t), self.out.value(f"urem i32 {self.leaf(Type(32))}, 3")
        body, after, old, new, trip, following = (self.out.fresh() for _ in range(6))
        self.out.emit(f"br label {body}\n{body[1:]}:\n"
                      f"{old} = phi {t} [{first}, {self.block}], [{new}, {body}]\n"
                      f"{trip} = phi i32 [0, {self.block}], [{following}, {body}]")
        self.out.emit(f"{new} = freeze {t} {self.arithmetic(t, old, step)}")
        self.out.emit(f"{following} = add i32 {trip}, 1")
        self.out.emit(f"br i1 {self.out.value(f'icmp ult i32 {trip}, {limit}')}, "
                      f"label {body}, label {after}\n{after[1:]}:")
        self.block = after
        return self.rng.choice([old, new])

    def through_memory(self, t: Type, stored: str) -> str:
        """The host has no need of this."""
        slot, result = self.out.fresh(), self.out.fresh()
        self.out.device.insert(0, f"{slot} = alloca {t}, addrspace(5)")
        self.out.device += [f"store volatile {t} {stored}, ptr addrspace(5) {slot}",
                            f"{result} = load volatile {t}, ptr addrspace(5) {slot}"]
        self.out.host.append(f"{result} = freeze {t} {stored}")
        return result

    def through_call(self, t: Type, passed: str) -> str:
        result = self.out.fresh()
        callee = f"@{self.out.name}.{result[1:]}"
        self.out.callees.append(f"define internal {t} {callee}(i32 %unused, {t} %x) noinline {{\n"
                                f"ret {t} %x\n}}")
        self.out.device.append(f"{result} = call {t} {callee}(i32 0, {t} {passed})")
        self.out.host.append(f"{result} = freeze {t} {passed}")
        return result

    def tree(self, t: Type, depth: int) -> str:
        if not depth:
            return self.leaf(t)
        depth -= 1
        match self.rng.randrange(12):
            case 0 | 1:
                source = self.any_type(t.count)
                return self.resize(self.tree(source, depth), source, t)
            case 2:
                source = self.rng.choice([Type(t.bits)] + [
                    Type(w, t.bits // w) for w in WIDTHS if t.bits % w == 0 and t.bits // w <= 64])
                return self.bitcast(self.tree(source, depth), source, t)
            case 3:
                source = self.any_type(self.rng.choice([0, t.count]))
                test = self.out.value(
                    f"icmp {self.rng.choice(['ne', 'ult', 'sge'])} {source} "
                    f"{self.tree(source, depth)}, {self.leaf(source)}")
                return self.out.value(f"select {source.of(1)} {test}, {t} {self.tree(t, depth)}, "
                                      f"{t} {self.leaf(t)}")
            case 4 | 5 if t.width <= MAX_BITS:
                return self.elements(t, depth)
            case 6:
                return self.loop(t, self.tree(t, depth))
            case 7:
                way = self.rng.choice([self.through_memory, self.through_call])
                return way(t, self.tree(t, depth))
        return self.arithmetic(t, self.tree(t, depth), self.leaf(t))

    def build(self) -> Program:
        """Folds one value into the words of the output."""
        out, t = self.out, self.any_type()
        out.emit(f"br label {self.block}\n{self.block[1:]}:")
        result = self.tree(t, self.rng.randint(1, 3))
        one, words = Type(t.width), []
        for number in range(max(1, t.count)):
            part = out.value(f"extractelement {t} {result}, i32 {number}") if t.count else result
            for low in range(0, t.width, 64):
                words.append(self.resize(out.value(f"lshr {one} {part}, {low}"), one, Type(64)))
        for number, word in enumerate(words[SLOTS:]):
            scaled = out.value(f"mul i64 {words[number % SLOTS]}, 3")
            words[number % SLOTS] = out.value(f"add i64 {scaled}, {word}")
        for number, word in enumerate(words[:SLOTS]):
            out.emit(f"store i64 {word}, ptr addrspace(1) {out.slot(number)}")
        out.emit("ret void")
        return out
