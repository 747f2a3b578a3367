"""Selects and runs LLVM's lit tests and unit tests."""

import json
import re
import sys
from collections.abc import Collection, Iterable
from pathlib import Path

from ..build import builder
from ..cache import Cache
from ..process import Failure, say, watch
from .report import Report

QUICK_SUBSET = Path(__file__).resolve().parents[2] / "upstream-tests.txt"
# lit's configuration runs these itself.
LIT_TOOLS = {"FileCheck", "count", "not", "llvm-config"}
TOOL_NAME = re.compile(
    rb"\b(?:llvm-[\w-]+|clang-[\w-]+|c-index-test|split-file"
    rb"|yaml2obj|obj2yaml|verify-uselistorder|lli)\b"
)
# lit runs the programs whose names end in "Tests".
OBJECT_OF_UNIT_TEST = re.compile(r"CMakeFiles/(\w+Tests)\.dir/")


def is_lit_path(path: str) -> bool:
    parts = Path(path).parts
    is_setup = "Inputs" in parts or Path(path).name.startswith(("lit.", "CMakeLists."))
    return parts[1:2] == ("test",) and not is_setup


def is_unit_path(path: str) -> bool:
    return Path(path).parts[1:2] == ("unittests",) and Path(path).suffix in (".cpp", "")


def quick_subset(cache: Cache) -> list[str]:
    paths = []
    for pattern in QUICK_SUBSET.read_text().splitlines():
        if pattern and not pattern.startswith("#"):
            matches = sorted(str(path.relative_to(cache.src)) for path in cache.src.glob(pattern))
            if not matches:
                raise Failure(f"{QUICK_SUBSET.name}: nothing matches {pattern}")
            paths += matches
    return paths


def resolve_argument(cache: Cache, argument: Path) -> str:
    """Accept a path relative to the monorepo, or one into either copy of it."""
    path = argument
    for root in (cache.work, cache.src):
        if argument.resolve().is_relative_to(root):
            path = argument.resolve().relative_to(root)
    if path.is_absolute() or not (cache.src / path).exists():
        raise Failure(f"{argument} is not in the LLVM tree; a test path is like llvm/test/Analysis")
    if not is_lit_path(str(path)) and not is_unit_path(str(path)):
        raise Failure(f"{argument} is neither a lit test nor a unit test")
    return str(path)


def files_under(cache: Cache, paths: Iterable[str]) -> list[Path]:
    roots = [cache.src / path for path in paths]
    return [file for root in roots for file in (root, *root.rglob("*")) if file.is_file()]


def tools_needed(cache: Cache, paths: list[str]) -> set[str]:
    named = {
        name.decode()
        for file in files_under(cache, paths)
        for line in re.findall(rb"RUN:.*", file.read_bytes())
        for name in TOOL_NAME.findall(line)
    }
    return LIT_TOOLS | (named & builder.known_targets(cache))


def is_for_other_target(cache: Cache, path: str) -> bool:
    """Whether a test lies in the directory of a target that the usual build leaves out."""
    others = set(Path(path).parent.parts) - set(builder.TARGETS)
    return any((cache.src / "llvm/lib/Target" / name).is_dir() for name in others)


def count_lit_results(results: Path, required: Collection[str], report: Report) -> None:
    """Count lit's JSON report. A required test fails unless it really passed."""
    missing = set(required)
    for test in json.loads(results.read_text())["tests"]:
        suite, _, name = test["name"].partition(" :: ")
        path = test["name"] if suite.endswith("-Unit") else f"{suite.lower()}/test/{name}"
        missing.discard(path)
        if test["code"] == "PASS" or (test["code"] == "XFAIL" and path not in required):
            report.passed += 1
        elif test["code"] == "UNSUPPORTED" and path not in required:
            report.skipped.append(f"{path} (needs a target or feature that is not built)")
        else:
            report.record(f"{path} ({test['code']})", "")
    for path in sorted(missing):
        report.record(path, "lit did not run it")


def call_lit(
    cache: Cache, arguments: list[str], required: Collection[str], jobs: int, report: Report
) -> None:
    results = cache.obj / "lit-results.json"
    results.unlink(missing_ok=True)
    lit = [sys.executable, str(cache.bin / "llvm-lit"), "-sv", f"-j{jobs}", f"--output={results}"]
    watch([*lit, *arguments], cwd=cache.src)
    if results.exists():
        count_lit_results(results, required, report)
    else:
        report.record("lit", "it did not finish")


def run_lit(
    cache: Cache, paths: list[str], required: Collection[str], jobs: int, report: Report
) -> None:
    if not paths:
        return
    builder.compile_targets(cache, sorted(tools_needed(cache, paths)), jobs)
    # lit would run a file twice if its directory is named too.
    roots = sorted({p for p in paths if not any(str(up) in paths for up in Path(p).parents)})
    call_lit(cache, roots, required, jobs, report)


def unit_programs(cache: Cache, paths: list[str]) -> dict[str, str]:
    """Return the programs that CMake builds from these sources, each with its lit suite."""
    sources = {str(file) for file in files_under(cache, paths)}
    programs = {}
    for entry in json.loads((cache.obj / "compile_commands.json").read_text()):
        if entry["file"] in sources and (match := OBJECT_OF_UNIT_TEST.search(entry["command"])):
            project = Path(entry["file"]).relative_to(cache.src).parts[0]
            programs[match[1]] = f"{project}/test/Unit"
    return programs


def run_unit_tests(cache: Cache, paths: list[str], jobs: int, report: Report) -> None:
    """Run every test of the programs that these sources are part of."""
    if not paths:
        return
    if not (programs := unit_programs(cache, paths)):
        report.record(" ".join(paths), "no unit test is built from these")
        return
    builder.compile_targets(cache, sorted(programs), jobs)
    selection = f"--filter=/({'|'.join(sorted(programs))})/"
    call_lit(cache, [selection, *sorted(set(programs.values()))], (), jobs, report)


def run_paths(
    cache: Cache, paths: list[str], required: Collection[str], jobs: int, report: Report
) -> None:
    """Run the tests among some paths. The required ones may not be skipped."""
    lit_paths = list(filter(is_lit_path, paths))
    say("Running lit tests")
    run_lit(cache, lit_paths, set(required) & set(lit_paths), jobs, report)
    say("Running unit tests")
    run_unit_tests(cache, list(filter(is_unit_path, paths)), jobs, report)
