"""Checks generated programs with llvm-wave-check, many to a module.

Run as a module, this is llvm-reduce's test of whether a candidate still has the problem.
"""

import sys
import tempfile
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from .. import reducer
from ..driver import Campaign, Finding, Problem, Totals, check_batch
from . import pipeline
from .recipes import modules, recipe_of

# llvm-wave-check has six families of inputs for one wave, and takes them in turn.
RUNS = 6
# "defined" counts programs in which every run reached the end with defined behaviour.
TALLIES = ("defined", "runs", "compared", "values")
OTHER_COUNTS = ("hip", "fallbacks")


def stages_for(stage: str, kind: str) -> list[str]:
    if stage in pipeline.STAGES:
        return [stage]
    return [] if kind in ("uniformity", "promise") else list(pipeline.COMPARED)


@dataclass(frozen=True)
class Waves(Campaign):
    tools: Path
    runs: int = RUNS
    without: Collection[str] = ()
    stock: Path | None = None
    language: str | None = None
    skip: Collection[str] = ()
    lto: bool = False
    noun = "program"

    def compile_and_run(
        self, seeds: range, origin: int, directory: Path, stages: list[str]
    ) -> pipeline.Result:
        recipe = replace(recipe_of(seeds[0], self.language), lto=self.lto)
        module = pipeline.lower(self.tools, recipe.generate(seeds, self.without), directory, recipe)
        if isinstance(module, Problem):
            return pipeline.Result([(None, module)])
        inputs = origin * self.runs
        return pipeline.check(self.tools, module, directory, inputs, self.runs, stages, recipe)

    def check(self, seeds: range, origin: int, directory: Path) -> Totals | Problem:
        parts = modules(seeds, self.language)
        if len(parts) == 1:
            return self.check_module(seeds, origin, directory)
        totals = Totals()
        for _, part in parts:
            totals.add(check_batch(self, part, origin))
        return totals

    def check_module(self, seeds: range, origin: int, directory: Path) -> Totals | Problem:
        stages = [stage for stage in pipeline.STAGES if stage not in self.skip]
        result = self.compile_and_run(seeds, origin, directory, stages)
        if not result.tallies:
            return result.problems[0][1]
        totals = Totals(len(seeds), Counter(result.folds))
        totals.counts["hip"] = len(seeds) if recipe_of(seeds[0], self.language).source else 0
        totals.counts["fallbacks"] = len(result.fallbacks)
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
        if problem.stage == pipeline.CLANG:
            return "the fault is Clang's, and llvm-reduce shrinks only IR"
        test: list[object] = [self.tools, finding.seed, self.language or "", int(self.lto)]
        test += [finding.origin * self.runs, self.runs, problem.stage, problem.kind]
        return reducer.reduce((self.tools, self.stock), directory, __name__, test)

    def summary(self, totals: Totals) -> list[str]:
        defined, runs, compared, values = (totals.counts[name] for name in TALLIES)
        hip, fallbacks = (totals.counts[name] for name in OTHER_COUNTS)
        others = TALLIES + OTHER_COUNTS
        folds = sorted((name, n) for name, n in totals.counts.items() if n and name not in others)
        selection = [f"GlobalISel fell back to SelectionDAG in {fallbacks}"]
        return [
            f"{hip} went through Clang",
            f"{defined / totals.programs:.1%} ran to the end with defined behaviour",
            f"{compared} of {runs} runs compared, {values} values checked",
            *([] if "global-isel" in self.skip else selection),
            "folds fired:" + ("" if folds else " none counted"),
            *(f"{count:10} {name}" for name, count in folds),
        ]


def still_fails(arguments: list[str]) -> bool:
    tools, seed, language, lto, inputs, runs, stage, kind, candidate = arguments
    module = Path(candidate).read_text()
    recipe = replace(recipe_of(int(seed), language or None), lto=bool(int(lto)))
    stages = stages_for(stage, kind)
    with tempfile.TemporaryDirectory(prefix="fuzz-waves-") as name:
        directory = Path(name)
        if stage in pipeline.SELECTORS:
            result = pipeline.compile_module(Path(tools), module, directory, stages, recipe)
        else:
            result = pipeline.check(
                Path(tools), module, directory, int(inputs), int(runs), stages, recipe
            )
    return any((problem.stage, problem.kind) == (stage, kind) for _, problem in result.problems)


if __name__ == "__main__":
    sys.exit(0 if still_fails(sys.argv[1:]) else 1)
