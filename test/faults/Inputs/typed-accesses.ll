; The second load may be out of bounds where the first is not.
; workaround: typed-accesses
; llc: -mcpu=gfx1100
; llc: -mcpu=gfx1030
; main never: tbuffer_load_format_xy
target triple = "amdgcn-mesa-mesa3d"

define amdgpu_vs void @main(<4 x i32> inreg %buffer, i32 %index) {
  %x = call float @llvm.amdgcn.struct.tbuffer.load.f32(<4 x i32> %buffer, i32 %index, i32 0, i32 0, i32 22, i32 0)
  %y = call float @llvm.amdgcn.struct.tbuffer.load.f32(<4 x i32> %buffer, i32 %index, i32 4, i32 0, i32 22, i32 0)
  call void @llvm.amdgcn.exp.f32(i32 12, i32 3, float %x, float %y, float poison, float poison, i1 true, i1 false)
  ret void
}
