"""The instructions that opt -O3 and llc execute, with the series and without."""

import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from ..cache import Cache
from ..process import capture, say
from . import Row, gpu_code

# Callgrind is some 50 times slower than the program, so these are samples.
DARKTABLE = ("bilateral.cl", "bloom.cl", "channelmixer.cl", "demosaic_vng.cl", "nlmeans.cl")
CPP = ("JSON.cpp", "StringMap.cpp", "StringRef.cpp")
GGML = ("argmax.cu", "quantize.cu", "sumrows.cu")


def inputs(base: Cache, stock_tools: Path) -> dict[str, list[bytes]]:
    """Return the unoptimized bitcode of each file of each kind of code."""

    def chosen(sources: list[gpu_code.Source], names: tuple[str, ...]) -> list[bytes]:
        return [gpu_code.bitcode(stock_tools, s) for s in sources if s.path.name in names]

    cpp: list[str | Path] = [stock_tools / "clang", "-std=c++17", "-DNDEBUG", *gpu_code.UNOPTIMIZED]
    cpp += [f"-I{base.src}/llvm/include", f"-I{base.obj}/include"]
    return {
        "darktable": chosen(gpu_code.darktable(base.downloads, "gfx906"), DARKTABLE),
        "ggml": chosen(gpu_code.ggml(base.downloads, "gfx942"), GGML),
        "C++": [capture([*cpp, base.src / "llvm/lib/Support" / name]) for name in CPP],
    }


def execute(program: Path, module: bytes) -> tuple[int, bytes]:
    """Return how many instructions a program takes for a module at -O3, and what it writes."""
    with tempfile.TemporaryDirectory(prefix="bench-compile-time-") as directory:
        callgrind = ["valgrind", "--tool=callgrind", "--callgrind-out-file=profile"]
        output = capture([*callgrind, program, "-O3"], cwd=Path(directory), stdin=module)
        profile = Path(directory, "profile").read_bytes()
    (total,) = re.findall(rb"^totals: (\d+)$", profile, re.MULTILINE)
    return int(total), output


def compile_all(tools: Path, modules: list[bytes], jobs: int) -> dict[str, int]:
    """Count opt, and then llc on what that opt made."""
    counts = {}
    with ThreadPoolExecutor(jobs) as pool:
        for tool in ("opt", "llc"):
            results = list(pool.map(partial(execute, tools / tool), modules))
            counts[tool] = sum(count for count, _ in results)
            modules = [output for _, output in results]
    return counts | {"both": sum(counts.values())}


def run(base: Cache, patched: Cache, stock_tools: Path, jobs: int) -> list[Row]:
    rows: list[Row] = []
    for code, modules in inputs(base, stock_tools).items():
        say(f"  counting {code}")
        # As bitcode, so that parsing text does not dilute a difference.
        front = [capture([base.bin / "opt"], stdin=module) for module in modules]
        before, after = (compile_all(place.bin, front, jobs) for place in (base, patched))
        rows += [
            {
                "code": code,
                "tool": tool,
                "base_instructions": before[tool],
                "patched_instructions": after[tool],
                "percent_more": round(100 * (after[tool] / before[tool] - 1), 2),
            }
            for tool in before
        ]
    return rows
