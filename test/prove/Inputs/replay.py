"""replay.py DIR PLUGIN [RULE...]: replays each counterexample under DIR.

Z3 gets the .smt2. The command at the top of the .mir runs with and without its rule, and always
without each other RULE.
"""

import ctypes
import ctypes.util
import pathlib
import subprocess
import sys

z3 = ctypes.CDLL(ctypes.util.find_library("z3"))
z3.Z3_mk_config.restype = z3.Z3_mk_context.restype = ctypes.c_void_p
z3.Z3_eval_smtlib2_string.restype = ctypes.c_char_p

root, plugin, others = pathlib.Path(sys.argv[1]), sys.argv[2], set(sys.argv[3:])


def replay(path, disabled):
    words = path.read_text().splitlines()[1].split()[1:]
    command = [plugin if word == "wavesel.so" else word for word in words]
    command += [f"-wavesel-disable-rule={rule}" for rule in disabled]
    return subprocess.run(command, cwd=path.parent, capture_output=True, text=True)


for path in sorted(root.rglob("*.mir")):
    context = z3.Z3_mk_context(ctypes.c_void_p(z3.Z3_mk_config()))
    query = path.with_suffix(".smt2").read_bytes()
    answer = z3.Z3_eval_smtlib2_string(ctypes.c_void_p(context), query).decode().strip()
    result = replay(path, others - {path.stem})
    assert result.returncode == 0, (path, result.stderr)
    fires = result.stdout != replay(path, others | {path.stem}).stdout
    print(f"{path.stem}: {answer}, and the rule {'fires' if fires else 'does not fire'}")
