"""Random expressions whose values pass between floats, integers and vectors, and are shared."""

import random
from collections.abc import Callable
from dataclasses import dataclass

FLOATS = {"half": 16, "bfloat": 16, "float": 32, "double": 64}
FLOAT_CONSTANTS = "0.0 0.0 -0.0 1.0 1.0 -1.0 2.0 -4.0 0.5 3.0 255.0"
EXTREMA = "smax smin umax umin"
TWINS = [family.split(",") for family in (
    "add,sub", "and,or,xor", "shl,lshr,ashr", "fadd,fsub,fmul", "icmp eq,icmp ne",
    "icmp ult,icmp uge,icmp slt", "fcmp olt,fcmp uge,fcmp oge")]


@dataclass(frozen=True)
class Type:
    name: str
    count: int = 1

    def __str__(self) -> str:
        return f"<{self.count} x {self.name}>" if self.count > 1 else self.name

    @property
    def is_float(self) -> bool:
        return self.name in FLOATS

    @property
    def width(self) -> int:
        return FLOATS.get(self.name) or int(self.name[1:])

    @property
    def bits(self) -> int:
        return self.width * self.count

    @property
    def as_bits(self) -> "Type":
        return self.of(f"i{self.width}")

    def of(self, name: str) -> "Type":
        return Type(name, self.count)

    def splat(self, number: object) -> str:
        return f"splat ({self.name} {number})" if self.count > 1 else str(number)


BOOL, INT = Type("i1"), Type("i32")
TYPES = [Type("i24"), Type("i48"), Type("i128"),
         *(own for name in ("i1", "i8", "i16", "i32", "i64", *FLOATS) for count in (1, 2, 3, 4, 8)
           if (own := Type(name, count)).bits <= 128)]


@dataclass(frozen=True)
class Value:
    type: Type
    name: str

    def __str__(self) -> str:
        return f"{self.type} {self.name}"


# Makes a value of a type from operands of a depth, if it can.
Maker = Callable[[Type, int], Value | None]


