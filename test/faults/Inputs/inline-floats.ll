; The low half of a float is no inline constant.
; workaround: inline-floats
; llc: -mcpu=gfx900
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx1100
; llc: -mcpu=gfx1201
; run: --kernel=one x16[4]:1 i32:0 => 0x0000,0x3f80,0x0000,0x3f80
; run: --kernel=turn x16[4]:1 i32:0 => 0xf983,0x3e22,0xf983,0x3e22
; run: --kernel=compared x16[4]:0x4000 i32:0 => 0xf983,0x3e22,0xf983,0x0000
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @one(ptr addrspace(1) %out, i32 %n) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x i16>, ptr addrspace(1) %out, i32 %id
  %old = load <4 x i16>, ptr addrspace(1) %at
  %f = bitcast i32 %n to float
  %v = insertelement <2 x float> zeroinitializer, float %f, i64 0
  %nan = fcmp uno <2 x float> %v, zeroinitializer
  %floats = select <2 x i1> %nan, <2 x float> zeroinitializer, <2 x float> splat (float 1.0)
  %halves = bitcast <2 x float> %floats to <4 x i16>
  %small = icmp ult <4 x i16> %old, splat (i16 9)
  %r = select <4 x i1> %small, <4 x i16> %halves, <4 x i16> %old
  store <4 x i16> %r, ptr addrspace(1) %at
  ret void
}
define amdgpu_kernel void @turn(ptr addrspace(1) %out, i32 %n) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x i16>, ptr addrspace(1) %out, i32 %id
  %old = load <4 x i16>, ptr addrspace(1) %at
  %f = bitcast i32 %n to float
  %v = insertelement <2 x float> zeroinitializer, float %f, i64 0
  %nan = fcmp uno <2 x float> %v, zeroinitializer
  %floats = select <2 x i1> %nan, <2 x float> zeroinitializer, <2 x float> splat (float 0x3FC45F3060000000)
  %halves = bitcast <2 x float> %floats to <4 x i16>
  %small = icmp ult <4 x i16> %old, splat (i16 9)
  %r = select <4 x i1> %small, <4 x i16> %halves, <4 x i16> %old
  store <4 x i16> %r, ptr addrspace(1) %at
  ret void
}
define amdgpu_kernel void @compared(ptr addrspace(1) %out, i32 %n) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x i16>, ptr addrspace(1) %out, i32 %id
  %old = load <4 x i16>, ptr addrspace(1) %at
  %f = bitcast i32 %n to float
  %v = insertelement <2 x float> zeroinitializer, float %f, i64 0
  %nan = fcmp uno <2 x float> %v, zeroinitializer
  %floats = select <2 x i1> %nan, <2 x float> zeroinitializer, <2 x float> splat (float 0x3FC45F3060000000)
  %halves = bitcast <2 x float> %floats to <4 x i16>
  %low = extractelement <4 x i16> %halves, i32 2
  %own = extractelement <4 x i16> %old, i32 0
  %less = icmp ult i16 %low, %own
  %bit = zext i1 %less to i16
  %r = insertelement <4 x i16> %halves, i16 %bit, i32 3
  store <4 x i16> %r, ptr addrspace(1) %at
  ret void
}
