"""How the time and memory of one pass grow when its input is ten times as large."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ..process import Failure, capture, text
from . import Row, shapes

REPEATS = 3
# Several functions make the small size long enough to time.
COPIES = 3


@dataclass(frozen=True)
class Case:
    shape: Callable[[int], str]
    size: int = 300
    passes: str = "require<uniformity>"
    timer: str = "UniformityInfoAnalysis"


CASES = (
    Case(shapes.early_returns),
    Case(shapes.loop_breaks),
    Case(shapes.diamonds),
    Case(shapes.nested_branches),
    Case(shapes.nested_loops, size=30),
    Case(shapes.distinct_exits, size=100),
    Case(shapes.irreducible_breaks, size=100),
    Case(shapes.assumed_ballots, passes="instcombine", timer="InstCombinePass"),
    Case(shapes.assumed_ballots, passes="gvn", timer="GVNPass"),
)


def time_once(opt: Path, case: Case, source: bytes) -> tuple[float, int]:
    """Return the wall time of the pass alone, and the bytes that it left allocated."""
    flags = ["-disable-output", "-time-passes", "-track-memory", "-info-output-file=-"]
    report = text(capture([opt, "-mcpu=gfx942", f"-passes={case.passes}", *flags], stdin=source))
    match = re.search(rf"([\d.]+) \([ \d.]+%\) +(-?\d+) +(?:\d+ +)?{case.timer}$", report, re.M)
    if not match:
        raise Failure(f"{opt} reported no time and memory for {case.timer}")
    return float(match[1]), int(match[2])


def measure(opt: Path, case: Case, size: int) -> tuple[float, int]:
    source = shapes.module(case.shape, size, COPIES).encode()
    return min(time_once(opt, case, source) for _ in range(REPEATS))


def run(tools: Path, stock_tools: Path) -> list[Row]:
    rows: list[Row] = []
    for case in CASES:
        sizes = [case.size, 10 * case.size]
        for name, opt in (("stock", stock_tools / "opt"), ("patched", tools / "opt")):
            small, large = (measure(opt, case, size) for size in sizes)
            rows.append(
                {
                    "shape": case.shape.__name__,
                    "pass": case.passes,
                    "sizes": sizes,
                    "opt": name,
                    "ms": [round(1000 * seconds / COPIES, 2) for seconds, _ in (small, large)],
                    "time_growth": round(large[0] / small[0], 1),
                    "kept_KiB": [kept // COPIES // 1024 for _, kept in (small, large)],
                }
            )
    return rows
