; Adds one word of a buffer, and a scalar, to each odd element.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %data, ptr addrspace(4) %table) #0 {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %odd = trunc i32 %id to i1
  br i1 %odd, label %then, label %end

then:
  %resource = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc(ptr addrspace(4) %table, i16 0, i64 8, i32 159744)
  %word = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %resource, i32 4, i32 0, i32 0)
  %scalar = load i32, ptr addrspace(4) %table
  %at = getelementptr inbounds i32, ptr addrspace(1) %data, i32 %id
  %old = load i32, ptr addrspace(1) %at
  %both = add i32 %word, %scalar
  %new = add i32 %old, %both
  store i32 %new, ptr addrspace(1) %at
  br label %end

end:
  ret void
}

attributes #0 = { "target-cpu"="gfx900" }
