import email
import email.policy
import errno
from unittest import mock

from support import Sandbox, snapshot, write

from uniform.series import extract

FIRST = "[A] Quote `$(false)` and naïve text"
FILE = "[B][C] Add a file"
NEAR = "[D] Edit nearby"
AGAIN = "[E] Edit again"
USE = "[F] Use the file"


class ExtractTest(Sandbox):
    """FIRST is the first stage, and the other patches are the last."""

    def setUp(self):
        super().setUp()
        self.make_series()
        # Its context holds the line that FIRST changes, but the two do not conflict.
        self.edit("line 5", "near")
        self.commit(NEAR)
        self.edit("first", "again")
        self.commit(AGAIN)
        write(self.work / "llvm/[u]ser.txt", "include new file.txt\n")
        self.commit(f"{USE}\n\nThis says why.")
        self.script("series", "export")
        write(
            self.patch(6).with_name("README.md"),
            "# Täke the rest\n\nNeeds: 01-first\n\nSee [the guide](../../docs/guide.md).\n",
        )
        self.git("config", "core.autocrlf", "false", cwd=self.llvm)
        self.git("tag", "start", cwd=self.llvm)
        self.out = self.root / "out $(false)" / "v1"

    def declare(self, *lines):
        write(self.project / "patches/needs.txt", "\n".join(lines))

    def extract(self, choice):
        """Return the subjects that plain `git am` makes of the series."""
        for path in self.out.glob("*"):
            path.unlink()
        self.script("series", "extract", choice, self.out)
        self.git("reset", "-q", "--hard", "start", cwd=self.llvm)
        self.git("am", "--keep-non-patch", *sorted(self.out.glob("*.patch")), cwd=self.llvm)
        return self.git("log", "--reverse", "--format=%s", "start..", cwd=self.llvm).splitlines()

    def mails(self):
        return [
            email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
            for path in sorted(self.out.iterdir())
        ]

    def test_stage_comes_after_those_that_it_needs(self):
        before = snapshot(self.project / "patches"), self.git("rev-parse", "HEAD")
        self.assertEqual(self.extract("10-last"), [FIRST, FILE, NEAR, AGAIN, USE])
        tree = ("rev-parse", "HEAD^{tree}")
        self.assertEqual(self.git(*tree, cwd=self.llvm), self.git(*tree))
        cover, *mails = self.mails()
        self.assertEqual(cover["Subject"], "[PATCH 0/5] Täke the rest")
        self.assertEqual(mails[2]["Subject"], f"[PATCH 3/5] {NEAR}")
        self.assertTrue(cover.get_content().startswith("See the guide.\n"))
        self.assertIn(f"what it needs:\n\n  1/5 {FIRST}\n\n", cover.get_content())
        self.assertEqual(
            (snapshot(self.project / "patches"), self.git("rev-parse", "HEAD")), before
        )

    def test_patch_with_no_entry_needs_all_before_it(self):
        self.assertEqual(self.extract("NEARBY"), [FIRST, FILE, NEAR])

    def test_entries_are_followed_through(self):
        self.declare("# A comment", "", FILE, AGAIN, "  01-first", USE, f"  {FILE}", f"\t{AGAIN}")
        self.script("series", "check")
        self.assertEqual(self.extract(USE), [FIRST, FILE, AGAIN, USE])
        cover = self.mails()[0]
        self.assertEqual(cover["Subject"], f"[PATCH 0/4] {USE}")
        self.assertIn("This says why.", cover.get_content())

    def test_context_is_that_of_the_new_series(self):
        self.declare(NEAR)
        self.script("series", "check")
        self.assertEqual(self.extract(NEAR), [NEAR])
        self.assertIn("line 3\nline 4\nnear\n", (self.llvm / "llvm/a.txt").read_text())

    def test_ways_to_choose(self):
        for choice in ("01", self.patch(1).parent, self.patch(1), "`$(false)`"):
            self.assertEqual(self.extract(choice), [FIRST])

    def test_bad_choice_writes_nothing(self):
        self.refuses(f"{NEAR}\n  10-last: {AGAIN}", "series", "extract", "edit", self.out)
        for choice in ("no such words", ".*", " ", "02-second"):
            self.refuses("no patch has", "series", "extract", choice, self.out)
        self.assertFalse(self.out.parent.exists())

    def test_bad_directory_is_left_alone(self):
        write(self.out / "mine", "mine")
        for directory, cause in (
            (self.out, "is not empty"),
            (self.out / "mine", "is not a directory"),
            (self.project / "patches/out", "which an export writes"),
        ):
            self.refuses(cause, "series", "extract", "01", directory)
        self.assertEqual(list(snapshot(self.out).values()), [b"mine"])

    def test_full_disk_leaves_no_part_of_a_series(self):
        def fill(path, content):
            path.touch()
            if not content:
                raise OSError(errno.ENOSPC, "No space left")

        with mock.patch("pathlib.Path.write_bytes", fill), self.assertRaises(OSError):
            extract.write(self.out, {"one": b"fits", "two": b""})
        self.assertEqual(snapshot(self.out), {})

    def test_false_claim_names_the_missing_patch(self):
        self.declare(AGAIN)
        output = self.script("series", "check", status=1)
        self.assertIn(f"says that {AGAIN!r} applies alone", output)
        self.assertIn("conflict in llvm/a.txt", output)
        self.assertIn(f"it may need: {FIRST}", output)
        self.refuses("does not apply", "series", "extract", AGAIN, self.out)
        self.assertFalse(self.out.exists())

    def test_patch_that_undoes_another_needs_it(self):
        self.edit("near", "line 5")
        self.commit("[G] Undo")
        self.script("series", "export")
        self.declare("[G] Undo")
        self.refuses("changes nothing", "series", "check")

    def test_bad_entries(self):
        for lines, cause in (
            (["[X] Gone"], ":1: no patch has the subject"),
            ([NEAR, "  [X] Gone"], ":2: no patch has the subject"),
            ([f"  {NEAR}"], ":1: an indented line has to follow"),
            ([NEAR, NEAR], "has an entry already"),
            ([NEAR, f"  {AGAIN}"], "is neither earlier"),
            ([NEAR, "  10-last"], "is neither earlier"),
        ):
            self.declare(*lines)
            self.refuses(cause, "series", "check")
        self.refuses("is neither earlier", "series", "extract", "01", self.out)
