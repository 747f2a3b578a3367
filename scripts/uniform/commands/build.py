"""Build opt, llc, clang and llvm-wave-check with the series applied."""

import argparse

from .. import builder, packages
from ..base import ensure_base
from ..cache import open_cache
from ..cli import PROJECT, add_build_options, add_source_options, in_ci
from ..process import capture
from ..worktree import WorkTree

EXAMPLE = (
    "-x hip --offload-arch=gfx942 --cuda-device-only -nogpulib -nogpuinc -O3 "
    "-S examples/buffer-descriptor.hip -o -"
)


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
    own = argv.index("--") if "--" in argv else len(argv)
    args = parser.parse_args(argv[:own])
    extra = argv[own + 1 :] if "--" in argv else None

    with open_cache(args.cache) as cache:
        packages.ensure(packages.FOR_BUILD)
        git = ensure_base(cache, args.llvm)
        work = WorkTree(cache, git, PROJECT)
        tree = work.snapshot() if args.work_tree else work.import_series(keep=in_ci())
        builder.build_toolchain(cache, git, tree, PROJECT, args.jobs, extra, args.all_targets)
        assembly = capture([cache.bin / "clang", *EXAMPLE.split()], cwd=PROJECT)
        print(
            f"\nThe tools are in build/bin. This compiled to {len(assembly.splitlines())} lines "
            f"of assembly:\n  build/bin/clang {EXAMPLE}\n"
            f"Run the tests with scripts/test. The patches are commits in {cache.work}"
        )
    return 0
