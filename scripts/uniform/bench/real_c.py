"""Counts the functions of ggml and stb whose x86 code the series changes.

Stock's front end and back end are used for both sides, so the two differ only in their opt.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..generators.loops import pipeline
from ..process import Failure, capture, say, text
from . import Row, debian

MARCH = "-march=x86-64-v3"
SETTING = f"real C -O3 {MARCH}"

GGML = (
    "g/ggml/ggml_0.27.0.orig.tar.gz",
    "8721e92b96ac5c9526eb928d7e503cadc343ecd020d92146052026a4c49d2a6a",
)
GGML_FILES = ("ggml-quants.c", "ggml-cpu/quants.c")
GGML_INCLUDES = ("include", "src", "src/ggml-cpu")
STB = (
    "libs/libstb/libstb-dev_0.0~git20220908.8b5f1f3+ds-1_amd64.deb",
    "4f85f82942c61845ac96d64d722ef1b2f4897d6662cb98bc5ff78596b8fbb144",
)
STB_LIBRARIES = (
    "image",
    "vorbis",
    "truetype",
    "image_write",
    "image_resize",
    "dxt",
    "perlin",
    "hexwave",
)

FUNCTION = re.compile(r"^\t\.type\t(\S+),@function\n(.*?)^\.Lfunc_end", re.MULTILINE | re.DOTALL)
# These are numbered through the file, so one changed function would rename those of the others.
LOCAL_LABEL = re.compile(r"\.L(BB|CPI|JTI|tmp)\d+")


class Source(NamedTuple):
    name: str
    path: Path
    flags: tuple[str, ...] = ()


def sources(downloads: Path) -> Iterator[Source]:
    ggml = debian.unpacked(downloads, *GGML)
    includes = tuple(f"-I{ggml / directory}" for directory in GGML_INCLUDES)
    for name in GGML_FILES:
        yield Source(name, ggml / "src" / name, includes)
    stb = debian.unpacked(downloads, *STB) / "usr/include/stb"
    for library in STB_LIBRARIES:
        name = f"stb_{library}.h"
        # stb_dxt.h leaves it to its user to declare memcpy.
        flags = (f"-DSTB_{library.upper()}_IMPLEMENTATION", "-include", "string.h")
        yield Source(name, stb / name, flags)


def functions(assembly: str) -> dict[str, list[str]]:
    """Return the lines of each function, without comments or the numbers of local labels."""
    bare = LOCAL_LABEL.sub(r".L\1", re.sub(r"[ \t]*#.*", "", assembly))
    return {name: list(filter(None, body.splitlines())) for name, body in FUNCTION.findall(bare)}


def instructions(lines: list[str]) -> int:
    return sum(line.startswith("\t") and not line.startswith("\t.") for line in lines)


def count(tools: Path, stock_tools: Path, files: list[Source]) -> list[Row]:
    """Return a row for each file, one for each function that changes, and the totals."""

    def compile_with(opt: Path, module: bytes) -> tuple[dict[str, list[str]], int]:
        optimized, counts = pipeline.optimize(opt, module)
        llc = [str(stock_tools / "llc"), "-O3", "-relocation-model=pic"]
        return functions(text(capture(llc, stdin=optimized))), counts["split"]

    rows: list[Row] = []
    totals = {"functions": 0, "changed": 0, "split_loops": 0}
    for name, path, flags in files:
        say(f"  compiling {name}")
        module = pipeline.front_end(stock_tools / "clang", path, MARCH, "-w", *flags, "-x", "c")
        stock, _ = compile_with(stock_tools / "opt", module)
        series, split = compile_with(tools / "opt", module)
        changed = [function for function in stock if series.get(function) != stock[function]]
        counts = {"functions": len(stock), "changed": len(changed), "split_loops": split}
        totals = {column: totals[column] + counts[column] for column in totals}
        rows.append({"setting": SETTING, "loop": name, **counts})
        for function in changed:
            sizes = [instructions(side.get(function, [])) for side in (stock, series)]
            rows.append({"setting": SETTING, "loop": f"  {function}", "instructions": sizes})
    return [*rows, {"setting": SETTING, "loop": "all files", **totals}]


def run(tools: Path, stock_tools: Path, downloads: Path) -> list[Row]:
    try:
        files = list(sources(downloads))
    except Failure as failure:
        # The timings of the suite need no Debian mirror, and are not to be lost for want of one.
        say(f"Leaving out the real code, as {failure}")
        return [{"setting": SETTING, "loop": "not run: needs a Debian mirror"}]
    return count(tools, stock_tools, files)
