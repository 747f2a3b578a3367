"""Finds the programs that the commands need, and installs missing ones where it knows how."""

import os
import platform
import shutil
from collections.abc import Collection, Mapping
from pathlib import Path

from .cache import Cache
from .process import Failure, attempt, say, stream, text

# Packages that every Debian and Ubuntu has, each with a program or a header of its own.
FOR_SOURCES = {"git": "git"}
FOR_BUILD = FOR_SOURCES | {"cmake": "cmake", "ninja-build": "ninja"}
FOR_RELEASE = {"zlib1g-dev": "zlib.h", "libzstd-dev": "zstd.h"}
FOR_COUNTING = {"valgrind": "valgrind"}
FOR_PLOT = {"gnuplot-nox": "gnuplot"}
FOR_STOCK = {"patchelf": "patchelf"}
FOR_TYPES = {"mypy": "mypy"}
GCC = {"g++": "g++"}

# The Clang that compiles LLVM fastest here, and whose formatting and checks the patches follow.
CLANG_VERSION = 22
CLANG = {
    f"clang-{CLANG_VERSION}": f"clang++-{CLANG_VERSION}",
    f"lld-{CLANG_VERSION}": f"ld.lld-{CLANG_VERSION}",
}
CLANG_LINTERS = {name: name for name in (f"clang-{x}-{CLANG_VERSION}" for x in ("format", "tidy"))}
RELEASES_WITH_CLANG = ("bookworm", "trixie")


def system() -> Mapping[str, str]:
    try:
        return platform.freedesktop_os_release()
    except OSError:
        return {}


def is_present(sign: str) -> bool:
    if not sign.endswith(".h"):
        return bool(shutil.which(sign))
    places = ["/usr/include", "/usr/local/include", *os.environ.get("CPATH", "").split(os.pathsep)]
    return any(Path(place, sign).exists() for place in places if place)


def ensure(packages: Mapping[str, str]) -> None:
    missing = {package: sign for package, sign in packages.items() if not is_present(sign)}
    if not missing:
        return
    lack = f"this machine lacks {', '.join(missing.values())}"
    family = f"{system().get('ID')} {system().get('ID_LIKE')}".split()
    if not {"debian", "ubuntu"} & set(family) or not shutil.which("apt-get"):
        raise Failure(f"{lack}; install that with its package manager")
    advice = f"{lack}; as root, run `apt-get install {' '.join(missing)}`"
    sudo = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if sudo and (not shutil.which("sudo") or attempt([*sudo, "true"]).returncode):
        raise Failure(advice)

    say(f"Installing {' '.join(missing)}")
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
    # One dead source makes this fail, though the others may have the packages.
    attempt([*apt, "update"])
    # Its output is captured, as that of `scripts/series import` is only a path.
    result = attempt([*apt, "install", "-y", "--no-install-recommends", *missing])
    if result.returncode:
        raise Failure(f"{advice}. That failed here:\n{text(result.stderr).strip()}")


def offer(packages: Mapping[str, str], releases: Collection[str] | None = None) -> None:
    """Install what the command can do without, on any release or only on these."""
    if releases is None or system().get("VERSION_CODENAME") in releases:
        try:
            ensure(packages)
        except Failure as failure:
            say(f"Going on, although {failure}")


def find_in_conda_forge(cache: Cache, name: str) -> Path | None:
    """Return a program that Debian lacks, installed into the cache if micromamba is at hand."""
    if found := shutil.which(name):
        return Path(found)
    prefix = cache.root / "tools" / name
    program = prefix / "bin" / name
    if not program.exists() and shutil.which("micromamba"):
        say(f"Installing {name}")
        shutil.rmtree(prefix, ignore_errors=True)
        stream(
            ["micromamba", "create", "-q", "-y", "-p", prefix, "-c", "conda-forge", name],
            f"micromamba could not install {name}",
        )
    return program if program.exists() else None
