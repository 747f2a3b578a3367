"""Finds the programs that the commands need, and installs missing ones."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from .cache import Cache
from .process import Failure, attempt, say, stream

# Debian packages, each with a program or a file that shows that it is installed.
FOR_SOURCES = {"git": "git"}
FOR_BUILD = FOR_SOURCES | {
    "cmake": "cmake",
    "ninja-build": "ninja",
    "clang-22": "clang++-22",
    "lld-22": "ld.lld-22",
    "llvm-22": "llvm-tblgen-22",
    "clang-tools-22": "clang-tblgen-22",
}
FOR_TEST = FOR_BUILD | {
    "clang-format-22": "clang-format-22",
    "clang-tidy-22": "clang-tidy-22",
    "mypy": "mypy",
}
FOR_RELEASE = {"zlib1g-dev": "/usr/include/zlib.h", "libzstd-dev": "/usr/include/zstd.h"}
FOR_COUNTING = {"valgrind": "valgrind"}
FOR_PLOT = {"gnuplot-nox": "gnuplot"}
FOR_WARNINGS = {"g++": "g++"}


def is_present(sign: str) -> bool:
    return Path(sign).exists() if Path(sign).is_absolute() else bool(shutil.which(sign))


def ensure(packages: Mapping[str, str]) -> None:
    missing = [package for package, sign in packages.items() if not is_present(sign)]
    if not missing:
        return
    advice = f"install these Debian packages, or their equivalents: {' '.join(missing)}"
    if not Path("/etc/debian_version").exists() or not shutil.which("apt-get"):
        raise Failure(advice)
    sudo = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if sudo and (not shutil.which("sudo") or attempt([*sudo, "true"]).returncode):
        raise Failure(f"as root, {advice}")

    say(f"Installing {' '.join(missing)}")
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
    stream([*apt, "update"], f"apt-get update failed; {advice}")
    stream([*apt, "install", "-y", "--no-install-recommends", *missing], f"apt failed; {advice}")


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
