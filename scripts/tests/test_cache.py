"""Which directories serve as the cache, and how one of the first release moves on."""

import json
import shutil
import subprocess

from support import VERSION_FILE, Sandbox, snapshot, version_file, write

from uniform.cache import Cache
from uniform.process import Failure
from uniform.upstream import TAG, VERSION


class ClaimTest(Sandbox):
    def test_users_directory_is_refused_untouched(self):
        mine = self.root / "dev"
        shutil.copytree(self.llvm, mine / "work")
        shutil.copytree(self.llvm, mine / "src")
        self.edit("line 9", "unsaved", root=mine / "src")
        before = snapshot(mine)
        for command in (["build"], ["series", "import"]):
            self.refuses(
                "neither empty nor a cache", *command, "--cache", mine, "--llvm", mine / "src"
            )
        self.assertEqual(snapshot(mine), before)

    def test_file_is_refused(self):
        self.refuses("not a directory", "series", "import", "--cache", self.llvm / "llvm/a.txt")

    def test_empty_file_system_is_taken(self):
        (self.cache / "lost+found").mkdir(parents=True)
        self.script("series", "import", "--llvm", self.llvm)

    def test_too_little_space(self):
        with self.assertRaisesRegex(Failure, "not enough disk space"):
            Cache(self.root).require_space(2**30, "this")


class FirstReleaseTest(Sandbox):
    """The first release wrote no marker, was based on all of LLVM 22, and borrowed TableGen."""

    def setUp(self):
        super().setUp()
        self.make_series()
        shutil.rmtree(self.cache)
        self.git("tag", TAG, cwd=self.llvm)
        shutil.copytree(self.llvm, self.upstream)

    def make_old_cache(self):
        shutil.copytree(self.llvm, self.work, ignore=shutil.ignore_patterns(".git"))
        write(self.work / VERSION_FILE, version_file("22.1.8"))
        write(self.work / "mlir/m.txt", "old\n")
        self.git("init", "-q", "--initial-branch=series")
        self.git("config", "core.autocrlf", "false")
        self.commit("llvmorg-22.1.8")
        self.git("tag", "base")
        self.git("commit", "-q", "--allow-empty", "-m", "stage: 1-uniformity-fixes")
        self.edit("line 3", "old patch")
        self.commit("[A] Old")
        for name in ("synced", "applied"):
            self.git("update-ref", f"refs/series/{name}", "HEAD")

        cache = Cache(self.cache)
        cache.src.mkdir()
        index = {"GIT_INDEX_FILE": str(self.cache / "src.index"), "GIT_WORK_TREE": str(cache.src)}
        read = ["git", "--git-dir", self.work / ".git", "read-tree", "--reset", "-u", "HEAD"]
        subprocess.run(read, cwd=cache.src, env=self.env | index, check=True)
        arguments = ["-DLLVM_TABLEGEN=/usr/bin/llvm-tblgen-22"]
        cmake = ["cmake", "-G", "Ninja", "-S", cache.src / "llvm", "-B", cache.obj, *arguments]
        subprocess.run(cmake, capture_output=True, check=True)
        write(self.cache / "lock", "")
        write(self.cache / "cmake/BuildTime.cmake", "")
        cache.note("base-source", "")
        cache.note("cmake", json.dumps(arguments))
        cache.note("cmake-extra", '["-DFLAVOUR=kept"]')
        (self.project / "build").symlink_to(cache.obj)

    def test_clean_cache_moves_to_the_new_base(self):
        self.make_old_cache()
        self.assertIn(f"to LLVM {VERSION}", self.script("build"))
        self.assertIn("first", (self.project / "build/a.o").read_text())
        self.assertEqual((self.project / "build/flavour").read_text(), "kept")
        self.assertNotIn("LLVM_TABLEGEN", (self.project / "build/CMakeCache.txt").read_text())
        self.assertFalse((self.cache / "src/mlir").exists())
        self.assertEqual(self.git("branch", "--list", "saved/*"), "")

    def test_no_commit_or_edit_is_lost(self):
        self.make_old_cache()
        self.git("branch", "idea")
        self.edit("line 9", "committed")
        self.commit("[E] Mine")
        mine = self.git("rev-parse", "HEAD")
        self.edit("line 12", "stashed")
        self.git("stash", "-q")
        self.edit("line 15", "staged")
        self.git("add", "--all")
        self.edit("staged", "edited")
        write(self.work / "mlir/untracked.txt", "precious\n")
        self.edit("line 20", "misplaced", root=self.cache / "src")

        before = snapshot(self.project / "patches")
        self.refuses("is on LLVM 22.1.8", "series", "export", "--force")
        self.assertEqual(snapshot(self.project / "patches"), before)
        self.assertIn("Kept unexported work on the branch saved/", self.script("build"))

        self.assertRegex(self.saved("llvm/a.txt"), "(?s)committed.*edited")
        self.assertEqual(self.saved("mlir/untracked.txt"), "precious")
        self.assertIn("+staged", self.git("log", "--patch", "--branches=saved/*"))
        self.assertIn("old patch", self.git("show", "idea:llvm/a.txt"))
        self.assertIn("+stashed", self.git("stash", "show", "--patch"))
        self.assertIn("+misplaced", next(self.cache.glob("src-edits-*")).read_text())

        self.git("cherry-pick", mine)
        self.assertIn("1 files changed", self.script("series", "export"))

    def test_rebase_under_way_is_kept(self):
        self.make_old_cache()
        self.edit("line 9", "committed")
        self.commit("[E] Mine")
        self.git("-c", "sequence.editor=sed -i 2s/pick/edit/", "rebase", "-q", "-i", "base")
        self.edit("line 15", "edited")
        self.script("series", "import")
        log = self.git("log", "--patch", "--branches=saved/*")
        self.assertIn("+committed", log)
        self.assertIn("+edited", log)

    def test_cache_whose_first_download_stopped(self):
        write(self.cache / "lock", "")
        write(self.cache / "downloads/apt/sources.list", "")
        self.git("init", "-q", self.work, cwd=self.root)
        self.script("series", "import")
