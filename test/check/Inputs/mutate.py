"""mutate.py SCRATCH KERNEL CHIP: corrupts selected machine IR, one place at a time.

KERNEL is IR with one function @k and a line "; ARGS: ..." for `wavesel run`. The validator must
prove the original. Each mutant that it also proves is run in the interpreter, and must leave the
same memory as the original. Prints the verdicts by kind of mutation.
"""

import argparse
import collections
import json
import random
import re
import shlex
import subprocess
import sys
from pathlib import Path

ACCESS = re.compile(r"\b(GLOBAL|FLAT|T?BUFFER|S|S_BUFFER)_(LOAD|STORE|ATOMIC)_\w+")
DEFINITION = re.compile(r"(?<!dead )%(\d+):(\w+)")
USE = re.compile(r"%(\d+)(?![\w:.])")
NUMBER = re.compile(r"(?<= )-?\d+(?=,|$| ::)")
OPCODES = [("_LOAD_DWORD(?!X)", "_LOAD_USHORT"), ("_STORE_DWORD(?!X)", "_STORE_SHORT"),
           ("_LOAD_[US](BYTE|SHORT)(?!_D)", "_LOAD_DWORD"), ("_STORE_SHORT(?!_D)", "_STORE_DWORD"),
           ("_LOAD_SBYTE", "_LOAD_UBYTE"), ("_LOAD_USHORT", "_LOAD_SSHORT")]
OPERATIONS = [("_ADD_(?!CO|LSHL|NC|.64)", "_SUB_"), ("_ASHRREV_I", "_LSHRREV_B"),
              ("_AND_B", "_OR_B"), ("_CMP_LT", "_CMP_GT"), ("_CMP_EQ_U32", "_CMP_GE_U32"),
              ("_MUL_F32", "_ADD_F32"), ("_SMAX", "_UMAX"), ("SCC1", "SCC0")]


def uses(line):
    start = line.find(" = ") + 1
    return [m for m in USE.finditer(line.split(" :: ")[0]) if m.start() >= start]


def replaced(line, match, text):
    return line[:match.start()] + text + line[match.end():]


class Function:
    """Each kind of mutation yields (first line, line after the last, new lines)."""

    def __init__(self, text, rng):
        self.lines = text.split("\n")
        self.classes = dict(DEFINITION.findall(text))
        self.rng = rng
        body = self.lines.index("body:             |")
        self.code = [(i, line) for i, line in enumerate(self.lines)
                     if i > body and re.match(r"    [%$A-Z]", line)]
        self.accesses = [(i, line) for i, line in self.code if ACCESS.search(line)]

    def earlier(self, index):
        """The instructions before this one in its block, the nearest first."""
        while self.lines[index - 1].startswith("    "):
            index -= 1
            yield index, self.lines[index]

    def operands(self, line):
        """The offset and the cache policy of an access."""
        numbers = list(NUMBER.finditer(line.split(" :: ")[0]))
        if re.search(r"\bBUFFER_(LOAD|STORE)", line):
            numbers.pop()
        return numbers[-2:] if len(numbers) > 1 else [None] + numbers

    def immediate(self):
        for i, line in self.code:
            if ACCESS.search(line):
                if offset := self.operands(line)[0]:
                    yield i, i + 1, [replaced(line, offset, str(int(offset[0]) ^ 4))]
            elif not re.search("REG_SEQUENCE|SI_|FENCE|_F32|S_ENDPGM", line):
                for number in NUMBER.finditer(line):
                    value = int(number[0])
                    if "_MOV_B32" in line and value >> 23 > 0:
                        yield i, i + 1, [replaced(line, number, str(value ^ 1 << 22))]
                    elif "_MOV_" in line or 0 < value < 64:
                        yield i, i + 1, [replaced(line, number, str(value ^ 1))]

    def register(self):
        for i, line in self.code:
            for use in uses(line) if "PHI" not in line else []:
                others = [number for _, before in self.earlier(i)
                          for number, kind in DEFINITION.findall(before.split(" = ")[0])
                          if kind == self.classes.get(use[1]) and number != use[1]]
                if others:
                    yield i, i + 1, [replaced(line, use, "%" + self.rng.choice(others[:6]))]

    def opcode(self, table, lines):
        for i, line in lines:
            for old, new in table:
                if re.search(old, line) and not re.search(r"\bS_(BUFFER_)?LOAD", line):
                    yield i, i + 1, [re.sub(old, new, line, count=1)]

    def width(self):
        yield from self.opcode(OPCODES, self.accesses)
        for i, line in self.accesses:
            if re.search("STORE_DWORDX[234]", line):
                data = uses(line)[0 if "BUFFER" in line else 1]
                line = replaced(line, data, data[0] + ".sub0")
                yield i, i + 1, [re.sub("DWORDX.", "DWORD", line)]

    def operation(self):
        return self.opcode(OPERATIONS, self.code)

    def policy(self):
        for i, line in self.accesses:
            bits = self.operands(line)[1]
            flipped = int(bits[0]) ^ (1 if re.search(r"\bS_", line) else 2)
            yield i, i + 1, [replaced(line, bits, str(flipped))]

    def bank(self):
        """A value goes through an SGPR, so every lane gets the first one's."""
        scalar, vector = (f"%{max(map(int, self.classes)) + 1000 + n}" for n in (0, 1))
        for i, line in self.code:
            for use in uses(line) if not re.search("PHI|tied|_FMAC_|ATOMIC", line) else []:
                if self.classes.get(use[1]) == "vgpr_32":
                    yield i, i + 1, [
                        f"    {scalar}:sreg_32_xm0 = V_READFIRSTLANE_B32 {use[0]}, implicit $exec",
                        f"    {vector}:vgpr_32 = COPY {scalar}", replaced(line, use, vector)]

    def drop(self):
        for i, line in self.accesses:
            result, equals, _ = line.partition(" = ")
            yield i, i + 1, [result + " = IMPLICIT_DEF"] if equals else []

    def swap(self):
        """An access moves down, past a later one."""
        for i, line in self.accesses:
            for start, before in self.earlier(i):
                between = self.lines[start + 1:i + 1]
                results = [number for number, _ in DEFINITION.findall(before.split(" :: ")[0])]
                if ACCESS.search(before) and not any(
                        re.search(rf"%{number}\b", text) for number in results for text in between):
                    yield start, i + 1, between + [before]

    def mutated(self, start, end, new):
        return "\n".join(self.lines[:start] + new + self.lines[end:])


