"""Says which earlier patches a patch needs.

By default those are the ones before it in its stage, and the stages on the `Needs:` line of its
cover letter. An entry in patches/needs.txt names fewer.
"""

from pathlib import Path

from ..process import Failure
from . import patches
from .commits import Mail

FILE = "patches/needs.txt"


class Needs:
    def __init__(self, project: Path, mails: list[Mail]) -> None:
        self.project, self.mails = project, mails
        # What each patch with an entry needs directly.
        self.declared: dict[Mail, list[Mail]] = {}
        if (project / FILE).exists():
            self.read((project / FILE).read_text(errors="replace"))

    def read(self, content: str) -> None:
        entry = None
        for number, line in enumerate(content.splitlines(), 1):
            if not (name := line.strip()) or name.startswith("#"):
                continue
            place = f"{FILE}:{number}"
            is_need = line[0].isspace()
            found = [mail for mail in self.mails if mail.subject == name]
            if len(found) > 1:
                raise Failure(f"{place}: several patches have the subject {name!r}")
            if not (found := found or (self.of_stage(name) if is_need else [])):
                raise Failure(f"{place}: no patch has the subject {name!r}")
            if not is_need:
                if (entry := found[0]) in self.declared:
                    raise Failure(f"{place}: {name!r} has an entry already")
                self.declared[entry] = []
            elif not entry:
                raise Failure(f"{place}: an indented line has to follow a patch")
            elif not set(found) <= set(self.by_default(entry)):
                raise Failure(
                    f"{place}: {name!r} is neither earlier in {entry.patch.stage} nor in a stage "
                    "that its cover letter needs"
                )
            else:
                self.declared[entry] += found

    def of_stage(self, *stages: str) -> list[Mail]:
        return [mail for mail in self.mails if mail.patch.stage in stages]

    def with_stage(self, stage: str) -> list[Mail]:
        """Return a stage, after the stages that it needs."""
        return self.of_stage(*patches.read_needs(self.project, stage), stage)

    def by_default(self, mail: Mail) -> list[Mail]:
        series = self.with_stage(mail.patch.stage)
        return series[: series.index(mail)]

    def with_patch(self, last: Mail) -> list[Mail]:
        """Return a patch, after all that it needs directly or through others."""
        wanted = {last}
        for mail in reversed(self.mails):
            if mail in wanted:
                wanted.update(
                    self.declared[mail] if mail in self.declared else self.by_default(mail)
                )
        return [mail for mail in self.mails if mail in wanted]
