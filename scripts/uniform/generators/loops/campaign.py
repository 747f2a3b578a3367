"""Runs generated loops unoptimized and optimized, and compares the results."""

import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from ...process import Failure, capture
from . import pipeline
from .generator import generate

HERE = Path(__file__).resolve().parent
FLAGS = ("-w", "-fno-math-errno", "-ffp-contract=off", f"-I{HERE}")
# The SLP vectorizer is not under test, and it miscompiles a uitofp of a sign extension.
OPT_FLAGS = ("-vplan-verify-each", "-vectorize-slp=false")
BATCH = 50
# A batch runs for milliseconds, unless a loop no longer ends.
TIME_LIMIT_SECONDS = 20


@dataclass
class Totals:
    loops: int = 0
    vectorized: int = 0
    # What went wrong, by seed.
    findings: dict[int, str] = field(default_factory=dict)

    def add(self, other: "Totals") -> None:
        self.loops += other.loops
        self.vectorized += other.vectorized
        self.findings |= other.findings


def results(harness: Path, loops: Path) -> dict[int, list[str]] | None:
    """Return the checksums of each loop, or nothing if the program does not finish."""
    program = loops.with_suffix("")
    capture([pipeline.CLANG, harness, loops, "-lm", "-o", program])
    try:
        run = subprocess.run(
            [program], capture_output=True, text=True, timeout=TIME_LIMIT_SECONDS, check=True
        )
    except (subprocess.TimeoutExpired, subprocess.CalledProcessError):
        return None
    return {int(seed): sums for seed, *sums in map(str.split, run.stdout.splitlines())}


def compare(opt: Path, harness: Path, seeds: Sequence[int], directory: Path) -> Totals:
    source, plain, optimized = (directory / name for name in ("loops.c", "O0.o", "O3.o"))
    source.write_text(generate(seeds))
    capture([pipeline.CLANG, "-O0", "-c", *FLAGS, source, "-o", plain])
    expected = results(harness, plain)
    if expected is None or any("trap" in sums for sums in expected.values()):
        raise Failure(f"a loop among seeds {seeds[0]} to {seeds[-1]} fails without optimization")

    module = pipeline.front_end(source, *FLAGS)
    module, vectorized = pipeline.optimize(opt, module, *OPT_FLAGS)
    pipeline.back_end(pipeline.for_any_processor(module), optimized, "-O0", "-mcpu=native")
    actual = results(harness, optimized)
    if actual is None:
        raise pipeline.OptFailure("the optimized program does not finish")
    findings = {
        seed: "traps" if "trap" in actual[seed] else "wrong result"
        for seed in seeds
        if actual[seed] != expected[seed]
    }
    return Totals(len(seeds), vectorized, findings)


def check_batch(opt: Path, harness: Path, seeds: Sequence[int]) -> Totals:
    try:
        with tempfile.TemporaryDirectory(dir=harness.parent) as directory:
            return compare(opt, harness, seeds, Path(directory))
    except pipeline.OptFailure as failure:
        if len(seeds) == 1:
            return Totals(1, 0, {seeds[0]: str(failure)})
    # One loop took the others down with it.
    middle = len(seeds) // 2
    totals = check_batch(opt, harness, seeds[:middle])
    totals.add(check_batch(opt, harness, seeds[middle:]))
    return totals


def check_seeds(opt: Path, seeds: Sequence[int], jobs: int) -> Iterator[Totals]:
    """Yield the outcome of each batch, in order."""
    pipeline.require_tools(opt)
    batches = [seeds[start : start + BATCH] for start in range(0, len(seeds), BATCH)]
    with tempfile.TemporaryDirectory(prefix="loops-") as directory:
        harness = Path(directory, "harness.o")
        source = HERE / "harness.c"
        capture([pipeline.CLANG, "-O1", "-fno-strict-aliasing", "-c", source, "-o", harness])
        pool = ThreadPoolExecutor(jobs)
        try:
            yield from pool.map(lambda batch: check_batch(opt, harness, batch), batches)
        finally:
            pool.shutdown(cancel_futures=True)
