"""Compiles a git tree with CMake and Ninja."""

import json
import os
import time
from collections.abc import Iterable, Mapping
from pathlib import Path

from ..cache import Cache, is_cache, write_atomically
from ..git import Git
from ..process import Failure, capture, say, stream, text
from ..series.base import BASE
from ..series.patches import blob_id
from . import host

Settings = dict[str, str | Path]

TUNING = Path(__file__).resolve().parents[2] / "cmake" / "BuildTime.cmake"
TARGETS = ("X86", "AMDGPU", "NVPTX")
TURNED_OFF = (
    "CLANG_ENABLE_OBJC_REWRITER",
    "CLANG_ENABLE_STATIC_ANALYZER",
    "CLANG_PLUGIN_SUPPORT",
    "LLVM_APPEND_VC_REV",
    "LLVM_ENABLE_BINDINGS",
    "LLVM_ENABLE_LIBEDIT",
    "LLVM_ENABLE_LIBPFM",
    "LLVM_ENABLE_LIBXML2",
    "LLVM_ENABLE_PIC",
    "LLVM_ENABLE_PLUGINS",
    "LLVM_ENABLE_WARNINGS",
    "LLVM_ENABLE_ZLIB",
    "LLVM_ENABLE_ZSTD",
    "LLVM_INCLUDE_BENCHMARKS",
    "LLVM_INCLUDE_EXAMPLES",
)
# The last one changes when the cache is moved.
FIXED = ("CMAKE_C_COMPILER", "CMAKE_CXX_COMPILER", "LLVM_USE_LINKER", "CMAKE_PROJECT_LLVM_INCLUDE")


def keep_edits(cache: Cache, source: Git, tree: str) -> None:
    """Save what someone wrote into cache.src, where checking out a tree would overwrite it."""
    edits = b""
    if source.attempt("update-index", "--refresh").returncode:
        edits = source.raw("diff-files", "--binary", "--diff-filter=M")
    coming = source.paths("diff-index", "--cached", "--name-only", "--diff-filter=D", tree)
    for path in (path for path in coming if (cache.src / path).is_file()):
        if source("hash-object", "--", path) != source.resolve(f"{tree}:{path}"):
            edits += source.attempt("diff", "--no-index", "--binary", os.devnull, path).stdout
    if edits:
        name = f"src-edits-{time.strftime('%Y%m%d-%H%M%S')}-{blob_id(edits)[:8]}.diff"
        write_atomically(cache.root / name, edits)
        say(f"{cache.src} is a copy; edit {cache.work} instead.")
        say(f"Its edits are now in {cache.root / name}")


def sync_sources(cache: Cache, git: Git, tree: str) -> None:
    """Make cache.src hold a tree. Ninja goes by time, so equal files are left untouched."""
    cache.src.mkdir(exist_ok=True)
    index = cache.root / "src.index"
    # Only a run that was killed can have left this; we hold the cache's lock.
    index.with_name("src.index.lock").unlink(missing_ok=True)
    source = git.using(GIT_WORK_TREE=str(cache.src), GIT_INDEX_FILE=str(index))
    if index.exists():
        keep_edits(cache, source, tree)
    else:
        say(f"Checking out {cache.src}")
    source("read-tree", "--reset", "-u", tree)


def quick_settings(cache: Cache, all_targets: bool = False) -> Settings:
    """Return CMake's variables for the build that is quick to make and has assertions."""
    return {
        "CMAKE_BUILD_TYPE": "Release",
        **host.cmake_variables(host.choose(cache)),
        "CMAKE_C_FLAGS_RELEASE": "-O1",
        "CMAKE_CXX_FLAGS_RELEASE": "-O1",
        "CMAKE_EXPORT_COMPILE_COMMANDS": "ON",
        "LLVM_ENABLE_ASSERTIONS": "ON",
        "LLVM_ENABLE_PROJECTS": "clang",
        "LLVM_TARGETS_TO_BUILD": "all" if all_targets else ";".join(TARGETS),
        **dict.fromkeys(TURNED_OFF, "OFF"),
    }


