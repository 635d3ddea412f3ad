"""Applies each IR operation to each type, with uniform and with divergent operands. Whatever
SelectionDAG compiles must compile, and where the result is exact it must be that of lli."""

import argparse
import json
import random
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

sys.dont_write_bytecode = True
from differential import QUIET, problem_in  # noqa: E402

TYPES = """i1 i7 i8 i16 i24 i32 i48 i64 i96 i128 1xi32 2xi1 8xi1 2xi8 3xi8 4xi8 16xi8 2xi16 3xi16
    8xi16 3xi24 2xi32 5xi32 17xi32 3xi64 2xi128 half bfloat float double 2xhalf 3xhalf 2xbfloat
    5xbfloat 3xfloat 2xdouble""".split()
# The width, and masks that make any bits a number of magnitude 2 to 512.
FLOATS = {"half": (16, 0x9fff, 0x4000), "bfloat": (16, 0x83ff, 0x4000),
          "float": (32, 0x83ffffff, 1 << 30), "double": (64, 0x807fffffffffffff, 1 << 62)}
# Each has a half that is all zeros or all ones.
CONSTANTS = [-1, -4100, 0xffff, 0xffffffff, 5 << 32]
LANES, SLOT = 6, 256
HOST_SUPPORT = """
declare i64 @write(i32, ptr, i64)
define bfloat @__truncsfbf2(float %x) {
  %bits = bitcast float %x to i32
  %high = lshr i32 %bits, 16
  %odd = and i32 %high, 1
  %bias = add i32 %odd, 32767
  %sum = add i32 %bits, %bias
  %top = lshr i32 %sum, 16
  %short = trunc i32 %top to i16
  %result = bitcast i16 %short to bfloat
  ret bfloat %result
}
"""


@dataclass
class Type:
    count: int
    element: str

    def __str__(self):
        return f"<{self.count} x {self.element}>" if self.count else self.element

    @property
    def width(self):
        return FLOATS[self.element][0] if self.element in FLOATS else int(self.element[1:])

    def of(self, element):
        return Type(self.count, element)

    def constant(self, value):
        return f"splat ({self.element} {value})" if self.count else value


@dataclass
class Case:
    """Computes %r from %a, %b, %c, the booleans %m and the number %n, by way of %t and %u."""
    name: str
    result: Type
    text: str
    is_exact: bool = True


def call(name, result, *arguments, exact=True):
    return Case(name, result, f"%r = call {result} @llvm.{name}({', '.join(arguments)})", exact)


def pair_cases(name, t, second, arguments):
    pair = f"{{{t}, {second}}}"
    for index, result in enumerate([t, second]):
        yield Case(f"{name}.{index}", result, f"%t = call {pair} @llvm.{name}({arguments})\n"
                                              f"%r = extractvalue {pair} %t, {index}")


