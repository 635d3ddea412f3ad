"""Shuffles between fixed lanes, of which some are inactive, compared with their IR.

usage: shuffles.py FOLDER CHIP:WAVE,... LLC...
"""

import json
import re
import subprocess
import sys
from pathlib import Path

# Each computes %source of %lane.
ROUTES = [f"%source = xor i32 %lane, {bits}" for bits in (0, 1, 3, 4, 7, 8, 15, 16, 21, 31)] + [
    f"%group = and i32 %lane, {-width}\n%source = or i32 %group, {place}"
    for width, place in ((2, 1), (4, 2), (8, 5), (16, 11), (32, 30))] + [
    f"%next = add i32 %lane, {by}\n%place = and i32 %next, {width - 1}\n"
    f"%group = and i32 %lane, {-width}\n%source = or i32 %group, %place"
    for width, by in ((4, 1), (8, 3), (16, 5), (32, 1))] + [
    f"%place = and i32 %lane, {width - 1}\n%inside = icmp ult i32 %place, {width - by}\n"
    f"%next = add i32 %lane, {by}\n%source = select i1 %inside, i32 %next, i32 %lane"
    for width, by in ((4, 1), (16, 1), (32, 16))] + [
    "%other = xor i32 %lane, 32\n%inside = icmp ult i32 %other, WAVE\n"
    "%source = select i1 %inside, i32 %other, i32 %lane"]


def kernel(name, route):
    return f"""
define amdgpu_kernel void @{name}(ptr addrspace(1) %out, i64 %lanes) {{
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = mul i32 %id, 16777619
  %wide = zext i32 %id to i64
  %bit = lshr i64 %lanes, %wide
  %active = trunc i64 %bit to i1
  br i1 %active, label %shuffle, label %done
shuffle:
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  {route}
  %address = shl i32 %source, 2
  %pulled = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %own)
  %result = sub i32 %pulled, %id
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %at
  br label %done
done:
  ret void
}}"""


def results(program, flags=""):
    launches = "".join(f"--kernel=k{number} --grid=64 --json {flags} x32[64] i64:{lanes}\n"
                       for number in range(len(ROUTES)) for lanes in (-1, 0x5b6d_37e9_f3a7_5cde))
    output = subprocess.check_output(["wavesel", "run", program, "--launches=-"], input=launches,
                                     text=True)
    return [json.loads(line)["buffers"][0] for line in output.splitlines()]


folder, llc = Path(sys.argv[1]), sys.argv[3:]
source, code = folder / "shuffles.ll", folder / "shuffles.o"
for chip, wave in (target.split(":") for target in sys.argv[2].split(",")):
    text = "".join(kernel(f"k{number}", route) for number, route in enumerate(ROUTES))
    source.write_text('target triple = "amdgcn-amd-amdhsa"' + text.replace("WAVE", wave).replace(
        "%lanes) {", f'%lanes) "target-features"="+wavefrontsize{wave}" {{'))
    command = [*llc, f"-mcpu={chip}", f"-mattr=+wavefrontsize{wave}", source]
    subprocess.run([*command, "-filetype=obj", "-o", code], check=True)
    subprocess.run(["wavesel", "check", f"--mcpu={chip}", source], check=True, stdout=sys.stderr)
    wanted = results(source, f"--source --mcpu={chip} --wave-size={wave}")
    different = sum(right != got for right, got in zip(wanted, results(code), strict=True))
    left = re.findall("ds_bpermute", subprocess.check_output([*command, "-o", "-"], text=True))
    print(f"{chip}: {len(wanted)} runs, {different} differ, {len(left)} left in LDS")
