"""Measure the patched tools against stock LLVM 22."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path

from .. import builder, packages
from ..base import ensure_base
from ..bench import Row, idioms, loops, real_code, scaling, wave_check
from ..cache import Cache, open_cache
from ..cli import PROJECT, add_build_options, add_source_options, in_ci
from ..process import say
from ..worktree import WorkTree

SUITES: dict[str, Callable[[Cache], list[Row]]] = {
    "loops": lambda cache: loops.run(cache.bin),
    "idioms": lambda cache: idioms.run(cache.bin),
    "real-code": lambda cache: real_code.run(cache.bin, cache.downloads),
    "scaling": lambda cache: scaling.run(cache.bin),
    "wave-check": lambda cache: wave_check.run(cache.bin),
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
    parser.add_argument(
        "suites", nargs="*", metavar="SUITE", help=f"run only these, of {', '.join(SUITES)}"
    )
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the tables here")
    args = parser.parse_args(argv)
    if unknown := [name for name in args.suites if name not in SUITES]:
        parser.error(f"no suite is called {unknown[0]!r}; choose from {', '.join(SUITES)}")
    if args.json and not args.json.parent.is_dir():
        parser.error(f"cannot write {args.json}: its directory does not exist")

    results = {}
    with open_cache(args.cache) as cache:
        packages.ensure(packages.FOR_BUILD)
        git = ensure_base(cache, args.llvm)
        head = WorkTree(cache, git, PROJECT).import_series(keep=in_ci())
        builder.build_toolchain(cache, git, head, PROJECT, args.jobs, all_targets=args.all_targets)
        for name in args.suites or SUITES:
            say(f"Running {name}")
            results[name] = SUITES[name](cache)
            print(f"\n{name}\n{table(results[name])}\n", flush=True)
            if args.json:
                args.json.write_text(json.dumps(results, indent=2) + "\n")
    return 0
