"""modules.py COUNT: writes that many ThinLTO modules of seeded random kernels."""

import subprocess
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parents[2] / "run/Inputs"))
from differential import PIPELINES, Kernel, device_module  # noqa: E402

for number in range(int(sys.argv[1])):
    text = device_module([Kernel(2 * number), Kernel(2 * number + 1)], PIPELINES[1])
    subprocess.run(["opt", "--thinlto-bc", "-mcpu=gfx1030", "-o", f"{number}.bc"], input=text,
                   text=True, check=True)
