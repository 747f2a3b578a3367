"""Generated loops run right after the series' vectorizer, and wrong after stock LLVM's."""

import os
import platform
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from uniform.build.builder import stock_tool
from uniform.cli import PROJECT
from uniform.generators.loops import campaign, pipeline
from uniform.generators.loops.generator import generate

TOOLS = Path(os.environ.get("TOOLCHAIN_BIN", PROJECT / "build/bin")).resolve()


def check(opt, seeds):
    totals = campaign.Totals()
    for batch in campaign.check_seeds(opt, seeds, os.cpu_count() or 1):
        totals.add(batch)
    return totals


def fuzz(*options):
    command = [sys.executable, PROJECT / "scripts/fuzz-loops", *options]
    return subprocess.run(command, capture_output=True, text=True, check=False)


class Generator(unittest.TestCase):
    def test_a_loop_depends_on_its_seed_alone(self):
        alone = generate([7]).split("\n\n")[1]
        self.assertIn("loop7(", alone)
        self.assertIn(alone, generate(range(20)))

    def test_a_bad_seed_is_refused(self):
        result = fuzz("--seed=-1")
        self.assertEqual(result.returncode, 2)
        self.assertIn("is not a number", result.stderr)


@unittest.skipUnless(platform.machine() == "x86_64", "the loops are compiled for x86-64 and run")
class Loops(unittest.TestCase):
    def test_the_series_agrees_with_no_optimization(self):
        totals = check(TOOLS / "opt", range(200))
        self.assertEqual(totals.findings, {})
        self.assertEqual(totals.loops, 200)
        self.assertGreater(totals.vectorized, 100)

    def test_stock_gives_wrong_results_and_traps(self):
        totals = check(stock_tool("opt"), range(100))
        self.assertEqual(set(totals.findings.values()), {"wrong result", "traps"})

    def test_the_example_calls_exp_once_for_a_block(self):
        flags = ("-march=x86-64-v3", "-fno-math-errno")
        module = pipeline.front_end(PROJECT / "examples/block-scale.c", *flags)
        optimized = pipeline.optimize(TOOLS / "opt", module)[0].decode()
        body = optimized.split("void @exp_of_short_flat(")[1].split("\n}\n")[0]
        self.assertIn("fmul <16 x float>", body)
        self.assertIn("@llvm.exp.f32(", body)
        self.assertNotIn("@llvm.exp.v", body)

    def test_an_opt_that_fails_is_a_finding(self):
        with tempfile.TemporaryDirectory(prefix="loop test ") as directory:
            opt = Path(directory, "opt")
            opt.write_text("#!/bin/sh\necho broken plan >&2\nexit 1\n")
            opt.chmod(0o755)
            result = fuzz("--tools", directory, "--count", "2")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stdout, r"loop 1: .* failed: broken plan")

    def test_a_missing_opt_is_reported(self):
        with tempfile.TemporaryDirectory() as directory:
            result = fuzz("--tools", directory)
        self.assertEqual(result.returncode, 1)
        self.assertIn("opt is missing", result.stderr)
