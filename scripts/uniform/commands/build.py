"""Build LLVM with the series applied: the tools for testing, or a toolchain to install."""

import argparse
import shlex
from pathlib import Path

from .. import packages
from ..build import builder, release
from ..cache import Cache, open_cache
from ..cli import PROJECT, add_build_options, add_source_options, in_ci
from ..git import Git
from ..process import capture
from ..series.worktree import WorkTree

EXAMPLE = (
    "-x hip --offload-arch=gfx942 --cuda-device-only -nogpulib -nogpuinc -O3 "
    "-S examples/buffer-descriptor.hip -o -"
)


def try_example(tools: Path, shown: str | Path) -> None:
    assembly = capture([tools / "clang", *EXAMPLE.split()], cwd=PROJECT)
    print(
        f"\nThe tools are in {shown}. This compiled to {len(assembly.splitlines())} lines of "
        f"assembly:\n  {shlex.quote(f'{shown}/clang')} {EXAMPLE}"
    )


def ship(
    cache: Cache, git: Git, tree: str, args: argparse.Namespace, extra: list[str] | None
) -> None:
    revision = release.revision(PROJECT, tree, is_exported=not args.work_tree)
    prefix = args.prefix.resolve() if args.prefix else release.NO_PREFIX
    settings = release.settings(cache, revision, args.all_targets, prefix)
    place = release.build(cache, git, tree, settings, args.jobs, extra)
    if args.prefix:
        release.install(place, prefix, args.jobs)
    if args.package:
        archive = release.archive_path(args.package, revision)
        release.package(place, prefix, archive, args.jobs)
        print(f"\nThe archive is {archive}")
    tools = prefix / "bin" if args.prefix else place.bin
    try_example(tools, tools)


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="Arguments after -- go to CMake, and stay in force until the next --.",
    )
    add_source_options(parser)
    add_build_options(parser)
    parser.add_argument(
        "--work-tree",
        action="store_true",
        help="build the work tree as it is, with edits that are not exported, instead of patches/",
    )
    parser.add_argument(
        "--release",
        action="store_true",
        help="build an optimised toolchain with lld and the offload tools, without assertions",
    )
    parser.add_argument(
        "--prefix", type=Path, metavar="DIR", help="install that toolchain (implies --release)"
    )
    parser.add_argument(
        "--package",
        type=Path,
        nargs="?",
        const=PROJECT / "dist",
        metavar="PATH",
        help="write it as a relocatable archive: to a file NAME.tar.xz, or into a directory "
        "(default: dist; implies --release)",
    )
    own = argv.index("--") if "--" in argv else len(argv)
    args = parser.parse_args(argv[:own])
    extra = argv[own + 1 :] if "--" in argv else None
    if args.prefix:
        release.check_prefix(args.prefix.resolve())
    if args.package:
        release.check_writable(release.archive_path(args.package, "").parent)

    with open_cache(args.cache) as cache:
        packages.ensure(packages.FOR_BUILD)
        work = WorkTree(cache, PROJECT)
        work.choose_base(args.llvm, keep=in_ci() and not args.work_tree)
        git = work.git
        tree = work.snapshot() if args.work_tree else work.head_to_build(in_ci())
        if args.release or args.prefix or args.package:
            ship(cache, git, tree, args, extra)
            return 0
        builder.build_toolchain(cache, git, tree, PROJECT, args.jobs, extra, args.all_targets)
        try_example(cache.bin, "build/bin")
        print("Run the tests with scripts/test. To change a patch, run scripts/series import.")
    return 0
