"""The benchmark's inputs. They are built on demand, because most are other people's code."""

import random
import re
import subprocess
from pathlib import Path

# Each has files of its own for each chip. The values are sets of bench/build-corpus.
REAL = {"radv": "shaders", "triton": "triton", "hip": "hip"}
NAMES = ["corpus", "buffers", "shaders", "opencl", *REAL]  # the second includes the third
HELD_OUT_OPENCL = ["hashcat-data", "libavfilter8", "libgegl-0.4-0", "libopencv-features2d406",
                   "libopencv-imgproc406", "libopencv-objdetect406", "libopencv-video406",
                   "libx264-164"]
# Those in OpenCL.
PACKAGES = {"corpus": ["darktable", "libviennacl-dev", "piglit"],
            "opencl": ["python3-pyfai", "python3-silx", "python3-xrt", "ufo-filters-data",
                       *HELD_OUT_OPENCL]}
# wavesel is tuned on the other projects. Of these, only totals and failures are looked at.
HELD_OUT = {"ffmpeg", "gtk", "mgba", "qt", "sdl", "stellarium", "vulkan-layers",
            "mamba-ssm", "pytorch", "eigen", "viennacl", "random123", *HELD_OUT_OPENCL}
# LLVM's register allocator takes minutes on these tuned kernels, with any selector.
LEFT_OUT = "xformers.k_scaled_index_add"


def is_held_out(file: Path) -> bool:
    """A corpus names its files CHIP/PROJECT.NAME.ll, or PACKAGE/NAME.ll."""
    return bool({file.name.partition(".")[0], file.parent.name} & HELD_OUT)


def with_buffers(module: str) -> str | None:
    """The module with each kernel's global pointers as buffer resources, if it has any.

    A pointer becomes a buffer fat pointer, which LLVM lowers to buffer intrinsics.
    """
    # LLVM cannot lower these uses of a fat pointer.
    if re.search(r"^@.*addrspace\(1\)|(inttoptr|ptrtoint|addrspacecast|u(inc|dec)_wrap).*\(1\)"
                 r"|^define (?!.*amdgpu_kernel).*addrspace\(1\)", module, re.M):
        return None

    def rewrite(kernel: re.Match[str]) -> str:
        pointer = r"ptr addrspace\(7\)([^%]*)%([\w.]+)"
        names = [name for _, name in re.findall(pointer, kernel[0])]
        return re.sub(pointer, r"ptr addrspace(8)\1%\2.rsrc", kernel[0]) + "".join(
            f"  %{name} = addrspacecast ptr addrspace(8) %{name}.rsrc to ptr addrspace(7)\n"
            for name in names
        )

    module = module.replace("addrspace(1)", "addrspace(7)")
    module = re.sub(r"^define .*amdgpu_kernel.*\n.*:\n", rewrite, module, flags=re.M)
    return module if ".rsrc" in module else None


