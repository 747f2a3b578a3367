"""Puts unpatched LLVM into the work repository, as a root commit with the tag `base`."""

import os
import re
import subprocess
import tarfile
from contextlib import suppress
from pathlib import Path
from typing import IO

from ..cache import Cache
from ..git import EMAIL, NAME, Git
from ..process import Failure, attempt, capture, complaint, say, text
from . import debian

BASE = "refs/tags/base"
TAG = f"llvmorg-{debian.VERSION}"
INCOMING = "refs/series/incoming"
VERSION_FILE = "cmake/Modules/LLVMVersion.cmake"
# Debian adds this directory to the monorepo.
NOT_LLVM = "integration-test-suite/"


def open_repository(cache: Cache) -> Git:
    cache.work.mkdir(exist_ok=True)
    git = Git(cache.work)
    if not git.resolve(BASE):
        capture(
            ["git", "init", "--quiet", "--template=", "--initial-branch=series", cache.work],
            env={k: v for k, v in git.env.items() if k not in ("GIT_DIR", "GIT_WORK_TREE")},
        )
        # These also hold for the user's own git commands in the work tree.
        git("config", "core.autocrlf", "false")
        git("config", "gc.auto", "0")
    return git


def write_import_stream(tarball: Path, out: IO[bytes]) -> None:
    out.write(f"commit {INCOMING}\ncommitter {NAME} <{EMAIL}> 0 +0000\ndata 0\n".encode())
    with tarfile.open(tarball, "r|xz") as archive:
        for count, member in enumerate(archive, 1):
            if count % 25000 == 0:
                say(f"  {count} files")
            path = member.name.partition("/")[2]
            if member.isdir() or path.startswith(NOT_LLVM):
                continue
            if member.issym():
                mode, content = b"120000", os.fsencode(member.linkname)
            else:
                file = archive.extractfile(member)
                assert file is not None
                mode, content = b"100755" if member.mode & 0o100 else b"100644", file.read()
            out.write(b"M %s inline %s\ndata %d\n" % (mode, os.fsencode(path), len(content)))
            out.write(content)
    out.write(b"done\n")


def read_tarball(git: Git, tarball: Path) -> str:
    say(f"Reading {tarball.name}")
    command = ["git", "-c", "pack.compression=1", "fast-import", "--quiet", "--force", "--done"]
    # If git dies, its own message is the one to show.
    with (
        suppress(BrokenPipeError),
        subprocess.Popen(command, stdin=subprocess.PIPE, env=git.env, cwd=git.cwd) as importer,
    ):
        assert importer.stdin is not None
        write_import_stream(tarball, importer.stdin)
    if importer.wait():
        raise Failure(f"git could not store the source in {git.repository}")
    return git.resolve(f"{INCOMING}^{{tree}}")


def read_directory(git: Git, directory: Path) -> str:
    if not (directory / VERSION_FILE).is_file():
        raise Failure(f"{directory} is not an llvm-project: it has no {VERSION_FILE}")
    check_version(str(directory), (directory / VERSION_FILE).read_bytes())
    say(f"Reading {directory}")
    with git.private_index("--empty") as index:
        index.using(GIT_WORK_TREE=str(directory))("add", "--all")
        return index("write-tree")


def fetch(git: Git, source: str) -> str:
    """Fetch the release tag, or HEAD if there is none."""
    say(f"Fetching {source}")
    # The user's settings may hold the proxy or the credentials.
    env = os.environ | {"GIT_DIR": git.env["GIT_DIR"], "GIT_WORK_TREE": git.env["GIT_WORK_TREE"]}
    listing = attempt(["git", "ls-remote", "--", source, f"refs/tags/{TAG}"], env=env)
    if listing.returncode:
        raise Failure(f"cannot read {source}: {complaint(listing)}")
    wanted = f"refs/tags/{TAG}" if listing.stdout else "HEAD"
    capture(["git", "fetch", "--quiet", "--no-tags", "--depth=1", "--", source, wanted], env=env)
    return git.resolve("FETCH_HEAD^{tree}")


def check_version(source: str, version_file: bytes) -> None:
    parts = re.findall(r"set\(LLVM_VERSION_(?:MAJOR|MINOR|PATCH) (\d+)\)", text(version_file))
    if (version := ".".join(parts)) != debian.VERSION:
        found = f"LLVM {version}" if version else "not a recent llvm-project"
        raise Failure(f"wrong base version: {source} is {found}, and the series needs {TAG}")


def ensure_base(cache: Cache, source: str | None) -> Git:
    """Return the work repository. A base that it has stays, unless another source is named."""
    git = open_repository(cache)
    if source and Path(source).exists():
        source = str(Path(source).resolve())
    if git.resolve(BASE) and source in (None, cache.recall("base-source")):
        return git

    if source is None:
        tree = read_tarball(git, debian.get_tarball(cache))
    elif Path(source).is_dir() and not any((Path(source) / x).exists() for x in (".git", "HEAD")):
        tree = read_directory(git, Path(source))
    else:
        tree = fetch(git, source)
    check_version(source or debian.TARBALL, git.attempt("show", f"{tree}:{VERSION_FILE}").stdout)
    git("update-ref", BASE, git.commit(tree, None, f"{TAG}\n".encode()))
    cache.note("base-source", source or "")
    return git
