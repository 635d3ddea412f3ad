"""What bench/fuzz's generators share: one body of IR, for the GPU and for the host."""

import os
import re
import subprocess
from dataclasses import dataclass, field

SLOTS = 8  # Each lane has this many 64-bit words of output.
MAX_SECONDS = 120


class Failure(Exception):
    pass


def run(*command: object, text: str = "") -> bytes:
    words = [str(word) for word in command]
    try:
        process = subprocess.run(words, input=text.encode(), capture_output=True,
                                 timeout=MAX_SECONDS,
                                 env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"})
    except subprocess.TimeoutExpired:
        raise Failure(f"{words[0]} did not end in {MAX_SECONDS} s") from None
    if process.returncode:
        cause = re.search(r".*(error|ERROR|Bad machine code).*", process.stderr.decode())
        raise Failure(cause[0] if cause else f"{words[0]} ended with status {process.returncode}")
    return process.stdout


@dataclass
class Program:
    """A kernel that reads %in and writes the words of lane %id at %own.

    The host's twin runs the same instructions, one lane after another. It calls @tick in each
    block, and writes to %free the bits of each word that the language leaves open.
    """

    name: str
    lanes: int
    is_uniform: bool = False  # Whether each lane is a work-group of its own.
    reads_low: bool = False  # Whether it also gets the input by a 32-bit pointer, %low.
    attributes: str = ""
    device: list[str] = field(default_factory=list)
    host: list[str] = field(default_factory=list)
    callees: list[str] = field(default_factory=list)  # on the device alone
    variables: list[str] = field(default_factory=list)
    values: int = 0

    def emit(self, text: str) -> None:
        self.device.append(text)
        self.host.append(text)

    def fresh(self) -> str:
        self.values += 1
        return f"%v{self.values}"

    def value(self, text: str) -> str:
        name = self.fresh()
        self.emit(f"{name} = {text}")
        return name

    def host_value(self, text: str) -> str:
        name = self.fresh()
        self.host.append(f"{name} = {text}")
        return name

    def read(self, kind: str, index: str) -> str:
        at = self.value(f"getelementptr inbounds i64, ptr addrspace(1) %in, i32 {index}")
        return self.value(f"load {kind}, ptr addrspace(1) {at}, align 8")

    def slot(self, number: int) -> str:
        return self.value(f"getelementptr inbounds i64, ptr addrspace(1) %own, i32 {number}")

    def for_device(self) -> str:
        low = ", ptr addrspace(6) noalias %low" * self.reads_low
        return "\n".join([
            *self.variables,
            f"define amdgpu_kernel void @{self.name}(ptr addrspace(1) noalias %out, "
            f"ptr addrspace(1) noalias %in{low}) {self.attributes} {{",
            f"%id = call i32 @llvm.amdgcn.work{'group' if self.is_uniform else 'item'}.id.x()",
            f"%own = getelementptr inbounds [{SLOTS} x i64], ptr addrspace(1) %out, i32 %id",
            *self.device, "}", *self.callees, ""])

    def for_host(self) -> str:
        return "\n".join([*(re.sub(r"addrspace\(\d\) ", "", line) for line in self.variables),
                          f"define void @{self.name}(ptr %own, ptr %free, ptr %in, i32 %id) {{",
                          *self.host, "}\n"]).replace(" addrspace(1)", "")
