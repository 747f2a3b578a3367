"""Lint and type checks of our Python, workflows and C++."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .. import packages
from ..build import host
from ..cache import Cache
from ..git import Git
from ..packages import CLANG_VERSION
from ..process import attempt, complaint, text
from ..series import commits
from ..series.base import BASE
from .report import Report

COMMANDS = ("build", "test", "series", "stock", "bench", "fuzz-loops", "fuzz-waves")


def lint_project(cache: Cache, project: Path, report: Report) -> None:
    workflows = sorted(map(str, (project / ".github/workflows").glob("*.yml")))
    for name, arguments in (
        ("ruff", ["check", "--no-cache", "scripts"]),
        ("ruff", ["format", "--no-cache", "--check", "scripts"]),
        ("actionlint", workflows),
    ):
        if program := packages.find_in_conda_forge(cache, name):
            report.record_run(f"{name} {arguments[0]}", attempt([program, *arguments], cwd=project))
        else:
            report.record_missing(name, "install it, or micromamba to have it fetched")
    packages.offer(packages.FOR_TYPES)
    if shutil.which("mypy"):
        mypy = ["mypy", "--strict", f"--cache-dir={cache.root / 'mypy'}", "scripts/uniform"]
        report.record_run("mypy", attempt(mypy + [f"scripts/{x}" for x in COMMANDS], cwd=project))
    else:
        report.record_missing("mypy", "install it")


def find_clang_linter(name: str, report: Report) -> Path | None:
    """Return the version that the patches follow. Others format and warn differently."""
    for spelling in (f"{name}-{CLANG_VERSION}", name):
        program = shutil.which(spelling)
        if program and f"version {CLANG_VERSION}." in text(attempt([program, "--version"]).stdout):
            return Path(program)
    report.record_missing(name, f"install version {CLANG_VERSION}")
    return None


def is_cpp_source(path: str) -> bool:
    return path.endswith((".cpp", ".h")) and Path(path).parts[1] != "test"


def check_format(cache: Cache, git: Git, head: str, report: Report) -> None:
    """Check the lines that the series changes."""
    paths = list(filter(is_cpp_source, commits.changed_files(git, head, "AM")))
    if not paths or not (formatter := find_clang_linter("clang-format", report)):
        return
    if not (script := shutil.which(formatter.with_name(f"git-{formatter.name}"))):
        report.record_missing("clang-format", f"install git-{formatter.name}")
        return
    command = [script, f"--binary={formatter}", "--diff", BASE, head, "--", *paths]
    environment = git.using(GIT_WORK_TREE=str(cache.src)).env
    report.record_run("clang-format", attempt(command, cwd=cache.src, env=environment))


def check_tidy(cache: Cache, git: Git, head: str, jobs: int, report: Report) -> None:
    """Run LLVM's clang-tidy checks on the files that we add; headers through their includers."""
    if host.choose(cache).clang_version() != CLANG_VERSION:
        # It reads the build's flags and precompiled headers.
        report.skipped.append(f"clang-tidy: it needs a build made by Clang {CLANG_VERSION}")
        return
    if not (program := find_clang_linter("clang-tidy", report)):
        return
    added = list(filter(is_cpp_source, commits.changed_files(git, head, "A")))
    headers = "|".join(re.escape(path) for path in added if path.endswith(".h"))

    def tidy(path: str) -> str | None:
        # It derives the guard of a header of Clang's from a directory called llvm-project.
        exempt = ["--checks=-llvm-header-guard"] if path.startswith("clang/") else []
        result = attempt(
            [str(program), "--quiet", "--warnings-as-errors=*", f"-p={cache.obj}", *exempt]
            + [f"--header-filter=/({headers})$", path],
            cwd=cache.src,
        )
        return complaint(result) if result.returncode else None

    sources = [path for path in added if path.endswith(".cpp")]
    with ThreadPoolExecutor(jobs) as pool:
        for path, problem in zip(sources, pool.map(tidy, sources), strict=True):
            report.record(f"clang-tidy {path}", problem)
