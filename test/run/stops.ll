; A run that cannot go on names the instruction and the lane, and prints no buffers.

; RUN: %llc -mcpu=gfx1030 -filetype=obj %s -o %t.o
; RUN: ld.lld -shared %t.o -o %t.hsaco
; DEFINE: %{run} = %inputs/status wavesel run %t.hsaco
; DEFINE: %{check} = FileCheck %s --implicit-check-not='argument {{.*}} ='

; RUN: %{run} --kernel=fill --grid=40 'u32[37]' | %{check} --check-prefix=RANGE
; RANGE: error: fill+0x{{.*}}: 'global_store_dword {{.*}}' in work-group 0,0,0, wave 1, lane 5:
; RANGE-SAME: out-of-range store of 4 bytes at {{.*}}: offset 148 of argument 0, which has 148 bytes
; RANGE-NEXT: exit 1

; RUN: %{run} --kernel=fill null | %{check} --check-prefix=NULL
; NULL: lane 0: out-of-range store of 4 bytes at 0x0
; NULL-NEXT: exit 1

; RUN: %{run} --kernel=unknown | %{check} --check-prefix=UNKNOWN
; UNKNOWN: error: unknown+0x{{.*}}: 's_sendmsg {{.*}}' in {{.*}}, lane 0: unknown instruction
; UNKNOWN-NEXT: exit 3

; RUN: %{run} --kernel=spin --grid=4 --max-steps=500 'u32[]:1,1,0,1' | %{check} --check-prefix=STEPS
; STEPS: error: spin+0x{{.*}}: '{{.+}}' in {{.*}}, lane 2: the run passed the limit of 500 steps
; STEPS-NEXT: exit 3

; RUN: %{run} --kernel=trap | %{check} --check-prefix=TRAP
; TRAP: 's_trap 2' in {{.*}}, lane 0: the kernel trapped
; TRAP-NEXT: exit 1

; RUN: not wavesel run %t.hsaco --kernel=fill --grid=2 'u32[1]' --json --trace 2>/dev/null \
; RUN:   | %python -m json.tool --compact | FileCheck %s --check-prefix=JSON
; JSON: "lane":1,{{.*}}"status":"fault",{{.*}}"message":"fill+{{.*}} lane 1: out-of-range store

; A launch that does not suit the kernel is refused.
; RUN: %{run} | FileCheck %s --check-prefix=BAD -DWHY='choose a kernel with --kernel; it has fill, '
; RUN: %{run} --kernel=nil | FileCheck %s --check-prefix=BAD -DWHY="no kernel 'nil'"
; REDEFINE: %{run} = %inputs/status wavesel run %t.hsaco --kernel=fill
; REDEFINE: %{check} = FileCheck %s --check-prefix=BAD
; RUN: %{run} | %{check} -DWHY='it takes 1 arguments, but 0 were given'
; RUN: %{run} u32:1 | %{check} -DWHY='argument 0: it has 8 bytes, but 4 were given'
; RUN: %{run} 'local[4]' | %{check} -DWHY='argument 0: it does not point to LDS'
; RUN: %{run} 'q7[1]' | %{check} -DWHY="argument 0: unknown type 'q7'"
; RUN: %{run} 'u8[]:256' | %{check} -DWHY="'256' is no value of type u8"
; RUN: %{run} 'u8[1]:1,2' | %{check} -DWHY='2 values do not fit in 1 elements'
; RUN: %{run} 'u64[99999999999]' | %{check} -DWHY='exceed the limit of 256 MiB'
; RUN: %{run} 'u8[]:@%t.missing' | %{check} -DWHY='No such file'
; RUN: %{run} null --grid=0 | %{check} -DWHY='--grid=0: expected one to three positive'
; RUN: %{run} null --grid=65536,65536 | %{check} -DWHY='the grid must have 1 to 16777216 work-items'
; RUN: %{run} null --group=2048 | %{check} -DWHY='a work-group must have 1 to 1024 work-items'
; RUN: %{run} null --mcpu=gfx900 | %{check} -DWHY='it was built for gfx1030, not for gfx900'
; RUN: %{run} null --lds=65537 | %{check} -DWHY='it needs 65537 bytes of LDS, above the limit of 65536'
; RUN: %{run} null --wave-size=16 | %{check} -DWHY='--wave-size=16: expected 32 or 64'
; RUN: %{run} null --wave-size=64 | %{check} -DWHY='it was built for waves of 32, not of 64'
; RUN: %{run} null --vgprs=u32:1 | %{check} -DWHY='a kernel takes no arguments in VGPRs'
; RUN: %{run} 'u64:&b' | %{check} -DWHY="there is no buffer 'b'"
; RUN: %{run} 'u32:&b.top' | %{check} -DWHY="'&b.top': expected &NAME, "
; RUN: %{run} 'u32:group.x,0' | %{check} -DWHY="only a shader's argument can be a work-group's ID"
; RUN: %{run} null --buffer=b=u32:1 | %{check} -DWHY='--buffer=b: expected TYPE[COUNT]'
; RUN: %{run} null '--buffer=b=u8[1]' '--buffer=b=u8[1]' | %{check} -DWHY="two buffers named 'b'"
; RUN: %inputs/status wavesel run %s --kernel=trap --mcpu=gfx900 --wave-size=32 \
; RUN:   | %{check} -DWHY='gfx900 has no waves of 32'
; RUN: %inputs/status wavesel run %s --kernel=trap --mtriple=amdgcn-amd-amdpal \
; RUN:   | %{check} -DWHY='only kernels for amdgcn-amd-amdhsa can be run'
; RUN: head -c 900 %t.hsaco > %t.cut
; RUN: %inputs/status wavesel run %t.cut | %{check} -DWHY='.cut: '
; BAD: wavesel: error: {{.*}}[[WHY]]
; BAD-NEXT: exit 2

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fill(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %id, ptr addrspace(1) %at
  ret void
}

define amdgpu_kernel void @unknown() {
  call void @llvm.amdgcn.s.sendmsg(i32 1, i32 0)
  ret void
}

define amdgpu_kernel void @spin(ptr addrspace(1) %flags) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %flags, i32 %id
  br label %wait
wait:
  %flag = load volatile i32, ptr addrspace(1) %at
  %clear = icmp eq i32 %flag, 0
  br i1 %clear, label %wait, label %done
done:
  ret void
}

define amdgpu_kernel void @trap() {
  call void @llvm.trap()
  ret void
}
