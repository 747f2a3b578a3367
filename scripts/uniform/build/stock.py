"""Finds or unpacks an unpatched LLVM of the series' major version, to compare with."""

import argparse
import os
import re
import shutil
from pathlib import Path

from .. import packages
from ..cache import Cache, default_location
from ..process import Failure, attempt, capture, say, stream, text
from ..series import debian
from ..upstream import MAJOR

# The only suite of Debian that has this version.
SUITE = "sid"
PACKAGES = [f"{name}-{MAJOR}" for name in ("clang", "lld", "llvm")]
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
ADVICE = (
    f"On Debian, scripts/stock unpacks LLVM {MAJOR} into the cache. Elsewhere, pass --stock with "
    f"the bin directory of any build or release of LLVM {MAJOR}."
)


def add_option(parser: argparse.ArgumentParser, purpose: str) -> None:
    parser.add_argument(
        "--stock",
        type=Path,
        metavar="DIR",
        help=f"where the programs of stock LLVM {MAJOR} are, {purpose} "
        "(default: those that scripts/stock unpacked)",
    )


def version(program: Path) -> str:
    """Return the version that a program of LLVM reports, or nothing if it does not run."""
    try:
        match = re.search(r"version (\d+\.\S+)", text(attempt([program, "--version"]).stdout))
    except OSError:
        return ""
    return match[1] if match else ""


def is_same_major(program: Path) -> bool:
    return version(program).partition(".")[0] == MAJOR


def unpacked(cache: Path | None = None) -> Path | None:
    tools = (cache or default_location()).resolve() / "stock/bin"
    return tools if is_same_major(tools / "clang") else None


def require(chosen: Path | None, cache: Path | None = None) -> Path:
    """Return the directory that --stock names, or else the unpacked one."""
    if not (tools := chosen or unpacked(cache)):
        raise Failure(f"this needs stock LLVM {MAJOR}. {ADVICE}")
    tools = (tools / "bin" if (tools / "bin").is_dir() else tools).absolute()
    for name in ("clang", "opt", "llc"):
        if not is_same_major(tools / name):
            raise Failure(f"{tools} has no {name} of LLVM {MAJOR}. {ADVICE}")
    return tools


def download(state: Path) -> list[Path]:
    """Have apt fetch the packages and all that they need, as for an empty machine."""
    for directory in ("lists/partial", "archives/partial", "parts"):
        (state / directory).mkdir(parents=True)
    (state / "status").touch()
    try:
        source = f"deb [signed-by={KEYRING}] {debian.find_mirror()} {SUITE} main\n"
    except Failure as error:
        raise Failure(f"{error}. {ADVICE}") from None
    (state / "sources.list").write_text(source)
    settings = {
        "Dir::Etc::SourceList": state / "sources.list",
        "Dir::Etc::SourceParts": state / "parts",
        "Dir::Etc::Preferences": os.devnull,
        "Dir::Etc::PreferencesParts": state / "parts",
        "Dir::State": state,
        "Dir::State::Lists": state / "lists",
        "Dir::State::Status": state / "status",
        "Dir::Cache": state,
        "Acquire::Languages": "none",
        "Debug::NoLocking": "true",
    }
    # This comes in place of the machine's settings, whose hooks would clean up its own packages.
    own = capture(["apt-config", "dump", "Acquire"])
    lines = "".join(f'{name} "{value}";\n' for name, value in settings.items())
    (state / "apt.conf").write_bytes(
        own + os.fsencode(f'{lines}Dir::Etc::Parts "{state}/parts";\n')
    )
    environment = os.environ | {"APT_CONFIG": str(state / "apt.conf")}
    failure = f"apt could not download {', '.join(PACKAGES)} from Debian {SUITE}"
    fetch = ["install", "--download-only", "--no-install-recommends", *PACKAGES]
    for arguments in (["update"], fetch):
        stream(["apt-get", "-qq", *arguments], failure, env=environment)
    return sorted((state / "archives").glob("*.deb"))


def use_own_libraries(root: Path, llvm: Path) -> None:
    """The programs need a newer C library than the machine has."""
    libraries = next(root.glob("usr/lib/*/libc.so.6")).parent
    search = ["--force-rpath", "--set-rpath", f"{libraries}:{llvm / 'lib'}"]
    loader = ["--set-interpreter", str(next(libraries.glob("ld-linux*")))]
    shared = [*libraries.glob("libLLVM.so.*"), *llvm.glob("lib/libclang-cpp.so.*")]
    for library in {path.resolve() for path in shared}:
        if library.is_relative_to(root):
            capture(["patchelf", *search, library])
    for program in llvm.glob("bin/*"):
        query: list[str | Path] = ["patchelf", "--print-interpreter", program]
        if not program.is_symlink() and not attempt(query).returncode:
            capture(["patchelf", *loader, *search, program])


def unpack(cache: Cache) -> Path:
    """Return the directory of the programs. Nothing is installed on the machine."""
    if tools := unpacked(cache.root):
        return tools
    cache.require_space(2, "stock LLVM")
    place = cache.root / "stock"
    shutil.rmtree(place, ignore_errors=True)
    say(f"Downloading {', '.join(PACKAGES)}")
    archives = download(place / "apt")
    packages.ensure(packages.FOR_STOCK)
    say(f"Unpacking {len(archives)} packages")
    for archive in archives:
        capture(["dpkg-deb", "--extract", archive, place / "root"])
    shutil.rmtree(place / "apt")
    llvm = place / f"root/usr/lib/llvm-{MAJOR}"
    use_own_libraries(place / "root", llvm)
    (place / "bin").symlink_to(llvm / "bin")
    return require(place / "bin")
