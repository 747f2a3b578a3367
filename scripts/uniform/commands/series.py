"""Move the series between patches/ and real commits in the work tree."""

import argparse
from pathlib import Path

from .. import packages
from ..cache import open_cache
from ..cli import PROJECT, add_source_options, in_ci
from ..process import Failure
from ..series import consistency, extract
from ..series.needs import Needs
from ..series.worktree import WorkTree

ACTIONS = {
    "import": "make the work tree hold patches/, and print where it is",
    "export": "write the commits of the work tree to patches/, llvm/ and clang/",
    "check": "check that patches/, llvm/, clang/ and the cover letters agree",
    "extract": "write a patch or a stage, with what it needs, as a series that is ready to send",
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
    actions["extract"].add_argument(
        "choice",
        metavar="PATCH_OR_STAGE",
        help="the path of a patch or consecutive words of its subject, or the name, number or "
        "path of a stage",
    )
    actions["extract"].add_argument(
        "directory", type=Path, metavar="DIR", help="a new or empty directory"
    )
    args = parser.parse_args(argv)
    if args.action == "extract":
        extract.check_destination(PROJECT, args.directory)

    with open_cache(args.cache) as cache:
        packages.ensure(packages.FOR_SOURCES)
        work = WorkTree(cache, PROJECT)
        if args.action == "export":
            work.keep_base(args.llvm)
            print(f"{work.export_series(args.force)} files changed")
            return 0
        if args.action == "extract":
            mails = work.parse()
            chosen = extract.choose(work, mails, args.choice)
            needs = Needs(PROJECT, mails)
            work.choose_base(args.llvm, in_ci())
            files = extract.make_files(work, needs, chosen)
            extract.write(args.directory, files)
            print(*(args.directory / name for name in files), sep="\n")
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
