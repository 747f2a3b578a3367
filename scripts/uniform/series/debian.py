"""Downloads Debian's source package of LLVM, without changing the machine's apt settings."""

import hashlib
import shutil
from pathlib import Path

from ..cache import Cache
from ..process import Failure, capture, say, stream, text

VERSION = "22.1.8"
SOURCE_PACKAGE = "llvm-toolchain-22"
TARBALL = f"{SOURCE_PACKAGE}_{VERSION}.orig.tar.xz"
SHA256 = "b49b9277aef97616320b2da259e1f8174c65b0ce2fbe2e8629644a97693402fe"
SUITE = "trixie"
OTHERWISE = "pass --llvm with your own llvm-project"


def verify(tarball: Path) -> None:
    """Set aside a file that is not the pinned one, so that the next run downloads it again."""
    with tarball.open("rb") as file:
        actual = hashlib.file_digest(file, "sha256").hexdigest()
    if actual != SHA256:
        rejected = tarball.replace(tarball.with_name(tarball.name + ".rejected"))
        raise Failure(
            f"wrong checksum: {TARBALL} has SHA-256 {actual}, not {SHA256}. It may have been cut "
            f"short, and is now {rejected}. Run the command again, or {OTHERWISE}."
        )


def find_mirror() -> str:
    if shutil.which("apt-get"):
        query = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
        if mirrors := text(capture(query)).split():
            return mirrors[0]
    raise Failure(f"apt knows no Debian mirror. On Debian run `apt-get update`, or {OTHERWISE}.")


def download(cache: Cache) -> None:
    mirror = find_mirror()
    state = cache.downloads / "apt"
    for directory in ("lists/partial", "parts"):
        (state / directory).mkdir(parents=True, exist_ok=True)
    keyring = "/usr/share/keyrings/debian-archive-keyring.gpg"
    (state / "sources.list").write_text(f"deb-src [signed-by={keyring}] {mirror} {SUITE} main\n")
    settings = {
        "Dir::Etc::SourceList": state / "sources.list",
        "Dir::Etc::SourceParts": state / "parts",
        "Dir::State::Lists": state / "lists",
        "Dir::Cache": state,
    }
    apt = ["apt-get", *(f"--option={name}={value}" for name, value in settings.items())]

    say(f"Downloading {TARBALL}")
    failure = f"could not download {TARBALL}. Run the command again, or {OTHERWISE}."
    stream([*apt, "update"], failure)
    # apt resumes a cut download in its own directory; only a whole one is moved out.
    stream([*apt, "source", "--download-only", "--tar-only", SOURCE_PACKAGE], failure, cwd=state)
    if not (state / TARBALL).exists():
        raise Failure(f"Debian {SUITE} no longer has LLVM {VERSION}; {OTHERWISE}")
    (state / TARBALL).replace(cache.downloads / TARBALL)


def get_tarball(cache: Cache) -> Path:
    tarball = cache.downloads / TARBALL
    if not tarball.exists():
        cache.require_space(6, "the source")
        download(cache)
    verify(tarball)
    return tarball
