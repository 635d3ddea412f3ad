; Logic on three pairs of halves is logic on three dwords.
; llc: -mcpu=gfx1030
; llc: -mcpu=gfx1100
; run: --kernel=and_or --grid=2 i32[2] i32[]:-65535,131071,-2147479793,305419896,-1698898192,0 => -2147414258,1987886568
; and_or must: v_and_or_b32
; run: --kernel=ors --grid=2 i32[2] i32[]:-65535,131071,-2147479793,305419896,-1698898192,0 => -2147287042,-1396135552
; ors must: v_or3_b32
; run: --kernel=xors --grid=2 i32[2] i32[]:-65535,131071,-2147479793,305419896,-1698898192,0 => -2147290897,605590816
; xors must: v_xor3_b32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @and_or(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %x = bitcast i32 %a to <2 x i16>
  %y = bitcast i32 %b to <2 x i16>
  %z = bitcast i32 %c to <2 x i16>
  %u = add <2 x i16> %x, %y
  %s = and <2 x i16> %u, %y
  %t = or <2 x i16> %s, %z
  %v = sub <2 x i16> %t, %x
  %r = bitcast <2 x i16> %v to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @ors(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %x = bitcast i32 %a to <2 x i16>
  %y = bitcast i32 %b to <2 x i16>
  %z = bitcast i32 %c to <2 x i16>
  %u = add <2 x i16> %x, %y
  %s = or <2 x i16> %u, %y
  %t = or <2 x i16> %s, %z
  %v = sub <2 x i16> %t, %x
  %r = bitcast <2 x i16> %v to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @xors(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %x = bitcast i32 %a to <2 x i16>
  %y = bitcast i32 %b to <2 x i16>
  %z = bitcast i32 %c to <2 x i16>
  %u = add <2 x i16> %x, %y
  %s = xor <2 x i16> %u, %y
  %t = xor <2 x i16> %s, %z
  %v = sub <2 x i16> %t, %x
  %r = bitcast <2 x i16> %v to i32
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %at
  ret void
}
