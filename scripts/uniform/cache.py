"""The directory outside the checkout that holds sources and objects."""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .process import Failure

CACHE_VARIABLE = "LLVM_UNIFORMITY_CACHE"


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


@contextmanager
def open_cache(location: Path | None) -> Iterator[Cache]:
    """Hold the cache for one run. The kernel drops the lock if the run dies."""
    root = (location or default_location()).resolve()
    root.mkdir(parents=True, exist_ok=True)
    with (root / "lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Failure(
                f"another run is using {root}. Wait for it, or choose another --cache."
            ) from None
        yield Cache(root)
