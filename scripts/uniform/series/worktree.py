"""Moves the series between patches/ and the work tree, and never loses work in either."""

import shlex
import shutil
import time
from pathlib import Path
from typing import NoReturn

from ..cache import Cache
from ..git import EMAIL, NAME
from ..process import Failure, complaint, say
from ..upstream import VERSION
from . import commits, patches, sources
from .base import BASE, Bases, open_repository
from .patches import Patch

BRANCH = "series"
# The commit that the last import made or the last export read.
SYNCED = "refs/series/synced"
# The commits that patches/ last applied as.
APPLIED = "refs/series/applied"
OPERATIONS = {
    "rebase-apply/applying": "am",
    "rebase-apply": "rebase",
    "rebase-merge": "rebase",
    "MERGE_HEAD": "merge",
    "CHERRY_PICK_HEAD": "cherry-pick",
}


class WorkTree:
    def __init__(self, cache: Cache, project: Path) -> None:
        self.cache, self.project = cache, project
        self.stages = patches.read_stages(project)
        self.patches = patches.read_patches(project)
        self.git = open_repository(cache)
        self.bases = Bases(cache, self.git)

    def choose_base(self, source: str | None, keep: bool) -> None:
        """Take the base that --llvm names, or the one that stands, and move the work tree there."""
        if source:
            wanted = self.bases.named(source)
        else:
            tips = filter(self.git.resolve, (SYNCED, APPLIED))
            wanted = self.bases.standing([self.git("rev-list", "--max-parents=0", t) for t in tips])
        say(f"The base is {self.bases.describe(wanted)}")
        current = self.git.resolve(BASE)
        if wanted == current:
            return
        if not self.git.resolve("HEAD"):
            self.git("update-ref", BASE, wanted)
            return
        # Work on another version cannot be exported, so there is nothing else to ask of the user.
        is_upgrade = not self.bases.fits(current)
        if is_upgrade:
            say(f"Moving {self.cache.work} to LLVM {VERSION}")
        if self.set_work_aside(keep or is_upgrade):
            say("To go on with that work, `git cherry-pick` your commits from that branch")
        self.check_out(wanted)
        self.git("update-ref", BASE, wanted)
        self.import_series(keep)

    def keep_base(self, source: str | None) -> None:
        """Make sure that the commits are on a base from which they can be exported."""
        current = self.git.resolve(BASE)
        if not current or not self.git.resolve("HEAD"):
            raise Failure("there is no work tree yet; run `scripts/series import`")
        if not self.bases.fits(current):
            raise Failure(
                f"{self.cache.work} is on LLVM {sources.version_of(self.git, current)}. Run "
                f"`scripts/series import`, which moves it to {VERSION} and keeps your work."
            )
        if source and self.bases.named(source) != current:
            raise Failure(f"{self.cache.work} is not based on {source}; export without --llvm")
        say(f"The base is {self.bases.describe(current)}")

    def parse(self) -> list[commits.Mail]:
        return [commits.parse(self.git, patch) for patch in self.patches]

    def fingerprint(self, series: list[Patch]) -> str:
        return f"{self.git.resolve(BASE)} {patches.digest(series)}"

    def applied(self) -> str:
        """Return a commit that holds exactly the base and patches/."""
        known = self.git.resolve(APPLIED)
        inputs = " ".join([self.fingerprint(self.patches), *self.stages])
        if self.cache.recall("applied") == f"{inputs} {known}":
            return known
        head = commits.apply_mails(self.git, self.stages, self.parse())
        self.git("update-ref", APPLIED, head)
        self.cache.note("applied", f"{inputs} {head}")
        return head

    def operation(self) -> str | None:
        directory = self.git.repository / ".git"
        return next(
            (name for mark, name in OPERATIONS.items() if (directory / mark).exists()), None
        )

    def unfinished_work(self) -> str | None:
        if operation := self.operation():
            return f"an unfinished `git {operation}` (end it with --continue or --abort)"
        # Until the first checkout has finished, the files are all ours.
        if self.git.resolve("HEAD") and (status := self.git("status", "--porcelain")):
            return f"uncommitted edits ({status.splitlines()[0].split(maxsplit=1)[1]})"
        return None

    def is_exported(self, commit: str) -> bool:
        """Whether these commits are in patches/, or were at the last import or export."""
        if commit == self.git.resolve(SYNCED) or not self.git.resolve(f"{commit}^"):
            return True
        try:
            series = patches.digest(commits.format_patches(self.git, commit))
        except Failure:
            return False
        return series in (patches.digest(self.patches), self.cache.recall("exported"))

    def unexported_tips(self) -> list[str]:
        tips = dict.fromkeys(self.git.resolve(name) for name in ("HEAD", f"refs/heads/{BRANCH}"))
        return [tip for tip in tips if tip and not self.is_exported(tip)]

    def save(self, commit: str) -> None:
        branch = f"saved/{time.strftime('%Y%m%d-%H%M%S')}-{commit[:8]}"
        self.git("branch", "--force", branch, commit)
        say(f"Kept unexported work on the branch {branch} in {self.cache.work}")

    def set_work_aside(self, keep: bool) -> bool:
        """Make sure that a checkout loses nothing. Return whether anything had to be saved."""
        unfinished, tips = self.unfinished_work(), self.unexported_tips()
        if (unfinished or tips) and not keep:
            raise Failure(
                f"{self.cache.work} has {unfinished or 'commits that are not exported'}. Commit "
                "and run `scripts/series export`, or run `scripts/series import --keep` to set "
                "that work aside on a branch. `scripts/build --work-tree` builds it as it is."
            )
        if unfinished:
            head = self.git.resolve("HEAD")
            tips = [tip for tip in tips if tip != head]
            # What is staged may differ from both HEAD and the files.
            if not (staged := self.git.attempt("write-tree")).returncode:
                tree = staged.stdout.decode().strip()
                if tree != self.git.resolve("HEAD^{tree}"):
                    head = self.git("commit-tree", "-p", head, "-m", "Staged edits", tree)
            self.git("add", "--all")
            tree = self.git("write-tree")
            tips.append(self.git("commit-tree", "-p", head, "-m", "Uncommitted edits", tree))
        for tip in tips:
            self.save(tip)
        if operation := self.operation():
            self.git(operation, "--quit")
        return bool(tips)

    def check_out(self, commit: str) -> None:
        if not self.git.resolve("HEAD"):
            say(f"Checking out {self.cache.work}")
            (self.git.repository / ".git/index.lock").unlink(missing_ok=True)
        self.git("checkout", "--quiet", "--force", "-B", BRANCH, commit)

    def mark_synced(self, series: list[Patch]) -> None:
        self.git("update-ref", SYNCED, "HEAD")
        self.cache.note("exported", patches.digest(series))
        self.cache.note("imported", self.fingerprint(series))

    def merge(self, conflict: commits.Conflict) -> NoReturn:
        """Apply the patches with `git am`, which stops where it cannot merge."""
        mailbox = b""
        for stage in self.stages:
            mailbox += (
                f"From {'0' * 40} Mon Sep 17 00:00:00 2001\nFrom: {NAME} <{EMAIL}>\n"
                f"Date: Thu, 1 Jan 1970 00:00:01 +0000\nSubject: {commits.MARKER}{stage}\n\n"
            ).encode()
            mailbox += b"".join(p.content + b"\n" for p in self.patches if p.stage == stage)
        self.check_out(BASE)
        # What the user makes of these patches may be exported over them.
        self.cache.note("imported", self.fingerprint(self.patches))
        result = self.git.attempt(
            "am", "--3way", "--keep-non-patch", "--empty=keep", "--quiet", stdin=mailbox
        )
        if not result.returncode:
            raise Failure(
                f"{conflict}\nA three-way merge succeeded in {self.cache.work}. Review it, and "
                "run `scripts/series export`."
            )
        there = f"git -C {shlex.quote(str(self.cache.work))}"
        raise Failure(
            f"{conflict}\n{complaint(result)}\n\nResolve the conflict in {self.cache.work}, then:\n"
            f"  {there} add --all\n  {there} am --continue --empty=keep\n  scripts/series export\n"
            f"To give up: {there} am --abort"
        )

    def import_series(self, keep: bool) -> str:
        """Make the work tree hold patches/, and return a commit that holds the same."""
        try:
            head = self.applied()
        except commits.Conflict as conflict:
            self.set_work_aside(keep)
            self.merge(conflict)
        if (
            self.set_work_aside(keep)
            or self.cache.recall("imported") != self.fingerprint(self.patches)
            or self.git.resolve("HEAD") != self.git.resolve(SYNCED)
            or self.git.resolve("HEAD^{tree}") != self.git.resolve(f"{head}^{{tree}}")
        ):
            self.check_out(head)
            self.mark_synced(self.patches)
        return head

    def head_to_build(self, in_ci: bool) -> str:
        """Import the series. In CI, a work tree that nobody has asked for is not checked out."""
        if in_ci and not self.git.resolve("HEAD"):
            return self.applied()
        return self.import_series(keep=in_ci)

    def export_series(self, force: bool) -> int:
        """Write the commits to the checkout, and return the number of files that changed."""
        if unfinished := self.unfinished_work():
            raise Failure(f"{self.cache.work} has {unfinished}; only commits are exported")
        if self.git.attempt("merge-base", "--is-ancestor", BASE, "HEAD").returncode:
            raise Failure(f"the commits in {self.cache.work} do not start at the tag `base`")
        marked = commits.split_into_stages(self.git, "HEAD")
        lost = sorted({patch.stage for patch in self.patches} - marked.keys())
        if lost and not force:
            wanted = ", ".join(repr(commits.MARKER + stage) for stage in lost)
            raise Failure(
                f"the history needs these empty commits: {wanted}. To drop or rename a stage, "
                "pass --force."
            )
        series = commits.format_patches(self.git, "HEAD")
        is_stale = self.cache.recall("imported") != self.fingerprint(self.patches)
        if is_stale and series != self.patches and not force:
            raise Failure(
                "patches/ has changed since the last import, and an export would undo that. Run "
                "`scripts/series import --keep` and cherry-pick your commits, or pass --force."
            )
        files = patches.as_files(series) | commits.mirrored_files(self.git, "HEAD")
        changed = patches.write_generated(self.project, files)
        self.mark_synced(series)
        return changed

    def snapshot(self) -> str:
        """Return a tree of the work tree as it is, with its uncommitted edits."""
        if not self.git.resolve("HEAD"):
            self.import_series(keep=False)
        with self.git.scratch() as directory:
            # The copy keeps its time, by which git tells which entries to distrust.
            shutil.copy2(self.git.repository / ".git/index", directory)
            index = self.git.using(GIT_INDEX_FILE=str(directory / "index"))
            index("add", "--all")
            return index("write-tree")
