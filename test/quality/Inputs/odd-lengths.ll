; Vectors that end within a dword move as dwords, and are loaded whole where aligned.
; llc: -mcpu=gfx803
; llc: -mcpu=gfx942
; llc: -mcpu=gfx1100
; run: --kernel=bytes3 --grid=2 u8[32] u8[]:1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64 => 33,34,35,0,0,0,0,0,0,0,0,0,0,0,0,0,17,18,19,0,0,0,0,0,0,0,0,0,0,0,0,0
; bytes3 never: v_perm|v_lshl_or|_ubyte|_u8|_ushort|_u16
; run: --kernel=halves3 --grid=2 u8[32] u8[]:1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64 => 33,34,35,36,37,38,0,0,0,0,0,0,0,0,0,0,17,18,19,20,21,22,0,0,0,0,0,0,0,0,0,0
; halves3 never: v_perm|v_lshl_or|_ubyte|_u8|_ushort|_u16
; run: --kernel=halves7 --grid=2 u8[32] u8[]:1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64 => 33,34,35,36,37,38,39,40,41,42,43,44,45,46,0,0,17,18,19,20,21,22,23,24,25,26,27,28,29,30,0,0
; halves7 never: v_perm|v_lshl_or|_ubyte|_u8|_ushort|_u16
; run: --kernel=unaligned7 --grid=2 u8[32] u8[]:1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64 => 33,34,35,36,37,38,39,0,0,0,0,0,0,0,0,0,17,18,19,20,21,22,23,0,0,0,0,0,0,0,0,0
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @bytes3(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %near = getelementptr [16 x i8], ptr addrspace(1) %in, i32 %id
  %far = getelementptr i8, ptr addrspace(1) %near, i32 32
  %a = load <3 x i8>, ptr addrspace(1) %near, align 4
  %b = load <3 x i8>, ptr addrspace(1) %far, align 4
  %first = icmp eq i32 %id, 0
  %chosen = select i1 %first, <3 x i8> %b, <3 x i8> %a
  %at = getelementptr [16 x i8], ptr addrspace(1) %out, i32 %id
  store <3 x i8> %chosen, ptr addrspace(1) %at, align 4
  ret void
}
define amdgpu_kernel void @halves3(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %near = getelementptr [16 x i8], ptr addrspace(1) %in, i32 %id
  %far = getelementptr i8, ptr addrspace(1) %near, i32 32
  %a = load <3 x i16>, ptr addrspace(1) %near, align 8
  %b = load <3 x i16>, ptr addrspace(1) %far, align 8
  %first = icmp eq i32 %id, 0
  %chosen = select i1 %first, <3 x i16> %b, <3 x i16> %a
  %at = getelementptr [16 x i8], ptr addrspace(1) %out, i32 %id
  store <3 x i16> %chosen, ptr addrspace(1) %at, align 8
  ret void
}
define amdgpu_kernel void @halves7(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %near = getelementptr [16 x i8], ptr addrspace(1) %in, i32 %id
  %far = getelementptr i8, ptr addrspace(1) %near, i32 32
  %a = load <7 x i16>, ptr addrspace(1) %near, align 16
  %b = load <7 x i16>, ptr addrspace(1) %far, align 16
  %first = icmp eq i32 %id, 0
  %chosen = select i1 %first, <7 x i16> %b, <7 x i16> %a
  %at = getelementptr [16 x i8], ptr addrspace(1) %out, i32 %id
  store <7 x i16> %chosen, ptr addrspace(1) %at, align 16
  ret void
}
define amdgpu_kernel void @unaligned7(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %near = getelementptr [16 x i8], ptr addrspace(1) %in, i32 %id
  %far = getelementptr i8, ptr addrspace(1) %near, i32 32
  %a = load <7 x i8>, ptr addrspace(1) %near, align 1
  %b = load <7 x i8>, ptr addrspace(1) %far, align 1
  %first = icmp eq i32 %id, 0
  %chosen = select i1 %first, <7 x i8> %b, <7 x i8> %a
  %at = getelementptr [16 x i8], ptr addrspace(1) %out, i32 %id
  store <7 x i8> %chosen, ptr addrspace(1) %at, align 1
  ret void
}