class Shader:
    """A synthetic shader: descriptor tables, relocated offsets and uniform blocks."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.lines: list[str] = []
        self.relocations = 0

    def value(self, text: str) -> str:
        self.lines.append(f"  %v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def descriptor(self, slot: str = "%material") -> str:
        """A descriptor from a table with a 64-bit or a 32-bit pointer."""
        # SelectionDAG takes every 32-bit pointer for uniform.
        tables = ["ptr addrspace(4) %set0"] + ["ptr addrspace(6) %set1"] * (slot != "%lane")
        table = self.random.choice(tables)
        kind = self.random.choice(["fixed", "fixed", "relocated", "indexed"])
        offset = str(16 * self.random.randrange(12))
        if kind == "relocated":
            self.relocations += 1
            start = self.value(
                f"call i32 @llvm.amdgcn.reloc.constant(metadata !{self.relocations})")
            offset = self.value(f"add nuw i32 {start}, {offset}")
        elif kind == "indexed":
            start = self.value(f"shl nuw i32 {self.value(f'and i32 {slot}, 255')}, 4")
            offset = self.value(f"add nuw i32 {start}, {offset}")
        wide = self.value(f"zext i32 {offset} to i64")
        place = self.value(f"getelementptr inbounds nuw i8, {table}, i64 {wide}")
        return self.value(f"load <4 x i32>, {table[:-6]} {place}, align 16, !invariant.load !0")

    def offset(self, index: str, field: int) -> str:
        return self.value(f"add nuw i32 {index}, {16 * field}")

    def uniform_block(self) -> list[str]:
        resource = self.descriptor()
        index = self.random.choice(["0", "0", "%material", "%lane"])
        if index != "0":
            index = self.value(f"shl nuw i32 {index}, 7")
        return [
            self.value(f"call <4 x float> @llvm.amdgcn.s.buffer.load.v4f32(<4 x i32> {resource}, "
                       f"i32 {self.offset(index, field)}, i32 0)")
            for field in sorted(self.random.sample(range(8), self.random.randint(1, 3)))
        ]

    def vertex_stream(self) -> list[str]:
        resource = self.descriptor()
        return [
            self.value("call <4 x float> @llvm.amdgcn.struct.buffer.load.format.v4f32("
                       f"<4 x i32> {resource}, i32 %lane, i32 {16 * field}, i32 0, i32 0)")
            for field in range(self.random.randint(1, 2))
        ]

    def storage_buffer(self) -> list[str]:
        resource = self.descriptor(self.random.choice(["%material", "%material", "%lane"]))
        index = self.value(f"mul nuw i32 %lane, {self.random.choice([32, 48, 64])}")
        return [
            self.value(f"call <4 x float> @llvm.amdgcn.raw.buffer.load.v4f32(<4 x i32> {resource}, "
                       f"i32 {self.offset(index, field)}, i32 0, i32 0)")
            for field in range(self.random.randint(1, 2))
        ]

    def text(self) -> str:
        for output in range(self.random.randint(1, 3)):
            total, *terms = self.storage_buffer()
            for _ in range(self.random.randint(1, 4)):
                terms += self.random.choice(
                    [self.uniform_block, self.uniform_block, self.vertex_stream])()
            for term in terms:
                operation = self.random.choice(["fadd", "fmul"])
                total = self.value(f"{operation} contract <4 x float> {total}, {term}")
            place = self.offset(self.value("shl nuw i32 %lane, 6"), output)
            self.lines.append(f"  call void @llvm.amdgcn.raw.buffer.store.v4f32(<4 x float> {total}"
                              f", <4 x i32> {self.descriptor()}, i32 {place}, i32 0, i32 0)")
        return "\n".join([
            'target triple = "amdgcn-amd-amdpal"',
            "define amdgpu_cs void @shader(ptr addrspace(4) inreg align 16 %set0, "
            "ptr addrspace(6) inreg align 16 %set1, i32 inreg %material, i32 %lane) {",
            *self.lines, "  ret void", "}", "!0 = !{}",
            *(f'!{n + 1} = !{{!"doff_{n}"}}' for n in range(self.relocations)), "",
        ])


def chips(name: str, files: list[Path]) -> list[str]:
    if name not in REAL:
        return ["gfx900", "gfx1030", "gfx1201"]
    return sorted({file.parent.name for file in files}, key=lambda chip: (len(chip), chip))


def flags_for(file: Path, cpu: str) -> list[str]:
    """What the program that made a file would ask of LLVM."""
    origin = file.parent.parent.name
    return (["-O3"] * (origin in ("triton", "hip")) +
            ["-mattr=-real-true16"] * (origin == "triton" and cpu.startswith("gfx11")))


def build(name: str, root: Path) -> list[Path]:
    """The files of a workload, which is first built under root if it is not there."""
    folder, done = root / name, root / f"{name}.done"
    bench = Path(__file__).parent
    if name in REAL:
        folder = root / "real" / REAL[name]
        done = folder / "skipped.txt"
    if not done.exists():
        folder.mkdir(parents=True, exist_ok=True)
        if name in REAL:
            subprocess.run([bench / "build-corpus", folder.parent, folder.name], check=True)
        elif name in PACKAGES:
            subprocess.run([bench.parent / "scripts/setup", "libclc-22"], check=True)
            subprocess.run([bench / "build-corpus", folder, *PACKAGES[name]], check=True)
        elif name == "shaders":
            for seed in range(100):
                (folder / f"synthetic{seed:02}.ll").write_text(Shader(seed).text())
        else:
            for file in build("corpus", root):
                named = subprocess.check_output(
                    ["opt-22", "-S", "-passes=instnamer", file], text=True)
                if module := with_buffers(named):
                    (folder / file.name).write_text(module)
        done.touch()
    files = sorted(file for file in folder.rglob("*.ll") if not file.name.startswith(LEFT_OUT))
    return files + (build("shaders", root) if name == "buffers" else [])
