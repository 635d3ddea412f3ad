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

sys.path.insert(0, str(Path(__file__).parents[3] / "bench"))
from mutations import KINDS, VERDICTS, Function, readable  # noqa: E402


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
        return readable(text).split("\n---\n")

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
        return [next(v for v in VERDICTS if v in found[n])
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
        Function(text, random.Random()).mutated(*change)
        for text, (_, change) in zip(copies, mutants)]))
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
        print(f"{kind}:", ", ".join(f"{counts[v]} {v}" for v in VERDICTS))


if __name__ == "__main__":
    main()