KINDS = ["immediate", "register", "width", "operation", "policy", "bank", "drop", "swap"]


def run(*command, statuses=(0,)):
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    if done.returncode not in statuses:
        sys.exit(f"{shlex.join(done.args)} exits with {done.returncode}:\n{done.stderr}")
    return done.stdout


class Experiment:
    def __init__(self, args):
        self.args = args
        self.source = args.kernel.read_text()
        self.llc = ["llc", "-load", args.plugin, "-global-isel", f"-mcpu={args.chip}"]

    def path(self, suffix):
        return Path(f"{self.args.scratch}.{suffix}")

    def select(self, copies):
        """The parts of the selected file: its module, then @k0, @k1 and so on."""
        kernel = re.search(r"^define .*?^}\n", self.source, re.M | re.S)[0]
        self.path("ll").write_text(self.source.replace(
            kernel, "".join(kernel.replace("@k(", f"@k{n}(") for n in range(copies))))
        text = run(*self.llc, "-stop-after=instruction-select", self.path("ll"), "-o", "-")
        # llc cannot read back the implicit $vcc_lo that it prints.
        return re.sub(r"(implicit[\w -]* \$vcc)_lo|killed ", r"\1", text).split("\n---\n")

    def mutations(self, text):
        function = Function(text, random.Random(self.args.seed))
        for kind in KINDS:
            changes = list(getattr(function, kind)())
            for change in function.rng.sample(changes, min(len(changes), self.args.limit)):
                yield kind, change

    def verdicts(self):
        """The worst verdict of each function."""
        report = json.loads(run("wavesel", "check", self.path("ll"), f"--mcpu={self.args.chip}",
                                f"--against={self.path('mir')}", "--json", statuses=(1,)))
        found = collections.defaultdict(set)
        for finding in report["files"][0]["findings"]:
            found[int(finding["function"][1:])].add(finding["verdict"])
        return [next(v for v in ("wrong", "unsupported", "timeout", "proved") if v in found[n])
                for n in range(len(found))]

    def memory_after(self, index):
        arguments = shlex.split(re.search("; ARGS: (.*)", self.source)[1])
        output = run("wavesel", "run", self.path("hsaco"), f"--kernel=k{index}", *arguments,
                     "--max-steps=100000", statuses=(0, 1, 3))
        return [line for line in output.splitlines() if line.startswith("argument")]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plugin")
    parser.add_argument("scratch")
    parser.add_argument("kernel", type=Path)
    parser.add_argument("chip")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--limit", type=int, default=8, help="mutants of each kind")
    args = parser.parse_args()
    experiment = Experiment(args)

    count = len(list(experiment.mutations(experiment.select(1)[1])))
    module, original, *copies = experiment.select(1 + count)
    mutants = [list(experiment.mutations(text))[n] for n, text in enumerate(copies)]
    experiment.path("mir").write_text("\n---\n".join([module, original] + [
        Function(text, None).mutated(*change) for text, (_, change) in zip(copies, mutants)]))
    first, *verdicts = experiment.verdicts()
    assert first == "proved" and len(verdicts) == count

    run(*experiment.llc, "-start-after=instruction-select", "-filetype=obj",
        experiment.path("mir"), "-o", experiment.path("o"))
    run("ld.lld", "-shared", experiment.path("o"), "-o", experiment.path("hsaco"))
    expected = experiment.memory_after(0)
    tally = collections.defaultdict(collections.Counter)
    for index, ((kind, change), verdict) in enumerate(zip(mutants, verdicts), 1):
        tally[kind][verdict] += 1
        # The interpreter has no caches, but every policy bit matters.
        if verdict == "proved" and (kind == "policy" or experiment.memory_after(index) != expected):
            sys.exit(f"@k{index} is proved, but behaves differently:\n" + "\n".join(change[2]))
    # The arguments must be able to show a difference.
    assert expected and any(experiment.memory_after(index) != expected
                            for index, verdict in enumerate(verdicts, 1) if verdict == "wrong")
    for kind, counts in tally.items():
        print(f"{kind}:", ", ".join(f"{counts[v]} {v}"
                                    for v in ("wrong", "unsupported", "timeout", "proved")))


if __name__ == "__main__":
    main()
