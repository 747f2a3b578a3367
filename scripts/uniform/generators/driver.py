"""Checks generated programs in batches, finds those that fail, and saves and shrinks them."""

import argparse
import itertools
import tempfile
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from ..cli import PROJECT, add_jobs_option, natural, positive
from ..process import say

# A broken compiler fails on thousands of programs in the same way.
MOST_SAVED = 100


@dataclass(frozen=True)
class Problem:
    # These two stay the same while the program shrinks.
    stage: str
    kind: str
    report: str


@dataclass(frozen=True)
class Finding:
    seed: int
    # The first seed of its batch, on which the inputs may depend.
    origin: int
    problem: Problem


@dataclass
class Totals:
    programs: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    findings: list[Finding] = field(default_factory=list)

    def add(self, other: "Totals") -> None:
        self.programs += other.programs
        self.counts.update(other.counts)
        self.findings += other.findings


class Campaign(ABC):
    """What a generator supplies."""

    # What it calls a program.
    noun: str

    @abstractmethod
    def check(self, seeds: range, origin: int, directory: Path) -> Totals | Problem:
        """Check programs together. Return a problem if one took the others down with it."""

    @abstractmethod
    def save(self, finding: Finding, directory: Path) -> None:
        """Write the program alone, and what the compiler made of it."""

    @abstractmethod
    def shrink(self, finding: Finding, directory: Path) -> str | None:
        """Write reduced.ll beside a saved finding. Return the reason if that fails."""

    @abstractmethod
    def summary(self, totals: Totals) -> list[str]:
        """Return lines about the counts."""


def check_batch(campaign: Campaign, seeds: range, origin: int) -> Totals:
    with tempfile.TemporaryDirectory(prefix="fuzz-") as directory:
        outcome = campaign.check(seeds, origin, Path(directory))
    if isinstance(outcome, Totals):
        return outcome
    if len(seeds) == 1:
        return Totals(1, findings=[Finding(seeds[0], origin, outcome)])
    totals = Totals()
    for half in (seeds[: len(seeds) // 2], seeds[len(seeds) // 2 :]):
        totals.add(check_batch(campaign, half, origin))
    if not totals.findings:
        report = f"only together with the seeds up to {seeds[-1]}:\n{outcome.report}"
        together = Problem(outcome.stage, outcome.kind, report)
        totals.findings.append(Finding(seeds[0], origin, together))
    return totals


def check_seeds(campaign: Campaign, seeds: range, size: int, jobs: int) -> Iterator[Totals]:
    """Yield the totals of each batch, in order."""
    batches = [seeds[start : start + size] for start in range(0, len(seeds), size)]
    pool = ThreadPoolExecutor(jobs)
    try:
        yield from pool.map(lambda batch: check_batch(campaign, batch, batch[0]), batches)
    finally:
        pool.shutdown(cancel_futures=True)


def save(campaign: Campaign, finding: Finding, output: Path) -> Path:
    """Use a new directory, as someone may be working in that of an earlier run."""
    names = (f"p{finding.seed}" + (f"-{n}" if n > 1 else "") for n in itertools.count(1))
    directory = next(output / name for name in names if not (output / name).exists())
    directory.mkdir(parents=True)
    problem = finding.problem
    (directory / "report.txt").write_text(
        f"{campaign.noun} seed: {finding.seed}\nstage: {problem.stage}\n{problem.report}\n",
        errors="replace",
    )
    campaign.save(finding, directory)
    return directory


def add_number(
    parser: argparse.ArgumentParser, name: str, default: int, help: str, zero: bool = False
) -> None:
    kind = natural if zero else positive
    parser.add_argument(
        name, type=kind, default=default, metavar="N", help=f"{help} (default: {default})"
    )


def add_options(parser: argparse.ArgumentParser, noun: str, batch: int, output: str) -> None:
    parser.add_argument(
        "--tools",
        type=Path,
        default=PROJECT / "build/bin",
        metavar="DIR",
        help="where the programs to test are (default: build/bin)",
    )
    add_number(parser, "--seed", 0, f"the seed of the first {noun}", zero=True)
    add_number(parser, "--count", 1000, f"how many {noun}s to check")
    add_jobs_option(parser)
    add_number(parser, "--batch", batch, f"the most {noun}s in one module")
    add_number(parser, "--shrink", 3, "shrink the first N failures", zero=True)
    parser.add_argument(
        "--output",
        type=Path,
        default=Path(output),
        metavar="DIR",
        help=f"where to save failures (default: {output})",
    )
    parser.add_argument("--print", action="store_true", help=f"only print the {noun}s")


def seeds_of(args: argparse.Namespace) -> range:
    return range(args.seed, args.seed + args.count)


def run(campaign: Campaign, args: argparse.Namespace) -> int:
    """Do what the options ask, and return the exit status."""
    noun, totals = campaign.noun, Totals()
    saved: list[tuple[Finding, Path]] = []
    start = reported = time.monotonic()
    for batch in check_seeds(campaign, seeds_of(args), args.batch, args.jobs):
        totals.add(batch)
        for finding in batch.findings:
            line = f"{noun} {finding.seed}: {finding.problem.kind} ({finding.problem.stage})"
            if len(saved) < MOST_SAVED:
                saved.append((finding, save(campaign, finding, args.output)))
                line += f", saved in {saved[-1][1]}"
            print(line, flush=True)
        if time.monotonic() - reported > 30:
            reported = time.monotonic()
            say(f"{totals.programs} of {args.count} {noun}s, {len(totals.findings)} failed")
    print(f"{totals.programs} {noun}s in {time.monotonic() - start:.1f} s")
    print(*campaign.summary(totals), sep="\n")
    print(f"{len(totals.findings)} {noun}s failed", flush=True)

    for finding, directory in saved[: args.shrink]:
        say(f"Shrinking {directory}")
        if reason := campaign.shrink(finding, directory):
            say(f"cannot shrink it: {reason}")
    return 1 if totals.findings else 0
