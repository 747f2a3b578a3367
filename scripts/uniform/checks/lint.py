"""Lint and type checks of our Python, workflows and C++."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .. import packages
from ..cache import Cache
from ..cli import in_ci
from ..git import Git
from ..process import attempt, complaint
from ..series import commits
from .report import Report

COMMANDS = [
    f"scripts/{name}" for name in ("build", "test", "series", "bench", "fuzz-loops", "fuzz-waves")
]


def lint_project(cache: Cache, project: Path, report: Report) -> None:
    workflows = sorted(map(str, (project / ".github/workflows").glob("*.yml")))
    for name, arguments in (
        ("ruff", ["check", "--no-cache", "scripts"]),
        ("ruff", ["format", "--no-cache", "--check", "scripts"]),
        ("actionlint", workflows),
    ):
        if program := packages.find_in_conda_forge(cache, name):
            report.record_run(f"{name} {arguments[0]}", attempt([program, *arguments], cwd=project))
        elif in_ci():
            report.record(name, f"install {name}, or micromamba to have it fetched")
        else:
            report.skipped.append(f"{name}: install it, or micromamba to have it fetched")
    mypy = ["mypy", "--strict", f"--cache-dir={cache.root / 'mypy'}", "scripts/uniform", *COMMANDS]
    report.record_run("mypy", attempt(mypy, cwd=project))


def is_cpp_source(path: str) -> bool:
    return path.endswith((".cpp", ".h")) and Path(path).parts[1] != "test"


def check_format(cache: Cache, git: Git, head: str, report: Report) -> None:
    for path in filter(is_cpp_source, commits.changed_files(git, head, "AM")):
        lines = [f"--lines={x[0]}:{x[-1]}" for x in commits.changed_lines(git, head, path)]
        if lines:
            command = ["clang-format-22", "--dry-run", "--Werror", *lines, path]
            report.record_run(f"clang-format {path}", attempt(command, cwd=cache.src))


def check_tidy(cache: Cache, git: Git, head: str, jobs: int, report: Report) -> None:
    """Run LLVM's clang-tidy checks on the files that we add; headers through their includers."""
    added = list(filter(is_cpp_source, commits.changed_files(git, head, "A")))
    headers = "|".join(re.escape(Path(path).name) for path in added if path.endswith(".h"))

    def tidy(path: str) -> str | None:
        result = attempt(
            ["clang-tidy-22", "--quiet", "--warnings-as-errors=*", f"-p={cache.obj}"]
            + [f"--header-filter=/({headers})$", path],
            cwd=cache.src,
        )
        return complaint(result) if result.returncode else None

    sources = [path for path in added if path.endswith(".cpp")]
    with ThreadPoolExecutor(jobs) as pool:
        for path, problem in zip(sources, pool.map(tidy, sources), strict=True):
            report.record(f"clang-tidy {path}", problem)
