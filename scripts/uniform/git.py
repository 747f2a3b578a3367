"""Runs git so that neither the user's settings nor their absence change the result."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .process import attempt, capture, text

# Signs only commits that are never exported: the base, stage markers and saved work.
NAME, EMAIL, DATE = "llvm-uniformity", "llvm-uniformity@invalid", "@0 +0000"


class Git:
    def __init__(self, repository: Path, **variables: str) -> None:
        self.repository = repository
        self.variables = variables
        self.env = {k: v for k, v in os.environ.items() if not k.startswith("GIT_")} | {
            "GIT_CONFIG_GLOBAL": os.devnull,
            "GIT_CONFIG_NOSYSTEM": "1",
            # Without this, git still reads ignore and attribute files in ~/.config.
            "XDG_CONFIG_HOME": os.devnull,
            "GIT_DIR": str(repository / ".git"),
            "GIT_WORK_TREE": str(repository),
            "GIT_AUTHOR_NAME": NAME,
            "GIT_AUTHOR_EMAIL": EMAIL,
            "GIT_COMMITTER_NAME": NAME,
            "GIT_COMMITTER_EMAIL": EMAIL,
            "LC_ALL": "C",
            **variables,
        }
        self.cwd = Path(self.env["GIT_WORK_TREE"])

    def using(self, **variables: str) -> "Git":
        return Git(self.repository, **(self.variables | variables))

    def attempt(self, *args: str | Path, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        return attempt(["git", *args], cwd=self.cwd, env=self.env, stdin=stdin)

    def raw(self, *args: str | Path, stdin: bytes = b"") -> bytes:
        return capture(["git", *args], cwd=self.cwd, env=self.env, stdin=stdin)

    def __call__(self, *args: str | Path, stdin: bytes = b"") -> str:
        return text(self.raw(*args, stdin=stdin)).strip()

    def paths(self, command: str, *args: str) -> list[str]:
        return text(self.raw(command, "-z", *args)).split("\0")[:-1]

    def resolve(self, name: str) -> str:
        """Return the object that a name stands for, or nothing."""
        return text(self.attempt("rev-parse", "--verify", "--quiet", name).stdout).strip()

    def commit(
        self,
        tree: str,
        parent: str | None,
        message: bytes,
        author: tuple[str, str, str] = (NAME, EMAIL, DATE),
    ) -> str:
        """Make a commit whose id depends on nothing but the arguments."""
        identity = {
            f"GIT_{role}_{field}": value
            for role in ("AUTHOR", "COMMITTER")
            for field, value in zip(("NAME", "EMAIL", "DATE"), author, strict=True)
        }
        parents = ["-p", parent] if parent else []
        return self.using(**identity)("commit-tree", *parents, tree, stdin=message)

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        with tempfile.TemporaryDirectory(dir=self.repository / ".git") as directory:
            yield Path(directory)

    @contextmanager
    def private_index(self, start: str) -> Iterator["Git"]:
        """Work on a tree without touching the work tree or its index."""
        with self.scratch() as directory:
            git = self.using(GIT_INDEX_FILE=str(directory / "index"))
            git("read-tree", start)
            yield git
