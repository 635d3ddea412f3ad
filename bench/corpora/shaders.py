"""Real shaders, as the IR that RADV gives to LLVM, with ACO's code beside each."""

import contextlib
import json
import os
import re
import struct
import subprocess
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import Any

import packages

FAMILIES = {"gfx900": "vega10", "gfx1030": "navi21", "gfx1100": "gfx1100"}
# These ship SPIR-V, as files or inside their programs.
BINARY = {"gamescope": "gamescope", "mame": "mame-data", "mangohud": "mangohud",
          "mesa": "mesa-vulkan-drivers", "vkbasalt": "vkbasalt", "vkcube": "vulkan-tools",
          "warzone2100": "warzone2100-data", "yuzu": "yuzu"}
# These have it inside their libraries, often compressed. A name with a version is conda-forge's.
LIBRARIES = {"ffmpeg": ["ffmpeg=9.0.2"], "gtk": ["gtk4=4.22.4"], "sdl": ["sdl3=3.4.18"],
             "qt": ["libqt6multimedia6", "libqt6quick6", "libqt6quick3druntimerender6",
                    "libqt6quickparticles6", "qml6-module-qt5compat-graphicaleffects"],
             "vulkan-layers": ["vulkan-validation-layers=1.4.341.0"]}
# Only each Nth shader is taken of a project that would outweigh the others.
STRIDES = {"qt": 3}
OLD_GLSL = {"glmark2": "glmark2-data", "mgba": "mgba-common", "stellarium": "stellarium-data"}
SUFFIXES = {".vert": "vert", ".vs": "vert", ".frag": "frag", ".fs": "frag"}
TOYS = {"kodi-screensaver": "kodi-screensaver-shadertoy",
        "kodi-visualization": "kodi-visualization-shadertoy-data"}
# Each stage's bit in Vulkan, and its name in RADV's log.
STAGES = {"vert": (1, "Vertex"), "frag": (16, "Pixel"), "comp": (32, "Compute")}
DESCRIPTORS = {"separate_samplers": 0, "textures": 1, "separate_images": 2, "images": 3,
               "ubos": 6, "ssbos": 7, "subpass_inputs": 10}
TEXEL_BUFFERS = {"samplerBuffer": 4, "imageBuffer": 5}
OP_FUNCTION, OP_FUNCTION_END, R32_UINT = 54, 56, 98
ANY_HEADER = 32 + zlib.MAX_WBITS
TOY = """#version 450
uniform vec3 iResolution, iChannelResolution[4];
uniform float iTime, iGlobalTime, iChannelTime[4], iSampleRate;
uniform vec4 iMouse, iDate;
uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
out vec4 toyColour;
#define texture2D texture
{}
void main() {{ mainImage(toyColour, gl_FragCoord.xy); }}
"""
# glmark2 declares these as it loads a shader.
GLMARK_CONSTANTS = {"LightSourcePosition": "vec4", "LightSourceHalfVector": "vec3",
                    "MaterialDiffuse": "vec4", "LightColor": "vec4", "PI": "float"}

Reflection = dict[str, Any]


def modules_in(data: bytes) -> Iterator[bytes]:
    """A module of SPIR-V ends with the last of its functions."""
    for magic in re.finditer(b"\x03\x02\x23\x07", data):
        at, end = magic.start() + 20, 0
        while at + 4 <= len(data):
            opcode, words = struct.unpack_from("<HH", data, at)
            if not words or (at == end and opcode != OP_FUNCTION):
                break
            at += 4 * words
            end = at if opcode == OP_FUNCTION_END else end
        if end:
            yield data[magic.start():end]


def inflated(data: bytes) -> Iterator[bytes]:
    """The contents of each stream of zlib or gzip."""
    for magic in re.finditer(b"\x78[\x9c\xda]|\x1f\x8b\x08", data):
        with contextlib.suppress(zlib.error):
            yield zlib.decompressobj(ANY_HEADER).decompress(memoryview(data)[magic.start():])