class Expressions:
    """No value is poison. Unless `shows_nans`, no result depends on the bits of a NaN.

    Each instance prefers a few types and operations, so that long chains of them arise.
    """

    def __init__(self, draw: random.Random, has_half_fma: bool):
        self.draw, self.has_half_fma = draw, has_half_fma
        self.lines: list[str] = []
        self.known: tuple[Value, ...] = ()  # What dominates the next line.
        self.names = 0
        self.shows_nans = draw.random() < 0.2
        self.sharing = draw.choice([0.15, 0.4, 0.7])
        self.types = draw.sample(TYPES, draw.randint(1, 4)) + [
            Type(name) for name in draw.choice(["i32", "i32 float", "i64 i1", "i16 half"]).split()]
        self.makers: list[Maker] = [self.cast, self.move, self.convert, self.select]
        self.tastes: dict[str, list[float]] = {}
        self.origins: dict[Value, tuple[str, Value, Value]] = {}  # of each binary operation
        self.twinning = 0.0
        self.twins: list[Value] = []

    def leaf(self, own: Type) -> Value:
        raise NotImplementedError

    def fresh(self, stem: str = "v") -> str:
        self.names += 1
        return f"%{stem}{self.names}"

    def emit(self, own: Type, text: str) -> Value:
        result = Value(own, self.fresh())
        self.lines.append(f"  {result.name} = {text}")
        return result

    def binary(self, opcode: str, left: Value, right: Value) -> Value:
        result = self.emit(left.type.of("i1") if "cmp" in opcode else left.type,
                           f"{opcode} {left}, {right.name}")
        self.origins[result] = opcode, left, right
        return result

    def with_number(self, opcode: str, left: Value, number: object) -> Value:
        return self.binary(opcode, left, Value(left.type, left.type.splat(number)))

    def call(self, own: Type, name: str, *operands: object) -> Value:
        return self.emit(own, f"call {own} @llvm.{name}({', '.join(map(str, operands))})")

    def pick(self, words: str) -> str:
        each = words.split()
        if words not in self.tastes:
            self.tastes[words] = [self.draw.random() ** 3 for _ in each]
        return self.draw.choices(each, self.tastes[words])[0]

    def any_type(self, fits: Callable[[Type], bool] = bool) -> Type | None:
        usual = [own for own in self.types if fits(own)] if self.draw.random() < 0.8 else []
        choices = usual or [own for own in TYPES if fits(own)]
        return self.draw.choice(choices) if choices else None

    def constant(self, own: Type) -> Value:
        def number() -> object:
            bit = 1 << self.draw.randrange(own.width)
            return self.draw.choice(FLOAT_CONSTANTS.split()) if own.is_float else self.draw.choice(
                [0, 1, -1, 3, 8, -17, 65, 255, 0xff00, 0xffffff, bit, bit - 1, -bit,
                 1 << own.width - 1, self.draw.getrandbits(own.width)]) % (1 << own.width)
        if own.count == 1 or self.draw.random() < 0.6:
            return Value(own, own.splat(number()))
        return Value(own, f"<{', '.join(f'{own.name} {number()}' for _ in range(own.count))}>")

    def any(self, own: Type, depth: int) -> Value:
        earlier = [value for value in self.known if value.type == own][-8:]
        if earlier and self.draw.random() < (self.sharing if depth > 0 else 0.7):
            return self.draw.choice(earlier)
        if depth <= 0:
            result = self.compare(own, 0) if own.width == 1 else self.leaf(own)
        else:
            make = self.draw.choice(self.makers) if self.draw.random() < 0.55 else self.compute
            result = make(own, depth - 1) or self.compute(own, depth - 1)
        self.known += (result,)
        if self.twinning and result in self.origins and self.draw.random() < self.twinning:
            self.known += (self.twin(result),)
            self.twins.append(self.known[-1])
        return result

    def second(self, own: Type, depth: int) -> Value:
        return self.constant(own) if self.draw.random() < 0.4 else self.any(own, depth - 1)

    def index(self, mask: int) -> Value:
        return self.with_number("and", self.any(INT, 0), mask)

    def number(self, value: Value) -> Value:
        if not value.type.is_float or self.shows_nans:
            return value
        return self.emit(value.type, f"select {self.with_number('fcmp uno', value, 0.0)}, "
                                     f"{value.type} {value.type.splat(1.0)}, {value}")

    def twin(self, value: Value) -> Value:
        """A near copy of an operation. A fold of the one must leave the other right."""
        opcode, left, right = self.origins[value]
        for family in TWINS:
            if opcode in family:
                opcode = self.draw.choice(family)
        if "cmp" in opcode and self.draw.random() < 0.3:
            opcode = self.predicate(left.type)
        takes_any = opcode not in ("shl", "lshr", "ashr", "udiv", "srem")
        if takes_any and self.draw.random() < 0.3:
            left, right = self.draw.choice([(right, left), (left, self.constant(left.type))])
        return self.binary(opcode, left, right)

    def test_bits(self, own: Type, depth: int) -> Value | None:
        source = self.any_type(lambda other: other.count == own.count and not other.is_float)
        if own.width > 1 or not source:
            return None
        mask = self.draw.choice([1, 1, 1, 3]) << self.draw.randrange(source.width)
        mask %= 1 << source.width
        bits = self.with_number("and", self.any(source, depth), mask)
        return self.with_number(f"icmp {self.pick('eq ne')}", bits, self.draw.choice([0, 0, mask]))

    def cast(self, own: Type, depth: int) -> Value | None:
        source = self.any_type(lambda other: other.bits == own.bits and other != own)
        if not source:
            return None
        bits = self.number(self.any(source, depth))
        return self.number(self.emit(own, f"bitcast {bits} to {own}"))

    def move(self, own: Type, depth: int) -> Value | None:
        def place(count: int) -> object:
            return (self.index(count - 1) if count != 3 and self.draw.random() < 0.2 else
                    f"i32 {self.draw.randrange(count)}")
        source = self.any_type(lambda other: other.name == own.name and other.count > 1)
        if not source:
            return None
        if own.count == 1:
            return self.emit(
                own, f"extractelement {self.any(source, depth)}, {place(source.count)}")
        if self.draw.random() < 0.5:
            return self.emit(own, f"insertelement {self.second(own, depth)}, "
                                  f"{self.any(Type(own.name), depth)}, {place(own.count)}")
        mask = ", ".join(f"i32 {self.draw.randrange(2 * source.count)}" for _ in range(own.count))
        return self.emit(own, f"shufflevector {self.any(source, depth)}, "
                              f"{self.second(source, depth)}, {own.of('i32')} <{mask}>")

    def convert(self, own: Type, depth: int) -> Value | None:
        source = self.any_type(lambda other: other.count == own.count and (
            other.is_float, other.width) != (own.is_float, own.width))
        if not source or source.is_float != own.is_float and max(source.width, own.width) > 64:
            return None
        if source.is_float and not own.is_float:
            return self.call(own, self.pick("fptosi.sat fptoui.sat"), self.any(source, depth))
        widens = source.width < own.width
        opcodes = ("sitofp uitofp" if own.is_float != source.is_float else
                   ("fpext" if widens else "fptrunc") if own.is_float else
                   "zext sext" if widens else "trunc")
        return self.emit(own, f"{self.pick(opcodes)} {self.any(source, depth)} to {own}")

    def predicate(self, own: Type) -> str:
        return (f"fcmp {self.pick('olt ole ogt oge oeq one ord ult uge ueq une uno')}"
                if own.is_float else f"icmp {self.pick('slt sle sgt ult ugt uge eq ne')}")

    def compare(self, own: Type, depth: int) -> Value:
        source = self.any_type(lambda other: other.count == own.count and other.width > 1) or own
        return self.binary(self.predicate(source), self.any(source, depth),
                           self.second(source, depth))

    def select(self, own: Type, depth: int) -> Value:
        first, other = self.second(own, depth + 1), self.second(own, depth)
        holds = (self.binary(self.predicate(own), first, other) if self.draw.random() < 0.3 else
                 self.any(self.draw.choice([BOOL, own.of("i1")]), depth))
        return self.emit(own, f"select {holds}, {first}, {other}")

    def compute(self, own: Type, depth: int) -> Value:
        if own.width == 1 and self.draw.random() < 0.6:
            return self.compare(own, depth) if self.draw.random() < 0.8 else self.overflow(own)
        first = self.any(own, depth)
        if own.width == 1:
            return self.binary(self.pick("and or xor add mul"), first, self.second(own, depth))
        return (self.on_float if own.is_float else self.on_integer)(first, depth)

    def overflow(self, own: Type) -> Value:
        source = own.of(self.pick("i8 i16 i32 i64") if own.count < 3 else "i16")
        both = self.call(Type(f"{{{source}, {own}}}"),
                         self.pick("uadd usub sadd ssub umul smul") + ".with.overflow",
                         self.any(source, 1), self.second(source, 1))
        self.known += (self.emit(source, f"extractvalue {both}, 0"),)
        return self.emit(own, f"extractvalue {both}, 1")

    def on_float(self, first: Value, depth: int) -> Value:
        own = first.type
        name = self.pick("fneg fneg fabs fadd fadd fsub fmul fmul fma floor trunc rint round "
                         "canonicalize copysign minnum maxnum minimum maximum maximumnum")
        if name == "fneg":
            return self.emit(own, f"fneg {first}")
        if name in ("fabs", "floor", "trunc", "rint", "round", "canonicalize"):
            return self.call(own, name, first)
        second = self.second(own, depth)
        if name == "fma" and (own.width > 16 or own.name == "half" and self.has_half_fma):
            return self.call(own, name, first, second, self.second(own, depth))
        if name.startswith("f"):
            return self.binary("fmul" if name == "fma" else name, first, second)
        result = self.call(own, name, first, self.number(second) if name == "copysign" else second)
        # These two may give either zero.
        return self.with_number("fadd", result, 0.0) if name[3:] == "num" else result

    def on_integer(self, first: Value, depth: int) -> Value:
        own = first.type
        name = self.pick("add add sub mul and and or or xor xor shl lshr ashr udiv srem fshl abs "
                         f"ctlz ctpop bitreverse scmp sadd.sat usub.sat {EXTREMA}")
        if name in ("shl", "lshr", "ashr"):
            if self.draw.random() < 0.7:
                return self.with_number(name, first, self.draw.choice(
                    [1, own.width // 2, own.width - 1, self.draw.randrange(own.width)]))
            return self.binary(name, first, self.with_number("and", self.any(own, depth - 1), 7))
        if name in ("udiv", "srem"):
            return self.with_number(name, first, self.draw.choice([2, 3, 7, 100, -3, -8]))
        if name in ("abs", "ctlz", "ctpop", "bitreverse"):
            return self.call(own, name, first, *["i1 false"] * (name in ("abs", "ctlz")))
        second = self.second(own, depth)
        if name in ("add", "sub", "mul", "and", "or", "xor"):
            return self.binary(name, first, second)
        if name == "fshl":
            return self.call(own, name, first, second, self.second(own, 0))
        result = self.call(own, name, first, second)
        return (self.call(own, self.pick(EXTREMA), result, self.second(own, 0))
                if self.draw.random() < 0.4 else result)
