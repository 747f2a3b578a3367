"""Writes one patch or stage, with what it needs, as a series of its own."""

import re
from email.message import EmailMessage
from email.policy import EmailPolicy
from pathlib import Path

from ..process import Failure
from ..upstream import VERSION
from . import commits, patches
from .commits import Mail
from .needs import Needs
from .worktree import WorkTree

# `git send-email DIR` takes this file, and `git am DIR/*.patch`, which would stop at it, does not.
COVER_LETTER = "0000-cover-letter.txt"


def check_destination(project: Path, directory: Path) -> None:
    for top in ("patches", *patches.MIRRORED):
        if directory.resolve().is_relative_to(project / top):
            raise Failure(f"{directory} is in {top}/, which an export writes; choose another place")
    if directory.exists() and not directory.is_dir():
        raise Failure(f"{directory} is not a directory")
    if directory.exists() and any(directory.iterdir()):
        raise Failure(f"{directory} is not empty; choose a new or empty directory")


def choose(tree: WorkTree, mails: list[Mail], choice: str) -> str | Mail:
    """Return the stage or the patch that a name, a path or words of a subject stand for."""
    path = Path(choice).resolve()
    stages = dict.fromkeys(mail.patch.stage for mail in mails)
    for stage in stages:
        if choice in (stage, stage.partition("-")[0]) or path == tree.project / "patches" / stage:
            return stage
    found = [m for m in mails if choice == m.subject or path == tree.project / m.patch.path]
    if not found and (words := choice.strip().casefold()):
        found = [mail for mail in mails if words in mail.subject.casefold()]
    if not found:
        raise Failure(
            f"no patch has {choice!r} as its path or in its subject, and the stages with patches "
            f"are {', '.join(stages)}"
        )
    if len(found) > 1:
        lines = [f"{mail.patch.stage}: {mail.subject}" for mail in found]
        raise Failure("\n  ".join([f"{choice!r} is in {len(found)} subjects:", *lines]))
    return found[0]


def describe_stage(project: Path, stage: str) -> tuple[str, str]:
    """Return the title of a cover letter, and its text without what only the checkout can use."""
    letter = (project / "patches" / stage / "README.md").read_text(errors="replace")
    letter = re.sub(r"^Needs: .*\n*", "", letter, count=1, flags=re.MULTILINE)
    letter = re.sub(r"\[([^\[\]]+)\]\(\.\./[^)]*\)", r"\1", letter)
    if title := re.match(r"# (.+)", letter):
        return title[1], letter[title.end() :].strip()
    return stage, letter.strip()


def cover_letter(project: Path, chosen: str | Mail, series: list[Mail]) -> bytes:
    if isinstance(chosen, Mail):
        title, own = chosen.subject, [chosen]
        description = chosen.message.decode(errors="replace").partition("\n\n")[2].strip()
    else:
        own = [mail for mail in series if mail.patch.stage == chosen]
        title, description = describe_stage(project, chosen)
    total = len(series)
    width = len(str(total))
    lines = [f"  {number:0{width}}/{total} {mail.subject}" for number, mail in enumerate(series, 1)]
    needed = total - len(own)
    paragraphs = [description, f"This applies to LLVM {VERSION} with `git am --keep-non-patch`."]
    if needed:
        paragraphs += ["It starts with what it needs:", "\n".join(lines[:needed]), "Then follows:"]
    paragraphs.append("\n".join(lines[needed:]))

    # Without a From line, git send-email puts in the sender.
    letter = EmailMessage(EmailPolicy(max_line_length=998))
    letter["Subject"] = f"[PATCH {0:0{width}}/{total}] {title}"
    letter.set_content("\n\n".join(filter(None, paragraphs)), cte="8bit")
    return letter.as_bytes()


def make_files(tree: WorkTree, needs: Needs, chosen: str | Mail) -> dict[str, bytes]:
    """Return the cover letter and the numbered patches, by file name."""
    series = needs.with_patch(chosen) if isinstance(chosen, Mail) else needs.with_stage(chosen)
    # This stores each file as the patches expect it, for merging.
    tree.applied()
    try:
        trees = commits.merge_mails(tree.git, series)
    except commits.Conflict as conflict:
        raise Failure(f"{conflict}\nRun `scripts/series check`.") from None
    start = head = tree.git.commit(trees[0], None, b"base\n")
    for mail, result in zip(series, trees[1:], strict=True):
        head = tree.git.commit(result, head, mail.message, mail.author)
    files = {COVER_LETTER: cover_letter(tree.project, chosen, series)}
    with tree.git.scratch() as directory:
        tree.git("format-patch", *commits.FORMAT, "--numbered", "-o", directory, f"{start}..{head}")
        return files | {path.name: path.read_bytes() for path in sorted(directory.iterdir())}


def write(directory: Path, files: dict[str, bytes]) -> None:
    """Write all of the files or none, since a part of a series looks like a series."""
    directory.mkdir(parents=True, exist_ok=True)
    try:
        for name, content in files.items():
            (directory / name).write_bytes(content)
    except BaseException:
        for name in files:
            (directory / name).unlink(missing_ok=True)
        raise
