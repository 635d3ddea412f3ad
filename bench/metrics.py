"""What is counted in a compiler's assembly."""

import re
import subprocess
from collections import Counter
from dataclasses import dataclass

MCA_LIMIT = 3  # seconds
INSTRUCTION = re.compile(r"^\t(?!s_code_end)([a-z]\w+).*", re.M)
ADDRESS_ARITHMETIC = re.compile(
    r"v_add_co_|v_addc_|v_lshl(rev)?_b64|v_mad_(co_)?[ui]64|v_lshl_add_u64"
    r"|s_add(c|_co|_co_ci)?_u32|s_add_nc_u64|s_lshl_b64"
)
MEMORY_WAIT = re.compile(r"s_waitcnt(?!_depctr)|s_wait_\w+cnt")
TRIPS = 4  # that each loop is taken to make


@dataclass
class Kernel:
    instructions: int
    occupancy: int
    spills: int


def numbers(label: str, assembly: str) -> list[int]:
    return [int(n) for n in re.findall(rf"^[;\s]+{label}: +(\d+)", assembly, re.M)]


def blocks_of(assembly: str) -> list[str]:
    return re.split(r"^(?=\.LBB\w+:|; %bb\.\d+:|\.Lfunc_end)", assembly, flags=re.M)


def depth(block: str) -> int:
    """LLVM's comments give it."""
    depths = re.findall(r"(?:in Loop: Header=\w+|Loop Header:) Depth=(\d+)", block)
    return int(depths[-1]) if depths else 0


def in_loops(assembly: str) -> int:
    return sum(TRIPS ** depth(block) * len(INSTRUCTION.findall(block))
               for block in blocks_of(assembly) if depth(block))


def in_flow_order(assembly: str) -> str:
    """Each block after those that lead to it, and each loop before its exits.

    In the text, a rotated loop has its end before its head, and so waits before their loads.
    """
    blocks = blocks_of(assembly)
    places = {block.partition(":")[0]: place for place, block in enumerate(blocks)}

    def successors(place: int) -> list[int]:
        text = blocks[place]
        targets = [places[label] for label in re.findall(r"^\ts_c?branch\w* (\.\w+)", text, re.M)]
        if place + 1 < len(blocks) and not re.search(r"^\ts_(branch|endpgm|setpc)", text, re.M):
            targets.append(place + 1)
        return sorted(targets, key=lambda target: (-depth(blocks[target]), target))

    ordered: list[str] = []
    seen: set[int] = set()
    for first in range(len(blocks)):
        finished = []
        path = [] if first in seen else [(first, successors(first))]
        seen.add(first)
        while path:
            if not path[-1][1]:
                finished.append(blocks[path.pop()[0]])
            elif (following := path[-1][1].pop()) not in seen:
                seen.add(following)
                path.append((following, successors(following)))
        ordered += reversed(finished)
    return "\n".join(ordered)


def kernels(assembly: str) -> list[Kernel]:
    """A spill is a register that is stored to scratch or to a lane."""
    return [Kernel(len(INSTRUCTION.findall(text)), numbers("Occupancy", text)[0],
                   len(re.findall(r"Folded Spill|^\tv_writelane_b32 v\d+, \w+, \d", text, re.M)))
            for text in assembly.split("; -- Begin function") if numbers("Occupancy", text)]


def count(assembly: str) -> Counter[str]:
    opcodes = INSTRUCTION.findall(assembly)
    masks = re.findall(r"^\timage_(?:sample|load).* dmask:(\w+)", assembly, re.M)
    own = kernels(assembly)
    return Counter({
        "instructions": len(opcodes),
        "instructions in loops": in_loops(assembly),
        "address arithmetic": sum(bool(ADDRESS_ARITHMETIC.match(op)) for op in opcodes),
        "waits": sum(bool(MEMORY_WAIT.match(op)) for op in opcodes),
        "texture channels": sum(int(mask, 0).bit_count() for mask in masks),
        # Where a chip has accumulator registers, they come out of the same file.
        "VGPRs": sum(numbers("TotalNumVgprs", assembly) or numbers("NumVgprs", assembly)),
        "spills": sum(kernel.spills for kernel in own),
        "occupancy": sum(kernel.occupancy for kernel in own),
    })


def cycles(assembly: str, cpu: str) -> int:
    """For one wave that runs every instruction once, by LLVM's scheduling model.

    llvm-mca never ends on some sequences with an MFMA. The result is then 0. It would
    charge gfx12's barrier twice if any instruction lay between its two halves.
    """
    wave = 64 if re.search(r"\bexec\b", assembly) or cpu.startswith("gfx9") else 32
    code = "\n".join(line[0] for line in INSTRUCTION.finditer(in_flow_order(assembly))
                     if line[1] != "s_barrier_wait")
    report = subprocess.run(
        ["prlimit", f"--cpu={MCA_LIMIT}", "llvm-mca-22", "-mtriple=amdgcn", f"-mcpu={cpu}",
         f"-mattr=+wavefrontsize{wave}", "-iterations=1", "-all-views=0", "-summary-view",
         "-skip-unsupported-instructions=any"],
        input=code, capture_output=True, text=True).stdout
    return sum(int(n) for n in re.findall(r"^Total Cycles: +(\d+)", report, re.M))
