"""Build what patches/ holds, and test it."""

import argparse
import os
import unittest
from pathlib import Path

from .. import builder, commits, consistency, lint, llvm_tests, packages
from ..base import ensure_base
from ..cache import Cache, open_cache
from ..cli import PROJECT, add_build_options, add_source_options, in_ci
from ..process import say
from ..report import Report
from ..worktree import WorkTree


def run_python_tests(cache: Cache, report: Report) -> None:
    os.environ["TOOLCHAIN_BIN"] = str(cache.bin)
    suite = unittest.TestLoader().discover(str(PROJECT / "scripts/tests"))
    result = unittest.TestResult()
    suite.run(result)
    problems = result.errors + result.failures + result.skipped
    for test, problem in problems:
        report.record(test.id(), problem)
    # Each failed subtest has an entry, whose id starts with that of its test.
    report.passed += result.testsRun - len({test.id().split()[0] for test, _ in problems})


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_source_options(parser)
    add_build_options(parser)
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="run only these lit or unit tests of the LLVM tree, such as llvm/test/CodeGen/AMDGPU",
    )
    args = parser.parse_args(argv)

    report = Report()
    with open_cache(args.cache) as cache:
        packages.ensure(packages.FOR_BUILD if args.paths else packages.FOR_TEST)
        git = ensure_base(cache, args.llvm)
        work = WorkTree(cache, git, PROJECT)
        head = work.import_series(keep=in_ci())
        builder.sync_sources(cache, git, head)
        paths = [llvm_tests.resolve_argument(cache, path) for path in args.paths]
        builder.build_toolchain(cache, git, head, PROJECT, args.jobs, all_targets=args.all_targets)

        added = []
        if not args.paths:
            added = commits.changed_files(git, head, "A")
            paths = commits.changed_files(git, head, "AM") + llvm_tests.quick_subset(cache)
        say("Running lit tests")
        lit_paths = list(filter(llvm_tests.is_lit_path, paths))
        llvm_tests.run_lit(cache, lit_paths, set(added) & set(lit_paths), args.jobs, report)
        say("Running unit tests")
        unit_paths = list(filter(llvm_tests.is_unit_path, paths))
        llvm_tests.run_unit_tests(cache, unit_paths, args.jobs, report)

        if not args.paths:
            say("Running the tests in scripts/tests")
            run_python_tests(cache, report)
            say("Checking the series, style and types")
            report.record("series check", "\n".join(consistency.find_problems(work)) or None)
            lint.lint_project(cache, PROJECT, report)
            lint.check_format(cache, git, head, report)
            lint.check_tidy(cache, git, head, args.jobs, report)
    return report.finish()
