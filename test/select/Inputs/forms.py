"""Selects each form of arithmetic, on uniform and on divergent operands. The code must be proved
by `wavesel check`, and on special values it must give what SelectionDAG's code gives."""

import argparse
import itertools
import json
import re
import struct
import subprocess
import sys
from pathlib import Path

WIDTHS = {"i1": 1, "i8": 8, "i16": 16, "half": 16, "i32": 32, "float": 32, "i64": 64,
          "double": 64, "<2 x i16>": 32, "<2 x half>": 32, "<4 x i8>": 32, "<2 x i8>": 16}
INFINITY = float("inf")
NUMBERS = [0.0, -0.0, 1.0, -2.5, 300.75, INFINITY, -INFINITY, float("nan")]


def specials(kind):
    """The bits of nine values."""
    width = WIDTHS[kind]
    if kind[0] == "<":
        own, step = specials(kind[5:-1]), WIDTHS[kind[5:-1]]
        return [sum(own[(first + 4 * n) % 9] << step * n for n in range(width // step))
                for first in range(9)]
    if kind[0] == "i":
        top = 1 << width - 1
        return [0, 1, 5, width - 1, top - 1, top, 2 * top - 1, 2 * top - 40, 0x9abcdef1 % top]
    code = {16: "<e", 32: "<f", 64: "<d"}[width]
    return [int.from_bytes(struct.pack(code, number), "little") for number in NUMBERS] + [1]


def integer_forms(t):
    width = WIDTHS[t]
    amount = f"(and c {width - 1})"
    yield from (f"({op} a b)" for op in "add sub mul and or xor smin smax umin umax".split())
    yield from (f"({op} a {amount})" for op in ("shl", "lshr", "ashr"))
    yield from (f"(icmp.{p} a b)" for p in "eq ne ugt uge ult ule sgt sge slt sle".split())
    yield from ["(select (icmp.ult a c) a b)", "(xor a -1)", "(add a -40)", "(abs a)"]
    yield from ["(srem a 8)", "(srem a -4096)", "(sdiv a 16)"]
    if width == 16:
        yield from ["(sdiv a 10)", "(sext.i16 (icmp.slt a b))", "(or (and a 1023) b)",
                    "(zext.i16 (udiv (trunc.i8 a) (or (trunc.i8 b) (trunc.i8 1))))",
                    "(sitofp.half (trunc.i8 a))", "(zext.i32 (mul a b))", "(sext.i32 (mul a b))",
                    "(uitofp.float (lshr a 8))", "(uitofp.half (lshr a 8))"]
    for op in "and", "or", "xor":
        yield from [f"(xor ({op} a b) -1)", f"({op} a (xor b -1))"]
    if width == 64:
        low, other = "(and a 4294967295)", "(lshr b 32)"
        yield from ["(lshr (lshr a 32) 3)", f"(or (shl b 32) {low})",
                    f"(icmp.ule (lshr a 33) {other})", "(ctpop a)", "(cttz (or a 64))",
                    "(select (icmp.slt a c) (lshr a 32) (lshr b 32))",
                    f"(or (shl c 32) (select (icmp.slt a c) {low} (and b 4294967295)))",
                    "(or (shl a 33) (lshr b 40))", "(add (shl a 52) b)",
                    "(add a 4607182418800017408)", "(xor (and (xor a b) c) b)",
                    "(add (mul a b) c)", "(add c (mul a 12))", "(add (shl a 3) b)"]
        product = "(mul (sext.i64 (trunc.i32 a)) (sext.i64 (trunc.i32 b)))"
        yield from [product, *(f"(trunc.i32 ({op} {product} 32))" for op in ("lshr", "ashr"))]
    if width != 32:
        return
    yield from (f"(ashr (shl a {n}) {n})" for n in (8, 16, 24))
    for outer, inner in itertools.product(["add", "and", "or", "xor"], repeat=2):
        yield f"({outer} ({inner} a b) c)"
    for op in "and", "or", "xor":
        left, right = "(icmp.ult a b)", "(icmp.slt c a)"
        # A second use keeps LLVM from inverting the compare.
        yield f"(select ({op} {left} (xor {right} true)) (select {right} a b) c)"
        yield f"(select (xor ({op} {left} {right}) true) (select {right} a b) c)"
    yield from (f"(add (shl a {n}) b)" for n in range(1, 6))
    yield from [
        "(or (shl a 7) b)", "(shl (add a b) 3)", "(add (mul a b) c)", "(add (ctpop a) b)",
        "(ctpop a)", "(bitreverse a)", "(ctlz a)", "(cttz a)", "(udiv a 7)", "(sdiv a 7)",
        "(or (and a b) (and (xor a -1) c))", "(xor (and (xor a b) c) b)",
        "(or (and a 268435215) (and b -268435216))", "(and (lshr a 5) 127)", "(ashr (shl a 9) 20)",
        "(and (lshr a 6) 1020)", "(and (lshr a 13) 524280)", f"(add (shl 1 {amount}) -1)",
        f"(shl (add (shl 1 {amount}) -1) (and b 31))", "(mul (lshr a 9) (lshr b 9))",
        "(add (mul (lshr a 9) (lshr b 9)) c)", "(mul (ashr a 9) (ashr b 9))",
        "(add (mul (ashr a 9) (ashr b 9)) c)", "(uitofp.float (and a 255))",
        "(uitofp.float (and (lshr a 8) 255))", "(uitofp.float (trunc.i8 (lshr a 16)))",
        "(uitofp.float (lshr a 24))", f"(and (lshr a {amount}) 7)", "(lshr (ashr a 7) 31)",
        "(add (shl a 3) (shl b 3))", "(umin (smax a 0) 1000)", f"(xor (shl -1 {amount}) -1)",
        "(mul (ashr (shl a 8) 8) (ashr b 9))", "(mul (and a 16777215) (lshr b 9))",
        "(select (and (icmp.ult a b) (icmp.ne %group 1)) a c)", "(select (icmp.slt %group 7) a c)"]
    yield from (f"({op}.{to} a)" for op in ("sitofp", "uitofp") for to in ("float", "double"))
    for s in "su":
        yield from [f"({s}min ({s}max a b) c)", f"({s}max ({s}min a b) c)",
                    f"({s}min ({s}max a 3) 9)",
                    f"({s}max ({s}min a b) ({s}min ({s}max a b) c))"]


def vector_forms(t):
    if "i8" in t:
        return [*(f"({op} a b)" for op in ("and", "or", "xor")),
                *(f"({op} a splat.{n})" for op in ("shl", "lshr") for n in (1, 4, 7))]
    if "half" in t:
        return [*(f"({op} a b)" for op in "fadd fsub fmul minnum maxnum copysign".split()),
                "(fma a b c)",
                "(fptrunc.halves (fma (fadd A B) (fsub B C) (fmul A C)))".translate(
                    {ord(n): f"(fpext.floats {n.lower()})" for n in "ABC"})]
    return [*(f"({op} a b)" for op in "add sub mul smin smax umin umax".split()),
            *(f"({op} a (and b splat.15))" for op in ("shl", "lshr", "ashr")), "(add (mul a b) c)"]


def float_forms(t):
    for op in "fadd fsub fmul minnum maxnum".split():
        yield from [f"({op} a b)", f"({op} (fneg a) (fabs b))"]
    for p in "oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une".split():
        yield f"(fcmp.{p} a (fneg (fabs b)))"
    yield from (f"({op} (fneg a))" for op in "floor ceil trunc rint".split())
    yield from ["(fma a b c)", "(fma a (fneg b) (fabs c))", "(fma a b 7.5)", "(fneg a)", "(fabs a)",
                "(fneg (fabs a))", "(select (fcmp.olt a c) (fneg a) (fabs b))", "(is.fpclass a)",
                "(ldexp a)", "(copysign a b)", "(fdiv a 4.0)", "(fdiv a -0.125)"]
    yield from (f"({'fpext' if WIDTHS[to] > WIDTHS[t] else 'fptrunc'}.{to} (fneg a))"
                for to in ("half", "float", "double")
                if WIDTHS[to] in (WIDTHS[t] * 2, WIDTHS[t] // 2))
    if t != "float":
        return
    for half in "(lshr (bitcast.i32 a) 16)", "(bitcast.i32 a)":
        wide = f"(fpext.float (bitcast.half (trunc.i16 {half})))"
        yield from (f"({op} {wide} (fneg b))" for op in ("fadd", "fsub", "fmul"))
        yield f"(fsub (fabs b) {wide})"
    # Out of range, a conversion is poison.
    bounded = "(minnum (maxnum a 0.5) 1024.0)"
    yield from [f"(fptosi.i32 {bounded})", f"(fptoui.i32 {bounded})",
                f"(fptosi.i32 (floor (fneg {bounded})))", "(minnum (maxnum a b) c)",
                "(maxnum (minnum a b) c)", "(amdgcn.fmed3 a b c)", "(fdiv a b)",
                "(fadd (fmul a 2.0) -1.0)", "(fsub 3.0 (fmul a 2.0))", "(fadd 0.5 (fmul a 0.125))",
                "(amdgcn.cvt.pkrtz (fneg (maxnum a 0.5)) (minnum b 7.5))"]
    yield from (f"(amdgcn.{op} (fabs a))"
                for op in "rcp rsq sqrt exp2 log sin cos fract frexp.mant".split())


INSTRUCTIONS = """add sub mul udiv sdiv srem and or xor shl lshr ashr fadd fsub fmul fdiv
                  fneg""".split()
PAIRS = {"halves": "<2 x half>", "floats": "<2 x float>"}
LAST_ARGUMENTS = {"abs": "i1 false", "ctlz": "i1 false", "cttz": "i1 false", "ldexp": "i32 -3",
                  "is.fpclass": "i32 270"}


def translate(words, kind, lines):
    """Consumes one expression, and gives its type and its value."""
    word = words.pop(0)
    if word.startswith("splat."):
        return kind, f"splat ({kind[5:-1]} {word[6:]})"
    if word != "(":
        return "i1" if word == "true" else kind, f"%{word}" if word in "abc" else word
    op, arguments = words.pop(0), []
    while words[0] != ")":
        arguments.append(translate(words, kind, lines))
    words.pop(0)
    typed = [" ".join(argument) for argument in arguments]
    plain = ", ".join([typed[0], *(value for _, value in arguments[1:])])
    verb, _, detail = op.partition(".")
    detail = PAIRS.get(detail, detail)
    if op in INSTRUCTIONS:
        result, text = arguments[0][0], f"{op} {plain}"
    elif verb in ("icmp", "fcmp"):
        result, text = "i1", f"{verb} {detail} {plain}"
    elif op == "select":
        result, text = kind, f"select {', '.join(typed)}"
    elif detail == "cvt.pkrtz":
        lines.append(f"%t{len(lines)} = call <2 x half> @llvm.{op}({', '.join(typed)})")
        result, text = "i32", f"bitcast <2 x half> %t{len(lines) - 1} to i32"
    elif detail in (*WIDTHS, *PAIRS.values()):
        result, text = detail, f"{verb} {plain} to {detail}"
    else:
        result = "i1" if op == "is.fpclass" else arguments[0][0]
        rest = [LAST_ARGUMENTS[op]] if op in LAST_ARGUMENTS else []
        text = f"call {result} @llvm.{op}({', '.join(typed + rest)})"
    lines.append(f"%t{len(lines)} = {text}")
    return result, f"%t{len(lines) - 1}"


def kernel(name, kind, forms, source):
    """Each form reads its own operands, so that no two share an instruction."""
    lines, results = [], []
    for number, form in enumerate(forms):
        own = []
        for position, operand in enumerate("abc"):
            own += [f"%{operand}.at = getelementptr [3 x i64], ptr addrspace(1) %in, i32 %row, "
                    f"i32 {3 * number + position}",
                    f"%{operand} = load {kind}, ptr addrspace(1) %{operand}.at, align 8"]
        result, value = translate(re.findall(r"[()]|[^ ()]+", form), kind, own)
        if result == "i1":
            own.append(f"%t.wide = zext i1 {value} to i32")
            result, value = "i32", "%t.wide"
        own += [f"%t.at = getelementptr [{len(forms)} x i64], ptr addrspace(1) %out, i32 %row, "
                f"i32 {number}", f"store {result} {value}, ptr addrspace(1) %t.at, align 8"]
        lines += [re.sub(r"%([abc]|t\d*)\b", rf"%f{number}.\1", line) for line in own]
        results.append(result)
    return (f"define amdgpu_kernel void @{name}(ptr addrspace(1) noalias %out, "
            f"ptr addrspace(1) noalias %in) {{\n%row = call i32 @llvm.amdgcn.{source}.id.x()\n"
            "%group = call i32 @llvm.amdgcn.workgroup.id.x()\n" +
            "\n".join(lines) + "\nret void\n}\n"), results


def agree(got, wanted, kind):
    if kind == "<2 x half>":
        return all(agree(got >> n & 0xffff, wanted >> n & 0xffff, "half") for n in (0, 16))
    return got == wanted or is_nan(got, kind) and is_nan(wanted, kind)


def is_nan(bits, kind):
    width = WIDTHS[kind]
    return kind[0] not in "i<" and bits % (1 << width - 1) > specials(kind)[NUMBERS.index(INFINITY)]


def output_of(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def differences(options, kind, source):
    forms = list({"i": integer_forms, "<": vector_forms}.get(kind[0], float_forms)(kind))
    text, results = kernel("k", kind, forms, source)
    stem = options.work / f"{kind.strip('<>').replace(' ', '')}-{source}"
    module, code, data = (stem.with_suffix(suffix) for suffix in (".ll", ".o", ".bin"))
    module.write_text('target triple = "amdgcn-amd-amdhsa"\n' + text)
    # Each form starts one row later, and meets every pair of values.
    values = specials(kind)
    rows = [(a, b, values[(i + 2 * j) % 9])
            for (i, a), (j, b) in itertools.product(enumerate(values), repeat=2)]
    data.write_bytes(b"".join(struct.pack("<3Q", *rows[n % len(rows)])
                              for n in range(len(rows) + len(forms))))

    def run(llc):
        output_of(*llc, f"-mcpu={options.mcpu}", "-filetype=obj", module, "-o", code)
        return json.loads(output_of(
            "wavesel", "run", code, "--json", f"--grid={len(rows)}",
            f"--group={len(rows) if source == 'workitem' else 1}",
            f"u64[{len(rows) * len(forms)}]", f"u64[]:@{data}"))["buffers"][0]["values"]

    for index, (got, wanted) in enumerate(zip(run(options.llc), run(["llc"]))):
        row, number = divmod(index, len(forms))
        if not agree(got, wanted, results[number]):
            operands = ", ".join(map(hex, rows[(row + number) % len(rows)]))
            yield f"{forms[number]} on {kind} {operands} by {source}: {got:#x}, not {wanted:#x}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mcpu", required=True)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("llc", nargs="+", help="the compiler and its flags, after --")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    problems = [problem for kind in list(WIDTHS)[2:] for source in ("workitem", "workgroup")
                for problem in differences(options, kind, source)]
    print("\n".join(problems[:20]))
    proof = subprocess.run(["wavesel", "check", "-j1", f"--mcpu={options.mcpu}",
                            *sorted(options.work.glob("*.ll"))])
    return 1 if problems else proof.returncode


if __name__ == "__main__":
    sys.exit(main())
