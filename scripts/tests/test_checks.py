"""How scripts/test calls lit and the linters, and counts what they say."""

import io
import json
import os
import shutil
from contextlib import redirect_stderr, redirect_stdout
from unittest import mock

from support import Sandbox, write, write_program

from uniform import packages
from uniform.cache import Cache
from uniform.checks import lint, llvm_tests
from uniform.checks.report import Report
from uniform.git import Git

# Notes its arguments, and reports one test that passes and one that fails.
LIT = """import json, pathlib, sys
pathlib.Path(sys.argv[0]).with_name("arguments").write_text(" ".join(sys.argv[4:]))
tests = [{"name": f"LLVM-Unit :: A/./ATests/S/{x}", "code": x} for x in ("PASS", "FAIL")]
pathlib.Path(sys.argv[3].removeprefix("--output=")).write_text(json.dumps({"tests": tests}))
"""


class CheckTest(Sandbox):
    def setUp(self):
        super().setUp()
        self.report, self.place = Report(), Cache(self.cache)
        self.output = self.enterContext(redirect_stdout(io.StringIO()))
        self.enterContext(redirect_stderr(io.StringIO()))
        self.enterContext(mock.patch.dict(os.environ, self.env, clear=True))


class LitTest(CheckTest):
    def test_our_tests_may_not_be_skipped(self):
        codes = {"ok": "PASS", "bad": "FAIL", "theirs": "UNSUPPORTED", "ours": "UNSUPPORTED"}
        tests = [{"name": f"LLVM :: {name}", "code": code} for name, code in codes.items()]
        write(self.root / "lit.json", json.dumps({"tests": tests}))
        required = {"llvm/test/ours", "llvm/test/unseen"}
        llvm_tests.count_lit_results(self.root / "lit.json", required, self.report)
        self.assertEqual(self.report.finish(), 1)
        self.assertTrue(self.output.getvalue().endswith("1 passed, 3 failed, 1 skipped\n"))

    def test_only_a_target_that_is_not_built_excuses_a_test(self):
        for target in ("AArch64", "X86"):
            write(self.place.src / f"llvm/lib/Target/{target}/CMakeLists.txt", "")
        for directory, excused in {"Pass/AArch64": True, "Pass/X86": False, "Pass": False}.items():
            path = f"llvm/test/Transforms/{directory}/a.ll"
            self.assertEqual(llvm_tests.is_for_other_target(self.place, path), excused, path)

    def test_unit_tests_are_found_by_cmake_and_run_by_lit(self):
        entries = []
        for name in "AB":
            source = self.place.src / f"llvm/unittests/{name}/x.cpp"
            write(source, "OUR_OWN_MACRO(S)\n")
            command = f"c++ -o unittests/{name}/CMakeFiles/{name}Tests.dir/x.cpp.o -c x.cpp"
            entries.append({"file": str(source), "command": command})
        write(self.place.obj / "compile_commands.json", json.dumps(entries))
        write(self.place.obj / "build.ninja", "build ATests: phony\n")
        write(self.place.bin / "llvm-lit", LIT)
        llvm_tests.run_paths(self.place, ["llvm/unittests/A/x.cpp"], (), 1, self.report)
        arguments = (self.place.bin / "arguments").read_text()
        self.assertEqual(arguments, "--filter=/(ATests)/ llvm/test/Unit")
        self.assertEqual(self.report.passed, 1)
        self.assertEqual(self.report.failed, ["LLVM-Unit :: A/./ATests/S/FAIL (FAIL)"])


class FormatTest(CheckTest):
    def check(self, added):
        write(self.work / "llvm/lib/a.cpp", f"int   theirs ;\n\n{added}\n")
        self.commit("[A] Add")
        self.script("build", "--work-tree")
        lint.check_format(self.place, Git(self.work), "HEAD", self.report)

    def setUp(self):
        super().setUp()
        write(self.llvm / "llvm/lib/a.cpp", "int   theirs ;\n\n")
        self.commit("more", cwd=self.llvm)
        self.script("series", "import", "--llvm", self.llvm)

    def test_only_changed_lines_count(self):
        if not shutil.which(f"git-clang-format-{packages.CLANG_VERSION}"):
            self.skipTest("git-clang-format is not installed")
        self.check("int ours;")
        self.assertEqual((self.report.passed, self.report.failed), (1, []))
        self.check("int   ours ;")
        self.assertEqual(self.report.failed, ["clang-format"])
        self.assertIn("\n+int ours;", self.output.getvalue())

    def test_another_version_is_not_used(self):
        for name in ("clang-format", f"clang-format-{packages.CLANG_VERSION}"):
            write_program(self.stubs / name, "echo clang-format version 14.0.6")
        self.check("int   ours ;")
        self.assertEqual(self.report.failed, [])
        self.assertIn("install version", self.report.skipped[0])


class BenchTest(Sandbox):
    def test_stock_is_asked_for_before_any_build(self):
        self.refuses("scripts/stock unpacks", "bench", "idioms")
        write_program(self.root / "old/clang", "echo clang version 22.1.8")
        self.refuses("has no clang of LLVM", "bench", "idioms", "--stock", self.root / "old")
        self.assertFalse(self.cache.exists())
        self.refuses("no Debian mirror", "stock")
