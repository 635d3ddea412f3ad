"""divergence.py SEED COUNT LLC...: checks the banks of random structured functions.

Which values diverge is found by running each function on a wave of lanes, not by an analysis.
Each function stores its variables at probes, and the bank of what is stored is read from MIR.
"""

import random
import re
import subprocess
import sys

LANES = 8
TYPES = {"i1": 1, "i32": 32, "i64": 64}
OPERATIONS = {"add": lambda a, b: a + b, "xor": lambda a, b: a ^ b, "sub": lambda a, b: a - b}


class Program:
    """Statements over the variables x0.. of each type, which mem2reg turns into phis."""

    def __init__(self, rng, name):
        self.rng, self.name = rng, name
        self.probes = 0
        # Variable 0 of each type is only ever assigned uniform values under uniform control.
        self.variables = [(ty, index) for ty in TYPES for index in range(3)]
        self.statements = self.block(0, True) + [self.probe(v, True) for v in self.variables]

    def probe(self, variable, uniform):
        self.probes += 1
        return ("probe", variable, f"{self.name}.p{self.probes}", uniform and variable[1] == 0)

    def source(self, uniform):
        return self.rng.choice(["s", ("i32", 0)] if uniform else ["v", ("i32", 1), ("i32", 2)])

    def block(self, depth, uniform):
        return [self.statement(depth, uniform) for _ in range(self.rng.randint(2, 4))]

    def statement(self, depth, uniform):
        rng = self.rng
        kind = rng.choice(["set", "set", "probe"] + ["if", "loop"] * (depth < 3))
        variable = rng.choice([v for v in self.variables if uniform or v[1] or kind == "probe"])
        if kind == "probe":
            return self.probe(variable, uniform)
        if kind == "set":
            source = self.source(variable[1] == 0 or rng.random() < 0.8)
            return ("set", variable, rng.choice(list(OPERATIONS)), source, rng.randrange(1, 99))
        stays = rng.random() < 0.5
        bodies = [self.block(depth + 1, uniform and stays) for _ in range(1 + (kind == "if"))]
        return (kind, self.source(stays), rng.randrange(3), *bodies)

    def run(self, statements, lanes, divergent):
        """Runs statements on the active lanes, and notes the probes at which they differ."""
        for kind, *rest in statements:
            if kind == "probe":
                if len({lane[rest[0]] for lane in lanes}) > 1:
                    divergent.add(rest[1])
            elif kind == "set":
                variable, op, source, salt = rest
                for lane in lanes:
                    mixed = lane[source] * (2 * salt + 1) % 2**32 >> 3
                    lane[variable] = OPERATIONS[op](lane[variable], mixed) % 2**TYPES[variable[0]]
            elif kind == "if":
                source, bit, then, otherwise = rest
                taken = [lane for lane in lanes if lane[source] >> bit & 1]
                others = [lane for lane in lanes if not lane[source] >> bit & 1]
                self.run(then, taken, divergent)
                self.run(otherwise, others, divergent)
            else:
                source, bit, body = rest
                last = [lane[source] >> bit & 3 for lane in lanes]
                for trip in range(4):
                    self.run(body, [x for x, n in zip(lanes, last) if trip <= n], divergent)

    def divergent_probes(self):
        divergent = set()
        for _ in range(8):
            start = {"s": self.rng.getrandbits(32), **{v: 0 for v in self.variables}}
            lanes = [{**start, "v": self.rng.getrandbits(32)} for _ in range(LANES)]
            self.run(self.statements, lanes, divergent)
        return divergent


