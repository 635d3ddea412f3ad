"""LLVM as a library, for compiling many small modules without starting llc for each."""

import ctypes
import itertools
import os
import re
import resource
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from ctypes import byref, c_char_p, c_size_t, c_void_p
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

INVALID = "invalid IR"
HANGS = "it does not end"
MAX_BYTES = 8 << 30
# Of one child, whose stack grows with each.
MAX_ERRORS = 100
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
        self.handler: Any = None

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
            convention = "amdgpu_kernel" if system == "amdhsa" else "amdgpu_cs"
            self.compile(Case("", f"define {convention} void @f() {{ ret void }}", system), target,
                         by_wavesel=True)
        return self.machines[target, system]

    def compile(self, case: Case, target: Target, by_wavesel: bool) -> str:
        machine = self.machine(target, case.os)
        self.call("SetTargetMachineGlobalISel", machine, by_wavesel)
        text = f'target triple = "amdgcn-amd-{case.os}"\n{case.text}'.encode()
        context, module, code, why = self.call("ContextCreate"), c_void_p(), c_void_p(), c_char_p()
        self.call("ContextSetDiagnosticHandler", context, self.handler, None)
        source = self.call("CreateMemoryBufferWithMemoryRangeCopy", text, c_size_t(len(text)), b"")
        outcome = INVALID
        if not self.fails("ParseIRInContext", context, source, byref(module), byref(why)):
            self.call("SetModuleDataLayout", module, self.call("CreateTargetDataLayout", machine))
            if not self.fails("VerifyModule", module, RETURN_STATUS, byref(why)):
                self.call("TargetMachineEmitToMemoryBuffer", machine, module, OBJECT_FILE,
                          byref(why), byref(code))
                self.call("DisposeMemoryBuffer", code)
                outcome = ""
        self.call("ContextDispose", context)
        return outcome

    def work(self, jobs: Iterator[Callable[[], str]], results: int, seconds: float) -> NoReturn:
        """In a child. LLVM cannot go on after an error, so the next job starts in its handler."""
        def finish(outcome: str) -> None:
            os.write(results, outcome.partition("\n")[0].encode() + b"\n")

        def go_on() -> NoReturn:
            try:
                for job in jobs if next(depth) < MAX_ERRORS else ():
                    signal.setitimer(signal.ITIMER_PROF, seconds)
                    finish(job())
            finally:
                os.write(results, b"." * (sys.exc_info()[0] is None))
                os._exit(0)

        def on_fatal(reason: bytes) -> None:
            os.lseek(2, 0, os.SEEK_SET)
            bad = re.search(rb"Bad machine code.*", os.read(2, 1 << 24))
            os.ftruncate(2, os.lseek(2, 0, os.SEEK_SET))
            finish((bad[0] if bad else reason).decode(errors="replace"))
            go_on()

        def on_diagnostic(info: int, _: int) -> None:
            if not self.fails("GetDiagInfoSeverity", c_void_p(info)):
                on_fatal(ctypes.string_at(self.call("GetDiagInfoDescription", c_void_p(info))))

        depth = itertools.count()
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_BYTES, MAX_BYTES))
        fatal = ctypes.CFUNCTYPE(None, c_char_p)(on_fatal)
        self.call("InstallFatalErrorHandler", fatal)
        self.handler = ctypes.CFUNCTYPE(None, c_void_p, c_void_p)(on_diagnostic)
        go_on()

    def outcomes(self, cases: Sequence[Case], target: Target, by_wavesel: bool,
                 seconds: float = 10) -> list[str]:
        """Why each case fails, or the empty string. Each has so many CPU seconds."""
        for case in cases:
            self.machine(target, case.os)
        found: list[str] = []
        while len(found) < len(cases):
            with tempfile.TemporaryFile() as log, tempfile.TemporaryFile() as results:
                if not (child := os.fork()):
                    os.dup2(log.fileno(), 2)
                    self.work((partial(self.compile, cases[index], target, by_wavesel)
                               for index in range(len(found), len(cases))), results.fileno(),
                              seconds)
                status = os.waitpid(child, 0)[1]
                results.seek(0)
                *lines, has_stopped = results.read().decode().split("\n")
            found += lines
            if not has_stopped:
                hangs = os.WIFSIGNALED(status) and os.WTERMSIG(status) == signal.SIGPROF
                found.append(HANGS if hangs else "it crashes")
        return found