def integer_cases(t):
    a, b, c = (f"{t} %{name}" for name in "abc")
    for op in "add sub mul and or xor".split():
        yield Case(op, t, f"%r = {op} {a}, %b")
    for op in "add sub mul and or xor".split():
        for value in CONSTANTS * (t.width > 1):
            bits = t.constant(value % (1 << t.width))
            yield Case(f"{op} {value}", t, f"%r = {op} {a}, {bits}")
    for op in "eq ult sge".split():
        yield Case(f"icmp {op}", t.of("i1"), f"%r = icmp {op} {a}, %b")
    for op in "smin smax umin umax uadd.sat sadd.sat usub.sat ssub.sat".split():
        yield call(op, t, a, b)
    for op in "uadd sadd usub ssub umul smul".split():
        yield from pair_cases(f"{op}.with.overflow", t, t.of("i1"), f"{a}, {b}")
    for op in "ucmp", "scmp":
        yield call(op, t.of("i8"), a, b)
    for op in "abs", "ctlz", "cttz":
        yield call(op, t, a, "i1 false")
    for op in ["ctpop", "bitreverse"] + ["bswap"] * (t.width % 16 == 0):
        yield call(op, t, a)
    for op in "fshl", "fshr":
        yield call(op, t, a, b, c)
        yield Case(f"rotate {op}", t, f"%r = call {t} @llvm.{op}({a}, {a}, {c})")
    for width in 1, 8, 16, 32, 64, 128:
        for op in ["trunc"] * (width < t.width) + ["zext", "sext"] * (width > t.width):
            to = t.of(f"i{width}")
            yield Case(f"{op} to i{width}", to, f"%r = {op} {a} to {to}")
    for to in FLOATS:
        for op in "sitofp", "uitofp":
            yield Case(f"{op} to {to}", t.of(to), f"%r = {op} {a} to {t.of(to)}",
                       t.width <= 24 or to in ("float", "double"))
    if t.count:
        for op in "add mul and or xor smin umax".split():
            yield call(f"vector.reduce.{op}", Type(0, t.element), a)
    if t.width == 1:
        return
    amount = f"%t = and {b}, {t.constant((1 << t.width.bit_length() - 1) - 1)}\n"
    for op in "shl", "lshr", "ashr":
        yield Case(op, t, f"{amount}%r = {op} {a}, %t")
    for low, bits in (3, 8), (5, 32), (8, 40):
        if low + bits < t.width:
            yield Case(f"field of {bits}", t, f"%t = lshr {a}, {t.constant(low)}\n"
                                              f"%r = and {t} %t, {t.constant((1 << bits) - 1)}")
            for low in 0, low:
                yield Case(f"signed field of {bits} at {low}", t,
                           f"%t = shl {a}, {t.constant(t.width - bits - low)}\n"
                           f"%r = ashr {t} %t, {t.constant(t.width - bits)}")
    for op in "sshl.sat", "ushl.sat":
        yield Case(op, t, f"{amount}%r = call {t} @llvm.{op}({a}, {t} %t)")
    for op in "smul.fix", "umul.fix", "smul.fix.sat", "umul.fix.sat":
        yield call(op, t, a, b, "i32 3")
    divisor = f"%t = lshr {b}, {t.constant(t.width // 2)}\n%u = or {t} %t, {t.constant(1)}\n"
    for op in ["sdiv.fix.sat", "udiv.fix.sat"] * (t.width <= 32 and not t.count):
        yield Case(op, t, f"{divisor}%r = call {t} @llvm.{op}({a}, {t} %u, i32 3)")
    if t.width <= 32:
        yield call("clmul", t, a, b)
    for op in "udiv sdiv urem srem".split():
        yield Case(op, t, f"{divisor}%r = {op} {a}, %u")
        yield Case(f"{op} by 7", t, f"%r = {op} {a}, {t.constant(7)}")


def float_cases(t):
    a, b, c = (f"{t} %{name}" for name in "abc")
    yield Case("fneg", t, f"%r = fneg {a}")
    for op in "fadd fsub fmul fdiv frem".split():
        yield Case(op, t, f"%r = {op} {a}, %b", op != "frem")
    for op in "olt", "une", "uno":
        yield Case(f"fcmp {op}", t.of("i1"), f"%r = fcmp {op} {a}, %b")
    for op in "fabs floor ceil trunc rint nearbyint round roundeven canonicalize".split():
        yield call(op, t, a)
    for op in "sqrt sin cos exp exp2 exp10 log log2 log10 arithmetic.fence".split():
        yield call(op, t, a, exact=False)
    for op in "copysign minnum maxnum minimum maximum minimumnum maximumnum pow".split():
        yield call(op, t, a, b, exact=op != "pow")
    yield call("fma", t, a, b, c, exact=t.width > 16)
    yield call("fmuladd", t, a, b, c, exact=False)
    yield call("powi", t, a, "i32 %n", exact=False)
    yield call("ldexp", t, a, f"{t.of('i32')} {t.of('i32').constant(3)}")
    yield call("is.fpclass", t.of("i1"), a, "i32 264")
    yield from pair_cases("frexp", t, t.of("i32"), a)
    for to in FLOATS:
        if FLOATS[to][0] != t.width:
            op = "fpext" if FLOATS[to][0] > t.width else "fptrunc"
            yield Case(f"{op} to {to}", t.of(to), f"%r = {op} {a} to {t.of(to)}",
                       (t.element, to) != ("double", "bfloat"))
    for width in 1, 8, 16, 32, 64, 128:
        to = t.of(f"i{width}")
        for op in "fptosi", "fptoui":
            yield Case(f"{op} to i{width}", to, f"%r = {op} {a} to {to}",
                       op == "fptosi" and width > 8)
            yield Case(f"{op}.sat to i{width}", to, f"%r = call {to} @llvm.{op}.sat({a})")
    for op, width in ("lrint", 32), ("llrint", 64), ("lround", 32), ("llround", 64):
        yield call(op, t.of(f"i{width}"), a, exact=t.width > 16)
    if t.count:
        one = Type(0, t.element)
        for op in "fmin fmax fminimum fmaximum".split():
            yield call(f"vector.reduce.{op}", one, a)
        for op in "fadd", "fmul":
            yield call(f"vector.reduce.{op}", one, f"{one} 1.0", a, exact=t.width > 16)


