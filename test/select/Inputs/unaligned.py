"""Prints a copy for each address space, type and alignment."""

from itertools import product

print('target triple = "amdgcn-amd-amdhsa"')
for space, kind, align in product((1, 3, 5), ("i16", "i32", "i64", "<3 x i32>", "<4 x i32>",
                                              "<3 x i16>", "<15 x i8>"), (1, 2, 4, 8, 16)):
    pointer, name = f"ptr addrspace({space})", kind.strip("<>").replace(" ", "_")
    print(f"""define void @copy_{space}_{name}_{align}({pointer} %to, {pointer} %from) {{
  %value = load {kind}, {pointer} %from, align {align}
  store {kind} %value, {pointer} %to, align {align}
  ret void
}}""")
