"""The speed of llvm-wave-check on generated programs, and its memory as runs are added."""

import sys
import tempfile
from pathlib import Path

from ..process import capture, text
from ..waves.campaign import Settings
from ..waves.generator import generate
from . import Row

# A child's peak memory starts at its parent's, so the parent has to be a small one.
LAUNCHER = """
import os, sys
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status) and "llvm-wave-check did not find the module clean")
"""
# Programs, runs of each, and whether to compare them with the output of opt -O3.
CASES = (
    (1000, Settings.runs, False),
    (1000, Settings.runs, True),
    (200, 60, False),
    (3, 100, True),
    (3, 10_000, True),
)


def measure(tools: Path, directory: Path, programs: int, runs: int, against: bool) -> Row:
    original, optimised = directory / "original.ll", directory / "opt.ll"
    original.write_text(generate(range(programs)))
    options = [f"-runs={runs}", "-check-promises=false"]
    if against:
        capture([tools / "opt", "-O3", "-S", original, "-o", optimised])
        options.append(f"-against={optimised}")
    launch: list[str | Path] = [sys.executable, "-S", "-c", LAUNCHER]
    seconds, peak = text(capture([*launch, tools / "llvm-wave-check", original, *options])).split()
    return {
        "check": "analysis and -against" if against else "analysis",
        "programs": programs,
        "runs_each": runs,
        "cpu_s": round(float(seconds), 2),
        "programs_per_s": round(programs / float(seconds), 1),
        "runs_per_s": round(programs * runs / float(seconds)),
        "peak_MiB": round(int(peak) / 1024, 1),
    }


def run(tools: Path) -> list[Row]:
    with tempfile.TemporaryDirectory(prefix="bench-wave-check-") as directory:
        return [measure(tools, Path(directory), *case) for case in CASES]
