"""Makes Triton compile its AMD kernels with wavesel: call install() before the first launch."""

import hashlib
import re
import subprocess
from pathlib import Path
from typing import Any

import triton  # type: ignore

PLUGIN = Path(__file__).resolve().parents[2] / "lib/wavesel.so"


def assembly(ir: str, options: Any, command: list[str]) -> str:
    """With the settings that Triton gives its own LLVM."""
    llc = subprocess.run(
        [*command, "-O3", f"-mcpu={options.arch}", "-o", "-",
         *["-mattr=-real-true16"] * options.arch.startswith("gfx11"),
         *["-fp-contract=fast"] * options.enable_fp_fusion],
        input=ir, capture_output=True, encoding="utf-8")
    if llc.returncode:
        raise RuntimeError(f"wavesel cannot compile for {options.arch}: {llc.stderr}")
    return llc.stdout


def install(*flags: str, llc: str = "llc-22") -> None:
    """Replaces the stage that turns LLVM IR into assembly. The flags go to llc."""
    command = [llc, "-load", str(PLUGIN), "-global-isel", *flags]
    earlier = triton.knobs.runtime.add_stages_inspection_hook

    def hook(backend: Any, stages: dict[str, Any], options: Any, *rest: Any) -> None:
        def stage(ir: str, metadata: dict[str, Any]) -> str:
            metadata["name"] = re.findall(r"^define amdgpu_kernel void @(\w+)", ir, re.M)[0]
            return assembly(ir, options, command)

        if "amdgcn" in stages:
            stages["amdgcn"] = stage
        if earlier:
            earlier(backend, stages, options, *rest)

    triton.knobs.runtime.add_stages_inspection_hook = hook
    # Triton's key for a cached kernel knows nothing of the hook.
    key = hashlib.sha256(PLUGIN.read_bytes() + repr(flags).encode()).hexdigest()
    triton.knobs.cache.dir = str(Path(triton.knobs.cache.dir, f"wavesel-{key[:16]}"))
