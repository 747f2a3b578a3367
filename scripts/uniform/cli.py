"""What the commands have in common: options, and how they end."""

import argparse
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from .cache import CACHE_VARIABLE
from .process import Failure, say

PROJECT = Path(__file__).resolve().parents[2]


def in_ci() -> bool:
    return os.environ.get("CI", "").lower() in ("true", "1")


def positive(value: str) -> int:
    if not value.isdecimal() or int(value) < 1:
        raise argparse.ArgumentTypeError(f"{value!r} is not a positive number")
    return int(value)


def natural(value: str) -> int:
    if not value.isdecimal() or int(value) >= 2**48:
        raise argparse.ArgumentTypeError(f"{value!r} is not a number from 0 to 2^48 - 1")
    return int(value)


def add_cache_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--cache",
        type=Path,
        metavar="DIR",
        help=f"where sources and objects live (default: ${CACHE_VARIABLE}, "
        "or llvm-uniformity in $XDG_CACHE_HOME or ~/.cache)",
    )


def add_source_options(parser: argparse.ArgumentParser) -> None:
    add_cache_option(parser)
    parser.add_argument(
        "--llvm",
        metavar="PATH_OR_GIT_URL",
        help="take the base from this checkout, source archive or git URL, which is only read; "
        "add #NAME for a branch or tag. The base stays in the cache until `--llvm default` returns "
        "to LLVM's release",
    )


def add_build_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--all-targets",
        action="store_true",
        help="build all of LLVM's default targets, not only X86, AMDGPU and NVPTX",
    )
    add_jobs_option(parser)


def add_jobs_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-j",
        "--jobs",
        type=positive,
        default=len(os.sched_getaffinity(0)),
        metavar="N",
        help="run N jobs at once (default: one for each processor)",
    )


def run_command(main: Callable[[list[str]], int]) -> None:
    for number in (signal.SIGTERM, signal.SIGHUP):
        # Under nohup it is ignored, and stays so.
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    try:
        sys.exit(main(sys.argv[1:]))
    except (Failure, OSError) as error:
        say(f"error: {error}")
        sys.exit(1)
    except KeyboardInterrupt:
        say("interrupted; run the same command again to go on")
        sys.exit(130)
