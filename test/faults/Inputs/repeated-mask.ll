; Only the machine's CSE finds that the two conditions are one.
; workaround: repeated-mask
; llc: -mcpu=gfx900
; twice never: s_and_b64 \S+ (\S+), \1$
target triple = "amdgcn-amd-amdhsa"
define void @twice(ptr addrspace(1) %out, i1 %skip) {
entry:
  %first = select i1 %skip, i1 false, i1 true
  %both = select i1 %skip, i1 false, i1 %first
  br i1 %both, label %write, label %end
write:
  store i32 1, ptr addrspace(1) %out
  br label %end
end:
  ret void
}
