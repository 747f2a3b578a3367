"""Compiles a module, and reads what llvm-wave-check says about the results."""

import re
import shutil
import subprocess
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...process import Command, Failure, complaint, text
from ..driver import Problem

ANALYSIS = "analysis"
# The stages that are compared with the original, and the commands that produce them.
STAGES = {
    "opt": ["opt", "-O3", "-S"],
    "llc": ["llc", "-O3", "-stop-after=amdgpu-rewrite-undef-for-phi"],
}
TIME_LIMIT = 600

FOLD_COUNTER = re.compile(r'"([\w.-]+\.NumWave\w*)": (\d+)')
# Folds that have no counter, and the trace that each leaves in the output of opt.
FOLD_TRACES = {
    "mbcnt has a range": re.compile(r"range\(i32 \S+ \S+ i32 @llvm\.amdgcn\.mbcnt"),
    "a work-item id has a range": re.compile(r"range\(i32 \S+ \S+ i32 @\S+workitem\S+\(\)$", re.M),
    "a shuffle is DPP8 or a swizzle": re.compile(r"call .*amdgcn\.(?:mov\.dpp8|ds\.swizzle)"),
    "readanylane has an address space": re.compile(r"readanylane\.p1\(ptr addrspace\(1\) "),
}
FAULT = re.compile(r"^(.*): fault in @\S+: (.*)\n(?:  .*\n)*?  to repeat: -function=(\S+) .*", re.M)
TALLY = re.compile(r"^@(\S+): (\d+) runs \((\d+) finished.*?\), (?:(\d+) compared, )?(\d+) v", re.M)
REFUSAL = re.compile(r"error: cannot check @(\S+): (.*)")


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


def require_tools(tools: Path) -> None:
    for name in ("llvm-wave-check", *STAGES):
        if not shutil.which(tools / name):
            raise Failure(f"{tools} has no {name}; run scripts/build, or name another with --tools")


def execute(command: Command, cwd: Path) -> subprocess.CompletedProcess[bytes]:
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
    return "endless" if summary.startswith("it does not end") else "refinement"


def read_report(output: str, result: Result) -> None:
    for match in FAULT.finditer(output):
        stage = Path(match[1]).stem
        stage = stage if stage in STAGES else ANALYSIS
        result.problems.append((match[3], Problem(stage, fault_kind(match[2]), match[0])))
    for match in REFUSAL.finditer(output):
        # A program whose runs all depend on an inactive lane shows in the tally.
        if not match[2].startswith("no run could be compared"):
            result.problems.append((match[1], Problem(ANALYSIS, "unchecked", match[0])))
    for name, *counts in TALLY.findall(output):
        result.tallies[name] = Tally(*(int(count or 0) for count in counts))


def check(
    tools: Path, module: str, directory: Path, seed: int, runs: int, stages: Sequence[str]
) -> Result:
    """Leave original.ll and the output of each stage in `directory`, and check them."""
    result = Result()
    (directory / "original.ll").write_text(module)
    for stage in stages:
        program, *options = STAGES[stage]
        output = directory / f"{stage}.ll"
        options += ["-stats", "-stats-json", "original.ll", "-o", output.name]
        run = execute([tools / program, *options], directory)
        if run.returncode:
            return Result([(None, Problem(stage, "crash", complaint(run)))])
        for name, count in FOLD_COUNTER.findall(text(run.stderr)):
            result.folds[f"{stage}: {name}"] += int(count)
        compiled = output.read_text()
        if program == "llc":
            output.write_text(embedded_ir(compiled) + "\n")
        else:
            for name, trace in FOLD_TRACES.items():
                result.folds[f"{stage}: {name}"] += len(trace.findall(compiled))

    # Some near misses make a false promise on purpose, where that gives only poison.
    options = [f"-seed={seed}", f"-runs={runs}", "-check-promises=false"]
    options += [f"-against={stage}.ll" for stage in stages]
    run = execute([tools / "llvm-wave-check", "original.ll", *options], directory)
    read_report(text(run.stdout + run.stderr), result)
    if run.returncode not in (0, 1, 2) or not result.tallies:
        return Result([(None, Problem(ANALYSIS, "crash", complaint(run)))])
    if run.returncode == 1 and not result.problems:
        raise Failure(f"cannot read the report of llvm-wave-check:\n{complaint(run)}")
    return result
