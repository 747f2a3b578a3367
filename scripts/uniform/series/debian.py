"""Downloads Debian's source package of LLVM from the mirror that apt uses."""

import hashlib
import shutil
import tempfile
from pathlib import Path

from ..cache import Cache
from ..process import Failure, attempt, complaint, say, text
from ..upstream import MAJOR, SHA256, VERSION

SOURCE_PACKAGE = f"llvm-toolchain-{MAJOR}"
TARBALL = f"{SOURCE_PACKAGE}_{VERSION}.orig.tar.xz"
# It downloads with apt's proxy and credentials, and needs no package index.
APT_HELPER = "/usr/lib/apt/apt-helper"


def find_mirror() -> str:
    if shutil.which("apt-get"):
        query = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
        if mirrors := text(attempt(query).stdout).split():
            return mirrors[0]
    raise Failure("this machine has no Debian mirror, or has not run `apt-get update`")


def is_pinned(tarball: Path) -> bool:
    with tarball.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == SHA256


def get_tarball(cache: Cache) -> Path:
    tarball = cache.downloads / TARBALL
    if tarball.exists():
        if is_pinned(tarball):
            return tarball
        rejected = tarball.replace(tarball.with_name(f"{TARBALL}.rejected"))
        say(f"{TARBALL} has the wrong checksum, and is now {rejected}")

    address = f"{find_mirror().rstrip('/')}/pool/main/l/{SOURCE_PACKAGE}/{TARBALL}"
    say(f"Downloading {address}")
    cache.downloads.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache.downloads) as directory:
        partial = Path(directory, TARBALL)
        result = attempt([APT_HELPER, "download-file", address, partial, f"SHA256:{SHA256}"])
        if result.returncode:
            errors = [line for line in complaint(result).splitlines() if line.startswith("E: ")]
            raise Failure(errors[0].removeprefix("E: ") if errors else complaint(result))
        return partial.replace(tarball)