def needs_fresh_start(last: list[str], arguments: list[str]) -> bool:
    """Whether a variable has gone, or one has changed that CMake takes as fixed."""
    names = {argument.partition("=")[0] for argument in arguments}
    changed = {argument.partition("=")[0] for argument in set(last) - set(arguments)}
    return bool(changed - names or changed & {f"-D{name}" for name in FIXED})


def configure(cache: Cache, settings: Settings, extra: list[str] | None = None) -> None:
    """Run CMake if its arguments changed. Without `extra`, the last ones stay in force."""
    # The build refers to a copy, so that it does not depend on the checkout's path or times.
    copy = cache.root / "cmake" / TUNING.name
    if not copy.exists() or copy.read_bytes() != TUNING.read_bytes():
        write_atomically(copy, TUNING.read_bytes())

    previous = json.loads(cache.recall("cmake-extra") or "[]")
    extra = previous if extra is None else extra
    variables = settings | {"CMAKE_PROJECT_LLVM_INCLUDE": copy}
    arguments = [f"-D{name}={value}" for name, value in variables.items()] + extra
    noted = cache.recall("cmake")
    last = json.loads(noted) if noted not in ("", "failed") else []
    if (
        (cache.obj / "build.ninja").exists()
        and sorted(last) == sorted(arguments)
        and extra == previous
    ):
        return
    if not cache.obj.exists():
        cache.require_space(6, "the build")
    # CMake remembers variables, even those of a run that failed.
    if extra != previous or noted == "failed" or needs_fresh_start(last, arguments):
        (cache.obj / "CMakeCache.txt").unlink(missing_ok=True)
    cache.note("cmake", "failed")
    say(f"Configuring with {settings['CMAKE_CXX_COMPILER']}")
    places = ["-S", str(cache.src / "llvm"), "-B", str(cache.obj)]
    stream(["cmake", *places, "-G", "Ninja", "--log-level=WARNING", *arguments], "CMake failed")
    cache.note("cmake-extra", json.dumps(extra))
    cache.note("cmake", json.dumps(arguments))


def compile_targets(
    cache: Cache, targets: Iterable[str], jobs: int, environment: Mapping[str, str] | None = None
) -> None:
    try:
        stream(
            ["ninja", "-C", cache.obj, f"-j{jobs}", *targets],
            "the build failed; the first error is above",
            env={"NINJA_STATUS": "[%f/%t, %es] ", **os.environ, **(environment or {})},
        )
    except Failure:
        cache.require_space(1, "the rest of the build")
        raise


def known_targets(cache: Cache) -> set[str]:
    listing = text(capture(["ninja", "-C", cache.obj, "-t", "targets", "all"]))
    return {line.partition(":")[0] for line in listing.splitlines()}


def link_build_directory(cache: Cache, project: Path) -> None:
    link = project / "build"
    # The cache that it points into may have been moved or deleted.
    target = link.readlink() if link.is_symlink() else None
    if target and target.name == "obj" and (not link.exists() or is_cache(link.resolve().parent)):
        link.unlink()
    elif target or link.exists():
        raise Failure(f"{link} is in the way of the link to the build; move it")
    link.symlink_to(cache.obj)


def build_toolchain(
    cache: Cache,
    git: Git,
    tree: str,
    project: Path,
    jobs: int,
    extra: list[str] | None = None,
    all_targets: bool = False,
) -> None:
    link_build_directory(cache, project)
    sync_sources(cache, git, tree)
    configure(cache, quick_settings(cache, all_targets), extra)
    tools = ["opt", "llc", "clang"]
    if (cache.src / "llvm/tools/llvm-wave-check/llvm-wave-check.cpp").exists():
        tools.append("llvm-wave-check")
    compile_targets(cache, tools, jobs)


def build_base(patched: Cache, git: Git, settings: Settings, jobs: int) -> Cache:
    """Build opt and llc without the series, with the settings of a patched build."""
    place = patched.variant("base")
    sync_sources(place, git, BASE)
    # These only name and install the patched tools.
    same = {
        name: value
        for name, value in settings.items()
        if not name.startswith(("LLVM_FORCE_VC_", "LLVM_DISTRIBUTION_", "CMAKE_INSTALL_"))
    }
    configure(place, same, json.loads(patched.recall("cmake-extra") or "[]"))
    compile_targets(place, ["opt", "llc"], jobs)
    return place
