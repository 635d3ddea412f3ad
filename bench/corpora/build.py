"""build.py OUT_DIR SET ONLY: the part of bench/build-corpus that is not OpenCL."""

import re
import shutil
import sys
from pathlib import Path

import hip_ir
import shaders
import triton_ir

SETS = {"shaders": shaders.build, "triton": triton_ir.build, "hip": hip_ir.build}


def main(folder: str, name: str, only: str) -> None:
    out, cache = Path(folder, name), Path(folder, "packages")
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    cache.mkdir(exist_ok=True)
    skipped = [f"{source}: {reason}\n"
               for source, reason in SETS[name](out, cache, re.compile(only)).items() if reason]
    (out / "skipped.txt").write_text("".join(skipped))
    print(f"{name}: {len({file.name for file in out.glob('*/*.ll')})} files for each chip,",
          f"{len(skipped)} sources skipped")


if __name__ == "__main__":
    main(*sys.argv[1:])
