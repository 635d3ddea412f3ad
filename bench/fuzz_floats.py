"""Random floating-point expressions on special values, under each mode of a function.

Beside each value the host computes whether the language leaves it open: the sign of a NaN, a
denormal that may be flushed, a result that a flag makes poison. Those are not compared.
"""

import random
import struct
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

from fuzz_program import Program
from fuzz_values import Type

LANES, TREES, TABLE = 96, 4, 512
# The bits of each format and of its fraction. Each has a table of TABLE words in the input.
FORMATS = {"half": (16, 10), "bfloat": (16, 7), "float": (32, 23), "double": (64, 52)}
SIGNALING, NAN, INFINITE, DENORMAL, ZERO = 1, 3, 516, 144, 96  # for llvm.is.fpclass
CONSTANTS = [0.0, -0.0, 0.0, 1.0, 1.0, -1.0, 0.5, 2.0, -2.0, 4.0, 8.0, 3.0, 0.75, -17.0,
             float("inf"), -float("inf"), float("nan")]
ROUNDINGS = ["floor", "ceil", "trunc", "rint", "nearbyint", "round", "roundeven"]
PREDICATES = "oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno".split()
MODES = {"amdgpu-ieee": ["false"], "amdgpu-dx10-clamp": ["false"],
         "denormal-fp-math": ["preserve-sign,preserve-sign", "dynamic,dynamic"],
         "denormal-fp-math-f32": ["preserve-sign,preserve-sign", "ieee,ieee"]}

# The rounding that x86 leaves to a library which lli does not have.
HOST_SUPPORT = """
define bfloat @__truncsfbf2(float %x) {
  %wide = fpext float %x to double
  %result = call bfloat @__truncdfbf2(double %wide)
  ret bfloat %result
}
define bfloat @__truncdfbf2(double %x) {
  %parts = call {double, i32} @llvm.frexp(double %x)
  %exponent = extractvalue {double, i32} %parts, 1
  %normal = call i32 @llvm.smax(i32 %exponent, i32 -125)
  %up = sub i32 8, %normal
  %down = sub i32 0, %up
  %scaled = call double @llvm.ldexp(double %x, i32 %up)
  %whole = call double @llvm.rint(double %scaled)
  %rounded = call double @llvm.ldexp(double %whole, i32 %down)
  %single = fptrunc double %rounded to float
  %halves = bitcast float %single to <2 x bfloat>
  %result = extractelement <2 x bfloat> %halves, i32 1
  ret bfloat %result
}
"""


def special_values(rng: random.Random) -> list[int]:
    """The tables of all formats. A word is filled with values of one."""
    def one(width: int, fraction: int) -> int:
        unit = 1 << fraction
        infinity = (1 << width - 1) - unit
        exactly_one = infinity >> 1 & infinity
        return rng.getrandbits(1) << width - 1 | rng.choice([
            0, 0, 1, unit - 1, unit // 2, unit, infinity - 1, infinity, infinity | unit // 2,
            infinity | unit // 2, infinity | 1, exactly_one, exactly_one - 1, exactly_one + 1,
            exactly_one - unit, exactly_one + unit // 2, exactly_one + unit,
            exactly_one + rng.randrange(-4 * unit, 4 * unit), rng.getrandbits(width - 1)])
    return [sum(one(width, fraction) << at for at in range(0, 64, width))
            for width, fraction in FORMATS.values() for _ in range(TABLE)]


@dataclass
class Value:
    type: Type
    name: str
    open: str = "zeroinitializer"  # The host's booleans for the elements that may be anything.

    def __str__(self) -> str:
        return f"{self.type} {self.name}"


