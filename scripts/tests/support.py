"""A copy of the scripts beside a tiny stand-in for llvm-project."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from uniform.upstream import REPOSITORY, VERSION

SCRIPTS = Path(__file__).resolve().parents[1]
STAGES = ("01-first", "02-second", "03-third", "04-fourth", "05-fifth", "10-last")
TOOLS = Path(os.environ.get("TOOLCHAIN_BIN", SCRIPTS.parent / "build/bin")).resolve()
VERSION_FILE = "cmake/Modules/LLVMVersion.cmake"
# Knows a mirror only if the test names one, and installs nothing.
APT_GET = """case $1 in
indextargets) echo "$MIRROR" ;;
*) echo "$@" >> "$HOME/apt.log" ;;
esac"""
LINES = "".join(f"line {n}\n" for n in range(40))
# Each "compilation" leaves a line in a log.
CMAKE = """cmake_minimum_required(VERSION 3.20)
project(Tiny NONE)
file(WRITE "${CMAKE_BINARY_DIR}/flavour" "${FLAVOUR}")
file(WRITE "${CMAKE_BINARY_DIR}/compilers" "${CMAKE_C_COMPILER} ${CMAKE_CXX_COMPILER}")
file(COPY clang DESTINATION bin FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
add_custom_command(OUTPUT a.o DEPENDS a.txt
  COMMAND sh -c "! grep broken \\"$0\\"" "${CMAKE_SOURCE_DIR}/a.txt"
  COMMAND sh -c "eval \\"$WHILE_COMPILING\\""
  COMMAND cp "${CMAKE_SOURCE_DIR}/a.txt" a.o COMMAND echo compiled >> log VERBATIM)
foreach(tool opt llc clang distribution FileCheck count not llvm-config)
  add_custom_target(${tool} DEPENDS a.o)
endforeach()
file(WRITE "${CMAKE_BINARY_DIR}/version" "${LLVM_FORCE_VC_REPOSITORY} ${LLVM_FORCE_VC_REVISION}")
install(PROGRAMS clang DESTINATION bin)
install(FILES "${CMAKE_BINARY_DIR}/version" "${CMAKE_BINARY_DIR}/a.o" DESTINATION lib)
add_custom_target(install-distribution-stripped
  COMMAND "${CMAKE_COMMAND}" -P cmake_install.cmake DEPENDS a.o)
"""


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content)


def write_program(path, commands):
    write(path, f"#!/bin/sh\n{commands}\n")
    path.chmod(0o755)


def version_file(version):
    parts = zip(("MAJOR", "MINOR", "PATCH"), version.split("."), strict=True)
    return "".join(f"set(LLVM_VERSION_{name} {number})\n" for name, number in parts)


def snapshot(root):
    return {p.relative_to(root): p.read_bytes() for p in root.rglob("*") if p.is_file()}


class Sandbox(unittest.TestCase):
    """Every path has a space in it, and git has no identity and unhelpful settings.

    Nothing reaches the network: apt is a stand-in, and upstream's address leads to self.upstream.
    """

    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="series test ")))
        self.root = self.root.resolve()
        self.project, self.llvm = self.root / "my project", self.root / "my llvm"
        self.cache = self.root / "xdg" / "llvm-uniformity"
        self.work = self.cache / "work"
        self.upstream, self.stubs = self.root / "upstream", self.root / "stubs"
        write_program(self.stubs / "apt-get", APT_GET)
        write_program(self.stubs / "sudo", 'shift; exec "$@"')
        for header in ("zlib.h", "zstd.h"):
            write(self.stubs / header, "")
        write(
            self.root / ".gitconfig",
            f'[url "{self.upstream.as_uri()}"]\ninsteadOf = {REPOSITORY}\n'
            "[core]\nautocrlf = true\n[diff]\nnoprefix = true\n[user]\nuseConfigOnly = true\n",
        )
        self.env = {
            "PATH": f"{self.stubs}:{os.environ['PATH']}",
            "CPATH": str(self.stubs),
            "HOME": str(self.root),
            "XDG_CACHE_HOME": str(self.root / "xdg"),
        }
        shutil.copytree(SCRIPTS, self.project / "scripts", ignore=shutil.ignore_patterns("tests"))
        for stage in STAGES:
            write(self.project / "patches" / stage / "README.md", "Needs: nothing.\n")

        write(self.llvm / VERSION_FILE, version_file(VERSION))
        write(self.llvm / "llvm/a.txt", LINES)
        write(self.llvm / "llvm/LICENSE.TXT", "terms\n")
        write(self.llvm / "llvm/CMakeLists.txt", CMAKE)
        write(self.llvm / "llvm/clang", "#!/bin/sh\necho llvm-uniformity\n")
        self.git("init", "-q", cwd=self.llvm)
        self.commit("base", cwd=self.llvm)

    def git(self, *args, cwd=None):
        identity = ["-c", "user.name=Tester", "-c", "user.email=tester@example.org"]
        return subprocess.run(
            ["git", *identity, *args],
            cwd=cwd or self.work,
            env=self.env,
            check=True,
            capture_output=True,
            text=True,
        ).stdout.strip()

    def commit(self, subject, cwd=None):
        self.git("add", "--all", cwd=cwd)
        self.git("commit", "-q", "-m", subject, cwd=cwd)

    def script(self, name, *args, status=0, **env):
        result = subprocess.run(
            [self.project / "scripts" / name, *args],
            env=self.env | env,
            capture_output=True,
            text=True,
            check=False,
        )
        output = result.stdout + result.stderr
        self.assertEqual(result.returncode, status, output)
        self.assertNotIn("Traceback", output)
        return output

    def refuses(self, cause, name, *args, **env):
        self.assertIn(cause, self.script(name, *args, status=1, **env))

    def edit(self, old, new, root=None):
        path = (root or self.work) / "llvm/a.txt"
        path.write_text(path.read_text().replace(old + "\n", new + "\n"))

    def make_series(self):
        """Export one patch in the first stage and one in the last."""
        self.script("series", "import", "--llvm", self.llvm)
        later_markers = self.git("rev-list", "--reverse", "HEAD~5..").split()
        self.git("reset", "-q", "--hard", "HEAD~5")
        self.edit("line 3", "first")
        self.commit("[A] Quote `$(false)` and naïve text")
        self.git("cherry-pick", "--allow-empty", *later_markers)
        self.edit("line 30", "last")
        write(self.work / "clang/new file.txt", "new\n")
        self.commit("[B][C] Add a file")
        self.script("series", "export")

    def saved(self, path):
        """Return a file as the one branch of saved work has it."""
        (branch,) = self.git("branch", "--list", "--format=%(refname)", "saved/*").split()
        return self.git("show", f"{branch}:{path}")

    def patch(self, stage):
        return min((self.project / "patches" / STAGES[stage - 1]).glob("*.patch"))
