"""Move the series between patches/ and real commits in the work tree."""

import argparse

from .. import packages
from ..cache import open_cache
from ..cli import PROJECT, add_source_options, in_ci
from ..process import Failure
from ..series import consistency
from ..series.worktree import WorkTree

ACTIONS = {
    "import": "make the work tree hold patches/, and print where it is",
    "export": "write the commits of the work tree to patches/, llvm/ and clang/",
    "check": "check that patches/, llvm/, clang/ and the cover letters agree",
}


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    choices = parser.add_subparsers(dest="action", required=True)
    actions = {name: choices.add_parser(name, help=h, description=h) for name, h in ACTIONS.items()}
    for action in actions.values():
        add_source_options(action)
    actions["import"].add_argument(
        "--keep",
        action="store_true",
        help="keep unexported work on a branch saved/... and go on (the default with CI=true)",
    )
    actions["export"].add_argument(
        "--force",
        action="store_true",
        help="overwrite patches that changed since the last import, and drop stages with no marker",
    )
    args = parser.parse_args(argv)

    with open_cache(args.cache) as cache:
        packages.ensure(packages.FOR_SOURCES)
        work = WorkTree(cache, PROJECT)
        if args.action == "export":
            work.keep_base(args.llvm)
            print(f"{work.export_series(args.force)} files changed")
            return 0
        keep = args.action == "import" and args.keep or in_ci()
        work.choose_base(args.llvm, keep)
        if args.action == "import":
            work.import_series(keep)
            print(cache.work)
        elif problems := consistency.find_problems(work):
            raise Failure("\n  ".join(["the series is inconsistent:", *problems]))
        else:
            print(f"{len(work.patches)} patches are consistent")
    return 0
