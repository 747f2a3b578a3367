"""Shrinks a module with llvm-reduce."""

import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from ..build import stock
from ..cli import PROJECT
from ..process import attempt, complaint

# Each candidate costs a compilation, so only the passes that remove much are worth it.
PASSES = (
    "simplify-conditionals-true",
    "simplify-conditionals-false",
    "instructions",
    "simplify-cfg",
    "operands-skip",
    "functions",
)


def reduce(
    places: Iterable[Path | None], directory: Path, test: str, arguments: Iterable[object]
) -> str | None:
    """Turn original.ll into reduced.ll. Return the reason if that fails.

    `test` names a Python module. Run with the arguments and a candidate's path, it succeeds if
    the candidate still has the problem.
    """
    found = (shutil.which(place / "llvm-reduce") for place in places if place)
    if not (program := next(filter(None, found), None)):
        return f"there is no llvm-reduce; scripts/test builds one. {stock.ADVICE}"
    run = attempt(
        [str(program), f"--test={sys.executable}"]
        + [f"--test-arg={argument}" for argument in ("-m", test, *arguments)]
        + [f"--delta-passes={','.join(PASSES)}", "--max-pass-iterations=2"]
        + ["-o", "reduced.ll", "original.ll"],
        cwd=directory,
        env=os.environ | {"PYTHONPATH": str(PROJECT / "scripts")},
    )
    if run.returncode or not (directory / "reduced.ll").exists():
        return complaint(run).rpartition("\n")[2]
    return None
