import unittest
from pathlib import Path

from support import CMAKE, Sandbox, write

from uniform.cache import Cache
from uniform.checks import compiler_warnings, each_patch, full_suite
from uniform.git import Git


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
            self.assertIn("failed: 10-last/0002 [C] Use what comes later\n", output)
            self.assertIn("3 passed, 1 failed", output)
        self.assertEqual(output.count("Passed before"), 3)

    def two_patches(self, *paths):
        """Put new text in some files with the first patch. The second adds a test."""
        self.git("reset", "-q", "--hard", "base")
        for path in ("llvm/test/first.ll", "llvm/lib/a.cpp", "llvm/docs/a.rst"):
            write(self.work / path, "old\n")
        for path in paths:
            write(self.work / path, "new\n")
        self.commit("[A] First")
        write(self.work / "llvm/test/X86/second.ll", "test\n")
        self.commit("[B] Second")
        return [each_patch.fingerprint(Git(self.work), commit) for commit in ("HEAD^", "HEAD")]

    def test_patch_is_checked_again_only_if_its_result_can_change(self):
        self.script("series", "import", "--llvm", self.llvm)
        before = self.two_patches()
        for path, expected in {
            "llvm/docs/a.rst": [False, False],
            "llvm/test/first.ll": [True, False],
            "llvm/test/X86/second.ll": [True, False],
            "llvm/test/X86/lit.local.cfg": [True, True],
            "llvm/test/Inputs/b.ll": [True, True],
            "llvm/lib/a.cpp": [True, True],
        }.items():
            with self.subTest(path):
                after = self.two_patches(path)
                self.assertEqual([a != b for a, b in zip(before, after, strict=True)], expected)

    def test_targets_that_tests_need_are_built(self):
        self.script("series", "import", "--llvm", self.llvm)
        for target in ("ARM", "Mips", "X86"):
            write(self.root / "src/llvm/lib/Target" / target / "CMakeLists.txt", "")
        self.two_patches("llvm/test/Transforms/ARM/a.ll")
        targets = each_patch.targets_needed(Cache(self.root), Git(self.work), "HEAD")
        self.assertEqual(targets, ["X86", "AMDGPU", "NVPTX", "ARM"])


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
            "/c++/bits/stl_tempbuf.h:263:8: warning: 'get_temporary_buffer<T>' is deprecated\n"
            + "/s/a.cpp:10:3: note: in instantiation of 'stable_sort'\n",
            "/s/a.cpp:50:3: warning: 'P' set but not used [-Wunused-but-set-parameter]\n",
            "/s/a.cpp:12:3: warning: comparison [-Wsign-compare]\n",
            "/s/old.h:10:1: warning: 'x' is not used [-Wunused-variable]\n",
        ]
        changed = {Path("/s/a.cpp"): [range(10, 12)]}
        self.assertEqual(compiler_warnings.new_warnings("".join(ours + theirs), changed), ours)
        self.assertEqual(compiler_warnings.new_warnings("", changed), [])


class WarningRunTest(Sandbox):
    def check_with(self, **sources):
        for name, code in sources.items():
            write(self.work / f"llvm/{name}.cpp", code)
        files = " ".join(f"{name}.cpp" for name in sources)
        write(
            self.work / "llvm/CMakeLists.txt",
            # With this name the project gets our tuning of the build time.
            CMAKE.replace("Tiny NONE", "LLVM CXX")
            + f"add_library(code OBJECT {files})\n"
            + "target_precompile_headers(code PRIVATE <cstddef>)\n",
        )
        self.commit("[A] Add sources")
        self.script("series", "export")
        return self.script("test", "--warnings", status=1)

    def test_source_that_is_added_after_a_run_is_compiled(self):
        self.script("series", "import", "--llvm", self.llvm)
        warns = "[[deprecated]] int old;\nint copy = old;\n"
        self.assertIn("failed: GCC llvm/one.cpp", self.check_with(one=warns))
        output = self.check_with(one="int quiet;\n", two=warns)
        self.assertIn("failed: GCC llvm/two.cpp", output)
        self.assertNotIn("llvm/one.cpp", output)

    def test_precompiled_header_hides_no_missing_include(self):
        self.script("series", "import", "--llvm", self.llvm)
        use = "std::size_t size;\n"
        output = self.check_with(bare=use, whole=f"#include <cstddef>\n{use}")
        self.assertIn("failed: Clang llvm/bare.cpp", output)
        self.assertNotIn("llvm/whole.cpp", output)
