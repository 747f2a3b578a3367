"""Check Clang, uniformity analysis, opt and llc on generated AMDGPU programs."""

import argparse

from ...build import stock
from .. import driver
from . import pipeline
from .campaign import RUNS, Waves
from .generator import IDIOMS
from .recipes import LANGUAGES, listing, modules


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
    parser.add_argument(
        "--language",
        choices=LANGUAGES,
        help="write only these programs (default: a third are HIP, and the rest IR)",
    )
    parser.add_argument(
        "--skip",
        action="append",
        default=[],
        choices=pipeline.SELECTORS,
        metavar="SELECTOR",
        help=f"do not run llc to the end with {' or '.join(pipeline.SELECTORS)}; may be repeated",
    )
    parser.add_argument(
        "--lto",
        action="store_true",
        help="run the passes of full link-time optimization in opt, as Clang does for HIP",
    )
    stock.add_option(parser, "for llvm-reduce if the tools have none")
    args = parser.parse_args(argv)
    if args.print:
        print(listing(driver.seeds_of(args), args.language, args.without), end="")
        return 0
    tools, parts = args.tools.resolve(), modules(driver.seeds_of(args), args.language)
    pipeline.require_tools(tools, with_clang=any(recipe.source for recipe, _ in parts))
    stock_tools = stock.require(args.stock) if args.stock else stock.unpacked()
    waves = Waves(tools, args.runs, args.without, stock_tools, args.language, args.skip, args.lto)
    return driver.run(waves, args)
