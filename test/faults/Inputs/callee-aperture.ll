; Only a kernel has a pointer to its arguments, among which the apertures lie.
; workaround: callee-aperture
; llc: -mcpu=gfx803
; llc: -mcpu=gfx700 -O0
; run: u32[4] u32:7 => 7,8,1,0
; stop must: s_load_dwordx2 s\[\d+:\d+\], s\[8:9\], 0x(c8|32)
target triple = "amdgcn-amd-amdhsa"
@shared = internal addrspace(3) global i32 poison
define void @put(ptr %at, i32 %value) noinline {
  store i32 %value, ptr %at
  ret void
}
define i32 @is_shared(ptr %at) noinline {
  %is = call i1 @llvm.amdgcn.is.shared(ptr %at)
  %wide = zext i1 %is to i32
  ret i32 %wide
}
define void @both(ptr addrspace(1) %out, i32 %n) noinline {
  %own = alloca i32, addrspace(5)
  %private = addrspacecast ptr addrspace(5) %own to ptr
  %local = addrspacecast ptr addrspace(3) @shared to ptr
  %next = add i32 %n, 1
  call void @put(ptr %private, i32 %n)
  call void @put(ptr %local, i32 %next)
  %a = load i32, ptr addrspace(5) %own
  %b = load i32, ptr addrspace(3) @shared
  %c = call i32 @is_shared(ptr %local)
  %d = call i32 @is_shared(ptr %private)
  %v0 = insertelement <4 x i32> poison, i32 %a, i32 0
  %v1 = insertelement <4 x i32> %v0, i32 %b, i32 1
  %v2 = insertelement <4 x i32> %v1, i32 %c, i32 2
  %v3 = insertelement <4 x i32> %v2, i32 %d, i32 3
  store <4 x i32> %v3, ptr addrspace(1) %out
  ret void
}
define void @stop() {
  call void @llvm.trap()
  unreachable
}
define amdgpu_kernel void @caller(ptr addrspace(1) %out, i32 %n) {
  call void @both(ptr addrspace(1) %out, i32 %n)
  ret void
}
