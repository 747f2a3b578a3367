"""The loops of examples/block-scale.c under the series, stock Clang and GCC, and split by hand."""

import shutil
import tempfile
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from ..cli import PROJECT
from ..generators.loops import pipeline
from ..process import Failure, capture, text
from . import Row

SOURCE = PROJECT / "examples/block-scale.c"
FLAGS = ("-march=x86-64-v3", "-fno-math-errno")
RUNS = 5


class Timing(NamedTuple):
    """Nanoseconds for an element, and the checksums that the runs printed."""

    flat: float
    split: float
    checksums: frozenset[str]


def build(tools: Path, stock_tools: Path, directory: Path) -> dict[str, Path]:
    commands: dict[str, list[str | Path]] = {
        "series": [tools / "clang", "-O3", *FLAGS, SOURCE],
        "stock": [stock_tools / "clang", "-O3", *FLAGS, SOURCE],
    }
    if shutil.which("gcc"):
        commands["gcc"] = ["gcc", "-O3", *FLAGS, SOURCE]
    for name, command in commands.items():
        capture([*command, "-lm", "-o", directory / name])
    return {name: directory / name for name in commands}


def measure(programs: dict[str, Path]) -> dict[str, dict[str, Timing]]:
    """Return the best times by loop and compiler. The programs take turns, to share any noise."""
    loops: dict[str, dict[str, Timing]] = {}
    for _ in range(RUNS):
        for compiler, program in programs.items():
            for loop, flat, split, *sums in map(str.split, text(capture([program])).splitlines()):
                new = Timing(float(flat), float(split), frozenset(sums))
                old = loops.setdefault(loop, {}).get(compiler, new)
                loops[loop][compiler] = Timing(
                    min(old.flat, new.flat),
                    min(old.split, new.split),
                    old.checksums | new.checksums,
                )
    return loops


def run(tools: Path, stock_tools: Path) -> list[Row]:
    pipeline.require_x86()
    with tempfile.TemporaryDirectory(prefix="bench-loops-") as directory:
        loops = measure(build(tools, stock_tools, Path(directory)))

    rows: list[Row] = []
    speedups, ceilings = [], []
    for loop, timings in loops.items():
        series, stock = timings["series"], timings["stock"]
        if len(series.checksums | stock.checksums) != 1:
            raise Failure(f"{loop} does not give the same result with the series and with stock")
        speedup, ceiling = stock.flat / series.flat, stock.flat / stock.split
        if not loop.startswith("control_"):
            speedups.append(speedup)
            ceilings.append(ceiling)
        rows.append(
            {
                "loop": loop,
                **{f"{compiler}_ns": timing.flat for compiler, timing in timings.items()},
                "hand_split_ns": stock.split,
                "speedup": round(speedup, 2),
                "ceiling": round(ceiling, 2),
            }
        )
    rows.append(
        {
            "loop": "geometric mean, without controls",
            "speedup": round(geometric_mean(speedups), 2),
            "ceiling": round(geometric_mean(ceilings), 2),
        }
    )
    return rows
