"""LLVM as a library, for compiling many small modules without starting llc for each."""

import ctypes
import os
import re
import resource
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from ctypes import byref, c_char_p, c_size_t, c_void_p
from pathlib import Path
from typing import Any, NamedTuple

INVALID = "invalid IR"
MAX_SECONDS, MAX_BYTES = 10, 8 << 30
OBJECT_FILE, RETURN_STATUS = 1, 2


class Case(NamedTuple):
    label: str
    text: str
    os: str = "amdhsa"


class Target(NamedTuple):
    cpu: str
    features: str = ""
    level: int = 2

    def __str__(self) -> str:
        return f"-mcpu={self.cpu} -O{self.level}" + f" -mattr={self.features}" * bool(self.features)


def llvm_config(flag: str) -> str:
    return subprocess.check_output(["llvm-config-22", flag], text=True).strip()


class Host:
    """Compiles to an object file, with the machine verifier on."""

    def __init__(self, plugin: Path) -> None:
        self.library = ctypes.CDLL(llvm_config("--libdir") + "/libLLVM-22.so", os.RTLD_GLOBAL)
        ctypes.CDLL(str(plugin.resolve()))
        for part in "TargetInfo", "Target", "TargetMC", "AsmParser", "AsmPrinter":
            self.call(f"InitializeAMDGPU{part}")
        self.call("ParseCommandLineOptions", 2, (c_char_p * 2)(b"", b"-verify-machineinstrs"), None)
        self.machines: dict[tuple[Target, str], c_void_p] = {}

    def call(self, name: str, *arguments: Any) -> c_void_p:
        function = getattr(self.library, "LLVM" + name)
        function.restype = c_void_p
        return c_void_p(function(*arguments))

    def fails(self, name: str, *arguments: Any) -> bool:
        return bool((self.call(name, *arguments).value or 0) & 0xffffffff)

    def machine(self, target: Target, system: str) -> c_void_p:
        if (target, system) not in self.machines:
            triple, found = f"amdgcn-amd-{system}".encode(), c_void_p()
            self.call("GetTargetFromTriple", triple, byref(found), byref(c_char_p()))
            self.machines[target, system] = self.call(
                "CreateTargetMachine", found, triple, target.cpu.encode(),
                target.features.encode(), target.level, 0, 0)
            # Every child inherits the tables that the first function builds.
            self.compile(Case("", "define void @f() { ret void }", system), target, True)
        return self.machines[target, system]

    def compile(self, case: Case, target: Target, by_wavesel: bool) -> str:
        """Ends the process if LLVM fails."""
        machine = self.machine(target, case.os)
        self.call("SetTargetMachineGlobalISel", machine, by_wavesel)
        text = f'target triple = "amdgcn-amd-{case.os}"\n{case.text}'.encode()
        context, module, code, why = self.call("ContextCreate"), c_void_p(), c_void_p(), c_char_p()
        source = self.call("CreateMemoryBufferWithMemoryRangeCopy", text, c_size_t(len(text)), b"")
        outcome = INVALID
        if not self.fails("ParseIRInContext", context, source, byref(module), byref(why)):
            self.call("SetModuleDataLayout", module, self.call("CreateTargetDataLayout", machine))
            if not self.fails("VerifyModule", module, RETURN_STATUS, byref(why)):
                if self.fails("TargetMachineEmitToMemoryBuffer", machine, module, OBJECT_FILE,
                              byref(why), byref(code)):
                    os._exit(1)
                self.call("DisposeMemoryBuffer", code)
                outcome = ""
        self.call("ContextDispose", context)
        return outcome

    def outcomes(self, cases: Sequence[Case], target: Target, by_wavesel: bool) -> list[str]:
        """Why each case fails, or the empty string. A child works until one ends it."""
        for case in cases:
            self.machine(target, case.os)
        found: list[str] = []
        while len(found) < len(cases):
            with tempfile.TemporaryFile() as log, tempfile.TemporaryFile() as results:
                if not (child := os.fork()):
                    try:
                        os.dup2(log.fileno(), 2)
                        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
                        resource.setrlimit(resource.RLIMIT_AS, (MAX_BYTES, MAX_BYTES))
                        for index in range(len(found), len(cases)):
                            signal.setitimer(signal.ITIMER_PROF, MAX_SECONDS)
                            outcome = self.compile(cases[index], target, by_wavesel)
                            # An error that names a place lets LLVM go on.
                            if log.tell():
                                log.seek(0)
                                outcome = outcome or cause(log.read(), "")
                                log.seek(0)
                                log.truncate()
                            os.write(results.fileno(), outcome.encode() + b"\n")
                    finally:
                        os._exit(0)
                status = os.waitpid(child, 0)[1]
                results.seek(0)
                found += results.read().decode().splitlines()
                if len(found) < len(cases):
                    log.seek(0)
                    hangs = os.WIFSIGNALED(status) and os.WTERMSIG(status) == signal.SIGPROF
                    found.append(cause(log.read(), "it does not end" if hangs else "it crashes"))
        return found


def cause(log: bytes, otherwise: str) -> str:
    found = re.search(r"(error|ERROR|Bad machine code):.*", log.decode(errors="replace"))
    return found[0] if found else otherwise
