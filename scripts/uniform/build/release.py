"""Builds, installs and packs the optimised toolchain, as a distribution of LLVM."""

import lzma
import os
import platform
import shutil
import tarfile
import tempfile
from pathlib import Path

from .. import packages
from ..cache import Cache
from ..git import NAME, Git
from ..process import Failure, attempt, capture, say, text
from ..upstream import VERSION
from . import builder

# CMake wants a prefix even if nothing is installed. The tools find their files by relative paths.
NO_PREFIX = Path("/opt") / NAME
SUFFIX = ".tar.xz"
HEADERS = Path(__file__).resolve().parents[2] / "include"
COMPONENTS = (
    "clang",
    "clang-resource-headers",
    "lld",
    "opt",
    "llc",
    "llvm-wave-check",
    # What Clang's driver runs for HIP and CUDA.
    "clang-linker-wrapper",
    "clang-nvlink-wrapper",
    "clang-offload-bundler",
    "llvm-link",
    "llvm-objcopy",
    "llvm-offload-binary",
    "llvm-offload-wrapper",
    "offload-arch",
    # Stock versions of these do not know the new intrinsic.
    "llvm-ar",
    "llvm-ranlib",
    "llvm-as",
    "llvm-dis",
)


def settings(
    cache: Cache, revision: str, all_targets: bool, prefix: Path = NO_PREFIX
) -> builder.Settings:
    return builder.quick_settings(cache, all_targets) | {
        "UNOPTIMISED": "none",
        "CMAKE_INSTALL_PREFIX": prefix,
        "CMAKE_C_FLAGS_RELEASE": "-O2 -DNDEBUG",
        "CMAKE_CXX_FLAGS_RELEASE": "-O2 -DNDEBUG",
        "LLVM_ENABLE_ASSERTIONS": "OFF",
        "LLVM_ENABLE_PROJECTS": "clang;lld",
        "LLVM_INCLUDE_TESTS": "OFF",
        # For compressed debug sections, and for --offload-compress.
        "LLVM_ENABLE_ZLIB": "FORCE_ON",
        "LLVM_ENABLE_ZSTD": "FORCE_ON",
        "LLVM_USE_STATIC_ZSTD": "ON",
        # A vendor string would change the start of --version, which programs parse.
        "LLVM_FORCE_VC_REPOSITORY": NAME,
        "LLVM_FORCE_VC_REVISION": revision,
        "LLVM_DISTRIBUTION_COMPONENTS": ";".join(COMPONENTS),
    }


def revision(project: Path, tree: str, is_exported: bool) -> str:
    """Name the checkout's commit, or outside git the patched LLVM tree."""
    git = ["git", "-C", str(project)]
    head = attempt([*git, "rev-parse", "--short=12", "HEAD"])
    if head.returncode or not (project / ".git").exists():
        return f"tree-{tree[:12]}"
    is_clean = is_exported and not capture([*git, "status", "--porcelain", "--", "patches"])
    return text(head.stdout).strip() + ("" if is_clean else "-modified")


def check_writable(directory: Path) -> None:
    """Refuse now what would fail after the build."""
    nearest = next(path for path in (directory, *directory.parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK | os.X_OK):
        raise Failure(f"cannot write into {directory}: {nearest} is not a writable directory")


def check_prefix(prefix: Path) -> None:
    # CMake pastes the prefix into the scripts that it writes.
    if special := set(str(prefix)) & set(';"$\\\n'):
        raise Failure(f"CMake cannot install into {prefix}, whose name has {min(special)!r}")
    check_writable(prefix)
    if taken := [path for name in COMPONENTS if (path := prefix / "bin" / name).exists()]:
        clang = shutil.which(prefix / "bin/clang")
        if not clang or NAME not in text(attempt([clang, "--version"]).stdout):
            raise Failure(f"{taken[0]} is from another toolchain; choose another --prefix")


def archive_path(chosen: Path, revision: str) -> Path:
    if chosen.name.endswith(SUFFIX):
        return chosen.resolve()
    if chosen.suffix in (".gz", ".tgz", ".tar", ".zip", ".zst", ".bz2", ".xz"):
        raise Failure(f"the archive is a {SUFFIX} file, so it cannot be called {chosen.name}")
    return chosen.resolve() / f"{NAME}-{VERSION}-{revision}-{platform.machine()}{SUFFIX}"


def build(
    cache: Cache,
    git: Git,
    tree: str,
    variables: builder.Settings,
    jobs: int,
    extra: list[str] | None = None,
) -> Cache:
    """Build beside the test build, and return the place."""
    packages.ensure(packages.FOR_RELEASE)
    place = cache.variant("release")
    builder.sync_sources(place, git, tree)
    builder.configure(place, variables, extra)
    builder.compile_targets(place, ["distribution"], jobs)
    return place


def install(place: Cache, prefix: Path, jobs: int, root: str = "") -> None:
    # CMake would otherwise go by times, to the second.
    environment = {"DESTDIR": root, "CMAKE_INSTALL_ALWAYS": "1"}
    builder.compile_targets(place, ["install-distribution-stripped"], jobs, environment)
    shutil.copytree(HEADERS, Path(f"{root}{prefix}", "include", NAME), dirs_exist_ok=True)


def package(place: Cache, prefix: Path, archive: Path, jobs: int) -> None:
    """Write the toolchain that was configured for `prefix` into an archive of one directory."""
    top = archive.name.removesuffix(SUFFIX) or NAME

    def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid = member.gid = 0
        member.uname = member.gname = ""
        return member

    archive.parent.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory(dir=place.root) as staging,
        tempfile.TemporaryDirectory(dir=archive.parent) as beside,
    ):
        install(place, prefix, jobs, staging)
        say(f"Writing {archive}")
        partial = Path(beside) / archive.name
        with (
            lzma.open(partial, "wb", preset=1) as file,
            tarfile.open(fileobj=file, mode="w") as out,
        ):
            out.add(Path(staging, *prefix.parts[1:]), top, filter=anonymous)
            out.add(place.src / "llvm/LICENSE.TXT", f"{top}/LICENSE.TXT", filter=anonymous)
        partial.replace(archive)
