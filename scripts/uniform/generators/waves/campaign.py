"""Checks generated programs with llvm-wave-check, many to a module.

Run as a module, this is llvm-reduce's test of whether a candidate still has the problem.
"""

import sys
import tempfile
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from .. import reducer
from ..driver import Campaign, Finding, Problem, Totals
from . import pipeline
from .generator import generate

# llvm-wave-check has six families of inputs, and takes them in turn.
RUNS = 6
# "defined" counts programs in which every run reached the end with defined behaviour.
TALLIES = ("defined", "runs", "compared", "values")


def stages_for(stage: str, kind: str) -> list[str]:
    if stage in pipeline.STAGES:
        return [stage]
    return [] if kind == "uniformity" else list(pipeline.STAGES)


@dataclass(frozen=True)
class Waves(Campaign):
    tools: Path
    runs: int = RUNS
    without: Collection[str] = ()
    stock: Path | None = None
    noun = "program"

    def compile_and_run(
        self, seeds: range, origin: int, directory: Path, stages: list[str]
    ) -> pipeline.Result:
        module = generate(seeds, self.without)
        return pipeline.check(self.tools, module, directory, origin * self.runs, self.runs, stages)

    def check(self, seeds: range, origin: int, directory: Path) -> Totals | Problem:
        result = self.compile_and_run(seeds, origin, directory, list(pipeline.STAGES))
        if not result.tallies:
            return result.problems[0][1]
        totals = Totals(len(seeds), Counter(result.folds))
        for seed in seeds:
            if tally := result.tallies.get(f"p{seed}"):
                counts = (
                    0 < tally.finished == tally.runs,
                    tally.runs,
                    tally.compared,
                    tally.values,
                )
                totals.counts.update(dict(zip(TALLIES, map(int, counts), strict=True)))
            problems = [problem for name, problem in result.problems if name == f"p{seed}"]
            totals.findings += [Finding(seed, origin, problem) for problem in problems[:1]]
        return totals

    def save(self, finding: Finding, directory: Path) -> None:
        stages = stages_for(finding.problem.stage, finding.problem.kind)
        alone = range(finding.seed, finding.seed + 1)
        self.compile_and_run(alone, finding.origin, directory, stages)

    def shrink(self, finding: Finding, directory: Path) -> str | None:
        problem = finding.problem
        test = (self.tools, finding.origin * self.runs, self.runs, problem.stage, problem.kind)
        return reducer.reduce((self.tools, self.stock), directory, __name__, test)

    def summary(self, totals: Totals) -> list[str]:
        defined, runs, compared, values = (totals.counts[name] for name in TALLIES)
        folds = sorted((name, n) for name, n in totals.counts.items() if n and name not in TALLIES)
        return [
            f"{defined / totals.programs:.1%} ran to the end with defined behaviour",
            f"{compared} of {runs} runs compared, {values} values checked",
            "folds fired:" + ("" if folds else " none counted"),
            *(f"{count:10} {name}" for name, count in folds),
        ]


def still_fails(tools: str, inputs: str, runs: str, stage: str, kind: str, candidate: str) -> bool:
    module = Path(candidate).read_text()
    with tempfile.TemporaryDirectory(prefix="fuzz-waves-") as directory:
        result = pipeline.check(
            Path(tools), module, Path(directory), int(inputs), int(runs), stages_for(stage, kind)
        )
    return any((problem.stage, problem.kind) == (stage, kind) for _, problem in result.problems)


if __name__ == "__main__":
    sys.exit(0 if still_fails(*sys.argv[1:]) else 1)
