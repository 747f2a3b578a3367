"""Where the unpatched LLVM comes from."""

import hashlib
import os
import shutil
import tarfile
import threading
import unittest
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

from support import VERSION_FILE, Sandbox, snapshot, version_file, write

from uniform.series import debian
from uniform.upstream import SHA256, TAG, VERSION


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class SourceTest(Sandbox):
    def take(self, source):
        return self.script("series", "import", "--llvm", source)

    def text(self):
        return (self.work / "llvm/a.txt").read_text()

    def pack(self, name, mode="w:xz", top="llvm-project"):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with tarfile.open(path, mode) as archive:
            archive.add(self.llvm, top)
        return path

    def add_commit(self, old, new):
        self.edit(old, new, root=self.llvm)
        self.commit(new, cwd=self.llvm)


class NamedSourceTest(SourceTest):
    def test_source_is_only_read(self):
        self.edit("line 9", "unsaved", root=self.llvm)
        before = snapshot(self.llvm)
        self.assertIn("uncommitted edits in", self.take(self.llvm))
        self.assertEqual(snapshot(self.llvm), before)

    def test_fork_is_used_and_followed(self):
        self.git("tag", TAG, cwd=self.llvm)
        self.add_commit("line 10", "forked")
        self.make_series()
        self.assertIn("forked", self.text())
        self.add_commit("line 20", "newer")
        self.take(self.llvm)
        self.assertRegex(self.text(), "(?s)first.*forked.*newer.*last")
        output = self.script("series", "import")
        self.assertIn(f"The base is LLVM {VERSION} from {self.llvm}#HEAD", output)
        self.take(f"{self.llvm}#{TAG}")
        self.assertNotIn("forked", self.text())
        self.refuses("has no branch or tag x", "series", "import", "--llvm", f"{self.llvm}#x")

    def test_tag_stands_in_for_a_head_of_another_version(self):
        self.git("tag", "-a", "-m", "release", TAG, cwd=self.llvm)
        write(self.llvm / VERSION_FILE, version_file("99.0.0"))
        self.commit("next release", cwd=self.llvm)
        self.assertIn(f"so its tag {TAG} is used", self.take(self.llvm))
        self.assertEqual((self.work / VERSION_FILE).read_text(), version_file(VERSION))

    def test_base_to_which_the_series_does_not_apply_goes_with_the_flag(self):
        self.make_series()
        self.add_commit("line 3", "theirs")
        self.refuses("am --continue", "series", "import", "--llvm", self.llvm)
        self.git("am", "--abort")
        self.assertIn("so that base is dropped", self.script("series", "import"))
        self.assertRegex(self.text(), "(?s)first.*last")

    def test_base_stays_under_unexported_work(self):
        self.make_series()
        self.edit("line 9", "mine")
        self.commit("[E] Mine")
        self.add_commit("line 20", "newer")
        self.refuses("not exported", "series", "import", "--llvm", self.llvm)
        self.refuses("is not based on", "series", "export", "--llvm", self.llvm)
        self.assertIn("1 files changed", self.script("series", "export"))

    def test_directory_without_git_is_read_again(self):
        shutil.rmtree(self.llvm / ".git")
        self.take(self.llvm)
        self.edit("line 9", "newer", root=self.llvm)
        self.take(self.llvm)
        self.assertIn("newer", self.text())

    def test_each_kind_of_source_gives_the_same_projects(self):
        for name in ("mlir/llvm/x", "README.md", 'lld/a "b"\n'):
            write(self.llvm / name, "")
        (self.llvm / "llvm/clang").chmod(0o755)
        (self.llvm / "link").symlink_to("README.md")
        (self.llvm / "llvm/link").symlink_to("a.txt")
        os.link(self.llvm / "README.md", self.llvm / "llvm/hard")
        self.commit("more", cwd=self.llvm)
        self.take(self.llvm)
        names = self.git("ls-tree", "--name-only", "base").split()
        self.assertEqual(names, ["README.md", "cmake", "lld", "llvm"])
        base = self.git("rev-parse", "base")
        archives = (
            self.pack("a.tar.xz"),
            self.pack("b.tgz", "w:gz", "."),
            self.pack("c", "w", "llvm"),
        )
        shutil.rmtree(self.llvm / ".git")
        for source in (*archives, self.llvm):
            with self.subTest(source.name):
                self.assertIn(f"from {source} ", self.take(source))
                self.assertEqual(self.git("rev-parse", "base"), base)

    def test_wrong_sources(self):
        write(self.llvm / VERSION_FILE, version_file("22.1.7"))
        self.commit("older", cwd=self.llvm)
        write(self.root / "a.zip", "PK")
        cut = self.pack("cut.tar.gz", "w:gz")
        cut.write_bytes(cut.read_bytes()[: cut.stat().st_size // 2])
        for source, cause in {
            self.llvm: "is LLVM 22.1.7",
            self.project: "not an llvm-project",
            self.root / "absent": "cannot read",
            self.root / "a.zip": "is not a .tar",
            cut: "is damaged",
            self.pack("up.tar", "w", "../up"): "lies outside it",
            self.work: "is in the cache",
        }.items():
            with self.subTest(source.name):
                self.refuses(cause, "series", "import", "--llvm", source)


class DefaultSourceTest(SourceTest):
    def pin(self, tarball):
        settings = self.project / "scripts/uniform/upstream.py"
        pinned = hashlib.sha256(tarball.read_bytes()).hexdigest()
        write(settings, settings.read_text().replace(SHA256, pinned) + "\n")

    def publish_upstream(self):
        self.git("tag", TAG, cwd=self.llvm)
        self.add_commit("line 9", "after the tag")
        shutil.copytree(self.llvm, self.upstream)

    def test_upstreams_tag_serves_without_a_mirror(self):
        self.publish_upstream()
        self.assertIn(f"The base is the release {TAG}", self.script("series", "import"))
        self.assertNotIn("after the tag", self.text())
        self.take(self.llvm)
        self.assertIn("after the tag", self.text())
        shutil.rmtree(self.upstream)
        self.assertIn(f"The base is the release {TAG}", self.take("default"))
        self.assertNotIn("after the tag", self.text())

    def test_what_was_tried_is_said(self):
        output = self.script("series", "import", status=1)
        self.assertRegex(output, f"(?s)tried:.*no Debian mirror.*the tag {TAG} of .*Pass --llvm")

    def test_mirror(self):
        if not Path(debian.APT_HELPER).exists():
            raise unittest.SkipTest("only a machine with apt has a mirror")
        handler = partial(QuietHandler, directory=self.root / "mirror")
        server = self.enterContext(HTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.shutdown)
        write(self.root / "apt.conf", 'Acquire::http::Proxy::127.0.0.1 "DIRECT";\n')
        self.env["APT_CONFIG"] = str(self.root / "apt.conf")
        self.env["MIRROR"] = f"http://127.0.0.1:{server.server_port}/"

        self.refuses("404", "series", "import")
        tarball = self.pack(f"mirror/pool/main/l/{debian.SOURCE_PACKAGE}/{debian.TARBALL}")
        self.refuses("Hash Sum mismatch", "series", "import")
        self.pin(tarball)
        write(self.cache / "downloads" / debian.TARBALL, "cut short")
        self.assertIn("has the wrong checksum", self.script("series", "import"))
        self.assertIn("line 9", self.text())
