"""The instructions that opt -O3 and llc execute, with the series and without."""

import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..cache import Cache
from ..process import capture, say
from . import Row, gpu_code

# Callgrind is some 50 times slower than the program, so these are samples.
DARKTABLE = ("bilateral.cl", "bloom.cl", "channelmixer.cl", "demosaic_vng.cl", "nlmeans.cl")
CPP = ("APInt.cpp", "JSON.cpp", "StringRef.cpp")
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


def executed(program: Path, module: bytes) -> int:
    with tempfile.TemporaryDirectory(prefix="bench-compile-time-") as directory:
        callgrind = ["valgrind", "--tool=callgrind", "--callgrind-out-file=profile"]
        capture([*callgrind, program, "-O3", "-o", "output"], cwd=Path(directory), stdin=module)
        profile = Path(directory, "profile").read_bytes()
    (total,) = re.findall(rb"^totals: (\d+)$", profile, re.MULTILINE)
    return int(total)


def run(base: Cache, patched: Cache, stock_tools: Path, jobs: int) -> list[Row]:
    rows: list[Row] = []
    for code, modules in inputs(base, stock_tools).items():
        say(f"  counting {code}")
        # As bitcode, so that parsing text does not dilute a difference.
        front = [capture([base.bin / "opt"], stdin=module) for module in modules]
        # Both llc get what the base's opt made, so that they differ in nothing else.
        optimized = [capture([base.bin / "opt", "-O3"], stdin=module) for module in front]
        for tool, given in (("opt", front), ("llc", optimized)):
            with ThreadPoolExecutor(jobs) as pool:
                counts = [
                    pool.map(executed, [place.bin / tool] * len(given), given)
                    for place in (base, patched)
                ]
                before, after = (sum(each) for each in counts)
            rows.append(
                {
                    "code": code,
                    "tool": f"{tool} -O3",
                    "base_instructions": before,
                    "patched_instructions": after,
                    "percent_more": round(100 * (after / before - 1), 2),
                }
            )
    return rows
