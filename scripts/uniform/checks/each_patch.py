"""Builds each patch without the later ones, and runs the tests that it adds or changes."""

import hashlib
import json
from pathlib import Path

from ..build import builder
from ..cache import Cache
from ..git import Git
from ..process import Failure, say
from ..series import commits
from ..series.base import BASE
from . import llvm_tests
from .report import Report


def is_documentation(path: str) -> bool:
    return Path(path).parts[1:2] == ("docs",)


def own_files(git: Git, commit: str, kinds: str) -> list[str]:
    options = ("-r", "--name-only", "--no-commit-id", f"--diff-filter={kinds}")
    return git.paths("diff-tree", *options, commit)


def fingerprint(git: Git, commit: str) -> str:
    """Name what a patch's check depends on: not documents, nor the lit tests of other patches."""
    own = own_files(git, commit, "AM")
    # Each change is two fields: the modes and the ids of the contents, then the path.
    fields = git.paths("diff-tree", "-r", BASE, commit)
    changes = [
        (content, path)
        for content, path in zip(fields[::2], fields[1::2], strict=True)
        if not is_documentation(path) and (path in own or not llvm_tests.is_lit_path(path))
    ]
    inputs = [git.resolve(f"{BASE}^{{tree}}"), own, changes]
    return hashlib.sha256(json.dumps(inputs).encode()).hexdigest()


def targets_needed(place: Cache, git: Git, commit: str) -> list[str]:
    """Add the targets that have tests in this patch. An earlier one's are built already."""
    tests = filter(llvm_tests.is_lit_path, commits.changed_files(git, commit, "AM"))
    named = {directory for test in tests for directory in Path(test).parent.parts}
    existing = {path.name for path in place.src.glob("llvm/lib/Target/*/")}
    return [*builder.TARGETS, *sorted(named & existing - set(builder.TARGETS))]


def check_patch(
    place: Cache, settings: builder.Settings, git: Git, commit: str, jobs: int, report: Report
) -> None:
    changed = own_files(git, commit, "AM")
    builder.sync_sources(place, git, commit)
    targets = ";".join(targets_needed(place, git, commit))
    builder.configure(place, settings | {"LLVM_TARGETS_TO_BUILD": targets})
    tools = ["opt", "llc"]
    if any(path.startswith("clang/") and not is_documentation(path) for path in changed):
        tools.append("clang")
    if any(path.startswith("llvm/tools/llvm-wave-check/") for path in changed):
        tools += {"LLVMWaveCheck", "llvm-wave-check"} & builder.known_targets(place)
    builder.compile_targets(place, tools, jobs)
    llvm_tests.run_paths(place, changed, own_files(git, commit, "A"), jobs, report)


def run(cache: Cache, git: Git, head: str, jobs: int, report: Report) -> None:
    """A patch is not checked again while its fingerprint is one that has passed."""
    place = cache.variant("each-patch")
    # Each of a dozen patches recompiles much of LLVM, and only a few tests run after it.
    settings = builder.quick_settings(cache) | {"UNOPTIMISED": "all"}
    passed = place.recall("passed").split()
    for stage, in_stage in commits.split_into_stages(git, head).items():
        for number, commit in enumerate(in_stage, 1):
            name = f"{stage}/{number:04} {git('log', '-1', '--format=%s', commit)}"
            change = fingerprint(git, commit)
            if change in passed:
                say(f"Passed before: {name}")
                report.record(name, None)
                continue
            say(f"Checking {name}")
            own = Report()
            try:
                check_patch(place, settings, git, commit, jobs, own)
            except Failure as failure:
                own.record("the build", str(failure))
            say(f"{own.passed} of its tests passed, and {len(own.skipped)} were skipped")
            report.record(name, "\n".join(own.failed) or None)
            if not own.failed:
                passed.append(change)
                place.note("passed", "\n".join(passed))
