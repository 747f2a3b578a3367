"""Check uniformity analysis, opt -O3 and the back end's IR passes on generated programs."""

import argparse

from ...build import stock
from .. import driver
from . import pipeline
from .campaign import RUNS, Waves
from .generator import IDIOMS, generate


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    driver.add_options(parser, Waves.noun, batch=100, output="wave-failures")
    driver.add_number(parser, "--runs", RUNS, "runs of each program")
    parser.add_argument(
        "--without",
        action="append",
        default=[],
        choices=IDIOMS,
        metavar="IDIOM",
        help=f"leave out one of: {', '.join(IDIOMS)}; may be repeated",
    )
    stock.add_option(parser, "for llvm-reduce if the tools have none")
    args = parser.parse_args(argv)
    if args.print:
        print(generate(driver.seeds_of(args), args.without), end="")
        return 0
    pipeline.require_tools(args.tools.resolve())
    stock_tools = stock.require(args.stock) if args.stock else stock.unpacked()
    return driver.run(Waves(args.tools.resolve(), args.runs, args.without, stock_tools), args)
