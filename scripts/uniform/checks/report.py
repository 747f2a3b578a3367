"""Counts the outcomes of tests."""

import subprocess
from dataclasses import dataclass, field

from ..cli import in_ci
from ..process import complaint


@dataclass
class Report:
    passed: int = 0
    failed: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    def record(self, name: str, problem: str | None) -> None:
        if problem is None:
            self.passed += 1
        else:
            print(f"FAIL: {name}\n{problem}".rstrip(), flush=True)
            self.failed.append(name)

    def record_run(self, name: str, result: subprocess.CompletedProcess[bytes]) -> None:
        self.record(name, complaint(result) if result.returncode else None)

    def record_missing(self, name: str, reason: str) -> None:
        """A check for which the machine lacks something is skipped, except in CI."""
        if in_ci():
            self.record(name, reason)
        else:
            self.skipped.append(f"{name}: {reason}")

    def finish(self) -> int:
        """Print the summary, and return the exit status."""
        for label, names in (("skipped", self.skipped), ("failed", self.failed)):
            for name in names:
                print(f"{label}: {name}")
        print(f"{self.passed} passed, {len(self.failed)} failed, {len(self.skipped)} skipped")
        return 1 if self.failed or not self.passed else 0
