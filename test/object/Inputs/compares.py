"""Prints a kernel for each compare, which guards a second branch and ends a loop."""

ON_INTEGERS = "eq ne ult ule ugt uge slt sle sgt sge"
ON_FLOATS = "oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une class"
TESTS = {"i16": ON_INTEGERS, "i32": ON_INTEGERS, "i64": ON_INTEGERS,
         "half": ON_FLOATS, "float": ON_FLOATS, "double": ON_FLOATS}


def test(kind, name, value):
    if name == "class":
        return f"call i1 @llvm.is.fpclass({kind} {value}, i32 612)"
    return f"{'i' if kind[0] == 'i' else 'f'}cmp {name} {kind} {value}, %y"


print('target triple = "amdgcn-amd-amdhsa"')
for kind, names in TESTS.items():
    for name in names.split():
        print(f"""
define amdgpu_kernel void @{kind}_{name}(ptr addrspace(1) %out, i32 %n) {{
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr [3 x {kind}], ptr addrspace(1) %out, i32 %id
  %second = getelementptr {kind}, ptr addrspace(1) %at, i32 1
  %third = getelementptr {kind}, ptr addrspace(1) %at, i32 2
  %inside = icmp ult i32 %id, %n
  br i1 %inside, label %first, label %between
first:
  store volatile i8 1, ptr addrspace(1) %at
  br label %between
between:
  %x = load volatile {kind}, ptr addrspace(1) %at
  %y = load volatile {kind}, ptr addrspace(1) %second
  %enters = {test(kind, name, "%x")}
  br i1 %enters, label %guarded, label %before
guarded:
  store volatile i8 2, ptr addrspace(1) %at
  br label %before
before:
  store volatile i8 3, ptr addrspace(1) %at
  br label %loop
loop:
  %z = load volatile {kind}, ptr addrspace(1) %third
  %repeats = {test(kind, name, "%z")}
  br i1 %repeats, label %loop, label %done
done:
  store volatile i8 4, ptr addrspace(1) %at
  ret void
}}""")
