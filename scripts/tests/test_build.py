import io
import json
import shutil
import tarfile
from contextlib import redirect_stderr, redirect_stdout
from unittest import mock

from support import VERSION, Sandbox, snapshot, write

from uniform import packages
from uniform.cache import Cache
from uniform.checks import llvm_tests
from uniform.checks.report import Report
from uniform.process import Failure
from uniform.series import base, debian


class BaseTest(Sandbox):
    def test_source_is_only_read(self):
        before = snapshot(self.llvm)
        self.script("series", "import", "--llvm", self.llvm)
        self.assertEqual(snapshot(self.llvm), before)

    def test_release_tag_is_preferred_to_head(self):
        self.git("tag", "llvmorg-22.1.8", cwd=self.llvm)
        write(self.llvm / base.VERSION_FILE, VERSION.replace("22", "23"))
        self.commit("next release", cwd=self.llvm)
        self.script("series", "import", "--llvm", self.llvm)
        self.assertEqual((self.work / base.VERSION_FILE).read_text(), VERSION)

    def test_directory_without_git(self):
        shutil.rmtree(self.llvm / ".git")
        self.script("series", "import", "--llvm", self.llvm)
        self.assertTrue((self.work / "llvm/a.txt").exists())

    def test_wrong_sources(self):
        write(self.llvm / base.VERSION_FILE, VERSION.replace("8", "7"))
        self.commit("older", cwd=self.llvm)
        self.refuses("is LLVM 22.1.7", "series", "import", "--llvm", self.llvm)
        self.refuses("not an llvm-project", "series", "import", "--llvm", self.project)
        self.refuses("cannot read", "series", "import", "--llvm", self.root / "absent")

    def test_cut_download(self):
        tarball = self.cache / "downloads" / debian.TARBALL
        write(tarball, "cut")
        self.refuses("wrong checksum", "series", "import")
        self.assertFalse(tarball.exists())

    def test_tarball_becomes_a_tree(self):
        shutil.rmtree(self.llvm / ".git")
        write(self.llvm / base.NOT_LLVM / "extra", "")
        (self.llvm / "llvm/clang").chmod(0o755)
        (self.llvm / "link").symlink_to("llvm/a.txt")
        with tarfile.open(self.root / "t.tar.xz", "w:xz") as archive:
            archive.add(self.llvm, "top")
        git = base.open_repository(Cache(self.root))
        with redirect_stderr(io.StringIO()):
            tree = base.read_tarball(git, self.root / "t.tar.xz")
        listing = git("ls-tree", "-r", "--format=%(objectmode) %(path)", tree).splitlines()
        self.assertEqual(
            listing,
            [f"100644 {base.VERSION_FILE}", "120000 link", "100644 llvm/CMakeLists.txt"]
            + ["100644 llvm/LICENSE.TXT", "100644 llvm/a.txt", "100755 llvm/clang"],
        )

    def test_missing_packages_are_named(self):
        with mock.patch("shutil.which", return_value=None), self.assertRaises(Failure) as caught:
            packages.ensure(packages.FOR_BUILD)
        self.assertIn("cmake ninja-build clang-22", str(caught.exception))

    def test_too_little_space(self):
        with self.assertRaisesRegex(Failure, "not enough disk space"):
            Cache(self.root).require_space(2**30, "this")


class BuildTest(Sandbox):
    def setUp(self):
        super().setUp()
        self.make_series()
        self.script("build")

    def compilations(self):
        return len((self.project / "build/log").read_text().split())

    def test_same_content_is_not_compiled_again(self):
        self.assertIn("first", (self.project / "build/a.o").read_text())
        self.git("rebase", "-q", "--force-rebase", "base")
        self.script("build")
        self.git("commit", "-q", "--amend", "-m", "[B] Reworded")
        self.script("series", "export")
        self.project = shutil.copytree(self.project, self.root / "second clone", symlinks=True)
        self.script("build", "--jobs", "1")
        self.assertEqual(self.compilations(), 1)

    def test_work_tree_is_built_only_on_request(self):
        self.edit("line 9", "trial")
        self.refuses("uncommitted edits", "build")
        self.script("build", "--work-tree")
        self.assertIn("trial", (self.project / "build/a.o").read_text())
        self.script("build", CI="true")
        self.assertNotIn("trial", (self.project / "build/a.o").read_text())

    def test_edits_to_the_compiled_copy_are_kept(self):
        self.edit("line 9", "misplaced", root=self.cache / "src")
        self.script("build")
        (saved,) = self.cache.glob("src-edits-*.diff")
        self.assertIn("+misplaced", saved.read_text())

    def test_cmake_arguments_stay_until_replaced(self):
        flavour = self.project / "build/flavour"
        self.script("build", "--", "-DFLAVOUR=a b")
        self.script("build")
        self.assertEqual(flavour.read_text(), "a b")
        self.refuses("CMake failed", "build", "--", "--no-such-option")
        self.script("build")
        self.assertEqual(flavour.read_text(), "a b")
        self.script("build", "--")
        self.assertEqual(flavour.read_text(), "")

    def test_unknown_test_path(self):
        self.refuses("not in the LLVM tree", "test", "llvm/test/absent")


class LitResultTest(Sandbox):
    def test_our_tests_may_not_be_skipped(self):
        codes = {"ok": "PASS", "bad": "FAIL", "theirs": "UNSUPPORTED", "ours": "UNSUPPORTED"}
        tests = [{"name": f"LLVM :: {name}", "code": code} for name, code in codes.items()]
        write(self.root / "lit.json", json.dumps({"tests": tests}))
        report = Report()
        with redirect_stdout(io.StringIO()) as output:
            required = {"llvm/test/ours", "llvm/test/unseen"}
            llvm_tests.count_lit_results(self.root / "lit.json", required, report)
            self.assertEqual(report.finish(), 1)
        self.assertTrue(output.getvalue().endswith("1 passed, 3 failed, 1 skipped\n"))
