"""The series as files: patches/, and the copies of new files in llvm/ and clang/."""

import hashlib
import os
import re
import tempfile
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
    """Return the patches, and every file in the directories of copies."""
    files = as_files(read_patches(project))
    for top in MIRRORED:
        for path in (project / top).rglob("*"):
            if path.is_file():
                files[path.relative_to(project).as_posix()] = path.read_bytes()
    return files


def versions_written(patches: list[Patch]) -> set[tuple[str, str]]:
    """Return the path and git's id of each file as some patch leaves it."""
    header = rb'^diff --git "?a/(.+?)"? "?b/\1"?\r?\n(?:\w+ .*mode.*\n)*index \w+\.\.(\w+)'
    return {
        # Git writes unusual bytes of a name as C does.
        (os.fsdecode(name.decode("unicode_escape").encode("latin-1")), blob.decode())
        for patch in patches
        for name, blob in re.findall(header, patch.content, re.MULTILINE)
    }


def blob_id(content: bytes) -> str:
    return hashlib.sha1(b"blob %d\0%s" % (len(content), content)).hexdigest()


def find_foreign(project: Path, files: Files) -> list[str]:
    """Return what lies among the copies, and is neither from an export nor what one would write."""
    paths = [project / top for top in MIRRORED]
    paths += [path for top in paths if not top.is_symlink() for path in top.rglob("*")]
    written = versions_written(read_patches(project))
    foreign = []
    for path in sorted(paths):
        name = path.relative_to(project).as_posix()
        if path.is_symlink():
            foreign.append(f"{name} is a link")
        elif path.is_file() and (content := path.read_bytes()) != files.get(name):
            if not any(name == known for known, _ in written):
                foreign.append(f"{name} does not come from an export")
            elif (name, blob_id(content)) not in written:
                foreign.append(f"{name} was edited by hand")
    return foreign


def remove(project: Path, name: str) -> None:
    (project / name).unlink()
    for directory in (project / name).parents:
        if directory == project or any(directory.iterdir()):
            break
        directory.rmdir()


def write_generated(project: Path, files: Files) -> int:
    """Make these the generated files, and return how many changed.

    New contents are written in full before any old file goes, so a full disk loses nothing.
    """
    if foreign := find_foreign(project, files):
        advice = "an export would delete or overwrite these. Move them away, or undo the edits:"
        raise Failure("\n  ".join([advice, *foreign]))
    old = read_generated(project)
    changed = [name for name in sorted({*old, *files}) if old.get(name) != files.get(name)]
    # The patches go last, since they tell the next export which copies are its own.
    changed.sort(key=lambda name: (name.startswith("patches/"), name in files))
    with tempfile.TemporaryDirectory(prefix=".export-", dir=project) as directory:
        staged = {name: Path(directory, str(n)) for n, name in enumerate(changed) if name in files}
        for name, path in staged.items():
            path.write_bytes(files[name])
        for name in changed:
            if name in staged:
                (project / name).parent.mkdir(parents=True, exist_ok=True)
                staged[name].replace(project / name)
            else:
                remove(project, name)
    return len(changed)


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