def in_libraries(package: str, cache: Path) -> Iterator[tuple[str, bytes]]:
    folder = (packages.conda(cache, package, "--no-deps") if "=" in package else
              packages.debian(package, cache))
    for file in sorted(folder.rglob("*.so*")):
        if file.is_file() and not file.is_symlink():
            data = file.read_bytes()
            modules = (code for part in [data, *inflated(data)] for code in modules_in(part))
            for number, code in enumerate(dict.fromkeys(modules)):
                yield f"{file.name.partition('.')[0]}-{number}", code


def from_glsl(text: str, stage: str) -> bytes | None:
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "shader.spv")
        subprocess.run(["glslangValidator", "--stdin", "-S", stage, "-V", "-R", "--amb", "--aml",
                        "-o", output], input=text.encode(), capture_output=True)
        return output.read_bytes() if output.exists() else None


def from_old_glsl(file: Path) -> bytes | None:
    stage, text = SUFFIXES[file.suffix], file.read_text()
    head = ["#version 450", "#define attribute in", "#define texture2D texture",
            f"#define varying {'out' if stage == 'vert' else 'in'}"]
    head += ["out vec4 fragColour;"] * (stage == "frag")
    head += [f"uniform {kind} {name};" for name, kind in GLMARK_CONSTANTS.items()
             if name in text and not re.search(rf"(vec.|float) {name}", text)]
    return from_glsl("\n".join([*head, text.replace("gl_FragColor", "fragColour")]), stage)


def sources(cache: Path) -> Iterator[tuple[str, bytes | None]]:
    for project, package in BINARY.items():
        for file in sorted(packages.debian(package, cache).rglob("*")):
            if file.is_symlink() or not file.is_file():
                continue
            contents = [file.read_bytes()]
            if file.suffix == ".wz":
                archive = zipfile.ZipFile(file)
                contents = [archive.read(n) for n in archive.namelist() if n.endswith(".spv")]
            for number, code in enumerate(m for data in contents for m in modules_in(data)):
                yield f"{project}.{file.parent.name}-{file.stem}-{number}", code
    for project, names in LIBRARIES.items():
        found = [shader for package in names for shader in in_libraries(package, cache)]
        for name, code in found[::STRIDES.get(project, 1)]:
            yield f"{project}.{name}", code
    for project, package in TOYS.items():
        for file in sorted(packages.debian(package, cache).rglob("*.frag.glsl")):
            if "mainImage" in (text := file.read_text(errors="replace")):
                yield f"{project}.{file.name.split('.')[0]}", from_glsl(TOY.format(text), "frag")
    for project, package in OLD_GLSL.items():
        for file in sorted(packages.debian(package, cache).rglob("*")):
            if file.suffix in SUFFIXES:
                name = re.sub("[./]", "-", str(file).rpartition("/shaders/")[2])
                yield f"{project}.{name}", from_old_glsl(file)


def partner(own: Reflection, stage: str) -> bytes | None:
    """A shader for the other stage, which keeps every varying alive."""
    varyings = own.get("outputs" if stage == "vert" else "inputs", [])
    lines, steps = ["#version 450"], []
    for number, varying in enumerate(varyings):
        kind, name = varying["type"], f"v{number}"
        size = "".join(f"[{n}]" for n in varying.get("array", []))
        lines.append(f"layout(location = {varying.get('location')}) "
                     f"{'flat ' * (kind[0] in 'iu')}{'in' if stage == 'vert' else 'out'} "
                     f"{kind} {name}{size};")
        places = [f"{name}[{n}]" for n in range(varying["array"][0])] if size else [name]
        for place in places:
            count = int(kind[-1]) if kind[-1].isdigit() else 1
            steps.append(f"sum += vec4({place}{', 0' * (4 - count)});" if stage == "vert" else
                         f"sum = sin(sum); {place} = {kind}(sum);")
    if stage == "vert":
        lines += ["layout(location = 0) out vec4 sum;", "void main() { sum = vec4(0);"]
    else:
        lines += ["layout(location = 0) in vec4 at;",
                  "void main() { vec4 sum = at; gl_Position = at;"]
    return from_glsl("\n".join([*lines, *steps, "}"]), "frag" if stage == "vert" else "vert")


