"""The speed of llvm-wave-check on generated programs, and its memory as runs are added."""

import re
import sys
import tempfile
from pathlib import Path

from ..generators.waves.campaign import RUNS
from ..generators.waves.generator import generate
from ..process import Failure, attempt, capture, complaint, text
from . import Row

# A child's peak memory starts at its parent's, so the parent has to be a small one.
LAUNCHER = """
import os, sys
_, _, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""
SUMMARY = re.compile(r" (\d+) not checked; faults: 0\n(\S+) (\d+)$", re.M)
# Programs, runs of each, and whether to compare them with the output of opt -O3.
CASES = (
    (1000, RUNS, False),
    (1000, RUNS, True),
    (200, 60, False),
    (3, 100, True),
    (3, 10_000, True),
)


def measure(tools: Path, directory: Path, programs: int, runs: int, against: bool) -> Row:
    original, optimised = directory / "original.ll", directory / "opt.ll"
    original.write_text(generate(range(programs)))
    options = [f"-runs={runs}", "-check-promises=false", "-one-wave"]
    if against:
        capture([tools / "opt", "-O3", "-S", original, "-o", optimised])
        options.append(f"-against={optimised}")
    launch: list[str | Path] = [sys.executable, "-S", "-c", LAUNCHER]
    result = attempt([*launch, tools / "llvm-wave-check", original, *options])
    # A rare program only reads inactive lanes, and so has nothing to compare.
    summary = SUMMARY.search(text(result.stdout))
    if not summary or int(summary[1]) > 0.05 * programs:
        raise Failure(f"llvm-wave-check did not find the programs clean:\n{complaint(result)}")
    checked, seconds, peak = programs - int(summary[1]), float(summary[2]), int(summary[3])
    return {
        "check": "analysis and -against" if against else "analysis",
        "programs": checked,
        "runs_each": runs,
        "cpu_s": round(seconds, 2),
        "programs_per_s": round(checked / seconds, 1),
        "runs_per_s": round(checked * runs / seconds),
        "peak_MiB": round(peak / 1024, 1),
    }


def run(tools: Path) -> list[Row]:
    with tempfile.TemporaryDirectory(prefix="bench-wave-check-") as directory:
        return [measure(tools, Path(directory), *case) for case in CASES]
