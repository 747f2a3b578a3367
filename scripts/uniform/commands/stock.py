"""Unpack Debian's build of unpatched LLVM into the cache, and print where its programs are.

scripts/bench and the generators use it. Nothing of it is installed on the machine.
"""

import argparse

from ..build import stock
from ..cache import open_cache
from ..cli import add_cache_option
from ..process import say


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_cache_option(parser)
    with open_cache(parser.parse_args(argv).cache) as cache:
        tools = stock.unpack(cache)
    say(f"This is LLVM {stock.version(tools / 'clang')}")
    print(tools)
    return 0
