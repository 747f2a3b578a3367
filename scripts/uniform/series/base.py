"""Chooses the unpatched LLVM, which is a root commit in the work repository."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path

from ..cache import Cache
from ..git import Git
from ..process import Failure, attempt, capture, say
from ..upstream import PROJECTS, REPOSITORY, SHA256, TAG, VERSION
from . import debian, sources

BASE = "refs/tags/base"
# The value of --llvm that stands for the release itself.
DEFAULT = "default"


def open_repository(cache: Cache) -> Git:
    cache.work.mkdir(exist_ok=True)
    git = Git(cache.work)
    if not git.resolve(BASE):
        capture(
            ["git", "init", "--quiet", "--template=", "--initial-branch=series", cache.work],
            env={k: v for k, v in git.env.items() if k not in ("GIT_DIR", "GIT_WORK_TREE")},
        )
        # These also hold for the user's own git commands in the work tree.
        git("config", "core.autocrlf", "false")
        git("config", "gc.auto", "0")
    return git


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:20]


class Bases:
    """Finds the commits that can serve as the base. It never moves the tag."""

    def __init__(self, cache: Cache, git: Git) -> None:
        self.cache, self.git = cache, git

    def origin(self, commit: str) -> str:
        """Return what --llvm named to get a base, or nothing for the release itself."""
        return self.cache.recall(f"origin-{commit}")

    def fits(self, tree: str) -> bool:
        return bool(tree) and sources.version_of(self.git, tree) == VERSION

    def describe(self, commit: str) -> str:
        if origin := self.origin(commit):
            return f"LLVM {VERSION} from {origin} (--llvm {DEFAULT} returns to the release)"
        return f"the release {TAG}"

    def read_once(self, identity: str, read: Callable[[], str]) -> str:
        """Return the tree that `read` gives, or gave for the same identity."""
        ref = f"refs/series/sources/{digest(identity, PROJECTS)}"
        if not self.git.resolve(ref):
            self.cache.require_space(1 if self.git.resolve(BASE) else 5, "the source")
            self.git("update-ref", ref, self.git.commit(read(), None, b"source\n"))
        return self.git.resolve(f"{ref}^{{tree}}")

    def revision(self, repository: str, name: str) -> str:
        """Return the tree of a revision, or nothing if the repository lacks it."""
        if not (found := sources.find_revision(self.git, repository, name)):
            return ""
        return self.read_once(found, lambda: sources.read_revision(self.git, repository, name))

    def download(self) -> str:
        try:
            tarball = debian.get_tarball(self.cache)
        except Failure as failure:
            from_debian = f"Debian's {debian.TARBALL}: {failure}"
        else:
            return sources.read_archive(self.git, tarball)
        say(f"Cannot get {from_debian}")
        try:
            return sources.read_revision(self.git, REPOSITORY, f"refs/tags/{TAG}")
        except Failure as failure:
            raise Failure(
                f"cannot get LLVM {VERSION}. These were tried:\n  {from_debian}\n"
                f"  the tag {TAG} of {REPOSITORY}: {failure}\n"
                "Pass --llvm with a checkout, a source archive or a git URL."
            ) from None

    def from_git(self, repository: str, name: str) -> tuple[str, str]:
        """Return a tree and its origin. HEAD gives way to the tag if it is another version."""
        tree = self.revision(repository, name or "HEAD")
        if not name and not self.fits(tree) and (tagged := self.revision(repository, TAG)):
            say(f"HEAD of {repository} is not LLVM {VERSION}, so its tag {TAG} is used")
            return tagged, f"{repository}#{TAG}"
        if not tree:
            raise Failure(f"{repository} has no branch or tag {name or TAG}")
        if not name and Path(repository, ".git").exists():
            status = ["git", "--no-optional-locks", "-C", repository, "status", "-suno"]
            environment = {k: v for k, v in os.environ.items() if not k.startswith("GIT_")}
            if attempt(status, env=environment).stdout:
                say(f"The uncommitted edits in {repository} are left out; commit them to use them")
        return tree, f"{repository}#{name or 'HEAD'}"

    def read(self, source: str) -> tuple[str, str]:
        """Return the tree that --llvm names, and its origin."""
        if source == DEFAULT:
            return self.read_once(SHA256, self.download), ""
        place, _, name = (source, "", "") if Path(source).exists() else source.partition("#")
        if not Path(place).exists():
            return self.from_git(place, name)
        path = Path(place).resolve()
        if path.is_dir() and path.is_relative_to(self.cache.root):
            raise Failure(f"--llvm names {path}, which is in the cache and would be overwritten")
        if name or (path / ".git").exists() or (path / "HEAD").exists():
            return self.from_git(str(path), name)
        if path.is_dir():
            index = self.cache.root / f"source-{digest(str(path))}.index"
            return sources.read_directory(self.git, path, index), str(path)
        identity = f"{path} {path.stat().st_size} {path.stat().st_mtime_ns}"
        return self.read_once(identity, lambda: sources.read_archive(self.git, path)), str(path)

    def named(self, source: str) -> str:
        tree, origin = self.read(source)
        if (version := sources.version_of(self.git, tree)) != VERSION:
            found = f"LLVM {version}" if version else "not a recent llvm-project"
            raise Failure(f"wrong base version: {source} is {found}, and the series needs {TAG}")
        commit = self.git.commit(tree, None, f"{TAG}\n".encode())
        self.cache.note(f"origin-{commit}", origin)
        return commit

    def standing(self, proven: list[str]) -> str:
        """Return the base for a run without --llvm, given those that the series applied to.

        What --llvm named stays only if it is one of those.
        """
        current = self.git.resolve(BASE)
        if self.fits(current) and (current in proven or not self.origin(current)):
            return current
        if self.fits(current):
            say(f"The series has not applied to {self.origin(current)}, so that base is dropped")
        return next(filter(self.fits, proven), "") or self.named(DEFAULT)
