"""Compiles C in three steps, so that the opt under test can come from another build."""

import platform
import re
from collections import Counter
from pathlib import Path

from ...process import Failure, attempt, capture, text


class OptFailure(Failure):
    """The opt under test crashed, or rejected what it had made."""


def require_x86() -> None:
    if platform.machine() != "x86_64":
        raise Failure("these loops are compiled for x86-64 and run, which needs such a machine")


def front_end(clang: Path, source: Path, *flags: str) -> bytes:
    """Return the IR that Clang would hand to its -O3 pipeline."""
    unoptimized = ["-O3", "-Xclang", "-disable-llvm-passes", "-emit-llvm", "-S"]
    return capture([clang, *unoptimized, *flags, source, "-o", "-"])


def optimize(opt: Path, module: bytes, *flags: str) -> tuple[bytes, Counter[str]]:
    """Return the module as text after -O3, and how many loops were `vectorized` and `split`."""
    remarks = "-pass-remarks=loop-vectorize|loop-block-split"
    result = attempt([opt, "-O3", "-S", remarks, *flags], stdin=module)
    messages = text(result.stderr).splitlines()
    if result.returncode:
        causes = [line for line in messages if not line.startswith(("remark:", "warning:"))]
        raise OptFailure(f"{opt} failed: " + "\n".join(causes[:5]))
    return result.stdout, Counter(re.findall(r"(vectorized|split) loop ", "\n".join(messages)))


def for_any_processor(module: bytes) -> bytes:
    """Forget the processor that the IR was tuned for, so that AVX-512 loops run without it."""
    return re.sub(rb'"(target-cpu|tune-cpu|target-features)"="[^"]*"', b"", module)


def back_end(llc: Path, module: bytes, output: Path, *flags: str) -> None:
    capture([llc, "-filetype=obj", "-relocation-model=pic", *flags, "-o", output], stdin=module)
