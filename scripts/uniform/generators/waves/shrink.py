"""Saves a finding, and shrinks it with llvm-reduce.

Run as a module, this is llvm-reduce's test of whether a candidate still has the problem.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from ...process import Failure, attempt, complaint
from . import pipeline
from .campaign import Finding, Settings
from .generator import generate

# Each candidate costs a compilation, so only the passes that remove much are worth it.
PASSES = (
    "simplify-conditionals-true",
    "simplify-conditionals-false",
    "instructions",
    "simplify-cfg",
    "operands-skip",
    "functions",
)


def stages_for(stage: str, kind: str) -> list[str]:
    if stage in pipeline.STAGES:
        return [stage]
    return [] if kind == "uniformity" else list(pipeline.STAGES)


def save(settings: Settings, finding: Finding, output: Path) -> Path:
    """Write the program alone, what the compiler made of it, and the report."""
    directory = output / f"p{finding.program}"
    directory.mkdir(parents=True, exist_ok=True)
    (directory / "reduced.ll").unlink(missing_ok=True)
    problem = finding.problem
    module = generate([finding.program], settings.without)
    stages = stages_for(problem.stage, problem.kind)
    pipeline.check(settings.tools, module, directory, finding.inputs, settings.runs, stages)
    (directory / "report.txt").write_text(
        f"program seed: {finding.program}\nstage: {problem.stage}\n{problem.report}\n"
    )
    return directory


def find_reducer(tools: Path) -> str:
    if program := shutil.which(tools / "llvm-reduce") or shutil.which("llvm-reduce-22"):
        return str(program)
    raise Failure("llvm-reduce-22 is not installed; install it, or pass --shrink 0")


def shrink(settings: Settings, finding: Finding, directory: Path) -> str | None:
    """Write reduced.ll beside a saved finding. Return the reason if that fails."""
    problem = finding.problem
    test = ["-m", __name__, settings.tools, finding.inputs, settings.runs]
    test += [problem.stage, problem.kind]
    run = attempt(
        [find_reducer(settings.tools), f"--test={sys.executable}"]
        + [f"--test-arg={argument}" for argument in test]
        + [f"--delta-passes={','.join(PASSES)}", "--max-pass-iterations=2"]
        + ["-o", "reduced.ll", "original.ll"],
        cwd=directory,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).resolve().parents[3])},
    )
    if run.returncode or not (directory / "reduced.ll").exists():
        return complaint(run).rpartition("\n")[2]
    return None


def still_fails(tools: str, inputs: str, runs: str, stage: str, kind: str, candidate: str) -> bool:
    module = Path(candidate).read_text()
    with tempfile.TemporaryDirectory(prefix="fuzz-waves-") as directory:
        result = pipeline.check(
            Path(tools), module, Path(directory), int(inputs), int(runs), stages_for(stage, kind)
        )
    return any((problem.stage, problem.kind) == (stage, kind) for problem in result.problems)


if __name__ == "__main__":
    sys.exit(0 if still_fails(*sys.argv[1:]) else 1)
