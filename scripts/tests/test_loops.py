"""Generated loops run right after the series' vectorizer, and a fault that is put in is found."""

import os
import platform
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from support import TOOLS, write_program

from uniform.cli import PROJECT
from uniform.generators import driver
from uniform.generators.loops import pipeline
from uniform.generators.loops.campaign import Loops
from uniform.generators.loops.generator import generate

OPT = shlex.quote(str(TOOLS / "opt"))
# Once the vectorizer has run, this opt edits its output.
FAULTY_OPT = """case "$*" in *-disable-output*) exec {opt} "$@"; esac
log=$(mktemp); trap 'rm "$log" "$log.ll"' EXIT
{opt} -opt-bisect-limit=-1 "$@" > "$log.ll" 2> "$log"
if grep -q '^BISECT: running pass .* loop-vectorize' "$log"; then sed '{edit}' "$log.ll"
else cat "$log.ll"; fi"""


class LoopTest(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="loop test ")))

    def fuzz(self, *options):
        command = [sys.executable, PROJECT / "scripts/fuzz-loops", *options]
        environment = os.environ | {"LLVM_UNIFORMITY_CACHE": str(self.root / "no cache")}
        return subprocess.run(
            command, cwd=self.root, env=environment, capture_output=True, text=True, check=False
        )


class Generator(LoopTest):
    def test_a_loop_depends_on_its_seed_alone(self):
        alone = generate([7]).split("\n\n")[1]
        self.assertIn("loop7(", alone)
        self.assertIn(alone, generate(range(20)))

    def test_a_bad_seed_is_refused(self):
        result = self.fuzz("--seed=-1")
        self.assertEqual(result.returncode, 2)
        self.assertIn("is not a number", result.stderr)


@unittest.skipUnless(platform.machine() == "x86_64", "the loops are compiled for x86-64 and run")
class Campaign(LoopTest):
    def fuzz_with(self, opt, *options):
        write_program(self.root / "opt", opt)
        result = self.fuzz("--tools", self.root, "--stock", TOOLS, *options)
        self.assertEqual(result.returncode, 1, result.stderr)
        return result.stdout

    def test_the_series_agrees_with_no_optimization(self):
        totals, loops = driver.Totals(), Loops(TOOLS / "opt", TOOLS, self.root)
        for batch in driver.check_seeds(loops, range(200), 50, os.cpu_count() or 1):
            totals.add(batch)
        self.assertEqual(totals.findings, [])
        self.assertEqual(totals.programs, 200)
        self.assertGreater(totals.counts["vectorized"], 100)
        self.assertGreater(totals.counts["split"], 40)

    def test_a_seed_has_its_flags_in_any_batch(self):
        opt = 'case "$*" in *interleave=3*) echo three >&2; exit 1; esac; cat'
        output = self.fuzz_with(opt, "--seed=49", "--count=2", "--shrink=0")
        self.assertIn("loop 50: crash (opt)", output)
        self.assertIn("\n1 loops failed", output)
        report = (self.root / "loop-failures/p50/report.txt").read_text()
        self.assertIn("opt -O3 -vplan-verify-each -force-vector-interleave=3\n", report)

    def test_a_wrong_result_is_traced_to_its_pass(self):
        opt = FAULTY_OPT.format(opt=OPT, edit="s/ret i64 .*/ret i64 12345/")
        output = self.fuzz_with(opt, "--count=1")
        self.assertIn("loop 0: wrong result (opt), saved in loop-failures/p0\n", output)
        saved = self.root / "loop-failures/p0"
        self.assertIn("loop0(", (saved / "loops.c").read_text())
        self.assertRegex((saved / "report.txt").read_text(), r"after pass \d+, loop-vectorize")
        self.assertNotIn("12345", (saved / "reduced.ll").read_text())

    def test_a_trap_is_a_finding(self):
        load = "%null = load volatile i64, ptr null\\n  ret i64 %null"
        opt = FAULTY_OPT.format(opt=OPT, edit=f"0,/ret i64 .*/s//{load}/")
        self.assertIn("loop 0: traps", self.fuzz_with(opt, "--count=1", "--shrink=0"))

    def test_a_crash_is_blamed_on_its_loop_and_shrunk(self):
        opt = """module=$(cat)
case $module in *@loop1\\(*) echo broken plan >&2; exit 1; esac
printf '%s\\n' "$module" """
        output = self.fuzz_with(opt, "--count=2")
        self.assertIn("loop 1: crash (opt)", output)
        self.assertIn("\n1 loops failed", output)
        saved = self.root / "loop-failures/p1"
        self.assertIn("broken plan", (saved / "report.txt").read_text())
        self.assertIn("@loop1(", (saved / "reduced.ll").read_text())
        stores = [(saved / x).read_text().count("  store ") for x in ("original.ll", "reduced.ll")]
        self.assertLess(stores[1], stores[0] / 2)

    def test_the_example_calls_exp_once_for_a_block(self):
        flags = ("-march=x86-64-v3", "-fno-math-errno")
        module = pipeline.front_end(TOOLS / "clang", PROJECT / "examples/block-scale.c", *flags)
        optimized = pipeline.optimize(TOOLS / "opt", module)[0].decode()
        body = optimized.split("void @exp_of_short_flat(")[1].split("\n}\n")[0]
        self.assertRegex(body, r"fmul <\d+ x float>")
        self.assertIn("@llvm.exp.f32(", body)
        self.assertNotIn("@llvm.exp.v", body)

    def test_missing_tools_are_named(self):
        self.assertIn("opt is missing", self.fuzz("--tools", self.root).stderr)
        write_program(self.root / "opt", "true")
        for options in (["--tools", self.root], ["--tools", TOOLS, "--stock", self.root]):
            result = self.fuzz(*options)
            self.assertEqual(result.returncode, 1)
            self.assertIn("scripts/stock unpacks", result.stderr)
