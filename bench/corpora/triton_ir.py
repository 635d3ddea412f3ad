"""Triton kernels of real libraries, as the IR that Triton gives to LLVM.

The libraries need a GPU to launch anything, so each kernel is lifted out of its file, and the
types and sizes of its arguments follow from their names and uses.
"""

import ast
import importlib.util
import json
import os
import re
import subprocess
import sys
import tempfile
import zlib
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import Any

import packages

TRITON = ["triton=3.6.0", "python=3.13"]
PROJECTS = {"bitsandbytes": ("bitsandbytes=0.49.2", "**/bitsandbytes/**/*.py"),
            "xformers": ("xformers=0.0.34=cpu*", "**/ops/_triton/*.py"),
            "mamba-ssm": ("mamba-ssm=2.2.5", "**/ops/triton/*.py"),
            "pytorch": ("pytorch=2.13.0=cpu_generic*", "**/torch/sparse/_triton_ops.py")}
# Each chip's wave size and 8-bit float.
CHIPS = {"gfx942": (64, "fp8e4b8"), "gfx950": (64, "fp8e4nv"), "gfx1100": (32, "fp8e5"),
         "gfx1201": (32, "fp8e4nv")}
PRELUDE = "import math\nimport triton\nimport triton.language as tl\n"
INDICES = re.compile(r"indices|index|idx|offsets|seqlens|seqpos|seqstart|first_seq")
STATISTICS = re.compile("(?i)max|mean|rstd|dA_|^ddt|state[12_]")
FLAGS = re.compile(
    r"(^|_)(IS|HAS|USE|STORE|EVEN|RECOMPUTE|TIE|SOFTPLUS|BEFORE|has|is|allow|use)(_|$)")


def jit_functions(file: Path) -> dict[str, ast.FunctionDef]:
    """Without the decorators that tune them, and with no annotation but constexpr."""
    found = {}
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.FunctionDef) and any(
                ast.unparse(d).startswith("triton.jit") for d in node.decorator_list):
            node.decorator_list, node.returns = [ast.Name("triton.jit")], None
            for argument in node.args.args:
                if argument.annotation and "constexpr" not in ast.unparse(argument.annotation):
                    argument.annotation = None
            found[node.name] = node
    return found


def pointers(kernel: ast.FunctionDef) -> set[str]:
    """The names that addresses start with."""
    def first(node: ast.expr) -> str:
        return re.split(r"\W", ast.unparse(node).lstrip("("))[0]

    names = {first(node.args[0]) for node in ast.walk(kernel)
             if isinstance(node, ast.Call) and node.args and
             re.fullmatch(r"tl\.(load|store|atomic_\w+)", ast.unparse(node.func))}
    for node in 3 * [node for node in ast.walk(kernel) if isinstance(node, ast.Assign)]:
        if first(node.targets[0]) in names:
            names.add(first(node.value))
    return names


def constant(name: str, has_product: bool) -> int:
    if FLAGS.search(name):
        return not re.search("SEQ_IDX|INDICES|TIE|RMS|DROPOUT", name)
    if re.search("SPLIT|GROUP|^N_PER", name):
        return 1
    if has_product:
        return 32 if name.endswith("_K") else 64
    return 1024 if re.fullmatch("BLOCK(_SIZE|_N)?|P2", name) else 32


def describe(kernel: ast.FunctionDef, element: str) -> dict[str, str | int]:
    """Each argument's type, or its value if it is a constant."""
    addresses, has_product = pointers(kernel), "tl.dot" in ast.unparse(kernel)
    arguments: dict[str, str | int] = {}
    for argument in kernel.args.args:
        name = argument.arg
        if argument.annotation:
            arguments[name] = constant(name, has_product)
        elif name in addresses or name.endswith("_ptr"):
            arguments[name] = ("*i32" if INDICES.search(name) else
                               "*fp32" if STATISTICS.search(name) else f"*{element}")
        elif re.search("eps|scale|alpha|beta|^lr|decay|_min|_max|inv_|norm", name):
            arguments[name] = "fp32"
        # Triton makes a constant of a stride of 1.
        elif re.search("stride.*(dim|dstate|csize_n|_k)$|col_block_stride", name):
            arguments[name] = 1
        else:
            arguments[name] = "i32"
    return arguments


def compile_job(job: dict[str, Any]) -> None:
    """Runs in Triton's Python. Writes all of a kernel's files or none."""
    import triton  # type: ignore
    from triton.backends.compiler import GPUTarget  # type: ignore

    class Lowered(Exception):
        pass

    def stop(ir: str, _: object) -> None:
        raise Lowered(ir)

    triton.knobs.runtime.add_stages_inspection_hook = (
        lambda *a: a[1].update(amdgcn=stop) if a else ("", ""))
    spec = importlib.util.spec_from_file_location("lifted", job["module"])
    assert spec and spec.loader
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    made = {}
    for chip, (wave, fp8) in CHIPS.items():
        given = job["arguments"]
        types = {name: "constexpr" if isinstance(own, int) else own.replace("fp8", fp8)
                 for name, own in given.items()}
        for buffers in False, True:
            triton.knobs.amd.use_buffer_ops = buffers
            hints = {(index,): [["tt.divisibility", 16]] +
                     [["tt.pointer_range", 32]] * (buffers and own[0] == "*")
                     for index, own in enumerate(types.values()) if own == "i32" or own[0] == "*"}
            values = {name: own for name, own in given.items() if isinstance(own, int)}
            try:
                triton.compile(
                    triton.compiler.ASTSource(getattr(module, job["kernel"]), types, values, hints),
                    GPUTarget("hip", chip, wave))
            except Lowered as ir:
                made[Path(job["out"], chip, f"{job['name']}{'-buffers' * buffers}.ll")] = str(ir)
    for path, text in made.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)


def build(out: Path, cache: Path, only: re.Pattern[str]) -> dict[str, str | None]:
    python = packages.conda(cache, *TRITON) / "bin/python"
    files = {"wavesel": [Path(__file__).with_name("kernels.py")]}
    for project, (package, pattern) in PROJECTS.items():
        files[project] = sorted(packages.conda(cache, package, "--no-deps").glob(pattern))
    jobs = {}
    for project, own in files.items():
        everything = {name: f for file in own for name, f in jit_functions(file).items()}
        for file in own:
            functions = jit_functions(file)
            text = "\n".join([PRELUDE, *map(ast.unparse, (everything | functions).values())])
            for kernel in functions.values():
                if "tl.program_id" not in (body := ast.unparse(kernel)) or "tl.store" not in body:
                    continue
                name = f"{project}.{file.stem.strip('_')}-{kernel.name.strip('_')}"
                elements = ["fp16", "bf16", "fp8"]
                if project != "wavesel":
                    elements = [elements[zlib.crc32(name.encode()) % 2]]
                for element in elements:
                    jobs[f"{name}-{element}"] = text, kernel, element

    def run(name: str) -> tuple[str, str | None]:
        text, kernel, element = jobs[name]
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "lifted.py").write_text(text)
            job = {"module": f"{folder}/lifted.py", "kernel": kernel.name, "name": name,
                   "out": str(out), "arguments": describe(kernel, element)}
            log = subprocess.run([python, "-B", __file__, json.dumps(job)], capture_output=True,
                                 text=True, env={**os.environ, "TRITON_CACHE_DIR": folder})
        return name, log.stderr.strip().rpartition("\n")[2] if log.returncode else None

    return dict(ThreadPool().map(run, filter(only.fullmatch, jobs), 1))


if __name__ == "__main__":
    compile_job(json.loads(sys.argv[1]))
