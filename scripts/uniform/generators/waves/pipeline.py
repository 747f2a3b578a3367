"""Compiles a module, and reads what llvm-wave-check says about the results."""

import re
import shlex
import shutil
import subprocess
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...process import Command, Failure, complaint, text
from ..driver import Problem
from .recipes import Recipe

ANALYSIS = "analysis"
CLANG = "clang"
# The stages that give IR, which is compared with the original.
COMPARED = ("opt", "llc")
# Those that run llc to the end.
SELECTORS = {"selection-dag": "-global-isel=0", "global-isel": "-global-isel=1"}
STAGES = (*COMPARED, *SELECTORS)
TIME_LIMIT = 600

FOLD_COUNTER = re.compile(r'"([\w.-]+\.NumWave\w*)": (\d+)')
# Folds that have no counter, and the trace that each leaves in the output of opt.
FOLD_TRACES = {
    "mbcnt has a range": re.compile(r"range\(i32 \S+ \S+ i32 @llvm\.amdgcn\.mbcnt"),
    "a shuffle is DPP8 or a swizzle": re.compile(r"call .*amdgcn\.(?:mov\.dpp8|ds\.swizzle)"),
    "readanylane has an address space": re.compile(r"readanylane\.p1\(ptr addrspace\(1\) "),
}
FAULT = re.compile(r"^(.*): fault in @\S+: (.*)\n(?:  .*\n)*?  to repeat: -function=(\S+) .*", re.M)
TALLY = re.compile(r"^@(\S+): (\d+) runs \((\d+) finished.*?\), (?:(\d+) compared, )?(\d+) v", re.M)
REFUSAL = re.compile(r"error: cannot check @(\S+): (.*)")
UNSUPPORTED = re.compile(
    r"LLVM ERROR: (cannot select|unable to (legalize|translate)|AMDGPU RegBankLegalize.* x i1>)"
)
FALLBACK = re.compile(r"used fallback path for (p\d+)")


@dataclass(frozen=True)
class Tally:
    runs: int
    finished: int
    compared: int
    values: int


@dataclass
class Result:
    # Each with its function, or with None if a tool failed on the module as a whole.
    problems: list[tuple[str | None, Problem]] = field(default_factory=list)
    tallies: dict[str, Tally] = field(default_factory=dict)
    folds: Counter[str] = field(default_factory=Counter)
    # The programs of which GlobalISel left a function to SelectionDAG.
    fallbacks: set[str] = field(default_factory=set)


def require_tools(tools: Path, with_clang: bool) -> None:
    for name in ("llvm-wave-check", "opt", "llc", *([CLANG] if with_clang else [])):
        if not shutil.which(tools / name):
            raise Failure(f"{tools} has no {name}; run scripts/build, or name another with --tools")


def execute(command: Command, cwd: Path) -> subprocess.CompletedProcess[bytes]:
    with (cwd / "commands.txt").open("a") as log:
        print(shlex.join(map(str, command)), file=log)
    try:
        return subprocess.run(
            command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, timeout=TIME_LIMIT
        )
    except subprocess.TimeoutExpired:
        return subprocess.CompletedProcess(command, -1, b"", b"it did not finish in time")


def embedded_ir(mir: str) -> str:
    """llc stops with a MIR file, whose first document is the indented module."""
    return re.sub(r"^  ", "", mir.removeprefix("--- |\n").partition("\n...\n")[0], flags=re.M)


def fault_kind(summary: str) -> str:
    if summary.startswith("the analysis"):
        return "uniformity"
    if summary.startswith("the promise"):
        return "promise"
    return "endless" if summary.startswith("it does not end") else "refinement"


def read_report(output: str, result: Result) -> None:
    for match in FAULT.finditer(output):
        stage, kind = Path(match[1]).stem, fault_kind(match[2])
        if stage not in COMPARED:
            stage = CLANG if kind == "promise" else ANALYSIS
        result.problems.append((match[3], Problem(stage, kind, match[0])))
    for match in REFUSAL.finditer(output):
        # A program whose runs all depend on an inactive lane shows in the tally. One may
        # also have a promise in a branch that no run takes.
        if not match[2].startswith(("no run could be compared", "no run checked these promises")):
            result.problems.append((match[1], Problem(ANALYSIS, "unchecked", match[0])))
    for name, *counts in TALLY.findall(output):
        result.tallies[name] = Tally(*(int(count or 0) for count in counts))


