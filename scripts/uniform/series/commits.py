"""Turns patches into commits and back, without touching the work tree.

An empty commit with the subject `stage: NAME` starts each stage.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from ..git import Git
from ..process import Failure, complaint, say, text
from .base import BASE
from .patches import MIRRORED, STAGE_NAME, Patch

MARKER = "stage: "
# Each of these keeps a repository setting or a git default from changing the bytes.
FORMAT = (
    "--zero-commit",
    "--no-signature",
    "--no-numbered",
    "--full-index",
    "--no-renames",
    "--no-base",
    "--no-thread",
    "--no-cover-letter",
    "--no-notes",
    "--unified=3",
    "--diff-algorithm=myers",
    "--src-prefix=a/",
    "--dst-prefix=b/",
    "--subject-prefix=PATCH",
    "--suffix=.patch",
    "--filename-max-length=64",
)


class Conflict(Failure):
    """A patch is well formed, but does not apply."""


@dataclass(frozen=True)
class Mail:
    patch: Patch
    author: tuple[str, str, str]
    subject: str
    message: bytes
    diff: bytes
    paths: tuple[str, ...]


def parse(git: Git, patch: Patch) -> Mail:
    """Split a patch with the tools that `git am --keep-non-patch` uses."""

    def damaged(reason: str) -> Failure:
        return Failure(f"{patch.path} is damaged: {reason}")

    with git.scratch() as directory:
        if git.attempt("mailsplit", f"-o{directory}", stdin=patch.content).stdout != b"1\n":
            raise damaged("it is not one commit as `git format-patch` writes it")
        body, diff_file = directory / "body", directory / "diff"
        info = git("mailinfo", "-b", body, diff_file, stdin=(directory / "0001").read_bytes())
        fields = dict(re.findall(r"^(\w+): (.+)$", info, re.MULTILINE))
        if missing := {"Author", "Email", "Date", "Subject"} - fields.keys():
            raise damaged(f"it has no {min(missing).lower()}")
        subject = fields["Subject"].encode(errors="surrogateescape")
        message = git.raw("stripspace", stdin=subject + b"\n\n" + body.read_bytes())
        author = (fields["Author"], fields["Email"], fields["Date"])
        diff = diff_file.read_bytes()

    if git.using(GIT_AUTHOR_DATE=fields["Date"]).attempt("var", "GIT_AUTHOR_IDENT").returncode:
        raise damaged(f"git does not understand its date, {fields['Date']!r}")
    counts = git.attempt("apply", "--numstat", "-z", stdin=diff)
    if counts.returncode:
        raise damaged(complaint(counts))
    # A patch that was cut between two hunks is still a valid diff.
    promised = re.search(rb"^ \d+ files? changed, (\d+) insertion", diff, re.MULTILINE)
    rows = [row.split("\t", 2) for row in text(counts.stdout).split("\0")[:-1]]
    inserted = sum(int(added) for added, _, _ in rows if added != "-")
    if promised and inserted < int(promised[1]):
        raise damaged(f"it adds {inserted} lines, but its summary says {int(promised[1])}")
    return Mail(patch, author, fields["Subject"], message, diff, tuple(row[2] for row in rows))


def apply_mails(git: Git, stages: list[str], mails: list[Mail]) -> str:
    """Return the last of the commits that the mails make on the base."""
    head = git.resolve(BASE)
    with git.private_index(head) as index:
        for stage in stages:
            head = git.commit(f"{head}^{{tree}}", head, f"{MARKER}{stage}\n".encode())
            in_stage = [mail for mail in mails if mail.patch.stage == stage]
            if in_stage:
                say(f"Applying {stage}")
            for mail in in_stage:
                result = index.attempt("apply", "--cached", "--whitespace=nowarn", stdin=mail.diff)
                if result.returncode and b"fatal:" in result.stderr:
                    raise Failure(f"could not apply {mail.patch.path}: {complaint(result)}")
                if result.returncode:
                    raise Conflict(f"{mail.patch.path} does not apply: {complaint(result)}")
                head = git.commit(index("write-tree"), head, mail.message, mail.author)
    return head


def merge_mails(git: Git, mails: list[Mail]) -> list[str]:
    """Apply some of the patches to the base, merging as `git cherry-pick` does.

    Return the tree before the first and after each. For speed, these hold only the files that the
    patches change.
    """
    paths = {path for mail in mails for path in mail.paths}
    entries = git.using(GIT_LITERAL_PATHSPECS="1").raw("ls-tree", "-z", BASE, "--", *paths)
    with git.private_index("--empty") as index:
        index("update-index", "-z", "--index-info", stdin=entries)
        trees = [index("write-tree")]
        for mail in mails:
            result = index.attempt(
                "apply", "--cached", "--3way", "--whitespace=nowarn", stdin=mail.diff
            )
            if result.returncode:
                cause = re.findall(r"^error: (.*)|^U (.*)", complaint(result), re.MULTILINE)
                details = [error or f"conflict in {path}" for error, path in cause]
                detail = details[-1] if details else complaint(result)
                raise Conflict(f"{mail.patch.path} does not apply: {detail}")
            trees.append(index("write-tree"))
            if trees[-1] == trees[-2]:
                raise Conflict(f"{mail.patch.path} changes nothing")
    return trees


def split_into_stages(git: Git, head: str) -> dict[str, list[str]]:
    stages: dict[str, list[str]] = {}
    log = git("log", "--reverse", "--min-parents=1", "--format=%H%x00%P%x00%s", head)
    for commit, parents, subject in (line.split("\0") for line in log.split("\n") if line):
        if " " in parents:
            raise Failure(f"{subject!r} is a merge; the series has to be linear")
        is_empty = git.resolve(f"{commit}^{{tree}}") == git.resolve(f"{parents}^{{tree}}")
        if subject.startswith(MARKER):
            if not is_empty:
                raise Failure(f"the marker {subject!r} changes files; move them to a patch")
            name = subject.removeprefix(MARKER)
            if not STAGE_NAME.fullmatch(name):
                raise Failure(f"the marker {subject!r} needs a name like 01-gpu-fixes")
            if name in stages:
                raise Failure(f"the marker {subject!r} appears twice")
            if name < max(stages, default=""):
                raise Failure(f"the marker {subject!r} has to come before that of {max(stages)}")
            stages[name] = []
        elif is_empty:
            raise Failure(f"{subject!r} changes nothing")
        elif subject.startswith(("fixup!", "squash!", "amend!")):
            raise Failure(f"{subject!r} is left over; run `git rebase -i --autosquash base`")
        elif not stages:
            raise Failure(f"{subject!r} comes before the first stage marker")
        else:
            stages[next(reversed(stages))].append(commit)
    return stages


def format_patches(git: Git, head: str) -> list[Patch]:
    patches = []
    for stage, commits in split_into_stages(git, head).items():
        if not commits:
            continue
        with git.scratch() as directory:
            git("format-patch", *FORMAT, "-o", directory, f"{commits[0]}^..{commits[-1]}")
            patches += [Patch(stage, p.name, p.read_bytes()) for p in sorted(directory.iterdir())]
    return patches


def changed_files(git: Git, head: str, kinds: str) -> list[str]:
    """Return the paths that the series adds (kind A) or modifies (kind M)."""
    return git.paths("diff-tree", "-r", "--name-only", f"--diff-filter={kinds}", BASE, head)


def changed_lines(git: Git, head: str, path: str) -> list[range]:
    diff = git("diff-tree", "--unified=0", BASE, head, "--", path)
    return [
        range(int(start), int(start) + int(count or 1))
        for start, count in re.findall(r"^@@ \S+ \+(\d+)(?:,(\d+))?", diff, re.MULTILINE)
        if count != "0"
    ]


def mirrored_files(git: Git, head: str) -> dict[str, bytes]:
    return {
        path: git.raw("cat-file", "blob", f"{head}:{path}")
        for path in changed_files(git, head, "A")
        if Path(path).parts[0] in MIRRORED
    }
