"""Holds the interface of a release: what it accepted, how it ended, and what it wrote.

With --record, BUILD is a build of that release, and FOLDER is written instead of compared."""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).resolve().parents[2]
LLC = "llc -load {plugin} -global-isel -verify-machineinstrs"
ARGUMENTS = "--grid=4 i32[]:1,2,3,4 i32[]:10,200"
RESULT = "i32[4]:1,212,3,214"
STOPS = [f"{side}=wavesel-{name}" for name in ("legalize", "combine", "regbank", "select")
         for side in ("before", "after")]
# The other places hold the same text as the place before them, or are resumed alike.
STORED = [stop for stop in STOPS if stop.startswith("after")] + STOPS[:1]
REPLAY = "fold_index_constant.mir"
REFUTE = "wavesel prove --mutate --rule=fold_index_constant --replay-dir=why"
COMMANDS = f"""
{LLC} kernel.ll -o k.s -wavesel-stats=- -wavesel-required -wavesel-assume=none
{LLC} kernel.ll -o k.s -wavesel-label-accesses -pass-remarks=wavesel
{LLC} kernel.ll -o k.s -wavesel-assume={{assumptions}}
{LLC} kernel.ll -o k.s -wavesel-disable-rule=nothing
{LLC} kernel.ll -o k.s -wavesel-required -mtriple=x86_64--
{LLC} after=wavesel-regbank.mir -run-pass=wavesel-select -o k.mir
wavesel --version
wavesel nothing
wavesel check kernel.ll --json --mcpu=gfx900 --mtriple=amdgcn-amd-amdhsa -O2 -j1 --shard=1/1
wavesel check kernel.ll --json --timeout=30 --assume=none --selector=dag
wavesel check kernel.ll --json --against=after=wavesel-select.mir
wavesel check wrong.ll --json --mtriple=amdgcn-amd-amdpal --selector=gisel --mcpu=gfx1100
wavesel check undecided.ll --json --selector=dag
wavesel check missing.ll
wavesel explain kernel.ll --json --mtriple=amdgcn-amd-amdhsa --mcpu=gfx900 --mattr=+xnack -O3
wavesel explain kernel.ll --json --diff=dag --assume=none --disable-rule=sload_imm
wavesel explain kernel.ll --diff=gisel
wavesel explain kernel.ll --mcpu=nothing
wavesel prove --json --rule=sload_imm --mcpu=gfx1030 --assume=none --timeout=60
{REFUTE} --json
wavesel prove --rule=nothing
wavesel run kernel.ll {ARGUMENTS} --json --kernel=k --group=4 --mcpu=gfx900 -O1 --assume=none
wavesel run kernel.ll {ARGUMENTS} --json --trace --selector=dag --define=a=1 --implicit-args=i32:1
wavesel run kernel.ll --json --grid=8 i32[1] i32[2]
wavesel run kernel.ll {ARGUMENTS} --json --max-steps=3
wavesel run kernel.ll
""".strip().splitlines()


def keys_of(value, path=""):
    """Each key with its type. The names of rules in the statistics are data."""
    if isinstance(value, list):
        return {key for item in value for key in keys_of(item, path + "[]")}
    if isinstance(value, dict) and path != ".rules":
        return {key for name, item in value.items() for key in keys_of(item, f"{path}.{name}")}
    kind = "number" if type(value) in (int, float) else type(value).__name__
    return {f"{path}: {kind}"}


class Release:
    def __init__(self, build, names):
        self.names = {"plugin": shlex.quote(str(build / "lib/wavesel.so")), **names}
        self.environment = {**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1",
                            "PATH": f"{build}/bin:{os.environ['PATH']}"}

    def run(self, command):
        return subprocess.run(shlex.split(command.format(**self.names)), env=self.environment,
                              capture_output=True, text=True)

    def observe(self, command):
        process = self.run(command)
        is_json = process.stdout.startswith(("{", "["))
        return {"status": process.returncode,
                "keys": sorted(keys_of(json.loads(process.stdout))) if is_json else []}


def record(build, folder):
    refusal = Release(build, {}).run(f"{LLC} kernel.ll -wavesel-assume=?").stderr
    names = {"assumptions": ",".join(re.findall(r"[\w-]+", refusal.split("none")[1]))}
    release = Release(build, names)
    rules = re.findall(r"^### (?!waterfall)([a-z]\w+)$", (build / "../docs/rules.md").read_text(),
                       re.M)
    folder.mkdir(exist_ok=True)
    for stop in STORED:
        release.run(f"{LLC} kernel.ll -mcpu=gfx900 -stop-{stop} -o {stop}.mir").check_returncode()
        shutil.copy(f"{stop}.mir", folder)
    release.run(REFUTE)
    shutil.copy(f"why/0/{REPLAY}", folder)
    (folder / "interface.json").write_text(json.dumps({
        "names": names, "rules": rules,
        "commands": {command: release.observe(command) for command in COMMANDS}}, indent=1) + "\n")


def breaches(build, folder):
    held = json.loads((folder / "interface.json").read_text())
    release = Release(build, held["names"])
    shutil.copytree(folder, ".", dirs_exist_ok=True)
    for command, then in held["commands"].items():
        now = release.observe(command)
        if now["status"] != then["status"]:
            yield f"{command}: the status is {now['status']}, and was {then['status']}"
        yield from (f"{command}: lacks {key}" for key in then["keys"] if key not in now["keys"])

    disable = " ".join(f"-wavesel-disable-rule={rule}" for rule in held["rules"])
    yield from release.run(f"{LLC} /dev/null -mtriple=amdgcn {disable} -o k.s").stderr.splitlines()

    for stop in STORED:
        Path("k.o").unlink(missing_ok=True)
        resume = f"{LLC} {stop}.mir -mcpu=gfx900 -start-{stop} -filetype=obj -o k.o"
        log = release.run(resume).stderr
        if RESULT not in (output := release.run(f"wavesel run k.o {ARGUMENTS}").stdout):
            yield f"the machine IR from {stop} does not give {RESULT}: {log}{output}"

    # Its second line is the command.
    command = Path(REPLAY).read_text().splitlines()[1].removeprefix("# ")
    replay = release.run(command.replace("wavesel.so", "{plugin}"))
    if replay.returncode or "S_LOAD_DWORD" not in replay.stdout:
        yield f"the replay file does not compile: {replay.stderr}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true")
    for name in "build", "folder", "work":
        parser.add_argument(name, type=lambda text: Path(text).resolve())
    options = parser.parse_args()
    shutil.rmtree(options.work, ignore_errors=True)
    options.work.mkdir(parents=True)
    os.chdir(options.work)
    for name, source in {"kernel": "release/Inputs/kernel",
                         "wrong": "cases/reports/divergent-phi-base",
                         "undecided": "cases/reports/scalar-load-after-acquire"}.items():
        shutil.copy(TESTS / f"{source}.ll", f"{name}.ll")
    if options.record:
        return record(options.build, options.folder)
    found = list(breaches(options.build, options.folder))
    print(*found, f"{len(found)} breaches", sep="\n")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
