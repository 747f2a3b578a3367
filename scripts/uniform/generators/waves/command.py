"""Check uniformity analysis, opt -O3 and the back end's IR passes on generated programs."""

import argparse
import os
import time
from pathlib import Path

from ...cli import PROJECT, natural, positive
from ...process import say
from . import pipeline, shrink
from .campaign import Finding, Settings, Totals, check_seeds
from .generator import IDIOMS, generate

# A broken compiler fails on thousands of programs in the same way.
MOST_SAVED = 100


def parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)

    def number(name: str, default: int, help: str, zero: bool = False) -> None:
        kind = natural if zero else positive
        parser.add_argument(
            name, type=kind, default=default, metavar="N", help=f"{help} (default: {default})"
        )

    parser.add_argument(
        "--tools",
        type=Path,
        default=PROJECT / "build/bin",
        metavar="DIR",
        help="where opt, llc and llvm-wave-check are (default: build/bin)",
    )
    number("--seed", 0, "the seed of the first program", zero=True)
    number("--count", 1000, "how many programs to check")
    number("--jobs", os.cpu_count() or 1, "modules to check at once")
    number("--runs", Settings.runs, "runs of each program")
    number("--batch", Settings.batch, "programs in one module")
    number("--shrink", 3, "shrink the first N failures", zero=True)
    parser.add_argument(
        "--output",
        type=Path,
        default=Path("wave-failures"),
        metavar="DIR",
        help="where to save failures (default: wave-failures)",
    )
    parser.add_argument(
        "--without",
        action="append",
        default=[],
        choices=IDIOMS,
        metavar="IDIOM",
        help=f"leave out one of: {', '.join(IDIOMS)}; may be repeated",
    )
    parser.add_argument("--print", action="store_true", help="only print the programs")
    return parser.parse_args(argv)


def print_totals(totals: Totals, seconds: float) -> None:
    print(f"{totals.programs} programs in {seconds:.1f} s")
    print(f"{totals.defined / totals.programs:.1%} ran to the end with defined behaviour")
    print(f"{totals.compared} of {totals.runs} runs compared, {totals.values} values checked")
    print("folds fired:" + ("" if totals.folds else " none counted"))
    for name, count in sorted(totals.folds.items()):
        print(f"{count:10} {name}")
    print(f"{len(totals.findings)} programs failed")


def main(argv: list[str]) -> int:
    args = parse(argv)
    seeds = range(args.seed, args.seed + args.count)
    if args.print:
        print(generate(seeds, args.without), end="")
        return 0
    settings = Settings(args.tools.resolve(), args.runs, args.batch, args.without)
    pipeline.require_tools(settings.tools)
    if args.shrink:
        shrink.find_reducer(settings.tools)

    totals = Totals()
    saved: list[tuple[Finding, Path]] = []
    start = reported = time.monotonic()
    for batch in check_seeds(settings, seeds, args.jobs):
        totals.add(batch)
        for finding in batch.findings:
            line = f"program {finding.program}: {finding.problem.kind} ({finding.problem.stage})"
            if len(saved) < MOST_SAVED:
                saved.append((finding, shrink.save(settings, finding, args.output)))
                line += f", saved in {saved[-1][1]}"
            print(line, flush=True)
        if time.monotonic() - reported > 30:
            reported = time.monotonic()
            say(f"{totals.programs} of {args.count} programs, {len(totals.findings)} failed")
    print_totals(totals, time.monotonic() - start)

    for finding, directory in saved[: args.shrink]:
        say(f"Shrinking {directory}")
        if reason := shrink.shrink(settings, finding, directory):
            say(f"cannot shrink it: {reason}")
    return 1 if totals.findings else 0
