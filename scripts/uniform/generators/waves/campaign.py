"""Checks a range of seeds, many programs to a module."""

import tempfile
from collections import Counter
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from . import pipeline
from .generator import generate
from .pipeline import Problem


@dataclass(frozen=True)
class Settings:
    tools: Path
    # llvm-wave-check has six families of inputs, and takes them in turn.
    runs: int = 6
    batch: int = 100
    without: Collection[str] = ()


@dataclass(frozen=True)
class Finding:
    program: int
    # The seed of llvm-wave-check's first run.
    inputs: int
    problem: Problem


@dataclass
class Totals:
    programs: int = 0
    # Programs in which every run reached the end with defined behaviour.
    defined: int = 0
    runs: int = 0
    compared: int = 0
    values: int = 0
    folds: Counter[str] = field(default_factory=Counter)
    # The first problem of each program that has one.
    findings: list[Finding] = field(default_factory=list)

    def add(self, other: "Totals") -> None:
        self.programs += other.programs
        self.defined += other.defined
        self.runs += other.runs
        self.compared += other.compared
        self.values += other.values
        self.folds += other.folds
        self.findings += other.findings


def check_batch(settings: Settings, seeds: range, inputs: int) -> Totals:
    with tempfile.TemporaryDirectory(prefix="fuzz-waves-") as directory:
        module = generate(seeds, settings.without)
        stages = list(pipeline.STAGES)
        result = pipeline.check(
            settings.tools, module, Path(directory), inputs, settings.runs, stages
        )

    totals = Totals()
    if not result.tallies and len(seeds) > 1:
        # A tool crashed. Find out on which programs.
        for half in (seeds[: len(seeds) // 2], seeds[len(seeds) // 2 :]):
            totals.add(check_batch(settings, half, inputs))
        if not totals.findings:
            totals.findings.append(Finding(seeds[0], inputs, result.problems[0]))
        return totals

    totals.folds = result.folds
    for seed in seeds:
        totals.programs += 1
        if tally := result.tallies.get(f"p{seed}"):
            totals.defined += 0 < tally.finished == tally.runs
            totals.runs += tally.runs
            totals.compared += tally.compared
            totals.values += tally.values
        if problems := [p for p in result.problems if p.function in (f"p{seed}", None)]:
            totals.findings.append(Finding(seed, inputs, problems[0]))
    return totals


def check_seeds(settings: Settings, seeds: range, jobs: int) -> Iterator[Totals]:
    """Yield the totals of each batch, in order."""
    batches = [seeds[i : i + settings.batch] for i in range(0, len(seeds), settings.batch)]
    pool = ThreadPoolExecutor(jobs)
    try:
        yield from pool.map(lambda b: check_batch(settings, b, b[0] * settings.runs), batches)
    finally:
        pool.shutdown(cancel_futures=True)
