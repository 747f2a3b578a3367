"""Runs generated loops unoptimized and optimized, and compares the results.

Run as a module, this is llvm-reduce's test of whether an opt still fails on a candidate.
"""

import bisect
import itertools
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from ...process import Failure, attempt, capture, text
from .. import reducer
from ..driver import Campaign, Finding, Problem, Totals
from . import pipeline
from .generator import generate

HERE = Path(__file__).resolve().parent
FLAGS = ("-w", "-fno-math-errno", "-ffp-contract=off", f"-I{HERE}")
FORCE_SPLIT = "-loop-block-split-force"
# Seeds take turns at these in groups. They reach code that no pragma or x86 cost leads to.
MODES = (
    (),
    ("-force-vector-interleave=3",),
    ("-prefer-inloop-reductions",),
    (f"{FORCE_SPLIT}=1",),
    (),
    (f"{FORCE_SPLIT}=99",),
)
SEEDS_IN_A_GROUP = 50
# A batch runs for milliseconds, unless a loop no longer ends.
TIME_LIMIT_SECONDS = 20
CRASH = "crash"

# The checksums of each loop, by seed.
Results = dict[int, list[str]]


class Loops(Campaign):
    noun = "loop"

    def __init__(self, opt: Path, others: Path, scratch: Path) -> None:
        """`others` has the clang and the llc. `scratch` has to last as long as the campaign."""
        self.opt, self.others, self.clang = opt, others, others / "clang"
        self.harness = scratch / "harness.o"
        flags = ("-O1", "-fno-strict-aliasing", "-c")
        capture([self.clang, *flags, HERE / "harness.c", "-o", self.harness])
        self.can_split = FORCE_SPLIT in text(attempt([opt, "--help-hidden"]).stdout)

    def opt_flags(self, seed: int) -> list[str]:
        mode = MODES[seed // SEEDS_IN_A_GROUP % len(MODES)]
        return ["-vplan-verify-each", *(x for x in mode if self.can_split or FORCE_SPLIT not in x)]

    def results(self, loops: Path) -> Results | None:
        """Link and run an object. Return nothing if the program does not finish."""
        program = loops.with_suffix("").absolute()
        capture([self.clang, self.harness, loops, "-lm", "-o", program])
        try:
            run = subprocess.run(
                [program], capture_output=True, text=True, timeout=TIME_LIMIT_SECONDS, check=True
            )
        except (subprocess.TimeoutExpired, subprocess.CalledProcessError):
            return None
        return {int(seed): sums for seed, *sums in map(str.split, run.stdout.splitlines())}

    def results_of(self, module: bytes, directory: Path) -> Results | None:
        output = directory / "O3.o"
        portable = pipeline.for_any_processor(module)
        pipeline.back_end(self.others / "llc", portable, output, "-O0", "-mcpu=native")
        return self.results(output)

    def prepare(self, seeds: list[int], directory: Path) -> tuple[bytes, Results]:
        """Return the loops as IR, and what they have to give."""
        source = directory / "loops.c"
        source.write_text(generate(seeds))
        capture([self.clang, "-O0", "-c", *FLAGS, source, "-o", directory / "O0.o"])
        expected = self.results(directory / "O0.o")
        if expected is None or any("trap" in sums for sums in expected.values()):
            raise Failure(f"a loop of seeds {seeds[0]} to {seeds[-1]} fails without optimization")
        module = pipeline.front_end(self.clang, source, *FLAGS)
        (directory / "original.ll").write_bytes(module)
        return module, expected

    def check(self, seeds: range, origin: int, directory: Path) -> Totals | Problem:
        totals = Totals()
        for flags, group in itertools.groupby(seeds, self.opt_flags):
            outcome = self.check_with(flags, list(group), origin, directory)
            if isinstance(outcome, Problem):
                return outcome
            totals.add(outcome)
        return totals

    def check_with(
        self, flags: list[str], seeds: list[int], origin: int, directory: Path
    ) -> Totals | Problem:
        module, expected = self.prepare(seeds, directory)
        command = f"opt -O3 {' '.join(flags)}\n"
        try:
            module, counts = pipeline.optimize(self.opt, module, *flags)
        except pipeline.OptFailure as failure:
            return Problem("opt", CRASH, f"{command}{failure}")
        (directory / "opt.ll").write_bytes(module)
        if (actual := self.results_of(module, directory)) is None:
            return Problem("opt", "does not finish", f"{command}the program does not finish")
        totals = Totals(len(seeds), counts)
        for seed in (seed for seed in seeds if actual[seed] != expected[seed]):
            kind = "traps" if "trap" in actual[seed] else "wrong result"
            report = f"{command}-O0: {' '.join(expected[seed])}\n-O3: {' '.join(actual[seed])}"
            totals.findings.append(Finding(seed, origin, Problem("opt", kind, report)))
        return totals

    def save(self, finding: Finding, directory: Path) -> None:
        self.check(range(finding.seed, finding.seed + 1), finding.origin, directory)

    def shrink(self, finding: Finding, directory: Path) -> str | None:
        if finding.problem.kind == CRASH:
            command = [str(self.opt), *self.opt_flags(finding.seed)]
            return reducer.reduce((self.opt.parent, self.others), directory, __name__, command)
        with tempfile.TemporaryDirectory(prefix="fuzz-loops-") as scratch:
            return self.find_first_wrong_pass(finding.seed, directory, Path(scratch))

    def find_first_wrong_pass(self, seed: int, directory: Path, scratch: Path) -> str | None:
        """Shrink the pipeline. Removing code instead would soon make the loop undefined."""
        module, expected = self.prepare([seed], scratch)
        flags = self.opt_flags(seed)

        def after(passes: int) -> bytes:
            return pipeline.optimize(self.opt, module, *flags, f"-opt-bisect-limit={passes}")[0]

        def is_wrong(passes: int) -> bool:
            return self.results_of(after(passes), scratch) != expected

        listing = [*flags, "-O3", "-disable-output", "-opt-bisect-limit=-1"]
        log = text(attempt([self.opt, *listing], stdin=module).stderr)
        passes = re.findall(r"^BISECT: running pass \(\d+\) (.*)", log, re.MULTILINE)
        first = bisect.bisect_left(range(len(passes) + 1), True, key=is_wrong)
        if not 0 < first <= len(passes):
            return "no pass that can be skipped makes the difference"
        (directory / "reduced.ll").write_bytes(after(first - 1))
        with (directory / "report.txt").open("a") as report:
            report.write(
                f"reduced.ll is right, and wrong after pass {first}, {passes[first - 1]}\n"
            )
        return None

    def summary(self, totals: Totals) -> list[str]:
        return [f"{totals.counts['vectorized']} vectorized, {totals.counts['split']} split"]


def still_fails(opt: str, *arguments: str) -> bool:
    *flags, candidate = arguments
    try:
        pipeline.optimize(Path(opt), Path(candidate).read_bytes(), *flags)
    except pipeline.OptFailure:
        return True
    return False


if __name__ == "__main__":
    sys.exit(0 if still_fails(*sys.argv[1:]) else 1)
