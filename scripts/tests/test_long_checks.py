import unittest
from pathlib import Path

from support import Sandbox, write

from uniform import compiler_warnings, full_suite
from uniform.cache import Cache


class EachPatchTest(Sandbox):
    def test_patch_that_needs_a_later_one_is_named(self):
        self.make_series()
        self.edit("line 9", "broken")
        self.commit("[C] Use what comes later")
        self.edit("broken", "mended")
        self.commit("[D] Bring it")
        self.script("series", "export")
        self.script("build")

        for _ in range(2):
            output = self.script("test", "--each-patch", status=1)
            self.assertIn("failed: 6-wave-check/0002 [C] Use what comes later\n", output)
            self.assertIn("3 passed, 1 failed", output)
        self.assertEqual(output.count("Passed before"), 3)


class ClangSelectionTest(Sandbox):
    def test_gpu_tests_are_found_by_path_or_command(self):
        wanted = ["CodeGen/a.c", "CodeGenHIP/b.cpp", "Driver/hip-c.c", "Sema/d.cl"]
        others = ["CodeGen/ownership.c", "CodeGenHIP/Inputs/e.cpp"]
        for name in wanted + others:
            triple = "amdgcn" if name == "CodeGen/a.c" else "x86_64"
            write(self.root / "src/clang/test" / name, f"// RUN: %clang_cc1 -triple {triple}\n")
        found = full_suite.clang_gpu_tests(Cache(self.root))
        self.assertEqual(found, [f"clang/test/{name}" for name in wanted])


class WarningTest(unittest.TestCase):
    def test_only_warnings_about_our_changes_count(self):
        ours = [
            "/s/a.cpp:11:3: warning: comparison [-Wsign-compare]\n   11 | a < b\n",
            "/s/old.h:5:1: warning: hidden [-Woverloaded-virtual]\n/s/a.cpp:10:1: note: by this\n",
            "/s/a.cpp:90:1: warning: 'helper' is not used [-Wunused-function]\n",
        ]
        theirs = [
            "/s/a.cpp:50:3: warning: 'P' set but not used [-Wunused-but-set-parameter]\n",
            "/s/a.cpp:12:3: warning: comparison [-Wsign-compare]\n",
            "/s/old.h:10:1: warning: 'x' is not used [-Wunused-variable]\n",
        ]
        changed = {Path("/s/a.cpp"): [range(10, 12)]}
        self.assertEqual(compiler_warnings.new_warnings("".join(ours + theirs), changed), ours)
        self.assertEqual(compiler_warnings.new_warnings("", changed), [])
