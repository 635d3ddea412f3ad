; A load at OpenCL's global id: a uniform start plus a small lane number.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @element(ptr addrspace(1) inreg %base, i64 inreg %start, i32 %thread) #0 {
  %lane = and i32 %thread, 1023
  %wide = zext i32 %lane to i64
  %id = add i64 %start, %wide
  %p = getelementptr float, ptr addrspace(1) %base, i64 %id
  %v = load float, ptr addrspace(1) %p
  ret float %v
}

attributes #0 = { "target-cpu"="gfx1030" }
