"""at_offsets.py KIND OFFSET...: prints a function for each offset that loads a dword there."""

import sys

RAW = "call float @llvm.amdgcn.raw.buffer.load(<4 x i32> %p, i32 {}, i32 0, i32 0)"


def by_pointer(space, ty, flags="inbounds"):
    pointer = f"ptr addrspace({space})"
    return (f"%q = getelementptr {flags} i8, {pointer} %p, i64 {{}}\n"
            f"  %v = load {ty}, {pointer} %q, align 4")


KINDS = {
    "scalar": ("i32", "ptr addrspace(4) inreg %p", by_pointer(4, "i32")),
    "sbuffer": ("i32", "<4 x i32> inreg %p",
                "%v = call i32 @llvm.amdgcn.s.buffer.load(<4 x i32> %p, i32 {}, i32 0)"),
    "global": ("float", "ptr addrspace(1) %p", by_pointer(1, "float")),
    "uniform": ("float", "ptr addrspace(1) inreg %p",
                by_pointer(1, "volatile float")),
    "lanes": ("float", "ptr addrspace(1) inreg %base, i16 %x",
              "%lane = zext i16 %x to i64\n"
              "  %p = getelementptr inbounds float, ptr addrspace(1) %base, i64 %lane\n  "
              + by_pointer(1, "float")),
    "flat": ("float", "ptr %p", by_pointer(0, "float")),
    "flat-outside": ("float", "ptr %p", by_pointer(0, "float", "")),
    "buffer": ("float", "<4 x i32> inreg %p", "%v = " + RAW),
    "buffer-lanes": ("float", "<4 x i32> inreg %p, i32 %x",
                     "%q = add nuw i32 %x, {}\n  %v = " + RAW.format("%q")),
}

result, parameters, body = KINDS[sys.argv[1]]
print('target triple = "amdgcn-amd-amdpal"')
for index, offset in enumerate(sys.argv[2:]):
    print(f"define amdgpu_ps {result} @f{index}({parameters}) {{\n"
          f"  {body.format(int(offset, 0))}\n  ret {result} %v\n}}")
