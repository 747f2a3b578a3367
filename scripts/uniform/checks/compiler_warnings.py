"""Compiles the files that the series touches as LLVM does: with warnings, and no PCH."""

import json
import re
import shlex
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .. import packages
from ..build import builder, host
from ..cache import Cache
from ..git import Git
from ..process import attempt, complaint, say, text
from ..series import commits
from . import lint
from .report import Report

DIAGNOSTIC = re.compile(r"^(.+?):(\d+):(?:\d+:)? (warning|note): ", re.MULTILINE)
ORPHANED = re.compile(r"\[-Wunused-[\w-]*(function|variable|field|capture|typedef)")
# The stable_sort of libstdc++ 12 calls a function that the same library deprecates.
LIBRARY_FAULT = re.compile(r".*/stl_tempbuf\.h:.*'get_temporary_buffer<.*' is deprecated")
# Between them the two compilers see the code with assertions and without.
COMPILERS = {"Clang": ("clang++", "-DNDEBUG"), "GCC": ("g++", "-UNDEBUG")}


def commands_under(
    cache: Cache, name: str, compiler: host.Compiler
) -> tuple[Cache, dict[Path, str]]:
    """Have LLVM's CMake say how it calls a compiler. Nothing is built there."""
    place = cache.variant(f"warnings-{name.lower()}")
    place.src = cache.src
    settings = builder.quick_settings(cache) | {
        **host.cmake_variables(compiler),
        # Our tuning of the build time would bring precompiled headers of its own.
        "UNOPTIMISED": "none",
        "CMAKE_DISABLE_PRECOMPILE_HEADERS": "ON",
        "LLVM_ENABLE_WARNINGS": "ON",
    }
    builder.configure(place, settings)
    # This runs CMake again if the series has changed a list of sources.
    builder.compile_targets(place, ["build.ninja"], 1)
    entries = json.loads((place.obj / "compile_commands.json").read_text())
    return place, {Path(entry["file"]): entry["command"] for entry in entries}


def new_warnings(output: str, changed: dict[Path, list[range]]) -> list[str]:
    """Return the warnings that point at a changed line, or that call something unused in a
    changed file: there the cause may be a line that was deleted."""
    starts = [match.start() for match in DIAGNOSTIC.finditer(output) if match[3] == "warning"]
    found = []
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        warning = output[start:end]
        if LIBRARY_FAULT.match(warning):
            continue
        places = [
            (Path(file).resolve(), int(line)) for file, line, _ in DIAGNOSTIC.findall(warning)
        ]
        is_ours = any(line in lines for file, line in places for lines in changed.get(file, []))
        if is_ours or (places[0][0] in changed and ORPHANED.search(warning.partition("\n")[0])):
            found.append(warning)
    return found


def run(cache: Cache, git: Git, head: str, jobs: int, report: Report) -> None:
    """The test build has to be up to date, for the headers that TableGen writes."""
    paths = list(filter(lint.is_cpp_source, commits.changed_files(git, head, "AM")))
    changed = {cache.src / path: commits.changed_lines(git, head, path) for path in paths}
    sources = [path for path in changed if path.suffix == ".cpp"]
    packages.offer(packages.GCC)
    for name, (family, assertions) in COMPILERS.items():
        if not (compiler := next(host.installed(family), None)):
            report.record(name, f"no working {family} is installed")
            continue
        say(f"Compiling {len(sources)} files with {name}")
        place, commands = commands_under(cache, name, compiler)
        lines = [
            [word.replace(str(place.obj), str(cache.obj)) for word in shlex.split(commands[path])]
            + [assertions, "-fsyntax-only", "-fdiagnostics-color=never"]
            for path in sources
        ]
        with ThreadPoolExecutor(jobs) as pool:
            results = pool.map(lambda line: attempt(line, cwd=cache.obj), lines)
            for path, result in zip(sources, results, strict=True):
                problem = "".join(new_warnings(text(result.stderr), changed))
                report.record(
                    f"{name} {path.relative_to(cache.src)}",
                    complaint(result) if result.returncode else problem or None,
                )
