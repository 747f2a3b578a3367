"""Builds each patch without the later ones, and runs the tests that it adds or changes."""

from . import builder, commits, llvm_tests
from .cache import Cache
from .git import Git
from .process import Failure, say
from .report import Report


def check_patch(place: Cache, git: Git, commit: str, jobs: int, report: Report) -> None:
    def files(kinds: str) -> list[str]:
        options = ("-r", "--name-only", "--no-commit-id", f"--diff-filter={kinds}")
        return git.paths("diff-tree", *options, commit)

    changed = files("AM")
    builder.sync_sources(place, git, commit)
    # Each of a dozen patches recompiles much of LLVM, and only a few tests run after it.
    builder.configure(place, builder.quick_settings() | {"UNOPTIMISED": "all"})
    tools = ["opt", "llc"]
    if any(path.startswith("clang/") and not path.startswith("clang/docs/") for path in changed):
        tools.append("clang")
    if any(path.startswith("llvm/tools/llvm-wave-check/") for path in changed):
        tools += {"LLVMWaveCheck", "llvm-wave-check"} & builder.known_targets(place)
    builder.compile_targets(place, tools, jobs)
    llvm_tests.run_paths(place, changed, files("A"), jobs, report)


def run(cache: Cache, git: Git, head: str, jobs: int, report: Report) -> None:
    """A patch is not checked again while its tree is one that has passed."""
    place = cache.variant("each-patch")
    passed = place.recall("passed").split()
    for stage, in_stage in commits.split_into_stages(git, head).items():
        for number, commit in enumerate(in_stage, 1):
            name = f"{stage}/{number:04} {git('log', '-1', '--format=%s', commit)}"
            change = "..".join(git.resolve(f"{commit}{x}^{{tree}}") for x in ("^", ""))
            if change in passed:
                say(f"Passed before: {name}")
                report.record(name, None)
                continue
            say(f"Checking {name}")
            own = Report()
            try:
                check_patch(place, git, commit, jobs, own)
            except Failure as failure:
                own.record("the build", str(failure))
            report.record(name, "\n".join(own.failed) or None)
            if not own.failed:
                passed.append(change)
                place.note("passed", "\n".join(passed))
