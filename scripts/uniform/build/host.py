"""Chooses the compiler and the linker that build LLVM."""

import json
import os
import re
import shlex
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .. import packages
from ..cache import Cache
from ..process import Failure, attempt, complaint, text

PROBE = b"#include <cstddef>\nint main() { return *new int(int(std::byte{})); }\n"
# The names of C++ compilers, and of the C compilers beside them.
SIBLINGS = (("clang++", "clang"), ("g++", "gcc"), ("c++", "cc"))


@dataclass(frozen=True)
class Compiler:
    """Each command is a program's path, and any words after it, as in `ccache gcc`."""

    c: list[str]
    cxx: list[str]

    def problem(self, *flags: str) -> str | None:
        """Say why it cannot compile and link C++17."""
        if absent := [x[0] for x in (self.c, self.cxx) if not shutil.which(x[0])]:
            return f"{absent[0]} is not installed"
        with tempfile.TemporaryDirectory(prefix="compiler-") as directory:
            command = [*self.cxx, *flags, "-std=c++17", "-x", "c++", "-", "-o", "probe"]
            result = attempt(command, cwd=Path(directory), stdin=PROBE)
        return (complaint(result) or f"{self.cxx[0]} failed") if result.returncode else None

    def clang_version(self) -> int | None:
        macros = text(attempt([*self.cxx, "-E", "-dM", "-x", "c++", "-"]).stdout)
        match = re.search(r"__clang_major__ (\d+)", macros)
        return int(match[1]) if match else None


def locate(words: list[str]) -> list[str]:
    found = shutil.which(words[0])
    return [str(Path(found).absolute()) if found else words[0], *words[1:]]


def sibling(words: list[str], of_cxx: bool) -> list[str]:
    """Return the C compiler beside a C++ compiler, or the reverse."""
    pairs = [pair if of_cxx else pair[::-1] for pair in SIBLINGS]
    for position, word in enumerate(words):
        directory, slash, name = word.rpartition("/")
        for old, new in pairs:
            if match := re.fullmatch(rf"(\w.*-)?{re.escape(old)}(-[\d.]+)?", name):
                other = f"{directory}{slash}{match[1] or ''}{new}{match[2] or ''}"
                return locate([*words[:position], other, *words[position + 1 :]])
    raise Failure(f"cannot tell which compiler goes with {shlex.join(words)}; set both CC and CXX")


def installed(family: str) -> Iterator[Compiler]:
    """Yield the working compilers called FAMILY-N, the newest first, and then FAMILY.

    The plain name comes last, as it may be a toolchain that these scripts built.
    """
    versions = {
        int(number)
        for directory in os.get_exec_path()
        for path in Path(directory).glob(f"{family}-*")
        if (number := path.name.removeprefix(f"{family}-")).isdecimal()
    }
    for name in (*(f"{family}-{n}" for n in sorted(versions, reverse=True)), family):
        cxx = locate([name])
        if not (compiler := Compiler(sibling(cxx, of_cxx=True), cxx)).problem():
            yield compiler


def from_environment() -> Compiler | None:
    def command(variable: str) -> list[str]:
        value = os.environ.get(variable, "").strip()
        return locate([value] if shutil.which(value) else value.split()) if value else []

    c, cxx = command("CC"), command("CXX")
    if not c and not cxx:
        return None
    compiler = Compiler(c or sibling(cxx, of_cxx=True), cxx or sibling(c, of_cxx=False))
    if problem := compiler.problem():
        raise Failure(f"CC and CXX do not name a working C++17 compiler: {problem}")
    return compiler


def search() -> Compiler:
    def best() -> Compiler | None:
        return next((found for family, _ in SIBLINGS for found in installed(family)), None)

    # Its own Clang 14 and GCC 12 cannot use the precompiled headers, and are far slower.
    packages.offer(packages.CLANG, ["bookworm"])
    if not (compiler := best()):
        packages.offer(packages.GCC)
        compiler = best()
    if not compiler:
        raise Failure("no working C++17 compiler was found; install Clang or GCC, or set CXX")
    return compiler


def choose(cache: Cache) -> Compiler:
    """A cache keeps its compiler until CC or CXX names another, as a change compiles all anew."""
    compiler = from_environment()
    if not compiler and (noted := cache.recall("compiler")):
        previous = Compiler(*json.loads(noted))
        compiler = None if previous.problem() else previous
    compiler = compiler or search()
    cache.note("compiler", json.dumps([compiler.c, compiler.cxx]))
    return compiler


def cmake_variables(compiler: Compiler) -> dict[str, str]:
    return {
        "CMAKE_C_COMPILER": ";".join(compiler.c),
        "CMAKE_CXX_COMPILER": ";".join(compiler.cxx),
        "LLVM_USE_LINKER": "" if compiler.problem("-fuse-ld=lld") else "lld",
    }
