"""Unpacks pinned files of Debian's pool into the cache. Nothing is installed."""

import re
import tempfile
from pathlib import Path, PurePosixPath

from ..process import Failure, attempt, capture, complaint, say
from ..series.debian import APT_HELPER, find_mirror

ARCHIVE_SUFFIX = re.compile(r"(\.deb|(\.orig)?\.tar\.\w+)$")


def download(pool_path: str, sha256: str, destination: Path) -> None:
    address = f"{find_mirror().rstrip('/')}/pool/main/{pool_path}"
    say(f"Downloading {address}")
    result = attempt([APT_HELPER, "download-file", address, destination, f"SHA256:{sha256}"])
    if result.returncode:
        errors = [line for line in complaint(result).splitlines() if line.startswith("E: ")]
        raise Failure(errors[0].removeprefix("E: ") if errors else complaint(result))


def unpacked(downloads: Path, pool_path: str, sha256: str) -> Path:
    """Return the files of a package or tarball under pool/main/, which is downloaded only once.

    The directory of a package holds `usr`. That of a tarball is the tarball's top directory, if it
    has just one.
    """
    name = PurePosixPath(pool_path).name
    directory = downloads / ARCHIVE_SUFFIX.sub("", name)
    if directory.exists():
        return directory
    downloads.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=downloads) as scratch:
        archive, files = Path(scratch, name), Path(scratch, "files")
        download(pool_path, sha256, archive)
        files.mkdir()
        if archive.suffix == ".deb":
            capture(["dpkg-deb", "--extract", archive, files])
        else:
            capture(["tar", "--extract", "--no-same-owner", "--file", archive, "-C", files])
            entries = list(files.iterdir())
            if len(entries) == 1 and entries[0].is_dir():
                files = entries[0]
        files.rename(directory)
    return directory
