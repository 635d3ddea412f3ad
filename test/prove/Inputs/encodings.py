"""Encodes and decodes the ends of each range in `wavesel prove --json`."""

import json
import re
import subprocess
import sys

TEMPLATES = {
    "SLoadOffset": "s_load_dword s0, s[2:3], {}",
    "SLiteralOffset": "s_load_dword s0, s[2:3], {}",
    "SBufferOffset": "s_buffer_load_dword s0, s[4:7], {}",
    "BufferOffset": "buffer_load_dword v0, off, s[4:7], s8 offset:{}",
    "FlatOffset": "flat_load_dword v0, v[2:3] offset:{}",
    "GlobalOffset": "global_load_dword v0, v[2:3], off offset:{}",
}


def mc(cpu, flag, text):
    command = ["llvm-mc", "-triple=amdgcn", f"-mcpu={cpu}", flag]
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def decode_by_layout(field, code):
    """LLVM has no disassembler for gfx6 and gfx7, so this reads their SMRD and MUBUF fields."""
    word = int.from_bytes(code[:4], "little")
    if field == "BufferOffset":
        return word & 0xFFF
    return word & 0xFF if word & 0x100 else int.from_bytes(code[4:], "little")


def round_trip(chip, field, value):
    cpu = chip["processor"]
    listing = mc(cpu, "-show-encoding", TEMPLATES[field].format(value))
    encoding = re.search(r"encoding: \[(.*)\]", listing)[1]
    if chip["name"] in ("gfx6", "gfx7"):
        return decode_by_layout(field, bytes(int(byte, 16) for byte in encoding.split(",")))
    text = mc(cpu, "-disassemble", encoding).strip()
    found = re.search(r"(?:offset:|, )(-?(?:0x[0-9a-f]+|\d+))$", text)
    return int(found[1], 0) if found else 0


chips = json.load(sys.stdin)["chips"]
for chip in chips:
    for field, limits in chip["ranges"].items():
        if not limits["max"]:
            continue
        for end in limits["min"], limits["max"]:
            value = end >> limits["shift"]
            decoded = round_trip(chip, field, value)
            assert decoded == value, f"{chip['name']} {field}: {value} comes back as {decoded}"
        print(chip["name"], field, limits["min"], limits["max"])
print("4096 in BufferOffset on gfx6 comes back as", round_trip(chips[0], "BufferOffset", 4096))
