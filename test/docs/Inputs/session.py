"""session.py PAGE DIRECTORY BUILD...: runs the console blocks of a page of the manual.

Each line shown after a command must be in its output, in order; `...` stands for any text. A block
of source is saved under the name in its first line. `scripts/build` moves on to the next BUILD.
"""

import pathlib
import re
import shutil
import subprocess
import sys

page, directory, builds = pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[2]), sys.argv[3:]
shutil.rmtree(directory, ignore_errors=True)
directory.mkdir(parents=True)
(directory / "examples").symlink_to(page.parents[1] / "examples")


def next_build():
    (directory / "build").unlink(missing_ok=True)
    (directory / "build").symlink_to(builds.pop(0))


def run(command, shown):
    result = subprocess.run(command, shell=True, cwd=directory, capture_output=True, text=True)
    output = result.stdout + result.stderr
    lines = (" ".join(line.split()) for line in output.splitlines())
    for line in shown:
        pattern = ".*".join(re.escape(part) for part in " ".join(line.split()).split("..."))
        if not any(re.fullmatch(pattern, actual) for actual in lines):
            sys.exit(f"{page}: '{command}' does not print\n{line}\nbut\n{output}")


next_build()
commands = 0
for language, text in re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(), re.M | re.S):
    if language in ("llvm", "cpp", "python", "cmake"):
        (directory / text.split()[1]).write_text(text)
    elif language == "console":
        for part in re.split(r"^\$ ", text, flags=re.M)[1:]:
            command, *shown = part.splitlines()
            if command == "scripts/build":
                next_build()
            else:
                run(command, shown)
                commands += 1
assert not builds
print(f"{commands} commands print what the page shows")
