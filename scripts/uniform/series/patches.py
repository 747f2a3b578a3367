"""The series as files: patches/, and the copies of new files in llvm/ and clang/."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ..process import Failure

# Stages apply in the order of their names, as `git am patches/*/*.patch` takes them.
STAGE_NAME = re.compile(r"\d+(?:-[a-z0-9]+)+")
MIRRORED = ("llvm", "clang")

# File contents by path, relative to the checkout.
Files = Mapping[str, bytes]


@dataclass(frozen=True)
class Patch:
    stage: str
    name: str
    content: bytes

    @property
    def path(self) -> str:
        return f"patches/{self.stage}/{self.name}"


def read_stages(project: Path) -> list[str]:
    directories = (path for path in (project / "patches").glob("*") if path.is_dir())
    stages = sorted(path.name for path in directories if STAGE_NAME.fullmatch(path.name))
    if not stages:
        raise Failure(f"{project / 'patches'} is missing or has no stage; restore it with git")
    return stages


def read_patches(project: Path) -> list[Patch]:
    patches = []
    for path in sorted((project / "patches").rglob("*.patch")):
        if path.parent.parent != project / "patches" or not STAGE_NAME.fullmatch(path.parent.name):
            raise Failure(f"{path} is in no stage, which is a directory like patches/01-name")
        patches.append(Patch(path.parent.name, path.name, path.read_bytes()))
    return patches


def as_files(patches: list[Patch]) -> dict[str, bytes]:
    return {patch.path: patch.content for patch in patches}


def digest(patches: list[Patch]) -> str:
    total = hashlib.sha256()
    for patch in patches:
        total.update(f"{patch.stage} {len(patch.content)}\n".encode() + patch.content)
    return total.hexdigest()


def read_generated(project: Path) -> dict[str, bytes]:
    """Return every file that an export owns."""
    files = as_files(read_patches(project))
    for top in MIRRORED:
        for path in (project / top).rglob("*"):
            if path.is_file():
                files[path.relative_to(project).as_posix()] = path.read_bytes()
    return files


def write_generated(project: Path, files: Files) -> int:
    """Make these the generated files, and return how many changed.

    New contents are written in full before any old file goes, so a full disk loses nothing.
    """
    old = read_generated(project)
    changed = {project / name: data for name, data in files.items() if old.get(name) != data}
    partial = {path: path.with_name(path.name + ".partial") for path in changed}
    try:
        for path, data in changed.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            partial[path].write_bytes(data)
        for path in changed:
            partial[path].replace(path)
    finally:
        for path in partial.values():
            path.unlink(missing_ok=True)

    stale = [project / name for name in old if name not in files]
    for path in stale:
        path.unlink(missing_ok=True)
        for directory in path.parents:
            if directory == project or any(directory.iterdir()):
                break
            directory.rmdir()
    return len(changed) + len(stale)


def read_needs(project: Path, stage: str) -> list[str]:
    """Return the stages that a stage's cover letter says it needs."""
    name = f"patches/{stage}/README.md"
    if not (project / name).is_file():
        raise Failure(f"{name}, the cover letter, is missing")
    line = re.search(r"^Needs: (.*)", (project / name).read_text(errors="replace"), re.MULTILINE)
    needs = STAGE_NAME.findall(line[1]) if line else []
    earlier = [other for other in read_stages(project) if other < stage]
    if not line or not set(needs) <= set(earlier) or not (needs or line[1].startswith("nothing")):
        raise Failure(f"{name} lacks a line `Needs: nothing` or `Needs:` with earlier stages")
    return needs