def lower(tools: Path, program: str, directory: Path, recipe: Recipe) -> str | Problem:
    """Return a program as IR on which no pass has run."""
    if not recipe.source:
        return program
    (directory / "original.hip").write_text(program)
    options = [*recipe.source.options, "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm"]
    run = execute([tools / CLANG, *options, "original.hip", "-o", "original.ll"], directory)
    if run.returncode:
        return Problem(CLANG, "crash", complaint(run))
    return (directory / "original.ll").read_text()


def command_of(stage: str, recipe: Recipe) -> list[str]:
    counters = ["-stats", "-stats-json"]
    if stage == "opt":
        return ["opt", recipe.opt_option, "-S", *counters, "original.ll", "-o", "opt.ll"]
    llc = ["llc", recipe.llc_level, "opt.ll" if recipe.optimises_first else "original.ll"]
    if stage == "llc":
        return [*llc, "-stop-after=amdgpu-rewrite-undef-for-phi", *counters, "-o", "llc.ll"]
    return [*llc, SELECTORS[stage], "-verify-machineinstrs", "-filetype=obj", "-o", f"{stage}.o"]


def run_stage(
    tools: Path, stage: str, directory: Path, recipe: Recipe, result: Result
) -> Problem | None:
    program, *options = command_of(stage, recipe)
    run = execute([tools / program, *options], directory)
    if stage == "global-isel" and UNSUPPORTED.search(text(run.stderr)):
        # That is no wrong code. Allowing the fallback from the start would add LCSSA, after which
        # GlobalISel gives up on most divergent loops.
        run = execute([tools / program, "-global-isel-abort=2", *options], directory)
    messages = text(run.stderr)
    if run.returncode:
        kind = "bad machine code" if "Bad machine code" in messages else "crash"
        return Problem(stage, kind, complaint(run))
    result.fallbacks.update(FALLBACK.findall(messages))
    for name, count in FOLD_COUNTER.findall(messages):
        result.folds[f"{stage}: {name}"] += int(count)
    output = directory / options[-1]
    if stage == "llc":
        output.write_text(embedded_ir(output.read_text()) + "\n")
    elif stage == "opt":
        compiled = output.read_text()
        for name, trace in FOLD_TRACES.items():
            result.folds[f"{stage}: {name}"] += len(trace.findall(compiled))
    return None


def compile_module(
    tools: Path, module: str, directory: Path, stages: Sequence[str], recipe: Recipe
) -> Result:
    """Leave original.ll and the output of each stage in `directory`."""
    result = Result()
    (directory / "original.ll").write_text(module)
    if stages and recipe.optimises_first and "opt" not in stages:
        stages = ["opt", *stages]
    for stage in stages:
        if problem := run_stage(tools, stage, directory, recipe, result):
            return Result([(None, problem)])
    return result


def check(
    tools: Path,
    module: str,
    directory: Path,
    seed: int,
    runs: int,
    stages: Sequence[str],
    recipe: Recipe,
) -> Result:
    """Compile a module, and interpret the original and each stage that gives IR."""
    result = compile_module(tools, module, directory, stages, recipe)
    if result.problems:
        return result

    # Some near misses in IR make a false promise on purpose, where that gives only poison. In HIP
    # all are true, so a broken one shows that Clang has changed which lanes meet.
    promises = "true" if recipe.source else "false"
    options = [f"-seed={seed}", f"-runs={runs}", f"-check-promises={promises}"]
    # The waves of a program do not work together, and would race for its output.
    options.append("-one-wave")
    options += [f"-against={stage}.ll" for stage in stages if stage in COMPARED]
    run = execute([tools / "llvm-wave-check", "original.ll", *options], directory)
    read_report(text(run.stdout + run.stderr), result)
    if run.returncode not in (0, 1, 2) or not result.tallies:
        return Result([(None, Problem(ANALYSIS, "crash", complaint(run)))])
    if run.returncode == 1 and not result.problems:
        raise Failure(f"cannot read the report of llvm-wave-check:\n{complaint(run)}")
    return result