class Printer:
    def __init__(self, program):
        self.lines, self.slots, self.scalar_probes = [], [], set()
        for ty, index in program.variables:
            self.slot(f"%x{ty}.{index}", ty)
        self.block(program.statements)
        self.text = "\n".join([f"define amdgpu_cs void @{program.name}(i32 inreg %s, i32 %v) {{",
                               *self.slots, *self.lines, "ret void", "}\n"])

    def slot(self, name, ty):
        self.slots += [f"{name} = alloca {ty}, addrspace(5)",
                       f"store {ty} 0, ptr addrspace(5) {name}"]
        return f"ptr addrspace(5) {name}"

    def value(self, text):
        self.lines.append(f"%t{len(self.lines)} = {text}")
        return f"%t{len(self.lines) - 1}"

    def read(self, source):
        if isinstance(source, str):
            return "%" + source
        return self.value(f"load {source[0]}, ptr addrspace(5) %x{source[0]}.{source[1]}")

    def convert(self, value, old, new):
        if old == new:
            return value
        cast = "zext" if TYPES[old] < TYPES[new] else "trunc"
        return self.value(f"{cast} {old} {value} to {new}")

    def block(self, statements):
        for kind, *rest in statements:
            getattr(self, "print_" + kind)(*rest)

    def print_probe(self, variable, name, uniform):
        ty = "i64" if variable[0] == "i64" else "i32"
        value = self.convert(self.read(variable), variable[0], ty)
        self.lines.append(f"store volatile {ty} {value}, ptr addrspace(1) @{name}")
        if uniform:
            self.scalar_probes.add(name)

    def print_set(self, variable, op, source, salt):
        ty = variable[0]
        product = self.value(f"mul i32 {self.read(source)}, {2 * salt + 1}")
        mixed = self.value(f"lshr i32 {product}, 3")
        new = self.value(f"{op} {ty} {self.read(variable)}, {self.convert(mixed, 'i32', ty)}")
        self.lines.append(f"store {ty} {new}, ptr addrspace(5) %x{ty}.{variable[1]}")

    def print_if(self, source, bit, then, otherwise):
        masked = self.value(f"and i32 {self.read(source)}, {1 << bit}")
        test, at = self.value(f"icmp ne i32 {masked}, 0"), len(self.lines)
        self.lines.append(f"br i1 {test}, label %then{at}, label %else{at}")
        for label, body in (("then", then), ("else", otherwise)):
            self.lines.append(f"{label}{at}:")
            self.block(body)
            self.lines.append(f"br label %end{at}")
        self.lines.append(f"end{at}:")

    def print_loop(self, source, bit, body):
        last = self.value(f"and i32 {self.value(f'lshr i32 {self.read(source)}, {bit}')}, 3")
        at = len(self.lines)
        counter = self.slot(f"%trip{at}", "i32")
        self.lines += [f"store i32 0, {counter}", f"br label %loop{at}", f"loop{at}:"]
        self.block(body)
        trip = self.value(f"load i32, {counter}")
        self.lines.append(f"store i32 {self.value(f'add i32 {trip}, 1')}, {counter}")
        more = self.value(f"icmp ult i32 {trip}, {last}")
        self.lines += [f"br i1 {more}, label %loop{at}, label %end{at}", f"end{at}:"]


def probe_banks(mir):
    """For each probe, whether the value that it stores is a plain copy of SGPRs."""
    for function in mir.split("\nname:")[1:]:
        definitions = {name: (bank, text) for name, bank, text in
                       re.findall(r"^\s+(%\d+):(\w+)\S* = (.*)", function, re.M)}

        def is_scalar(value):
            bank, text = definitions.get(value, ("", ""))
            if re.fullmatch(r"COPY %\d+\(\w+\)|G_MERGE_VALUES .*", text):
                return all(map(is_scalar, re.findall(r"%\d+", text)))
            return bank.startswith(("sgpr", "sreg")) or "G_CONSTANT" in text

        for value, probe in re.findall(r"G_STORE (%\d+).* into @([\w.]+)", function):
            yield probe, is_scalar(value)


def main():
    seed, count, *llc = sys.argv[1:]
    module, divergent, scalar = "", set(), set()
    for index in range(int(count)):
        program = Program(random.Random(f"{seed} {index}"), f"f{index}")
        printer = Printer(program)
        module += printer.text + "".join(f"@f{index}.p{n + 1} = hidden addrspace(1) global i64 0\n"
                                         for n in range(program.probes))
        divergent |= program.divergent_probes()
        scalar |= printer.scalar_probes

    triple = "-mtriple=amdgcn-amd-amdpal"
    module = subprocess.check_output(["opt", triple, "-S", "-passes=mem2reg"], input=module,
                                     text=True)
    stop = "amdgpu-regbanklegalize" if "-new-reg-bank-select" in llc else "regbankselect"
    banks = list(probe_banks(subprocess.check_output([*llc, triple, f"-stop-after={stop}"],
                                                     input=module, text=True)))
    found = {probe for probe, _ in banks}  # a probe that never runs may be gone
    assert divergent and divergent <= found and scalar & found
    errors = [f"{probe} differs between lanes, but is in an SGPR"
              for probe, in_sgpr in banks if in_sgpr and probe in divergent]
    errors += [f"{probe} is uniform, but is in a VGPR"
               for probe, in_sgpr in banks if not in_sgpr and probe in scalar]
    if errors:
        sys.exit("\n".join(errors))
    subprocess.run([*llc, triple], input=module, text=True, stdout=subprocess.DEVNULL, check=True)


if __name__ == "__main__":
    main()
