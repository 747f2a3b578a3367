"""The suites real-kernels and known-results tell a right kernel from a wrong one."""

import struct
import tempfile
import unittest
from pathlib import Path

from support import TOOLS

from uniform.bench import known_results, real_kernels
from uniform.process import Failure

KERNEL = """
define amdgpu_kernel void @k(ptr addrspace(1) %out) {{
  {body}
  ret void
}}
"""
STORE = "store i32 {}, ptr addrspace(1) %out"
TRAP = "call void @llvm.trap()  unreachable  dead:"


@unittest.skipUnless((TOOLS / "llvm-wave-check").exists(), "needs the build")
class WithTheTool(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def module(self, name, body):
        (self.root / name).write_text(KERNEL.format(body=body))
        return self.root / name

    def judge(self, original, optimized):
        modules = self.module("a.ll", original), self.module("b.ll", optimized)
        return real_kernels.judge(TOOLS / "llvm-wave-check", *modules, "k")

    def test_verdicts(self):
        self.assertEqual(self.judge(STORE.format(1), STORE.format(1)), real_kernels.Verdict(16))
        self.assertIn("memory differs", self.judge(STORE.format(1), STORE.format(2)).fault)
        self.assertTrue(self.judge(TRAP, TRAP).only_traps)
        self.assertEqual(self.judge("", "").reason, "no run that could be compared has any output")
        assembly = 'call void asm "s_nop 0", ""()'
        self.assertEqual(self.judge(assembly, assembly).reason, "unsupported inline assembly")

    def test_a_wrong_output_fails(self):
        launch = known_results.launch("k", 64, known_results.result(1, "i32")) | {"grid": 1}
        case = known_results.Case("seven", "k", launch, "i32", [7])
        self.assertEqual(known_results.check(TOOLS, self.module("k.ll", STORE.format(7)), case), 0)
        with self.assertRaisesRegex(Failure, "seven is off by 0.14"):
            known_results.check(TOOLS, self.module("k.ll", STORE.format(8)), case)


class Errors(unittest.TestCase):
    def test_a_nan_is_no_match(self):
        case = known_results.Case("", "", {}, "f32", [1.0, 2.0])
        output = struct.pack("<ff", 1.0, float("nan"))
        self.assertEqual(known_results.error_of(case, output), float("inf"))
