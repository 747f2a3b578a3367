"""The loops of examples/ under the series, stock Clang and GCC, and split by hand."""

import shutil
import tempfile
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from ..cli import PROJECT
from ..generators.loops import pipeline
from ..process import Failure, capture, text
from . import Row, real_c

RUNS = 5
SHORT_LENGTHS = (8, 15, 24, 63)
# A short loop may take this much longer than with stock before it counts as slower.
ALLOWANCE_NS = 2


class Setting(NamedTuple):
    source: str
    flags: str
    # What /proc/cpuinfo must list for the programs to run.
    needs: str
    # Numbers of elements to time besides the program's own.
    short_lengths: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"{self.source} {self.flags}"


SETTINGS = (
    Setting("shared-values.c", "-O3 -march=x86-64-v3", "avx2", SHORT_LENGTHS),
    Setting("shared-values.c", "-O3 -march=x86-64-v4", "avx512vl"),
    Setting("shared-values.c", "-O2", "sse2"),
    Setting("block-scale.c", "-O3 -march=x86-64-v3 -fno-math-errno", "avx2"),
)


class Timing(NamedTuple):
    """Nanoseconds for an element, and the checksums that the runs printed."""

    flat: float
    split: float
    checksums: frozenset[str]


def build(compilers: dict[str, Path], setting: Setting, directory: Path) -> dict[str, Path]:
    source = PROJECT / "examples" / setting.source
    for name, compiler in compilers.items():
        capture([compiler, *setting.flags.split(), source, "-lm", "-o", directory / name])
    return {name: directory / name for name in compilers}


def measure(programs: dict[str, Path], *arguments: str) -> dict[str, dict[str, Timing]]:
    """Return the best times by loop and compiler. The programs take turns, to share any noise."""
    loops: dict[str, dict[str, Timing]] = {}
    for _ in range(RUNS):
        for compiler, program in programs.items():
            output = text(capture([program, *arguments]))
            for loop, flat, split, *sums in map(str.split, output.splitlines()):
                new = Timing(float(flat), float(split), frozenset(sums))
                old = loops.setdefault(loop, {}).get(compiler, new)
                loops[loop][compiler] = Timing(
                    min(old.flat, new.flat),
                    min(old.split, new.split),
                    old.checksums | new.checksums,
                )
    for loop, timings in loops.items():
        if len(timings["series"].checksums | timings["stock"].checksums) != 1:
            raise Failure(f"{loop} does not give the same result with the series and with stock")
    return loops


def short_slowdowns(programs: dict[str, Path], lengths: tuple[int, ...]) -> dict[str, float]:
    """Return for each loop the worst ratio of its time, less the allowance, to that of stock."""
    worst: dict[str, float] = {}
    for length in lengths:
        pair = {name: programs[name] for name in ("series", "stock")}
        for loop, timings in measure(pair, str(length)).items():
            ratio = (timings["series"].flat - ALLOWANCE_NS / length) / timings["stock"].flat
            worst[loop] = max(worst.get(loop, ratio), ratio)
    return worst


def function_sizes(program: Path) -> dict[str, int]:
    symbols = map(str.split, text(capture(["nm", "--portability", program])).splitlines())
    return {fields[0]: int(fields[3], 16) for fields in symbols if fields[3:]}


def compare(programs: dict[str, Path], setting: Setting) -> list[Row]:
    slowdowns = short_slowdowns(programs, setting.short_lengths)
    size, stock_size = function_sizes(programs["series"]), function_sizes(programs["stock"])
    rows: list[Row] = []
    speedups, ceilings = [], []
    for loop, timings in measure(programs).items():
        series, stock = timings["series"], timings["stock"]
        speedup, ceiling = stock.flat / series.flat, stock.flat / stock.split
        if not loop.startswith("control_"):
            speedups.append(speedup)
            ceilings.append(ceiling)
        rows.append(
            {
                "setting": str(setting),
                "loop": loop,
                **{f"{compiler}_ns": timing.flat for compiler, timing in timings.items()},
                "hand_split_ns": stock.split,
                "speedup": round(speedup, 2),
                "ceiling": round(ceiling, 2),
                "size_ratio": round(size[f"{loop}_flat"] / stock_size[f"{loop}_flat"], 2),
                **({"short_ratio": round(slowdowns[loop], 2)} if slowdowns else {}),
            }
        )
    rows.append(
        {
            "setting": str(setting),
            "loop": "geometric mean, without controls",
            "speedup": round(geometric_mean(speedups), 2),
            "ceiling": round(geometric_mean(ceilings), 2),
        }
    )
    return rows


def run(tools: Path, stock_tools: Path, downloads: Path | None = None) -> list[Row]:
    """Time the examples. Given a place for downloads, also count what changes in real code."""
    pipeline.require_x86()
    compilers = {"series": tools / "clang", "stock": stock_tools / "clang"}
    if gcc := shutil.which("gcc"):
        compilers["gcc"] = Path(gcc)
    features = Path("/proc/cpuinfo").read_text().split()
    rows: list[Row] = []
    for setting in SETTINGS:
        if setting.needs not in features:
            rows.append({"setting": str(setting), "loop": f"not run: needs {setting.needs}"})
            continue
        with tempfile.TemporaryDirectory(prefix="bench-loops-") as directory:
            rows += compare(build(compilers, setting, Path(directory)), setting)
    if downloads:
        rows += real_c.run(tools, stock_tools, downloads)
    return rows
