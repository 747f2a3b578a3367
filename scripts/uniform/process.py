"""Runs programs, and reports progress and failure.

Programs inherit the lock of the cache, so that one that outlives a killed script still holds it.
"""

import ctypes
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

Command = Sequence[str | Path]
PR_SET_PDEATHSIG = 1


class Failure(Exception):
    """A problem that the user can act on. It is shown without a traceback."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def attempt(
    command: Command,
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdin: bytes = b"",
) -> subprocess.CompletedProcess[bytes]:
    """Run a command with its output captured, whatever its exit status."""
    return subprocess.run(
        command, cwd=cwd, env=env, input=stdin, capture_output=True, close_fds=False, check=False
    )


def text(output: bytes) -> str:
    return output.decode(errors="surrogateescape")


def complaint(result: subprocess.CompletedProcess[bytes]) -> str:
    return (result.stdout + result.stderr).decode(errors="replace").strip()


def capture(
    command: Command,
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdin: bytes = b"",
) -> bytes:
    """Return the output of a command that has to succeed."""
    result = attempt(command, cwd=cwd, env=env, stdin=stdin)
    if result.returncode:
        name = " ".join(map(str, command[:4]))
        cause = result.stderr.decode(errors="replace").strip() or complaint(result)
        raise Failure(f"`{name} ...` failed: {cause}")
    return result.stdout


def watch(
    command: Command, *, cwd: Path | None = None, env: Mapping[str, str] | None = None
) -> int:
    """Run a long command, which shows its own progress and ends if this script does."""
    prctl = ctypes.CDLL(None).prctl
    with subprocess.Popen(
        command,
        cwd=cwd,
        env=env,
        stdin=subprocess.DEVNULL,
        close_fds=False,
        preexec_fn=lambda: prctl(PR_SET_PDEATHSIG, int(signal.SIGTERM)),
    ) as process:
        try:
            return process.wait()
        finally:
            # SIGKILL would give Ninja no time to stop its compilers.
            process.terminate()
            process.wait()


def stream(
    command: Command, failure: str, *, cwd: Path | None = None, env: Mapping[str, str] | None = None
) -> None:
    """Run a long command that has to succeed."""
    if watch(command, cwd=cwd, env=env):
        raise Failure(failure)
