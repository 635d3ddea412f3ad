; A conversion to a dword saturates by itself.
; llc: -mcpu=gfx700
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1201
; run: --kernel=signed --grid=16 i32[16] f32[]:0,-0,0.99,-1.5,127.9,300,-129,70000,2147483648,4294967296,-3e9,inf,-inf,nan,1e-40,-0.5 => 0,0,0,-1,127,300,-129,70000,2147483647,2147483647,-2147483648,2147483647,-2147483648,0,0,0
; signed never: v_cmp
; run: --kernel=unsigned --grid=16 i32[16] f64[]:0,-0,0.99,-1.5,127.9,300,-129,70000,2147483648,4294967296,-3e9,inf,-inf,nan,1e-40,-0.5 => 0,0,0,0,127,300,0,70000,-2147483648,-1,0,-1,0,0,0,0
; unsigned never: v_cmp
; run: --kernel=uniform --grid=16 --group=1 i32[16] f32[]:0,-0,0.99,-1.5,127.9,300,-129,70000,2147483648,4294967296,-3e9,inf,-inf,nan,1e-40,-0.5 => 0,0,0,0,127,300,0,70000,-2147483648,-1,0,-1,0,0,0,0
; uniform never: _cmp
; run: --kernel=bytes --grid=8 i8[16] f32[]:0,-0,0.99,-1.5,127.9,300,-129,70000,2147483648,4294967296,-3e9,inf,-inf,nan,1e-40,-0.5 => 0,0,0,-1,127,127,-128,127,127,127,-128,127,-128,0,0,0
; bytes never: v_cmp
; run: --kernel=from_half --grid=8 i16[8] f16[]:0,-0,0.99,-1.5,65504,inf,-inf,nan => 0,0,0,0,-32,-1,0,0
; from_half never: v_cmp
; run: --kernel=wide --grid=16 i64[16] f32[]:0,-0,0.99,-1.5,127.9,300,-129,70000,2147483648,4294967296,-3e9,inf,-inf,nan,1e-40,-0.5 => 0,0,0,0,127,300,0,70000,2147483648,4294967296,0,-1,0,0,0,0
; wide never: v_cmp_u_
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @signed(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr float, ptr addrspace(1) %in, i32 %id
  %a = load float, ptr addrspace(1) %pa
  %r = call i32 @llvm.fptosi.sat(float %a)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @unsigned(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr double, ptr addrspace(1) %in, i32 %id
  %a = load double, ptr addrspace(1) %pa
  %r = call i32 @llvm.fptoui.sat(double %a)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @uniform(ptr addrspace(1) %out, ptr addrspace(4) %in) {
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %pa = getelementptr float, ptr addrspace(4) %in, i32 %id
  %a = load float, ptr addrspace(4) %pa
  %r = call i32 @llvm.fptoui.sat(float %a)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @bytes(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr <2 x float>, ptr addrspace(1) %in, i32 %id
  %a = load <2 x float>, ptr addrspace(1) %pa
  %r = call <2 x i8> @llvm.fptosi.sat(<2 x float> %a)
  %at = getelementptr <2 x i8>, ptr addrspace(1) %out, i32 %id
  store <2 x i8> %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @from_half(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr half, ptr addrspace(1) %in, i32 %id
  %a = load half, ptr addrspace(1) %pa
  %r = call i16 @llvm.fptoui.sat(half %a)
  %at = getelementptr i16, ptr addrspace(1) %out, i32 %id
  store i16 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @wide(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr float, ptr addrspace(1) %in, i32 %id
  %a = load float, ptr addrspace(1) %pa
  %r = call i64 @llvm.fptoui.sat(float %a)
  %at = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %at
  ret void
}
