"""Build what patches/ holds, and test it."""

import argparse
import os
import unittest
from pathlib import Path

from .. import packages
from ..build import builder
from ..cache import Cache, open_cache
from ..checks import compiler_warnings, each_patch, full_suite, lint, llvm_tests
from ..checks.report import Report
from ..cli import PROJECT, add_build_options, add_source_options, in_ci
from ..process import say
from ..series import commits, consistency
from ..series.worktree import WorkTree


def run_python_tests(cache: Cache, report: Report) -> None:
    os.environ["TOOLCHAIN_BIN"] = str(cache.bin)
    suite = unittest.TestLoader().discover(str(PROJECT / "scripts/tests"))
    result = unittest.TestResult()
    suite.run(result)
    for test, problem in result.errors + result.failures:
        report.record(test.id(), problem)
    for test, reason in result.skipped:
        report.record_missing(test.id(), reason)
    problems = result.errors + result.failures + result.skipped
    # Each failed subtest has an entry, whose id starts with that of its test.
    report.passed += result.testsRun - len({test.id().split()[0] for test, _ in problems})


def run_usual_checks(work: WorkTree, head: str, jobs: int, report: Report) -> None:
    cache, git = work.cache, work.git
    paths = commits.changed_files(git, head, "AM") + llvm_tests.quick_subset(cache)
    added = commits.changed_files(git, head, "A")
    required = [path for path in added if not llvm_tests.is_for_other_target(cache, path)]
    llvm_tests.run_paths(cache, paths, required, jobs, report)
    say("Running the tests in scripts/tests")
    packages.offer(packages.CLANG_LINTERS, packages.RELEASES_WITH_CLANG)
    builder.compile_targets(cache, ["llvm-reduce"], jobs)
    run_python_tests(cache, report)
    say("Checking the series, style and types")
    report.record("series check", "\n".join(consistency.find_problems(work)) or None)
    lint.lint_project(cache, PROJECT, report)
    lint.check_format(cache, git, head, report)
    lint.check_tidy(cache, git, head, jobs, report)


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
    long = parser.add_argument_group("long checks, which run instead of the usual ones")
    long.add_argument(
        "--full",
        action="store_true",
        help="run check-llvm with all default targets, and Clang's AMDGPU, HIP, OpenCL and CUDA "
        "tests",
    )
    long.add_argument(
        "--each-patch",
        action="store_true",
        help="build each patch without the later ones, and run its tests",
    )
    long.add_argument(
        "--warnings",
        action="store_true",
        help="compile the changed files under GCC and Clang, without precompiled headers",
    )
    args = parser.parse_args(argv)
    is_usual = not (args.paths or args.full or args.each_patch or args.warnings)

    report = Report()
    with open_cache(args.cache) as cache:
        packages.ensure(packages.FOR_BUILD)
        work = WorkTree(cache, PROJECT)
        work.choose_base(args.llvm, keep=in_ci())
        git, head = work.git, work.head_to_build(in_ci())
        if is_usual or args.paths or args.full or args.warnings:
            builder.sync_sources(cache, git, head)
            paths = [llvm_tests.resolve_argument(cache, path) for path in args.paths]
            all_targets = args.all_targets or args.full
            builder.build_toolchain(cache, git, head, PROJECT, args.jobs, all_targets=all_targets)
        if is_usual:
            run_usual_checks(work, head, args.jobs, report)
        if args.paths:
            llvm_tests.run_paths(cache, paths, (), args.jobs, report)
        if args.warnings:
            compiler_warnings.run(cache, git, head, args.jobs, report)
        if args.full:
            full_suite.run(cache, args.jobs, report)
        if args.each_patch:
            each_patch.run(cache, git, head, args.jobs, report)
    return report.finish()