def cases(t):
    yield from float_cases(t) if t.element in FLOATS else integer_cases(t)
    a, b = f"{t} %a", f"{t} %b"
    yield Case("freeze", t, f"%r = freeze {a}")
    yield Case("logical and", Type(0, "i1"), "%t = trunc i32 %n to i1\n%u = icmp sgt i32 %n, 0\n"
                                             "%r = select i1 %t, i1 %u, i1 false")
    yield Case("select", t, f"%r = select {t.of('i1')} %m, {a}, {b}")
    yield Case("stack", t, f"%t = alloca {t}, addrspace(5)\nstore volatile {a}, ptr addrspace(5) %t"
                           f"\n%r = load volatile {t}, ptr addrspace(5) %t")
    if not t.count:
        return
    one, whole = Type(0, t.element), Type(0, f"i{t.count * t.width}")
    index = f"%t = urem i32 %n, {t.count}\n"
    yield Case("select all", t, f"%t = trunc i32 %n to i1\n%r = select i1 %t, {a}, {b}")
    yield Case("extractelement", one, f"{index}%r = extractelement {a}, i32 %t")
    yield Case("insertelement", t, f"{index}%u = extractelement {b}, i32 0\n"
                                   f"%r = insertelement {a}, {one} %u, i32 %t")
    mask = ", ".join(f"i32 {3 * n % (2 * t.count)}" for n in range(t.count + 1))
    yield Case("shufflevector", Type(t.count + 1, t.element),
               f"%r = shufflevector {a}, {b}, <{t.count + 1} x i32> <{mask}>")
    yield Case("bitcast", whole, f"%r = bitcast {a} to {whole}")
    yield call("vector.reverse", t, a)
    for op in ["left", "right"] * (t.count > 2):
        yield call(f"vector.splice.{op}", t, a, b, "i32 1")
    if t.count > 3:
        half = Type(2, t.element)
        yield Case("vector.insert", t, f"%t = call {half} @llvm.vector.extract({b}, i64 2)\n"
                                       f"%r = call {t} @llvm.vector.insert({a}, {half} %t, i64 0)")


def in_memory(t):
    """The integers that stand for a type in the buffers."""
    return t.of(f"i{max(8, 1 << (t.width - 1).bit_length())}")


def body(t, chosen):
    """Reads operands for row %row of %in, and writes each case's result for lane %id."""
    stored, bits = in_memory(t), t.of(f"i{t.width}")
    lines = []
    for position, (name, kind) in enumerate([("a", t), ("b", t), ("c", t), ("m", t.of("i1"))]):
        lines += [f"%{name}.at = getelementptr [5 x [{SLOT} x i8]], ptr addrspace(1) %in, "
                  f"i32 %row, i32 {position}",
                  f"%{name}.raw = load {stored}, ptr addrspace(1) %{name}.at, align 16"]
        if kind.element in FLOATS:
            _, keep, force = FLOATS[kind.element]
            lines += [f"%{name}.kept = and {bits} %{name}.raw, {bits.constant(f'u0x{keep:x}')}",
                      f"%{name}.bits = or {bits} %{name}.kept, {bits.constant(force)}",
                      f"%{name} = bitcast {bits} %{name}.bits to {t}"]
        else:
            how = "bitcast" if kind == stored else "trunc"
            lines.append(f"%{name} = {how} {stored} %{name}.raw to {kind}")
    lines += [f"%n.at = getelementptr i8, ptr addrspace(1) %m.at, i32 {SLOT}",
              "%n = load i32, ptr addrspace(1) %n.at"]
    for number, case in enumerate(chosen):
        wide = in_memory(case.result)
        how = "bitcast" if wide.width == case.result.width else "zext"
        text = (f"{case.text}\n%w = {how} {case.result} %r to {wide}\n"
                f"%p = getelementptr [{LANES} x [{2 * SLOT} x i8]], ptr addrspace(1) %out, "
                f"i32 {number}, i32 %id\nstore {wide} %w, ptr addrspace(1) %p, align 16")
        lines.append(re.sub(r"%([rtuwp])\b", rf"%\g<1>{number}", text))
    return "\n".join([*lines, "ret void\n}\n"])


def device_module(t, chosen, uniform):
    return ('target triple = "amdgcn-amd-amdhsa"\ndefine amdgpu_kernel void @k('
            "ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {\n"
            f"%id = call i32 @llvm.amdgcn.work{'group' if uniform else 'item'}.id.x()\n"
            "%row = freeze i32 %id\n" + body(t, chosen))


