import errno
import fcntl
import re
import shutil
from unittest import mock

from support import Sandbox, snapshot, write

from uniform.series import patches


class ExportTest(Sandbox):
    def setUp(self):
        super().setUp()
        self.make_series()

    def test_round_trip_in_another_cache_gives_the_same_bytes(self):
        before = snapshot(self.project / "patches")
        other = ["--cache", self.root / "other"]
        self.script("series", "import", "--llvm", self.llvm.as_uri(), *other)
        self.assertIn("0 files changed", self.script("series", "export", *other))
        self.assertEqual(snapshot(self.project / "patches"), before)
        self.assertEqual((self.project / "clang/new file.txt").read_text(), "new\n")
        self.script("series", "check")

    def test_plain_git_am_applies_the_patches(self):
        self.git("config", "core.autocrlf", "false", cwd=self.llvm)
        self.git("am", "--keep-non-patch", self.patch(1), self.patch(6), cwd=self.llvm)
        tree = ("rev-parse", "HEAD^{tree}")
        self.assertEqual(self.git(*tree, cwd=self.llvm), self.git(*tree))
        self.assertEqual(self.git("log", "-1", "--format=%s", cwd=self.llvm), "[B][C] Add a file")

    def test_new_patch_leaves_the_others_alone(self):
        write(self.work / "llvm/more.txt", "more\n")
        self.commit("[D] More")
        self.assertIn("2 files changed", self.script("series", "export"))
        self.assertTrue(self.patch(6).name.startswith("0001-"))
        self.assertTrue(self.patch(6).with_name("0002-D-More.patch").exists())

    def test_dropped_patch_takes_its_files_along(self):
        self.git("reset", "-q", "--hard", "HEAD^")
        self.script("series", "export")
        self.assertFalse((self.project / "clang").exists())
        self.assertEqual(len(list(self.project.glob("patches/*/*.patch"))), 1)

    def test_refuses_uncommitted_edits_and_lost_markers(self):
        self.edit("line 9", "dirty")
        self.refuses("uncommitted edits (llvm/a.txt)", "series", "export")
        self.git("reset", "-q", "--hard", "base")
        self.refuses("needs these empty commits", "series", "export")
        self.assertTrue(self.patch(1).exists())

    def test_does_not_undo_pulled_patches(self):
        patch = self.patch(1)
        patch.write_text(patch.read_text().replace("+first", "+pulled"))
        self.refuses("changed since the last import", "series", "export")
        self.assertIn("+pulled", patch.read_text())
        self.script("series", "import")
        self.assertIn("pulled", (self.work / "llvm/a.txt").read_text())

    def test_full_disk_leaves_the_old_export(self):
        before = snapshot(self.project)
        files = dict.fromkeys(patches.read_generated(self.project), b"changed")
        full = OSError(errno.ENOSPC, "No space left")
        with (
            mock.patch("pathlib.Path.write_bytes", side_effect=[7, full]),
            self.assertRaises(OSError),
        ):
            patches.write_generated(self.project, files)
        self.assertEqual(snapshot(self.project), before)

    def test_users_own_files_stop_it(self):
        write(self.project / "llvm/notes.txt", "mine\n")
        write(self.project / "clang/backup.txt", "new\n")
        write(self.project / "clang/new file.txt", "edited\n")
        (self.project / "llvm/elsewhere").symlink_to(self.llvm)
        self.git("reset", "-q", "--hard", "HEAD^")
        before = snapshot(self.project / "patches"), snapshot(self.project / "clang")
        output = self.script("series", "export", "--force", status=1)
        self.assertIn("llvm/notes.txt does not come from an export", output)
        self.assertIn("clang/backup.txt does not come from an export", output)
        self.assertIn("clang/new file.txt was edited by hand", output)
        self.assertIn("llvm/elsewhere is a link", output)
        self.assertEqual(
            (snapshot(self.project / "patches"), snapshot(self.project / "clang")), before
        )
        self.assertTrue((self.project / "llvm/notes.txt").exists())

    def test_own_copies_are_known_by_any_name(self):
        names = ("llvm/naïve.txt", 'llvm/a "b".txt', "llvm/empty", "llvm/x b/y")
        for name in names:
            write(self.work / name, "" if "empty" in name else "one\n")
        self.commit("[D] Add")
        write(self.work / names[0], "two\n")
        (self.work / names[0]).chmod(0o755)
        self.commit("[D] Change")
        self.script("series", "export")
        self.git("reset", "-q", "--hard", "HEAD~2")
        self.assertIn("6 files changed", self.script("series", "export"))
        self.assertFalse((self.project / "llvm").exists())

    def test_stages_come_from_the_markers(self):
        def add_stage(name):
            self.git("commit", "-q", "--allow-empty", "-m", f"stage: {name}")
            write(self.work / "llvm/more.txt", "more\n")
            self.commit("[D] More")

        for name, cause in (("../up", "needs a name like"), ("09-late", "has to come before")):
            add_stage(name)
            self.refuses(cause, "series", "export")
            self.git("reset", "-q", "--hard", "HEAD~2")
        add_stage("11-new")
        self.script("series", "export")
        self.assertTrue((self.project / "patches/11-new/0001-D-More.patch").exists())
        self.git("reset", "-q", "--hard", "HEAD~2")
        self.refuses("'stage: 11-new'", "series", "export")
        self.script("series", "export", "--force")
        self.assertFalse((self.project / "patches/11-new").exists())


