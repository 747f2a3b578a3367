"""Compare generated C loops at -O0 and after opt -O3."""

import argparse
import shutil
import tempfile
from pathlib import Path

from ...build import stock
from ...process import Failure
from .. import driver
from . import pipeline
from .campaign import Loops
from .generator import generate


def choose_others(tools: Path, chosen: Path | None) -> Path:
    """Return where the clang and llc are. They have to read and write the IR of the opt."""
    if chosen:
        return stock.require(chosen)
    if (unpacked := stock.unpacked()) and stock.is_same_major(tools / "opt"):
        return unpacked
    if not all(shutil.which(tools / name) for name in ("clang", "llc")):
        raise Failure(f"{tools} lacks clang or llc. {stock.ADVICE}")
    return tools


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    driver.add_options(parser, Loops.noun, batch=50, output="loop-failures")
    stock.add_option(parser, "for a clang and an llc that are faster than those beside opt")
    args = parser.parse_args(argv)
    if args.print:
        print(generate(driver.seeds_of(args)), end="")
        return 0
    pipeline.require_x86()
    tools = args.tools.resolve()
    if not shutil.which(tools / "opt"):
        raise Failure(f"{tools / 'opt'} is missing. Run scripts/build, or name another directory.")
    others = choose_others(tools, args.stock)
    with tempfile.TemporaryDirectory(prefix="fuzz-loops-") as directory:
        return driver.run(Loops(tools / "opt", others, Path(directory)), args)