def host_results(t, chosen, data):
    size = len(chosen) * LANES * 2 * SLOT
    calls = "".join(f"call void @k(ptr @out, ptr @in, i32 {n}, i32 {n})\n" for n in range(LANES))
    escaped = "".join(f"\\{byte:02x}" for byte in data)
    text = (f'{HOST_SUPPORT}@in = constant [{len(data)} x i8] c"{escaped}", align 16\n'
            f"@out = global [{size} x i8] zeroinitializer, align 16\n"
            "define void @k(ptr %out, ptr %in, i32 %id, i32 %row) {\n" +
            re.sub(r",? addrspace\(\d\)", "", body(t, chosen)) +
            f"define i32 @main() {{\n{calls}call i64 @write(i32 1, ptr @out, i64 {size})\n"
            "ret i32 0\n}\n")
    process = subprocess.run(["lli", "-O0", "-fast-isel=0", "-mcpu=generic"], input=text.encode(),
                             capture_output=True, env=QUIET)
    if not process.returncode:
        return by_case(chosen, process.stdout)
    if len(chosen) > 1:
        return {name: result for half in halves(chosen)
                for name, result in host_results(t, half, data).items()}
    print(f"lli cannot run {chosen[0].name} on {t}", flush=True)
    return {}


def halves(chosen):
    return chosen[:len(chosen) // 2], chosen[len(chosen) // 2:]


def by_case(chosen, memory):
    size = len(memory) // len(chosen)
    return {case.name: memory[n * size:(n + 1) * size] for n, case in enumerate(chosen)}


def input_data():
    """Random rows, then one of small numbers and one of extremes."""
    rng, row = random.Random(0), 5 * SLOT
    return (rng.randbytes((LANES - 2) * row) + bytes(rng.choice([0, 0, 0, 3]) for _ in range(row)) +
            bytes(rng.choice([0, 0x80, 0xff, 0xff]) for _ in range(row)))


def problems(options, llc, t, chosen, uniform, expected):
    """Yields each case that goes wrong, with the problem."""
    source, code = options.work / "k.ll", options.work / "k.o"
    source.write_text(device_module(t, chosen, uniform))
    _, problem = problem_in([*llc, f"-mcpu={options.mcpu}", "-filetype=obj", source, "-o", code])
    if not problem and expected:
        report, problem = problem_in([
            "wavesel", "run", code, "--json", f"--grid={LANES}",
            f"--group={1 if uniform else LANES}", f"u64[{len(chosen) * LANES * SLOT // 4}]",
            f"u64[]:@{options.work / 'input.bin'}"])
    if problem and len(chosen) > 1:
        for half in halves(chosen):
            yield from problems(options, llc, t, half, uniform, expected)
    elif problem:
        yield chosen[0], problem
    elif expected:
        words = json.loads(report)["buffers"][0]["values"]
        got = by_case(chosen, b"".join(word.to_bytes(8, "little") for word in words))
        for case in chosen:
            if case.name in expected and got[case.name] != expected[case.name]:
                yield case, "the result is not that of lli"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--types", type=str.split, default=TYPES)
    parser.add_argument("--only", default="", help="a regular expression for operations")
    parser.add_argument("--mcpu", default="gfx1030")
    parser.add_argument("--compile-only", action="store_true")
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("llc", nargs="+", help="the compiler and its flags, after --")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    (options.work / "input.bin").write_bytes(input_data())

    total = failed = skipped = 0
    for name in options.types:
        count, _, element = name.rpartition("x")
        t = Type(int(count or 0), element)
        chosen = [case for case in cases(t) if re.search(options.only, case.name)]
        exact = [case for case in chosen if case.is_exact and not options.compile_only]
        expected = exact and host_results(t, exact, input_data())
        for uniform in [True, False] if chosen else []:
            total += len(chosen)
            for case, problem in problems(options, options.llc, t, chosen, uniform, expected):
                if any(problems(options, ["llc"], t, [case], uniform, expected)):
                    skipped += 1
                    continue
                failed += 1
                label = f"{case.name} {name} {'uniform' if uniform else 'divergent'}"
                (options.work / f"{label.replace(' ', '-')}.ll").write_text(
                    device_module(t, [case], uniform))
                print(f"{label}: {problem}", flush=True)
    print(f"{total - failed - skipped} passed, {failed} failed, "
          f"{skipped} fail with SelectionDAG too")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
