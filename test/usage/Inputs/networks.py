"""Prints functions whose few instructions form 2^60 paths, as those of a sorting network do."""

import itertools

FLOATS = ["float", "half", "<2 x half>", "double"]
INTEGERS = ["i32", "i64", "i16", "<2 x i16>"]
STEPS = [(FLOATS, "@minnum", "@maxnum"), (FLOATS, "@minimum", "@maximum"),
         (FLOATS, "@minimumnum", "@maximumnum"), (FLOATS, "@minnum", "@maximumnum"),
         (FLOATS, "fmul fast", "fadd fast"), (INTEGERS, "@smin", "@umax"),
         (INTEGERS + ["i1"], "xor", "or"), (INTEGERS, "add", "sub")]


def network(name, type, convention, low, high):
    lines = []

    def emit(op, a, b):
        text = (f"call {type} @llvm.{op[1:]}({type} {a}, {type} {b})" if op[0] == "@" else
                f"{op} {type} {a}, {b}")
        lines.append(f"  %v{len(lines)} = {text}")
        return f"%v{len(lines) - 1}"

    wires = [f"%a{n}" for n in range(4)]
    print(f"define {convention} void @{name}(ptr addrspace(1) %p,",
          ", ".join(f"{type} {wire}" for wire in wires), ") {")
    for layer in range(60):
        for i in layer % 2, layer % 2 + 2:
            a, b = wires[i], wires[(i + 1) % 4]
            wires[i], wires[(i + 1) % 4] = emit(low, a, b), emit(high, a, b)
    result = wires[1]
    if type in FLOATS:
        zero, one = (f"splat (half {n})" if "<" in type else n for n in ("0.0", "1.0"))
        result = emit("@minimumnum", wires[2], emit("@minnum", emit("@maxnum", result, zero), one))
    print(*lines, f"  store {type} {result}, ptr addrspace(1) %p", "  ret void", "}", sep="\n")


for number, (types, low, high) in enumerate(STEPS):
    for (index, type), convention in itertools.product(enumerate(types), ["amdgpu_ps", "ccc"]):
        network(f"{convention}_{number}_{index}", type, convention, low, high)
