"""The directory outside the checkout that holds sources and objects."""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .process import Failure

CACHE_VARIABLE = "LLVM_UNIFORMITY_CACHE"
# A directory with this file is ours to write in.
MARKER = ".llvm-uniformity-cache"


def write_atomically(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".partial")
    partial.write_bytes(content)
    partial.replace(path)


class Cache:
    def __init__(self, root: Path) -> None:
        self.root = root
        # The git repository in which the patches are commits. People edit here.
        self.work = root / "work"
        # What is compiled. A file here is touched only when its content changes.
        self.src = root / "src"
        self.obj = root / "obj"
        self.bin = self.obj / "bin"
        self.downloads = root / "downloads"

    def variant(self, name: str) -> "Cache":
        """Return the place of a build with other settings. It shares the work tree."""
        variant = Cache(self.root / name)
        variant.work, variant.downloads = self.work, self.downloads
        variant.root.mkdir(exist_ok=True)
        return variant

    def recall(self, name: str) -> str:
        """Return what an earlier run noted under this name, or nothing."""
        path = self.root / "state" / name
        return os.fsdecode(path.read_bytes()) if path.exists() else ""

    def note(self, name: str, value: str) -> None:
        write_atomically(self.root / "state" / name, os.fsencode(value))

    def require_space(self, gibibytes: int, purpose: str) -> None:
        free = shutil.disk_usage(self.root).free / 2**30
        if free < gibibytes:
            raise Failure(
                f"not enough disk space: {purpose} needs {gibibytes} GiB in {self.root}, "
                f"which has {free:.1f}. Free some, or choose another place with --cache."
            )


def default_location() -> Path:
    if chosen := os.environ.get(CACHE_VARIABLE):
        return Path(chosen)
    # The XDG specification says to ignore a relative path.
    xdg = Path(os.environ.get("XDG_CACHE_HOME", ""))
    return (xdg if xdg.is_absolute() else Path.home() / ".cache") / "llvm-uniformity"


def is_cache(root: Path) -> bool:
    """The first release wrote no marker, so its caches are known by what it did write."""
    signs = ([MARKER], ["state/base-source", "work/.git"], ["state/cmake", "cmake/BuildTime.cmake"])
    if any(all((root / name).exists() for name in sign) for sign in signs):
        return True
    # Its first run may have stopped before it had a base.
    inside = {path.relative_to(root).as_posix() for x in ("*", "work/*") for path in root.glob(x)}
    has_commits = any(root.glob("work/.git/refs/heads/*")) or any(root.glob("work/.git/packed-*"))
    return inside - {"downloads"} == {"lock", "work", "work/.git"} and not has_commits


def claim(root: Path) -> None:
    if root.exists() and not root.is_dir():
        raise Failure(f"{root} cannot be the cache, as it is not a directory")
    root.mkdir(parents=True, exist_ok=True)
    others = sorted(path.name for path in root.iterdir() if path.name != "lost+found")
    if others and not is_cache(root):
        raise Failure(
            f"{root} is neither empty nor a cache of these scripts: it holds {others[0]}. "
            "Choose a new or empty directory with --cache."
        )
    (root / MARKER).touch()


@contextmanager
def open_cache(location: Path | None) -> Iterator[Cache]:
    """Hold the cache for one run. If that is killed, its programs hold it until they end."""
    root = (location or default_location()).resolve()
    claim(root)
    with (root / "lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Failure(
                f"another run, or a program that it started, is using {root}. Wait for it, or "
                "choose another --cache."
            ) from None
        os.set_inheritable(lock.fileno(), True)
        try:
            yield Cache(root)
        finally:
            # A daemon that a compiler cache started would otherwise keep the lock.
            fcntl.flock(lock, fcntl.LOCK_UN)
