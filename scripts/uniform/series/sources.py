"""Stores an llvm-project in the work repository, from an archive, a directory or git.

Each reader returns a tree with the top-level files and the projects that we build.
"""

import lzma
import os
import re
import subprocess
import tarfile
import zlib
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import IO

from ..git import EMAIL, NAME, Git
from ..process import Failure, attempt, capture, complaint, say, text
from ..upstream import PROJECTS

INCOMING = "refs/series/incoming"
VERSION_FILE = "cmake/Modules/LLVMVersion.cmake"


def version_of(git: Git, tree: str) -> str:
    """Return the version of LLVM in a tree or commit, or nothing."""
    content = text(git.attempt("cat-file", "blob", f"{tree}:{VERSION_FILE}").stdout)
    return ".".join(re.findall(r"set\(LLVM_VERSION_(?:MAJOR|MINOR|PATCH) (\d+)\)", content))


def without_other_projects(git: Git, tree: str) -> str:
    # An entry is "MODE TYPE ID\tNAME", and the modes of regular files start with 100.
    kept = [
        entry
        for entry in git.paths("ls-tree", tree)
        if entry.startswith("100") or entry.partition("\t")[2] in PROJECTS
    ]
    return git("mktree", "-z", stdin=b"".join(os.fsencode(entry) + b"\0" for entry in kept))


def may_be_kept(path: PurePosixPath) -> bool:
    """Whether we need this member of an archive, which may have one directory around it all."""
    is_wanted = len(path.parts) <= 2 or not set(path.parts[:2]).isdisjoint(PROJECTS)
    return is_wanted and ".git" not in path.parts


def write_import_stream(archive: tarfile.TarFile, out: IO[bytes]) -> None:
    out.write(f"commit {INCOMING}\ncommitter {NAME} <{EMAIL}> 0 +0000\ndata 0\n".encode())
    for count, member in enumerate(archive, 1):
        if count % 25000 == 0:
            say(f"  {count} files")
        path = PurePosixPath(member.name)
        if path.is_absolute() or ".." in path.parts:
            raise tarfile.ReadError(f"{member.name} lies outside it")
        if not may_be_kept(path):
            continue
        if member.issym():
            mode, content = b"120000", os.fsencode(member.linkname)
        elif file := archive.extractfile(member):
            mode, content = b"100755" if member.mode & 0o100 else b"100644", file.read()
        else:
            continue
        name = re.sub(rb'["\\\n]', lambda match: b"\\%03o" % match[0][0], os.fsencode(path))
        out.write(b'M %s inline "%s"\ndata %d\n' % (mode, name, len(content)))
        out.write(content)
    out.write(b"done\n")


def read_archive(git: Git, path: Path) -> str:
    if not tarfile.is_tarfile(path):
        raise Failure(f"{path} is not a .tar, .tar.gz, .tar.bz2 or .tar.xz archive; unpack it")
    say(f"Reading {path}")
    command = ["git", "-c", "pack.compression=1", "fast-import", "--quiet", "--force", "--done"]
    # If git dies, its own message is the one to show.
    with (
        suppress(BrokenPipeError),
        subprocess.Popen(command, stdin=subprocess.PIPE, env=git.env, cwd=git.cwd) as importer,
        tarfile.open(path) as archive,
    ):
        assert importer.stdin is not None
        try:
            write_import_stream(archive, importer.stdin)
        except (tarfile.TarError, EOFError, KeyError, lzma.LZMAError, zlib.error) as error:
            importer.kill()
            importer.communicate()
            raise Failure(f"{path} is damaged: {error}") from None
    if importer.wait():
        raise Failure(f"git could not store the source in {git.repository}")
    tops = ["", *git.paths("ls-tree", "-d", "--name-only", INCOMING)]
    top = next((top for top in tops if version_of(git, git.resolve(f"{INCOMING}:{top}"))), "")
    return without_other_projects(git, git.resolve(f"{INCOMING}:{top}"))


def read_directory(git: Git, directory: Path, index: Path) -> str:
    """The index lets a later run read only the files that have changed."""
    if not (directory / VERSION_FILE).is_file():
        raise Failure(f"{directory} is not an llvm-project: it has no {VERSION_FILE}")
    say(f"Reading {directory}")
    # Only a run that was killed can have left this; we hold the cache's lock.
    index.with_name(index.name + ".lock").unlink(missing_ok=True)
    source = git.using(GIT_WORK_TREE=str(directory), GIT_INDEX_FILE=str(index))
    with git.scratch() as scratch:
        (scratch / "others").write_text("/*/\n" + "".join(f"!/{name}/\n" for name in PROJECTS))
        source("-c", f"core.excludesFile={scratch / 'others'}", "add", "--all")
    return without_other_projects(git, source("write-tree"))


def user_environment(git: Git) -> dict[str, str]:
    """The user's settings may hold the proxy or the credentials."""
    own = {name: git.env[name] for name in ("GIT_DIR", "GIT_WORK_TREE")}
    return {k: v for k, v in os.environ.items() if k != "GIT_INDEX_FILE"} | own


def find_revision(git: Git, repository: str, name: str) -> str:
    """Return what HEAD, a tag or a branch of a repository stands for, or nothing."""
    result = attempt(["git", "ls-remote", "--", repository, name], env=user_environment(git))
    if result.returncode:
        raise Failure(f"cannot read {repository}: {complaint(result)}")
    found = {ref: value for value, ref in map(str.split, text(result.stdout).splitlines())}
    return next(filter(None, (found.get(x + name) for x in ("", "refs/tags/", "refs/heads/"))), "")


def read_revision(git: Git, repository: str, name: str) -> str:
    say(f"Fetching {name} of {repository}")
    fetch = ["git", "fetch", "--quiet", "--no-tags", "--depth=1", "--", repository, name]
    capture(fetch, env=user_environment(git))
    return without_other_projects(git, "FETCH_HEAD")
