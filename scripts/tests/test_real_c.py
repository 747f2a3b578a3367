"""The count of changed functions in real C, and the unpacking of its sources, with no network."""

import hashlib
import io
import platform
import shlex
import tarfile
import tempfile
import unittest
from contextlib import redirect_stderr
from pathlib import Path
from unittest import mock

from support import TOOLS, write, write_program

from uniform.bench import debian, real_c
from uniform.process import Failure

# The loop comes first, so that its new constants and blocks would renumber those after it.
LIBRARY = """
void scale(float *o, const float *x, const float *s, int group, int n) {
  for (int i = 0; i < n; i++) o[i] = x[i] * s[i / group] * 3;
}
float plain(float x, int *p) { if (*p) *p = x; return x * 5; }
"""


class Scratch(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="real c test ")))
        self.downloads = self.root / "downloads"
        self.enterContext(redirect_stderr(io.StringIO()))


@unittest.skipUnless(Path(debian.APT_HELPER).exists(), "only a machine with apt has a mirror")
class Unpacking(Scratch):
    def setUp(self):
        super().setUp()
        mirror = self.root / "mirror"
        address = mirror.as_uri().replace("file:", "copy:", 1)
        self.enterContext(mock.patch.object(debian, "find_mirror", return_value=address))
        write(self.root / "lib-1/src/a.c", "int a;\n")
        self.tarball = mirror / "pool/main/l/lib_1.orig.tar.gz"
        self.tarball.parent.mkdir(parents=True)
        with tarfile.open(self.tarball, "w:gz") as archive:
            archive.add(self.root / "lib-1", "lib-1")
        self.sha256 = hashlib.sha256(self.tarball.read_bytes()).hexdigest()

    def test_a_tarball_is_downloaded_once(self):
        for _ in range(2):
            directory = debian.unpacked(self.downloads, "l/lib_1.orig.tar.gz", self.sha256)
            self.assertEqual((directory / "src/a.c").read_text(), "int a;\n")
            self.tarball.unlink(missing_ok=True)
        self.assertEqual(list(self.downloads.iterdir()), [self.downloads / "lib_1"])

    def test_a_wrong_checksum_leaves_nothing(self):
        with self.assertRaisesRegex(Failure, "Hash Sum mismatch"):
            debian.unpacked(self.downloads, "l/lib_1.orig.tar.gz", "0" * 64)
        self.assertEqual(list(self.downloads.iterdir()), [])

    def test_missing_sources_do_not_end_the_suite(self):
        (row,) = real_c.run(TOOLS, TOOLS, self.downloads)
        self.assertIn("not run", row["loop"])


@unittest.skipUnless(platform.machine() == "x86_64", "the code is compiled for x86-64")
class Counting(Scratch):
    def test_only_the_function_with_a_split_loop_changes(self):
        stock = self.root / "stock"
        for tool, flag in (("clang", ""), ("llc", ""), ("opt", "-enable-loop-block-split=false")):
            write_program(stock / tool, f'exec {shlex.quote(str(TOOLS / tool))} {flag} "$@"')
        write(self.root / "library.h", LIBRARY)
        files = [real_c.Source("library.h", self.root / "library.h")]
        _, changed, totals = real_c.count(TOOLS, stock, files)
        self.assertEqual(changed["loop"].strip(), "scale")
        self.assertLess(*changed["instructions"])
        self.assertEqual([totals[x] for x in ("functions", "changed", "split_loops")], [2, 1, 1])