def arguments(own: Reflection, stage: str) -> list[str]:
    """The layout that a shader needs, for pipeline.c."""
    bindings = {}
    for group, kind in DESCRIPTORS.items():
        for item in own.get(group, []):
            bindings[item.get("set", 0), item.get("binding", 0)] = (
                TEXEL_BUFFERS.get(item["type"].removeprefix("u"), kind),
                item.get("array", [1])[0] or 64)
    words = [f"b:{s}:{b}:{kind}:{count}" for (s, b), (kind, count) in bindings.items()]
    for item in own.get("inputs", []) if stage == "vert" else [{"type": "vec4", "location": 0}]:
        name = item["type"]
        count = int(name[-1]) if name[-1].isdigit() else 1
        number = R32_UINT + 3 * (count - 1) + {"u": 0, "i": 1}.get(name[0], 2)
        columns = count if "mat" in name else 1
        words += [f"a:{item['location'] + n}:{number}" for n in range(columns)]
    # Where the host chooses the size of a workgroup, the default of 1 would make all lanes uniform.
    entry = own["entryPoints"][0]
    words += [f"k:{constant}:{size}" for constant, chosen, size in zip(
        entry.get("workgroup_size", []), entry.get("workgroup_size_is_spec_constant_id", []),
        (8, 8, 1)) if chosen]
    targets = [item["location"] + 1 for item in own.get("outputs", []) if stage == "frag"]
    return [*words, f"c:{max(targets, default=1)}"]


def dump(name: str, code: bytes | None, creator: Path, out: Path) -> str | None:
    """Writes a shader's files for each chip, or says why it cannot."""
    if not code:
        return "glslang refuses it"
    with tempfile.TemporaryDirectory() as folder:
        file, other = Path(folder, "own.spv"), Path(folder, "other.spv")
        file.write_bytes(code)
        text = subprocess.run(["spirv-cross", file, "--reflect"], capture_output=True).stdout
        own = json.loads(text) if text else {}
        if (stage := own.get("entryPoints", [{}])[0].get("mode")) not in STAGES:
            return "it is no vertex, fragment or compute shader"
        bit, title = STAGES[stage]
        command = [str(creator), f"s:{bit}:{file}", *arguments(own, stage)]
        if stage != "comp":
            if not (second := partner(own, stage)):
                return "its varyings are blocks or matrices"
            other.write_bytes(second)
            command.append(f"s:{17 - bit}:{other}")
        heading = f"^{title} Shader[^\n]*"
        made = {}
        for chip, family in FAMILIES.items():
            for suffix, backend, pattern in [
                    ("ll", "llvm,", heading + r" LLVM IR:\n(.*?)^(?=[A-Z][^\n]*\ndisasm:)"),
                    ("aco.s", "", heading + r"\ndisasm:\n(.*?)^$")]:
                # Only ACO would cull primitives in a vertex shader.
                log = subprocess.run(command, capture_output=True, errors="replace", env={
                    **os.environ, "RADV_FORCE_FAMILY": family,
                    "RADV_DEBUG": backend + "shaders,nocache,nonggc",
                    "VK_ICD_FILENAMES": "/usr/share/vulkan/icd.d/radeon_icd.x86_64.json"})
                if log.returncode or not (found := re.findall(pattern, log.stderr, re.S | re.M)):
                    return f"RADV does not compile it for {chip}"
                made[out / chip / f"{name}.{suffix}"] = found[-1]
    for path, contents in made.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(contents)
    return None


def build(out: Path, cache: Path, only: re.Pattern[str]) -> dict[str, str | None]:
    packages.install("mesa-vulkan-drivers", "libvulkan-dev", "glslang-tools", "spirv-cross")
    creator = cache / "pipeline"
    subprocess.run(["clang-22", Path(__file__).with_name("pipeline.c"), "-lvulkan", "-o", creator],
                   check=True)
    distinct = {code or name: (name, code) for name, code in sources(cache) if only.fullmatch(name)}
    return dict(ThreadPool().map(lambda s: (s[0], dump(*s, creator, out)), distinct.values(), 1))
