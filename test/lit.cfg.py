import os
import shlex
import sys

import lit.formats

config = globals()["config"]  # provided by lit
build = config.wavesel_build_dir
plugin = shlex.quote(os.path.join(build, "lib", "wavesel.so"))

config.name = "wavesel"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".mir", ".cl", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.join(config.wavesel_source_dir, "test")
config.test_exec_root = os.path.join(build, "test")
config.environment["PATH"] = os.pathsep.join(
    # conda keeps FileCheck and its kin in libexec.
    [os.path.join(build, "bin"), config.llvm_bin_dir,
     os.path.join(config.llvm_bin_dir, "..", "libexec", "llvm"), os.environ["PATH"]]
)
config.substitutions += [
    ("%llc", f"llc -load {plugin} -global-isel -verify-machineinstrs"),
    ("%select", f"%inputs/select {shlex.quote(build)}"),
    ("%inputs", shlex.quote(os.path.join(config.test_source_root, "Inputs"))),
    ("%plugin", plugin),
    ("%python", shlex.quote(sys.executable)),
    ("%root", shlex.quote(config.wavesel_source_dir)),
    ("%build", shlex.quote(build)),
]

if not os.path.isdir(os.path.join(config.llvm_bin_dir, "..", "conda-meta")):
    config.available_features.add("debian")
else:
    # The system's compilers have an older C++ library than conda's LLVM needs.
    config.environment.update(CC="clang", CXX="clang++")

triton = os.path.join(build, "triton", "bin")
if os.path.isdir(triton):
    config.available_features.add("triton")
    path = os.pathsep.join([triton, config.environment["PATH"]])
    config.substitutions.append(("%with-triton", f"env PATH={shlex.quote(path)}"))
