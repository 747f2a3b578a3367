"""Compare generated C loops at -O0 and after opt -O3."""

import argparse
import time
from pathlib import Path

from ...cli import PROJECT, add_jobs_option, natural, positive
from .campaign import Totals, check_seeds
from .generator import generate


def parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--tools",
        type=Path,
        default=PROJECT / "build/bin",
        metavar="DIR",
        help="where the opt to test is (default: build/bin)",
    )
    parser.add_argument(
        "--seed",
        type=natural,
        default=0,
        metavar="N",
        help="the seed of the first loop (default: 0)",
    )
    parser.add_argument(
        "--count", type=positive, default=1000, metavar="N", help="how many loops (default: 1000)"
    )
    add_jobs_option(parser)
    parser.add_argument("--print", action="store_true", help="only print the loops")
    return parser.parse_args(argv)


def main(argv: list[str]) -> int:
    args = parse(argv)
    seeds = range(args.seed, args.seed + args.count)
    if args.print:
        print(generate(seeds), end="")
        return 0

    totals, start = Totals(), time.monotonic()
    for batch in check_seeds(args.tools.resolve() / "opt", seeds, args.jobs):
        totals.add(batch)
        for number, problem in batch.findings.items():
            print(f"loop {number}: {problem}", flush=True)
    print(
        f"{totals.loops} loops in {time.monotonic() - start:.1f} s, "
        f"{totals.vectorized} vectorized, {len(totals.findings)} failed"
    )
    if totals.findings:
        print(f"See one with --print --count 1 --seed {min(totals.findings)}")
    return 1 if totals.findings else 0
