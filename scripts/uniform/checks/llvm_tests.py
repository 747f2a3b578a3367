"""Selects and runs LLVM's lit tests and unit tests."""

import json
import re
import subprocess
import sys
from collections.abc import Collection, Iterable
from pathlib import Path

from ..build import builder
from ..cache import Cache
from ..process import Failure, attempt, complaint, say
from .report import Report

QUICK_SUBSET = Path(__file__).resolve().parents[2] / "upstream-tests.txt"
# lit's configuration runs these itself.
LIT_TOOLS = {"FileCheck", "count", "not", "llvm-config"}
TOOL_NAME = re.compile(
    rb"\b(?:llvm-[\w-]+|clang-[\w-]+|c-index-test|split-file"
    rb"|yaml2obj|obj2yaml|verify-uselistorder|lli)\b"
)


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


def count_lit_results(results: Path, required: Collection[str], report: Report) -> None:
    """Count lit's JSON report. A required test fails unless it really passed."""
    missing = set(required)
    for test in json.loads(results.read_text())["tests"]:
        suite, _, name = test["name"].partition(" :: ")
        path = f"{suite.lower()}/test/{name}"
        missing.discard(path)
        if test["code"] == "PASS" or (test["code"] == "XFAIL" and path not in required):
            report.passed += 1
        elif test["code"] == "UNSUPPORTED" and path not in required:
            report.skipped.append(f"{path} (needs a target or feature that is not built)")
        else:
            report.record(f"{path} ({test['code']})", "")
    for path in sorted(missing):
        report.record(path, "lit did not run it")


def run_lit(
    cache: Cache, paths: list[str], required: Collection[str], jobs: int, report: Report
) -> None:
    if not paths:
        return
    builder.compile_targets(cache, sorted(tools_needed(cache, paths)), jobs)
    # lit would run a file twice if its directory is named too.
    roots = sorted({p for p in paths if not any(str(up) in paths for up in Path(p).parents)})
    results = cache.obj / "lit-results.json"
    results.unlink(missing_ok=True)
    lit = [sys.executable, str(cache.bin / "llvm-lit"), "-sv", f"-j{jobs}", f"--output={results}"]
    subprocess.run([*lit, *roots], cwd=cache.src, stdin=subprocess.DEVNULL, check=False)
    if results.exists():
        count_lit_results(results, required, report)
    else:
        report.record("lit", "it did not finish")


def find_unit_binary(cache: Cache, source: Path) -> Path:
    for directory in source.relative_to(cache.src).parents:
        recipe = cache.src / directory / "CMakeLists.txt"
        if recipe.exists() and (
            match := re.search(r"add_\w*unittest\w*\((\w+)", recipe.read_text())
        ):
            top, *rest = directory.parts
            return cache.obj.joinpath(*([] if top == "llvm" else ["tools", top]), *rest, match[1])
    raise Failure(f"no unit test is built from {source}")


def run_unit_tests(cache: Cache, paths: list[str], jobs: int, report: Report) -> None:
    """Run the test suites that these sources define."""
    suites: dict[Path, set[str]] = {}
    for source in files_under(cache, paths):
        code = source.read_text(errors="replace") if source.suffix == ".cpp" else ""
        if names := re.findall(r"^(?:TYPED_)?TEST(?:_[FP])?\(\s*(\w+)", code, re.MULTILINE):
            suites.setdefault(find_unit_binary(cache, source), set()).update(names)

    results = cache.obj / "gtest-results.json"
    for binary, wanted in suites.items():
        builder.compile_targets(cache, [binary.name], jobs)
        results.unlink(missing_ok=True)
        patterns = ":".join(f"{name}.*:*/{name}.*:{name}/*" for name in sorted(wanted))
        run = attempt([binary, f"--gtest_filter={patterns}", f"--gtest_output=json:{results}"])
        if not results.exists():
            report.record(binary.name, complaint(run))
            continue
        for suite in json.loads(results.read_text())["testsuites"]:
            for test in suite["testsuite"]:
                name = f"{binary.name} {suite['name']}.{test['name']}"
                failures = [entry["failure"] for entry in test.get("failures", [])]
                if test["result"] == "COMPLETED":
                    report.record(name, "\n".join(failures) if failures else None)
                else:
                    report.skipped.append(name)


def run_paths(
    cache: Cache, paths: list[str], added: Collection[str], jobs: int, report: Report
) -> None:
    """Run the tests among some paths. Those that the series adds may not be skipped."""
    lit_paths = list(filter(is_lit_path, paths))
    say("Running lit tests")
    run_lit(cache, lit_paths, set(added) & set(lit_paths), jobs, report)
    say("Running unit tests")
    run_unit_tests(cache, list(filter(is_unit_path, paths)), jobs, report)