class Generator:
    def __init__(self, name: str, rng: random.Random, first_table: int) -> None:
        self.rng, self.first_table = rng, first_table
        self.modes = {key: rng.choice(values) for key, values in MODES.items()
                      if rng.random() < 0.3}
        self.out = Program(name, LANES, is_uniform=rng.random() < 0.15, attributes=" ".join(
            f'"{key}"="{value}"' for key, value in self.modes.items()))
        self.flag_share = rng.choice([0, 0, 0.3])
        self.made: list[Value] = []

    def denormals(self, t: Type) -> str:
        general = self.modes.get("denormal-fp-math", "ieee")
        is_single = t.name in ("float", "bfloat")
        return self.modes.get("denormal-fp-math-f32", general) if is_single else general

    def either(self, t: Type, *masks: str) -> str:
        return reduce(lambda a, b: self.out.host_value(f"or {t.of('i1')} {a}, {b}"), masks)

    def both(self, t: Type, a: str, b: str) -> str:
        return self.out.host_value(f"and {t.of('i1')} {a}, {b}")

    def has_class(self, v: Value, classes: int) -> str:
        return self.out.host_value(f"call {v.type.of('i1')} @llvm.is.fpclass({v}, i32 {classes})")

    def opened(self, v: Value, *masks: str) -> Value:
        return Value(v.type, v.name, self.either(v.type, v.open, *masks))

    def exact(self, t: Type, text: str, *operands: Value) -> Value:
        """An operation that only moves bits."""
        return self.opened(Value(t, self.out.value(text)), *(v.open for v in operands))

    def arithmetic(self, t: Type, text: str, *operands: Value, twin: str = "") -> Value:
        """The flags replace the ? in the text. The host runs the twin, if there is one."""
        flags = [flag for flag in ("nnan", "ninf", "nsz")
                 if "?" in text and self.rng.random() < self.flag_share]
        result = Value(t, self.out.fresh())
        self.out.device.append(f"{result.name} = {text.replace('?', ' '.join(flags))}")
        self.out.host.append(f"{result.name} = {(twin or text).replace('?', '')}")
        classes = NAN * ("nnan" in flags) | INFINITE * ("ninf" in flags) | ZERO * ("nsz" in flags)
        if t.name == "bfloat" and not self.denormals(t).startswith("ieee"):
            # It may have been flushed before it was rounded up to the least normal number.
            size = self.out.host_value(f"call {t} @llvm.fabs({result})")
            result.open = self.out.host_value(f"fcmp oeq {t} {size}, {t.splat('0xR0080')}")
        return self.opened(result, *(v.open for v in operands), *(
            self.has_class(v, classes | DENORMAL * (not self.denormals(v.type).startswith("ieee")))
            for v in (result, *operands) if v.type.name in FORMATS))

    def call(self, name: str, *operands: Value, twin: str = "") -> Value:
        t, arguments = operands[0].type, ", ".join(map(str, operands))
        return self.arithmetic(t, f"call ? {t} @llvm.{name}({arguments})", *operands,
                               twin=twin and f"call {t} @llvm.{twin}({arguments})")

    def binary(self, opcode: str, a: Value, b: Value) -> Value:
        return self.arithmetic(a.type, f"{opcode} ? {a}, {b.name}", a, b)

    def constant(self, t: Type, number: float | None = None) -> Value:
        number = self.rng.choice(CONSTANTS) if number is None else number
        return Value(t, t.splat("0x" + struct.pack(">d", number).hex()))

    def leaf(self, t: Type) -> Value:
        index = str(self.first_table + list(FORMATS).index(t.name) * TABLE +
                    self.rng.randrange(TABLE - LANES))
        if self.rng.random() < 0.85:
            index = self.out.value(f"add i32 %id, {index}")
        return Value(t, self.out.read(str(t), index))

    def operand(self, t: Type, depth: int) -> Value:
        return self.constant(t) if self.rng.random() < 0.25 else self.tree(t, depth)

    def extremum(self, name: str, a: Value, b: Value) -> Value:
        if name not in ("minnum", "maxnum"):
            return self.call(name, a, b)
        # These may take a signaling NaN for a quiet one.
        return self.opened(self.call(name, a, b, twin=name[:3] + "imumnum"),
                           *(self.has_class(v, SIGNALING) for v in (a, b)))

    def median(self, *operands: Value) -> Value:
        """With a NaN among its operands, v_med3 gives their minimum."""
        t, host = operands[0].type, self.out.host_value

        def pick(name: str, x: str, y: str) -> str:
            return host(f"call {t} @llvm.{name}imumnum({t} {x}, {t} {y})")
        a, b, c = (v.name for v in operands)
        low = pick("min", a, b)
        middle, least = pick("max", low, pick("min", pick("max", a, b), c)), pick("min", low, c)
        any_nan = self.either(t, *(self.has_class(v, NAN) for v in operands))
        result = self.arithmetic(
            t, f"call ? {t} @llvm.amdgcn.fmed3({', '.join(map(str, operands))})", *operands,
            twin=f"select i1 {any_nan}, {t} {least}, {t} {middle}")
        return self.opened(result, *(self.has_class(v, SIGNALING) for v in operands))

    def clamp(self, t: Type, depth: int) -> Value:
        limits = self.rng.choice([(0.0, 1.0), (0.0, 1.0), (-0.0, 1.0), (2.0, 4.0), (-1.0, 0.0),
                                  (-17.0, 3.0), (4.0, 2.0), (None, None)])
        low, high = (self.constant(t, limit) if self.rng.random() < 0.9 else self.leaf(t)
                     for limit in limits)
        x = self.tree(t, depth)
        if t == Type("float") and self.rng.random() < 0.3:
            return self.median(*self.rng.sample([x, low, high], 3))
        family = self.rng.choice(["num", "num", "num", "imum", "imumnum"])
        if self.rng.random() < 0.15:
            def pick(name: str, a: Value, b: Value) -> Value:
                return self.extremum(name + family, *self.rng.sample([a, b], 2))
            a, b, c = self.rng.sample([x, low, self.leaf(t)], 3)
            return pick("max", pick("min", a, b), pick("min", pick("max", a, b), c))
        for name, limit in self.rng.sample([("max", low), ("min", high)], 2):
            x = self.extremum(name + family, *self.rng.sample([x, limit], 2))
        return x

    def choice(self, t: Type, depth: int) -> Value:
        """A select, often of the values that it compares."""
        a, b = self.tree(t, depth), self.operand(t, depth)
        if self.rng.random() < 0.2:
            mask = self.rng.choice([NAN, ZERO, DENORMAL, INFINITE, 4 * self.rng.randrange(256)])
            test = self.exact(t.of("i1"), f"call {t.of('i1')} @llvm.is.fpclass({a}, i32 {mask})", a)
        else:
            test = self.arithmetic(t.of("i1"),
                                   f"fcmp ? {self.rng.choice(PREDICATES)} {a}, {b.name}", a, b)
        x, y = self.rng.sample([a, b] if self.rng.random() < 0.6 else
                               [self.operand(t, depth), self.constant(t)], 2)
        return self.exact(t, f"select {test}, {x}, {y}", test, x, y)

    def conversion(self, t: Type, depth: int) -> Value:
        source = self.tree(t.of(self.rng.choice([
            element for element, (width, _) in FORMATS.items()
            if width != t.width and width * t.count <= 64] or [t.name])), depth)
        if source.type == t:
            return source
        opcode = "fpext" if source.type.width < t.width else "fptrunc"
        return self.arithmetic(t, f"{opcode} ? {source} to {t}", source)

    def through_integers(self, t: Type, depth: int) -> Value:
        x = self.tree(t, depth)
        if self.rng.random() < 0.5:
            sign, whole = self.rng.choice("su"), t.of(f"i{self.rng.choice([8, 16, 32, 64])}")
            n = self.arithmetic(whole, f"call {whole} @llvm.fpto{sign}i.sat({x})", x)
            return self.arithmetic(t, f"{sign}itofp {n} to {t}", n)
        bits = t.as_bits
        n = self.exact(bits, f"bitcast {x} to {bits}", self.opened(x, self.has_class(x, NAN)))
        top = 1 << t.width - 1
        step = self.rng.choice([f"xor {n}, {bits.splat(top)}", f"or {n}, {bits.splat(top)}",
                                f"and {n}, {bits.splat(top - 1)}", f"add {n}, {bits.splat(3)}",
                                f"call {bits} @llvm.smax({n}, {bits} {bits.splat(-9)})"])
        return self.exact(t, f"bitcast {self.exact(bits, step)} to {t}", n)

    def multiply_add(self, t: Type, depth: int) -> Value:
        a, b, c = self.tree(t, depth), self.operand(t, depth), self.operand(t, depth)
        if self.rng.random() < 0.5:
            return self.binary(self.rng.choice(["fadd", "fsub"]), self.binary("fmul", a, b), c)
        # x86 rounds a bfloat's sum twice. Where the double is inexact, so would this.
        if t.name != "bfloat":
            return self.call("fma", a, b, c)
        host, wide = self.out.host_value, t.of("double")
        x, y, z = (host(f"fpext {v} to {wide}") for v in (a, b, c))
        product = host(f"fmul {wide} {x}, {y}")
        total = host(f"fadd {wide} {product}, {z}")
        return self.opened(
            self.arithmetic(t, f"call ? {t} @llvm.fma({a}, {b}, {c})", a, b, c,
                            twin=f"fptrunc {wide} {total} to {t}"),
            *(host(f"fcmp one {wide} {host(f'fsub {wide} {total}, {p}')}, {q}")
              for p, q in ((product, z), (z, product))))

    def sign(self, t: Type, depth: int) -> Value:
        x, choice = self.tree(t, depth), self.rng.random()
        if choice < 0.6:
            return self.exact(t, f"fneg {x}", x)
        if choice < 0.85:
            return self.exact(t, f"call {t} @llvm.fabs({x})", x)
        y = self.operand(t, depth)
        return self.exact(t, f"call {t} @llvm.copysign({x}, {y})", x,
                          self.opened(y, self.has_class(y, NAN)))

    def canonical(self, t: Type, depth: int) -> Value:
        """The one operation that must flush a denormal."""
        x, host = self.tree(t, depth), self.out.host_value
        quiet = host(f"select {t.of('i1')} {self.has_class(x, NAN)}, "
                     f"{self.constant(t, float('nan'))}, {x}")
        text = f"call {t} @llvm.canonicalize({x})"
        if not self.denormals(t).startswith("preserve-sign"):
            return self.arithmetic(t, text, x, twin=f"freeze {t} {quiet}")
        zero = host(f"call {t} @llvm.copysign({self.constant(t, 0.0)}, {x})")
        return self.opened(self.arithmetic(t, text, twin=(
            f"select {t.of('i1')} {self.has_class(x, DENORMAL)}, {t} {zero}, {t} {quiet}")), x.open)

    def scaled(self, t: Type, depth: int) -> Value:
        exponent = Value(t.of("i32"), t.of("i32").splat(self.rng.choice([-140, -20, -1, 1, 3, 70])))
        return self.call("ldexp", self.tree(t, depth), exponent)

    def tree(self, t: Type, depth: int) -> Value:
        rng, shared = self.rng, [v for v in self.made if v.type == t]
        if shared and rng.random() < 0.08:
            return rng.choice(shared)
        if not depth or rng.random() < 0.15:
            return self.leaf(t)
        depth -= 1

        def pair() -> list[Value]:
            return rng.sample([self.tree(t, depth), self.operand(t, depth)], 2)
        makers: list[tuple[int, Callable[[Type, int], Value]]] = [
            (5, lambda *_: self.binary(rng.choice(["fadd", "fsub", "fmul", "fmul"]), *pair())),
            (1, lambda *_: self.binary("fdiv", *pair())),
            (3, lambda *_: self.extremum(rng.choice(["min", "max"]) +
                                         rng.choice(["num", "imum", "imumnum"]), *pair())),
            (1, lambda *_: self.call(rng.choice([*ROUNDINGS, "sqrt"]), self.tree(t, depth))),
            (int(t == Type("float")), lambda *_: self.median(*pair(), self.operand(t, depth))),
            (4, self.clamp), (4, self.sign), (3, self.choice), (3, self.conversion),
            (2, self.multiply_add), (2, self.canonical), (1, self.through_integers),
            (1, self.scaled)]
        weights, functions = zip(*makers)
        result: Value = rng.choices(functions, weights)[0](t, depth)
        self.made.append(result)
        return result

    def build(self) -> Program:
        out = self.out
        for number in range(TREES):
            t = self.rng.choice([Type("float")] * 4 + [Type(element) for element in FORMATS] +
                                [Type("half", 2), Type("half", 3), Type("float", 2),
                                 Type("bfloat", 2)])
            v = self.tree(t, self.rng.randint(1, 3))
            out.emit(f"store {v}, ptr addrspace(1) {out.slot(2 * number)}, align 8")
            # A NaN may have any sign and payload, so only a second word says that it is one.
            back = out.value(f"load volatile {t.as_bits}, ptr addrspace(1) {out.slot(2 * number)}")
            size = out.value(f"and {t.as_bits} {back}, {t.as_bits.splat((1 << t.width - 1) - 1)}")
            infinity = (1 << t.width - 1) - (1 << FORMATS[t.name][1])
            is_nan = out.value(f"icmp ugt {t.as_bits} {size}, {t.as_bits.splat(infinity)}")
            flag = out.value(f"zext {t.of('i1')} {is_nan} to {t.as_bits}")
            out.emit(f"store {t.as_bits} {flag}, ptr addrspace(1) {out.slot(2 * number + 1)}")
            for word, mask in enumerate([self.either(t, v.open, is_nan), v.open], 2 * number):
                bits = out.host_value(f"sext {t.of('i1')} {mask} to {t.as_bits}")
                at = out.host_value(f"getelementptr i64, ptr %free, i32 {word}")
                out.host.append(f"store {t.as_bits} {bits}, ptr {at}")
        out.emit("ret void")
        return out
