"""The assembly that the benchmarks of `wavesel audit` read. It is compiled once, and kept."""

import json
import os
import re
import resource
import subprocess
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import Any

import workloads

ROOT = Path(__file__).resolve().parent.parent
SELECTORS = {
    "dag": ["-global-isel=0"],
    "gisel": ["-global-isel"],
    "wavesel": [f"-load={ROOT}/build/lib/wavesel.so", "-global-isel"],
}
# One of each kind of counters and hazards. The other corpora have their own chips.
CHIPS = ["gfx600", "gfx803", "gfx900", "gfx90a", "gfx942", "gfx1010", "gfx1030", "gfx1100",
         "gfx1201"]
MAX_SOURCE_BYTES = 500_000


def sources(corpus: str, chip: str) -> list[Path]:
    return [file for file in workloads.build(corpus, ROOT / "build/bench")
            if (corpus not in workloads.REAL or file.parent.name == chip)
            and file.stat().st_size <= MAX_SOURCE_BYTES]


def pairs() -> list[tuple[str, str]]:
    """Each corpus with each of its chips."""
    return [("corpus", chip) for chip in CHIPS] + [
        (name, chip) for name in workloads.REAL
        for chip in workloads.chips(name, workloads.build(name, ROOT / "build/bench"))]


def target_of(module: str) -> list[str]:
    triple = re.search(r'^target triple = "(.*)"', module, re.M)
    return [f"-triple={triple[1] if triple else 'amdgcn'}",
            *["-mattr=+wavefrontsize64"] * ("+wavefrontsize64" in module)]


def assembly(corpus: str, chip: str, selector: str, every: int, jobs: int) -> list[Path]:
    """Of every Nth file that the selector compiles."""
    folder = ROOT / "build/audit" / corpus / chip / selector
    folder.mkdir(parents=True, exist_ok=True)

    def compile_one(source: Path) -> Path:
        output = folder / f"{source.parent.name}.{source.stem}.s"
        if not output.exists():
            # DumpCode, which RADV asks for, puts a listing in the output.
            text = source.read_text().replace("+DumpCode,", "")
            llc = subprocess.run(
                ["llc-22", f"-mcpu={chip}", *SELECTORS[selector],
                 *workloads.flags_for(source, chip)], input=text, capture_output=True, text=True,
                env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"})
            # Some of llc's image instructions are refused by LLVM's own assembler.
            is_valid = not llc.returncode and ("\timage_" not in llc.stdout or not subprocess.run(
                ["llvm-mc-22", "-filetype=null", f"-mcpu={chip}", *target_of(text)],
                input=llc.stdout, capture_output=True, text=True).returncode)
            output.write_text(llc.stdout if is_valid else "")
        return output

    with ThreadPool(jobs) as pool:
        outputs = pool.map(compile_one, sources(corpus, chip)[::every])
    return [output for output in outputs if "s_" in output.read_text()]


def audit(*arguments: str | Path) -> tuple[Any, float]:
    """The report, and the CPU seconds that it took."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    result = subprocess.run([ROOT / "build/bin/wavesel", "audit", "--json", "-j1", *arguments],
                            stdout=subprocess.PIPE)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if result.returncode not in (0, 1, 3):
        raise SystemExit(f"wavesel audit exited with {result.returncode}")
    return (json.loads(result.stdout),
            after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
