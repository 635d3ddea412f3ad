"""HIP kernels of real libraries, as the IR that clang gives to its back end."""

import re
import subprocess
import tempfile
import zlib
from collections.abc import Iterator
from multiprocessing.pool import ThreadPool
from pathlib import Path

import packages

SOURCES = Path(__file__).with_name("hip")
# This rocPRIM knows no chip after gfx1030.
CHIPS = {"gfx942": ["-D__AMDGCN_WAVEFRONT_SIZE=64", "-D__gfx90a__"],
         "gfx1201": ["-D__AMDGCN_WAVEFRONT_SIZE=32", "-D__gfx1030__"]}
VIENNACL = ["fft_operations", "iterative_operations", "sparse_matrix_operations_solve",
            "nmf_operations", "ilu_operations"]


def flags(cache: Path) -> list[str]:
    """What clang needs for HIP on Debian 12."""
    packages.install("libamdhip64-dev", "libhsa-runtime-dev", "clang-tools-22")
    libraries = packages.conda(cache, "rocm-device-libs=6.4.3", "--no-deps") / "lib/amdgcn/bitcode"
    return ["-x", "hip", "-w", "--rocm-path=/usr", f"--rocm-device-lib-path={libraries}",
            "-include", str(SOURCES / "compatibility.h")]


def viennacl_kernels(headers: Path) -> Iterator[str]:
    """Its CUDA kernels that take just a type and call nothing of the library, in one line each."""
    for header in VIENNACL:
        text = re.sub("//.*", "", (headers / f"viennacl/linalg/cuda/{header}.hpp").read_text())
        for body, name in re.findall(
                r"^(template ?<typename \w+>\s*__global__ void (\w+).*?^})", text, re.M | re.S):
            if not re.search(r"viennacl|detail::|vcl_|#|NUM_PI|get_reorder|float2|\.y =", body):
                yield f"{' '.join(body.split())} auto use_{name} = {name}<float>;\n"


def split(module: str, prefix: Path, only: re.Pattern[str]) -> None:
    """One file for each kernel."""
    for kernel in re.findall(r"^define .*amdgpu_kernel void @(\w+)", module, re.M):
        words = subprocess.check_output(["llvm-cxxfilt-22", kernel], text=True)
        short = re.sub("[<(].*", "", words.strip(), flags=re.S).split()[-1].split("::")[-1]
        path = Path(f"{prefix}.{short}-{zlib.crc32(kernel.encode()) & 0xffff:04x}.ll")
        if only.fullmatch(path.stem):
            subprocess.run(["opt-22", "-S", "-passes=internalize,globaldce", "-o", path,
                            f"-internalize-public-api-list={kernel}"],
                           input=module, text=True, check=True)


def build(out: Path, cache: Path, only: re.Pattern[str]) -> dict[str, str | None]:
    common = flags(cache)
    common.append("-Wno-missing-template-arg-list-after-template-kw")
    for package in ("librocprim-dev", "librocrand-dev", "librandom123-dev", "libeigen3-dev",
                    "libviennacl-dev"):
        headers = packages.debian(package, cache) / "usr/include"
        common += [f"-I{headers}", f"-I{headers}/eigen3"]

    def run(source: Path, chip: str) -> tuple[str, str | None]:
        log = subprocess.run(["clang-22", *common, *CHIPS[chip], f"--offload-arch={chip}", "-O3",
                              "--cuda-device-only", "-S", "-emit-llvm", source, "-o", "-"],
                             capture_output=True, text=True)
        (out / chip).mkdir(exist_ok=True)
        split(log.stdout, out / chip / source.stem, only)
        error = re.search(".*error: .*", log.stderr)
        return f"{source.stem} for {chip}", error[0] if error else None

    with tempfile.TemporaryDirectory() as folder:
        lifted = Path(folder, "viennacl.hip")
        lifted.write_text("".join(viennacl_kernels(headers)))
        sources = [lifted, *sorted(SOURCES.glob("*.hip"))]
        return dict(ThreadPool().starmap(run, [(s, chip) for s in sources for chip in CHIPS], 1))
