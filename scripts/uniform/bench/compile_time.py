"""The instructions that opt -O3 and llc execute, with the series and without."""

import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..cache import Cache
from ..process import capture, say
from . import Row, real_code

# Callgrind is some 50 times slower than the program, so these are samples.
DARKTABLE = ("bilateral.cl", "bloom.cl", "channelmixer.cl", "demosaic_vng.cl", "nlmeans.cl")
CPP = ("APInt.cpp", "JSON.cpp", "StringRef.cpp")
UNOPTIMIZED = ("-Xclang", "-disable-llvm-passes", "-emit-llvm")


def inputs(base: Cache) -> dict[str, list[list[str]]]:
    """Return Clang's arguments for each file of each kind of code."""
    gpu = real_code.command_lines(real_code.unpack(base.downloads))
    cpp = ["-std=c++17", "-O3", "-DNDEBUG", "-S", "-o", "-"]
    cpp += [f"-I{base.src}/llvm/include", f"-I{base.obj}/include"]
    return {
        "darktable": [gpu["darktable"][name] for name in DARKTABLE],
        "rocPRIM": list(gpu["rocPRIM"].values()),
        "C++": [[*cpp, str(base.src / "llvm/lib/Support" / name)] for name in CPP],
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
    for code, files in inputs(base).items():
        say(f"  counting {code}")
        front = [capture([stock_tools / "clang", *UNOPTIMIZED, *arguments]) for arguments in files]
        # As bitcode, so that parsing text does not dilute a difference.
        front = [capture([base.bin / "opt"], stdin=module) for module in front]
        # Both llc get what the base's opt made, so that they differ in nothing else.
        optimized = [capture([base.bin / "opt", "-O3"], stdin=module) for module in front]
        for tool, modules in (("opt", front), ("llc", optimized)):
            with ThreadPoolExecutor(jobs) as pool:
                counts = [
                    pool.map(executed, [place.bin / tool] * len(modules), modules)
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