class ImportTest(Sandbox):
    def setUp(self):
        super().setUp()
        self.make_series()

    def test_stops_at_unexported_commits(self):
        self.edit("line 9", "mine")
        self.commit("[E] Mine")
        self.refuses("not exported", "series", "import")
        self.git("checkout", "-q", "--detach", "HEAD^")
        self.refuses("not exported", "series", "import")
        self.script("series", "import", CI="true")
        self.assertIn("mine", self.saved("llvm/a.txt"))
        self.assertNotIn("mine", (self.work / "llvm/a.txt").read_text())

    def test_stops_at_new_files(self):
        write(self.work / "llvm/untracked.txt", "precious\n")
        self.refuses("uncommitted edits", "series", "import")
        self.script("series", "import", "--keep")
        self.assertEqual(self.saved("llvm/untracked.txt"), "precious")
        self.assertEqual(self.git("status", "--porcelain"), "")

    def test_damaged_patches_are_named_and_change_nothing(self):
        patch, head = self.patch(6), self.git("rev-parse", "HEAD")
        whole = patch.read_bytes()
        for damage in (b"", b"junk\n", whole[:-30], whole[: whole.rindex(b"diff --git")]):
            with self.subTest(damage=damage[-20:]):
                patch.write_bytes(damage)
                self.refuses(f"{patch.name} is damaged", "series", "import")
                self.assertEqual(self.git("rev-parse", "HEAD"), head)

    def test_bad_date_names_its_patch(self):
        patch = self.patch(6)
        patch.write_text(re.sub("Date: .*", "Date: the day after", patch.read_text()))
        self.refuses(
            f"{patch.name} is damaged: git does not understand its date", "series", "import"
        )

    def test_missing_patches_directory(self):
        shutil.rmtree(self.project / "patches")
        self.refuses("patches is missing", "series", "import")
        self.assertIn("last", (self.work / "llvm/a.txt").read_text())

    def test_patch_with_windows_line_endings(self):
        self.patch(1).write_bytes(self.patch(1).read_bytes().replace(b"\n", b"\r\n"))
        self.script("series", "import")
        self.assertIn(b"line 2\nfirst\n", (self.work / "llvm/a.txt").read_bytes())

    def test_conflict_stops_in_a_three_way_merge(self):
        self.edit("line 3", "theirs", root=self.llvm)
        self.commit("moved on", cwd=self.llvm)
        self.refuses("am --continue", "series", "import", "--llvm", self.llvm.as_uri())
        self.assertIn("<<<<<<<", (self.work / "llvm/a.txt").read_text())
        self.refuses("unfinished `git am`", "series", "import")

        self.git("checkout", "--theirs", "llvm/a.txt")
        self.git("add", "--all")
        self.git("am", "--continue", "--empty=keep")
        self.script("series", "export")
        self.assertIn("-theirs\n+first\n", self.patch(1).read_text())
        self.script("series", "check")

    def test_two_runs_at_once(self):
        with (self.cache / "lock").open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            self.refuses("another run", "series", "import")


class CheckTest(Sandbox):
    def setUp(self):
        super().setUp()
        self.make_series()

    def test_copies_must_agree_with_the_patches(self):
        write(self.project / "clang/new file.txt", "edited\n")
        self.refuses("clang/new file.txt differs", "series", "check")
        shutil.rmtree(self.project / "clang")
        self.refuses("clang/new file.txt is missing", "series", "check")
        write(self.project / "llvm/stray.txt", "")
        self.refuses("llvm/stray.txt does not come from", "series", "check")

    def test_subject_needs_a_tag(self):
        self.git("commit", "-q", "--amend", "-m", "Add a file")
        self.script("series", "export")
        self.refuses("no component tag", "series", "check")

    def test_claim_to_apply_alone(self):
        self.edit("first", "second")
        self.commit("[F] Build on the first stage")
        self.script("series", "export")
        self.refuses("10-last claims to apply alone", "series", "check")
        letter = self.patch(6).with_name("README.md")
        write(letter, "Needs: `01-first`.\n")
        self.script("series", "check")
        write(letter, "No such line.\n")
        self.refuses("lacks a line", "series", "check")

    def test_cover_letters_cite_subjects_that_exist(self):
        letter = self.patch(6).with_name("README.md")
        write(letter, 'Needs: nothing\n\nSee "[B][C] Add\na file".\n')
        self.script("series", "check")
        write(letter, 'Needs: nothing\n\nSee "[B] Add a file".\n')
        self.refuses("cites '[B] Add a file', which is the subject of no", "series", "check")
