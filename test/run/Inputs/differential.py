"""Runs seeded random kernels in the interpreter, and their host twins in lli, and compares the
memory that they leave. The files of a kernel that differs are kept in the work folder."""

import argparse
import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path

sys.dont_write_bytecode = True
from random_kernels import (BUFFER, OUTPUT_BYTES, SCALAR_BUFFER, STRIDE, Kernel,  # noqa: E402
                            size_of, suffix)
from random_values import GROUP, INPUT_BYTES, LANES, SLICE  # noqa: E402

BATCH = 16
QUIET = {**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"}
INPUT = random.Random(0).randbytes(INPUT_BYTES)
SEED = 0x1234567890abcdef
# Every other batch is also tidied, which gives it the flags and shapes of real code.
PIPELINES = ["always-inline,function(mem2reg,dce)",
             "always-inline,function(mem2reg,instcombine<no-verify-fixpoint>,simplifycfg,"
             "early-cse,loop-mssa(licm),adce)"]

COMMON = """
define internal <4 x i32> @descriptor(ptr addrspace(1) %base, i16 %stride, i64 %records,
                                      i32 %flags) alwaysinline {
  %address = ptrtoint ptr addrspace(1) %base to i64
  %wide = zext i16 %stride to i64
  %top = shl i64 %wide, 48
  %low = or i64 %address, %top
  %pair = insertelement <2 x i64> poison, i64 %low, i32 0
  %both = insertelement <2 x i64> %pair, i64 %records, i32 1
  %words = bitcast <2 x i64> %both to <4 x i32>
  %all = insertelement <4 x i32> %words, i32 %flags, i32 3
  ret <4 x i32> %all
}
define internal i32 @callee(ptr addrspace(1) %table, i32 %key) noinline {
  %index = and i32 %key, 15
  %at = getelementptr i32, ptr addrspace(1) %table, i32 %index
  %entry = load i32, ptr addrspace(1) %at
  %sum = add i32 %entry, %key
  ret i32 %sum
}
"""

# What the buffer intrinsics mean, byte by byte. Offsets and bounds are aligned, so that gives
# the same as the hardware's check of each dword.
HOST_COPY = f"""
define void @copy(<4 x i32> %r, i32 %index, i32 %offset, i32 %soffset, ptr %data, i32 %bytes,
                  i1 %stores) {{
entry:
  %pair = bitcast <4 x i32> %r to <2 x i64>
  %low = extractelement <2 x i64> %pair, i32 0
  %number = and i64 %low, {(1 << 48) - 1}
  %raw = icmp eq i64 %low, %number
  %base = inttoptr i64 %number to ptr
  %records = extractelement <4 x i32> %r, i32 2
  %record = getelementptr [{STRIDE} x i8], ptr %base, i32 %index
  %start = getelementptr i8, ptr %record, i32 %soffset
  br label %next
next:
  %i = phi i32 [0, %entry], [%i1, %done]
  %at = add i32 %offset, %i
  %tested = select i1 %raw, i32 %at, i32 %index
  %inside = icmp ult i32 %tested, %records
  br i1 %inside, label %move, label %done
move:
  %theirs = getelementptr i8, ptr %start, i32 %at
  %ours = getelementptr i8, ptr %data, i32 %i
  %from = select i1 %stores, ptr %ours, ptr %theirs
  %to = select i1 %stores, ptr %theirs, ptr %ours
  %byte = load i8, ptr %from
  store i8 %byte, ptr %to
  br label %done
done:
  %i1 = add i32 %i, 1
  %more = icmp ult i32 %i1, %bytes
  br i1 %more, label %next, label %end
end:
  ret void
}}
define i32 @host.raw.buffer.atomic.add.i32(i32 %v, <4 x i32> %r, i32 %o, i32 %s, i32 %aux) {{
  %old = call i32 @host.raw.buffer.load.i32(<4 x i32> %r, i32 %o, i32 %s, i32 0)
  %new = add i32 %old, %v
  call void @host.raw.buffer.store.i32(i32 %new, <4 x i32> %r, i32 %o, i32 %s, i32 0)
  ret i32 %old
}}
"""


def host_accessors(kind):
    def define(result, name, parameters, start, place, stores):
        ending = "ret void" if stores else f"%got = load {kind}, ptr %data\n  ret {kind} %got"
        return (f"define {result} @host.{name}.{suffix(kind)}({parameters}, i32 %aux) {{\n"
                f"  %data = alloca {kind}\n  store {kind} {start}, ptr %data\n"
                f"  call void @copy(<4 x i32> %r, {place}, ptr %data, i32 {size_of(kind)}, "
                f"i1 {stores})\n  {ending}\n}}\n")
    zero, raw = "zeroinitializer", "i32 0, i32 %o, i32 %s"
    return (define(kind, "raw.buffer.load", "<4 x i32> %r, i32 %o, i32 %s", zero, raw, 0) +
            define(kind, "s.buffer.load", "<4 x i32> %r, i32 %o", zero, "i32 0, i32 %o, i32 0", 0) +
            define(kind, "struct.buffer.load", "<4 x i32> %r, i32 %i, i32 %o, i32 %s", zero,
                   "i32 %i, i32 %o, i32 %s", 0) +
            define("void", "raw.buffer.store", f"{kind} %v, <4 x i32> %r, i32 %o, i32 %s", "%v",
                   raw, 1))


def host_module(kernels):
    """Runs each kernel for all work-items, and writes its output buffer to stdout."""
    data = "".join(f"\\{byte:02x}" for byte in INPUT)
    calls = "".join(f"  call void @launch(ptr @{kernel.name})\n" for kernel in kernels)
    text = COMMON + "".join(kernel.for_host() for kernel in kernels)
    for device, host in [("llvm.amdgcn.make.buffer.rsrc.p8.p1", "descriptor"),
                         ("llvm.amdgcn.", "host."), (".ptr.buffer", ".buffer"),
                         ("ptr addrspace(8)", "<4 x i32>")]:
        text = text.replace(device, host)
    return re.sub(r",? addrspace\(\d\)", "", text) + HOST_COPY + "".join(
        map(host_accessors, sorted({*BUFFER, *SCALAR_BUFFER}))) + f"""
@input = constant [{INPUT_BYTES} x i8] c"{data}", align 256
@output = global [{OUTPUT_BYTES} x i8] zeroinitializer, align 256
declare i64 @write(i32, ptr, i64)
define void @launch(ptr %kernel) {{
entry:
  call void @llvm.memset(ptr @output, i8 0, i64 {OUTPUT_BYTES}, i1 false)
  br label %next
next:
  %id = phi i32 [0, %entry], [%id1, %next]
  %item = urem i32 %id, {GROUP}
  %group = udiv i32 %id, {GROUP}
  call void %kernel(ptr @output, ptr @input, ptr @input, ptr @input, i64 0, i64 {SEED},
                    i32 0, i32 0, i32 1, i32 %item, i32 %group)
  %id1 = add i32 %id, 1
  %more = icmp ult i32 %id1, {LANES}
  br i1 %more, label %next, label %end
end:
  call i64 @write(i32 1, ptr @output, i64 {OUTPUT_BYTES})
  ret void
}}
define i32 @main() {{
{calls}  ret i32 0
}}
"""


def device_module(kernels, pipeline):
    text = ('target triple = "amdgcn-amd-amdhsa"\n' + COMMON +
            "".join(kernel.for_device() for kernel in kernels) +
            'attributes #0 = { "amdgpu-flat-work-group-size"="1,64" }\n')
    return subprocess.run(["opt", "-S", f"-passes={pipeline}"], input=text, text=True,
                          stdout=subprocess.PIPE, check=True).stdout


def arguments(chip, data):
    # The last word of a descriptor: a format, and from gfx10 the kind of bounds check.
    raw, indexed = (0x31016000, 0x11016000) if len(chip) > 6 else (0x27000, 0x27000)
    # gfx8 counts the records of an indexed buffer in bytes.
    record = STRIDE if chip.startswith("gfx8") else 1
    return [f"--grid={LANES}", f"--group={GROUP}", f"u64[{OUTPUT_BYTES // 8}]",
            *[f"u64[]:@{data}"] * 3, "i64:0", f"u64:{SEED}", f"u32:{raw}", f"u32:{indexed}",
            f"u32:{record}"]


def problem_in(command):
    """Runs a command, and gives its output and what went wrong."""
    process = subprocess.run(command, capture_output=True, text=True, timeout=300, env=QUIET)
    if not process.returncode:
        return process.stdout, None
    match = re.search(r".*(error|ERROR|Bad machine code).*", process.stderr)
    return None, f"{command[0]}: " + (match[0] if match else f"status {process.returncode}")


def check(options, kernels, module, pipeline, expected, chip):
    """Yields each kernel that goes wrong, with the problem."""
    source, code, program = (options.work / f"batch.{end}" for end in ("ll", "o", "hsaco"))
    source.write_text(module)
    _, problem = problem_in([*options.llc, f"-mcpu={chip}", "-filetype=obj", source, "-o", code])
    if problem and len(kernels) > 1:
        for kernel in kernels:
            yield from check(options, [kernel], device_module([kernel], pipeline), pipeline,
                             expected, chip)
        return
    if problem:
        yield kernels[0], problem
        return
    subprocess.run(["ld.lld", "-shared", code, "-o", program], check=True)
    for kernel in kernels:
        report, problem = problem_in(["wavesel", "run", program, f"--kernel={kernel.name}",
                                      "--json", *arguments(chip, options.work / "input.bin")])
        if report:
            words = json.loads(report)["buffers"][0]["values"]
            got, want = b"".join(w.to_bytes(8, "little") for w in words), expected[kernel.name]
            if got != want:
                at = next(i for i in range(OUTPUT_BYTES) if got[i] != want[i])
                problem = (f"byte {at % SLICE} of work-item {at // SLICE} is {got[at]:#x}, "
                           f"but lli gives {want[at]:#x}")
        if problem:
            yield kernel, problem


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=BATCH)
    parser.add_argument("--chips", default="gfx900,gfx1030")
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("llc", nargs="+", help="the compiler and its flags, after --")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    (options.work / "input.bin").write_bytes(INPUT)

    runs = wrong = 0
    seeds = range(options.first, options.first + options.count)
    for batch in sorted({seed // BATCH for seed in seeds}):
        kernels = [Kernel(seed) for seed in seeds if seed // BATCH == batch]
        pipeline = PIPELINES[batch % 2]
        memory = subprocess.run(["lli", "-O0"], input=host_module(kernels).encode(),
                                stdout=subprocess.PIPE, check=True).stdout
        assert len(memory) == OUTPUT_BYTES * len(kernels)
        expected = {kernel.name: memory[n * OUTPUT_BYTES:(n + 1) * OUTPUT_BYTES]
                    for n, kernel in enumerate(kernels)}
        module = device_module(kernels, pipeline)
        for chip in options.chips.split(","):
            runs += len(kernels)
            for kernel, problem in check(options, kernels, module, pipeline, expected, chip):
                wrong += 1
                (options.work / f"{kernel.name}.ll").write_text(device_module([kernel], pipeline))
                (options.work / f"{kernel.name}.bin").write_bytes(expected[kernel.name])
                print(f"{kernel.name} on {chip}: {problem}", flush=True)
    print(f"{runs - wrong} runs agree with lli, {wrong} do not")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
