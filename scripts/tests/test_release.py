import re
import subprocess
import tarfile
import unittest
from pathlib import Path

from support import TOOLS, Sandbox, write, write_program

from uniform.build.release import COMPONENTS
from uniform.upstream import VERSION

HEADER = "include/llvm-uniformity/hip6-compat.h"


class ReleaseTest(Sandbox):
    def setUp(self):
        super().setUp()
        self.make_series()
        self.prefix = self.root / "my tools"

    def installed_version(self, *options):
        self.script("build", "--release", "--prefix", self.prefix, *options)
        return (self.prefix / "lib/version").read_text()

    def test_install_names_the_revision(self):
        self.assertRegex(self.installed_version(), r"^llvm-uniformity tree-[0-9a-f]{12}$")
        self.assertIn("last", (self.prefix / "lib/a.o").read_text())
        self.assertTrue((self.prefix / HEADER).is_file())

        self.git("init", "-q", cwd=self.project)
        self.commit("project", cwd=self.project)
        head = self.git("rev-parse", "--short=12", "HEAD", cwd=self.project)
        self.assertEqual(self.installed_version(), f"llvm-uniformity {head}")
        self.edit("line 9", "trial")
        self.assertEqual(self.installed_version("--work-tree"), f"llvm-uniformity {head}-modified")
        self.commit("[C] Try")
        self.script("series", "export")
        self.assertEqual(self.installed_version(), f"llvm-uniformity {head}-modified")

    def test_other_files_and_the_test_build_stay(self):
        write(self.prefix / "bin/mine", "kept")
        self.script("build")
        self.installed_version()
        self.script("build")
        self.assertEqual((self.prefix / "bin/mine").read_text(), "kept")
        self.assertEqual((self.project / "build/log").read_text(), "compiled\n")
        self.assertEqual((self.project / "build/version").read_text(), " ")

    def test_archive_has_the_toolchain_and_nothing_else_of_the_prefix(self):
        write(self.prefix / "bin/private", "not for others")
        self.installed_version("--package", self.root / "out put/mine.tar.xz")
        with tarfile.open(self.root / "out put/mine.tar.xz") as archive:
            files = {member.name: member.mode for member in archive if member.isfile()}
        self.assertEqual(
            sorted(files),
            [
                "mine/LICENSE.TXT",
                "mine/bin/clang",
                f"mine/{HEADER}",
                "mine/lib/a.o",
                "mine/lib/version",
            ],
        )
        self.assertEqual(files["mine/bin/clang"], 0o755)

    def test_archive_is_named_after_the_revision(self):
        output = self.script("build", "--package")
        (archive,) = (self.project / "dist").iterdir()
        self.assertRegex(archive.name, rf"^llvm-uniformity-{VERSION}-tree-\w+-\w+\.tar\.xz$")
        self.assertIn(str(archive), output)

    def test_another_toolchain_is_not_overwritten(self):
        write_program(self.prefix / "bin/clang", "echo clang version 19")
        self.refuses("is from another toolchain", "build", "--prefix", self.prefix)
        self.assertIn("version 19", (self.prefix / "bin/clang").read_text())

    def test_bad_places_are_refused_before_the_build(self):
        write(self.prefix, "a file")
        self.refuses("not a writable directory", "build", "--prefix", self.prefix)
        self.refuses("not a writable directory", "build", "--package", self.prefix / "a.tar.xz")
        self.refuses("whose name has '$'", "build", "--prefix", self.root / "${x}")
        self.refuses("cannot be called a.zip", "build", "--package", self.root / "a.zip")
        self.assertFalse((self.cache / "release").exists())


class OffloadPrograms(unittest.TestCase):
    """The toolchain has each program of LLVM that a HIP or CUDA compilation runs."""

    OF_THE_SYSTEM = {"ld", "fatbinary", "nvlink", "ptxas"}

    def assert_shipped(self, programs):
        self.assertEqual(programs - self.OF_THE_SYSTEM - set(COMPONENTS), set())

    def test_those_of_the_driver(self):
        hip, cuda = ["-xhip", "--offload-arch=gfx942"], ["-xcuda", "--offload-arch=sm_80"]
        for flags in (
            hip,
            [*hip, "-fgpu-rdc"],
            [*hip, "--cuda-device-only"],
            [*hip, "--no-offload-new-driver", "-fgpu-rdc"],
            cuda,
            [*cuda, "-fgpu-rdc"],
        ):
            with self.subTest(flags):
                command = [TOOLS / "clang", "-###", "-nogpuinc", "-nogpulib", *flags, "/dev/null"]
                jobs = subprocess.run(command, capture_output=True, text=True, check=True).stderr
                names = {Path(path).name for path in re.findall(r'^ "(.*?)"', jobs, re.MULTILINE)}
                self.assertGreater(len(names), 1)
                # The name of ld may start with its target, and that of Clang ends in its version.
                self.assert_shipped({re.sub(r"^.*-(?=ld$)|-\d+$", "", name) for name in names})

    def test_those_of_the_linker_wrappers(self):
        sources = list((TOOLS.parents[1] / "src/clang/tools").glob("clang-*link*-wrapper/*.cpp"))
        code = "".join(path.read_text() for path in sources)
        programs = set(re.findall(r'findProgram\(\s*(?:Args, )?"(.*?)"', code))
        self.assertLessEqual({"clang", "nvlink"}, programs)
        self.assert_shipped(programs)
