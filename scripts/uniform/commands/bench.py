"""Measure the patched tools against stock LLVM."""

import argparse
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .. import packages
from ..bench import (
    Row,
    block_shapes,
    compile_time,
    idioms,
    known_results,
    loops,
    plot,
    real_code,
    real_kernels,
    scaling,
    wave_check,
)
from ..build import builder, release, stock
from ..cache import Cache, open_cache
from ..cli import PROJECT, add_build_options, add_source_options, in_ci
from ..git import Git
from ..process import say
from ..series.worktree import WorkTree


@dataclass(frozen=True)
class Subject:
    """The build that is measured."""

    git: Git
    place: Cache
    settings: builder.Settings
    jobs: int
    stock: Path


def count_compile_time(subject: Subject) -> list[Row]:
    packages.ensure(packages.FOR_COUNTING)
    base = builder.build_base(subject.place, subject.git, subject.settings, subject.jobs)
    return compile_time.run(base, subject.place, subject.stock, subject.jobs)


SUITES: dict[str, Callable[[Subject], list[Row]]] = {
    "loops": lambda subject: loops.run(subject.place.bin, subject.stock, subject.place.downloads),
    "idioms": lambda subject: idioms.run(subject.place.bin, subject.stock),
    "real-code": lambda subject: real_code.run(
        subject.place.bin, subject.stock, subject.place.downloads, subject.jobs
    ),
    "block-shapes": lambda subject: block_shapes.run(
        subject.place.bin, subject.stock, subject.place.downloads, subject.jobs
    ),
    "real-kernels": lambda subject: real_kernels.run(
        subject.place.bin, subject.stock, subject.place.downloads, subject.jobs
    ),
    "known-results": lambda subject: known_results.run(
        subject.place.bin, subject.stock, subject.place.downloads
    ),
    "scaling": lambda subject: scaling.run(subject.place.bin, subject.stock),
    "wave-check": lambda subject: wave_check.run(subject.place.bin),
    # Last, as it has to build the base.
    "compile-time": count_compile_time,
}


def cell(value: object) -> str:
    return "/".join(map(str, value)) if isinstance(value, list) else str(value)


def table(rows: list[Row]) -> str:
    columns = list(dict.fromkeys(name for row in rows for name in row))
    lines = [columns, *([cell(row.get(name, "")) for name in columns] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_source_options(parser)
    add_build_options(parser)
    stock.add_option(parser, "to compare with")
    parser.add_argument(
        "suites", nargs="*", metavar="SUITE", help=f"run only these, of {', '.join(SUITES)}"
    )
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the tables here")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw the suite loops, as SVG")
    parser.add_argument(
        "--release",
        action="store_true",
        help="measure the optimised toolchain of scripts/build --release, not the test build",
    )
    args = parser.parse_args(argv)
    if unknown := [name for name in args.suites if name not in SUITES]:
        parser.error(f"no suite is called {unknown[0]!r}; choose from {', '.join(SUITES)}")
    for output in (path for path in (args.json, args.plot) if path):
        if not output.parent.is_dir():
            parser.error(f"cannot write {output}: its directory does not exist")
        if output.is_dir():
            parser.error(f"cannot write {output}: it is a directory")
    if args.plot and "loops" not in (args.suites or SUITES):
        parser.error("--plot needs the suite loops")
    if args.plot:
        packages.ensure(packages.FOR_PLOT)

    stock_tools = Path()
    if set(args.suites or SUITES) != {"wave-check"}:
        stock_tools = stock.require(args.stock, args.cache)
        say(f"Comparing with LLVM {stock.version(stock_tools / 'clang')} in {stock_tools}")

    results = {}
    with open_cache(args.cache) as cache:
        packages.ensure(packages.FOR_BUILD)
        work = WorkTree(cache, PROJECT)
        work.choose_base(args.llvm, keep=in_ci())
        git, head = work.git, work.head_to_build(in_ci())
        if args.release:
            settings = release.settings(
                cache, release.revision(PROJECT, head, True), args.all_targets
            )
            place = release.build(cache, git, head, settings, args.jobs)
        else:
            settings, place = builder.quick_settings(cache, args.all_targets), cache
            builder.build_toolchain(cache, git, head, PROJECT, args.jobs, None, args.all_targets)
        subject = Subject(git, place, settings, args.jobs, stock_tools)
        for name in args.suites or SUITES:
            say(f"Running {name}")
            results[name] = SUITES[name](subject)
            print(f"\n{name}\n{table(results[name])}\n", flush=True)
            if args.json:
                args.json.write_text(json.dumps(results, indent=2) + "\n")
            if args.plot and name == "loops":
                plot.draw_loops(results[name], args.plot)
    return 0
