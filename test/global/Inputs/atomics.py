"""atomics.py SCRATCH CPU LLC...: compares atomics' memory instructions with SelectionDAG's."""

import itertools
import re
import subprocess
import sys
from pathlib import Path

INTEGER = "xchg add sub min umin max umax and or xor uinc_wrap udec_wrap usub_cond usub_sat".split()
ORDERS = ['syncscope("agent") monotonic', 'syncscope("workgroup") seq_cst', "seq_cst"]
NATIVE = (", !amdgpu.no.fine.grained.memory !{}, !amdgpu.ignore.denormal.mode !{}"
          ", !noalias.addrspace !{i32 5, i32 6}")


def statements(at):
    """Pairs of a type and a statement that defines %r."""
    updates = [(op, ty) for op in INTEGER for ty in ["i32", "i64"]]
    updates += [(op, ty) for op in ["fadd", "fmin", "fmax"] for ty in ["float", "double"]]
    updates += [("fadd", "<2 x half>"), ("fadd", "<2 x bfloat>")]
    for (op, ty), order in zip(updates, itertools.cycle(ORDERS[:2])):
        yield ty, f"%r = atomicrmw {op} {at}, {ty} %x {order}{NATIVE}"
    for ty, order in itertools.product(["i32", "i64"], ORDERS):
        yield ty, (f"%pair = cmpxchg {at}, {ty} %x, {ty} 1 {order} monotonic, "
                   f"!noalias.addrspace !{{i32 5, i32 6}}\n%r = extractvalue {{{ty}, i1}} %pair, 0")
    for ty, order in zip(["i8", "i32", "i64"], ORDERS):
        yield ty, f"%r = load atomic {ty}, {at} {order}, align 8"
        yield ty, f"store atomic {ty} %x, {at} {order}, align 8\n%r = freeze {ty} %x"
    yield "i32", f"%r = load i32, {at}, !nontemporal !{{i32 1}}"
    yield "i32", f"store volatile i32 %x, {at}\n%r = freeze i32 %x"


def accesses(assembly):
    """For each function, the mnemonics and cache bits of its vector memory instructions."""
    return [[(op, re.findall(r"\b(?:glc|slc|dlc|sc[01]|nt|th:\w+|scope:\w+)", rest))
             for op, rest in re.findall(r"^\t((?:buffer|flat|global)_\w+)(.*)", function, re.M)]
            for function in re.split(r"^f\d+:", assembly, flags=re.M)[1:]]


def main():
    scratch, cpu, *llc = sys.argv[1:]
    functions = []
    for pointer in ["ptr addrspace(1)"] + ["ptr"] * (cpu != "tahiti"):
        for ty, statement in statements(f"{pointer} %p"):
            if "usub_sat ptr %p, i32" in statement and cpu.startswith("gfx1"):
                continue  # SelectionDAG fails on it
            # SelectionDAG drops a result that the manual requires; see must-return.ll.
            may_drop = "usub_cond" not in statement
            for use in [f"store volatile {ty} %r, ptr addrspace(3) null"] + [""] * may_drop:
                functions.append(f"define amdgpu_ps void @f{len(functions)}({pointer} %p, {ty} %x) "
                                 f"{{\n{statement}\n{use}\nret void\n}}\n")
    Path(scratch).write_text("".join(functions))
    flags = ["-mtriple=amdgcn-amd-amdpal", f"-mcpu={cpu}", "-mattr=-real-true16", scratch]
    ours = accesses(subprocess.check_output(llc + flags, text=True))
    theirs = accesses(subprocess.check_output(["llc", "-o", "-"] + flags, text=True))
    assert len(ours) == len(functions) and any(ours)
    errors = [f"{text}gives {a}, not {b}" for text, a, b in zip(functions, ours, theirs) if a != b]
    if errors:
        sys.exit("\n".join(errors))


if __name__ == "__main__":
    main()
